"""Inserting many rows with few statements.

`executemany` gives up Python's interpreter lock for every row, and on a busy bot spends most of its time
waiting to have it back.
"""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

_ROWS_A_STATEMENT = 200


async def insert_rows(
    connection: AsyncConnection,
    table: Table,
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    skip_repeats: bool = False,
) -> None:
    """In order. Values go to the driver as they are, as bound parameters."""
    head, tail = f"INSERT INTO {table.name} ({', '.join(columns)}) ", " ON CONFLICT DO NOTHING" * skip_repeats
    if connection.dialect.name == "postgresql" and len(rows) > 1:
        # A column at a time: one statement whatever the count, so the server plans it once.
        arrays = ", ".join(f"%b::{table.c[name].type.compile(connection.dialect)}[]" for name in columns)
        by_column = tuple(map(list, zip(*rows, strict=True)))
        await connection.exec_driver_sql(f"{head}SELECT * FROM unnest({arrays}){tail}", by_column)
        return
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    head, row = head + "VALUES ", f"({', '.join([mark] * len(columns))})"
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        batch = rows[start : start + _ROWS_A_STATEMENT]
        await connection.exec_driver_sql(head + ", ".join([row] * len(batch)) + tail, tuple(chain(*batch)))
