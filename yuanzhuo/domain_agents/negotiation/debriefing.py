"""Why a finished run ended as it did. A debrief shows both limits."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation.attribution import conceded
from yuanzhuo.domain_agents.negotiation.fitting import fit_traces
from yuanzhuo.domain_agents.negotiation.montecarlo import play_out
from yuanzhuo.domain_agents.negotiation.policy import View, rule_policy
from yuanzhuo.domain_agents.negotiation.rules import action_space, transition
from yuanzhuo.domain_agents.negotiation.state import (
    BUYER,
    EARNOUT,
    OFFER,
    SELLER,
    SIDES,
    SIGN,
    Action,
    End,
    Kind,
    State,
)
from yuanzhuo.domain_agents.negotiation.theory import nash_price, rubinstein_share
from yuanzhuo.domain_agents.negotiation.trace import Outcome, Step, Trace

# Each alternative is screened on a few re-runs. The best are measured again on fresh ones, because the
# largest of many noisy figures is always too large.
_SCREENING_RUNS, _FINALISTS, RERUNS = 24, 5, 300


class Pattern(NamedTuple):
    opening: float | None
    concessions: int
    total: float  # net of any taken back
    largest: float
    b: float | None  # fitted, where there are enough offers


class SideReport(NamedTuple):
    limit: float
    surplus: float
    pattern: Pattern
    rubric: dict[str, int]  # each from 0 to 5


class Prospect(NamedTuple):
    surplus: float
    deal_rate: float


class TurningPoint(NamedTuple):
    step: int  # the move's number, from 1
    side: int
    played: Action
    better: Action
    as_played: Prospect
    otherwise: Prospect

    @property
    def gain(self) -> float:
        return self.otherwise.surplus - self.as_played.surplus


class Debrief(NamedTuple):
    outcome: Outcome
    sides: tuple[SideReport, SideReport]
    nash: float | None  # None where no price suited both
    rubinstein: float | None
    from_nash: float | None  # the deal's face value, less the Nash price
    turning_point: TurningPoint | None


def debrief(trace: Trace, learners: Collection[int] = (SELLER, BUYER)) -> Debrief:
    """The turning point is looked for among the moves of `learners`."""
    outcome, scenario = trace.outcome, trace.scenario
    if outcome is None:
        raise UserError(
            "复盘会公开双方底线，要等这场谈判结束。",
            "A debrief shows both limits, so it waits until the end.",
        )
    floor, ceiling = (trace.setup.view(side).limit(trace.state) for side in (SELLER, BUYER))
    nash = nash_price(floor, ceiling, scenario.seller_power)
    share = rubinstein_share(scenario.discount)
    rubinstein = nash_price(floor, ceiling, share if scenario.rules.first == SIDES[SELLER] else 1 - share)
    patterns = _pattern(trace, SELLER), _pattern(trace, BUYER)
    seller, buyer = (
        SideReport(
            limit, outcome.surplus[side], patterns[side], _rubric(trace, outcome, side, patterns, nash)
        )
        for side, limit in enumerate((floor, ceiling))
    )
    distance = None
    if nash is not None and outcome.price is not None:
        distance = scenario.rules.face(outcome.price, outcome.earnout) - nash
    return Debrief(outcome, (seller, buyer), nash, rubinstein, distance, turning_point(trace, learners))


def _pattern(trace: Trace, side: int) -> Pattern:
    own = [step for step in trace.steps if step.actor == side]
    given = [amount for step in own if (amount := conceded(step)) is not None]
    b = None
    with suppress(UserError):
        b = fit_traces([trace], side).concession
    opening = next((step.move.price for step in own if step.move.kind is OFFER), None)
    return Pattern(opening, sum(amount > 0 for amount in given), sum(given), max([0.0, *given]), b)


def _rubric(
    trace: Trace, outcome: Outcome, side: int, patterns: tuple[Pattern, Pattern], nash: float | None
) -> dict[str, int]:
    scenario, own, other = trace.scenario, patterns[side], patterns[1 - side]
    rules, limit = scenario.rules, trace.setup.profiles[side].limit
    steps = [step for step in trace.steps if step.actor == side]
    if outcome.end is End.DEAL:
        due = (scenario.seller_power, 1 - scenario.seller_power)[side] * sum(outcome.surplus)
        result = 0.8 * outcome.surplus[side] / due if due > 0 else 0.8
    else:
        result = float(nash is None)  # with no overlap, no deal is the right result
    marks = {
        "result": result,
        "opening": 0.0 if own.opening is None else SIGN[side] * (own.opening - limit) / (rules.span / 3),
        "reciprocity": max(other.total, 0.0) / own.total if own.total > 0 else 1.0,
        "relationship": 1 - 2 * sum(max(step.after.tension - step.before.tension, 0) for step in steps),
    }
    if EARNOUT in rules.actions and rules.max_earnouts:
        marks["creativity"] = 0.6 * any(step.move.kind is EARNOUT for step in steps) + 0.4 * (
            outcome.earnout > 0
        )
    return {name: round(5 * min(max(mark, 0.0), 1.0)) for name, mark in marks.items()}


def turning_point(trace: Trace, sides: Collection[int] = (SELLER, BUYER)) -> TurningPoint | None:
    """The move whose replacement would have gained its side most, with the rule policy playing on."""
    screened = [
        (point.gain, step, point.better)
        for step in trace.steps
        if step.actor in sides
        for point in _weighed(
            trace, step, _alternatives(trace.setup.view(step.before.actor), step), screening=True
        )
    ]
    screened.sort(key=lambda found: -found[0])
    finalists = [p for _, step, action in screened[:_FINALISTS] for p in _weighed(trace, step, [action])]
    best = max(finalists, key=lambda point: point.gain, default=None)
    return best if best and best.gain >= trace.scenario.rules.span / 1000 else None


def _alternatives(view: View, step: Step) -> list[Action]:
    state, rules, side = step.before, view.rules, view.side
    actions = [Action(kind) for kind in action_space(rules, state) if kind is not OFFER]
    mine, theirs = step.after.prices[side], state.prices[1 - side]
    prices = {state.prices[side]}
    if mine is not None:
        prices |= {round(mine + share * rules.span, rules.decimals) for share in (-0.08, 0.08)}
        if theirs is not None:
            prices.add(round((mine + theirs) / 2, rules.decimals))
    actions += [
        Action(OFFER, p) for p in sorted(p for p in prices if p is not None and rules.low <= p <= rules.high)
    ]
    return [action for action in actions if action != step.move.action and view.permits(state, action)]


def _weighed(
    trace: Trace, step: Step, actions: list[Action], screening: bool = False
) -> Iterator[TurningPoint]:
    side, rules = step.before.actor, trace.scenario.rules
    seeds = range(_SCREENING_RUNS) if screening else range(_SCREENING_RUNS, _SCREENING_RUNS + RERUNS)
    as_played = _prospect(trace, step.after, side, seeds)
    for action in actions:
        otherwise = _prospect(trace, transition(rules, step.before, action), side, seeds)
        yield TurningPoint(step.after.step, side, step.move.action, action, as_played, otherwise)


def _prospect(trace: Trace, state: State, side: int, seeds: range) -> Prospect:
    view, seen = trace.setup.view(side), dict.fromkeys(Kind, 0)
    policies = [rule_policy(*trace.setup.view(n)) for n in (SELLER, BUYER)]
    ends = [play_out(view.rules, policies, state, Random(seed).random, seen) for seed in seeds]
    gains = [view.surplus(end, end.price or 0.0, end.earnout) for end in ends if end.end is End.DEAL]
    return Prospect(sum(gains) / len(seeds), len(gains) / len(seeds))
