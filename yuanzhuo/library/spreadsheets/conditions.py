"""Conditional formats that strike out, hide or rescale a cell. The formula engine says where they apply."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from yuanzhuo.library.spreadsheets.formulas import load
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Place
from yuanzhuo.library.spreadsheets.styles import Style

ThemeColour = Callable[[str, float], str | None]  # by a theme's number and a tint


def filled_places(areas: list[Area], rows: list[list[Cell]]) -> Iterator[Place]:
    """A rule is often set on whole columns."""
    for down, across in areas:
        for at in range(down.start, min(down.stop, len(rows))):
            cells = enumerate(rows[at][across.start : across.stop], across.start)
            yield from ((at, column) for column, cell in cells if cell != "")


class Conditions:
    def __init__(self, data: bytes, sheets: list[str], theme: ThemeColour) -> None:
        self._data, self._sheets, self._theme = data, sheets, theme

    @cached_property
    def _model(self) -> Any:
        return load(self._data, with_conditions=True)

    def _colour(self, written: Any, default: str | None) -> str | None:
        if not written:
            return default
        return written[-6:] if isinstance(written, str) else self._theme(str(written[0]), written[1])

    def applied(self, sheet: str, place: Place, style: Style) -> Style | None:
        """The cell's style under the rules that hold for it. None if the engine cannot read the file."""
        if self._model is None:
            return None
        cell = self._sheets.index(sheet), place[0] + 1, place[1] + 1
        own, extended = self._model.get_cell_style(*cell), self._model.get_extended_cell_style(*cell)
        drawn = extended["style"]
        if any(
            extended[kind] and not extended[kind].get("show_value", True) for kind in ("data_bar", "icon")
        ):
            return style._replace(code=";;;")
        font = style.font._replace(struck=drawn["font"].get("strike", False))
        if drawn["font"].get("color") != own["font"].get("color"):
            font = font._replace(colour=self._colour(drawn["font"].get("color"), font.colour))
        if drawn["fill"] != own["fill"]:
            style = style._replace(fill=self._colour(drawn["fill"].get("color"), None))
        return style._replace(
            font=font, code=style.code if drawn["num_fmt"] == own["num_fmt"] else drawn["num_fmt"]
        )
