"""The table that leads from net profit to the distributable amount, found in a report's text.

Text taken from a PDF has lost its grid, so this goes by the amounts: each closes a row, and the words
since the last one are its label. `bridge.py` then says which rows count.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

_MAX_TABLE_CHARACTERS = 12_000
_MAX_ATTEMPTS = 30
_WRAP = r"(?:[ ]*\n\s*)?"  # a narrow cell breaks a number anywhere
_GROUPED = rf"\d{{1,3}}(?:{_WRAP},[ ]?(?:{_WRAP}\d){{3}})+"
NUMBER = (
    rf"(?>{_GROUPED}(?:{_WRAP}\.[ ]?(?:{_WRAP}\d){{2}}0{{0,2}}(?![\d.])|\.\d{{1,2}})?|\d+\.\d\d|\d{{5,}})"
)
_NOT_AN_AMOUNT = r"(?![\d.,;。、)%]|\s*[万亿]?\s*元(?!器)|\s*%|[年月日号份万亿])"
_CELL = re.compile(
    rf"(?<![\d.,])(?:\(\s*(?P<bracketed>{NUMBER})\s*\)|(?P<minus>-\s*)?(?P<plain>{NUMBER})){_NOT_AN_AMOUNT}"
    r"|(?<!\S)(?P<short>-\d{1,4}(?:\.\d)?)(?!\S)"
    r"|(?<!\S)(?P<nil>-{1,2}|/|0|不适用)(?!\S)"
)


def loose(words: str) -> str:
    """A pattern in which a line may break between any two Chinese characters."""
    return re.sub(r"([\u4e00-\u9fff])(?![^\[]*\])", r"(?:\1\\s*)", words)


_START = re.compile(loose(r"(?:本期|本年度?|本报告期)?(?:基金)?(合并)?(?:报表)?净(?:利润|亏损)"))
_BRIDGE_WORDS = re.compile(loose("折旧|摊销|调[增减整]"))
_HEADER = re.compile(
    r"^[ ]*(?:序号\s+)?项\s*目\s+(?:本期)?(?:发生)?金\s*额\S*(?:\s+备\s*注)?[ ]*$", re.MULTILINE
)
_OTHER_COLUMN = re.compile(loose("本年累计|上年同期|上期|年初至"))
_SECTION = re.compile(
    r"(?<![^-\s、.):\d])(?:[加减]:\s*)?"
    + loose(r"(?:本期)?调(?:(增)|减)(?:项目?|事项)")
    + r"(?:(?<=\s)|(?=[:(\d]|[合小]计|$))"
)
NUMBERING = re.compile(
    r"\(\d\d?\)|\d\d?\)|\d\d?\.\d\d?(?!\d)|\d\d?(?: ?[.、](?!\d)|[-.、]|(?= ))|\(?[一二三四五六七八九十][)、]"
    r"|[a-h][.)](?= ?[一-龥])|[①-⑳]|[-·•](?=\S)"
)
_ROW_START = re.compile(
    rf"^[ ]*(?:{NUMBERING.pattern}|其中|[加减]:|本\s*期\s*(?:折|利|所|[息税]))", re.MULTILINE
)
_TOTAL = re.compile(
    r"(?:^|[-\s、.)=])"
    + loose(
        r"(?:本基金)?(本(?:报告)?期内?|本年度?|本季度|当期|报告期内?|\d{4}\s*年第?\s*\S\s*季度)?的?"
        r"(?:合并后?)?(?:基金)?可供?分配的?(?:金额?|现金)?(?:[合总]计)?"
    )
    + r"(?:\([^()]{0,20}\)|注\s*\d?|[:*\s])*$"
)


@dataclass(frozen=True)
class Row:
    label: str
    amount: Decimal
    section: str  # "+" under 调增项, "-" under 调减项, else empty
    start: int  # where the amount stands in the text
    end: int
    shares_line: bool = False  # with the amount before it, as a figure in a remark would


class Statement(NamedTuple):
    start: int
    rows: list[Row]  # net profit first
    total: Row


def to_decimal(printed: str) -> Decimal:
    return Decimal(re.sub(r"[\s,]", "", printed))


def _value(cell: re.Match[str], columns: int) -> Decimal:
    if cell["nil"]:
        return Decimal(0)
    if cell["short"]:
        return Decimal(cell["short"])
    if columns > 1 and cell["minus"] and cell["minus"] != "-":
        return Decimal(0)  # this period's dash, and then another period's figure
    value = to_decimal(cell["bracketed"] or cell["plain"])
    return -value if cell["bracketed"] or cell["minus"] else value


def _label(words: str) -> str:
    """Without the remark of the row above, where a number or 其中 shows the row's own beginning."""
    starts = [match.start() for match in _ROW_START.finditer(words)]
    label = words[starts[-1] if starts else 0 :].strip()
    return re.sub(r"(?<=[^\d\s])\s+|\s+(?=\s)|\n", "", label)


