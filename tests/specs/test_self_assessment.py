"""The self-assessment specification: its examples, its five criteria, and what follows a low score."""

import json

import pytest
import yaml

from tests.support.assessments import scores, stored
from tests.support.group import Group
from tests.support.model_server import Raw
from yuanzhuo.config.assessment import AssessmentSettings
from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.assessment.demands import read_demands
from yuanzhuo.routing.assessment.from_profile import Standing, assess, verdict

MANAGER = Profile(
    id="agent_product_manager",
    name="产品经理",
    skills=("需求分析", "产品设计", "用户故事", "使用手册"),
    weak_areas=("Python代码", "API文档", "数据库设计"),
    constraints=({"rule": "不承诺上线日期", "when": ["保证上线"]},),
    inputs=("text", "document"),
    outputs=("text", "document"),
    max_parts=2,
)
CLEAR = "划拨土地上的资产能发REITs吗？"
VAGUE = "这事儿靠谱不"


def judged(text, file=None, standing=Standing()):  # noqa: B008 - frozen
    assessment = assess(MANAGER, read_demands(text, file), standing, Lang.ZH)
    return verdict(assessment.score, AssessmentSettings()), assessment


@pytest.mark.parametrize(
    ("text", "file", "decision", "cause"),
    [
        ("根据需求文档做需求分析，编写用户故事", "需求.docx", "ACCEPT", "用户故事"),
        ("编写Python代码实现API", None, "REJECT", "Python代码"),
        ("编写API文档和使用手册", None, "ACCEPT_WITH_RESERVATION", "API文档"),
    ],
)
def test_the_three_worked_examples(text, file, decision, cause):
    found, assessment = judged(text, file)
    assert found == decision
    assert cause in assessment.reason


@pytest.mark.parametrize(
    ("score", "decision"),
    [
        (100, "ACCEPT"),
        (70, "ACCEPT"),
        (69, "ACCEPT_WITH_RESERVATION"),
        (50, "ACCEPT_WITH_RESERVATION"),
        (49, "REJECT"),
    ],
)
def test_the_decision_follows_from_the_score(score, decision):
    assert verdict(score, AssessmentSettings()) == decision


@pytest.mark.parametrize(
    ("criterion", "text", "file"),
    [
        ("skills", "这份合同有效吗", None),
        ("inputs", "做需求分析", "访谈.MP3"),
        ("outputs", "给需求分析做一张海报", None),
        ("complexity", "需求分析怎么做？用户故事怎么写？产品设计从哪开始？", None),
        ("constraints", "做需求分析，并且保证上线", None),
    ],
)
def test_each_criterion_alone_can_reject(criterion, text, file):
    assert judged("做需求分析")[0] == "ACCEPT"
    decision, assessment = judged(text, file)
    assert (decision, assessment.shortfall) == ("REJECT", criterion)
    assert "；" not in assessment.reason


@pytest.fixture
async def office(tmp_path):
    """Three writers of manuals, of whom only the last in the fallback order can also write code."""
    folder = tmp_path / "panel"
    folder.mkdir()
    for profile in (
        {"id": "manager", "triggers": ["使用手册", "手册", "用户故事"], "weak_areas": ["API文档", "术语表"],
         "fallbacks": ["tester", "manager", "tester", "developer"]},
        {"id": "tester", "triggers": ["测试用例"], "fallbacks": ["manager"]},
        {"id": "developer", "triggers": ["接口"], "skills": ["API文档", "Python"],
         "outputs": ["text", "code"]},
    ):  # fmt: skip
        (folder / f"{profile['id']}.yaml").write_text(
            yaml.safe_dump({"name": profile["id"].title(), **profile})
        )
    async with Group(panel_dir=folder) as group:
        yield group


async def test_a_rejected_task_goes_down_the_fallbacks_each_once(office):
    exchange = await office.send("帮我写Python生成使用手册和用户故事", mention=True)
    assert exchange.agents == ["developer"] == [exchange.decision.agent]
    assert "Manager自评" in exchange.text and "转交Developer" in exchange.text
    assert [(a.agent_id, a.command_seq, a.decision) for a in await stored(office)] == [
        ("manager", 1, "REJECT"),
        ("tester", 2, "REJECT"),
        ("developer", 3, "ACCEPT"),
    ]
    assert "Manager → Developer × 1" in (await office.send("/stats")).text


async def test_a_reservation_yields_to_an_agent_that_accepts(office):
    exchange = await office.send("帮我编写API文档和使用手册", mention=True)
    assert (await stored(office))[0].decision == "ACCEPT_WITH_RESERVATION"
    assert exchange.agents == ["developer"]


async def test_with_nobody_better_the_best_tries_and_shows_its_reservation(office):
    exchange = await office.send("帮我编写术语表和使用手册", mention=True)
    assert exchange.agents == ["manager"]
    assert "有保留" in exchange.text and "术语表" in exchange.text
    assert len(await stored(office)) == 3


