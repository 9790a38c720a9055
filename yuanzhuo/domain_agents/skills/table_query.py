"""Filtering, ranking and totalling every row of a table, which a model shown a few of them cannot do."""

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, normalise, shorten
from yuanzhuo.domain_agents.skills.table_summary import as_meant, cell_number, is_blank, split_table
from yuanzhuo.library.tables import Cell, Sheet, cell_text, read_sheets

WHOLE_CHARACTERS = 5000
_COLUMNS_DESCRIBED = 30
_COLUMNS_SHOWN = 16
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
Function = Literal["sum", "mean", "min", "max", "count", "change"]
Row = list[Cell]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Condition(_Part):
    column: str
    op: Literal["=", "!=", ">", ">=", "<", "<=", "contains", "starts_with"] = "="
    value: str = Field(description="a text, a date, or a number in the column's own unit")


class Total(_Part):
    function: Function = Field(description="change is last over first, less one")
    column: str


class Across(_Part):
    function: Function
    first: str
    last: str


class TableQuery(_Part):
    file: str = Field("", description="part of the file's name; by default the latest table")
    sheet: str = ""
    where: list[Condition] = Field([], max_length=10)
    across: Across | None = Field(
        None, description="adds the column `result`, of each row's columns first to last"
    )
    group_by: str = ""
    totals: list[Total] = Field([], max_length=10, description="of each group, or of all the rows that match")
    sort_by: str = Field("", description="a column; with totals, the column of one of them")
    descending: bool = True
    columns: list[str] = Field([], max_length=_COLUMNS_SHOWN, description="those to show")
    limit: int = Field(10, ge=1, le=50)


def _key(cell: Cell) -> str:
    return "".join(normalise(cell_text(cell)).split())


def _pick(wanted: str, names: Sequence[str]) -> int:
    keys = [_key(name) for name in names]
    fitting = [at for at, key in enumerate(keys) if key == _key(wanted)]
    fitting = fitting or [at for at, key in enumerate(keys) if _key(wanted) in key]
    if len(fitting) != 1:
        listed = ", ".join([names[at] for at in fitting][:60] or names[:60])
        raise UserError(
            f"“{wanted}”不能唯一对应到一项。可选：{listed}", f'"{wanted}" is not exactly one of: {listed}'
        )
    return fitting[0]


