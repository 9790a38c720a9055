"""The pictures that went with a chat's last answers, for its memos."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.database import Database
from yuanzhuo.storage.history_schema import charts

KEPT_PER_CHAT = 60


class StoredChart(NamedTuple):
    member: str
    origin: str
    agent: str
    at: float
    data: bytes


async def add(connection: AsyncConnection, chat: str, made: Sequence[StoredChart]) -> None:
    await connection.execute(insert(charts), [{"chat": chat, **chart._asdict()} for chart in made])
    kept = select(charts.c.id).where(charts.c.chat == chat).order_by(charts.c.id.desc()).limit(KEPT_PER_CHAT)
    await connection.execute(delete(charts).where(charts.c.chat == chat, charts.c.id.not_in(kept)))


async def held(database: Database, chat: str) -> list[StoredChart]:
    """Oldest first."""
    query = select(*(charts.c[name] for name in StoredChart._fields)).where(charts.c.chat == chat)
    async with database.read() as connection:
        return [StoredChart(*row) for row in await connection.execute(query.order_by(charts.c.id))]
