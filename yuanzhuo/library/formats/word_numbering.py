"""Word's automatic numbers. A file holds only the rule, so 第三条 has to be counted out."""

import re
from collections.abc import Iterable
from typing import Any

from yuanzhuo.core.numerals import to_chinese
from yuanzhuo.library import typography
from yuanzhuo.library.formats.word_runs import W

_CHINESE = ("chinese", "japanese", "taiwanese", "ideograph")
_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def setting(elements: Iterable[Any], *path: str) -> str:
    """The value at `path` in the first of `elements` that has one, else ""."""
    for element in elements:
        for tag in path:
            element = next(element.iterchildren(W + tag[2:]), None)
            if element is None:
                break
        else:
            return str(element.get(W + "val", ""))
    return ""


class Numbering:
    def __init__(self, definitions: Any | None) -> None:
        self._abstract: dict[str, Any] = {}
        self._lists: dict[str, Any] = {}
        if definitions is not None:
            for abstract in definitions.iterchildren(W + "abstractNum"):
                self._abstract[abstract.get(W + "abstractNumId")] = abstract
            self._lists = {item.get(W + "numId"): item for item in definitions.iterchildren(W + "num")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, styles: list[Any]) -> str:
        """The number of the paragraph whose lineage is `styles`. Call it once for each, in order."""
        list_id = setting(styles, "w:pPr", "w:numPr", "w:numId")
        if list_id not in self._lists:
            return ""
        depth = int(setting(styles, "w:pPr", "w:numPr", "w:ilvl") or 0)
        # Lists of one definition count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(setting([self._lists[list_id]], "w:abstractNumId"), {})
        restart = setting(self._overrides(list_id, depth), "w:startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts.get(depth, self._start(list_id, depth) - 1) + 1
        self._begun.add((list_id, depth))
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        level = self._level(list_id, depth)
        if setting(level, "w:numFmt") == "bullet":
            fonts = [font.get(W + "ascii", "") for one in level for font in one.iter(W + "rFonts")]
            mark = typography.in_font(setting(level, "w:lvlText"), "".join(fonts[:1]))
            return mark if mark in tuple("☐☑☒✗□") else "•"
        in_digits = any(definition.find(W + "isLgl") is not None for definition in level)

        def shown(placeholder: re.Match[str]) -> str:
            outer = int(placeholder[1]) - 1
            style = "" if in_digits else setting(self._level(list_id, outer), "w:numFmt")
            return _written(counts.get(outer, self._start(list_id, outer)), style)

        return re.sub(r"%([1-9])", shown, setting(level, "w:lvlText")[:60]).strip()

    def _start(self, list_id: str, depth: int) -> int:
        return int(setting(self._level(list_id, depth), "w:start") or 1)

    def _overrides(self, list_id: str, depth: int) -> list[Any]:
        return _at_depth(self._lists[list_id], "lvlOverride", depth)

    def _level(self, list_id: str, depth: int) -> list[Any]:
        abstract = self._abstract.get(setting([self._lists[list_id]], "w:abstractNumId"))
        sources = [*self._overrides(list_id, depth), *([] if abstract is None else [abstract])]
        return [level for source in sources for level in _at_depth(source, "lvl", depth)]


def _at_depth(parent: Any, tag: str, depth: int) -> list[Any]:
    return [child for child in parent.iterchildren(W + tag) if child.get(W + "ilvl") == str(depth)]


def _written(number: int, style: str) -> str:
    if style.startswith(_CHINESE):
        return to_chinese(number)
    if style.endswith("Letter") and 0 < number <= 26:
        written = chr(ord("A") + number - 1)
    elif style.endswith("Roman") and 0 < number < 40:
        written = "X" * (number // 10) + _ROMAN[number % 10]
    elif style.startswith("decimalEnclosedCircle") and 0 < number <= 20:
        written = chr(ord("①") + number - 1)
    else:
        written = "" if style == "none" else str(number)
    return written.lower() if style.startswith("lower") else written
