"""Flows as people describe them in a sentence."""

import pytest
from pytest import approx

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.catalogue import calculate
from yuanzhuo.domain_agents.reits.sentences.requests import recognise


def answer(text):
    request = next(recognise(text, addressed=True))
    return calculate(request.calculator.name, request.understood.values).data


def annuity(flow, years, rate=0.06):
    return flow * (1 - (1 + rate) ** -years) / rate


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("每月租金净收入500万，20年", annuity(6000, 20)),
        ("每季度现金流2000万，20年", annuity(8000, 20)),
        ("现金流8000万，2026年到2045年", annuity(8000, 20)),
        ("现金流8000万，已运营5年，剩余25年", annuity(8000, 25)),
        ("特许经营期限30年，还剩22年，年现金流8000万", annuity(8000, 22)),
        ("第一年8000万，20年", annuity(8000, 20)),
        ("每半年现金流4000万，20年", annuity(8000, 20)),
        ("日均净收入20万，20年", annuity(7300, 20)),
        ("现金流8000万，每年年初收到，20年", annuity(8000, 20) * 1.06),
        ("去年现金流8000万，增长2%，1年", 8160 / 1.06),
        ("10年后收回5000万", 5000 / 1.06**10),
        ("一个污水处理厂，特许经营权剩余20年，每年稳定收8000万", annuity(8000, 20)),
        ("刚跟评估师聊完，他们给的现金流是8000万一年，可以运营20年", annuity(8000, 20)),
        ("园区位于成都，现金流8000万，长期增长率0%，剩余年期20年，帮我估一下", annuity(8000, 20)),
    ],
)
def test_a_valuation(words, value):
    assert answer(f"{words}，折现率6%，算估值")["value"] == approx(value)


@pytest.mark.parametrize(
    ("text", "flows"),
    [
        ("投入1000万，3年后收回1500万，IRR多少", [-10, 0, 0, 15]),
        ("投资1,000万，三年后收回1,500万，算IRR", [-10, 0, 0, 15]),
        ("10亿买入3年后15亿卖出算IRR", [-10, 0, 0, 15]),
        ("10亿买入，3年后15亿卖出，求IRR", [-10, 0, 0, 15]),
        ("Invest 100m and get back 150m after 3 years. What's the IRR?", [-10, 0, 0, 15]),
        ("投资10亿，每年分红5000万，第3年末12亿卖出，IRR多少", [-10, 0.5, 0.5, 12.5]),
        ("投资10亿，持有3年，每年分5000万，3年后12亿卖出，IRR多少", [-10, 0.5, 0.5, 12.5]),
        ("投资10亿，前3年每年1亿，后2年每年5亿，IRR多少", [-10, 1, 1, 1, 5, 5]),
        ("投资10亿，第1年3亿，第2年收回9亿，算IRR", [-10, 3, 9]),
        ("投资10亿，前2年每年1亿，之后每年4亿，共5年，IRR多少", [-10, 1, 1, 4, 4, 4]),
        ("投资10亿，前2年每年1亿，之后每年2亿，第4年末8亿卖出，IRR多少", [-10, 1, 1, 2, 10]),
        ("投资10亿，第一年1亿，第二年2亿，第三到五年每年3亿，IRR多少", [-10, 1, 2, 3, 3, 3]),
        ("投资10亿，每年分红5000万，3年后按原价退出，IRR多少", [-10, 0.5, 0.5, 10.5]),
        ("投资10亿，每年分红5000万，持有3年，到期收回本金，IRR多少", [-10, 0.5, 0.5, 10.5]),
        ("成本10亿，每年4亿，3年，算IRR", [-10, 4, 4, 4]),
    ],
)
def test_a_rate_of_return(text, flows):
    rate = answer(text)["irr"]
    assert sum(flow / (1 + rate) ** year for year, flow in enumerate(flows)) == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("现金流8000万，前5年增长3%，30年，折现率6%", "growth from year 6"),
        ("现金流8000万，2026-2030年增长3%，2031年起2%，30年，折现率6%", "did not understand"),
        ("现金流8000万，增长2%，之后增长1%，30年，折现率6%", "which years"),
        ("建设期2年，每年现金流8000万，折现率6%", "did not understand"),
        ("现金流8000万，20年半，折现率6%", "whole number"),
        ("现金流8000万，剩余18年6个月，折现率6%", "whole number"),
        ("现金流8000万美元，残值5亿元，20年，折现率6%", "currencies"),
        ("现金流8000万，20年，折现率按10年期国债+400bp", "did not understand"),
        ("现金流8000万，20年，折现率LPR+200bp", "did not understand"),
        ("现金流8000万，20年，折现率2%+1.2×5%", "did not understand"),
        ("第3年起每年现金流2亿，共10年，折现率6%", "did not understand"),
        ("现金流8000万，20年，单价每月90元，折现率6%", "did not understand"),
        ("现金流8000万，20年，日均车流量3万辆，折现率6%", "did not understand"),
        ("现金流8000万，20年，每月运营成本50万，折现率6%", "did not understand"),
        ("现金流8000万，20年，今年初签的租约，已过培育期，折现率6%", "did not understand"),
        ("现金流8000万，出租率95%，20年", "did not understand"),
        ("现金流8000万，20年，折现率6%，永续增长2%", "did not understand"),
        ("现金流8000万，租约还剩5年，土地期限30年，折现率6%", "did not understand"),
        ("现金流8000万以下，20年，折现率6%", "did not understand"),
        ("cash flow 500m over 10 years, discount rate 6%", "did not understand"),
        ("NOI 8000万，资本化率5%，20年", "give the discount rate"),
    ],
)
def test_what_would_be_misread_is_asked(words, cause):
    with pytest.raises(UserError, match=cause):
        answer(f"{words}，帮我算估值")


