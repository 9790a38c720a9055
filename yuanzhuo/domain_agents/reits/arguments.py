"""Inputs by key, as `key=value`, a tool's caller or an earlier release's records give them."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.fields import Field, Kind
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences.reading import read
from yuanzhuo.domain_agents.reits.sentences.tokens import chosen, plain
from yuanzhuo.domain_agents.reits.values import UNREAD, Dated, Doubt, OneOff, Quantity, Stage, Values

_HINTS = {
    "cash_flow": "Net of costs. One figure, or a list from year 1. Leave it out if revenue is given",
    "growth": 'Each year over the one before; stages as "前5年3%，之后2%". Not for a one-time shock',
    "level_change": "A one-time shock to the level of all flows, as in 现金流下降10%",
    "one_off": "Each a year of the forecast and a signed amount",
    "cap_rate": "For direct capitalisation, in place of rate, years and growth",
    "gain": "In place of terminal; 0 is a sale at cost, and a loss is negative",
    "appraisal": 'Of several assets, as "6.1亿+5.3亿"',
    "unit": "Of the amounts that were given without one",
}
# They are taken, but not offered: a schema is sent with every call to a model.
_SELDOM_NEEDED = frozenset(
    {"horizon", "trend", "pace", "both_years", "yearly_profit", "yearly_cash", "years_left"}
)


def schema(calculator: Calculator) -> dict[str, Any]:
    """As JSON Schema. Every value is text, written as people write it."""
    properties: dict[str, Any] = {}
    for each in (each for each in calculator.fields if each.key not in _SELDOM_NEEDED):
        name = each.name.en if each.name.en != each.key.replace("_", " ") else ""
        few = 0 < len(each.choices) <= 6
        example = "|".join(each.choices) if few else f"e.g. {each.example.of(Lang.ZH)}"
        parts = (name, _HINTS.get(each.key, ""), example)
        properties[each.key] = {"type": "string", "description": ". ".join(filter(None, parts))}
    return {"type": "object", "properties": properties}


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float | Decimal):
        return f"{Decimal(str(value)):f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, dict):  # {"year": 10, "amount": "-3000万"}
        return " ".join(map(_as_text, value.values()))
    return value.isoformat() if isinstance(value, date) else str(value).strip()


def _parsed(calculator: Calculator, wanted: Field, text: str) -> Values:
    if wanted.kind in (Kind.NAME, Kind.CODE):
        return {wanted.key: (text,)}
    if wanted.kind is Kind.CHOICE:
        return {wanted.key: (chosen(wanted, plain(text)),)}
    values = read(calculator, f"{wanted.key}={text}").values
    if UNREAD in values or isinstance(values.get(wanted.key, (Doubt(),))[0], Doubt):
        raise UserError(
            f"{wanted.name.zh}“{text[:40]}”读不懂，请写成 {wanted.example.zh} 这样。",
            f'I cannot read "{text[:40]}" as the {wanted.name.en}. Write it like {wanted.example.en}.',
        )
    return values


def _is_typed(value: object) -> bool:
    return isinstance(value, tuple) and all(
        isinstance(item, Quantity | Stage | OneOff | Dated | Doubt | str) for item in value
    )


def parse(calculator: Calculator, arguments: Mapping[str, Any]) -> Values:
    """A value that is typed already stays as it is."""
    fields = {each.key: each for each in calculator.fields}
    implied: Values = {}
    given: Values = {}
    for key, value in arguments.items():
        if value and _is_typed(value):
            given[key] = value
        elif key not in fields:
            keys = " ".join(fields)
            raise UserError(
                f"没有 {key[:40]} 这个参数。可用：{keys}", f"There is no input {key[:40]}. Use: {keys}"
            )
        elif value is not None and (text := _as_text(value)):
            implied |= (found := _parsed(calculator, fields[key], text))
            given[key] = found[key]
    return implied | given


def from_first_release(calculator: Calculator, typed: Mapping[str, str]) -> Values:
    """That release stored text: `1-5/1@3%` for a stage, `DATE@AMOUNT`, `at cost`, and `…` for a lost base."""
    values: Values = {}
    for key, text in typed.items():
        if text == "at cost":
            key, text = "gain", "0"
        text = re.sub(
            r"(\d+)-(\d*)/(\d+)@",
            lambda m: (f"第{m[1]}到{m[2]}年" if m[2] else f"第{m[1]}年起") + f"每{m[3]}年增长",
            text,
        )
        try:
            values |= parse(calculator, {key: text.replace("@", " ").replace("…", "?!x")})
        except UserError:
            if any(each.key == key for each in calculator.fields):
                values[key] = (Doubt(text),)
    return values
