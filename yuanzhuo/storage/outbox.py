"""Replies, committed with their turn and kept until their channel has taken every part."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, NamedTuple

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.messages import Reply
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import deliveries, outbox

Kind = Literal["message", "popup", "progress", "private"]  # the last is a pop-up sent as a message

_WAITING = select(outbox.c.chat).distinct()
_REPLIES = TypeAdapter(list[Reply], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


class Outgoing(NamedTuple):
    reply: Reply
    origin: str  # `message_id` of the Incoming that caused it
    kind: Kind = "message"


@dataclass(frozen=True, slots=True)
class Queued:
    id: int
    chat: str  # where to send it: unlike `reply.key.chat`, this follows a move to a supergroup
    outgoing: Outgoing
    parts_sent: int
    at: float = 0.0

    @property
    def key(self) -> str:
        """Unlike the id, no other database gives the same."""
        return blake2b(f"{self.id} {self.at} {self.outgoing.origin}".encode(), digest_size=12).hexdigest()


class Delivery(NamedTuple):
    """What is known about a message of ours, when someone replies to it."""

    origin: str
    agent: str | None
    tag: str


async def enqueue(connection: AsyncConnection, outgoing: Sequence[Outgoing], now: float) -> None:
    rows = [
        {"chat": reply.key.chat, "kind": kind, "origin": origin, "parts_sent": 0, "at": now}
        | {"reply": _REPLIES.dump_json([reply], exclude_defaults=True).decode()}
        for reply, origin, kind in outgoing
    ]
    await connection.execute(insert(outbox), rows)


async def waiting_chats(database: Database) -> list[str]:
    return [chat for (chat,) in await database.fetch(_WAITING)]


async def queued(
    database: Database, chat: str, limit: int = 20, *, popups: bool | None = None
) -> list[Queued]:
    """Oldest first: the pop-ups, the rest, or with None both."""
    query = select(outbox).where(outbox.c.chat == chat).order_by(outbox.c.id).limit(limit)
    async with database.read() as connection:
        rows = await connection.execute(query if popups is None else query.where(_of_kind(popups)))
    return [
        Queued(
            r.id, r.chat, Outgoing(_REPLIES.validate_json(r.reply)[0], r.origin, r.kind), r.parts_sent, r.at
        )
        for r in rows
    ]


def _of_kind(popups: bool) -> ColumnElement[bool]:
    return outbox.c.kind == "popup" if popups else outbox.c.kind != "popup"


async def redirect(database: Database, old: str, new: str) -> None:
    async with database.write() as connection:
        await connection.execute(update(outbox).where(outbox.c.chat == old).values(chat=new))


async def make_private(database: Database, item: Queued, chat: str) -> None:
    async with database.write() as connection:
        await connection.execute(
            update(outbox).where(outbox.c.id == item.id).values(chat=chat, kind="private")
        )


async def substitute(database: Database, item: Queued, other: Outgoing, now: float) -> None:
    async with database.write() as connection:
        await connection.execute(delete(outbox).where(outbox.c.id == item.id))
        await enqueue(connection, [other], now)


async def last_origin(database: Database, chat: str) -> str | None:
    """What caused our latest message in this chat."""
    query = select(deliveries.c.origin).where(deliveries.c.chat == chat).order_by(deliveries.c.id.desc())
    async with database.read() as connection:
        return (await connection.scalars(query.limit(1))).first()


async def last_sent(database: Database, limit: int) -> list[tuple[str, float]]:
    """The chat and time of our latest messages, oldest first."""
    query = select(deliveries.c.chat, deliveries.c.at).order_by(deliveries.c.id.desc()).limit(limit)
    async with database.read() as connection:
        return [(chat, at) for chat, at in await connection.execute(query)][::-1]


async def part_sent(
    database: Database, item: Queued, parts_sent: int, message_id: str | None, now: float, *, last: bool
) -> None:
    reply, origin, _ = item.outgoing
    # Until this commits, a kill would have the part sent again.
    async with database.write(urgent=True) as connection:
        if message_id:
            row = {"message_id": message_id, "origin": origin, "agent": reply.agent, "tag": reply.tag}
            await connection.execute(insert(deliveries).values(chat=item.chat, at=now, **row))
        change = delete(outbox) if last else update(outbox).values(parts_sent=parts_sent)
        await connection.execute(change.where(outbox.c.id == item.id))


async def delivery(database: Database, chat: str, message_id: str) -> Delivery | None:
    query = select(deliveries.c.origin, deliveries.c.agent, deliveries.c.tag).where(
        deliveries.c.chat == chat, deliveries.c.message_id == message_id
    )
    async with database.read() as connection:
        row = (await connection.execute(query.order_by(deliveries.c.id.desc()).limit(1))).first()
    return Delivery(*row) if row else None
