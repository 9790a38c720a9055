"""JSON documents by chat, kind and key: stories, games, buttons, assessments and the like."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import records


class Record(NamedTuple):
    value: str
    member: str | None = None
    origin: str | None = None


async def get(database: Database, chat: str, kind: str, keys: list[str]) -> dict[str, str]:
    query = select(records.c.key, records.c.value).where(records.c.chat == chat, records.c.kind == kind)
    found: dict[str, str] = {}
    async with database.read() as connection:
        for start in range(0, len(keys), 500):
            rows = await connection.execute(query.where(records.c.key.in_(keys[start : start + 500])))
            found.update((key, value) for key, value in rows)
    return found


async def latest(database: Database, chat: str, kind: str, prefix: str, limit: int | None) -> dict[str, str]:
    """The last `limit` records whose key starts with `prefix`, in the order in which they were made."""
    query = select(records.c.key, records.c.value).where(records.c.chat == chat, records.c.kind == kind)
    if prefix:
        query = query.where(func.substr(records.c.key, 1, len(prefix)) == prefix)
    async with database.read() as connection:
        rows = (await connection.execute(query.order_by(records.c.id.desc()).limit(limit))).all()
    return {row.key: row.value for row in reversed(rows)}


async def write(
    database: Database,
    connection: AsyncConnection,
    chat: str,
    changes: Mapping[tuple[str, str], Record | None],
    now: float,
) -> None:
    rows = []
    for (kind, key), record in changes.items():
        if record:
            rows.append({"chat": chat, "kind": kind, "key": key, "at": now, **record._asdict()})
        else:
            await connection.execute(delete(records).filter_by(chat=chat, kind=kind, key=key))
    if rows:
        statement = database.insert(records)
        replaced = {name: statement.excluded[name] for name in ("value", "at")}
        await connection.execute(
            statement.on_conflict_do_update(index_elements=["chat", "kind", "key"], set_=replaced), rows
        )


async def prune(database: Database, kind: str, before: float) -> None:
    async with database.write() as connection:
        await connection.execute(delete(records).where(records.c.kind == kind, records.c.at < before))
