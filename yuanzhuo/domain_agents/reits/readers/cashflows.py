"""The yearly net cash flow in a workbook, with years across or down."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.fields import MAX_YEARS, ROW, Field, Missing, Unsuited
from yuanzhuo.domain_agents.reits.readers.cells import (
    TOTAL,
    Grid,
    amount_in,
    bare_name,
    squeeze,
    unit_of,
)
from yuanzhuo.domain_agents.reits.readers.purchase_and_terminal import (
    TERMINAL,
    Terminal,
    find_purchase,
    find_terminal,
)
from yuanzhuo.domain_agents.reits.readers.series import DERIVED, FLOW_NAMES, Series, find_series
from yuanzhuo.domain_agents.reits.units import Unit, stated_unit

_BEFORE_CAPEX = re.compile(r"经营|运营|营运|noi|operating")
_CAPEX = re.compile(r"资本性?[支开][出支]|capex|capitalexpend")
_DISCOUNT_PERIOD = re.compile(r"[折贴]现年?[期限]|discount(?:ing)?period")
_NO_YEAR = re.compile(r"|-|#.*|n/?a|nan|null|inf(?:inity)?")
_STATED_RATE = re.compile(r"(?:[折贴]现率|discountrate)(\(%\))?[:|=]*(\d[\d.]*%?)(?![\d.%]|\|\d)")
_BASE_DATE = re.compile(r"(?:基准日|估值日|valuationdate)\D{0,3}(\d{4}\D\d\d?\D\d\d?)")


@dataclass
class CashFlows:
    source: str
    labels: list[str]
    flows: list[Decimal]  # from year 1
    unit: Unit | None
    opening: Decimal | None = None  # the flow of year 0
    terminal: Decimal = Decimal(0)
    rate: str = ""  # a discount rate that the workbook states
    notes: list[Text] = field(default_factory=list)
    lines: dict[Field, list[Decimal]] = field(default_factory=dict)  # what the flows were netted from


def _is_filled(series: Series) -> bool:
    return sum(figures.read_figure(series.cells[at]) is not None for at in series.periods) >= 2


def _rank(series: Series) -> int:
    name = bare_name(series.name)
    if DERIVED.search(name) or (TERMINAL.search(name) and not re.search("含|incl|excl", name)):
        return len(FLOW_NAMES) + 1
    return next((n for n, pattern in enumerate(FLOW_NAMES) if pattern.search(name)), len(FLOW_NAMES))


def _may_be_the_flow(only: Series) -> bool:
    """A table's only line is taken whatever its name, unless that names something else."""
    return _rank(only) == len(FLOW_NAMES) and not re.search(
        "收入|成本|支出|利润|revenue|cost|profit", squeeze(only.name)
    )


def _choose(file: str, everything: list[Series], wanted: str) -> Series:
    filled = [series for series in everything if _is_filled(series)]
    several = len({series.sheet.name for series in filled}) > 1

    def title(series: Series) -> str:
        return f"{series.sheet.name}/{series.name}" if several else series.name

    best = min(map(_rank, filled), default=len(FLOW_NAMES))
    if (
        not wanted
        and best > 2
        and (empty := next((s for s in everything if _rank(s) <= 1 and not _is_filled(s)), None))
    ):
        raise UserError(
            f"{file} 的“{empty.name}”没有数值。如果是公式，请用 Excel 或 WPS 打开并保存一次。",
            f'"{empty.name}" in {file} holds no values. If they are formulas, '
            "open and save it in Excel once.",
        )
    if not filled:
        raise Unsuited(
            f"{file} 里没有找到按年排列的现金流。需要一行或一列连续的年份（2026、2026年 或 第1年），"
            "和对应的金额。",
            f"I found no yearly cash flow in {file}. It needs a row or column of consecutive years "
            "(2026, 2026E or Year 1) with their amounts.",
        )
    # Each sheet offers its best; between two scenarios, a more exact name decides nothing.
    tops = {series.sheet.name: _rank(series) for series in sorted(filled, key=_rank, reverse=True)}
    found = [s for s in filled if _rank(s) == tops[s.sheet.name] and _rank(s) <= max(best, 2)]
    found = list({tuple(s.cells[at] for at in s.periods): s for s in reversed(found)}.values())[::-1]
    if len(found) > 1:  # several assets, and perhaps their sum
        found += [s for s in filled if TOTAL.fullmatch(bare_name(s.name)) and s not in found]
    if wanted:
        key = squeeze(wanted)
        if key.isdigit() and 1 <= int(key) <= len(found):
            return found[int(key) - 1]
        exact = [s for s in filled if key in (squeeze(title(s)), squeeze(s.name), bare_name(s.name))]
        partly = [[s for s in group if key in squeeze(title(s))] for group in (found, filled)]
        if len(named := exact or partly[0] or partly[1]) == 1:
            return named[0]
    elif len(found) == 1 and (best < len(FLOW_NAMES) or _may_be_the_flow(found[0])):
        return found[0]
    titles = [title(series) for series in found[:12]]
    options = tuple(
        name if name and titles.count(name) == 1 else f"{name} {series.cells[min(series.periods)]} …".strip()
        for name, series in zip(titles, found, strict=False)
    )
    listed = "\n".join(f"{n}. {option}" for n, option in enumerate(options, 1))
    raise Missing(
        f"{file} 里哪一项是要用的现金流？请给出序号或名称（row=1）：\n{listed}",
        f"Which line of {file} is the cash flow? Give its number or name (row=1):\n{listed}",
        (ROW,),
        options,
    )


