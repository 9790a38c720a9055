"""The lines of a workbook that run along a row or column of years, and what each is called."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.fields import MAX_YEARS
from yuanzhuo.domain_agents.reits.readers.cells import (
    NIL,
    TOTAL,
    Grid,
    bare_name,
    squeeze,
)

_MAX_FOLDED_LINES = 200
_PAST = r"a|actuals?|historic(?:al)?|(?:实际|历史|已审|未?经审计|审计|未审)[^\W\d]{0,4}"
_AHEAD = r"[efpb]|est\w*|forecast\w*|project(?:ed|ions?)|budget|(?:未来)?预[测计算][^\W\d]{0,4}"
_STAGE = re.compile(rf"(?P<past>{_PAST})|(?P<ahead>{_AHEAD})")
_CALENDAR = re.compile(
    rf"(?:fy|cy|dec-?)?((?:19|2[01])\d\d)(?:\.0+)?(?:年度?)?(?:[末底]|12月|[-/.]12)?\(?(?:{_STAGE.pattern})?\)?年?"
)
# Other spellings of a year, and what each is rewritten as.
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\([^()]*元\)|\*+$|\(?注\d?\)?$|(?<=^[12]),(?=\d{3}(?:\.0+)?$)", ""),
        (r"^(?:fy|cy|dec)[-']?(\d\d[aefpb]?)$|^(\d\d[aef])$", r"20\1\2"),
        (r"^第.{1,3}年\((20\d\d)年?\)$|^(20\d\d)年?\(第.{1,3}年\)$", r"\1\2"),
        (r"^(20\d\d)\D0?1(?:\D0?1)?[月日]?[-~—至](?:\1\D)?12(?:\D31)?[月日]?$", r"\1"),
    )
]
_SHORTER_THAN_A_YEAR = re.compile(r"(?:.*\()?(?:月[份度数]?|季度?|半年度?|months?|quarters?)\)?")
_ORDINAL = re.compile(r"(?:运营|预测)?第(.{1,4})[年期]末?|(?:year|yr|y|t\+?|年份?)(\d{1,3})|(\d{1,3})年")
_OPENING = re.compile(r"期初|初始|基准日|t|today|now|initial")
_NUMBERS_THE_YEARS = re.compile(r"序号|编号|期数|年份?|年[度序]|no\.?|#|index|id|year|period|t")
_NET = r"净现金流量?|现金净流[量入]|现金流量?净额|自由现金流量?|(?:net|free)_?cash_?flows?|ncf|fcf[fe]?"
DERIVED = re.compile(
    r"累计|[折贴]现|现值|系数|因子|率|增[长速]|占比|%|cumul|discount|present|\bn?pv|factor|growth|margin|rate"
)
# From the surest name for the flow to the least sure.
FLOW_NAMES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:{_NET}|现金流).*(?<!不)含[终残]值|^(?:合计|总)(?:{_NET})$|^(?:{_NET}|现金流量?)[合总]计$",
        rf"^(?:项目|年度?|预测)?(?:{_NET})$",
        _NET,
        r"现金流(?![入出])|cash_?flow|^cf$",
        r"运营净收[益入]|净(?:运营|营运|经营)?收[益入]|可供?分配|^noi$|netoperatingincome|distributable",
        rf"^(?:{TOTAL.pattern})$",
    )
]


class _Period(NamedTuple):
    year: int
    named: bool  # False for a bare 1, 2, 3, which may only number the rows
    past: bool = False
    ahead: bool = False  # marked as a forecast
    day: date | None = None


class Series(NamedTuple):
    sheet: Grid
    header: list[str]
    periods: dict[int, _Period]  # by position in the header
    cells: list[str]
    name: str
    siblings: list[list[str]]


def _period(cell: str) -> _Period | None:
    if not cell or len(cell) > 30:
        return None
    text = squeeze(cell)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    if match := _CALENDAR.fullmatch(text):
        return _Period(int(match[1]), True, bool(match["past"]), bool(match["ahead"]))
    if (match := _ORDINAL.fullmatch(text)) and (count := figures.read_figure(match[match.lastindex or 0])):
        return _Period(int(count.value), True)
    if match := re.fullmatch(r"(\d{1,3})(?:\.0+)?", text):
        return _Period(int(match[1]), False)
    if figures.is_date(cell) and (year := re.search(r"(?:19|2[01])\d\d", text)):
        with suppress(UserError):  # 01/02/2026 still gives the year
            return _Period(int(year[0]), True, day=figures.parse_date(cell))
        return _Period(int(year[0]), True)
    return None


def _as_header(line: list[str]) -> dict[int, _Period]:
    if sum(map(bool, line)) > MAX_YEARS * 2:
        return {}
    found = {at: period for at, cell in enumerate(line) if (period := _period(cell))}
    if sum(period.named for period in found.values()) >= 2:
        calendar = any(period.year > 1000 for period in found.values())
        found = {at: p for at, p in found.items() if p.named or (p.year == 0 and not calendar)}
    years = sorted({period.year for period in found.values()})
    numbers = sum(
        figures.read_figure(cell) is not None for at, cell in enumerate(line) if cell and at not in found
    )
    steps = [later - earlier for earlier, later in pairwise(years)]
    if not steps or steps.count(1) * 2 < len(steps) or numbers * 2 > len(found):
        return {}
    if not any(p.named for p in found.values()) and (
        years[0] > 1 or len(years) < len(found) or _SHORTER_THAN_A_YEAR.fullmatch(squeeze(_name(line, found)))
    ):
        return {}
    is_flow = any(pattern.search(bare_name(_name(line, found))) for pattern in FLOW_NAMES[:5])
    # A flow of 2000, 2001, 2002 is no header, though a title above a column of years may name the flow.
    if is_flow and not re.search(r"年|期|year|表|单位|\d[aef]", squeeze("".join(line))):
        return {}
    opening = {
        at: _Period(years[0] - 1, True) for at, cell in enumerate(line) if _OPENING.fullmatch(squeeze(cell))
    }
    return found | {at: period._replace(past=True) for at, period in opening.items() if at == min(found) - 1}


def _name(line: list[str], periods: dict[int, _Period]) -> str:
    """The nearest words before the figures; a unit in a cell of its own is no name."""
    words = [
        cell
        for cell in [*reversed(line[: min(periods)]), *line[max(periods) + 1 :]]
        if bare_name(cell) and not NIL.fullmatch(cell) and figures.read_figure(cell) is None
    ]
    named = (word for word in words[:3] if any(pattern.search(bare_name(word)) for pattern in FLOW_NAMES[:5]))
    return words[0] if words and TOTAL.search(squeeze(words[0])) else next(named, words[0] if words else "")


def _headers(lines: list[list[str]]) -> dict[int, dict[int, _Period]]:
    numbered = {at: periods for at, line in enumerate(lines) if (periods := _as_header(line))}
    named = {at: found for at, found in numbered.items() if any(p.named for p in found.values())}
    if not named:
        return dict(list(numbered.items())[:1])
    # The last block of a folded table may hold a single year.
    last, first = max(named), min(named[max(named)])
    year = max(period.year for period in named[last].values()) + 1
    for at, line in enumerate(lines[last + 1 :], last + 1):
        if line[:first] == lines[last][:first] and (period := _period(line[first])) and period.year == year:
            named[at] = {first: period}
    return named


def _with_stages(periods: dict[int, _Period], block: list[list[str]]) -> dict[int, _Period]:
    """Years before the first that is marked as a forecast are past. A line may mark each, or a band."""
    ahead = [period.year for period in periods.values() if period.ahead]
    for line in block:
        marks = {at: _STAGE.fullmatch(squeeze(line[at])) for at in periods if line[at]}
        if marks and all(marks.values()):
            ahead += [periods[at].year for at, mark in marks.items() if mark and mark["ahead"]]
    return {at: p._replace(past=p.past or p.year < min(ahead, default=0)) for at, p in periods.items()}


def _joined(earlier: Series, later: Series) -> Series:
    """One line of a table that is folded into blocks of years."""
    cut, width = min(later.periods), max(earlier.periods) + 1

    def spliced(start: list[str], line: list[str]) -> list[str]:
        return line[:cut] + start[:width] + line[cut:]

    return earlier._replace(
        header=spliced(earlier.header, later.header),
        periods={at + cut: p for at, p in earlier.periods.items()}
        | {at + width: p for at, p in later.periods.items()},
        cells=spliced(earlier.cells, later.cells),
        siblings=[spliced([""] * width, line) for line in later.siblings if line is not later.cells],
    )


def _blocks(sheet: Grid, lines: list[list[str]]) -> Iterator[Series]:
    headers = _headers(lines)
    for n, (at, end) in enumerate(pairwise([*sorted(headers), len(lines)])):
        block = [lines[i] for i in range(at + 1 if n else 0, end) if i not in headers]
        periods = _with_stages(headers[at], block)
        for line in block:
            name = _name(line, periods)
            if not _NUMBERS_THE_YEARS.fullmatch(bare_name(name)):
                yield Series(sheet, lines[at], periods, line, name, block)


def find_series(sheet: Grid) -> Iterator[Series]:
    for lines in (sheet.rows, [list(column) for column in zip(*sheet.rows, strict=True)]):
        found: list[Series] = []
        awaited: dict[tuple[str, int], int] = {}  # by name and next year, a place in `found`
        for series in _blocks(sheet, lines):
            years = [period.year for period in series.periods.values()]
            at = awaited.pop((series.name, min(years)), len(found))
            if at == len(found):
                found.append(series)
            else:
                found[at] = _joined(found[at], series)
            if len(series.siblings) <= _MAX_FOLDED_LINES and len(found[at].periods) <= MAX_YEARS:
                awaited[series.name, max(years) + 1] = at
        yield from found
