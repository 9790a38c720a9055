from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core.figures import trimmed
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.skills.table_summary import summarise


def summary(text, encoding="utf-8"):
    return summarise("t.csv", text.encode(encoding), Lang.ZH)


@pytest.mark.parametrize(
    "text",
    [
        "租户,租金\n甲,1234.5\n乙,-34\n",
        '租金明细表\n单位：万元\n\n租户,租金\r\n甲,"1,234.50"\r\n\r\n'
        '乙,(34)\r\n合 计,"1,200.50"\r\n注：未经审计\r\n',
        "租户;租金\n甲;1234,5\n其中：车位;100\n小计;1234,5\n乙;-34\n總計;1200,5\n",
        ",租户,租金\n,甲,￥１２３４．５\n,租户,租金\n,乙,－34\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030"])
def test_a_table_as_people_save_it_has_the_same_total(text, encoding):
    said = summary(text, encoding)
    assert "2 行数据，2 列" in said and "租金：合计 1,200.5；-34 至 1,234.5" in said and "⚠" not in said


def test_years_across_are_totalled_by_row_without_the_total_column():
    said = summary("项目,2026年,2027年,合计\n收入,100,110,210\n成本,-30,-33,-60\n")
    assert (
        "收入：合计 210；100 至 110\n" in said and "成本：合计 -63；-33 至 -30；⚠ 表中写的合计是 -60" in said
    )


def test_codes_years_dates_and_rates_are_not_added_up():
    said = summary("代码,年份,起租日,出租率\n508001,2025,2025/3/1,90%\n180201,2026,2024年1月5日,95%\n")
    assert "合计" not in said and "2024-01-05 至 2025-03-01" in said and "90.00% 至 95.00%" in said


def test_units_serial_dates_and_decimal_commas_are_read_by_their_column():
    said = summary("租户;起租日;面积\n;;㎡\n甲;45366;1.200,5\n乙;45677;2.350\n")
    assert "2024-03-15 至 2025-01-20" in said and "面积 ㎡：合计 3,550.5" in said


def test_cells_left_out_of_a_total_are_reported():
    said = summary("租户,租金\n甲,10\n乙,待定\n丙,-\n丁,5\n")
    assert "合计 15" in said and "1 格不是数字，未计入（如“待定”）" in said and "1 格为空" in said


def test_a_table_without_a_header_loses_no_row():
    assert "第 2 列：合计 3" in summary("甲,1\n乙,2\n")


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=20))
def test_totals_are_exact_to_the_fen(fen):
    rows = "".join(f'户{n},"{Decimal(amount) / 100:,.2f}"\n' for n, amount in enumerate(fen))
    assert f"合计 {trimmed(Decimal(sum(fen)) / 100)}；" in summary("租户,租金\n" + rows)


@pytest.mark.parametrize(
    "text",
    [
        "参数,取值\n首年租金,45\n年限,38\n",
        "项目,数值\n建筑面积,52000\n出租率,0.95\n",
        "项目,数值\n土地（亩）,52\n投资（万元）,9500\n",
        "名称,值\n总投资,5200\n员工,45\n",
        "Item,Value\nRent,45\nEscalation,3%\n",
        "项目,本期\n营业收入,1000\n减：营业成本,400\n净利润,600\n",
        "项目,本期\n租金收入,1000\n管理费用,400\n",
        "科目,期末\n现金,100\n房产,900\n资产总计,1000\n借款,300\n负债合计,300\n",
        "名称,数量,单位\n仓库,5200,㎡\n车位,45,个\n",
        "贷款,币种,金额\nA,USD,100\nB,CNY,700\n",
        "贷款,金额\nA,$100\nB,¥700\n",
    ],
)
def test_unlike_quantities_are_listed_and_never_totalled(text):
    said = summary(text)
    assert "不求合计" in said and "：合计" not in said and "平均" not in said


@pytest.mark.parametrize(
    "text",
    [
        "租户,租金\n每日优鲜,100\n效率科技（北京）,200\n",
        "单位,租金\n甲公司,100\n乙公司,200\n",
        "项目,金额\n租金收入,100\n其他收入,200\n",
        "项目,金额\n租金收入,400\n运营成本,-100\n合计,300\n",
        "楼栋,数量\nA栋面积,100\nB栋面积,200\n",
        "科目,期末余额\n现金,100\n存款,200\n",
    ],
)
def test_items_of_one_kind_keep_their_total(text):
    assert "合计 300；" in summary(text)


def test_balances_and_factors_are_not_added_over_the_years():
    said = summary("项目,2026,2027\n期末现金余额,10,20\n折现系数,0.9,0.8\n评估值,955,\n")
    assert "合计" not in said and "评估值：955；" in said
    assert "合计" not in summary("年度,贷款余额\n2026年,10\n2027年,20\n")


def test_leases_that_begin_with_their_dates_still_add_up():
    assert "面积：合计 300；" in summary("起租日,租户,面积\n2025-01-01,甲,100\n2026-01-01,乙,200\n")
