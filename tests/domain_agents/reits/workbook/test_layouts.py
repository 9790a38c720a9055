"""Workbooks laid out in other ways than one column of assumptions and a result named 估值."""

import io
import zipfile

import pytest
import xlsxwriter

from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook.answers import ask
from yuanzhuo.domain_agents.reits.workbook.plain_words import respond

INPUTS = [["出租率", 0.9], ["满租收入", 700], ["折现率", 0.07]]
CAPITALISED = "=B1*B2/B3"


def book(*rows):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("表")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return Attachment("模型.xlsx", data.getvalue())


def say(text, file):
    return respond(file, text, None, False, Lang.ZH)[0]


def new_value(answer):
    return answer.data["results"][0]["new"]


def choices(unclear):
    return [label for label, _ in unclear.choices]


@pytest.mark.parametrize("label", ["特许经营权价值", "评估结果：", "收益价格", "估  值", "GAV"])
def test_a_value_goes_by_many_names(label):
    assert new_value(say("出租率降到80%估值多少", book(*INPUTS, [label, CAPITALISED]))) == pytest.approx(8000)


def test_a_result_under_an_unknown_name_is_offered():
    file = book(*INPUTS, ["结论数", CAPITALISED])
    [(label, question)] = say("出租率降到80%估值多少", file).choices
    assert (label, new_value(ask(file, question, Lang.ZH))) == ("结论数（表!B4）", pytest.approx(8000))


def test_assets_in_columns_give_their_total_first():
    file = book(
        ["指标", "苏州园区", "昆山园区"], ["出租率", 0.9, 0.8], ["满租收入", 700, 350], [],
        ["项目", "估值"], ["苏州园区", "=B2*B3/0.07"], ["昆山园区", "=C2*C3/0.07"], ["合计", "=B6+B7"],
    )  # fmt: skip
    assert new_value(say("苏州园区出租率降到80%", file)) == pytest.approx(12_000)
    assert len(say("两个园区出租率都降到70%估值多少", file).choices) == 3


def test_the_total_of_a_row_of_present_values_is_the_value():
    present = [f"=B1*B2/(1+B3)^{year}" for year in range(1, 5)]
    file = book(*INPUTS, ["年份", 1, 2, 3, 4, "合计"], ["现值", *present, "=SUM(B5:E5)"])
    expected = sum(560 / 1.07**year for year in range(1, 5))
    assert new_value(say("出租率降到80%估值多少", file)) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["出租率降到80%估值多少", "出租率下降10个百分点估值多少"])
def test_occupancy_moves_a_vacancy(text):
    answer = say(text, book(["空置率", 0.1], *INPUTS[1:], ["估值", "=(1-B1)*B2/B3"]))
    assert new_value(answer) == pytest.approx(8000)
    assert "空置率（表!B1）：10% → 20%" in answer.text


def test_a_part_of_a_built_up_rate_is_not_taken_for_the_rate():
    file = book(*INPUTS[:2], ["折现率", "=B4+0.045"], ["无风险报酬率", 0.025], ["估值", CAPITALISED])
    assert choices(say("折现率8%估值多少", file)) == ["折现率（表!B3）", "无风险报酬率（表!B4）"]


def test_a_growth_rate_is_not_taken_for_what_grows():
    file = book(["租金增长率", 0.02], *INPUTS[1:], ["估值", "=B2/(B3-B1)"])
    assert choices(say("租金改成5估值多少", file)) == ["租金增长率（表!B1）"]


def test_of_several_scenarios_the_one_in_use_is_changed():
    file = book(
        ["参数", "当前", "悲观", "基准"], ["出租率", "=CHOOSE(B3,C2,D2)", 0.7, 0.9], ["情景", 2],
        ["估值", "=B2*10000"],
    )  # fmt: skip
    answer = say("出租率降到80%估值多少", file)
    assert (answer.data["changes"][0]["cell"], new_value(answer)) == ("表!D2", pytest.approx(8000))


def test_an_excel_data_table_is_named_and_the_rest_is_run():
    source = zipfile.ZipFile(io.BytesIO(book(*INPUTS, ["估值", CAPITALISED], [], [0.8, "=1+1"]).data))
    table, data = b'<f t="dataTable" ref="B6" dt2D="0" dtr="0" r1="B1"/>', io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"<f>1+1</f>", table))
    answer = say("出租率降到80%估值多少", Attachment("模型.xlsx", data.getvalue()))
    assert new_value(answer) == pytest.approx(8000)
    assert "不支持的函数 TABLE" in answer.text


def test_a_sale_inside_the_results_formula_and_its_rounding_are_reconciled():
    file = book(
        ["年份", 2027, 2028, 2029], ["净现金流", 500, 510, 520], [], ["折现率", 0.07], ["资本化率", 0.05],
        ["评估值", "=ROUND(NPV(B4,B2:D2)+D2/B5/(1+B4)^3,-2)"],
    )  # fmt: skip
    text = say("帮我算下估值", file).text
    assert f"+ {520 / 0.05 / 1.07**3:,.2f}  表里另计期末价值" in text
    assert "表里取整\n= 9,800.00" in text


def test_a_target_may_follow_a_word_for_must():
    answer = say("估值要到8000出租率得多少", book(*INPUTS, ["估值", CAPITALISED]))
    assert answer.data["solved"] == pytest.approx(0.8)
