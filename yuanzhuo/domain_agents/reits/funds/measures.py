"""Everything that can be asked of a fund: its key, its names, and how it is shown."""

from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from yuanzhuo.core.figures import number, percent, trimmed
from yuanzhuo.core.language import Lang, Text


class Kind(Enum):
    MONEY = auto()
    PER_UNIT = auto()
    RATE = auto()
    RATIO = auto()
    COUNT = auto()
    RENT = auto()


class Time(Enum):
    FLOW = auto()  # over a period
    STOCK = auto()  # at its end, so that 2023H1 also answers for 2023Q2
    MARKET = auto()  # on a day


class Measure(NamedTuple):
    key: str
    name: Text
    kind: Kind
    time: Time
    words: str  # what people call it
    unit: Text = Text("", "")


def _measure(key: str, zh: str, en: str, kind: Kind, time: Time, words: str, unit: str = "|") -> Measure:
    return Measure(key, Text(zh, en), kind, time, words, Text(*unit.split("|")))


_EACH, _SO_FAR = "(?:单位|每份|每单位)(?:基金份额)?的?", "(?:本年|年内|年初至今)?累计的?"
_CAN, _DID = "可供?分配?(?:金额|额|现金)?", "实际分[配派红](?:金额|额)?|分[红派](?:总?金额|总额)"
_YIELD = "(?:现金流?)?(?:分[派红](?:收益)?率|[派股]息率)"
_M, _U, _R, _C = Kind.MONEY, Kind.PER_UNIT, Kind.RATE, Kind.COUNT
_F, _S, _D = Time.FLOW, Time.STOCK, Time.MARKET

