from datetime import date
from decimal import Decimal

import pytest

from tests.support import reports
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.catalogue import calculate
from yuanzhuo.domain_agents.reits.readers.report import parse_report, read_report

OPENING = """本期合并净利润 1,000.00
本期折旧和摊销 500.00
本期利息支出 -
本期所得税费用 -100.00
本期息税折旧及摊销前利润 1,400.00
"""


def bridge(body, total="1,100.00", opening=OPENING):
    return parse_report("r.pdf", [f"{opening}{body}\n本期可供分配金额 {total}\n3.4 费用 9,999.00"]).bridge


@needs_shared
@pytest.mark.parametrize(
    ("name", "profit", "total", "year_to_date"),
    [
        ("180201", "30320969.94", "99170151.59", "249536707.44"),
        ("508001", "-4767574.43", "54047642.38", "190021404.23"),
    ],
)
def test_real_reports_tie_to_the_fen(name, profit, total, year_to_date):
    data = (SHARED / f"reits/filings/quarterly_{name}_2026Q2.pdf").read_bytes()
    report = read_report(Attachment("2019Q4.pdf", data))
    assert (report.bridge.to_ebitda[0].amount, report.bridge.total) == (Decimal(profit), Decimal(total))
    assert report.bridge.ties
    assert (report.code, report.year_to_date) == (name, Decimal(year_to_date))
    assert report.period == (date(2026, 4, 1), date(2026, 6, 30))


def test_every_layout_is_read_exactly():
    for seed in range(300):
        sample = reports.sample(seed)
        found = parse_report("r.pdf", sample.pages).bridge
        assert (found.to_ebitda[0].amount, found.total, found.ties) == (
            sample.net_profit,
            sample.total,
            True,
        ), seed


def test_no_layout_ties_when_the_total_is_one_fen_out():
    for seed in range(150):
        sample = reports.sample(seed, wrong_by=Decimal("0.01"))
        found = parse_report("r.pdf", sample.pages).bridge
        assert (found.printed_total, found.ties) == (sample.total, False), seed


@pytest.mark.parametrize(
    "body",
    [
        "调减项\n1.资本性支出 -400.00\n2.应付项目的变动 100.00",
        "调减项\n1.资本性支出 400.00\n2.应付项目的变动 -100.00",
        "加：期初现金 100.00\n减：资本性支出 400.00",
        "其他调整\n应收项目的变动 100.00\n资本性支出 -400.00",
        "调增项\n期初现金1,000. 00 -调减项\n资本性支出1,300.00",
        "调增项 - -\n调减项 -300.00 -",
        "调增项\n无\n调减项\n资本性支出 -150.00\n预留 -150.00",
        "调减项\n资本性支出 -300.00 另有 50.00 未付",
        "调减项\n1 - 资本性支出 -300.00",
        "調減項\n１．資本性支出 －３００．００",
        "调减项\n1.未来合理相关支出预留 -300.00\n-运营费用 -100.00\n-管理费 -200.00",
        "调减项\n1.未来合理相关支出预留\n（1）运营费用 -100.00\n（2）管理费 -200.00",
        "调增项\n期初现金 -400.00\n调减项\n应收项目的变动 100.00",
        "调减项\n1.前期已宣告未发放的\n可供分配金额\n300.00 注1",
        "调减项\n1.资本性支出 -299.50 -\n2.其他 -0.5 -",
        "调减项\n1.未来合理期间内的债务利息及税费合计 -200.00\n2.资本性支出 -100.00",
        "调减项\n1.资本性支出 -200.00 -\n-100.00 -\n2.预留\n3.其他 -",
        "二、调减项\n①资本性支出 100.00\n②预留 200.00\n调减项小计 300.00",
    ],
)
def test_other_conventions_tie(body):
    assert bridge(body).total == Decimal(1100)


@pytest.mark.parametrize(
    ("body", "total"),
    [
        ("调减项\n1.资本性支出 -300.00\n2.预留 -50.00", "1,100.00"),  # a row was left out of the total
        ("调减项\n资本性支出 300.00", "1,700.00"),  # a deduction was added
        ("调减项\n1.资本性支出 -200.00\n2.预留 100.00", "1,100.00"),  # one sign is wrong
    ],
)
def test_a_wrong_report_does_not_tie(body, total):
    assert not bridge(body, total).ties


@pytest.mark.parametrize(
    "label",
    ["本基金本期可供分配金额", "2026 年第 2 季度可供分配金额", "本期可供分配金额*", "本期可供分配现金"],
)
def test_the_total_under_another_name(label):
    assert parse_report("r.pdf", [f"{OPENING}调减项\n资本性支出 -300.00\n{label} 1,100.00"]).bridge.ties


def test_a_year_to_date_column_is_not_this_period():
    opening = (
        "项目 本期 本年累计\n本期合并净利润 1,000.00 3,000.00\n折旧和摊销 400.00 800.00\n利息支出 - 70.00\n"
    )
    found = bridge("调减项\n资本性支出 -300.00 -900.00", "1,100.00 2,970.00", opening)
    assert (found.total, found.printed_total) == (1100, 1100)


def test_a_figure_in_the_remarks_column_is_told_by_its_place():
    rows = [(*line.rsplit(" ", 1), "") for line in OPENING.splitlines()]
    rows += [
        ("调减项", "", ""),
        ("资本性支出", "-300.00", "用于改造\n全年预算 900.00"),
        ("本期可供分配金额", "1,100.00", ""),
    ]
    assert read_report(Attachment("r.pdf", reports.as_pdf(rows))).bridge.total == 1100


def test_the_data_is_in_yuan_and_a_gap_is_named():
    text = f"单位：人民币万元\n{OPENING}调减项\n资本性支出 -300.00\n本期可供分配金额 1,100.01"
    answer = calculate("distributable", {}, [Attachment("r.txt", text.encode("gbk"))])
    assert [answer.data[key] for key in ("net_profit", "distributable", "ties")] == [1e7, 11_000_100, False]
    assert "相差 -0.01 万元" in answer.text


@pytest.mark.parametrize(
    ("name", "data", "cause"), [("a.pdf", b"%PDF-1.7 x", "corrupt"), ("a.txt", b"hello", "no table")]
)
def test_a_bad_file_names_its_cause(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read_report(Attachment(name, data))
