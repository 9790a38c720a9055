"""Which of a model's figures count as having a source."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.experts.evidence import Evidence

FLAG = "（未核实）"


def knowing(*texts, typed=False):
    evidence = Evidence(date(2026, 9, 24))
    for text in texts:
        evidence.add(text, typed=typed)
    return evidence


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("估值 129,092.87 万元", "约12.9亿元，即 **129,093万**，或 1,290,928,700 元，约13亿"),
        ("单位：万元\n估值 129,092.87", "估值12.91亿元"),
        ("IRR -4.16%", "亏损4.2%"),
        ("不低于 20 %，满 12 个月", "至少百分之二十，满1年，也就是两成"),
        ("上浮150个基点", "上浮1.5%"),
        ("折现率6%-7%，现金流6000-8000万", "6～7%，6,000万元至0.8亿"),
        ("自 2025 年 12 月 31 日起施行", "2025-12-31起，2025年12月，12月31日，December 31, 2025"),
        ("现金流打九折", "按90%算，下降10%"),
        ("value 80 million", "8000万"),
        ("出租率（%）\n95", "出租率95%"),
        ("", "今天是2026年9月24日，去年是2025年。"),
        ("", "1. 见第十二条、第3款[2]，共3点\n## 2.1 万一不行，一定要一起看，十分重要，不是一成不变的"),
        ("", "发改投资〔2024〕1014号，《指引第1号（2023年修订）》，Python 3.11，15:30，2000字"),
        ("", "```sql\nselect 12345.6\n```\n用 `limit 5000`"),
    ],
)
def test_a_sourced_figure_or_a_mere_number_is_left_alone(source, answer):
    assert knowing(source).mark(answer, Lang.ZH) == (answer, 0)


@pytest.mark.parametrize(
    ("source", "marked"),
    [
        ("估值 129,092.87 万元", "估值131,000万元^，或14亿^，或129,092.87亿元^，或129,092.87元^"),
        ("现金流8000万", "现金流８０００亿^，五千万^，`9000万^`"),
        ("占19.6%", "达到20%^"),
        ("第7条，7年，见[7]", "折现率7%^"),
        ("满6个月", "满12个月^，或6年^，6个工作日^"),
        ("2025年12月31日", "2025年12月30日^，2021年^，3月1日^，2025/11/01^"),
        ("折现率7%", "5^-7%"),
        ("", "估值为 98765^，P/NAV 是 1.15^，2.5倍^，¥300^，**4.2%^**"),
    ],
)
def test_any_other_figure_is_marked(source, marked):
    expected = (marked.replace("^", FLAG), marked.count("^"))
    assert knowing(source).mark(marked.replace("^", ""), Lang.ZH) == expected


@pytest.mark.parametrize(
    ("name", "value", "sourced"),
    [
        ("cash_flow", "0.6亿", True),
        ("cash_flow", 60_000_000, True),
        ("cash_flow", "6000亿", False),
        ("rate", 0.07, True),
        ("rate", "7", True),
        ("years", 7, False),
        ("years", "十五", True),
        ("years", "二十", False),
        ("growth", "0%", False),
        ("one_off", [{"year": 10, "amount": "-3000万"}], True),
        ("one_off", [{"year": 11, "amount": "3000万"}], False),
        ("start", "2026-10-09", True),
        ("start", "2026-10-10", False),
        ("timing", "mid", True),
    ],
)
def test_an_input_needs_a_source_too(name, value, sourced):
    evidence = knowing("现金流6000万，15年，折现率7%，第10年大修3000万，10月9日起", typed=True)
    assert (not evidence.lacking(name, value)) == sourced


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.decimals(Decimal(100), Decimal(10**6), places=2))
def test_an_amount_is_found_in_any_unit_and_its_neighbour_is_not(amount):
    evidence = knowing(f"{amount:,}万元")
    assert evidence.mark(f"{amount * 10**4:,.0f}元，{amount / 10**4:.6f}亿元", Lang.ZH)[1] == 0
    assert evidence.mark(f"{amount + Decimal('0.02'):,}万元", Lang.ZH)[1] == 1


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("0123456789.,-%万亿年月日第折约十两点e 元`[]\n", max_size=40))
def test_marking_only_adds_marks_and_a_text_is_its_own_source(text):
    assert knowing().mark(text, Lang.ZH)[0].replace(FLAG, "") == text
    assert knowing(text).mark(text, Lang.ZH)[1] == 0


def test_a_rate_inside_a_formula_is_checked():
    assert knowing("折现率6.5%").mark(r"\(r=6.5\%\), \(g=2\%\)", Lang.ZH) == (
        rf"\(r=6.5\%\), \(g=2\%{FLAG}\)",
        1,
    )
