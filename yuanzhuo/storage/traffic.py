"""Counts by day for all chats together. They are records of no chat, and name nobody."""

from collections.abc import Mapping, Sequence

from sqlalchemy import BigInteger, Text, cast

from yuanzhuo.storage import records, schema
from yuanzhuo.storage.database import Database

_NO_CHAT, _KIND = "", "traffic"

Count = tuple[str, str]  # the day, and what is counted


async def add(database: Database, counts: Mapping[Count, int], now: float) -> None:
    # In one order, so that two processes cannot deadlock.
    rows = [
        {"chat": _NO_CHAT, "kind": _KIND, "key": " ".join(count), "value": str(number), "at": now}
        for count, number in sorted(counts.items())
    ]
    statement = database.insert(schema.records)
    total = cast(cast(schema.records.c.value, BigInteger) + cast(statement.excluded.value, BigInteger), Text)
    async with database.write() as connection:
        await connection.execute(
            statement.on_conflict_do_update(index_elements=["chat", "kind", "key"], set_={"value": total}),
            rows,
        )


async def read(database: Database, counts: Sequence[Count]) -> dict[Count, int]:
    found = await records.get(database, _NO_CHAT, _KIND, [" ".join(count) for count in counts])
    return {count: int(found.get(" ".join(count), 0)) for count in counts}
