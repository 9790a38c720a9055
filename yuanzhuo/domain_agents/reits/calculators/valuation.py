"""Discounted cash flow, with its sensitivity grid."""

import re
from decimal import Decimal
from functools import partial

from yuanzhuo.core.figures import number, percent
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import formulas, plots
from yuanzhuo.domain_agents.reits.calculators.flows import (
    FLOW_FIELDS,
    TIMING,
    describe,
    from_table,
    from_words,
    require_plain_schedule,
    terminal_value,
    typed_needs,
)
from yuanzhuo.domain_agents.reits.calculators.formulas import ZERO
from yuanzhuo.domain_agents.reits.fields import (
    CASH_FLOW,
    COST,
    RATE,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.cashflows import CashFlows
from yuanzhuo.domain_agents.reits.readers.sources import TABLE

RATE_STEP, GROWTH_STEP, LEVEL_STEP = Decimal("0.005"), Decimal("0.01"), Decimal("0.05")
_STEPS = (-1, 0, 1)
# How long before the year's end a flow falls, its exponent in the formula, and its name.
_TIMINGS = {
    "end": (ZERO, "t", Text("年末折现，首笔在第 1 年", "year-end flows, the first in year 1")),
    "mid": (Decimal("0.5"), "(t−0.5)", Text("年中折现", "mid-year flows")),
    "start": (
        Decimal(1),
        "(t−1)",
        Text("年初折现，首笔在今天", "flows at the start of each year, the first today"),
    ),
}


def _rate_as_given(inputs: Inputs) -> str:
    rate, typed = inputs.rate(RATE), inputs.word(RATE)
    shown = percent(rate, 2 if rate == round(rate, 4) else 4)
    return f"{typed} = {shown}" if re.search(" [-+]", typed) else shown


def _sensitivity(inputs: Inputs, table: CashFlows, rate: Decimal, early: Decimal, result: Result) -> None:
    """Against growth where the flows grow at one rate, else against their level."""
    t, flows = inputs.t, table.flows
    growth = formulas.steady_growth(flows)
    if growth is None:
        key, name, points = "level", t("现金流变动", "Change in cash flows"), [n * LEVEL_STEP for n in _STEPS]
        cases = [[flow * (1 + change) for flow in flows] for change in points]
    else:
        key, name, points = "growth", t("增长率", "Growth"), [growth + n * GROWTH_STEP for n in _STEPS]
        cases = [[flow * ((1 + g) / (1 + growth)) ** n for n, flow in enumerate(flows)] for g in points]
    rates = [rate + n * RATE_STEP for n in _STEPS]
    values = [[formulas.present_value(case, r, table.terminal, early) for case in cases] for r in rates]
    rows, columns = [percent(r) for r in rates], [percent(point) for point in points]
    title = t("敏感性", "Sensitivity") + (
        t(f"（{inputs.unit_label}）", f", {inputs.unit_label}") if inputs.unit else ""
    )
    result.details += [
        title + t("：", ":"),
        t("折现率", "Rate") + f" \\ {name}  " + " | ".join(columns),
        *(f"{label}  " + " | ".join(map(number, row)) for label, row in zip(rows, values, strict=True)),
    ]
    grid = [
        {"rate": r, key: p, "value": v}
        for r, row in zip(rates, values, strict=True)
        for p, v in zip(points, row, strict=True)
    ]
    result.data |= {"low": min(map(min, values)), "high": max(map(max, values)), "grid": grid}
    result.charts.append(
        partial(plots.grid_chart, title, (t("折现率", "Discount rate"), name), rows, columns, values)
    )


def _dcf(inputs: Inputs) -> Result:
    t = inputs.t
    require_plain_schedule(inputs)
    table = from_table(inputs)
    if table and table.rate and not inputs.has(RATE):
        inputs.typed[RATE.key] = table.rate
        inputs.note("折现率取自表中。", "The discount rate is the workbook's own.")
    inputs.require(*([] if table else typed_needs(inputs)), RATE)
    table = table or from_words(inputs)
    if table.opening is None and table.flows[0] < 0 < max(table.flows):
        inputs.note(
            "第一笔按第 1 年末折现；如果是今天的投入，请写成买入价，或在表里标为第 0 年。",
            "The first flow falls in year 1; give one paid today as price=, or as year 0 of a table.",
        )
    table.terminal = terminal_value(inputs, table)
    rate, years = inputs.rate(RATE), len(table.flows)
    early, exponent, timing = _TIMINGS[inputs.word(TIMING) or "end"]
    value = formulas.present_value(table.flows, rate, table.terminal, early)
    result = Result(
        [t("DCF 估值：", "DCF value: ") + inputs.money(value)],
        [
            *describe(inputs, table),
            inputs.line(RATE, _rate_as_given(inputs)),
            timing.of(inputs.lang),
        ],
        f"V = Σ CFₜ ÷ (1+r)^{exponent}"
        + f" + TV ÷ (1+r)^{years}" * bool(table.terminal)
        + t("，", ", ")
        + f"t = 1…{years}",
        {
            "value": value,
            "unit": inputs.unit and inputs.unit.name,
            "rate": rate,
            "years": years,
            "terminal": table.terminal,
        },
    )
    if value > 0 and table.flows[0] > 0:
        result.data["cap_rate"] = table.flows[0] / value
        result.headline.append(
            t("首年现金流 ÷ 估值：", "First-year flow ÷ value: ") + percent(table.flows[0] / value)
        )
    if cost := abs(inputs.amount(COST)) if inputs.has(COST) else -(table.opening or ZERO):
        result.data["npv"] = value - cost
        result.headline.append(
            t(f"减去期初投入 {inputs.money(cost)}，净现值：", f"Less {inputs.money(cost)} paid today, NPV: ")
            + inputs.money(value - cost)
        )
    _sensitivity(inputs, table, rate, early, result)
    present = formulas.discounted(table.flows, rate, early)
    result.charts.append(
        partial(plots.flow_chart, inputs.lang, inputs.unit_label, table.labels, table.flows, present)
    )
    return result


DCF = Calculator(
    "dcf",
    Text("现金流折现估值", "discounted cash flow"),
    r"dcf|npv|估[个一下]{0,2}值(?!报告|机构)|[折贴]现|现值|值多少|敏感性"
    r"|valu(?:e|ation)|worth|discount\w*|sensitivity",
    FLOW_FIELDS,
    ((CASH_FLOW, RATE),),
    Text("首年现金流8000万，增长2%，30年，折现率6.5%", "cash_flow=80m growth=2% years=30 rate=6.5%"),
    _dcf,
    frozenset({TABLE}),
    (CASH_FLOW, RATE),
)
