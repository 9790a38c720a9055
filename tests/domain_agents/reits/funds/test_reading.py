import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.filings import report_text
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.reading.filings import read_filing


def read(text):
    return read_filing(Attachment("a.txt", text.encode()))


def real(name):
    return read_filing(Attachment("a.pdf", (SHARED / "reits" / name).read_bytes()))


def values(figures):
    return {key: float(each.value) for key, each in figures.items()}


def test_a_half_year_report_gives_each_figure_with_its_page():
    filing = read(report_text(period="2023H1"))
    assert (filing.code, filing.period, filing.asset_type) == ("508056", "2023H1", "logistics")
    assert {key: (float(each.value), each.page) for key, each in filing.figures.items()} == {
        "units": (5e8, 2), "revenue": (9e7, 3), "net_profit": (9e6, 3), "operating_cash": (5.4e7, 3),
        "total_assets": (2.16e9, 3), "net_assets": (1.8e9, 3), "nav": (3.6, 3), "ebitda": (5.4e7, 4),
        "distributable": (4.5e7, 3), "distributable_per_unit": (0.09, 3),
        "distributable_ytd": (4.5e7, 3), "distributable_ytd_per_unit": (0.09, 3),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("title", "period"),
    [
        ("2023 年第 3 季度报告", "2023Q3"),
        ("二〇二三年第三季度报告", "2023Q3"),
        ("二0二三年度第三季度报告（更正后）", "2023Q3"),
        ("２０２３年３季度报告", "2023Q3"),
    ],
)
def test_the_period_is_read_however_the_title_spells_it(title, period):
    assert read(report_text().replace("2023年第3季度报告", title)).period == period


@pytest.mark.parametrize("title", ["2023年第3季度报告提示性公告", "招募说明书", "2023年度审计报告"])
def test_another_document_of_the_fund_is_no_report(title):
    with pytest.raises(UserError, match="is not a public REIT's"):
        read(report_text().replace("2023年第3季度报告", title))


def test_a_title_that_the_text_contradicts_is_refused():
    with pytest.raises(UserError, match="says 2023Q2"):
        read(report_text().replace("第3季度", "第2季度"))
    assert (
        read("示例基础设施基金2023年第2季度报告\n" + report_text()).period == "2023Q3"
    )  # a stale running head


@pytest.mark.parametrize(
    ("printed", "as_read"),
    [
        ("本期收入（注1） 90,000,000.00", 9e7),
        ("1.本期收\n入\n90,000,\n000.00", 9e7),
        ("本期收入（万元） 9,000.00", 9e7),
        ("本期收入 (90,000,000.00)", -9e7),
        ("本期收入 -\n90,000,000.00", -9e7),
        ("本期收入[注1] 90,000,000.00", 9e7),
        ("本期收入1 90,000,000.00", 9e7),
        ("本期收入 -", None),
    ],
)
def test_a_cell_is_read_as_printed_or_left_out(printed, as_read):
    figures = values(read(report_text().replace("本期收入 90,000,000.00", printed)).figures)
    assert figures.get("revenue") == as_read
    assert figures["operating_cash"] == 5.4e7


def test_a_revenue_that_a_sentence_quotes_is_not_the_funds():
    text = report_text().replace("基金简称", "项目本期收入 12,345,678.90 元，经营正常。\n基金简称", 1)
    assert read(text).figures["revenue"].value == 90_000_000


def test_januarys_total_may_be_rounded_below_its_month():
    table = f"{HEADER}示例高速 23,456 1% 1% 23,456 1% 4,321.09 2.0% 5.5% 4,321 5.5%"
    assert read(MONTHLY.format(table).replace("六月", "一月")).figures["toll_revenue"].value == 43_210_900


def test_a_table_in_ten_thousands_comes_out_in_yuan():
    text = (
        report_text()
        .replace("人民币元\n主要", "人民币万元\n主要")
        .replace("收入 90,000,000.00", "收入 9,000.00")
    )
    text = text.replace("本期净利润 9,000,000.00", "本期净利润 900.00").replace(
        "\n54,000,000.00", "\n5,400.00"
    )
    figures = values(read(text).figures)
    assert (figures["revenue"], figures["net_profit"], figures["distributable"]) == (9e7, 9e6, 4.5e7)


