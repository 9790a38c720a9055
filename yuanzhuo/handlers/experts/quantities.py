"""The amounts, rates, periods and dates that a text states."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import Figure, find_figures, fold, is_date, parse_date

Kind = Literal["amount", "rate", "months", "days", "bare"]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    r"""(?<![\d.,])(?:
      (?P<y>(?:19|20)\d\d)\s?年(?:\s?(?P<m>\d\d?)\s?月(?:\s?(?P<d>\d\d?)\s?[日号])?)?
    | (?P<y2>(?:19|20)\d\d)(?:[-/]|\.(?=\d\d?\.\d))(?P<m2>0?[1-9]|1[0-2])(?:[-/.](?P<d2>\d\d?))?(?![\d万亿%])
    | (?P<m3>\d\d?)\s?月\s?(?P<d3>\d\d?)\s?[日号]"""
    rf"""| \b(?P<named>(?:\d\d?[ ]{_MONTH}|{_MONTH}[ ]\d\d?(?:st|nd|rd|th)?),?[ ](?:19|20)\d\d))""",
    re.VERBOSE | re.IGNORECASE,
)
# Numbers that name a thing, and measure nothing: articles, documents, citation marks, list items.
_NAMING = re.compile(
    r"第\s?[\d一二三四五六七八九十百零、和至]{1,20}\s?[条款项章节页号个]|[〔\[]\d{1,4}[〕\]](?:\s?\d{1,4}号)?"
    r"|《[^《》\n]{1,80}》|\(\d\d?\)|(?m:^[ #*]{0,8}\d\d?(?:[.、)](?!\d)|(?<=# \d)\.[\d.]{1,6}))|https?://\S+"
    r"|\b(?i:art(?:icle|\.)s?|p\.|page) ?\d+|(?<![\d.])\d+(?:\.\d+){2,}|\b\d\d?:\d\d\b"
)
_RANGE = re.compile(r"\s?(?:[-–—~〜至到]|to)?\s?")
_UNITS: tuple[tuple[re.Pattern[str], Kind, int], ...] = (
    (re.compile(r"\s?(?:年|-?years?\b)", re.IGNORECASE), "months", 12),
    (re.compile(r"\s?(?:个\s?月|-?months?\b)", re.IGNORECASE), "months", 1),
    (re.compile(r"\s?(?:个?(?:工作|交易|自然)?日|天|-?(?:\w+ )?days?\b)", re.IGNORECASE), "days", 1),
    (re.compile(r"\s?(?:元|块钱|[美港]元|(?:yuan|rmb)\b)", re.IGNORECASE), "amount", 1),
)
_MEASURE = re.compile(r"\s?(?:倍|x\b|㎡|平方?米)")
_ROUGHLY = re.compile(r"(?:约为?|近|大概|≈|~|about|around|roughly|approximately)[\s*]{0,3}$", re.IGNORECASE)
_A_VERSION = re.compile(r"(?:[A-Za-z_:#]|\b[A-Z][a-z]\w* )$")
_HAN_IDIOM = re.compile(r"一成不|十万火|一年一|[一两三]天[两到]|一个点")


class Quantity(NamedTuple):
    kind: Kind
    value: Decimal  # without its sign, which words such as 下降 carry as often
    digits: Decimal  # as written before the unit: 8000 for 8000万
    slack: Decimal  # how far off a figure may be that was rounded to this one
    telling: bool  # a reader would take it for a fact, unlike the 3 of "3 points"
    end: int


class Day(NamedTuple):
    year: int | None
    month: int | None
    day: int | None
    end: int


def _blank(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def _day(match: re.Match[str]) -> Day | None:
    if named := match["named"]:
        found = parse_date(named) if is_date(named) else None
        return Day(found.year, found.month, found.day, match.end()) if found else None
    parts = (match["y"] or match["y2"], *(match[p] or match[f"{p}2"] or match[f"{p}3"] for p in "md"))
    year, month, day = (int(part) if part else None for part in parts)
    return Day(year, month, day, match.end())


def _figures(text: str) -> Iterator[Figure]:
    found = find_figures(text)
    while True:
        try:
            yield next(found)
        except UserError:  # longer than any amount: an account number, say
            continue
        except StopIteration:
            return


def _slack(text: str, figure: Figure, value: Decimal, digits: Decimal) -> Decimal:
    """Half of the last place. 20% is a threshold and not a rounded 19.6%, unless it says 约."""
    written = re.search(r"\d[\d,]*(?:\.(\d+))?", text[figure.start : figure.end])
    if not written or not digits:
        return Decimal(0)
    place = Decimal(1).scaleb(-len(written[1] or ""))
    if _ROUGHLY.search(text, max(figure.start - 16, 0), figure.start):
        place = place if written[1] else Decimal(1).scaleb(int(digits.normalize().as_tuple().exponent))
    elif not written[1] and digits < 100:
        return Decimal(0)
    return min(place / 2 * value / digits, value / 20)


def _quantity(text: str, figure: Figure, unit_of: Figure) -> Quantity:
    """`unit_of` is the figure itself, or the end of its range: the 5 of 5-7% is a rate."""
    digits = abs(figure.value) * (100 if figure.is_rate else 1) / figure.scale
    written = text[figure.start : figure.end]
    kind: Kind = "bare"
    value = digits
    if unit_of.is_rate:
        kind, value = "rate", digits / 100
    elif unit_of.scale > 1 or re.match(r"-?(?:[¥$€£]|rmb|cny|usd)", written, re.IGNORECASE):
        kind, value = "amount", digits * unit_of.scale
    elif text.startswith("折", figure.end):
        kind, value = "rate", digits / (10 if digits < 10 else 100)
    end = figure.end
    for pattern, its_kind, times in _UNITS:
        if kind in ("bare", its_kind) and (unit := pattern.match(text, unit_of.end)):
            kind, value, end = its_kind, value * times, unit.end() if unit_of is figure else end
    if measure := _MEASURE.match(text, figure.end):
        end = measure.end()
    if not any(map(str.isdigit, written)):
        telling = kind != "bare" and written != "一" and not _HAN_IDIOM.match(text, figure.start)
    elif kind == "bare" and not measure:
        is_year = written.isdigit() and 1900 <= digits <= 2100
        named = text.startswith(("号", "字"), end) or _A_VERSION.search(
            text[max(figure.start - 20, 0) : figure.start]
        )
        telling = ("." in written or digits >= 1000) and not is_year and not named
    else:
        telling = True
    telling = telling and text[figure.start - 1 : figure.start] != "第"
    return Quantity(kind, value, digits, _slack(text, figure, value, digits), telling, end)


def stated_in(text: str) -> list[Quantity | Day]:
    """In the order of the text."""
    text = _NAMING.sub(_blank, fold(text))
    found: list[Quantity | Day] = [day for day in map(_day, _DATE.finditer(text)) if day]
    text = _DATE.sub(_blank, text)
    figures = list(_figures(text))
    for figure, after in zip(figures, [*figures[1:], None], strict=False):
        between = text[figure.end : after.start] if after else ""
        opens_range = after and between.strip() and _RANGE.fullmatch(between)
        plain = not figure.is_rate and figure.scale == 1
        found.append(_quantity(text, figure, after if after and opens_range and plain else figure))
    return sorted(found, key=lambda each: each.end)
