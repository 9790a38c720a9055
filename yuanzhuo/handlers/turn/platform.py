"""What the handlers need from wherever the chat takes place."""

import re
import unicodedata
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from yuanzhuo.core.messages import Incoming, Upload


@dataclass(frozen=True)
class Access:
    """Who is served on a platform. Its ids are as they are stored, with their prefix."""

    open: bool = False  # every chat is served, with no allow list
    admins_are_owners: bool = False
    owners: frozenset[str] = frozenset()
    allowed_chats: frozenset[str] = frozenset()
    setting: str = ""  # the variable that lists the allowed chats, for the notice to a chat that is not
    prefix: str = ""  # what goes before the platform's own ids, such as feishu:
    id_pattern: str = r"[\w@.+/=$:-]{1,200}"  # of a chat's or a member's id, as a person types it
    member_prefix: str = ""  # how a member's id starts, where that is not also the id of their private chat
    usernames: bool = True  # a member who has not written yet can be named as @username
    names_are_ids: bool = False  # so a member who has not written yet can be named
    confirms_members: bool = False  # it can say who is in a group, which private chats need
    counted: bool = True  # its messages are the chat's own, and enter /usage and the overview
    host_only: bool = False  # nobody but the host reads it

    def is_member_id(self, stored: str) -> bool:
        """True only where it cannot be a chat's."""
        return bool(self.member_prefix) and stored.startswith(self.prefix + self.member_prefix)

    def stored_id(self, typed: str) -> str | None:
        """None for what is no id here."""
        bare = unicodedata.normalize("NFKC", typed).strip().removeprefix(self.prefix)
        return self.prefix + bare if re.fullmatch(self.id_pattern, bare, re.ASCII) else None


class Platform(Protocol):
    @property
    def access(self) -> Access: ...

    @property
    def uses_outbox(self) -> bool:
        """False where the caller takes the replies from the Outcome itself."""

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
