"""A request or a question is never taken as the story's text."""

from typing import get_args

import pytest

from tests.support.stories import draft, filler, reading_copy
from yuanzhuo.domain_agents.story.requests import Wish

GUEST = "8"


@pytest.mark.parametrize(
    "words", ["故事接龙怎么玩", "我们来写个科幻故事吧", "写个故事", "Let's write a mystery together"]
)
async def test_a_vague_wish_opens_no_story(group, words):
    assert (await group.send(words, mention=True)).replies
    assert "/story seed" in (await group.send("/story 列表")).text


async def test_a_question_in_answer_to_about_what_is_no_premise(group):
    asked = await group.send("开个新故事", mention=True)
    for words in ("算了", "什么是前提？", "怎么玩"):
        await group.send(words, reply_to=asked.answer())
    assert "还没有故事" in (await group.send("/story list")).text


@pytest.mark.parametrize("replying", [True, False])
@pytest.mark.parametrize(
    ("words", "told"),
    [("删掉第4段", "没有第 4 段"), ("现在故事讲到哪了？", "最近一段 #2"), ("轮到谁了", "不分先后")],
)
async def test_listed_requests_need_no_model(group, words, told, replying):
    await group.send("/story seed")
    added = await group.send("/story add 雾散了。")
    how = {"reply_to": added.answer()} if replying else {"mention": True}
    assert told in (await group.send(words, user=GUEST, **how)).text
    assert (await group.send("/story read")).text.endswith("\n雾散了。")


@pytest.mark.parametrize(
    "words", ["第2段不要了", "老葛到底是好人还是坏人", "can we drop that bit?", "续写：别让船长死"]
)
async def test_other_words_are_asked_about_and_not_stored(group, words):
    await group.send("/story seed")
    added = await group.send("/story add 雾散了。")
    assert {"是下一段", "Next segment"} & {*(await group.send(words, reply_to=added.answer())).buttons}
    assert (await group.send("/story read")).text.endswith("\n雾散了。")


async def test_a_models_reading_is_confirmed_and_code_checks_the_right(ferry, workshop):
    added = await ferry.send("/story add 雾散了。")
    workshop.requests += [{"wish": "delete", "segment": 2}] * 2
    for user, told in ((GUEST, "只有作者"), ("7", "已删除 #2")):
        await ferry.send("这一截拿掉算了", user=user, reply_to=added.answer())
        assert "雾散了" in await reading_copy(ferry)
        assert told in (await ferry.press("删除 #2", user=user)).text


async def test_a_question_is_answered_and_never_fed_to_a_writer(ferry, workshop):
    added = await ferry.send("/story add 雾散了。")
    workshop.requests += [{"wish": "question"}, {"wish": "comment"}, "看不懂"]
    workshop.drafts += [{"text": "他是渡船的船长。"}, draft(1)]
    assert "他是渡船的船长" in (await ferry.send("老葛是干嘛的", reply_to=added.answer())).text
    assert not (await ferry.send("这句真妙", reply_to=added.answer())).replies
    assert "是评论" in (await ferry.send("呃那个啥", reply_to=added.answer())).buttons
    await ferry.send("/story next")
    fed = [words in workshop.briefs[-1] for words in ("干嘛的", "他是渡船的", "这句真妙", "那个啥")]
    assert fed == [False, False, True, False]


async def test_a_premise_that_a_model_picks_out_is_confirmed(model_group, workshop):
    workshop.requests.append({"wish": "new", "words": "灯塔里的悬疑"})
    workshop.drafts.append(draft(1))
    await model_group.send("帮我写一个发生在灯塔里的悬疑故事", mention=True)
    assert "还没有故事" in (await model_group.send("/story list")).text
    assert "《灯塔里的悬疑》" in (await model_group.press("开新故事")).text


async def test_the_death_of_a_relative_is_not_the_characters(ferry, workshop):
    workshop.findings += [{"deaths": ["老葛的父亲"]}, {"deaths": ["陆鸣"]}]
    assert "批准" not in (await ferry.send("/story add 老葛的父亲去世了。")).text
    await ferry.send("/story add 陆鸣的帽子在江心打转，再没人见过他。", user=GUEST)
    assert "发起人" in (await ferry.press("批准：陆鸣", user=GUEST)).text
    assert "[已故] 陆鸣" in (await ferry.press("批准：陆鸣")).text
    assert "[在世] 陆鸣" in (await ferry.send("/story undo")).text


async def test_a_draft_that_could_not_be_checked_waits_for_a_person(ferry, workshop):
    workshop.drafts.append(draft(1))
    workshop.findings.append("没问题")
    assert "没能经模型复核" in (await ferry.send("/story next")).text
    assert filler(1) not in await reading_copy(ferry)


