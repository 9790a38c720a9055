"""How a feature declares what it does. /help and the platforms' menus are made from these declarations."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from typing import Any, Generic

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.tool import T, Tool, ToolResult


@dataclass(frozen=True, slots=True)
class Task:
    """Something for one agent to do."""

    agent: str
    text: str
    confident: bool = True  # the route to this agent is not in doubt
    chosen: bool = False  # a person picked the agent
    rivals: tuple[str, ...] = ()  # the router's other candidates
    context: str = ""  # colleagues' answers that the agent should have seen
    calls_to_come: int = 0  # model calls that the rest of the turn needs, and that tools must leave


@dataclass(frozen=True)
class Command(Generic[T]):
    name: str
    summary: Text
    run: Callable[[T, str], Awaitable[None]]  # given all that follows the name
    usage: Text | None = None  # whole lines, for `/help NAME`
    admin: bool = False  # checked before `run`
    agent: str | None = None  # the agent whose work this is, if any
    hidden: bool = False
    prose: bool = False  # its arguments are a sentence, which shows the member's language


@dataclass(frozen=True)
class Listener(Generic[T]):
    """Takes plain messages in a topic where the feature has called `turn.topic.listen(name, marker)`."""

    name: str
    agent: str
    # Given the marker. Runs on every message of the topic, so it is pure and quick.
    claims: Callable[[Incoming, str], bool]
    run: Callable[[T], Awaitable[None]]
    standing: bool = False  # it is asked in every topic with an empty marker, ahead of the others


class Stage(IntEnum):
    """The order in which intercepts see a routed message."""

    INSTRUCTION = auto()  # the words tell the panel to do something, though they may be full of figures
    CALCULATION = auto()  # before a file's skill, since a table sent to be valued is not one to outline
    NEW_SUBJECT = auto()  # what looked like a follow-up is routed again
    FILE = auto()


@dataclass(frozen=True)
class Intercept(Generic[T]):
    """Sees a routed message before its agent does, and returns True to keep it."""

    stage: Stage
    run: Callable[[T, Task], Awaitable[bool]]


@dataclass(frozen=True)
class Feature(Generic[T]):
    commands: tuple[Command[T], ...] = ()
    # By Button.action, and given the button's data.
    actions: Mapping[str, Callable[[T, Mapping[str, Any]], Awaitable[None]]] = field(default_factory=dict)
    # By agent, instead of a plain answer.
    performers: Mapping[str, Callable[[T, Task], Awaitable[None]]] = field(default_factory=dict)
    intercepts: tuple[Intercept[T], ...] = ()
    listeners: tuple[Listener[T], ...] = ()
    timers: Mapping[str, Callable[[T], Awaitable[None]]] = field(default_factory=dict)
    urgent_timers: frozenset[str] = frozenset()  # those that a mute or quiet hours do not put off
    tools: Callable[[], Iterable[Tool[T]]] = (
        tuple  # called at their first use, so it may import heavy modules
    )
    # Tools that depend on the agent or the chat. Given the agent's id, before each answer by a model.
    tools_for: Callable[[T, str], Awaitable[Iterable[Tool[T]]]] | None = None
    # What an expert's model should know of this task without asking, such as the chat's record of its deal.
    briefing: Callable[[T, Task], Awaitable[ToolResult | None]] | None = None
    listed_as: str = ""  # with a name, only a panel whose `features` hold that name has it


class Catalog(Generic[T]):
    """A panel's features, by name. A function that gives them is called at their first use."""

    def __init__(self, features: Iterable[Feature[T]] | Callable[[], Iterable[Feature[T]]]) -> None:
        self._source = features

    @cached_property
    def _features(self) -> list[Feature[T]]:
        return list(self._source() if callable(self._source) else self._source)

    @cached_property
    def commands(self) -> dict[str, Command[T]]:
        return {command.name: command for f in self._features for command in f.commands}

    @cached_property
    def actions(self) -> dict[str, Callable[[T, Mapping[str, Any]], Awaitable[None]]]:
        return {name: action for f in self._features for name, action in f.actions.items()}

    @cached_property
    def performers(self) -> dict[str, Callable[[T, Task], Awaitable[None]]]:
        return {agent: perform for f in self._features for agent, perform in f.performers.items()}

    @cached_property
    def intercepts(self) -> list[Intercept[T]]:
        return sorted((each for f in self._features for each in f.intercepts), key=lambda each: each.stage)

    @cached_property
    def listeners(self) -> dict[str, Listener[T]]:
        return {listener.name: listener for f in self._features for listener in f.listeners}

    @cached_property
    def standing(self) -> list[Listener[T]]:
        return [listener for listener in self.listeners.values() if listener.standing]

    @cached_property
    def urgent_timers(self) -> set[str]:
        return {name for f in self._features for name in f.urgent_timers}

    @cached_property
    def timers(self) -> dict[str, Callable[[T], Awaitable[None]]]:
        return {name: timer for f in self._features for name, timer in f.timers.items()}

    @cached_property
    def tools_for(self) -> list[Callable[[T, str], Awaitable[Iterable[Tool[T]]]]]:
        return [f.tools_for for f in self._features if f.tools_for]

    @cached_property
    def briefings(self) -> list[Callable[[T, Task], Awaitable[ToolResult | None]]]:
        return [f.briefing for f in self._features if f.briefing]

    def load(self) -> None:
        """Now, or else the first message waits for it."""
        _ = self._features

    @cached_property
    def tools(self) -> dict[str, Tool[T]]:
        return {tool.name: tool for f in self._features for tool in f.tools()}

    @property
    def menu(self) -> list[Command[T]]:
        return [command for command in self.commands.values() if not command.hidden]
