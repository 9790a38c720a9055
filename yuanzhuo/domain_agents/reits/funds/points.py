"""One measure of one fund at one time, with where it came from. Nothing here looks at another fund."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from yuanzhuo.domain_agents.reits.funds.filing import Figures
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Time
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, Period
from yuanzhuo.domain_agents.reits.funds.stored_figures import Dated, Holdings, Source

_ONE_DAY = timedelta(1)
STALE_DAYS = 15  # longer than any holiday: an older close is not that day's price


@dataclass(frozen=True, slots=True)
class Point:
    code: str
    measure: str
    when: str  # a period, or the date of a price or dividend
    value: Decimal
    sources: tuple[Source, ...]
    asset: str = ""  # empty for the whole fund
    unit: str = ""
    on_year: Decimal | None = None  # as the report prints it
    basis: str = ""  # a ratio's report, a trailing yield's last ex-date, or a return's first day
    partial: bool = False  # the fund was founded within the period, or the year

    @property
    def end(self) -> date:
        return date.fromisoformat(self.when) if self.when.count("-") == 2 else Period.parse(self.when).end


def _in(figures: Figures, key: str) -> tuple[Decimal, int | None, str, Decimal | None] | None:
    if key == "leverage" and "total_assets" in figures and "net_assets" in figures:
        total, net = figures["total_assets"], figures["net_assets"]
        return (total.value / net.value, total.page, "", None) if net.value > 0 else None
    return figures.get(key)


def reported(holdings: Holdings, code: str, key: str, period: Period) -> list[Point]:
    """The fund's figure and then each asset's, as far as the period's report gives them."""
    periods = [period]
    if MEASURES[key].time is Time.STOCK:
        periods += [each for each in reversed(holdings.periods(code)) if each[:2] == period[:2]]
    for each in periods:
        if held := holdings.filing(code, each):
            filing, source = held
            partial = bool(filing.founded and filing.founded > each.start) and MEASURES[key].time is Time.FLOW
            points = [
                Point(
                    code,
                    key,
                    str(each),
                    found[0],
                    (source._replace(page=found[1]),),
                    asset,
                    *found[2:],
                    "",
                    partial,
                )
                for asset, figures in {"": filing.figures, **filing.assets}.items()
                if (found := _in(figures, key))
            ]
            if points:
                return points
    return []


def _reports_back_from(holdings: Holdings, code: str, day: date) -> Iterator[Period]:
    ends_month = day == date.max or (day + _ONE_DAY).day == 1
    last = (day.year, day.month - (not ends_month))  # the last whole month
    return (each for each in reversed(holdings.periods(code)) if each.months != MONTH and each[:2] <= last)


def latest(holdings: Holdings, code: str, key: str, day: date = date.max) -> Point | None:
    """The whole fund's, from its last periodic report that has it."""
    for period in _reports_back_from(holdings, code, day):
        filing, source = holdings.filing(code, period) or (None, Source(""))
        if filing and (found := _in(filing.figures, key)):
            return Point(code, key, str(period), found[0], (source._replace(page=found[1]),))
    return None


def _annualised(holdings: Holdings, code: str, price: Dated) -> Point | None:
    """As the exchanges define it: the year's distributable amount so far, by days, over market value."""
    for period in _reports_back_from(holdings, code, price.day):
        filing, source = holdings.filing(code, period) or (None, Source(""))
        if filing is None:
            continue
        opened = max(date(period.year, 1, 1), filing.founded or date.min)
        so_far = filing.figures.get("distributable" if period.start <= opened else "distributable_ytd")
        if so_far and (units := filing.figures.get("units")) and opened <= period.end:
            year_days = (date(period.year + 1, 1, 1) - date(period.year, 1, 1)).days
            value = so_far.value / ((period.end - opened).days + 1) * year_days / units.value / price.value
            sources = (price.source, source._replace(page=so_far.page))
            is_first_year = opened > date(period.year, 1, 1)
            return Point(
                code,
                "annualised_yield",
                str(price.day),
                value,
                sources,
                basis=str(period),
                partial=is_first_year,
            )
    return None


def _year_before(day: date) -> date:
    return day.replace(year=day.year - 1, day=min(day.day, 28) if day.month == 2 else day.day)


