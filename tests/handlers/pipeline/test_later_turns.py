"""A press, a retry or a follow-up belongs to the question that it came from, whoever spoke in between."""

import pytest

from tests.handlers.pipeline.test_conversation import CROSS, LEGAL, PRICING
from tests.handlers.turn.test_cost_and_privacy import stored_bytes
from tests.support.assessments import scores, stored
from tests.support.model_server import Raw

REFUSED = Raw({"error": {"message": "no such model"}}, 404)
FILTERED = Raw({"error": {"message": "Content Exists Risk"}}, 400)
FOLLOW_UP = "那要怎么解决呢？"
SECRET = "白鹭"


async def ask_ambiguously(group, text="抵押分红"):
    for setting in ("direct_score 100", "lead_score 100", "clarify_gap 60"):
        await group.send(f"/set {setting}", admin=True)
    asked = await group.send(text, mention=True)
    assert asked.decision.action == "clarify"


async def test_each_asker_keeps_their_expert_while_others_ask(model_group):
    await model_group.send(LEGAL)
    await model_group.send(PRICING, user="8")
    assert not (await model_group.send(FOLLOW_UP, user="9")).replies
    assert (await model_group.send(FOLLOW_UP)).agents == ["legal"]
    assert (await model_group.send(FOLLOW_UP, user="8")).agents == ["pricing"]
    assert (await model_group.send("继续")).agents == ["pricing"]
    await model_group.wait(181)
    assert not (await model_group.send(FOLLOW_UP, user="8")).replies


async def test_forget_leaves_another_members_follow_up_alone(model_group):
    await model_group.send(LEGAL)
    await model_group.send("/forget", user="8")
    assert (await model_group.send(FOLLOW_UP)).agents == ["legal"]


async def test_assessments_outlive_a_failed_answer_and_go_with_forget(model_group, model):
    model.will_say(REFUSED)
    assert (await model_group.send(LEGAL)).buttons == ["重试"]
    assert [assessment.agent_id for assessment in await stored(model_group)] == ["legal"]
    await model_group.send("/forget")
    assert not await stored(model_group)


async def test_a_retried_question_is_in_its_prompt_once_and_in_later_ones(model_group, model):
    model.will_say(REFUSED, "先解除抵押。")
    await model_group.send(LEGAL)
    await model_group.press("重试", user="8")
    assert model.prompts[-1].count(LEGAL) == 1
    assert f"成员7: {LEGAL}" in model.prompts[-1]
    await model_group.send(PRICING)
    assert model.prompts[-1].index(LEGAL) < model.prompts[-1].index("先解除抵押。")


async def test_why_explains_a_press_with_its_own_question(model_group):
    await ask_ambiguously(model_group)
    await model_group.send("中午吃什么", user="8")
    answered = await model_group.press("法务风控")
    for reply_to in (None, answered.answer()):
        why = (await model_group.send("/why", reply_to=reply_to)).text
        assert "消息：抵押分红" in why
        assert "自评" in why


async def test_a_question_that_is_filtered_after_a_press_stays_out_of_prompts(model_group, model):
    await ask_ambiguously(model_group)
    model.will_say(FILTERED)
    await model_group.press("法务风控")
    await model_group.send(f"请法务风控看看：{LEGAL}")
    assert len(model.prompts) == 2
    assert "抵押分红" not in model.prompts[-1]


async def invited_and_summed_up(group, model):
    await group.send("/use due_diligence")
    await group.send(f"{SECRET}{CROSS}")
    await group.press("邀请", user="8")
    await group.press("总结", user="8")


async def clarified(group, model):
    await ask_ambiguously(group, f"抵押分红 {SECRET}")
    await group.press("法务风控", user="8")


async def retried(group, model):
    model.will_say(REFUSED)
    await group.send(f"{SECRET}{LEGAL}")
    await group.press("重试", user="8")


async def planned(group, model):
    model.will_say({"steps": [{"agent": "legal", "task": f"{SECRET}的抵押"}]}, scores(legal=90))
    await group.send(f"/plan 查清{SECRET}的抵押")
    await group.press("执行计划", user="8")


async def asked_in_reply(group, model):
    said = await group.send(f"{SECRET}的抵押合同我发群里了")
    await group.send("/ask", user="8", reply_to=said.message)


async def verified(group, model):
    await group.send(f"{SECRET}的战略配售比例是20%")
    await group.send("/verify", user="8")


async def taught_and_undone(group, model):
    await group.send(f"{SECRET}{LEGAL}")
    await group.send("/teach policy", user="8", admin=True)
    await group.send("/teach undo", user="8", admin=True)


@pytest.mark.parametrize(
    "happen",
    [invited_and_summed_up, clarified, retried, planned, asked_in_reply, verified, taught_and_undone],
)
async def test_forget_removes_what_others_had_made_of_a_members_words(model_group, model, happen):
    model.default = f"{SECRET}没有问题。"
    await happen(model_group, model)
    assert any(SECRET in prompt for prompt in model.prompts)
    assert "/teach" in (await model_group.send("/forget")).text
    assert SECRET.encode() not in stored_bytes(model_group)


async def test_a_press_is_answered_in_the_language_of_its_button(model_group, model):
    model.will_say(REFUSED)
    await model_group.send("What discount rate should the valuation use?", mention=True)
    assert "No source" in (await model_group.press("Retry", user="8")).text


async def test_an_earlier_answers_source_numbers_stay_out_of_prompts(model_group, model):
    model.will_say("折现率没有规定的数值[1]。")
    assert "来源：\n[1]" in (await model_group.send(PRICING)).text
    await model_group.send(FOLLOW_UP)
    assert "【定价发行】 折现率没有规定的数值。\n</earlier_messages>" in model.prompts[-1]
