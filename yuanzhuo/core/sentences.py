"""Where sentences end, in Chinese and English."""

import re
from functools import cache

CHINESE_ENDS = "。！？"
ENDS = CHINESE_ENDS + "!?.\n"
STATEMENT_ENDS = ENDS + "；;"  # a semicolon parts two claims, requests or duties

_CLOSERS = '”’」』"'
# The point of 6.5 or a.pdf is no full stop, nor is that of an item's number.
_INNER_POINT = rf"\.(?=[^\s.{_CLOSERS}])"
_FIRST_NUMBER = r"(?:[ \t]*\d{1,2}\.(?= ))?"
_LATER_NUMBER = r"(?<![\w.,])\d{1,2}\.(?= [^\sA-Z])"
_BREAKS = (
    re.compile(r"[。！？]”?|[.!?] "),
    re.compile(r"[；;]"),
    re.compile(r"[，、,|] ?(?!\d)"),
    re.compile(r"\s"),
)


@cache
def _sentence(ends: str) -> re.Pattern[str]:
    marks, line_end = re.escape(ends.replace("\n", "")), r"\n?" if "\n" in ends else ""
    body = rf"{_FIRST_NUMBER}(?:{_LATER_NUMBER}|{_INNER_POINT}|[^{re.escape(ends)}])*+"
    return re.compile(rf"(?=[\s\S]){body}(?:[{marks}]+[{_CLOSERS}]?)?{line_end}")


def split(text: str, ends: str = ENDS) -> list[str]:
    """Sentences that join to `text` again. One ends at any of `ends`."""
    return _sentence(ends).findall(text)


def sentences(text: str, ends: str = ENDS) -> list[str]:
    """Each with its closing marks, and without the space around it."""
    return [sentence for piece in split(text, ends) if (sentence := piece.strip()).strip(ends)]


def statements(text: str, ends: str = STATEMENT_ENDS) -> list[str]:
    """What is said or asked, one thing at a time. Of the closing marks only a question mark is kept."""
    found = []
    for sentence in sentences(text, ends):
        unquoted = sentence.rstrip(_CLOSERS)
        words = unquoted.rstrip(ends)
        mark = unquoted[len(words) :][:1]
        found.append((words + mark if mark in ("?", "？") else words.rstrip()) if mark else sentence)
    return found


def last_break(text: str, earliest: int, latest: int) -> int:
    """The best place to cut within a range: after a sentence, else a clause, else a word."""
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, earliest, latest)]:
            return ends[-1]
    return latest
