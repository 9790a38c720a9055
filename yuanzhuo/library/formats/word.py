"""DOCX, as its pages show it with tracked changes accepted."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

from lxml import etree

from yuanzhuo.library import drawings, limits
from yuanzhuo.library.blocks import Block, Content, table_blocks
from yuanzhuo.library.formats.word_numbering import Numbering, setting
from yuanzhuo.library.formats.word_runs import PAGE_TURN, Runs, W
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.package import Package, attribute, is_on, local, switched_on
from yuanzhuo.library.spreadsheets.sheet import Area, Cell, Sheet, labelled_rows

_P, _TABLE, _ROW, _CELL = (W + tag for tag in ("p", "tbl", "tr", "tc"))
_CONTENTS = etree.XPath(
    './/w:instrText[contains(., "_Toc")] | .//w:hyperlink[starts-with(@w:anchor, "_Toc")]'
    ' | ancestor::w:sdt/w:sdtPr//w:docPartGallery[@w:val="Table of Contents"]',
    namespaces={"w": W[1:-1]},
)
_DEEPEST_HEADING = 9


def read(name: str, data: bytes) -> Content:
    notes = Notes()
    package = Package(limits.open_archive(name, data), notes)
    main = next(iter(package.linked("", "officeDocument")), "")
    document = package.xml(main)
    if document is None or (body := document.find(W + "body")) is None:
        raise limits.corrupt(name)
    walk = _Walk(package, main, document, notes)
    blocks = list(walk.blocks(_accepted(body, notes)))
    pages, walk.page = walk.page, None
    if margins := walk.margins(body):
        blocks += [Block("页眉和页脚", level=1), *margins]
    comments = package.part(main, "comments")
    notes[Note.COMMENT] += 0 if comments is None else len(comments)
    notes[Note.OBJECT] += len(body.findall(f".//{W}altChunk"))
    return Content(blocks, (" " if "".join(walk.title).isascii() else "").join(walk.title), pages, notes)


def _accepted(root: Any, notes: Notes) -> Any:
    """Without what tracked changes delete, and without the second copies that are kept for old readers."""
    etree.strip_elements(root, "{*}Fallback", W + "rPrChange", W + "pPrChange", with_tail=False)
    changes = list(root.iter(W + "ins", W + "del", W + "moveFrom"))
    notes[Note.TRACKED] += sum(len(change) > 0 for change in changes)
    for cell in [mark.getparent().getparent() for mark in root.iter(W + "cellDel")]:
        notes[Note.TRACKED] += 1
        del cell[1:]
    for change in changes:
        holder = change.getparent()
        if change.tag == W + "ins" or holder is None:
            continue
        if len(change):
            holder.remove(change)
        elif holder.tag == W + "trPr" and (table := holder.getparent().getparent()) is not None:
            table.remove(holder.getparent())
    for paragraph in list(root.iter(_P)):
        mark, following = paragraph.find(f"{W}pPr/{W}rPr"), paragraph.getnext()
        gone = mark is not None and next(mark.iterchildren(W + "del", W + "moveFrom"), None) is not None
        if gone and following is not None and following.tag == _P:
            # With its end deleted, a paragraph runs on into the next.
            start = int(following.find(W + "pPr") is not None)
            following[start:start] = paragraph[1:]
    return root


def _within(parent: Any, *tags: str) -> Iterator[Any]:
    """Children with one of `tags`, looking through wrappers such as content controls."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif len(child):
            yield from _within(child, *tags)


def _is_contents_line(paragraph: Any, text: str) -> bool:
    """It ends in a page number, and links to a heading or stands in the contents' own box."""
    return text[-1].isdigit() and bool(_CONTENTS(paragraph))


