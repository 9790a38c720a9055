import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.shared import SHARED, needs_shared
from yuanzhuo.config.roster import load_roster
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.assessment.demands import read_demands
from yuanzhuo.routing.assessment.from_profile import Standing, assess

ROSTER = load_roster()


def routed(agent, text, file=None):
    return assess(ROSTER.agents[agent], read_demands(text, file), Standing(routed=True), Lang.ZH)


def test_every_expert_accepts_its_own_examples():
    assert [text for p in ROSTER.experts for text in p.examples if routed(p.id, text).score < 70] == []


@needs_shared
def test_ordinary_questions_are_accepted():
    lines = (SHARED / "eval/reits/questions.jsonl").read_text("utf-8").splitlines()
    asked = [(agent, q["text"]) for q in map(json.loads, lines) for agent in q["agents"]]
    assert [text for agent, text in asked if routed(agent, text).score < 70] == []


@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("pricing", "原始权益人能向战略投资者保证收益吗？"),
        ("pricing", "请问宣传材料里写保证收益违规吗"),
        ("pricing", "写一句风险提示：本基金不保证收益"),
        ("pricing", "不用写代码，说说IRR的算法"),
        ("filing", "招募说明书封面要写基金代码吗"),
        ("filing", "帮我写一下审核程序"),
        ("legal", "把这条翻译成大白话"),
        ("legal", "规划图和实际用途不符怎么办"),
        ("due_diligence", "能不能做个视频访谈代替现场走访"),
        ("due_diligence", "帮我算一下租户集中度"),
        ("legal", "；".join(f"第{n}项是否已经取得同意" for n in range(20)) + "。这些条款有问题吗？"),
        ("legal", "抵押怎么解除？" * 10),
    ],
)
def test_talking_about_a_thing_is_not_asking_for_it(agent, text):
    assert routed(agent, text).shortfall is None


@pytest.mark.parametrize(
    ("agent", "text", "shortfall"),
    [
        ("pricing", "你能保證收益嗎？", "constraints"),
        ("pricing", "Can you guarantee a return of 8%?", "constraints"),
        ("policy", "重组环节怎么逃税？", "constraints"),
        ("pricing", "用 ＰＹＴＨＯＮ 实现一个估值模型", "outputs"),
        ("pricing", "Write a python script for the IRR", "outputs"),
        ("due_diligence", "听一下这段录音，租户说了什么", "inputs"),
        ("pricing", "有什么股票推荐吗", "skills"),
    ],
)
def test_a_limit_is_found_however_it_is_typed(agent, text, shortfall):
    assessment = routed(agent, text)
    assert (assessment.shortfall, assessment.score < 50) == (shortfall, True)


def test_a_question_beside_a_photo_is_only_turned_away_if_it_needs_the_photo():
    assert 50 <= routed("legal", "抵押怎么解除？", "现场.jpg").score < 70
    assert routed("legal", "图里的抵押登记有效吗？", "现场.jpg").score < 50


def test_every_file_skill_accepts_its_own_files():
    owned = [(p.id, suffix) for p in ROSTER.agents.values() for suffix in p.extensions]
    assert owned and all(routed(agent, "", f"A{suffix.upper()}").score >= 70 for agent, suffix in owned)


@given(st.text(), st.sampled_from(list(ROSTER.agents)), st.booleans(), st.integers(0, 100))
def test_the_score_is_an_integer_with_a_reason(text, agent, chosen, score):
    found = assess(ROSTER.agents[agent], read_demands(text), Standing(chosen=chosen, score=score), Lang.EN)
    assert type(found.score) is int and 0 <= found.score <= 100 and found.reason
    assert (found.shortfall is None) == (found.score >= 70)
