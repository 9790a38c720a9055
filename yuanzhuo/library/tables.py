"""Spreadsheets and delimited text as rows of cells. What the rows mean is for the caller to say."""

import contextlib
import csv
import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits
from yuanzhuo.library.plaintext import decode

Cell = str | int | float | bool | datetime.date | datetime.datetime | datetime.time | datetime.timedelta

TABLE_SUFFIXES = frozenset({".xlsx", ".xlsm", ".xls", ".csv", ".tsv"})

# On a tie the first wins: a comma is the likeliest to be part of a value.
_SEPARATORS = "\t;|,；，"
_SAMPLE_ROWS = 200
_END = "\0"  # decoded text never holds it
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_GROUPED_NUMBER = re.compile(r"[-+]?\d{1,3}(,\d{3})+\.\d+")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)>')


class Sheet(NamedTuple):
    """`rows[0]` is the file's row 1: title rows and empty rows stay. All rows are equally long.

    An empty cell is "", and text is stripped. In delimited text every cell is text.
    """

    name: str
    rows: list[list[Cell]]
    hidden: bool = False


def read_sheets(name: str, data: bytes) -> list[Sheet]:
    """The sheets that hold anything, hidden ones last. The content decides the format, not the name."""
    limits.check_size(name, len(data))
    if data.startswith((limits.ZIP_MAGIC, limits.OLE_MAGIC)):
        sheets = _workbook(name, data)
    elif PurePath(name).suffix.lower() in (".xlsx", ".xlsm") or data.startswith(b"%PDF"):
        raise limits.corrupt(name)
    else:
        sheets = [_sheet(name, PurePath(name).stem, _text_rows(name, decode(data)))]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise limits.empty(name)


def cell_text(cell: Cell) -> str:
    """A cell as a person would write it: 2026 and not 2026.0, a date without its midnight."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def _sheet(file: str, title: str, source: Iterable[Sequence[Cell]]) -> Sheet:
    rows: list[list[Cell]] = []
    width = 1
    for cells in source:
        row = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
        while row and row[-1] == "":
            row.pop()
        rows.append(row)
        width = max(width, len(row))
        limits.check_cells(file, len(rows) * (width if row else 1))
    while rows and not rows[-1]:
        rows.pop()
    return Sheet(title, [row + [""] * (width - len(row)) for row in rows])


def _workbook(name: str, data: bytes) -> list[Sheet]:
    import python_calamine as calamine

    limits.check_password(name, data)
    if data.startswith(limits.ZIP_MAGIC):
        _check_extent(name, limits.open_archive(name, data))
    sheets, cells = [], 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = calamine.SheetVisibleEnum.Visible
        for about in sorted(book.sheets_metadata, key=lambda about: about.visible != visible):
            if about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                cells += (sheet.total_height + 1) * (sheet.total_width + 1)
                limits.check_cells(name, cells)
                read = _sheet(name, about.name, sheet.to_python(skip_empty_area=False))
                sheets.append(read._replace(hidden=about.visible != visible))
    except calamine.PasswordError as error:
        raise limits.encrypted(name) from error
    except BaseException as error:
        # A panic in the Rust reader arrives as a BaseException whose class cannot be imported.
        if isinstance(error, calamine.CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise limits.corrupt(name) from error
        raise
    return sheets


def _check_extent(name: str, archive: zipfile.ZipFile) -> None:
    """The reader allocates the whole rectangle, so one value in the far corner would take all memory."""
    for member in archive.namelist():
        if member.endswith(".xml"):
            height, last_column = 0, b""
            for cell in _FILLED_CELL.finditer(archive.read(member)):
                height = max(height, int(cell[2]))
                last_column = max(last_column, cell[1].rjust(3, b"@"))
            width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(last_column[::-1]))
            limits.check_cells(name, height * width)


def _text_rows(name: str, text: str) -> Iterator[list[str]]:
    if text.lstrip().startswith("<") and re.search(r"<table\b", text, re.IGNORECASE):
        yield from _markup_rows(text)
        return
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[: csv.field_size_limit()])
    # An unclosed quote would swallow the rest of the file without a word, and with it this last line.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    with contextlib.suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield row
            line = reader.line_num + 1
    raise UserError(
        f"{name} 第 {line} 行有未闭合的引号或过长的单元格。",
        f"{name} has an unclosed quote or an overlong cell in line {line}.",
    )


def _markup_rows(text: str) -> Iterator[list[str]]:
    """Many finance systems export a web page and call it .xls."""
    import lxml.html

    page = lxml.html.fromstring(text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    for row in page.iter("tr", "row"):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th", "cell"):
            span = cell.get("colspan", "1")
            cells += [cell.text_content()] + [""] * (int(span) - 1 if re.fullmatch(r"\d\d?", span) else 0)
        yield cells


def _separator(sample: str) -> str:
    """The one that gives the most rows of one width, which a title row or a footnote cannot upset."""

    def agreeing_rows(separator: str) -> int:
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(filter(None, rows), _SAMPLE_ROWS) if len(row) > 1)
        return max(widths.values(), default=0)

    lines = sample.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    best = max(_SEPARATORS, key=agreeing_rows)
    if best == "," and not any("," in _GROUPED_NUMBER.sub("", line) for line in lines):
        best = "\t"  # the only commas are those of 1,234.50
    if not agreeing_rows(best) and agreeing_rows(" ") * 2 > sum(map(bool, lines)):
        return " "
    return best
