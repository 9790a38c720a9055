"""Where a PDF page's text layer differs from what the page shows.

The drawing commands say which text is in doubt. Only then is the page rendered, to see if that text left ink.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from yuanzhuo.library import typography
from yuanzhuo.library.omissions import Note, Notes

DROPPED = "\0"
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_BAND = 8  # points
_LEGIBLE = 1.6  # points
_LEAST_CONTRAST = 16  # of 255
_SMALLEST_PICTURE = 0.02  # of the page; less is a logo or a rule
_RENDERED_PIXELS = 1400


class Box(NamedTuple):
    """In points, from the page's lower left."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)

    def holds_middle_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) / 2, (other.bottom + other.top) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )


class _Drawn(NamedTuple):
    handle: Any
    box: Box


def _address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _bands(box: Box) -> range:
    return range(max(int(box.bottom), -_BAND) // _BAND, min(int(box.top), 15_000) // _BAND + 1)


@dataclass
class Survey:
    """One pass over what a page draws."""

    page: Any
    pictures: list[Box] = field(default_factory=list)
    paths: int = 0
    unpainted: set[int] = field(default_factory=set)  # text objects, by address
    _unseen: set[int] = field(default_factory=set)
    _doubtful: set[int] = field(default_factory=set)
    _covers: list[Box] = field(default_factory=list)
    _rules: list[Box] = field(default_factory=list)
    _raised: set[int] = field(default_factory=set)
    _by_band: dict[int, list[Box]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self._frame = Box(*self.page.get_bbox())
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._fills: list[tuple[Box, tuple[int, ...]]] = []
        self._last: _Drawn | None = None
        count, get = pdfium.FPDFPage_CountObjects(self.page), pdfium.FPDFPage_GetObject
        self._walk((get(self.page.raw, n) for n in range(count)), None, False)
        self._rules = [rule for rule in self._rules if self._crosses_text(rule)]

    def _walk(self, objects: Iterator[Any], matrix: Any | None, optional: bool) -> None:
        left, bottom, right, top = self._floats
        scale = abs(complex(matrix.c, matrix.d)) if matrix else 1
        for one in objects:
            kind = pdfium.FPDFPageObj_GetType(one)
            pdfium.FPDFPageObj_GetBounds(one, left, bottom, right, top)
            box = Box(left.value, bottom.value, right.value, top.value)
            box = Box(*matrix.on_rect(*box)) if matrix else box
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self._text(one, box, optional or _is_optional(one), scale)
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._path(one, box)
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                self._cover(box)
                if box.area > self._frame.area * _SMALLEST_PICTURE:
                    self.pictures.append(box)
            elif kind == pdfium.FPDF_PAGEOBJ_FORM:
                own = _matrix(one)
                inner = (
                    pdfium.FPDFFormObj_GetObject(one, n) for n in range(pdfium.FPDFFormObj_CountObjects(one))
                )
                self._walk(inner, own.multiply(matrix) if matrix else own, optional or _is_optional(one))

    def _rgba(self, one: Any) -> tuple[int, ...]:
        red, green, blue, alpha = self._colour
        known = pdfium.FPDFPageObj_GetFillColor(one, red, green, blue, alpha)
        return (red.value, green.value, blue.value, alpha.value) if known else (0, 0, 0, 255)

    def _text(self, one: Any, box: Box, optional: bool, scale: float) -> None:
        colour = self._rgba(one)
        if pdfium.FPDFTextObj_GetTextRenderMode(one) in _UNPAINTED or not colour[3]:
            self.unpainted.add(_address(one))
            return
        if box.area and (
            not box.overlaps(self._frame)
            or (box.top - box.bottom < _LEGIBLE and _size(one) * scale < _LEGIBLE)
        ):
            self._unseen.add(_address(one))
        elif (
            optional
            or min(colour[:3]) > 230
            or any(fill == colour and under.holds_middle_of(box) for under, fill in self._fills[-30:])
        ):
            self._doubtful.add(_address(one))
        for band in _bands(box):
            self._by_band[band].append(box)
        if (last := self._last) and self._is_superscript(last, one, box):
            self._raised.add(_address(one))
        else:
            self._last = _Drawn(one, box)

    def _is_superscript(self, last: _Drawn, one: Any, box: Box) -> bool:
        height = last.box.top - last.box.bottom
        if not (
            last.box.bottom + height * 0.25 < box.bottom < last.box.top + 1
            and -1 < box.left - last.box.right < height * 1.5
        ):
            return False
        base = _size(last.handle)
        return (
            box.right - box.left < height * 4
            and _size(one) < base * 0.85
            and _matrix(one).f - _matrix(last.handle).f > base * 0.15
        )

    def _path(self, one: Any, box: Box) -> None:
        self.paths += 1
        if box.top - box.bottom < 3:
            if box.right - box.left > 3:
                self._rules.append(box)
        elif box.right - box.left > 3:
            filled, stroked = ctypes.c_int(), ctypes.c_int()
            if pdfium.FPDFPath_GetDrawMode(one, filled, stroked) and filled.value:
                self._fills.append((box, self._rgba(one)))
                self._cover(box)

    def _cover(self, box: Box) -> None:
        if any(box.overlaps(text) for band in _bands(box) for text in self._by_band.get(band, ())):
            self._covers.append(box)

    def _crosses_text(self, rule: Box) -> bool:
        y = (rule.bottom + rule.top) / 2
        near = self._by_band.get(int(y) // _BAND, ())
        return any(
            rule.overlaps(text) and text.bottom + (text.top - text.bottom) * 0.25 < y < text.top
            for text in near
        )

    @property
    def is_recognised_scan(self) -> bool:
        """A scanner's OCR lies unpainted over the picture of the page."""
        return (
            bool(self.unpainted)
            and sum(box.area for box in self.pictures) > self._frame.area * 0.5
            and len(self._by_band) < 12
        )

    @cached_property
    def _rendering(self) -> Any:
        scale = _RENDERED_PIXELS / max(self.page.get_size())
        return self.page.render(
            scale=scale, rotation=-self.page.get_rotation() % 360, draw_annots=False, may_draw_forms=False
        ).to_pil()

    def _has_ink(self, box: Box) -> bool:
        frame, picture = self._frame, self._rendering
        scale = picture.width / (frame.right - frame.left)
        left, right = (round((x - frame.left) * scale) for x in (box.left, box.right))
        top, bottom = (round((frame.top - y) * scale) for y in (box.top, box.bottom))
        # A pixel more at each side, or the box of an l would hold nothing but ink.
        patch = picture.crop((left - 1, top, right + 1, max(bottom, top + 2)))
        return any(high - low > _LEAST_CONTRAST for low, high in patch.getextrema())

    def shown(
        self, text_page: Any, text: str, struck: list[Box], blacked: list[Box], notes: Notes
    ) -> list[str] | None:
        """For each character of `text`, what stands there for a reader. None if all is as it seems.

        `struck` and `blacked` are the areas that annotations strike or black out.
        """
        unseen = self._unseen | (set() if self.is_recognised_scan else self.unpainted)
        has_symbols = any("\uf000" <= char <= "\uf0ff" for char in set(text))
        if not (
            unseen
            or self._doubtful
            or self._covers
            or self._rules
            or self._raised
            or struck
            or blacked
            or has_symbols
        ):
            return None
        characters = list(_characters(text_page, text))
        struck = struck + [rule for rule in self._rules if _is_strike(rule, characters)]
        shown, reasons = list(text), []
        for at, char in enumerate(characters):
            if text[at].isspace():
                continue
            why = None
            if char.owner in unseen or any(area.holds_middle_of(char.line_box) for area in blacked):
                why = Note.HIDDEN_TEXT
            elif any(_strikes(area, char) for area in struck):
                why = Note.STRUCK
            elif char.owner in self._doubtful or any(area.holds_middle_of(char.box) for area in self._covers):
                why = None if self._has_ink(char.box) else Note.HIDDEN_TEXT
            reasons.append(why)
            if why:
                shown[at] = DROPPED
            elif "\uf000" <= text[at] <= "\uf0ff":
                shown[at] = typography.in_font(text[at], _font(text_page, char.number))
        notes.update(why for why, _ in groupby(reasons) if why)
        self._raise(shown, characters)
        return shown

    def _raise(self, shown: list[str], characters: list["_Character"]) -> None:
        places = range(len(shown))
        for raised, group in groupby(
            places, lambda at: characters[at].owner in self._raised and not shown[at].isspace()
        ):
            run = list(group)
            if raised and (mark := "".join(shown[at] for at in run).replace(DROPPED, "")):
                start, end = run[0], run[-1] + 1
                # PDFium takes the step up, and the step down, for a new line.
                while start and shown[start - 1] in "\r\n":
                    start -= 1
                after = next((at for at in places[end : end + 3] if shown[at] not in "\r\n"), end)
                if after < len(shown) and characters[after].box.left >= characters[end - 1].box.left:
                    end = after
                shown[start:end] = [DROPPED] * (end - start)
                shown[run[0]] = typography.raised(mark)


class _Character(NamedTuple):
    number: int
    owner: int
    box: Box  # of its ink
    line_box: Box  # as high as the line


def _characters(text_page: Any, text: str) -> Iterator[_Character]:
    handle, aligned, loose = text_page.raw, len(text) == text_page.count_chars(), pdfium.FS_RECTF()
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    for offset in range(len(text)):
        index = offset if aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(handle, offset)
        pdfium.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        pdfium.FPDFText_GetLooseCharBox(handle, index, loose)
        ink = Box(left.value, bottom.value, right.value, top.value)
        owner = _address(pdfium.FPDFText_GetTextObject(handle, index))
        yield _Character(index, owner, ink, Box(loose.left, loose.bottom, loose.right, loose.top))


def _strikes(area: Box, char: _Character) -> bool:
    box, y = char.line_box, (area.bottom + area.top) / 2
    height = box.top - box.bottom
    return (
        area.left <= (box.left + box.right) / 2 <= area.right
        and box.bottom + height * 0.3 < y < box.top - height * 0.3
    )


def _is_strike(rule: Box, characters: list[_Character]) -> bool:
    """It is as long as the words under it. A border or a chart's grid line runs on past them."""
    under = [char.line_box for char in characters if _strikes(rule, char)]
    return sum(box.right - box.left for box in under) > (rule.right - rule.left - 2) * 0.8


def _matrix(one: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(one, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _size(one: Any) -> float:
    size, matrix = ctypes.c_float(), _matrix(one)
    pdfium.FPDFTextObj_GetFontSize(one, size)
    return float(abs(size.value * complex(matrix.c, matrix.d)))


def _is_optional(one: Any) -> bool:
    """In a layer, which may be switched off."""
    for n in range(pdfium.FPDFPageObj_CountMarks(one)):
        name, length = (ctypes.c_ushort * 4)(), ctypes.c_ulong()
        pdfium.FPDFPageObjMark_GetName(pdfium.FPDFPageObj_GetMark(one, n), name, 8, length)
        if name[:3] == [ord("O"), ord("C"), 0]:
            return True
    return False


def _font(text_page: Any, index: int) -> str:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page.raw, index, name, len(name), None)
    return name.value.decode(errors="replace")
