"""How the sheets of an .xlsx file look. Their values come from calamine, which knows nothing of this."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lxml import etree
from xlrd.formatting import excel_default_palette_b8

from yuanzhuo.library import typography
from yuanzhuo.library.drawings import is_hidden, is_opaque_rectangle, shape_lines
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.package import Package, attribute, is_on, local, switched_on
from yuanzhuo.library.spreadsheets.conditions import Conditions, filled_places
from yuanzhuo.library.spreadsheets.formulas import Engine
from yuanzhuo.library.spreadsheets.number_formats import BUILT_IN
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Look, Place
from yuanzhuo.library.spreadsheets.styles import WHITE, Font, Runs, Style, show

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)))
_PALETTE = [bytes(colour).hex().upper() for colour in excel_default_palette_b8]
_INDEXED = {str(n): colour for n, colour in enumerate(_PALETTE[:8] + _PALETTE)}
_CELL_PADDING = 30_000  # EMU: three pixels
_LAST_COLUMN = 16_384
_Special = tuple[Place, Runs | Cell | None, Style]  # None: the stored value


@lru_cache(maxsize=_LAST_COLUMN)
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _areas(references: str) -> Iterator[Area]:
    for reference in references.split():
        if corners := [(int(row) - 1, _column(letters)) for letters, row in _REFERENCE.findall(reference)]:
            (top, left), (bottom, right) = corners[0], corners[-1]
            yield Area(range(top, bottom + 1), range(left, right + 1))


def _all(root: Any | None, path: str) -> list[Any]:
    return [] if root is None else list(root.iterfind("/".join(f"{{*}}{tag}" for tag in path.split("/"))))


def _wholly_under(anchor: Any) -> Area:
    def span(axis: str) -> range:
        start, offset, end = (
            int(anchor.findtext(f"{{*}}{edge}/{{*}}{tag}") or 0)
            for edge, tag in (("from", axis), ("from", f"{axis}Off"), ("to", axis))
        )
        return range(start + (offset > _CELL_PADDING), end)

    return Area(span("row"), span("col"))


class Workbook:
    def __init__(self, package: Package, data: bytes) -> None:
        self._package = package
        path = next(iter(package.linked("", "officeDocument")), "xl/workbook.xml")
        book = package.xml(path)
        self._paths = {sheet.get("name"): package.target(path, sheet) for sheet in _all(book, "sheets/sheet")}
        self._from_1904 = any(is_on(one.get("date1904")) for one in _all(book, "workbookPr"))
        # Some programs store 0 for every formula, and ask Excel to compute them on opening.
        self._zero_is_no_value = any(is_on(one.get("fullCalcOnLoad")) for one in _all(book, "calcPr"))
        self._engine = Engine(data)
        scheme = {
            local(one): one[0]
            for one in _all(package.part(path, "theme"), "themeElements/clrScheme/*")
            if len(one)
        }
        self._theme = {"0": WHITE, "1": "000000"} | {
            str(n): scheme[name].get("lastClr") or scheme[name].get("val")
            for n, name in enumerate(_THEME_ORDER)
            if name in scheme
        }
        styles = package.part(path, "styles")
        own = (node.get("rgb", "")[-6:] for node in _all(styles, "colors/indexedColors/rgbColor"))
        self._indexed = _INDEXED | {str(n): colour for n, colour in enumerate(own)}
        self._styles = dict(self._read_styles(styles))
        self._telling = {str(n) for n, node in enumerate(_all(styles, "dxfs/dxf")) if self._may_hide(node)}
        self._conditions = Conditions(data, list(self._paths), self._theme_colour)
        strings = next(iter(package.linked(path, "sharedStrings")), "")
        is_rich = package.member(strings) and b"rPr" in package.archive.read(package.member(strings))
        listed = _all(package.xml(strings), "si") if is_rich else []
        self._rich = {str(n): runs for n, item in enumerate(listed) if (runs := self._runs(item))}

    def _colour(self, node: Any | None, default: str | None) -> str | None:
        if node is None or is_on(node.get("auto")):
            return default
        plain = node.get("rgb", "")[-6:] or self._theme.get(node.get("theme"))
        return typography.tinted(plain or self._indexed.get(node.get("indexed")), float(node.get("tint", 0)))

    def _theme_colour(self, number: str, tint: float) -> str | None:
        return typography.tinted(self._theme.get(number), tint)

    def _may_hide(self, change: Any) -> bool:
        """Whether a conditional format may do more than colour a cell."""
        ink = self._colour(change.find("{*}font/{*}color"), "000000")
        paper = self._colour(change.find("{*}fill/*/{*}bgColor"), WHITE)
        return (
            typography.alike(ink, paper)
            or switched_on(change.find("{*}font/{*}strike"))
            or change.find("{*}numFmt") is not None
        )

    def _font(self, node: Any) -> Font:
        parts = {local(part): part for part in node}
        return Font(
            attribute(parts.get("name", parts.get("rFont")), "val"),
            self._colour(parts.get("color"), "000000"),
            switched_on(parts.get("strike")),
            {"superscript": 1, "subscript": -1}.get(attribute(parts.get("vertAlign"), "val"), 0),
            float(attribute(parts.get("sz"), "val", "11")) <= 1,
        )

    def _fill(self, node: Any) -> str | None:
        pattern = node.find("{*}patternFill")
        if pattern is None:
            return None if len(node) else WHITE
        kind = pattern.get("patternType", "none")
        return (
            WHITE
            if kind == "none"
            else self._colour(pattern.find("{*}fgColor"), "000000")
            if kind == "solid"
            else None
        )

    def _read_styles(self, root: Any | None) -> Iterator[tuple[str, Style]]:
        """Only those that do something."""
        fonts = {str(n): self._font(node) for n, node in enumerate(_all(root, "fonts/font"))}
        fills = {str(n): self._fill(node) for n, node in enumerate(_all(root, "fills/fill"))}
        codes = {str(number): code for number, code in BUILT_IN.items()}
        codes |= {node.get("numFmtId"): node.get("formatCode", "") for node in _all(root, "numFmts/numFmt")}
        for number, node in enumerate(_all(root, "cellXfs/xf")):
            code = codes.get(node.get("numFmtId"), "")
            style = Style(
                fonts.get(node.get("fontId"), Font()),
                fills.get(node.get("fillId"), WHITE),
                "" if code.lower() in ("general", "@") else code,
            )
            if not style.is_plain or style.fill != WHITE:
                yield str(number), style

    def _runs(self, string: Any) -> Runs:
        return [
            (run.findtext("{*}t") or "", None if (font := run.find("{*}rPr")) is None else self._font(font))
            for run in string.iterfind("{*}r")
        ]

    def look(self, name: str, rows: list[list[Cell]]) -> Look:
        look, path = Look(), self._paths[name]
        special: list[_Special] = []
        with self._package.archive.open(self._package.member(path)) as stream:
            walk = etree.iterparse(stream, tag="{*}row", resolve_entities=False, remove_comments=True)
            at = -1
            for _, row in walk:
                at = int(row.get("r", at + 2)) - 1
                if is_on(row.get("hidden")) or float(row.get("ht") or 1) < 1:
                    look.hidden_rows.add(at)
                special += self._cells(name, row, at, look.notes)
                row.clear()
            root = walk.root
        for node in _all(root, "cols/col"):
            if is_on(node.get("hidden")) or float(node.get("width") or 1) < 0.2:
                look.hidden_columns.update(
                    range(int(node.get("min")) - 1, min(int(node.get("max")), _LAST_COLUMN))
                )
        look.merged = [
            area for node in _all(root, "mergeCells/mergeCell") for area in _areas(node.get("ref", ""))
        ]
        painted = self._table_heads(path)
        for (at, column), value, style in self._under_conditions(name, root, rows, special, look.notes):
            if value is None:
                value = rows[at][column] if at < len(rows) and column < len(rows[at]) else ""
            elif not isinstance(value, list):
                look.cells[at, column] = value
            if style.font.colour == WHITE and any(area.holds(at, column) for area in painted):
                style = style._replace(fill=None)
            if value != "":
                show(look, (at, column), value, style, self._from_1904)
        self._read_floating(path, rows, look)
        return look

    def _cells(self, name: str, row: Any, at: int, notes: Notes) -> Iterator[_Special]:
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            if not len(cell):
                continue
            kind, style, first = cell.get("t"), self._styles.get(cell.get("s", "0")), cell[0]
            value: Runs | Cell | None = None
            if kind == "s":
                value = self._rich.get(first.text)
            elif kind == "e":
                value = cell.findtext("{*}v")
            elif first.tag.endswith("}is"):
                value = (
                    (self._runs(first) or None) if len(first) and not first[0].tag.endswith("}t") else None
                )
            elif first.tag.endswith("}f"):
                stored = cell.findtext("{*}v")
                if (
                    stored is None
                    or (not stored and kind != "str")
                    or (stored == "0" and self._zero_is_no_value)
                ):
                    value, computed = self._engine.value(name, at, column)
                    notes[Note.COMPUTED if computed else Note.UNCOMPUTED] += not (stored and value == 0)
            if style or value is not None:
                yield (at, column), value, style or Style()

    def _under_conditions(
        self, name: str, root: Any, rows: list[list[Cell]], special: list[_Special], notes: Notes
    ) -> list[_Special]:
        """The engine is asked only about cells that a rule may hide, or whose white text it may bring out."""
        ruled, telling = list[Area](), list[Area]()
        for node in root.iter("{*}conditionalFormatting"):
            areas = list(_areas(node.get("sqref") or node.findtext("{*}sqref") or ""))
            ruled += areas
            if any(
                part.get("dxfId") in self._telling
                or part.get("showValue") in ("0", "false")
                or (local(part) == "dxf" and self._may_hide(part))
                for part in node.iter()
            ):
                telling += areas
        if not ruled:
            return special
        cells = {place: (value, style) for place, value, style in special}
        asked = set(filled_places(telling, rows))
        for place, (value, style) in cells.items():
            areas = ruled if style.font.colour == WHITE else [] if value is None else telling
            if any(area.holds(*place) for area in areas):
                asked.add(place)
        for place in asked:
            value, style = cells.get(place, (None, Style()))
            if (applied := self._conditions.applied(name, place, style)) is None:
                notes[Note.CONDITION] = 1
            cells[place] = value, applied or style._replace(fill=None)
        return [(place, *cell) for place, cell in cells.items()]

    def _table_heads(self, path: str) -> list[Area]:
        """A table's style may put a colour behind their white text."""
        tables = [self._package.xml(table) for table in self._package.linked(path, "table")]
        areas = [area for table in tables for area in _areas(attribute(table, "ref"))]
        return [Area(area.rows[:1], area.columns) for area in areas]

    def _read_floating(self, path: str, rows: list[list[Cell]], look: Look) -> None:
        package = self._package
        for comments in package.linked(path, "comments"):
            look.notes[Note.COMMENT] += len(_all(package.xml(comments), "commentList/comment"))
        embedded = ("oleObject", "package", "ctrlProp", "control")
        look.notes[Note.OBJECT] += sum(kind in embedded for kind, _ in package.links(path).values())
        for anchor in _all(package.part(path, "drawing"), "*"):
            look.notes[Note.PICTURE] += len(anchor.findall(".//{*}pic"))
            look.notes[Note.CHART] += len(anchor.findall(".//{*}graphicFrame"))
            row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{tag}") or -1) for tag in ("row", "col"))
            if anchor.find("{*}to") is not None and any(map(is_opaque_rectangle, anchor.iterfind("{*}sp"))):
                look.unseen |= dict.fromkeys(filled_places([_wholly_under(anchor)], rows), Note.HIDDEN_TEXT)
            for shape in anchor.iter("{*}sp"):
                if row in look.hidden_rows or column in look.hidden_columns or is_hidden(shape):
                    look.notes[Note.HIDDEN_TEXT] += shape.find(".//{*}t") is not None
                else:
                    look.boxes += shape_lines(shape, look.notes, WHITE, {"bg1": WHITE})
