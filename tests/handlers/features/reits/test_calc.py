import pytest

from tests.support import reports
from tests.support.group import OTHER_CHAT
from yuanzhuo.domain_agents.reits.sentences import requests
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION
from yuanzhuo.handlers.turn.records import Records
from yuanzhuo.storage.changes import Changes

TABLE = ("预测.csv", "单位：万元\n年份,净现金流\n2026,1100\n2027,1210\n".encode("gbk"))
REPORT = ("季报.txt", "\f".join(reports.sample(1).pages).encode())


async def test_a_plain_request_is_worked_out_with_charts_and_no_model(model_group):
    sent = await model_group.send("帮我算一下：首年现金流8000万，增长2%，30年，折现率6.5%")
    assert "129,092.87 万元" in sent.text
    assert (sent.model_calls, sent.agents) == (0, ["pricing"])
    assert [file.data[:4] for file in sent.files] == [b"\x89PNG"] * 2
    assert "121,927.46" in (await model_group.send("折现率改成7%呢")).text
    assert "IRR：6.44%" in (await model_group.send("买入价13亿，IRR是多少")).text
    stored = await Records(model_group.database, sent.incoming.key.chat, "", Changes()).get(VALUATION, LATEST)
    assert (round(stored.value), stored.unit) == (121927, "万元")
    assert stored.low < stored.value < stored.high


async def test_the_next_message_supplies_what_is_missing_even_after_a_restart(group):
    assert "还缺：净资产" in (await group.send("/calc leverage 总资产150亿")).text
    await group.restart()
    assert not (await group.send("100亿", user="8")).replies
    assert not (await group.send("100亿", chat=OTHER_CHAT)).replies
    assert not (await group.send("我3点到")).replies
    assert "150.00%" in (await group.send("100亿")).text


async def test_a_question_is_not_open_for_ever(group):
    await group.send("/calc leverage 总资产150亿")
    await group.wait(1000)
    assert not (await group.send("100亿")).replies


async def test_a_bad_change_keeps_the_earlier_inputs(group):
    await group.send("/calc leverage 总资产150亿 净资产100亿")
    assert "不超过总资产" in (await group.send("净资产改成200亿")).text
    assert "120.00%" in (await group.send("总资产120亿")).text


async def test_a_table_with_a_caption_and_then_as_the_last_upload(group):
    assert "还缺：折现率" in (await group.send("帮我估值", file=TABLE)).text
    assert "2,000.00 万元" in (await group.send("10%")).text
    assert "2,310.00" in (await group.send("按0%折现算一下刚才那张表的估值", user="8")).text
    assert "还缺：首年现金流" in (await group.send("/calc dcf rate=10%", chat=OTHER_CHAT)).text


async def test_a_row_is_chosen_by_its_number(group):
    file = ("a.csv", "项目,2026,2027\n甲,110,121\n乙,220,242".encode())
    assert "2. 乙" in (await group.send("/calc dcf 10%", file=file)).text
    assert "估值：400.00" in (await group.send("2")).text


async def test_a_report_may_follow_the_request(group):
    assert "请发基金的季报" in (await group.send("/calc distributable")).text
    assert "核对一致" in (await group.send(file=REPORT)).text
    assert "核对一致" in (await group.send("核对一下可供分配金额", file=REPORT, user="8")).text


async def test_a_chart_joins_two_earlier_tables(group):
    await group.send(file=("p.csv", b"code,date,close\n508001,2025-01-02,10\n508001,2025-03-03,11"))
    await group.send(file=("d.csv", b"code,ex_date,dividend\n508001,2025-02-03,0.5"))
    sent = await group.send("画一下508001的价格和分红", mention=True)
    assert "含分红总回报：15.00%" in sent.text
    assert [file.name for file in sent.files] == ["market.png"]


async def test_an_eligibility_check_fills_up_message_by_message(group):
    assert "缺数据 14 项" in (await group.send("/calc eligibility")).text
    await group.send("是一条高速公路")
    assert "不通过 1 项" in (await group.send("IRR 2.9%，国债1.8%")).text


async def test_english(group):
    sent = await group.send("What is the P/NAV at a price of 8 and a NAV of 10?", mention=True)
    assert "0.8000 (a discount of 20.00%)" in sent.text


async def test_the_bare_command_lists_every_calculator(group):
    assert (await group.send("/calc")).text.count("/calc ") == 11


@pytest.mark.parametrize(
    "text",
    [
        "IRR怎么算？",
        "可供分配金额是怎么计算的",
        "How is the distribution yield calculated?",
        "折现率6.5%合理吗",
        "原始权益人认购15%可以吗",
        "分派率低于3.8%算不算达标",
        "发行REITs需要满足什么条件",
        "请核对一下这个项目的权属",
        "帮我算一下30天后是几号",
        "帮我算一下土地增值税，收入10亿，成本6亿",
        "我回头算一下估值，折现率先按6.5%",
        "总资产超过净资产140%要披露吗",
        "帮我核对一下招募说明书的估值章节",
        "帮我做一个完整的REITs发行方案",
        "请核对一下锁定期的规定",
        "帮我测算一下扩募对分派率的影响",
        "Can you check the lock-up rules?",
        "帮我看看估值报告",
        "帮我画一只猫",
        "群1001问1：产业园REITs的估值一般用什么折现率？",
        "问题12之3：估值要做敏感性分析吗",
        "最近大盘走势如何",
    ],
)
def test_other_questions_are_left_to_the_experts(text):
    assert list(requests.recognise(text, addressed=True)) == []


@pytest.mark.parametrize(
    "caption", ["总结一下这份报告", "可供分配金额为什么下降", "这份评估报告的估值是多少"]
)
def test_other_captions_are_left_to_the_file_skills(caption):
    assert list(requests.recognise(caption, addressed=True, attached="a.pdf")) == []
