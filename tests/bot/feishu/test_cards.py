import json
import re
from html import unescape

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.feishu_server import is_bad_card, words
from yuanzhuo.bot.feishu.api import Refused, encoded
from yuanzhuo.bot.feishu.cards import render, simpler
from yuanzhuo.core.messages import Button, ChatKey, Reply

KEY = ChatKey("feishu:oc_1")
SCRAPS = [
    "<at id=all></at>",
    '<at user_id="all">',
    "<AT\nid=all>",
    "`",
    "```",
    "\n",
    "\\",
    " | ",
    "|-|-|",
    "甲",
]


def contents(text, **more):
    return [
        content for part in render(Reply(KEY, text, **more), "") for _, content in part.params["messages"]
    ]


def html(text, **more):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    return parser.render("\n\n".join(words(contents(text, **more))))


def test_lines_with_bars_become_a_table_whose_cells_stay_as_written():
    [card] = contents("结果\n年份 | 现金流\n2025 | -1,200.5*2*3\n2026 | <b>_a_|b\n/mute 1h | off\n/use a | b")
    before, table, after = card["body"]["elements"]
    assert (before["text"]["content"], after["text"]["tag"]) == ("结果", "plain_text")
    cells = re.findall(r"<td>(.*)</td>", MarkdownIt().enable("table").render(table["content"]))
    assert [*map(unescape, cells)] == ["2025", "-1,200.5*2*3", "2026", "<b>_a_|b"]


def test_the_labels_of_a_grid_get_a_column_of_their_own():
    shown = html("折现率  1% | 2%\n6.00%  122.14 | 136.72")
    assert re.findall(r"<t[hd]>(.*)</t", shown) == ["折现率", "1%", "2%", "6.00%", "122.14", "136.72"]


def test_a_models_markdown_keeps_its_form_and_every_character_of_its_figures():
    text = "**结论**：2*3*4，1.07**15 与 1.08**15，3~5 年，List<int>，"
    text += "[1](第25条)，![图](https://a.cn/x)\n\n[1]: 出处"
    shown = html(text + "\n```py\nif a < b: x = 2*3\n```", markdown=True)
    assert ("<strong>结论</strong>" in shown, "<img" in shown, "<em>" in shown) == (True, False, False)
    for piece in ("2*3*4", "1.07**15 与 1.08**15", "3~5", "List<int>", "[1](第25条)", "[1]: 出处", "a < b"):
        assert piece in unescape(shown)


def test_a_row_with_more_cells_than_its_head_loses_none():
    assert "<td>丙</td>" in html("| a | b |\n|---|---|\n| 甲 | 乙 | 丙 |", markdown=True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join), st.booleans())
def test_nothing_can_mention_anyone_in_any_form(text, markdown):
    for part in render(Reply(KEY, text, markdown=markdown, buttons=(Button(text, "act"),)), ""):
        while part:
            assert not re.search(r"<\s*at", "".join(words([c for _, c in part.params["messages"]])), re.I)
            part = simpler(part, Refused(230025, ""))


def test_a_huge_reply_fits_cards_and_loses_nothing():
    table = "\n".join(["名 | 值", *(f'行{number} | "\\<{number}' for number in range(3000))])
    text = "\n\n".join(['"长' * 30_000, table, "宽 | 表\n" + "*" * 9000 + " | 尾"])
    cards = contents(text, buttons=tuple(Button(f"选{n}", "act", token="t" * 22) for n in range(70)))
    for card in cards:
        assert len(encoded({"content": encoded(card).decode()})) < 29_000
        assert not is_bad_card(json.dumps(card))
    shown = "\n".join(words(cards))
    assert (shown.count("长"), shown.count("*"), shown.count("选")) == (30_000, 9000, 70)
    assert re.findall(r"行(\d+)", shown) == [str(number) for number in range(3000)]
