"""The yearly flows that a valuation and an IRR share: typed, or read from a table."""

from decimal import Decimal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import number, percent
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators.formulas import ZERO
from yuanzhuo.domain_agents.reits.calculators.growth import (
    carried_forward,
    describe_growth,
    growth_in,
    stages_of,
)
from yuanzhuo.domain_agents.reits.fields import MAX_YEARS, ROW, UNIT, Field, Missing
from yuanzhuo.domain_agents.reits.flow_fields import (
    BASE_YEAR,
    CASH_FLOW,
    COST,
    COST_GROWTH,
    COSTS,
    GAIN,
    GROWTH,
    GROWTHS,
    HORIZON,
    LEVEL,
    MULTIPLE,
    NO_GROWTH,
    ONE_OFFS,
    OPEX,
    PACE,
    PER,
    REVENUE,
    REVENUE_GROWTH,
    SHARE,
    TERMINAL,
    YEARS,
)
from yuanzhuo.domain_agents.reits.inputs import SURELY_YUAN, Inputs
from yuanzhuo.domain_agents.reits.readers.cashflows import CashFlows, read_cash_flows
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.dated import DatedFlows
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, latest
from yuanzhuo.domain_agents.reits.values import OneOff

_TIMES_A_YEAR = {"day": 365, "month": 12, "quarter": 4, "half": 2}


def use_unit_of_file(inputs: Inputs, table: CashFlows | DatedFlows) -> None:
    unit = table.unit
    amounts = table.flows if isinstance(table, CashFlows) else [amount for _, amount in table.flows]
    # A cell format can show yuan as 万元, and only the stored value is read.
    if unit and unit.scale >= 10**4 and (largest := max(map(abs, amounts))) >= SURELY_YUAN:
        if not inputs.has(UNIT):
            raise Missing(
                f"表里写的单位是{unit.name}，但存的数大到 {number(largest)}。它的单位是元还是{unit.name}？",
                f"The table says {unit.name}, but a cell holds {number(largest)}. In which unit (unit=元)?",
                (UNIT,),
            )
        unit = None
    inputs.file_unit, inputs.unitless_file = unit, unit is None
    if inputs.unit is None:
        inputs.note(
            "表里没有写金额单位，结果的单位与表中相同。", "The table states no unit; results are in its own."
        )


def _line(inputs: Inputs) -> Field:
    """The input from which the flows start."""
    return REVENUE if inputs.has(REVENUE) else CASH_FLOW


def from_table(inputs: Inputs) -> CashFlows | None:
    file = latest(inputs, TABLE)
    if file is None or inputs.has(_line(inputs)):
        return None
    if given := [each.name for each in (*COSTS, REVENUE_GROWTH, COST_GROWTH) if inputs.has(each)]:
        raise UserError(
            f"表里已是净现金流，不能再另给{given[0].zh}。请改表，或直接给出各项数字。",
            f"The table's flows are net already, so the {given[0].en} cannot be applied. Change the table.",
        )
    table = read_cash_flows(file.name, read_grids(file), inputs.word(ROW))
    use_unit_of_file(inputs, table)
    for note in table.notes:
        inputs.note(*note)
    if inputs.has(YEARS):
        years = inputs.whole(YEARS, len(table.flows))
        table.terminal = table.terminal if years == len(table.flows) else ZERO
        del table.flows[years:], table.labels[years:]
    if inputs.has(GROWTH):
        inputs.note(
            "表里已有逐年现金流，没有用到增长率。", "The table has each year's flow, so growth was not used."
        )
    return table


def _goes_on(inputs: Inputs) -> bool:
    """Whether the typed flows only begin the forecast."""
    return len(inputs.amounts(_line(inputs))) < 2 or any(map(inputs.has, (*GROWTHS, NO_GROWTH)))


def _end_of_stages(inputs: Inputs) -> int | None:
    stages = stages_of(inputs)
    return stages[-1].last if len(stages) > 1 else None


def _cost(inputs: Inputs, cost: Field, gross: list[Decimal]) -> list[Decimal]:
    if inputs.is_percentage(cost):
        inputs.require(REVENUE)
        return [income * inputs.share(cost) for income in gross]
    if inputs.has(REVENUE_GROWTH) and not inputs.has(GROWTH):
        inputs.require(COST_GROWTH)
    if inputs.word(PER) in _TIMES_A_YEAR or inputs.has(BASE_YEAR):
        raise UserError(
            "有成本时，请把收入和成本都按第 1 年的全年金额给出。",
            "With costs, give revenue and costs as year 1's amounts, for the whole year.",
        )
    return carried_forward([abs(inputs.amount(cost))], stages_of(inputs, COST_GROWTH), len(gross))


