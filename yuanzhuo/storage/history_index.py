"""Searching a chat's stored messages through the database's full-text index.

Storing a message does not index it, since silent messages are the hot path. A search first indexes what is
new in its chat, and an hourly chore does the same for every chat. A chat's lines are committed in order, so
all is indexed up to its last indexed line; deleting a line deletes its terms.

A term is a Chinese character, a pair of them, a word or a number, stored as a checksum that is seeded by the
chat. So chats share no list of matches, and the index's old pages, which the database clears only in its own
time, hold no text. Each match is checked against the message itself.
"""

import asyncio
import heapq
import re
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from zlib import crc32

from sqlalchemy import delete, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.core.language import normalise
from yuanzhuo.storage.bulk import insert_rows
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.history import Line
from yuanzhuo.storage.history_schema import terms
from yuanzhuo.storage.schema import history

_BATCH = 500
_PAGE, _MOST_PAGES = 40, 25
_MOST_TERMS = 40
# PostgreSQL's index gives matches in no order, so a common word would be read in full. Each line also has
# a term for its era, a run of 2**13 ids, and the newest eras are asked first.
_ERA_BITS, _ERAS_ASKED = 13, (2, 16)
_HAN = r"\u3040-\u30ff\u3400-\u9fff"
_PAIR = re.compile(rf"(?=([{_HAN}]{{2}}))")
_SINGLE = re.compile(rf"[{_HAN}]|\d+|[^\W\d_{_HAN}]+")
_PAIRED = re.compile(rf"[{_HAN}]{{2,}}")
_IGNORED = re.compile(r"(?<=\d),(?=\d{3})|(?<=[a-z]{2}[a-rt-z])s(?![a-z])")

# Each topic's last line, found by hopping along the index of (chat, topic, id).
_TOPICS = text(
    """WITH RECURSIVE topics(topic) AS (
         SELECT min(topic) FROM history WHERE chat = :chat
         UNION ALL SELECT (SELECT min(topic) FROM history WHERE chat = :chat AND topic > topics.topic)
         FROM topics WHERE topic IS NOT NULL)
       SELECT topic, (SELECT id FROM history WHERE chat = :chat AND topic >= topics.topic
                      AND topic <= topics.topic ORDER BY topic DESC, id DESC LIMIT 1)
       FROM topics WHERE topic IS NOT NULL"""
)
_SQLITE = text(
    """SELECT rowid FROM history_index WHERE history_index MATCH :query AND rowid < :before
       ORDER BY rowid DESC LIMIT :limit"""
)
# OFFSET 0 keeps the planner from walking the primary key backwards in hope of a match.
_POSTGRES = text(
    """SELECT line FROM (SELECT line FROM history_terms
       WHERE lexemes @@ CAST(:query AS tsquery) OFFSET 0) AS found
       WHERE line < :before ORDER BY line DESC LIMIT :limit"""
)


def fold(said: str) -> str:
    """The form in which words and messages are compared: 1,200 is 1200, and REITs is reit."""
    return _IGNORED.sub("", normalise(said))


def _checksums(chat: str, words: Iterable[str]) -> list[str]:
    seed = crc32(chat.encode())
    return list({f"{crc32(word.encode(), seed):x}" for word in words})


def _rows(chat: str, lines: Sequence[tuple[int, str]]) -> list[tuple[int, str, str]]:
    rows = []
    for line, said in lines:
        plain = fold(said)
        words = {*_PAIR.findall(plain), *_SINGLE.findall(plain), f"#{line >> _ERA_BITS}"}
        rows.append((line, chat, " ".join(_checksums(chat, words))))
    return rows


async def _last_indexed(connection: AsyncConnection, chat: str) -> int:
    return await connection.scalar(select(func.max(terms.c.line)).where(terms.c.chat == chat)) or 0


