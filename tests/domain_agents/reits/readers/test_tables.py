import io
from datetime import date

import openpyxl
import pytest
from pytest import approx

from tests.library.samples import saved
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.catalogue import calculate
from yuanzhuo.domain_agents.reits.fields import Missing

VALUE = 1100 / 1.1 + 1210 / 1.1**2 + 2662 / 1.1**3  # 4,000


def csv(text, name="t.csv"):
    return Attachment(name, text.replace(" / ", "\r\n").encode("gbk"))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return Attachment("t.xlsx", buffer.getvalue())


def turned(text):
    rows = [row.split(",") for row in text.split(" / ")]
    width = max(map(len, rows))
    return " / ".join(map(",".join, zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)))


def dcf(file, **typed):
    return calculate("dcf", {"rate": "10%", **typed}, [file]).data


@pytest.mark.parametrize("turn", [str, turned])
@pytest.mark.parametrize(
    "text",
    [
        "项目,2026,2027,2028 / 净现金流（万元）,1100,1210,2662",
        "预测表 / 单位：人民币万元 /  / 项目,2026年,2027年,2028年,合计 / 收入,9,9,9,27 / "
        "三、净现金流,1100,1210,2662,4972",
        "科目,单位,2026E,2027E,2028E / 面积,平方米,5,5,5 / 现金流量净额,万元,1100,1210,2662",
        "万元,第1年,第二年,第3年 / 现金流,1100,1210,2662 / 累计现金流,1100,2310,4972 / "
        "现金流现值,1000,1000,2000",
        "序号,1,2,3 / 年份,2026,2027,2028 / NOI,1100,1210,2662 / 注：金额单位为万元",
        "年份,1,2,3 / 金额（万元）,1100,1210,2662",
        "单位:万元,2028,2027,2026 / 净现金流,2662,1210,1100",
        "单位:万元,2024A,2025A,2026E,2027E,2028E / 净现金流,900,950,1100,1210,2662",
        "单位:万元 基准日2025-12-31 / 项目,2025,2026,2027,2028 / 净现金流,,1100,1210,2662",
        "单位:万元,2026-12-31,2027-12-31,2028-12-31 / 净现金流,1100,1210,2662",
        "单位:万元,2026,2027,2028,终值 / 净现金流,1100,1210,1331,1331",
        "单位:万元,2026,2027,2028 / 净现金流,1100,1210,1331 / 期末残值,,,1331",
        "单位:万元,2026,2027,2028 / 经营现金流,1100,1210,1331 / 残值回收,0,0,1331 / 净现金流,1100,1210,2662",
        "单位:万元,2026,2027,2028 / 甲项目,100,210,662 / 乙项目,1000,1000,2000 / 合计,1100,1210,2662",
        "单位:万元,第0年,第1年,第2年,第3年 / 净现金流,-3000,1100,1210,2662",
        "项目,2026,2027,2028 / 净现金流,1100万元,1210万元,2662万元",
        "单 位：万 元,FY26E,FY27,FY28E / FCFF,1100,1210,2662",
        "万元,Dec-26,Dec-27,Dec-28 / 净现金流,1100,1210,2662",
        "万元,2026.1.1-2026.12.31,2027年1-12月,2028年（注1） / 净现金流,1100,1210,2662",
        "万元,第1年（2026）,第2年（2027）,2028年* / 净现金流,1100,1210,2662",
        "万元,历史数据,,预测数据 / 项目,2024,2025,2026,2027,2028 / 净现金流,900,950,1100,1210,2662",
        "万元,2024,2025,2026E,2027E,2028E / 净现金流,900,950,1100,1210,2662",
        "万元,2024（经审计）,2025 Actual,2026 Forecast,2027,2028 / 净现金流,900,950,1100,1210,2662",
        "万元,2025,2026,2027,2028 / ,A,E,E,E / 净现金流,950,1100,1210,2662",
        "万元,历史期,未来预测 / 项目,2025,2026,2027,2028 / 净现金流,950,1100,1210,2662",
        "万元,2026,2027,2028 / 终值年份,2028 / 终值倍数,12 / 净现金流,1100,1210,2662",
        "万元,2026,2027,2028 / 净现金流,1100,1210,1331 / 终值（亿元）,,,0.1331",
        "万元,2026,2027,2028 / 运营净现金流,1100,1210,1331 / 资产处置收入,,,1331",
        "万元,2026,2027,2028,2029 / 净现金流,1100,1210,1331,- / 终值,,,1331",
        "万元,2025,2026,2027,2028 / 初始投资,-3000 / 净现金流,,1100,1210,2662",
        "万元,2025,2026,2027,2028 / 类型,实际,预测,预测,预测 / 净现金流,950,1100,1210,2662",
        "年份,2026,2027 / 净现金流（万元）,1100,1210 / 年份,2028 / 净现金流（万元）,2662",
        "万元,2026,2027 / 净现金流,1100,1210 / 万元,2028,2029 / 净现金流,1331,0 / 残值,,1464.1",
        "單位：萬元,２０２６,２０２７,２０２８ / 淨現金流,1100,1210,2662",
    ],
)
def test_a_table_as_people_save_it(text, turn):
    data = dcf(csv(turn(text)))
    assert (data["value"], data["unit"]) == (approx(VALUE), "万元")


