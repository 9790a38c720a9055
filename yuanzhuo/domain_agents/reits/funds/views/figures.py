"""One figure, a comparison, a ranking and a trend: figures laid out by fund, time and measure."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import product

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.reits.funds.measures import BY_ASSET, MEASURES, RETURNS, Time, shown, unit_of
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, YEAR, Period
from yuanzhuo.domain_agents.reits.funds.points import Point, points_of, series
from yuanzhuo.domain_agents.reits.funds.views.scope import Scope
from yuanzhuo.domain_agents.reits.funds.views.table import Cell, heading, point_cell

_FEW_REPORTS = 12  # a table of nothing in particular shows them all
_SENTENCES = 8


def _require_one_measure(scope: Scope) -> str:
    if len(scope.question.measures) != 1:
        raise UserError(
            "要看哪一项？请只说一项，例如收入、可供分配金额、出租率或分派率。",
            "Of which measure? Name one, such as revenue, distributable amount, occupancy or yield.",
        )
    return scope.question.measures[0]


def _when(point: Point, lang: Lang) -> str:
    when, basis = point.when, point.basis
    if point.measure == "dividend":
        return lang.pick(f"{when} 除息", f"ex {when}")
    if not basis:
        return when
    if point.measure == "trailing_yield":
        return lang.pick(f"{when} 收盘，最近除息 {basis}", f"{when} close, last ex {basis}")
    if point.measure in RETURNS:
        return f"{basis} ~ {when}"
    return lang.pick(f"{when} 收盘，{basis} 报告", f"{when} close, {basis} report")


def _sentence(point: Point, lang: Lang) -> str:
    measure = MEASURES[point.measure]
    figure = f"{shown(measure, point.value)} {unit_of(measure, lang, point.unit)}".rstrip()
    label, when = f"{point.asset} {measure.name.of(lang)}".lstrip(), _when(point, lang)
    return lang.pick(f"{label}（{when}）：{figure}", f"{label} ({when}): {figure}")


def _asked_times(scope: Scope) -> list[Period | date | None]:
    return [*scope.periods, *filter(None, [scope.question.day])]


def _named_measures(scope: Scope) -> list[Point]:
    """With no time asked for: one fund's latest, or the period that most of several have."""
    alone, found = len(scope.codes) == 1, []
    common = None if _asked_times(scope) or (alone and not scope.question.months) else scope.common_period()
    for code, when, key in product(scope.codes, _asked_times(scope) or [None], scope.keys):
        usual = None if MEASURES[key].time is Time.MARKET else common
        found += scope.points(code, key, when or usual, with_assets=alone)
    return found


def _usual_measures(scope: Scope) -> list[Point]:
    holdings, found = scope.holdings, []
    count = sum(len(holdings.periods(code)) for code in scope.codes)
    shows_all = count <= _FEW_REPORTS and not scope.assets and not scope.question.months
    common = scope.common_period()
    for code in scope.codes:
        held = holdings.periods(code)
        unasked = held if shows_all else [common] if common in held else held[-1:]
        for when in _asked_times(scope) or unasked or [None]:
            points = [
                p for key in scope.keys for p in scope.narrowed(code, points_of(holdings, code, key, when))
            ]
            found += [point for point in points if not point.asset or len(scope.codes) == 1]
            if not points and (held or code in scope.assets):
                scope.miss(code, "", when)
    return found


def _lay_out(scope: Scope, points: list[Point]) -> None:
    """A row to each fund or asset and time, and a column to each measure."""
    table, lang = scope.table, scope.table.lang
    rows: dict[tuple[str, str], dict[str, Point]] = {}
    for point in points:
        rows.setdefault((scope.name(point.code, point.asset), _when(point, lang)), {})[point.measure] = point
    keys = [key for key in scope.keys if any(key in row for row in rows.values())]
    columns = [
        lang.pick("基金", "fund"),
        lang.pick("期间", "when"),
        *(heading(MEASURES[k], lang) for k in keys),
    ]
    cells = [
        [*map(Cell, labels), *(point_cell(row.get(k), lang) for k in keys)] for labels, row in rows.items()
    ]
    names = {name for name, _ in rows}
    if len(names) == 1:
        table.title, columns, cells = names.pop(), columns[1:], [row[1:] for row in cells]
    table.columns, table.rows, table.points = columns, cells, points


def _dividends_added_up(scope: Scope) -> list[Point]:
    totals = []
    for code, period in product(scope.codes, scope.periods):
        if paid := scope.points(code, "dividend", period):
            value, sources = (
                sum((each.value for each in paid), Decimal(0)),
                [s for p in paid for s in p.sources],
            )
            totals.append(replace(paid[0], when=str(period), value=value, sources=tuple(sources)))
    return totals


