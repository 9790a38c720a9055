"""The distributable amount: checked in a report, or built from typed figures."""

from dataclasses import replace
from decimal import Decimal

from yuanzhuo.core.figures import number
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.fields import CODE, REPORT_PERIOD, UNIT, UNITS, Field, Kind, Missing, define
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.bridge import Bridge, Line
from yuanzhuo.domain_agents.reits.readers.report import Report
from yuanzhuo.domain_agents.reits.readers.sources import REPORT, report_at_hand


def _money(key: str, zh: str, en: str, example: str, labels: str) -> Field:
    return define(key, zh, en, Kind.MONEY, example, labels)


NET_PROFIT = _money(
    "net_profit",
    "合并净利润",
    "net profit",
    "3032万|30.32m",
    r"(?:合并)?净?(?:利润|亏损)|net (?:income|loss)|profit",
)
ADD_BACKS = (
    _money(
        "depreciation",
        "折旧和摊销",
        "depreciation and amortisation",
        "9567万|95.67m",
        r"折旧(?:[和及与、]?摊销)?|摊销|d&a|dep_amort",
    ),
    _money("interest", "利息支出", "interest expense", "471万|4.71m", r"利息(?:支出|费用)?"),
    _money("tax", "所得税费用", "income tax", "0", r"所得税(?:费用)?"),
)
_MOVED = r"(?:项目|账款)?的?(?:变动|增加|减少|上升|下降)?"
_RECEIVABLES = _money(
    "receivables", "应收项目变动", "change in receivables", "588万|5.88m",
    rf"应收(?:[和及与、]?应付)?{_MOVED}",
)  # fmt: skip
CHANGES = (
    replace(_RECEIVABLES, negated_by=r"增加|上升|increase|rose"),  # more owed to us is less cash
    _money("payables", "应付项目变动", "change in payables", "-343万|-3.43m", f"应付{_MOVED}"),
    define(
        "additions",
        "其他调增",
        "other additions",
        Kind.MONEY,
        "100万|1m",
        r"调增项?|期初现金(?:余额)?|opening cash",
        many=True,
    ),
)
OUTFLOWS = (
    _money(
        "interest_tax_paid",
        "支付的利息及所得税",
        "interest and tax paid",
        "478万|4.78m",
        r"(?:支付|已付)的?(?:利息|所得税|息税)(?:[及和与]所得税)?(?:费用)?|interest and tax(?:es)? paid",
    ),
    _money(
        "principal",
        "偿还借款本金",
        "principal repaid",
        "2921万|29.21m",
        r"偿?还(?:借款|贷款)?(?:支付的)?本金?|本金|偿还借款",
    ),
    _money(
        "capex", "资本性支出", "capital expenditure", "100万|1m", r"资本性?[支开][出支]|capital expenditure"
    ),
    _money("reserve", "预留", "reserves", "100万|1m", r"预留(?:的?(?:运营)?(?:费用|支出|资金|款))?|reserves"),
    define("deductions", "其他调减", "other deductions", Kind.MONEY, "100万|1m", r"调减项?", many=True),
)


def _result(inputs: Inputs, bridge: Bridge, units: Decimal | None) -> Result:
    """`units` is in the same scale as the money."""
    t = inputs.t

    def listed(lines: list[Line]) -> list[str]:
        return [
            f"{'−' if amount < 0 else '+'} {label[:40]} {number(abs(amount))}"
            for label, amount in lines
            if amount
        ]

    profit = bridge.to_ebitda[0].amount
    result = Result(
        [
            t("可供分配金额：", "Distributable amount: ") + inputs.money(bridge.total),
            t("合并净利润：", "Net profit: ") + inputs.money(profit),
        ],
        [],
        t(
            "净利润 + 折旧和摊销 + 利息支出 + 所得税 = EBITDA，再加调增项、减调减项",
            "net profit + D&A + interest + tax = EBITDA, then the listed adjustments",
        )
        + t(f"（{rules.DISTRIBUTABLE.zh}）", f" ({rules.DISTRIBUTABLE.en})"),
        {
            "net_profit": profit,
            "distributable": bridge.total,
            "ebitda": bridge.ebitda,
            "unit": inputs.unit and inputs.unit.name,
        },
        [
            t("合并净利润 ", "Net profit ") + number(profit),
            *listed(bridge.to_ebitda[1:]),
            *[f"= EBITDA {number(bridge.ebitda)}"] * (len(bridge.to_ebitda) > 1),
            *listed(bridge.adjustments),
            t("= 各行合计 ", "= Sum of the rows ") + number(bridge.total),
        ],
    )
    if len(bridge.to_ebitda) == 1:
        result.data["ebitda"] = None
    if units:
        result.data["per_unit"] = bridge.printed_total / units
        result.headline.append(
            t("每份：", "For one unit: ") + number(bridge.printed_total / units, 4) + t(" 元", " yuan")
        )
    return result


