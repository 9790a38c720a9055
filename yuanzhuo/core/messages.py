"""The vocabulary that every layer shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from yuanzhuo.core.commandline import CommandLine, parse_command


class ChatKey(NamedTuple):
    """Where a conversation happens. `topic` is empty outside a forum topic."""

    chat: str
    topic: str = ""


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str = ""
    username: str = ""
    # Known without asking the platform: an anonymous admin, a channel's own post, a terminal flag.
    admin: bool = False

    @property
    def label(self) -> str:
        return self.name or self.username or self.id


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that is not fetched yet; `ref` means something to the platform it came from."""

    name: str
    ref: str
    size: int | None = None
    # How it was sent. A picture that is sent as a document is a "file", and only its name tells.
    kind: Literal["file", "picture", "voice", "video"] = "file"
    seconds: float | None = None  # how long a voice message or a video lasts


@dataclass(frozen=True, slots=True)
class Quote:
    """The message that another one replies to."""

    message_id: str
    text: str
    sender: Member | None = None
    from_panel: bool = False
    file: Upload | None = None
    selected: str = ""  # the words of `text` that the member picked out, if not all
    source: str = ""  # who wrote it, if it is forwarded or in another chat
    in_album: bool = False  # `file` came with others, which the platform does not pass on


@dataclass(frozen=True, slots=True)
class Incoming:
    """One thing that happened in a chat: a message, or else a button `press`, or else a `timer`."""

    key: ChatKey
    sender: Member
    text: str = ""  # without the bot's own @mention
    message_id: str = ""
    sent_at: float = 0.0
    private: bool = False
    mention: bool = False
    quote: Quote | None = None
    file: Upload | None = None
    press: str | None = None  # the button's token, which anyone can forge
    timer: str | None = None
    more_files: tuple[Upload, ...] = ()  # those after `file`, when several are sent at once
    forwarded_from: str = ""  # whose words these are, if they are not the sender's
    # For the runtime, which joins what one action split into several messages.
    album: str = ""  # shared by files that were sent together
    joint: str | None = None  # set if the text may have been cut here: what goes before the rest
    english: bool = False  # the sender has chosen English pages, which decides where the text gives no sign
    title: str = ""  # the group's name, where the platform sends it with a message

    @property
    def files(self) -> tuple[Upload, ...]:
        return (self.file, *self.more_files) if self.file else ()

    @property
    def command(self) -> CommandLine | None:
        """Forwarding a command does not give it."""
        return None if self.forwarded_from else parse_command(self.text)

    @property
    def addressed(self) -> bool:
        return self.private or self.mention or (self.quote is not None and self.quote.from_panel)


@dataclass(frozen=True, slots=True)
class Button:
    """What a press does is stored on our side; the chat only ever sees the label and a random token."""

    label: str
    action: str
    data: Mapping[str, Any] = field(default_factory=dict)  # JSON values
    once: bool = True
    # Buttons of one reply that share a group are spent together: one choice among several.
    group: str = ""
    only_for: str | None = None  # a member's id
    token: str = ""  # given when the reply is made


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file to send. A `.png` goes as a picture."""

    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    key: ChatKey
    text: str
    agent: str | None = None
    markdown: bool = False  # only a model's text is; all else is shown literally
    buttons: tuple[Button, ...] = ()
    files: tuple[Attachment, ...] = ()
    reply_to: str = ""
    # A pop-up answers a button press, and only the presser sees it. Telegram shows 200 characters.
    popup: bool = False
    # Comes back when a member replies to this message: a story segment's id, say.
    tag: str = ""
