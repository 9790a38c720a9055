import pytest

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.skills.table_query import TableQuery, run_query

LEASES = """租赁台账,,,,
,,,,
租户,业态,年租金（万元）,出租率,到期日
甲,办公,"1,200.5",95%,2027/3/1
乙,商业,900,80%,2026/12/31
丙,办公,３００,100%,2027/10/1
丁,商业,待定,—,2028/1/1
合计,,2400.5,,
"""
BY_MONTH = "基金,1月,2月,3月\nA,10,20,15\nB,30,5,60\nC,,9,9\n"


def run(table=LEASES, **query):
    return run_query("t.csv", table.encode(), TableQuery(**query), Lang.ZH)


def firsts(text):
    return "".join(line[0] for line in text.splitlines() if line[1:4] == " · ")


def where(column, op, value):
    return [{"column": column, "op": op, "value": value}]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ({"sort_by": "租金"}, "甲乙丙丁"),
        ({"sort_by": "租金", "descending": False, "limit": 2}, "丙乙"),
        ({"sort_by": "到期日", "descending": False}, "乙甲丙丁"),
        ({"where": where("到期日", "<", "2027年4月1日")}, "甲乙"),
        ({"where": where("到期日", "starts_with", "2027")}, "甲丙"),
        ({"where": where("出租率", ">=", "95%")}, "甲丙"),
        ({"where": where("租金", ">", 900)}, "甲"),
        ({"where": where("业态", "!=", "办公")}, "乙丁"),
    ],
)
def test_rows_are_filtered_and_ranked(query, rows):
    assert firsts(run(**query)) == rows


def test_a_total_leaves_out_the_tables_own_and_names_what_is_no_number():
    text = run(totals=[{"function": "sum", "column": "租金"}])
    assert "2,400.5 · 4" in text and "没有计入：待定" in text
    assert "办公 · 97.5000% · 2" in run(group_by="业态", totals=[{"function": "mean", "column": "出租率"}])


def test_periods_that_run_across_are_worked_out_by_row():
    text = run(BY_MONTH, across={"function": "change", "first": "1月", "last": "3月"}, sort_by="result")
    assert firsts(text) == "BAC" and "100.00%" in text and "9 · —\n⚠ 空白" in text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"sort_by": "面积"}, "租户, 业态"),
        ({"sort_by": "租"}, "不能唯一"),
        ({"where": where("租金", ">", "500万")}, "写法"),
        ({"where": where("出租率", ">", "90")}, "95%|80%|100%"),
        ({"where": where("到期日", "=", "2027")}, "写法"),
        ({"where": where("租金", ">", "很多")}, "写法"),
    ],
)
def test_what_could_be_misread_is_refused(query, cause):
    with pytest.raises(UserError) as caught:
        run(**query)
    assert any(each in caught.value.zh for each in cause.split("|"))
