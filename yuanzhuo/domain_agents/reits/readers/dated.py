"""Tables with a column of dates: cash flows, closing prices and dividends."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.fields import CODE, ROW, Missing, Unsuited
from yuanzhuo.domain_agents.reits.readers.cells import (
    NIL,
    TOTAL,
    Grid,
    amount_in,
    bare_name,
    squeeze,
    unit_of,
)
from yuanzhuo.domain_agents.reits.units import Unit

_HEADER_ROWS = 30
_DATE = (r"除[息权]|ex[-_]?(?:div|date)", r"交易日|trade", r"日期|时间|date|^day$", r"日$")
_CLOSE = (
    r"^(?:收盘价?|close|clos(?:e|ing)_?price)$",
    r"(?<![前昨])收盘|(?<!pre_)(?<!prev)close",
    r"价格|[市单]价|price",
)
_DIVIDEND = (
    r"(?:每|单位).*(?:分[红派配]|派[息现]|红利)|div.*(?:share|unit)|dp[us]",
    r"(?:分[红派]|派息|红利|dividend|distribution)(?!.*(?:日|率|date|yield))",
)
_CODE = (r"代码|code|ticker|symbol",)
_NAME = (r"名称|简称|name",)
_AMOUNT = (r"净现金流|net", r"现金流(?![入出])|cash_?flow", r"金额|amount|value")
_NO_VALUE = re.compile(rf"{NIL.pattern}|#?n/?a|nan|null|none|停牌|", re.IGNORECASE)
_PURCHASE = re.compile(r"(?:追加|首次|初始)?(?:买入|[申认]购|投[入资]|出资)|buy|purchase|invest(?:ment)?")


@dataclass
class Fund:
    code: str
    name: str = ""
    prices: dict[date, Decimal] = field(default_factory=dict)
    dividends: dict[date, Decimal] = field(default_factory=dict)  # yuan a unit


class DatedFlows(NamedTuple):
    source: str
    flows: list[tuple[date, Decimal]]
    unit: Unit | None


class _Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    dates: list[date]
    date_column: int


def _columns(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The columns that answer to the best of `names` that any does."""
    matches = ([at for at, cell in enumerate(header) if re.search(name, bare_name(cell))] for name in names)
    return next((found for found in matches if found), [])


def _table(file: str, rows: list[list[str]]) -> _Table | None:
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        if sum(map(bool, row)) < 2:
            continue
        below = rows[at + 1 : at + 4]
        named = [
            c for c in _columns(row, _DATE) if any(figures.is_date(figures.restore_date(r[c])) for r in below)
        ]
        unnamed = [c for c, cell in enumerate(row) if figures.is_date(cell) and not cell.isdigit()]
        if named and not unnamed:
            header, body, column = row, rows[at + 1 :], named[0]
        elif unnamed and all(figures.is_date(line[unnamed[0]]) for line in below[:1]):
            header, body, column = rows[at - 1] if at else [""] * len(row), rows[at:], unnamed[0]
        else:
            continue
        body = [line for line in body if _is_data(line, header, column)]
        try:
            return _Table(
                header,
                body,
                figures.parse_dates([figures.restore_date(line[column]) for line in body]),
                column,
            )
        except UserError as error:
            raise UserError(f"{file}：{error.zh}", f"{file}: {error.en}") from error
    return None


def _is_data(line: list[str], header: list[str], date_column: int) -> bool:
    """Not a note, a total or a repeated header. Figures with a bad date are data, and get refused."""
    cell = line[date_column]
    if cell[:1].isdigit() and sum(map(bool, line)) > 1:
        return True
    is_summary = any(
        TOTAL.search(squeeze(text)) or re.search("irr|npv|收益率|平均", squeeze(text)) for text in line
    )
    return line != header and not is_summary and any(figures.read_figure(text) for text in line)


def _tables(file: str, sheets: Sequence[Grid]) -> Iterator[tuple[Grid, _Table]]:
    for sheet in sheets:
        across = any(sum(map(figures.is_date, row[:6])) >= 3 for row in sheet.rows[:5]) and not any(
            sum(map(figures.is_date, column)) >= 3 for column in zip(*sheet.rows[:8], strict=True)
        )
        turned = (list(column) for column in zip(*sheet.rows, strict=True))
        if table := (None if across else _table(file, sheet.rows)) or _table(file, list(turned)):
            yield sheet, table