def from_words(inputs: Inputs) -> CashFlows:
    flows, stages = inputs.amounts(_line(inputs)) or [ZERO], stages_of(inputs, REVENUE_GROWTH)
    if (times := _TIMES_A_YEAR.get(inputs.word(PER), 1)) > 1:
        given = inputs.money(flows[0])
        inputs.note(f"年现金流按 {given} × {times} 计。", f"A year's flow is taken as {given} × {times}.")
        flows[0] *= times
    if inputs.has(BASE_YEAR) and len(flows) == 1 and (growth := growth_in(stages, 1)):
        given = inputs.money(flows[0])
        inputs.note(
            f"首年现金流是去年的 {given} 再增长一年。", f"Year 1 is last year's {given}, grown a year."
        )
        flows[0] *= 1 + growth
    if len(flows) > MAX_YEARS:
        raise UserError(f"最多 {MAX_YEARS} 年。", f"At most {MAX_YEARS} years.")
    opening = flows[:1] if len(flows) > 1 and flows[0] < 0 and not inputs.has(COST) else []
    listed = len(flows) - len(opening)
    years = inputs.whole(YEARS, MAX_YEARS) if inputs.has(YEARS) else _end_of_stages(inputs) or listed
    if years < listed or (listed > 1 and (inputs.has(GROWTH) if years == listed else not _goes_on(inputs))):
        raise UserError(
            f"给了 {len(flows)} 笔现金流，与年限或增长率对不上。请逐年列全，或给出之后的增长率和总年限。",
            f"{len(flows)} cash flows do not go with the years or growth given. List every year's flow, "
            "or give the growth after them and the years in all.",
        )
    gross = carried_forward(flows[len(opening) :], stages, years)
    costs = {each: _cost(inputs, each, gross) for each in COSTS if inputs.has(each)}
    flows = opening + [
        income - sum(spent, ZERO) for income, *spent in zip(gross, *costs.values(), strict=True)
    ]
    labels = [inputs.t(f"第{n}年", f"Y{n}") for n in range(1, len(flows) + 1)]
    return CashFlows("", labels, flows, inputs.unit, lines={} if opening else {_line(inputs): gross} | costs)


def scaling(inputs: Inputs) -> Decimal:
    factor = 1 + inputs.rate(LEVEL, -100, 1000) if inputs.has(LEVEL) else Decimal(1)
    return factor * (inputs.whole(MULTIPLE, 1000) if inputs.has(MULTIPLE) else 1)


def adjust(inputs: Inputs, table: CashFlows) -> None:
    """Sets the terminal value, and applies a shock, a multiple, one-off sums and the share held, in turn."""
    if inputs.has(GAIN):
        cost = -table.opening if table.opening and not inputs.has(COST) else abs(inputs.amount(COST))
        gain = cost * inputs.number(GAIN) if inputs.is_percentage(GAIN) else inputs.amount(GAIN)
        table.terminal = cost + gain
    elif inputs.has(TERMINAL):
        table.terminal = inputs.amount(TERMINAL)
    if scaling(inputs) != 1 and min(table.flows) < 0:
        raise UserError(
            "有的年份现金流为负，整体按比例调整会连支出一起变。请逐年给出调整后的数。",
            "Some years are negative, and scaling would change those outlays too. Give each year's new flow.",
        )
    table.lines = table.lines or {CASH_FLOW: table.flows}
    flows = [flow * scaling(inputs) for flow in table.flows]
    for one_off in inputs.items(ONE_OFFS, OneOff):
        if not 1 <= one_off.year <= len(flows):
            raise UserError(
                f"第 {one_off.year} 年不在这 {len(flows)} 年之内。",
                f"Year {one_off.year} is not among the {len(flows)} years.",
            )
        flows[one_off.year - 1] += inputs.in_unit(one_off.amount)
    share = inputs.share(SHARE) if inputs.has(SHARE) else 1
    table.flows, table.terminal = [flow * share for flow in flows], table.terminal * share


def _adjustments(inputs: Inputs) -> list[str]:
    t, lines = inputs.t, []
    if inputs.has(LEVEL):
        change = inputs.rate(LEVEL, -100, 1000)
        lines.append(
            inputs.line(LEVEL, "+" * (change > 0) + percent(change))
            + t("（对比最初给的数，增长率不变）", " (from the flows first given; growth is unchanged)")
        )
    if inputs.has(MULTIPLE):
        lines.append(t("各年现金流 × ", "every year's flow × ") + str(inputs.whole(MULTIPLE, 1000)))
    lines += [
        t(f"第 {each.year} 年一次性 ", f"once, in year {each.year}, ")
        + inputs.money(inputs.in_unit(each.amount))
        for each in inputs.items(ONE_OFFS, OneOff)
    ]
    if inputs.has(SHARE):
        lines.append(
            inputs.line(SHARE, percent(inputs.share(SHARE)))
            + t(
                "（现金流和残值都按它计，买入价不按）", " (of the flows and terminal value, not of the price)"
            )
        )
    return lines


