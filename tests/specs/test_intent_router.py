"""The intent router's specification: rules, the threshold table, the model, the fallback."""

import asyncio

import pytest

from tests.support.routing import decide, shipped_router
from tests.support.scripted_model import ScriptedModel
from yuanzhuo.config.routing import RouterSettings
from yuanzhuo.core.language import Lang
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.routing.decision import Candidate, ChatRules, Query
from yuanzhuo.routing.keywords.thresholds import table_row
from yuanzhuo.routing.model_layer import ask_model

VAGUE = "这事儿靠谱不"
EXTENSIONS = {
    "docx": "docx doc",
    "pdf": "pdf",
    "pptx": "pptx ppt",
    "xlsx": "xlsx xls csv",
    "code-analysis": "py js ts",
    "config-validation": "json yml yaml",
    "knowledge-explorer": "md",
}
COMMANDS = {
    "/plan": "plan-first",
    "/verify": "verification-loop",
    "/skill": "skill-curator",
    "/create-skill": "skill-forge",
    "/create_skill": "skill-forge",
    "/academic": "academic-forge",
    "/agent": "ai-agent-architect",
    "/gemini": "gemini-cli-integration",
}


@pytest.mark.parametrize(
    ("suffix", "agent"), [(s, a) for a, all_ in EXTENSIONS.items() for s in all_.split()]
)
def test_a_file_goes_by_its_extension(suffix, agent):
    for name in (f"报告.{suffix}", f"v1.2 FINAL.{suffix.upper()}"):
        decision = decide("估值怎么算", file_name=name)
        assert (decision.action, decision.agent, decision.layer) == ("answer", agent, "rule")


@pytest.mark.parametrize(("command", "agent"), COMMANDS.items())
def test_a_command_goes_to_its_skill_and_beats_a_file(command, agent):
    for text in (command, f"{command}@some_bot 估值", f"／{command[1:].upper()}估值"):
        decision = decide(text, file_name="a.pdf", host="legal")
        assert (decision.agent, decision.layer, decision.candidates[0].agent) == (agent, "rule", agent)


@pytest.mark.parametrize("text", ["/planet", "/agents", "see /plan"])
def test_commands_match_whole_words(text):
    assert decide(text).action == "silent"


@pytest.mark.parametrize("text", ["继续", "然后呢", "下一步", "繼續！", "然后呢？", "Go on."])
def test_continuing_inherits_the_last_agent_while_there_is_one(text):
    decision = decide(text, previous="filing")
    assert (decision.agent, decision.layer) == ("filing", "rule")
    assert decide(text).action == "silent"


def test_continuing_inherits_only_as_a_whole_message():
    assert decide("我们继续开会", previous="filing").action == "silent"
    assert decide("下一步询价区间怎么定", previous="filing").agent == "pricing"


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        *[(scores, "route") for scores in ((50, 49), (90, 5), (30, 19), (45,))],
        *[(scores, "ask") for scores in ((50, 50), (45, 36), (29, 20))],
        *[(scores, "model") for scores in ((45, 35), (30, 20), (29, 5), (0, 0), (8, 7), (25,), ())],
    ],
)
def test_the_threshold_table(scores, outcome):
    ranking = [Candidate(f"a{n}", score) for n, score in enumerate(scores)]
    assert table_row(ranking, RouterSettings(), Lang.EN).outcome == outcome


def test_keywords_give_the_best_three_and_say_what_decided():
    decision = decide("折现率一般取多少？", lang=Lang.EN)
    assert (decision.action, decision.agent, decision.layer) == ("answer", "pricing", "keyword")
    scores = [score for _, score in decision.candidates]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)
    assert "折现率" in decision.matched
    assert f"{scores[0]} ≥ 50" in decision.reason


def test_close_scores_ask_the_person():
    doubting = RouterSettings(direct_score=100, lead_score=100, clarify_gap=60)
    decision = decide("抵押分红", ChatRules(router=doubting), addressed=True)
    assert (decision.action, decision.agent) == ("clarify", None)
    assert set(decision.choices) == {"legal", "operations"}


def test_a_short_trigger_is_not_matched_loosely():
    decision = decide("我一定去")
    assert (decision.action, decision.matched) == ("silent", ())


def test_no_match_falls_back_on_the_coordinator_only_when_addressed():
    decision = decide(VAGUE, addressed=True)
    assert (decision.agent, decision.layer, decision.confident) == ("coordinator", "fallback", False)
    assert decide(VAGUE).action == "silent"


@pytest.mark.parametrize("text", ["今天天气怎么样", "你叫什么名字", "随便说点啥", "Who are you?"])
def test_addressed_small_talk_goes_to_no_expert(text):
    assert decide(text, addressed=True).layer == "fallback"


async def asked(model, *, addressed=True, rules=ChatRules()):  # noqa: B008
    router = shipped_router().for_chat(rules)
    return await ask_model(router.decide(Query(VAGUE, True)), Query(VAGUE, addressed), router, model)


@pytest.mark.parametrize(
    "answer",
    [
        '{"agent": "due_diligence"}',
        '```json\n{"agent": "due_diligence"}\n```',
        r'{"agent": "due\_diligence"}',
        r'{"agent": "due\u005fdiligence"}',
        '好的：{"skill_id": "Due-Diligence"}',
        '{"agent": "尽职调查"}',
        r"`due\_diligence`",
        "```\ndue_diligence\n```",
    ],
)
async def test_the_models_choice_is_read_however_it_is_wrapped(answer):
    model = ScriptedModel(answer)
    decision = await asked(model)
    assert (decision.agent, decision.layer) == ("due_diligence", "model")
    assert [(prompt.user, prompt.deadline) for prompt in model.prompts] == [(VAGUE, 3)]


@pytest.mark.parametrize(
    "answer",
    [
        '{"agent": "astrologer"}',
        '{"agent": ["legal"]}',
        "not legal",
        "{",
        "pdf",
        ModelError(Failure.UNAVAILABLE),
    ],
)
async def test_an_unusable_choice_keeps_the_fallback_after_one_call(answer):
    decision = await asked(ScriptedModel(answer))
    assert (decision.action, decision.agent, decision.layer) == ("answer", "coordinator", "fallback")


async def test_the_model_cannot_choose_a_disabled_agent():
    model = ScriptedModel({"agent": "legal"})
    assert (await asked(model, rules=ChatRules(disabled=frozenset({"legal"})))).agent == "coordinator"
    assert "- legal:" not in model.prompts[0].system


async def test_nobody_is_silence_unless_addressed():
    assert (await asked(ScriptedModel({"agent": "nobody"}), addressed=False)).action == "silent"
    assert (await asked(ScriptedModel({"agent": "nobody"}))).agent == "coordinator"


async def test_a_model_that_hangs_is_given_up_on():
    class Hanging:
        async def complete(self, prompt):
            await asyncio.Event().wait()

    decision = await asked(Hanging(), rules=ChatRules(router=RouterSettings(model_seconds=0.01)))
    assert decision.layer == "fallback"


async def test_a_settled_decision_costs_no_call():
    router, query = shipped_router().for_chat(ChatRules()), Query("折现率一般取多少？")
    decision = router.decide(query)
    assert await ask_model(decision, query, router, ScriptedModel()) is decision
