"""Moments at which a feature asked to be woken in a chat."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import timers


class Timer(NamedTuple):
    chat: str
    topic: str
    name: str
    due: float


_DUE = select(*(timers.c[name] for name in Timer._fields)).where(timers.c.due <= bindparam("now"))


async def write(
    connection: AsyncConnection, chat: str, changes: Mapping[tuple[str, str], float | None]
) -> None:
    for (topic, name), due in changes.items():
        await connection.execute(delete(timers).filter_by(chat=chat, topic=topic, name=name))
        if due is not None:
            await connection.execute(insert(timers).values(chat=chat, topic=topic, name=name, due=due))


async def due(database: Database, now: float) -> list[Timer]:
    """A timer stays due until the turn that it causes is committed."""
    return [Timer(*row) for row in await database.fetch(_DUE, {"now": now})]
