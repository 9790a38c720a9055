"""The change on the year, or on the period before."""

from itertools import product

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import percent
from yuanzhuo.core.spreadsheets import PERCENT
from yuanzhuo.domain_agents.reits.funds.changes import Change, changes
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Kind, Time
from yuanzhuo.domain_agents.reits.funds.periods import Period
from yuanzhuo.domain_agents.reits.funds.views.scope import Scope
from yuanzhuo.domain_agents.reits.funds.views.table import EMPTY, Cell, heading, point_cell


def _add_row(scope: Scope, change: Change) -> None:
    table, (now, _, before, rate, passed) = scope.table, change
    measure, lang = MEASURES[now.measure], table.lang
    moved = (
        EMPTY if rate is None else Cell("+" * (rate > 0) + percent(rate) + " ⚠" * bool(passed), rate, PERCENT)
    )
    labels = (scope.name(now.code, now.asset), heading(measure, lang), now.when)
    table.rows.append([*map(Cell, labels), point_cell(now, lang), point_cell(before, lang), moved])
    table.points += [now, *filter(None, [before])]
    whose = f"{now.code} {now.asset}".strip()
    for zh, en in (threshold.duty for threshold in passed):
        table.note(f"⚠ {whose} {measure.name.zh}：{zh}。", f"⚠ {whose} {measure.name.en}: {en}.")
    if before is None and rate is None:
        scope.miss(now.code, now.measure if scope.question.measures else "", change.against)
    elif before is None:
        table.note(
            "没有上年同期的报告时，同比取自本期报告自己披露的数。",
            "Where the earlier report is not held, the change is the one that this report shows.",
        )
    elif rate is None:
        table.note(
            "基数不是正数或单位不同，不算变动率。",
            "No rate is given on a base that is not above zero, or in another unit.",
        )
    elif measure.kind is Kind.RATE:
        table.note("比率的变动是相对变动，不是百分点。", "A rate's change is relative, not in points.")


def _pairs(scope: Scope) -> list[tuple[Period | None, Period | None]]:
    """Each period, with the one that it is set against where that is not the year before."""
    periods = sorted(scope.periods) or [*filter(None, [scope.common_period()])]
    if not scope.question.on_previous:
        later = [each for each in periods if all(each != other.year_before for other in periods)]
        return [(each, None) for each in later] or [(None, None)]
    if len(periods) == 2 and periods[0].months == periods[1].months:
        return [(periods[1], periods[0])]
    return [(each, each.previous) for each in periods] or [(None, None)]


def change(scope: Scope) -> None:
    table, on_year, named = scope.table, not scope.question.on_previous, scope.question.measures
    if any(MEASURES[key].time is Time.MARKET for key in scope.keys):
        raise UserError(
            "同比和环比只适用于报告里的数。价格的涨跌请问“总回报”或“走势”。",
            "Changes are for figures in reports. For prices, ask for the total return or the trend.",
        )
    zh, en = ("上年同期|同比", "a year before|change") if on_year else ("上期|变动", "before|change")
    table.columns = table.lang.pick(f"基金|指标|期间|本期|{zh}", f"fund|measure|when|now|{en}").split("|")
    for (period, against), code in product(_pairs(scope), scope.codes):
        rows_before = len(table.rows)
        for key in scope.keys:
            found = changes(scope.holdings, code, key, period, against) if period else []
            kept = scope.narrowed(code, [each.now for each in found], with_assets=len(scope.codes) == 1)
            for each in (each for each in found if each.now in kept):
                _add_row(scope, each)
            if named and not kept:
                scope.miss(code, key, period)
        if not named and len(table.rows) == rows_before:
            scope.miss(code, "", period)
