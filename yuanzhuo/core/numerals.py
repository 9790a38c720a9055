"""Whole numbers in Chinese numerals, as articles and lists are numbered."""

NUMERAL = "[零〇一二两三四五六七八九十百千]"

_DIGITS = "零一二三四五六七八九"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)} | {"〇": 0, "两": 2}
_UNITS = {"千": 1000, "百": 100, "十": 10}


def to_int(numeral: str) -> int:
    """七百零五, 七零五 and 705 are all 705."""
    if numeral.isdecimal():
        return int(numeral)
    total = pending = 0
    for char in numeral:
        if char in _UNITS:
            total, pending = total + (pending or 1) * _UNITS[char], 0
        else:
            pending = pending * 10 + _VALUES[char]
    return total + pending


def to_chinese(number: int) -> str:
    if not 0 < number < 10_000:
        return str(number)
    written = ""
    for unit, size in (*_UNITS.items(), ("", 1)):
        digit = number // size % 10
        if digit:
            written += _DIGITS[digit] + unit
        elif written and not written.endswith("零"):
            written += "零"
    return written.rstrip("零").removeprefix("一" if 10 <= number < 20 else "")
