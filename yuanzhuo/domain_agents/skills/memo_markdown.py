"""A Word document that takes a model's Markdown as real headings, lists, tables and bold."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_BODY_FONT, _HEADING_FONT, _CODE_FONT = "宋体", "黑体", "Consolas"
_HEADINGS = ("Title", "Heading 1", "Heading 2", "Heading 3", "Heading 4")
_STYLES = (*_HEADINGS, "Normal", "Caption", "Quote", "List Bullet", "List Bullet 2", "List", "List 2")
_CELL = "Table Text"
_MOST_CELLS = 2000
_MARGIN_MM, _TEXT_MM, _PICTURE_MM = 25, 160, 130
_CELL_MM, _LETTER_MM, _SHORT_MM = 5, 1.9, 29
_FIGURE = re.compile(r"[-−+]?\d[\d,.]* ?(?:%|[万亿]?元|倍)?")
_BLANK = re.compile(r"(【待补充[^】]*】|\[To be supplied[^\]]*\])")
# CommonMark's own emphasis leaves **结论：**可以 unbolded, and eats the signs of 2*3*4.
_PARSER = (
    MarkdownIt("commonmark", {"html": False}).enable("table").disable(["emphasis", "reference", "lheading"])
)
_BOLD = re.compile(r"(?<![0-9A-Za-z)])\*\*|\*\*(?![0-9A-Za-z(])")
_ITALIC = re.compile(r"(?<![\w*)])\*([^\s*](?:[^*\n]{0,200}[^\s*])?)\*(?![\w*(])")


class Page:
    def __init__(self, title: str) -> None:
        self.document = docx.Document()
        about = self.document.core_properties
        about.title, about.author, about.comments, about.last_modified_by = title[:200], "Yuanzhuo", "", ""
        about.created = about.modified = datetime.now(UTC)
        section = self.document.sections[0]
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = Mm(_MARGIN_MM)
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
        styles = self.document.styles
        cell = styles.add_style(_CELL, WD_STYLE_TYPE.PARAGRAPH)
        cell.base_style, cell.font.size = styles["Normal"], Pt(9.5)
        cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(2)
        styles["Title"].font.size = Pt(20)
        for name in _STYLES:
            fonts = styles[name].element.get_or_add_rPr().get_or_add_rFonts()
            fonts.attrib.pop(qn("w:eastAsiaTheme"), None)  # it would win over the name
            fonts.set(qn("w:eastAsia"), _HEADING_FONT if name in _HEADINGS else _BODY_FONT)
        for language in styles.element.iter(qn("w:lang")):
            language.set(qn("w:eastAsia"), "zh-CN")
        for name in ("Quote", "Caption"):
            font = styles[name].font
            font.italic, font.bold, font.size, font.color.rgb = False, False, Pt(9.5), RGBColor(89, 89, 89)
        styles["Quote"].paragraph_format.left_indent = Mm(8)
        styles["Heading 4"].font.italic = False
        # Looking a style up by name for each paragraph is most of the time that a long memo takes.
        self._style_ids = {name: styles[name].style_id for name in (*_STYLES, _CELL)}
        # Adding at the document's end searches it from the start, each time.
        self._end = self.document.add_paragraph()

    def add(self, style: str, text: str = "") -> Paragraph:
        paragraph = self._end.insert_paragraph_before(text)
        paragraph._p.style = self._style_ids[style]
        return paragraph

    def add_words(self, style: str, text: str, bold: bool) -> None:
        _add_run(self.add(style), text, bold)

    def add_picture(self, png: bytes) -> None:
        paragraph = self.add("Normal")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        paragraph.add_run().add_picture(io.BytesIO(png), width=Mm(_PICTURE_MM))

    def add_table(self, rows: Sequence[Sequence[str]], header: bool) -> None:
        for at, column, paragraph in self._grid(rows, header):
            _add_run(paragraph, rows[at][column], header and at == 0)

    def add_markdown(self, text: str) -> None:
        for node in SyntaxTreeNode(_PARSER.parse(text)).children:
            self._block(node, "Normal")

    def _block(self, node: SyntaxTreeNode, style: str, depth: int = 0) -> None:
        if node.type in ("paragraph", "heading"):
            _write(self.add("Heading 4" if node.type == "heading" else style), node)
        elif node.type in ("bullet_list", "ordered_list"):
            self._list(node, depth)
        elif node.type in ("fence", "code_block"):
            self.add("Quote").add_run(node.content.rstrip("\n")).font.name = _CODE_FONT
        elif node.type == "table":
            self._table([row.children for part in node.children for row in part.children])
        else:
            for child in node.children:
                self._block(child, "Quote", depth)

    def _list(self, node: SyntaxTreeNode, depth: int) -> None:
        level = " 2" if depth else ""
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            # Word's own numbers would run on from one answer's list into the next.
            numbered = node.type == "ordered_list"
            paragraph = (
                self.add(f"List{level}", f"{number}. ") if numbered else self.add(f"List Bullet{level}")
            )
            for at, child in enumerate(item.children):
                if at == 0 and child.type == "paragraph":
                    _write(paragraph, child)
                else:
                    self._block(child, "List 2", depth + 1)

    def _table(self, rows: list[list[SyntaxTreeNode]]) -> None:
        texts = [[cell.children[0].content for cell in row] for row in rows]
        if len(rows) * len(rows[0]) > _MOST_CELLS:
            for row in texts:
                self.add("Normal", " | ".join(row))
            return
        for at, column, paragraph in self._grid(texts, True):
            _write(paragraph, rows[at][column], bold=at == 0)

    def _grid(self, rows: Sequence[Sequence[str]], header: bool) -> Iterator[tuple[int, int, Paragraph]]:
        """An empty table shaped for `rows`: each cell's row, column and paragraph."""
        columns = list(zip(*rows, strict=True))
        needs = _shares([max(_width(cell) for cell in column) for column in columns])
        of_figures = [all(_FIGURE.fullmatch(cell) for cell in column[header:]) for column in columns]
        table = self.document.add_table(0, len(columns), "Table Grid")
        table.autofit = False
        self._end._p.addprevious(table._tbl)
        for shape, need in zip(table.columns, needs, strict=True):
            shape.width = Mm(need)
        for at in range(len(rows)):
            row, heads = table.add_row(), header and at == 0
            row._tr.get_or_add_trPr().extend(map(OxmlElement, ["w:cantSplit", *["w:tblHeader"] * heads]))
            for column, cell in enumerate(row.cells):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._style_ids[_CELL]
                if of_figures[column]:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
                if heads:
                    paragraph.paragraph_format.keep_with_next = True
                    shade = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "E2E8F0"})
                    cell._tc.get_or_add_tcPr().append(shade)
                yield at, column, paragraph
        self.add(_CELL)


