"""What a spreadsheet holds: its sheets, columns and totals."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, normalise, shorten
from yuanzhuo.domain_agents.skills.additivity import adds_up, cells_are_unlike, rows_are_unlike
from yuanzhuo.library.spreadsheets.sheet import labelled_rows, shown_text
from yuanzhuo.library.tables import Cell, Sheet, cell_text, read_sheets

SHEETS_SHOWN = 6
COLUMNS_SHOWN = 15
_ROWS_LISTED = 6
_HEADER_WITHIN = 30  # rows

_TOTAL = re.compile(r"(?:.{0,12}[合总共]计|汇总|(?:grand)?totals?|sum)(?:\(.*\)|:)?")
_SUBTOTAL = re.compile(r".{0,12}(?:小计|sub-?total)(?:\(.*\)|:)?")
_PART = re.compile(r"其中|ofwhich")
_STATISTIC = re.compile(r"(?:平均[值数]?|均值|average|mean)(?:\(.*\)|:)?")
_PERIOD = re.compile(r"(?:fy)?(?:19|20)\d\d(?:[年qh/-].{0,7}|[aef]|\.0)?|第?\d\d?[年月]|(?:year|y|q)\d\d?")
_LABEL = re.compile(
    r"[序编账证单房工]号|[代编号]码|邮编|电话|手机|日期|楼层|^年[份度]?$|^月份?$"
    r"|(?<![a-z])(?:id|code|no|phone|zip|date|year|month)(?![a-z])|^#$"
)
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|[千万亿]?(?:元|平方米|平米|份|吨)(?:/.{1,8})?|m2|%|单位|units?|")
_SCALE = re.compile(r"\d ?([万亿]元?)$")
_DATE_NAME = re.compile(r"日期?$|(?<![a-z])date(?![a-z])")
_BLANK = frozenset(
    {"", "-", "--", "—", "——", "–", "－", "/", "n/a", "na", "null", "none", "nan", "无", "不适用"}
)

Row = Sequence[Cell]


class Table(NamedTuple):
    notes: list[str]  # the title and the unit, above the header
    names: list[str]
    rows: list[Row]
    totals: list[Row]
    left_out: int  # rows that repeat others: totals, subtotals, averages and "of which"


class _Kind(NamedTuple):
    """What the table as a whole says of one series of figures."""

    labels: list[str]  # of its first cells
    additive: bool
    unlike: bool  # its rows are different quantities


def summarise(name: str, data: bytes, lang: Lang) -> str:
    sheets = read_sheets(name, data)
    parts = ["\n".join(_describe(sheet, len(sheets) > 1, lang)) for sheet in sheets[:SHEETS_SHOWN]]
    if rest := [_short(sheet.name) for sheet in sheets[SHEETS_SHOWN:]]:
        parts.append(
            lang.pick(f"另有 {len(rest)} 张表：", f"{len(rest)} more sheets: ") + lang.join(rest[:20])
        )
    return "\n\n".join(parts)


def _short(cell: Cell, limit: int = 24) -> str:
    return shorten(shown_text(cell), limit)


@lru_cache(4096, typed=True)
def _key(cell: Cell) -> str:
    return "".join(normalise(cell_text(cell)[:60]).split())


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in _BLANK


def cell_number(cell: Cell) -> Decimal | None:
    if isinstance(cell, bool) or not isinstance(cell, str | int | float):
        return None
    try:
        figure = figures.read_figure(cell if isinstance(cell, str) else format(Decimal(cell_text(cell)), "f"))
    except UserError:
        return None
    return figure.value if figure and any(map(str.isdigit, str(cell))) else None


def _filled(row: Row) -> int:
    return sum(cell != "" for cell in row)


def _is_heading(row: Row) -> bool:
    return all(cell_number(cell) is None or _PERIOD.fullmatch(_key(cell)) for cell in row)


def _header_at(rows: Sequence[Row], tiered: bool) -> int | None:
    """The fullest of the rows of words that stand above the first row of data."""
    top = rows[:_HEADER_WITHIN]
    fullest = max(map(_filled, top))
    full = [at for at, row in enumerate(top) if _filled(row) * 2 > fullest]
    if not _is_heading(top[full[0]]):
        return None
    words = next((count for count, at in enumerate(full) if not _is_heading(top[at])), len(full))
    # Only above figures can a row of words be told from data.
    headings = full[: words if words < len(full) else 1]
    return max(headings[::-1] if tiered else headings, key=lambda at: _filled(top[at]))


def _has_tiers(sheet: Sheet) -> bool:
    """Whether a heading near the top spans several columns, and is not a title alone in its row."""
    top = sheet.rows[:_HEADER_WITHIN]
    spanning = (down.start for down, across in sheet.merged if len(across) > 1 and down.start < len(top))
    return any(_filled(top[at]) > 1 and _is_heading(top[at]) for at in spanning)


def _row_is(pattern: re.Pattern[str], row: Row) -> bool:
    return any(isinstance(cell, str) and pattern.fullmatch(_key(cell)) for cell in row[:2])


def split_table(sheet: Sheet, lang: Lang) -> Table:
    used = [at for at, column in enumerate(zip(*sheet.rows, strict=True)) if _filled(column)]
    rows: list[Row] = [[row[at] for at in used] for row in labelled_rows(sheet) if _filled(row)]
    at = _header_at(rows, _has_tiers(sheet))
    header, above = (rows[at], rows[:at]) if at is not None else ([""] * len(used), [])
    body = [row for row in rows[0 if at is None else at + 1 :] if row != header]
    if _has_tiers(sheet) and above and _filled(above[-1]) * 2 > len(used):  # a header in two tiers
        tiers = zip(map(shown_text, above.pop()), map(shown_text, header), strict=True)
        header = [" ".join(dict.fromkeys(tier)).strip() for tier in tiers]
    if len(body) > 1 and all(_UNIT.fullmatch(_key(cell)) for cell in body[0]):
        header = [f"{name} {unit}" for name, unit in zip(header, body.pop(0), strict=True)]
    # A footnote under a wide table is one cell of text.
    while (
        len(used) > 1
        and len(body) > 1
        and _filled(body[-1]) == 1
        and body[-1][0] != ""
        and _is_heading(body[-1])
    ):
        body.pop()
    totals = [row for row in body if _row_is(_TOTAL, row)]
    detail = [
        row
        for row in body
        if not any(_row_is(kind, row) for kind in (_TOTAL, _SUBTOTAL, _STATISTIC))
        and not _PART.match(_key(row[0]))
    ]
    names = [_short(cell) or lang.pick(f"第 {n} 列", f"column {n}") for n, cell in enumerate(header, 1)]
    notes = [_short(" ".join(cell_text(cell) for cell in row), 60) for row in above[:3]]
    notes += [_short(line, 60) for line in sheet.boxes[:3]]
    return Table(notes, names, detail or body, totals if detail else [], len(body) - len(detail or body))


def _describe(sheet: Sheet, named: bool, lang: Lang) -> Iterator[str]:
    table = split_table(sheet, lang)
    height, width = len(table.rows), len(table.names)
    size = lang.pick(f"{height:,} 行数据，{width} 列", f"{height:,} rows of data, {width} columns")
    if table.left_out:
        size += lang.pick(
            f"（另有 {table.left_out} 行合计、小计之类，未重复计入）",
            f" ({table.left_out} more of totals or the like, not counted twice)",
        )
    yield f"[{_short(sheet.name)}] {size}" if named else size
    yield from table.notes
    periods = [at for at, name in enumerate(table.names) if _PERIOD.fullmatch(_key(name))]
    total_at = next((at for at, name in enumerate(table.names) if _TOTAL.fullmatch(_key(name))), None)
    if len(periods) >= 2 and len(periods) * 2 >= width and periods[0] > 0:
        # Years run across, so a column mixes revenue with costs, and it is a row that adds up.
        span = f"{table.names[periods[0]]} – {table.names[periods[-1]]}"
        yield lang.pick(f"共 {len(periods)} 期：{span}，按行统计", f"{len(periods)} periods, {span}, by row")
        series = [
            (
                _short(" ".join(map(cell_text, row[: periods[0]]))),
                [row[at] for at in periods],
                "" if total_at is None else row[total_at],
            )
            for row in (*table.rows, *table.totals)
        ]
        labels, over_time, unlike = [table.names[at] for at in periods], True, False
    else:
        printed = table.totals[-1] if table.totals else [""] * width
        series = list(zip(table.names, map(list, zip(*table.rows, strict=True)), printed, strict=False))
        columns = [cells for _, cells, _ in series]
        tops = [cells[:_HEADER_WITHIN] for cells in columns]
        worded = [at for at, cells in enumerate(tops) if _filled(cells) and _is_heading(cells)]
        label_at = next(iter(worded), None)
        labels = [] if label_at is None else [_short(cell) for cell in columns[label_at][:_HEADER_WITHIN]]
        in_order = sorted(set(labels)) in (labels, labels[::-1])
        over_time = len(worded) == 1 and in_order and all(_PERIOD.fullmatch(_key(one)) for one in labels)
        unlike = bool(columns) and rows_are_unlike(table.names, columns, label_at, table.totals)
    for name, cells, total in series[:COLUMNS_SHOWN]:
        kind = _Kind(labels, adds_up(name, over_time), unlike)
        yield f"• {name}{lang.pick('：', ': ')}{_statistics(name, cells, cell_number(total), kind, lang)}"
    if rest := [name for name, _, _ in series[COLUMNS_SHOWN:]]:
        yield lang.pick(f"另有 {len(rest)} 项未统计：", f"{len(rest)} more, not totalled: ") + lang.join(
            rest[:20]
        )


def as_meant(name: str, cells: Row) -> Row:
    """What only the whole column shows: that 45366 is a date, or that 2.350 beside 1.200,5 is 2350."""
    if _DATE_NAME.search(normalise(name)):
        dates = [figures.restore_date(cell_text(cell)) for cell in cells]
        if all(map(figures.is_date, dates)):
            return dates
    return figures.with_decimal_points([list(cells)])[0]


def _statistics(name: str, cells: Row, printed: Decimal | None, kind: _Kind, lang: Lang) -> str:
    values = as_meant(name, [cell for cell in cells if not is_blank(cell)])
    if not values:
        return lang.pick("空", "empty")
    numbers = [] if _LABEL.search(normalise(name)) else [n for n in map(cell_number, values) if n is not None]
    if len(numbers) * 2 > len(values):
        ties = printed is not None and abs(printed - sum(numbers)) < Decimal("0.005")
        if not ties and (kind.unlike or cells_are_unlike(name, values)):
            why = lang.pick("各项口径或单位不同，不求合计：", "unlike quantities, so no total: ")
            return why + _listed(kind.labels, cells, lang)
        percents = any(shown_text(cell).rstrip(")").endswith(("%", "％")) for cell in values)
        facts = _of_numbers(numbers, "%" if percents else _common_scale(values), kind.additive, printed, lang)
        if len(numbers) < len(values):
            count, first = (
                len(values) - len(numbers),
                _short(next(c for c in values if cell_number(c) is None)),
            )
            facts.append(
                lang.pick(
                    f"⚠ {count} 格不是数字，未计入（如“{first}”）",
                    f'⚠ {count} not a number and left out (such as "{first}")',
                )
            )
    else:
        facts = [_of_words([cell_text(cell) for cell in values], lang)]
    if blanks := len(cells) - len(values):
        facts.append(lang.pick(f"{blanks} 格为空", f"{blanks} blank"))
    return lang.pick("；", "; ").join(facts)


def _listed(labels: list[str], cells: Row, lang: Lang) -> str:
    pairs = zip(chain(labels, repeat("")), cells, strict=False)
    items = [f"{label} {_short(cell)}".strip() for label, cell in pairs if not is_blank(cell)]
    return lang.pick("；", "; ").join(items[:_ROWS_LISTED]) + " …" * (len(items) > _ROWS_LISTED)


def _common_scale(values: Row) -> str:
    """Where every figure is shown in 万 or 亿, so is their total."""
    scales = {
        match and match[1]
        for match in (_SCALE.search(cell) if isinstance(cell, str) else None for cell in values)
    }
    return (scales.pop() or "") if len(scales) == 1 else ""


def _of_numbers(
    numbers: list[Decimal], unit: str, additive: bool, printed: Decimal | None, lang: Lang
) -> list[str]:
    def shown(value: Decimal) -> str:
        if unit == "%":
            return figures.percent(value)
        value /= figures.parse_number(f"1{unit}")
        return figures.trimmed(value, 2 if abs(value) >= 100 else 6) + unit

    total = sum(numbers, Decimal(0))
    span = shown(min(numbers)) + lang.pick(" 至 ", " to ") + shown(max(numbers))
    if unit == "%" or not additive:
        if len(numbers) == 1:
            return [shown(total)]
        return [span, lang.pick("简单平均 ", "simple mean ") + shown(total / len(numbers))]
    facts = [lang.pick("合计 ", "total ") + shown(total), span]
    if printed is not None and abs(printed - total) >= Decimal("0.005"):
        facts.append(lang.pick("⚠ 表中写的合计是 ", "⚠ the file's own total is ") + shown(printed))
    return facts


def _of_words(texts: list[str], lang: Lang) -> str:
    distinct = list(dict.fromkeys(texts))
    if figures.is_date(distinct[0]):
        try:
            dates = figures.parse_dates(distinct)
            return f"{min(dates)}{lang.pick(' 至 ', ' to ')}{max(dates)}"
        except UserError:
            pass  # not all dates, or day and month cannot be told apart: shown as they are written
    sample = lang.join([_short(text, 16) for text in distinct[:3]])
    if len(distinct) <= 3:
        return sample
    return lang.pick(
        f"{len(distinct):,} 个不同值，如 {sample}", f"{len(distinct):,} values, such as {sample}"
    )
