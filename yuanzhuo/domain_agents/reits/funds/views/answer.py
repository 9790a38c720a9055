"""Answering a Question with the view that it asks for, and saying how the figures were reached."""

from collections.abc import Callable
from datetime import date

from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.reits.funds.periods import Period
from yuanzhuo.domain_agents.reits.funds.points import Point
from yuanzhuo.domain_agents.reits.funds.question import Question, View
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings
from yuanzhuo.domain_agents.reits.funds.views.change import change
from yuanzhuo.domain_agents.reits.funds.views.figures import figures, rank, trend
from yuanzhuo.domain_agents.reits.funds.views.peers import listing, peers
from yuanzhuo.domain_agents.reits.funds.views.scope import Scope
from yuanzhuo.domain_agents.reits.funds.views.table import Table

_VIEWS: dict[View, Callable[[Scope], None]] = {
    "figures": figures,
    "rank": rank,
    "trend": trend,
    "change": change,
    "comparables": peers,
    "list": listing,
}
_METHODS = {
    "trailing_yield": Text(
        "近12个月分派率 = 过去12个月除息的每份分红 ÷ 收盘价，只计已有的记录，最近除息日之后的分红不在内",
        "trailing yield = dividends held that went ex in the last 12 months ÷ close",
    ),
    "annualised_yield": Text(
        "年化分派率 = 本年累计可供分配金额 ÷ 已过天数 × 全年天数 ÷（收盘价 × 份额）",
        "annualised yield = distributable so far in the year ÷ days so far × days of the year ÷ (close × "
        "units)",
    ),
    "p_nav": Text("P/NAV = 收盘价 ÷ 最近一期每份净值（账面）", "P/NAV = close ÷ the last book NAV a unit"),
    "total_return": Text(
        "总回报 =（期末价 + 期间分红）÷ 期初价 − 1，未指定期间时为近12个月",
        "total return = (last close + dividends) ÷ first close − 1, over 12 months unless a period is named",
    ),
}


def _rest_on_old_reports(points: list[Point]) -> bool:
    dated = {(p.when, p.basis) for p in points if p.measure in ("annualised_yield", "p_nav", "market_cap")}
    return any((date.fromisoformat(day) - Period.parse(report).end).days > 365 for day, report in dated)


def answer(question: Question, holdings: Holdings, lang: Lang = Lang.ZH) -> Table:
    """Raises UserError for a name that is unknown or ambiguous. What is not held is said in the notes."""
    table = Table(lang)
    scope = Scope(question, holdings, table)
    _VIEWS[question.view](scope)
    scope.say_what_is_missing()
    if young := list(dict.fromkeys(point.code for point in table.points if point.partial)):
        table.note(
            f"{', '.join(young[:8])} 的数含成立当年的不完整期间，可能包括成立前留存的现金，不宜直接比较。",
            f"{', '.join(young[:8])}: a first, partial period may include cash from before the fund, so "
            f"compare with care.",
        )
    if _rest_on_old_reports(table.points):
        table.note(
            "⚠ 有的比率用的报告比价格早一年以上，请补发新的报告。",
            "⚠ Some ratios rest on a report over a year older than the price. Send newer reports.",
        )
    for key in dict.fromkeys(point.measure for point in table.points if point.measure in _METHODS):
        table.note(*_METHODS[key])
    return table
