from datetime import date
from decimal import Decimal

import pytest

from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.intake import extract
from yuanzhuo.domain_agents.reits.funds.names import Directory
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings
from yuanzhuo.storage.funds_rows import Record

CLOSES = [(date(2024, 1, 2), Decimal("3.1")), (date(2024, 1, 3), Decimal("3.2"))]
TDX = (
    "508056 中金普洛斯RE 日线 {}\n      日期\t    开盘\t    "
    "收盘\n2024/01/02\t3.000\t3.100\n2024/01/03\t3.000\t3.200\n#数据来源:通达信\n"
)


def kept(*files):
    extracts = [
        (name, extract(Attachment(name, text.encode("gbk")), Directory(), False)) for name, text in files
    ]
    found = [(name, record) for name, each in extracts for record in each.records]
    records = [Record(n, r.code, r.kind, r.period, r.body, name, None) for n, (name, r) in enumerate(found)]
    return Holdings(Directory(), records), "".join(each.note.en for _, each in extracts if each.note)


@pytest.mark.parametrize(
    "file",
    [
        ("a.txt", TDX.format("不复权")),
        (
            "a.csv",
            ",ts_code,trade_date,pre_close,open,close\n0,508056.SH,20240103,3.1,3,3.2\n1,508056.SH,20240102,3,3,3.1",
        ),
        ("508056.csv", "日期,今开,最高,最低,最新价\n2024-01-02,3,4,2,3.1\n2024-01-03,3,4,2,3.2"),
        ("中金普洛斯REIT.csv", "日期,收盘\n2024-01-02,3.1\n2024-01-03,3.2"),
        (
            "a.csv",
            "代码,名称,日期,前收盘价(元),收盘价(元)\n508056.SH,普,2024/1/2,3,3.1\n508056.SH,普,2024/1/3,3.1,3.2\n数据来源：Wind",
        ),
        (
            "a.csv",
            "收盘价,,\n,博时蛇口,中金普洛斯\n日期,180101.SZ,508056.SH\n2024-01-02,2,3.1\n2024-01-03,2,3.2",
        ),
        ("a.csv", ",508056.SH,508056.SH\n日期,开盘价,收盘价\n2024-01-02,2,3.1\n2024-01-03,2,3.2"),
        ("a.csv", "日期,180101.SZ,508056.SH\n2024-01-02,2,3.1\n2024-01-03,2,3.2\n指标：收盘价,,"),
    ],
)
def test_closes_are_kept_from_each_kind_of_export(file):
    assert [each[:2] for each in kept(file)[0].closes("508056")] == CLOSES


@pytest.mark.parametrize(
    "table",
    [
        "ts_code,ann_date,record_date,ex_date,pay_date,div_cash\n508056.SH,20240325,20240402,20240403,20240409,0.054",
        "序号,基金代码,基金简称,权益登记日,除息日期,分红,分红发放日\n1,508056,普,2024-04-02,2024-04-03,0.054,2024-04-09",
        "代码,除息日,每10份分红\n508056,2024-04-03,0.54",
        "代码,除息日,每份分红\n508056,2024-04-03,每份派现金0.0540元",
    ],
)
def test_dividends_are_kept_for_one_unit_on_their_ex_date(table):
    assert [each[:2] for each in kept(("a.csv", table))[0].dividends("508056")] == [
        (date(2024, 4, 3), Decimal("0.054"))
    ]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (("a.txt", TDX.format("前复权")), "adjusted for dividends"),
        (("a.csv", "日期,收盘\n2024-01-02,3.1"), "name no public REIT"),
        (("顺丰控股.csv", "日期,收盘\n2024-01-02,43.1"), "name no public REIT"),
        (("a.csv", "代码,日期,收盘\n600519,2024-01-02,1700"), "name no public REIT"),
        (("a.csv", "代码,日期,收盘\n508056,2024-01-02,3.1\n508056,2024-01-02,3.2"), "two different figures"),
        (("a.csv", "代码,日期,成交价格\n508056,2024-01-02,3.1"), ""),
    ],
)
def test_what_is_not_plainly_a_funds_closes_is_not_kept(file, said):
    holdings, note = kept(file)
    assert not holdings.codes
    assert said in note


def test_an_empty_price_is_noted():
    holdings, note = kept(("a.csv", "代码,日期,收盘\n508056,2024-01-02,3.1\n508056,2024-01-03,"))
    assert "1 day(s) of 508056 have an empty or zero figure, and were skipped (2024-01-03)" in note
    assert holdings.close("508056")[:2] == CLOSES[0]


def test_a_later_file_corrects_a_close_and_one_dividend_counts_once():
    holdings, _ = kept(
        ("a.csv", "代码,日期,收盘\n508056,2024-01-02,3.1\n508056,2024-01-03,9"),
        ("b.csv", "代码,日期,收盘\n508056,2024-01-03,3.2"),
        ("c.csv", "代码,除息日,每份分红\n508056,2024-04-02,0.054"),
        ("d.csv", "代码,除息日,每份分红\n508056,2024-04-03,0.054"),
    )
    assert [holdings.close("508056", day)[:2] for day, _ in CLOSES] == CLOSES
    assert len(holdings.dividends("508056")) == 1


def test_a_snapshot_gives_the_closes_of_the_days_in_its_headings():
    heading = '"收盘价\n[交易日期] 2024-01-0{}\n[复权方式] 不复权"'
    text = f"证券代码,{heading.format(2)},{heading.format(3)}\n508056.SH,3.1,3.2\n数据来源：Wind,,"
    assert [each[:2] for each in kept(("a.csv", text))[0].closes("508056")] == CLOSES
    assert "adjusted" in kept(("a.csv", text.replace("不复权", "前复权")))[1]


def test_a_planned_dividend_is_not_one_and_an_empty_one_is_named():
    rows = "508056.SH,实施,20230417,0.05\n508056.SH,预案,,0.04\n508056.SH,实施,20231102,"
    holdings, note = kept(("a.csv", f"ts_code,div_proc,ex_date,div_cash\n{rows}"))
    assert [each[:2] for each in holdings.dividends("508056")] == [(date(2023, 4, 17), Decimal("0.05"))]
    assert "skipped (2023-11-02)" in note


@pytest.mark.parametrize("heading", ["累计分红", "分红金额（万元）"])
def test_a_sum_of_dividends_is_not_the_dividend_for_one_unit(heading):
    text = f"除息日,{heading}\n2023-04-17,0.2\n2023-11-02,0.25"
    assert kept(("508056.csv", text))[0].dividends("508056") == []
