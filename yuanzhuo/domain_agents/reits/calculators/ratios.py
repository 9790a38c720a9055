"""A listed fund's price to NAV, and its leverage."""

from decimal import Decimal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import number, percent
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.checks import against
from yuanzhuo.domain_agents.reits.calculators.market import dated_price
from yuanzhuo.domain_agents.reits.fields import (
    CODE,
    MARKET_CAP,
    NET_ASSETS,
    PRICE,
    PRICE_DATE,
    REPORT_PERIOD,
    UNIT,
    UNITS,
    Kind,
    define,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, supply_balance

NAV = define(
    "nav",
    "每份净值",
    "NAV a unit",
    Kind.PRICE,
    "10.01元|10.01",
    r"(?:每份|单位|份额)净(?:值|资产)|净值|(?<![/a-z])nav(?: (?:per|a) unit)?",
)
FAIR_NAV = define(
    "fair_nav",
    "公允价值每份净值",
    "fair-value NAV a unit",
    Kind.PRICE,
    "10.0079元|10.0079",
    r"公允(?:价值)?(?:参考)?(?:份额|每份|单位)?(?:净值)?|fair[-_ ]value(?:[_ ]nav)?",
)
TOTAL_ASSETS = define(
    "total_assets",
    "总资产",
    "total assets",
    Kind.MONEY,
    "78.68亿|7.868bn",
    r"总资产|(?<!流动)资产[总合][额计值]|(?<!current )assets",
)
LIABILITIES = define(
    "liabilities",
    "总负债",
    "liabilities",
    Kind.MONEY,
    "8.64亿|864m",
    r"总负债|total liabilities|(?<!资产|流动|有息|其他|租赁|合同|金融|预计|得税)负债(?:总额"
    r"|合计)?(?![率和及])",
)
DEBT = define(
    "debt",
    "借款",
    "borrowings",
    Kind.MONEY,
    "8亿|800m",
    r"(?:对外|银行)?[借贷]款|有息负债|borrowings?|loans?",
)
ACQUISITION_DEBT = define(
    "acquisition_debt",
    "收购借款",
    "acquisition loans",
    Kind.MONEY,
    "8亿|800m",
    r"[收并]购[借贷]款|acquisition loans?",
)
NEW_DEBT = define(
    "new_debt", "拟新增借款", "planned new borrowing", Kind.MONEY, "5亿|500m",
    r"(?:再|新增|追加|增加|如果|假[如设])[借贷]款?|[借贷]款?(?= ?[\d.]+[万亿]元?(?:的话|呢|[之以]?后))"
    r"|borrow(?: another)?",
)  # fmt: skip


def _price_to_nav(inputs: Inputs) -> Result:
    t, shown = inputs.t, dated_price(inputs)
    if not any(map(inputs.has, (NAV, FAIR_NAV, NET_ASSETS))):
        shown += supply_balance(
            inputs,
            **(
                {"net_assets": NET_ASSETS}
                if inputs.has(MARKET_CAP) and not inputs.has(PRICE)
                else {"nav": NAV}
            ),
        )
    result = Result([], shown, t("P/NAV = 价格 ÷ 每份净值", "P/NAV = price ÷ NAV a unit"), {})

    def report(key: str, label: str, ratio: Decimal) -> None:
        side = t("溢价", "premium") if ratio >= 1 else t("折价", "discount")
        result.data[key] = ratio
        result.headline.append(
            t(
                f"{label}：{number(ratio, 4)}（{side} {percent(abs(ratio - 1))}）",
                f"{label}: {number(ratio, 4)} (a {side} of {percent(abs(ratio - 1))})",
            )
        )

    if inputs.has(MARKET_CAP) and not inputs.has(PRICE):
        inputs.require(NET_ASSETS)
        shown += [inputs.line(each, inputs.money(inputs.positive(each))) for each in (MARKET_CAP, NET_ASSETS)]
        result.formula = t("P/NAV = 市值 ÷ 净资产", "P/NAV = market value ÷ net assets")
        report("p_nav", "P/NAV", inputs.positive(MARKET_CAP) / inputs.positive(NET_ASSETS))
        return result
    from_totals = not inputs.has(NAV) and (
        inputs.has(NET_ASSETS) or (inputs.has(UNITS) and not inputs.has(FAIR_NAV))
    )
    inputs.require(PRICE, *([NET_ASSETS, UNITS] if from_totals else [NAV] * (not inputs.has(FAIR_NAV))))
    if from_totals:
        net, units = inputs.positive(NET_ASSETS), inputs.positive(UNITS)
        shown += [inputs.line(NET_ASSETS, inputs.money(net)), inputs.line(UNITS, inputs.units(units))]
        result.formula += t("；每份净值 = 净资产 ÷ 份额", "; NAV a unit = net assets ÷ units")
        result.data["nav_per_unit"] = net / units
    elif inputs.has(NAV):
        result.data["nav_per_unit"] = inputs.positive(NAV)
    if nav := result.data.get("nav_per_unit"):
        shown.append(inputs.line(NAV, inputs.per_unit(nav)))
        report("p_nav", "P/NAV", inputs.positive(PRICE) / nav)
    if inputs.has(FAIR_NAV):
        shown.append(inputs.line(FAIR_NAV, inputs.per_unit(inputs.positive(FAIR_NAV))))
        report(
            "p_fair_nav",
            t("按公允价值净值", "On fair-value NAV"),
            inputs.positive(PRICE) / inputs.positive(FAIR_NAV),
        )
    return result


def _leverage(inputs: Inputs) -> Result:
    t = inputs.t
    is_typed = any(map(inputs.has, (TOTAL_ASSETS, NET_ASSETS, LIABILITIES)))
    cited = [] if is_typed else supply_balance(inputs, total_assets=TOTAL_ASSETS, net_assets=NET_ASSETS)
    given = [each for each in (TOTAL_ASSETS, NET_ASSETS, LIABILITIES) if inputs.has(each)]
    if len(given) < 2:
        inputs.require(TOTAL_ASSETS, *[NET_ASSETS] * (LIABILITIES not in given))
    total = (
        inputs.positive(TOTAL_ASSETS)
        if inputs.has(TOTAL_ASSETS)
        else inputs.amount(NET_ASSETS) + inputs.amount(LIABILITIES)
    )
    net = inputs.amount(NET_ASSETS) if inputs.has(NET_ASSETS) else total - inputs.amount(LIABILITIES)
    if not 0 < net <= total:
        raise UserError(
            "净资产要大于 0，且不超过总资产，请核对数字和单位。",
            "Net assets must be above 0 and no more than total assets. Check the figures and units.",
        )
    if len(given) == 3 and abs(total - net - inputs.amount(LIABILITIES)) > total / 100:
        raise UserError(
            "总资产不等于净资产加负债，请核对，或只给其中两项。",
            "Total assets are not net assets plus liabilities. Check them, or give only two.",
        )
    if inputs.has(NEW_DEBT):
        total += inputs.amount(NEW_DEBT)
        inputs.note(
            "新增借款计入总资产，净资产不变。", "The new loan adds to total assets, and not to net assets."
        )
    ratio, room = total / net, net * rules.MAX_ASSETS_TO_NAV - total
    if room >= 0:
        finding = t(
            f"未超过 140% 的上限，净资产不变时总资产距上限 {inputs.money(room)}",
            f"Within the cap of 140%: at the same net assets, total assets are {inputs.money(room)} below it",
        )
    else:
        finding = t(
            f"已超过 140% 的上限，超出 {inputs.money(-room)}",
            f"Over the cap of 140% by {inputs.money(-room)}",
        )
    result = Result(
        [
            t("总资产 ÷ 净资产：", "Total assets ÷ net assets: ") + against(ratio, rules.MAX_ASSETS_TO_NAV),
            finding,
        ],
        cited
        + [
            inputs.line(each, inputs.money(inputs.amount(each)))
            for each in (*given, DEBT, NEW_DEBT, ACQUISITION_DEBT)
            if inputs.has(each)
        ],
        t(
            "杠杆 = 总资产 ÷ 净资产；空间 = 净资产 × 140% − 总资产",
            "leverage = total assets ÷ net assets; headroom = net assets × 140% − total assets",
        ),
        {"assets_to_nav": ratio, "headroom": room, "unit": inputs.unit and inputs.unit.name},
        [t("资产负债率（负债 ÷ 总资产）：", "Liabilities ÷ total assets: ") + percent(1 - net / total)],
    )
    most = result.data["acquisition_debt_cap"] = net * rules.MAX_ACQUISITION_DEBT
    line = t(
        "收购借款上限（净资产的 20%）：", "Cap on acquisition loans (20% of net assets): "
    ) + inputs.money(most)
    if inputs.has(ACQUISITION_DEBT):
        spare = most - inputs.amount(ACQUISITION_DEBT)
        line += (
            t("，还剩 ", ", with this left: ") if spare >= 0 else t("，已超出 ", ", exceeded by ")
        ) + inputs.money(abs(spare))
    result.headline.append(line)
    inputs.note(*rules.BORROWING)
    inputs.note(
        f"被动超过 140% 的，须在 2 日内披露（{rules.LEVERAGE.zh}）。",
        f"A passive breach of 140% is disclosed within 2 days ({rules.LEVERAGE.en}).",
    )
    if inputs.has(DEBT):
        result.details.append(
            t("借款 ÷ 总资产：", "Borrowings ÷ total assets: ")
            + percent(sum(inputs.amounts(NEW_DEBT), inputs.amount(DEBT)) / total)
        )
    return result


PRICE_TO_NAV = Calculator(
    "pnav",
    Text("P/NAV（折溢价）", "price to NAV"),
    r"p ?/? ?nav|p/?b|市净率|折溢价|[折溢]价|price[- ]to[- ](?:nav|book)|(?:premium|discount) to nav"
    r"|premium(?=\W*$)",
    (PRICE, NAV, FAIR_NAV, NET_ASSETS, UNITS, MARKET_CAP, PRICE_DATE, CODE, REPORT_PERIOD, UNIT),
    ((PRICE, NAV), (PRICE, FAIR_NAV), (PRICE, NET_ASSETS), (MARKET_CAP, NET_ASSETS)),
    Text(
        "价格7.542元（2026-08-04），净资产70.04亿，7亿份",
        "price=7.542 date=2026-08-04 net_assets=7.004bn units=700m",
    ),
    _price_to_nav,
    frozenset({TABLE}),
    harmless=r"率|还是(?=[折溢]价)|每份|一份|今天|期末|倍数?|premium|discount|or|ratio|per unit",
)
LEVERAGE = Calculator(
    "leverage",
    Text("杠杆", "leverage"),
    r"杠杆率?|(?:资产)?负债率|140%|还能借|(?:举债|借款|融资)空间|leverage|gearing|ltv",
    (TOTAL_ASSETS, NET_ASSETS, LIABILITIES, DEBT, NEW_DEBT, ACQUISITION_DEBT, CODE, REPORT_PERIOD, UNIT),
    ((TOTAL_ASSETS, NET_ASSETS), (TOTAL_ASSETS, LIABILITIES), (NET_ASSETS, LIABILITIES)),
    Text("总资产78.68亿，净资产70.04亿", "total_assets=7.868bn net_assets=7.004bn"),
    _leverage,
    harmless=r"超[过标限]?(?:了?没有?)?|还(?=[有剩]多)|剩?空间|上限|触及|突破|合规|符合|要求|红线|期末|合并|ratio"
    r"|headroom|within",
)
