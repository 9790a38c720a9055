"""From the name of an assumption to its cells, and from a typed figure to the number to put there."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.workbook.cells import Cell, Outline
from yuanzhuo.domain_agents.reits.workbook.engine import Place
from yuanzhuo.domain_agents.reits.workbook.labels import core, is_year
from yuanzhuo.domain_agents.reits.workbook.questions import Change, Quantity, Question, Unclear
from yuanzhuo.domain_agents.reits.workbook.vocabulary import SYNONYMS

_ADDRESS = re.compile(r"'?(?:([^!]+?)'?!)?\$?([A-Z]{1,3})\$?(\d{1,7})(?::\$?([A-Z]{1,3})\$?(\d{1,7}))?")
_ABOUT, _HOLDS, _ENDS = 1, 2, 3
_ANOTHER_QUANTITY = re.compile(r".率|[增涨降升幅比]|系数|折扣|收入|周期|growth|escalat|index|income|free")
_OFFERED = 8
_PROBED = 12  # each costs a recalculation
_FAR = 20  # times: such a change is more likely a slip of the unit


class Input(NamedTuple):
    """One cell, or a run of them that is changed together."""

    cells: tuple[Cell, ...]
    address: str

    @property
    def title(self) -> str:
        first, last = self.cells[0], self.cells[-1]
        if first is last:
            return first.title
        if first.at.row != last.at.row:
            return f"{first.heading} {first.label}–{last.label}"
        return f"{first.title}–{last.heading}".rstrip("–")

    @property
    def label(self) -> str:
        return f"{self.title}（{self.address}）"


def as_input(outline: Outline, cells: Sequence[Cell]) -> Input:
    last = outline.book.address(cells[-1].at).rpartition("!")[2]
    return Input(tuple(cells), outline.book.address(cells[0].at) + f":{last}" * (len(cells) > 1))


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def at_address(outline: Outline, name: str) -> list[Cell]:
    if not (match := _ADDRESS.fullmatch(name.upper())):
        return []
    sheet, left, top = match[1], _column(match[2]), int(match[3])
    right, bottom = _column(match[4] or match[2]), int(match[5] or top)
    return [
        outline.alone(cell, line)
        for line in outline.lines
        if top <= line.row <= bottom and sheet in (None, outline.book.sheet_name(line.sheet).upper())
        for cell in outline.visible(line)
        if left <= cell.at.column <= right
    ]


def _fit(word: str, text: str) -> int:
    """首年租金 is a 租金, 租金-办公 probably is, and 租金增长率 is something else about it."""
    name = core(text)
    tails = [name.rpartition(alike)[2] for alike in SYNONYMS.get(word, (word,)) if alike in name]
    fits = (_ENDS if not tail else _ABOUT if _ANOTHER_QUANTITY.search(tail) else _HOLDS for tail in tails)
    return max(fits, default=0)


def _is_sure(name: str, cell: Cell) -> bool:
    word = core(name).split(" / ")[-1]
    return max(_fit(word, cell.label), _fit(word, cell.heading)) > _ABOUT


def _rivals(outline: Outline, word: str, typed: list[Cell]) -> list[Cell]:
    """A 折现率 built from a typed 无风险报酬率 is not that cell, though one that only repeats it is."""
    alike, saved = SYNONYMS.get(word, (word,)), outline.book.saved
    if any(core(cell.label) in alike for cell in typed):
        return []
    held = {saved[cell.at] for cell in typed}
    computed = (cell for cell in outline.computed() if core(cell.label) in alike)
    return [cell for cell in computed if outline.book.value(cell.at) not in held]


def named(outline: Outline, name: str) -> list[Cell]:
    """The cells that all of the name's words fit. Typed numbers come before formulas."""
    *qualifiers, word = core(name).split(" / ")
    found: dict[tuple[bool, bool, int], list[Cell]] = {}
    in_a_heading = any(_fit(word, text) for text in outline.headings())
    for line in outline.lines:
        if not (in_a_heading or _fit(word, line.label)):
            continue
        for cell in outline.visible(line):
            about = (cell.label, cell.heading, cell.group)
            fit = max(_fit(word, cell.label), _fit(word, cell.heading))
            if fit and all(any(_fit(each, text) for text in about) for each in qualifiers):
                alone = len(line.columns) == 1 and is_year(cell.heading) and not qualifiers
                typed = not outline.book.formula(cell.at)
                rank = fit > _ABOUT, typed, fit
                found.setdefault(rank, []).append(cell._replace(heading="") if alone else cell)
    if not found:
        return []
    _, typed, _ = best = max(found)
    return (_rivals(outline, word, found[best]) if typed and not qualifiers else []) + found[best]


def _options(outline: Outline, cells: list[Cell]) -> list[Input]:
    """Each run as a whole, and then its cells."""
    runs: dict[tuple[int, int], list[Cell]] = {}
    first, last = cells[0], cells[-1]
    one_column = len({(cell.at.sheet, cell.at.column) for cell in cells}) == 1
    if one_column and last.at.row - first.at.row == len(cells) - 1 and first.title != first.label:
        runs[0, 0] = cells
    else:
        for cell in cells:
            runs.setdefault(cell.at[:2], []).append(cell)
    whole = [as_input(outline, run) for run in runs.values()]
    return whole + [as_input(outline, [cell]) for run in runs.values() if len(run) > 1 for cell in run]


def spoken(name: str) -> str:
    return name.replace(" / ", " " * name.isascii())


def _in_use(cells: list[Cell], matters: Callable[[Cell], bool]) -> list[Cell]:
    """A row of scenarios, or the edge of a sensitivity table, holds figures that the result does not read."""
    in_row = Counter(cell.at[:2] for cell in cells)
    doubtful = [cell for cell in cells if in_row[cell.at[:2]] > 1 and not is_year(cell.heading)]
    idle = [cell for cell in doubtful if len(doubtful) <= _PROBED and not matters(cell)]
    return [cell for cell in cells if cell not in idle] or cells


