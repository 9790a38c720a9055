"""Spreadsheets as documents: each sheet is a table under its name."""

from collections.abc import Iterator
from itertools import repeat

from yuanzhuo.library import limits
from yuanzhuo.library.blocks import Block, Content, table_blocks
from yuanzhuo.library.spreadsheets.sheet import Sheet, labelled_rows, shown_text
from yuanzhuo.library.tables import read_tables


def read(name: str, data: bytes) -> Content:
    blocks: list[Block] = []
    characters = 0
    sheets, notes = read_tables(name, data)
    for sheet in sheets:
        characters += sum(len(shown_text(cell)) for row in sheet.rows for cell in row)
        limits.check_characters(name, characters)
        blocks.append(Block(sheet.name, level=1, literal=True))
        blocks += [Block(line, literal=True) for line in sheet.boxes]
        blocks += sheet_blocks(sheet)
    return Content(blocks, notes=notes)


def sheet_blocks(sheet: Sheet, page: int | None = None) -> Iterator[Block]:
    rows = [[shown_text(cell) for cell in row] for row in labelled_rows(sheet)]
    # A table that starts in column C, or hides column D, reads like one without those columns.
    used = [at for at, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return table_blocks([[row[at] for at in used] for row in rows], repeat(page))