def _check_report(inputs: Inputs, name: str, report: Report) -> Result:
    t, bridge, scale = inputs.t, report.bridge, report.unit.scale
    inputs.file_unit = report.unit
    result = _result(inputs, bridge, report.units and report.units / scale)
    printed, gap = inputs.money(bridge.printed_total), inputs.money(bridge.total - bridge.printed_total)
    result.headline[0] = t("报告披露的可供分配金额：", "Distributable amount as reported: ") + printed
    result.headline.insert(
        1,
        t("✅ 核对一致：各行合计与披露数分毫不差", "✅ It ties: the rows add up to it exactly")
        if bridge.ties
        else t(
            f"❌ 核对不一致：各行合计 {inputs.money(bridge.total)}，相差 {gap}。请对照原表，"
            "确认下面各行没有读错",
            f"❌ It does not tie: the rows add up to {inputs.money(bridge.total)}, a gap of {gap}. "
            "Compare the rows below with the page",
        ),
    )
    for label, ours, theirs in (
        ("EBITDA", bridge.ebitda, bridge.printed_ebitda),
        (t("汇总表的本期金额", "The summary's amount"), bridge.printed_total, report.summary),
    ):
        if theirs is not None and theirs != ours:
            inputs.note(
                f"{label}在报告里是 {number(theirs)}，与计算过程的 {number(ours)} 不符。",
                f"{label} is printed as {number(theirs)}, against {number(ours)} in the calculation.",
            )
    pages = "–".join(map(str, dict.fromkeys(report.pages)))
    result.inputs = [
        t(f"{name} 第 {pages} 页", f"{name}, p. {pages}"),
        f"{report.name} {report.code}".strip(),
    ]
    if report.period:
        result.inputs.append(t("报告期 ", "period ") + " ~ ".join(map(str, report.period)))
    if report.year_to_date is not None:
        result.headline.append(
            t("本年累计（披露数）：", "Year to date, as reported: ") + inputs.money(report.year_to_date)
        )
    result.inputs.append(inputs.line(UNIT, inputs.unit_label))
    in_yuan = {
        key: value * scale for key in ("net_profit", "ebitda") if (value := result.data[key]) is not None
    }
    result.data |= in_yuan | {
        "distributable": bridge.printed_total * scale,
        "ties": bridge.ties,
        "sum": bridge.total * scale,
        "unit": "元",
        "code": report.code or None,
        "period": [day.isoformat() for day in report.period] if report.period else None,
        "rows": [
            {"label": label, "amount": amount * scale}
            for label, amount in bridge.to_ebitda + bridge.adjustments
        ],
    }
    return result


def _distributable(inputs: Inputs) -> Result:
    if found := report_at_hand(inputs, required=not inputs.has(NET_PROFIT)):
        return _check_report(inputs, *found)
    if not inputs.has(NET_PROFIT):
        ask = Missing.these(NET_PROFIT, *ADD_BACKS)
        raise Missing(
            "请发基金的季报（PDF），或直接给出数字。" + ask.zh,
            "Send the fund's quarterly report (PDF), or figures. " + ask.en,
            ask.fields,
        )
    inputs.require(*ADD_BACKS)

    def lines(fields: tuple[Field, ...]) -> list[Line]:
        return [
            Line(f.name.of(inputs.lang), -abs(amount) if f in OUTFLOWS else amount)
            for f in fields
            for amount in inputs.amounts(f)
        ]

    bridge = Bridge(lines((NET_PROFIT, *ADD_BACKS)), None, lines(CHANGES + OUTFLOWS), Decimal(0))
    if not bridge.adjustments:
        inputs.note(
            "没有给出调整项（资本性支出、还本付息、预留等），结果只是 EBITDA。",
            "No adjustments (capex, debt service, reserves) were given, so this is only EBITDA.",
        )
    result = _result(
        inputs,
        bridge._replace(printed_total=bridge.total),
        inputs.positive(UNITS) if inputs.has(UNITS) else None,
    )
    result.inputs = [
        inputs.t("见以上各行", "the rows above"),
        inputs.line(UNIT, inputs.unit_label) if inputs.unit else "",
    ]
    return result


DISTRIBUTABLE = Calculator(
    "distributable",
    Text("可供分配金额", "distributable amount"),
    r"可供?分配(?:金额)?|distributable",
    (NET_PROFIT, *ADD_BACKS, *CHANGES, *OUTFLOWS, UNITS, CODE, REPORT_PERIOD, UNIT),
    ((NET_PROFIT, ADD_BACKS[0]),),
    Text("（附上基金的季报 PDF）", "(with a fund's quarterly report)"),
    _distributable,
    frozenset({REPORT}),
    harmless=r"本期|(?:全年|本年)(?=净利润)|加回|扣[除掉减]|减去(?=\D)"
    r"|对得上|一致|ties?|adds? up|amount",
    describes_a_file=True,
)
