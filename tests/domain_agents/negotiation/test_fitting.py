import json

import pytest

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER
from yuanzhuo.domain_agents.negotiation.history_files import fit_files
from yuanzhuo.domain_agents.negotiation.scenario import Strategy


def generated(name, side, count, **traits):
    scenario = engine.shipped()[name].playing(side, Strategy.model_validate(traits))
    return [engine.run(engine.new_trace(scenario, seed)) for seed in range(count)]


@pytest.mark.parametrize("name", ["acquisition", "labour", "classroom", "reits_asset"])
@pytest.mark.parametrize("side", [SELLER, BUYER])
@pytest.mark.parametrize("b", [0.25, 1, 4])
def test_the_concession_parameter_is_recovered_within_a_tenth(name, side, b):
    assert engine.fit_traces(generated(name, side, 4, concession=b), side).concession == pytest.approx(
        b, rel=0.1
    )


def test_the_temperament_is_recovered():
    traits = {"aggression": 0.6, "stubbornness": 0.3, "creativity": 0.4}
    found = engine.fit_traces(generated("acquisition", BUYER, 150, relationship=0, **traits), BUYER)
    assert found.traits == pytest.approx(traits, abs=0.1)


def test_fitting_does_not_read_the_recorded_traits():
    record = json.loads(engine.dump_trace(generated("acquisition", SELLER, 1, concession=0.5)[0]))
    record["setup"]["profiles"][0]["concession"] = record["setup"]["scenario"]["seller"]["concession"] = 9
    fits = fit_files([("t.json", json.dumps([record], indent=2).encode())], SELLER)
    assert fits[SELLER].concession == pytest.approx(0.5, rel=0.1)


def test_a_trace_whose_states_were_altered_is_refused():
    record = json.loads(engine.dump_trace(generated("classroom", SELLER, 1)[0]))
    record["steps"][2]["state"]["tension"] = 0.77
    with pytest.raises(UserError, match=r"Trace 1 of t\.jsonl is not valid: its states"):
        fit_files([("t.jsonl", json.dumps(record).encode())])


def asks(t):
    return round(140 - 60 * (t / 10) ** 2, 1)


def bids(t):
    return round(60 + 50 * (t / 10) ** 0.5, 1)


def table(header, row, times=range(8)):
    return "\n".join([header, *(row.format(n=t + 1, ask=asks(t), bid=bids(t)) for t in times)])


@pytest.mark.parametrize(
    "text",
    [
        table("round,side,price", "{n},seller,{ask}\n{n},buyer,{bid}"),
        table("Round;Party;Offer (CNY)", "{n};Acme;{ask}\n;Bolt;{bid}").replace(".", ","),
        table("卖方报价\n\n輪次,賣方報價（万元）,買方報價（万元）", "第{n}轮,{ask}万,{bid}") + "\n合计,1,2",
        table("round,seller,buyer\n-,万元,万元", "{n},{ask},{bid}"),
        table("seller,buyer", "{ask},{bid}"),
        table("round,ask,bid", "{n},{ask},{bid}", times=range(7, -1, -1)),
        table("round,seller,buyer", "{n},{ask},{bid}", times=[0, 1, 3, 4, 7, 0, 2, 5, 6]),
        table("round,seller,buyer", "{n},{ask},{bid}", times=range(1, 9)),
        table("game,round,seller,buyer", "a,{n},{ask},{bid}\nb,{n},1{ask},{bid}"),
    ],
)
def test_a_table_is_read_however_it_is_laid_out(text):
    fits = fit_files([("offers.csv", text.encode("gb18030"))])
    assert (fits[SELLER].concession, fits[BUYER].concession) == pytest.approx((0.5, 2), rel=0.03)


def test_points_group_thousands_in_a_table_with_decimal_commas():
    text = "round;seller\n1;1.500,5\n2;1.480\n3;1.440\n4;1.380\n5;1.300"
    clean = "round,seller\n1,1500.5\n2,1480\n3,1440\n4,1380\n5,1300"
    assert fit_files([("a.csv", text.encode())]) == fit_files([("a.csv", clean.encode())])


def test_with_the_deadline_a_table_gives_the_limit():
    [found] = fit_files([("offers.csv", table("price", "{ask}").encode())], rounds=11).values()
    assert (found.opening, found.limit) == pytest.approx((140, 80), abs=0.3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("name,age\nAnn,3", "holds no offers"),
        ("price\n100\n95", "3 different prices"),
        ("price\n100\nabout ninety", 'row 3: "about ninety" is not a number'),
        (table("price", "{ask}\n{bid}"), "Add a `side` column"),
        (table("round,price", "{n},{ask}\n{n},{bid}"), "two prices in one round"),
        (table("side,price", "a,{ask}\nb,{bid}\nc,1"), "more than two sides"),
    ],
)
def test_an_unusable_table_is_refused_with_the_cause(text, reason):
    with pytest.raises(UserError, match=reason):
        fit_files([("offers.csv", text.encode())])


def test_an_empty_offer_is_skipped_with_a_note():
    fits = fit_files([("a.csv", "轮次,报价\n1,120\n2,115\n3,\n4,104\n5,100\n".encode())])
    ((_, found),) = fits.items()
    assert found.offers == 4
    assert found.summary()["notes"] == ["a.csv has an empty offer in row 4, which was skipped"]
