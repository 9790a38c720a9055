"""Tables with a column of dates, and the cash flows in one."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.fields import ROW, Missing, Unsuited
from yuanzhuo.domain_agents.reits.readers.cells import (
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
_AMOUNT = (r"净现金流|net", r"现金流(?![入出])|cash_?flow", r"金额|amount|value")
_PURCHASE = re.compile(r"(?:追加|首次|初始)?(?:买入|[申认]购|投[入资]|出资)|buy|purchase|invest(?:ment)?")


class DatedFlows(NamedTuple):
    source: str
    flows: list[tuple[date, Decimal]]
    unit: Unit | None


class DatedTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    dates: list[date]
    date_column: int


def columns_named(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The columns that answer to the best of `names` that any does."""
    matches = ([at for at, cell in enumerate(header) if re.search(name, bare_name(cell))] for name in names)
    return next((found for found in matches if found), [])


def _table(file: str, rows: list[list[str]]) -> DatedTable | None:
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        if sum(map(bool, row)) < 2:
            continue
        below = rows[at + 1 : at + 4]
        named = [
            c
            for c in columns_named(row, _DATE)
            if any(figures.is_date(figures.restore_date(r[c])) for r in below)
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
            return DatedTable(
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


def dated_tables(file: str, sheets: Sequence[Grid]) -> Iterator[tuple[Grid, DatedTable]]:
    for sheet in sheets:
        across = any(sum(map(figures.is_date, row[:6])) >= 3 for row in sheet.rows[:5]) and not any(
            sum(map(figures.is_date, column)) >= 3 for column in zip(*sheet.rows[:8], strict=True)
        )
        across = across and len(columns_named(sheet.rows[0], _DATE[2:])) < 2  # a dividend has several dates
        turned = (list(column) for column in zip(*sheet.rows, strict=True))
        if table := (None if across else _table(file, sheet.rows)) or _table(file, list(turned)):
            yield sheet, table


def read_dated_flows(file: str, sheets: Sequence[Grid], row: str = "") -> DatedFlows:
    candidates = []
    for sheet, table in dated_tables(file, sheets):
        numeric = [
            at
            for at, head in enumerate(table.header)
            if at != table.date_column
            and not re.search(r"序号|累计|余额|^(?:no|id|#|index)$|cumul|balance|代码|code", squeeze(head))
            and any(figures.read_figure(line[at]) for line in table.rows)
        ]
        named = [at for at in columns_named(table.header, _AMOUNT) if at in numeric]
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