async def _unindexed(connection: AsyncConnection, chat: str) -> list[tuple[int, str]]:
    done = await _last_indexed(connection, chat)
    topics = (await connection.execute(_TOPICS, {"chat": chat})).all()
    # Up to one moment for all topics, or a line that arrives meanwhile could be passed over.
    new = history.c.id.between(done + 1, max((last for _, last in topics), default=0))
    by_topic = []
    for topic in (topic for topic, last in topics if last > done):
        query = select(history.c.id, history.c.text).filter_by(chat=chat, topic=topic).where(new)
        rows = await connection.execute(query.order_by(history.c.id).limit(_BATCH))
        by_topic.append([(row.id, row.text) for row in rows])
    return list(islice(heapq.merge(*by_topic), _BATCH))


async def catch_up(database: Database, chat: str, seconds: float | None = None) -> bool:
    """Index the chat's new lines, a short transaction at a time. False if `seconds` ran out first."""
    started = time.monotonic()
    while seconds is None or time.monotonic() - started < seconds:
        async with database.read() as connection:
            lines = await _unindexed(connection, chat)
        if not lines:
            return True
        rows = await asyncio.to_thread(_rows, chat, lines)
        async with database.write() as connection:
            # Meanwhile a line may have been erased, moved to another chat, or had its id used again.
            query = select(history.c.id, history.c.chat, history.c.text).where(
                history.c.id.in_([row[0] for row in rows])
            )
            now = await connection.execute(query.with_for_update(read=True))
            if {(row.id, row.text) for row in now if row.chat == chat} == set(lines):
                await insert_rows(connection, terms, ("line", "chat", "terms"), rows, skip_repeats=True)
    return False


async def drop(connection: AsyncConnection, *chats: str) -> None:
    """For chats whose lines are about to get another chat's id, and so other checksums."""
    await connection.execute(delete(terms).where(terms.c.chat.in_(chats)))


async def _matches(
    connection: AsyncConnection, chat: str, wanted: Sequence[str], before: int
) -> Sequence[int]:
    values = {"before": before, "limit": _PAGE}
    if connection.dialect.name == "sqlite":
        query = " AND ".join(f'"{term}"' for term in wanted)
        return (await connection.scalars(_SQLITE, {"query": query, **values})).all()
    await connection.execute(
        text("SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)")
    )
    query, newest = " & ".join(wanted), (before - 1) >> _ERA_BITS
    for count in (each for each in _ERAS_ASKED if each <= newest):
        eras = " | ".join(_checksums(chat, (f"#{newest - back}" for back in range(count))))
        found = (await connection.scalars(_POSTGRES, {"query": f"{query} & ({eras})", **values})).all()
        if len(found) == _PAGE:
            return found
    return (await connection.scalars(_POSTGRES, {"query": query, **values})).all()


async def search(
    database: Database,
    chat: str,
    words: Sequence[str],
    limit: int,
    keep: Callable[[Line], bool] = lambda _: True,
) -> list[Line]:
    """The newest lines, of any topic, that hold every one of `words`. Call `catch_up` first."""
    plain = [fold(word) for word in words]
    pieces = [
        piece for word in plain for piece in _PAIR.findall(word) + _SINGLE.findall(_PAIRED.sub(" ", word))
    ]
    if not pieces:
        return []
    wanted, found = _checksums(chat, pieces[:_MOST_TERMS]), []
    columns = select(history.c.chat, *(history.c[name] for name in Line._fields))
    async with database.read() as connection:
        before = await _last_indexed(connection, chat) + 1
        for _ in range(_MOST_PAGES):
            ids = await _matches(connection, chat, wanted, before)
            rows = await connection.execute(
                columns.where(history.c.id.in_(ids)).order_by(history.c.id.desc())
            )
            for line in (Line(*row[1:]) for row in rows if row.chat == chat):
                said = fold(line.text)
                if all(word in said for word in plain) and keep(line):
                    found.append(line)
            if len(found) >= limit or len(ids) < _PAGE:
                break
            before = ids[-1]
    return found[:limit]
