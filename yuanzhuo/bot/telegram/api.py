"""The Bot API as the rest of the bot sees it: plain JSON in and out, and one error per way of recovering."""

from typing import Any, Protocol

Json = dict[str, Any]

NO_TOKEN = "No bot token: ask @BotFather for one with /newbot, and set YUANZHUO_TELEGRAM__TOKEN."


class ApiError(Exception):
    """Its text never holds the token."""


class Unreachable(ApiError):
    """The network or Telegram failed; the call may or may not have taken effect. Try again."""


class RetryAfter(ApiError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"too many requests; retry after {seconds} s")
        self.seconds = seconds


class Migrated(ApiError):
    """The group has become the supergroup `chat`."""

    def __init__(self, chat: str) -> None:
        super().__init__(f"the chat has moved to {chat}")
        self.chat = chat


class Rejected(ApiError):
    """The same call would fail again, but a simpler one may pass."""


class Forbidden(ApiError):
    """The bot was blocked or removed: nothing can be sent to this chat."""


class Conflict(ApiError):
    """A webhook is set, or another process is polling."""


class BadToken(ApiError):
    """Telegram does not know this token."""


class Api(Protocol):
    async def call(self, method: str, params: Json | None = None, *, seconds: float | None = None) -> Any:
        """The call's `result`. An `Attachment` among the parameters is uploaded. Raises ApiError."""

    async def fetch(self, file_path: str, limit: int) -> bytes:
        """A file that `getFile` named, cut off soon after `limit` bytes. Raises ApiError."""
