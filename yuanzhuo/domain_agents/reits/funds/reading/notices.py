"""A toll road's monthly figures, and a dividend notice."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.domain_agents.reits.funds.filing import Figure, Figures, Filing
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, Period
from yuanzhuo.domain_agents.reits.funds.reading.heading import squeezed
from yuanzhuo.domain_agents.reits.readers.pages import DAY, Pages, printed_day
from yuanzhuo.domain_agents.reits.readers.statement import NUMBER, loose, to_decimal

TRAFFIC, TOLLS = "daily_traffic", "toll_revenue"

_NOTICE_CHARACTERS = 20_000
_BREAK = r"[ ]*\n\s*"
_PLAIN = rf"\d+(?:(?:{_BREAK})?,(?:(?:{_BREAK})?\d){{3}})*(?:(?:{_BREAK})?\.(?:{_BREAK})?\d+)?"
_ENDS = r"(?!\S|(?<=\d)(?:\s*年|[ ]*月|[ ]*日(?!均)))"  # or it is part of a date
_NIL = r"-{1,2}|/|不适用|n/?a"
# A narrow column also breaks a figure after its sign or first decimal, which reads like two cells.
_CELLS = (
    rf"[-+]?{_PLAIN}(?:\s*%)?|\({_PLAIN}%\)|{_NIL}",
    rf"(?:[-+](?:{_BREAK})?)?{_PLAIN}(?:(?<=\.\d){_BREAK}\d(?![\d,.]))?(?:\s*%)?|{_NIL}",
)
# A column's heading with its unit; or else the unit alone, where a second line of headings has parted them.
_CAPTIONS = {
    TRAFFIC: (
        r"日均[^\d(),。:]{0,12}?(?:流量|交通量)\([^()]{0,12}?(万)?[辆车架]",
        r"[(:]\s*(万)?(?:辆|车次)",
    ),
    TOLLS: (r"收入(?:\([^()元]{1,8}\)\s*)?\([^()]{0,16}?([万亿])?元", r"[(:,币]\s*([万亿])?元"),
}
_SCALES = {None: 1, "万": 10**4, "亿": 10**8}
_YUAN_A_VEHICLE = (1, 1000)


class _Row(NamedTuple):
    label: str
    cells: list[str]
    start: int


def _rows(text: str, cell: str) -> Iterator[_Row]:
    whole = re.compile(rf"(?<!\S)(?:{cell}){_ENDS}")
    for run in re.finditer(rf"(?<!\S)(?:(?:{cell}){_ENDS}\s*){{3,}}", text):
        cells = [squeezed(each) for each in whole.findall(text, run.start(), run.end())]
        above = text[max(run.start() - 60, 0) : run.start()]
        yield _Row(squeezed(re.split(r"变\s*动|累\s*计|\d\s*%|\)\s*\n\s*当", above)[-1]), cells, run.start())


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d,.]+", cell))


def _month_figure(key: str, cells: list[str], month: int) -> tuple[Decimal, Decimal | None] | None:
    """The month's figure and its change on the year, if the year's figure beside it is in proportion."""
    counts = [to_decimal(cell) for cell in (cells[::3] if len(cells) == 5 else cells) if _is_count(cell)]
    if not _is_count(cells[0]) or not counts[0] or len(counts) > 2:
        return None
    most = month * 4 if key == TOLLS else 4
    least = Decimal("0.99" if key == TOLLS else "0.25")  # January's total may be rounded
    if len(counts) == 2 and not least <= counts[1] / counts[0] <= most:
        return None
    on_year = cells[2] if len(cells) == 5 and re.fullmatch(r"[-+]?[\d.]+%", cells[2]) else ""
    return counts[0], Decimal(on_year[:-1]) / 100 if on_year else None


def _captions(text: str) -> dict[str, list[re.Match[str]]]:
    found = {}
    for key, patterns in _CAPTIONS.items():
        matches = next(filter(None, (list(re.finditer(loose(each), text)) for each in patterns)), None)
        if matches and re.search(loose("流量|交通量" if key == TRAFFIC else "收入"), text):
            found[key] = matches
    return found


def _halves(row: _Row, captions: dict[str, list[re.Match[str]]]) -> list[tuple[str, int, list[str]]]:
    """Each measure with its scale and cells. A heading may be drawn after its rows, so the nearest counts."""
    nearest = {key: min(each, key=lambda m: abs(m.start() - row.start)) for key, each in captions.items()}
    order = sorted(nearest, key=lambda key: nearest[key].end())
    cells = row.cells
    if len(cells) == 11:  # with the page's number after them, or the month's before
        cells = cells[:10] if cells[10].isdigit() else cells[1:]
    if len(order) == 2 and len(cells) in (6, 8, 10):
        parts = zip(order, (cells[: len(cells) // 2], cells[len(cells) // 2 :]), strict=True)
        return [(key, _SCALES[nearest[key][1]], half) for key, half in parts]
    above = [
        (m.start(), key, _SCALES[m[1]])
        for key, each in captions.items()
        for m in each
        if m.start() < row.start
    ]
    return [(*max(above)[1:], cells)] if above and len(cells) <= 5 else []  # a table or a row to each measure


def _read_rows(pages: Pages, cell: str, period: Period) -> list[tuple[str, Figures]]:
    text = re.sub(r"%(?=[-+\d])", "% ", pages.text[:_NOTICE_CHARACTERS])  # tight cells touch
    captions, found = _captions(text), []
    in_usual_order = bool(re.search(r"当月环比(?:变动)?(?:\(%\))?(?:当月)?同比", squeezed(text)))
    for row in _rows(text, cell):
        halves, page = _halves(row, captions), pages.page_at(row.start)
        figures = {
            key: Figure(read[0] * scale, page, "", read[1] if in_usual_order else None)
            for key, scale, half in halves
            if (read := _month_figure(key, half, period.month))
        }
        if figures and len(figures) == len(halves):
            found.append((row.label, figures))
    return found


def read_monthly(pages: Pages, filing: Filing) -> None:
    period = Period.parse(filing.period)
    rows = max(
        (_read_rows(pages, cell, period) for cell in _CELLS), key=lambda rows: sum(len(f) for _, f in rows)
    )
    for key in (TRAFFIC, TOLLS):
        lines = [(label, figures[key]) for label, figures in rows if key in figures]
        own = [line for line in lines if re.search(rf"[合总]计|全线|(?<!\d)0?{period.month}月份?$", line[0])]
        if len(chosen := own or lines) == 1:
            filing.figures[key] = chosen[0][1]
        for label, figure in lines if len(lines) > 1 else ():
            if re.fullmatch(r"[\w()]{2,20}(?:高速|公路|大桥|段\)?|项目)", label):
                filing.assets.setdefault(label.upper(), {})[key] = figure
    traffic, tolls = filing.figures.get(TRAFFIC), filing.figures.get(TOLLS)
    if (
        traffic
        and tolls
        and not _YUAN_A_VEHICLE[0] < tolls.value / period.end.day / traffic.value < _YUAN_A_VEHICLE[1]
    ):
        filing.figures.clear()  # a unit or a column was misread


def read_dividend(pages: Pages, filing: Filing) -> None:
    text = pages.text[:_NOTICE_CHARACTERS]
    plan = re.search(loose("分红方案") + r"\(([^()]{0,30})\)\s*(\d+\.\d+)", text)
    said = re.search(
        loose(r"每(10\s*|十)?份(?:基金份额)?(?:[发派]放?发?|分配)(?:现金)?(?:红利)?(?:人民币)?")
        + r"(\d+\.\d+)\s*元",
        text,
    )
    amounts = {
        Decimal(match[2]) / (10 if re.search("10|十", match[1] or "") else 1): match.start(2)
        for match in (said, plan)
        if match
    }
    row = re.search(
        loose("除息日") + rf"([\s:]*(?:(?:\(?场[内外][):\s]*)?{DAY}(?:\s*\(场[内外]\))?[\s,;、]*){{1,2}})",
        text,
    )
    if len(amounts) != 1 or row is None:
        return
    days, places = re.findall(DAY, row[1]), re.findall("场[内外]", row[1])
    if len(places) == len(days) and "场内" in places:
        days = [days[places.index("场内")]]
    # Off the exchange a fund goes ex on the record date, and on it a trading day later.
    filing.ex_date = max((day for day in map(printed_day, days) if day), default=None)
    if filing.ex_date is None:
        return
    [(amount, at)] = amounts.items()
    filing.period = str(Period(filing.ex_date.year, filing.ex_date.month, MONTH))
    filing.figures["dividend"] = Figure(amount, pages.page_at(at))
    if total := re.search(loose(r"应分配金额\(单位:(?:人民币)?元\)") + rf"\s*({NUMBER})", text):
        filing.figures["dividend_total"] = Figure(to_decimal(total[1]), pages.page_at(total.start(1)))
