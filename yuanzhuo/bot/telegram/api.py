"""The Bot API as the channel sees it: plain JSON in and out."""

from typing import Any, Protocol

from yuanzhuo.bot.channel import ChannelError, Json


class Conflict(ChannelError):
    """A webhook is set, or another process is polling."""


class BadToken(ChannelError):
    """Telegram does not know this token."""


class NoFiles(ChannelError):
    """The host's own Bot API server neither serves files nor leaves them where we can read them."""


class Api(Protocol):
    async def call(self, method: str, params: Json | None = None, *, seconds: float | None = None) -> Any:
        """The call's `result`. An `Attachment` among the parameters is uploaded. Raises ChannelError."""

    async def fetch(self, file_path: str, limit: int) -> bytes:
        """A file that `getFile` named, cut off soon after `limit` bytes. Raises ChannelError."""

    async def aclose(self) -> None: ...
