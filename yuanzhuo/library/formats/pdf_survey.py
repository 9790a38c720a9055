"""One pass over what a PDF page draws, to find the text that may not be what it seems."""

import ctypes
import struct
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_NOT_TEXT = pdfium.FPDF_TEXTRENDERMODE_UNKNOWN
_FIRST = ctypes.c_ulong(0)
_BAND = 8  # points
_LEGIBLE = 1.6  # points
_SMALLEST_PICTURE = 0.02  # of the page; less is a logo or a rule
_GLYPH_SEGMENTS = 8  # more than a rectangle has
_HANDLE, _INT = ctypes.c_void_p, ctypes.c_int
_BOX_AND_COLOUR = struct.Struct("4f4I")


def _bare(function: Any, result: Any) -> Callable[..., Any]:
    """The same function with its arguments unchecked: give it an address only as a `_HANDLE`.

    Many pages draw each character alone, and converting the arguments costs more than the call.
    """
    bare = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_of_page = _bare(pdfium.FPDFPage_GetObject, _HANDLE)
_of_form = ctypes.cast(pdfium.FPDFFormObj_GetObject, ctypes.PYFUNCTYPE(_HANDLE, _HANDLE, ctypes.c_ulong))
_count_in_form = _bare(pdfium.FPDFFormObj_CountObjects, _INT)
_kind = _bare(pdfium.FPDFPageObj_GetType, _INT)
_bounds = _bare(pdfium.FPDFPageObj_GetBounds, _INT)
_fill = _bare(pdfium.FPDFPageObj_GetFillColor, _INT)
_mode = _bare(pdfium.FPDFTextObj_GetTextRenderMode, _INT)
_mark = _bare(pdfium.FPDFPageObj_GetMark, _HANDLE)


