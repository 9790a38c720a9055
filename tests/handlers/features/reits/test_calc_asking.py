"""A request that was not wholly understood, with a model and without."""

import json
import re

import pytest

from tests.support.model_server import Call
from yuanzhuo.handlers.features.reits.calc.running import Calculation

BASE = "帮我算估值：现金流8000万，20年，折现率6%"
PROJECT = "有个物流园，去年开业，土地抵押给了银行，消防验收还没拿到，评估值12亿，能不能发？"


async def test_it_shows_what_it_read_and_computes_once_confirmed(group):
    asked = await group.send(f"{BASE}，地段很一般")
    assert "没读懂：“地段很一般”" in asked.text and "首年现金流 8000万" in asked.text
    assert "91,759" not in asked.text and not asked.files
    assert not (await group.send("确认", user="8")).replies
    await group.restart()
    confirmed = await group.press("确认，按已读到的算")
    assert "没有计入：“地段很一般”" in confirmed.text and "91,759.37" in confirmed.text
    assert [file.name for file in (await group.press("导出 Excel", user="8")).files] == ["dcf.xlsx"]


async def test_only_a_correction_of_those_words_lets_it_compute(group):
    await group.send(f"{BASE}，第10年换电梯3000万")
    assert "没读懂：“第10年换电梯3000万”" in (await group.send("折现率6%")).text
    assert "90,084.19" in (await group.send("第10年支出3000万")).text
    assert "没读懂" in (await group.send("出租率掉到80%呢")).text
    assert "90,084.19" in (await group.send("确认")).text


async def test_a_file_is_no_answer_to_words_that_were_not_understood(group):
    await group.send(f"{BASE}，地段很一般")
    sent = await group.send(file=("租户.csv", "楼,租金\nA,1\nB,2\n".encode()), mention=True)
    assert "租户.csv" in sent.text and "没读懂" not in sent.text


async def test_an_addressed_list_of_inputs_is_asked_for_the_rest(group):
    assert "还缺：折现率" in (await group.send("DCF估值，首年现金流8650万，年限38年", mention=True)).text


@pytest.mark.parametrize("words", ["前三年现金流打七折", "第一年现金流少1000万", "不要按年中折现"])
async def test_no_part_of_a_change_that_was_left_out_takes_effect(group, words):
    assert "没读懂" in (await group.send(f"{BASE}，{words}")).text
    assert "DCF 估值：91,759.37" in (await group.send("确认")).text


async def test_talk_beside_an_open_calculation_is_left_alone(group):
    await group.send("/calc leverage 总资产150亿 净资产100亿")
    for text in ("确认", "那个项目做了3年了", "预算5万", "我们有30个人"):
        assert not (await group.send(text)).replies


async def test_a_paragraph_ends_in_its_issues(group):
    issues = (await group.send(PROJECT)).text.split("问题清单：\n")[1].splitlines()
    articles = ("第十三条第（三）项", "第十二条第（五）项", "第十二条第（六）项")
    assert all(article in line for article, line in zip(articles, issues, strict=False))
    assert "✅ 通过｜没有抵押" in (await group.send("抵押发行后会解除")).text


async def test_a_model_reads_what_the_reader_cannot_and_the_result_stays_open(model_group, model):
    inputs = {"cash_flow": "8000万", "years": "20", "rate": "6%", "one_off": "第10年 -3000万"}
    model.will_say(Call("dcf", inputs), "换电梯已计入。")
    assert "90,084.19" in (await model_group.send(f"{BASE}，第10年换电梯3000万", mention=True)).text
    again = await model_group.send("第10年支出0")
    assert (again.model_calls, "91,759.37" in again.text) == (0, True)
    await model_group.send("出租率掉到80%呢")
    assert "dcf cash_flow=8000万 years=20 rate=6%" in json.dumps(
        model.requests[-1], ensure_ascii=False, default=str
    )


async def test_a_model_is_given_the_check_of_a_paragraph(model_group, model):
    model.will_say("主要障碍是运营年限。")
    sent = await model_group.send(PROJECT, mention=True)
    assert "问题清单" in sent.text and "主要障碍" in sent.text
    assert "第十二条第（六）项" in json.dumps(model.requests[-1], ensure_ascii=False, default=str)


async def test_the_deal_record_fills_what_a_request_leaves_out(group):
    for entry in ("折现率7%", "折现率6%", "租约还有3年", "评估值13亿，权属清晰", "权属其实还有争议"):
        await group.send(f"/deal add {entry}")
    sent = await group.send("帮我算估值：现金流8000万，20年")
    assert re.search(r"取自项目记录：#\d 折现率 6%\n", sent.text) and "91,759.37" in sent.text
    checked = (await group.send("/calc eligibility")).text
    assert "✅ 通过｜首发评估值" in checked and "✅ 通过｜权属" not in checked


def test_a_record_of_the_first_release_is_upgraded_and_keeps_its_types():
    stored = {
        "name": "dcf",
        "typed": {"cash_flow": "8000万", "growth": "1-5/1@3%; 6-/1@2%", "timing": "mid"},
        "at": 1,
    }
    opened = Calculation.model_validate_json(json.dumps(stored))
    assert [stage.last for stage in opened.values["growth"]] == [5, None]
    assert Calculation.model_validate_json(opened.model_dump_json()) == opened


async def test_a_valuation_can_be_asked_for_from_the_record(group):
    for fact in ("首年现金流8000万", "剩余年限20年", "折现率6%"):
        await group.send(f"记一下：{fact}", mention=True)
    assert "91,759.37" in (await group.send("用记录里的数做个DCF估值", mention=True)).text


async def test_a_whole_case_with_a_word_of_theory_is_asked_about(group):
    text = "我这是含税口径，首年现金流7200万、增长率2%、收益期38年、折现率6.25%，估值多少"
    assert "没读懂：“我这是含税口径”" in (await group.send(text, mention=True)).text


@pytest.mark.parametrize("order", ["用记录里的数做个DCF估值", "按记录算一下估值", "算一下DCF"])
async def test_an_order_to_value_with_no_figures_uses_the_record(group, order):
    for note in ("首年现金流8000万", "折现率6.5%", "剩余年限30年", "增长率2%"):
        await group.send(f"记一下：{note}")
    text = (await group.send(order)).text
    value = sum(8000 * 1.02**year / 1.065 ** (year + 1) for year in range(30))
    assert "取自项目记录" in text and f"{value:,.2f}" in text


@pytest.mark.parametrize("text", ["画个敏感性图", "做个敏感性分析"])
async def test_a_sensitivity_is_of_the_last_valuation(group, text):
    await group.send("帮我算估值：现金流8000万，20年，折现率6%")
    assert "91,759.37" in (await group.send(text, mention=True)).text


async def test_a_question_about_a_rule_is_no_fact_about_the_project(group):
    await group.send(PROJECT)
    for text in ("沪深两所网下认购时间一样吗", "原始权益人的份额要锁多久？", "抵押的资产可以转让吗"):
        assert "准入核对" not in (await group.send(text, mention=True)).text
