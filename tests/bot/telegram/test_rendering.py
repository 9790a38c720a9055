import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bot_api_spec import problems, units
from yuanzhuo.bot.telegram.rendering import clipped, render
from yuanzhuo.core.messages import Attachment, Button, ChatKey, Reply

KEY = ChatKey("-100", "")


def parts(text, markdown=True, **fields):
    return [part.params for part in render(Reply(KEY, text, markdown=markdown, **fields))]


def styled(params):
    encoded = params["text"].encode("utf-16-le")
    return [
        (
            each["type"],
            encoded[2 * each["offset"] : 2 * (each["offset"] + each["length"])].decode("utf-16-le"),
        )
        for each in params.get("entities", [])
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a_b 和 c_d，__init__",
        "<b>粗</b> List<int>",
        "<div>\n整段\n</div>",
        "[x](",
        "估值=NOI*12*0.9",
        "2*3*4，租金*面积*出租率，(1+g)*(1-t)*5%*2",
        "(1+r)**n 和 (1+g)**2",
        "3~5年，5~8%，$10 到 $20",
        "a || b || c",
        "[1]: 第二十五条",
        "见[1](第25条)",
        "[点我](javascript:alert(1)) [他](tg://user?id=1) ![e](tg://emoji?id=5368324170671202286)",
        "\ue000 私用字符 <\ue001>",
    ],
)
def test_what_only_looks_like_markup_arrives_as_written(text):
    [part] = parts(text)
    assert (part["text"], styled(part)) == (text, [])


@pytest.mark.parametrize(
    ("markdown", "text", "styles"),
    [
        ("**结论：**可以投资", "结论：可以投资", [("bold", "结论：")]),
        ("😀按**“收益法”**算，**5%**以上", "😀按“收益法”算，5%以上", [("bold", "“收益法”"), ("bold", "5%")]),
        ("**估值=NOI*12：**偏高", "估值=NOI*12：偏高", [("bold", "估值=NOI*12：")]),
        ("**IRR**is *very* high", "IRRis very high", [("bold", "IRR"), ("italic", "very")]),
        ("**`NOI`**是净收入", "NOI是净收入", [("bold", "NOI"), ("code", "NOI")]),
        ("```py\na<b; **c：**d*e\n```", "a<b; **c：**d*e", [("pre", "a<b; **c：**d*e")]),
        ("## 风险\n* 一\n* 二", "风险\n• 一\n• 二", [("underline", "风险"), ("bold", "风险")]),
        ("[规则](https://example.org/a__b)", "规则", [("text_link", "规则")]),
        ("[他][1]\n\n> [1]: tg://user?id=1", "他", []),
    ],
)
def test_real_markup_is_formatted(markdown, text, styles):
    [part] = parts(markdown)
    assert (part["text"], sorted(styled(part))) == (text, sorted(styles))


def test_our_own_text_is_literal():
    assert parts("**a** `b`", markdown=False)[0]["text"] == "**a** `b`"


def test_a_long_answer_is_split_between_paragraphs_and_keeps_its_code_block():
    paragraphs = [f"第{n}段\n" + "很长😀" * 100 + "完" for n in range(24)]
    code = "\n".join(f"line_{n} = {n} * 2" for n in range(110))
    sent = parts("\n\n".join([*paragraphs[:9], f"```\n{code}\n```", *paragraphs[9:]]))
    assert len(sent) > 2
    assert "\n\n".join(part["text"] for part in sent) == "\n\n".join([*paragraphs[:9], code, *paragraphs[9:]])
    assert [style for part in sent for style in styled(part)] == [("pre", code)]
    assert all(units(part["text"]) <= 4096 for part in sent)


def test_no_entity_is_lost_past_the_hundredth():
    sent = parts("\n".join(f"**项{n}** 说明" for n in range(250)))
    assert [text for part in sent for _, text in styled(part)] == [f"项{n}" for n in range(250)]
    assert max(len(part["entities"]) for part in sent) == 100


def test_files_follow_the_text_and_buttons_come_last():
    files = (Attachment("图.png", b"1"), Attachment('a"\n.xlsx', b"2"))
    buttons = tuple(Button(label, "x", token=label) for label in ("是", "否", "邀请 法务风控、政策解读"))
    sent = render(Reply(ChatKey("-100", "5"), "看", files=files, buttons=buttons, reply_to="9"))
    assert [part.method for part in sent] == ["sendMessage", "sendPhoto", "sendDocument"]
    assert ["reply_markup" in part.params for part in sent] == [False, False, True]
    assert [len(row) for row in sent[2].params["reply_markup"]["inline_keyboard"]] == [2, 1]
    assert sent[2].params["document"].name == "a__.xlsx"
    assert {part.params["message_thread_id"] for part in sent} == {5}


def test_a_pop_up_is_cut_between_characters():
    assert clipped("😀" * 200, 200) == "😀" * 99 + "…"


MARKUP = st.sampled_from([*"*_`[]()<>|~$\\#!\n 字a1：😀", "**", "```", "\n\n", "](https://a.b)", "长" * 2100])


@given(st.lists(MARKUP, max_size=40).map("".join), st.booleans())
def test_telegram_accepts_every_part_and_no_word_is_lost(text, markdown):
    sent = parts(text, markdown)
    assert [problem for part in sent for problem in problems("sendMessage", part)] == []
    if not markdown:
        assert "".join("".join(part["text"] for part in sent).split()) == "".join(text.split())
