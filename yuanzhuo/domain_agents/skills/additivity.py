"""Whether a table's figures are of one kind, so that their sum means something."""

import datetime
import re
from collections.abc import Sequence

from yuanzhuo.core.language import normalise
from yuanzhuo.library.spreadsheets.sheet import Cell, shown_text

_RATE = re.compile(
    r"率|%|比例|占比|[同环]比|[单均股盘高低]价|价格|每|平均|/(?:[平份吨度]|m2|sq)"
    r"|[系指倍]数|日租金|[年期]限|租期|累计|单位净值|份额净值"
    r"|(?<![a-z])(?:rate|ratio|price|yield|per|open|high|low|close|occupancy|average"
    r"|factor|index|multiple|term|cumulative)(?![a-z])"
)
_LEVEL = re.compile(r"余额|期[初末]|年[初末]|面积|估值|总资产|净资产|balance|closing|opening|area")
# How a row's label ends, or begins, when the row is a measure or a line of a statement and not an item.
_MEASURE = re.compile(
    r"(?:率|比例|[单均]价|[系倍]数|[年期]限|面积|基准日|利润|毛利|净[额值]|净收[益入]|净现金流量?|可供分配金额"
    r"|\b(?:rate|ratio|yield|occupancy|margin|growth|area|profit|net income|noi|ebitda|ffo))$"
    r"|^(?:[加减]|less|add|plus) ?:"
)
_INCOME = re.compile(r"(?:收入|revenue|income)$")
_OUTGO = re.compile(r"(?:成本|费用|支出|costs?|expenses?)$")
_SIDES = (
    re.compile(r"资产[合总]计|total assets"),
    re.compile(r"(?:负债|权益).{0,12}[合总]计|total liabilities"),
)
_PARAMETERS = re.compile(r"(?:主要|关键|财务)?(?:参数|指标|假设)(?:名称|项)?|parameter|assumption|metric|kpi")
_UNIT_COLUMN = re.compile(r"(?:计量|金额)单位|币[种别]|货币|currency|ccy|uom")
_UNIT = re.compile(
    r"[千万亿]?(?:[美港欧]?元|平方米|平米|m2|份|吨|公里|[个台辆间户亩年月天倍])(?:/.{1,8})?|%|sqm|years?|rmb|cny|usd|hkd"
)
_IN_BRACKETS = re.compile(r" ?\(([^()]{1,12})\)$")
_FOREIGN = re.compile(r"hk\$|[$€£]|[美港欧日]元|港币|usd|hkd|eur")


def adds_up(name: str, over_time: bool) -> bool:
    """Balances add up over accounts, and not over the years."""
    folded = normalise(name)
    return not (_RATE.search(folded) or (over_time and _LEVEL.search(folded)))


def rows_are_unlike(
    names: Sequence[str],
    columns: Sequence[Sequence[Cell]],
    label_at: int | None,
    totals: Sequence[Sequence[Cell]],
) -> bool:
    """As in a list of assumptions, a financial statement, or a table with a unit for each row."""
    for name, cells in zip(names, columns, strict=True):
        named = normalise(name).strip()
        if _UNIT_COLUMN.fullmatch(named) or named in ("单位", "unit"):
            # 单位 may as well be a company, and "unit" a shop's number.
            units = {unit for unit in _words(cells) if _UNIT_COLUMN.fullmatch(named) or _UNIT.fullmatch(unit)}
            if len(units) > 1:
                return True
    if label_at is None or len(labels := _words(columns[label_at])) < 2:
        return False
    bare = [_IN_BRACKETS.sub("", label) for label in labels]
    units = {found[1] for found in map(_IN_BRACKETS.search, labels) if found and _UNIT.fullmatch(found[1])}
    measures = {found and found[0] for found in map(_MEASURE.search, bare)}
    named = " ".join([*bare, *_words([row[label_at] for row in totals])])
    return bool(
        _PARAMETERS.fullmatch(normalise(names[label_at]).strip())
        or len(units) > 1
        or len(measures) > 1
        or all(side.search(named) for side in _SIDES)
        or (any(map(_INCOME.search, bare)) and any(map(_OUTGO.search, bare)))
    )


def cells_are_unlike(name: str, cells: Sequence[Cell]) -> bool:
    """Percentages or dates among amounts, or several currencies. A column named "value" holds anything."""
    if normalise(name).strip() in ("值", "取值", "数值", "参数值", "内容"):
        return True
    kinds = set()
    for cell in cells:
        if isinstance(cell, datetime.date):
            kinds.add("date")
        elif type(cell) in (int, float):
            kinds.add("")
        elif re.search(r"\d", text := shown_text(cell)):
            currency = _FOREIGN.search(text.lower())
            kinds.add("%" if text.rstrip(")").endswith(("%", "％")) else currency[0] if currency else "")
    return len(kinds) > 1


def _words(cells: Sequence[Cell]) -> list[str]:
    """A long table is a list of items, and its first rows show that as well as all do."""
    return [
        normalise(cell[:60]).strip() for cell in dict.fromkeys(cells[:500]) if isinstance(cell, str) and cell
    ]
