import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.negotiations import textbook
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation.montecarlo import Tally

FILE = """id: rent
name: 续租
rules: {low: 50, high: 150}
seller: {name: 房东, limit: [80, 90], opening: 130}
buyer: {name: 租户, limit: 110, opening: [60, 70], concession: [0.5, 2]}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_short_file_is_a_whole_scenario(encoding):
    scenario = engine.read_scenario("rent.yaml", FILE.replace("\n", "\r\n").encode(encoding))
    limits = {engine.new_trace(scenario, seed).setup.profiles[0].limit for seed in range(30)}
    assert scenario.seller.name.zh == "房东"
    assert len(limits) > 10 and min(limits) >= 80 and max(limits) <= 90
    assert engine.run(engine.new_trace(scenario, 0)).outcome.end == "deal"


def test_json_is_read_too():
    text = json.dumps(textbook().model_dump(mode="json"), indent="\t")
    assert engine.read_scenario("s.json", text.encode()) == textbook()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("high: 150", "high: 10", "rules.high: must be above rules.low"),
        ("high: 150", "high: 150, rounds: 0", "rules.rounds: .* greater than or equal to 2"),
        ("high: 150", "high: 150, threaten: {tensoin: 1}", "rules.threaten.tensoin"),
        ("high: 150", "high: .nan", "rules.high"),
        ("high: 150", "high: 150, actions: [OFFER]", "rules.actions: must include"),
        ("limit: 110", "limit: 200", "buyer.limit: must lie between"),
        ("limit: 110, ", "", "buyer.limit: Field required"),
        ("opening: 130", "opening: 85", "seller.opening: must not be below the limit"),
        ("[0.5, 2]", "0", "buyer.concession"),
        ("id: rent", "id: [", "line"),
        ("id: rent", "id: " + "[" * 9000, "nests too deeply"),
        ("id: rent", "#" * 70_000, "larger than 64 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_an_invalid_file_is_refused_with_the_field_and_the_reason(old, new, problem):
    with pytest.raises(UserError, match=problem):
        engine.read_scenario("rent.yaml", FILE.replace(old, new).encode())


def test_prices_in_the_millions_need_no_decimals_setting():
    text = FILE.replace("50, high: 150", "50, high: 150000000").replace("opening: 130", "opening: 130000000")
    assert engine.run(engine.new_trace(engine.read_scenario("big.yaml", text.encode()), 0)).outcome


@given(st.floats(0.5, 5e10), st.floats(0, 3))
def test_reits_asset_takes_any_valuation_range(low, width):
    high = low * (1 + width)
    scenario = engine.shipped()["reits_asset"].revalued(low, high, "万元")
    assert engine.Scenario.model_validate_json(scenario.model_dump_json()) == scenario
    tally = Tally(scenario, 0).run(20)
    assert scenario.rules.low > 0
    assert low * 0.99 <= tally.quantile(0.5) <= high * 1.01