def _shares(widths: Sequence[int]) -> list[float]:
    """In millimetres. A short column, such as a date's, gets all that it needs, and the long ones wrap."""
    needs = [_CELL_MM + _LETTER_MM * min(width, 60) for width in widths]
    short = sum(need for need in needs if need <= _SHORT_MM)
    if sum(needs) <= _TEXT_MM or short > 0.7 * _TEXT_MM:
        return [_TEXT_MM * need / sum(needs) for need in needs]
    scale = (_TEXT_MM - short) / (sum(needs) - short)
    return [need if need <= _SHORT_MM else need * scale for need in needs]


def _width(cell: str) -> int:
    return max((sum(1 if c.isascii() else 2 for c in line) for line in cell.splitlines()), default=0)


def _add_run(
    paragraph: Paragraph, text: str, bold: bool = False, italic: bool = False, font: str | None = None
) -> None:
    """A blank that the team must fill is highlighted, so that it cannot be sent out unseen."""
    for at, piece in enumerate(_BLANK.split(text)):
        if piece:
            run = paragraph.add_run(piece)
            run.bold, run.italic, run.font.name = bold or None, italic or None, font
            if at % 2:
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW


def _pieces(node: SyntaxTreeNode) -> Iterator[tuple[str, bool]]:
    """Each stretch of text, and whether it is code. A link is its words and its address, never live."""
    for child in node.children:
        if child.type in ("softbreak", "hardbreak"):
            yield "\n", False
        elif child.type in ("text", "text_special", "code_inline"):
            yield child.content, child.type == "code_inline"
        else:
            yield from _pieces(child)
            if child.type == "link" and child.markup != "autolink":
                yield f" ({child.attrs['href']})", False


def _write(paragraph: Paragraph, node: SyntaxTreeNode, bold: bool = False) -> None:
    pieces = [([text] if code else _BOLD.split(text), code) for text, code in _pieces(node)]
    marks = sum(len(parts) - 1 for parts, _ in pieces)
    paired, strong = marks - marks % 2, False
    for parts, code in pieces:
        for at, part in enumerate(parts):
            if at and paired:
                strong, paired = not strong, paired - 1
            elif at:
                part = "**" + part
            for index, text in enumerate([part] if code else _ITALIC.split(part)):
                _add_run(paragraph, text, bold or strong, bool(index % 2), _CODE_FONT if code else None)
