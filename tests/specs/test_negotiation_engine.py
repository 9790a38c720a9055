"""The negotiation specification, section by section, and the known results."""

import json
from dataclasses import replace

import pytest

from tests.support.negotiations import played, textbook
from tests.support.scripted_model import ScriptedModel
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Action, End, IllegalMove, Kind, Source
from yuanzhuo.domain_agents.negotiation.rules import Effect
from yuanzhuo.domain_agents.negotiation.scenario import Models
from yuanzhuo.domain_agents.negotiation.state import BeyondLimit
from yuanzhuo.domain_agents.negotiation.theory import nash_price, rubinstein_share
from yuanzhuo.domain_agents.negotiation.wording import speak_by_model
from yuanzhuo.llm import Failure, ModelError

ACQUISITION = engine.shipped()["acquisition"]


def test_a_run_gives_a_trace_of_states_actors_actions_sources_and_deltas_and_an_outcome():
    trace = engine.run(engine.new_trace(ACQUISITION, 3))
    record = json.loads(engine.dump_trace(trace))
    assert [step["actor"] for step in record["steps"][:3]] == ["seller", "buyer", "seller"]
    assert {step["move"]["source"] for step in record["steps"]} == {"rule"}
    assert record["steps"][0]["delta"]["seller_price"] == [None, record["steps"][0]["move"]["price"]]
    assert record["outcome"]["end"] == record["steps"][-1]["state"]["end"] == trace.state.end
    assert record["outcome"]["steps"] == len(record["steps"])


def test_earnout_lowers_the_price_for_a_contingent_part_and_raises_prob():
    before = played(120, 90)
    after = before.inject(Action(Kind.EARNOUT)).state
    assert (after.price, after.earnout, after.owner) == (114, 12, SELLER)
    assert after.prob > before.state.prob


def test_threaten_raises_tension_and_the_other_sides_risk():
    before, after = played(120, 90).state, played(120, 90, "THREATEN").state
    assert after.tension > before.tension and after.prob < before.prob
    assert after.risks[BUYER] > before.risks[BUYER] and after.risks[SELLER] == before.risks[SELLER]


def test_only_the_other_sides_standing_offer_can_be_accepted():
    assert played(120, 90, "ACCEPT").outcome == (End.DEAL, 3, 90, 0, (10, 30))
    for moves in (["ACCEPT"], [120, 90, "THREATEN", "ACCEPT"], [120, "REJECT", "ACCEPT"]):
        with pytest.raises(IllegalMove, match="no offer on the table"):
            played(*moves)


def test_reject_raises_tension_and_past_the_threshold_is_a_walkout():
    calm = played(120, "REJECT").state
    assert calm.end is None and calm.tension > played(120).state.tension
    assert played(120, "REJECT", scenario=textbook(tension=0.65)).state.end is End.WALKOUT


@pytest.mark.parametrize(
    ("rules", "end"),
    [({"tension": 0.85}, End.TENSION), ({"trust": 0.15}, End.TRUST), ({"risk": 0.8}, End.RISK)],
)
def test_a_dimension_past_its_threshold_ends_the_run(rules, end):
    assert played(120, 90, "THREATEN", scenario=textbook(**rules)).state.end is end


def test_acceptance_is_checked_first_then_breakdown_then_the_round_limit():
    tense = textbook(rounds=2, tension=0.85)
    assert played(120, 90, 119, "ACCEPT", scenario=tense).state.end is End.DEAL
    assert played(120, 90, 119, "THREATEN", scenario=tense).state.end is End.TENSION
    assert played(120, 90, 119, 91, scenario=tense).state.end is End.DEADLINE


def test_prob_is_an_indicator_and_decides_nothing():
    ends = [engine.run(engine.new_trace(textbook(prob=prob), 1)).outcome for prob in (0, 1)]
    assert ends[0] == ends[1]


