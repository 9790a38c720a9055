"""A DCF as a workbook whose value follows its assumptions."""

from decimal import Decimal

from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.spreadsheets import MONEY, PERCENT, Formula, Sheet, Styled, Value, workbook
from yuanzhuo.domain_agents.reits import flow_fields as of
from yuanzhuo.domain_agents.reits.calculators.flows import scaling
from yuanzhuo.domain_agents.reits.calculators.growth import growth_in, stages_of
from yuanzhuo.domain_agents.reits.fields import Field
from yuanzhuo.domain_agents.reits.inputs import Inputs, Result
from yuanzhuo.domain_agents.reits.readers.cashflows import CashFlows
from yuanzhuo.domain_agents.reits.values import OneOff, Stage

_INPUT_BLUE = "#0000ff"
_Row = list[Value | Styled]


class _Book:
    def __init__(self, inputs: Inputs, years: list[str]) -> None:
        t = inputs.t
        self.names = t("假设", "Assumptions"), t("现金流", "Flows")
        self.unit = inputs.unit.name if inputs.unit else ""
        self.assumptions: list[_Row] = [[t("项目", "Item"), t("数值", "Value"), t("单位", "Unit")]]
        self.flows: list[_Row] = [[t("年份", "Year"), t("期数", "Period")]]
        self.flows += [[label, n] for n, label in enumerate(years, 1)]
        self._cells: dict[str, str] = {}

    def assume(self, name: str, value: Decimal, layout: str) -> str:
        """Its cell, for use in formulas."""
        if name not in self._cells:
            self.assumptions.append(
                [name, Styled(value, layout, colour=_INPUT_BLUE), self.unit * (layout == MONEY)]
            )
            self._cells[name] = f"'{self.names[0]}'!$B${len(self.assumptions)}"
        return self._cells[name]

    def column(self, name: str, values: list[Decimal], formulas: list[str], layout: str = MONEY) -> str:
        """Its letter. A formula may name its `{row}` and the cell `{above}`. A year with none is typed."""
        letter = chr(ord("A") + len(self.flows[0]))
        self.flows[0].append(name + f"（{self.unit}）" * bool(self.unit and layout == MONEY))
        for row, (value, formula) in enumerate(zip(values, formulas, strict=True), 2):
            live = Formula("=" + formula.format(row=row, above=f"{letter}{row - 1}"), value)
            self.flows[row - 1].append(
                Styled(live, layout) if formula else Styled(value, layout, colour=_INPUT_BLUE)
            )
        return letter


def _add_line(book: _Book, inputs: Inputs, table: CashFlows, line: Field, first_line: str) -> str:
    lang, amounts = inputs.lang, table.lines[line]
    names = {of.CASH_FLOW: inputs.t("现金流", "Cash flow"), of.REVENUE: inputs.t("收入", "Revenue")}
    title, typed = names.get(line, line.name.of(lang)), len(inputs.amounts(line))
    if table.source or not typed or typed >= len(amounts):
        return book.column(title, amounts, [""] * len(amounts))
    if inputs.is_percentage(line):
        share = book.assume(title + inputs.t("占收入", " ÷ revenue"), inputs.share(line), PERCENT)
        return book.column(title, amounts, [f"{first_line}{{row}}*{share}"] * len(amounts))
    own = of.COST_GROWTH if line in of.COSTS else of.REVENUE_GROWTH
    stages = stages_of(inputs, own) or [Stage(1, None, Decimal(0))]
    first = [book.assume(line.name.of(lang), amounts[0], MONEY)] if typed == 1 else [""] * typed
    if stages == [Stage(1, None, stages[0].rate)]:
        growth = book.assume((own if inputs.has(own) else of.GROWTH).name.of(lang), stages[0].rate, PERCENT)
    else:
        rates = [
            growth_in(stages, year) if year > typed else Decimal(0) for year in range(1, len(amounts) + 1)
        ]
        growth = (
            book.column(
                inputs.t(f"增长率（{title}）", f"Growth ({title})"), rates, [""] * len(rates), PERCENT
            )
            + "{row}"
        )
    return book.column(title, amounts, first + [f"{{above}}*(1+{growth})"] * (len(amounts) - typed))


def dcf_workbook(inputs: Inputs, table: CashFlows, early: Decimal, result: Result) -> Attachment:
    t, lang, years = inputs.t, inputs.lang, len(table.flows)
    book, rate = _Book(inputs, table.labels), result.data["rate"]
    rate_cell = book.assume(of.RATE.name.of(lang), rate, PERCENT)
    letters: list[str] = []
    for line in table.lines:
        letters.append(_add_line(book, inputs, table, line, "".join(letters[:1])))
    net = "-".join(f"{letter}{{row}}" for letter in letters)
    if scaling(inputs) != 1:
        net = f"({net})*" + book.assume(t("现金流倍数", "Multiple of the flows"), scaling(inputs), "0.00##")
    if one_offs := inputs.items(of.ONE_OFFS, OneOff):
        sums = [
            sum((inputs.in_unit(o.amount) for o in one_offs if o.year == n), Decimal(0))
            for n in range(1, years + 1)
        ]
        net += "+" + book.column(of.ONE_OFFS.name.of(lang), sums, [""] * years) + "{row}"
    share, held = Decimal(1), ""
    if inputs.has(of.SHARE) and (share := inputs.share(of.SHARE)):
        held = "*" + book.assume(of.SHARE.name.of(lang), share, PERCENT)
    flows = book.column(t("净现金流", "Net cash flow"), table.flows, [f"({net}){held}"] * years)
    earlier = book.assume(
        t("提前年数（年末 0，年中 0.5，年初 1）", "Years early (end 0, mid 0.5, start 1)"), early, "0.0"
    )
    factors = [(1 + rate) ** (early - n) for n in range(1, years + 1)]
    factor = book.column(
        t("折现系数", "Discount factor"),
        factors,
        [f"1/(1+{rate_cell})^(B{{row}}-{earlier})"] * years,
        "0.0000",
    )
    present = [flow * each for flow, each in zip(table.flows, factors, strict=True)]
    last = book.column(t("现值", "Present value"), present, [f"{flows}{{row}}*{factor}{{row}}"] * years)
    terminal = book.assume(of.TERMINAL.name.of(lang), table.terminal / (share or 1), MONEY)
    total = f"=SUM('{book.names[1]}'!{last}2:{last}{years + 1})+{terminal}{held}/(1+{rate_cell})^{years}"
    book.assumptions.append(
        [t("估值", "Valuation"), Styled(Formula(total, result.data["value"]), MONEY, bold=True), book.unit]
    )
    notes = [t("蓝色的数可以改。", "The blue figures may be changed."), *inputs.notes]
    book.assumptions.append([])
    book.assumptions.extend([note] for note in notes)
    return Attachment(
        "dcf.xlsx", workbook([Sheet(book.names[0], book.assumptions), Sheet(book.names[1], book.flows)])
    )
