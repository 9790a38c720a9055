import pytest

from tests.support.assessments import scores, stored
from tests.support.group import CHAT
from tests.support.model_server import Call, Raw

CALL = "主持人，这个项目值不值得做？"
STEPS = {"steps": [{"agent": "legal", "task": "权属有无障碍"}, {"agent": "定价发行", "task": "估值是否合理"}]}
DOWN = Raw({"error": {"message": "no"}}, 401)


async def test_a_task_is_split_assessed_once_answered_and_summed_up(model_group, model):
    model.will_say(STEPS, scores(others=90), "权属清晰", "估值偏高", "可以做，但要压价")
    exchange = await model_group.send(CALL, mention=True)
    assert exchange.agents == ["coordinator", "legal", "pricing", "coordinator"]
    assert exchange.model_calls == 5
    assert "值不值得做" in model.prompts[2]
    assert "权属清晰" in model.prompts[-1] and "估值偏高" in model.prompts[-1]
    taken = [a for a in await stored(model_group) if a.took and a.by_model]
    assert [a.task_id for a in taken] == ["task_001", "task_002"] and taken[0].plan_id == taken[1].plan_id


async def test_a_part_that_its_agent_declines_is_handed_over(model_group, model):
    model.will_say(STEPS, scores(pricing=90, due_diligence=80))
    exchange = await model_group.send(CALL, mention=True)
    assert exchange.agents[1:3] == ["due_diligence", "pricing"]
    assert "转交尽职调查" in exchange.replies[1].text


async def test_parts_that_nobody_takes_wait_for_a_person(model_group, model):
    model.will_say(STEPS, "好的")
    exchange = await model_group.send(CALL, mention=True)
    assert set(exchange.agents) == {"coordinator"}
    assert (await model_group.press("仍按原分工执行")).agents == ["legal", "pricing", "coordinator"]


@pytest.mark.parametrize("said", [{"answer": "我看不到天气。"}, "我看不到天气。"])
async def test_an_off_topic_message_gets_one_brief_answer(model_group, model, said):
    model.will_say({"agent": "nobody"}, said)
    exchange = await model_group.send("今天天气怎么样", mention=True)
    assert (exchange.text, exchange.model_calls) == ("【主持人】\n我看不到天气。", 2)


async def test_tools_leave_a_call_for_each_step_and_for_the_summing_up(model_group, model):
    model.will_say(STEPS, scores(others=90))
    model.default = lambda body: Call("search", {"query": "估值"}) if body.get("tools") else "值9.9亿。"
    exchange = await model_group.send(CALL, mention=True)
    assert exchange.agents == ["coordinator", "legal", "pricing", "coordinator"]
    assert exchange.model_calls == 6 and "9.9亿（未核实）" in exchange.replies[-1].text


async def test_a_single_part_needs_no_plan_and_names_who_answered(model_group, model):
    model.will_say({"steps": STEPS["steps"][:1]}, scores(others=90))
    exchange = await model_group.send(CALL, mention=True)
    assert exchange.agents == ["legal"] == [exchange.decision.agent]


async def test_agent_turns_are_capped_and_a_press_runs_the_rest(model_group, model):
    model.will_say({"steps": [{"agent": "legal", "task": f"问题{n}"} for n in range(40)]}, scores(others=90))
    exchange = await model_group.send(CALL, mention=True)
    assert (exchange.agents.count("legal"), exchange.model_calls) == (6, 8)
    assert "最多 12 步" in exchange.text
    model.will_say(scores(others=90))
    assert (await model_group.press("继续执行")).agents == ["legal"] * 6 + ["coordinator"]


async def test_paid_answers_survive_a_failure_and_are_not_paid_for_again(model_group, model):
    model.will_say(STEPS, scores(others=90), "权属清晰", DOWN)
    exchange = await model_group.send(CALL, mention=True)
    assert "权属清晰" in exchange.text and "pricing" not in exchange.agents
    await model_group.restart()
    model.will_say("估值偏高", DOWN)
    assert "估值偏高" in (await model_group.press("继续执行")).text
    finished = await model_group.press("继续执行")
    assert (finished.agents, finished.model_calls) == (["coordinator"], 1)
    assert "权属清晰" in model.prompts[-1]


async def test_a_garbled_split_falls_back_on_the_clauses(model_group, model):
    model.will_say('{"steps": [{"agent"', scores(others=90))
    exchange = await model_group.send("主持人，抵押怎么解除？折现率怎么取？", mention=True)
    assert exchange.agents == ["coordinator", "legal", "pricing", "coordinator"]


@pytest.mark.parametrize(
    "text",
    [
        "主持人，抵押怎么解除？折现率怎么取？",
        "主持人，分析一下抵押风险和估值",
        "Coordinator, how do we release the mortgage? Which discount rate fits the valuation?",
    ],
)
async def test_with_no_model_it_splits_by_clauses(group, text):
    exchange = await group.send(text, mention=True)
    assert exchange.agents == ["coordinator", "legal", "pricing", "coordinator"]
    assert any(notice in exchange.replies[-1].text for notice in ("未配置模型", "No model"))


async def test_with_no_model_and_no_expert_it_says_what_can_be_asked(group):
    exchange = await group.send("今天天气怎么样", mention=True)
    assert exchange.agents == ["coordinator"]
    assert "没有对口的专家" in exchange.text and "法务风控" in exchange.text


async def test_the_library_answers_what_is_in_no_experts_field(group):
    await group.panel.services.library.add("食堂.md", "# 食堂\n\n红烧肉每周三供应。".encode(), CHAT)
    exchange = await group.send("红烧肉哪天供应", mention=True)
    assert exchange.agents == ["coordinator"] and "每周三" in exchange.text


async def test_a_plan_waits_for_its_button_and_each_step_reads_the_last(model_group, model):
    model.will_say(STEPS, scores(others=90), "权属清晰")
    plan = await model_group.send("/plan 评估这个项目")
    assert (plan.decision.agent, plan.model_calls) == ("plan-first", 1)
    assert "1. 权属有无障碍 → 法务风控" in plan.text
    assert (await model_group.press("执行计划")).agents == ["legal", "pricing", "coordinator"]
    assert "权属清晰" in model.prompts[3]
    assert not {"legal", "pricing"} & set((await model_group.press("执行计划")).agents)


async def test_a_plan_names_no_agent_that_does_not_exist(model_group, model):
    steps = [{"agent": "ghost", "task": "抵押怎么解除"}, {"agent": "nobody", "task": "去现场盖章"}]
    model.will_say({"steps": steps})
    text = (await model_group.send("/plan 解押")).text
    assert "抵押怎么解除 → 法务风控" in text and "去现场盖章 → 没有对口的专家" in text


async def test_with_no_model_a_plan_runs_on_the_word_next(group):
    plan = await group.send("/plan 先做尽调，再估值，最后准备申报材料")
    assert "未配置模型" in plan.text
    assert (await group.send("下一步")).agents == ["due_diligence", "pricing", "filing", "coordinator"]


async def test_a_step_whose_agent_was_disabled_since_is_left_out(group):
    await group.send("/plan 先做尽调，再估值")
    await group.send("/skill disable pricing", admin=True)
    exchange = await group.press("执行计划")
    assert "pricing" not in exchange.agents and "已停用" in exchange.text


@pytest.mark.parametrize(("goal", "said"), [("", "请写上目标"), ("学做红烧肉", "找不到对口的专家")])
async def test_a_plan_needs_a_goal_in_the_field(group, goal, said):
    exchange = await group.send(f"/plan {goal}")
    assert said in exchange.text and not exchange.buttons
