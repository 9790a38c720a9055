"""The numbers that a person sees in a workbook, each with what it is called and its unit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.units import stated_unit
from yuanzhuo.domain_agents.reits.workbook.engine import Book, Place, Value

Kind = Literal["value", "irr", "npv", "yield"]

_UNIT = re.compile(
    r"[%倍年月个辆间]|[十百千]?[万亿]?(?:元|m2|平方?米|千瓦时|度|吨|辆)(?:[/·].{1,12})?|x|years?"
)
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_DECORATION = re.compile(r"^(?:[一二三四五六七八九十\d]{1,2}[、.]|[加减]:|其中:)|[:\s]+$")
_YEAR = re.compile(r"(?:19|20)\d\d(?:年度?|[aef])?|第.{1,3}年|(?:year|y) ?\d+")
_SCALE = re.compile(r"[十百千]?万|十?亿|千(?=元)")
_RESULTS: dict[Kind, re.Pattern[str]] = {
    "irr": re.compile(r"irr$|内部(?:收益|回报|报酬)率$"),
    "npv": re.compile(r"npv$|净现值$|net present value$"),
    "yield": re.compile(r"分派率$|distribution yield$"),
    "value": re.compile(
        r"(?:估值|评估价?值|评估[总净]?价|(?:资产|项目|市场|物业|企业|股权|不动产)总?价值|现值[合总]计|现值之?[总]?和)"
        r"(?:结果|结论|合计|总额)?$|(?<!terminal )(?<!present )(?<!residual )(?<!exit )valu(?:e|ation)$"
    ),
}
_NOT_THE_VALUE = re.compile(r"单位|单方|每平|期末|退出|终值|账面|per ")
_RESULTS_IN_A_ROW = 3  # a longer row is a forecast, not a conclusion


class Cell(NamedTuple):
    at: Place
    label: str  # the text to its left, or else above it
    heading: str  # of its column
    group: str  # further text to its left
    unit: str  # in a cell beside it

    @property
    def title(self) -> str:
        named = self.heading != self.label and not _is_generic(self.heading)
        return " ".join(filter(None, (self.group, self.label, self.heading * named)))


@cache
def core(label: str) -> str:
    """A label as it is compared: no numbering, unit or remark."""
    return _DECORATION.sub("", _BRACKETS.sub("", normalise(label)).strip())


def _is_generic(heading: str) -> bool:
    return bool(
        re.fullmatch(r"[取数]?值|金额|数据|输入值?|假设值?|参数值?|结果|value|input|amount", core(heading))
    )


@cache
def _is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(normalise(text).strip("() ")))


def kind_of(label: str) -> Kind | None:
    name = core(label)
    kind = next((kind for kind, pattern in _RESULTS.items() if pattern.search(name)), None)
    return None if kind == "value" and (_NOT_THE_VALUE.search(name) or "/" in label) else kind


def _is_years(row: Sequence[tuple[int, Value]]) -> bool:
    numbers = [value for _, value in row if isinstance(value, float)]
    if len(numbers) < 2 or not 1990 <= numbers[0] <= 2100:
        return False
    return numbers == [numbers[0] + step for step in range(len(numbers))]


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


class Outline:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.lines: list[Line] = []
        self._sheet_units: dict[int, set[str]] = defaultdict(set)
        headings: dict[int, dict[int, str]] = defaultdict(dict)
        for (sheet, row), cells in groupby(book.saved.items(), key=lambda item: item[0][:2]):
            filled = [(at[2], value) for at, value in cells if value is not None and value != ""]
            headings[sheet] = self._read_row(sheet, row, filled, headings[sheet])

    def _read_row(
        self, sheet: int, row: int, filled: Sequence[tuple[int, Value]], headings: dict[int, str]
    ) -> dict[int, str]:
        """Gives the headings that stand over the next row."""
        seen = self.book.is_visible
        texts = {
            at: value.strip()
            for at, value in filled
            if isinstance(value, str) and not value.startswith("#") and seen((sheet, row, at))
        }
        for text in texts.values():
            if re.search("单位|unit", text, re.IGNORECASE) and (unit := stated_unit(text)):
                self._sheet_units[sheet].add(unit.name)
        if _is_years(filled):
            return {at: f"{value:.0f}" for at, value in filled if isinstance(value, float)}
        if len(texts) == len(filled):
            is_header = len(texts) > 2 or not headings or any(map(_is_generic, texts.values()))
            return texts if is_header and len(texts) > 1 else headings
        line = Line(sheet, row, "", "", "", [], headings)
        lines = [line]
        for at, value in filled:
            if at not in texts:
                if isinstance(value, float) or self.book.formula((sheet, row, at)):
                    line.columns.append(at)
            elif _is_unit(texts[at]):
                lines[-1] = line = line._replace(unit=texts[at])
            else:
                line = Line(sheet, row, texts[at], "" if line.columns else line.label, "", [], headings)
                lines.append(line)
        self.lines += [line for line in lines if line.columns]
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

    def results(self) -> list[tuple[Kind, Cell]]:
        """Computed conclusions, each once, though a summary sheet may repeat it."""
        found: dict[tuple[Kind, Value], Cell] = {}
        for line in self.lines:
            if len(line.columns) > _RESULTS_IN_A_ROW:
                continue
            for cell in self.visible(line):
                if (kind := kind_of(cell.label)) and self.book.formula(cell.at):
                    saved = self.book.saved[cell.at] or self.book.value(cell.at)
                    found.setdefault((kind, saved), self._alone(cell, line))
        return [(kind, cell) for (kind, _), cell in found.items()]

    def _alone(self, cell: Cell, line: Line) -> Cell:
        """A total under a forecast stands in the first year's column, but is not of that year."""
        return cell._replace(heading="") if len(line.columns) == 1 and is_year(cell.heading) else cell

    def singles(self) -> list[Cell]:
        """Labelled numbers that stand alone in their line: assumptions and totals."""
        lines = (line for line in self.lines if len(line.columns) == 1)
        return [self._alone(cell, line) for line in lines for cell in self.visible(line) if cell.label]

    def stated_unit(self, cell: Cell) -> str:
        """From the cell's own label, or the cell beside it."""
        bracketed = (text[1:-1] for text in _BRACKETS.findall(normalise(f"{cell.label}{cell.heading}")))
        return cell.unit or next((text for text in bracketed if _is_unit(text) or stated_unit(text)), "")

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
        if "%" in self.book.number_format(cell.at) or kind_of(cell.label) in ("irr", "yield"):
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


def is_year(heading: str) -> bool:
    return bool(_YEAR.fullmatch(core(heading)))
