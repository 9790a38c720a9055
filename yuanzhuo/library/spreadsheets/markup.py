"""Tables in a web page or in Excel 2003's XML. Many finance systems export one and call it .xls."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any

from yuanzhuo.library import limits, web_page
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Look, with_marks_read
from yuanzhuo.library.spreadsheets.styles import WHITE, Font, Style, show


def _count(node: Any, name: str, default: int) -> int:
    written = node.get(name, "").strip()
    return int(written) if re.fullmatch(r"\d{1,7}", written) else default


def _own(parent: Any, name: str) -> list[Any]:
    """The HTML parser keeps an XML prefix in the tag."""
    return [node for node in parent.iter("*") if node.tag.rpartition(":")[2] == name]


def sheets(file: str, title: str, text: str, notes: Notes) -> Iterator[tuple[str, list[list[Cell]], Look]]:
    page = web_page.parse(text)
    if worksheets := [sheet for sheet in _own(page, "worksheet") if _own(sheet, "table")]:
        styles = {node.get("ss:id"): _style(node) for node in _own(page, "style")}
        for sheet in worksheets:
            if any("hidden" in node.text_content().lower() for node in _own(sheet, "visible")):
                notes[Note.HIDDEN_SHEET] += 1
            else:
                yield sheet.get("ss:name", title), *_xml_grid(file, sheet, styles)
        return
    look = Look()
    web_page.reduce_to_visible(page, look.notes)
    table_rows = [row for row in page.iter("tr", "row") if row.find(".//table") is None]
    rows = grid(file, table_rows, look)
    for row in table_rows:
        row.drop_tree()
    look.boxes = web_page.lines(page)
    yield title, rows, look


def grid(file: str, table_rows: Iterable[Any], look: Look) -> list[list[Cell]]:
    """Each cell in the column where a browser draws it. Spans are noted in `look`."""
    rows: list[list[Cell]] = []
    taken: dict[int, int] = {}  # a column, and the first row in which it is free again
    hidden: set[int] = set()
    parent, end, cells_so_far = None, 0, 0
    for at, row in enumerate(table_rows):
        if row.getparent() is not parent:  # a span ends with its table
            parent, taken, hidden = row.getparent(), {}, web_page.hidden_columns(row)
            end = sum(1 for _ in parent.iterchildren("tr", "row")) + at
        cells: list[Cell] = []
        for cell in row.iterchildren("td", "th", "cell"):
            while taken.get(len(cells), 0) > at:
                cells.append("")
            across = range(len(cells), len(cells) + min(_count(cell, "colspan", 1) or 1, 1000))
            down = range(at, min(at + (_count(cell, "rowspan", 1) or end), end))
            if len(across) > 1 or len(down) > 1:
                look.merged.append(Area(down, across))
                taken.update(dict.fromkeys(across, down.stop))
            cells += [with_marks_read(" ".join(cell.text_content().split())), *[""] * (len(across) - 1)]
        cells_so_far += len(cells)
        limits.check_cells(file, cells_so_far)
        rows.append(["" if column in hidden else cell for column, cell in enumerate(cells)])
    return rows


def _style(node: Any) -> Style:
    # To an HTML parser a style's content is text.
    def found(name: str, within: str) -> str:
        match = re.search(rf'<(?:ss:)?{within}\b[^<>]*\bss:{name}="([^"]*)"', node.text or "", re.IGNORECASE)
        return unescape(match[1]) if match else ""

    font = Font(
        colour=found("Color", "Font").lstrip("#") or "000000", struck=found("StrikeThrough", "Font") == "1"
    )
    code = found("Format", "NumberFormat")
    named = {"Percent": "0.00%"}.get(code, "" if re.fullmatch(r"[A-Z][A-Za-z /]+", code) else code)
    return Style(font, found("Color", "Interior").lstrip("#") or WHITE, named)


def _xml_grid(file: str, sheet: Any, styles: dict[str, Style]) -> tuple[list[list[Cell]], Look]:
    look, column = Look(), 0
    for node in _own(sheet, "column"):
        first = _count(node, "ss:index", column + 1) - 1
        column = first + 1 + min(_count(node, "ss:span", 0), 16_384)
        if node.get("ss:hidden") == "1":
            look.hidden_columns.update(range(first, column))
    for comment in _own(sheet, "comment"):
        look.notes[Note.COMMENT] += 1
        comment.drop_tree()
    rows: list[list[Cell]] = []
    size = 0
    for row in _own(sheet, "row"):
        rows += [[] for _ in range(min(_count(row, "ss:index", 0), 1 << 20) - 1 - len(rows))]
        at, cells = len(rows), list[Cell]()
        if row.get("ss:hidden") == "1":
            look.hidden_rows.add(at)
        web_page.reduce_to_visible(row, look.notes)
        for cell in _own(row, "cell"):
            cells += [""] * (min(_count(cell, "ss:index", 0), 16_384) - 1 - len(cells))
            width, height = (
                min(_count(cell, "ss:mergeacross", 0), 1000) + 1,
                _count(cell, "ss:mergedown", 0) + 1,
            )
            if width * height > 1:
                look.merged.append(Area(range(at, at + height), range(len(cells), len(cells) + width)))
            text, kinds = cell.text_content().strip(), [data.get("ss:type") for data in _own(cell, "data")]
            is_number = kinds == ["Number"] and re.fullmatch(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d\d?)?", text)
            value = float(text) if is_number else text.removesuffix("T00:00:00.000")
            if text:
                show(look, (at, len(cells)), value, styles.get(cell.get("ss:styleid"), Style()))
            cells += [value, *[""] * (width - 1)]
        size += len(cells) + 1
        limits.check_cells(file, size)
        rows.append(cells)
    return rows, look
