"""What the reader must get right, or else ask about."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, calculate
from yuanzhuo.domain_agents.reits.fields import CHOICES_IN_CHINESE, Missing, Unread
from yuanzhuo.domain_agents.reits.scoring import judge
from yuanzhuo.domain_agents.reits.sentences.follow_ups import updated
from yuanzhuo.domain_agents.reits.sentences.reading import read

BASE = "首年现金流8000万，增长2%，30年，折现率6.5%"
CASES = Path(__file__).parents[4] / "benchmarks/wordings/cases.jsonl"


def answer(name, first, *later):
    values = read(CALCULATORS[name], first).values
    for message in later:
        values = updated(values, read(CALCULATORS[name], message, earlier=values).values)
    return calculate(name, values)


def statuses(name, *words):
    return {check["rule"]: check["status"] for check in answer(name, *words).data["checks"]}


@pytest.mark.parametrize(
    ("messages", "value"),
    [
        ([BASE, "现金流下降10%呢"], 116_184),
        ([BASE, "现金流打九折"], 116_184),
        ([BASE, "现金流下降20%", "现金流下降10%"], 116_184),
        ([BASE, "现金流下降10%", "现金流再下降10%"], 104_565),
        ([BASE, "现金流下降10%", "现金流8000万"], 129_093),
        ([BASE, "折现率加100bp", "折现率加50bp"], 121_927),
        ([BASE, "我们模型里是年中折现"], 133_222),
        ([BASE, "按5%的cap rate呢"], 160_000),
        (["两栋楼，每栋现金流4000万，增长2%，30年，折现率6.5%"], 129_093),
        (["两栋楼现金流分别是3000万和5000万，增长2%，30年，折现率6.5%"], 129_093),
        (["现金流8000万，20年，折现率6%，第10年大修花3000万"], 90_084),
        (["收入9000万，运营成本2200万，资本性支出400万，增长2%，38年，折现率7.5%"], 100_547),
        (["NOI 6700万，cap rate 5.5%，估值多少"], 121_818),
        ([f"{BASE}，持股50%"], 64_546),
        ([f"老师好，麻烦算下苏州纳米城二期的估值：{BASE}，谢谢"], 129_093),
        ([f"张江光大园，{BASE}"], 129_093),
        ([f"算一下“滨江一号”的估值，{BASE}"], 129_093),
    ],
)
def test_a_valuation(messages, value):
    assert round(answer("dcf", *messages).data["value"]) == value


def test_a_sale_at_a_loss_is_below_the_price():
    assert answer("irr", "投资10亿，每年分红6000万，5年后亏1亿卖出").data["irr"] == approx(0.0416, abs=5e-5)


@pytest.mark.parametrize(
    "rent", ["租金每平每月60元", "租金60元每平", "每平米每年租金720元", "租金60元/平/月"]
)
def test_a_rent_for_a_square_metre_is_no_cash_flow(rent):
    with pytest.raises(UserError):
        answer("dcf", f"可租面积10万平，{rent}，20年，折现率7%")


def test_the_value_of_a_square_metre():
    assert answer("dcf", f"{BASE}，建筑面积10万平米").data["value_per_sqm"] == approx(12_909.29, abs=0.01)


def test_two_years_yields_against_the_hurdle():
    words = "评估值10.5亿，2027年可供分配4200万，2028年4400万，国债1.85%，分派率够不够"
    found = answer("yield", words).data
    assert [*found["yields"], found["hurdle"]] == approx([0.04, 0.0419, 0.0335], abs=5e-5)
    assert [statuses("yield", kind + words)["yield"] for kind in ("", "产业园，", "高速，")] == [
        "missing",
        "pass",
        "missing",
    ]


@pytest.mark.parametrize(
    "words",
    [
        "我们占一半", "后十年减半", "每年减少200万", "一共增长30%", "从第3年开始",
        "3年后的估值是多少", "有两个这样的项目", "已扣除资本性支出400万",
        "资本性支出共3000万", "不要按年中折现", "一期值多少", "折现率7%", "大修3000万", "上海那栋空置",
        "腰斩的项目", "每月增长1%", "but the anchor tenant leaves",
        "永续增长3%", "市场每年下降2%", "银行4%", "我们认为7%", "管理人拿1%",
    ],
)  # fmt: skip
@pytest.mark.parametrize("layout", ["{base}，{words}", "{words}，{base}"])
def test_words_that_may_matter_give_no_figure(words, layout):
    with pytest.raises(UserError):
        answer("dcf", layout.format(base=BASE, words=words))


@pytest.mark.parametrize(
    "change",
    ["现金流增长10%呢", "下降10%呢", "租金下降10%", "折现率提高10%", "前三年现金流打七折", "现金流降到90%"],
)
def test_a_change_that_may_be_meant_two_ways_is_asked(change):
    with pytest.raises(Missing):
        answer("dcf", BASE, change)


@given(st.integers(0, 4), st.sampled_from(["减半", "不含税", "3000万", "5%", "除外", "翻番后", "except"]))
def test_no_clause_can_be_added_unnoticed(at, extra):
    clauses = BASE.split("，")
    clauses.insert(at, extra)
    try:
        found = answer("dcf", "，".join(clauses))
    except UserError:
        return
    assert round(found.data["value"]) != 129_093


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("去年开业 土地使用权还有32年", "track_record"),
        ("一期运营6年，二期刚投运", "track_record"),
        ("计划运营20年", "track_record"),
        ("运营3年左右", "track_record"),
        ("除了消防验收其他合规手续齐备", "permits"),
        ("手续齐全，就差竣工备案", "permits"),
        ("权属清晰还没核实", "title"),
        ("需要权属清晰", "title"),
        ("帮我查一下权属清晰", "title"),
        ("据说权属清晰，无抵押", "unencumbered"),
        ("土地无抵押，但是项目公司股权质押给了信托", "unencumbered"),
        ("抵押应该可以解除", "unencumbered"),
        ("评估值不到10亿", "size"),
        ("如果评估值12亿", "size"),
        ("估计权属清晰", "title"),
        ("停车场无抵押", "unencumbered"),
        ("集团净利润3000万", "earnings"),
    ],
)
def test_a_condition_a_doubt_or_an_exception_is_no_pass_and_is_listed(words, rule):
    found = answer("eligibility", words)
    assert statuses("eligibility", words)[rule] != "pass"
    issue = next(issue for issue in found.data["issues"] if issue["rule"] == rule)
    assert issue["article"] in found.text.split("问题清单")[1]


def test_an_appraisal_in_another_currency_settles_nothing():
    assert statuses("eligibility", "产业园，评估值10.5亿港元")["size"] == "missing"


@pytest.mark.parametrize(("months", "status"), [(37, "pass"), (36, "missing"), (35, "fail")])
def test_the_month_of_opening_decides_the_third_year(months, status):
    year, month = divmod(date.today().year * 12 + date.today().month - 1 - months, 12)
    assert statuses("eligibility", f"{year}年{month + 1}月投运")["track_record"] == status


@pytest.mark.parametrize("period", ["半年报显示", "季报", "这次"])
def test_part_of_a_year_is_not_called_a_yield(period):
    assert "未年化" in answer("yield", f"市值30亿，{period}可供分配6000万").text


@pytest.mark.parametrize("opening", ["不对", "不好意思打错了", "保守一点"])
def test_a_correction_may_say_that_it_is_one(opening):
    assert round(answer("dcf", BASE, f"{opening}，折现率7%").data["value"]) == 121_927


def test_several_assets_are_appraised_together():
    assert "✅ 通过｜首发评估值" in (text := answer("eligibility", "两个仓评估值分别是6.1亿和5.3亿").text)
    assert "11.40 亿元" in text


def test_a_doubt_is_settled_by_the_next_message():
    assert statuses("eligibility", "土地抵押给了银行", "抵押发行后会解除")["unencumbered"] == "pass"
    assert statuses("eligibility", "消防验收还没办", "已取得主管部门的合规说明")["permits"] == "pass"


def test_words_about_no_one_condition_withhold_every_verdict():
    with pytest.raises(Unread) as unread:
        answer("eligibility", "评估值6亿，权属清晰，以上都是卖方口头说的")
    assert not {"✅", "❌"} & set(unread.value.zh)


def test_an_offer_is_tested_by_its_own_rules():
    toll = "高速公路，总份额5亿份，原始权益人51%，发行价8元，可供分配3.6亿、3.7亿，国债1.8%"
    assert statuses("offering", toll)["yield"] == "missing"
    assert "max_price" not in answer("offering", toll).data
    private = "定向扩募，发售4000万份，原始权益人20%，发行价4元，投资人{}人"
    assert statuses("offering", private.format(12)) == {"sponsor": "pass", "investors": "pass"}
    assert statuses("offering", private.format(36))["investors"] == "fail"


def test_leverage_names_both_caps_as_second_hand():
    found = answer("leverage", "总资产50亿，净资产42亿，再借6亿的话")
    assert [found.data[key] for key in ("assets_to_nav", "headroom", "acquisition_debt_cap")] == approx(
        [56 / 42, 2.8, 8.4]
    )
    assert "二手资料" in found.text


def test_no_request_of_the_tuning_half_gets_a_wrong_answer():
    cases = [
        case for line in CASES.read_text("utf-8").splitlines() if (case := json.loads(line))["half"] == "tune"
    ]
    outcomes = []
    for case in cases:
        try:
            reply = answer(case["tool"], *(text.removeprefix("/calc dcf") for text in case["say"])).text
        except UserError as error:
            reply = error.zh
        outcomes.append(judge(case, reply))
    assert "wrong" not in outcomes
    assert outcomes.count("right") >= 75


@pytest.mark.parametrize(
    ("case", "reply", "outcome"),
    [
        ({"figures": [1.290928e9], "checks": {}}, "DCF 估值：129,092.80 万元\n\n输入：…", "right"),
        (
            {"figures": [1.290928e9], "checks": {}},
            "DCF 估值：64,546.43 万元\n\n129,092.80 万元\n\n输入：…",
            "wrong",
        ),
        ({"figures": [0.0416], "checks": {}}, "还缺：买入价", "asked"),
        ({"figures": [], "checks": {}}, "内部收益率 IRR：4.16%", "wrong"),
        ({"figures": [], "checks": {"title": False}}, "✅ 通过｜权属清晰并有权属证明：据你所述", "wrong"),
        ({"figures": [], "checks": {"title": True}}, "❓ 缺数据｜权属清晰并有权属证明：请给出", "asked"),
    ],
)
def test_the_judge(case, reply, outcome):
    assert judge(case, reply) == outcome


@pytest.mark.parametrize("each", ["每栋月现金流500万", "每栋每月现金流500万", "每栋满租后现金流500万"])
def test_a_count_multiplies_whatever_stands_between_each_and_its_figure(each):
    values = read(CALCULATORS["dcf"], f"两栋楼，{each}，15年，折现率7%").values
    assert values["cash_flow"][0].value == 10_000_000


def test_money_raised_is_not_taken_for_units():
    with pytest.raises(Unread, match="募集5亿"):
        answer("offering", "募集5亿，原始权益人认购30%")
    assert read(CALCULATORS["offering"], "募集5亿份，原始权益人认购30%").is_whole


def test_every_choice_can_be_shown_in_chinese():
    choices = {word for each in CALCULATORS.values() for field in each.fields for word in field.choices}
    assert {word for word in choices if not word.isdigit()} == CHOICES_IN_CHINESE.keys()
