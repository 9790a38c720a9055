"""What the library holds and gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from yuanzhuo.core.language import Lang, Text

HIT_CHARACTERS = 800
PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff"})


@dataclass(frozen=True, slots=True)
class Passage:
    """An article, a table or the text under a heading, or a part of a long one."""

    text: str  # at most HIT_CHARACTERS
    page: int | None = None  # where it starts; a slide's number; None in formats without pages
    article: str | None = None  # as printed: 第二十五条
    annex: str | None = None  # 附件1, where articles are numbered afresh
    headings: tuple[str, ...] = ()  # outermost first
    ocr: bool = False  # read from a picture


class Heading(NamedTuple):
    level: int  # from 1
    text: str
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A file's content."""

    title: str
    passages: tuple[Passage, ...]
    outline: tuple[Heading, ...] = ()
    pages: int | None = None
    scanned_pages: int = 0  # pages that are only a picture, and so were not read
    notes: tuple[Text, ...] = ()  # what was left unread


@dataclass(frozen=True, slots=True)
class Entry:
    """A document's line in the catalogue."""

    id: int
    file: str
    title: str
    chat: str | None  # None: every chat sees it
    pages: int | None
    passages: int
    shipped: bool = False  # came with the panel, and cannot be removed


@dataclass(frozen=True, slots=True)
class Added:
    entry: Entry
    new: bool  # False: these bytes were there already, and nothing changed
    scanned_pages: int = 0  # pages that are only a picture, and so were not read
    unread: tuple[Text, ...] = ()  # what the reader left out, for the receipt
    replaced: int | None = None  # an earlier reading of the same bytes, now gone
    note: Text | None = None  # from the library's `after_add`


@dataclass(frozen=True, slots=True)
class Hit:
    file: str
    title: str
    page: int | None
    article: str | None
    text: str  # at most HIT_CHARACTERS
    annex: str | None = None
    headings: tuple[str, ...] = ()
    twin: "Hit | None" = None  # the other exchange's article of nearly the same words
    document: int = 0  # the Entry's id
    shipped: bool = False  # our own summary, not an official text
    ocr: bool = False

    def citation(self, lang: Lang = Lang.ZH) -> str:
        """《title》附件1 第三条，第 12 页. Where there is no article, the nearest heading stands for it."""
        place = self.article or next((text for text in self.headings[::-1] if text != self.annex), "")[:40]
        cited = f"《{self.title}》" + " ".join(filter(None, (self.annex, place)))
        if self.page:
            cited += lang.pick(f"，第 {self.page} 页", f", p. {self.page}")
        return cited + lang.pick("（OCR 识别）", " (OCR)") if self.ocr else cited
