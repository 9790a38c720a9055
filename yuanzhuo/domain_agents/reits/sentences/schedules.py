"""The ways in which people say when flows fall, rewritten as the inputs of a valuation or an IRR."""

import re

from yuanzhuo.core import figures
from yuanzhuo.domain_agents.reits.fields import TERMINAL
from yuanzhuo.domain_agents.reits.sentences import stages, sums
from yuanzhuo.domain_agents.reits.sentences.tokens import AMOUNT, Taken

AT_COST = "at cost"  # a terminal value that is the purchase price

_COUNT = r"(?<![\d.])(\d{1,2}|[一二两三四五六七八九十]{1,3})"
_AND_MONTHS = re.compile(rf"{_COUNT} ?年(?:半|[零又]?{_COUNT}个月)")
_AT_COST = re.compile(
    r"(?:[按以]?(?:[原平]价|成本价?|买入价|面值)(?:退出|卖出|出售|回购|收回)|(?:收回|返还|归还)本金|本金(?:收回|返还)|还本)"
    r"(?![ :为是]?\d)|\b(?:sell|sold|exit) at (?:cost|par)\b"
)
_CALENDAR_SPAN = re.compile(r"(?<![\d.])(20\d\d) ?年? ?[-~—到至] ?(2[01]\d\d) ?年(?!\d+月)")
_REMAINING = re.compile(
    rf"(?:剩[余下]|还[剩有])(?:[\u4e00-\u9fff]{{0,4}}[期限])?[ 为是]?{_COUNT} ?年"
    rf"|{_COUNT} years (?:left|remaining)"
)
_CLAUSE_END = re.compile(r"[;。]|,(?!\d{3})| and ")
_YEAR_OF_SALE = re.compile(rf"{_COUNT} ?年[以之]?后|第{_COUNT}年[末底]?|(?:after|in) {_COUNT} years")
_SALE = re.compile(r"[收拿]回|回收|卖|出售|退出|变成|\b(?:sell|sold|back|exit|receive|get)\b")
_YEARLY = re.compile(r"每年|起|开始|a year|per year|annual")
_REVENUE = re.compile(r"收入|营收|租金|revenue")


def _count(match: re.Match[str]) -> int:
    return int(figures.parse_number(next(filter(None, match.groups()))))


def _in_years(term: re.Match[str]) -> str:
    months = figures.parse_number(term[2]) if term[2] else 6
    return f"{_count(term) + months / 12:.4g}年"


def _take_sale_at_cost(text: str) -> Taken:
    rest, count = _AT_COST.subn(" ", text)
    return Taken(rest, {TERMINAL.key: AT_COST} if count else {})


def _sale_as_terminal(text: str) -> str:
    """`3年后收回1500万` is one sum at the end, not a flow for each year."""
    moments = list(_YEAR_OF_SALE.finditer(text))
    moments = [each for each in moments if _count(each) > 1] or moments
    if len(moments) != 1 or (_count(moments[0]) == 2 and re.search("第[1一]年", text)):
        return text
    moment = moments[0]
    before, after = _CLAUSE_END.split(text[: moment.start()])[-1], _CLAUSE_END.split(text[moment.end() :])[0]
    amounts = re.findall(AMOUNT, after)[:1] or re.findall(AMOUNT, before)[-1:]
    if not amounts or not _SALE.search(before + after) or _YEARLY.search(before + after):
        return text
    rest = _SALE.sub(" ", " ".join(f"{before} {after}".rsplit(amounts[0], 1)))
    start, end = moment.start() - len(before), moment.end() + len(after)
    return f"years={_count(moment)}; terminal={amounts[0]}; {text[:start]}{rest}{text[end:]}"


_PHRASES = (sums.take_rate, sums.take_changes, stages.take_growth, stages.take_flows, _take_sale_at_cost)


def as_inputs(text: str) -> Taken:
    """`text` is plain."""
    values: dict[str, str] = {}
    for take in _PHRASES:
        text, taken = take(text)
        values |= taken
    text = _AND_MONTHS.sub(_in_years, text)
    text = _CALENDAR_SPAN.sub(lambda match: f" {int(match[2]) - int(match[1]) + 1}年 ", text)
    if remaining := _REMAINING.search(text):  # it comes first, to outrank the full term
        text = f"years={_count(remaining)}; {text[: remaining.start()]} {text[remaining.end() :]}"
    if _REVENUE.search(text):  # beside revenue, a cost is no purchase price
        text = re.sub(r"(?<!买入|收购|投资|资本|取得)成本", "支出", text)
    return Taken(_sale_as_terminal(text), values)
