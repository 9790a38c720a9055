"""PDF, by way of PDFium's text and the place of each line."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits
from yuanzhuo.library.blocks import Content
from yuanzhuo.library.formats.layout import paragraphs, without_furniture
from yuanzhuo.library.formats.lines import Line
from yuanzhuo.library.omissions import Note, Notes

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd\ufffe]")
# Some fonts map 用 to the look-alike radical ⽤, which no one types.
_RADICAL = re.compile(r"[\u2f00-\u2fd5\ufb00-\ufb06]")
_GAP = re.compile(" +")
_NEXT_ROW = 0.006  # of the page's height
_TITLE_LINES = 8


def read(name: str, data: bytes) -> Content:
    try:
        with pypdfium2.PdfDocument(data) as document:
            stated_title = document.get_metadata_value("Title")
            printed, pictures = _pages(name, document)
    except pypdfium2.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise (limits.encrypted(name) if locked else limits.corrupt(name)) from error
    pages = without_furniture(printed)
    scanned = sum(1 for index in pictures if sum(len(line.text) for line in pages[index]) < 20)
    if scanned > len(pages) * 0.8:
        raise UserError(
            f"{name} 是扫描件，只有图片，没有文字层。请先做文字识别（OCR），或换用可以复制文字的版本。",
            f"{name} is scanned: it has pictures of pages and no text. Run OCR on it, or use the original.",
        )
    if not any(pages):
        pages = printed  # what looked like furniture is all that there is
    if not any(pages):
        raise limits.empty(name)
    title = _take_title(next(page for page in pages if page), stated_title)
    return Content(paragraphs(pages), title, len(pages), Notes({Note.SCAN: scanned}))


def _pages(name: str, document: Any) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the indexes of the pages that may be nothing but a picture."""
    if len(document) > limits.MAX_PAGES:
        raise limits.too_large(name, f"{limits.MAX_PAGES:,} 页", f"{limits.MAX_PAGES:,} pages")
    pages, pictures = [], []
    characters = unmapped = 0
    for index, page in enumerate(document):
        text_page = page.get_textpage()
        characters += text_page.count_chars()
        limits.check_characters(name, characters)
        text = text_page.get_text_range()
        unmapped += len(_UNMAPPED.findall(text))
        pages.append(_lines(page, text_page, text))
        if len(text) < 200 and any(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])):
            pictures.append(index)
        page.close()
    if unmapped > characters * 0.3:
        raise UserError(
            f"{name} 的文字层是乱码（字体没有文字映射）。请先做文字识别（OCR），或换一个版本。",
            f"The text of {name} is garbled, as its fonts do not say what they draw. Run OCR on it.",
        )
    return pages, pictures


def _lines(page: Any, text_page: Any, text: str) -> list[Line]:
    x0, y0, x1, y1 = page.get_bbox()
    width, height, quarter_turns = (x1 - x0) or 1, (y1 - y0) or 1, page.get_rotation() // 90
    aligned = len(text) == text_page.count_chars()
    handle, box = text_page.raw, pdfium.FS_RECTF()

    def place(offset: int) -> tuple[float, float, float]:
        index = offset if aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(handle, offset)
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        left, right = (box.left - x0) / width, (box.right - x0) / width
        top, bottom = (y1 - box.top) / height, (y1 - box.bottom) / height
        for _ in range(quarter_turns):
            left, right, top, bottom = 1 - bottom, 1 - top, left, right
        return left, right, (top + bottom) / 2

    def printed(start: int, end: int) -> Iterator[tuple[str, float, float, float]]:
        """PDFium runs two rows together when the first ends in a short cell, such as a dash."""
        (left, _, y), (_, right, last_y) = place(start), place(end - 1)
        if abs(last_y - y) > _NEXT_ROW:
            for gap in _GAP.finditer(text, start, end):
                (_, before, upper), (after, _, lower) = place(gap.start() - 1), place(gap.end())
                if after < before and lower - upper > _NEXT_ROW:
                    yield text[start : gap.start()], left, before, y
                    start, left, y = gap.end(), after, lower
        yield text[start:end], left, right, y

    lines = []
    for match in _LINE.finditer(text):
        for drawn, left, right, y in printed(*match.span()):
            shown = _RADICAL.sub(lambda char: unicodedata.normalize("NFKC", char[0]), drawn)
            if shown := _UNMAPPED.sub("", shown).strip():
                lines.append(Line(shown, left, right, y))
    return lines


def _take_title(lines: list[Line], stated: str) -> str:
    """The first page's title. A web page's menu above it is removed from `lines`."""
    # The stated title is often a file name or a template's, so it counts only if it is also printed.
    stated = "".join(stated.split("|")[0].split())
    for at, line in enumerate(lines[:_TITLE_LINES]):
        if len(stated) >= 4 and "".join(line.text.split()) == stated:
            if at and all(len(above.text) < 30 and above.y < 0.1 for above in lines[:at]):
                del lines[:at]
            return line.text
    return _centred_title(lines[:_TITLE_LINES])


def _centred_title(lines: list[Line]) -> str:
    title: list[Line] = []
    for line in lines:
        centred = abs(line.left + line.right - 1) < 0.05 and not re.search(r"[。，：:]|\.{4}", line.text)
        alike = not title or 0.85 < line.pitch / (title[0].pitch or 1) < 1.3
        if (
            centred
            and alike
            and not re.match(r"第.{1,4}[章条]|目\s*录|\d{4} ?年 ?\d+ ?月 ?\d+ ?日$", line.text)
        ):
            title.append(line)
        elif title:
            break
    return (" " if all(line.text.isascii() for line in title) else "").join(line.text for line in title[:4])
