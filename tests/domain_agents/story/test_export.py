import io
import zipfile
from xml.etree import ElementTree

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.stories import MEMBER, NOW, scene
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import branch_map, export
from yuanzhuo.domain_agents.story.records import Branch, Segment

MARKUP = "<script>a & b</script> ![x](http://127.0.0.1/x) **c** `d` &amp; ]]> {title}"


def manuscript(text):
    at = scene(text)
    at.story.title = f"题 {text}"
    return export.Manuscript(at.story, at.story.branch, at.recent, at.ledger)


@given(st.text())
@example(MARKUP + "\x00\x0b\uffff")
def test_an_epub_is_well_formed_whatever_was_written(text):
    archive = zipfile.ZipFile(io.BytesIO(export.epub(manuscript(text))))
    first, *rest = archive.infolist()
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    pages = {entry.filename: ElementTree.fromstring(archive.read(entry)) for entry in rest}
    listed = {f"EPUB/{item.get('href')}" for item in pages["EPUB/package.opf"].findall(".//{*}item")}
    assert listed == {name for name in pages if name.endswith(".xhtml")}


def test_markup_stays_text_in_an_epub():
    page = zipfile.ZipFile(io.BytesIO(export.epub(manuscript(MARKUP)))).read("EPUB/page1.xhtml")
    assert MARKUP in [paragraph.text for paragraph in ElementTree.fromstring(page).findall(".//{*}p")]


def test_markup_stays_text_in_markdown():
    lines = [MARKUP, "# 标题", "- 条目", "1. 第一", "> 引用", "===", "---"]
    tokens = MarkdownIt().parse(export.markdown(manuscript("\n".join(lines))).decode())
    plain = [t.children[0].content for t in tokens if t.children and len(t.children) == 1]
    assert set(lines) <= set(plain)


def test_a_title_cannot_steer_the_file_name():
    assert manuscript("../../a\\b").file_name("md") == "题-a-b-B1.md"


def test_the_map_of_a_long_story_folds_stretches_and_loses_no_segment():
    story = scene().story
    story.branches = [
        Branch(number=1, owner="", head=300, length=300),
        Branch(number=2, owner="", parent=1, fork_at=40, head=303, length=3),
    ]
    parents = {number: 40 if number == 301 else number - 1 for number in range(1, 304)}
    segments = [
        Segment(number=number, branch=1 + (number > 300), parent=parent, author=MEMBER, text="", at=NOW)
        for number, parent in parents.items()
    ]
    nodes = {node.number: node for node in branch_map.plan(story, segments, Lang.ZH).nodes}
    assert len(nodes) < 20
    assert sum(1 + node.skipped for node in nodes.values()) == 303
    assert (nodes[301].parent, nodes[301].row) == (40, 1)