def test_english_headers_grouped_digits_and_brackets():
    data = dcf(
        csv(
            'RMB million / Year,Revenue,Net cash flow / FY2026,9,"(1,100.00)" / FY2027,9,- / '
            'FY2028,9,"2,662.00"'
        )
    )
    assert (data["value"], data["unit"]) == (approx(1000), "RMB million")


def test_thousands_written_as_noughts_are_a_unit():
    assert dcf(csv("RMB 000 / Year,2026,2027 / FCF,5,6"))["unit"] == "RMB 000"


def test_a_flow_before_capital_expenditure_is_pointed_out():
    assert "资本性支出" in dcf(csv("万元,2026,2027 / NOI,5,6 / 资本性支出,1,1"))["notes"][0]


def test_decimal_commas_are_settled_by_the_whole_sheet():
    assert dcf(csv("年份;净现金流 / 2026;1.100 / 2027;0,5 / 2028;2,125"), rate="0%")["value"] == 1102.625


def test_flows_that_look_like_years_are_flows():
    assert dcf(csv("项目,2026,2027 / 净现金流,2000,2001"), rate="0%")["value"] == 4001


def test_the_sheet_with_the_flow_is_found_and_its_rate_used():
    file = workbook(
        假设=[["金额单位", "亿元"], ["折现率", 0.1]],
        收入=[["项目", 2026, 2027, 2028], ["租金", 5, 6, 7]],
        预测=[[], [None, "项目", 2026, 2027, 2028], [None, "净现金流", 1100, 1210, 2662]],
    )
    data = calculate("dcf", {}, [file]).data
    assert (data["value"], data["unit"]) == (approx(VALUE), "亿元")


def test_two_scenarios_are_offered_and_either_can_be_chosen():
    head = ["项目", 2026, 2027, 2028]
    file = workbook(乐观=[head, ["净现金流", 2200, 2420, 5324]], 基准=[head, ["净现金流", 1100, 1210, 2662]])
    with pytest.raises(Missing) as asked:
        dcf(file)
    assert asked.value.options == ("乐观/净现金流", "基准/净现金流")
    assert dcf(file, row="2")["value"] == dcf(file, row="基准")["value"] == approx(VALUE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("项目,2026,2027,2028 / 净现金流,1,,3", "2027.*empty"),
        ("项目,2026,2027,2028 / 净现金流,1,#REF!,3", "#REF!"),
        ("项目,2026,2027,2029 / 净现金流,1,2,3", "skips year 2028"),
        ("项目,2026,2027,2027,2028 / 净现金流,1,2,3,4", "more than once"),
        ("项目,2026,2027,2028年及以后 / 净现金流,5,6,7", "not one whole year"),
        ("项目,2026,2027 / 收入,5,6 / 成本,3,4", "Which line"),
        ("项目,2026,2027 / 收入,5,6 / 净现金流,,", "formulas"),
        ("项目,2026,2027 / 营业收入,5,6", "Which line"),
        ("年份,净现金流 / ,100 / 2027,102 / 2028,104", "100 .* has no year"),
        ("年份,净现金流 / 2026,100 / 2027,102 / #REF!,104", "104 .* has no year"),
        ("月份,1,2,3 / 净现金流,5,6,7", "no yearly cash flow"),
        ("姓名,电话 / 甲,123", "no yearly cash flow"),
    ],
)
def test_a_doubtful_table_names_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        dcf(csv(text))


