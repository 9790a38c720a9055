import json
import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.calculators import formulas
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, calculate
from yuanzhuo.domain_agents.reits.fields import Missing
from yuanzhuo.domain_agents.reits.sentences import requests


def answer(name, words, *paths, lang=Lang.ZH):
    understood = requests.read(CALCULATORS[name], words)
    files = [Attachment(path, (SHARED / "reits" / path).read_bytes()) for path in paths]
    return calculate(name, understood.values, files, lang)


def data(name, words, *paths):
    return answer(name, words, *paths).data


def statuses(name, words):
    return {check["rule"]: check["status"] for check in data(name, words)["checks"]}


def exactly(value):
    return approx(value, rel=1e-9)


@needs_shared
class TestWorkedCases:
    @pytest.fixture
    def cases(self):
        return json.loads((SHARED / "reits/calc_cases.json").read_text(encoding="utf-8"))

    def keyed(self, inputs, *keys):
        return " ".join(f"{key}={inputs[key]}" for key in keys or inputs)

    def test_distributable(self, cases):
        case = cases["1_distributable"]
        typed = data("distributable", self.keyed(case["inputs"]))
        read = data("distributable", "", "filings/quarterly_180201_2026Q2.pdf")
        for found in (typed, read):
            assert (found["ebitda"], found["distributable"]) == (
                float(case["ebitda"]),
                float(case["distributable"]),
            )
            assert found["per_unit"] == exactly(case["per_unit"])

    def test_yield_pnav_leverage(self, cases):
        case = cases["2_yield_pnav_leverage"]
        given = case["inputs"]
        typed = self.keyed(given, "price", "units", "ytd_distributable", "days", "issue_price")
        for found in (
            data("yield", typed + " distributable=99170151.59"),
            data("yield", self.keyed(given, "price", "issue_price"), "filings/quarterly_180201_2026Q2.pdf"),
        ):
            assert [
                found[key] for key in ("market_cap", "yield", "annualised", "annualised_on_issue_price")
            ] == exactly(
                [case[key] for key in ("market_cap", "quarter_yield", "annualised", "on_issue_price")]
            )
            assert found["annualised"] != approx(case["wrong_quarter_x4"], rel=0.01)
        found = data("pnav", self.keyed(given, "price", "units", "net_assets", "fair_value_nav"))
        for key in ("nav_per_unit", "p_nav", "p_fair_nav"):
            assert found[key] == exactly(case[key])
        found = data("leverage", self.keyed(given, "total_assets", "net_assets"))
        assert [found["assets_to_nav"], found["headroom"]] == exactly(
            [case["assets_to_nav"], case["headroom_to_140"]]
        )

    def test_dcf(self, cases):
        case = cases["3_dcf"]
        for found in (data("dcf", self.keyed(case["inputs"])), data("dcf", "rate=6.5%", "dcf_example.xlsx")):
            assert [found["value"], found["cap_rate"]] == exactly([case["value"], case["cap_rate"]])
            assert {f"r={c['rate']} g={c['growth']}": round(c["value"], 2) for c in found["grid"]} == case[
                "grid"
            ]
            for wrong in ("wrong_first_flow_at_t0", "wrong_perpetuity"):
                assert found["value"] != approx(case[wrong], rel=0.01)
        assert data("dcf", "rate=6.5% 年中折现", "dcf_example.xlsx")["value"] == exactly(case["mid_year"])

    def test_concession_irr(self, cases):
        case = cases["4a_concession_irr"]
        found = data("irr", self.keyed(case["inputs"], "price", "annual", "years", "terminal") + " bond=1.8%")
        for key in ("cash_yield", "irr", "hurdle", "passes", "max_price"):
            assert found[key] == exactly(case[key])

    def test_xirr(self, cases):
        case = cases["4b_xirr"]
        typed = data("xirr", "; ".join(f"{day} {amount}" for day, amount in case["flows"]))
        read = data(
            "chart", "180201 从2023-12-29到2024-12-31", "market/price_data.csv", "market/dividend.csv"
        )
        for found in (typed, read):
            assert [found["xirr"], found["total_return"]] == approx(
                [case["xirr"], case["total_return"]], rel=1e-7
            )
        assert read["price_return"] == exactly(case["price_return"])

    def test_offering(self, cases):
        case = cases["5_offering"]
        words = self.keyed(
            case["inputs"], "total", "sponsor", "other_strategic", "offline", "public", "price"
        )
        words += " distributable=4160,4420 bond=1.8% unit=万份"
        found = data("offering", words)
        for key in (
            "sponsor_share",
            "lock_60m",
            "lock_36m",
            "offline_share",
            "offline_min",
            "yields",
            "hurdle",
            "max_price",
        ):
            assert found[key] == exactly(case[key])
        assert found["raised"] == case["raise_wan"]
        assert statuses("offering", words) == {
            "sponsor": "pass",
            "offline": "fail",
            "raised": "pass",
            "yield": "fail",
        }
        assert "第 1 年 3.20% 未达标，第 2 年 3.40% 达标" in answer("offering", words).text


