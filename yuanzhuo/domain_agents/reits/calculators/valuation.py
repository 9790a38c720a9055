"""Discounted cash flow, with its sensitivity grid."""

from decimal import Decimal
from functools import partial

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import number, percent, trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import export, formulas, plots
from yuanzhuo.domain_agents.reits.calculators.flows import (
    adjust,
    describe,
    from_table,
    from_words,
    require_plain_schedule,
    typed_needs,
)
from yuanzhuo.domain_agents.reits.calculators.formulas import ZERO
from yuanzhuo.domain_agents.reits.fields import AREA, UNIT, Missing
from yuanzhuo.domain_agents.reits.flow_fields import (
    CAP_RATE,
    CASH_FLOW,
    COST,
    FLOW_FIELDS,
    FLOW_TALK,
    GAIN,
    GROWTHS,
    ONE_OFFS,
    RATE,
    REVENUE,
    SHARE,
    TERMINAL,
    TIMING,
    YEARS,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.cashflows import CashFlows
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, latest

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
    rate, typed = inputs.rate(RATE), inputs.quantity(RATE).said
    shown = percent(rate, 2 if rate == round(rate, 4) else 4)
    return f"{typed} = {shown}" if any(sign in typed for sign in (" +", " -", " ×")) else shown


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


def _beside_the_value(inputs: Inputs, value: Decimal, cost: Decimal, result: Result) -> None:
    t, whole = inputs.t, value
    if inputs.has(SHARE) and inputs.share(SHARE):
        whole = value / inputs.share(SHARE)
        result.headline[0] += t(
            f"（{percent(inputs.share(SHARE))} 的权益）", f" (a {percent(inputs.share(SHARE))} share)"
        )
        result.headline.append(t("100% 的权益：", "The whole: ") + inputs.money(whole))
    if inputs.has(AREA):
        if inputs.unit is None:
            raise Missing.these(UNIT)
        each = result.data["value_per_sqm"] = whole * inputs.unit.scale / inputs.positive(AREA)
        result.headline.append(t(f"每平方米：{number(each)} 元", f"A square metre: {number(each)} yuan"))
        result.inputs.append(inputs.line(AREA, trimmed(inputs.positive(AREA)) + " ㎡"))
    if cost:
        result.data["npv"] = value - cost
        result.headline.append(
            t(f"减去期初投入 {inputs.money(cost)}，净现值：", f"Less {inputs.money(cost)} paid today, NPV: ")
            + inputs.money(value - cost)
        )


def _capitalised(inputs: Inputs) -> Result:
    t, line = inputs.t, REVENUE if inputs.has(REVENUE) else CASH_FLOW
    of_a_dcf = (RATE, YEARS, *GROWTHS, TERMINAL, GAIN, ONE_OFFS, TIMING)
    if any(map(inputs.has, of_a_dcf)) or len(inputs.amounts(line)) > 1:
        raise Missing(
            "直接资本化只用一年的净收益和资本化率，不用年限、增长率和折现率。要做 DCF，请给出折现率；"
            "要直接资本化，请只回复资本化率。",
            "Direct capitalisation takes one year's net income and the cap rate, with no term or growth. "
            "For a DCF give the discount rate, or else give the cap rate alone.",
            (RATE,),
        )
    inputs.require(line)
    table, rate = from_words(inputs), inputs.rate(CAP_RATE, 1, 100)
    adjust(inputs, table)
    grid = [{"cap_rate": r, "value": table.flows[0] / r} for r in (rate + n * RATE_STEP for n in _STEPS)]
    values = [case["value"] for case in grid]
    result = Result(
        [t("直接资本化估值：", "Capitalised value: ") + inputs.money(values[1])],
        [*describe(inputs, table, yearly=False), inputs.line(CAP_RATE, percent(rate))],
        t("V = 首年净收益 ÷ 资本化率", "V = year 1's net income ÷ cap rate"),
        {"value": values[1], "unit": inputs.unit and inputs.unit.name, "cap_rate": rate},
        [
            f"{inputs.line(CAP_RATE, percent(case['cap_rate']))}{t('：', ': ')}{inputs.money(case['value'])}"
            for case in grid
        ],
    )
    result.data |= {"low": min(values), "high": max(values), "grid": grid}
    _beside_the_value(inputs, values[1], abs(inputs.amount(COST)) if inputs.has(COST) else ZERO, result)
    inputs.note(
        "直接资本化不看剩余年限，只宜用来校验；申报估值以现金流折现为主。",
        "Capitalisation ignores the years that remain, so it is a cross-check; a filing rests on a DCF.",
    )
    return result


def _lead_with_its_own_value(inputs: Inputs, result: Result) -> None:
    """A valuation model may hold more than its row of flows, so its own result comes first."""
    file = latest(inputs, TABLE)
    if file is None or not file.name.lower().endswith((".xlsx", ".xlsm")):
        return
    from yuanzhuo.domain_agents.reits.workbook import answers, questions

    try:
        own = answers.ask(file, questions.Question(result="value"), inputs.lang)
    except UserError:  # it has no formulas, or no such result
        return
    if own.data["results"]:
        result.data["workbook_value"] = own.data["results"][0]["value"]
        ours = inputs.t(
            "以下只按表中那一行现金流重算，不是工作簿自己的结果：",
            "From that row of flows alone, which is not the workbook's own result:",
        )
        result.headline[:0] = [own.text, "", ours]


def _dcf(inputs: Inputs) -> Result:
    t = inputs.t
    require_plain_schedule(inputs)
    if inputs.has(CAP_RATE):
        return _capitalised(inputs)
    table = from_table(inputs)
    if table and table.rate and not inputs.has(RATE):
        inputs.supply(RATE, figures.as_rate(figures.parse_figure(table.rate)))
        inputs.note("折现率取自表中。", "The discount rate is the workbook's own.")
    inputs.require(*([] if table else typed_needs(inputs)), RATE)
    table = table or from_words(inputs)
    if table.opening is None and table.flows[0] < 0 < max(table.flows):
        inputs.note(
            "第一笔按第 1 年末折现；如果是今天的投入，请写成买入价，或在表里标为第 0 年。",
            "The first flow falls in year 1; give one paid today as price=, or as year 0 of a table.",
        )
    adjust(inputs, table)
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
    _beside_the_value(
        inputs, value, abs(inputs.amount(COST)) if inputs.has(COST) else -(table.opening or ZERO), result
    )
    result.workbook = partial(export.dcf_workbook, inputs, table, early, result)
    if table.source:
        _lead_with_its_own_value(inputs, result)
    _sensitivity(inputs, table, rate, early, result)
    present = formulas.discounted(table.flows, rate, early)
    result.charts.append(
        partial(plots.flow_chart, inputs.lang, inputs.unit_label, table.labels, table.flows, present)
    )
    return result


DCF = Calculator(
    "dcf",
    Text("现金流折现估值", "discounted cash flow"),
    r"dcf|npv|(?<!评)估[个一下]{0,2}值(?!报告|机构)|[折贴]现法?|净?现值|(?<![净市残估终])值多少|收益法|敏感性"
    r"|资本化"
    r"|cap rate"
    r"|valu(?:e|ation)|worth|discount\w*|sensitivity",
    (*FLOW_FIELDS, CAP_RATE, AREA),
    tuple((line, rate) for line in (CASH_FLOW, REVENUE) for rate in (RATE, CAP_RATE)),
    Text("首年现金流8000万，增长2%，30年，折现率6.5%", "cash_flow=80m growth=2% years=30 rate=6.5%"),
    _dcf,
    frozenset({TABLE}),
    (CASH_FLOW, RATE),
    FLOW_TALK + r"|收益法|(?:评估|资产)?价?值(?![ :为是]?\d)|评估(?!价?值)|(?:net )?present"
    r"|(?:评估|估值)?基准日[ :为是]*\d{4}[-/.年]\d\d?[-/.月]\d\d?日?",
)
