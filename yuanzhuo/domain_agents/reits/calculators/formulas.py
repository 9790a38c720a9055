"""The arithmetic of valuation. Rates are fractions, and `flows[0]` falls in year 1 unless said otherwise."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise

from yuanzhuo.core.errors import UserError

ZERO = Decimal(0)


def steady_growth(flows: Sequence[Decimal]) -> Decimal | None:
    """The one rate at which the flows grow, allowing for rounding in a table, or None."""
    if len(flows) < 2 or min(flows) <= 0:
        return None
    steps = [after / before - 1 for before, after in pairwise(flows)]
    if max(steps) - min(steps) > Decimal("0.0005") or min(steps) <= Decimal("-0.9"):
        return None
    return round(sum(steps, ZERO) / len(steps), 4)


def discounted(flows: Sequence[Decimal], rate: Decimal, early: Decimal = ZERO) -> list[Decimal]:
    """`early` is how long before each year's end its flow falls, in years."""
    earlier = (1 + rate) ** early
    return [flow * earlier / (1 + rate) ** year for year, flow in enumerate(flows, 1)]


def present_value(
    flows: Sequence[Decimal], rate: Decimal, terminal: Decimal = ZERO, early: Decimal = ZERO
) -> Decimal:
    """The terminal value falls at the end of the last year, whenever the flows do."""
    return sum(discounted(flows, rate, early), ZERO) + terminal / (1 + rate) ** len(flows)


def sign_changes(flows: Sequence[Decimal]) -> int:
    return sum((a > 0) != (b > 0) for a, b in pairwise(flow for flow in flows if flow))


def _require_both_signs(flows: Sequence[Decimal]) -> None:
    if not sign_changes(flows):
        raise UserError(
            "现金流里要有支出（负数）也有收入（正数），才有内部收益率。请把买入价写成负数。",
            "A rate of return needs money out (negative) and money in (positive). "
            "Write the purchase price as a negative number.",
        )


def _solved(rate: float | None) -> float:
    if rate is None or not -1 < rate < 1e9:
        raise UserError(
            "找不到使净现值为 0 的收益率，请检查现金流的正负号和单位。",
            "No rate brings the net present value to 0. Check the signs and units of the flows.",
        )
    return rate


def irr(flows: Sequence[Decimal]) -> float:
    """Here `flows[0]` falls today."""
    import pyxirr

    _require_both_signs(flows)
    return _solved(pyxirr.irr([float(flow) for flow in flows], silent=True))


def xirr(flows: Sequence[tuple[date, Decimal]]) -> float:
    """By actual days over 365, as spreadsheets do."""
    import pyxirr

    _require_both_signs([amount for _, amount in flows])
    if len({day for day, _ in flows}) < 2:
        raise UserError("XIRR 至少需要两个不同的日期。", "XIRR needs at least two different dates.")
    return _solved(pyxirr.xirr([day for day, _ in flows], [float(a) for _, a in flows], silent=True))
