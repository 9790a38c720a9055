"""Copying one database into another, whole. Backup, restore and the move to PostgreSQL are all this."""

from sqlalchemy import Table, delete, exc, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.errors import UserError
from yuanzhuo.storage import funds_schema  # noqa: F401 - its table is copied too
from yuanzhuo.storage.database import Database, StorageUnavailableError
from yuanzhuo.storage.history_schema import terms
from yuanzhuo.storage.library_schema import documents
from yuanzhuo.storage.schema import chats, inbox, metadata, outbox, uploads

_ROWS_AT_ONCE = 1000


async def holds_data(database: Database) -> bool:
    """The shipped rule sheet does not count: every installation has it."""
    probes = (select(chats.c.chat), select(inbox.c.seq), select(documents.c.id).where(~documents.c.shipped))
    async with database.read() as connection:
        return any([await connection.scalar(select(probe.exists())) for probe in probes])


async def copy(source: Database, target: Database) -> int:
    """Replace all of `target` with one moment of `source`, or change nothing. Gives the number of rows."""
    try:
        async with source.read() as reading, target.write() as writing:
            if source.is_sqlite:
                await reading.exec_driver_sql("BEGIN")
            else:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            for table in reversed(metadata.sorted_tables):
                await writing.execute(delete(table))
            # The search terms are several times the size of the history, and are made from it again.
            tables = [table for table in metadata.sorted_tables if table is not terms]
            return sum([await _copy_table(table, reading, writing) for table in tables])
    except (StorageUnavailableError, exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise UserError(f"The copy failed, and nothing was changed: {cause.removesuffix('.')}.") from None


async def _copy_table(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> int:
    at_once = 4 if table in (uploads, outbox) else _ROWS_AT_ONCE  # their rows hold whole files
    count = 0
    async with reading.stream(select(table).execution_options(yield_per=at_once)) as result:
        async for rows in result.mappings().partitions():
            await writing.execute(insert(table), [dict(row) for row in rows])
            count += len(rows)
    serial = table.autoincrement_column
    if count and serial is not None and writing.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        await writing.execute(select(func.setval(sequence, func.max(serial))))
    return count