def _nearest_printed(scope: Scope) -> list[Point]:
    """Under its own name: a year's amount is in the fourth quarter's report, and a month has only tolls."""
    found = []
    for key, period in product(scope.question.measures, scope.periods):
        if period.months == MONTH and key == "revenue":
            found += points_of(scope.holdings, scope.codes[0], "toll_revenue", period)
        elif period.start.month == 1 and f"{key}_ytd" in MEASURES:
            found += points_of(scope.holdings, scope.codes[0], f"{key}_ytd", period)
    found = scope.narrowed(scope.codes[0], found)
    scope.keys = list(dict.fromkeys(point.measure for point in found)) or scope.keys
    return found


def figures(scope: Scope) -> None:
    table = scope.table
    points = _named_measures(scope) if scope.question.measures else _usual_measures(scope)
    if not points and len(scope.codes) == 1:
        points = _nearest_printed(scope)
    _lay_out(scope, points)
    for total in _dividends_added_up(scope) if "dividend" in scope.keys else ():
        paid = shown(MEASURES["dividend"], total.value)
        table.note(
            f"{total.code} 在 {total.when} 除息的分红合计每份 {paid} 元。",
            f"The dividends of {total.code} that went ex in {total.when} come to {paid} yuan a unit.",
        )
    if len(scope.codes) == 1 and (len(points) <= _SENTENCES or len(table.rows) == 1):
        table.title = scope.name(scope.codes[0])
        table.sentences = [_sentence(point, table.lang) for point in points]
    elif not scope.question.measures and not scope.periods and len({point.when for point in points}) > 1:
        table.note(
            "各行的报告期不同，比较时请留意。", "The rows are of different periods, so compare with care."
        )


def _rivals(scope: Scope, key: str) -> list[Point]:
    """Funds; or, of one fund, its assets where it reports on them, and else its periods."""
    code, months = scope.codes[0], scope.question.months
    if key == "dividend" and scope.periods:
        return _dividends_added_up(scope)
    if list(scope.assets) != scope.codes or len(scope.codes) > 1 or len(scope.periods) > 1:
        return _named_measures(scope)
    if key in BY_ASSET and not months and len(assets := [p for p in _named_measures(scope) if p.asset]) > 1:
        return assets
    return _over_time(scope, code, key)


def rank(scope: Scope) -> None:
    key, table, question = _require_one_measure(scope), scope.table, scope.question
    points = _rivals(scope, key)
    if len({point.unit for point in points}) > 1:
        table.note(
            "按日计的租金乘 365/12 后参与排序。", "Daily rents are ranked at 365/12 times their figure."
        )
    points.sort(
        key=lambda p: p.value * 365 / 12 if p.unit == "day" else p.value, reverse=not question.lowest_first
    )
    _lay_out(scope, points[: question.limit])
    table.columns.insert(0, "#")
    table.rows = [[Cell(str(place)), *row] for place, row in enumerate(table.rows, 1)]
    name = MEASURES[key].name
    among = Text("所问", "asked about") if len(scope.assets) > 1 else Text("已有数据", "held")
    zh, en = ("从低到高", "lowest first") if question.lowest_first else ("从高到低", "highest first")
    table.title = f"{table.title} ".lstrip() + table.lang.pick(
        f"{name.zh}{zh}（只含{among.zh}的 {len(points)} 项）",
        f"{name.en}, {en} (only the {len(points)} {among.en})",
    )


def _years_spanned(periods: list[Period]) -> list[Period]:
    years = [period.year for period in periods]
    return [Period(year, 12, YEAR) for year in range(min(years), max(years) + 1)] if years else []


def _over_time(scope: Scope, code: str, key: str) -> list[Point]:
    """From the first of the periods that were asked for to the last."""
    question, periods = scope.question, scope.periods
    shortest = min((period.months for period in periods), default=YEAR)
    by_year = sum(bool(points_of(scope.holdings, code, key, each)) for each in _years_spanned(periods)) > 1
    in_own_steps = shortest < YEAR or (by_year and MEASURES[key].time is Time.FLOW and key != "dividend")
    months = question.months or (shortest if len(periods) > 1 and in_own_steps else None)
    run = scope.narrowed(code, series(scope.holdings, code, key, months))
    if periods:
        first = min(period.start for period in periods)
        last = date.max if question.onwards else max(period.end for period in periods)
        run = [point for point in run if first <= point.end <= last]
    if question.limit and question.view == "trend" and run:
        if key == "dividend" and months:
            run = [p for p in run if (run[-1].end - p.end).days < question.limit * months * 365 / 12]
        else:
            kept = sorted({point.end for point in run})[-question.limit :]
            run = [point for point in run if point.end in kept]
    if not run:
        scope.miss(code, key, " ~ ".join(map(str, periods)))
    for period in periods if run and key != "dividend" else ():
        if period.months == months and not any(point.end == period.end for point in run):
            scope.miss(code, key, period)
    return run


def trend(scope: Scope) -> None:
    keys = scope.question.measures or [_require_one_measure(scope)]
    _lay_out(scope, [point for code in scope.codes for key in keys for point in _over_time(scope, code, key)])
