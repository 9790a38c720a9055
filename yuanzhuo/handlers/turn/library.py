"""`turn.library`: the library as one chat sees it."""

from pydantic import BaseModel

from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.library.documents import Added, Document, Entry, Hit
from yuanzhuo.library.library import Library
from yuanzhuo.storage import library_senders


class Uploader(BaseModel):
    member: str
    message_id: str = ""  # of the message that carried the file
    at: float = 0  # of the turn that read it


class Totals(BaseModel):
    text: str


UPLOADERS = Shelf("uploader", Uploader, quotes_messages=True)  # by document
SENT = Shelf(library_senders.SENT, Uploader, quotes_messages=True)
TOTALS = Shelf(library_senders.TOTALS, Totals)  # by document


class ChatLibrary:
    """The shared documents and one chat's own; with no chat, the shared ones alone."""

    def __init__(self, library: Library, chat: str | None = None) -> None:
        self._library = library
        self._chat = chat

    async def search(self, query: str, limit: int, document: int | None = None) -> list[Hit]:
        return await self._library.search(query, self._chat, limit, document)

    async def search_shared(self, query: str, limit: int) -> list[Hit]:
        return await self._library.search(query, None, limit)

    async def documents(self) -> list[Entry]:
        return await self._library.documents(self._chat)

    async def read(self, document: int) -> Document:
        return await self._library.read(document, self._chat)

    async def add(self, name: str, data: bytes, transcript: str | None = None) -> Added:
        return await self._library.add(name, data, self._chat, transcript=transcript)

    async def holds(self, data: bytes) -> bool:
        return await self._library.holds(data, self._chat)

    async def remove(self, document: int) -> None:
        await self._library.remove(document, self._chat)
