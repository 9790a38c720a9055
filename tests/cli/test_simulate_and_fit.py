import asyncio
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.negotiations import textbook
from yuanzhuo.cli import build
from yuanzhuo.core.errors import UserError


def yuanzhuo(line):
    result = CliRunner().invoke(build(), line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_same_seed_gives_the_same_output():
    first, again, other = (yuanzhuo(f"simulate acquisition --runs 200 --seed {s} --json") for s in (1, 1, -1))
    summary = json.loads(first)
    assert first == again and json.loads(other)["mean_steps"] != summary["mean_steps"]
    assert summary["runs"] == 200 and 0 < summary["deal_rate"] < 1
    assert summary["price"]["p10"] < summary["price"]["p50"] < summary["price"]["p90"]


def test_a_shipped_scenario_is_found_by_any_name_that_the_chat_takes():
    for name in ("Labour", "labor", "劳资"):
        assert json.loads(yuanzhuo(f"simulate {name} --runs 1 --json"))["scenario"] == "labour"


def test_a_scenario_file_in_which_nobody_agrees_has_no_prices():
    Path("apart.json").write_text(textbook({"limit": 110}, {"limit": 90}).model_dump_json(), "utf-8")
    summary = json.loads(yuanzhuo("simulate apart.json --runs 3 --json --chart none.png"))
    assert (summary["deal_rate"], summary["mean_steps"], summary["price"]["p50"]) == (0, 40, None)
    assert Path("none.png").read_bytes().startswith(b"\x89PNG")


def test_traces_are_fitted_and_the_profile_is_played_against():
    yuanzhuo("simulate acquisition --runs 10 --seller tough --traces past.jsonl")
    fitted = json.loads(yuanzhuo("fit past.jsonl --side seller --out them.yaml --json"))
    assert fitted["seller"]["concession"] == pytest.approx(0.3, rel=0.1)
    compared = json.loads(yuanzhuo("simulate classroom --runs 100 --seller soft --seller them.yaml --json"))
    soft, them = compared["strategies"]
    assert them["price"]["p50"] > soft["price"]["p50"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("simulate nothing", "neither a file nor one of: acquisition"),
        ("simulate .", "cannot be read"),
        ("simulate labour --buyer sly", "one of: tough"),
        ("simulate labour --model-plays buyer --runs 1", "needs a model"),
        ("simulate labour --model-plays buyer --runs 1001", "at most 1,000"),
        ("simulate labour --traces no/t.jsonl", "no such folder"),
        ("fit missing.csv", "cannot be read"),
    ],
)
def test_bad_input_is_named(line, reason):
    with pytest.raises(UserError, match=reason):
        yuanzhuo(line)


async def test_a_model_plays_a_side_when_asked(model, monkeypatch):
    for name, value in model.environment.items():
        monkeypatch.setenv(name, value)
    model.default = {"action": "REJECT"}
    printed = await asyncio.to_thread(yuanzhuo, "simulate classroom --runs 2 --model-plays buyer --json")
    assert json.loads(printed)["deal_rate"] == 0
    assert json.loads(printed)["actions"]["REJECT"] == len(model.requests)
