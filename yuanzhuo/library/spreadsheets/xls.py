"""How the sheets of an old .xls file look."""

import io
from typing import Any

import xlrd

from yuanzhuo.library.omissions import Note
from yuanzhuo.library.spreadsheets.number_formats import BUILT_IN
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Look
from yuanzhuo.library.spreadsheets.styles import WHITE, Font, Runs, Style, show

# The record that opens each object on a sheet, up to its kind.
_OBJECT = b"\x15\x00\x12\x00"
_UNREAD = {
    b"\x08\x00": Note.PICTURE,
    b"\x05\x00": Note.CHART,
    b"\x06\x00": Note.OBJECT,
    b"\x0b\x00": Note.OBJECT,
}


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
        self._styles = [self._style(one) for one in self._book.xf_list]
        self.objects = [(note, data.count(_OBJECT + kind)) for kind, note in _UNREAD.items()]

    def _colour(self, index: int) -> str | None:
        known = self._book.colour_map.get(index)
        return bytes(known).hex().upper() if known else None

    def _font(self, index: int) -> Font:
        font = self._book.font_list[index]
        colour = self._colour(font.colour_index) or "000000"
        return Font(font.name, colour, bool(font.struck_out), {1: 1, 2: -1}.get(font.escapement, 0))

    def _style(self, xf: Any) -> Style:
        pattern, written = xf.background.fill_pattern, self._book.format_map.get(xf.format_key)
        fill = (
            self._colour(xf.background.pattern_colour_index) if pattern == 1 else None if pattern else WHITE
        )
        code = BUILT_IN.get(xf.format_key) or (written and written.format_str) or ""
        return Style(self._font(xf.font_index), fill, "" if code.lower() in ("general", "@") else code)

    def look(self, name: str, rows: list[list[Cell]]) -> Look:
        sheet = self._book.sheet_by_name(name)
        look = Look(
            hidden_rows={at for at, row in sheet.rowinfo_map.items() if row.hidden},
            hidden_columns={
                at for at, column in sheet.colinfo_map.items() if column.hidden or not column.width
            },
            merged=[
                Area(range(top, end), range(left, right)) for top, end, left, right in sheet.merged_cells
            ],
        )
        look.notes[Note.COMMENT] += len(sheet.cell_note_map)
        for at, row in enumerate(rows[: sheet.nrows]):
            for column, cell in enumerate(row[: sheet.ncols]):
                if sheet.cell_type(at, column) == xlrd.XL_CELL_ERROR:
                    cell = look.cells[at, column] = xlrd.error_text_from_code.get(
                        sheet.cell_value(at, column), "#N/A"
                    )
                if cell != "":
                    changes = sheet.rich_text_runlist_map.get((at, column))
                    value = self._runs(str(cell), changes) if changes else cell
                    style = self._styles[sheet.cell_xf_index(at, column)]
                    show(look, (at, column), value, style, bool(self._book.datemode))
        return look

    def _runs(self, text: str, changes: list[tuple[int, int]]) -> Runs:
        ends = [start for start, _ in changes[1:]] + [len(text)]
        later: Runs = [
            (text[start:end], self._font(font)) for (start, font), end in zip(changes, ends, strict=True)
        ]
        return [(text[: changes[0][0]], None), *later]
