"""The shipped scenarios, strategies and shocks, and reading the ones that users write."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeVar

import yaml

from yuanzhuo.config.roster import DATA, parse_yaml
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.negotiation.scenario import Event, Scenario, Shape, Strategy
from yuanzhuo.library.plaintext import decode

MAX_FILE_BYTES = 64 * 1024
_MAX_DEPTH, _MAX_ALIASES = 12, 16
_FOLDER = DATA / "scenarios"
_STRATEGY_WORDS = {
    "强硬": "tough",
    "温和": "soft",
    "软": "soft",
    "激进": "aggressive",
    "匀速": "linear",
}

Read = TypeVar("Read", bound=Shape)


class _Common(Shape):
    strategies: dict[str, Strategy]
    shocks: dict[str, Event]


@cache
def _common() -> _Common:
    return parse_yaml((_FOLDER / "_common.yaml").read_bytes(), _Common, "_common.yaml")


@cache
def shipped() -> Mapping[str, Scenario]:
    paths = sorted(_FOLDER.glob("[a-z]*.yaml"))
    return {path.stem: parse_yaml(path.read_bytes(), Scenario, path.name) for path in paths}


def called(known: Mapping[str, Scenario], word: str) -> Scenario | None:
    """The scenario with this id, name or keyword. Of several, the last."""
    wanted = normalise(word)
    return known.get(wanted) or next((s for s in [*known.values()][::-1] if wanted in s.names), None)


def source(name: str) -> bytes:
    """A shipped scenario's file under another id, for a user to start from."""
    return (_FOLDER / f"{name}.yaml").read_bytes().replace(b"id: ", b"id: my_", 1)


def strategies(scenario: Scenario) -> dict[str, Strategy]:
    return _common().strategies | scenario.strategies


def strategy_called(known: Collection[str], word: str) -> str | None:
    """The one of these names that a word is, or is the Chinese for."""
    return word if word in known else _STRATEGY_WORDS.get(word)


def strategies_in(sentence: str) -> tuple[str, ...]:
    named = (name for word, name in _STRATEGY_WORDS.items() if word in sentence or name in sentence)
    return tuple(dict.fromkeys(named))


def shocks(scenario: Scenario) -> dict[str, Event]:
    return scenario.shocks | {name: e for name, e in _common().shocks.items() if name not in scenario.shocks}


def read_scenario(name: str, data: bytes) -> Scenario:
    """From YAML or JSON. Raises a UserError with the field and the reason."""
    return _read(name, data, Scenario)


def read_strategy(name: str, data: bytes) -> Strategy:
    return _read(name, data, Strategy)


def _read(name: str, data: bytes, shape: type[Read]) -> Read:
    if len(data) > MAX_FILE_BYTES:
        size = MAX_FILE_BYTES // 1024
        raise UserError(f"{name} 超过 {size} KB。", f"{name} is larger than {size} KB.")
    text = decode(data)
    if text.lstrip().startswith("{"):
        text = text.replace("\t", " ")  # JSON may be indented with tabs, and YAML may not
    if _too_deep(text):
        raise UserError(
            f"{name} 嵌套过深，或 YAML 别名过多。", f"{name} nests too deeply or has too many aliases."
        )
    return parse_yaml(text, shape, name)


def _too_deep(text: str) -> bool:
    """Deep nesting overflows the loader's stack, and chained aliases multiply its work."""
    depth = aliases = 0
    try:
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _MAX_DEPTH or aliases > _MAX_ALIASES:
                return True
    except yaml.YAMLError:
        pass  # loading reports it, with its line
    return False