def test_irr_takes_the_outlay_from_the_table_or_in_another_unit():
    assert calculate("irr", {}, [csv("年份,净现金流 / 2025,-4000 / 2026,1100 / 2027,1210 / 2028,2662")]).data[
        "irr"
    ] == approx(0.1)
    file = csv("年份,净现金流（万元） / 2026,1100 / 2027,1210 / 2028,2662")
    assert calculate("irr", {"price": "0.4亿"}, [file]).data["irr"] == approx(0.1)


@pytest.mark.parametrize(
    "file",
    [
        csv(
            "投资记录 / 序号,日期,金额（万元）,备注 / 1,2025/1/1,-100,买入 / 2,2026年1月1日,110,卖出 "
            "/ ,合计,10,"
        ),
        csv("2025-01-01,-100 / 2026-01-01,110"),
        csv("日期,2025-01-01,2025-06-01,2026-01-01 / 现金流,-100,0,110"),
        workbook(a=[["date", "amount"], [date(2026, 1, 1), 110], [date(2025, 1, 1), -100]]),
    ],
)
def test_dated_flows(file):
    assert calculate("xirr", {}, [file]).data["xirr"] == approx(0.1)


PRICES = csv(
    "基金代码,简称,交易日期,前收盘,收盘价 / 508001.SH,旧名,2025/1/2,1,10 / "
    "180201.SZ,别的,2025/1/2,1,7 / 508001,新名,2025/3/3,1,11"
)


def test_a_fund_is_keyed_by_code_and_its_price_has_a_date():
    dividends = csv("代码,除息日,每10份分红 / 508001,2025-02-03,5", "d.csv")
    answer = calculate("chart", {"code": "508001"}, [PRICES, dividends])
    assert (answer.data["price"], answer.data["date"]) == (11, "2025-03-03")
    assert answer.data["total_return"] == approx(0.15)
    assert "新名" in answer.text
    assert (
        "2025-01-02" in calculate("pnav", {"code": "508001", "nav": "8", "date": "2025-02-01"}, [PRICES]).text
    )


@pytest.mark.parametrize("typed", [{}, {"code": "508999"}])
def test_several_funds_ask_for_a_code(typed):
    with pytest.raises(Missing, match="180201, 508001"):
        calculate("chart", typed, [PRICES])


def test_a_table_of_flows_can_be_charted_alone():
    assert calculate("chart", {}, [csv("年份,净现金流 / 2026,1 / 2027,2")]).data["sum"] == 3


def test_a_list_of_inputs():
    file = csv("指标,数值 / 资产类型,产业园 / 评估值（亿元）,9.5 / 运营年限,4 / 原始权益人认购比例,25%")
    checks = {c["rule"]: c["status"] for c in calculate("eligibility", {}, [file]).data["checks"]}
    assert [checks[rule] for rule in ("size", "track_record", "sponsor", "yield")] == [
        "fail",
        "pass",
        "pass",
        "missing",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "单位：万元 / 项目,2024年末,2025年末 / 总资产,900,1200 / 净资产,500,1000",
        "项目,2025-12-31,2025-06-30 / 总资产,1200,900 / 净资产,1000,500",
        "项目,期末,年初 / 流动资产合计,30,1 / 资产合计,1200,900 / 流动负债合计,50,1 / 负债合计,200,400",
    ],
)
def test_leverage_is_of_the_latest_totals_in_a_balance_sheet(text):
    assert calculate("leverage", {}, [csv(text)]).data["assets_to_nav"] == approx(1.2)


