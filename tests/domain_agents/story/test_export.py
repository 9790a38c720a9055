import io
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.stories import MEMBER, NOW, scene
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import branch_map, export
from yuanzhuo.domain_agents.story.records import Branch, Segment

MARKUP = "<script>a & b</script> ![x](http://127.0.0.1/x) **c** `d` &amp; ]]> {title}"


def manuscript(text, annotated=False):
    at = scene(text)
    at.story.title = f"题 {text}"
    return export.Manuscript(at.story, at.story.branch, at.recent, at.ledger, annotated)


@given(st.text(), st.booleans())
@example(MARKUP + "\x00\x0b\uffff", True)
def test_an_epub_is_well_formed_whatever_was_written(text, annotated):
    archive = zipfile.ZipFile(io.BytesIO(export.epub(manuscript(text, annotated))))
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


@pytest.mark.parametrize("annotated", [False, True])
def test_a_reading_copy_has_no_bylines_and_no_ledger(annotated):
    book = manuscript("雾散了。", annotated)
    archive = zipfile.ZipFile(io.BytesIO(export.epub(book)))
    pages = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("xhtml"))
    for text in (pages.decode(), export.markdown(book).decode()):
        assert [mark in text for mark in ("雾散了。", "Ann", "GAP-001", "B1")] == [True, *[annotated] * 3]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 99)), max_size=25))
def test_no_line_of_the_map_passes_a_segment_or_a_label(moves):
    story = scene().story
    story.branches = [Branch(number=1, owner="", head=1, length=1)]
    segments = [Segment(number=1, branch=1, parent=0, author=MEMBER, text="", at=NOW)]
    for forks, pick in moves:
        if forks:
            at = segments[pick % len(segments)]
            number = len(story.branches) + 1
            story.branches.append(
                Branch(number=number, owner="", parent=at.branch, fork_at=at.number, head=at.number)
            )
        else:
            branch, number = story.branches[pick % len(story.branches)], len(segments) + 1
            place = {"number": number, "branch": branch.number, "parent": branch.head}
            segments.append(segments[0].model_copy(update=place))
            branch.head, branch.length = number, branch.length + 1
    chart = branch_map.plan(story, segments, Lang.ZH)
    nodes = {node.number: node for node in chart.nodes}
    # Each row leaves its parent at one column, and all that it shows lies to the right of that.
    leaves = {n.row: nodes[n.parent] for n in chart.nodes if n.parent and nodes[n.parent].row != n.row}
    leaves |= {index: nodes[row.head] for index, row in enumerate(chart.rows) if row.empty}
    for row, start in leaves.items():
        assert start.row < row
        assert all(leaves[passed].column >= start.column for passed in range(start.row + 1, row))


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
