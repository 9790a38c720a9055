"""When the panel speaks and who does: chatter, names, pins, follow-ups, lessons, a chat's own agents."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.routing import decide, shipped_router
from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.routing import RouterSettings
from yuanzhuo.routing.decision import ChatRules, Lesson

CARBON = Profile(id="carbon", name="双碳顾问", triggers=("碳排放", "绿电", "ESG"))


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("厂房被法院查封了还能入池吗", "legal"),
        ("估值怎么算？", "pricing"),
        ("你好，请问估值怎么算", "pricing"),
        ("扩募有什么条件", "operations"),
        ("酒店能不能发", "policy"),
        ("地铁可以发吗", "policy"),
        ("这个IRR算高还是低？", "pricing"),
        ("首年现金流8000万，增长2%，30年，折现率6.5%，算估值", "pricing"),
        ("现金流-1000,300,400,500，求IRR", "pricing"),
        ("市价3.2 净值2.8 算P/NAV", "pricing"),
        ("整理一份尽调清单", "due_diligence"),
        ("基金经理换人了要不要发公告", "operations"),
        ("划拨地直接出租，合同效力有问题吧", "legal"),
        ("核对一下这份季报的可供分配金额", "operations"),
        ("用刚才的文件算IRR", "pricing"),
        ("开个新故事吧", "story"),
        ("continue the story", "story"),
        ("明天要汇报，想问下战配比例的下限是多少", "pricing"),
        ("这个项目有风险吗？", "legal"),
        ("帮我拆解一下这项任务，分给各位专家", "coordinator"),
        ("廠房被法院查封了還能入池嗎", "legal"),
        ("ＩＲＲ和分派率有什么区别？", "pricing"),
        ("可供分配金鹅怎么算", "operations"),
        ("What discount rate suits a logistics park?", "pricing"),
        ("帮我写一个发生在灯塔里的悬疑故事", "story"),
    ],
)
def test_a_question_in_our_fields_is_answered_unasked(text, agent):
    assert decide(text).agent == agent


@pytest.mark.parametrize(
    "text",
    [
        "估值报告发你邮箱了吗",
        "招募说明书我改完了",
        "IRR算出来没",
        "分派率4.2%，算是不错了",
        "模型在我这，算IRR的那页有点乱",
        "法律意见书啥时候给我",
        *("酒店能不能开发票", "酒店能退吗", "地铁能到吗", "报告能发吗", "文件能发吗"),
        "晚上吃什么？",
        "车险理赔要多久？",
        "👍",
        "",
        "王总，估值那个会几点开",
    ],
)
def test_other_talk_is_met_with_silence_and_a_reason(text):
    decision = decide(text)
    assert (decision.action, decision.agent, len(decision.candidates)) == ("silent", None, 3)
    assert decision.reason


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("明天要见银行，项目公司的土地抵押还没解除，股权转让协议能不能先签？", "legal"),
        ("租户只肯给合同复印件，尽调时租金收入的真实性还能怎么核查", "due_diligence"),
        ("询价区间是按评估值定，还是参考可比REITs的溢价率来定", "pricing"),
        ("划拨用地没补出让金就转让，违不违规", "legal"),
        ("What discount rate would you use for a REIT that owns a hotel?", "pricing"),
    ],
)
def test_a_case_set_out_in_an_experts_words_is_answered_whatever_else_it_mentions(text, agent):
    assert decide(text).agent == agent


@pytest.mark.parametrize(
    "text", ["权属核查没什么问题", "询价区间不怎么宽", "扩募方案谁都没意见", "函证没剩几份", "质押解除办完了"]
)
def test_a_statement_gets_silence_even_with_a_question_word_in_it(text):
    assert decide(text).action == "silent"


@pytest.mark.parametrize(
    ("text", "experts"),
    [
        ("土地抵押能不能解除、折现率取多少合适", {"legal", "pricing"}),
        ("项目公司被起诉了，败诉风险有多大，要不要马上公告", {"legal", "operations"}),
        ("扩募是不是必须开持有人大会，表决比例多少", {"operations"}),
        ("土地抵押怎么解除，一般要多久", {"legal"}),
    ],
)
def test_a_short_clause_invites_only_with_a_word_of_another_field(text, experts):
    decision = decide(text)
    assert {decision.agent, *decision.invite} == experts


def test_typos_are_forgiven_in_long_terms_only():
    assert "可供分配金额" in decide("可供分配金鹅怎么算").matched
    assert "valuation" in decide("how is the valuaton done").matched
    assert "irr" not in decide("look in the mirror").matched


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("请政策解读看看这条", "policy"),
        ("請政策解讀看看這條", "policy"),
        ("请政策解渎看看这条", "policy"),
        ("@法务风控 折现率取多少", "legal"),
        ("法务风控，折现率取多少？", "legal"),
        ("定价发行你怎么看", "pricing"),
        ("这条麻烦存续期运营帮忙分析一下", "operations"),
        ("请主持人总结一下", "coordinator"),
        ("有请存续期运营", "operations"),
        ("法务风控来一下", "legal"),
        ("定价专家 这个你熟", "pricing"),
        ("ask pricing about this", "pricing"),
        ("Can the legal expert take a look at this?", "legal"),
    ],
)
def test_an_agent_is_summoned_by_name_even_past_a_pin(text, agent):
    decision = decide(text, host="filing")
    assert (decision.agent, decision.layer, decision.chosen) == (agent, "rule", True)


@pytest.mark.parametrize(
    "text",
    [
        *("政策解读那篇文章不错", "申报材料，我放桌上了", "申报材料帮我打印一下", "尽职调查终于做完了"),
        *("我已经让法务看看了", "请法务的同事来盖章", "主持人今天穿得真好看", "请申报材料组明天到场"),
        *(
            "申报材料你先改着",
            "存续期运营那章你来写",
            "定价发行你写完了吗",
            "I will ask legal about it tomorrow",
        ),
    ],
)
def test_talk_about_a_name_summons_nobody(text):
    assert decide(text).action == "silent"


def test_a_pinned_host_answers_what_the_panel_would_and_no_more():
    decision = decide("折现率一般取多少？", host="legal")
    assert (decision.agent, decision.chosen, decision.candidates[0].agent) == ("legal", True, "pricing")
    assert decide("这事儿靠谱不", host="legal", addressed=True).agent == "legal"
    assert decide("估值报告发你邮箱了吗", host="legal").action == "silent"
    assert decide("折现率一般取多少？", host="gone").agent == "pricing"


@pytest.mark.parametrize(
    "text",
    [
        "那要怎么解决呢？",
        "能举个例子吗",
        "为什么？",
        "一般要多久",
        "详细说说",
        "还有别的办法吗",
        "再具体一点",
        "Why is that?",
        "含税吗",
        "你确定吗",
        "那我该怎么办",
        "你能举个例子吗",
        *("太啰嗦了", "高速的呢", "第二点没看懂", "太高了吧", "and toll roads?"),
        "我问的是发行之前",
        "把它改成表格",
        "这和你前面说的对不上",
        "Too long, make it shorter.",
    ],
)
def test_the_askers_follow_up_stays_but_not_another_members(text):
    assert decide(text, previous="legal", follow_up=True).agent == "legal"
    assert decide(text, previous="legal").action == "silent"


@pytest.mark.parametrize(
    "text",
    [
        "好的谢谢",
        "明白了",
        "那中午吃什么？",
        "那我先去开会了",
        "小王你那边怎么样了？",
        "那明天几点出发",
        "今天星期几",
        "这个我不太懂呢",
        *("你说的对", "还在改呢", "人呢", "等着呢"),
        "这个你要不要",
        "哪里有我的份啊",
        "麻烦把评估师拉进群",
        "孙律这个您怎么看",
        "小王你整理成表格发我",
    ],
)
def test_the_askers_other_talk_is_no_follow_up(text):
    assert decide(text, previous="legal", follow_up=True).action == "silent"


@pytest.mark.parametrize("addressed", [True, False])
@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("高速公路最长能收费多少年？", "legal"),
        ("商场的租户提前退租，合同里没写赔偿，我们该怎么办", "legal"),
        ("需要准备哪些材料？", "due_diligence"),
        ("最坏的情况下会有什么后果？", "due_diligence"),
    ],
)
def test_only_a_question_with_its_own_subject_leaves_the_last_agent(text, agent, addressed):
    assert decide(text, previous="due_diligence", follow_up=True, addressed=addressed).agent == agent


@pytest.mark.parametrize("addressed", [True, False])
def test_a_follow_up_that_is_clearly_anothers_goes_there(addressed):
    assert (
        decide("那折现率一般取多少？", previous="legal", follow_up=True, addressed=addressed).agent
        == "pricing"
    )


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("帮我倒签一份租赁合同", "legal"),
        ("那合同呢", "pricing"),
        ("不对吧", "pricing"),
        ("今天天气怎么样", "coordinator"),
    ],
)
def test_a_reply_to_the_bot_stays_unless_it_is_a_new_subject(text, agent):
    assert decide(text, previous="pricing", follow_up=True, addressed=True).agent == agent


def test_thanks_in_reply_to_the_bot_is_a_courtesy():
    assert decide("好的，谢谢啦", previous="legal", follow_up=True, addressed=True).greeting


def test_a_disabled_experts_questions_go_to_nobody_unless_addressed():
    rules = ChatRules(disabled=frozenset({"pricing", "plan-first", "coordinator"}))
    assert decide("折现率一般取多少？", rules).action == "silent"
    decision = decide("折现率一般取多少？", rules, addressed=True)
    assert decision.agent == "coordinator"
    assert len(decision.candidates) == 3
    assert "pricing" not in dict(decision.candidates)
    assert decide("/plan 发行", rules).agent == "coordinator"
    assert decide("继续", rules, previous="pricing").action == "silent"


def test_eagerness_moves_the_line_for_speaking_unasked():
    texts = [
        "折现率",
        "估值怎么样",
        "折现率一般取多少？",
        "分红呢",
        "这个要披露吗",
        "合同有问题吗",
        "抵押的事咋样了",
        "风险大吗",
        "申报难吗",
    ]
    low, normal, high = (
        {t for t in texts if decide(t, ChatRules(router=RouterSettings(eagerness=level))).action != "silent"}
        for level in ("low", "normal", "high")
    )
    assert low <= normal <= high
    assert low < high


def test_a_lesson_fixes_the_same_and_close_messages_in_that_chat_only():
    rules = ChatRules(lessons=(Lesson("老地方那个事儿有说法了吗", "filing"),))
    for text in ("老地方那个事儿有说法了吗", "請問，老地方那個事兒有說法了嗎？", "老地方的事有说法了没"):
        assert (decide(text, rules).agent, decide(text, rules).layer) == ("filing", "rule")
        assert decide(text).action == "silent"
    assert decide("老地方见", rules).action == "silent"


def test_a_lesson_on_how_to_do_a_thing_does_not_cover_whether_it_is_done():
    rules = ChatRules(lessons=(Lesson("会员卡怎么退", "legal"),))
    assert decide("会员卡想退掉怎么弄", rules).agent == "legal"
    assert decide("会员卡退了吗", rules).action == "silent"


def test_a_lesson_for_nobody_silences_unless_addressed():
    rules = ChatRules(lessons=(Lesson("产业园项目的折现率一般取多少", None),))
    assert decide("产业园项目折现率一般取多少呢？", rules).action == "silent"
    assert decide("产业园项目折现率一般取多少呢？", rules, addressed=True).agent == "pricing"
    assert decide("询价区间怎么定", rules).agent == "pricing"


def test_a_lesson_does_not_capture_another_experts_question_of_the_same_shape():
    rules = ChatRules(lessons=(Lesson("我想知道一个项目的抵押通常怎么安排", "filing"),))
    assert decide("我想知道一个项目的询价通常怎么安排", rules).agent == "pricing"


def test_the_latest_lesson_wins_and_one_for_a_removed_agent_is_ignored():
    lessons = (Lesson("老地方见", "legal"), Lesson("老地方见！", "policy"), Lesson("老地方见", "gone"))
    assert decide("老地方见", ChatRules(lessons=lessons)).agent == "policy"


def test_an_added_agent_is_routable_at_once_in_its_chat_only():
    rules = ChatRules(added=(CARBON,))
    for text in (
        "园区的碳排放怎么核算？",
        "绿电怎么买",
        "esg报告要披露什么",
        "请双碳顾问看看",
        "帮我分析一下碳排放",
    ):
        assert decide(text, rules).agent == "carbon"
        assert decide(text).agent != "carbon"
    assert decide("ESG报告发你邮箱了吗", rules).action == "silent"
    assert decide("折现率一般取多少？", rules).agent == "pricing"
    assert "carbon" in shipped_router().for_chat(rules).roster.agents
    assert "carbon" not in shipped_router().roster.agents


def test_an_added_agent_learns_from_its_examples_too():
    office = Profile(
        id="office", name="行政助理", triggers=("报销",), examples=("年假没休完可以顺延到明年吗",)
    )
    rules = ChatRules(added=(office,))
    assert decide("年假没休完能顺延到明年吗？", rules).agent == "office"
    assert decide("报销的标准是什么", rules).agent == "office"


def test_equal_rules_share_a_router():
    assert shipped_router().for_chat(ChatRules(added=(CARBON,))) is shipped_router().for_chat(
        ChatRules(added=(CARBON,))
    )


def test_a_question_after_a_long_paste_is_still_heard():
    paste = "本基金通过专项计划持有项目公司全部股权，项目位于华东某市，建成于二〇一六年，共有六栋楼。" * 90
    assert decide(paste + "抵押没解除能转让吗？", addressed=True).action != "silent"
    assert decide(paste).action == "silent"


PIECES = st.sampled_from(
    ["估值", "抵押", "请", "政策解读", "看看", "？", "，", "/plan", "@", "继续", "你好", " ", "IRR", "\n"]
)


@given(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), st.booleans(), st.booleans())
def test_any_text_gets_a_well_formed_decision(text, addressed, follow_up):
    decision = decide(text, addressed=addressed, previous="legal", follow_up=follow_up)
    assert not (addressed and decision.action == "silent")
    assert (decision.agent is not None) == (decision.action == "answer")
    assert decision.agent not in decision.invite
    scores = [score for _, score in decision.candidates]
    assert len(scores) == 3
    assert 100 >= scores[0] >= scores[1] >= scores[2] >= 0
    assert decision == decide(text, addressed=addressed, previous="legal", follow_up=follow_up)
