"""Why a plain DCF of a workbook's yearly flows differs from the workbook's own value."""

import re
from itertools import combinations
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.reits.readers.cashflows import read_cash_flows
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.workbook import finding
from yuanzhuo.domain_agents.reits.workbook.cells import Cell, Outline

_TIMINGS = {
    0.0: Text("", ""),
    0.5: Text("表里按年中折现", "the workbook discounts at mid-year"),
    1.0: Text("表里按年初折现", "the workbook discounts from the start of each year"),
}
_TERMS_TRIED = 16
_TIES = 2e-6
_PRICE_IN_YEARS = 3
_ROUNDED = Text("表里取整", "the workbook rounds")


class Step(NamedTuple):
    what: Text
    amount: float


def _only_rate(outline: Outline, name: str) -> float | None:
    cells = finding.named(outline, name)
    rates = {finding.current(outline, cell) / (outline.percent_scale(cell) or 1) for cell in cells}
    return rates.pop() if len(rates) == 1 else None


def _other_terms(outline: Outline, result: Cell) -> list[Step]:
    """Lines of one number on the result's sheet, which its formula may add or take away."""
    near = [cell for cell in outline.singles() if cell.at.sheet == result.at.sheet and cell.at != result.at]
    near.sort(key=lambda cell: abs(cell.at.row - result.at.row))
    return [
        Step(Text(f"表里另计“{cell.label}”", f'the workbook also counts "{cell.label}"'), sign * value)
        for cell in near[:_TERMS_TRIED]
        if isinstance(value := outline.book.saved[cell.at] or outline.book.value(cell.at), float) and value
        for sign in (1, -1)
    ]


def _sale(outline: Outline, last_flow: float) -> list[Step]:
    """A sale at the end, which is often written into the result's own formula."""
    if not (cap_rate := _only_rate(outline, "资本化率")):
        return []
    shown = figures.percent(cap_rate)
    what = Text(f"表里另计期末价值，按 {shown} 资本化", f"the workbook adds a sale at a {shown} cap rate")
    growths = {0, _only_rate(outline, "增长率") or 0}
    return [Step(what, last_flow * (1 + growth) / cap_rate) for growth in growths]


def _rounding(outline: Outline, result: Cell) -> float:
    """The most that the result's own ROUND can have moved it."""
    digits = re.fullmatch(r"=ROUND\(.*,(-?\d)\)", outline.book.formula(result.at) or "")
    return 10.0 ** -int(digits[1]) / 2 if digits else 0


def _bridge(
    own: float, by_timing: dict[float, float], terms: list[Step], rounding: float
) -> list[Step] | None:
    """The fewest steps that lead from our year-end value to the workbook's."""
    for count in range(4):
        for early, ours in by_timing.items():
            for chosen in combinations(terms, count):
                steps = [Step(_TIMINGS[early], ours - by_timing[0])] * bool(early) + [*chosen]
                left = own - ours - sum(step.amount for step in chosen)
                if abs(left) <= abs(own) * _TIES:
                    return steps
                if abs(left) <= rounding and count <= 1:  # with more terms, some would fit by chance
                    return [*steps, Step(_ROUNDED, left)]
    return None


def reconcile(outline: Outline, result: Cell, lang: Lang) -> list[str]:
    """Nothing where we can read no flows or no single rate of our own."""
    file = outline.book.file
    try:
        table, rate = read_cash_flows(file.name, read_grids(file)), _only_rate(outline, "折现率")
    except UserError:
        return []
    if rate is None or rate <= -1:
        return []
    own, scale = finding.current(outline, result), outline.scale(result)
    to_theirs = table.unit.scale / scale if table.unit and scale else 1
    yearly = [float(flow) for flow in table.flows]
    if len(yearly) > 1 and -yearly[0] > abs(yearly[1]) * _PRICE_IN_YEARS:
        del yearly[0]  # the price paid is no part of the value
    at_end = (1 + rate) ** -len(yearly)
    end = float(table.terminal) * at_end
    flows = sum(flow / (1 + rate) ** year for year, flow in enumerate(yearly, 1))
    by_timing = {early: (flows * (1 + rate) ** early + end) * to_theirs for early in _TIMINGS}
    terms = [*_other_terms(outline, result), *_sale(outline, yearly[-1] * at_end * to_theirs)]
    ours, steps = by_timing[0], _bridge(own, by_timing, terms, _rounding(outline, result))
    line = table.source.rpartition(" / ")[2]
    method = lang.pick(
        f"把“{line}”的 {len(yearly)} 年按 {figures.percent(rate)}、年末折现",
        f'discounting the {len(yearly)} years of "{line}" at {figures.percent(rate)}, at year ends,',
    )
    if steps == []:
        return [lang.pick(f"核对：{method}，结果相同。", f"Check: {method} gives the same.")]
    rows = [
        lang.pick(
            f"核对：只{method}得 {figures.number(ours)}。",
            f"Check: only {method} gives {figures.number(ours)}.",
        )
    ]
    if steps is None:
        gap = figures.number(own - ours)
        return [
            *rows,
            lang.pick(f"⚠️ 与表里相差 {gap}，原因我没有找到。", f"⚠️ I cannot explain the other {gap}."),
        ]
    rows += [
        f"{'+' if step.amount > 0 else '−'} {figures.number(abs(step.amount))}  {step.what.of(lang)}"
        for step in steps
    ]
    return [*rows, f"= {figures.number(own)}"]
