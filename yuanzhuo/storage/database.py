"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Table, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.retrying import retry
from yuanzhuo.storage.upgrade import is_current, upgrade

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

log = logging.getLogger(__name__)

T = TypeVar("T")

SQLITE_FILE = "yuanzhuo.db"
_SQLITE_CONNECTIONS = 4
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # an acknowledged message survives a power cut too
    "foreign_keys=ON",
    "secure_delete=ON",  # what /forget removes does not linger in free pages
)


class StorageUnavailableError(Exception):
    """A full disk, a lock or a lost server. Nothing was stored, and the same work can be tried again."""


async def outlasting_outages(work: Callable[[], Awaitable[T]]) -> T:
    """For work that must not start over, such as noting what has already been sent."""
    return await retry(
        lambda _: work(),
        when=lambda error: isinstance(error, StorageUnavailableError),
        report=lambda error: log.warning("The database is unavailable (%s), so work waits", error),
    )


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
        cause = str(getattr(error, "orig", error)).strip().splitlines()
        raise StorageUnavailableError(cause[0] if cause else type(error).__name__) from error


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

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with _outages():
            async with self._readers, self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self, *, urgent: bool = False) -> AsyncIterator[AsyncConnection]:
        """One transaction. Never hold it across a model call, and never nest it.

        An `urgent` one goes ahead of the writers that are waiting.
        """
        queue = nullcontext() if urgent else self._writers_queue
        with _outages():
            async with queue, self._writer, self.engine.begin() as connection:
                if self.is_sqlite:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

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


@asynccontextmanager
async def open_database(data_dir: Path, url: str | None = None) -> AsyncIterator[Database]:
    """PostgreSQL at `url`, or else SQLite in `data_dir`, with its schema brought up to date."""
    database = Database(_postgres_engine(url) if url else _sqlite_engine(data_dir))
    try:
        try:
            async with database.read() as connection:
                current = await connection.run_sync(is_current)
            if not current:
                async with database.write() as connection:
                    await connection.run_sync(upgrade)
        except (StorageUnavailableError, exc.DatabaseError) as error:
            cause = str(getattr(error, "orig", error)).splitlines()[0]
            where = "YUANZHUO_DATABASE_URL" if url else f"{data_dir / SQLITE_FILE}, or restore a backup"
            raise UserError(f"The database cannot be opened ({cause}): check {where}.") from None
        yield database
    finally:
        await database.engine.dispose()