@pytest.mark.parametrize("lang", Lang)
@pytest.mark.parametrize("name", sorted(set(CALCULATORS) - {"chart", "distributable"}))
def test_each_example_runs_and_shows_its_inputs(name, lang):
    text = answer(name, CALCULATORS[name].example.of(lang), lang=lang).text
    assert lang.pick("输入：", "Inputs: ") in text
    assert bool(re.search("[一-龥]", text)) == (lang is Lang.ZH)


@pytest.mark.parametrize(
    "words",
    [
        "首年现金流8000万，增长2%，30年，折现率6.5%",
        "第一年净现金流 8,000 万元，每年递增百分之二，剩余三十年，按6.5%的折现率",
        "現金流８，０００萬 增長率２％ 年限３０ 折現率６．５％",
        "8000万现金流 2%增长 30年期 650bp折现",
        "2026年现金流8000万，之后每年涨2个点，共30年，折现率是6.5",
        "NOI：8000万\n增长率：2%\n期限：30年\n折现率：6.5%",
        "cash_flow=8000 growth=0.02 years=30 rate=6.5% unit=万元",
    ],
)
def test_one_valuation_in_many_wordings(words):
    found = data("dcf", words)
    assert (round(found["value"], 2), found["unit"]) == (129092.87, "万元")


def test_a_decline_is_negative_growth():
    assert data("dcf", "现金流100，每年下降10%，2年，折现率0%")["value"] == 190


@pytest.mark.parametrize(
    ("name", "words", "asked"),
    [
        ("dcf", "现金流8000万", ["years", "rate"]),
        ("dcf", "现金流8000万，永续，折现率6%", ["years"]),
        ("irr", "价格13亿，现金流8000，30年", ["unit"]),
        ("yield", "本年累计可供分配2.5亿，市值50亿", ["days"]),
        ("pnav", "净资产70亿，价格7元", ["units"]),
        ("leverage", "总资产78亿", ["net_assets"]),
        ("offering", "总份额5亿份", ["sponsor"]),
        ("distributable", "净利润100万，折旧50万", ["interest", "tax"]),
    ],
)
def test_what_is_missing_is_asked_for(name, words, asked):
    with pytest.raises(Missing) as missing:
        answer(name, words)
    assert [field.key for field in missing.value.fields] == asked


@pytest.mark.parametrize(
    ("name", "words", "cause"),
    [
        ("dcf", "cash_flow=1 years=5000 rate=5%", "from 1 to 200"),
        ("dcf", "cash_flow=1 years=5 rate=-100%", "from 0% to 100%"),
        ("dcf", "第1年100，第5年300，折现率5%", "did not understand"),
        ("irr", "-1,000,300,4000", "commas"),
        ("irr", "-100 -5 -5", "positive"),
        ("xirr", "2025-01-01 -100 2026-01-01", "2 dates and 1 amounts"),
        ("pnav", "price=7 nav=0", "above 0"),
        ("leverage", "总资产5亿，净资产6亿", "no more than"),
        ("offering", "total=100 sponsor=30 other_strategic=30 offline=30 public=30", "add up to 120"),
    ],
)
def test_bad_figures_name_the_cause(name, words, cause):
    with pytest.raises(UserError, match=cause):
        answer(name, words)


def test_a_figure_that_fits_nothing_is_reported():
    assert "3%" in requests.read(CALCULATORS["dcf"], "现金流100万，增长2%，通胀3%，30年，折现率6%").unused


def test_a_quarter_is_never_passed_off_as_a_year():
    found = answer("yield", "二季度可供分配1亿，市值50亿")
    assert "未年化" in found.text
    assert "annualised" not in found.data
    assert data("yield", "上半年可供分配181万，市值1亿")["annualised"] == exactly(0.0365)


def test_a_short_sponsor_fails_and_offline_is_of_the_rest():
    words = "发售5亿份，原始权益人15%，战略配售60%，网下70%，投资人数999人"
    assert statuses("offering", words) == {
        "sponsor": "fail",
        "offline": "pass",
        "raised": "missing",
        "investors": "fail",
    }


def test_with_no_facts_nothing_passes():
    assert set(statuses("eligibility", "").values()) == {"missing"}