MEASURES = {
    each.key: each
    for each in (
        _measure("revenue", "收入", "revenue", _M, _F, "(?:营业|总)?收入|营收|revenues?|income"),
        _measure(
            "net_profit",
            "净利润",
            "net profit",
            _M,
            _F,
            "净?利润|净利|盈利|赚|亏损?|net (?:profit|income)|profit|earnings",
        ),
        _measure(
            "operating_cash",
            "经营现金流",
            "operating cash flow",
            _M,
            _F,
            "经营(?:性|活动)?(?:产生)?的?净?现金流量?(?:净额)?|operating cash(?: ?flows?)?",
        ),
        _measure("ebitda", "EBITDA", "EBITDA", _M, _F, "(?:息税|税息)折旧及?摊销前利润"),
        _measure(
            "distributable",
            "可供分配金额",
            "distributable amount",
            _M,
            _F,
            f"{_CAN}|distributable(?: amounts?| income)?",
        ),
        _measure(
            "distributable_ytd",
            "本年累计可供分配金额",
            "distributable, year to date",
            _M,
            _S,
            f"{_SO_FAR}{_CAN}|ytd distributable(?: amount)?",
        ),
        _measure(
            "distributable_per_unit",
            "单位可供分配金额",
            "distributable a unit",
            _U,
            _F,
            f"{_EACH}{_CAN}|distributable(?: amount)? (?:per|a) unit",
        ),
        _measure(
            "distributable_ytd_per_unit",
            "本年累计单位可供分配金额",
            "distributable a unit, year to date",
            _U,
            _S,
            f"{_SO_FAR}{_EACH}{_CAN}",
        ),
        _measure(
            "distributed",
            "实际分配金额",
            "amount distributed",
            _M,
            _F,
            f"{_DID}|分了|(?:amount )?distributed?",
        ),
        _measure(
            "distributed_ytd",
            "本年累计实际分配金额",
            "distributed, year to date",
            _M,
            _S,
            f"{_SO_FAR}(?:{_DID})",
        ),
        _measure(
            "distributed_per_unit", "单位实际分配金额", "distributed a unit", _U, _F, f"{_EACH}(?:{_DID})"
        ),
        _measure(
            "distributed_ytd_per_unit",
            "本年累计单位实际分配金额",
            "distributed a unit, year to date",
            _U,
            _S,
            f"{_SO_FAR}{_EACH}(?:{_DID})",
        ),
        _measure(
            "units", "份额", "units", _C, _S, "总?份额(?:总额|总数|数)?|units(?: outstanding)?", "份|units"
        ),
        _measure("total_assets", "总资产", "total assets", _M, _S, "总资产|资产总[额计值]|total assets"),
        _measure("net_assets", "净资产", "net assets", _M, _S, "净资产|资产净值|net assets"),
        _measure(
            "nav",
            "每份净值",
            "NAV a unit",
            _U,
            _S,
            "(?:每份|单位|份额)?净值|每份净资产|nav(?: (?:per|a) unit)?",
        ),
        _measure(
            "fair_nav",
            "公允价值参考净值",
            "fair-value NAV",
            _U,
            _S,
            "公允(?:价值)?(?:参考)?净值|fair[- ]value nav",
        ),
        _measure(
            "leverage",
            "杠杆（总资产÷净资产）",
            "leverage (assets ÷ net assets)",
            _R,
            _S,
            "杠杆(?:率|水平)?|leverage|gearing",
        ),
        _measure(
            "occupancy", "期末出租率", "occupancy at the end", _R, _S, "出租率|租赁率|occupancy(?: rates?)?"
        ),
        _measure(
            "average_occupancy", "平均出租率", "average occupancy", _R, _F, "平均出租率|average occupancy"
        ),
        _measure(
            "collection_rate",
            "租金收缴率",
            "collection rate",
            _R,
            _S,
            "(?:租金)?收缴率|(?:rent )?collection(?: rates?)?",
        ),
        _measure(
            "rent",
            "平均租金",
            "average rent",
            Kind.RENT,
            _F,
            "(?:平均)?租金(?:单价|水平)?|(?:average )?rents?",
        ),
        _measure(
            "daily_traffic",
            "日均车流量",
            "daily traffic",
            _C,
            _F,
            "(?:日均)?(?:收费|自然)?车流量?|(?:daily )?traffic",
            "辆次|vehicles",
        ),
        _measure(
            "toll_revenue",
            "通行费收入",
            "toll revenue",
            _M,
            _F,
            "(?:通行|过路|路)费(?:收入)?|toll revenue|tolls",
        ),
        _measure(
            "power_generated", "发电量", "power generated", _C, _F, "发电量|power generated", "千瓦时|kWh"
        ),
        _measure(
            "power_sold", "上网电量", "power sold", _C, _F, "(?:上网|结算|售)电量|power sold", "千瓦时|kWh"
        ),
        _measure(
            "treated", "处理量", "volume treated", _C, _F, "(?:垃圾|污水)?处理量|volume treated", "吨|tonnes"
        ),
        _measure(
            "price",
            "收盘价",
            "close",
            _U,
            _D,
            "(?:收盘|股|市|现)价|价格|什么价位?|行情|(?:closing )?prices?|close",
        ),
        _measure("market_cap", "市值", "market value", _M, _D, "总?市值|market (?:cap|value)"),
        _measure(
            "dividend",
            "每份分红",
            "dividend a unit",
            _U,
            _D,
            f"(?:{_EACH})?(?:分红|派息|分派)(?:记录|历史)?|dividends?|distributions?",
        ),
        _measure(
            "trailing_yield",
            "近12个月分派率",
            "trailing yield",
            _R,
            _D,
            f"(?:ttm ?|滚动|近12个月|近一年|过去12个月)的?{_YIELD}|{_YIELD} "
            f"?ttm|(?:trailing|ttm|dividend) yields?",
        ),
        _measure(
            "annualised_yield",
            "年化分派率",
            "annualised yield",
            _R,
            _D,
            f"(?:年化)?{_YIELD}|(?:annuali[sz]ed |distribution )?yields?",
        ),
        _measure(
            "p_nav",
            "P/NAV",
            "P/NAV",
            Kind.RATIO,
            _D,
            "p ?/? ?nav|p/?b|市净率|折?溢价率?|折价率?|price[- ]to[- ]nav",
        ),
        _measure(
            "total_return", "总回报", "total return", _R, _D, "总(?:回报|收益)率?|回报率?|total returns?"
        ),
        _measure(
            "price_return",
            "价格涨跌",
            "price change",
            _R,
            _D,
            "(?:价格|股价)?涨跌幅?|price (?:change|return)",
        ),
    )
}

BY_ASSET = frozenset(
    {"occupancy", "average_occupancy", "collection_rate", "rent", "daily_traffic", "toll_revenue"}
    | {"power_generated", "power_sold", "treated"}
)
RETURNS = frozenset({"total_return", "price_return"})
USUAL = (  # shown where none is named
    *("revenue", "net_profit", "operating_cash", "ebitda", "distributable", "distributable_per_unit", "nav"),
    *("occupancy", "rent", "collection_rate", "daily_traffic", "toll_revenue", "power_sold", "treated"),
)

_RENT_UNITS = {"day": Text("元/㎡/天", "yuan/m²/day"), "month": Text("元/㎡/月", "yuan/m²/month")}


def unit_of(measure: Measure, lang: Lang, own: str = "", short: bool = False) -> str:
    if measure.kind is Kind.MONEY and short:
        return lang.pick("万元", "10k yuan")
    if measure.kind in (Kind.MONEY, Kind.PER_UNIT):
        return lang.pick("元", "yuan")
    return _RENT_UNITS.get(own, measure.unit).of(lang)


def shown(measure: Measure, value: Decimal, short: bool = False) -> str:
    """Without its unit. `short` is for a table, where money is in 万元."""
    match measure.kind:
        case Kind.MONEY:
            return number(value / 10**4 if short else value)
        case Kind.RATE:
            return percent(value)
        case Kind.PER_UNIT:
            return trimmed(value, 6)
        case Kind.RATIO:
            return number(value, 2 if short else 4)
        case _:
            return trimmed(value, 2)
