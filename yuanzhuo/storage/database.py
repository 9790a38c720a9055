"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import importlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Select, Table, TextClause, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.retrying import retry
from yuanzhuo.storage.faults import DAMAGED, GONE, as_outage
from yuanzhuo.storage.faults import StorageUnavailableError as StorageUnavailableError
from yuanzhuo.storage.upgrade import is_current, upgrade

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

log = logging.getLogger(__name__)

T = TypeVar("T")

SQLITE_FILE = "yuanzhuo.db"
_SQLITE_CONNECTIONS = 4
_OLDEST = {"sqlite": ("SQLite", (3, 35)), "postgresql": ("PostgreSQL", (12,))}
_FAULT_SECONDS = 30  # whoever failed has tried again by then
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # an acknowledged message survives a power cut too
    "foreign_keys=ON",
    "secure_delete=ON",  # what /forget removes does not linger in free pages
)


async def outlasting_outages(work: Callable[[], Awaitable[T]]) -> T:
    """For work that must not start over, such as noting what has already been sent."""
    return await retry(
        lambda _: work(),
        when=lambda error: isinstance(error, StorageUnavailableError),
        report=lambda error: log.warning("The database is unavailable (%s), so work waits", error),
    )


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        # SQLite has one writer: queueing here is fairer and cheaper than its busy handler.
        self._writer = asyncio.Lock() if self.is_sqlite else nullcontext()
        self._writers_queue = asyncio.Lock() if self.is_sqlite else nullcontext()
        # Readers leave one connection free, or the writer would wait behind them while holding the lock.
        self._readers = asyncio.Semaphore(_SQLITE_CONNECTIONS - 1) if self.is_sqlite else nullcontext()
        self._dialect = importlib.import_module(f"sqlalchemy.dialects.{engine.dialect.name}")
        self._direct = None
        if not self.is_sqlite:
            from yuanzhuo.storage.direct import Direct  # needs the postgres extra

            self._direct = Direct(engine)
        self._fault: StorageUnavailableError | None = None
        self._fault_at = 0.0
        self.file: Path | None = None  # SQLite's, once it is known to exist

    @property
    def fault(self) -> StorageUnavailableError | None:
        """Damage, or what made the last write fail."""
        current = self._fault and (self._fault.lasting or time.monotonic() - self._fault_at < _FAULT_SECONDS)
        return self._fault if current else None

    @contextmanager
    def _outages(self, *, writing: bool) -> Iterator[None]:
        if self.file and not self.file.exists():  # SQLite would go on writing to it, and lose it all
            self._note(StorageUnavailableError(f"{self.file.name} is gone", GONE, lasting=True))
        if self._fault and self._fault.lasting:
            # A restore will replace this file, so what arrives is safer waiting at its platform.
            raise StorageUnavailableError(self._fault.cause, self._fault.remedy, lasting=True)
        try:
            yield
        except exc.SQLAlchemyError as error:
            if not (outage := as_outage(error)):
                raise
            if writing or outage.remedy:
                self._note(outage)
            raise outage from error
        if writing:
            self._note(None)

    def _note(self, fault: StorageUnavailableError | None) -> None:
        if not (self._fault and self._fault.lasting):
            self._fault, self._fault_at = fault, time.monotonic()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with self._outages(writing=False):
            async with self._readers, self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self, *, urgent: bool = False, reads: bool = True) -> AsyncIterator[AsyncConnection]:
        """One transaction. Never hold it across a model call, and never nest it.

        An `urgent` one goes ahead of the writers that are waiting. One that `reads` nothing before it
        writes gets SQLite's lock with that write, which saves three trips to the connection's thread.
        """
        queue = nullcontext() if urgent else self._writers_queue
        with self._outages(writing=True):
            async with queue, self._writer, self.engine.begin() as connection:
                if self.is_sqlite and reads:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    async def fetch(
        self,
        statement: "Select[Any] | TextClause",
        values: Mapping[str, Any] | None = None,
        *,
        writing: bool = False,
    ) -> Sequence[Sequence[Any]]:
        """The rows of one statement that is built once and run often. `writing` is for PostgreSQL only."""
        if self._direct:
            with self._outages(writing=writing):
                return await self._direct.run(statement, values or {})
        async with self.read() as connection:
            return (await connection.execute(statement, values)).all()

    async def aclose(self) -> None:
        if self._direct:
            await self._direct.aclose()
        await self.engine.dispose()

    async def check(self, *, thorough: bool = False) -> None:
        """Raises StorageUnavailableError for a fault that is known or can be seen at once.

        A `thorough` check also takes the write lock, and reads every page of a SQLite file.
        """
        if fault := self.fault:
            raise StorageUnavailableError(fault.cause, fault.remedy)
        if thorough and self.is_sqlite:
            async with self.read() as connection:
                verdict = (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar()
            if verdict != "ok":
                raise StorageUnavailableError(" ".join(str(verdict).split()), DAMAGED)
        if thorough or not self.is_sqlite:
            async with self.write() as connection:
                await connection.exec_driver_sql("UPDATE chats SET allowed = allowed WHERE 1 = 0")

    def insert(self, table: Table) -> "Insert":
        """An INSERT with `on_conflict_…`, which both dialects spell alike."""
        statement: Insert = self._dialect.insert(table)
        return statement

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds deleted text."""
        if self.is_sqlite:
            async with self._writer, self.read() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _sqlite_engine(data_dir: Path) -> AsyncEngine:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot use {data_dir} ({error.strerror}): set YUANZHUO_DATA_DIR to a writable folder."
        ) from None
    url = URL.create("sqlite+aiosqlite", database=str(data_dir / SQLITE_FILE))
    engine = create_async_engine(
        url, pool_size=_SQLITE_CONNECTIONS, max_overflow=0, hide_parameters=True, connect_args={"timeout": 10}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def _configure(connection: Any, _: Any) -> None:
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: str) -> AsyncEngine:
    try:
        return create_async_engine(
            make_url(url).set(drivername="postgresql+psycopg"),
            pool_size=8,
            max_overflow=0,  # an overflow connection is opened and closed at each use
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 10},
        )
    except ImportError:
        raise UserError('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    except (exc.ArgumentError, ValueError):
        raise UserError(
            "YUANZHUO_DATABASE_URL should look like postgresql://user:password@host/db."
        ) from None


def is_emptied(file: Path) -> bool:
    return file.is_file() and not file.stat().st_size


async def _refuse_an_emptied_file(file: Path) -> None:
    with suppress(OSError):
        if is_emptied(file):
            await asyncio.sleep(0.5)  # another process may be making it just now
        if is_emptied(file):
            raise UserError(
                f"The database {file} is empty (0 bytes): restore a backup with yuanzhuo restore, "
                "or delete the file to start afresh."
            )


def _refuse_an_old_server(connection: AsyncConnection) -> None:
    name, oldest = _OLDEST[connection.dialect.name]
    if (found := connection.dialect.server_version_info or oldest) < oldest:
        have, need = (".".join(map(str, version)) for version in (found, oldest))
        how = "use a newer Python or system" if name == "SQLite" else "upgrade the server"
        raise UserError(f"{name} {have} is too old: Yuanzhuo needs {need} or later, so {how}.")


@asynccontextmanager
async def open_database(data_dir: Path, url: str | None = None) -> AsyncIterator[Database]:
    """PostgreSQL at `url`, or else SQLite in `data_dir`, with its schema brought up to date."""
    if not url:
        await _refuse_an_emptied_file(data_dir / SQLITE_FILE)
    database = Database(_postgres_engine(url) if url else _sqlite_engine(data_dir))
    try:
        try:
            async with database.read() as connection:
                _refuse_an_old_server(connection)
                current = await connection.run_sync(is_current)
            if not current:
                async with database.write() as connection:
                    await connection.run_sync(upgrade)
        except (StorageUnavailableError, exc.DatabaseError) as error:
            cause = getattr(error, "cause", None) or str(getattr(error, "orig", error)).partition("\n")[0]
            where = "YUANZHUO_DATABASE_URL" if url else data_dir / SQLITE_FILE
            remedy = (
                getattr(error, "remedy", None) or f"Check {where}{'' if url else ', or restore a backup'}."
            )
            raise UserError(
                f"The database{'' if url else f' {where}'} cannot be opened ({cause}). {remedy}"
            ) from None
        database.file = None if url else (data_dir / SQLITE_FILE).absolute()
        yield database
    finally:
        await database.aclose()
