"""The console's lists. Each reads a page through an index, however many messages are stored."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select

from yuanzhuo.storage.chats import StoredChat
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.history import Line
from yuanzhuo.storage.schema import chats, history, records

_TOPICS = 100
_LINE = (history.c.id, history.c.chat, *history.c[Line._fields])


class Numbered(NamedTuple):
    id: int
    chat: str
    line: Line


class Listed(NamedTuple):
    chat: str
    stored: StoredChat
    last: Line | None  # of its first topic


async def _newest(database: Database, limit: int, *where: ColumnElement[bool]) -> list[Numbered]:
    async with database.read() as connection:
        rows = await connection.execute(
            select(*_LINE).where(*where).order_by(history.c.id.desc()).limit(limit)
        )
    return [Numbered(number, chat, Line(*rest)) for number, chat, *rest in rows]


async def lines_everywhere(database: Database, limit: int) -> list[Numbered]:
    """Newest first."""
    return await _newest(database, limit)


async def lines_of(database: Database, chat: str, limit: int) -> list[Numbered]:
    """Newest first. The index is by topic, so each topic is read by itself."""
    found: list[Numbered] = []
    first = later = select(func.min(history.c.topic)).where(history.c.chat == chat)
    for _ in range(_TOPICS):
        async with database.read() as connection:
            topic = await connection.scalar(later)
        if topic is None:
            break
        newer = [history.c.id > found[-1].id] if len(found) == limit else []
        found += await _newest(database, limit, history.c.chat == chat, history.c.topic == topic, *newer)
        found = sorted(found, key=lambda each: -each.id)[:limit]
        later = first.where(history.c.topic > topic)
    return found


async def line(database: Database, chat: str, number: int) -> Line | None:
    found = await _newest(database, 1, history.c.id == number, history.c.chat == chat)
    return found[0].line if found else None


async def chat_page(
    database: Database, spellings: Collection[str], start: int, limit: int
) -> tuple[list[Listed], int]:
    """Those with one of `spellings` in their id or title, by id, and how many there are in all."""
    matches = [c.icontains(text, autoescape=True) for c in chats.c["chat", "title"] for text in spellings]
    wanted = [or_(*matches)] if matches else []
    page = select(chats).where(*wanted).order_by(chats.c.chat).offset(start).limit(limit).subquery()
    any_line = history.alias()
    topic = select(func.min(any_line.c.topic)).where(any_line.c.chat == page.c.chat).correlate(page)
    last = select(history.c.id).where(
        history.c.chat == page.c.chat, history.c.topic == topic.scalar_subquery()
    )
    last = last.order_by(history.c.id.desc()).limit(1)
    query = select(page.c.chat, last.scalar_subquery(), *page.c[StoredChat._fields]).order_by(page.c.chat)
    async with database.read() as connection:
        rows = (await connection.execute(query)).all()
        total = await connection.scalar(select(func.count()).select_from(chats).where(*wanted))
    numbers = [row[1] for row in rows if row[1]]
    lines = {each.id: each.line for each in await _newest(database, limit, history.c.id.in_(numbers))}
    return [Listed(chat, StoredChat(*rest), lines.get(number)) for chat, number, *rest in rows], total or 0


async def titles(database: Database, wanted: Collection[str]) -> dict[str, str | None]:
    async with database.read() as connection:
        rows = await connection.execute(select(chats.c.chat, chats.c.title).where(chats.c.chat.in_(wanted)))
    return {row.chat: row.title for row in rows}


async def first_records(
    database: Database, index: str, index_kind: str, kind: str, limit: int
) -> list[tuple[str, float, str | None]]:
    """The keys of `index`'s records are chats. Gives each, the last touched first, with its first record."""
    listed = select(records.c.key, records.c.at).filter_by(chat=index, kind=index_kind)
    page = listed.order_by(records.c.at.desc()).limit(limit).subquery()
    first = select(records.c.value).where(records.c.chat == page.c.key, records.c.kind == kind)
    query = select(page, first.order_by(records.c.id).limit(1).scalar_subquery()).order_by(page.c.at.desc())
    async with database.read() as connection:
        return [(chat, at, value) for chat, at, value in await connection.execute(query)]
