"""What a workbook's labels say: a name, a unit, a year, or a kind of result."""

import re
from functools import cache
from typing import Literal

from yuanzhuo.core.language import normalise

Kind = Literal["value", "irr", "npv", "yield"]

BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_UNIT = re.compile(
    r"[%倍年月个辆间]|[十百千]?[万亿]?(?:元|m2|平方?米|千瓦时|度|吨|辆)(?:[/·].{1,12})?|x|years?"
)
_DECORATION = re.compile(r"^(?:[一二三四五六七八九十\d]{1,2}[、.]|[加减]:|其中:)|[:\s]+$")
_YEAR = re.compile(r"(?:19|20)\d\d(?:年度?|[aef])?|第.{1,3}年|(?:year|y) ?\d+")
_GENERIC = re.compile(r"[取数]?值|金额|数据|输入值?|假设值?|参数值?|结果|value|input|amount")
_TOTAL = re.compile(r"[合总]计|total|sum")
_RESULTS: dict[Kind, re.Pattern[str]] = {
    "irr": re.compile(r"irr$|内部(?:收益|回报|报酬)率$"),
    "npv": re.compile(r"npv$|净现值$|net present value$"),
    "yield": re.compile(r"分派率$|distribution yield$"),
    "value": re.compile(
        r"(?:估值|价值|评估[总净]?[价值]|(?:评估|估价)结[果论]|收益价格|(?:现值|折现值|pv)(?:[合总]计|之?总?和))"
        r"(?:结果|结论|合计|总额)?$|(?<!present )valu(?:e|ation)(?:合计)?$|^(?:gav|ev|total pv)$"
    ),
}
_NOT_THE_VALUE = re.compile(
    r"单位|单方|每平|每份|期末|期后|退出|终值|账面|残余|剩余|回收|per |terminal|residual|exit|book|to.value"
)


@cache
def core(label: str) -> str:
    """A label as it is compared: no numbering, unit or remark."""
    name = _DECORATION.sub("", BRACKETS.sub("", normalise(label)).strip())
    return re.sub(r"(?<=[一-鿿]) +(?=[一-鿿])", "", name)  # 合  计 is spaced out to fill its cell


def is_generic(heading: str) -> bool:
    return bool(_GENERIC.fullmatch(core(heading)))


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(core(label)))


def is_year(heading: str) -> bool:
    return bool(_YEAR.fullmatch(core(heading)))


def is_serial(heading: str) -> bool:
    return core(heading) in ("序号", "编号", "no.", "no", "#")


@cache
def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(normalise(text).strip("() ")))


@cache
def _kind_named(label: str) -> Kind | None:
    name = core(label)
    kind = next((kind for kind, pattern in _RESULTS.items() if pattern.search(name)), None)
    return None if kind == "value" and (_NOT_THE_VALUE.search(name) or "/" in label) else kind


def kind_of(label: str, heading: str = "") -> Kind | None:
    """A result is named by its row, or by its column, or is the total of present values."""
    if is_generic(heading) or is_year(label):
        return _kind_named(label)
    if is_total(label) or is_total(heading):
        summed = heading if is_total(label) else label
        return None if "/" in summed else _kind_named(f"{core(summed)}合计")
    return _kind_named(label) or _kind_named(heading)
