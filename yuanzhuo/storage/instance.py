"""One `yuanzhuo run` for each database: a second would take the same turns and send the same replies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import filelock
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage.database import Database, StorageUnavailableError
from yuanzhuo.storage.upgrade import UPGRADE_LOCK

log = logging.getLogger(__name__)

LOCK_FILE = "run.lock"
_RENEW_SECONDS = 2
_RUN_LOCK = UPGRADE_LOCK + 1


@contextmanager
def sole_use_of(data_dir: Path) -> Iterator[None]:
    """The system frees this lock when the process dies, so there is never a lease to wait out."""
    lock = filelock.FileLock(data_dir / LOCK_FILE)
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        raise UserError(
            f"Another yuanzhuo is already running on {data_dir}: stop it first, "
            "or give this one its own YUANZHUO_DATA_DIR."
        ) from None
    except OSError as error:
        raise UserError(
            f"Cannot use {data_dir} ({error.strerror}): set YUANZHUO_DATA_DIR to a writable folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


def refuse_if_in_use(data_dir: Path) -> None:
    """Asked before the slow part of a start, which may also migrate the database under the running bot."""
    if data_dir.is_dir():
        with sole_use_of(data_dir):
            pass


@asynccontextmanager
async def sole_instance(database: Database, data_dir: Path) -> AsyncIterator[None]:
    if database.is_sqlite:
        with sole_use_of(data_dir):
            yield
        return
    taken = asyncio.Event()
    holding = asyncio.create_task(_hold_run_lock(database, taken))
    holding.add_done_callback(lambda _: taken.set())
    try:
        await taken.wait()
        if holding.done():
            holding.result()
        yield
    finally:
        await cancel_all([holding])


async def _hold_run_lock(database: Database, taken: asyncio.Event) -> None:
    """The lock goes with its connection, so after a restart of the server it is taken again."""
    while True:
        try:
            async with _run_lock(database) as connection:
                taken.set()
                while True:
                    await asyncio.sleep(_RENEW_SECONDS)
                    await connection.execute(text("SELECT 1"))
                    await connection.commit()
        except (StorageUnavailableError, UserError) as error:
            if not taken.is_set():
                raise
            log.warning("The lock against a second yuanzhuo run is lost, and will be retaken: %s", error)
        await asyncio.sleep(_RENEW_SECONDS)


@asynccontextmanager
async def _run_lock(database: Database) -> AsyncIterator[AsyncConnection]:
    async with database.read() as connection:
        # Or else the lock of a machine that lost power would stand for two hours.
        for name in ("idle", "interval", "count"):
            await connection.exec_driver_sql(f"SET tcp_keepalives_{name} = 5")
        if not await connection.scalar(text("SELECT pg_try_advisory_lock(:key)"), {"key": _RUN_LOCK}):
            raise UserError(
                "Another yuanzhuo run already uses this database: add capacity with yuanzhuo worker."
            )
        await connection.commit()
        try:
            yield connection
        finally:
            await connection.invalidate()