def test_the_action_space_follows_the_state():
    def space(*moves):
        trace = played(*moves, scenario=textbook(max_threats=1, max_earnouts=1))
        return set(engine.action_space(trace.scenario.rules, trace.state))

    assert space() == {"OFFER"}
    assert space(120) == {"OFFER", "ACCEPT", "REJECT"}
    assert space(120, 90) == set(Kind)
    assert space(120, 90, "THREATEN", 91, "EARNOUT", 92) == {"OFFER", "ACCEPT", "REJECT"}
    assert space(120, "ACCEPT") == set()


def test_the_same_action_has_another_effect_in_another_domain():
    state, rules = played(120, 90).state, textbook().rules
    harsh = replace(rules, threaten=Effect(tension=0.4))
    mild, strong = (engine.transition(r, state, Action(Kind.THREATEN)).tension for r in (rules, harsh))
    assert strong > mild


def test_tension_makes_a_side_less_willing_to_concede():
    def concedes(tension):
        scenario = textbook(seller={"stubbornness": 1}, tension=tension)
        moves = [
            engine.rule_move(engine.replay(engine.new_trace(scenario, seed).setup, played(120, 50).moves))
            for seed in range(100)
        ]
        return sum(move.kind is Kind.OFFER for move in moves)

    assert concedes(0.8) < concedes(0.0) - 30


def test_a_threat_makes_a_risk_averse_side_settle_sooner():
    scenario = textbook(buyer={"risk_aversion": 1})
    assert engine.rule_move(played(120, 70, 88, scenario=scenario)).kind is Kind.OFFER
    threatened = played(120, 70, "THREATEN", 71, "THREATEN", 72, 95, scenario=scenario)
    assert engine.rule_move(threatened).kind is Kind.ACCEPT
    assert engine.rule_move(played(120, 70, 119, 71, 118, 72, 95, scenario=scenario)).kind is Kind.OFFER


async def test_attribution_is_a_template_or_a_models_wording_of_the_same_delta():
    trace = played(120, 90, 114)
    step = trace.steps[-1]
    assert ("seller_price", 120, 114) in engine.delta(step.before, step.after)
    template = engine.explain(trace.scenario, step, Lang.EN)
    assert template.startswith("price 120→114; tension 0.15→0.12")
    model = ScriptedModel({"lines": [f"In short: {template}", "The price fell to 100."]})
    faithful, invented = await engine.explain_by_model(model, trace.scenario, [step, step], Lang.EN)
    assert faithful == (f"In short: {template}", True)
    assert invented == (template, False)


async def test_a_model_deliberates_from_one_sides_view_and_the_last_k_steps():
    scenario = textbook(seller={"limit": 77.31}, buyer={"limit": 123.57}).model_copy(
        update={"models": Models(deliberate="big", speak="small", last_k=2)}
    )
    trace = played(131, 61, 129, 63, scenario=scenario)
    model = ScriptedModel(
        {"action": "offer", "price": 125, "strategy_tags": ["concede", "limit 77.31"], "tone": "Firm"},
        {"lines": ["125, and that is generous."]},
    )
    move = await engine.model_move(model, trace)
    assert (move.source, move.price, move.tags, move.tone) == (Source.MODEL, 125, ("concede",), "firm")
    [spoken] = await speak_by_model(model, scenario, trace.play(move).steps[-1:], Lang.EN)
    assert spoken.by_model
    deciding, speaking = model.prompts
    assert (deciding.model, speaking.model) == ("big", "small")
    assert "77.31" in deciding.user and "123.57" not in deciding.user
    assert "OFFER 129" in deciding.user and "131" not in deciding.user
    assert "77.31" not in speaking.user and "123.57" not in speaking.user


async def test_a_model_cannot_alter_the_transition():
    trace = played(120, 90)
    move = await engine.model_move(ScriptedModel({"action": "THREATEN", "price": 1, "tension": 0}), trace)
    assert trace.play(move).state == played(120, 90, "THREATEN").state


