"""The fund's own figures, from the tables that every periodic report prints in its third section.

A figure is taken from beside its regulated label, and checked against the others that it must agree with.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from yuanzhuo.domain_agents.reits.funds.filing import Figure, Figures
from yuanzhuo.domain_agents.reits.funds.periods import QUARTER, Period
from yuanzhuo.domain_agents.reits.readers.pages import Pages
from yuanzhuo.domain_agents.reits.readers.report import Report, declared_unit
from yuanzhuo.domain_agents.reits.readers.statement import NUMBER, loose, to_decimal

_TABLE_CHARACTERS = 2500
_ROW_CHARACTERS = 800  # with room for the end of a page
_LARGEST = 10**12  # more than any fund's assets: such a figure was printed in another unit than declared
_AMOUNT = rf"(?:\(\s*{NUMBER}\s*\)|(?:-(?:[ ]*\n\s*)?)?{NUMBER})(?![\d,]|\.\s|\s*%)"
_SMALL = r"-?\d{1,3}(?:\.\d{1,8})?(?![\d,.]|\s*[年月日、)])"
# What may stand between a label's telling words and its cell: its last words, a unit, a footnote's mark.
_REST = (
    r"(?:[产生的现金流量净额值比例率总]|[(\[【][^()\[\]【】]{0,14}[)\]】]|注\s?\d?(?!\d*[,.]\d)|[\s:*①-⑳]"
    r"|(?<=[一-鿿])[1-9](?= +-?\d+[,.]\d))*"
)
_FLOWS = {
    "revenue": "本期(?:营业)?总?收入",
    "net_profit": r"本期(?:合并)?净(?:利润|亏损)(?:/\(?净?亏损\)?)?",
    "operating_cash": "经营(?:活动|性)",
}
_BALANCES = {
    "total_assets": "期末(?:不动产)?(?:基金)?(?:总资产|资产总[额值])",
    "net_assets": "期末(?:不动产)?(?:基金)?(?:净资产|资产净值)",
}
_SCALES = {"万": 10**4, "亿": 10**8}


def _value(printed: str) -> Decimal:
    return -to_decimal(printed.strip("()")) if printed.startswith("(") else to_decimal(printed)


def _rows(pages: Pages, label: str, cell: str, at: int | None = None) -> Iterator[list[Figure]]:
    """The cells of each row that has this label, or only of the one that begins `at`."""
    row = re.compile(rf"(?:{loose(label)})(?P<rest>{_REST})(?P<cells>{cell}(?:\s+{cell}){{0,2}})")
    for match in row.finditer(pages.text) if at is None else filter(None, [row.match(pages.text, at)]):
        cells = re.compile(cell).finditer(pages.text, *match.span("cells"))
        own_unit = re.search(r"([万亿])[元份]", match["rest"])
        scale = _SCALES[own_unit[1]] if own_unit else 1
        yield [Figure(_value(each[0]) * scale, pages.page_at(each.start())) for each in cells]


def _rounds_to(exact: Decimal, printed: Decimal) -> bool:
    """Some managers cut off where others round."""
    return abs(exact - printed) <= Decimal(1).scaleb(int(printed.as_tuple().exponent))


def _first_row(text: str) -> re.Match[str] | None:
    """The revenue that heads a table has the profit under it, and one that a sentence quotes has not."""
    rows = re.finditer(rf"{loose(_FLOWS['revenue'])}{_REST}(?:{_AMOUNT}|-\s)(?!\s*[万亿]?元?[,。;])", text)
    profit = re.compile(loose(_FLOWS["net_profit"]))
    return next((row for row in rows if profit.search(text, row.end(), row.end() + _ROW_CHARACTERS)), None)


def _key_table(pages: Pages, period: Period, profit: Decimal | None) -> Figures:
    text, first = pages.text, _first_row(pages.text)
    if first is None:
        return {}
    span, scale = (first.start(), first.start() + _TABLE_CHARACTERS), declared_unit(text, first.start()).scale
    rows = {}
    for key, label in (_FLOWS | (_BALANCES if period.months > QUARTER else {})).items():
        # Only the label's first place counts: after an empty cell, the next is in another table.
        if (place := re.compile(loose(label)).search(text, *span)) and (
            cells := next(_rows(pages, label, _AMOUNT, place.start()), None)
        ):
            rows[key] = cells
    profits = [cell.value for cell in rows.get("net_profit", ())]
    if profit in profits:
        scale = 1  # whatever is declared, it is the calculation's figure in yuan
    confirmed = [at for at, value in enumerate(profits) if value * scale == profit]
    years = re.findall(r"(20\d\d)\s*年", text[max(span[0] - 150, 0) : span[0]].rpartition("指标")[2])
    if not confirmed and len(profits) > 1 and years[:1] != [str(period.year)]:
        return {}  # there is no telling which column is this period's
    column = confirmed[0] if confirmed else 0
    return {
        key: cells[column]._replace(value=cells[column].value * scale)
        for key, cells in rows.items()
        if column < len(cells) and abs(cells[column].value * scale) < _LARGEST
    }


def _units(pages: Pages) -> list[Figure]:
    """As the overview gives them, and then as the table of changes does."""
    found = [
        cells[0] for cells in _rows(pages, "期末(?:不动产)?(?:基金)?份额总?", rf"{NUMBER}(?!\s*[万亿%\d])")
    ]
    return [each for each in found if 10**6 <= each.value < _LARGEST]


def _payouts(pages: Pages, subject: str, key: str) -> Figures:
    """The table of the period's and the year's amount, each in all and for one unit."""
    text = pages.text
    header = re.search(loose(rf"期间{subject}金额(?:\([^()]{{1,8}}\)\s*)?单位"), text)
    if header is None:
        return {}
    below = re.compile(rf"\n[ ]*(?:\d\.\d\.\d|注\s*:)|{loose('计算过程|期间实际分配')}").search(
        text, header.end()
    )
    end = min(below.start() if below else len(text), header.end() + _TABLE_CHARACTERS)
    scale, found = declared_unit(text, header.end()).scale, {}
    for label, name in (("本(?:报告)?期", key), ("本年度?累计", f"{key}_ytd")):
        row = (
            rf"(?<!\S){loose(label)}{_REST}(?:(?P<all>{_AMOUNT}|0(?![\d.]))(?:\s+(?P<each>{_SMALL}))?"
            rf"|-+\s+-+\s)"
        )
        if match := re.compile(row).search(text, header.end(), end + 1):
            page = pages.page_at(match.end() - 1 if match["all"] is None else match.start("all"))
            found[name] = Figure(_value(match["all"] or "0") * scale, page)
            if match["each"] or not match["all"]:
                found[f"{name}_per_unit"] = Figure(_value(match["each"] or "0"), page)
    return found


def _heads_summary(pages: Pages, report: Report) -> bool:
    """Some managers name the summary's first row after the period, and not 本期."""
    first = re.search(loose("单位可供分配金额") + rf"(?s:.){{0,200}}?(?<![\d,.])({_AMOUNT})", pages.text)
    return first is not None and _value(first[1]) == report.bridge.printed_total


