"""Whether a message is in the panel's field at all, and what follows for terse questions and follow-ups."""

from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.support.routing import decide, shipped_router
from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import DATA, load_roster
from yuanzhuo.config.routing import RouterSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.chat_router import ChatRouter
from yuanzhuo.routing.decision import ChatRules, Lesson, Query
from yuanzhuo.routing.router import Router


@pytest.mark.parametrize(
    "text",
    [
        "大佬们，npu跑模型，参数是放到内存里吗",
        "那么对于一个初学者来说，练琴的时候一般有哪些要求，应该怎么安排自己的时间？",
        "请问这种情况下球员转会需要满足什么条件？",
    ],
)
def test_a_well_formed_question_in_other_words_gets_silence(text):
    decision = decide(text)
    assert decision.action == "silent"
    assert decision.evidence < 100


@pytest.mark.parametrize(
    ("text", "agents"),
    [
        ("写字楼能发吗", {"policy", "filing"}),
        ("产业园REITs估值方法", {"pricing"}),
        ("508001最近分红多少", {"pricing", "operations"}),
        ("中金普洛斯现在什么价", {"pricing"}),
        ("高速REITs分派率排名", {"pricing"}),
        ("REITs下午几点收盘", {"pricing"}),
        ("REITs的涨跌停板是几个点", {"pricing"}),
    ],
)
def test_terse_questions_codes_and_short_names_are_heard(text, agents):
    assert decide(text).agent in agents


def test_a_code_is_a_whole_number():
    assert "508001" in decide("508001怎么样").matched
    assert "508001" not in decide("单号75080012怎么样").matched


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("麻烦尽职调查帮忙瞧一眼这个园区。", "due_diligence"),
        ("劳驾法务风控把这段过一遍", "legal"),
        ("辛苦定价发行给估个数", "pricing"),
        ("想听听政策解读的意见", "policy"),
        ("这份合同，法务风控你觉得呢", "legal"),
        ("找申报材料捋捋时间表", "filing"),
        ("麻烦申报材料发我一下", None),
        ("我去找法务聊聊", None),
    ],
)
def test_a_summons_is_known_by_its_shape(text, agent):
    decision = decide(text)
    assert (decision.agent, decision.chosen) == (agent, bool(agent))


@pytest.mark.parametrize(
    "text", ["深交所呢", "审计报告有效期呢", "我们模型里是年中折现", "现金流打九折", "抵押发行后会解除"]
)
def test_a_subject_or_a_fact_straight_after_an_answer_is_a_follow_up(text):
    assert decide(text, previous="legal", follow_up=True).agent == "legal"
    assert decide(text, previous="legal", follow_up=True, strayed=True).action == "silent"


@pytest.mark.parametrize("text", ["估值报告定稿了", "底稿已归档", "小猫呢", "这家店的面不错"])
def test_news_and_other_subjects_are_no_follow_up(text):
    assert decide(text, previous="legal", follow_up=True).action == "silent"


def test_after_straying_only_the_fields_words_follow_up():
    assert decide("为什么？", previous="legal", follow_up=True, strayed=True).action == "silent"
    assert decide("那抵押怎么解除？", previous="legal", follow_up=True, strayed=True).agent == "legal"


@pytest.mark.parametrize(
    ("taught", "reworded", "other"),
    [
        ("停车证怎么办理", "我想办个停车证，要走什么流程", "停车场满了吗"),
        ("班车路线在哪里查", "哪儿能看到班车的线路", "班车的路线改了"),
        ("How do I reset my badge?", "what is the way to get my badge reset", "I lost my badge"),
    ],
)
def test_a_lesson_carries_over_to_a_rewording(taught, reworded, other):
    rules = ChatRules(lessons=(Lesson(taught, "operations"),))
    assert decide(reworded).action == "silent"
    assert decide(reworded, rules).agent == "operations"
    assert decide(other, rules).action == "silent"


def test_a_hosts_small_agent_is_heard_beside_the_large_ones():
    insurance = Profile(id="insurance", name="保险顾问", triggers=("免赔额",), examples=("免赔额定多少合适",))
    router = Router(load_roster().plus([insurance])).for_chat(ChatRules())
    assert router.decide(Query("免赔额一般怎么定")).agent == "insurance"
    assert router.decide(Query("折现率一般怎么定")).agent == "pricing"


WORDS = "估值 故事 请 政策解渎 政解策读 看看 吗 怎么 继续 你好 @ 天气 IRR 老地方"
PIECES = st.sampled_from(WORDS.split())


@given(st.lists(PIECES | st.text(max_size=3), max_size=8).map("".join), st.sampled_from(["low", "high"]))
def test_leaving_early_changes_no_outcome(text, eagerness):
    rules = ChatRules(RouterSettings(eagerness=eagerness), lessons=(Lesson("老地方", "legal"),))
    router, query = shipped_router().for_chat(rules), Query(text, previous="legal")
    quick = router.decide(replace(query, ranked=False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ChatRouter, "_outside_the_field", lambda *_: None)
        full = router.decide(query)
    assert (quick.action, quick.agent) == (full.action, full.agent)
    assert router.decide(query).candidates == full.candidates


@pytest.mark.parametrize("path", sorted(DATA.glob("[wrc]*/*.yaml")), ids=lambda path: path.name)
def test_the_shipped_files_need_no_libyaml(path):
    assert yaml.load(path.read_bytes(), yaml.SafeLoader)


def test_an_impossible_date_in_a_profile_is_named(tmp_path):
    (tmp_path / "a.yaml").write_text("id: a\nname: A\ndescription: 2026-02-30\n")
    with pytest.raises(UserError, match=r"a\.yaml.*day is out of range"):
        load_roster(tmp_path)
