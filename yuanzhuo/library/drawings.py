"""Text in the shapes, charts and diagrams that Word, Excel and PowerPoint share."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from yuanzhuo.library import typography
from yuanzhuo.library.equations import linear
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.package import attribute, is_on, local
from yuanzhuo.library.spreadsheets.number_formats import formatted
from yuanzhuo.library.spreadsheets.sheet import shown_text

Theme = Mapping[str, str]  # a theme's name for a colour, and its RRGGBB
_FILLS = ("{*}solidFill", "{*}gradFill", "{*}blipFill", "{*}pattFill", "{*}grpFill")
_MOST_POINTS = 2000


def is_hidden(shape: Any) -> bool:
    return is_on(attribute(shape.find("*/{*}cNvPr"), "hidden"))


def fill_colour(properties: Any | None, theme: Theme, unfilled: str | None) -> str | None:
    """None for a picture, a gradient or a shade, whose colour we cannot tell."""
    fill = None if properties is None else next(properties.iterchildren(*_FILLS), None)
    if fill is None:
        return unfilled
    if local(fill) != "solidFill" or not len(fill) or len(fill[0]):
        return None
    value = str(fill[0].get("lastClr") or fill[0].get("val", ""))
    return theme.get(value) if local(fill[0]) == "schemeClr" else {"white": "FFFFFF"}.get(value, value)


def is_filled(shape: Any) -> bool:
    properties = shape.find("{*}spPr")
    if properties is None or properties.find("{*}noFill") is not None:
        return False
    from_style = attribute(shape.find("{*}style/{*}fillRef"), "idx", "0") != "0"
    return from_style or next(properties.iterchildren(*_FILLS), None) is not None


def is_opaque_rectangle(shape: Any) -> bool:
    """Then nothing that lies under it shows."""
    return (
        attribute(shape.find("{*}spPr/{*}prstGeom"), "prst") == "rect"
        and is_filled(shape)
        and shape.find("{*}spPr//{*}alpha") is None
        and attribute(shape.find("{*}spPr/{*}xfrm"), "rot", "0") == "0"
        and not is_hidden(shape)
    )


def shape_lines(shape: Any, notes: Notes, behind: str | None, theme: Theme) -> list[str]:
    """`behind` is the colour that shows where the shape has none of its own."""
    background = fill_colour(shape.find("{*}spPr"), theme, None) if is_filled(shape) else behind
    lines: list[str] = []
    counts: dict[int, int] = {}  # by level, the automatic numbers given so far
    for paragraph in shape.iter("{*}p"):
        if (text := _paragraph(paragraph, notes, background, theme)).strip():
            level, numbered = (
                int(attribute(paragraph.find("{*}pPr"), "lvl", "0")),
                paragraph.find("{*}pPr/{*}buAutoNum"),
            )
            counts = {at: n for at, n in counts.items() if at < level + (numbered is not None)}
            if numbered is not None:
                counts[level] = counts.get(level, int(numbered.get("startAt", 1)) - 1) + 1
                text = f"{counts[level]}. {text}"
            lines += [line.strip() for line in text.splitlines() if line.strip()]
    return lines


def _paragraph(paragraph: Any, notes: Notes, background: str | None, theme: Theme) -> str:
    pieces: list[tuple[int, str]] = []
    for node in paragraph:
        kind, properties = local(node), node.find("{*}rPr")
        if kind == "br":
            pieces.append((0, "\n"))
        elif kind not in ("r", "fld"):
            pieces += [(0, linear(equation)) for equation in node.iter("{*}oMath")]
        elif properties is None:
            pieces.append((0, node.findtext("{*}t") or ""))
        elif properties.get("strike", "noStrike") != "noStrike":
            notes[Note.STRUCK] += 1
        elif _is_invisible(properties, background, theme):
            notes[Note.HIDDEN_TEXT] += bool((node.findtext("{*}t") or "").strip())
        else:
            latin, symbol = (
                attribute(properties.find(f"{{*}}{tag}"), "typeface") for tag in ("latin", "sym")
            )
            text = typography.in_font(
                typography.in_font(node.findtext("{*}t") or "", symbol, private_only=True), latin
            )
            baseline = properties.get("baseline", "0")
            pieces.append((-1 if baseline.startswith("-") else int(baseline.strip("0%") != ""), text))
    shown = ""
    for shift, group in groupby(pieces, key=lambda piece: piece[0]):
        text = "".join(text for _, text in group)
        shown += typography.raised(text) if shift > 0 else typography.lowered(text) if shift else text
    bullet = paragraph.find("{*}pPr/{*}buChar")
    mark = typography.in_font(
        attribute(bullet, "char"), attribute(paragraph.find("{*}pPr/{*}buFont"), "typeface")
    )
    return f"{mark} {shown}" if shown.strip() and mark in tuple("☐☑☒✗") else shown


def _is_invisible(properties: Any, background: str | None, theme: Theme) -> bool:
    if properties.find("{*}ln/{*}solidFill") is not None or properties.find("{*}highlight") is not None:
        return False
    return (
        properties.find("{*}noFill") is not None
        or attribute(properties.find("{*}solidFill/*/{*}alpha"), "val") == "0"
        or properties.get("sz") == "100"
        or typography.alike(fill_colour(properties, theme, None), background)
    )


def diagram_lines(data: Any, notes: Notes) -> list[str]:
    """SmartArt."""
    return [line for point in data.iter("{*}pt") for line in shape_lines(point, notes, None, {})]


def _points(source: Any | None, code: str = "") -> dict[int, str]:
    if source is None:
        return {}
    numeric = next(source.iter("{*}numCache", "{*}numLit"), None) is not None
    code = code or source.findtext(".//{*}formatCode") or "General"
    points: dict[int, str] = {}
    for point in source.iter("{*}pt"):
        text, at = point.findtext("{*}v") or "", int(point.get("idx", 0))
        if numeric and text.lstrip("-")[:1].isdigit():
            text = shown_text(formatted(float(text), code))
        if at < _MOST_POINTS:
            points[at] = f"{text} {points[at]}" if at in points else text
    return points


def chart_rows(chart: Any | None, notes: Notes) -> list[list[str]]:
    """Its titles, then the figures that it draws, under their categories."""
    rows: list[list[str]] = []
    header: list[str] = []
    for series in () if chart is None else chart.iter("{*}ser"):
        labels = series.find("{*}dLbls/{*}numFmt")
        code = "" if is_on(attribute(labels, "sourceLinked")) else attribute(labels, "formatCode")
        names = _points(next(series.iterchildren("{*}cat", "{*}xVal"), None))
        values = _points(next(series.iterchildren("{*}val", "{*}yVal"), None), code)
        if values:
            places = sorted(names.keys() | values.keys())
            if header != (header := ["-", *(names.get(at, "") for at in places)]):
                rows.append(header)
            rows.append([series.findtext("{*}tx//{*}v") or "-", *(values.get(at, "") for at in places)])
    if chart is None or not rows:
        notes[Note.CHART] += 1
        return []
    return [[line] for title in chart.iter("{*}title") for line in shape_lines(title, notes, None, {})] + rows
