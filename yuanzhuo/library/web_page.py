"""What a browser would show of HTML. Nothing is fetched, and only plain style rules are followed."""

import re
from typing import Any

import lxml.html

from yuanzhuo.library import typography
from yuanzhuo.library.omissions import Note, Notes

BREAK = "\u2028"  # where a browser starts a new line, which the source's own lines do not tell
_BLOCKS = frozenset(
    """p div li tr table h1 h2 h3 h4 h5 h6 section article header footer blockquote pre dt dd caption br hr
    """.split()  # noqa: SIM905
)
_MACHINERY = ("script", "style", "head", "title", "template", "noscript", "rt", "rp", "xml")
_UNREAD = {"img": Note.PICTURE, "svg": Note.PICTURE} | dict.fromkeys(
    ("object", "embed", "iframe", "video", "audio", "canvas"), Note.OBJECT
)
_SELECTOR = re.compile(r"([a-z][a-z\d]*)?([.#][\w-]+)?")
_NOUGHT = re.compile(r"0(?:\.0*)?(?:px|pt|em|%)?")
_COLOURS = {
    "white": "ffffff",
    "black": "000000",
    "#fff": "ffffff",
    "#000": "000000",
    "rgb(255,255,255)": "ffffff",
}
_TAGS = {
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
Rules = dict[str, dict[str, str]]


def parse(text: str) -> Any:
    parser = lxml.html.HTMLParser(huge_tree=True, encoding="utf-8", remove_comments=True, remove_pis=True)
    return lxml.html.document_fromstring(text.encode(errors="replace") + b"<p></p>", parser=parser)


def _declarations(text: str) -> dict[str, str]:
    pairs = (
        item.partition(":") for item in "".join(text.lower().split()).replace("!important", "").split(";")
    )
    return {name: value for name, _, value in pairs if value}


def _rules(root: Any) -> tuple[Rules, bool]:
    """By selector, and whether they are all that can paint a background."""
    rules: Rules = {}
    complete = root.find(".//link[@rel='stylesheet']") is None
    for sheet in root.iter("style"):
        text = re.sub(r"/\*[^*]*\*/|<!--|-->|@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*", "", sheet.text or "")
        for rule in text.split("}"):
            selectors, _, body = rule.rpartition("{")
            for selector in map(str.strip, selectors.lower().split(",")):
                if _SELECTOR.fullmatch(selector):
                    rules.setdefault(selector, {}).update(_declarations(body))
                elif "background" in body:
                    complete = False
    return rules, complete


def _style(node: Any, rules: Rules) -> dict[str, str]:
    style = _TAGS.get(node.tag, {}) | rules.get(node.tag, {})
    if node.attrib:
        style |= {
            css: node.get(old).lower()
            for old, css in (("color", "color"), ("bgcolor", "background"))
            if node.get(old)
        }
        names = [f".{name}" for name in node.get("class", "").lower().split()] + [
            f"#{node.get('id', '').lower()}"
        ]
        for name in names:
            style |= rules.get(name, {}) | rules.get(node.tag + name, {})
        style |= _declarations(node.get("style", ""))
        if node.get("hidden") is not None or node.get("type", "").lower() in ("hidden", "password"):
            style["display"] = "none"
    return style


def _colour(written: str) -> str:
    return _COLOURS.get(written, written.lstrip("#"))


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
    rules, complete = _rules(root)
    for node in list(root.iter(*_MACHINERY)):
        node.drop_tree()
    for table in root.iter("table"):
        _hide_columns(table, rules, notes)

    def visit(node: Any, colour: str, background: str) -> None:
        style = _style(node, rules)
        colour = _colour(style.get("color", colour))
        painted = style.get("background-color") or style.get("background") or style.get("background-image")
        background = background if painted in (None, "none", "transparent") else _colour(painted or "")
        gone = style.get("display") == "none"
        unseen = style.get("visibility") in ("hidden", "collapse") or any(
            _NOUGHT.fullmatch(style.get(name, "")) for name in ("opacity",) + ("font-size",) * (not len(node))
        )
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
        if colour == "transparent" or typography.alike(colour, background):
            notes[Note.HIDDEN_TEXT] += bool("".join(node.xpath("text()")).strip())
            node.text = ""
            for child in node:
                child.tail = ""
        for child in node.iterchildren("*"):
            visit(child, colour, background)
        if (shift := style.get("vertical-align")) in ("super", "sub"):
            replace(
                node, (typography.raised if shift == "super" else typography.lowered)(node.text_content())
            )
        elif node.tag in _BLOCKS:
            node.text, node.tail = f"{BREAK}{node.text or ''}", f"{BREAK}{node.tail or ''}"

    visit(root, "000000", "ffffff" if complete else "")


def _hide_columns(table: Any, rules: Rules, notes: Notes) -> None:
    """Excel saves a hidden column as a <col> that is not displayed, and leaves its cells as they are."""
    hidden: list[bool] = []
    for column in table.xpath("col | colgroup/col"):
        style, span = _style(column, rules), column.get("span", "1")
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
