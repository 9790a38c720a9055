"""A fund's prices and dividends, from a table."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import partial

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import formulas, plots
from yuanzhuo.domain_agents.reits.calculators.flows import describe, from_table
from yuanzhuo.domain_agents.reits.fields import (
    CODE,
    PRICE,
    PRICE_DATE,
    ROW,
    Kind,
    Missing,
    Unsuited,
    choice,
    define,
)
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, has_market, market_at_hand

_LONGEST_HOLIDAY = 15  # days

START = define("from", "起始日", "start", Kind.DATE, "2024-01-01", r"从|自|since")
END = define("to", "截止日", "end", Kind.DATE, "2024-12-31", r"到|至|截止|until")
YEAR = choice(
    "year",
    "年份",
    "year",
    "2024年|2024",
    **{str(y): rf"(?<![\d.]){y}(?: ?年(?! ?\d)|(?![-/.\d]| ?年))" for y in range(2021, 2046)},
)


def dated_price(inputs: Inputs, code: str = "") -> list[str]:
    """Takes the price from a table or what is held where none was typed, and describes it with its date."""
    day, source = inputs.day(PRICE_DATE), ""
    if not inputs.has(PRICE) and has_market(inputs):
        fund, files = market_at_hand(inputs, code)
        day = max((each for each in fund.prices if each <= (day or date.max)), default=None)
        if day is None:
            raise Missing(
                f"{'、'.join(files)} 里没有可用的收盘价，请给出价格。",
                f"{', '.join(files)} has no close to use. Give price=.",
                (PRICE,),
            )
        inputs.supply(PRICE, fund.prices[day])
        source = inputs.t(f" {fund.code} 收盘", f" close of {fund.code}")
    if not inputs.has(PRICE):
        return []
    when = f"{day}{source}" if day else inputs.t("未注明日期", "date not given")
    return [
        inputs.line(PRICE, inputs.per_unit(inputs.positive(PRICE))) + inputs.t(f"（{when}）", f" ({when})")
    ]


def _flow_chart(inputs: Inputs) -> Result:
    table = from_table(inputs)
    assert table  # the caller has seen the file
    chart = partial(plots.flow_chart, inputs.lang, inputs.unit_label, table.labels, table.flows)
    total = sum(table.flows, Decimal(0))
    headline = inputs.t("现金流合计（未折现）：", "Sum of the flows, undiscounted: ") + inputs.money(total)
    return Result([headline], describe(inputs, table)[:-1], "", {"sum": total}, charts=[chart])


def _chart(inputs: Inputs) -> Result:
    t = inputs.t
    if not has_market(inputs):
        if held := inputs.held:
            raise held.lacks(Text("收盘价或分红", "close or dividend"))
        raise Missing(
            "请发一张表（xlsx 或 csv），含日期列，以及收盘价或每份分红列。",
            "Send a table (xlsx or csv) with dates, and closing prices or dividends.",
        )
    try:
        (fund, names), year = market_at_hand(inputs), int(inputs.word(YEAR) or 0)
    except Unsuited:
        with suppress(Unsuited):
            return _flow_chart(inputs)
        raise
    start = inputs.day(START) or (date(year, 1, 1) if year else date.min)
    end = inputs.day(END) or (date(year, 12, 31) if year else date.max)
    # A year's change runs from the last close before it, and not from its first day's.
    base = max((day for day in fund.prices if 0 <= (start - day).days <= _LONGEST_HOLIDAY), default=None)
    opening = (base, fund.prices[base]) if base else None
    fund.prices, fund.dividends = (
        {day: each[day] for day in sorted(each) if start <= day <= end}
        for each in (fund.prices, fund.dividends)
    )
    if not fund.prices and not fund.dividends:
        raise UserError("这段时间没有数据。", "There is no data for those dates.")
    result = Result(
        [],
        [t("取自 ", "from ") + inputs.lang.join(names)],
        "",
        {"code": fund.code or None},
        charts=[partial(plots.market_chart, inputs.lang, fund)],
    )
    lines, formula = result.headline, []
    lines += [f"{fund.code} {fund.name}".strip()] if fund.code else []
    if fund.dividends:
        paid, last = sum(fund.dividends.values(), Decimal(0)), max(fund.dividends)
        result.data["dividends"] = paid
        lines.append(
            t(
                f"分红 {len(fund.dividends)} 次，合计 {trimmed(paid, 6)} 元/份；"
                f"最近一次 {trimmed(fund.dividends[last], 6)} 元（{last}）",
                f"{len(fund.dividends)} dividends, {trimmed(paid, 6)} yuan a unit in all; "
                f"the last was {trimmed(fund.dividends[last], 6)} ({last})",
            )
        )
        formula.append(t("合计 = Σ 每份分红", "total = Σ dividends a unit"))
    if fund.prices:
        within, prices = fund.prices, fund.prices | dict([opening] if opening else [])
        first, last = min(prices), max(prices)
        if start != date.min and not opening:
            inputs.note(
                f"没有 {start} 之前的收盘价，涨跌从 {first} 算起。",
                f"There is no close just before {start}, so the change runs from {first}.",
            )
        days = {
            Text("最新收盘", "Last close"): last,
            Text("期初", "First"): first,
            Text("最高", "High"): max(within, key=prices.__getitem__),
            Text("最低", "Low"): min(within, key=prices.__getitem__),
        }
        lines += [
            t(
                f"{name.zh}：{trimmed(prices[day])} 元（{day}）",
                f"{name.en}: {trimmed(prices[day])} yuan ({day})",
            )
            for name, day in days.items()
        ]
        result.data |= {
            "price": prices[last],
            "date": last.isoformat(),
            "price_return": prices[last] / prices[first] - 1,
        }
        lines.append(
            t("价格涨跌（不含分红）：", "Price change, without dividends: ")
            + percent(result.data["price_return"])
        )
        formula.append(t("涨跌 = 期末价 ÷ 期初价 − 1", "change = last ÷ first − 1"))
        if paid_since := [(day, value) for day, value in fund.dividends.items() if first < day <= last]:
            total = (prices[last] + sum(value for _, value in paid_since)) / prices[first] - 1
            result.data |= {
                "total_return": total,
                "xirr": formulas.xirr([(first, -prices[first]), *paid_since, (last, prices[last])]),
            }
            lines.append(
                t(
                    f"含分红总回报：{percent(total)}，XIRR {percent(result.data['xirr'])}",
                    f"Total return: {percent(total)}, XIRR {percent(result.data['xirr'])}",
                )
            )
            formula.append(
                t(
                    "总回报 =（期末价 + 期间分红）÷ 期初价 − 1，除息日视为到账日",
                    "total return = (last + dividends) ÷ first − 1, each paid on its ex-date",
                )
            )
    result.formula = t("；", "; ").join(formula)
    return result


CHART = Calculator(
    "chart",
    Text("价格与分红图", "chart of prices and dividends"),
    r"走势图?|行情|[画作绘][一个张出制下]{0,3}图?|[价格红线]图|总回报|最新(?:收盘)?价格?|收盘价"
    r"|charts?|plot|graph|prices|dividends|total return",
    (CODE, START, END, YEAR, ROW),
    (),
    Text("180201（附上价格表或分红表）", "code=180201 (with a table of prices or dividends)"),
    _chart,
    frozenset({TABLE}),
    harmless=r"价格|收盘|分[红派]|现金流|曲线|图|一张|历史|期间|之间|price|dividend|cash flows?|from",
    describes_a_file=True,
)
