"""Text for WeCom and DingTalk, whose clients each show a different part of Markdown.

Tags, pictures and links are broken by a character of no width, since a client may ignore a backslash.
"""

import re
from collections.abc import Callable, Iterator

from yuanzhuo.bot.common import markup
from yuanzhuo.bot.common.markup import Code, Table

Size = Callable[[str], int]

_BREAK = "\u200b"
_ACTIVE = re.compile(r"<(?=[A-Za-z/!?])|!(?=\[)|\](?=:|\((?!https?://))")
# Markdown would number a list afresh, and make a table of what stands above a rule, or code of an indent.
_STRUCTURE = re.compile(r"(?m)^(?= *(?:[0-9]+[.)]|\+)(?:\s|$)| *-\t|[|: -]*\|[|: -]*$| {4}| *\t)|\](?=\()")
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z0-9])(?:\\_)+(?=[A-Za-z0-9])")
_LINE_END = re.compile(r"(?<=\S) *\n(?!\n)")


def messages(text: str, *, markdown: bool, most: int, size: Size) -> list[str]:
    """Markdown that shows `text`, in messages of which none has a `size` above `most`."""
    found: list[str] = []
    for source, shown in _paragraphs(text, markdown):
        for piece in map(shown, _pieces(source, shown, most, size)):
            if found and size(longer := f"{found[-1]}\n\n{piece}") <= most:
                found[-1] = longer
            else:
                found.append(piece)
    return found


def literal(text: str) -> str:
    escaped = markup.literal(text, _escape)
    escaped = _INSIDE_A_WORD.sub(lambda found: found[0].replace("\\", ""), escaped)
    return _finished(_STRUCTURE.sub(rf"\g<0>{_BREAK}", escaped))


def _pieces(source: str, shown: Callable[[str], str], most: int, size: Size) -> list[str]:
    return markup.pieces(source, most, lambda piece: size(shown(piece)))


def _paragraphs(text: str, markdown: bool) -> Iterator[tuple[str, Callable[[str], str]]]:
    for block in markup.blocks(text, markdown=markdown):
        if isinstance(block, Code):
            yield block.text, _fencing(block.language)
        elif not markdown:
            yield "\n".join(map(" | ".join, block.rows)) if isinstance(block, Table) else block.text, literal
        else:
            yield _as_list(block) if isinstance(block, Table) else block.text, _prose


def _fencing(language: str) -> Callable[[str], str]:
    return lambda code: markup.fenced(Code(code, language))


def _as_list(table: Table) -> str:
    """A phone may show a table as its source, so each cell follows the name of its column."""
    head, *rows = table.rows

    def item(row: list[str]) -> str:
        cells = (f"{name}：{cell}" if name else cell for name, cell in zip(head, row, strict=True) if cell)
        return "- " + "；".join(cells)

    return "\n".join(item(row) for row in rows if any(row)) or " | ".join(head)


def _prose(markdown: str) -> str:
    return _finished(markup.harmless(markdown, _escape))


def _escape(character: str) -> str:
    return character if character in "<[]|!" else markup.backslash(character)


def _finished(markdown: str) -> str:
    return _LINE_END.sub("  \n", _ACTIVE.sub(rf"\g<0>{_BREAK}", markdown))
