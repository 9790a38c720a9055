"""The inputs that calculators take, and the words by which people name them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text

LIST_SEPARATOR = "; "
MAX_YEARS = 200


class Kind(Enum):
    MONEY = auto()
    UNITS = auto()  # of a fund
    PART = auto()  # units, or a percentage of them
    PRICE = auto()  # yuan for one unit
    RATE = auto()
    YEARS = auto()
    MONTHS = auto()  # a measure only: it is read as years
    DAYS = auto()
    COUNT = auto()
    DATE = auto()
    DATED = auto()  # pairs of a date and an amount
    CODE = auto()
    CHOICE = auto()
    NAME = auto()  # free text, only after `key=`


@dataclass(frozen=True)
class Field:
    """`labels` and `choices` hold patterns over normalised text. The first choice that fits wins."""

    key: str
    name: Text
    kind: Kind
    example: Text
    labels: str = ""
    many: bool = False
    needs_label: bool = False  # its measure alone, such as 年, does not claim a figure
    negated_by: str = r"下[降滑]|递减|减少|衰减|负增长|亏损|declin|falling|loss"
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)


def define(
    key: str, zh: str, en: str, kind: Kind, example: str, labels: str = "", many: bool = False
) -> Field:
    """`example` is `Chinese|English` where the two differ."""
    spellings = example.split("|")
    return Field(key, Text(zh, en), kind, Text(spellings[0], spellings[-1]), labels, many)


def choice(key: str, zh: str, en: str, example: str, /, **choices: str) -> Field:
    return Field(key, Text(zh, en), Kind.CHOICE, Text(*example.split("|")), choices=choices)


class Missing(UserError):
    """A question that the next message can answer, with the `fields` asked for or one of `options`."""

    def __init__(
        self, zh: str, en: str, fields: tuple[Field, ...] = (), options: tuple[str, ...] = ()
    ) -> None:
        super().__init__(zh, en)
        self.fields = fields
        self.options = options

    @classmethod
    def these(cls, *fields: Field) -> "Missing":
        zh = "、".join(f"{each.name.zh}（如 {each.example.zh}）" for each in fields)
        en = ", ".join(f"{each.name.en} (such as {each.key}={each.example.en})" for each in fields)
        return cls(f"还缺：{zh}。", f"Still needed: {en}.", fields)


class Unsuited(UserError):
    """The file holds nothing of the kind that the calculator reads."""


UNIT = define("unit", "金额单位", "unit", Kind.NAME, "万元|million")
ROW = define("row", "现金流所在的行或列", "row or column of the cash flow", Kind.NAME, "净现金流|NCF")
CODE = define("code", "基金代码", "fund code", Kind.CODE, "180201")
CASH_FLOW = define(
    "cash_flow", "首年现金流", "first-year cash flow", Kind.MONEY, "8000万|80m",
    r"净?现金流[量入]?|净?收益(?!率)|净?(?:租金|收入)|回款|收回|分红|分派(?!率)|可供?分配(?:金额)?"
    r"|首年|(?:每|第[1一])年(?= ?[\d一-九])"
    r"|(?:cash ?)?flows?|noi|n?cf1?|fcf|annual|income|pay(?:s|ing)|returns|receiv(?:e|ing)",
    many=True,
)  # fmt: skip
GROWTH = define(
    "growth", "年增长率", "growth", Kind.RATE, "2%",
    r"负?增长率?|增速|增幅|递[增减]率?|(?<![\d二两三四五十])年增|上?涨幅?|下[降滑]|衰减|减少"
    r"|grow(?:th(?: rate)?|ing|s)?|declin\w+|falling|g",
)  # fmt: skip
NO_GROWTH = choice("trend", "趋势", "trend", "保持不变|flat", flat=r"保持不变|flat")
PACE = choice(
    "pace", "增长方式", "pace of growth", "分段|uneven",
    uneven=r"(?:每隔?|[前后]) ?(?:[2-9两二三四五十]|\d\d) ?年[^,;。]{0,6}[增涨]"
    r"|第(?:[2-9二三四五六七八九十]|\d\d)年(?:起|开始)?(?:每年|的)?(?:净?现金流|收[入回益])"
    r"|\d ?年后(?:开始|每年)|every (?:\d+|two|three|five) years|%[^,;.]{0,12}thereafter"
    r"|(?:建设|免租|培育|爬坡)期[ :为是]?[1-9一两二三四五半]|年的?(?:免租|建设期)",
)  # fmt: skip
YEARS = define("years", "年限", "years", Kind.YEARS, "30年|30", r"年限|期限|年数|收益期|term|n(?= ?=)")
RATE = define(
    "rate",
    "折现率",
    "discount rate",
    Kind.RATE,
    "6.5%",
    r"[折贴]现率?|资本成本|discount(?:ed|ing)?(?: rate)?|wacc|r",
)
TERMINAL = define(
    "terminal", "期末残值", "terminal value", Kind.MONEY, "5亿|500m",
    r"[终残余]值|期末(?:价值|回收|处置)|(?:退出|卖出|出售|处置)(?:价[格值]?)?|(?:terminal|residual"
    r"|exit|salvage)(?: value)?"
    r"|sell|sold|tv",
)  # fmt: skip
COST = define(
    "price", "买入价", "purchase price", Kind.MONEY, "30亿|3bn",
    r"(?:买入|购买|收购|发行|交易)(?:价格?|规模|对价)?|价格|[对报作售]价|投[资入]额?|募集(?:规模"
    r"|资金)?|成本|本金|花了?|市值|买下?"
    r"|invest(?:ment|ing|ed)?|cost(?:s|ing)?|buy|bought|pay|paid|outlay",
)  # fmt: skip
BOND = define(
    "bond", "10年期国债收益率", "10-year government bond yield", Kind.RATE, "1.8%",
    r"(?:(?:10|十) ?年期? ?)?国债(?:到期)?(?:收益率|利率)?|无风险利率"
    r"|(?:(?:10|ten)[- ]?y(?:ear|r)? )?(?:government |treasury )?(?:bond|cgb|treasury)(?: yield)?"
    r"|cgb10y|risk[- ]free",
)  # fmt: skip
PRICE = define(
    "price",
    "价格",
    "price",
    Kind.PRICE,
    "7.542元|7.542",
    r"价格|[市现股单]价|收盘价?|最新价|买入价|close|trad(?:es|ing) at",
)
PRICE_DATE = define("date", "价格日期", "price date", Kind.DATE, "2026-08-04")
UNITS = define("units", "基金份额", "units", Kind.UNITS, "7亿份|700m", r"份额(?:总[额数])?|份数|shares")
MARKET_CAP = define(
    "market_cap", "市值", "market value", Kind.MONEY, "52.8亿|5.28bn", r"市值|market (?:cap|value)"
)
NET_ASSETS = define(
    "net_assets",
    "净资产",
    "net assets",
    Kind.MONEY,
    "70.04亿|7.004bn",
    r"净资产|资产净值|所有者权益|net asset value|equity",
)