def test_this_years_column_is_the_one_with_the_calculations_profit():
    text = report_text(period="2022")
    for label in ("本期收入 ", "本期净利润 ", "量净额\n"):
        text = text.replace(label, f"{label}1,111,111.11 ")
    figures = values(read(text).figures)
    assert (figures["revenue"], figures["operating_cash"]) == (9e7, 5.4e7)


def test_figures_that_contradict_each_other_are_left_out():
    text = report_text(period="2023H1")
    assert "nav" not in read(text.replace("净值 3.6000", "净值 3.9000")).figures
    assert "total_assets" not in read(text.replace("总资产 2,160", "总资产 2,960")).figures
    assert (
        "distributable"
        not in read(text.replace("本期 45,000,000.00 0.0900", "本期 55,000,000.00 0.0700")).figures
    )


@given(st.integers(10**6, 10**10), st.sampled_from(["2022", "2023H1", "2024Q1", "2026Q4"]))
def test_any_amount_comes_back_to_the_fen(tenths, period):
    revenue = Decimal(tenths) / 5
    figures = read(report_text(period=period, revenue=revenue)).figures
    assert (figures["revenue"].value, figures["distributable"].value) == (revenue, revenue / 2)


def test_prose_gives_only_what_is_plainly_this_periods_and_this_assets():
    prose = (
        "截至2023年9月30日，基础设施项目整体出租率为91.5%，较上年末下降。其中：甲56号园出租率为88%，"
        "平均租金为1.25元/平方米/天。\n"
        "全市仓储市场疲软，收缴率为70%。乙56号园预计年末，出租率为99%。截至2023年6月30日，"
        "乙56号园租金收缴率为95%。"
    )
    filing = read(report_text(operations=prose))
    assert filing.figures["occupancy"].value == Decimal("0.915")
    assert "collection_rate" not in filing.figures
    assert {name: values(each) for name, each in filing.assets.items()} == {
        "甲56号园": {"occupancy": 0.88, "rent": 1.25},
        "乙56号园": {},
    }


def test_the_regulated_table_gives_the_fund_and_each_asset():
    table = """4.1.2 报告期以及上年同期整体运营指标
序号 指标名称 指标含义 指标单位 本期 上年同期 同比（%）
1 报告期末可供出租面积 可出租的面积 平方米 100,000.00 100,000.00 -
2 报告期末出
租率
实际出租面积/可供出租面积*100% % 72.00 96.00 -25.00
3 报告期内平均租金单价 不含税 元/平方米/
月 30.00 32.00 -6.25
4 报告期末租金收缴率 实收/应收 % 99.00 50.00 3.00
4.1.3 重要资产项目运营指标
资产项目名称：乙56号园
1 期末出租率 同上 % 60.00 - -"""
    filing = read(report_text(period="2025Q1", operations=table))
    assert filing.figures["occupancy"] == (Decimal("0.72"), 4, "", Decimal("-0.25"))
    assert filing.figures["rent"][::2] == (30, "month")
    assert "collection_rate" not in filing.figures  # its cells do not give its change
    assert values(filing.assets["乙56号园"]) == {"occupancy": 0.6}


MONTHLY = (
    "示例高速封闭式基础设施证券投资基金\n关于二〇二五年六月主要运营数据的公告\n公募 REITs 代码 "
    "508018\n{}\n注：未经审计。"
)
CAPTIONS = "日均收费车流量（辆次） 路费收入（人民币，万元，含增值税）\n"
HALF = "当月 当月环比变动 当月同比变动 2025年累计 累计同比变动"
HEADER = f"{CAPTIONS}{HALF} {HALF}\n"
TRAFFIC, TOLLS = "23,456 -1.5% 4.2% 25,000 3.0%", "4,321.09 2.0% 5.5% 26,000.00 1.0%"