def _distributable(pages: Pages, report: Report | None, units: Figure | None) -> Figures:
    """The summary's amount needs the calculation or the amount for one unit to bear it out."""
    found = _payouts(pages, "可供分配", "distributable")
    summary, each = found.pop("distributable", None), found.get("distributable_per_unit")
    total = report.bridge.printed_total * report.unit.scale if report else None
    if summary and (
        summary.value == total or (each and units and _rounds_to(summary.value / units.value, each.value))
    ):
        return found | {"distributable": summary}
    if (
        report
        and total is not None
        and (report.bridge.ties or (summary is None and _heads_summary(pages, report)))
    ):
        fits_units = each and units and _rounds_to(total / units.value, each.value)
        if summary is None or fits_units:
            return {"distributable": Figure(total, pages.page_at(pages.starts[report.pages[1] - 1]))}
    return {}


def _balance(pages: Pages, found: Figures, units: list[Figure]) -> None:
    """Total assets ÷ net assets is printed, and so is net assets ÷ units."""
    total, net = found.get("total_assets"), found.get("net_assets")
    if net is None or net.value <= 0:
        return
    navs = [cell for row in _rows(pages, "(?:份额|单位)净值(?:为?人民币)?", _SMALL) for cell in row]
    tied = next(
        (
            (nav, each)
            for each in units
            for nav in navs
            if "." in str(nav.value) and _rounds_to(net.value / each.value, nav.value)
        ),
        None,
    )
    ratios = next(_rows(pages, "总资产与净资产", _SMALL), [])
    ratio_holds = total is not None and any(
        _rounds_to(total.value / net.value * scale, ratio.value) for ratio in ratios for scale in (100, 1)
    )
    if tied:
        found["nav"], found["units"] = tied
        fair = next(_rows(pages, "公允价值参考", _SMALL), None)
        if fair and navs[0] == tied[0] and tied[0].value / 3 < fair[0].value < tied[0].value * 3:
            found["fair_nav"] = fair[0]
    elif navs and units and not ratio_holds:
        del found["net_assets"]
    if total and not ratio_holds and not _in_balance_sheet(pages, total.value, net.value):
        del found["total_assets"]


def _in_balance_sheet(pages: Pages, total: Decimal, net: Decimal) -> bool:
    return total >= net and any(row[0].value == total for row in _rows(pages, "资产[总合]计", _AMOUNT))


def read_accounts(pages: Pages, period: Period, report: Report | None) -> Figures:
    profit = report.bridge.to_ebitda[0].amount * report.unit.scale if report else None
    found, units = _key_table(pages, period, profit), _units(pages)
    if units:
        found["units"] = units[0]
    _balance(pages, found, units)
    found |= _distributable(pages, report, found.get("units")) | _payouts(pages, "实际分配", "distributed")
    if report and profit is not None:
        bridge, page = report.bridge, pages.page_at(pages.starts[report.pages[0] - 1])
        if bridge.ties:
            found.setdefault("net_profit", Figure(profit, page))
        if bridge.printed_ebitda == bridge.ebitda:
            printed = re.compile(loose("摊销前")).search(pages.text, pages.starts[report.pages[0] - 1])
            found["ebitda"] = Figure(
                bridge.ebitda * report.unit.scale, pages.page_at(printed.end()) if printed else page
            )
    return found
