"""`turn.files`: what members have sent."""

from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.turn.scope import Scope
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
