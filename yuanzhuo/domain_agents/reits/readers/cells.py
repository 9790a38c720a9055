"""What the table readers share: cells as text, names, amounts and units."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.units import Unit, stated_unit
from yuanzhuo.library.tables import Cell, cell_text, read_sheets

NIL = re.compile(r"[-–—－−/]+|无")
TOTAL = re.compile(r"[合总小]计|汇总|total|sum")
_SPLIT_NUMBER = re.compile(r"(?<![^|])-?[1-9]\d{0,2}\|(?:0\d\d(?:\.\d+)?|\d{3}\.\d+)(?![^|])")
_NUMBERING = re.compile(r"^(?:\(?[一二三四五六七八九十\d]{1,2}[)、.]|[加减]:|=)")
_UNIT_WORDS = re.compile(
    r"[(\[][^()\[\]]*(?:[元万亿]|rmb|cny|usd|yuan|million|thousand|000|[=+-])[^()\[\]]*[)\]]"
    r"|[/_,]?(?:(?:金额)?单位:?)?(?:人民币)?[十百千]?[万亿]?元$"
)


class Grid(NamedTuple):
    name: str
    rows: list[list[str]]
    left_out: tuple[Text, ...] = ()  # what the sheet hides
    boxes: tuple[str, ...] = ()  # the words in its text boxes


def _refuse_split_numbers(file: str, rows: list[list[Cell]]) -> None:
    """Typed without quotes, `8,160.00` is two cells, and its row runs past the header."""

    def width(row: list[Cell]) -> int:
        return max(at for at, cell in enumerate(row) if cell != "")

    split = [
        _SPLIT_NUMBER.search("|".join(cell if isinstance(cell, str) else "" for cell in row)) for row in rows
    ]
    header = max((width(row) for row, match in zip(rows, split, strict=True) if not match), default=0)
    for row, match in zip(rows, split, strict=True):
        if match and 0 < header < width(row):
            number = match[0].replace("|", ",")
            raise UserError(
                f"{file} 里的 {number} 被千分位的逗号拆成了两格。请去掉千分位，或给数字加上英文引号。",
                f"The comma in {number} splits it into two cells of {file}. Remove it, or quote the number.",
            )


def read_grids(file: Attachment) -> list[Grid]:
    grids = []
    for sheet in read_sheets(file.name, file.data):
        rows = [row for row in sheet.rows if any(cell != "" for cell in row)]
        _refuse_split_numbers(file.name, rows[:500])
        rows = figures.with_decimal_points(rows)
        grids.append(
            Grid(sheet.name, [list(map(cell_text, row)) for row in rows], sheet.left_out, sheet.boxes)
        )
    return grids


@lru_cache(maxsize=4096)
def squeeze(cell: str) -> str:
    return "".join(normalise(cell[:500]).split())


def bare_name(cell: str) -> str:
    """`三、净现金流（万元）` is 净现金流."""
    return _UNIT_WORDS.sub("", _NUMBERING.sub("", squeeze(cell))).strip(":*")


def amount_in(file: str, where: str, cell: str, unit: Unit | None) -> Decimal:
    if NIL.fullmatch(cell):
        return Decimal(0)
    figure = figures.read_figure(cell)
    if figure is None or figure.is_rate:
        zh, en = (f"“{cell[:30]}”，不是金额", f'"{cell[:30]}", not an amount') if cell else ("空的", "empty")
        raise UserError(
            f"{file} 的“{where}”是{zh}。请填上数字，没有就写 0。",
            f'"{where}" in {file} is {en}. Fill in a number, or 0.',
        )
    return figure.value / unit.scale if unit and figure.scale > 1 else figure.value


def unit_of(own: Sequence[str], header: Sequence[str], sheet: Grid, sheets: Sequence[Grid]) -> Unit | None:
    """The unit stated nearest to a line of figures: on it, in its header, or in a title or note."""

    def declarations(grid: Grid) -> list[str]:
        lines = (
            " ".join(filter(None, row))
            for row in grid.rows
            if sum(map(bool, row)) <= 4 or row is grid.rows[0]
        )
        return [
            match[0]
            for line in lines
            for match in re.finditer(r"(?i)(?:[单單] ?位|units?\b|amounts? in).{1,20}", line)
        ]

    titles = [cell for row in sheet.rows if sum(map(bool, row)) == 1 for cell in row if cell]
    titles += [*sheet.rows[0][:1], *sheet.boxes]
    elsewhere = [text for other in sheets for text in declarations(other)]
    for texts in (own, header, declarations(sheet), titles, [sheet.name], elsewhere):
        for text in texts:
            figure = figures.read_figure(text)  # RMB 000 reads as a figure, but is a unit
            if not (figure and figure.value) and (unit := stated_unit(text)):
                return unit
    return None
