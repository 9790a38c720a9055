import pytest

from tests.support.group import OTHER_CHAT
from yuanzhuo.handlers.features.admin import lessons

QUESTION = "划拨土地上的资产能发REITs吗？"
CHATTER = "估值报告发你邮箱了吗"


async def test_why_explains_an_answer_by_either_message(group):
    asked = await group.send(QUESTION)
    await group.send(CHATTER)
    for quote in (asked.message, asked.answer()):
        text = (await group.send("/why", reply_to=quote)).text
        assert all(part in text for part in ("legal", "关键词", "划拨", "≥ 50", "协作门控", "自评", "接受"))


async def test_why_explains_a_silence_for_free(model_group):
    await model_group.send(CHATTER)
    why = await model_group.send("/why")
    assert why.model_calls == 0
    assert all(part in why.text for part in ("保持沉默", "估值", "定价发行", "< 50"))
    assert (await model_group.send("/why")).text == why.text


async def test_why_after_a_press_has_the_question_and_the_invitees_assessment(group):
    await group.send("土地抵押怎么解除？估值的折现率怎么取？")
    await group.press("邀请")
    text = (await group.send("/why")).text
    assert "消息：土地抵押" in text and "• 法务风控" in text and "• 定价发行" in text


async def test_why_keeps_to_its_chat_and_topic(group):
    await group.send(QUESTION)
    for elsewhere in ({"chat": OTHER_CHAT}, {"topic": "5"}):
        assert "没有可解释的判断" in (await group.send("/why", **elsewhere)).text


async def test_why_speaks_english(group):
    await group.send("How do we release the mortgage before the transfer?")
    assert "Matched words: " in (await group.send("/why")).text


async def test_a_lesson_works_at_once_in_this_chat_and_can_be_undone(group):
    asked = await group.send(QUESTION)
    await group.send("/teach 政策解读", admin=True, reply_to=asked.answer())
    await group.restart()
    assert (await group.send(QUESTION, user="8")).agents == ["policy"]
    assert (await group.send(QUESTION, chat=OTHER_CHAT)).agents == ["legal"]
    assert "1. “划拨" in (await group.send("/teach list", admin=True)).text
    await group.send("/teach undo １", admin=True)
    assert (await group.send(QUESTION, user="9")).agents == ["legal"]


async def test_teaching_nobody_about_the_last_message_skips_commands(group):
    await group.send(QUESTION)
    await group.send("/why")
    await group.send("/skill")
    await group.send("/teach nobody", admin=True)
    assert not (await group.send(QUESTION, user="8")).replies
    assert "管理员" in (await group.press("撤销")).text
    await group.press("撤销", admin=True)
    assert (await group.send(QUESTION, user="9")).agents == ["legal"]


async def test_only_an_admin_teaches(group):
    asked = await group.send(CHATTER)
    assert "管理员" in (await group.send("/teach pricing", reply_to=asked.message)).text
    assert not (await group.send(CHATTER)).replies


@pytest.mark.parametrize(
    ("before", "command", "said"),
    [
        ("", "/teach legal", "找不到"),
        (CHATTER, "/teach ghost", "没有可用的专家"),
        (CHATTER, "/teach undo 0", "没有这一条"),
        ("哈" * 501, "/teach legal", "500"),
    ],
)
async def test_a_lesson_that_cannot_be_taught_says_why(group, before, command, said):
    if before:
        await group.send(before)
    assert said in (await group.send(command, admin=True)).text


async def test_lessons_are_bounded_and_a_repeat_replaces(group, monkeypatch):
    monkeypatch.setattr(lessons, "MAX_LESSONS", 1)
    await group.send(CHATTER)
    await group.send("/teach legal", admin=True)
    assert "已记住" in (await group.send("/teach pricing", admin=True)).text
    await group.send(QUESTION)
    assert "最多教 1 条" in (await group.send("/teach policy", admin=True)).text


async def test_stats_count_this_chat_only_and_only_admins_export(group):
    await group.send(QUESTION)
    assert "法务风控：分派 1，承接 1" in (await group.send("/stats")).text
    assert "分派 0 次" in (await group.send("/stats", chat=OTHER_CHAT)).text
    assert not (await group.send("/stats export")).files
