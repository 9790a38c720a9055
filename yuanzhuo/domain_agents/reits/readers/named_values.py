"""A table of names and values, as a person would say it: `评估值（亿元） | 13` becomes `评估值 13亿元`."""

import re
from collections.abc import Iterator, Sequence

from yuanzhuo.core import figures
from yuanzhuo.domain_agents.reits.readers.cells import Grid, squeeze

_MEASURE = re.compile(r"(?:^|[(（|])([万亿]?[元份]|%|年)(?:/份)?(?:$|[)）|])")
_PERIOD = re.compile(r"(?:fy)?(20\d\d)(?:[-/.年](\d\d?)(?:[-/.月]\d\d?)?[月日]?)?年?[度末底a]?")
_OTHER_COLUMN = re.compile(r"(?:[年期]初|上[年期]|prior|previous|opening).{0,20}|附注.?|行次|notes?")


def _measure(cells: Sequence[str]) -> str:
    match = _MEASURE.search(squeeze("|".join(cell for cell in cells if not figures.read_figure(cell))))
    return match[1] if match else ""


def _other_columns(header: list[str]) -> set[int]:
    """Those of earlier periods, and of references to notes."""
    cells = list(map(squeeze, header))
    dated = {at: match for at, cell in enumerate(cells) if (match := _PERIOD.fullmatch(cell))}
    latest = max(dated, key=lambda at: (dated[at][1], int(dated[at][2] or 12)), default=None)
    others = set(dated) - {latest} if len(dated) > 1 else set()
    return others | {at for at, cell in enumerate(cells) if at and _OTHER_COLUMN.fullmatch(cell)}


def _latest_period(rows: list[list[str]]) -> Iterator[list[str]]:
    others: set[int] = set()
    for row in rows:
        others = others or _other_columns(row)
        yield ["" if at in others else cell for at, cell in enumerate(row)]


def _sentences(rows: list[list[str]]) -> Iterator[str]:
    by_column = [""] * len(rows[0])
    for row in rows:
        filled = [(at, cell) for at, cell in enumerate(row) if cell]
        if len(filled) > 2 and filled[0][1].isdigit():
            del filled[0]  # the row's number
        own = _measure([cell for _, cell in filled]) if len(filled) > 1 else ""
        if own and not re.search(r"\d", "".join(row)) and any(_measure([cell]) for _, cell in filled[1:]):
            by_column = [_measure([cell]) for cell in row]
        words = []
        for at, cell in filled:
            figure = figures.read_figure(cell)
            if figure and figure.scale == 1 and not figure.is_rate:
                words.append(f"{figure.value:f}{own or by_column[at]}")
            else:
                words.append(_MEASURE.sub("", cell) if own else cell)
        yield " ".join(words)


def as_sentences(sheets: Sequence[Grid], latest_only: bool) -> str:
    tables = (list(_latest_period(sheet.rows)) if latest_only else sheet.rows for sheet in sheets)
    return ";\n".join(sentence for rows in tables for sentence in _sentences(rows))