def _paid(holdings: Holdings, code: str, start: date, end: date) -> list[Dated] | None:
    """The dividends that went ex after `start`, or None where some may be missing from what is held."""
    held = holdings.dividends(code)
    if not held or not (holdings.lists_dividends(code) or held[0].day <= start):
        return None
    # A fund pays at least yearly, so a record that stops more than a year short is out of date.
    return [each for each in held if start < each.day <= end] if held[-1].day > _year_before(end) else None


def _with_dividends(
    holdings: Holdings, code: str, key: str, price: Dated, since: date | None
) -> Point | None:
    start = since if since and key == "total_return" else _year_before(price.day)
    paid, listed = _paid(holdings, code, start, price.day), holdings.directory[code].listed
    if paid is None or (listed and listed > start):
        return None
    total, sources = (
        sum((each.value for each in paid), Decimal(0)),
        [price.source, *(each.source for each in paid)],
    )
    if key == "trailing_yield":
        return Point(
            code,
            key,
            str(price.day),
            total / price.value,
            tuple(sources),
            basis=str(paid[-1].day) if paid else "",
        )
    first = price_on(holdings, code, start)
    if first is None:
        return None
    value = (price.value + total) / first.value - 1
    return Point(code, key, str(price.day), value, (*sources, first.source), basis=str(first.day))


def price_on(holdings: Holdings, code: str, day: date | None) -> Dated | None:
    """With no day, the last that is held."""
    price = holdings.close(code, day or date.max)
    return None if price and day and (day - price.day).days > STALE_DAYS else price


def at_price(
    holdings: Holdings, code: str, key: str, price: Dated, since: date | None = None
) -> Point | None:
    """A return runs from the close of `since`, or else over twelve months."""
    if key == "price":
        return Point(code, key, str(price.day), price.value, (price.source,))
    if key == "annualised_yield":
        return _annualised(holdings, code, price)
    if key == "price_return":
        first = price_on(holdings, code, since or _year_before(price.day))
        return first and Point(
            code,
            key,
            str(price.day),
            price.value / first.value - 1,
            (price.source, first.source),
            basis=str(first.day),
        )
    if key in ("trailing_yield", "total_return"):
        return _with_dividends(holdings, code, key, price, since)
    base = latest(holdings, code, "nav" if key == "p_nav" else "units", price.day)
    if base is None:
        return None
    value = price.value / base.value if key == "p_nav" else price.value * base.value
    return Point(code, key, str(price.day), value, (price.source, *base.sources), basis=base.when)


def dividends(holdings: Holdings, code: str) -> list[Point]:
    return [
        Point(code, "dividend", str(day), value, (source,)) for day, value, source in holdings.dividends(code)
    ]


def points_of(holdings: Holdings, code: str, key: str, when: Period | date | None = None) -> list[Point]:
    """Empty where it is not held. With no time, the latest; never another time than the one asked for."""
    if key == "dividend":
        paid = dividends(holdings, code)
        if when is None:
            return paid[-1:]
        start, end = (when, when) if isinstance(when, date) else (when.start, when.end)
        return [each for each in paid if str(start) <= each.when <= str(end)]
    if MEASURES[key].time is Time.MARKET:
        since = when.start - _ONE_DAY if isinstance(when, Period) else None
        price = price_on(holdings, code, when.end if isinstance(when, Period) else when)
        point = price and at_price(holdings, code, key, price, since)
        return [point] if point else []
    if isinstance(when, date):
        period = Period(when.year, when.month, MONTH)
        return (
            reported(holdings, code, key, period)
            if period.end == when and MEASURES[key].time is Time.STOCK
            else []
        )
    periods = [when] if when else reversed(holdings.periods(code))
    return next((found for period in periods if (found := reported(holdings, code, key, period))), [])


def series(holdings: Holdings, code: str, key: str, months: int | None = None) -> list[Point]:
    """Oldest first, over periods of one length: `months`, or else the length that has the most figures."""
    if key == "dividend":
        return dividends(holdings, code)
    periods = holdings.periods(code)
    if MEASURES[key].time is not Time.FLOW and months is None:
        ends = {period[:2]: period for period in periods}
        return [point for period in ends.values() for point in points_of(holdings, code, key, period)]
    runs = [
        [
            point
            for period in periods
            if period.months == length
            for point in points_of(holdings, code, key, period)
        ]
        for length in ([months] if months else sorted({period.months for period in periods}))
    ]
    return max(runs, key=lambda run: len({point.when for point in run}), default=[])
