import pytest

from tests.support.group import OTHER_CHAT
from tests.support.shared import SHARED, needs_shared

NOT_HELD = "资料库里没有国家发展改革委 1014 号文"


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("958号文怎么规定的？", "958 号文"),
        ("发改投资[2023] 236 号对收益率有什么要求？", "236 号文"),
        ("１０１４號文說了什麼？", "1014 号文"),
        ("基础设施基金指引对借款怎么说？", "基础设施证券投资基金指引"),
        ("《基金指引》第二十八条是什么？", "基础设施证券投资基金指引"),
        ("跟关联方做交易要走什么程序", "关联交易和借款的条文"),
        ("财政部2022年第3号公告有什么税收优惠？", "第 3 号公告"),
        ("What does NDRC Circular 958 require?", "does not hold 国家发展改革委 958"),
    ],
)
async def test_a_text_that_is_not_held_is_said_to_be_missing(group, question, title):
    assert title in (await group.send(question, mention=True)).text.partition("⚠")[2]


@pytest.mark.parametrize(
    "question", ["1958号地块的土地年限多久？", "基础设施基金的运营操作指引怎么规定分红？"]
)
async def test_other_numbers_and_titles_bring_no_notice(group, question):
    assert "的原文，不能引用" not in (await group.send(question, mention=True)).text


async def test_the_notice_ends_in_the_chat_that_adds_the_text(group):
    await group.send(file=("通知.md", "# 关于全面推动REITs项目常态化发行的通知\n\n一、示例内容。".encode()))
    assert NOT_HELD not in (await group.send("/library search 1014号文")).text
    assert NOT_HELD in (await group.send("/library search 1014号文", chat=OTHER_CHAT)).text


async def test_the_model_is_told_and_so_is_the_chat(model_group, model):
    assert NOT_HELD in (await model_group.send("政策解读，1014号文有什么要求？", mention=True)).text
    assert NOT_HELD in model.prompts[-1]


@needs_shared
async def test_titles_that_share_its_words_do_not_pass_for_the_guideline(group):
    for prefix in ("15", "19", "21"):
        path = next((SHARED / "reits/rules").glob(f"{prefix}*"))
        await group.panel.services.library.add(path.name, path.read_bytes())
    said = (await group.send("/library search 基础设施基金指引和958号文")).text
    assert said.count("的原文，不能引用") == 2