def _check_periods(file: str, series: Series) -> None:
    first, last = min(series.periods), max(series.periods)
    for at, head in enumerate(series.header):
        near = first - 1 <= at <= last + 1 and at not in series.periods
        is_period = re.search(r"20\d\d|第.{1,7}年|以后|永续|稳定[期年]|thereafter|perpetu", head)
        is_summary = TOTAL.search(squeeze(head)) or TERMINAL.search(squeeze(head))
        if near and is_period and not is_summary and figures.read_figure(series.cells[at]):
            raise UserError(
                f"{file} 的“{head}”不是单独一整年。请改成每年一个数，或按日期用 xirr。",
                f'"{head}" in {file} is not one whole year. Give one figure a year, or use xirr with dates.',
            )
    for edge, at in ((first, first - 1), (last, last + 1)):
        if 0 <= at < len(series.header) and _NO_YEAR.fullmatch(squeeze(series.header[at])):
            stray, flow = figures.read_figure(series.cells[at]), figures.read_figure(series.cells[edge])
            if stray and flow and flow.value and 2 / 3 < stray.value / flow.value < 3 / 2:
                raise UserError(
                    f"{file} 里的 {series.cells[at]} 像是一年的现金流，但没有年份。请补上年份，或删掉它。",
                    f"{series.cells[at]} in {file} looks like a flow but has no year. Add one, or remove it.",
                )
    for earlier, later in pairwise(sorted(period.year for period in series.periods.values())):
        if later == earlier:
            raise UserError(
                f"{file} 里年份 {later} 出现了不止一次。", f"Year {later} appears more than once in {file}."
            )
        if later != earlier + 1:
            raise UserError(
                f"{file} 缺少年份 {earlier + 1}，没有现金流的年份请写 0。",
                f"{file} skips year {earlier + 1}. Write 0 for a year with no flow.",
            )
    days = sorted(period.day for period in series.periods.values() if period.day)
    for start, end in pairwise(days):
        if not 355 <= (end - start).days <= 375:
            raise UserError(
                f"{file} 里 {start} 到 {end} 不是一整年。请改成每年一个数，或按日期用 xirr。",
                f"{start} to {end} in {file} is not one year. Give one figure a year, or use xirr.",
            )


def _base_date(sheet: Grid) -> date | None:
    for row in sheet.rows:
        if (match := _BASE_DATE.search(squeeze("|".join(filter(None, row))))) and figures.is_date(match[1]):
            return figures.parse_date(match[1])
    return None


def _stated_rate(sheets: Sequence[Grid]) -> str:
    """`折现率 | 6.5%`, where the workbook has just one."""
    rates = set()
    for row in (
        row for sheet in sheets for row in sheet.rows if any(re.search("现率|iscount", c) for c in row)
    ):
        cells = [cell for cell, _ in groupby(filter(None, row))]  # the same rate under every year is one
        match = _STATED_RATE.search(squeeze("|".join(cells)))
        rates |= {match[2] + "%" * bool(match[1] and "%" not in match[2])} if match else set()
    return rates.pop() if len(rates) == 1 else ""


