"""What the router is asked, and what it answers."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.routing import GREETINGS, GateSettings, RouterSettings
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.keywords.vocabulary import Vocabulary

Action = Literal["answer", "clarify", "silent"]
Layer = Literal["rule", "keyword", "model", "fallback"]


class Lesson(NamedTuple):
    """An admin's correction. No agent means that nobody should answer such a message."""

    text: str
    agent: str | None


@dataclass(frozen=True)
class ChatRules:
    """All that one chat has changed about routing."""

    router: RouterSettings = RouterSettings()  # noqa: RUF009 - frozen
    gate: GateSettings = GateSettings()  # noqa: RUF009 - frozen
    blacklist: tuple[str, ...] = GREETINGS
    disabled: frozenset[str] = frozenset()
    lessons: tuple[Lesson, ...] = ()
    added: tuple[Profile, ...] = ()


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    addressed: bool = False
    lang: Lang = Lang.ZH
    file_name: str | None = None
    host: str | None = None  # pinned with /use
    previous: str | None = None  # who last answered in this chat and topic, unless that has expired
    follow_up: bool = False  # `previous` has just answered this very member, or is being replied to
    strayed: bool = False  # since that answer, the member has said something that was not for us
    uploads: tuple[Vocabulary, ...] = ()  # of the files that were added to the library
    forwarded: bool = False  # somebody else's words, in which a command is only text
    ranked: bool = True  # if not, a message outside the field leaves early, and every score is 0


class Candidate(NamedTuple):
    agent: str
    score: int


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    agent: str | None
    layer: Layer
    reason: str  # names the rule or threshold that decided, in the query's language
    candidates: tuple[Candidate, ...] = ()  # the best three, best first
    invite: tuple[str, ...] = ()
    matched: tuple[str, ...] = ()  # the field's words found in the message
    request: int | None = None  # 0-100: is this a request to us at all?
    gate: str = ""  # why the collaboration gate passed or failed
    greeting: bool = False  # answered with a courtesy, and no model call
    confident: bool = True  # if not, the model assesses the candidates
    chosen: bool = False  # a person picked this agent, by pin or by name
    choices: tuple[str, ...] = ()  # the agents to offer when the action is to clarify
    evidence: int | None = None  # that it is in our field: 100 is enough
    unmatched: bool = False  # the scores said silence, and an admin lets the model judge

    def as_json(self) -> dict[str, Any]:
        """The public form, as `route` and `chat --json` print it."""
        return {
            "action": self.action,
            "agent": self.agent,
            "layer": self.layer,
            "candidates": [{"agent": agent, "score": score} for agent, score in self.candidates],
            "invite": list(self.invite),
            "reason": self.reason,
        }
