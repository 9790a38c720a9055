"""From the lines of printed pages to paragraphs, without running heads, page numbers or watermarks."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from yuanzhuo.core.numerals import NUMERAL
from yuanzhuo.library.blocks import Block
from yuanzhuo.library.formats.lines import DIVISION, Line, joint
from yuanzhuo.library.formats.printed_rows import with_whole_rows

_MARGIN = 0.15  # of a page's height, where furniture may stand
_OUTER_MARGIN = 0.08  # where body text hardly ever does
_EDGE_LINES = 3
_STRAY_LINES = 6

_NUMBER = re.compile(r"\d{1,6}")
_PAGE_NUMBER = re.compile(
    r"[-—–－ ]*(?:第 ?|page )?\d{1,3}(?: ?页)?(?:[ ,，]*(?:/|of|共) ?\d{1,4}(?: ?页)?)?[-—–－ ]*",
    re.IGNORECASE,
)
_BROWSER_FURNITURE = re.compile(r"(?:https?|file)://\S+ \d+/\d+$|\d{1,4}/\d\d?/\d{1,4},? \d\d?:\d\d\b")
_NAVIGATION = re.compile(r"[【\[]?(?:返回\w{0,4}(?:目录|顶部|首页|列表)|打印本页|关闭窗口)[】\]]?")
_ITEM = re.compile(rf"第{NUMERAL}+[章节条]|[（(](?:{NUMERAL}+|\d+)[）)]|{NUMERAL}+、|\d+[.、．]|[•●■▪·]")
_CELL = r"[\u3400-\u9fff]{2,}"
_TABLE_ROW = re.compile(rf"[\d%-] -?[\d,.]*[\d-]%?$|{_CELL} {_CELL} {_CELL}")
_LABELLED = re.compile(r"(?!第)[\u3400-\u9fff]{2,12} [\u3400-\u9fff]")  # a row of a two-column table
_SENTENCE_END = tuple("。；：！？.;:!?")


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    edges = [_edge_lines(page) for page in pages]
    repeats = Counter(
        form
        for index, lines in enumerate(edges)
        for form in {form for line in lines for form in _forms(line, index)}
    )
    stamps = Counter(line for page in pages for line in set(page))

    def is_furniture(line: Line, index: int) -> bool:
        count = max(repeats[form] for form in _forms(line, index))
        outer = not _OUTER_MARGIN < line.y < 1 - _OUTER_MARGIN
        outermost = line in (edges[index][0], edges[index][-1])
        return bool(
            count >= max(2, len(pages) * 0.4)
            or (outer and (count >= 3 or _BROWSER_FURNITURE.match(line.text)))
            or (outermost and (outer or count >= 2 or line.y > 0.5) and _PAGE_NUMBER.fullmatch(line.text))
        )

    cleaned = []
    seen: set[Line] = set()
    watermark = max(3, len(pages) * 0.9)
    for index, page in enumerate(pages):
        furniture = {line for line in edges[index] if is_furniture(line, index)}
        # A line stamped on every page may be a table's header, so its first appearance stays.
        repeated = {line for line in page if stamps[line] >= watermark}
        body = [line for line in page if line not in furniture and line not in seen]
        seen |= repeated
        cleaned.append(_in_reading_order([line for line in body if not _NAVIGATION.fullmatch(line.text)]))
    return cleaned


def _edge_lines(page: list[Line]) -> list[Line]:
    downwards = sorted(page, key=lambda line: line.y)
    head = [line for line in downwards[:_EDGE_LINES] if line.y < _MARGIN]
    return head + [line for line in downwards[-_EDGE_LINES:] if line.y > 1 - _MARGIN]


def _forms(line: Line, index: int) -> Iterator[tuple[str, int | None, bool]]:
    """What stays the same from page to page: the text, or the text but for a number that counts pages."""
    text, at_top = line.text[:300], line.y < 0.5
    yield text, None, at_top
    for number in _NUMBER.finditer(text):
        yield f"{text[: number.start()]}#{text[number.end() :]}", int(number[0]) - index, at_top


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """A browser draws links and floats last. Left there, they would land inside a sentence."""
    for start in range(max(1, len(lines) - _STRAY_LINES), len(lines)):
        # A second column also jumps up, but it does not start at the left.
        if lines[start].y < lines[start - 1].y - 0.1 and lines[start].left < 0.3:
            body = lines[:start]
            for stray in lines[start:]:
                below = (at for at, line in enumerate(body) if line.y > stray.y + 0.005)
                body.insert(next(below, len(body)), stray)
            return body
    return lines


def paragraphs(pages: list[list[Line]]) -> list[Block]:
    measure = _Measure([line for page in pages for line in page])
    blocks: list[Block] = []
    parts: list[str] = []
    length = 0
    previous: Line | None = None
    for number, page in enumerate(pages, 1):
        if not page:
            previous = None  # no sentence runs on across a blank or unread page
        for at, line in enumerate(with_whole_rows(page)):
            if previous and measure.runs_on(previous, line):
                if at == 0:
                    blocks[-1].turns.append((length, number))
                parts.append(joint(previous.text, line.text) + line.text)
                length += len(parts[-1])
            else:
                if blocks:
                    blocks[-1].text = "".join(parts)
                blocks.append(Block("", number, literal=line.is_row))
                parts, length = [line.text], len(line.text)
            previous = line
    if blocks:
        blocks[-1].text = "".join(parts)
    return blocks


class _Measure:
    """The document's usual line, against which a line is full, indented, or spread out as a table's row."""

    def __init__(self, lines: list[Line]) -> None:
        prose = [line for line in lines if len(line.text) >= 15] or lines
        self._right = sorted(line.right for line in prose)[int(len(prose) * 0.8)]
        self._pitch = median(line.pitch for line in prose if line.right >= self._right)

    def runs_on(self, line: Line, following: Line) -> bool:
        if line.is_row or following.is_row:
            return False
        slack = self._pitch * (8 if line.text[-12:].isascii() else 2.6)
        if line.right < self._right - slack or line.pitch > self._pitch * 1.25:
            return False
        if (
            line.right - line.left < 0.25
            or DIVISION.match(following.text)
            or _TABLE_ROW.search(line.text[-30:])
        ):
            return False
        if _LABELLED.match(line.text) and re.match(rf"{_CELL} ", following.text[:13]):
            return False
        indented = following.left > line.left + self._pitch * 0.8
        item = bool(_ITEM.match(following.text))
        if line.text.endswith(_SENTENCE_END):
            return not (indented or item)
        return not (item and indented)
