"""`turn.files` and `turn.library`: what members have sent, and what this chat may search."""

from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.library.documents import Added, Document, Entry, Hit
from yuanzhuo.library.library import Library
from yuanzhuo.storage import uploads


class Files:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    async def attached(self) -> Attachment | None:
        """The file sent with this message, or with the one that it replies to."""
        scope, incoming = self._scope, self._scope.incoming
        upload = incoming.file or (incoming.quote and incoming.quote.file)
        if not upload:
            return None
        if scope.changes.upload is None:
            async with scope.chat.platform.working(incoming):
                data = await scope.chat.platform.download(upload)
            scope.changes.upload = uploads.StoredUpload(
                incoming.key.topic, incoming.sender.id, upload.name, scope.now, data
            )
        return Attachment(upload.name, scope.changes.upload.data)

    async def earlier(self, *suffixes: str, count: int = 1) -> list[Attachment]:
        """The last files that were read in this topic with one of these endings, newest first."""
        scope = self._scope
        stored = await uploads.recent(scope.services.database, scope.incoming.key, suffixes, count)
        return [Attachment(each.name, each.data) for each in stored]

    async def last(self, *suffixes: str) -> Attachment | None:
        """The attached file, or else the last of the earlier ones."""
        return await self.attached() or next(iter(await self.earlier(*suffixes)), None)


class ChatLibrary:
    """The shared documents and one chat's own; with no chat, the shared ones alone."""

    def __init__(self, library: Library, chat: str | None = None) -> None:
        self._library = library
        self._chat = chat

    async def search(self, query: str, limit: int, document: int | None = None) -> list[Hit]:
        return await self._library.search(query, self._chat, limit, document)

    async def documents(self) -> list[Entry]:
        return await self._library.documents(self._chat)

    async def read(self, document: int) -> Document:
        return await self._library.read(document, self._chat)

    async def add(self, name: str, data: bytes) -> Added:
        return await self._library.add(name, data, self._chat)

    async def remove(self, document: int) -> None:
        await self._library.remove(document, self._chat)
