"""The last few files sent to each chat, as they came, for a later "work out this one"."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.messages import ChatKey
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import uploads

KEPT_PER_CHAT = 5


class StoredUpload(NamedTuple):
    topic: str
    member: str
    name: str
    at: float
    data: bytes


async def add(connection: AsyncConnection, chat: str, upload: StoredUpload) -> None:
    await connection.execute(insert(uploads).values(chat=chat, **upload._asdict()))
    kept = select(uploads.c.id).where(uploads.c.chat == chat).order_by(uploads.c.id.desc())
    await connection.execute(
        delete(uploads).where(uploads.c.chat == chat, uploads.c.id.not_in(kept.limit(KEPT_PER_CHAT)))
    )


async def remove(connection: AsyncConnection, chat: str, member: str, at: float) -> None:
    """Those that one turn has read."""
    await connection.execute(delete(uploads).filter_by(chat=chat, member=member, at=at))


async def names(database: Database, key: ChatKey) -> list[str]:
    async with database.read() as connection:
        return list(
            await connection.scalars(select(uploads.c.name).filter_by(chat=key.chat, topic=key.topic))
        )


async def recent(
    database: Database, key: ChatKey, suffixes: tuple[str, ...] = (), count: int = 1
) -> list[StoredUpload]:
    """Newest first."""
    listing = select(uploads.c.id, uploads.c.name).filter_by(chat=key.chat, topic=key.topic)
    async with database.read() as connection:
        rows = await connection.execute(listing.order_by(uploads.c.id.desc()))
        wanted = [row.id for row in rows if not suffixes or row.name.lower().endswith(suffixes)][:count]
        query = select(*(uploads.c[field] for field in StoredUpload._fields)).where(uploads.c.id.in_(wanted))
        return [StoredUpload(*row) for row in await connection.execute(query.order_by(uploads.c.id.desc()))]


async def latest(database: Database, key: ChatKey, suffixes: tuple[str, ...] = ()) -> StoredUpload | None:
    return next(iter(await recent(database, key, suffixes)), None)
