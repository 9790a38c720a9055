"""What every format is read into, before it is cut into passages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from yuanzhuo.library.omissions import Notes

_WIDE_TABLE_CHARACTERS = 400
_CELLS_TO_A_LINE = 10


@dataclass(slots=True)
class Block:
    """A paragraph, a heading or a table's row."""

    text: str
    page: int | None = None
    level: int = 0  # from 1 where the format itself marks a heading
    literal: bool = False  # a row or code: never a heading or an article, whatever it looks like
    header: str = ""  # a row's column names, repeated where its table is cut
    turns: list[tuple[int, int]] = field(default_factory=list)  # (offset in text, the page starting there)

    def page_at(self, offset: int) -> int | None:
        return next((page for start, page in reversed(self.turns) if start <= offset), self.page)


@dataclass(slots=True)
class Content:
    blocks: list[Block]
    title: str = ""
    pages: int | None = None
    notes: Notes = field(default_factory=Notes)
    ocr_pages: frozenset[int | None] = frozenset()  # None: a picture, which has no pages


def table_blocks(rows: Sequence[Sequence[str]], pages: Iterable[int | None]) -> Iterator[Block]:
    """A line to a row. Rows above the column names (a title, the unit) are lines of their own."""
    tidy = [[" ".join(cell.split()) for cell in row] for row in rows]
    fullest = max((sum(map(bool, row)) for row in tidy), default=0)
    names: list[str] = []
    header = ""
    for row, page in zip(tidy, pages, strict=False):
        if not any(row):
            continue
        line = " | ".join(row).strip("| ")
        if not names:
            if sum(map(bool, row)) * 2 > fullest:
                names, header = row, line
            yield Block(line, page, literal=True)
        elif len(header) + len(line) <= _WIDE_TABLE_CHARACTERS:
            yield Block(" | ".join(row).rstrip("| ").lstrip(), page, literal=True, header=header)
        else:
            yield from (Block(part, page, literal=True) for part in _named_cells(names, row))


def _named_cells(names: list[str], row: list[str]) -> Iterator[str]:
    """A row too long to stand beside its header names each cell, so that any part of it can be read."""
    names = names + [""] * (len(row) - len(names))
    cells = [f"{name[:40]}: {cell}" if name else cell for name, cell in zip(names, row, strict=False) if cell]
    yield " | ".join(cells[: _CELLS_TO_A_LINE + 1])
    for start in range(_CELLS_TO_A_LINE + 1, len(cells), _CELLS_TO_A_LINE):
        yield " | ".join([cells[0][:60], *cells[start : start + _CELLS_TO_A_LINE]])
