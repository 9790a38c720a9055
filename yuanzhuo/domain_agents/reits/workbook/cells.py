"""The numbers that a person sees in a workbook, each with what it is called and its unit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.units import stated_unit
from yuanzhuo.domain_agents.reits.workbook.engine import Book, Place, Value
from yuanzhuo.domain_agents.reits.workbook.labels import (
    BRACKETS,
    Kind,
    core,
    is_generic,
    is_serial,
    is_total,
    is_unit,
    is_year,
    kind_of,
)

_SCALE = re.compile(r"[十百千]?万|十?亿|千(?=元)")
_LINES_LISTED = 60
_RESULTS_IN_A_ROW = 3  # a longer row is a forecast, not a conclusion


class Cell(NamedTuple):
    at: Place
    label: str  # the text to its left, or else above it
    heading: str  # of its column
    group: str  # further text to its left
    unit: str  # in a cell beside it

    @property
    def title(self) -> str:
        named = self.heading != self.label and not is_generic(self.heading)
        return " ".join(filter(None, (self.group, self.label, self.heading * named)))

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.label, self.heading)


@cache
def _concludes(heading: str) -> bool:
    return is_total(heading) or bool(kind_of(heading))


def _years(row: Sequence[tuple[int, Value]]) -> dict[int, str]:
    """The headings of a row that counts the years: from 2027, say, or from 0 or 1 after a word for them."""
    numbers = {at: value for at, value in row if isinstance(value, float)}
    first = next(iter(numbers.values()), -1)
    if len(numbers) < 2 or any(value != first + step for step, value in enumerate(numbers.values())):
        return {}
    if 1990 <= first <= 2100:
        return {at: f"{value:.0f}" for at, value in numbers.items()}
    word = core(str(row[0][1]))
    form = (
        "第{:.0f}年" if re.fullmatch("(?:预测|运营)?年[份度次]?", word) else "Year {:.0f}" * (word == "year")
    )
    return {at: form.format(value) for at, value in numbers.items()} if form and first in (0, 1) else {}


class Line(NamedTuple):
    """The numbers that follow one label. Cells are made only for the lines that a question names."""

    sheet: int
    row: int
    label: str
    group: str
    unit: str
    columns: list[int]
    headings: dict[int, str]

    def cells(self) -> Iterator[Cell]:
        for column in self.columns:
            heading = self.headings.get(column, "")
            at = Place(self.sheet, self.row, column)
            yield Cell(at, self.label or heading, heading, self.group, self.unit)


def _is_numbering(line: Line) -> bool:
    return not line.label and is_serial(line.headings.get(line.columns[0], ""))


def _set_apart(line: Line) -> Line:
    """A few figures under a wide table and an empty row stand in its columns, but are not of them."""
    is_few = len(line.headings) >= max(2 * len(line.columns), _RESULTS_IN_A_ROW + 1)
    return line._replace(headings={}) if is_few and line.label and not is_total(line.label) else line


class Outline:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.lines: list[Line] = []
        self._sheet_units: dict[int, set[str]] = defaultdict(set)
        headings: dict[int, dict[int, str]] = defaultdict(dict)
        last = 0
        for (sheet, row), cells in groupby(book.saved.items(), key=lambda item: item[0][:2]):
            if filled := [(at[2], value) for at, value in cells if value is not None and value != ""]:
                headings[sheet] = self._read_row(sheet, row, filled, headings[sheet], row > last + 1)
                last = row

    def _read_row(
        self,
        sheet: int,
        row: int,
        filled: Sequence[tuple[int, Value]],
        headings: dict[int, str],
        follows_gap: bool,
    ) -> dict[int, str]:
        """Gives the headings that stand over the next row."""
        seen = self.book.is_visible
        texts = {
            at: value.strip().rstrip(":： ")
            for at, value in filled
            if isinstance(value, str) and not value.startswith("#") and seen((sheet, row, at))
        }
        for text in texts.values():
            is_title = len(filled) == 1 and BRACKETS.search(normalise(text))
            if (is_title or re.search("单位|unit", text, re.IGNORECASE)) and (unit := stated_unit(text)):
                self._sheet_units[sheet].add(unit.name)
        if years := _years(filled):
            return years | {at: text for at, text in texts.items() if at > min(years)}
        if len(texts) == len(filled):
            opens_table = not headings or follows_gap or any(map(is_generic, texts.values()))
            is_header = len(texts) > 2 or (opens_table and not any(map(is_unit, texts.values())))
            return texts if is_header and len(texts) > 1 else headings
        line = Line(sheet, row, "", "", "", [], headings)
        lines = [line]
        for at, value in filled:
            if at not in texts:
                if isinstance(value, float) or self.book.formula((sheet, row, at)):
                    line.columns.append(at)
            elif is_unit(texts[at]):
                lines[-1] = line = line._replace(unit=texts[at])
            else:
                line = Line(sheet, row, texts[at], "" if line.columns else line.label, "", [], headings)
                lines.append(line)
        lines = [each for each in lines if each.columns and not _is_numbering(each)]
        self.lines += [_set_apart(each) if follows_gap else each for each in lines]
        return headings

    def headings(self) -> set[str]:
        tables = {id(line.headings): line.headings for line in self.lines}
        return {text for headings in tables.values() for text in headings.values()}

    def names(self) -> set[str]:
        """Everything by which a cell can be called."""
        texts = {text for line in self.lines for text in (line.label, line.group)} | self.headings()
        return {core(text) for text in texts if len(text) <= 60} - {""}

    def visible(self, line: Line) -> list[Cell]:
        return [cell for cell in line.cells() if self.book.is_visible(cell.at)]

    @cached_property
    def results(self) -> list[tuple[Kind, Cell]]:
        """Computed conclusions, each once, though a summary sheet may repeat it."""
        found: dict[tuple[Kind, Value], Cell] = {}
        for line in self.lines:
            for cell in self._conclusions(line):
                if cell.kind and self.book.is_visible(cell.at) and self.book.formula(cell.at):
                    saved = self.book.saved[cell.at] or self.book.value(cell.at)
                    found.setdefault((cell.kind, saved), self.alone(cell, line))
        results = [(kind, cell) for (kind, _), cell in found.items()]
        return sorted(results, key=lambda result: not is_total(result[1].label))

    def _conclusions(self, line: Line) -> Iterable[Cell]:
        if len(line.columns) <= _RESULTS_IN_A_ROW:
            return line.cells()
        named = [at for at in line.columns if (text := line.headings.get(at)) and _concludes(text)]
        return line._replace(columns=named).cells()

    def computed(self) -> list[Cell]:
        """What may be a result under a name that we do not know. A sheet's conclusion comes last in it."""
        return [cell for cell in reversed(self.singles()) if self.book.formula(cell.at)]

    def assumptions(self) -> list[str]:
        """The names of what is typed in, and those that stand alone before the tables' lines."""
        lines = sorted(self.lines, key=lambda line: len(line.columns) > 1)[:_LINES_LISTED]
        cells = (cell for line in lines for cell in self.visible(line) if not self.book.formula(cell.at))
        return list(dict.fromkeys(cell.label for cell in cells if cell.label and not is_year(cell.label)))

    def alone(self, cell: Cell, line: Line) -> Cell:
        """A total under a forecast stands in the first year's column, but is not of that year."""
        return cell._replace(heading="") if len(line.columns) == 1 and is_year(cell.heading) else cell

    def singles(self) -> list[Cell]:
        """Labelled numbers that stand alone in their line: assumptions and totals."""
        lines = (line for line in self.lines if len(line.columns) == 1)
        return [self.alone(cell, line) for line in lines for cell in self.visible(line) if cell.label]

    def stated_unit(self, cell: Cell) -> str:
        """From the cell's own label, or the cell beside it."""
        bracketed = (text[1:-1] for text in BRACKETS.findall(normalise(f"{cell.label}{cell.heading}")))
        return cell.unit or next((text for text in bracketed if is_unit(text) or stated_unit(text)), "")

    def money_unit(self, cell: Cell) -> str:
        of_sheet = self._sheet_units[cell.at.sheet] or set().union(*self._sheet_units.values())
        return self.stated_unit(cell) or (next(iter(of_sheet)) if len(of_sheet) == 1 else "")

    def scale(self, cell: Cell) -> float | None:
        """What 1 in this cell stands for: 10,000 under 万元 or 万㎡. None where nothing says."""
        if not (unit := self.money_unit(cell)):
            return None
        if word := _SCALE.match(unit):
            return float(figures.parse_number(f"1{word[0]}"))
        return float(money.scale) if (money := stated_unit(unit)) else 1

    def percent_scale(self, cell: Cell) -> float | None:
        """What 100% is in this cell: 1, or 100 where 88 stands for 88%. None if it holds no rate."""
        value = self.book.saved[cell.at]
        if "%" in self.book.number_format(cell.at) or cell.kind in ("irr", "yield"):
            return 1 if not isinstance(value, float) or abs(value) <= 1.5 or "%" not in cell.label else 100
        words = core(f"{cell.label} {cell.heading}")
        marked = "%" in self.stated_unit(cell)
        if not (
            marked or re.search(r"率|比例|占比|[增涨]幅|递增|rate|growth|occupancy|margin|wacc|ltv", words)
        ):
            return None
        if not isinstance(value, float) or abs(value) <= (0.3 if marked and not _is_share(words) else 1):
            return 1
        return None if re.search("汇率|倍率|容积率", words) or abs(value) > 100 else 100


def _is_share(words: str) -> bool:
    return bool(re.search("出租|入住|收缴|occupancy", words))
