"""What a calculator is given, and what it gives back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import LIST_SEPARATOR, UNIT, Field, Kind, Missing
from yuanzhuo.domain_agents.reits.sentences.schedules import AT_COST
from yuanzhuo.domain_agents.reits.sentences.sums import EARLIER
from yuanzhuo.domain_agents.reits.units import YUAN, Unit, stated_unit

# No fund is worth ten million 万元, so a bare number from here up is in yuan.
SURELY_YUAN = 10**7
_SCALED_KINDS = (Kind.MONEY, Kind.UNITS, Kind.PART, Kind.DATED)


@dataclass
class Result:
    headline: list[str]
    inputs: list[str]
    formula: str
    data: dict[str, Any]
    details: list[str] = field(default_factory=list)
    charts: list[Callable[[], Attachment]] = field(default_factory=list)  # drawn only where wanted


class _Amount(NamedTuple):
    value: Decimal  # in yuan or single units where `unit` is known
    unit: Unit | None


def _figure(text: str) -> figures.Figure:
    return next(figures.find_figures(text), None) or figures.parse_figure(text)


def rate_of(text: str) -> Decimal:
    """A rate, or the sum of several: `1.8% +400bp`."""
    return sum((figures.as_rate(_figure(term)) for term in re.split(" (?=[-+])", text)), Decimal(0))


def require_within(wanted: Field, rate: Decimal, low: int, high: int) -> None:
    """`low` and `high` are percentages."""
    if not low <= rate * 100 <= high:
        raise Missing(
            f"{wanted.name.zh}要在 {low}% 到 {high}% 之间，现在是 {figures.percent(rate)}。",
            f"The {wanted.name.en} must be from {low}% to {high}%, not {figures.percent(rate)}.",
            (wanted,),
        )


def _amount(text: str) -> _Amount:
    figure = _figure(text)
    currency = re.search(r"[美港欧]元", text)
    if figure.scale > 1 or re.search(r"[元块份¥]|yuan|rmb|cny", text):
        return _Amount(figure.value, Unit.of(figure.scale, currency[0] if currency else "元"))
    return _Amount(figure.value, None)


class Inputs:
    """Typed values by key. Money and fund units all come out in one `unit`, so they can be combined."""

    def __init__(
        self, fields: Sequence[Field], typed: Mapping[str, str], files: Sequence[Attachment], lang: Lang
    ) -> None:
        self.fields = fields
        self.typed = dict(typed)
        self.files = files
        self.lang = lang
        self.t = lang.pick
        self.file_unit: Unit | None = None
        self.unitless_file = False
        self.notes: list[str] = []

    def has(self, *fields: Field) -> bool:
        return all(each.key in self.typed for each in fields)

    def require(self, *fields: Field) -> None:
        if missing := [each for each in fields if not self.has(each)]:
            raise Missing.these(*missing)

    def note(self, zh: str, en: str) -> None:
        if self.t(zh, en) not in self.notes:
            self.notes.append(self.t(zh, en))

    def word(self, wanted: Field) -> str:
        return self.typed.get(wanted.key, "")

    def items(self, wanted: Field) -> list[str]:
        if self.word(wanted).startswith(EARLIER):
            raise Missing(
                f"{wanted.name.zh}只读到一部分，请直接给出它的数值（如 {wanted.example.zh}）。",
                f"I could read only part of the {wanted.name.en}. Give the figure itself "
                f"({wanted.key}={wanted.example.en}).",
                (wanted,),
            )
        return self.typed[wanted.key].split(LIST_SEPARATOR) if self.has(wanted) else []

    @cached_property
    def _typed_amounts(self) -> list[_Amount]:
        texts = [
            item.split("@")[-1] for f in self.fields if f.kind in _SCALED_KINDS for item in self.items(f)
        ]
        texts = [text for text in texts if text != AT_COST]
        if len({match[0] for text in texts if (match := re.search("[美港欧]?元", text))}) > 1:
            raise UserError(
                "金额的币种不一致，请先换算成同一种。", "The amounts are in different currencies."
            )
        return [_amount(text) for text in texts if not _figure(text).is_rate and _figure(text).value]

    @cached_property
    def _named_unit(self) -> Unit | None:
        if not self.has(UNIT):
            return None
        if unit := stated_unit(f"({self.word(UNIT).replace('份', '元')})"):
            return unit
        raise Missing("单位请写 元、万元 或 亿元。", "The unit may be yuan, 万元, million or 亿元.", (UNIT,))

    @cached_property
    def _bare_unit(self) -> Unit | None:
        """The unit of the amounts that were typed without one."""
        bare = [abs(amount.value) for amount in self._typed_amounts if amount.unit is None]
        stated = [(abs(value) / unit.scale, unit) for value, unit in self._typed_amounts if unit]
        if self._named_unit or (self.file_unit and max(bare, default=0) < SURELY_YUAN):
            return self._named_unit or self.file_unit
        if self.unitless_file and stated:
            raise Missing(
                "表里没有写金额单位，是元、万元还是亿元？",
                "The table states no unit. Which is it (unit=万元)?",
                (UNIT,),
            )
        if max(bare, default=0) >= SURELY_YUAN:
            return YUAN
        if not bare or not stated:
            return None
        # `总份额50000万份，网下10000` leaves the unit out; `价格13亿，现金流8000` has changed it.
        alike = {unit for size, unit in stated if size / 200 <= max(bare) <= size * 50}
        if len(alike) != 1:
            shown = figures.trimmed(max(bare))
            raise Missing(
                f"{shown} 的单位是元、万元还是亿元？", f"What is the unit of {shown} (unit=万元)?", (UNIT,)
            )
        unit = alike.pop()
        self.note(
            f"没写单位的数按{unit.name.removesuffix('元') or '元'}计。",
            f"Bare numbers are read in {unit.label(Lang.EN)}.",
        )
        return unit

    @cached_property
    def unit(self) -> Unit | None:
        """The file's, or else the smallest that was typed. None where nobody stated one."""
        units = [unit for _, unit in self._typed_amounts if unit] + (
            [self._bare_unit] if self._bare_unit else []
        )
        return (
            self.file_unit or (self._named_unit if self.unitless_file else None) or min(units, default=None)
        )

    def _in_unit(self, text: str) -> Decimal:
        value, unit = _amount(text)
        if unit is None and self._bare_unit:
            value *= self._bare_unit.scale
        return value / self.unit.scale if self.unit else value

    def amounts(self, wanted: Field) -> list[Decimal]:
        return [self._in_unit(item) for item in self.items(wanted)]

    def amount(self, wanted: Field) -> Decimal:
        self.require(wanted)
        return self.amounts(wanted)[0]

    def is_percentage(self, wanted: Field) -> bool:
        return self.has(wanted) and _figure(self.word(wanted)).is_rate

    def number(self, wanted: Field) -> Decimal:
        self.require(wanted)
        in_months = wanted.kind is Kind.YEARS and re.search("月|month", self.word(wanted))
        return _figure(self.items(wanted)[0]).value / (12 if in_months else 1)

    def positive(self, wanted: Field) -> Decimal:
        value = self.amount(wanted) if wanted.kind in _SCALED_KINDS else self.number(wanted)
        if value <= 0:
            raise Missing(
                f"{wanted.name.zh}必须大于 0。", f"The {wanted.name.en} must be above 0.", (wanted,)
            )
        return value

    def whole(self, wanted: Field, most: int) -> int:
        value = self.number(wanted)
        if value != int(value) or not 1 <= value <= most:
            raise Missing(
                f"{wanted.name.zh}要是 1 到 {most} 的整数。",
                f"The {wanted.name.en} must be a whole number from 1 to {most}.",
                (wanted,),
            )
        return int(value)

    def rates(self, wanted: Field) -> list[Decimal]:
        return list(map(rate_of, self.items(wanted)))

    def rate(self, wanted: Field, low: int = 0, high: int = 100) -> Decimal:
        """`low` and `high` are percentages."""
        self.require(wanted)
        value = self.rates(wanted)[0]
        require_within(wanted, value, low, high)
        return value

    def share(self, wanted: Field) -> Decimal:
        """A part of a whole, where a bare 0.9 can only be 90%."""
        value = self.number(wanted)
        value = value if self.is_percentage(wanted) or value <= 1 else value / 100
        if not 0 <= value <= 1:
            raise UserError(
                f"{wanted.name.zh}要在 0% 到 100% 之间。", f"The {wanted.name.en} must be from 0% to 100%."
            )
        return value

    def day(self, wanted: Field) -> date | None:
        return figures.parse_date(self.word(wanted)) if self.has(wanted) else None

    def dated(self, wanted: Field) -> list[tuple[date, Decimal]]:
        pairs = [item.split("@") for item in self.items(wanted)]
        days = figures.parse_dates([day for day, _ in pairs])
        return [(day, self._in_unit(amount)) for day, (_, amount) in zip(days, pairs, strict=True)]

    @property
    def unit_label(self) -> str:
        return self.unit.label(self.lang) if self.unit else ""

    def money(self, value: Decimal) -> str:
        small = abs(value) < 100 and value != round(value, 2)
        return f"{figures.trimmed(value) if small else figures.number(value)} {self.unit_label}".strip()

    def units(self, value: Decimal) -> str:
        if self.lang is Lang.EN or not self.unit:
            return figures.trimmed(value * (self.unit.scale if self.unit else 1))
        return f"{figures.trimmed(value)} {Unit.of(self.unit.scale, '份').name}"

    def per_unit(self, value: Decimal) -> str:
        return figures.trimmed(value) + self.t(" 元/份", " yuan a unit")

    def line(self, wanted: Field, shown: str) -> str:
        return f"{wanted.name.of(self.lang)} {shown}"


@dataclass(frozen=True)
class Calculator:
    name: str
    title: Text
    topic: str  # a pattern: the words that ask for it
    fields: tuple[Field, ...]
    enough: tuple[tuple[Field, ...], ...]  # each of these sets of inputs allows an answer
    example: Text
    run: Callable[[Inputs], Result]
    reads: frozenset[str] = frozenset()  # the kinds of file that it takes: "table", "report"
    unlabelled: tuple[Field, ...] = ()  # where a figure with no label goes

    def is_complete(self, typed: Mapping[str, str]) -> bool:
        return any(all(each.key in typed for each in needed) for needed in self.enough)
