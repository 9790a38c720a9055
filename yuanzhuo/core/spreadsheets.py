"""Excel files in which text stays text: only a `Formula` is ever written as one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO
from typing import Any, NamedTuple
from unicodedata import east_asian_width

MONEY, PERCENT, WHOLE = "#,##0.00", "0.00%", "#,##0"

_NAME_CHARACTERS = 31
_WIDTHS = (8, 60)
_RULED: dict[str, Any] = {"valign": "top", "align": "left", "border": 1, "border_color": "#bfbfbf"}
_A4, _PORTRAIT, _LANDSCAPE = 9, 80, 260


class Formula(NamedTuple):
    """Never build `text` from what a user typed. `value` is shown by readers that do not recalculate."""

    text: str
    value: Decimal | float | str = 0


Value = str | int | float | Decimal | date | Formula | None


class Styled(NamedTuple):
    value: Value
    format: str = ""  # Excel's number format
    bold: bool = False
    colour: str = ""  # of the text, as #rrggbb


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Sequence[Sequence[Value | Styled]]
    header: int | None = 0  # the row of column names, which is bold and stays in view
    ruled: bool = False  # a list for people to work through, with lines and a filter


def workbook(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter

    buffer = BytesIO()
    book = xlsxwriter.Workbook(
        buffer, {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    )
    styles: dict[tuple[str, bool, str, bool, bool], Any] = {}
    taken: set[str] = set()
    for sheet in sheets:
        page, widths = book.add_worksheet(_free_name(sheet.name, taken)), dict[int, int]()
        for y, row in enumerate(sheet.rows):
            if len(row) > 1 and (lines := max(map(_lines, row))) > 1:  # LibreOffice would show only the first
                page.set_row(y, min(16 * lines, 400))
            for x, given in enumerate(row):
                value, layout, bold, colour = given if isinstance(given, Styled) else Styled(given)
                width = _width(value)
                wraps = len(row) > 1 and width > _WIDTHS[1]
                ruled = sheet.ruled and len(row) > 1
                key = (layout or _usual_format(value), bold or y == sheet.header, colour, wraps, ruled)
                if key not in styles:
                    style = zip(("num_format", "bold", "font_color", "text_wrap"), key[:-1], strict=True)
                    look = _RULED if ruled else {"valign": "top"}
                    styles[key] = book.add_format({name: on for name, on in style if on} | look)
                _write(page, y, x, value, styles[key])
                if len(row) > 1:  # a title or a note runs on over its neighbours
                    widths[x] = max(widths.get(x, _WIDTHS[0]), min(width + 2, _WIDTHS[1]))
        for x, width in widths.items():
            page.set_column(x, x, width)
        if sheet.header is not None:
            page.freeze_panes(sheet.header + 1, 0)
            page.repeat_rows(sheet.header)
            if sheet.ruled:
                last = max(y for y, row in enumerate(sheet.rows) if len(row) > 1)
                page.autofilter(sheet.header, 0, last, max(widths))
        if _PORTRAIT < sum(widths.values()) <= _LANDSCAPE:  # printed, a row stays on one page
            page.set_landscape()
            page.fit_to_pages(1, 0)
        page.set_paper(_A4)
    book.close()
    return buffer.getvalue()


def _write(page: Any, y: int, x: int, value: Value, style: Any) -> None:
    if isinstance(value, Formula):
        shown = value.value if isinstance(value.value, str) else float(value.value)
        page.write_formula(y, x, value.text, style, shown)
    elif isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, and would not escape it.
        page.write_rich_string(y, x, value[:1], value[1:2], value[2:], style)
    elif isinstance(value, str):
        page.write_string(y, x, value, style)
    elif isinstance(value, date):
        page.write_datetime(y, x, value, style)
    elif value is not None:
        page.write_number(y, x, float(value), style)
    else:
        page.write_blank(y, x, None, style)


def _usual_format(value: Value) -> str:
    if isinstance(value, date):
        return "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
    return "@" if isinstance(value, str) else ""  # so that editing the cell does not make it a formula


def _width(value: Value) -> int:
    value = value.value if isinstance(value, Formula) else value
    text = f"{value:,.2f}" if isinstance(value, int | float | Decimal) else str(value or "")
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text[:100])


def _lines(cell: Value | Styled) -> int:
    text = cell.value if isinstance(cell, Styled) else cell
    if not isinstance(text, str) or _width(text) <= _WIDTHS[1]:
        return 1
    return sum(1 + (len(line.encode()) + len(line)) // 2 // (_WIDTHS[1] - 6) for line in text.splitlines())


def _free_name(wanted: str, taken: set[str]) -> str:
    stem = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", wanted)[:_NAME_CHARACTERS].strip("' ") or "Sheet"
    name, count = stem, 1
    while name.lower() in taken:
        count += 1
        name = f"{stem[: _NAME_CHARACTERS - 4]} {count}"
    taken.add(name.lower())
    return name
