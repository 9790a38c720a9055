"""A sentence cut into tokens: at each place, the longest thing that the reader knows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.fields import Field, Kind
from yuanzhuo.domain_agents.reits.sentences import vocabulary
from yuanzhuo.domain_agents.reits.values import Quantity

_WORD_EDGE = r"(?!(?<=[a-z_])[a-z_])"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DATE = re.compile(
    r"(?<![\d.])(?:\d{4} ?年 ?\d\d? ?月 ?\d\d? ?[日号]?|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?,? \d{{4}})(?!\d)"
)
_COMPACT_DATE = r"20[2-4]\d[01]\d[0-3]\d(?![\d.万亿元份])"
_FUND_CODE = r"(?:s[hz])?((?:180|508)\d{3})(?:\.?s[hz])?(?![\d万亿元份]|[.,]\d)"
_N = r"(\d{1,3}|[一二两三四五六七八九十]{1,3})"
_TO = r" ?(?:[-~—到至]|to) ?"
# Stretches of the forecast, by kind. English may put one after its figure, and it is then a TAIL.
_SPANS = {
    "range": rf"从?第? ?{_N} ?年?{_TO}第? ?{_N} ?年(?<![到至-]\d\d\d年)|(?:in |for )?years {_N}{_TO}{_N}",
    "from": rf"[从自]?第 ?{_N} ?年(?:起|开始|及以后)|from year {_N}",
    "after": rf"第? ?{_N} ?年[以之]?后|after year {_N}|(?:after|in) {_N} years?",
    "first": rf"[前头] ?{_N} ?年[内间]?|(?:for |in )?(?:the )?first {_N} years",
    "next": rf"(?:再|[之随最]?后|接下来的?|中间) ?{_N} ?年[内间]?|(?:(?:for |in )?(?:the )?(?:next|last)"
    rf"|for) {_N} years",
    "year": rf"第 ?{_N} ?年度?[末底]?|首年|(?:in )?(?:year |y){_N}(?![.,]?\d)|(?:in the )?first[- ]year",
    "later": r"[之以此其随往]后|后[续面期]|[剩其]余年[份度]|thereafter|after that|afterwards|then",
}
_YEARS_AGO = {
    "前年": 2,
    "去年": 1,
    "上年": 1,
    "last year": 1,
    "今年": 0,
    "本年": 0,
    "this year": 0,
    "明年": -1,
    "后年": -2,
}
_SHAPES = {
    "DATE": DATE.pattern,
    "CALENDAR": rf"从?(20\d\d) ?年?{_TO}(2[01]\d\d) ?年(?!\d+月)",
    "YEAR": rf"(?:(19[89]\d|20\d\d) ?年|{'|'.join(_YEARS_AGO)})[度末底]?|(?:in|since) (20\d\d)(?![\d.,]\d)",
    "MONTH": r"\d\d?月份?|(?<=年)[初中]",
    "STEP": rf"每隔? ?{_N} ?年|every {_N} years",
    "ASSETS": vocabulary.ASSETS,
    "FACTOR": r"打?([1-9](?:\.?\d)?|[一二三四五六七八九]{1,2}) ?折(?![现旧价])|打?对折|减半|[少砍降]一半"
    r"|halve[sd]"
    r"|翻一?[倍番]|double[sd]|(?:[×*]|乘以?) ?(\d{1,2}(?:\.\d+)?)(?![\d.%万亿])|原来的(\d{1,2}(?:\.\d+)?)倍",
}
_MEASURES = {
    "TERM": rf"[ -]?(?:年(?!化)(?:(半)|[零又]?{_N}个月|期)?|years?|yrs?|y\b)",
    "MONTHS": r" ?(?:个月|months?)",
    "DAYS": r"[ -]?(?:天|日|days?)",
    "UNITS": r" ?(?:份(?!额)|(?:units|shares)\b(?! ?[=:]| \d))",
    "PEOPLE": r" ?(?:人(?!民)|户|名)",
    "MONEY": r" ?(?:[美港欧]?元|块钱?|yuan|rmb|cny)(?:/份)?",
    "AREA": r" ?(?:平方?米|平方?(?![价均])|sqm|square met(?:re|er)s)",
}
_TAKES = {
    Kind.MONEY: {"MONEY", "SCALED"},
    Kind.PORTION: {"MONEY", "SCALED", "PERCENT"},
    Kind.UNITS: {"UNITS", "SCALED"},
    Kind.PART: {"UNITS", "SCALED", "PERCENT"},
    Kind.PRICE: {"MONEY"},
    Kind.RATE: {"PERCENT"},
    Kind.YEARS: {"TERM"},
    Kind.YEAR: {"YEAR"},
    Kind.DAYS: {"DAYS"},
    Kind.COUNT: {"PEOPLE", "SCALED"},
    Kind.AREA: {"AREA", "SCALED"},
}
_SPELLED = {
    word: str(n)
    for n, word in enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2)
}


@dataclass(eq=False)
class Token:
    role: str
    start: int
    end: int
    text: str
    quantity: Quantity | None = None
    field: Field | None = None  # that it names, is a choice of, or was read as
    word: str = ""  # a choice, a name after `key=`, or a span's kind
    counts: tuple[int, ...] = ()  # the years in a span
    keyed: bool = False

    @property
    def is_label(self) -> bool:
        return self.field is not None and self.role == self.field.key and not self.word

    def fits(self, wanted: Field) -> bool:
        if self.quantity is None or wanted.kind not in _TAKES:
            return False
        if wanted.kind is Kind.PRICE and self.quantity.scale > 1:
            return False
        return self.role == "NUMBER" or self.role in _TAKES[wanted.kind]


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


def _ungroup(match: re.Match[str]) -> str:
    """In `-1000,300,400,500` the commas part figures, as no number is grouped that way."""
    if re.fullmatch(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?", match[0]):
        return match[0]
    if re.search(r",0\d", match[0]):
        raise UserError(
            f"分不清“{match[0][:40]}”里的逗号是千分位还是分隔符，请用空格或顿号分隔各个数。",
            f'I cannot tell whether the commas in "{match[0][:40]}" group digits or part numbers. '
            "Use spaces.",
        )
    return match[0].replace(",", ", ")


def prepared(message: str) -> str:
    text = re.sub(r"(?<![a-z])m2\b", "平米", plain(message))
    text = re.sub(rf"\b(?:{'|'.join(_SPELLED)})\b", lambda match: _SPELLED[match[0]], text)
    text = (
        re.sub(r"(?m)^ *\d\d?(?:[、)]|\. |\.(?=[^\d\s]))", "", text) if "\n" in text else text
    )  # list numbers
    # Dates first: in `2024-01-01,-100` the comma is no part of a number.
    text = DATE.sub(lambda match: f" {match[0]} ", text)
    return re.sub(r"(?<![\d.,-])-?[\d.]+(?:,-?[\d.]+)+", _ungroup, text)


def _counts(match: re.Match[str]) -> tuple[int, ...]:
    return tuple(int(figures.parse_number(count)) for count in match.groups() if count)


def _factor(match: re.Match[str]) -> Decimal:
    if match[1]:  # 九折, 八五折, 8.5折
        return Decimal("0." + "".join(str(figures.parse_number(c)) for c in match[1] if c != "."))
    return Decimal(match[2] or match[3] or ("2" if re.match("翻|double", match[0]) else "0.5"))


def _shaped(role: str, match: re.Match[str]) -> Token:
    token = Token(role, *match.span(), match[0])
    if role == "FACTOR":
        token.quantity = Quantity(_factor(match), said=match[0])
    elif role == "CALENDAR":
        years = int(match[2]) - int(match[1]) + 1
        token.role, token.quantity = "TERM", Quantity(Decimal(years), said=f"{years}年")
    elif role == "YEAR":
        token.counts = _counts(match) or (date.today().year - _YEARS_AGO[match[0].rstrip("度末底")],)
        token.quantity = Quantity(Decimal(token.counts[0]), said=str(token.counts[0]))
    elif role in _SPANS:
        is_tail = match[0].isascii() and not re.match("then|first|y", match[0])
        token.role, token.word, token.counts = "TAIL" if is_tail else "SPAN", role, _counts(match) or (1,)
    elif role == "CODE":
        token.word = match[1]
    elif role != "DATE":
        token.counts = _counts(match)
    return token


def _figure(text: str, at: int) -> Token | None:
    figure = figures.figure_at(text, at)
    if figure is None or text[at] == "+":
        return None
    role = "PERCENT" if figure.is_rate else "SCALED" if figure.scale > 1 else "NUMBER"
    value, end = figure.value, figure.end
    for measure, pattern in () if figure.is_rate else _MEASURES.items():
        if figure.scale > 1 and measure in ("TERM", "MONTHS", "DAYS"):
            continue  # 8000万 年增2%
        if suffix := re.compile(f"(?>{pattern})(?! ?=)").match(text, end):
            role, end = measure, suffix.end()
            if measure == "MONTHS":
                role, value = "TERM", value / 12
            elif measure == "TERM" and suffix.lastindex:
                value += (6 if suffix[1] else figures.parse_number(suffix[2])) / Decimal(12)
            break
    said = text[at:end]
    if role == "NUMBER" and len(said) == 1 and not said.isdigit() and said != "零":
        return None  # the 三 of 三峡
    if re.search("[一二两三四五六七八九]{2}", said.split("点")[0]):
        role = "RANGE"  # 七八千万
    has_unit = figure.scale > 1 or role in ("MONEY", "UNITS") or re.match("-?(?:¥|rmb|cny)", said)
    currency = re.search("[美港欧]元", said)
    quantity = Quantity(
        value, figure.scale if has_unit else 0, currency[0] if currency else "元", figure.is_rate, said=said
    )
    return Token(role, at, end, said, quantity)


def chosen(wanted: Field, typed: str) -> str:
    """The choice that follows `key=`. A claim must be all of it: 权属清晰还没核实 is no yes."""
    word = {"是": "yes", "true": "yes", "否": "no", "false": "no"}.get(typed, typed).replace("-", "_")
    if word in wanted.choices:
        return word
    for value, words in wanted.choices.items():
        find = as_words(words).fullmatch if "yes" in wanted.choices else as_words(words).search
        if (
            words
            and find(typed)
            and not re.search("[不非]|not ", typed if value not in ("yes", "no") else "")
        ):
            return value
    values = " / ".join(wanted.choices)
    raise UserError(f"{wanted.key} 只能是 {values}。", f"{wanted.key} must be one of {values}.")


def _of_field(wanted: Field, text: str, at: int) -> Iterator[Token]:
    key = wanted.key.replace("_", "[_ -]?")
    if wanted.kind in (Kind.CHOICE, Kind.NAME, Kind.CODE):
        if keyed := as_words(rf'{key} ?= ?(?:["“]([^"”]+)["”]|([^\s,;]+))').match(text, at):
            word = keyed[1] or keyed[2]
            word = chosen(wanted, word) if wanted.choices else word
            yield Token(wanted.key, *keyed.span(), keyed[0], field=wanted, word=word, keyed=True)
        for value, words in wanted.choices.items():
            if words and (match := as_words(words).match(text, at)):
                yield Token(wanted.key, *match.span(), match[0], field=wanted, word=value)
        if wanted.choices and text.startswith(wanted.name.zh, at):
            yield Token("HARMLESS", at, at + len(wanted.name.zh), wanted.name.zh)
        return
    for words in filter(None, (key, wanted.labels)):
        if match := as_words(words).match(text, at):
            end = equals.end() if (equals := re.compile(" ?=").match(text, match.end())) else match.end()
            yield Token(wanted.key, at, end, text[at:end], field=wanted, keyed=bool(equals))


def cut(text: str, fields: Sequence[Field], words: Sequence[tuple[str, str]]) -> Iterator[Token]:
    """`text` is prepared. Between matches of one length, an input comes first, then `words` in order."""
    kinds = {each.kind for each in fields}
    shapes: Mapping[str, str] = _SHAPES | _SPANS
    if kinds & {Kind.DATE, Kind.DATED}:  # elsewhere 20250101 is an amount
        shapes = {**shapes, "DATE": f"{DATE.pattern}|{_COMPACT_DATE}"}
    if Kind.CODE in kinds:
        shapes = {**shapes, "CODE": _FUND_CODE}
    patterns = [(role, as_words(pattern)) for role, pattern in (*shapes.items(), *words) if pattern]
    at = 0
    while at < len(text):
        found = [token for each in fields for token in _of_field(each, text, at)] if text[at] != " " else []
        for role, pattern in patterns:
            if (text[at] != " " or role not in shapes) and (match := pattern.match(text, at)):
                found.append(_shaped(role, match) if role in shapes else Token(role, *match.span(), match[0]))
        found += filter(None, [_figure(text, at)])
        token = max(found, key=lambda token: token.end, default=None)
        if token is None or token.end == at:
            unknown = re.compile(r"(?s)[a-z_][a-z_\d]*|.").match(text, at)
            assert unknown
            token = Token("UNKNOWN", *unknown.span(), unknown[0])
        yield token
        at = token.end
