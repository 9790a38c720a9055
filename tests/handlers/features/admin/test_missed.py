"""What becomes of a question that the router does not know: /missed, the model's judgement, uploads."""

from tests.support.group import OTHER_CHAT
from tests.support.handbooks import BEES
from tests.support.model_server import Raw

PARKING = "停车证怎么办理"


async def test_a_missed_question_is_listed_and_taught_with_a_press(group):
    for text in (PARKING, "今天天气不错", "小王你吃饭了吗", "折现率一般取多少？"):
        await group.send(text)
    listed = await group.send("/missed", admin=True)
    assert [reply.text.splitlines()[-1] for reply in listed.replies] == [f"1. {PARKING}", "2. 小王你吃饭了吗"]
    assert "管理员" in (await group.press("不用回答")).text
    await group.press("不用回答", admin=True)
    assert len((await group.send("/missed", admin=True)).replies) == 1
    assert "已记住" in (await group.press("存续期运营", admin=True)).text
    assert (await group.send("我想办个停车证，要走什么流程", user="other")).decision.agent == "operations"
    assert "没有被漏掉" in (await group.send("/missed", admin=True)).text


async def test_a_forgotten_question_cannot_be_taught(group):
    await group.send(PARKING, user="8")
    await group.send("/missed", admin=True)
    await group.send("/forget", user="8")
    assert "已经删除" in (await group.press("法务风控", admin=True)).text


async def test_the_model_judges_only_questions_and_only_up_to_the_cap(model_group, model):
    group = model_group
    assert not (await group.send(PARKING)).replies
    await group.send("/set router.model_seconds 60", admin=True)  # the first call loads the SDK
    await group.send("/set router.judge_per_day 3", admin=True)
    assert not (await group.send("停车证我办好了")).replies
    assert not model.requests
    model.will_say({"agent": "nobody"}, Raw({}, 401), {"agent": "operations"})
    assert not (await group.send("晚上吃什么？")).replies
    assert not (await group.send(PARKING)).replies
    answered = await group.send(PARKING)
    assert (answered.decision.layer, answered.agents) == ("model", ["operations"])
    calls = len(model.requests)
    assert not (await group.send("班车路线在哪里查", user="other")).replies
    assert len(model.requests) == calls
    await group.wait(86_400)
    model.will_say({"agent": "nobody"})
    await group.send("班车路线在哪里查")
    assert len(model.requests) == calls + 1


async def test_an_upload_is_evidence_in_its_chat_until_it_is_removed(group):
    question = "蜂王多久换一次"
    assert not (await group.send(question)).replies
    await group.send("", file=("bees.md", BEES.encode()), user="other")
    assert "两年" in (await group.send(question)).text
    assert "蜂王 +" in (await group.send("/why")).text
    assert (await group.send(question, chat=OTHER_CHAT)).decision.action == "silent"
    await group.send("/library remove bees.md", admin=True)
    assert not (await group.send(question, user="third")).replies


async def test_other_talk_ends_the_follow_ups_but_thanks_do_not(group):
    for text in ("扩募有什么条件", "好的谢谢"):
        await group.send(text)
    assert (await group.send("深交所呢")).decision.agent == "operations"
    await group.send("我昨天去看了一场球")
    assert not (await group.send("那为什么会输？")).replies
