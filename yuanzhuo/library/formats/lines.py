"""A printed line of text, and its place on the page."""

import re
from typing import NamedTuple

from yuanzhuo.core.numerals import NUMERAL

DIVISION = re.compile(rf"第(?:{NUMERAL}+|\d+)[编章节条]\s|§|附件\s*[\d：]")


class Line(NamedTuple):
    """Lengths are fractions of the page's width, and `y` of its height, from the top."""

    text: str
    left: float
    right: float
    y: float
    is_row: bool = False  # of a table, joined from several printed lines

    @property
    def pitch(self) -> float:
        """The room that one Chinese character, or two Latin ones, has on this line."""
        wide = (len(self.text.encode(errors="replace")) - len(self.text)) / 2
        return (self.right - self.left) * 2 / (len(self.text) + wide)


def joint(before: str, after: str) -> str:
    """Chinese wraps anywhere, even inside a number; English only at a space."""
    return " " if before[-12:].isascii() and after[0].isascii() and not before.endswith("-") else ""
