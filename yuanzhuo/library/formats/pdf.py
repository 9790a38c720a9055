"""PDF, by way of PDFium's text and the place of each line."""

import re
import time
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits, ocr
from yuanzhuo.library.blocks import Content
from yuanzhuo.library.formats.layout import paragraphs, without_furniture
from yuanzhuo.library.formats.lines import Line
from yuanzhuo.library.formats.pdf_annotations import overlay
from yuanzhuo.library.formats.pdf_lines import UNMAPPED, PageText
from yuanzhuo.library.formats.pdf_survey import Survey
from yuanzhuo.library.formats.pdf_visibility import Visibility
from yuanzhuo.library.omissions import Note, Notes, nothing_visible

_TITLE_LINES = 8
_OCR_PIXELS = 1700
_SCAN_SHARE = 0.25  # of a page that has a running head; less is a banner or an illustration
_OUTLINED_TEXT = 50  # paths on a page without text: its letters were turned into curves


def read(name: str, data: bytes) -> Content:
    notes = Notes()
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > limits.MAX_PAGES:
                raise limits.too_large(name, f"{limits.MAX_PAGES:,} 页", f"{limits.MAX_PAGES:,} pages")
            stated_title = document.get_metadata_value("Title")
            notes[Note.OBJECT] += document.count_attachments() + (
                document.get_formtype() == pdfium.FORMTYPE_XFA_FULL
            )
            if document.get_formtype() != pdfium.FORMTYPE_XFA_FULL:
                document.init_forms()
            printed = _pages(name, document, notes)
            pages = without_furniture([page.lines for page in printed])
            scans = [
                at
                for at, page in enumerate(printed)
                if page.is_garbled or (page.is_drawn and _length(pages[at]) < 20)
            ]
            recognised = _recognise(document, scans, pages, notes)
    except pypdfium2.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise (limits.encrypted(name) if locked else limits.corrupt(name)) from error
    if notes[Note.SCAN] > len(pages) * 0.8:
        raise _needs_ocr(name, any(page.is_garbled for page in printed))
    if notes[Note.SCAN_LEFT] > len(pages) * 0.8 and not recognised:
        raise nothing_visible(name, notes)
    recognised |= {at for at, page in enumerate(printed) if page.is_recognised and at not in scans}
    notes[Note.OCR] += len(recognised)
    notes[Note.PICTURE] += sum(
        page.pictures for at, page in enumerate(printed) if at not in recognised and at not in scans
    )
    if not any(pages):
        pages = [page.lines for page in printed]  # what looked like furniture is all that there is
    if not any(pages):
        raise nothing_visible(name, notes)
    title = _take_title(next(page for page in pages if page), stated_title)
    return Content(paragraphs(pages), title, len(pages), notes, frozenset(at + 1 for at in recognised))


class _Page(NamedTuple):
    lines: list[Line]
    pictures: int = 0
    is_drawn: bool = False  # it shows something, even if it has no text
    is_garbled: bool = False
    is_recognised: bool = False  # its text is a scanner's OCR


def _length(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _needs_ocr(name: str, garbled: bool) -> UserError:
    zh, en = (
        ("的文字层是乱码（字体没有文字映射）", "has garbled text, as its fonts do not say what they draw")
        if garbled
        else ("是扫描件，只有图片，没有文字层", "is scanned: it has pictures of pages and no text")
    )
    return UserError(
        f"{name} {zh}，没有读。部署者安装 yuanzhuo[ocr] 后可做文字识别（OCR）；也可以换用能复制文字的版本。",
        f"{name} {en}. It was not read. The host can install yuanzhuo[ocr] for OCR.",
    )


def _recognise(document: Any, scans: list[int], pages: list[list[Line]], notes: Notes) -> set[int]:
    """Fills in the scanned pages, for as long as there is time. Gives those that it did."""
    if not scans or not ocr.is_installed():
        notes[Note.SCAN] += len(scans)
        return set()
    reader, done, deadline = ocr.Ocr(), set(), time.monotonic() + limits.OCR_SECONDS
    for at in scans:
        if time.monotonic() < deadline:
            page = document[at]
            if lines := reader.lines(page.render(scale=_OCR_PIXELS / max(page.get_size())).to_pil()):
                pages[at] = lines
                done.add(at)
            page.close()
    notes[Note.SCAN_LEFT] += len(scans) - len(done)
    return done


def _pages(name: str, document: Any, notes: Notes) -> list[_Page]:
    pages, characters = [], 0
    for index in range(len(document)):
        try:
            page = document[index]
        except pypdfium2.PdfiumError:
            notes[Note.BROKEN] += 1
            pages.append(_Page([]))
            continue
        text_page = page.get_textpage()
        characters += text_page.count_chars()
        limits.check_characters(name, characters)
        pages.append(_page(page, text_page, document.formenv, notes))
        page.close()
    return pages


def _page(page: Any, text_page: Any, form: Any | None, notes: Notes) -> _Page:
    text = text_page.get_text_range()
    if len(UNMAPPED.findall(text)) > max(len(text) * 0.3, 5):
        return _Page([], is_garbled=True)
    survey, above = Survey(page), overlay(page, form, notes)
    shown = Visibility(page, survey).shown(text_page, text, above.struck, above.blacked, notes)
    lines = PageText(page, text_page, text, shown).lines(above.texts)
    pictured = sum(box.area for box in survey.pictures) > survey.frame.area * (_SCAN_SHARE if text else 0)
    is_drawn = pictured or (len(survey.paths) > _OUTLINED_TEXT and not text)
    return _Page(lines, len(survey.pictures), is_drawn, is_recognised=survey.is_recognised_scan)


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
