"""The style of each element of a web page, as far as it decides whether the text can be seen."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color3 import RGBA, parse_color

Style = dict[str, str]
TRANSPARENT = "transparent"

_MATTERS = re.compile(
    r"display|visibility|opacity|color|background(?:-color|-image)?|text-decoration(?:-line)?|font-size"
    r"|vertical-align|position|left|top|text-indent|overflow|(?:max-)?height|width|list-style(?:-type)?"
)
_ON_SCREEN = re.compile(r"(?:only )?(?:screen|all)")
_NOUGHT = re.compile(r"0(?:\.0*)?(?:px|pt|em|%)?")
_FAR_OFF = re.compile(r"-(?:\d{4,}(?:px|pt)|\d{3,}em)")
_OF_TAGS = {
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}


@lru_cache(maxsize=1024)
def _declarations(text: str) -> tuple[Style, Style]:
    """The ordinary ones, and those marked as important."""
    both: tuple[Style, Style] = {}, {}
    for one in tinycss2.parse_declaration_list(text, skip_comments=True, skip_whitespace=True):
        if one.type == "declaration" and _MATTERS.fullmatch(one.lower_name):
            both[one.important][one.lower_name] = tinycss2.serialize(one.value).strip().lower()
    return both


def _rules(source: Any) -> Iterator[Any]:
    """Those for printing, or for some widths only, are passed over."""
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif (
            rule.type == "at-rule"
            and rule.lower_at_keyword == "media"
            and _ON_SCREEN.fullmatch(tinycss2.serialize(rule.prelude).strip().lower())
        ):
            yield from _rules(rule.content or [])


class Styles:
    """Make it before the tree is changed, since selectors count on each element's neighbours."""

    def __init__(self, root: Any) -> None:
        self.is_complete = root.find(".//link[@rel='stylesheet']") is None  # all backgrounds are known
        matcher = cssselect2.Matcher()
        for rule in (rule for sheet in root.iter("style") for rule in _rules(sheet.text or "")):
            if any(declared := _declarations(tinycss2.serialize(rule.content))):
                try:
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        if selector.pseudo_element is None:
                            matcher.add_selector(selector, declared)
                except cssselect2.SelectorError:
                    self.is_complete = False
        elements = cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if matcher.order else ()
        self._matched = {one.etree_element: [found[3] for found in matcher.match(one)] for one in elements}

    def of(self, node: Any) -> Style:
        style = dict(_OF_TAGS.get(node.tag, {}))
        for old, css in (("color", "color"), ("bgcolor", "background")):
            if node.get(old):
                style[css] = node.get(old).lower()
        declared = [*self._matched.get(node, ()), _declarations(node.get("style", ""))]
        for important in (False, True):
            for one in declared:
                style |= one[important]
        if (
            node.get("hidden") is not None
            or node.get("type", "").lower() in ("hidden", "password")
            or (node.tag == "dialog" and node.get("open") is None)
        ):
            style["display"] = "none"
        return style


@lru_cache(maxsize=256)
def colour(written: str) -> str:
    """As RRGGBB, or TRANSPARENT. What is no plain colour stays as it is written, and is like no other."""
    parsed = parse_color(written)
    if not isinstance(parsed, RGBA):
        return written
    return (
        bytes(min(max(round(part * 255), 0), 255) for part in parsed[:3]).hex()
        if parsed.alpha
        else TRANSPARENT
    )


def is_unseen(style: Style, has_children: bool) -> bool:
    """It keeps its place or lies off the page, and shows nothing."""
    if not style:
        return False
    sizes = ["opacity", *["font-size"] * (not has_children)]
    sizes += ["height", "max-height", "width"] * (style.get("overflow") == "hidden")
    offsets = ["text-indent", *["left", "top"] * (style.get("position", "static") != "static")]
    return (
        style.get("visibility") in ("hidden", "collapse")
        or any(_NOUGHT.fullmatch(style.get(name, "")) for name in sizes)
        or any(_FAR_OFF.fullmatch(style.get(name, "")) for name in offsets)
    )