def _add_terminal(table: CashFlows, terminal: Terminal, places: list[int]) -> None:
    """`places` are those of the table's flows."""
    end = places.index(terminal.at) + 1 if terminal.at in places else len(places)
    if not any(table.flows[end:]):  # the sale ends the forecast, though the columns run on
        del table.flows[end:], table.labels[end:]
    last, before = table.flows[-1], table.flows[-2:][0]
    if terminal.has_own_line and abs(last - terminal.value - before) < abs(last - before):
        shown = figures.number(terminal.value)
        table.notes.append(
            Text(
                f"末年现金流已含终值 {shown}，没有重复计入。",
                f"The last flow already holds the terminal value of {shown}.",
            )
        )
    else:
        table.terminal = terminal.value


def _differences(series: Series) -> Iterator[Text]:
    """Where the workbook's own valuation would not be ours."""
    first = min(series.periods)
    for line in series.siblings:
        name = squeeze("".join(line[:first]))
        if _BEFORE_CAPEX.search(squeeze(series.name)) and _CAPEX.search(name):
            yield Text(
                f"按“{series.name}”计算，没有再扣表里的资本性支出。",
                f'"{series.name}" is used as it stands: the capital expenditure is not deducted.',
            )
        if _DISCOUNT_PERIOD.search(name) and re.fullmatch(r"0\.\d*[1-9]\d*", line[first]):
            yield Text(
                f"表里首年的折现期是 {line[first]} 年，这里没有采用；年中折现请加 timing=mid。",
                f"The table's discount period of {line[first]} is not used. For mid-year, add timing=mid.",
            )


def read_cash_flows(file: str, sheets: Sequence[Grid], row: str = "") -> CashFlows:
    """`row` names or numbers the line to use, where several could be the net cash flow."""
    series = _choose(file, [series for sheet in sheets for series in find_series(sheet)], row)
    _check_periods(file, series)
    places = sorted(series.periods, key=lambda at: series.periods[at].year)
    own_words = [cell for at, cell in enumerate(series.cells) if at not in series.periods]
    in_cells = (
        unit for at in places if (unit := stated_unit(re.sub(r"[-\d.,() ]", "", series.cells[at]).join("()")))
    )
    unit = unit_of([series.name, *own_words], series.header, series.sheet, sheets) or next(
        (unit for unit in in_cells if unit.name[-1] == "元"), None
    )
    where = f"{file} / {series.sheet.name}" if len(sheets) > 1 else file
    table = CashFlows(
        f"{where} / {series.name}" if series.name else where, [], [], unit, rate=_stated_rate(sheets)
    )
    table.notes += [*series.sheet.left_out, *_differences(series)]
    year_zero = _year_zero(series, table)
    if price := find_purchase(file, series, places[0], unit):
        table.opening, year_zero = -price, max(year_zero, series.periods[places.pop(0)].year)
    while not series.cells[places[-1]]:
        blank = series.header[places.pop()]
        table.notes.append(Text(f"{blank} 没有数，未计入。", f"{blank} is empty and was left out."))
    for at in places:
        year, label, cell = series.periods[at].year, series.header[at], series.cells[at]
        if year > year_zero:
            table.labels.append(label)
            table.flows.append(amount_in(file, f"{series.name} / {label}", cell, unit))
        elif year == year_zero and cell and (value := amount_in(file, label, cell, unit)) < 0:
            table.opening = value
        elif cell:
            table.notes.append(
                Text(f"{label} 在预测期之前，未计入。", f"{label} precedes the forecast and was left out.")
            )
    if not 1 <= len(table.flows) <= MAX_YEARS:
        raise UserError(
            f"{file} 的预测期要在 1 到 {MAX_YEARS} 年之间。",
            f"The forecast in {file} must run for 1 to {MAX_YEARS} years.",
        )
    if terminal := find_terminal(file, series, unit):
        _add_terminal(table, terminal, places[-len(table.flows) :])
    return table


def _year_zero(series: Series, table: CashFlows) -> int:
    """The last year that is not part of the forecast."""
    first = min(period.year for period in series.periods.values())
    year = max((p.year for p in series.periods.values() if p.past or p.year == 0), default=first - 1)
    if first > 1000 and (base := _base_date(series.sheet)):
        year = max(year, base.year if (base.month, base.day) == (12, 31) else base.year - 1)
        if base not in (date(year, 12, 31), date(year + 1, 1, 1)):
            table.notes.append(
                Text(
                    f"基准日是 {base}，但这里把 {year + 1} 年当作第 1 年，按整年折现。",
                    f"The valuation date is {base}, but {year + 1} is taken as year 1 and discounted "
                    "a whole year.",
                )
            )
    return year
