"""A profile as a form, and a filled form as a profile or as what is wrong with each field."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import get_origin

import yaml
from pydantic import ValidationError

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import Roster
from yuanzhuo.core.language import Lang, Text

_NESTED = ("constraints", "checklists")  # written as YAML
_SENTENCES = ("examples", "documents")  # one to a line, since they may hold commas
_BETWEEN = re.compile(r"[\n,，、;；]")
_REASONS = {
    "missing": Text("这一项必须填写。", "This is required."),
    "string_pattern_mismatch": Text(
        "请用小写字母开头，只含小写字母、数字、_ 和 -，最多 40 个字符。",
        "Start with a lower-case letter, and use at most 40 of a-z, 0-9, _ and -.",
    ),
    "int_parsing": Text("请填整数。", "Give a whole number."),
    "greater_than_equal": Text("至少是 1。", "Give 1 or more."),
}


class Faults(Exception):
    def __init__(self, by_field: dict[str, str]) -> None:
        self.by_field = by_field


def as_yaml(value: object) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=1000)


def form_of(profile: Profile) -> dict[str, str]:
    form = {}
    for name, value in profile.model_dump(mode="json").items():
        if name in _NESTED:
            form[name] = as_yaml(value) if value else ""
        elif isinstance(value, list):
            form[name] = ("\n" if name in _SENTENCES else ", ").join(value)
        else:
            form[name] = str(value or "")
    return form


def _value(name: str, typed: str) -> object:
    if name in _NESTED:
        return yaml.safe_load(typed)
    if name in Profile.model_fields and get_origin(Profile.model_fields[name].annotation) is tuple:
        parts = typed.splitlines() if name in _SENTENCES else _BETWEEN.split(typed)
        return list(dict.fromkeys(filter(None, map(str.strip, parts))))
    return typed.strip()


def _clashes(
    profile: Profile, old: Profile | None, roster: Roster, commands: Container[str]
) -> Iterator[tuple[str, Text]]:
    if old and profile.id != old.id:
        yield "id", Text("ID 不能修改。", "The id cannot be changed.")
    if profile.id == "panel":
        yield "id", Text("panel 是保留的名字。", "The id panel is reserved.")
    others = replace(roster, agents={a: p for a, p in roster.agents.items() if p is not old})
    names = {
        "id": [profile.id],
        "name": [profile.name],
        "name_en": [profile.name_en],
        "aliases": profile.aliases,
    }
    for field, given in names.items():
        for name in given:
            if name and not (old and name in old.names) and (owner := others.find(name)):
                yield field, Text(f"“{name}”已是 {owner.id} 的名字。", f'"{name}" already names {owner.id}.')
    for agent in profile.fallbacks:
        if agent not in others.agents:
            yield "fallbacks", Text(f"没有别的成员叫 {agent}。", f"No other agent has the id {agent}.")
    for name in set(profile.commands).difference(old.commands if old else ()):
        if name in commands or any(name in other.commands for other in others.agents.values()):
            yield "commands", Text(f"/{name} 已有用途。", f"/{name} is taken.")
    if profile.kind == "expert" and not (profile.triggers or profile.examples):
        yield "triggers", Text("请至少写一个触发词或示例。", "Give at least one trigger or example.")
    if not roster.plus([profile]).experts:
        yield "kind", Text("至少要留一位专家。", "The panel needs one expert at least.")


def read_form(
    form: Mapping[str, str], old: Profile | None, roster: Roster, commands: Container[str], lang: Lang
) -> Profile:
    """Raises Faults. A field that was not touched keeps its value exactly."""
    values, shown = (old.model_dump(), form_of(old)) if old else ({}, {})
    faults: dict[str, str] = {}
    for name, typed in form.items():
        try:
            if typed != shown.get(name):
                values.pop(name, None)
                values |= {name: _value(name, typed)} if typed.strip() else {}
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            faults[name] = lang.pick("不是有效的 YAML：", "Not valid YAML: ") + " ".join(str(error).split())
    try:
        profile = Profile.model_validate(values)
    except ValidationError as error:
        for problem in error.errors():
            field, *within = problem["loc"]
            reason = _REASONS[problem["type"]].of(lang) if problem["type"] in _REASONS else problem["msg"]
            place = " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in within)
            faults.setdefault(str(field), f"{place}: {reason}" if place else reason)
        raise Faults(faults) from None
    if faults := faults | {field: text.of(lang) for field, text in _clashes(profile, old, roster, commands)}:
        raise Faults(faults)
    return profile
