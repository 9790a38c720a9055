"""The characters that Word draws for a paragraph's runs."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from yuanzhuo.library import typography
from yuanzhuo.library.equations import linear
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.package import attribute, local, switched_on

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
PAGE_TURN = "\f"
_CHARACTERS = {
    "tab": " ",
    "ptab": " ",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "lastRenderedPageBreak": PAGE_TURN,
}
_SHIFTS = {"superscript": typography.raised, "subscript": typography.lowered}
_OVERLAID = re.compile(r"\\o(?:\s*\\a[clr])?\s*\((.*?)[,，;](.*)\)")
_FRACTION = re.compile(r"\\f\s*\(([^()]*?)[,，;]([^()]*)\)")
_WHITE = "FFFFFF"
_HIGHLIGHTS = {
    "black": "000000",
    "white": _WHITE,
    "yellow": "FFFF00",
    "red": "FF0000",
    "green": "00FF00",
    "blue": "0000FF",
    "cyan": "00FFFF",
    "magenta": "FF00FF",
}


class Runs:
    """Give it the paragraphs in order: a field may span several."""

    def __init__(self, styles: Any | None, page_colour: str | None, notes: Notes) -> None:
        listed = [] if styles is None else list(styles.iterchildren(W + "style"))
        self._styles = {style.get(W + "styleId"): style for style in listed}
        self._page_colour = page_colour or _WHITE
        self._notes = notes
        self._fields: list[
            str | None
        ] = []  # each open field's instruction, or None once its result has begun
        self._inherited: dict[str, dict[str, Any]] = {}
        self.floating: list[Any] = []  # drawings met since the caller last emptied it
        self.cited: list[tuple[str, str]] = []  # the kind and id of each note, in order

    def chain(self, style_id: str) -> list[Any]:
        """A style, and those that it is based on."""
        chain: list[Any] = []
        while (style := self._styles.get(style_id)) is not None and len(chain) < 10:
            chain.append(style)
            style_id = attribute(style.find(W + "basedOn"), "val")
        return chain

    def _of_style(self, reference: Any | None) -> dict[str, Any]:
        style_id = attribute(reference, "val")
        if style_id not in self._inherited:
            settings = (node for style in self.chain(style_id)[::-1] for node in style.iterfind(f"{W}rPr/*"))
            self._inherited[style_id] = {local(node): node for node in settings}
        return self._inherited[style_id]

    def text(self, paragraph: Any) -> str:
        base = self._of_style(paragraph.find(f"{W}pPr/{W}pStyle"))
        shown = ""
        for how, group in groupby(self._pieces(paragraph, paragraph, base), key=lambda piece: piece[0]):
            text = "".join(text for _, text in group)
            if isinstance(how, Note):
                self._notes[how] += bool(text.strip())
                shown += PAGE_TURN * text.count(PAGE_TURN)
            else:
                shown += _SHIFTS[how](text) if how in _SHIFTS else text
        return shown

    def _pieces(self, parent: Any, paragraph: Any, base: dict[str, Any]) -> Iterator[tuple[Note | str, str]]:
        for node in parent:
            if node.tag == W + "r":
                yield from self._run(node, paragraph, base)
            elif local(node) == "oMath":
                yield "", linear(node)
            elif len(node) and not local(node).endswith("Pr"):
                yield from self._pieces(node, paragraph, base)

    def _run(self, run: Any, paragraph: Any, base: dict[str, Any]) -> Iterator[tuple[Note | str, str]]:
        own = {local(node): node for node in run.iterfind(f"{W}rPr/*")}
        look = base | self._of_style(own.get("rStyle")) | own if own else base
        unseen = self._unseen(look, paragraph) if look else None
        how = unseen or attribute(look.get("vertAlign"), "val") or _raised_by_hand(run, look)
        for node in run:
            kind = local(node)
            if kind == "fldChar":
                yield unseen or "", self._field(node)
            elif self._fields and self._fields[-1] is not None:
                self._fields[-1] += node.text or ""
            elif any(instruction is not None for instruction in self._fields):
                continue  # a field within another's instruction
            elif kind == "t":
                yield how, typography.in_font(node.text or "", attribute(look.get("rFonts"), "ascii"))
            elif kind in _CHARACTERS:
                yield unseen or "", _CHARACTERS[kind]
            elif kind == "sym":
                drawn = typography.in_font(
                    chr(int(attribute(node, "char", "20"), 16)), attribute(node, "font")
                )
                yield unseen or "", re.sub("[\ue000-\uf8ff]", typography.UNKNOWN, drawn)
            elif kind == "ruby":
                yield from self._pieces(node.iterfind(W + "rubyBase"), paragraph, base)
            elif kind in ("footnoteReference", "endnoteReference") and not unseen:
                self.cited.append((kind.removesuffix("Reference"), attribute(node, "id")))
                yield "", f"[注{len(self.cited)}]"
            elif kind in ("drawing", "pict", "object", "AlternateContent"):
                if switched_on(look.get("vanish")):
                    self._notes[Note.HIDDEN_TEXT] += 1
                else:
                    self.floating.append(node)

    def _unseen(self, look: dict[str, Any], paragraph: Any) -> Note | None:
        if switched_on(look.get("vanish")) or attribute(look.get("sz"), "val") in ("1", "2"):
            return Note.HIDDEN_TEXT
        if (
            "textFill" in look
            and look["textFill"].find("{*}noFill") is not None
            and "textOutline" not in look
        ):
            return Note.HIDDEN_TEXT
        if switched_on(look.get("strike")) or switched_on(look.get("dstrike")):
            return Note.STRUCK
        colour = attribute(look.get("color"), "val", "auto")
        if colour == "auto" and attribute(look.get("highlight"), "val") == "black":
            return Note.HIDDEN_TEXT  # blacked out
        if colour != "auto" and typography.alike(colour, self._background(look, paragraph)):
            return Note.HIDDEN_TEXT
        return None

    def _background(self, look: dict[str, Any], paragraph: Any) -> str | None:
        """None where we cannot tell, as in a text box or under a table's style."""
        if (highlight := attribute(look.get("highlight"), "val", "none")) != "none":
            return _HIGHLIGHTS.get(highlight)
        styles = self.chain(attribute(paragraph.find(f"{W}pPr/{W}pStyle"), "val"))
        shadings = [look.get("shd"), *(holder.find(f"{W}pPr/{W}shd") for holder in (paragraph, *styles))]
        outer = [None, *paragraph.iterancestors(W + "tc", W + "tbl", W + "txbxContent")]
        for holder in outer:
            if holder is not None:
                shadings = [holder.find(f"{W}{local(holder)}Pr/{W}shd")]
            for shading in shadings:
                if attribute(shading, "val") == "solid":
                    return attribute(shading, "color", "auto").replace("auto", "000000")
                if attribute(shading, "val", "clear") not in ("clear", "nil"):
                    return None
                if (fill := attribute(shading, "fill", "auto")) != "auto":
                    return fill
            if holder is not None:
                styles = self.chain(attribute(holder.find(f"{W}tblPr/{W}tblStyle"), "val"))
                if local(holder) == "txbxContent" or any(s.find(f".//{W}shd") is not None for s in styles):
                    return None
        # White text may also stand on a picture or shape that is anchored behind it.
        nearby = (paragraph, paragraph.getprevious())
        on_a_picture = any(
            p is not None and p.find(".//{*}anchor[@behindDoc='1']") is not None for p in nearby
        )
        return None if on_a_picture else self._page_colour

    def _field(self, mark: Any) -> str:
        """What a field shows that is not in the text of its result."""
        stage = attribute(mark, "fldCharType")
        if stage == "begin":
            self._fields.append("")
            return _form_field(mark)
        instruction = self._fields.pop() if self._fields else None
        if stage == "separate":
            self._fields.append(None)
        return _drawn_by(instruction or "", self._notes)


