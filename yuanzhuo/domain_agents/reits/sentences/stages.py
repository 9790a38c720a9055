"""Growth and flows that change along the way: `前5年增长3%，之后2%`, `前3年每年1亿，后7年每年2亿`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.domain_agents.reits.fields import (
    CASH_FLOW,
    GROWTH,
    LIST_SEPARATOR,
    MAX_YEARS,
    NO_GROWTH,
    PACE,
    RATE,
)
from yuanzhuo.domain_agents.reits.sentences.tokens import AMOUNT, PERCENTAGE, Taken, as_words

_N = r"(?<![\d.])(?:\d{1,4}|[一二两三四五六七八九十]{1,3})"
_TO = r" ?(?:[-~—到至]|to) ?"
_LATER = r"[之以此其随然往]后|后[续面期]|剩余年[份度]|其余年[份度]|thereafter|after that|afterwards|then"
_SPANS = {
    name: re.compile(pattern)
    for name, pattern in {
        "range": rf"从?第? ?{_N} ?年?{_TO}第? ?{_N} ?年|(?:in |for )?years {_N}{_TO}{_N}",
        "from": rf"[从自]?(?:第 ?{_N}|20\d\d) ?年(?:起|开始|及以后)|from year {_N}",
        "after": rf"第? ?{_N} ?年[以之]?后|after (?:year {_N}|{_N} years)",
        "length": rf"(?:[前头再]|[之随最]?后|接下来的?|中间) ?{_N} ?年[内间]?"
        rf"|(?:(?:for |in )?(?:the )?(?:first|next|last)|for) {_N} years",
        "year": rf"第 ?{_N} ?年|首年|(?:in )?year {_N}",
        "later": _LATER,
    }.items()
}
_SPAN = "|".join(pattern.pattern for pattern in _SPANS.values())
_ENGLISH_SPAN = rf"(?=[a-z])(?!then)(?:{_SPAN})"  # only English puts the years after the figure
_FLAT = r"(?:不再?|[无零]|停止)增长|不变|持平|no growth|flat"
_GROWTH_STAGE = re.compile(
    rf"(?:growth ?= ?)?(?:(?P<before>{_SPAN}),?)?"
    rf"(?P<words>(?:每隔? ?(?P<every>{_N}) ?年|{GROWTH.labels}|每年|逐年|年均|现金流|租金|收入"
    r"|放缓|稳定|[保维]持|[ :按以为是的在到至降改则再就]|\b(?:noi|at|by|of|to)\b){0,10}?)"
    rf"(?:(?P<rate>{PERCENTAGE})(?! ?的?(?:{RATE.labels})(?![a-z]| ?[=:为是]? ?\d))|{_FLAT})"
    rf"(?P<tail>(?:的?(?:增长率?|增速|递[增减])(?! ?\d)| growth| a year| per year){{0,2}})"
    rf"(?: every (?P<each>{_N}) years)?(?: (?P<after>{_ENGLISH_SPAN}))?"
)
_FLOW_STAGE = re.compile(
    rf"(?P<before>{_SPAN})(?P<words>(?:(?!{_SPAN})[^,;。\d]){{0,16}}?)(?P<amount>{AMOUNT})"
    rf"(?! ?元?(?:的价格)?(?:卖|出售|退出))(?P<tail>元?(?:/年| a year| per year)?)"
)
_WHOLE_TERM = re.compile(rf"从? ?20\d\d ?年?{_TO}2\d{{3}} ?年|for {_N} years")
_YEARLY = re.compile(r"每年|年均|各|/年|a year|per year|annual")
_NO_FLOW = re.compile(r"卖|出售|退出|[终残]值|投[入资]|支出|成本|增[加长]|递[增减]|减少|sell|exit")
_FALLS = re.compile(rf"(?:{GROWTH.negated_by})(?!.*[到至为])")


class Stage(NamedTuple):
    first: int
    last: int | None  # None: until the next stage, or the end
    figure: str
    every: int = 1

    def __str__(self) -> str:
        return f"{self.first}-{self.last or ''}/{self.every}@{self.figure}"

    @classmethod
    def parse(cls, item: str) -> "Stage":
        """What `str` gave, or a plain figure, which holds throughout."""
        if match := re.fullmatch(r"(\d+)-(\d*)/(\d+)@(.+)", item):
            return cls(int(match[1]), int(match[2]) if match[2] else None, match[4], int(match[3]))
        return cls(1, None, item)


def _years(span: str, reached: int) -> tuple[int, int | None]:
    """The first and last year of a span that follows year `reached`."""
    kind = next((name for name, pattern in _SPANS.items() if pattern.fullmatch(span)), "later")
    counts = [int(figures.parse_number(count)) for count in re.findall(_N, span)] or [1]
    return {
        "range": (counts[0], counts[-1]),
        "from": (counts[0], None),
        "after": (counts[0] + 1, None),
        "length": (1, counts[0]) if re.search("[前头]|first", span) else (reached + 1, reached + counts[0]),
        "year": (counts[0], counts[0]),
        "later": (reached + 1, None),
    }[kind]


def _in_turn(said: Iterable[tuple[str, str, int]]) -> Iterator[Stage]:
    reached = 0
    for span, figure, every in said:
        first, last = _years(span, reached)
        yield Stage(first, last, figure, every)
        reached = last or reached


def _without(text: str, matches: list[re.Match[str]]) -> str:
    for match in reversed(matches):
        text = f"{text[: match.start()]} ; {text[match.end() :]}"
    return text


def _growth(match: re.Match[str]) -> tuple[str, str, int]:
    rate = match["rate"] or "0%"
    falls = _FALLS.search(match["words"] + match["tail"]) and not rate.startswith("-")
    every = int(figures.parse_number(match["every"] or match["each"] or "1"))
    return match["after"] or match["before"] or "", "-" * bool(falls) + rate, max(every, 1)


def _says_growth(match: re.Match[str]) -> bool:
    return bool(as_words(GROWTH.labels).search(match[0]))


def take_growth(text: str) -> Taken:
    matches = [m for m in _GROWTH_STAGE.finditer(text) if _says_growth(m) or m["before"] or m["after"]]
    is_plain = all(m["rate"] and not any(m.group("before", "after", "every", "each")) for m in matches)
    is_whole_term = len(matches) == 1 and _WHOLE_TERM.fullmatch(_growth(matches[0])[0])
    if is_plain or is_whole_term or not any(map(_says_growth, matches)):
        return Taken(text, {})
    if len(matches) == 1 and not matches[0]["rate"] and not _growth(matches[0])[0]:
        return Taken(_without(text, matches), {GROWTH.key: "0%"})
    stages = _in_turn(map(_growth, matches))
    return Taken(_without(text, matches), {GROWTH.key: LIST_SEPARATOR.join(map(str, stages))})


def continued(earlier: str, later: str) -> str:
    """The growth after a next message, where `之后2%` or `5年后不增长` adds to what was said."""
    before, after = ([Stage.parse(item) for item in each.split(LIST_SEPARATOR)] for each in (earlier, later))
    if after[0].first == 1 and before[-1].last and len(after) == 1 and "@" in later and not after[0].last:
        after[0] = after[0]._replace(first=before[-1].last + 1)
    start = after[0].first
    kept = [
        each._replace(last=each.last and min(each.last, start - 1)) for each in before if each.first < start
    ]
    return LIST_SEPARATOR.join(map(str, kept + after)) if kept else later


def take_flows(text: str) -> Taken:
    """As a list, year by year. A last stage with no end is one flow, which then stays flat."""
    matches = [match for match in _FLOW_STAGE.finditer(text) if not _NO_FLOW.search(match["words"])]
    stages = list(_in_turn((match["before"], match["amount"].strip(), 1) for match in matches))
    lasting = [
        stage
        for stage, match in zip(stages, matches, strict=True)
        if stage.last != stage.first and _YEARLY.search(match["words"] + match["tail"])
    ]
    if not lasting or (len(stages) == 1 and (stages[0][:2] == (1, None) or stages[0].first > MAX_YEARS)):
        return Taken(text, {})
    flows: list[str] = []
    for stage in stages:
        if stage.first != len(flows) + 1 or not stage.first <= (stage.last or stage.first) <= MAX_YEARS:
            return Taken(_without(text, matches), {CASH_FLOW.key: stage.figure, PACE.key: "uneven"})
        flows += [stage.figure] * ((stage.last or stage.first) - len(flows))
    values = {CASH_FLOW.key: LIST_SEPARATOR.join(flows)}
    return Taken(_without(text, matches), values | ({} if stages[-1].last else {NO_GROWTH.key: "flat"}))
