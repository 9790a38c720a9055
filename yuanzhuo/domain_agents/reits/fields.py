"""The inputs that calculators take, and the words by which people name them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text

MAX_YEARS = 200


class Kind(Enum):
    MONEY = auto()
    PORTION = auto()  # money, or a percentage of other money
    UNITS = auto()  # of a fund
    PART = auto()  # units, or a percentage of them
    PRICE = auto()  # yuan for one unit
    RATE = auto()
    YEARS = auto()
    YEAR = auto()  # of the calendar
    AREA = auto()
    ONE_OFFS = auto()  # pairs of a year of the forecast and an amount
    DAYS = auto()
    COUNT = auto()
    DATE = auto()
    DATED = auto()  # pairs of a date and an amount
    CODE = auto()
    CHOICE = auto()
    NAME = auto()  # free text, only after `key=`


CHOICES_IN_CHINESE = {
    "perpetual": "永续", "flat": "保持不变", "uneven": "分段", "last": "去年",
    "day": "每天", "month": "每月", "quarter": "每季度", "half": "每半年", "year": "全年",
    "start": "年初", "mid": "年中", "end": "年末",
    "first_half": "上半年", "nine_months": "前三季度", "part": "本期",
    "housing": "租赁住房", "fee": "收费类", "rental": "租赁类",
    "first": "首发", "follow_on": "扩募", "private": "定向扩募",
    "yes": "符合", "no": "不符合", "open": "尚未解除", "statement": "已有说明",
    "trading": "交易日", "working": "工作日",
}  # fmt: skip


@dataclass(frozen=True)
class Field:
    """`labels` and `choices` hold patterns over normalised text.

    All that they match counts as understood, so they hold no wildcards.
    """

    key: str
    name: Text
    kind: Kind
    example: Text
    labels: str = ""
    many: bool = False
    needs_label: bool = False  # its measure alone, such as 年, does not claim a figure
    negated_by: str = r"下[降滑]|递减|减少|衰减|负增长|亏损|declin|falling|loss"
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)
    subject: str = ""  # words by which a clause that was not understood casts doubt on this input


def define(
    key: str, zh: str, en: str, kind: Kind, example: str, labels: str = "", many: bool = False
) -> Field:
    """`example` is `Chinese|English` where the two differ."""
    spellings = example.split("|")
    return Field(key, Text(zh, en), kind, Text(spellings[0], spellings[-1]), labels, many)


def choice(key: str, zh: str, en: str, example: str, /, **choices: str) -> Field:
    return Field(key, Text(zh, en), Kind.CHOICE, Text(*example.split("|")), choices=choices)


def about(wanted: Field, subject: str) -> Field:
    return replace(wanted, subject=subject)


class Missing(UserError):
    """A question that the next message can answer, with the `fields` asked for or one of `options`."""

    def __init__(
        self, zh: str, en: str | None = None, fields: tuple[Field, ...] = (), options: tuple[str, ...] = ()
    ) -> None:
        super().__init__(zh, en)
        self.fields = fields
        self.options = options

    @classmethod
    def these(cls, *fields: Field) -> "Missing":
        zh = "、".join(f"{each.name.zh}（如 {each.example.zh}）" for each in fields)
        en = ", ".join(f"{each.name.en} (such as {each.key}={each.example.en})" for each in fields)
        return cls(f"还缺：{zh}。", f"Still needed: {en}.", fields)


class Unread(Missing):
    """Some words were not understood, so there is no figure until the member confirms or corrects."""


class Unsuited(UserError):
    """The file holds nothing of the kind that the calculator reads."""


UNIT = define("unit", "金额单位", "unit", Kind.NAME, "万元|million")
ROW = define("row", "现金流所在的行或列", "row or column of the cash flow", Kind.NAME, "净现金流|NCF")
CODE = define("code", "基金代码", "fund code", Kind.CODE, "180201")
REPORT_PERIOD = define("report", "报告期", "period of the report", Kind.NAME, "2023Q3")
AREA = define(
    "area", "面积", "floor area", Kind.AREA, "12万平米|120000",
    r"总?(?:建筑|可租赁?|可供出租)?面积|建面|(?:floor |lettable )?area|gfa"
    r"|(?:每平方?米?|单价|单方|per sqm)(?![^,;。]*\d)(?<![\d元万]每平)(?<![\d元万]每平米)",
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
    r"(?:二级)?(?:市场|交易)?价格|[市现股单]价|市场价|收盘价?|收在|最新价|买入价|close|trad(?:es|ing) at"
    r"|(?:market|unit|share) price",
)
PRICE_DATE = define("date", "价格日期", "price date", Kind.DATE, "2026-08-04")
UNITS = define(
    "units",
    "基金份额",
    "units",
    Kind.UNITS,
    "7亿份|700m",
    r"(?:总|发[行售])?份额(?:总[额数])?|份数|总股本|shares",
)
MARKET_CAP = define(
    "market_cap", "市值", "market value", Kind.MONEY, "52.8亿|5.28bn", r"总?市值|market (?:cap|value)"
)
NET_ASSETS = define(
    "net_assets",
    "净资产",
    "net assets",
    Kind.MONEY,
    "70.04亿|7.004bn",
    r"净资产|资产净值|所有者权益|net asset value|equity",
)
# fmt: off
ASSET = about(choice(
    "asset", "资产类型", "kind of asset", "产业园、保租房、高速公路|rental, housing or fee",
    housing=r"(?:保障性)?租赁住房|保租房|保障房|公租房|长租公寓|养老(?:设施|社区)?|(?:rental"
    r"|affordable) housing|elder care",
    fee=r"收费(?:类|收入|权)|特许经营权?类?|经营权类|(?:收费|高速|公路|污水(?:处理)?|水务|供[水热]"
    r"|垃圾(?:焚烧|处理)?"
    r"|[发风水]电|光伏|新?能源|港口)(?![^,;。]{0,5}(?:产业园|园区|物流|仓[储库]))"
    r"|toll(?: road)?|expressway|concession|power(?: plant)?|utility",
    rental=r"租赁(?:类|收入)|产权类|(?:产业|工业|科技)园区?|园区|仓[储库]|物流园?|厂房|购物中心|商场|奥莱"
    r"|消费|写字楼"
    r"|办公楼?|industrial park|logistics|warehouses?|mall|office",
), r"(?:不是|不算|并非|not an?)")
STAGE = about(choice(
    "stage", "申报类型", "stage", "扩募|follow_on",
    first=r"首发|首次(?:申报|发[行售])?|ipo",
    follow_on=r"(?<![可来续])(?:公开)?扩募(?!资产|储备|能力|潜力)|新购入|follow[- ]on",
    private=r"定向(?:扩募|增发)|定增|private (?:follow[- ]on|placement)",
), r"扩募|首发")
# fmt: on
