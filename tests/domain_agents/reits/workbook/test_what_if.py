import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.shared import SHARED
from tests.support.workbooks import irr_of, valuation_model, value_of
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook.answers import ask
from yuanzhuo.domain_agents.reits.workbook.plain_words import respond
from yuanzhuo.domain_agents.reits.workbook.questions import Question, Unclear

MODEL = valuation_model()


def say(text, file=MODEL, earlier=None, in_hand=False):
    return respond(file, text, earlier, in_hand, Lang.ZH)[0]


def new_value(answer):
    return answer.data["results"][0]["new"]


def shared_model(name):
    if not (path := SHARED / "cases" / name).is_file():
        pytest.skip("needs the shared reference folder")
    return Attachment(name, path.read_bytes())


@pytest.mark.parametrize("percent_as", [1, 100])
@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("出租率降到80%估值多少", {"occupancy": 0.8}),
        ("如果入住率只有八成，评估值是多少？", {"occupancy": 0.8}),
        ("出租率从90%降到８０％，估值呢", {"occupancy": 0.8}),
        ("出租率按80算估值", {"occupancy": 0.8}),
        ("出租率降5个点，折现率上调50bp，估值多少", {"occupancy": 0.85, "rate": 0.075}),
        ("租金下降10%对估值影响多大", {"rent": 45}),
        ("租金打八五折估值多少", {"rent": 42.5}),
        ("租金涨2元估值多少", {"rent": 52}),
        ("租金改成48元/平米/月估值多少", {"rent": 48}),
        ("租金增长率改为3%估值多少", {"growth": 0.03}),
        ("面积改成8万平米估值多少", {"rent": 40}),
        ("What is the value if occupancy falls to 80%?", {"occupancy": 0.8}),
    ],
)
def test_a_what_if_is_recalculated(text, moved, percent_as):
    assert new_value(say(text, valuation_model(percent_as=percent_as))) == pytest.approx(value_of(**moved))


@given(st.integers(50, 100), st.integers(40, 120))
def test_any_inputs_give_the_workbooks_own_arithmetic(occupancy, rate):
    answer = say(f"出租率{occupancy}%，折现率{rate / 10}%，估值多少")
    assert new_value(answer) == pytest.approx(value_of(occupancy=occupancy / 100, rate=rate / 1000))


def test_the_cell_and_both_inputs_and_results_are_shown():
    text = say("出租率降到80%估值多少").text
    assert "出租率（输入!B4）：90% → 80%" in text
    assert f"{value_of():,.2f} 万元 → {value_of(occupancy=0.8):,.2f} 万元" in text


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("出租率下降5%估值多少", [{"occupancy": 0.85}, {"occupancy": 0.855}]),
        ("租金增长3%估值多少", [{"growth": 0.03}, {"rent": 51.5}]),
    ],
)
def test_two_readings_get_a_choice(text, readings):
    values = [new_value(ask(MODEL, question, Lang.ZH)) for _, question in say(text).choices]
    assert values == pytest.approx([value_of(**each) for each in readings])


def test_several_cells_get_a_choice():
    file = valuation_model(edit=lambda _, inputs, __: inputs.write_row("A9", ["车位出租率", 0.5]))
    assert [label for label, _ in say("出租率80%估值多少", file).choices] == [
        "出租率（输入!B4）",
        "车位出租率（输入!B9）",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "前三年出租率80%估值多少",
        "出租率不到80%估值多少",
        "租金降到1.5元/㎡/天估值多少",
        "出租率120%估值多少",
        "租金改成5000估值多少",
    ],
)
def test_what_is_not_understood_gets_no_figure(text):
    assert isinstance(say(text), Unclear)


@pytest.mark.parametrize("text", ["估值方法有哪些", "首年现金流8000万，增长2%，30年，折现率6.5%，估值多少"])
def test_other_requests_are_left_alone(text):
    assert say(text) is None


