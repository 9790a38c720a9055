"""The debrief and Monte Carlo."""

import pickle

import pytest

from tests.support.negotiations import played, textbook
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Kind
from yuanzhuo.domain_agents.negotiation.catalog import strategies
from yuanzhuo.domain_agents.negotiation.debrief_report import debrief_text
from yuanzhuo.domain_agents.negotiation.montecarlo import Comparison, Tally, run_seed, wilson


def test_a_debrief_gives_surplus_distance_from_nash_and_concessions():
    report = engine.debrief(played(130, 70, 120, 85, 116, 95, 110, "ACCEPT"))
    seller, buyer = report.sides
    assert (seller.surplus, buyer.surplus, report.nash, report.from_nash) == (30, 10, 100, 10)
    assert report.rubinstein == pytest.approx(101.05, abs=0.01)
    assert seller.pattern[:4] == (130, 3, 20, 10)
    assert seller.rubric["result"] > buyer.rubric["result"]


def test_the_turning_point_is_the_blunder():
    point = engine.debrief(played(120, 80, 118, 82, 116, 115, "ACCEPT"), [BUYER]).turning_point
    assert (point.step, point.side, point.played.price) == (6, BUYER, 115)
    assert point.as_played.surplus == 5 and point.gain > 10


def test_the_turning_point_of_a_breakdown_would_have_saved_the_deal():
    trace = played(120, 80, "THREATEN", scenario=textbook(tension=0.8))
    report = engine.debrief(trace)
    point = report.turning_point
    assert (point.step, point.played.kind) == (3, Kind.THREATEN)
    assert (point.as_played.deal_rate, point.otherwise.deal_rate) == (0, 1)
    assert "40 万元 was left on the table" in debrief_text(trace, report, Lang.EN)


def test_without_an_overlap_no_deal_is_the_right_result():
    trace = engine.run(played(scenario=textbook({"limit": 110}, {"limit": 90})))
    report = engine.debrief(trace)
    assert (report.nash, report.turning_point, report.sides[SELLER].rubric["result"]) == (None, None, 5)
    assert "没有交集" in debrief_text(trace, report, Lang.ZH)


def test_there_is_no_debrief_before_the_end():
    with pytest.raises(UserError, match="waits until the end"):
        engine.debrief(played(120))


def test_the_summary_agrees_with_the_runs_themselves():
    scenario = engine.shipped()["acquisition"]
    outcomes = [engine.run(engine.new_trace(scenario, run_seed(7, n))).outcome for n in range(60)]
    prices = sorted(o.price + o.earnout / 2 for o in outcomes if o.price)
    summary = engine.simulate(scenario, 60, 7)
    assert summary["deal_rate"] == pytest.approx(len(prices) / 60, abs=1e-6)
    assert summary["mean_steps"] == pytest.approx(sum(o.steps for o in outcomes) / 60)
    assert summary["price"]["p50"] == pytest.approx(prices[(len(prices) - 1) // 2])
    assert summary["expected_utility"]["buyer"] == pytest.approx(sum(o.surplus[1] for o in outcomes) / 60)
    assert sum(summary["breakdowns"].values()) == 60 - len(prices)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_tally_does_not_grow_with_the_runs():
    tally = Tally(engine.shipped()["classroom"], 0).run(2000)
    size = len(pickle.dumps(tally))
    assert len(pickle.dumps(tally.run(8000))) < 1.1 * size


def test_two_strategies_are_compared_on_the_same_seeds():
    scenario = engine.shipped()["classroom"]
    known = strategies(scenario)

    def gap(*names):
        named = [(name, known[name]) for name in names]
        return Comparison.of(scenario, SELLER, named, 1).run(100).utility.summary()

    assert gap("tough", "tough") == {"mean": 0, "interval": [0, 0]}
    assert gap("soft", "tough")["interval"][0] > 5
