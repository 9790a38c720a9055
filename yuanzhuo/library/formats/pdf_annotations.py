"""What lies on top of a PDF page: filled form fields, typed notes, and marks."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium

from yuanzhuo.library import typography
from yuanzhuo.library.formats.pdf_survey import Box
from yuanzhuo.library.omissions import Note, Notes

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13
_UNREAD = {
    pdfium.FPDF_ANNOT_TEXT: Note.COMMENT,
    pdfium.FPDF_ANNOT_CARET: Note.COMMENT,
    pdfium.FPDF_ANNOT_STAMP: Note.MARK,
    pdfium.FPDF_ANNOT_INK: Note.MARK,
    pdfium.FPDF_ANNOT_LINE: Note.MARK,
    pdfium.FPDF_ANNOT_FILEATTACHMENT: Note.OBJECT,
    pdfium.FPDF_ANNOT_SOUND: Note.OBJECT,
    pdfium.FPDF_ANNOT_MOVIE: Note.OBJECT,
}


@dataclass(slots=True)
class Overlay:
    texts: list[tuple[Box, str]] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    blacked: list[Box] = field(default_factory=list)


def _string(getter: Callable[..., int], *args: Any) -> str:
    buffer = (ctypes.c_ushort * (getter(*args, None, 0) // 2 + 1))()
    getter(*args, buffer, ctypes.sizeof(buffer))
    return " ".join(bytes(buffer).decode("utf-16-le", errors="replace").rstrip("\0").split())


def overlay(page: Any, form: Any | None, notes: Notes) -> Overlay:
    found = Overlay()
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        if annotation := pdfium.FPDFPage_GetAnnot(page, number):
            try:
                _read(annotation, form, found, notes)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _read(annotation: Any, form: Any | None, found: Overlay, notes: Notes) -> None:
    kind, rect = pdfium.FPDFAnnot_GetSubtype(annotation), pdfium.FS_RECTF()
    if kind in (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP):
        return
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    box = _around([rect.left, rect.right], [rect.bottom, rect.top])
    is_field = kind == pdfium.FPDF_ANNOT_WIDGET
    text = (
        _value(annotation, form, notes)
        if is_field
        else _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
    )
    if pdfium.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN or not box.area:
        notes[Note.HIDDEN_TEXT] += bool(text)
    elif is_field or kind == pdfium.FPDF_ANNOT_FREETEXT:
        found.texts += [(box, text)] if text else []
    elif kind == pdfium.FPDF_ANNOT_STRIKEOUT:
        found.struck += _quads(annotation) or [box]
    elif kind == pdfium.FPDF_ANNOT_REDACT or (kind == pdfium.FPDF_ANNOT_SQUARE and _is_opaque(annotation)):
        found.blacked += _quads(annotation) or [box]
    elif kind in _UNREAD or text:
        notes[_UNREAD.get(kind, Note.COMMENT)] += 1


def _is_opaque(annotation: Any) -> bool:
    opacity = ctypes.c_float(1)
    pdfium.FPDFAnnot_GetNumberValue(annotation, b"CA", opacity)
    return bool(pdfium.FPDFAnnot_HasKey(annotation, b"IC")) and opacity.value > 0.95


def _around(xs: list[float], ys: list[float]) -> Box:
    return Box(min(xs), min(ys), max(xs), max(ys))


def _quads(annotation: Any) -> list[Box]:
    quad, boxes = pdfium.FS_QUADPOINTSF(), []
    for number in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, number, quad)
        boxes.append(_around([quad.x1, quad.x2, quad.x3, quad.x4], [quad.y1, quad.y2, quad.y3, quad.y4]))
    return boxes


def _value(widget: Any, form: Any | None, notes: Notes) -> str:
    if form is None:  # pages merged into another file lose their form, and keep their fields
        own, state = (_string(pdfium.FPDFAnnot_GetStringValue, widget, key) for key in (b"V", b"AS"))
        return typography.box(state != "Off") if state else own
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON):
        return typography.box(bool(pdfium.FPDFAnnot_IsChecked(form, widget)))
    if kind == pdfium.FPDF_FORMFIELD_SIGNATURE:
        notes[Note.MARK] += bool(pdfium.FPDFAnnot_HasKey(widget, b"V"))
        return ""
    if pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
        notes[Note.HIDDEN_TEXT] += 1
        return ""
    # A choice is stored as a code and shown as its label.
    options = range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
    chosen = (n for n in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, n))
    labels = "、".join(_string(pdfium.FPDFAnnot_GetOptionLabel, form, widget, n) for n in chosen)
    return labels or _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
