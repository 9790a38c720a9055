"""What a browser would show of HTML. Nothing is fetched, and no script runs."""

import re
from typing import Any

import lxml.html

from yuanzhuo.library import stylesheets, typography
from yuanzhuo.library.omissions import Note, Notes

BREAK = "\u2028"  # where a browser starts a new line, which the source's own lines do not tell
_BLOCKS = frozenset(
    """p div li tr table h1 h2 h3 h4 h5 h6 section article header footer blockquote pre dt dd caption br hr
    summary details
    """.split()  # noqa: SIM905
)
_MACHINERY = ("script", "style", "head", "title", "template", "noscript", "rt", "rp", "xml", "annotation")
_UNREAD = {"img": Note.PICTURE, "svg": Note.PICTURE} | dict.fromkeys(
    ("object", "embed", "iframe", "video", "audio", "canvas"), Note.OBJECT
)
_MATHS = {"mfrac": "({})/({})", "msup": "{}^({})", "msub": "{}_({})", "mroot": "({})^(1/{})"}


def parse(text: str) -> Any:
    parser = lxml.html.HTMLParser(huge_tree=True, encoding="utf-8", remove_comments=True, remove_pis=True)
    return lxml.html.document_fromstring(text.encode(errors="replace") + b"<p></p>", parser=parser)


def replace(node: Any, text: str) -> None:
    """Keeps the element, since a cell still has its place."""
    del node[:]
    node.text = text


def _control(node: Any) -> str | None:
    if node.tag == "select":
        options = node.findall(".//option[@selected]") or node.findall(".//option")[:1]
        return "、".join(option.text_content() for option in options)
    if node.tag != "input":
        return None
    ticks = node.get("type", "").lower() in ("checkbox", "radio")
    return typography.box(node.get("checked") is not None) if ticks else str(node.get("value", ""))


def reduce_to_visible(root: Any, notes: Notes) -> None:
    """Changes the tree, so that its text is what is shown."""
    styles = stylesheets.Styles(root)
    for node in list(root.iter(*_MACHINERY)):
        node.drop_tree()
    for table in root.iter("table"):
        _hide_columns(table, styles, notes)

    def visit(node: Any, colour: str, background: str) -> None:
        style = styles.of(node)
        colour = stylesheets.colour(style.get("color", colour))
        painted = style.get("background-color") or style.get("background") or style.get("background-image")
        if painted not in (None, "none") and stylesheets.colour(painted) != stylesheets.TRANSPARENT:
            background = stylesheets.colour(painted)
        gone, unseen = style.get("display") == "none", stylesheets.is_unseen(style, len(node) > 0)
        struck = any(
            "line-through" in style.get(name, "") for name in ("text-decoration", "text-decoration-line")
        )
        if gone or unseen or struck:
            why = Note.STRUCK if struck else Note.HIDDEN_ROW if node.tag == "tr" else Note.HIDDEN_TEXT
            notes[why] += bool(node.text_content().strip())
            replace(node, "")
            if gone and node.tag in ("td", "th"):
                node.tag = "span"  # its neighbours move up
            return
        if node.tag in _UNREAD:
            notes[_UNREAD[node.tag]] += 1
            replace(node, "")
            return
        if (entered := _control(node)) is not None:
            replace(node, entered)
            return
        if colour == stylesheets.TRANSPARENT or typography.alike(colour, background):
            notes[Note.HIDDEN_TEXT] += bool("".join(node.xpath("text()")).strip())
            node.text = ""
            for child in node:
                child.tail = ""
        for child in node.iterchildren("*"):
            visit(child, colour, background)
        _write_out(node, style)

    visit(root, "000000", "ffffff" if styles.is_complete else "")


def _write_out(node: Any, style: stylesheets.Style) -> None:
    """Puts into the text what a browser shows by layout."""
    if node.tag == "ol" and "none" not in (style.get("list-style"), style.get("list-style-type")):
        _number(node)
    if node.tag in _MATHS and len(node) == 2:
        replace(node, _MATHS[node.tag].format(*(part.text_content().strip() for part in node)))
    elif node.tag == "msqrt":
        replace(node, f"√({node.text_content().strip()})")
    elif (shift := style.get("vertical-align")) in ("super", "sub"):
        replace(node, (typography.raised if shift == "super" else typography.lowered)(node.text_content()))
    elif node.tag in _BLOCKS:
        node.text, node.tail = f"{BREAK}{node.text or ''}", f"{BREAK}{node.tail or ''}"


def _number(listed: Any) -> None:
    """Clauses are cited by these numbers."""
    start = listed.get("start", "")
    items = (item for item in listed.iterchildren("li") if item.text_content().strip())
    for number, item in enumerate(items, int(start) if re.fullmatch(r"\d{1,6}", start) else 1):
        item.text = f"{BREAK}{number}. {item.text.lstrip()}"


def _hide_columns(table: Any, styles: stylesheets.Styles, notes: Notes) -> None:
    """Excel saves a hidden column as a <col> that is not displayed, and leaves its cells as they are."""
    hidden: list[bool] = []
    for column in table.xpath("col | colgroup/col"):
        style, span = styles.of(column), column.get("span", "1")
        gone = style.get("display") == "none" or style.get("visibility") == "collapse"
        hidden += [gone] * (int(span) if re.fullmatch(r"\d{1,3}", span) else 1)
    if any(hidden):
        notes[Note.HIDDEN_COLUMN] += sum(hidden)
        table.set("data-hidden", " ".join(str(at) for at, gone in enumerate(hidden) if gone))


def hidden_columns(row: Any) -> set[int]:
    """Of the table that holds `row`, once the page is reduced."""
    table = next(row.iterancestors("table"), None)
    return (
        set() if table is None else {int(at) for at in table.get("data-hidden", "").split() if at.isdecimal()}
    )


def lines(node: Any) -> list[str]:
    return [line for piece in node.text_content().split(BREAK) if (line := " ".join(piece.split()))]