def _is_percent(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.endswith(("%", "％"))


def _ordered(cell: Cell) -> Decimal | str | None:
    """A date as text that sorts, a number, or None."""
    text = cell_text(cell)
    # 20250101 may as well be an amount; a column that holds only such dates was read as dates already.
    is_date = not text.isdecimal() and figures.is_date(text)
    return figures.parse_date(text).isoformat() if is_date else cell_number(cell)


class _Frame:
    def __init__(self, sheet: Sheet, lang: Lang) -> None:
        table = split_table(sheet, lang)
        self.lang, self.names, self.notes, self.left_out = lang, table.names, table.notes, table.left_out
        columns = [
            self._read(name, cells)
            for name, cells in zip(self.names, zip(*table.rows, strict=True), strict=False)
        ]
        self.rows: list[Row] = [list(row) for row in zip(*columns, strict=True)]
        self.blanks = 0  # empty cells among those added up
        self.unread: dict[str, None] = {}  # cells that should have been numbers

    @staticmethod
    def _read(name: str, cells: Sequence[Cell]) -> Sequence[Cell]:
        cells = ["" if is_blank(cell) else cell for cell in as_meant(name, cells)]
        texts = [cell_text(cell) for cell in cells if cell != ""]
        if texts and all(map(figures.is_date, dict.fromkeys(texts))):
            dates = dict(zip(texts, figures.parse_dates(texts), strict=True))
            return [dates.get(cell_text(cell), "") for cell in cells]
        return cells

    def numbers(self, cells: Sequence[Cell]) -> list[Decimal]:
        read = [(cell, cell_number(cell)) for cell in cells if cell != ""]
        self.blanks += len(cells) - len(read)
        self.unread.update((cell_text(cell), None) for cell, number in read if number is None)
        return [number for _, number in read if number is not None]

    def apply(self, function: Function, cells: Sequence[Cell]) -> Cell:
        if function == "count":
            return sum(cell != "" for cell in cells)
        numbers = self.numbers(cells)
        if function == "change":  # with an end missing, it would be a change over some other span
            first, last = (cell_number(cells[0]), cell_number(cells[-1])) if cells else (None, None)
            return figures.percent((last - first) / abs(first)) if first and last is not None else ""
        if not numbers:
            return ""
        total = sum(numbers, Decimal(0))
        value = {"sum": total, "mean": total / len(numbers), "min": min(numbers), "max": max(numbers)}[
            function
        ]
        return figures.percent(value, 4) if any(map(_is_percent, cells)) else figures.trimmed(value, 6)

    def keep(self, condition: Condition) -> None:
        at, wanted = _pick(condition.column, self.names), _key(condition.value)
        if condition.op == "contains":
            self.rows = [row for row in self.rows if wanted in _key(row[at])]
        elif condition.op == "starts_with":
            self.rows = [row for row in self.rows if _key(row[at]).startswith(wanted)]
        else:
            self._compare(at, condition)

    def _compare(self, at: int, condition: Condition) -> None:
        compare, bound = _COMPARE[condition.op], _ordered(condition.value)
        cells = {row[at] for row in self.rows} - {""}
        read = {cell: value for cell in cells if (value := _ordered(cell)) is not None}
        values: dict[Cell, Any] = {cell: value for cell, value in read.items() if type(value) is type(bound)}
        if not read or (bound is None and condition.op in ("=", "!=")):  # texts, and months such as 2024-03
            values, bound = {cell: _key(cell) for cell in cells}, _key(condition.value)
        elif not values or not self._in_its_unit(at, condition.value, list(values)):
            name, example = self.names[at], min(map(cell_text, read))
            raise UserError(
                f"请按“{name}”列的写法给出值，如 {example}。",
                f'Write the value as "{name}" has it: {example}.',
            )
        self.unread.update((cell_text(cell), None) for cell in cells - values.keys())
        self.rows = [row for row in self.rows if row[at] in values and compare(values[row[at]], bound)]

    def _in_its_unit(self, at: int, value: str, cells: Sequence[Cell]) -> bool:
        """500万 against a column in 万元, or 90 against 95%, would match the wrong rows without a word."""
        typed, percents = figures.read_figure(value), any(map(_is_percent, cells))
        if typed is None:
            return True
        if typed.is_rate:
            return percents or all(abs(cell_number(cell) or Decimal(0)) <= 2 for cell in cells)
        heading = normalise(" ".join((self.names[at], *self.notes)))
        scaled = typed.scale > 1 and any(unit in heading for unit in ("千", "万", "亿", "million", "000"))
        return not scaled and not (percents and abs(typed.value) > 1)

    def add_across(self, across: Across) -> None:
        first, last = sorted((_pick(across.first, self.names), _pick(across.last, self.names)))
        step = 1 if first == _pick(across.first, self.names) else -1
        self.rows = [[*row, self.apply(across.function, row[first : last + 1][::step])] for row in self.rows]
        self.names = [*self.names, f"result: {across.function}({across.first} – {across.last})"]

    def total(self, group_by: str, totals: Sequence[Total]) -> None:
        by = [_pick(group_by, self.names)] if group_by else []
        places = [_pick(total.column, self.names) for total in totals]
        groups: dict[tuple[Cell, ...], list[Row]] = {}
        for row in self.rows:
            groups.setdefault(tuple(cell_text(row[at]) for at in by), []).append(row)
        pairs = list(zip(totals, places, strict=True))
        self.rows = [
            [*key, *(self.apply(total.function, [row[at] for row in rows]) for total, at in pairs), len(rows)]
            for key, rows in groups.items()
        ]
        headings = [f"{total.function}({self.names[at]})" for total, at in pairs]
        self.names = [*(self.names[at] for at in by), *headings, self.lang.pick("行数", "rows")]

    def sort(self, at: int, descending: bool) -> None:
        """Rows with nothing to rank by come last."""
        values: dict[Cell, Any] = {cell: _ordered(cell) for cell in {row[at] for row in self.rows} - {""}}
        numbers = {cell: value for cell, value in values.items() if isinstance(value, Decimal)}
        ranks: dict[Cell, Any] = numbers or {cell: _key(cell) for cell in values}
        self.unread.update((cell_text(cell), None) for cell in values.keys() - ranks.keys())
        ranked = sorted(
            (row for row in self.rows if row[at] in ranks), key=lambda row: ranks[row[at]], reverse=descending
        )
        self.rows = ranked + [row for row in self.rows if row[at] not in ranks]


def _line(cells: Sequence[Cell]) -> str:
    return " · ".join(shorten(cell_text(cell), 60) or "—" for cell in cells)


def _sheet(sheets: list[Sheet], wanted: str) -> Sheet:
    return sheets[_pick(wanted, [sheet.name for sheet in sheets])] if wanted else sheets[0]


def run_query(name: str, data: bytes, query: TableQuery, lang: Lang) -> str:
    """The rows, under a line that says how they were found."""
    sheets = read_sheets(name, data)
    sheet = _sheet(sheets, query.sheet)
    frame = _Frame(sheet, lang)
    height = len(frame.rows)
    if query.across:
        frame.add_across(query.across)
    for condition in query.where:
        frame.keep(condition)
    source = f"{name} [{sheet.name}]" if len(sheets) > 1 else name
    conditions = lang.join([f"{each.column} {each.op} {each.value}" for each in query.where])
    heading = lang.pick(f"{source}：共 {height:,} 行", f"{source}: {height:,} rows")
    if conditions:
        heading += lang.pick(
            f"，{conditions} 的有 {len(frame.rows):,} 行", f", {len(frame.rows):,} with {conditions}"
        )
    if query.group_by or query.totals:
        frame.total(query.group_by, query.totals)
    ranked_by = [_pick(query.sort_by, frame.names)] if query.sort_by else []
    for at in ranked_by:
        frame.sort(at, query.descending)
        order = (
            lang.pick("从高到低", "highest first")
            if query.descending
            else lang.pick("从低到高", "lowest first")
        )
        heading += lang.pick(f"，按 {frame.names[at]} {order}", f", by {frame.names[at]}, {order}")
    width = len(frame.names)
    chosen = (
        [] if query.group_by or query.totals else [_pick(column, frame.names) for column in query.columns]
    )
    added = [width - 1] if query.across else []
    shown = dict.fromkeys([*(chosen or range(min(width, _COLUMNS_SHOWN))), *ranked_by, *added])
    table: list[Sequence[Cell]] = [frame.names, *frame.rows[: query.limit]]
    lines = [
        heading,
        *frame.notes,
        *(_line([row[at] for at in shown]) for row in table),
    ]
    if (more := len(frame.rows) - query.limit) > 0:
        lines.append(lang.pick(f"…另有 {more:,} 行", f"…and {more:,} more"))
    if frame.left_out:
        lines.append(lang.pick("表中的合计、小计行没有计入。", "The table's own totals are left out."))
    lines += [note.of(lang) for note in sheet.left_out]
    if frame.blanks:
        lines.append(lang.pick("⚠ 空白的单元格没有计入。", "⚠ Empty cells are left out."))
    if frame.unread:
        some = lang.join([shorten(text, 20) for text in sorted(frame.unread)[:3]])
        lines.append(lang.pick(f"⚠ 不是数字、没有计入：{some}", f"⚠ Not numbers, and left out: {some}"))
    return "\n".join(lines)


def overview(name: str, data: bytes) -> str:
    """For a model: a small table whole, and of a large one the highest and lowest row of each column."""
    sheets = read_sheets(name, data)
    lines = [f"Table {name}; sheets: {', '.join(shorten(sheet.name, 30) for sheet in sheets[:20])}"]
    for sheet in sheets[:1]:
        frame = _Frame(sheet, Lang.EN)
        lines += [
            *frame.notes,
            *(note.en for note in sheet.left_out),
            f"{sheet.name} has {len(frame.rows)} rows, with the columns:",
            _line(frame.names[:100]),
        ]
        whole = [_line(row) for row in frame.rows[: WHOLE_CHARACTERS // 2]]
        if sum(len(line) + 1 for line in whole) <= WHOLE_CHARACTERS:
            lines += whole
            continue
        lines += [*whole[:3], "…"]
        for at, column in enumerate(frame.names[:_COLUMNS_DESCRIBED]):
            numbers = {cell: cell_number(cell) for cell in {row[at] for row in frame.rows}}
            ranked = [(value, row) for row in frame.rows if (value := numbers[row[at]]) is not None]
            if len(ranked) * 2 > len(frame.rows):
                for word, extreme in (("Highest", max), ("Lowest", min)):
                    row = extreme(ranked, key=lambda pair: pair[0])[1]
                    lines.append(
                        f"{word} {column} of all rows: {cell_text(row[at])}, in the row {_line(row[:3])}"
                    )
    return "\n".join(lines)
