"""Spreadsheets and delimited text as the rows of cells that a person sees.

Nothing hidden gets past this module, so no reader built on it can post, index or send it.
"""

import contextlib
import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple, Protocol

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits
from yuanzhuo.library.omissions import Note, Notes, nothing_visible, worded
from yuanzhuo.library.plaintext import decode
from yuanzhuo.library.spreadsheets.formulas import is_panic
from yuanzhuo.library.spreadsheets.sheet import Cell, Look, Sheet, as_seen, cell_text, rectangle

__all__ = ["TABLE_SUFFIXES", "Cell", "Sheet", "cell_text", "read_sheets", "read_tables"]

TABLE_SUFFIXES = frozenset({".xlsx", ".xlsm", ".xls", ".csv", ".tsv"})

# On a tie the first wins: a comma is the likeliest to be part of a value.
_SEPARATORS = "\t;|,；，"
_SAMPLE_ROWS = 200
_END = "\0"  # decoded text never holds it
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_QUOTED_AS_TEXT = re.compile(r'^="(.*)"$')  # how exports keep a code's leading zeros
_GROUPED_NUMBER = re.compile(r"[-+]?\d{1,3}(,\d{3})+\.\d+")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)>')


# These change a sheet's figures, so a result that is worked out from it should name them.
_OF_FIGURES = (
    Note.HIDDEN_ROW,
    Note.HIDDEN_COLUMN,
    Note.HIDDEN_TEXT,
    Note.STRUCK,
    Note.UNCOMPUTED,
    Note.CONDITION,
)
_Stored = tuple[str, list[list[Cell]], Look]


class Tables(NamedTuple):
    sheets: list[Sheet]
    notes: Notes


class _Looks(Protocol):
    def look(self, name: str, rows: list[list[Cell]]) -> Look: ...


def read_sheets(name: str, data: bytes) -> list[Sheet]:
    """The visible sheets that hold anything. The content decides the format, not the name."""
    return read_tables(name, data).sheets


def read_tables(name: str, data: bytes) -> Tables:
    limits.check_size(name, len(data))
    sheets, notes = [], Notes()
    for title, stored, look in _stored_sheets(name, data, notes):
        rows = as_seen(name, stored, look)
        if rows or look.boxes:
            left_out = worded(Notes({note: look.notes[note] for note in _OF_FIGURES}))
            boxes = tuple(look.boxes)
            sheets.append(
                Sheet(
                    title,
                    rows or [[line] for line in boxes],
                    merged=tuple(look.merged),
                    boxes=boxes if rows else (),
                    left_out=left_out,
                )
            )
        notes.update(look.notes)
    if not sheets:
        raise nothing_visible(name, notes)
    return Tables(sheets, notes)


def _stored_sheets(name: str, data: bytes, notes: Notes) -> Iterator[_Stored]:
    if data.startswith((limits.ZIP_MAGIC, limits.OLE_MAGIC)):
        yield from _workbook(name, data, notes)
        return
    if PurePath(name).suffix.lower() in (".xlsx", ".xlsm") or data.startswith(b"%PDF"):
        raise limits.corrupt(name)
    title, text = PurePath(name).stem, decode(data)
    if text.lstrip().startswith("<") and re.search(r"<(?:ss:)?table\b", text, re.IGNORECASE):
        from yuanzhuo.library.spreadsheets import markup

        yield from markup.sheets(name, title, text, notes)
    else:
        yield title, rectangle(name, _text_rows(name, text)), Look()


def _looks(data: bytes, notes: Notes) -> _Looks:
    if not data.startswith(limits.ZIP_MAGIC):
        from yuanzhuo.library.spreadsheets import xls

        old = xls.Workbook(data)
        for note, count in old.objects:
            notes[note] += count
        return old
    from yuanzhuo.library.package import Package
    from yuanzhuo.library.spreadsheets import xlsx

    return xlsx.Workbook(Package(zipfile.ZipFile(io.BytesIO(data)), notes), data)


def _workbook(name: str, data: bytes, notes: Notes) -> list[_Stored]:
    import python_calamine as calamine

    limits.check_password(name, data)
    if data.startswith(limits.ZIP_MAGIC):
        _check_extent(name, limits.open_archive(name, data))
    sheets, cells = [], 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        looks = _looks(data, notes)
        for about in book.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                notes[Note.HIDDEN_SHEET] += 1
            elif about.typ != calamine.SheetTypeEnum.WorkSheet:
                notes[Note.CHART] += 1
            else:
                sheet = book.get_sheet_by_name(about.name)
                cells += (sheet.total_height + 1) * (sheet.total_width + 1)
                limits.check_cells(name, cells)
                rows: list[list[Cell]] = list(sheet.to_python(skip_empty_area=False))
                sheets.append((about.name, rows, looks.look(about.name, rows)))
    except calamine.PasswordError as error:
        raise limits.encrypted(name) from error
    except (UserError, MemoryError):
        raise
    except BaseException as error:
        # Three parsers, each with errors of its own. Values without their look might show what is hidden.
        if isinstance(error, Exception) or is_panic(error):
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
            yield [_QUOTED_AS_TEXT.sub(r"\1", cell) if cell[:1] == "=" else cell for cell in row]
            line = reader.line_num + 1
    raise UserError(
        f"{name} 第 {line} 行有未闭合的引号或过长的单元格。",
        f"{name} has an unclosed quote or an overlong cell in line {line}.",
    )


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
