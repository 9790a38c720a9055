"""The parts of a Word document, as plain values that can go to a child process, and writing them."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_CELLS = re.compile(r" \| | {2,}")
_NAMED_FIGURE = re.compile(
    r"([^：:。]{1,30})(?:：|: )([-−+]?\d[^：。]{0,40})|([^：:。|]{1,40}) ([-−]?\d[\d,]*\.\d+)"
)


class Words(NamedTuple):
    """`style` is one of Word's own, such as `Heading 1`, `Caption` or `Quote`."""

    text: str
    style: str = "Normal"
    bold: bool = False


class Markdown(NamedTuple):
    text: str


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]
    header: bool = True


class Picture(NamedTuple):
    png: bytes


Part = Words | Markdown | Table | Picture


def clean(text: str) -> str:
    return _NOT_IN_XML.sub("", text.replace("\x0b", "\n"))


def _cells(line: str) -> tuple[str, list[str]]:
    """How a line of a calculator's reply is laid out, and its cells."""
    if " | " in line:
        return "grid", [cell.strip() for cell in _CELLS.split(line.strip())]
    if "｜" in line:
        verdict, _, rest = line.partition("｜")
        check, finding = [*re.split("：|: ", rest, maxsplit=1), ""][:2]
        return "checks", [re.sub(r"^\W+", "", verdict), check, finding]  # many fonts lack its emoji
    if named := _NAMED_FIGURE.fullmatch(line):
        return "figures", [cell for cell in named.groups() if cell]
    return "", [line]


def laid_out(text: str) -> Iterator[Part]:
    """A reply in plain text, with its grids, checklists and runs of named figures as real tables."""
    verdicts = dict(re.findall(r"^([^\w\s]+) ([^｜\n]+)｜", text, re.MULTILINE))  # the word for each emoji
    for paragraph in filter(str.strip, text.split("\n\n")):
        for layout, run in groupby(paragraph.splitlines(), key=lambda line: _cells(line)[0]):
            lines = list(run)
            rows = [_cells(line)[1] for line in lines]
            if layout and len(rows) > 1 and len({len(row) for row in rows}) == 1:
                yield Table(rows, header=layout == "grid")
            else:
                words = "\n".join(lines)
                for mark, verdict in verdicts.items():
                    words = words.replace(f"{mark} {verdict}", verdict).replace(mark, f"“{verdict}”")
                yield Words(words)


def write_document(title: str, parts: Sequence[Part]) -> bytes:
    from yuanzhuo.domain_agents.skills.memo_markdown import Page

    page = Page(clean(title))
    page.add("Title", clean(title))
    for part in parts:
        if isinstance(part, Words):
            page.add_words(part.style, clean(part.text), part.bold)
        elif isinstance(part, Markdown):
            page.add_markdown(clean(part.text))
        elif isinstance(part, Table):
            page.add_table([[clean(cell) for cell in row] for row in part.rows], part.header)
        else:
            page.add_picture(part.png)
    saved = io.BytesIO()
    page.document.save(saved)
    return saved.getvalue()
