"""Storing, listing and removing the library's documents.

A long document is written and deleted in short transactions, with room between them for other chats.
Meanwhile it is unfinished, and nobody sees it.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from typing import NamedTuple, Protocol

from sqlalchemy import ColumnElement, delete, func, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.bulk import insert_rows
from yuanzhuo.storage.database import Database, StorageUnavailableError
from yuanzhuo.storage.library_schema import POSITION_BITS, documents, passages
from yuanzhuo.storage.private_chats import group_of

_ADD_LOCK = 0x5955414C
_CHAT_STEP = 16  # passages to a transaction
_SHARED_STEP = 200  # the host adds whole shelves, and seldom
_MERGE_PAGES = 16
_ABANDONED_SECONDS = 3600


class DocumentRow(NamedTuple):
    id: int
    file: str
    title: str
    chat: str | None
    pages: int | None
    passages: int
    shipped: bool
    digest: str
    embedded_by: str | None
    reader: int
    notes: str


class PassageRow(NamedTuple):
    page: int | None
    article: str | None
    annex: str | None
    headings: str
    text: str
    words: str
    context: str
    ocr: bool = False
    terms: str = ""  # written, never read back


class Passages(Protocol):
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[PassageRow]: ...


class NewDocument(NamedTuple):
    file: str
    digest: str
    title: str
    pages: int | None
    outline: str
    passages: Passages
    reader: int = 0
    notes: str = "[]"


_CATALOGUE = select(*documents.c[DocumentRow._fields]).order_by(documents.c.id)
PASSAGE_COLUMNS = tuple(passages.c[PassageRow._fields[:-1]])


def _owned_by(chat: str | None) -> ColumnElement[bool]:
    owned = documents.c.chat.is_(None) if chat is None else documents.c.chat == chat
    return owned & documents.c.unfinished_at.is_(None)


def seen_by(chat: str | None) -> ColumnElement[bool]:
    """The shared documents, the chat's own, and those of the group that a private chat draws on."""
    if chat is None:
        return _owned_by(None)
    groups = (documents.c.chat == group_of(chat)) & documents.c.unfinished_at.is_(None)
    return _owned_by(None) | _owned_by(chat) | groups


async def catalogue(database: Database, chat: str | None) -> list[DocumentRow]:
    async with database.read() as connection:
        return [DocumentRow(*row) for row in await connection.execute(_CATALOGUE.where(seen_by(chat)))]


async def find(database: Database, chat: str | None, digest: str) -> DocumentRow | None:
    async with database.read() as connection:
        return await _find(connection, chat, digest, shipped=False)


async def _find(
    connection: AsyncConnection, chat: str | None, digest: str, shipped: bool
) -> DocumentRow | None:
    same = _CATALOGUE.where(_owned_by(chat), documents.c.digest == digest, documents.c.shipped == shipped)
    row = (await connection.execute(same)).first()
    return DocumentRow(*row) if row else None


@asynccontextmanager
async def _step(database: Database) -> AsyncIterator[AsyncConnection]:
    """One of many transactions. The pause lets in a turn's several writes, and other processes."""
    async with database.write() as connection:
        began = time.monotonic()
        yield connection
    await asyncio.sleep(min(time.monotonic() - began, 0.05))


async def add(
    database: Database, chat: str | None, new: NewDocument, shipped: bool = False
) -> tuple[DocumentRow, bool]:
    """The stored document, and whether this call stored it. It replaces an earlier reader's copy."""
    values = new._asdict() | {"chat": chat, "shipped": shipped, "passages": len(new.passages)}
    async with database.write() as connection:
        begun = insert(documents).returning(*_CATALOGUE.selected_columns)
        row = DocumentRow(*(await connection.execute(begun, values | {"unfinished_at": time.time()})).one())
    try:
        numbered = enumerate(new.passages, row.id << POSITION_BITS)
        size = _SHARED_STEP if chat is None else _CHAT_STEP
        while batch := [(number, row.id, *passage) for number, passage in islice(numbered, size)]:
            async with database.write() if len(new.passages) <= size * 4 else _step(database) as connection:
                await insert_rows(connection, passages, ("id", "document", *PassageRow._fields), batch)
        kept = await _finish(database, row)
    except Exception:
        with suppress(StorageUnavailableError):  # or a later sweep does it
            await remove(database, [row.id])
        raise
    await sweep(database, documents.c.chat.is_not_distinct_from(chat))
    return kept, kept.id == row.id


