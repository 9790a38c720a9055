"""What a calculator is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import UNIT, Field, Kind, Missing
from yuanzhuo.domain_agents.reits.funds.calculator_inputs import Held
from yuanzhuo.domain_agents.reits.units import YUAN, Unit, stated_unit
from yuanzhuo.domain_agents.reits.values import UNREAD, Dated, Doubt, Item, OneOff, Quantity, Values

# No fund is worth ten million 万元, so a bare number from here up is in yuan.
SURELY_YUAN = 10**7
_SCALED_KINDS = (Kind.MONEY, Kind.PORTION, Kind.UNITS, Kind.PART, Kind.DATED, Kind.ONE_OFFS)
_T = TypeVar("_T")


@dataclass
class Result:
    headline: list[str]
    inputs: list[str]
    formula: str
    data: dict[str, Any]
    details: list[str] = field(default_factory=list)
    charts: list[Callable[[], Attachment]] = field(default_factory=list)  # drawn only where wanted
    closing: list[str] = field(default_factory=list)  # after the inputs and notes
    workbook: Callable[[], Attachment] | None = None  # the same sums as live formulas


def require_within(wanted: Field, rate: Decimal, low: int, high: int) -> None:
    """`low` and `high` are percentages."""
    if not low <= rate * 100 <= high:
        raise Missing(
            f"{wanted.name.zh}要在 {low}% 到 {high}% 之间，现在是 {figures.percent(rate)}。",
            f"The {wanted.name.en} must be from {low}% to {high}%, not {figures.percent(rate)}.",
            (wanted,),
        )


class Inputs:
    """Typed values by key. Money and fund units all come out in one `unit`, so they can be combined."""

    def __init__(
        self,
        fields: Sequence[Field],
        values: Values,
        files: Sequence[Attachment],
        lang: Lang,
        held: Held | None = None,
    ) -> None:
        self.fields = fields
        self._values = dict(values)
        self.files = files
        self.held = held  # what the chat holds about the fund that was named
        self.lang = lang
        self.t = lang.pick
        self.file_unit: Unit | None = None
        self.unitless_file = False
        self.notes: list[str] = []

    def supply(self, wanted: Field, value: Decimal | int | date | str | Quantity) -> None:
        """Fills an input that the member did not give. Money is in yuan, and a rate is a fraction."""
        item: Item
        if isinstance(value, Decimal | int):
            item = Quantity(
                Decimal(value), int(wanted.kind in _SCALED_KINDS), is_rate=wanted.kind is Kind.RATE
            )
        else:
            item = Dated(value) if isinstance(value, date) else value
        self._values.setdefault(wanted.key, (item,))

    def items(self, wanted: Field, kind: type[_T]) -> list[_T]:
        return [item for item in self._values.get(wanted.key, ()) if isinstance(item, kind)]

    def has(self, *fields: Field) -> bool:
        return all(each.key in self._values and not self.items(each, Doubt) for each in fields)

    def doubts(self, *fields: Field) -> list[str]:
        words = (doubt.words for each in fields for doubt in self.items(each, Doubt))
        return list(dict.fromkeys(filter(None, words)))

    @property
    def is_confirmed(self) -> bool:
        return UNREAD not in self._values

    def require(self, *fields: Field) -> None:
        if missing := [each for each in fields if not self.has(each)]:
            raise Missing.these(*missing)

    def note(self, zh: str, en: str) -> None:
        if self.t(zh, en) not in self.notes:
            self.notes.append(self.t(zh, en))

    def word(self, wanted: Field) -> str:
        return next(iter(self.items(wanted, str)), "")

    def quantity(self, wanted: Field) -> Quantity:
        self.require(wanted)
        return self.items(wanted, Quantity)[0]

    @cached_property
    def _typed_amounts(self) -> list[tuple[Decimal, Unit | None]]:
        items = (item for f in self.fields if f.kind in _SCALED_KINDS for item in self._values.get(f.key, ()))
        found = (item.amount if isinstance(item, Dated | OneOff) else item for item in items)
        amounts = [each for each in found if isinstance(each, Quantity) and each.value and not each.is_rate]
        if len({each.currency for each in amounts if each.currency != "元" or "元" in each.said}) > 1:
            raise UserError(
                "金额的币种不一致，请先换算成同一种。", "The amounts are in different currencies."
            )
        currency = next((each.currency for each in amounts if each.currency != "元"), "元")
        return [(each.value, Unit.of(each.scale, currency) if each.scale else None) for each in amounts]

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
        bare = [abs(value) for value, unit in self._typed_amounts if unit is None]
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

    def in_unit(self, amount: Quantity) -> Decimal:
        value = amount.value * (self._bare_unit.scale if self._bare_unit and not amount.scale else 1)
        return value / self.unit.scale if self.unit else value

    def amounts(self, wanted: Field) -> list[Decimal]:
        return list(map(self.in_unit, self.items(wanted, Quantity)))

    def amount(self, wanted: Field) -> Decimal:
        self.require(wanted)
        return self.amounts(wanted)[0]

    def is_percentage(self, wanted: Field) -> bool:
        return self.has(wanted) and self.quantity(wanted).is_rate

    def number(self, wanted: Field) -> Decimal:
        return self.quantity(wanted).value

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
        return [each.rate for each in self.items(wanted, Quantity)]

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
        return next((each.day for each in self.items(wanted, Dated)), None)

    def dated(self, wanted: Field) -> list[tuple[date, Decimal]]:
        return [(each.day, self.in_unit(each.amount)) for each in self.items(wanted, Dated) if each.amount]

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
        """A figure that was worked out from others shows how."""
        given = self.items(wanted, Quantity)
        if len(given) == 1 and wanted.kind is not Kind.RATE and given[0].is_derived:
            shown = f"{given[0].said} = {shown}"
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
    harmless: str = ""  # a pattern: further words that change nothing here
    describes_a_file: bool = (
        False  # given no figure, it reports on a file, so a caption may be loosely worded
    )
    weighs_doubts: bool = False  # it reports a doubt as an open point, where the others must ask

    def is_complete(self, typed: Mapping[str, object]) -> bool:
        return any(all(each.key in typed for each in needed) for needed in self.enough)
