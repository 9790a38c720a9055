from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.names import Ambiguous, Directory, Listing, shipped

DIRECTORY, TODAY = Directory(), date(2026, 2, 10)


def read(text):
    return wording.read(text, DIRECTORY, TODAY)


@pytest.mark.parametrize(
    "name",
    [
        "508056",
        "508056.SH",
        "sh508056",
        "５０８０５６",
        "中金普洛斯",
        "普洛斯",
        "中金普洛斯 reit",
        "普洛斯（508056）",
    ],
)
def test_every_name_of_a_fund_means_it(name):
    assert DIRECTORY.resolve(name).codes == ("508056",)


def test_every_listed_name_means_its_own_fund():
    for fund in shipped().values():
        assert DIRECTORY.resolve(fund.name).codes == (fund.code,)


@pytest.mark.parametrize(
    ("name", "codes"), [("蛇口", ["180101", "180502"]), ("中金唯品会", ["508082", "508603"])]
)
def test_a_shared_name_is_a_choice(name, codes):
    with pytest.raises(Ambiguous) as doubt:
        DIRECTORY.resolve(name)
    assert [fund.code for fund in doubt.value.choices] == codes


def test_a_new_fund_and_its_assets_are_learned():
    with pytest.raises(UserError, match="I know no fund"):
        DIRECTORY.resolve("示例新仓")
    learned = Directory([Listing("508777", "示例新仓REIT", assets=("北辰园区项目",))])
    assert learned.resolve("示例新仓").codes == learned.resolve("北辰园区").codes == ("508777",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("普洛斯2023年三季度可供分配金额是多少", {"measures": ["distributable"], "periods": ["2023Q3"]}),
        ("普洛斯 23Q3 和 Q4 的营收", {"measures": ["revenue"], "periods": ["2023Q3", "2023Q4"]}),
        ("普洛斯去年上半年单位可供分配金额", {"measures": ["distributable_per_unit"], "periods": ["2025H1"]}),
        ("普洛斯上个季度出租率", {"measures": ["occupancy"], "periods": ["2025Q4"]}),
        ("普洛斯2022年末净值", {"measures": ["nav"], "periods": ["2022"]}),
        ("普洛斯2022年年报的净资产", {"measures": ["net_assets"], "periods": ["2022"]}),
        ("普洛斯2026年6月通行费收入", {"measures": ["toll_revenue"], "periods": ["2026-06"]}),
        ("普洛斯 2024-06-28 收盘价", {"measures": ["price"], "day": date(2024, 6, 28)}),
        ("普洛斯近12个月分派率", {"measures": ["trailing_yield"]}),
        ("普洛斯收入比去年同期怎么样", {"view": "change", "measures": ["revenue"]}),
        ("普洛斯收入环比", {"view": "change", "measures": ["revenue"], "on_previous": True}),
        ("普洛斯最近4个季度的收入", {"view": "trend", "measures": ["revenue"], "months": 3, "limit": 4}),
        (
            "产业园REITs里出租率最低的是哪只",
            {"view": "rank", "type": "park", "measures": ["occupancy"], "lowest_first": True},
        ),
        ("普洛斯三季度收入多少钱", {"measures": ["revenue"], "periods": ["Q3"]}),
        ("普洛斯多少钱", {"measures": ["price"]}),
        ("普洛斯近一年涨了多少", {"measures": ["price_return"]}),
        ("普洛斯收入涨了多少", {"view": "change", "measures": ["revenue"]}),
        (
            "普洛斯四季度比三季度收入变化",
            {"view": "change", "measures": ["revenue"], "periods": ["Q4", "Q3"], "on_previous": True},
        ),
        ("分派率前三", {"view": "rank", "measures": ["annualised_yield"], "limit": 3}),
        ("高速REITs做个可比表，导出Excel", {"view": "comparables", "type": "road", "excel": True}),
        (
            "What was the net profit of 508056 in Q3 2023?",
            {"measures": ["net_profit"], "periods": ["2023Q3"]},
        ),
    ],
)
def test_a_question_is_read_whole(text, expected):
    reading = read(text)
    assert not reading.unread
    assert reading.question.model_dump(exclude_defaults=True, exclude={"funds"}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "普洛斯物业管理费收入多少",
        "普洛斯前三季度收入",
        "普洛斯明年收入",
        "普洛斯不含税收入",
        "华夏某某REIT的收入",
        "普洛斯出租率降到80%估值多少",
        "除了普洛斯哪只收入最高",
        "普洛斯收入同比排名",
        "普洛斯平均收入",
        "508056 2023Q5 收入",
        "普洛斯和顺丰收入合计",
        "普洛斯收入和净利润的比率",
    ],
)
def test_a_word_that_changes_the_meaning_is_never_passed_over(text):
    assert read(text).unread


def test_an_amount_is_no_code():
    assert not read("收入180101元，现金流508056.5").mentions


@given(
    st.lists(
        st.sampled_from([*"年月0123 -Q前近和", "508056", "蛇口", "收入", "季度", "排名", "2023", "同比"]),
        max_size=12,
    )
)
def test_any_words_give_a_valid_question(words):
    question = read("".join(words)).question
    assert type(question).model_validate(question.model_dump()) == question
