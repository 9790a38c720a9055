"""The printed lines of a PDF page, each with its place."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from yuanzhuo.library.formats.lines import Line
from yuanzhuo.library.formats.pdf_survey import Box

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd\ufffe]")
# Some fonts map 用 to the look-alike radical ⽤, which no one types.
_RADICAL = re.compile(r"[\u2f00-\u2fd5\ufb00-\ufb06]")
_GAP = re.compile(" +")
_NEXT_ROW = 0.006  # of the page's height


class _Span(NamedTuple):
    start: int
    end: int
    left: float
    right: float
    y: float


class PageText:
    def __init__(self, page: Any, text_page: Any, text: str, shown: list[str] | None) -> None:
        """`shown` is what stands for each character of `text`, where the two differ."""
        self._frame, self._quarter_turns = Box(*page.get_bbox()), page.get_rotation() // 90
        self._handle, self._box = text_page.raw, pdfium.FS_RECTF()
        self._aligned = len(text) == text_page.count_chars()
        self._text = "".join(piece[:1] for piece in shown) if shown else text
        self._shown = shown
        self._spans = [span for match in _LINE.finditer(self._text) for span in self._printed(*match.span())]

    def _on_page(self, box: Any) -> tuple[float, float, float]:
        x0, y0, x1, y1 = self._frame
        width, height = (x1 - x0) or 1, (y1 - y0) or 1
        left, right = (box.left - x0) / width, (box.right - x0) / width
        top, bottom = (y1 - box.top) / height, (y1 - box.bottom) / height
        for _ in range(self._quarter_turns):
            left, right, top, bottom = 1 - bottom, 1 - top, left, right
        return left, right, (top + bottom) / 2

    def _place(self, offset: int) -> tuple[float, float, float]:
        index = offset if self._aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset)
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, self._box)
        return self._on_page(self._box)

    def _printed(self, start: int, end: int) -> Iterator[_Span]:
        """PDFium runs two rows together when the first ends in a short cell, such as a dash."""
        (left, _, y), (_, right, last_y) = self._place(start), self._place(end - 1)
        if abs(last_y - y) > _NEXT_ROW:
            for gap in _GAP.finditer(self._text, start, end):
                (_, before, upper), (after, _, lower) = self._place(gap.start() - 1), self._place(gap.end())
                if after < before and lower - upper > _NEXT_ROW:
                    yield _Span(start, gap.start(), left, before, y)
                    start, left, y = gap.end(), after, lower
        yield _Span(start, end, left, right, y)

    def _enter(self, area: Box, entry: str) -> bool:
        """Puts a field's value into the line of its label, where it stands. False if no line is beside it."""
        left, right, y = self._on_page(area)
        reach = max((area.top - area.bottom) / (self._frame.top - self._frame.bottom or 1) / 2, _NEXT_ROW)
        if not (beside := [span for span in self._spans if abs(span.y - y) <= reach]):
            return False
        span = min(
            beside,
            key=lambda one: (abs(one.y - y) // (_NEXT_ROW * 2), max(one.left - right, left - one.right)),
        )
        inked = (at for at in range(span.start, span.end) if not self._text[at].isspace())
        at = next((at for at in inked if self._place(at)[0] > (left + right) / 2), None)
        shown = self._shown = self._shown or list(self._text)
        if at is None:
            shown[span.end - 1] += f" {entry}"
        else:
            shown[at] = f"{shown[at][:-1]}{entry} {shown[at][-1]}"
            if at > span.start and not self._text[at - 1].isspace() and shown[at][0] != " ":
                shown[at] = f" {shown[at]}"
        return True

    def lines(self, entries: list[tuple[Box, str]]) -> list[Line]:
        """`entries` is text that lies above the page."""
        alone = [one for one in sorted(entries) if not self._enter(*one)]
        lines = []
        for start, end, left, right, y in self._spans:
            drawn = "".join(self._shown[start:end]) if self._shown else self._text[start:end]
            drawn = _RADICAL.sub(lambda char: unicodedata.normalize("NFKC", char[0]), drawn)
            if drawn := UNMAPPED.sub("", drawn).strip():
                lines.append(Line(drawn, left, right, y))
        for area, entry in alone:
            line = Line(entry, *self._on_page(area), is_row=True)
            lines.insert(next((at for at, other in enumerate(lines) if other.y > line.y), len(lines)), line)
        return lines
