"""What a chat platform gives the runtime, and one error for each way of recovering.

A channel's chats and members carry its `access.prefix`, such as `feishu:`. Telegram's prefix is empty.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming, Member, Quote, Reply, Upload
from yuanzhuo.handlers.turn.feature import Command
from yuanzhuo.handlers.turn.platform import Access

Json = dict[str, Any]


class ChannelError(Exception):
    """Its text never holds a secret."""


class Unreachable(ChannelError):
    """The network or the platform failed; the call may or may not have taken effect. Try again."""


class RetryAfter(ChannelError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"too many requests; retry after {seconds} s")
        self.seconds = seconds


class Moved(ChannelError):
    """The chat now has the id `chat`."""

    def __init__(self, chat: str) -> None:
        super().__init__(f"the chat has moved to {chat}")
        self.chat = chat


class Rejected(ChannelError):
    """The same call would fail again, but a simpler one may pass."""


class Forbidden(ChannelError):
    """The bot was blocked or removed: nothing can be sent to this chat."""


def is_passing(error: Exception) -> bool:
    return isinstance(error, Unreachable | RetryAfter)


def asked_pause(error: Exception, longest: float = math.inf) -> float | None:
    return min(error.seconds, longest) if isinstance(error, RetryAfter) else None


class Offline(UserError):
    """No connection at the start. A channel that is alone ends the process; beside others it tries on."""


class Arrival(NamedTuple):
    """One raw update, as it is stored before the platform is told that it came."""

    id: str  # the same for a redelivery, which is then ignored for two days
    chat: str  # in whose order it is handled
    payload: Json  # for `decode`, perhaps in another process or after a restart
    # What answering needs, such as a session's address. It comes back in the `Envelope` of the replies
    # to the message whose `message_id` is this `id`.
    handle: Json | None = None


class Inlet(Protocol):
    async def store(self, arrivals: Sequence[Arrival], *, more_coming: bool = False) -> None:
        """Acknowledge only after this returns. Raises StorageUnavailableError, having stored nothing."""

    def report(self, *, well: bool) -> None:
        """A poll or a heartbeat was answered, or failed."""


class Joined(NamedTuple):
    """The bot was added to a group."""

    by: Member


class Migration(NamedTuple):
    old: str
    new: str


class Recalled(NamedTuple):
    """A member took a message back."""

    message_id: str


class Order(NamedTuple):
    """A command that the console gives in a chat. It is the runtime's own event, never a channel's."""

    id: str
    command: str
    english: bool = False
    about: Quote | None = None  # the message or the member that it concerns


Event = Incoming | Joined | Migration | Recalled | Order


class Part(NamedTuple):
    """One call that delivers a piece of a reply. Only its channel looks inside."""

    method: str
    params: Json


class Envelope(NamedTuple):
    chat: str
    key: str  # 32 characters, the same whenever this part is tried again, even after a restart
    handle: Json | None = None  # of the message that is answered, or else the chat's latest


class Rate(NamedTuple):
    messages: int
    seconds: float


@dataclass(frozen=True)
class Capabilities:
    """For what is missing, see `runtime/fallbacks.py`."""

    buttons: bool = False
    short_buttons: int = 0  # the longest label of buttons that can only go beside numbered choices
    popups: bool = False  # `popup` works
    quotes: bool = False  # a reply can point at the message that it answers
    unaddressed: bool = False  # a group's messages arrive without a mention too
    edits: bool = False  # `edit` and `delete` work
    typing: bool = False  # `show_typing` works
    handles: bool = False  # arrivals carry a `handle`
    pieces: bool = True  # people type one question as several messages, which are joined


class Channel(Protocol):
    """Subclass it, write the abstract methods, and override the others where the platform can do more.

    A worker process calls `connect` and what a turn needs, but never `receive` or `send`.
    """

    name: str
    access: Access
    can: Capabilities
    overall_rates: Sequence[Rate] = ()

    @abstractmethod
    async def connect(self) -> None:
        """Checks the credentials and learns who the bot is. It may be called again at any time.

        Raises Offline, or another UserError that says what to mend and stops this channel.
        """

    @abstractmethod
    async def receive(self, inlet: Inlet) -> None:
        """Until cancelled. A UserError stops this channel; after any other end it is called again."""

    @abstractmethod
    def decode(self, payload: Json) -> Event | None:
        """None for what the panel should not see. Every silent message pays for this, so keep it cheap."""

    @abstractmethod
    def render(self, reply: Reply, origin: str) -> list[Part]:
        """Pure, so that a restart can resume at any part. `origin` is the id of what caused the reply."""

    @abstractmethod
    async def send(self, part: Part, envelope: Envelope) -> str:
        """The id of the message, or the envelope's key if the platform gives none. Raises ChannelError."""

    @abstractmethod
    def rates(self, chat: str) -> Sequence[Rate]:
        """The limits of one chat, the longest window first."""

    @abstractmethod
    async def is_admin(self, incoming: Incoming) -> bool:
        """Whether the sender administers this chat. Raises UserError if that cannot be found out."""

    @abstractmethod
    async def download(self, upload: Upload) -> bytes:
        """Raises UserError for a file that is too large or cannot be fetched."""

    async def complete(self, incoming: Incoming) -> Incoming:
        """Adds what takes a call to learn, such as a name or a quoted text. Never fails."""
        return incoming

    async def is_member(self, chat: str, member: str) -> bool:
        """Where `access.confirms_members`. Raises ChannelError if that cannot be found out."""
        return False

    def simpler(self, part: Part, refusal: ChannelError) -> Part | None:
        """What to send in place of a rejected part. Each step takes something away, so they end."""
        return None

    def is_private(self, chat: str) -> bool:
        """As far as the id shows it."""
        return False

    def private_chat(self, member: str) -> str | None:
        """Where a message for this member alone is sent."""
        return None

    async def hearing_notice(self, chat: str) -> Text | None:
        """What to change, if a setting on the platform hides this group's messages. Said once."""
        return None

    def health(self) -> dict[str, bool]:
        """Its checks in `/health`, while it receives."""
        return {self.name: True}

    def streams(self, incoming: Incoming) -> bool:
        """Whether `draft` shows anything here."""
        return False

    async def draft(self, incoming: Incoming, text: str) -> None:
        """The answer so far, at most once a second. This and the next four raise ChannelError."""
        return

    async def show_typing(self, incoming: Incoming) -> None:
        """Called every few seconds during slow work."""
        return

    async def popup(self, origin: str, text: str) -> None:
        """Answers the press with this `message_id`, for the presser alone. No text only ends its wait."""
        return

    async def edit(self, chat: str, message_id: str, part: Part) -> None:
        """Replaces a line of progress."""
        return

    async def delete(self, chat: str, message_id: str) -> None:
        """Removes a line of progress."""
        return

    async def publish_menu(self, commands: Sequence[Command]) -> None:
        """Once at the start. Never fails."""
        return

    async def aclose(self) -> None:
        """Frees its connections."""
        return


def prefix_of(chat: str) -> str:
    return chat[: chat.find(":") + 1]
