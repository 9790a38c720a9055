"""What was said in each chat and topic, by members and by agents."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.messages import ChatKey
from yuanzhuo.storage import library, library_senders
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.history_schema import charts
from yuanzhuo.storage.schema import deliveries, history, records, uploads


class Line(NamedTuple):
    """An agent's line carries the `message_id` and `member` of the message that it answers."""

    topic: str
    message_id: str
    member: str
    name: str
    username: str
    agent: str | None
    text: str
    note: str  # JSON that the handlers keep about the line
    in_prompts: bool
    at: float


async def _newest(database: Database, chat: str, limit: int, *where: ColumnElement[bool]) -> list[Line]:
    query = select(*(history.c[name] for name in Line._fields)).where(history.c.chat == chat, *where)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(history.c.id.desc()).limit(limit))
        return [Line(*row) for row in rows]


async def recent(database: Database, key: ChatKey, limit: int, *, for_prompt: bool = False) -> list[Line]:
    """The last lines of one topic, oldest first."""
    wanted = [history.c.in_prompts] if for_prompt else []
    return (await _newest(database, key.chat, limit, history.c.topic == key.topic, *wanted))[::-1]


async def between(database: Database, key: ChatKey, start: float, end: float, limit: int) -> list[Line]:
    """The last `limit` lines of one topic from `start` up to `end`, oldest first."""
    # Lines are in order of time, so the last one before `start` bounds the scan.
    earlier = select(history.c.id).filter_by(chat=key.chat, topic=key.topic).where(history.c.at < start)
    async with database.read() as connection:
        floor = await connection.scalar(earlier.order_by(history.c.id.desc()).limit(1))
    wanted = (history.c.topic == key.topic, history.c.id > (floor or 0), history.c.at < end)
    return (await _newest(database, key.chat, limit, *wanted))[::-1]


async def member_message(database: Database, key: ChatKey, message_id: str | None) -> Line | None:
    """The message with this id, or with None the topic's last one."""
    where = [history.c.topic == key.topic, history.c.agent.is_(None)]
    if message_id is not None:
        where.append(history.c.message_id == message_id)
    return next(iter(await _newest(database, key.chat, 1, *where)), None)


async def only_saying(database: Database, key: ChatKey, text: str) -> Line | None:
    """The latest message with just these words, unless several members have written them."""
    where = (history.c.topic == key.topic, history.c.agent.is_(None), history.c.text == text)
    lines = await _newest(database, key.chat, 20, *where)
    return lines[0] if len({line.member for line in lines}) == 1 else None


async def members_called(database: Database, chat: str, name: str) -> list[str]:
    """Ids of those who wrote here under this id, username or name."""
    named = or_(*(func.lower(history.c[column]) == name.lower() for column in ("member", "username", "name")))
    query = select(history.c.member).where(history.c.chat == chat, history.c.agent.is_(None), named)
    async with database.read() as connection:
        return list(await connection.scalars(query.distinct()))


async def erase_message(database: Database, chat: str, message_id: str) -> None:
    """Remove one message with its search terms, answers, charts, file and the records that quote it."""
    if not message_id:
        return
    async with database.write() as connection:
        gone = delete(history).filter_by(chat=chat, message_id=message_id)
        for member, at, said in (
            await connection.execute(gone.returning(*history.c["member", "at", "text"]))
        ).all():
            if said.startswith("["):  # a line starts with the name of its file
                await connection.execute(delete(uploads).filter_by(chat=chat, member=member, at=at))
        await connection.execute(delete(charts).filter_by(chat=chat, origin=message_id))
        had_files = await library_senders.erase_records(connection, chat, records.c.origin == message_id)
    if had_files:
        await library.sweep(database)
    await database.scrub()


async def erase(
    connection: AsyncConnection, chat: str, *, member: str | None = None, before: float | None = None
) -> None:
    """Remove messages with their search terms, answers, charts, files and the records that quote them.

    Their library documents are only hidden, until the next `library.sweep`.
    """
    for table in (history, records, uploads, charts, *([] if member else [deliveries])):
        where = [table.c.chat == chat]
        if member:
            where.append(table.c.member == member)
        elif table is records:
            where.append(table.c.member.is_not(None))
        if before is not None:
            where.append(table.c.at < before)
        if table is records:
            await library_senders.erase_records(connection, chat, *where)
        else:
            await connection.execute(delete(table).where(*where))
