"""A fund's periodic report: its period, its units and its distributable amount."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import Unsuited
from yuanzhuo.domain_agents.reits.readers.bridge import Bridge, reconcile
from yuanzhuo.domain_agents.reits.readers.pages import DAY, Locate, Pages, printed_day, read_pages
from yuanzhuo.domain_agents.reits.readers.statement import NUMBER, Row, find_statement, loose, to_decimal
from yuanzhuo.domain_agents.reits.units import YUAN, Unit, stated_unit

_PERIOD = re.compile(loose("报告期[自为(:]") + rf"\s*{DAY}[^\d]{{1,24}}{DAY}")
_SUMMARY_HEADER = re.compile(loose("单位可供分配金额"))


@dataclass(frozen=True)
class Report:
    bridge: Bridge
    unit: Unit
    pages: tuple[int, int]  # on which the table begins and ends
    name: str
    code: str
    period: tuple[date, date] | None
    founded: date | None
    units: Decimal | None
    summary: Decimal | None  # the period's amount, as the report's own summary gives it
    year_to_date: Decimal | None


def after(label: str, value: str, text: str) -> str:
    """The first group of `value`, where it follows `label`."""
    match = re.search(rf"{loose(label)}(?:\([^()]{{0,12}}\))?[\s:]*{value}", text)
    return match[1] if match else ""


def declared_unit(text: str, table_start: int) -> Unit:
    declared = re.findall(r"单位\s*:.{1,10}|金额\s*\(.{1,8}\)", text[max(table_start - 200, 0) : table_start])
    return (stated_unit(declared[-1]) if declared else None) or YUAN


def stated_period(text: str) -> tuple[date, date] | None:
    match = _PERIOD.search(text)
    start, end = map(printed_day, match.groups()) if match else (None, None)
    return (start, end) if start and end and start <= end else None


def founding_day(text: str) -> date | None:
    return printed_day(after("合同生效日期?", DAY, text))


def _summary(text: str, label: str) -> Decimal | None:
    header = _SUMMARY_HEADER.search(text)
    below = (
        re.split(loose("实际分配金额|计算过程"), text[header.end() : header.end() + 1000])[0]
        if header
        else ""
    )
    printed = after(label, rf"(-?{NUMBER})", below)
    return to_decimal(printed) if printed else None


def report_in(file: str, pages: Pages) -> Report:
    text, locate = pages.text, pages.locate
    statement = find_statement(text)
    if statement is None:
        raise Unsuited(
            f"{file} 里没有找到“可供分配金额计算过程”表（从合并净利润到本期可供分配金额）。"
            "请发基金的季度、中期或年度报告。",
            f"{file} has no table that leads from net profit to the distributable amount "
            "(可供分配金额计算过程). "
            "Send a fund's quarterly, half-year or annual report.",
        )

    def in_amount_column(row: Row) -> bool:
        if locate is None:
            return True
        edges = []
        for each in (row, statement.rows[0]):
            places = [(pages.index_at(at), at) for at in range(each.start, each.end) if text[at].strip()]
            boxes = [locate(page, at - pages.starts[page]) for page, at in places]
            edges.append((min(left for left, _ in boxes), max(right for _, right in boxes)))
        return edges[0][0] < edges[1][1] and edges[1][0] < edges[0][1]

    units = after("基金份额总额", f"({NUMBER})", text)
    return Report(
        bridge=reconcile(statement, in_amount_column),
        unit=declared_unit(text, statement.start),
        pages=(pages.index_at(statement.start) + 1, pages.index_at(statement.total.start) + 1),
        name=after("基金简称", r"(.{2,40})", text).replace(" ", "").upper(),
        code=after("(?:基金主?|交易)代码", r"(\d{6})", text),
        period=stated_period(text),
        founded=founding_day(text),
        units=(to_decimal(units) or None) if units else None,
        summary=_summary(text, "本期"),
        year_to_date=_summary(text, "本年累计"),
    )


def parse_report(file: str, pages: Sequence[str], locate: Locate | None = None) -> Report:
    return report_in(file, Pages(pages, locate))


def read_report(file: Attachment) -> Report:
    return read_pages(file, partial(report_in, file.name))