async def _finish(database: Database, row: DocumentRow) -> DocumentRow:
    """Shows the document, unless the same bytes were stored meanwhile. Gives the one that stays."""
    if not database.is_sqlite:
        async with database.write() as connection:
            # Until its pending list is merged, each of a search's dozens of lookups reads all of it.
            await connection.execute(text("SELECT gin_clean_pending_list('library_index')"))
    async with database.write() as connection:
        if not database.is_sqlite:
            lock = text("SELECT pg_advisory_xact_lock(:kind, hashtext(:digest))")
            await connection.execute(lock, {"kind": _ADD_LOCK, "digest": row.digest})
        twin = await _find(connection, row.chat, row.digest, row.shipped)
        kept, dropped = (twin, row) if twin and twin.reader >= row.reader else (row, twin)
        await connection.execute(update(documents).filter_by(id=kept.id).values(unfinished_at=None))
        if dropped:
            await connection.execute(update(documents).filter_by(id=dropped.id).values(unfinished_at=0))
    return kept


async def remove(database: Database, ids: Sequence[int]) -> None:
    async with database.write() as connection:
        await connection.execute(update(documents).where(documents.c.id.in_(ids)).values(unfinished_at=0))
    await sweep(database)


async def sweep(database: Database, *among: ColumnElement[bool]) -> None:
    """Deletes what is marked as removed, and what a stopped process left half added."""
    query = select(*documents.c["id", "passages"])
    async with database.read() as connection:
        due = documents.c.unfinished_at < time.time() - _ABANDONED_SECONDS
        gone = (await connection.execute(query.where(due, *among))).all()
        live = await connection.scalar(select(func.sum(documents.c.passages))) if gone else 0
    live, dead = live or 0, 0
    for document, count in gone:
        some = select(passages.c.id).where(passages.c.document == document).limit(_CHAT_STEP)
        for _ in range(count // _CHAT_STEP):
            async with _step(database) as connection:
                if not (await connection.execute(delete(passages).where(passages.c.id.in_(some)))).rowcount:
                    break
            live, dead = live - _CHAT_STEP, dead + _CHAT_STEP
            # A step of a merge is counted in the pages that it writes, so it is long if little survives.
            if database.is_sqlite and dead > max(live * 2, _SHARED_STEP):
                await _drop_deleted_terms(database)
                dead = 0
        async with database.write() as connection:
            await connection.execute(delete(documents).filter_by(id=document))
    if gone and database.is_sqlite:
        await _drop_deleted_terms(database)


async def _drop_deleted_terms(database: Database) -> None:
    """FTS5 only marks a deleted passage's terms. Merging all its segments drops them from the file."""
    merge = text("INSERT INTO library_index(library_index, rank) VALUES ('merge', :pages)")
    pages, changes = -_MERGE_PAGES, text("SELECT total_changes()")  # a negative count starts a full merge
    while True:
        async with _step(database) as connection:
            before = await connection.scalar(changes)
            await connection.execute(merge, {"pages": pages})
            if await connection.scalar(changes) - before < 2:
                return
        pages = _MERGE_PAGES


class Loaded(NamedTuple):
    title: str
    pages: int | None
    outline: str
    passages: list[tuple[str, int | None, str | None, str | None, str, bool]]


async def load(database: Database, chat: str | None, document: int) -> Loaded | None:
    """A document, if `chat` sees it. A passage is its text, page, article, annex, headings and `ocr`."""
    about = select(*documents.c["title", "pages", "outline"]).where(documents.c.id == document, seen_by(chat))
    content = select(*passages.c["text", "page", "article", "annex", "headings", "ocr"])
    async with database.read() as connection:
        if not (row := (await connection.execute(about)).first()):
            return None
        loaded = Loaded(row.title, row.pages, row.outline, [])
        in_order = content.where(
            passages.c.id.between(document << POSITION_BITS, ((document + 1) << POSITION_BITS) - 1)
        )
        async with connection.stream(in_order.order_by(passages.c.id)) as result:
            async for rows in result.partitions(200):
                loaded.passages.extend(map(tuple, rows))
        return loaded
