"""The two documents stored about each chat. Fields may be added, with defaults, but never renamed."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.routing import GREETINGS
from yuanzhuo.routing.decision import Lesson


class ChatConfig(BaseModel):
    """What people have set. It changes through `turn.settings.change`, which records who did it."""

    model_config = ConfigDict(frozen=True)

    overrides: dict[str, Any] = {}
    blacklist: tuple[str, ...] | None = None  # None follows the shipped list
    ignored: dict[str, str] = {}  # a member's id or @username, to the name to show
    hosts: dict[str, str] = {}  # by topic
    disabled: tuple[str, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    added: tuple[Profile, ...] = ()
    muted: bool = False
    muted_until: float | None = None
    private_chats: bool | None = None  # whether members may write privately; None if never set

    @property
    def greetings(self) -> tuple[str, ...]:
        return GREETINGS if self.blacklist is None else self.blacklist

    def hosts_but(self, agent: str) -> dict[str, str]:
        return {topic: host for topic, host in self.hosts.items() if host != agent}

    def is_muted(self, now: float) -> bool:
        return self.muted and (self.muted_until is None or now < self.muted_until)


class Marker(BaseModel):
    value: str
    until: float | None = None


class Focus(BaseModel):
    """Who last answered whom, and when."""

    agent: str
    member: str
    at: float
    strayed: bool = False  # the member has since said something that was not for the panel


class Topic(BaseModel):
    focus: Focus | None = None
    interrupted: dict[str, Focus] = {}  # by member: their last answer, since when others were answered
    markers: dict[str, Marker] = {}  # by listener
    filtered_in_a_row: int = 0
    memory_since: float = 0
    withheld: list[str] = []  # ids of messages that the content filter refused after they were stored

    def focus_for(self, member: str) -> Focus | None:
        """Who last answered this member."""
        return self.focus if self.focus and self.focus.member == member else self.interrupted.get(member)


class AgentUse(BaseModel):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


class Tally(BaseModel):
    messages: int = 0
    settled_free: int = 0  # of those, how many needed no model call
    agents: dict[str, AgentUse] = {}

    @property
    def tokens(self) -> int:
        return sum(use.tokens for use in self.agents.values())


class Spending(BaseModel):
    day: str = ""
    today: Tally = Tally()
    ever: Tally = Tally()
    answered_at: dict[str, list[float]] = {}  # by member, within the last minute
    noticed_until: dict[str, float] = {}  # a limit's notice stands until then


class Drawn(BaseModel):
    """What a member's private chat has taken from a group's budget, on that group's day."""

    group: str
    member: str
    day: str = ""
    tokens: int = 0


class Activity(BaseModel):
    """What the panel has noticed. It holds no message text."""

    topics: dict[str, Topic] = {}
    english: dict[str, bool] = {}  # members who last wrote English, oldest first
    said_once: set[str] = set()
    spending: Spending = Spending()
    drawn: Drawn | None = None
