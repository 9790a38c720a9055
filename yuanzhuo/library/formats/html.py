"""A saved web page, and the HTML that Markdown may hold."""

from collections.abc import Iterator
from typing import Any

from yuanzhuo.library import web_page
from yuanzhuo.library.blocks import Block
from yuanzhuo.library.formats.sheets import sheet_blocks
from yuanzhuo.library.omissions import Notes
from yuanzhuo.library.spreadsheets.markup import grid
from yuanzhuo.library.spreadsheets.sheet import Look, Sheet, labelled_rows, rectangle, shown_text

_SLOT = "\U000f0000"  # stands in the text for a heading or a table


def _tables(name: str, page: Any) -> Iterator[tuple[Any, Sheet]]:
    """Those that hold data. One with tables inside it, or with one cell, only lays out the page."""
    for table in list(page.iter("table")):
        if table.find(".//table") is None and len(table.xpath(".//td | .//th")) > 1:
            look = Look()
            captions = tuple(line for caption in table.iter("caption") for line in web_page.lines(caption))
            yield (
                table,
                Sheet(
                    "",
                    rectangle(name, grid(name, table.iter("tr"), look)),
                    merged=tuple(look.merged),
                    boxes=captions,
                ),
            )


def blocks(name: str, text: str, notes: Notes) -> list[Block]:
    page = web_page.parse(text.replace(_SLOT, ""))
    web_page.reduce_to_visible(page, notes)
    slots: list[list[Block]] = []

    def set_aside(node: Any, its_blocks: list[Block]) -> None:
        web_page.replace(node, f"{web_page.BREAK}{_SLOT}{len(slots)}{web_page.BREAK}")
        slots.append(its_blocks)

    for heading in page.xpath("(//h1 | //h2 | //h3 | //h4 | //h5 | //h6)[not(ancestor::table or .//table)]"):
        set_aside(heading, [Block(" ".join(web_page.lines(heading)), level=int(heading.tag[1]))])
    for table, sheet in _tables(name, page):
        set_aside(table, [*map(Block, sheet.boxes), *sheet_blocks(sheet)])
    lines = web_page.lines(page)
    return [
        block for line in lines for block in (slots[int(line[1:])] if line[0] == _SLOT else [Block(line)])
    ]


def within_markdown(text: str, notes: Notes) -> str:
    """Markdown without HTML. Its tables become Markdown's own."""
    page = web_page.parse(f"<body>{text}")
    web_page.reduce_to_visible(page, notes)
    for table, sheet in _tables("HTML", page):
        rows = (
            " | ".join(shown_text(cell).replace("|", "\\|") for cell in row) for row in labelled_rows(sheet)
        )
        web_page.replace(table, "\n".join(["", *sheet.boxes, *(f"| {row} |" for row in rows), ""]))
    # A line break within a cell of a Markdown table must not end its row.
    lines = page.text_content().split("\n")
    return "\n".join(
        line.replace(web_page.BREAK, " " if line.lstrip().startswith("|") else "\n") for line in lines
    )
