"""The distribution yield, which always names its denominator."""

from calendar import isleap
from datetime import date
from decimal import Decimal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.checks import yield_check
from yuanzhuo.domain_agents.reits.calculators.market import dated_price
from yuanzhuo.domain_agents.reits.fields import (
    ASSET,
    BOND,
    CODE,
    MARKET_CAP,
    PRICE,
    PRICE_DATE,
    REPORT_PERIOD,
    UNIT,
    UNITS,
    Kind,
    choice,
    define,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.sources import REPORT, TABLE, report_at_hand
from yuanzhuo.domain_agents.reits.values import Quantity

_PAYOUT = r"(?:可供?分配|分[红派]|派息)(?:金?额)?(?![率收])"
DISTRIBUTABLE = define(
    "distributable",
    "可供分配金额",
    "distributable amount",
    Kind.MONEY,
    "4.9亿|490m",
    rf"{_PAYOUT}|distributable(?: amount| income)?|distributions?(?! yield)",
    many=True,
)
APPRAISAL = define(
    "appraisal", "评估值或发行规模", "appraised value or offer size", Kind.MONEY, "10.5亿|1.05bn",
    r"评估[价净]?值|估值|(?:发行|募集)(?:规模|资金)|apprais(?:ed|al)(?: value)?|valuation|offer size",
)  # fmt: skip
YEAR_TO_DATE = define(
    "ytd",
    "本年累计可供分配金额",
    "year-to-date distributable amount",
    Kind.MONEY,
    "2.5亿|250m",
    rf"(?:[本今]年)?(?:累计|年初至今)的?(?:{_PAYOUT})?|(?:ytd"
    rf"|year[- ]to[- ]date)(?:[ _]distributable(?: amount)?)?",
)
PER_UNIT = define(
    "dpu",
    "每份分派",
    "distribution a unit",
    Kind.PRICE,
    "0.5元|0.5",
    rf"(?:每份|单位)(?:基金份额)?(?:全?年度?|每年)?(?:{_PAYOUT}|派|分)|每份(?= ?\d)|(?:dividend"
    r"|distribution)s? (?:per|a) (?:unit|share)|dividends?(?! yield)",
)
PER_TEN = define(
    "dpu10",
    "每10份分派",
    "distribution per 10 units",
    Kind.PRICE,
    "5元|5",
    rf"每 ?(?:10|十) ?份(?:基金份额)?(?:{_PAYOUT}|派发?(?:现金)?(?:红利)?|分)?|(?:(?:dividend"
    rf"|distribution)s? )?per (?:10|ten) units",
)
DAYS = define("days", "天数", "days", Kind.DAYS, "181天|181", r"天数")
ISSUE_PRICE = define(
    "issue_price", "发行价", "issue price", Kind.PRICE, "13.02元|13.02", r"发[行售]价格?|(?:ipo|offer) price"
)
PERIOD = choice(
    "period",
    "期间",
    "period",
    "单季|part",
    first_half=r"(?:20\d\d年?)?(?:上半年|h1)|first half",
    nine_months=r"前[三3]个?季度|first (?:nine|9) months",
    part=r"(?:[季中]报|半年报|[这本]次)(?=\D{0,8}(?:分[配红派]|派息)(?:金额)?[是为]? ?\d)"
    r"|(?:20\d\d年)?(?:第?[一二三四1-4]|[单本当上]个?)?季度?|半年|[单本当上]个?月"
    r"|\d[-~至到]\d\d?月(?!\d)|(?:20\d\d)?[qh][1-4]|quarter(?:ly)?"
    r"|half[- ]year|month(?:s|ly)?",
    year=r"(?:20\d\d年?|去年|今年)?(?:全年|年度)|full[- ]year",
)


_DAYS_SO_FAR = {"first_half": 181, "nine_months": 273}


def _fill_from_report(inputs: Inputs) -> tuple[list[str], str, int]:
    """The line that names the report, the fund's code, and the days of the report's year."""
    has_payout = any(map(inputs.has, (DISTRIBUTABLE, YEAR_TO_DATE, PER_UNIT, PER_TEN)))
    found = report_at_hand(inputs, required=not has_payout)
    if found is None:
        return [], "", 365
    file, report = found
    scale = report.unit.scale
    inputs.supply(DISTRIBUTABLE, Quantity(report.bridge.printed_total * scale, scale))
    inputs.supply(PERIOD, "part")
    if report.units:
        inputs.supply(UNITS, report.units)
    if report.period:
        start, end = report.period
        opened = max(date(end.year, 1, 1), report.founded or date.min)
        if report.year_to_date:
            inputs.supply(YEAR_TO_DATE, Quantity(report.year_to_date * scale, scale))
            inputs.supply(DAYS, (end - opened).days + 1)
        elif start <= opened:
            inputs.supply(DAYS, (end - start).days + 1)
    period = " ~ ".join(map(str, report.period or ()))
    line = inputs.t("取自 ", "from ") + " ".join(filter(None, [file, report.code, period]))
    return [line], report.code, 365 + bool(report.period and isleap(report.period[1].year))


def _payouts(inputs: Inputs) -> tuple[Decimal | None, Decimal | None, list[str]]:
    """The period's payout and the year's so far, each for one unit or else for the whole fund."""
    if inputs.has(PER_UNIT) or inputs.has(PER_TEN):
        each = inputs.number(PER_UNIT) if inputs.has(PER_UNIT) else inputs.number(PER_TEN) / 10
        return each, None, [inputs.line(PER_UNIT, trimmed(each, 6) + inputs.t(" 元", " yuan"))]
    period, so_far = (inputs.amount(f) if inputs.has(f) else None for f in (DISTRIBUTABLE, YEAR_TO_DATE))
    return (
        period,
        so_far,
        [
            inputs.line(f, inputs.money(inputs.amount(f)))
            for f in (DISTRIBUTABLE, YEAR_TO_DATE)
            if inputs.has(f)
        ],
    )


def _denominators(inputs: Inputs, per_unit: bool, shown: list[str]) -> dict[str, tuple[str, Decimal]]:
    """By the suffix of their keys in the data."""
    t, units, found = inputs.t, Decimal(1), {}
    if inputs.has(UNITS) and not per_unit:
        units = inputs.positive(UNITS)
        shown.append(inputs.line(UNITS, inputs.units(units)))
    if inputs.has(MARKET_CAP) and not per_unit:
        found[""] = (t("市值", "market value"), inputs.positive(MARKET_CAP))
        shown.append(inputs.line(MARKET_CAP, inputs.money(found[""][1])))
    elif inputs.has(PRICE):
        found[""] = (
            t("市价", "price") if per_unit else t("市值", "market value"),
            inputs.positive(PRICE) * units,
        )
    if inputs.has(ISSUE_PRICE) and (per_unit or inputs.has(UNITS)):
        name = t("发行价", "issue price") if per_unit else t("发行规模", "value at issue")
        found["_on_issue_price"] = (name, inputs.positive(ISSUE_PRICE) * units)
        shown.append(inputs.line(ISSUE_PRICE, inputs.per_unit(inputs.positive(ISSUE_PRICE))))
    return found


def _forecast(inputs: Inputs) -> Result:
    """The yields of the years to come, against the hurdle for an offer."""
    t = inputs.t
    if any(map(inputs.has, (YEAR_TO_DATE, PER_UNIT, PER_TEN, DAYS))) or inputs.word(PERIOD) not in (
        "",
        "year",
    ):
        raise UserError("请给出各年全年的可供分配金额。", "Give each year's whole distributable amount.")
    inputs.require(DISTRIBUTABLE)
    shown: list[str] = []
    if inputs.has(APPRAISAL):
        name, base = APPRAISAL.name.of(inputs.lang), inputs.positive(APPRAISAL)
        shown.append(inputs.line(APPRAISAL, inputs.money(base)))
        inputs.note(
            "有收购借款或溢价发行时，分母应换成评估净值或募集资金。",
            "With acquisition loans or a premium, the denominator should be the net value or the money "
            "raised.",
        )
    else:
        inputs.require(
            *(
                []
                if inputs.has(MARKET_CAP)
                else [UNITS]
                if inputs.has(PRICE) or inputs.has(ISSUE_PRICE)
                else [APPRAISAL]
            )
        )
        shown += dated_price(inputs)
        name, base = next(iter(_denominators(inputs, False, shown).values()))
    amounts = inputs.amounts(DISTRIBUTABLE)
    yields = [amount / base for amount in amounts]
    result = Result(
        [
            t("分派率：", "Yield: ")
            + inputs.lang.join(map(percent, yields))
            + t(f"（分母：{name} {inputs.money(base)}）", f" (on the {name} of {inputs.money(base)})")
        ],
        [*shown, inputs.line(DISTRIBUTABLE, inputs.lang.join(map(inputs.money, amounts)))],
        t(f"分派率 = 可供分配金额 ÷ {name}", f"yield = distributable amount ÷ {name}"),
        {"yield": yields[0], "yields": yields, "unit": inputs.unit and inputs.unit.name},
    )
    check = yield_check(inputs, yields, DISTRIBUTABLE)
    result.headline.append(check.line(inputs.lang))
    result.data["checks"] = [check.as_data(inputs.lang)]
    if inputs.has(BOND):
        result.data["hurdle"] = inputs.rate(BOND) + rules.YIELD_SPREAD
    return result


def _yield(inputs: Inputs) -> Result:
    t = inputs.t
    if inputs.has(APPRAISAL) or len(inputs.amounts(DISTRIBUTABLE)) > 1:
        return _forecast(inputs)
    shown, code, year_days = _fill_from_report(inputs)
    shown += dated_price(inputs, code)
    if not inputs.has(DAYS) and (usual := _DAYS_SO_FAR.get(inputs.word(PERIOD))):
        inputs.supply(DAYS, usual)
        inputs.note(
            f"期间按平年的 {usual} 天计。", f"The period is taken as {usual} days, as in a common year."
        )
    per_unit = inputs.has(PER_UNIT) or inputs.has(PER_TEN)
    by_value = inputs.has(MARKET_CAP) and not per_unit
    inputs.require(
        *[DISTRIBUTABLE] * (not per_unit and not inputs.has(YEAR_TO_DATE)),
        *[PRICE] * (not by_value and not inputs.has(ISSUE_PRICE)),
        *[UNITS] * (not by_value and not per_unit),
        *[DAYS] * inputs.has(YEAR_TO_DATE),
    )
    period, so_far, lines = _payouts(inputs)
    result = Result(
        [],
        shown + lines,
        t("分派率 = 可供分配金额 ÷（价格 × 份额）", "yield = distributable amount ÷ (price × units)"),
        {},
    )
    if per_unit:
        result.formula = t("分派率 = 每份分派 ÷ 价格", "yield = distribution a unit ÷ price")
    days = inputs.whole(DAYS, 366) if inputs.has(DAYS) else None
    partial_year = days is not None or inputs.word(PERIOD) == "part"
    for suffix, (name, base) in _denominators(inputs, per_unit, result.inputs).items():
        on = (
            t(f"（分母：{name} ", f" (on the {name} of ")
            + (inputs.per_unit(base) if per_unit else inputs.money(base))
            + t("）", ")")
        )
        if not suffix and not per_unit:
            result.data |= {"market_cap": base, "unit": inputs.unit and inputs.unit.name}
        if days:
            annual = (so_far if so_far is not None else period or Decimal(0)) / base / days * year_days
            result.data["annualised" + suffix] = annual
            result.headline.append(t("年化分派率：", "Annualised yield: ") + percent(annual) + on)
        if period is not None:
            result.data["yield" + suffix] = period / base
            label = (
                t("本期分派率（未年化）：", "Yield for the period (not annualised): ")
                if partial_year
                else t("分派率：", "Yield: ")
            )
            result.headline.append(label + percent(period / base) + on)
    whole_year = result.data.get("annualised", None if partial_year else result.data.get("yield"))
    if inputs.has(BOND) and whole_year is not None:
        spread = percent(whole_year - inputs.rate(BOND))
        result.headline.append(t("减国债收益率：", "Less the bond yield: ") + spread)
        result.inputs.append(inputs.line(BOND, percent(inputs.rate(BOND))))
    if days:
        result.inputs.append(inputs.line(DAYS, str(days)))
        result.formula += t(
            f"；年化 = 累计分派率 ÷ {days} × {year_days}",
            f"; annualised = year-to-date yield ÷ {days} × {year_days}",
        )
    elif partial_year:
        inputs.note(
            "要年化，请给出本年累计可供分配金额和天数；单季乘 4 会被季节性扭曲。",
            "To annualise, give ytd= and days=. A quarter times 4 is skewed by the season.",
        )
    elif not inputs.has(PERIOD):
        inputs.note(
            "金额按全年计；如果不是，请给出天数。",
            "The amount is taken as a full year's; if it is not, give days=.",
        )
    return result


YIELD = Calculator(
    "yield",
    Text("分派率", "distribution yield"),
    r"(?:净?现金流?)?分[派红](?:收益)?率|[派股]息率|(?:distribution |dividend )?(?<!bond )yield",
    (
        DISTRIBUTABLE,
        YEAR_TO_DATE,
        PER_UNIT,
        PER_TEN,
        PRICE,
        UNITS,
        MARKET_CAP,
        DAYS,
        ISSUE_PRICE,
        PERIOD,
        PRICE_DATE,
        APPRAISAL,
        BOND,
        ASSET,
        CODE,
        REPORT_PERIOD,
        UNIT,
    ),
    (
        *(
            (paid, base)
            for paid in (DISTRIBUTABLE, YEAR_TO_DATE, PER_UNIT, PER_TEN)
            for base in (PRICE, MARKET_CAP, ISSUE_PRICE, APPRAISAL)
        ),
    ),
    Text(
        "本年累计可供分配2.495亿，181天，7亿份，价格7.542元（2026-08-04）",
        "ytd=249.5m days=181 units=700m price=7.542 date=2026-08-04",
    ),
    _yield,
    frozenset({REPORT, TABLE}),
    harmless=r"(?:过去|最?近)(?:12个月|一年)|未来[两2]年(?=每年|\D*[\d.,]+[万亿元]*[、和与/,] ?\d)"
    r"|达不?达?标|门槛|符合|满足|要求|今天"
    r"|annuali[sz]ed|enough",
)
