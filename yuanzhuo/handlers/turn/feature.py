"""How a feature declares what it does. /help and Telegram's menu are made from these declarations."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming

if TYPE_CHECKING:
    from yuanzhuo.handlers.turn.turn import Turn


@dataclass(frozen=True, slots=True)
class Task:
    """Something for one agent to do."""

    agent: str
    text: str
    confident: bool = True  # the route to this agent is not in doubt
    chosen: bool = False  # a person picked the agent
    rivals: tuple[str, ...] = ()  # the router's other candidates
    context: str = ""  # colleagues' answers that the agent should have seen


@dataclass(frozen=True)
class Command:
    name: str
    summary: Text
    run: Callable[["Turn", str], Awaitable[None]]  # given all that follows the name
    usage: Text | None = None  # whole lines, for `/help NAME`
    admin: bool = False  # checked before `run`
    agent: str | None = None  # the agent whose work this is, if any
    hidden: bool = False
    prose: bool = False  # its arguments are a sentence, which shows the member's language


@dataclass(frozen=True)
class Listener:
    """Takes plain messages in a topic where the feature has called `turn.listen(name, marker)`."""

    name: str
    agent: str
    # Given the marker. Runs on every message of the topic, so it is pure and quick.
    claims: Callable[[Incoming, str], bool]
    run: Callable[["Turn"], Awaitable[None]]


Action = Callable[["Turn", Mapping[str, Any]], Awaitable[None]]
Performer = Callable[["Turn", Task], Awaitable[None]]
Intercept = Callable[["Turn", Task], Awaitable[bool]]


@dataclass(frozen=True)
class Feature:
    commands: tuple[Command, ...] = ()
    actions: Mapping[str, Action] = field(default_factory=dict)  # by Button.action
    performers: Mapping[str, Performer] = field(default_factory=dict)  # by agent, instead of a plain answer
    intercepts: tuple[Intercept, ...] = ()  # see a routed message first, and return True to keep it
    listeners: tuple[Listener, ...] = ()
    timers: Mapping[str, Callable[["Turn"], Awaitable[None]]] = field(default_factory=dict)


class Catalog:
    """All features, by name."""

    def __init__(self, features: Iterable[Feature]) -> None:
        features = list(features)
        self.commands = {command.name: command for f in features for command in f.commands}
        self.actions = {name: action for f in features for name, action in f.actions.items()}
        self.performers = {agent: perform for f in features for agent, perform in f.performers.items()}
        self.intercepts = [intercept for f in features for intercept in f.intercepts]
        self.listeners = {listener.name: listener for f in features for listener in f.listeners}
        self.timers = {name: timer for f in features for name, timer in f.timers.items()}

    @property
    def menu(self) -> list[Command]:
        return [command for command in self.commands.values() if not command.hidden]