def test_a_list_takes_its_unit_from_the_column():
    file = csv("类别,份额（万份）,占比 / 原始权益人,17000,34% / 合计,50000,100%")
    assert "10,000 万份 锁定 60 个月" in calculate("offering", {}, [file]).text


def test_a_purchase_is_money_out_however_it_is_signed():
    file = csv("日期,类型,金额 / 2025/1/1,买入,-600 / 2025/1/1,追加买入,400 / 2026/1/1,卖出,1100")
    assert calculate("xirr", {}, [file]).data["xirr"] == approx(0.1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("日期,净现金流 / 2025-10-15,-1000 / 2026-12-31,50 / 2027-12-31,1100", "not one year"),
        ("项目,2026,2027,稳定期 / 净现金流,100,110,115", "稳定期"),
        ("期数（月）,净现金流 / 1,50 / 2,50 / 3,55", "no yearly cash flow"),
        ("年份,净现金流 / 2026,8,000.00 / 2027,8,160.00", "8,000.00 splits"),
        ("项目,2026,2027 / 净现金流,8,100.50,8,160.00", "8,100.50 splits"),
        ("项目,2026,2027 / 甲净现金流,1,2 / 乙净现金流,3,4 / 合计,4,6", "3. 合计"),
        ("项目,2026,2027 / 净现金流,10,11 / 项目,2026,2027 / 净现金流,8,9", "2. 净现金流 8"),
    ],
)
def test_a_table_that_could_be_misread_is_asked_about(text, cause):
    with pytest.raises(UserError, match=cause):
        dcf(csv(text))


def test_yuan_under_a_heading_of_ten_thousands_are_asked_about():
    file = workbook(a=[["单位：万元", 2026, 2027, 2028], ["净现金流", 11_000_000, 12_100_000, 26_620_000]])
    with pytest.raises(Missing, match="In which unit"):
        dcf(file)
    found = dcf(file, unit="元")
    assert (found["value"], found["unit"]) == (approx(VALUE * 10_000), "元")


def test_a_hidden_sheet_gives_way_to_one_in_view():
    file = workbook(
        旧版=[["项目", 2026, 2027], ["净现金流", 1, 2]],
        现行=[["项目", 2026, 2027, 2028], ["NOI", 1100, 1210, 2662]],
    )
    book = openpyxl.load_workbook(io.BytesIO(file.data))
    book["旧版"].sheet_state = "hidden"
    assert dcf(Attachment("t.xlsx", saved(book)))["value"] == approx(VALUE)


@pytest.mark.parametrize("rate", ["折现率（%）,10", "折现率,10%,10%,10%"])
def test_the_rate_of_the_workbook(rate):
    file = csv(f"项目,2026,2027,2028 / 净现金流,1100,1210,2662 / {rate}")
    assert calculate("dcf", {}, [file]).data["value"] == approx(VALUE)


def test_a_price_on_a_line_of_its_own_opens_an_irr():
    file = csv("项目,2025,2026,2027,2028 / 收购价款,4000 / 净现金流,-,1100,1210,2662")
    assert calculate("irr", {}, [file]).data["irr"] == approx(0.1)


@pytest.mark.parametrize(
    "text",
    [
        "项目,年初余额,期末余额 / 资产总计,90,100 / 负债合计,25,20",
        "项目,附注,本期末,上年度末 / 资产总计,7,100,90 / 负债合计,8,20,25",
    ],
)
def test_leverage_is_read_from_the_closing_column(text):
    assert "125.00%" in calculate("leverage", {}, [csv(text)]).text