def read_dated_flows(file: str, sheets: Sequence[Grid], row: str = "") -> DatedFlows:
    candidates = []
    for sheet, table in _tables(file, sheets):
        numeric = [
            at
            for at, head in enumerate(table.header)
            if at != table.date_column
            and not re.search(r"序号|累计|余额|^(?:no|id|#|index)$|cumul|balance|代码|code", squeeze(head))
            and any(figures.read_figure(line[at]) for line in table.rows)
        ]
        named = [at for at in _columns(table.header, _AMOUNT) if at in numeric]
        candidates += [
            (sheet, table, at) for at in (numeric if row and not row.isdigit() else named or numeric)
        ]
    if not candidates:
        raise Unsuited(
            f"{file} 里没有找到日期列和金额列。", f"I found no column of dates with amounts in {file}."
        )
    names = [f"{sheet.name}/" * (len(sheets) > 1) + table.header[at] for sheet, table, at in candidates]
    chosen = [
        n
        for n, name in enumerate(names)
        if (row == str(n + 1) if row.isdigit() else squeeze(row) in squeeze(name))
    ]
    if len(chosen) != 1:
        listed = "\n".join(f"{n}. {name}" for n, name in enumerate(names[:12], 1))
        raise Missing(
            f"{file} 里哪一列是净现金流？请给出序号或名称（row=1）：\n{listed}",
            f"Which column of {file} is the net cash flow? Give its number or name (row=1):\n{listed}",
            (ROW,),
            tuple(names[:12]),
        )
    sheet, table, at = candidates[chosen[0]]
    unit = unit_of([table.header[at]], [], sheet, sheets)
    flows = []
    for day, line in zip(table.dates, table.rows, strict=True):
        amount = amount_in(file, str(day), line[at], unit)
        is_purchase = any(_PURCHASE.fullmatch(squeeze(cell)) for cell in line)
        flows.append((day, -abs(amount) if is_purchase else amount))
    return DatedFlows(f"{file} / {names[chosen[0]]}".removesuffix(" / "), flows, unit)


def _code(cell: str) -> str:
    """180201.SZ, sz180201 and 180201 are one fund."""
    digits = re.search(r"\d{6}", squeeze(cell).replace(",", ""))
    return digits[0] if digits else squeeze(cell)


def _record(file: str, series: dict[date, Decimal], code: str, day: date, value: Decimal) -> None:
    if series.setdefault(day, value) != value:
        raise UserError(
            f"{file} 里 {code} 在 {day} 有两个不同的数：{series[day]} 和 {value}。",
            f"{file} has two different figures for {code} on {day}: {series[day]} and {value}.",
        )


def _read_market(file: str, table: _Table, wanted: str, funds: dict[str, Fund]) -> None:
    codes, names = _columns(table.header, _CODE), _columns(table.header, _NAME)
    closes = _columns(table.header, _CLOSE)[:1]
    dividends = [at for at in _columns(table.header, _DIVIDEND) if at != table.date_column][:1]
    by_fund = defaultdict(list)
    for day, line in zip(table.dates, table.rows, strict=True):
        by_fund[line[(codes or names)[0]] if codes or names else ""].append((day, line))
    for cell, lines in by_fund.items() if closes or dividends else ():
        code = _code(cell) or wanted
        fund = funds.setdefault(code, Fund(code))
        fund.name = max(lines)[1][names[0]] if names and codes else fund.name
        for at in closes + dividends if code == wanted or (not wanted and len(by_fund) == 1) else ():
            lot = 10 if re.search(r"(?:10|十)(?:份|unit|share)", squeeze(table.header[at])) else 1
            series: dict[date, Decimal] = {}
            for day, line in lines:
                if (
                    not _NO_VALUE.fullmatch(line[at])
                    and (value := amount_in(file, str(day), line[at], None)) > 0
                ):
                    _record(file, series, code, day, value / lot)
            (fund.prices if at in closes else fund.dividends).update(series)


def read_fund(files: Sequence[tuple[str, Sequence[Grid]]], code: str = "") -> Fund:
    """One fund's prices and dividends, gathered by its code from all the tables."""
    wanted, funds = _code(code), dict[str, Fund]()
    tables = [(file, table) for file, sheets in files for _, table in _tables(file, sheets)]
    for file, table in tables:
        _read_market(file, table, wanted, funds)
    names = "、".join(file for file, _ in files)
    if not funds:
        raise Unsuited(
            f"{names} 里没有找到行情：需要日期列，以及收盘价或每份分红列。",
            f"I found no market data in {names}: it needs a column of dates and one of closing prices "
            "or dividends.",
        )
    coded = sorted(filter(None, funds))
    if not wanted and len(coded) == 1 and "" in funds:
        return read_fund(files, coded[0])
    if wanted not in funds and (wanted or len(funds) > 1):
        some = ", ".join(coded[:8]) + ("…" if len(coded) > 8 else "")
        zh, en = (f"没有 {wanted}。", f"has no {wanted}. It ") if wanted else ("", "")
        raise Missing(
            f"{names} 里{zh}有 {len(coded)} 只基金（{some}），要看哪一只？请给出代码。",
            f"{names} {en}holds {len(coded)} funds ({some}). Which one? Give its code (code={coded[0]}).",
            (CODE,),
        )
    fund = funds[wanted] if wanted else next(iter(funds.values()))
    if not fund.prices and not fund.dividends:
        raise UserError(
            f"{names} 里没有 {fund.code} 的价格或分红。", f"{names} has no price or dividend for {fund.code}."
        )
    return fund
