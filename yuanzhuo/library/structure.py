"""Finding a document's annexes, headings and articles, whether its format marks them or only its wording."""

import re
from dataclasses import dataclass, field

from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.library.blocks import Block
from yuanzhuo.library.documents import Heading

_COUNT = rf"(?:{NUMERAL}{{1,8}}|\d{{1,4}})"
_ARTICLE = re.compile(rf"(第 ?({_COUNT}) ?[条條](?:之{NUMERAL})?|Article (\d{{1,4}})\b)([\s：:【（(]|$)?")
_REFERENCE = re.compile(r"规定|所[称述列指]|[的至、和及中]|第.{1,3}[款项]| ?(?:of|and|to|shall)\b")
_ANNEX = re.compile(
    rf"(?:附[件录錄]\s*(?:[：:]\s*(?=第)|(?![：:]))(?:第?{_COUNT}(?:[-－.]\d+)?号?|[A-Z]\b|$)"
    r"|(?:Annex|Appendix|Schedule) (?:\d+|[A-Z]{1,4})\b)(?:$|[\s：:—–-])"
)
_CONTENTS_LINE = re.compile(r"[.…·]{5} ?\d{1,4}$|^目\s*录$")
_NUMBERED_PARAGRAPH = re.compile(rf"({NUMERAL}{{1,3}}、|[（(]{NUMERAL}{{1,3}}[）)])[^，。；：]{{0,30}}")
_NOT_A_HEADING = re.compile(r"[。；;，,：:]$|[。；]|\d,\d{3}|\s-?\d+\.\d+%?(?:\s|$)")
_HEADING_CHARACTERS = 50
_LIST_ITEM_CHARACTERS = 120  # shorter items stay together

# Outermost first. Headings that a format marks itself rank from 1 to 9, above these.
_ANNEX_RANK = 0
_DIVISIONS = (
    (10, re.compile(rf"第{_COUNT}(?:编|部分)")),
    (11, re.compile(rf"第{_COUNT}分编")),
    (12, re.compile(rf"第 ?{_COUNT} ?章|§ ?\d|Chapter \d")),
    (13, re.compile(rf"第 ?{_COUNT} ?[节節]")),
)
# Inside an article these are its items, not headings.
_NUMBERED = (
    (14, re.compile(r"\d\d?\.\d\d?\s+[^\d\s%]")),
    (15, re.compile(r"\d\d?\.\d\d?\.\d\d?\s*[^\d\s.]")),
    (16, re.compile(r"\d\d?(?:\.\d\d?){3}\s*[^\d\s.]")),
    (17, re.compile(rf"{NUMERAL}{{1,3}}、")),
    (18, re.compile(rf"[（(]{NUMERAL}{{1,3}}[）)]")),
)


@dataclass(slots=True)
class Section:
    """An article, or the text under one heading."""

    article: str | None
    annex: str | None
    headings: tuple[str, ...]
    blocks: list[Block] = field(default_factory=list)


def divide(blocks: list[Block]) -> tuple[list[Section], list[Heading]]:
    divider = _Divider({block.text: block for block in blocks})
    for block in blocks:
        if block.literal or not _CONTENTS_LINE.search(block.text[-40:]):
            divider.take(block)
    divider.finish()
    return divider.sections, divider.outline


class _Divider:
    def __init__(self, last_of: dict[str, Block]) -> None:
        self.sections: list[Section] = []
        self.outline: list[Heading] = []
        self._last_of = last_of
        self._path: list[tuple[int, str]] = []
        self._waiting: list[Block] = []  # headings with no text under them yet
        self._open: Section | None = None
        self._last_article = 0

    def take(self, block: Block) -> None:
        if article := self._article(block):
            self._start_article(article, block)
        elif (rank := self._rank(block)) is not None:
            self._enter(rank, block.text[:200], block)
            self._waiting.append(block)
        else:
            if not self._in_article and not block.literal:
                self._enter_numbered_paragraph(block)
            (self._open or self._start(None)).blocks.append(block)

    def finish(self) -> None:
        if self._waiting:
            self._start(None)

    @property
    def _in_article(self) -> bool:
        return self._open is not None and self._open.article is not None

    def _article(self, block: Block) -> str | None:
        match = None if block.literal else _ARTICLE.match(block.text)
        if not match:
            return None
        number = to_int(match[2] or match[3])
        set_apart = match[4] is not None and match[2] is not None
        # A paragraph may also open by naming an article: 第三条规定的……
        if not set_apart and number != self._last_article + 1 and _REFERENCE.match(block.text, match.end(1)):
            return None
        self._last_article = number
        return match[1] if match[3] else match[1].replace(" ", "")

    def _start_article(self, article: str, block: Block) -> None:
        if block.level:
            self._path = [step for step in self._path if step[0] < block.level]
            self.outline.append(Heading(len(self._path) + 1, block.text[:200], block.page))
        # Chapter headings are the article's context. Anything else that waits is text, and is kept.
        self._waiting = [held for held in self._waiting if not held.level and _match(_NUMBERED, held.text)]
        self.finish()
        self._start(article).blocks.append(block)

    def _rank(self, block: Block) -> int | None:
        text = block.text
        if block.literal or len(text) > _HEADING_CHARACTERS or _NOT_A_HEADING.search(text):
            return block.level or None
        if _ANNEX.match(text):
            # At the very top it labels the whole file, and a list of annexes comes before the annexes.
            listed = "：" in text and self._last_of[text] is not block
            return _ANNEX_RANK if self.sections and not listed else None
        return (
            block.level or _match(_DIVISIONS, text) or (None if self._in_article else _match(_NUMBERED, text))
        )

    def _enter_numbered_paragraph(self, block: Block) -> None:
        """A notice's 一、 or （一） with its text on the same line is cited by its opening words."""
        opening = _NUMBERED_PARAGRAPH.match(block.text)
        if not opening or not (rank := _match(_NUMBERED, block.text)):
            return
        if opening[1].endswith("、") or len(block.text) > _LIST_ITEM_CHARACTERS:
            whole = block.text[opening.end() :][:1] in "。："
            self._enter(rank, opening[0] + ("" if whole else "…"), block)
        elif self._path and self._path[-1][0] == rank:
            self._path.pop()
            self._open = None

    def _enter(self, rank: int, text: str, block: Block) -> None:
        closed = self._path and self._path[-1][0] >= rank
        if closed and self._waiting and self._waiting[-1].page != block.page:
            self.finish()  # a slide with only a title keeps its own page
        self._path = [*(step for step in self._path if step[0] < rank), (rank, text)]
        self.outline.append(Heading(len(self._path), text, block.page))
        self._open = None

    def _start(self, article: str | None) -> Section:
        annex = self._path[0][1] if self._path and self._path[0][0] == _ANNEX_RANK else None
        self._open = Section(article, annex, tuple(text for _, text in self._path), self._waiting)
        self._waiting = []
        self.sections.append(self._open)
        return self._open


def _match(ranks: tuple[tuple[int, re.Pattern[str]], ...], text: str) -> int | None:
    return next((rank for rank, pattern in ranks if pattern.match(text)), None)
