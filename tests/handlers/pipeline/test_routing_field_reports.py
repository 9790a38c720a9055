"""A routing model's odd answers, and calling an agent by name, through the whole panel."""

import pytest

from tests.support.assessments import scores


@pytest.mark.parametrize(
    "said", ['```json\n{"agent": "due_diligence"}\n```', '{"agent": "due\\_diligence"}', "due\\_diligence"]
)
async def test_a_fenced_or_escaped_id_is_read(model_group, model, said):
    model.will_say(said, scores(due_diligence=90))
    exchange = await model_group.send("这事儿靠谱不", mention=True)
    assert (exchange.decision.layer, exchange.agents) == ("model", ["due_diligence"])


@pytest.mark.parametrize("said", ['{"agent": "astrologer"}', "```json\n{", "我觉得都行"])
async def test_an_unknown_id_goes_to_the_coordinator(model_group, model, said):
    model.will_say(said, {"answer": "请说说是哪件事。"})
    exchange = await model_group.send("这事儿靠谱不", mention=True)
    assert (exchange.decision.layer, exchange.text) == ("fallback", "【主持人】\n请说说是哪件事。")


async def test_a_name_summons_only_when_it_is_spoken_to(model_group):
    mentioned = await model_group.send("政策解读那篇文章不错")
    assert (mentioned.replies, mentioned.model_calls) == ([], 0)
    called = await model_group.send("请政策解读看看这条")
    assert (called.agents, called.model_calls) == (["policy"], 1)
    assert "有保留" not in called.text
