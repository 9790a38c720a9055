"""Numbers, percentages and dates as people type them or spreadsheets save them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple, TypeVar

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.numerals import ATOM, HAN_DIGIT, STEP, evaluate

_Cell = TypeVar("_Cell")

LARGEST = Decimal(10) ** 24
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)

# One character for one, so that a match's place in the folded text is its place in the original.
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "，"} | {
    ord(typed): ord(plain)
    for typed, plain in zip(
        "−–﹣‐‑\u3000\xa0\u202f\u2009萬億兩點個負圓塊號﹪￥’", "-----    万亿两点个负元块号%¥'", strict=True
    )
}
_LATIN_SCALES = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    "w": 10**4,
    **dict.fromkeys(("m", "mn", "mm", "million"), 10**6),
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
}
_FRACTIONS = {"‰": 1000, "千分之": 1000, "万分之": 10**4, "bp": 10**4, "bps": 10**4, "基点": 10**4, "成": 10}

_SIGN = r"[-+负]"
_CURRENCY = r"(?:[¥$€£]|rmb|cny|usd|hkd|hk\$|us\$|人民币)[ ]?"
_FIGURE = re.compile(
    rf"""(?:(?<![\d%.])(?P<sign>{_SIGN}))?(?:{_CURRENCY}(?P<late_sign>{_SIGN})?)?(?P<parts>[百千万]分之)?
    (?<![\d.])(?P<body>(?>(?:{ATOM}|(?=[十拾](?!分)))
      (?:(?:(?<=\d)[ ])?个?{STEP}(?!分)
        (?:(?<![万亿]){ATOM}|(?>{ATOM})(?![十拾]?{HAN_DIGIT}?[年月日%]))?  # 8000万30年 is two figures
      ){{0,12}}
      (?:点{HAN_DIGIT}{{1,12}}{STEP}{{0,2}})?))
    (?:[ ]?(?P<latin>(?:{"|".join(_LATIN_SCALES)})(?![a-z]))
      |[ ]?个?(?P<fraction>%|‰|百分点|基点|(?<=个)点|成(?![本交长立])
        |(?:bps?|percent|per[ ]cent|pct)(?![a-z])))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MONEY_WORD = re.compile(r" ?(?:元整?|块钱?|人民币|yuan|rmb|cny|[¥$€£])$", re.IGNORECASE)
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[ ']\d{3})+(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,3}(?:\.\d{3})+(?=,)|\d+),(\d+)(?![\d.,])")
_SURELY_COMMA = re.compile(r"-?(?:[\d.]{1,30},(?:\d\d?|\d{4,})|(?:0|[\d.]{4,30}),\d{3})")
_SURELY_POINT = re.compile(r"-?[\d,]{1,30}\.(?:\d\d?|\d{4,})")


class Figure(NamedTuple):
    """A number found in text: `1.5亿` has the value 150000000 and the scale 10**8; `6.5%`, 0.065."""

    value: Decimal
    scale: int  # the largest of 万, 亿, million and the like that was typed, or 1
    is_rate: bool  # typed with %, bp or the like
    start: int
    end: int


def fold(text: str) -> str:
    """Half-width digits and signs, at the same length. `，` stays: it separates figures."""
    return text.translate(_FOLD)


def _figure(match: re.Match[str]) -> Figure:
    value, scale = evaluate(match["body"])
    if match["latin"]:
        scale = _LATIN_SCALES[match["latin"].lower()]
        value *= scale
    if fraction := match["fraction"] or match["parts"]:
        value /= _FRACTIONS.get(fraction.lower(), 100)
    if (match["sign"] or match["late_sign"] or "+") != "+":
        value = -value
    if abs(value) > LARGEST:
        raise UserError(f"数字太大：{match[0][:40]}", f"This number is too large: {match[0][:40]}")
    return Figure(value, scale, bool(fraction), *match.span())


def find_figures(text: str) -> Iterator[Figure]:
    """Every number in a sentence, in order. The 一 of 一下 is one too: judge it by its neighbours."""
    return map(_figure, _FIGURE.finditer(fold(text)))


def figure_at(folded: str, start: int) -> Figure | None:
    """The number that begins there, in text that has been through `fold`."""
    match = _FIGURE.match(folded, start)
    return _figure(match) if match else None


def _point_for_comma(match: re.Match[str]) -> str:
    whole, decimals = match.groups()
    if len(decimals) == 3 and len(whole) <= 3 and whole != "0":
        return match[0]
    return f"{whole.replace('.', '')}.{decimals}"


def read_figure(text: str) -> Figure | None:
    """The figure that is all of `text`, such as a cell or an argument, or None."""
    if len(text) > 100:
        return None
    bare = _MONEY_WORD.sub("", fold(text).replace("，", ",").strip().lstrip("'"))
    bare = re.sub(r"^([-+¥$€£]) +", r"\1", bare)
    if accounting := re.fullmatch(r"[¥$€£]?\( *([^-()]+?) *\)|([^-]+)-", bare):
        bare = "-" + (accounting[1] or accounting[2])
    bare = _SPACED.sub(lambda match: re.sub("[ ']", "", match[0]), bare)
    match = _FIGURE.fullmatch(_DECIMAL_COMMA.sub(_point_for_comma, bare))
    return _figure(match) if match else None


def with_decimal_points(rows: list[list[_Cell | str]]) -> list[list[_Cell | str]]:
    """One `12,5` settles that a table's `12,955` is not twelve thousand, unless a `12.5` says otherwise."""
    texts = [cell for row in rows[:500] for cell in row if isinstance(cell, str)]
    if not any(map(_SURELY_COMMA.fullmatch, texts)) or any(map(_SURELY_POINT.fullmatch, texts)):
        return rows
    return [[_with_decimal_point(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]


def _with_decimal_point(cell: str) -> str:
    is_number = re.fullmatch(r"[-+(]?(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?[)%]?", cell)
    return cell.replace(".", "").replace(",", ".") if is_number else cell


def parse_figure(text: str) -> Figure:
    figure = read_figure(text)
    if figure is None:
        shown = text.strip()[:40]
        raise UserError(
            f"“{shown}”不是我能读懂的数字，请写成 1234.5、8000万 或 6.5% 这样。",
            f'I cannot read "{shown}" as a number. Write it like 1234.5, 80 million or 6.5%.',
        )
    return figure


def parse_number(text: str) -> Decimal:
    """`1,234.50`, `(123)`, `¥1.2亿` or `五十` as a number; `6.5%` is 0.065."""
    return parse_figure(text).value


def as_rate(figure: Figure) -> Decimal:
    """A yearly rate as a fraction. A bare 6.5 or 0.065 can only be 6.5%; a bare 0.5 could be either."""
    value = figure.value
    if figure.is_rate or abs(value) < Decimal("0.3"):
        return value
    if abs(value) >= 1:
        return value / 100
    raise UserError(
        f"{value} 是 {value}% 还是 {percent(value, 0)}？请带上百分号。",
        f"Is {value} meant as {value}% or {percent(value, 0)}? Please add the % sign.",
    )


def number(value: Decimal | float, places: int = 2) -> str:
    """With thousands separators, rounded half up as accountants do, and never `-0.00`."""
    return f"{_WIDE.quantize(Decimal(str(value)), Decimal(1).scaleb(-places)):z,f}"


def trimmed(value: Decimal | float, places: int = 4) -> str:
    """Like `number`, without trailing zeros."""
    return number(value, max(places, 1)).rstrip("0").rstrip(".")


def percent(value: Decimal | float, places: int = 2) -> str:
    return number(Decimal(str(value)) * 100, places) + "%"


_TIME = re.compile(r"[ T]+\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)? ?(?:[ap]m|z|[+-]\d{2}:?\d{2})?$", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号]?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d)")
_NAMED_MONTH = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%Y %b %d")


def _readings(text: str) -> dict[bool | None, date]:
    """The dates that `text` can mean, keyed by whether the day comes first (None: no such doubt)."""
    bare = _TIME.sub("", fold(text).strip().lstrip("'")) if len(text) < 60 else ""
    orders: dict[bool | None, tuple[int, ...]] = {}
    if match := _YEAR_FIRST.fullmatch(bare):
        orders[None] = tuple(int(part) for part in match.groups() if part)
    elif match := _YEAR_LAST.fullmatch(bare):
        first, second, year = map(int, match.groups())
        year += 2000 if year < 100 else 0
        orders = {True: (year, second, first), False: (year, first, second)}
    elif re.search("[A-Za-z]{3}", bare):
        words = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[-/,.]", " ", bare).replace("Sept ", "Sep ")
        for layout in _NAMED_MONTH:
            with suppress(ValueError):
                return {None: datetime.strptime(" ".join(words.split()), layout).date()}
    found = {}
    for day_first, parts in orders.items():
        with suppress(ValueError):
            if 1900 <= parts[0] <= 2200:
                found[day_first] = date(*parts)
    return found


def restore_date(cell: str) -> str:
    """A spreadsheet's date that lost its format is a count of days. Any other text stays as it is."""
    if re.fullmatch(r"[2-7]\d{4}(?:\.0+)?", cell):
        return (date(1899, 12, 30) + timedelta(int(cell[:5]))).isoformat()
    return cell


def is_date(text: str) -> bool:
    return bool(_readings(text))


def _only(text: str, readings: list[date]) -> date:
    shown = text.strip()[:40]
    if not readings:
        raise UserError(
            f"“{shown}”不是有效的日期，请写成 2026-03-31 这样。",
            f'"{shown}" is not a valid date. Write it like 2026-03-31.',
        )
    if len(set(readings)) > 1:
        raise UserError(
            f"“{shown}”可能是 {readings[0]}，也可能是 {readings[1]}，请把年份写在前面。",
            f'"{shown}" could be {readings[0]} or {readings[1]}. Please put the year first.',
        )
    return readings[0]


def parse_date(text: str) -> date:
    """`2026-03-31`, `2026/3/31`, `2026年3月31日`, `20260331`, `31 Mar 2026`; `01/02/2026` is refused."""
    return _only(text, list(_readings(text).values()))


def parse_dates(texts: list[str]) -> list[date]:
    """A column of dates, in which one `31/03/2026` settles how `01/02/2026` is meant."""
    readings = {text: _readings(text) for text in dict.fromkeys(texts)}
    orders = {order for found in readings.values() if len(found) == 1 for order in found} - {None}
    settled = orders.pop() if len(orders) == 1 else None
    dates = {
        text: found[settled] if settled in found else _only(text, list(found.values()))
        for text, found in readings.items()
    }
    return [dates[text] for text in texts]
