"""Inputs by key, as a tool's caller gives them."""

import pytest
from pytest import approx

from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.arguments import from_first_release, schema
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, as_read, calculate
from yuanzhuo.domain_agents.reits.sentences.reading import read
from yuanzhuo.domain_agents.reits.workbook import answers, questions

BASE = {"cash_flow": "100万", "years": 3, "rate": "0%"}
RICH = [
    "现金流8000万，增长2%，30年，折现率国债1.8%+470bp，年中折现，残值2亿",
    "收入1亿每年涨3%，运营成本3000万每年涨2%，资本性支出占收入的4%，20年，折现率7%，第8年大修花1200万，持股60%",
    "第1年50万，第2年100万，第3到5年增长10%，之后每2年递增4%，共12年，折现率6%，现金流打九折",
]


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ({"cash_flow": ["100万", "200万", "300万"]}, 600),
        ({"growth": "前2年10%，之后0%"}, 320),
        ({"growth": 0.1, "terminal": None}, 331),
        ({"level_change": "-10%"}, 270),
        ({"level_change": "+10%", "multiple": "2", "share": "50%"}, 330),
        ({"one_off": "第2年 -30万, year 3 10万"}, 280),
        ({"one_off": [{"year": 2, "amount": "-30万"}]}, 270),
        ({"cash_flow": "", "revenue": "100万", "opex": "25%", "capex": "5万"}, 210),
        ({"price": "200万", "gain": "-10%"}, 480),
    ],
)
def test_values_are_taken_as_people_write_them(given, value):
    assert calculate("dcf", BASE | given).data["value"] == approx(value)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("dcf", BASE | {"speed": "5"}),
        ("dcf", BASE | {"rate": "6%到7%"}),
        ("dcf", BASE | {"cash_flow": "100万减半"} | {"years": "很多"}),
        ("eligibility", {"title": "权属清晰还没核实"}),
        ("eligibility", {"asset": "不是保租房"}),
    ],
)
def test_a_value_that_is_not_wholly_understood_is_refused(name, given):
    with pytest.raises(UserError):
        calculate(name, given)


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_schema_offers_only_keys_that_are_taken(name):
    assert set() < set(schema(CALCULATORS[name])["properties"]) <= {f.key for f in CALCULATORS[name].fields}


@pytest.mark.parametrize("words", RICH)
def test_what_was_read_can_be_sent_back(words):
    dcf = CALCULATORS["dcf"]
    values = read(dcf, words).values
    again = read(dcf, as_read(dcf, values, Lang.EN)).values
    assert calculate("dcf", again).data["value"] == calculate("dcf", values).data["value"]


@pytest.mark.parametrize(
    ("name", "stored", "key", "figure"),
    [
        (
            "dcf",
            {"cash_flow": "100万", "growth": "1-2/1@10%; 3-/1@-10%", "years": "3年", "rate": "1% -100bp"},
            "value",
            309,
        ),
        (
            "dcf",
            {"cash_flow": "100; 200", "trend": "flat", "years": "3", "rate": "0%", "unit": "万元"},
            "value",
            500,
        ),
        ("irr", {"price": "10亿", "cash_flow": "5000万", "years": "3", "terminal": "at cost"}, "irr", 0.05),
        ("xirr", {"flows": "2025-01-01@-100; 2026年1月1日@110"}, "xirr", 0.1),
    ],
)
def test_the_inputs_that_the_first_release_stored(name, stored, key, figure):
    assert calculate(name, from_first_release(CALCULATORS[name], stored)).data[key] == approx(figure)


@pytest.mark.parametrize("words", RICH)
def test_an_exported_valuation_follows_its_assumptions(words):
    import io

    import openpyxl

    values = read(CALCULATORS["dcf"], words).values
    book = openpyxl.load_workbook(io.BytesIO(calculate("dcf", values, export=True).workbook.data))
    book["假设"]["B2"] = 0.09
    book.save(changed := io.BytesIO())  # which drops every stored result
    found = answers.ask(Attachment("a.xlsx", changed.getvalue()), questions.Question(result="估值"), Lang.ZH)
    assert found.data["results"][0]["value"] == approx(
        calculate("dcf", values | {"rate": "9%"}).data["value"]
    )


@needs_shared
def test_a_workbooks_own_value_comes_first():
    found = calculate("dcf", {}, [Attachment("m.xlsx", (SHARED / "cases/model_10y.xlsx").read_bytes())])
    assert round(found.data["workbook_value"]) == 95_558
    assert found.text.index("95,55") < found.text.index("DCF 估值：47,49")
