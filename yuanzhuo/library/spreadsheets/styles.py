"""What a cell's style does to its value."""

from collections.abc import Iterable
from typing import NamedTuple

from yuanzhuo.library import typography
from yuanzhuo.library.omissions import Note
from yuanzhuo.library.spreadsheets.number_formats import formatted, formatted_text, ink_of
from yuanzhuo.library.spreadsheets.sheet import Cell, Look, Place, with_marks_read

WHITE = "FFFFFF"


class Font(NamedTuple):
    name: str = ""
    colour: str | None = "000000"
    struck: bool = False
    shift: int = 0  # 1 for a superscript, -1 for a subscript
    is_tiny: bool = False


class Style(NamedTuple):
    font: Font = Font()
    fill: str | None = WHITE  # None: a colour that we cannot tell
    code: str = ""  # the number format

    @property
    def is_plain(self) -> bool:
        font = self.font
        return (
            not (self.code or font.struck or font.is_tiny or typography.alike(font.colour, self.fill))
            and typography.in_font("a", font.name) == "a"
        )


Runs = list[tuple[str, Font | None]]  # None: in the cell's own font


def show(look: Look, place: Place, value: Cell | Runs, style: Style, from_1904: bool = False) -> None:
    """Notes in `look` how the cell differs from its stored value."""
    shown: Cell
    if isinstance(value, list):
        shown = with_marks_read(formatted_text("".join(_visible(look, place, value, style)), style.code))
    elif why := _unseen(_in_its_ink(style, value), style):
        look.unseen[place] = why
        return
    elif isinstance(value, str):
        shown = formatted_text(typography.in_font(value, style.font.name), style.code)
    elif style.code and isinstance(value, int | float) and not isinstance(value, bool):
        shown = formatted(value, style.code, from_1904)
    else:
        return
    if shown == "":
        look.unseen.setdefault(place, Note.HIDDEN_TEXT)
    elif shown is not value:
        look.cells[place] = shown


def _in_its_ink(style: Style, value: Cell) -> Font:
    ink = ink_of(value, style.code) if style.code and isinstance(value, int | float) else None
    return style.font._replace(colour=ink) if ink else style.font


def _unseen(font: Font, style: Style) -> Note | None:
    return (
        Note.STRUCK
        if font.struck
        else Note.HIDDEN_TEXT
        if font.is_tiny or typography.alike(font.colour, style.fill)
        else None
    )


def _visible(look: Look, place: Place, runs: Runs, style: Style) -> Iterable[str]:
    pieces = [(text, font or style.font) for text, font in runs if text]
    reasons = [_unseen(font, style) for _, font in pieces]
    if pieces and all(reasons) and reasons[0]:
        look.unseen[place] = reasons[0]
        return
    for (text, font), why in zip(pieces, reasons, strict=True):
        if why:
            look.notes[why] += 1
        elif font.shift:
            yield typography.raised(text) if font.shift > 0 else typography.lowered(text)
        else:
            yield typography.in_font(text, font.name)