@pytest.mark.parametrize(
    ("words", "how", "later", "button"),
    [
        ("删掉第2段", {}, 0, "删除 #2"),
        ("删掉第2段？", {"mention": True}, 0, "删除 #2"),
        ("删掉第2段", {"mention": True}, 86_400, "删除 #2"),
        ("删掉最后一段", {}, 86_400, "删除最后一段"),
        ("上一段写得不好，撤回", {"mention": True}, 0, "删除最后一段"),
    ],
)
async def test_an_order_that_may_not_be_meant_waits_for_a_press(group, words, how, later, button):
    await group.send("/story seed")
    await group.send("/story add 雾散了。")
    group.now += later
    await group.send(words, **how)
    assert "雾散了" in await reading_copy(group)
    assert "#2（成员7）" in (await group.press(button)).text


@pytest.mark.parametrize("words", ["结局是什么", "标题是什么", "文风怎么改", "续写什么好？"])
async def test_a_question_that_starts_like_a_command_changes_nothing(ferry, workshop, words):
    before = await reading_copy(ferry)
    workshop.requests.append({"wish": "status"})
    assert "最近一段 #1" in (await ferry.send(f"/story {words}")).text
    assert await reading_copy(ferry) == before


async def test_an_idle_story_leaves_talk_of_other_texts_alone(group):
    await group.send("/story seed")
    group.now += 86_400
    assert not (await group.send("删掉第4段")).replies


async def test_a_writers_comment_may_not_enter_a_zone_in_other_words(ferry, workshop):
    workshop.drafts += [{"text": "我看留票的是水鬼。"}, {"text": "我看留票的是熟人。"}]
    workshop.findings.append({"zones": ["Z-01"]})
    assert "熟人" in (await ferry.send("/story discuss 票是谁留的")).text


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("哈哈这段好", True),
        ("我觉得老葛很可疑", True),
        ("Love this twist!", True),
        ("这段不好，换一个", False),
        ("写得好，再来点", False),
        ("这段好在哪", False),
        ("太短了，扩写成三百字", False),
        ("good, now finish it", False),
        ("老葛好不容易才关上门。", False),
        ("老葛把钥匙揣进怀里。", False),
    ],
)
async def test_with_no_model_a_plain_opinion_in_reply_is_a_comment(group, words, kept):
    await group.send("/story seed")
    added = await group.send("/story add 雾散了。")
    reply = await group.send(words, reply_to=added.answer())
    assert (words in (await group.send("/story read")).text, bool(reply.buttons)) == (kept, not kept)


@pytest.mark.parametrize(
    ("words", "button", "told"),
    [
        ("写个发生在空间站的科幻故事", "开新故事", "想写什么"),
        ("我们换个名字吧", None, "/story title"),
        ("故事改名叫七个客人", "改标题：七个客人", "《七个客人》"),
        ("let's rename the story to Seven Guests", "Retitle: Seven Guests", "“Seven Guests”"),
        ("把第2段改成天亮了。", "改写 #2：天亮了。", "已修改"),
        ("把第2段改成：天亮了。", None, "已修改"),
    ],
)
async def test_a_request_to_the_bot_while_writing_reaches_the_room(group, words, button, told):
    await group.send("/story seed")
    await group.send("/story add 雾散了。")
    reply = await group.send(words, mention=True)
    assert told in (await group.press(button) if button else reply).text


@pytest.mark.parametrize("command", ["新故事怎么开", "new 怎么玩", "评论怎么删", "续写要写多少字"])
async def test_a_question_about_a_command_is_not_its_text(group, command):
    await group.send("/story seed")
    views = [(await group.send(f"/story {view}")).text for view in ("list", "read")]
    await group.send(f"/story {command}")
    assert [(await group.send(f"/story {view}")).text for view in ("list", "read")] == views


@pytest.mark.parametrize(
    "words", ["第2段写得不行，删掉第2段得了", "麻烦把前面那一段里跟船票有关的句子都拿掉，" * 4]
)
async def test_whatever_a_weak_model_makes_of_a_request_the_story_is_unchanged(ferry, workshop, words):
    added = await ferry.send("/story add 雾散了。")

    async def state():
        return [(await ferry.send(f"/story {view}")).text for view in ("list", "read", "branches", "style")]

    before = await state()
    for wish in sorted({*get_args(Wish)} - {"next", "discuss", "question"}):  # those only ask a writer
        workshop.requests.append({"wish": wish, "words": words, "segment": 10**30, "branch": "B9"})
        ferry.now += 60
        await ferry.send(words, reply_to=added.answer())
    assert not workshop.requests and await state() == before


async def test_deleting_the_open_story_does_not_hide_the_others(group):
    for command in ("seed", "new 灯塔每晚自己亮起。", "delete story"):
        await group.send(f"/story {command}")
    await group.press("删除故事")
    assert "/story list" in (await group.send("/story status")).text
