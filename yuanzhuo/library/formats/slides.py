"""PPTX: a slide is a page under its title, with its tables, charts' figures and speaker's notes."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

from yuanzhuo.library import drawings, limits
from yuanzhuo.library.blocks import Block, Content, table_blocks
from yuanzhuo.library.formats.sheets import sheet_blocks
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.package import Package, attribute, is_on, local
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Sheet

_FURNITURE = ("sldNum", "ftr", "dt", "hdr", "sldImg")
_SHAPES = ("{*}sp", "{*}grpSp", "{*}pic", "{*}graphicFrame", "{*}AlternateContent")


class _Box(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def overlaps(self, other: "_Box") -> bool:
        return (
            self.top <= other.bottom
            and other.top <= self.bottom
            and self.left <= other.right
            and other.left <= self.right
        )

    def holds(self, other: "_Box") -> bool:
        return (
            self.top <= other.top
            and self.left <= other.left
            and other.bottom <= self.bottom
            and other.right <= self.right
        )


def read(name: str, data: bytes) -> Content:
    notes = Notes()
    package = Package(limits.open_archive(name, data), notes)
    main = next(iter(package.linked("", "officeDocument")), "")
    deck = package.xml(main)
    if deck is None or local(deck) != "presentation":
        raise limits.corrupt(name)
    size = deck.find("{*}sldSz")
    frame = _Box(0, 0, *(int(attribute(size, side, "99999999")) for side in ("cy", "cx")))
    paths = [package.target(main, slide) for slide in deck.iterfind("{*}sldIdLst/{*}sldId")]
    shared: dict[str, Any] = {}
    blocks: list[Block] = []
    title = None
    for page, path in enumerate(paths, 1):
        if (root := package.xml(path)) is None:
            continue
        if not is_on(root.get("show", "1")):
            notes[Note.HIDDEN_SLIDE] += 1
            continue
        heading, body = _Slide(package, path, root, page, notes, frame, shared).read()
        if heading or body:
            blocks += [Block(heading or f"#{page}", page, level=1), *body]
        title = heading if title is None else title
    return Content(blocks, title or "", len(paths), notes)


def _placeholder(shape: Any) -> Any | None:
    return shape.find("*/{*}nvPr/{*}ph")


def _shapes(parent: Any | None) -> Iterator[Any]:
    for shape in () if parent is None else parent.iterchildren(*_SHAPES):
        if local(shape) == "AlternateContent":
            yield from _shapes(shape.find("{*}Choice"))
        else:
            yield shape


def _own_box(shape: Any) -> _Box | None:
    place = next(
        (found for path in ("{*}xfrm", "*/{*}xfrm") if (found := shape.find(path)) is not None), None
    )
    if place is None or place.find("{*}off") is None:
        return None
    top, left = (int(attribute(place.find("{*}off"), name, "0")) for name in "yx")
    height, width = (int(attribute(place.find("{*}ext"), name, "0")) for name in ("cy", "cx"))
    return _Box(top, left, top + height, left + width)


def _on_slide(shape: Any, box: _Box) -> _Box:
    """A group has its own scale and origin."""
    for group in shape.iterancestors("{*}grpSp"):
        origin, extent = (group.find(f"{{*}}grpSpPr/{{*}}xfrm/{{*}}{tag}") for tag in ("chOff", "chExt"))
        if (outer := _own_box(group)) and extent is not None:
            top, left = (int(attribute(origin, name, "0")) for name in "yx")
            down = (outer.bottom - outer.top) / (int(extent.get("cy")) or 1)
            across = (outer.right - outer.left) / (int(extent.get("cx")) or 1)
            ys = [round(outer.top + (y - top) * down) for y in (box.top, box.bottom)]
            xs = [round(outer.left + (x - left) * across) for x in (box.left, box.right)]
            box = _Box(ys[0], xs[0], ys[1], xs[1])
    return box


class _Slide:
    def __init__(
        self,
        package: Package,
        path: str,
        root: Any,
        page: int,
        notes: Notes,
        frame: _Box,
        shared: dict[str, Any],
    ) -> None:
        """`shared` keeps the layouts, masters and themes that earlier slides have parsed."""
        self._package, self._path, self._page, self._notes, self._frame = package, path, page, notes, frame
        inherited = []
        for kind in ("slideLayout", "slideMaster", "theme"):
            path = next(iter(package.linked(path, kind)), "") if path else ""
            if path not in shared:
                shared[path] = package.xml(path)
            inherited.append(shared[path])
        _, master, theme = inherited
        self._layers = [layer for layer in (root, *inherited[:2]) if layer is not None]
        scheme = () if theme is None else theme.iterfind("{*}themeElements/{*}clrScheme/*/*")
        self._theme = {local(one.getparent()): one.get("lastClr") or one.get("val", "") for one in scheme}
        for names in () if master is None else master.iterfind("{*}clrMap"):
            self._theme |= {name: self._theme.get(meant, "") for name, meant in names.items()}

    def read(self) -> tuple[str, list[Block]]:
        shapes = list(_shapes(self._layers[0].find("{*}cSld/{*}spTree")))
        titles = [s for s in shapes if attribute(_placeholder(s), "type") in ("title", "ctrTitle")][:1]
        heading = " ".join(block.text for block in self._blocks(titles))
        body = list(self._blocks([shape for shape in shapes if shape not in titles]))
        if not heading and body and len(body[0].text) <= 60:
            heading = body.pop(0).text
        if (spoken := self._package.part(self._path, "notesSlide")) is not None:
            for shape in spoken.iter("{*}sp"):
                if attribute(_placeholder(shape), "type") == "body":
                    body += self._lines(drawings.shape_lines(shape, self._notes, None, {}))
        for comments in map(self._package.xml, self._package.linked(self._path, "comments")):
            self._notes[Note.COMMENT] += 0 if comments is None else len(comments)
        return heading, body

    def _lines(self, lines: list[str]) -> list[Block]:
        return [Block(line, self._page, literal=True) for line in lines]

    def _lineage(self, shape: Any) -> list[Any]:
        """The shape, and the placeholders of its layout and master from which it inherits."""
        lineage = [shape]
        for layer, key in zip(self._layers[1:], ("idx", "type"), strict=False):
            if (own := _placeholder(lineage[-1])) is not None:
                holders = (one for one in layer.iter("{*}sp") if _placeholder(one) is not None)
                lineage += [
                    one for one in holders if attribute(_placeholder(one), key) == attribute(own, key)
                ][:1]
        return lineage

    def _box(self, shape: Any) -> _Box | None:
        return next(filter(None, map(_own_box, self._lineage(shape))), None)

    def _behind(self, shape: Any) -> str | None:
        """The slide's plain colour, unless anything else may lie under the shape."""
        box = self._box(shape) or self._frame
        for layer in self._layers:
            for other in _shapes(layer.find("{*}cSld/{*}spTree")):
                painted = other is not shape and (local(other) != "sp" or drawings.is_filled(other))
                if painted and box.overlaps(_own_box(other) or self._frame):
                    return None
        for layer in self._layers:
            if (background := layer.find("{*}cSld/{*}bg/*")) is not None:
                if local(background) == "bgPr":
                    return drawings.fill_colour(background, self._theme, None)
                plain = background.get("idx") == "1001" and len(background) and not len(background[0])
                return self._theme.get(background[0].get("val")) if plain else None
        return "FFFFFF"

    def _is_covered(self, shape: Any, box: _Box) -> bool:
        """By a later rectangle of solid paint. One that is animated comes or goes, and so hides nothing."""
        moving = {target.get("spid") for target in self._layers[0].iterfind("{*}timing//{*}spTgt")}
        return any(
            drawings.is_opaque_rectangle(other)
            and attribute(other.find("*/{*}cNvPr"), "id") not in moving
            and (own := _own_box(other)) is not None
            and own.holds(box)
            for other in shape.itersiblings("{*}sp")
        )

    def _blocks(self, shapes: list[Any], grouped: bool = False) -> Iterator[Block]:
        for box, shape in sorted(
            ((self._box(s) or self._frame, s) for s in shapes), key=lambda pair: pair[0][:2]
        ):
            kind = local(shape)
            if attribute(_placeholder(shape), "type") in _FURNITURE:
                continue
            if (
                drawings.is_hidden(shape)
                or not _on_slide(shape, box).overlaps(self._frame)
                or self._is_covered(shape, box)
            ):
                self._notes[Note.HIDDEN_TEXT] += kind != "sp" or shape.find(".//{*}t") is not None
            elif kind == "grpSp":
                yield from self._blocks(list(_shapes(shape)), grouped=True)
            elif kind == "sp":
                coloured = not grouped and shape.find(".//{*}rPr/{*}solidFill") is not None
                behind = self._behind(shape) if coloured else None
                yield from self._lines(drawings.shape_lines(shape, self._notes, behind, self._theme))
            elif kind == "pic":
                self._notes[Note.PICTURE] += 1
            else:
                yield from self._graphic(shape.find("{*}graphic/{*}graphicData/*"))

    def _graphic(self, graphic: Any | None) -> Iterator[Block]:
        kind = "" if graphic is None else local(graphic)
        if kind == "tbl":
            yield from sheet_blocks(self._table(graphic), self._page)
        elif kind not in ("chart", "relIds"):
            self._notes[Note.OBJECT] += 1
        elif (part := self._package.xml(self._package.target(self._path, graphic))) is None:
            return
        elif kind == "chart":
            yield from table_blocks(drawings.chart_rows(part, self._notes), repeat(self._page))
        else:
            yield from self._lines(drawings.diagram_lines(part, self._notes))

    def _table(self, table: Any) -> Sheet:
        rows: list[list[Cell]] = []
        merged = []
        for at, row in enumerate(table.iterfind("{*}tr")):
            rows.append([])
            for column, cell in enumerate(row.iterfind("{*}tc")):
                covered = is_on(cell.get("hMerge")) or is_on(cell.get("vMerge"))
                fill = drawings.fill_colour(cell.find("{*}tcPr"), self._theme, None)
                rows[-1].append(
                    "" if covered else " ".join(drawings.shape_lines(cell, self._notes, fill, self._theme))
                )
                height, width = int(cell.get("rowSpan", 1)), int(cell.get("gridSpan", 1))
                if not covered and height * width > 1:
                    merged.append(Area(range(at, at + height), range(column, column + width)))
        widest = max(map(len, rows), default=0)
        return Sheet("", [row + [""] * (widest - len(row)) for row in rows], merged=tuple(merged))