def _raised_by_hand(run: Any, look: dict[str, Any]) -> str:
    """Converters from PDF write a superscript as small type that stands higher than the run before it."""
    if "position" not in look or (before := next(run.itersiblings(W + "r", preceding=True), None)) is None:
        return ""

    def half_points(node: Any | None, default: int) -> int:
        written = attribute(node, "val")
        return int(written) if re.fullmatch(r"-?\d+", written) else default

    size, rise = half_points(before.find(f"{W}rPr/{W}sz"), 21), half_points(look["position"], 0)
    rise -= half_points(before.find(f"{W}rPr/{W}position"), 0)
    return "superscript" if rise > size * 0.15 and half_points(look.get("sz"), size) < size * 0.85 else ""


def _form_field(mark: Any) -> str:
    if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
        state = box.find(W + "checked")
        return typography.box(switched_on(box.find(W + "default") if state is None else state))
    if (choices := mark.find(f"{W}ffData/{W}ddList")) is not None:
        chosen = int(
            attribute(choices.find(W + "result"), "val", attribute(choices.find(W + "default"), "val", "0"))
        )
        return "".join(
            attribute(entry, "val") for entry in choices.findall(W + "listEntry")[chosen : chosen + 1]
        )
    return ""


def _drawn_by(instruction: str, notes: Notes) -> str:
    """An EQ field has no result. Chinese documents tick a box with one, by printing √ over □."""
    name, _, rest = instruction.strip()[:500].partition(" ")
    if name.lower() == "macrobutton":
        return rest.strip().partition(" ")[2]
    if name.lower() != "eq":
        return ""
    if overlaid := _OVERLAID.fullmatch(rest.strip()):
        under, over = overlaid[1].strip(), overlaid[2].strip()
        if "\\" not in under + over:
            return {"□√": "☑", "□✓": "☑", "□×": "☒"}.get(under + over, f"({over})")
    written = _FRACTION.sub(r"(\1)/(\2)", rest)
    notes[Note.OBJECT] += "\\" in written
    return typography.UNKNOWN if "\\" in written else written