def _typed_lines(inputs: Inputs, table: CashFlows, yearly: bool) -> list[str]:
    t, line = inputs.t, _line(inputs)
    typed = inputs.amounts(line) or [ZERO]
    typed = typed[len(typed) > 1 and typed[0] == table.opening :]
    if len(typed) > 1:
        listed = t("、", "; ").join(map(number, typed))
        name = (
            t("第 1 年起的收入 ", "revenue from year 1: ")
            if line is REVENUE
            else t("第 1 年起的现金流 ", "cash flows from year 1: ")
        )
        lines = [name + f"{listed} {inputs.unit_label}".strip()]
    else:
        lines = [inputs.line(line, inputs.money(typed[0]))]
    for cost in filter(inputs.has, COSTS):
        by_share = inputs.is_percentage(cost)
        shown = (
            t("收入 × ", "revenue × ") + percent(inputs.share(cost))
            if by_share
            else inputs.money(inputs.amount(cost))
        )
        lines.append(t("减", "less ") + inputs.line(cost, shown))
    if line is REVENUE and not any(map(inputs.has, COSTS)):
        inputs.note(
            "没有给出成本，收入全额当作现金流。", "No costs were given, so all revenue is taken as cash flow."
        )
    if yearly and _goes_on(inputs):
        growths = (
            list(filter(inputs.has, GROWTHS))
            if inputs.has(REVENUE_GROWTH)
            else [GROWTH, *filter(inputs.has, [COST_GROWTH])]
        )
        lines += [inputs.line(each, describe_growth(inputs, len(typed), each)) for each in growths]
    return lines


def describe(inputs: Inputs, table: CashFlows, yearly: bool = True) -> list[str]:
    t, flows = inputs.t, table.flows
    if table.source:
        lines = [
            t(f"现金流取自 {table.source}", f"cash flows from {table.source}"),
            f"{table.labels[0]} {inputs.money(flows[0])} … {table.labels[-1]} {inputs.money(flows[-1])}",
        ]
    else:
        lines = _typed_lines(inputs, table, yearly)
    lines += _adjustments(inputs)
    if not yearly:
        return lines
    terminal = (
        inputs.money(table.terminal) if table.terminal else t("0（到期后不计永续）", "0 (no perpetuity)")
    )
    return [*lines, t(f"共 {len(flows)} 年", f"{len(flows)} years"), inputs.line(TERMINAL, terminal)]


def typed_needs(inputs: Inputs) -> list[Field]:
    if inputs.has(TERMINAL) and not inputs.has(_line(inputs)):
        return [YEARS]  # one sum at the end
    return [_line(inputs)] + [YEARS] * (_goes_on(inputs) and not _end_of_stages(inputs))


def require_plain_schedule(inputs: Inputs) -> None:
    if inputs.has(CASH_FLOW) and (inputs.has(REVENUE) or inputs.has(OPEX)):
        raise UserError(
            "现金流通常已扣除成本。请只给净现金流，或者给收入和运营成本。",
            "A cash flow is usually net of costs. Give either it, or revenue and operating costs.",
        )
    if inputs.has(COST_GROWTH) and not any(map(inputs.has, COSTS)):
        raise Missing.these(REVENUE, OPEX)
    listed = len(inputs.amounts(_line(inputs))) > 1
    if inputs.has(_line(inputs)) and (inputs.word(PER) in _TIMES_A_YEAR if listed else inputs.has(PACE)):
        raise UserError(
            "这里按整年计算，从第 1 年起。请逐年列出现金流（没有的年份写 0），或发一张表。",
            "I work in whole years from year 1. List each year's flow, 0 if none, or send a table.",
        )
    if inputs.has(HORIZON):
        reason = Text(
            "土地使用权和特许经营权都有期限，这里不算永续；到期后的价值请作为期末残值给出。",
            "Land-use rights and concessions end, so no perpetuity is valued; "
            "give any later value as terminal=.",
        )
        if not inputs.has(YEARS) and not inputs.files and not listed:
            ask = Missing.these(YEARS)
            raise Missing(reason.zh + ask.zh, f"{reason.en} {ask.en}", ask.fields)
        inputs.note(*reason)