def _cells(text: str, start: int) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each stretch of words with the cells that follow it directly."""
    words, cells, at = "", list[re.Match[str]](), start
    for cell in _CELL.finditer(text, start, start + _MAX_TABLE_CHARACTERS):
        between = text[at : cell.start()]
        if cell["nil"] and re.search(r"(?:^|\n)[ ]*\d\d? ?$|[“\"]\s*$", between):
            continue  # `1 - 应收项目`
        if re.sub(r"\(?注\s*\d*\)?|\s", "", between):
            if cells:
                yield words, cells
            words, cells = between, []
        cells.append(cell)
        at = cell.end()
    if cells:
        yield words, cells


def _columns(above: str) -> tuple[int, int]:
    """How many columns of amounts the header announces, and which is this period's."""
    header = above[above.rfind("项目") :] if "项目" in above else ""
    other = _OTHER_COLUMN.search(header)
    if not other:
        return 1, 0
    return 2, int(0 <= other.start() < header.find("本期"))


def _without_remark(words: str, after_dash: bool) -> str:
    """After an amount, the rest of its line is a remark. After a dash, the next row may begin there."""
    remark, _, below = words.partition("\n")
    begins_row = after_dash or (_ROW_START.match(remark) and "其中" not in remark)
    words = below if below.strip() and not begins_row else words
    return re.split(r"\d\s*[万亿]?元.{0,40}\n(?=\s*\S)", words)[-1]


def _read(text: str, start: int) -> Statement | None:
    columns, column = _columns(text[max(start - 80, 0) : start])
    rows: list[Row] = []
    section, unsure_total = "", None
    for words, cells in _cells(text, start):
        if "§" in words or (unsure_total and re.search(r"\n[ ]*(?:注|\d\.\d)", words)):
            break
        remark, broke, _ = words.partition("\n")
        shares_line = (
            bool(rows) and not broke and not remark.lstrip().startswith("本") and bool(rows[-1].amount)
        )
        if markers := list(_SECTION.finditer(words)):
            section = "+" if markers[-1][1] else "-"
            words = words[markers[-1].end() :].lstrip(": ")
            words = words if re.sub(r"\([^()]*\)|\s", "", words) else "合计"
        elif rows:
            words = _without_remark(words, after_dash=text[cells[0].start() - len(words) - 1] == "-")
        cell = cells[min(column, len(cells) - 1)]
        row = Row(_label(words), _value(cell, columns), section, *cell.span(), shares_line)
        if rows and (total := _TOTAL.search(words)):
            if total[1]:
                return Statement(start, rows, row)
            unsure_total = Statement(start, rows.copy(), row)
        rows.append(row)
        # A page break can part an amount from its label.
        strays = [each for each in cells[1:] if columns == 1 and not each["nil"]]
        rows += [Row("", _value(each, 1), section, *each.span(), True) for each in strays]
    return unsure_total


def find_statement(text: str) -> Statement | None:
    """`text` is half-width, and free of page furniture."""
    text = _HEADER.sub(lambda match: " " * len(match[0]), text)
    starts = [
        match for match in _START.finditer(text) if _BRIDGE_WORDS.search(text, match.end(), match.end() + 300)
    ]
    found = []
    for match in sorted(starts, key=lambda match: not match[1])[:_MAX_ATTEMPTS]:
        statement = _read(text, match.start())
        if statement and len(statement.rows) > 1 and statement.rows[0].start - match.end() < 40:
            if match[1]:
                return statement
            found.append(statement)
    # A bare 净利润 also stands among the key figures, well above the table.
    return min(found, key=lambda statement: len(statement.rows), default=None)
