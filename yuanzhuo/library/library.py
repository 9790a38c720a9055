"""The documents that all chats share, and each chat's own."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from yuanzhuo.config.roster import documents_in
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.library import limits, ocr
from yuanzhuo.library.adding import file_name, read_aside
from yuanzhuo.library.documents import Added, Document, Entry, Heading, Hit, Passage
from yuanzhuo.library.preparing import Prepared, prepare
from yuanzhuo.library.query import QUESTION_CHARACTERS, understand
from yuanzhuo.library.reading import printable
from yuanzhuo.library.searcher import Searcher
from yuanzhuo.library.thesaurus import load_thesaurus
from yuanzhuo.storage import library as stored
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.library_index import Index

if TYPE_CHECKING:
    from yuanzhuo.library.embeddings import Meaning
    from yuanzhuo.llm import Embedder

logger = logging.getLogger(__name__)

# Raise it by two when files come to be read better: adding one again then reads it anew.
# One less marks a document whose scans were left for want of OCR.
READER = 2

# How long a chat waits for passages to be embedded. The rest is done by later searches.
_EMBED_ON_ADD_SECONDS = 10.0
_EMBED_ON_SEARCH_SECONDS = 2.0


class Library:
    """`chat=None` means the shared library. A chat sees that and its own uploads, never another's.

    Every method opens its own transaction, so call none inside `Database.write()`.
    """

    def __init__(
        self,
        database: Database,
        embedder: "Embedder | None" = None,
        shipped: Path | None = None,
        after_add: Callable[[Entry, bytes], Awaitable[Text | None]] | None = None,
    ):
        """`after_add` hears of each file once it is stored, and also of one that was there already."""
        self._after_add = after_add
        self._database = database
        self._embedder = embedder
        self._shipped = shipped
        self._searcher = Searcher()
        self._shipped_is_current = False
        self._shipping = asyncio.Lock()

    async def add(
        self,
        name: str,
        data: bytes,
        chat: str | None = None,
        reading: Future[Prepared] | None = None,
        transcript: str | None = None,
    ) -> Added:
        """Raises UserError for a file that cannot be read, and then nothing has changed.

        `reading` is for a file that `reading_early` has already started on. `transcript` is a vision
        model's reading of a picture.
        """
        name, digest = file_name(name), await asyncio.to_thread(_digest, data)
        row = earlier = await stored.find(self._database, chat, digest)
        new, scanned = False, 0
        if row is None or row.reader < READER - (not ocr.is_installed()):
            await self._check_room(name, chat, digest, 1)
            prepared = await (asyncio.wrap_future(reading) if reading else read_aside(name, data, transcript))
            await self._check_room(name, chat, digest, len(prepared.rows))
            row, new = await stored.add(self._database, chat, _rows(name, digest, prepared))
            scanned = prepared.document.scanned_pages
            if self._meaning:
                await self._meaning.catch_up([row], _EMBED_ON_ADD_SECONDS)
        note = await self._after_add(_entry(row), data) if self._after_add else None
        unread = tuple(map(Text._make, json.loads(row.notes)))
        return Added(_entry(row), new, scanned, unread, earlier.id if earlier and new else None, note)

    async def holds(self, data: bytes, chat: str | None = None) -> bool:
        return await stored.find(self._database, chat, await asyncio.to_thread(_digest, data)) is not None

    async def _check_room(self, name: str, chat: str | None, digest: str, passages: int) -> None:
        if chat is not None:
            own = [row for row in await stored.catalogue(self._database, chat) if row.chat == chat]
            limits.check_room(name, [row.passages for row in own if row.digest != digest], passages)

    async def documents(self, chat: str | None = None) -> list[Entry]:
        """All that `chat` sees, oldest first."""
        return [_entry(row) for row in await self._catalogue(chat)]

    async def remove(self, which: int | str, chat: str | None = None) -> Entry:
        """Remove one of `chat`'s own documents, by id or file name. Raises UserError if it has none such."""
        own = [entry for entry in await self.documents(chat) if entry.chat == chat]
        named = [entry for entry in own if entry.file.casefold() == file_name(str(which)).casefold()]
        named = named or [entry for entry in own if str(entry.id) == str(which).lstrip("#")]
        if not named:
            raise UserError(f"资料库里没有可删除的 {which}。", f"The library has no {which} to remove.")
        if len(named) > 1:
            ids = ", ".join(str(entry.id) for entry in named)
            raise UserError(
                f"有多份文件叫 {which}，请改用编号：{ids}。",
                f"Several documents are called {which}. Give one of their numbers: {ids}.",
            )
        if named[0].shipped:
            raise UserError(
                f"{named[0].file} 是自带的资料，不能删除。", f"{named[0].file} is built in, and stays."
            )
        await stored.remove(self._database, [named[0].id])
        return named[0]

    async def read(self, document: int, chat: str | None = None) -> Document:
        """The passages in order, and the outline. Raises UserError if `chat` sees no such document."""
        found = await stored.load(self._database, chat, document)
        if found is None:
            raise UserError("这份文件已不在资料库里。", "That document is no longer in the library.")
        headings = {written: tuple(json.loads(written)) for written in {row[4] for row in found.passages}}
        passages = tuple(Passage(*row[:4], headings[row[4]], row[5]) for row in found.passages)
        return Document(
            found.title, passages, tuple(map(Heading._make, json.loads(found.outline))), found.pages
        )

    async def search(
        self, question: str, chat: str | None = None, limit: int = 5, document: int | None = None
    ) -> list[Hit]:
        """Best first; none if the question shares nothing real with what `chat` sees."""
        await self._keep_shipped_current()
        thesaurus = load_thesaurus(self._shipped)
        question = printable(question)
        query = understand(question, thesaurus)
        if not query.clues:
            return []
        nearness = await self._nearness(question[-QUESTION_CHARACTERS:], chat, document)
        async with self._database.read() as connection:
            return await self._searcher.search(
                Index(connection, chat, document), query, thesaurus, nearness, limit
            )

    async def embed_all(self) -> bool:
        """Give the shared documents their vectors, however long it takes. False if the model failed."""
        return not self._meaning or await self._meaning.catch_up(await self._catalogue(None), None)

    @cached_property
    def _meaning(self) -> "Meaning | None":
        if self._embedder is None:
            return None
        from yuanzhuo.library.embeddings import Meaning

        return Meaning(self._database, self._embedder)

    async def _nearness(self, question: str, chat: str | None, document: int | None) -> dict[int, float]:
        if not self._meaning:
            return {}

        async def in_scope() -> list[stored.DocumentRow]:
            return [row for row in await self._catalogue(chat) if document in (None, row.id)]

        await self._meaning.catch_up(await in_scope(), _EMBED_ON_SEARCH_SECONDS)
        return await self._meaning.nearness(question, await in_scope())

    async def _catalogue(self, chat: str | None) -> list[stored.DocumentRow]:
        await self._keep_shipped_current()
        return await stored.catalogue(self._database, chat)

    async def _keep_shipped_current(self) -> None:
        """Once for each start: the panel's own files replace those of an earlier version."""
        async with self._shipping:
            if self._shipped_is_current:
                return
            files = await asyncio.to_thread(_shipped_files, self._shipped)
            held = {row.digest: row.id for row in await stored.catalogue(self._database, None) if row.shipped}
            for digest, (name, data) in files.items():
                if digest not in held:
                    try:
                        rows = _rows(name, digest, await asyncio.to_thread(prepare, name, data))
                        await stored.add(self._database, None, rows, shipped=True)
                    except UserError as error:
                        logger.warning("Left out of the library: %s", error)
            if stale := [number for digest, number in held.items() if digest not in files]:
                await stored.remove(self._database, stale)
            self._shipped_is_current = True


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _shipped_files(folder: Path | None) -> dict[str, tuple[str, bytes]]:
    files = [(path.name, path.read_bytes()) for path in documents_in(folder).values()]
    return {_digest(name.encode() + data): (name, data) for name, data in files}


def _entry(row: stored.DocumentRow) -> Entry:
    return Entry(row.id, row.file, row.title, row.chat, row.pages, row.passages, row.shipped)


class _PackedPassages:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared

    def __len__(self) -> int:
        return len(self._prepared.rows)

    def __iter__(self) -> Iterator[stored.PassageRow]:
        return map(stored.PassageRow._make, self._prepared.unpacked())


def _rows(name: str, digest: str, prepared: Prepared) -> stored.NewDocument:
    document, as_json = prepared.document, json.JSONEncoder(ensure_ascii=False).encode
    reader = READER - bool(document.scanned_pages and not ocr.is_installed())
    about = (name, digest, document.title, document.pages, as_json(document.outline))
    return stored.NewDocument(*about, _PackedPassages(prepared), reader, as_json(document.notes))
