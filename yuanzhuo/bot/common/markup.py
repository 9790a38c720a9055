"""A reply as blocks of prose, code and tables, and Markdown in which text stays text.

An `Escape` writes one character so that a platform's Markdown shows it as it is.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from yuanzhuo.core.sentences import last_break

Escape = Callable[[str], str]


class Prose(NamedTuple):
    text: str


class Code(NamedTuple):
    text: str
    language: str = ""


class Table(NamedTuple):
    rows: list[list[str]]  # equally long; the first is the head


Block = Prose | Code | Table

_MENTION = re.compile(r"<(?=\s*(?:at\b|@|person\b))|@(?=_?all\b|所有人)", re.IGNORECASE | re.ASCII)
_MARKS = re.compile(r"[\\`*~|<\[\]]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_LINE_MARKS = re.compile(r"(?m)^( *)([#>]|[-+](?= )|[-=](?=[-= ]*$))")
_MISREAD = re.compile(
    r"""(?P<kept>(?<!`)(?P<ticks>`{1,3})[^`\n]+(?P=ticks)(?!`))     # code
      | \\(?P<escaped>[\\`*_\[\]<>~|])
      | <(?=https?://)(?P<address>[^\s<>]+)>
      | <                                       # List<int> and <font> are text, not tags
      | (?<=[\w)）\]%])\*(?=[\w(（\[.-])          # 2*3*4, 租金*面积
      | (?<=[0-9)])\*\*(?=[0-9(])               # 1.07**15
      | __+ | (?<!~)~(?!~)                      # __init__, 3~5
      | !(?=\[)                                 # the platform would fetch a picture
      | \](?=:|\((?!https?://))                 # "[1]: a source" and [1](第25条) are no links
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CELL_EDGE = re.compile(r"(?<!\\)\|")


def entity(character: str) -> str:
    return f"&#{ord(character)};"


def backslash(character: str) -> str:
    return "\\" + character


def unmentioning(text: str) -> str:
    """Breaks every mention with a character of no width, which needs no escape and so works in code too."""
    return _MENTION.sub("\\g<0>\u200b", text)


def literal(text: str, escape: Escape) -> str:
    """Plain text, to stand inside Markdown."""
    marked = _MARKS.sub(lambda found: escape(found[0]), unmentioning(text))
    return _LINE_MARKS.sub(lambda found: found[1] + escape(found[2]), marked)


def harmless(markdown: str, escape: Escape) -> str:
    """A model's prose with its emphasis, lists and web links, but no tag, mention or picture."""

    def mend(found: re.Match[str]) -> str:
        if found["address"]:
            return f" {found['address']} "
        return found["kept"] or "".join(map(escape, found["escaped"] or found[0]))

    return _MISREAD.sub(mend, unmentioning(markdown))


def fenced(code: Code) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code.text))])
    return f"{fence}{code.language}\n{unmentioning(code.text)}\n{fence}"


def blocks(text: str, *, markdown: bool) -> list[Block]:
    """In plain text, a table is a run of lines that have equally many cells, with ` | ` between them."""
    lines = re.split(r"\r\n?|\n", text.encode(errors="replace").decode())  # half an emoji cannot be sent
    found: list[Block] = []
    at = 0
    for start, end, block in _markdown_blocks(lines) if markdown else _plain_tables(lines):
        found += [Prose("\n".join(lines[at:start]).strip("\n")), block]
        at = end
    found.append(Prose("\n".join(lines[at:]).strip("\n")))
    return [block for block in found if not isinstance(block, Prose) or block.text.strip()]


def _plain_tables(lines: list[str]) -> Iterator[tuple[int, int, Block]]:
    at = 0
    # A line of help, such as "/mute 1h | off", is no row.
    for edges, run in groupby(lines, lambda line: 0 if line.startswith("/") else line.count(" | ")):
        rows = [[cell.strip() for cell in line.split(" | ")] for line in run]
        if edges and len(rows) > 1:
            if all("  " in row[0] for row in rows):  # a grid sets its rows' labels off by two spaces
                rows = [[*map(str.strip, row[0].split("  ", 1)), *row[1:]] for row in rows]
            yield at, at + len(rows), Table(rows)
        at += len(rows)


def _markdown_blocks(lines: list[str]) -> Iterator[tuple[int, int, Block]]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
    for token in parser.parse("\n".join(lines)):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            language = token.info.strip() if re.fullmatch(r"\s*[\w+#-]{1,20}\s*", token.info) else ""
            yield start, end, Code(token.content.removesuffix("\n"), language)
        elif token.type == "table_open":
            # The parser would drop the cells that a row has beyond its head's.
            rows = [_cells(line) for line in (lines[start], *lines[start + 2 : end])]
            width = max(map(len, rows))
            yield start, end, Table([row + [""] * (width - len(row)) for row in rows])


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in _CELL_EDGE.split(line.lstrip(" >"))]
    return cells[(not cells[0]) : len(cells) - (not cells[-1])]


def pieces(text: str, most: int, size: Callable[[str], int] = lambda text: len(text.encode())) -> list[str]:
    """`text` cut between paragraphs, lines or sentences, so that the `size` of no piece passes `most`."""
    found, start = [], 0
    while start < len(text):
        end = min(len(text), start + most)
        while end > start + 1 and (taken := size(text[start:end])) > most:
            end = start + max(1, (end - start) * most // taken - 1)
        if end < len(text):
            half = (start + end + 1) // 2
            breaks = (text.rfind(mark, half, end) + 1 for mark in ("\n\n", "\n"))
            end = next(filter(None, breaks), 0) or last_break(text, half, end)
        found.append(text[start:end].strip("\n"))
        start = end
    return [piece for piece in found if piece.strip()]
