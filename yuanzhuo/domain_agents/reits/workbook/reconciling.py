"""Why a plain DCF of a workbook's yearly flows differs from the workbook's own value."""

from itertools import combinations
from math import isclose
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


class Step(NamedTuple):
    what: Text
    amount: float


def _discount_rate(outline: Outline) -> float | None:
    cells = finding.named(outline, "折现率")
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


def _bridge(own: float, by_timing: dict[float, float], terms: list[Step]) -> list[Step] | None:
    """The fewest steps that lead from our year-end value to the workbook's."""
    for count in range(4):
        for early, ours in by_timing.items():
            for chosen in combinations(terms, count):
                if isclose(ours + sum(step.amount for step in chosen), own, rel_tol=_TIES):
                    return [Step(_TIMINGS[early], ours - by_timing[0])] * bool(early) + [*chosen]
    return None


def reconcile(outline: Outline, result: Cell, lang: Lang) -> list[str]:
    """Nothing where we can read no flows or no single rate of our own."""
    file = outline.book.file
    try:
        table, rate = read_cash_flows(file.name, read_grids(file)), _discount_rate(outline)
    except UserError:
        return []
    if rate is None or rate <= -1:
        return []
    own, scale = finding.current(outline, result), outline.scale(result)
    to_theirs = table.unit.scale / scale if table.unit and scale else 1
    end = float(table.terminal) / (1 + rate) ** len(table.flows)
    flows = sum(float(flow) / (1 + rate) ** year for year, flow in enumerate(table.flows, 1))
    by_timing = {early: (flows * (1 + rate) ** early + end) * to_theirs for early in _TIMINGS}
    ours, steps = by_timing[0], _bridge(own, by_timing, _other_terms(outline, result))
    line = table.source.rpartition(" / ")[2]
    method = lang.pick(
        f"把“{line}”的 {len(table.flows)} 年按 {figures.percent(rate)}、年末折现",
        f'discounting the {len(table.flows)} years of "{line}" at {figures.percent(rate)}, at year ends,',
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
