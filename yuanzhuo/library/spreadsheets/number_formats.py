"""Excel's number formats, as far as they change what a figure says: percent, scale, units and rounding."""

import datetime
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.library.spreadsheets.sheet import Cell, Formatted

# Only East Asian versions know 27 to 36 and 50 to 58, which are dates but for four times of day.
BUILT_IN = {
    **dict.fromkeys((14, 15, 16, 17, *range(27, 32), 36, *range(50, 55), 57, 58), "yyyy-mm-dd"),
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
}
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\!_*].|general|g/通用格式|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) ?(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_SCALE_WORD = re.compile(
    r" ?([十百千]?[万亿]|千(?=元|$)|(?:k|mn?|mm|bn?|million|billion|thousand)$)", re.IGNORECASE
)
_INKS = dict.fromkeys(("[white]", "[白色]", "[color2]"), "FFFFFF") | {
    "[black]": "000000",
    "[red]": "FF0000",
    "[green]": "00FF00",
    "[blue]": "0000FF",
}
_PLACEHOLDERS = ("0", "#", "?")


class _Section(NamedTuple):
    before: str = ""
    after: str = ""
    digits: int | None = None  # the least before the point; None where the section shows no number
    places: tuple[int, int] = (0, 0)  # the least and the most after it
    grouped: bool = False
    shift: int = 0  # the power of ten by which the shown number differs from the stored one
    is_date: bool = False
    ink: str | None = None
    is_for_text: bool = False
    condition: tuple[Callable[[float, float], bool], float] | None = None


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1:
        return token[1:-1] if token[0] == '"' else token[1] if token[0] in "\\!" else ""
    return token


def _section(tokens: list[str]) -> _Section | None:
    """None for what is better left as it is stored: times, fractions, exponents, telephone numbers."""
    tests = [(_TESTS[match[1]], float(match[2])) for match in map(_CONDITION.fullmatch, tokens) if match]
    bare = {token.lower() for token in tokens}
    ink = next((_INKS[token] for token in bare & _INKS.keys()), None)
    section = _Section(condition=tests[0] if tests else None, ink=ink, is_for_text="@" in bare)
    if bare & {"y", "d"}:
        return section._replace(is_date=True)
    general = [at for at, token in enumerate(tokens) if token.lower() in ("general", "g/通用格式", "@")]
    spots = general or [at for at, token in enumerate(tokens) if token in _PLACEHOLDERS]
    if not spots:
        return None if bare & {"h", "m", "s"} else section._replace(before="".join(map(_literal, tokens)))
    start, end = spots[0] - (tokens[spots[0] - 1 : spots[0]] == ["."]), spots[-1] + 1
    scaling = 0
    while tokens[end : end + 1] in ([","], ["."]):
        scaling, end = scaling + (tokens[end] == ","), end + 1
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    section = section._replace(before=before, after=after, shift=2 * tokens.count("%") - 3 * scaling)
    if general:
        return section._replace(digits=1, places=(0, 10))
    number = tokens[start : spots[-1] + 1]
    whole, _, decimals = "".join(map(_literal, number)).partition(".")
    if re.search(r"[^0#?,]", whole + decimals) or bare & {"h", "s"}:
        return None
    shift = section.shift - 3 * (len(whole) - len(whole.rstrip(",")))
    if "." not in number:
        shift -= len(decimals)  # 0!.0,"万" draws a point of its own among the digits of a whole number
    places = (decimals.count("0"), len(decimals))
    return section._replace(
        digits=whole.count("0"), places=places, grouped="," in whole.rstrip(","), shift=shift
    )


@lru_cache(maxsize=512)
def _sections(code: str) -> tuple[_Section | None, ...]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return tuple(map(_section, parts))


def formatted_text(text: str, code: str) -> str:
    """A format's last section may add words to a text, replace it or hide it."""
    sections = _sections(code)
    last = sections[-1]
    if not text or last is None or not (last.is_for_text or len(sections) > 3):
        return text
    shown = f"{last.before}{text * (last.digits is not None)}{last.after}".strip()
    return text if shown == text else shown


def ink_of(value: float, code: str) -> str | None:
    section = _section_for(value, _sections(code))
    return section.ink if section else None


def _section_for(value: float, sections: tuple[_Section | None, ...]) -> _Section | None:
    if any(section and section.condition for section in sections):
        fitting = (s for s in sections if not s or not s.condition or s.condition[0](value, s.condition[1]))
        return next(fitting, None)
    at = 1 if value < 0 else 2 if value == 0 else 0
    return sections[at if at < len(sections) else 0]


def formatted(value: float, code: str, from_1904: bool = False) -> Cell:
    """The figure that a person reads, unrounded, with the text that they see. "" if it is hidden."""
    section = _section_for(value, _sections(code))
    if section is None or not abs(value) < 1e20:
        return value
    if section.is_date:
        epoch = datetime.date(1904, 1, 1) if from_1904 else datetime.date(1899, 12, 30)
        return epoch + datetime.timedelta(int(value)) if 60 < value < 2_000_000 else value
    if section.digits is None or (not value and not section.digits and section.before.strip() == "-"):
        return section.before.strip() if value else Formatted(0, section.before.strip() or "0")
    exact = Decimal(f"{value:.15g}").scaleb(section.shift)
    whole, _, decimals = figures.number(abs(exact), section.places[1]).partition(".")
    decimals = decimals.rstrip("0").ljust(section.places[0], "0")
    whole = whole if section.grouped else whole.replace(",", "").zfill(section.digits)
    text = f"{section.before}{whole}{'.' * bool(decimals)}{decimals}{section.after}".strip()
    if value < 0 and not re.search(r"[-−(（△▲]", section.before):
        text = "-" + text
    if _SCALE_WORD.match(section.after.rstrip(") ")):
        # As text, so that it reads like a typed 1234.5万 under any header.
        return f"{exact.normalize():f}{section.after.rstrip(') ').strip()}"
    return Formatted(float(exact / 100 if "%" in section.after else exact), text)
