"""A sheet as a person sees it, and what a file's reader must find out to make one."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from yuanzhuo.core.language import Text
from yuanzhuo.library import limits
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.typography import SUPERSCRIPTS

Cell = str | int | float | bool | datetime.date | datetime.datetime | datetime.time | datetime.timedelta
Place = tuple[int, int]  # row and column, from 0

_MARKED = re.compile(rf"(-?[\d,]*\.?\d+)(%?)(?:[{SUPERSCRIPTS}]+|\[注.{{0,3}}\])")
_POWER = re.compile(rf"(?:(-?\d+(?:\.\d+)?) ?[×x*] ?)?10(⁻?[{SUPERSCRIPTS[:10]}]{{1,2}})")


class Formatted(float):
    """A number that is shown otherwise than Python writes it: 0.065 as 6.5%."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, value: float, text: str = "") -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number


class Area(NamedTuple):
    rows: range
    columns: range

    def holds(self, row: int, column: int) -> bool:
        return row in self.rows and column in self.columns


class Sheet(NamedTuple):
    """`rows[0]` is the file's row 1: title rows and empty rows stay. All rows are equally long.

    A cell that is empty, hidden or struck out is "", and text is stripped.
    In delimited text every cell is text.
    """

    name: str
    rows: list[list[Cell]]
    hidden: bool = False  # never, as a hidden sheet is not read; programs written for 0.1.0 ask
    merged: tuple[Area, ...] = ()
    boxes: tuple[str, ...] = ()  # text that floats above the cells
    left_out: tuple[Text, ...] = ()  # what this sheet's figures lack: say it beside any result


@dataclass(slots=True)
class Look:
    """How a sheet differs from its stored values."""

    cells: dict[Place, Cell] = field(default_factory=dict)
    unseen: dict[Place, Note] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[Area] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)


def cell_text(cell: Cell) -> str:
    """A cell's value as a person would write it: 2026 and not 2026.0, a date without its midnight."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def shown_text(cell: Cell) -> str:
    """As its format shows it, which may round it."""
    return cell.text if isinstance(cell, Formatted) else cell_text(cell)


def with_marks_read(text: str) -> Cell:
    """`5000¹` is 5000 with a footnote's mark, and `1.2×10⁴` is 12,000. Other text stays text."""
    if power := _POWER.fullmatch(text.strip()):
        exponent = power[2].translate(str.maketrans(SUPERSCRIPTS[:10] + "⁻", "0123456789-"))
        return Formatted(float(f"{power[1] or 1}e{exponent}"), text)
    if marked := _MARKED.fullmatch(text.strip()):
        return Formatted(float(marked[1].replace(",", "") + ("e-2" if marked[2] else "")), text)
    return text


def rectangle(file: str, source: Iterable[Sequence[Cell]]) -> list[list[Cell]]:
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
    return [row + [""] * (width - len(row)) for row in rows]


def as_seen(file: str, rows: list[list[Cell]], look: Look) -> list[list[Cell]]:
    """Changes `rows`, and counts in the look's notes what really held something."""
    height = max(len(rows), max((row + 1 for row, _ in look.cells), default=0))
    width = max(max(map(len, rows), default=0), max((column + 1 for _, column in look.cells), default=0))
    limits.check_cells(file, height * width)
    rows += [[] for _ in range(height - len(rows))]
    for row in rows:
        row += [""] * (width - len(row))
    for (at, column), cell in look.cells.items():
        rows[at][column] = cell

    def blank(area: Area) -> bool:
        held = False
        for row in rows[area.rows.start : area.rows.stop]:
            for column in range(area.columns.start, min(area.columns.stop, width)):
                held, row[column] = held or row[column] != "", ""
        return held

    for at in look.hidden_rows:
        look.notes[Note.HIDDEN_ROW] += blank(Area(range(at, at + 1), range(width)))
    for column in (column for column in look.hidden_columns if column < width):
        look.notes[Note.HIDDEN_COLUMN] += blank(Area(range(height), range(column, column + 1)))
    for (at, column), why in look.unseen.items():
        look.notes[why] += blank(Area(range(at, at + 1), range(column, column + 1)))
    for down, across in look.merged:
        # A merged cell shows only its first; the others may still hold what they did before.
        look.notes[Note.HIDDEN_TEXT] += blank(Area(down[:1], across[1:])) | blank(Area(down[1:], across))
    return rectangle(file, rows)


def labelled_rows(sheet: Sheet) -> list[list[Cell]]:
    """A merged label repeated in each row or column that it heads. A figure would count twice."""
    if not sheet.merged:
        return sheet.rows
    rows = [list(row) for row in sheet.rows]
    for down, across in sheet.merged:
        if down.start >= len(rows) or across.start >= len(rows[0]):
            continue
        line = sheet.rows[down.start]
        label, others = line[across.start], [cell for cell in line if cell != ""]
        if len(others) < 2 or (_is_figure(label) and not _is_year(label)):
            continue
        heads_columns = all(not _is_figure(cell) or _is_year(cell) for cell in others)
        for row in rows[down.start : down.stop]:
            if heads_columns or not _is_figure(label) or across.start == 0:
                for column in range(
                    across.start, min(across.stop, len(row)) if heads_columns else across.start + 1
                ):
                    row[column] = label if any(cell != "" for cell in row) else ""
    return rows


def _is_figure(cell: Cell) -> bool:
    return isinstance(cell, int | float) or bool(re.fullmatch(r"[-+(¥$]?[\d,.]+\)?[%万亿元]*", str(cell)))


def _is_year(cell: Cell) -> bool:
    return bool(re.fullmatch(r"20[0-7]\d", cell_text(cell)))
