"""Updates, stored before they are acknowledged and kept until their turn is committed."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, null, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage import records
from yuanzhuo.storage.bulk import insert_rows
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import inbox

# No platform repeats an update after more than 24 hours, and Telegram reuses ids after a week at least.
REMEMBER_SECONDS = 2 * 86_400
_HANDLES = "reply_handle"
# Every message takes these, and building a statement costs more than running it.
_ADD_ONE = text(
    "INSERT INTO inbox (source, chat, payload, at) VALUES (:source, :chat, :payload, :at) "
    "ON CONFLICT DO NOTHING RETURNING pg_notify('yuanzhuo_inbox', chat)"
)
_PENDING = (
    select(inbox.c.seq, inbox.c.payload, inbox.c.at)
    .where(inbox.c.chat == bindparam("chat"), inbox.c.payload.is_not(None), inbox.c.seq > bindparam("after"))
    .order_by(inbox.c.seq)
    .limit(bindparam("limit"))
)
_SETTLE = update(inbox).where(inbox.c.payload.is_not(None)).values(payload=null())
_MARK_HANDLED = {
    "sqlite": _SETTLE.where(inbox.c.seq.in_(bindparam("seqs", expanding=True))),
    "postgresql": _SETTLE.where(text("seq = ANY(CAST(:seqs AS bigint[]))")),
}


class Arrival(NamedTuple):
    source: str  # the same for a repeat of the same update
    chat: str
    payload: bytes


class Handle(NamedTuple):
    """What a platform needs to take the answer to one message."""

    chat: str
    message_id: str
    value: str


class Pending(NamedTuple):
    seq: int
    payload: bytes
    at: float


class AlreadyHandledError(Exception):
    """Another worker committed this turn first, so this commit was rolled back."""


async def add(
    database: Database, arrivals: Sequence[Arrival], now: float, handles: Sequence[Handle] = ()
) -> bool:
    """Says whether PostgreSQL's workers have been told as well, as they are of a lone arrival."""
    if len(arrivals) == 1 and not (handles or database.is_sqlite):
        await database.fetch(_ADD_ONE, {**arrivals[0]._asdict(), "at": now}, writing=True)
        return True
    async with database.write(reads=False) as connection:
        rows = [(*arrival, now) for arrival in arrivals]
        await insert_rows(connection, inbox, (*Arrival._fields, "at"), rows, skip_repeats=True)
        for chat, message_id, value in handles:
            await records.write(
                database, connection, chat, {(_HANDLES, message_id): records.Record(value)}, now
            )
    return False


async def handle(database: Database, chat: str, message_id: str) -> str | None:
    """This message's handle, or else the chat's latest."""
    found = await records.get(database, chat, _HANDLES, [message_id])
    return next(iter((found or await records.latest(database, chat, _HANDLES, "", 1)).values()), None)


async def pending(database: Database, chat: str, limit: int = 200, after: int = 0) -> list[Pending]:
    rows = await database.fetch(_PENDING, {"chat": chat, "after": after, "limit": limit})
    return [Pending(*row) for row in rows]


async def waiting_chats(database: Database) -> list[str]:
    async with database.read() as connection:
        query = select(inbox.c.chat).where(inbox.c.payload.is_not(None)).distinct()
        return list(await connection.scalars(query))


async def mark_handled(connection: AsyncConnection, seqs: Sequence[int]) -> None:
    result = await connection.execute(_MARK_HANDLED[connection.dialect.name], {"seqs": list(seqs)})
    if result.rowcount != len(seqs):
        raise AlreadyHandledError


async def prune(database: Database, now: float) -> None:
    await records.prune(database, _HANDLES, now - REMEMBER_SECONDS)
    async with database.write() as connection:
        await connection.execute(
            delete(inbox).where(inbox.c.payload.is_(None), inbox.c.at < now - REMEMBER_SECONDS)
        )