@pytest.mark.parametrize(
    "table",
    [
        f"{HEADER}示例高速 {TRAFFIC} {TOLLS}",
        f"{HEADER}2025年6月 {TRAFFIC} {TOLLS}",
        f"{HEADER}2025 年 6 月 {TRAFFIC} {TOLLS}",
        f"{HEADER}示例高速 {TRAFFIC} {TOLLS}".replace("% ", "%"),
        f"{HEADER}2025-06 {TRAFFIC} {TOLLS}",
        f"{HEADER}6 {TRAFFIC} {TOLLS}",
        f"{HEADER}1 示例高速 23456 -1.5 4.2 25000 3.0 4321.09 2.0 5.5 26000 1.0",
        f"{HEADER}示例高速 23,456 -1.5% - 25,000 / 4,321.09 2.0% 不适用 26,000.00 -",
        f"{HEADER}示例高速 23,45\n6\n-\n1.5% 4.2\n% 25,000 3.0% 4,321.0\n9 2.0% 5.5% 26,000.\n00 1.0%",
        f"{HEADER}示例高速 23,456 (1.5%) 4.2% 25,000 3.0% 4,321.09 2.0% (5.5%) 26,000.00 1.0%",
        f"{HEADER}5月 20,000 1% 1% 25,000 1% 4,000.00 1% 1% 21,000.00 1%\n6月 {TRAFFIC} {TOLLS}",
        f"{HEADER}客车 20,000 1% 1% 21,000 1% 3,000.00 1% 1% 18,000.00 1%\n合计 {TRAFFIC} {TOLLS}",
        f"通行费收入（万元） 日均自然车流量（辆）\n{HALF} {HALF}\n示例高速 {TOLLS} {TRAFFIC}",
        f"项目 {HALF}\n日均收费车流量（辆次） {TRAFFIC}\n通行费收入（万元） {TOLLS}",
        "日均车流量（万辆） 通行费收入（元）\n示例高速 2.3456 -1.5% 2.5 43,210,900.00 2.0% 260,000,000.00",
        f"日均收费车流量 路费收入\n（辆次） （人民币，万元，含增值税）\n{HALF} {HALF}\n示例高速 "
        f"{TRAFFIC} {TOLLS}",
    ],
)
def test_a_monthly_table_is_read_in_any_layout(table):
    filing = read(MONTHLY.format(table))
    assert (filing.period, values(filing.figures)) == (
        "2025-06",
        {"daily_traffic": 23456, "toll_revenue": 43210900},
    )


@pytest.mark.parametrize(
    "table",
    [
        f"{HEADER}甲高速 {TRAFFIC} {TOLLS}\n乙高速 {TRAFFIC} {TOLLS}",
        f"{HEADER.replace('万元', '元')}示例高速 {TRAFFIC} {TOLLS}",
        f"{HEADER}示例高速 {TOLLS} {TRAFFIC}",
    ],
)
def test_a_monthly_table_in_doubt_gives_no_figure_for_the_fund(table):
    assert read(MONTHLY.format(table)).figures == {}


@pytest.mark.parametrize(
    "days",
    ["2025年4月21日（场内） 2025年4月18日（场外）", "场外：2025年4月18日 场内：2025年4月21日", "2025-04-21"],
)
def test_a_dividend_is_for_one_unit_and_goes_ex_on_the_exchange(days):
    notice = read(
        "示例基础设施证券投资基金2025年第一次分红公告\n基金主代码 508056\n"
        f"本次公募 REITs 分红方案（单位：元/10 份基金份额） 0.4560\n除息日 {days}\n发放日 2025年4月25日"
    )
    assert (notice.ex_date, values(notice.figures)) == (date(2025, 4, 21), {"dividend": 0.0456})


@needs_shared
@pytest.mark.parametrize(
    "name", ["508001_2021.pdf", "508001_2022H1.pdf", "180101_2023Q3.pdf", "508009_2026-06.pdf"]
)
def test_real_reports_are_right_to_the_fen_and_tie(name):
    lines = map(json.loads, (SHARED / "reits/reports.jsonl").read_text().splitlines())
    expected, filing = next(line for line in lines if line["file"] == name), real(f"reports/{name}")
    assert (filing.code, filing.period) == (expected["code"], expected["period"])
    assert values(filing.figures).items() >= expected["figures"].items()
    if "-" not in filing.period:
        assert filing.report.bridge.ties
        assert all(line.label[0].isalnum() for line in filing.report.bridge.adjustments)


@needs_shared
def test_a_real_notice_and_a_real_table_of_operations():
    notice = real("filings/dividend_180101_20260415.pdf")
    assert (notice.ex_date, notice.figures["dividend"].value) == (date(2026, 4, 20), Decimal("0.0231"))
    assert notice.names[0] == "博时蛇口产园REIT"  # from the sentence 场内简称为…
    assert real("filings/quarterly_180201_2026Q2.pdf").figures["daily_traffic"][:2] == (133_800, 7)