def find(outline: Outline, name: str, question: Question, matters: Callable[[Cell], bool]) -> Input:
    if (cells := at_address(outline, name)) and len({cell.at.sheet for cell in cells}) == 1:
        return as_input(outline, cells)
    cells, said = cells or _in_use(named(outline, name), matters), spoken(name)
    if not cells:
        listed = outline.assumptions()[:20]
        raise Unclear(
            f"{outline.book.name} 里没有找到假设“{said}”。可以改的有：{'、'.join(listed)}。"
            "也可以直接写单元格，如 假设!B8。",
            f'{outline.book.name} has no assumption "{said}". It has: {", ".join(listed)}. '
            "You can also name a cell, such as Inputs!B8.",
        )
    if len(cells) == 1 and _is_sure(name, cells[0]):
        return as_input(outline, cells)
    options = _options(outline, cells)[:_OFFERED]
    choices = tuple((option.label, question.renamed(name, option.address)) for option in options)
    if len(cells) == 1:
        raise Unclear(f"表里没有“{said}”。是指这一处吗？", f'There is no "{said}". Is this it?', choices)
    raise Unclear(
        f"有几处都像“{said}”，要改哪一处？也可以直接写单元格。",
        f'Several cells could be "{said}". Which one? You can also name the cell.',
        choices,
    )


def current(outline: Outline, cell: Cell) -> float:
    value = outline.book.saved[cell.at]
    if outline.book.formula(cell.at):
        value = outline.book.value(cell.at)
    if not isinstance(value, float):
        raise Unclear(f"{cell.title} 不是一个数。", f"{cell.title} is not a number.")
    return value


def shown(outline: Outline, cell: Cell, value: float, *, result: bool = False) -> str:
    if whole := outline.percent_scale(cell):
        return figures.percent(value / whole) if result else f"{figures.trimmed(value / whole * 100)}%"
    if not result:
        return figures.trimmed(value)
    unit = outline.money_unit(cell) if cell.kind else outline.stated_unit(cell)
    return f"{figures.number(value)} {unit}".strip()


def _mismatch(outline: Outline, cell: Cell) -> Unclear:
    now = f"{shown(outline, cell, current(outline, cell))} {outline.stated_unit(cell)}".strip()
    return Unclear(
        f"{cell.title} 现在是 {now}，和你写的数对不上单位。请按同样的单位再写一次。",
        f"{cell.title} is now {now}, and your figure seems to be in another unit. Please write it alike.",
    )


def _per(unit: str) -> set[str]:
    """The denominators of 元/㎡/月."""
    plain = re.sub("平方?米?", "m2", normalise(unit)).replace("日", "天").replace("每", "/")
    return set(re.split("[/·]", plain)[1:])


def in_cell(outline: Outline, cell: Cell, amount: Quantity) -> float:
    """The figure in the cell's own unit."""
    whole = outline.percent_scale(cell)
    if whole and amount.is_rate:
        return amount.value * whole
    if amount.is_rate or (whole and amount.scaled) or not _per(amount.per) <= _per(outline.stated_unit(cell)):
        raise _mismatch(outline, cell)
    if whole:
        now = abs(current(outline, cell))  # a bare 80 or 0.8, whichever is nearer to what is there
        return min((amount.value * whole, amount.value * whole / 100), key=lambda each: abs(abs(each) - now))
    if not amount.scaled:
        return amount.value
    if scale := outline.scale(cell):
        return amount.value / scale
    raise _mismatch(outline, cell)


def plausible(outline: Outline, cell: Cell, new: float) -> float:
    old, whole = current(outline, cell), outline.percent_scale(cell)
    if whole and abs(old) <= whole < abs(new):
        raise Unclear(
            f"{cell.title} 会变成 {shown(outline, cell, new)}，超过了 100%。请核对。",
            f"{cell.title} would be {shown(outline, cell, new)}, which is over 100%. Please check it.",
        )
    if not whole and old and new and not 1 / _FAR < abs(new / old) < _FAR:
        raise _mismatch(outline, cell)
    return new


def new_values(outline: Outline, target: Input, change: Change) -> dict[Place, float]:
    values = {}
    for cell in target.cells:
        old = current(outline, cell)
        if change.how == "by":
            new = old * (1 + change.amount.value)
        elif change.how == "add" and outline.percent_scale(cell) and not change.amount.is_rate:
            raise _mismatch(outline, cell)
        else:
            amount = in_cell(outline, cell, change.amount)
            # Many models keep costs as negative numbers; more cost is then more negative.
            amount *= (
                -1
                if old < 0 and not outline.percent_scale(cell) and (change.how == "add" or amount > 0)
                else 1
            )
            new = amount + old * (change.how == "add")
        values[cell.at] = plausible(outline, cell, new)
    return values


def around(outline: Outline, target: Input) -> list[dict[Place, float]]:
    """Two steps either way: half a point for a low rate, five points for a high one, else five percent."""
    now = {cell.at: current(outline, cell) for cell in target.cells}
    if not (whole := outline.percent_scale(target.cells[0])):
        return [{at: value * (1 + 0.05 * n) for at, value in now.items()} for n in range(-2, 3)]
    highest = max(now.values()) / whole
    step = 0.05 if highest >= 0.3 else 0.005
    above = min(2, int((1 - highest) / step + 1e-9)) if highest <= 1 else 2  # occupancy ends at 100%
    return [{at: value + n * step * whole for at, value in now.items()} for n in range(above - 4, above + 1)]