@pytest.mark.parametrize(
    "bad",
    [{"action": "ACCEPT"}, {"action": "OFFER"}, {"action": "OFFER", "price": 79}, {"action": "BRIBE"}, "eh?"],
)
async def test_an_illegal_model_action_gets_one_retry_then_the_rule_policy_marked_so(bad):
    trace = played(120, 60)
    retried = await engine.model_move(ScriptedModel(bad, {"action": "REJECT"}), trace)
    assert (retried.kind, retried.source, retried.fallback) == (Kind.REJECT, Source.MODEL, False)
    given_up = await engine.model_move(ScriptedModel(bad, bad), trace)
    assert (given_up.action, given_up.source) == (engine.rule_move(trace).action, Source.RULE)
    assert given_up.fallback


async def test_the_policy_is_chosen_for_each_side_and_a_dead_model_is_not_asked_twice():
    model = ScriptedModel(ModelError(Failure.TIMEOUT), {"action": "ACCEPT"})
    trace = await engine.run_with_model(played(), model, [BUYER])
    assert [(m.source, m.fallback) for m in trace.moves] == [
        ("rule", False),
        ("rule", True),
        ("rule", False),
        ("model", False),
    ]


def test_holding_at_50_overrides_the_step_and_an_illegal_intervention_is_refused_with_the_reason():
    trace = engine.new_trace(ACQUISITION, 1)
    trace = trace.play(engine.rule_move(trace)).inject(Action(Kind.OFFER, 50))
    assert (trace.state.price, trace.moves[-1].source) == (50, Source.PERSON)
    with pytest.raises(IllegalMove, match="from 40 to 160"):
        trace.inject(Action(Kind.OFFER, 500))
    with pytest.raises(BeyondLimit):
        trace.inject(Action(Kind.ACCEPT))


def test_a_shock_takes_no_turn_moves_the_limits_and_voids_the_offers():
    before = played(120, 90)
    after = before.shock(engine.shocks(before.scenario)["market_down"])
    assert (after.state.step, after.state.actor, after.state.price) == (2, SELLER, None)
    assert after.moves[-1].source is Source.SHOCK
    assert after.setup.view(BUYER).limit(after.state) == 108
    assert engine.run(after).outcome.price < engine.run(before).outcome.price


def test_any_step_can_be_branched_from():
    trace = engine.run(engine.new_trace(ACQUISITION, 5))
    for step in range(trace.state.step):
        assert engine.run(trace.branch(step)) == trace
    assert engine.run(trace.branch(1).inject(Action(Kind.OFFER, 95))).outcome != trace.outcome


def test_acquisition_uses_all_five_actions_and_ends_in_deals_and_several_kinds_of_breakdown():
    summary = engine.simulate(ACQUISITION, 300, 0)
    assert all(summary["actions"][kind] > 0 for kind in Kind)
    assert 0.5 < summary["deal_rate"] < 1
    assert sum(count > 0 for count in summary["breakdowns"].values()) >= 2


def time_based(seller_b, buyer_b, rounds):
    scenario = textbook({"concession": seller_b}, {"concession": buyer_b}, rounds=rounds, stall={})
    outcome = engine.run(engine.new_trace(scenario, 0)).outcome
    return (outcome.price - 80) / 40, outcome.steps / (2 * rounds)


@pytest.mark.parametrize("b", [0.25, 0.5, 1, 2])
def test_equal_conceders_meet_at_the_midpoint_at_half_to_the_power_b(b):
    assert time_based(b, b, 400) == pytest.approx((0.5, 0.5**b), abs=0.005)


@pytest.mark.parametrize(("buyer_b", "in_theory", "in_negmas"), [(1, 0.724, 0.71), (4, 0.877, 0.86)])
def test_a_seller_who_holds_out_takes_the_known_share(buyer_b, in_theory, in_negmas):
    assert time_based(0.25, buyer_b, 400)[0] == pytest.approx(in_theory, abs=0.002)
    assert time_based(0.25, buyer_b, 20)[0] == pytest.approx(in_negmas, abs=0.015)


def test_nash_and_rubinstein():
    assert nash_price(80, 120) == 100
    assert nash_price(80, 120, seller_power=0.7) == pytest.approx(108)
    assert nash_price(120, 80) is None
    assert rubinstein_share(0.9) == pytest.approx(0.5263, abs=5e-5)
