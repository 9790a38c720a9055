"""A file's bytes to a Document."""

import importlib
import re
from pathlib import PurePath

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits
from yuanzhuo.library.blocks import Content
from yuanzhuo.library.documents import PICTURE_SUFFIXES, Document
from yuanzhuo.library.formats import markdown, sheets
from yuanzhuo.library.omissions import Note, nothing_visible, worded
from yuanzhuo.library.passages import cut
from yuanzhuo.library.structure import divide
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.library.typography import UNKNOWN

_OFFICE = {".docx": ".docx", ".doc": ".docx", ".pptx": ".pptx", ".ppt": ".pptx"}
_TEXT = {
    ".md": markdown.read,
    ".markdown": markdown.read,
    ".txt": markdown.read_text,
    ".html": markdown.read_html,
    ".htm": markdown.read_html,
}
SUFFIXES = TABLE_SUFFIXES | {".pdf", *_OFFICE, *_TEXT}

# PostgreSQL stores no NUL, and none of these can be shown.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_TITLE_CHARACTERS = 120


def read_document(name: str, data: bytes, transcript: str | None = None) -> Document:
    """Raises UserError, naming the cause. It is heavy: from a chat, call it through `in_process`.

    `transcript` is a vision model's reading of a picture.
    """
    content = _checked_content(name, data, transcript)
    sections, outline = divide([block for block in content.blocks if block.text.strip()])
    passages = tuple(passage for section in sections for passage in cut(section, content.ocr_pages))
    if not passages:
        raise nothing_visible(name, content.notes)
    if len(passages) > limits.MAX_PASSAGES:
        raise limits.too_large(name, f"{limits.MAX_PASSAGES:,} 个段落", f"{limits.MAX_PASSAGES:,} passages")
    title = printable(content.title or PurePath(name).stem)[:_TITLE_CHARACTERS]
    scanned = content.notes[Note.SCAN] + content.notes[Note.SCAN_LEFT]
    return Document(title, passages, tuple(outline), content.pages, scanned, worded(content.notes))


def read_paragraphs(name: str, data: bytes) -> list[str]:
    """The visible paragraphs and table rows in order, uncut. As heavy as `read_document`."""
    return [block.text for block in _checked_content(name, data, None).blocks if block.text.strip()]


def _checked_content(name: str, data: bytes, transcript: str | None) -> Content:
    limits.check_size(name, len(data))
    content = _content(name, data, transcript)
    limits.check_characters(name, sum(len(block.text) for block in content.blocks))
    for block in content.blocks:
        block.text, block.header = printable(block.text), printable(block.header)
        content.notes[Note.SYMBOL] += block.text.count(UNKNOWN)
    return content


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _content(name: str, data: bytes, transcript: str | None) -> Content:
    suffix = PurePath(name).suffix.lower()
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        from yuanzhuo.library.formats import pdf

        return pdf.read(name, data)
    if suffix in TABLE_SUFFIXES:
        return sheets.read(name, data)
    if suffix in PICTURE_SUFFIXES:
        from yuanzhuo.library.formats import pictures

        return pictures.read(name, data, transcript)
    if suffix in _TEXT:
        return _TEXT[suffix](name, data)
    if suffix in _OFFICE:
        return _office(name, data, _OFFICE[suffix])
    raise UserError(
        f"不支持 {name} 这种文件。"
        "可以读取 PDF、Word、PowerPoint、Excel、CSV、Markdown、网页、.txt 文本和图片。",
        f"{name} is not a supported kind of file. "
        "PDF, Word, PowerPoint, Excel, CSV, Markdown, HTML, .txt and pictures can be read.",
    )


def _office(name: str, data: bytes, suffix: str) -> Content:
    limits.check_password(name, data)
    named_old = not name.lower().endswith(suffix)
    if data.startswith(limits.OLE_MAGIC) or (named_old and not data.startswith(limits.ZIP_MAGIC)):
        from yuanzhuo.library.formats.legacy import modernise

        data = modernise(name, data, suffix)
    reader = importlib.import_module(f"yuanzhuo.library.formats.{'word' if suffix == '.docx' else 'slides'}")
    try:
        content: Content = reader.read(name, data)
    # What the parsers raise for a missing part, broken XML, or a value that its schema forbids.
    except (KeyError, ValueError, SyntaxError, AttributeError, TypeError, RecursionError) as error:
        raise limits.corrupt(name) from error
    return content
