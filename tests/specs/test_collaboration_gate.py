"""Every example of the collaboration gate's specification, with the shipped profiles."""

import pytest

from tests.support.routing import decide, shipped_router
from yuanzhuo.config.routing import GREETINGS, GateSettings
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.gate.gate import confidence

EXPERTS = ("legal", "policy", "due_diligence", "filing", "pricing", "operations")
POLICY = "最新发布的REITs监管政策对市场有什么影响？"
PRICING = "这个REITs项目应该如何定价？需要考虑哪些财务和运营因素？"
TITLE = "这个项目的资产权属是否清晰？法律风险如何？现金流稳定性如何？"
TWO_FIELDS = "抵押没解除怎么办？折现率取多少？"


def verdict(text, host="legal", blacklist=GREETINGS, **settings):
    router = shipped_router().for_chat(ChatRules(gate=GateSettings(**settings), blacklist=blacklist))
    return router.invitation(Query(text, lang=Lang.EN), host)


def test_the_defaults_are_the_specifications():
    gate = GateSettings()
    assert (gate.min_question_length, gate.min_keyword_match) == (5, 3)
    assert (gate.min_confidence, gate.min_words_for_analysis, gate.min_overlap) == (0.5, 2, 2)


@pytest.mark.parametrize(
    ("matched", "keywords", "expected"),
    [(3, 3, 0.76), (3, 8, 0.51), (5, 10, 0.8), (8, 8, 1.0), (1, 2, 0.32), (0, 0, 0)],
)
def test_the_formula(matched, keywords, expected):
    assert confidence(matched, keywords) == pytest.approx(expected)


@pytest.mark.parametrize("clause_invites", [True, False])
@pytest.mark.parametrize(
    ("text", "host", "invited"),
    [
        (POLICY, "legal", {"policy"}),
        (PRICING, "pricing", {"due_diligence", "operations"}),
        (TITLE, "due_diligence", {"legal"}),
    ],
)
def test_examples_that_invite(text, host, invited, clause_invites):
    decision = decide(text, ChatRules(gate=GateSettings(clause_invites=clause_invites)), host=host)
    assert (decision.action, decision.agent) == ("answer", host)
    assert set(decision.invite) == invited


def test_a_complex_question_may_invite_a_related_expert():
    decision = decide("这个REITs项目的资产权属、法律风险、财务状况如何？")
    assert {decision.agent, *decision.invite} >= {"legal", "due_diligence"}


@pytest.mark.parametrize("host", [None, *EXPERTS])
@pytest.mark.parametrize(
    "text",
    [
        *("你好", "在吗", "在吗？", "你好吗", "在不在", "法律", "风险", "法律风险", "项目风险"),
        *("这个项目有风险吗", "这个项目有风险吗？", "这个项目的法律风险有哪些", "这个项目的法律风险有哪些？"),
    ],
)
def test_examples_that_do_not_invite_still_get_an_answer(text, host):
    decision = decide(text, addressed=True, host=host)
    assert (decision.action, decision.invite) == ("answer", ())


@pytest.mark.parametrize("text", [*GREETINGS, "Ｈｅｌｌｏ！", "你好，你好～", "謝謝！再見", "你好 在吗？"])
def test_layer_1_stops_greetings_but_not_courtesy(text):
    assert verdict(text).reason.startswith("layer 1")
    assert decide(text, addressed=True).greeting
    assert decide(text).action == "silent"


@pytest.mark.parametrize("text", ["你好，请问估值怎么算", "this"])
def test_a_message_that_only_holds_a_greeting_is_not_one(text):
    assert not verdict(text).reason.startswith("layer 1")
    assert not decide(text, addressed=True).greeting


def test_the_blacklist_can_be_extended_and_cut():
    longer = (*GREETINGS, "请问", "咨询一下", "我想问", "介绍一下", "说说")
    assert not verdict("你好，我想问").reason.startswith("layer 1")
    assert verdict("你好，我想问", blacklist=longer).reason.startswith("layer 1")
    assert verdict(f"请问{POLICY}", blacklist=longer).invite == ("policy",)
    assert verdict("你好", blacklist=()).reason.startswith("layer 2")


def test_layer_2_counts_characters():
    assert verdict("你好吗").reason == "layer 2: too few characters (3 < 5)"
    assert not verdict("这个项目有风险吗").reason.startswith("layer 2")


def test_layer_3_counts_words_with_compounds_split():
    assert verdict("风险", min_question_length=0).reason == "layer 3: too few keywords (1 < 2)"
    assert verdict("项目风险", min_question_length=0).reason.startswith("layer 4")


def test_layer_4_wants_three_matches():
    assert verdict("风险和法律呢", "due_diligence").reason.endswith("(2 < 3)")
    assert verdict("法律风险合规", "due_diligence").invite == ("legal",)


def test_layer_5_fails_matches_that_are_lost_among_other_words():
    diluted = "法律风险合规，昨天 朋友 电话 晚上 喜欢 音乐 学校 医生"
    assert verdict(diluted, "due_diligence").reason == ("layer 5: too little confidence (0.469 < 0.5)")


def test_host_and_invitee_must_overlap():
    text = "询价、回拨、折现率"
    assert "overlap" in verdict(text).reason
    assert verdict(text).invite == ()
    assert verdict(text, min_overlap=0).invite == ("pricing",)


def test_the_stricter_and_looser_settings():
    strict = {
        "min_question_length": 8,
        "min_keyword_match": 4,
        "min_confidence": 0.6,
        "min_words_for_analysis": 3,
    }
    loose = {
        "min_question_length": 4,
        "min_keyword_match": 2,
        "min_confidence": 0.4,
        "min_words_for_analysis": 1,
    }
    assert verdict("关于法律风险合规的问题", "due_diligence").invite == ("legal",)
    assert verdict("关于法律风险合规的问题", "due_diligence", **strict).invite == ()
    assert verdict("风险合规", "due_diligence").invite == ()
    assert "legal" in verdict("风险合规", "due_diligence", **loose).invite


def test_clauses_in_different_fields_invite_unless_switched_off():
    decision = decide(TWO_FIELDS)
    assert {decision.agent, *decision.invite} == {"legal", "pricing"}
    assert verdict(TWO_FIELDS, clause_invites=False).invite == ()
    assert verdict(TWO_FIELDS, min_question_length=50).invite == ()


def test_listed_subjects_count_as_clauses_but_compared_ones_do_not():
    decision = decide("这个项目 法律风险 和估值怎么看")
    assert {decision.agent, *decision.invite} == {"legal", "pricing"}
    assert decide("扩募和询价有什么区别").invite == ()


def test_a_disabled_expert_is_never_invited():
    assert (
        decide(POLICY, ChatRules(disabled=frozenset({"policy"})), host="legal", addressed=True).invite == ()
    )
