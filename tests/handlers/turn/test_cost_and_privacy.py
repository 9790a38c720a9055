from tests.handlers.pipeline.test_conversation import CROSS, LEGAL, PRICING
from tests.support.group import OTHER_CHAT


async def test_a_member_gets_six_answers_a_minute_and_one_notice(model_group, model):
    sent = [await model_group.send(LEGAL, mention=True) for _ in range(20)]
    assert len(model.requests) == 6
    assert "每分钟 6 次" in sent[6].text
    assert not any(exchange.replies for exchange in sent[7:])
    assert (await model_group.send(LEGAL, user="8")).model_calls == 1
    await model_group.wait(61)
    assert (await model_group.send(LEGAL)).model_calls == 1


async def test_the_daily_budget_is_told_once_survives_a_restart_and_resets(model_group, model):
    await model_group.send("/set daily_tokens 200", admin=True)
    for user in "23":
        await model_group.send(LEGAL, user=user)
    assert "预算" in (await model_group.send(LEGAL)).text
    await model_group.restart()
    assert not (await model_group.send(LEGAL, mention=True)).replies
    assert len(model.requests) == 2
    assert (await model_group.send(LEGAL, chat=OTHER_CHAT)).model_calls == 1
    await model_group.wait(86_400)
    assert (await model_group.send(LEGAL)).model_calls == 1


async def test_usage_shows_calls_by_agent_and_free_messages(model_group):
    for text in (LEGAL, "哈哈", "中午吃什么", PRICING, LEGAL):
        await model_group.send(text, user=str(len(text)))
    text = (await model_group.send("/usage")).text
    assert "消息 5 条，其中 2 条没有调用模型；调用 3 次，360 tokens" in text
    assert "法务风控：2 次，240 tokens" in text


def stored_bytes(group):
    return b"".join(path.read_bytes() for path in group.settings.data_dir.glob("yuanzhuo.db*"))


async def test_forget_removes_a_members_words_from_the_disk(model_group, model):
    await model_group.send("/use due_diligence")
    await model_group.send("项目代号是青鸟", user="8")
    model.will_say("白鹭项目没有问题。")
    assert (await model_group.send(f"白鹭{CROSS}")).buttons
    assert "白鹭".encode() in stored_bytes(model_group)
    await model_group.send("/forget")
    assert "白鹭".encode() not in stored_bytes(model_group)
    await model_group.send(LEGAL)
    assert "青鸟" in model.prompts[-1]


async def test_forget_all_empties_that_chat_alone_and_keeps_its_settings(model_group, model):
    await model_group.send("/blacklist add 请问", admin=True)
    for chat in ("-100", OTHER_CHAT):
        await model_group.send("项目代号是青鸟", user="8", chat=chat)
    await model_group.send("/forget all", admin=True)
    for chat in ("-100", OTHER_CHAT):
        await model_group.send(LEGAL, chat=chat)
    assert ["青鸟" in prompt for prompt in model.prompts] == [False, True]
    assert "请问" in (await model_group.send("/blacklist")).text


async def test_history_is_kept_until_a_chat_sets_a_retention(model_group, model):
    await model_group.send("/set history_days 7", admin=True)
    for chat in ("-100", OTHER_CHAT):
        await model_group.send("项目代号是青鸟", chat=chat)
    await model_group.wait(8 * 86_400)
    await model_group.panel.prune()
    for chat in ("-100", OTHER_CHAT):
        await model_group.send(LEGAL, chat=chat)
    assert ["青鸟" in prompt for prompt in model.prompts] == [False, True]
