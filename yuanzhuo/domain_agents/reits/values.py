"""The typed values of a calculator's inputs. Words are parsed into these once, and stored as these."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from yuanzhuo.core import figures
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.units import Unit


@dataclass(frozen=True)
class Quantity:
    value: Decimal  # in yuan or single units where it has a `scale`; a fraction where it `is_rate`
    scale: int = 0  # the 元 (1), 万 or 亿 that it was given in; 0 where no unit was stated
    currency: str = "元"
    is_rate: bool = False
    is_rough: bool = False  # given with 约 or the like
    said: str = ""  # only for showing: `8000万`, `6% +50bp`
    before: "Quantity | None" = None  # what it was until a relative change

    @property
    def rate(self) -> Decimal:
        return figures.as_rate(figures.Figure(self.value, 1, self.is_rate, 0, 0))

    @property
    def is_derived(self) -> bool:
        return bool(self.before) or any(sign in self.said[1:] for sign in "+×")

    def negative(self) -> "Quantity":
        return self if self.value <= 0 else replace(self, value=-self.value, said=f"-{self.said}")


@dataclass(frozen=True)
class Stage:
    """Years that grow at one rate."""

    first: int  # 0: after the stages that were given before
    last: int | None  # None: until the next stage, or the end
    rate: Decimal
    every: int = 1


@dataclass(frozen=True)
class OneOff:
    year: int
    amount: Quantity  # negative where it is paid out


@dataclass(frozen=True)
class Dated:
    day: date
    amount: Quantity | None = None


@dataclass(frozen=True)
class Doubt:
    """Words about an input that do not settle it. Nothing is computed, and nothing passes, on one."""

    words: str = ""  # empty where the input was only named


Item = Quantity | Stage | OneOff | Dated | Doubt | str  # a str is a choice, a code or a name
Values = dict[str, tuple[Item, ...]]  # by the input's key

UNREAD = "unread"  # the key of the words that could not be tied to any input


def _quantity(amount: Quantity) -> str:
    if amount.said and not amount.is_derived:
        return amount.said
    if amount.is_rate:
        return figures.trimmed(amount.value * 100) + "%"
    unit = Unit.of(amount.scale, amount.currency).name if amount.scale else ""
    return figures.trimmed(amount.value / (amount.scale or 1), 6).replace(",", "") + unit


def written(item: Item, lang: Lang) -> str:
    """As a member could type it."""
    match item:
        case Quantity():
            return _quantity(item)
        case Stage(first=0 | 1, last=None, every=1):
            return figures.percent(item.rate)
        case Stage(first, last, rate, every):
            zh = (f"第{first}到{last}年" if last else f"第{first}年起") + f"每{every}年" * (every > 1)
            en = f" every {every} years" * (every > 1) + (
                f" in years {first} to {last}" if last else f" from year {first}"
            )
            return lang.pick(zh + figures.percent(rate), figures.percent(rate) + en)
        case OneOff():
            return lang.pick(f"第{item.year}年 ", f"year {item.year} ") + _quantity(item.amount)
        case Dated():
            return f"{item.day} {_quantity(item.amount)}" if item.amount else str(item.day)
        case Doubt():
            return item.words
    return item
