"""How members name a segment: `4`, `#4`, 第四段 or "segment 4"."""

import re

from yuanzhuo.core.language import normalise
from yuanzhuo.core.numerals import NUMERAL, to_int

SEGMENT = re.compile(rf"(?:#|第)\s*(\d{{1,6}}|{NUMERAL}{{1,3}}(?=段))\s*段?|segment #?(\d{{1,6}})\b")
_BARE_NUMBER = re.compile(r"(\d{1,6})\s+(?![个位名人次年月天点岁张条])(?=\S)")


def number_in(match: re.Match[str]) -> int | None:
    """Of a match of `SEGMENT`."""
    return to_int(match[1] or match[2])


def leading_segment(args: str) -> tuple[int | None, str]:
    """A segment's number at the start of a command's arguments, and the rest as it was typed."""
    match = re.match(
        rf"\s*(?:[#＃]\s*(\d{{1,6}})|第\s*(\d{{1,6}}|{NUMERAL}{{1,3}})\s*段(?=$|[\s:：])|(\d{{1,6}})(?=$|\s))",
        args,
    )
    if not match:
        return None, args
    return to_int(match[1] or match[2] or match[3]), args[match.end() :].lstrip(" :：,，\n")


def segment_commented_on(args: str, segments: int) -> tuple[int | None, str]:
    """The segment that a comment starts by naming, and its text. A number that may be prose stays in it."""
    if args.startswith(("#", "＃")):
        return leading_segment(args)
    plain = normalise(args)
    if named := SEGMENT.match(plain):
        if named[2] or named[0].endswith("段"):
            return number_in(named), args
    elif (bare := _BARE_NUMBER.match(plain)) and 0 < int(bare[1]) <= segments:
        return int(bare[1]), args
    return None, args