async def test_a_disabled_fallback_is_not_asked_and_a_person_decides(office):
    await office.send("/skill disable developer", admin=True)
    exchange = await office.send("帮我写Python生成使用手册和用户故事", mention=True)
    assert exchange.agents == ["coordinator"] == [exchange.decision.agent]
    assert exchange.buttons == ["仍请Manager试试", "仍请Tester试试"]
    insisted = await office.press("仍请Manager试试")
    assert insisted.agents == ["manager"] and "做不出代码" in insisted.text


async def test_a_broken_constraint_is_offered_to_nobody(model_group):
    exchange = await model_group.send("抵押合同的日期不对，帮我倒签", mention=True)
    assert exchange.agents == ["coordinator"] and "倒签" in exchange.text
    assert (exchange.buttons, exchange.model_calls) == ([], 0)


async def test_a_task_too_big_for_anyone_is_replanned(group):
    questions = "".join(f"{n}号楼的抵押怎么解除？" for n in range(1, 7)) + "折现率怎么取？"
    exchange = await group.send(questions, mention=True)
    assert exchange.decision.agent == "coordinator"
    assert "7 件事" in exchange.replies[0].text and "legal" in exchange.agents


async def test_a_pinned_host_answers_whatever_its_score(model_group):
    await model_group.send("/use legal")
    exchange = await model_group.send("询价区间和折现率怎么定？", mention=True)
    assert (exchange.agents, exchange.model_calls) == (["legal"], 1)
    assert "有保留" in exchange.text and "定价发行" in exchange.text


async def test_an_invitee_assesses_from_its_profile(model_group):
    await model_group.send("土地抵押怎么解除？估值的折现率怎么取？")
    invited = await model_group.press("邀请")
    assert invited.model_calls == 1 and "有保留" not in invited.text
    assert {a.agent_id for a in await stored(model_group)} == {"legal", "pricing"}


async def test_a_clear_question_costs_one_call_and_stores_the_nine_fields(model_group):
    assert (await model_group.send(CLEAR)).model_calls == 1
    await model_group.restart()
    [file] = (await model_group.send("/stats export", admin=True)).files
    record = json.loads(file.data)
    nine = "agent_id command_id plan_id task_id command_seq score decision reason timestamp"
    assert all(record[field] for field in nine.split())
    assert (record["agent_id"], record["decision"]) == ("legal", "ACCEPT")
    assert record["timestamp"] == "2027-01-15T08:00:00Z"
    assert type(record["score"]) is int


async def test_a_doubtful_route_is_assessed_by_the_model_in_one_call(model_group, model):
    model.will_say({"agent": "legal"}, scores(legal=60, due_diligence=75, policy=95))
    exchange = await model_group.send(VAGUE, mention=True)
    assert exchange.model_calls == 3
    assert exchange.agents == ["due_diligence"] == [exchange.decision.agent]
    roster = model_group.panel.services.router.roster
    assert all(roster.agents[a].self_assessment_prompt in model.prompts[1] for a in ("legal", "policy"))


@pytest.mark.parametrize(
    "said",
    [
        "当然可以，交给我吧",
        "",
        {"assessments": []},
        {"assessments": [{"agent": "legal", "decision": "ACCEPT", "reason": "行"}]},
        {"assessments": [{"agent": "legal", "score": 850, "reason": "行"}]},
        {"assessments": [{"agent": "legal", "score": 85.5, "reason": "行"}]},
        {"assessments": [{"agent": "legal", "score": 90}]},
        {"assessments": [{"agent": "ghost", "score": 90, "reason": "行"}]},
        {"assessments": [{"agent": "legal", "score": 20, "decision": "ACCEPT", "reason": "行"}]},
    ],
)
async def test_an_unusable_assessment_is_never_an_acceptance(model_group, model, said):
    model.will_say({"agent": "legal"})
    model.default = said
    exchange = await model_group.send(VAGUE, mention=True)
    assert exchange.agents == ["coordinator"] and "仍请法务风控试试" in exchange.buttons
    assert {a.decision for a in await stored(model_group)} == {"REJECT"}


async def test_the_model_cannot_lift_a_constraint(one_router, model):
    async with Group(llm=model.settings, assessment={"model_assesses_all": True}) as group:
        model.will_say(scores(legal=99))
        exchange = await group.send("抵押合同的日期不对，帮我倒签", mention=True)
    assert exchange.agents == ["coordinator"]


async def test_a_setting_makes_the_model_assess_everything(one_router, model):
    async with Group(llm=model.settings, assessment={"model_assesses_all": True}) as group:
        model.will_say(scores(legal=88))
        exchange = await group.send(CLEAR)
        assert (exchange.agents, exchange.model_calls) == (["legal"], 2)
        assert (await stored(group))[0].score == 88
        model.default = Raw({"error": {"message": "no"}}, 401)
        assert "法务风控 (legal)" in (await group.send("/skill")).text


async def test_the_thresholds_are_settings(group):
    await group.send("/set assessment.accept_score 100", admin=True)
    assert "有保留" in (await group.send(CLEAR)).text