class _Walk:
    def __init__(self, package: Package, path: str, document: Any, notes: Notes) -> None:
        self._package, self._path, self._notes = package, path, notes
        self._runs = Runs(
            package.part(path, "styles"), attribute(document.find(W + "background"), "color"), notes
        )
        self._numbering = Numbering(package.part(path, "numbering"))
        self._footnotes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            if (listed := package.part(path, f"{kind}s")) is not None
            for note in _accepted(listed, notes)
        }
        self._footnotes_shown = 0
        self._past_title = False
        self.title: list[str] = []
        # Only Word records where pages turned. Without that, no page is better than a wrong one.
        self.page = None if document.find(f".//{W}lastRenderedPageBreak") is None else 1

    def blocks(self, parent: Any) -> Iterator[Block]:
        for element in _within(parent, _P, _TABLE):
            if element.tag == _TABLE:
                self._past_title = True
                yield from self._table(element)
            else:
                yield from self._paragraph(element)
            yield from self._beside()

    def margins(self, body: Any) -> list[Block]:
        """Each line of the headers and footers once, but for page numbers."""
        lines: dict[str, None] = {}
        settings = self._package.part(self._path, "settings")
        in_use = {  # Word keeps those of first and even pages after they are switched off
            "first": any(map(switched_on, body.iter(W + "titlePg"))),
            "even": settings is not None and switched_on(settings.find(W + "evenAndOddHeaders")),
        }
        listed = body.iter(W + "headerReference", W + "footerReference")
        references = (one for one in listed if in_use.get(attribute(one, "type"), True))
        for path in dict.fromkeys(self._package.target(self._path, reference) for reference in references):
            if (root := self._package.xml(path)) is not None:
                for paragraph in _within(_accepted(root, self._notes), _P):
                    text = " ".join(self._runs.text(paragraph).split())
                    if text.strip("0123456789 -—/第页共,，") and not text.lower().startswith("page "):
                        lines[text] = None
                lines |= {mark.get("string", ""): None for mark in root.iter("{*}textpath")}  # a watermark
        return [Block(line, literal=True) for line in lines if line]

    def _beside(self) -> Iterator[Block]:
        """The text boxes, charts and footnotes of what was just read, so that they stay near it."""
        floating, self._runs.floating = self._runs.floating, []
        for drawing in floating:
            yield from self._drawing(drawing)
        while self._footnotes_shown < len(self._runs.cited):
            note = self._footnotes.pop(self._runs.cited[self._footnotes_shown], ())
            self._footnotes_shown += 1
            if text := " ".join(self._runs.text(paragraph) for paragraph in _within(note, _P)).strip():
                yield Block(f"[注{self._footnotes_shown}] {text}", self.page, literal=True)

    def _drawing(self, drawing: Any) -> Iterator[Block]:
        for node in drawing:
            kind = local(node)
            if is_on(attribute(node.find("{*}docPr"), "hidden")) or "visibility:hidden" in node.get(
                "style", ""
            ):
                self._notes[Note.HIDDEN_TEXT] += 1
            elif kind == "txbxContent":
                yield from self.blocks(node)
            elif kind in ("OLEObject", "control", "contentPart"):
                self._notes[Note.OBJECT] += 1
            elif kind in ("pic", "imagedata"):
                empty = kind == "imagedata" and not self._package.target(self._path, node)
                self._notes[Note.PICTURE] += (
                    not empty and next(node.iterancestors(W + "object"), None) is None
                )
            elif kind == "textpath" and node.get("string"):
                yield Block(node.get("string"), self.page)
            elif kind not in ("chart", "relIds"):
                yield from self._drawing(node)
            elif (part := self._package.xml(self._package.target(self._path, node))) is not None:
                rows = (
                    drawings.chart_rows(part, self._notes)
                    if kind == "chart"
                    else [[line] for line in drawings.diagram_lines(part, self._notes)]
                )
                yield from table_blocks(rows, repeat(self.page))

    def _paragraph(self, element: Any) -> Iterator[Block]:
        styles = self._lineage(element)
        name = setting(styles[1:2], "w:name").lower()
        page, text = self._text(element, styles)
        if not text or name.startswith("toc") or _is_contents_line(element, text):
            return
        outline = setting(styles, "w:pPr", "w:outlineLvl")
        level = int(outline) + 1 if outline.isdecimal() else 0
        if name.startswith("heading ") and name[-1].isdecimal():
            level = int(name[-1])
        is_heading = 0 < level <= _DEEPEST_HEADING and len(text) <= 100 and not text.endswith(("。", "；"))
        titular = name == "title" or (setting(styles, "w:pPr", "w:jc") == "center" and not is_heading)
        if not self._past_title and titular and len(self.title) < 3 and not text.startswith("第"):
            self.title.append(text.replace("\n", ""))
        elif self.title or not text.startswith("附件"):
            self._past_title = True
        if is_heading:
            yield Block(" ".join(text.split()), page, level)
        else:
            yield from (Block(line.strip(), page) for line in text.split("\n") if line.strip())

    def _table(self, table: Any) -> Iterator[Block]:
        rows: list[list[Cell]] = []
        pages, merged = [], {}
        tops: dict[int, int] = {}  # a column, and the row in which its last cell began
        for at, row in enumerate(_within(table, _ROW)):
            cells: list[Cell] = [""] * min(int(setting([row], "w:trPr", "w:gridBefore") or 0), 64)
            page = self.page
            if switched_on(row.find(f"{W}trPr/{W}hidden")):
                self._notes[Note.HIDDEN_ROW] += 1
                row = ()
            for cell in _within(row, _CELL):
                column, width = len(cells), max(min(int(setting([cell], "w:tcPr", "w:gridSpan") or 1), 64), 1)
                goes_on = (merge := cell.find(f"{W}tcPr/{W}vMerge")) is not None and attribute(
                    merge, "val"
                ) != "restart"
                top = tops[column] = tops.get(column, at) if goes_on else at
                texts = [self._text(p, self._lineage(p))[1] for p in _within(cell, _P)] if top == at else []
                cells += [" ".join(texts).strip(), *[""] * (width - 1)]
                if top < at or width > 1:
                    merged[top, column] = Area(range(top, at + 1), range(column, column + width))
            if page is not None and self.page is not None:
                self.page = min(self.page, page + 1)  # every cell of a row records the same turn
            rows.append(cells)
            pages.append(self.page)
        widest = max(map(len, rows), default=0)
        sheet = Sheet("", [row + [""] * (widest - len(row)) for row in rows], merged=tuple(merged.values()))
        yield from table_blocks([list(map(str, row)) for row in labelled_rows(sheet)], pages)

    def _lineage(self, paragraph: Any) -> list[Any]:
        """The paragraph, its style, and the styles that one is based on."""
        return [paragraph, *self._runs.chain(setting([paragraph], "w:pPr", "w:pStyle"))]

    def _text(self, paragraph: Any, styles: list[Any]) -> tuple[int | None, str]:
        """The page on which the paragraph starts, and its text with its automatic number."""
        page, drawn = self.page, self._runs.text(paragraph)
        if page is not None:
            self.page = page + drawn.count(PAGE_TURN)
            page += drawn[: len(drawn) - len(drawn.lstrip())].count(PAGE_TURN)
        text, mark = drawn.replace(PAGE_TURN, "").strip(), paragraph.find(f"{W}pPr/{W}rPr")
        if (
            not text
            and mark is not None
            and any(map(switched_on, mark.iterchildren(W + "del", W + "moveFrom", W + "vanish")))
        ):
            return page, ""  # a deleted or hidden paragraph takes no number
        label = self._numbering.next_label(styles)
        return page, f"{label} {text}" if label and text else text
