"""Closing prices and dividends, as 通达信, Tushare, akshare and Wind export them, or as people type them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.fields import CODE, Missing, Unsuited
from yuanzhuo.domain_agents.reits.readers.cells import NIL, Grid, amount_in, bare_name, squeeze
from yuanzhuo.domain_agents.reits.readers.dated import DatedTable, columns_named, dated_tables

_CLOSE = (
    r"^(?:收盘价?|最新价|close|clos(?:e|ing)_?price)$",
    r"(?<![前昨])收盘|(?<!pre_)(?<!prev)close",
    r"^(?:价格|市价|price)$",
)
_ANY_PRICE = (*_CLOSE, r"价格|[市单]价|price")
_DIVIDEND = (
    r"(?:每|单位).*(?:分[红派配]|派[息现]|红利)|div.*(?:share|unit|cash)|dp[us]",
    r"(?:分[红派]|派息|红利|dividend|distribution)(?!.*(?:日|率|次数|总|date|yield))",
)
_SUMMED = re.compile(r"累计|[万亿]元|cumul|total")
_CODE = (r"代码|code|ticker|symbol",)
_NAME = (r"名称|简称|name",)
_NO_VALUE = re.compile(rf"{NIL.pattern}|#?n/?a|nan|null|none|停牌|", re.IGNORECASE)
_FUND_CODE = re.compile(r"(?<!\d)(?:508|18[01])\d{3}(?!\d)")
_ADJUSTED = re.compile(r"[前后]复权|(?<![不未除])复权(?:收盘|价)|[qh]fq|adj(?:usted)?_?close")
_DAY_IN_HEADING = re.compile(r"20\d\d[-/]\d\d?[-/]\d\d?")
_TITLE_ROWS = 6
_DAYS_SHOWN = 3


@dataclass
class Fund:
    code: str
    name: str = ""
    prices: dict[date, Decimal] = field(default_factory=dict)
    dividends: dict[date, Decimal] = field(default_factory=dict)  # yuan a unit
    blanks: list[date] = field(default_factory=list)  # days that have a row and no figure

    @property
    def blanks_note(self) -> Text | None:
        if not self.blanks:
            return None
        days = ", ".join(map(str, sorted(self.blanks)[:_DAYS_SHOWN])) + "…" * (len(self.blanks) > _DAYS_SHOWN)
        return Text(
            f"{self.code} 有 {len(self.blanks)} 天的价格或分红是空的或为 0，已跳过（{days}）。".lstrip(),
            f"{len(self.blanks)} day(s) of {self.code or 'the table'} have an empty or zero figure, "
            f"and were skipped ({days}).",
        )


class _Column(NamedTuple):
    code: str
    name: str
    is_price: bool
    header: str
    cells: list[tuple[date, str]]


def _code(cell: str) -> str:
    """180201.SZ, sz180201 and 180201 are one fund."""
    digits = re.search(r"\d{6}", squeeze(cell).replace(",", ""))
    return digits[0] if digits else squeeze(cell)


def _is_given(cell: str) -> bool:
    return not _NO_VALUE.fullmatch(cell) and not re.fullmatch(r"0(?:\.0*)?", cell)


def _by_day(sheet: Grid) -> Grid:
    """Wind's browser names the day in a column's heading. Tushare lists plans, which have no day yet."""
    rows = [row for row in sheet.rows if "预案" not in row]
    for top, header in enumerate(rows[:_TITLE_ROWS]):
        codes = columns_named(header, _CODE)
        days = {at: found[0] for at, cell in enumerate(header) if (found := _DAY_IN_HEADING.search(cell))}
        closes = [at for at in days if re.search(_CLOSE[1], squeeze(header[at]))]
        if codes and closes:
            adjusted = "前复权" * any(_ADJUSTED.search(squeeze(header[at])) for at in closes)
            funds = [row for row in rows[top + 1 :] if re.search(r"\d{6}", row[codes[0]])]
            lines = [[row[codes[0]], days[at], row[at]] for row in funds for at in closes]
            return sheet._replace(rows=[["代码", "日期", f"{adjusted}收盘价"], *lines])
    return sheet._replace(rows=rows)


def _above(sheet: Grid, table: DatedTable) -> list[list[str]]:
    """The header, and the titles over it."""
    first = table.rows[0] if table.rows else None
    top = sheet.rows[:_TITLE_ROWS]
    return [*(top[: top.index(first)] if first in top else top[:1]), table.header]


def _side_by_side(file: str, sheet: Grid, table: DatedTable) -> Iterator[_Column]:
    """A column to each fund, with its code and the name of the measure somewhere over it."""
    above = _above(sheet, table)
    stacks = [[row[at] for row in above if at < len(row)] for at in range(len(table.header))]
    notes = [row for row in (*above, *sheet.rows[-_TITLE_ROWS:]) if sum(map(bool, row)) == 1]
    titles = [*map("".join, notes), sheet.name, file]
    for at, stack in enumerate(stacks):
        codes = {code for cell in stack for code in _FUND_CODE.findall(cell)}
        words = [cell for cell in stack if cell] + titles + stacks[table.date_column]
        if at != table.date_column and len(codes) == 1 and (found := columns_named(words, _CLOSE[:2])):
            is_other = any(
                re.search(r"开盘|最[高低]|成交|前收|净值|涨跌|open|high|low|vol", squeeze(c)) for c in stack
            )
            cells = [(day, line[at]) for day, line in zip(table.dates, table.rows, strict=True)]
            yield from [] if is_other else [_Column(codes.pop(), "", True, words[found[0]], cells)]


def _columns(file: str, sheet: Grid, table: DatedTable, strict: bool) -> Iterator[_Column]:
    above, header = _above(sheet, table), table.header
    titles = " ".join(cell for row in above for cell in row)
    if len(set(_FUND_CODE.findall(titles))) > 1 or any(map(_FUND_CODE.search, header)):
        yield from _side_by_side(file, sheet, table)
        return
    codes, names = columns_named(header, _CODE), columns_named(header, _NAME)
    closes = columns_named(header, _CLOSE if strict else _ANY_PRICE)
    closes = sorted(closes, key=lambda at: bool(_ADJUSTED.search(squeeze(header[at]))))[:1]
    each_time = ["" if _SUMMED.search(squeeze(cell)) else cell for cell in header]
    dividends = [at for at in columns_named(each_time, _DIVIDEND) if at != table.date_column][:1]
    # Without a column of codes, the fund is the one that the title, the sheet or the file names.
    stated = next(
        (
            found[0]
            for text in (titles, sheet.name, file)
            if len(found := [*{*_FUND_CODE.findall(text)}]) == 1
        ),
        "",
    )
    by_fund = defaultdict(list)
    for day, line in zip(table.dates, table.rows, strict=True):
        by_fund[line[(codes or names)[0]] if codes or names else ""].append((day, line))
    for cell, lines in by_fund.items():
        code = stated if stated and not codes and len(by_fund) == 1 else _code(cell)
        name = max(lines)[1][names[0]] if names and codes else ""
        for at in closes + dividends:
            # Beside closes, a day with no dividend is only an ordinary day.
            cells = [
                (day, line[at]) for day, line in lines if at in closes or not closes or _is_given(line[at])
            ]
            yield _Column(code, name, at in closes, header[at], cells)


def _refuse_adjusted(file: str, sheet: Grid, table: DatedTable, column: _Column) -> None:
    titles = [
        cell
        for row in _above(sheet, table)
        if row is not table.header and row != table.header
        for cell in row
    ]
    if column.is_price and _ADJUSTED.search(squeeze(" ".join([column.header, *titles]))):
        raise UserError(
            f"{file} 是复权价格，算分派率和 P/NAV 会失真。请导出不复权的收盘价。",
            f"{file} has prices adjusted for dividends, which distort yields. Export the unadjusted closes.",
        )


def _fill(file: str, column: _Column, fund: Fund) -> None:
    series: dict[date, Decimal] = {}
    for day, cell in column.cells:
        words = re.match(r"每(?:10|十)?份\D{1,5}(?=\d)", cell)  # 每份派现金0.05元
        lot = (
            10
            if re.search(
                r"(?:10|十)(?:份|unit|share)", bare_name(words[0]) if words else squeeze(column.header)
            )
            else 1
        )
        value = (
            0
            if _NO_VALUE.fullmatch(cell)
            else amount_in(file, str(day), cell[words.end() if words else 0 :], None)
        )
        if value <= 0:
            fund.blanks.append(day)
        elif series.setdefault(day, Decimal(value) / lot) != Decimal(value) / lot:
            raise UserError(
                f"{file} 里 {column.code} 在 {day} 有两个不同的数：{series[day]} 和 {value}。",
                f"{file} has two different figures for {column.code} on {day}: {series[day]} and {value}.",
            )
    (fund.prices if column.is_price else fund.dividends).update(series)
    fund.name = column.name or fund.name


def _all_columns(file: str, sheets: Sequence[Grid], strict: bool) -> Iterator[_Column]:
    for sheet, table in dated_tables(file, [_by_day(sheet) for sheet in sheets]):
        for column in _columns(file, sheet, table, strict):
            _refuse_adjusted(file, sheet, table, column)
            yield column


def read_funds(file: str, sheets: Sequence[Grid]) -> list[Fund]:
    """Every fund whose closes or dividends the file plainly holds. A code is as given, or empty."""
    funds: dict[str, Fund] = {}
    for column in _all_columns(file, sheets, strict=True):
        _fill(file, column, funds.setdefault(column.code, Fund(column.code)))
    return list(funds.values())


def read_fund(files: Sequence[tuple[str, Sequence[Grid]]], code: str = "") -> Fund:
    """One fund's prices and dividends, gathered by its code from all the tables."""
    columns = [
        (file, column) for file, sheets in files for column in _all_columns(file, sheets, strict=False)
    ]
    names = "、".join(file for file, _ in files)
    if not columns:
        raise Unsuited(
            f"{names} 里没有找到行情：需要日期列，以及收盘价或每份分红列。",
            f"I found no market data in {names}: it needs a column of dates and one of closing prices "
            "or dividends.",
        )
    coded = sorted({column.code for _, column in columns} - {""})
    wanted = _code(code) or (coded[0] if len(coded) == 1 else "")
    own = [(file, column) for file, column in columns if column.code in (wanted, "")]
    if not own or (not wanted and coded):
        some = ", ".join(coded[:8]) + ("…" if len(coded) > 8 else "")
        zh, en = (f"没有 {wanted}。", f"has no {wanted}. It ") if wanted else ("", "")
        raise Missing(
            f"{names} 里{zh}有 {len(coded)} 只基金（{some}），要看哪一只？请给出代码。",
            f"{names} {en}holds {len(coded)} funds ({some}). Which one? Give its code (code={coded[0]}).",
            (CODE,),
        )
    fund = Fund(wanted)
    for file, column in own:
        _fill(file, column, fund)
    if not fund.prices and not fund.dividends:
        raise UserError(
            f"{names} 里没有 {fund.code} 的价格或分红。", f"{names} has no price or dividend for {fund.code}."
        )
    return fund
