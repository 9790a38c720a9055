"""Cutting a section into passages that fit a hit."""

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

from yuanzhuo.core.sentences import last_break
from yuanzhuo.library.blocks import Block
from yuanzhuo.library.documents import HIT_CHARACTERS, Passage
from yuanzhuo.library.structure import Section

# An article stays whole if it can. Other text is cut finer, as it changes subject without saying so.
_PROSE_CHARACTERS = 500


class _Piece(NamedTuple):
    text: str
    page: int | None
    header: str
    last_page: int | None


def cut(section: Section, ocr_pages: Set[int | None] = frozenset()) -> Iterator[Passage]:
    pieces = [piece for block in section.blocks for piece in _pieces(block)]
    total = sum(len(piece.text) + 1 for piece in pieces) - 1
    roomy = section.article or section.blocks[-1].header
    even_share = total / math.ceil(total / (HIT_CHARACTERS if roomy else _PROSE_CHARACTERS))
    text, page, headings, lead_in = "", pieces[0].page, section.headings, ""
    ocr = False
    for piece in pieces:
        longer = len(text) + 1 + len(piece.text)
        full = longer > even_share + len(piece.text) / 2 and len(text) > even_share / 2
        if text and (longer > HIT_CHARACTERS or (full and not text.endswith("："))):
            yield Passage(text, page, section.article, section.annex, headings, ocr)
            # The later items of a list mean little without the sentence that opened it.
            headings = (*section.headings, lead_in) if lead_in and section.article else section.headings
            text, page, ocr = piece.header, piece.page, False
        ocr = ocr or piece.page in ocr_pages or piece.last_page in ocr_pages
        text = f"{text}\n{piece.text}" if text else piece.text
        if piece.text.endswith(("：", ":")):
            lead_in = piece.text[-100:]
    yield Passage(text, page, section.article, section.annex, headings, ocr)


def _pieces(block: Block) -> Iterator[_Piece]:
    start, room = 0, HIT_CHARACTERS - (len(block.header) + 1 if block.header else 0)
    while len(block.text) - start > room:
        end = last_break(block.text, start + room // 3, start + room * 3 // 4)
        if text := block.text[start:end].strip():
            yield _Piece(text, block.page_at(start), block.header, block.page_at(end))
        start = end
    yield _Piece(block.text[start:], block.page_at(start), block.header, block.page_at(len(block.text)))