def value_of(flows, rate=0.06):
    return sum(flow / (1 + rate) ** year for year, flow in enumerate(flows, 1))


STEPPED = [100, 110, 121, 127.05, 133.4025]


@pytest.mark.parametrize(
    ("words", "flows"),
    [
        ("现金流100万，前3年增长10%，之后5%，5年", STEPPED),
        ("首年现金流100万 前三年每年增长10% 后2年每年增长5%", STEPPED),
        ("现金流100万，第2到3年按10%增长，第4年起增速降至5%，5年，其他不变", STEPPED),
        ("cash flow 100m, growing 10% for 3 years then 5%, 5 years", STEPPED),
        ("cash flow 100m, 10% growth for the first 3 years and 5% thereafter, 5 years", STEPPED),
        ("cash flow 100m growing 10% for 3 years", [100, 110, 121]),
        ("现金流100万，2026到2028年每年增长10%", [100, 110, 121]),
        ("现金流100万，增长10%，第3年起不再增长，4年", [100, 110, 110, 110]),
        ("现金流100万，增长率前2年10%、之后每年下降10%，4年", [100, 110, 99, 89.1]),
        ("现金流100万，前2年不增长，之后增长10%，4年", [100, 100, 110, 121]),
        ("现金流100万，租金每2年递增10%，5年", [100, 100, 110, 110, 121]),
        ("第1年50万，第2年100万，之后每年增长10%，共4年", [50, 100, 110, 121]),
        ("前2年每年100万，之后每年增长10%，共4年", [100, 100, 110, 121]),
    ],
)
def test_growth_in_stages(words, flows):
    assert answer(f"算估值：{words}，折现率6%")["value"] == approx(value_of(flows))


@pytest.mark.parametrize(
    "words",
    [
        "折现率国债1.8%+420bp",
        "折现率=无风险利率2.5%加风险溢价3%加流动性溢价0.5%",
        "国债1.8%，折现率按10年期国债加420个基点",
        "按国债1.8%+420bp折现",
        "折现率6.5%下浮50bp",
        "折现率1.8%+4.2%=6%",
        "discount rate 1.8% + 420bps",
    ],
)
def test_a_discount_rate_given_as_a_sum(words):
    request = next(recognise(f"算估值：现金流8000万，20年，{words}", addressed=True))
    assert request.understood.unused == []
    assert calculate("dcf", request.understood.values).data["value"] == approx(annuity(8000, 20))


@pytest.mark.parametrize(
    ("growth", "change", "shown"),
    [
        ("增长2%", "折现率加50bp", "折现率 6% +50bp = 6.50%"),
        ("增长2%", "折现率下调1个点", "= 5.00%"),
        ("增长2%", "折现率改成7%，其他不变", "年增长率 2.00%"),
        ("增长2%", "增长率提高1个百分点", "年增长率 3.00%"),
        ("增长2%", "不增长呢", "年增长率 0.00%"),
        ("增长2%", "5年后不增长", "第 2 年起 2.00%，第 6 年起 0.00%"),
        ("前5年增长3%", "之后增长2%", "第 2 年起 3.00%，第 6 年起 2.00%"),
        ("前5年增长3%，之后2%", "增长率改成1%", "年增长率 1.00%"),
        ("增长2%", "现金流加500万", "8000万 +500万 = 8,500.00 万元"),
    ],
)
async def test_a_next_message_changes_a_figure_by_so_much(group, growth, change, shown):
    await group.send(f"帮我算估值：现金流8000万，{growth}，20年，折现率6%")
    assert shown in (await group.send(change)).text


def test_two_rates_are_asked_about_and_not_taken_for_a_refusal_to_calculate():
    with pytest.raises(UserError, match="did not understand"):
        answer("现金流8000万，20年，折现率6%和7%分别算一下估值")


def test_a_running_cost_is_no_purchase_price():
    found = answer("收入1亿，成本3000万，20年，折现率6%，帮我算估值")
    assert (found["value"], "npv" in found) == (approx(annuity(7000, 20)), False)


def test_a_rise_in_receivables_lowers_the_distributable_amount():
    data = answer("净利润1000万，折旧500万，利息0，所得税0，应收增加300万，应付减少200万，算可供分配金额")
    assert data["distributable"] == 1000


@pytest.mark.parametrize("text", ["IRR 5%算高还是低？", "剩余年限只有15年的高速，DCF估值要注意什么"])
async def test_a_concept_with_a_stray_figure_costs_one_model_call(model_group, text):
    sent = await model_group.send(text)
    assert (sent.model_calls, sent.agents, sent.files) == (1, ["pricing"], [])


def test_words_in_passing_change_neither_the_kind_of_asset_nor_the_stage():
    text = "新能源产业园，有可扩募资产，评估值5亿，分派率4%、4%，国债1.8%，符合发行条件吗"
    statuses = [check["status"] for check in answer(text)["checks"]]
    assert (statuses[0], statuses[3]) == ("fail", "pass")  # the size, and the rental yield
