"""A figure against the year or the period before, and the disclosure thresholds that it passes."""

from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Time
from yuanzhuo.domain_agents.reits.funds.periods import HALF, QUARTER, YEAR, Period
from yuanzhuo.domain_agents.reits.funds.points import Point, points_of
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings


class Threshold(NamedTuple):
    measures: frozenset[str]
    months: tuple[int, ...]
    limit: Decimal
    duty: Text


_OPERATING = frozenset(
    {"occupancy", "collection_rate", "rent", "daily_traffic", "treated", "power_generated", "power_sold"}
)
THRESHOLDS = (
    Threshold(
        _OPERATING,
        (QUARTER,),
        Decimal("0.2"),
        Text(
            "重要不动产项目单季同比变动超过 20%，须发临时公告（上交所指引5 第25条）",
            "a major asset's quarter that moves over 20% on the year needs an announcement (SSE "
            "Guideline 5, art. 25)",
        ),
    ),
    Threshold(
        _OPERATING | {"toll_revenue", "average_occupancy"},
        (QUARTER, HALF),
        Decimal("0.3"),
        Text(
            "运营指标同比变动超过 30%，须在报告中说明（上交所指引7 第32条）",
            "an operating measure that moves over 30% must be explained in the report (SSE Guideline 7, "
            "art. 32)",
        ),
    ),
    Threshold(
        frozenset({"distributable"}),
        (QUARTER, HALF),
        Decimal("0.1"),
        Text(
            "可供分配金额同比变化超过 10%，须说明原因（上交所指引7 第12条）",
            "a distributable amount that moves over 10% must be explained (SSE Guideline 7, art. 12)",
        ),
    ),
    Threshold(
        _OPERATING | {"toll_revenue", "average_occupancy"},
        (YEAR,),
        Decimal("0.3"),
        Text(
            "运营指标同比变动超过 30%，须在年报中说明（上交所指引6 第36条）",
            "an operating measure that moves over 30% must be explained in the annual report (SSE "
            "Guideline 6, art. 36)",
        ),
    ),
    Threshold(
        frozenset({"distributable"}),
        (YEAR,),
        Decimal("0.1"),
        Text(
            "可供分配金额同比变化超过 10%，须在年报中说明原因（上交所指引6 第12条）",
            "a year's distributable amount that moves over 10% must be explained (SSE Guideline 6, art. 12)",
        ),
    ),
)


class Change(NamedTuple):
    now: Point
    against: Period
    before: Point | None  # None where that period is not held
    rate: Decimal | None  # None without an earlier figure above zero, unless the report prints the change
    passed: tuple[Threshold, ...]


def changes(
    holdings: Holdings, code: str, key: str, period: Period, against: Period | None = None
) -> list[Change]:
    """Of the fund and of each asset; against the year before, unless another period is given."""
    against = against or period.year_before
    on_year = against == period.year_before
    earlier = {point.asset: point for point in points_of(holdings, code, key, against)}
    # The end of a half or a year is also the end of a quarter.
    lengths = {
        period.months,
        *[QUARTER] * (MEASURES[key].time is Time.STOCK and period.months in (HALF, YEAR)),
    }
    found = []
    for now in points_of(holdings, code, key, period):
        before = earlier.get(now.asset)
        rate = now.on_year if on_year else None
        if before:
            rate = now.value / before.value - 1 if before.value > 0 and before.unit == now.unit else None
        comparable = on_year and not now.partial and not (before and before.partial)
        passed = tuple(
            each
            for each in THRESHOLDS
            if comparable
            and rate
            and key in each.measures
            and lengths & {*each.months}
            and abs(rate) > each.limit
        )
        found.append(Change(now, against, before, rate, passed))
    return found
