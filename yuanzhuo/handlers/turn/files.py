"""`turn.files`: what members have sent."""

from dataclasses import replace

from yuanzhuo.core.messages import Attachment, Upload
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.storage import uploads


class Files:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._fetched: dict[str, bytes] = {}

    @property
    def at_hand(self) -> tuple[Upload, ...]:
        """What was sent with this message, or else with the one that it replies to."""
        incoming = self._scope.incoming
        quoted = incoming.quote.file if incoming.quote else None
        return incoming.files or ((quoted,) if quoted else ())

    async def fetch(self, upload: Upload) -> Attachment:
        """A file is also kept for `earlier`. A picture or a recording is not."""
        scope, incoming, changes = self._scope, self._scope.incoming, self._scope.changes
        if upload.ref not in self._fetched:
            async with scope.chat.platform.working(incoming):
                data = self._fetched[upload.ref] = await scope.chat.platform.download(upload)
            if upload.kind == "file":
                kept = uploads.StoredUpload(
                    incoming.key.topic, incoming.sender.id, upload.name, scope.now, data
                )
                if changes.upload is None:
                    changes.upload = kept
                else:
                    changes.more_uploads.append(kept)
        return Attachment(upload.name, self._fetched[upload.ref])

    async def attached(self) -> Attachment | None:
        """The first file at hand."""
        return await self.fetch(self.at_hand[0]) if self.at_hand else None

    def put_into_words(self, text: str) -> None:
        """From here on the turn's message is `text`, with no file: what a recording said, for one."""
        incoming = self._scope.incoming
        quote = incoming.quote and replace(incoming.quote, file=None)
        self._scope.incoming = replace(incoming, text=text, file=None, more_files=(), quote=quote)

    async def earlier(self, *suffixes: str, count: int = 1) -> list[Attachment]:
        """The last files that were read in this topic with one of these endings, newest first."""
        scope = self._scope
        stored = await uploads.recent(scope.services.database, scope.incoming.key, suffixes, count)
        return [Attachment(each.name, each.data) for each in stored]

    async def names(self) -> list[str]:
        """Of the files at hand and the earlier ones. None of them is opened."""
        earlier = await uploads.names(self._scope.services.database, self._scope.incoming.key)
        return [*(upload.name for upload in self.at_hand), *earlier]

    async def last(self, *suffixes: str) -> Attachment | None:
        """The attached file, or else the last of the earlier ones."""
        return await self.attached() or next(iter(await self.earlier(*suffixes)), None)
