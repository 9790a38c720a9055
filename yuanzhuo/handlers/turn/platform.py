"""What the handlers need from wherever the chat takes place."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from yuanzhuo.core.messages import Incoming, Upload


class Platform(Protocol):
    # The terminal: it needs no allow list, and takes its replies directly instead of through the outbox.
    local: bool

    async def is_admin(self, incoming: Incoming) -> bool:
        """Whether the sender administers this chat. Raises UserError if that cannot be found out."""

    async def download(self, upload: Upload) -> bytes:
        """Raises UserError for a file that is too large or cannot be fetched."""

    def working(self, incoming: Incoming) -> AbstractAsyncContextManager[None]:
        """Held round slow work, to show that an agent is typing. May be nested, and never fails."""

    def streams(self, incoming: Incoming) -> bool:
        """Whether `draft` shows anything here."""

    async def draft(self, incoming: Incoming, text: str) -> None:
        """The answer so far. Called often; returns quickly and never fails."""

    async def progress(self, incoming: Incoming, text: str) -> None:
        """How far a long job has got, shown at once and replacing this turn's last such line."""
