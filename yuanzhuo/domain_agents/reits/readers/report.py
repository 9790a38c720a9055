"""A fund's periodic report: its period, its units and its distributable amount."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import accumulate
from pathlib import PurePath
from typing import Any

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import Unsuited
from yuanzhuo.domain_agents.reits.readers.bridge import Bridge, reconcile
from yuanzhuo.domain_agents.reits.readers.statement import NUMBER, Row, find_statement, loose, to_decimal
from yuanzhuo.domain_agents.reits.units import YUAN, Unit, stated_unit
from yuanzhuo.library import limits
from yuanzhuo.library.plaintext import decode

# The left and right edge of the character at an offset in a page's text, where the file knows them.
Locate = Callable[[int, int], tuple[float, float]]

_EDGE_LINES = 3
_FURNITURE = re.compile(
    r"第?\d+页[,/]?(?:共\d+页)?|\d+/\d+|-\d+-|page\d+(?:of\d+)?|.{0,80}(?:季度|中期"
    r"|年度)报告(?:第\d+页.{0,8})?"
)
_DAY = r"(\d{4}\s*[-年/.]\s*\d\d?\s*[-月/.]\s*\d\d?)\s*日?"
_PERIOD = re.compile(loose("报告期[自为(:]") + rf"\s*{_DAY}[^\d]{{1,24}}{_DAY}")
_SUMMARY_HEADER = re.compile(loose("单位可供分配金额"))


@dataclass(frozen=True)
class Report:
    bridge: Bridge
    unit: Unit
    pages: tuple[int, int]  # on which the table begins and ends
    name: str
    code: str
    period: tuple[date, date] | None
    founded: date | None
    units: Decimal | None
    summary: Decimal | None  # the period's amount, as the report's own summary gives it
    year_to_date: Decimal | None


def _folded(text: str) -> str:
    """Normalised one character for one, so that offsets stay true. Circled numbers stay circled."""
    forms = {char: figures.fold(normalise(char)) for char in set(text) if not "①" <= char <= "⑳"}
    table = {ord(char): form if len(form) == 1 else " " for char, form in forms.items()}
    return text.translate(table | str.maketrans("\r\t|—―\ufffe\x02", "   ----"))


def _without_furniture(pages: list[str]) -> Iterator[str]:
    """With running heads and page numbers turned to spaces."""
    split = [page.split("\n") for page in pages]
    edges = []
    for index, lines in enumerate(split):
        filled = [at for at, line in enumerate(lines) if line.strip()]
        outer = dict.fromkeys(filled[:_EDGE_LINES] + filled[-_EDGE_LINES:])
        edges += [(index, at, "".join(lines[at].split())) for at in outer]
    # Bare digits may be the tail of a wrapped amount. Page numbers are those that keep step with the pages.
    numbers = {
        (index, at): int(line) - index for index, at, line in edges if re.fullmatch(r"[1-9]\d{0,2}", line)
    }
    step, count = max(Counter(numbers.values()).items(), key=lambda item: item[1], default=(0, 0))
    is_bare = count > max(len(pages) // 2, 1) and not any(
        re.fullmatch(r"第\d+页.*", line) for *_, line in edges
    )
    page_numbers: dict[int, int] = {}
    for (index, at), offset in sorted(
        numbers.items(), key=lambda item: min(item[0][1], len(split[item[0][0]]) - item[0][1])
    ):
        if is_bare and offset == step:
            page_numbers.setdefault(index, at)
    for index, at, line in edges:
        if _FURNITURE.fullmatch(line) or page_numbers.get(index) == at:
            split[index][at] = " " * len(split[index][at])
    return ("\n".join(lines) + "\n" for lines in split)


def _day(printed: str) -> date | None:
    text = "".join(printed.split())
    return figures.parse_date(text) if figures.is_date(text) else None


def _after(label: str, value: str, text: str) -> str:
    match = re.search(rf"{loose(label)}(?:\([^()]{{0,12}}\))?[\s:]*{value}", text)
    return match[1] if match else ""


def _summary(text: str, label: str) -> Decimal | None:
    header = _SUMMARY_HEADER.search(text)
    below = (
        re.split(loose("实际分配金额|计算过程"), text[header.end() : header.end() + 1000])[0]
        if header
        else ""
    )
    printed = _after(label, rf"(-?{NUMBER})", below)
    return to_decimal(printed) if printed else None


def parse_report(file: str, pages: Sequence[str], locate: Locate | None = None) -> Report:
    cleaned = list(_without_furniture([_folded(page) for page in pages]))
    text, starts = "".join(cleaned), [0, *accumulate(map(len, cleaned))]
    statement = find_statement(text)
    if statement is None:
        raise Unsuited(
            f"{file} 里没有找到“可供分配金额计算过程”表（从合并净利润到本期可供分配金额）。"
            "请发基金的季度、中期或年度报告。",
            f"{file} has no table that leads from net profit to the distributable amount "
            "(可供分配金额计算过程). "
            "Send a fund's quarterly, half-year or annual report.",
        )

    def in_amount_column(row: Row) -> bool:
        if locate is None:
            return True
        edges = []
        for each in (row, statement.rows[0]):
            places = [
                (bisect_right(starts, at) - 1, at) for at in range(each.start, each.end) if text[at].strip()
            ]
            boxes = [locate(page, at - starts[page]) for page, at in places]
            edges.append((min(left for left, _ in boxes), max(right for _, right in boxes)))
        return edges[0][0] < edges[1][1] and edges[1][0] < edges[0][1]

    declared = re.findall(
        r"单位\s*:.{1,10}|金额\s*\(.{1,8}\)", text[max(statement.start - 200, 0) : statement.start]
    )
    period = [
        day for match in [_PERIOD.search(text)] if match for part in match.groups() if (day := _day(part))
    ]
    units = _after("基金份额总额", f"({NUMBER})", text)
    return Report(
        bridge=reconcile(statement, in_amount_column),
        unit=(stated_unit(declared[-1]) if declared else None) or YUAN,
        pages=(bisect_right(starts, statement.start), bisect_right(starts, statement.total.start)),
        name=_after("基金简称", r"(.{2,40})", text).replace(" ", "").upper(),
        code=_after("(?:基金主?|交易)代码", r"(\d{6})", text),
        period=(period[0], period[1]) if len(period) == 2 and period[0] <= period[1] else None,
        founded=_day(_after("基金合同生效日", _DAY, text)),
        units=(to_decimal(units) or None) if units else None,
        summary=_summary(text, "本期"),
        year_to_date=_summary(text, "本年累计"),
    )


def read_report(file: Attachment) -> Report:
    limits.check_size(file.name, len(file.data))
    suffix = PurePath(file.name).suffix.lower()
    if suffix == ".pdf" or file.data.startswith(b"%PDF"):
        return _read_pdf(file)
    if suffix in (".txt", ".md"):
        text = decode(file.data)
        limits.check_characters(file.name, len(text))
        return parse_report(file.name, text.split("\f"))
    from yuanzhuo.library.reading import read_document

    return parse_report(
        file.name, ["\n".join(part.text for part in read_document(file.name, file.data).passages)]
    )


def _read_pdf(file: Attachment) -> Report:
    import pypdfium2

    from yuanzhuo.library.formats import pdf

    try:
        with pypdfium2.PdfDocument(file.data) as document:
            if len(document) <= limits.MAX_PAGES:
                return _parse_pdf(file.name, document)
    except (pypdfium2.PdfiumError, UserError):
        pdf.read(file.name, file.data)  # names the cause, if the file is encrypted, corrupt or scanned
        raise
    raise limits.too_large(file.name, f"{limits.MAX_PAGES:,} 页", f"{limits.MAX_PAGES:,} pages")


def _parse_pdf(name: str, document: Any) -> Report:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    pages, characters = [], 0
    for page in document:
        pages.append(page.get_textpage().get_text_range())
        page.close()
        characters += len(pages[-1])
        limits.check_characters(name, characters)
    text_page = cache(lambda index: document[index].get_textpage())

    def locate(page: int, offset: int) -> tuple[float, float]:
        index = FPDFText_GetCharIndexFromTextIndex(text_page(page).raw, offset)
        left, _, right, _ = text_page(page).get_charbox(max(index, 0))
        return left, right

    return parse_report(name, pages, locate)
