"""Funds of one kind side by side, at a dated price."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from statistics import median

from yuanzhuo.domain_agents.reits.funds.names import Listing
from yuanzhuo.domain_agents.reits.funds.points import Point, at_price, latest, price_on
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings

COLUMNS = ("price", "trailing_yield", "annualised_yield", "p_nav", "leverage", "total_return")


@dataclass(frozen=True)
class Comparables:
    rows: list[tuple[Listing, dict[str, Point]]]  # by measure; one that cannot be worked out is absent
    medians: dict[str, Decimal]


def comparables(holdings: Holdings, codes: Iterable[str], day: date | None = None) -> Comparables:
    """Each fund at its last close, on or shortly before `day`, and its last reports before that."""
    rows = []
    for code in codes:
        price = price_on(holdings, code, day)
        points = [at_price(holdings, code, key, price) for key in COLUMNS if price and key != "leverage"]
        points.append(latest(holdings, code, "leverage", price.day if price else day or date.max))
        rows.append((holdings.directory[code], {point.measure: point for point in points if point}))
    values = {key: [row[key].value for _, row in rows if key in row] for key in COLUMNS[1:]}
    return Comparables(rows, {key: median(column) for key, column in values.items() if column})
