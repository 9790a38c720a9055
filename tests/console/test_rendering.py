from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.console.rendering import tree

KNOWN = {
    "p",
    "ul",
    "ol",
    "li",
    "blockquote",
    "strong",
    "em",
    "hr",
    "br",
    "h3",
    "code",
    "pre",
    "a",
    "table",
    "plain",
}
PIECES = ["<b>", "[a]", "(javascript:x)", "(http://a.example)", "![", "]", "**", "*", "`",
          "```", "\n", "\n\n", "|", "-|-", "> ", "1. ", "# ", "字", "\\", "    ", "&lt;"]  # fmt: skip


def flat(nodes):
    for node in nodes:
        yield node
        if isinstance(node, dict):
            yield from flat(
                node.get("children") or [n for row in node.get("rows", ()) for cell in row for n in cell]
            )


def text_of(nodes):
    return "".join(node for node in flat(nodes) if isinstance(node, str))


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_only_known_elements_and_web_links_come_out(text, markdown):
    for node in flat(tree(text, markdown=markdown)):
        if isinstance(node, dict):
            assert node["tag"] in KNOWN
            assert node.get("href", "http://").startswith("http://")


def test_figures_tags_and_sources_stay_as_they_were_written():
    for text in ("2*3*4 与 1.07**15", "List<int> <img src=x>", "[1]: 第二十五条", "3~5 年"):
        assert text_of(tree(text, markdown=True)) == text
    assert tree("**不是粗体**", markdown=False) == [{"tag": "plain", "children": ["**不是粗体**"]}]


def test_chinese_bold_and_a_lists_first_number_are_kept():
    [paragraph, numbered] = tree("**结论：**可以\n\n3. 第三", markdown=True)
    [bold] = [node for node in paragraph["children"] if isinstance(node, dict)]
    assert (bold["tag"], text_of([bold]), text_of([paragraph]), numbered["start"]) == (
        "strong",
        "结论：",
        "结论：可以",
        3,
    )


def test_a_grids_labels_get_a_column_of_their_own():
    [table] = tree("折现率 \\ 增长率  1% | 2%\n6%  122.14 | 136.72", markdown=False)
    assert table["rows"][1] == [["6%"], ["122.14"], ["136.72"]]