def test_a_follow_up_builds_on_the_last_only_when_it_says_so():
    first = say("出租率80%估值多少").question
    assert new_value(say("折现率8%呢", earlier=first, in_hand=True)) == pytest.approx(value_of(rate=0.08))
    both = say("再把折现率改成8%", earlier=first, in_hand=True)
    assert new_value(both) == pytest.approx(value_of(occupancy=0.8, rate=0.08))


def test_sensitivities_have_a_chart():
    answer = say("估值对折现率6%到8%和出租率的敏感性")
    table = answer.data["sensitivity"]
    assert table["columns"] == ["6%", "6.5%", "7%", "7.5%", "8%"]
    assert table["rows"] == ["80%", "85%", "90%", "95%", "100%"]
    assert table["values"][0][4] == pytest.approx(value_of(occupancy=0.8, rate=0.08))
    assert answer.charts[0].data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text", ["IRR 6%对应的收购价是多少", "要达到6%的IRR，价格最多多少", "price for a 6% IRR"]
)
def test_an_input_is_solved_for(text):
    assert irr_of(say(text).data["solved"]) == pytest.approx(0.06)


def test_a_target_out_of_reach_is_said_to_be():
    with pytest.raises(UserError, match="No value of"):
        say("估值20亿需要出租率多少")


def test_an_assumption_that_no_formula_reads_is_no_answer():
    with pytest.raises(UserError, match="changes no result"):
        say("出租率80%，剩余年限30年，估值多少")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"extra": "+IFERROR(WINDPRICE(1),0)"}, "WINDPRICE"),
        ({"extra": "+'[1]其他'!A1"}, "links to other files"),
        ({"extra": "+B6*0"}, "circular"),
        ({"saved": lambda: 123_456}, "I get"),
    ],
)
def test_a_model_that_is_not_reproduced_gets_no_what_if(changes, cause):
    file = valuation_model(**changes)
    with pytest.raises(UserError, match=cause):
        respond(file, "出租率80%估值多少", None, True, Lang.EN)
    assert "无法复现" in say("估值多少", file).text


def test_what_is_not_run_is_named_though_the_result_does_not_need_it():
    file = valuation_model(edit=lambda _, inputs, __: inputs.write_formula("E1", "=WSD(1)", None, 3))
    data = io.BytesIO(file.data)
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("xl/vbaProject.bin", b"")
    answer = say("出租率80%估值多少", Attachment("模型.xlsm", data.getvalue()))
    assert new_value(answer) == pytest.approx(value_of(occupancy=0.8))
    assert "没有运行：不支持的函数 WSD、宏" in answer.text


def test_hidden_cells_are_neither_shown_nor_changed():
    def hide(book, inputs, _):
        inputs.set_row(6, options={"hidden": True})
        secret = book.add_worksheet("底价")
        secret.write_row("A1", ["底线估值", "=测算!B6*0.9"])
        secret.hide()

    file = valuation_model(edit=hide)
    assert not {"收购价", "底线估值"} & set(respond(file, "估值多少", None, True, Lang.ZH)[1])
    with pytest.raises(Unclear):
        ask(file, Question.model_validate({"changes": [{"input": "输入!B7", "amount": "1"}]}), Lang.ZH)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("model_10y.xlsx", ["95,558.43", "47,490.60", "年中折现", "+ 46,319.13  表里另计“预测期后收益现值"]),
        ("model_full.xlsx", ["109,047.12", "105,174.38", "+ 3,872.74  表里按年中折现"]),
    ],
)
def test_its_own_result_comes_first_and_ours_is_reconciled(name, shown):
    text = say("帮我算下估值", shared_model(name)).text
    places = [text.index(each) for each in shown]
    assert places == sorted(places)


def test_a_workbook_with_no_irr_gives_the_price_by_its_discount_rate():
    file = shared_model("model_10y.xlsx")
    assert round(new_value(say("出租率降到80%估值多少", file))) == 85_823
    assert new_value(say("IRR 6%对应的收购价", file)) == new_value(say("折现率6%估值多少", file))
