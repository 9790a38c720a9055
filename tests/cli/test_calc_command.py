import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support import reports
from yuanzhuo.cli import build
from yuanzhuo.core.errors import UserError


def calc(*arguments):
    return CliRunner().invoke(build(), ["calc", *arguments], catch_exceptions=False).stdout


def test_dcf_of_a_file_with_its_charts():
    Path("a b.csv").write_text("year,Net cash flow (万元),Other\n2026,110,1\n2027,121,1", encoding="utf-8")
    found = json.loads(
        calc("dcf", "--rate", "10%", "a b.csv", "--json", "--charts", "out", "--row", "Net cash flow")
    )
    assert (found["value"], found["unit"]) == (200, "万元")
    assert sorted(path.name for path in Path("out").iterdir()) == ["cash_flows.png", "sensitivity.png"]


def test_distributable():
    sample = reports.sample(2)
    Path("r.txt").write_text("\f".join(sample.pages), encoding="utf-8")
    found = json.loads(calc("distributable", "r.txt", "--json"))
    assert [found["net_profit"], found["distributable"], found["ties"]] == [
        float(sample.net_profit),
        float(sample.total),
        True,
    ]


def test_negative_figures_are_not_options():
    assert "IRR: 10.00%" in calc("irr", "-100", "110")
    assert "190.00" in calc("dcf", "--cash-flow=100", "--growth", "-10%", "years=2", "rate=0%")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dcf", "absent.xlsx", "--rate", "5%"], "Cannot read absent.xlsx"),
        (["dcf", "--cash-flow", "5", "--years", "3"], "discount rate"),
        (["dcf", "--speed", "5"], "no input speed"),
        (["guess"], "no calculator"),
    ],
)
def test_errors(arguments, cause):
    with pytest.raises(UserError, match=cause):
        calc(*arguments)


def test_words_that_were_not_understood_give_no_figure():
    with pytest.raises(UserError, match=r"(?s)后十年减半.*首年现金流 8000万.*key=value"):
        calc("dcf", "现金流8000万，20年，折现率6%，后十年减半")


def test_a_valuation_is_saved_as_a_workbook():
    calc("dcf", "cash_flow=100", "years=2", "rate=5%", "--xlsx", "out/a.xlsx")
    assert Path("out/a.xlsx").read_bytes()[:2] == b"PK"
