"""Rates of return: IRR on yearly flows, XIRR on dated ones."""

from decimal import Decimal
from functools import partial

from yuanzhuo.core.figures import percent
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import formulas, plots, rules
from yuanzhuo.domain_agents.reits.calculators.checks import irr_check
from yuanzhuo.domain_agents.reits.calculators.flows import (
    adjust,
    describe,
    from_table,
    from_words,
    require_plain_schedule,
    typed_needs,
    use_unit_of_file,
)
from yuanzhuo.domain_agents.reits.calculators.formulas import ZERO
from yuanzhuo.domain_agents.reits.fields import ASSET, BOND, MAX_YEARS, ROW, UNIT, Kind, Missing, define
from yuanzhuo.domain_agents.reits.flow_fields import (
    CASH_FLOW,
    COST,
    FLOW_FIELDS,
    FLOW_TALK,
    RATE,
    REVENUE,
    TERMINAL,
    TIMING,
    YEARS,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.dated import read_dated_flows
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, latest

DATED_FLOWS = define(
    "flows",
    "带日期的现金流",
    "dated cash flows",
    Kind.DATED,
    "2024-01-31 -100，2025-06-30 112|2024-01-31 -100; 2025-06-30 112",
    many=True,
)


def _warn_of_several_roots(inputs: Inputs, flows: list[Decimal]) -> None:
    if formulas.sign_changes(flows) > 1:
        inputs.note(
            "现金流多次变号，可能不止一个解，请同时看净现值。",
            "The flows change sign more than once, so other rates may fit too. Look at the NPV as well.",
        )


def _irr(inputs: Inputs) -> Result:
    t = inputs.t
    require_plain_schedule(inputs)
    table = from_table(inputs)
    if table is None:
        typed = inputs.amounts(CASH_FLOW)
        inputs.require(*[COST] * (len(typed) < 2 or typed[0] >= 0), *typed_needs(inputs))
        table = from_words(inputs)
    if inputs.has(COST):
        table.opening = -abs(inputs.amount(COST))
    elif table.opening is None and table.flows[0] < 0 and len(table.flows) > 1:
        table.opening = table.flows.pop(0)
        table.labels.pop(0 if table.source else -1)
    if not table.opening:
        raise Missing.these(COST)
    adjust(inputs, table)
    if inputs.word(TIMING) not in ("", "end"):
        inputs.note(
            "IRR 按每年年末收到现金流计算；其他时点请给出日期，用 xirr。",
            "This IRR takes each flow at its year's end. For other times, give dates and use xirr.",
        )
    cost, flows = -table.opening, [table.opening, *table.flows[:-1], table.flows[-1] + table.terminal]
    irr = formulas.irr(flows)
    _warn_of_several_roots(inputs, flows)
    result = Result(
        [t("内部收益率 IRR：", "IRR: ") + percent(irr)],
        [inputs.line(COST, inputs.money(cost)) + t("（第 0 年）", " (year 0)"), *describe(inputs, table)],
        t("买入价", "price")
        + " = Σ CFₜ ÷ (1+IRR)^t"
        + t("，期末残值计入末年", ", with the terminal value in the last year"),
        {"irr": irr, "cash_yield": table.flows[0] / cost, "unit": inputs.unit and inputs.unit.name},
        [
            t("首年现金流 ÷ 买入价：", "First-year flow ÷ price: ")
            + percent(table.flows[0] / cost)
            + t("（含本金返还，不是收益率）", " (it includes return of capital)") * (not table.terminal)
        ],
        [partial(plots.flow_chart, inputs.lang, inputs.unit_label, [t("期初", "Y0"), *table.labels], flows)],
    )
    if inputs.has(BOND):
        check = irr_check(inputs, round(Decimal(irr), 10), CASH_FLOW)
        if inputs.word(ASSET) in ("rental", "housing"):
            finding = t("租赁类不看 IRR，看分派率", "a rental asset is tested by its yield, not its IRR")
            check = check._replace(status="missing", finding=finding)
        hurdle = inputs.rate(BOND) + rules.IRR_SPREAD
        most = formulas.present_value(table.flows, hurdle, table.terminal)
        result.data |= {"hurdle": hurdle, "passes": check.status == "pass", "max_price": most}
        result.headline += [
            check.line(inputs.lang),
            t("达到门槛的最高买入价：", "Highest price that meets the hurdle: ") + inputs.money(most),
        ]
    if inputs.has(RATE):
        result.data["npv"] = formulas.present_value(table.flows, inputs.rate(RATE), table.terminal) - cost
        result.headline.append(
            t(f"按 {percent(inputs.rate(RATE))} 折现的净现值：", f"NPV at {percent(inputs.rate(RATE))}: ")
            + inputs.money(result.data["npv"])
        )
    return result


def _xirr(inputs: Inputs) -> Result:
    t, file = inputs.t, latest(inputs, TABLE)
    if file and not inputs.has(DATED_FLOWS):
        table = read_dated_flows(file.name, read_grids(file), inputs.word(ROW))
        use_unit_of_file(inputs, table)
        flows, source = sorted(table.flows), [t(f"取自 {table.source}", f"from {table.source}")]
    else:
        inputs.require(DATED_FLOWS)
        flows, source = sorted(inputs.dated(DATED_FLOWS)), []
    xirr, amounts = formulas.xirr(flows), [amount for _, amount in flows]
    _warn_of_several_roots(inputs, amounts)
    listed = [f"{day} {inputs.money(amount)}" for day, amount in flows]
    listed = (
        listed
        if len(listed) <= 12
        else [*listed[:6], t(f"…（共 {len(flows)} 笔）", f"… ({len(flows)} in all)"), *listed[-3:]]
    )
    total = sum(amounts, ZERO) / -sum((amount for amount in amounts if amount < 0), ZERO)
    chart = partial(plots.flow_chart, inputs.lang, inputs.unit_label, [str(day) for day, _ in flows], amounts)
    return Result(
        [
            t("年化收益率 XIRR：", "XIRR: ") + percent(xirr),
            t("净收益 ÷ 投入（未年化）：", "Gain ÷ money paid in (not annualised): ") + percent(total),
        ],
        source + listed,
        "Σ CFᵢ ÷ (1+XIRR)^(dᵢ/365) = 0"
        + t("，dᵢ 是距首笔的实际天数", ", where dᵢ counts actual days from the first flow"),
        {"xirr": xirr, "total_return": total, "unit": inputs.unit and inputs.unit.name},
        charts=[chart] * (len(flows) <= MAX_YEARS),
    )


IRR = Calculator(
    "irr",
    Text("内部收益率", "internal rate of return"),
    r"irr|内[部含](?:收益|报酬|回报)率|internal rate(?: of return)?",
    (*FLOW_FIELDS, BOND, ASSET),
    ((COST, CASH_FLOW), (COST, REVENUE), (COST, TERMINAL, YEARS)),
    Text("买入价30亿，每年现金流3亿，12年，国债1.8%", "price=3bn cash_flow=300m years=12 bond=1.8%"),
    _irr,
    frozenset({TABLE}),
    (CASH_FLOW,),
    FLOW_TALK + r"|(?:估值|npv|净现值|回报率|收益率)(?![ :为是]?\d)|(?:全周期|存续期)的?(?=irr|内部)",
)
XIRR = Calculator(
    "xirr",
    Text("按日期的年化收益率", "return on dated flows"),
    r"xirr|年化(?:收益|回报)率?|annuali[sz]ed return",
    (DATED_FLOWS, ROW, UNIT),
    ((DATED_FLOWS,),),
    Text(
        "2023-12-29 -8.737，2024-08-05 0.2158，2024-12-31 9.225",
        "2023-12-29 -8.737; 2024-08-05 0.2158; 2024-12-31 9.225",
    ),
    _xirr,
    frozenset({TABLE}),
    harmless=r"irr|内部收益率|收益率|日期",
)
