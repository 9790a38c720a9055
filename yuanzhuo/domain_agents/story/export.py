"""One line of a story, from its opening to a branch's end, as Markdown or as EPUB 3."""

import io
import re
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import KIND_NAMES, Ledger
from yuanzhuo.domain_agents.story.records import Branch, Segment, Story

SEGMENTS_A_CHAPTER = 20
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?=\s|$)")
_CONTAINER = """<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>"""
_PAGE = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" xml:lang="{lang}">
<head><title>{title}</title><style>.by {{ color: #777; font-size: 0.8em; text-align: right }}</style></head>
<body>
{body}
</body>
</html>"""
_PACKAGE = """<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:{id}</dc:identifier>
<dc:title>{title}</dc:title>
<dc:language>{lang}</dc:language>
{creators}
<meta property="dcterms:modified">{modified:%Y-%m-%dT%H:%M:%SZ}</meta>
</metadata>
<manifest>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
{items}
</manifest>
<spine>{spine}</spine>
</package>"""


@dataclass(frozen=True)
class Manuscript:
    story: Story
    branch: Branch
    line: Sequence[Segment]
    ledger: Ledger
    annotated: bool = False  # with bylines and the Ledger; otherwise a clean copy for reading

    @property
    def lang(self) -> Lang:
        return self.story.lang

    @property
    def authors(self) -> list[str]:
        return list(dict.fromkeys(segment.author.name for segment in self.line))

    @property
    def byline(self) -> str:
        return f"{self.lang.join(self.authors)} · {self.branch.title(self.lang)}"

    @property
    def appendix(self) -> dict[str, list[str]]:
        groups = {name.of(self.lang): self.ledger.of(kind) for kind, name in KIND_NAMES.items()}
        return {
            name: [entry.line(self.lang) for entry in sorted(entries, key=lambda entry: entry.id)]
            for name, entries in groups.items()
            if entries
        }

    def file_name(self, suffix: str) -> str:
        stem = re.sub(r"[\W_]+", "-", self.story.title).strip("-")[:40] or "story"
        return f"{stem}-{self.branch.id}{'-full' if self.annotated else ''}.{suffix}"


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown(book: Manuscript) -> bytes:
    blocks = [f"# {_literal(book.story.title)}"]
    if book.annotated:
        blocks.append(_literal(book.byline))
    for segment in book.line:
        blocks += map(_literal, _paragraphs(segment.text))
        if book.annotated:
            blocks.append(f"*— {_literal(segment.author.name)} · \\#{segment.number}*")
    if book.annotated:
        blocks.append(f"## {book.lang.pick('账本', 'Ledger')}")
        for name, lines in book.appendix.items():
            blocks += [f"### {name}", "\n".join(f"- {_literal(line)}" for line in lines)]
    return ("\n\n".join(blocks) + "\n").encode()


def _xml(text: str) -> str:
    return escape(prose.clean(text))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{_xml(text)}</{name}>"


def _chapters(book: Manuscript) -> list[tuple[str, list[str]]]:
    """Each page's title and its elements."""
    chapters = [(book.story.title, [_tag("h1", book.story.title)])]
    for index, segment in enumerate(book.line):
        if index % SEGMENTS_A_CHAPTER == 0:
            title = book.lang.pick(f"第 {len(chapters)} 章", f"Chapter {len(chapters)}")
            several = len(book.line) > SEGMENTS_A_CHAPTER
            chapters.append((title, [_tag("h2", title)]) if several else (book.lang.pick("正文", "Text"), []))
        chapters[-1][1].extend(_tag("p", paragraph) for paragraph in _paragraphs(segment.text))
        if book.annotated:
            chapters[-1][1].append(f'<p class="by">— {_xml(segment.author.name)} · #{segment.number}</p>')
    if not book.annotated:
        return chapters
    chapters[0][1].append(_tag("p", book.byline))
    title = book.lang.pick("账本", "Ledger")
    ledger = [_tag("h2", title)]
    for name, lines in book.appendix.items():
        ledger += [_tag("h3", name), "<ul>", *(_tag("li", line) for line in lines), "</ul>"]
    return [*chapters, (title, ledger)]


def epub(book: Manuscript) -> bytes:
    lang = book.lang.pick("zh-CN", "en")
    chapters = {f"page{index}": chapter for index, chapter in enumerate(_chapters(book))}
    contents = (f'<li><a href="{name}.xhtml">{_xml(title)}</a></li>' for name, (title, _) in chapters.items())
    navigation = (book.story.title, ['<nav epub:type="toc"><ol>', *contents, "</ol></nav>"])
    package = _PACKAGE.format(
        id=uuid.uuid5(uuid.NAMESPACE_OID, f"{book.line[0].at}/{book.story.title}/{book.branch.id}"),
        title=_xml(book.story.title),
        lang=lang,
        creators="\n".join(_tag("dc:creator", name) for name in book.authors if prose.clean(name)),
        modified=datetime.fromtimestamp(book.line[-1].at, UTC),
        items="\n".join(
            f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml"/>' for name in chapters
        ),
        spine="".join(f'<itemref idref="{name}"/>' for name in chapters),
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        # Readers know an EPUB by this entry coming first, uncompressed.
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        archive.writestr("EPUB/package.opf", package)
        for name, (title, body) in (chapters | {"nav": navigation}).items():
            page = _PAGE.format(lang=lang, title=_xml(title), body="\n".join(body))
            archive.writestr(f"EPUB/{name}.xhtml", page)
    return buffer.getvalue()
