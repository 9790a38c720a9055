"""Reading and writing Chinese numerals: 七百零五, 壹万伍仟, 三点五, 1亿2000万."""

import re
from decimal import Decimal

NUMERAL = "[零〇一二两三四五六七八九十百千]"  # as articles and lists are numbered

_WRITTEN = "零一二三四五六七八九"
_DIGITS = {c: n % 10 for n, c in enumerate(_WRITTEN + "〇壹贰叁肆伍陆柒捌玖")} | {"两": 2}
_STEPS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "万": 10**4, "亿": 10**8}

HAN_DIGIT = f"[{''.join(_DIGITS)}]"
STEP = f"[{''.join(_STEPS)}]"
_ARABIC = r"(?:\d{1,3}(?:,\d{3}){1,7}(?!\d)|\d{1,30})(?:\.\d{1,30})?(?:e[+-]?\d{1,2}(?!\d))?|\.\d{1,30}"
ATOM = rf"(?:{_ARABIC}|{HAN_DIGIT}{{1,12}}(?:点{HAN_DIGIT}{{1,12}})?)"  # a number with no step in it
_PIECE = re.compile(rf"{STEP}|点{HAN_DIGIT}+|{ATOM}", re.IGNORECASE)


def _atom(text: str) -> Decimal:
    return Decimal("".join(str(_DIGITS.get(c, c)) for c in text).replace("点", ".").replace(",", ""))


def evaluate(body: str) -> tuple[Decimal, int]:
    """The value of `1亿2000万`, `三十五` or `一万五`, and its largest step from 万 up."""
    pieces = _PIECE.findall(body)
    terms: list[tuple[Decimal, int]] = []
    for piece in pieces:
        if step := _STEPS.get(piece):
            # A step multiplies everything smaller that stands before it.
            held = []
            while terms and terms[-1][1] <= step:
                held.append(terms.pop()[0])
            terms.append(((sum(held, Decimal(0)) if held else Decimal(1)) * step, step))
        else:
            terms.append((_atom(piece), 1))
    if len(pieces) > 2 and len(pieces[-1]) == 1 and terms[-1][1] == 1 and pieces[-2] in _STEPS:
        terms[-1] = (terms[-1][0] * _STEPS[pieces[-2]] / 10, 1)  # 一万五 is 15,000
    largest = max(step for _, step in terms)
    return sum((value for value, _ in terms), Decimal(0)), largest if largest >= 10**4 else 1


def to_int(numeral: str) -> int:
    """七百零五, 七零五 and 705 are all 705."""
    return int(numeral) if numeral.isdecimal() else int(evaluate(numeral)[0])


def to_chinese(number: int) -> str:
    if not 0 < number < 10_000:
        return str(number)
    written = ""
    for unit, size in (("千", 1000), ("百", 100), ("十", 10), ("", 1)):
        digit = number // size % 10
        if digit:
            written += _WRITTEN[digit] + unit
        elif written and not written.endswith("零"):
            written += "零"
    return written.rstrip("零").removeprefix("一" if 10 <= number < 20 else "")
