"""The yearly flows that a valuation and an IRR share: typed, or read from a table."""

from decimal import Decimal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import number
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators.formulas import ZERO
from yuanzhuo.domain_agents.reits.calculators.growth import (
    carried_forward,
    describe_growth,
    growth_in,
    stages_of,
)
from yuanzhuo.domain_agents.reits.fields import (
    CASH_FLOW,
    COST,
    GROWTH,
    MAX_YEARS,
    NO_GROWTH,
    PACE,
    RATE,
    ROW,
    TERMINAL,
    UNIT,
    YEARS,
    Field,
    Missing,
    choice,
)
from yuanzhuo.domain_agents.reits.inputs import SURELY_YUAN, Inputs
from yuanzhuo.domain_agents.reits.readers.cashflows import CashFlows, read_cash_flows
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.dated import DatedFlows
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, latest
from yuanzhuo.domain_agents.reits.sentences.schedules import AT_COST

HORIZON = choice("horizon", "期限", "horizon", "永续|perpetual", perpetual=r"永续|perpetu\w+|forever")
# Not of a rent a square metre, a cost, or a count of cars.
_OF_A_SUM = (
    r"(?=(?:(?!成本|支出|费用|(?:运营|管理|物业)费|[车客人]流)[^,;。]){0,12}"
    r"(?:\d ?[万亿]|\d,?\d{3}(?![\d万亿])|[十百千]万)(?![辆车人次吨度平]))"
)
PER = choice(
    "per", "现金流的周期", "period of the cash flow", "每月|month",
    month=rf"(?:每个?月|月均|月(?=[租净现收])){_OF_A_SUM}|(?<=[万亿])元?[/每]月|monthly|(?:a|per|each) month",
    quarter=rf"每个?季度?{_OF_A_SUM}|(?<=[万亿])元?[/每]季|quarterly|(?:a|per|each) quarter",
    half=rf"每半年{_OF_A_SUM}|(?<=[万亿])元?[/每]半年|semi-?annual(?:ly)?|every (?:six|6) months",
    day=rf"(?:每[天日]|日均){_OF_A_SUM}|(?<=[万亿])元?[/每][天日]|daily|(?:a|per|each) day",
    year=r"按年|年(?=净?现金流)",
)  # fmt: skip
TIMING = choice(
    "timing", "现金流时点", "timing", "年中|mid",
    mid=r"年中|期中|mid[- ]?year",
    start=r"每年年?初(?![^,;。]{0,4}[投买购])|(?<![\d今去明])[年期]初(?=折现|收|付|到账|流入|现金流|\W|$)"
    r"|in advance|(?:start|beginning) of (?:each|the) year",
    end=r"[年期]末折现|year[- ]end",
)  # fmt: skip
BASE_YEAR = choice(
    "base", "现金流的年份", "year of the cash flow", "去年|last",
    last=r"(?:去年|上一?年度?)(?=[^,;。\d]{0,4}(?:现金流|noi|收[入益]|分[配红]))|last year'?s?",
)  # fmt: skip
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


def from_table(inputs: Inputs) -> CashFlows | None:
    file = latest(inputs, TABLE)
    if file is None or inputs.has(CASH_FLOW):
        return None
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
    return len(inputs.amounts(CASH_FLOW)) < 2 or inputs.has(GROWTH) or inputs.has(NO_GROWTH)


def _end_of_stages(inputs: Inputs) -> int | None:
    stages = stages_of(inputs)
    return stages[-1].last if len(stages) > 1 else None


def from_words(inputs: Inputs) -> CashFlows:
    flows, stages = inputs.amounts(CASH_FLOW) or [ZERO], stages_of(inputs)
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
    flows = opening + carried_forward(flows[len(opening) :], stages, years)
    return CashFlows(
        "", [inputs.t(f"第{n}年", f"Y{n}") for n in range(1, len(flows) + 1)], flows, inputs.unit
    )


def terminal_value(inputs: Inputs, table: CashFlows) -> Decimal:
    if inputs.word(TERMINAL) == AT_COST:
        return -table.opening if table.opening and not inputs.has(COST) else abs(inputs.amount(COST))
    return inputs.amount(TERMINAL) if inputs.has(TERMINAL) else table.terminal


def describe(inputs: Inputs, table: CashFlows) -> list[str]:
    t, flows = inputs.t, table.flows
    if table.source:
        lines = [
            t(f"现金流取自 {table.source}", f"cash flows from {table.source}"),
            f"{table.labels[0]} {inputs.money(flows[0])} … {table.labels[-1]} {inputs.money(flows[-1])}",
        ]
    elif len(inputs.amounts(CASH_FLOW)) > 1:
        listed = inputs.lang.pick("、", "; ").join(number(flow) for flow in flows)
        lines = [
            t("第 1 年起的现金流 ", "cash flows from year 1: ") + f"{listed} {inputs.unit_label}".strip()
        ]
    else:
        lines = [inputs.line(CASH_FLOW, inputs.money(flows[0]))]
    if not table.source and _goes_on(inputs):
        typed = inputs.amounts(CASH_FLOW)
        given = max(len(typed) - (typed[:1] == [table.opening]), 1)
        lines.append(inputs.line(GROWTH, describe_growth(inputs, given)))
    terminal = (
        inputs.money(table.terminal) if table.terminal else t("0（到期后不计永续）", "0 (no perpetuity)")
    )
    return [*lines, t(f"共 {len(flows)} 年", f"{len(flows)} years"), inputs.line(TERMINAL, terminal)]


def typed_needs(inputs: Inputs) -> list[Field]:
    if inputs.has(TERMINAL) and not inputs.has(CASH_FLOW):
        return [YEARS]  # one sum at the end
    return [CASH_FLOW] + [YEARS] * (_goes_on(inputs) and not _end_of_stages(inputs))


def require_plain_schedule(inputs: Inputs) -> None:
    listed = len(inputs.amounts(CASH_FLOW)) > 1
    if inputs.has(CASH_FLOW) and (inputs.word(PER) in _TIMES_A_YEAR if listed else inputs.has(PACE)):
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


FLOW_FIELDS = (
    CASH_FLOW,
    GROWTH,
    YEARS,
    TERMINAL,
    COST,
    RATE,
    HORIZON,
    NO_GROWTH,
    PER,
    PACE,
    TIMING,
    BASE_YEAR,
    ROW,
    UNIT,
)
