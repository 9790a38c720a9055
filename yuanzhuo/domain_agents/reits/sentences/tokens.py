"""The figures, dates and fund codes in a sentence, and the measure that each is typed with."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.fields import Field, Kind

MAX_CHARACTERS, MAX_FIGURES = 8_000, 450
AMOUNT = (
    r"(?<![\d.,])(?>-?\d[\d.]{0,20}(?:,\d{3}){0,6}(?: ?(?:[千百]?[万亿]|bn|[mb]illion|m|k))?)(?![%年a-z])"
)
PERCENTAGE = (
    r"(?:(?<![\d.%])-)?(?<![\d.])\d{1,4}(?:\.\d{1,6})? ?(?:%|bps?|个?(?:基点|百分点)|个点)"
    r"|百分之[\d.一二三四五六七八九十点]{1,6}"
)
_WORD_EDGE = r"(?!(?<=[a-z_])[a-z_])"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DATE = re.compile(
    r"(?<![\d.])(?:\d{4} ?年 ?\d\d? ?月 ?\d\d? ?[日号]?|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?,? \d{{4}}|20[2-4]\d[01]\d[0-3]\d(?![\d.万亿元份]))(?!\d)"
)
FUND_CODE = re.compile(
    r"(?<![\d.,])(?:s[hz])?((?:180|508)\d{3})(?:\.?s[hz])?(?![\d万亿元份]|[.,]\d)|code ?= ?([\w.]+)"
)
YEAR_NAME = re.compile(
    r"(?:第 ?([\d一二三四五六七八九十]{1,3})|(?<![\d.])(20\d\d)) ?年[度末底]?|\b(?:year "
    r"|y)(\d\d?)\b(?![.,]\d)"
)
NOT_A_FIGURE = re.compile(
    r"第?[一二三四1-4] ?季[度报]|(?:20\d\d ?)?\b[qh][1-4]\b|20\d\d[qh][1-4]|(?:未来|预测"
    r"|前|后)[两二2] ?年|(?:最?近|过去)[三3] ?年"
    r"|[三3]年(?=平均)|一[下个共些次张份般起直](?!亿)|(?:next|last|past) (?:2|3|two|three) years"
    r"|[23]-year (?:mean|average)"
    r"|(?<![\d.])[一1]年(?= ?[\d收分赚现净])|10 ?年期(?= ?国债)"
)
_SUFFIXES = {
    Kind.YEARS: r"[ -]?(?:年(?!化)|years?|yrs?|y\b)",
    Kind.DAYS: r"[ -]?(?:天|日|days?)",
    Kind.UNITS: r" ?(?:份(?!额)|(?:units|shares)\b(?! ?[=:]| \d))",
    Kind.COUNT: r" ?(?:人(?!民)|户|名)",
    Kind.MONEY: r" ?(?:[美港欧]?元|块|yuan|rmb|cny)",
    Kind.MONTHS: r" ?(?:个月|months?)",
    Kind.NAME: r" ?(?:月|倍|平|公里|x\b)",  # a measure that no field takes
}
_MEASURES = {kind: re.compile(pattern) for kind, pattern in _SUFFIXES.items()}
_TAKES = {
    Kind.MONEY: {Kind.MONEY},
    Kind.PRICE: {Kind.MONEY},
    Kind.UNITS: {Kind.UNITS},
    Kind.YEARS: {Kind.YEARS, Kind.MONTHS},
    Kind.PART: {Kind.UNITS, Kind.RATE},
}


class Token(NamedTuple):
    start: int
    end: int
    text: str
    measure: Kind | None  # what its suffix or % sign shows it to be
    scaled: bool


class Taken(NamedTuple):
    """Inputs that were read from a turn of phrase, and the sentence without it."""

    rest: str
    values: dict[str, str]


@cache
def as_words(words: str) -> re.Pattern[str]:
    return re.compile(f"{_WORD_EDGE}(?:{words}){_WORD_EDGE}")


def plain(text: str) -> str:
    """Normalised, with a Chinese comma kept apart from one that groups thousands."""
    text = re.sub(
        r"(?<![\d，])\d{1,3}(?:，\d{3}){1,6}(?=[.．]\d|[万亿萬億元份])",
        lambda m: m[0].replace("，", ","),
        text,
    )
    return figures.fold(normalise(text.replace("，", ", ")))


def ungroup(match: re.Match[str]) -> str:
    """In `-1000,300,400,500` the commas part figures, as no number is grouped that way."""
    whole = re.fullmatch(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?", match[0])
    if whole:
        return match[0]
    if re.search(r",0\d", match[0]):
        raise UserError(
            f"分不清“{match[0][:40]}”里的逗号是千分位还是分隔符，请用空格或顿号分隔各个数。",
            f'I cannot tell whether the commas in "{match[0][:40]}" group digits or part numbers. '
            "Use spaces.",
        )
    return match[0].replace(",", ", ")


def find_tokens(text: str) -> Iterator[Token]:
    for figure in figures.find_figures(text):
        end, measure = figure.end, Kind.RATE if figure.is_rate else None
        for kind, suffix in _MEASURES.items():
            if measure is None and (match := suffix.match(text, end)):
                end, measure = match.end(), kind
        typed = text[figure.start : end]
        in_word = (
            text[max(figure.start - 1, 0) : figure.start].isascii()
            and text[figure.start - 1 : figure.start].isalpha()
        )
        if re.search(r"\d", typed) or measure or figure.scale > 1 or (len(typed) > 1 and not in_word):
            yield Token(figure.start, end, typed, measure, figure.scale > 1)


def fits(token: Token, wanted: Field) -> bool:
    if token.scaled and wanted.kind not in (Kind.MONEY, Kind.UNITS, Kind.PART, Kind.COUNT):
        return False
    return token.measure is None or token.measure in _TAKES.get(wanted.kind, {wanted.kind})


def require_every_year(text: str) -> None:
    years = [figures.parse_number(match[match.lastindex or 0]) for match in YEAR_NAME.finditer(text)]
    if any(later - earlier != 1 for earlier, later in pairwise(years)):
        raise UserError(
            "各年的数要按顺序逐年给出，没有的年份写 0。",
            "Give the figures year by year, in order, with 0 for an empty year.",
        )