class Box(NamedTuple):
    """In points, from the page's lower left."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)

    def holds_middle_of(self, other: tuple[float, ...]) -> bool:
        x, y = (other[0] + other[2]) / 2, (other[1] + other[3]) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def overlaps(self, other: tuple[float, ...]) -> bool:
        return (
            self.left < other[2] and other[0] < self.right and self.bottom < other[3] and other[1] < self.top
        )


class Survey:
    """Text objects are known by their addresses."""

    def __init__(self, page: Any) -> None:
        self.frame = Box(*page.get_bbox())
        self.pictures: list[Box] = []
        self.paths: list[tuple[int, Box]] = []
        self.unseen: set[int] = set()
        # Text that may have its background's colour, with that colour; with None, it lies in a layer.
        self.doubtful: dict[int, tuple[int, ...] | None] = {}
        self.raised: set[int] = set()
        self.covers: list[Box] = []  # drawn over text
        self.covered: set[int] = set()  # the text under them
        self.opaque: list[Box] = []  # those of them that are solid paint, and not a picture
        self._unpainted: dict[int, Box] = {}
        self._fills: dict[tuple[int, ...], list[Box]] = defaultdict(list)  # by colour
        self._by_band: dict[int, list[tuple[int, tuple[float, ...]]]] = defaultdict(list)
        self._layers: dict[int | None, bool] = {None: False}  # by mark
        self._buffer = ctypes.create_string_buffer(_BOX_AND_COLOUR.size)
        self._walk(_of_page, address(page.raw), pdfium.FPDFPage_CountObjects(page), None, False)
        # A scanner's OCR lies unpainted over the picture of the page.
        pictured = sum(box.area for box in self.pictures) > self.frame.area * 0.5
        self.is_recognised_scan = bool(self._unpainted) and pictured and len(self._by_band) < 6
        if not self.is_recognised_scan:
            self.unseen.update(one for one, box in self._unpainted.items() if not self._is_outlined(box))
        self.rules = [box for _, box in self.paths if box.top - box.bottom < 3 and self._crosses_text(box)]

    def _walk(
        self, get: Callable[..., Any], parent: int, count: int, matrix: Any | None, layered: bool
    ) -> None:
        # This loop is most of the cost of reading a PDF, so what it needs is held in local names.
        buffer, unpack, layers, fills = self._buffer, _BOX_AND_COLOUR.unpack, self._layers, self._fills
        (x0, y0, x1, y1), bands = self.frame, self._by_band
        a, b, c, d, to_red, to_green, to_blue, to_alpha = (ctypes.byref(buffer, 4 * n) for n in range(8))
        scale = abs(complex(matrix.c, matrix.d)) if matrix else 1
        last, low, high, handle = 0, 0.0, 0.0, _HANDLE()
        base: tuple[float, ...] = (0, 0, 0, 0)
        for one in map(get, repeat(_HANDLE(parent)), range(count)):
            handle.value = one
            _bounds(handle, a, b, c, d)
            coloured = _fill(handle, to_red, to_green, to_blue, to_alpha)
            read = unpack(buffer)
            box = matrix.on_rect(*read[:4]) if matrix else read[:4]
            colour = read[4:] if coloured else (0, 0, 0, 255)
            in_layer = layered or (layers.get(_mark(handle, _FIRST)) is not False and self._is_in_layer(one))
            if (mode := _mode(handle)) == _NOT_TEXT:
                self._other(_kind(handle), one, Box(*box), colour, matrix, in_layer)
                continue
            left, bottom, right, top = box
            red, green, blue, alpha = colour
            if not alpha or mode in _UNPAINTED:
                self._unpainted[one] = Box(*box)
                continue
            if top > bottom and (
                not (x0 < right and left < x1 and y0 < top and bottom < y1)
                or (top - bottom < _LEGIBLE and _size(one) * scale < _LEGIBLE)
            ):
                self.unseen.add(one)
            elif (
                in_layer
                or red + green + blue > 690
                or (colour in fills and any(under.holds_middle_of(box) for under in fills[colour][-30:]))
            ):
                self.doubtful[one] = None if in_layer else colour[:3]
            bands[int(top + bottom) // (2 * _BAND)].append((one, box))
            if low < bottom < high and _is_superscript(last, base, one, left, right):
                self.raised.add(one)
            elif top > bottom:
                last, base, low, high = one, box, bottom * 0.75 + top * 0.25, top + 1

    def _other(
        self, kind: int, one: int, box: Box, colour: tuple[int, ...], matrix: Any | None, layered: bool
    ) -> None:
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            own = _matrix(one)
            self._walk(
                _of_form, one, _count_in_form(_HANDLE(one)), own.multiply(matrix) if matrix else own, layered
            )
            return
        solid = kind == pdfium.FPDF_PAGEOBJ_IMAGE
        if solid and box.area > self.frame.area * _SMALLEST_PICTURE:
            self.pictures.append(box)
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            self.paths.append((one, box))
            filled, stroked = _INT(), _INT()
            if min(box.top - box.bottom, box.right - box.left) >= 3:
                solid = bool(pdfium.FPDFPath_GetDrawMode(_pointer(one), filled, stroked) and filled.value)
            if solid:
                self._fills[colour].append(box)
        under = [
            owner
            for owner, text in (self._texts_near(box) if solid else ())
            if box.overlaps(text) and box.bottom < (text[1] + text[3]) / 2 < box.top
        ]
        if under:
            self.covered.update(under)
            self.covers.append(box)
            self.opaque += [box] * (kind == pdfium.FPDF_PAGEOBJ_PATH and colour[3] == 255)

    def _texts_near(self, box: Box) -> Iterator[tuple[int, tuple[float, ...]]]:
        lowest, highest = max(box.bottom, self.frame.bottom), min(box.top, self.frame.top, 15_000)
        for band in range(int(lowest) // _BAND - 1, int(highest) // _BAND + 2):
            yield from self._by_band.get(band, ())

    def _crosses_text(self, rule: Box) -> bool:
        y = (rule.bottom + rule.top) / 2
        near = self._texts_near(rule) if rule.right - rule.left > 3 else ()
        return any(
            bottom * 0.75 + top * 0.25 < y < top and left < rule.right and rule.left < right
            for _, (left, bottom, right, top) in near
        )

    def _is_outlined(self, text: Box) -> bool:
        """Some programs draw bold letters as curves, and lay the text over them unpainted."""
        room = Box(text.left - 2, text.bottom - 2, text.right + 2, text.top + 2)
        return any(
            box.overlaps(room)
            and box.top - box.bottom < (text.top - text.bottom) * 2 + 12
            and (
                pdfium.FPDFPath_CountSegments(_pointer(one)) > _GLYPH_SEGMENTS
                or all(abs(p - q) < 2 for p, q in zip(box, text, strict=True))
            )
            for one, box in self.paths
        )

    def _is_in_layer(self, one: int) -> bool:
        """A layer's mark is the outermost. Objects in a row share their marks."""
        mark = _mark(_HANDLE(one), _FIRST)
        if mark not in self._layers:
            name, length = (ctypes.c_ushort * 4)(), ctypes.c_ulong()
            pdfium.FPDFPageObjMark_GetName(ctypes.cast(mark, pdfium.FPDF_PAGEOBJECTMARK), name, 8, length)
            self._layers[mark] = name[:3] == [ord("O"), ord("C"), 0]
        return self._layers[mark]


def address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def _pointer(one: int) -> Any:
    return ctypes.cast(one, pdfium.FPDF_PAGEOBJECT)


def set_drawn(objects: set[int], drawn: bool) -> None:
    for one in objects:
        pdfium.FPDFPageObj_SetIsActive(_pointer(one), drawn)


def has_its_font(one: int) -> bool:
    return bool(one) and pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(_pointer(one))) == 1


def _matrix(one: int) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(_pointer(one), matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _size(one: int) -> float:
    size, matrix = ctypes.c_float(), _matrix(one)
    pdfium.FPDFTextObj_GetFontSize(_pointer(one), size)
    return float(abs(size.value * complex(matrix.c, matrix.d)))


def _is_superscript(last: int, base: tuple[float, ...], one: int, left: float, right: float) -> bool:
    height = base[3] - base[1]
    if not (-1 < left - base[2] < height * 1.5 and right - left < height * 4):
        return False
    rise = _matrix(one).f - _matrix(last).f
    return rise > 0.5 and rise > (size := _size(last)) * 0.15 and _size(one) < size * 0.85