@pytest.mark.parametrize(
    ("words", "rule", "status"),
    [
        ("评估值10亿", "size", "pass"),
        ("评估值9亿", "size", "missing"),
        ("评估值13", "size", "missing"),
        ("产业园，评估值99999万", "size", "fail"),
        ("保障性租赁住房，评估值8亿", "size", "pass"),
        ("扩募，评估值3亿", "size", "pass"),
        ("已运营三年", "track_record", "pass"),
        ("运营2.5年", "track_record", "fail"),
        ("运营30个月", "track_record", "fail"),
        ("剩余运营年限20年", "track_record", "missing"),
        ("近3年净利润-500万、100万、200万", "earnings", "missing"),
        ("平均亏损200万，经营性净现金流900万", "earnings", "pass"),
        ("平均净利润-200万，经营性净现金流-1万", "earnings", "fail"),
        ("去年净利润200万", "earnings", "missing"),
        ("仓储，分派率3.3%、3.3%，国债1.8%", "yield", "pass"),
        ("仓储，分派率4.5%，国债1.8%", "yield", "missing"),
        ("仓储，分派率4.5%、4.6%", "yield", "missing"),
        ("分派率10%、10%，国债1.8%", "yield", "missing"),
        ("高速，分派率10%、10%，IRR 2.9%，国债1.8%", "irr", "fail"),
        ("是否符合条件：权属清晰", "title", "pass"),
        ("权属清晰吗", "title", "missing"),
        ("权属是否清晰待核实", "title", "missing"),
        ("存在权属纠纷", "title", "fail"),
        ("有抵押", "unencumbered", "missing"),
        ("有抵押，发行后可以解除", "unencumbered", "pass"),
        ("抵押不能解除", "unencumbered", "fail"),
        ("不存在抵押", "unencumbered", "pass"),
        ("银行尚未同意转让", "transferable", "missing"),
        ("原始权益人认购19.99%", "sponsor", "fail"),
        ("分配比例85%", "payout", "fail"),
        ("abs=80%", "abs", "pass"),
    ],
)
def test_eligibility_rules(words, rule, status):
    values = requests.read(CALCULATORS["eligibility"], words).values
    assert {c["rule"]: c["status"] for c in calculate("eligibility", values).data["checks"]}[rule] == status


@needs_shared
@pytest.mark.parametrize(
    ("files", "article", "phrases"),
    [
        ("04 12", "七", ["最近3年", "不存在重大违法违规记录"]),
        ("04 12", "十二", ["（二）权属清晰", "转让限制", "（五）不存在抵押", "（六）保障"]),
        ("04 12", "十三", ["（三）原则上持续运营3年", "（四）最近3年平均净利润"]),
        ("04 12", "二十", ["150个基点", "300个基点"]),
        ("04 12", "二十一", ["10亿元", "8亿元"]),
        ("03 11", "二十一", ["20%", "60个月", "36个月"]),
        ("03 11", "二十五", ["80%"]),
        ("05 13", "四十八", ["80%", "2亿元", "1000人", "70%"]),
        ("08 16", "三十九", ["140%", "2日"]),
        ("19", "十五", ["90%"]),
    ],
)
def test_the_cited_articles_hold_the_thresholds(files, article, phrases):
    import pypdfium2

    for prefix in files.split():
        with pypdfium2.PdfDocument(next((SHARED / "reits/rules").glob(f"{prefix}_*"))) as document:
            text = "\n".join(
                document[n].get_textpage().get_text_range() for n in range(min(len(document), 20))
            )
        body = re.split(r"\n\s*第[一二三四五六七八九十]+条\s", re.split(rf"\n\s*第{article}条", text)[1])[0]
        assert [phrase for phrase in phrases if phrase not in "".join(body.split())] == []


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=40), st.integers(0, 3000))
def test_the_irr_of_a_valuation_is_its_rate(flows, points):
    flows, rate = [Decimal(flow) for flow in flows], Decimal(points) / 10_000
    assert formulas.irr([-formulas.present_value(flows, rate), *flows]) == approx(float(rate), abs=1e-7)


WORDS = [
    "现金流",
    "折现率",
    "增长",
    "价格",
    "净资产",
    "总份额",
    "原始权益人",
    "网下",
    "评估值",
    "分派率",
    "国债",
    "净利润",
    "份额",
    "可供分配",
    "年",
    "万",
    "亿份",
    "%",
    "，",
    "=",
    "-",
    "0",
    "1",
    "7.5",
    "30",
    "2025-01-01",
    " ",
]


@pytest.mark.parametrize("name", CALCULATORS)
@given(words=st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_words_give_an_answer_or_a_clear_error(name, words):
    calculator = CALCULATORS[name]
    with suppress(UserError):
        typed = (
            requests.read(calculator, calculator.example.zh).values
            | requests.read(calculator, "".join(words)).values
        )
        json.dumps(calculate(name, typed).data, allow_nan=False)
