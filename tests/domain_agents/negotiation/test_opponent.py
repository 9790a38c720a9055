"""The agent that people play against, the rubric, and trades between issues."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.negotiation_opponent import STONEWALLERS, measure, offer, play, reciprocator
from tests.support.negotiations import textbook
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Action, End, Kind
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.rubric import rubric

CLASSROOM, SUPPLY = engine.shipped()["classroom"], engine.shipped()["supply"]


def against(*prices):
    trace = engine.new_trace(textbook(rounds=10, seller={"opening": 140}), 0, reciprocal=True)
    for price in prices:
        trace = trace.play(engine.rule_move(trace))
        trace = trace.play(offer(trace, price))
    return trace


def test_it_gives_more_to_one_who_gives_more():
    little, much = (engine.rule_move(against(60, second)).price for second in (61, 70))
    assert much < little - 3


def test_it_warns_a_stonewaller_and_walks_out():
    traces = [
        play(
            engine.new_trace(CLASSROOM, seed, reciprocal=True), BUYER, STONEWALLERS["creeps from the extreme"]
        )
        for seed in range(12)
    ]
    left = [trace for trace in traces if trace.moves[-1].leaves]
    assert left and all(Kind.THREATEN in (move.kind for move in trace.moves) for trace in left)


def test_stonewalling_earns_less_and_is_marked_lower():
    share, mark = measure(CLASSROOM, reciprocator, games=20)
    for stonewaller in STONEWALLERS.values():
        taken, marked = measure(CLASSROOM, stonewaller, games=20)
        assert taken <= 0.5 and taken < share and marked < mark


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(list(engine.shipped().values())), st.integers(0, 2**32))
def test_agents_keep_a_margin_and_their_games_replay(scenario, seed):
    trace = engine.run(engine.new_trace(scenario, seed, reciprocal=True))
    assert list(engine.load_traces("t", engine.dump_trace(trace))) == [trace]
    assert trace.outcome.end is not End.DEAL or min(trace.outcome.surplus) > 0


def test_two_agents_that_reciprocate_mostly_agree():
    ends = [engine.run(engine.new_trace(CLASSROOM, seed, reciprocal=True)).state.end for seed in range(30)]
    assert ends.count(End.DEAL) >= 24


def test_a_player_gets_no_marks_for_what_an_agent_did():
    marks = rubric(engine.run(against(60)), BUYER, is_player=True)
    assert (marks["result"], marks["reciprocity"]) == (0, 0) and marks["relationship"] <= 2


def test_a_trade_creates_value_and_the_frontier_bounds_every_deal():
    start = engine.new_trace(SUPPLY, 3)

    def deal(terms):
        return start.inject(Action(Kind.OFFER, 100), terms).inject(Action(Kind.ACCEPT))

    usual, traded = deal((1, 1, 1)), deal(packages(start)[0].terms)
    assert packages(start)[0].terms[:2] == (2, 0)
    assert sum(traded.outcome.surplus) > sum(usual.outcome.surplus) + 9
    assert [sum(corner) for corner in engine.pareto_frontier(start)] == pytest.approx(
        [sum(traded.outcome.surplus)] * 2
    )
    assert [rubric(trace, SELLER, is_player=False)["creativity"] for trace in (usual, traded)] == [0, 5]


def test_terms_count_towards_the_limit_and_must_exist():
    start = engine.new_trace(SUPPLY, 3)
    at_the_limit = Action(Kind.OFFER, start.setup.profiles[SELLER].limit)
    start.inject(at_the_limit, (1, 1, 1))
    for terms, reason in (((0, 1, 1), "limit"), ((3, 1, 1), "no such terms"), ((1,), "no such terms")):
        with pytest.raises(engine.IllegalMove, match=reason):
            start.inject(at_the_limit, terms)
