"""Why a finished run ended as it did. A debrief shows both limits."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation.attribution import conceded
from yuanzhuo.domain_agents.negotiation.deliberation import run
from yuanzhuo.domain_agents.negotiation.fitting import fit_traces
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.montecarlo import play_out
from yuanzhuo.domain_agents.negotiation.policy import rule_policy
from yuanzhuo.domain_agents.negotiation.rubric import own_steps, rubric
from yuanzhuo.domain_agents.negotiation.rules import action_space
from yuanzhuo.domain_agents.negotiation.state import (
    BUYER,
    OFFER,
    SELLER,
    SIDES,
    SIGN,
    Action,
    End,
    IllegalMove,
    Kind,
)
from yuanzhuo.domain_agents.negotiation.theory import nash_price, rubinstein_share
from yuanzhuo.domain_agents.negotiation.trace import Outcome, Step, Terms, Trace

# Each alternative is screened on a few re-runs. The best are measured again on fresh ones, because the
# largest of many noisy figures is always too large.
_SCREENING_RUNS, _FINALISTS, RERUNS = 24, 5, 300
_FEW_RUNS = 2, 30  # where an agent reads the whole history at each move, which is slower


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
    _, floor, ceiling = packages(trace)[0]
    nash = nash_price(floor, ceiling, scenario.seller_power)
    share = rubinstein_share(scenario.discount)
    rubinstein = nash_price(floor, ceiling, share if scenario.rules.first == SIDES[SELLER] else 1 - share)
    played = players(trace, learners)
    seller, buyer = (
        SideReport(
            trace.setup.view(side).limit(trace.state),
            outcome.surplus[side],
            _pattern(trace, side, side in played),
            rubric(trace, side, side in played),
        )
        for side in (SELLER, BUYER)
    )
    distance = None
    if nash is not None and outcome.price is not None and not scenario.issues:
        distance = scenario.rules.face(outcome.price, outcome.earnout) - nash
    return Debrief(outcome, (seller, buyer), nash, rubinstein, distance, turning_point(trace, learners))


def players(trace: Trace, learners: Collection[int] = (SELLER, BUYER)) -> set[int]:
    """The sides that people played, or sat down to play and left to an agent."""
    moved = {step.before.actor for step in trace.steps if step.move.is_own}
    return moved or set(learners if trace.setup.reciprocal else ())


def reruns(trace: Trace) -> tuple[int, int]:
    """How many screen an alternative, and how many measure a finalist."""
    return _FEW_RUNS if _needs_history(trace) else (_SCREENING_RUNS, RERUNS)


def _needs_history(trace: Trace) -> bool:
    return trace.setup.reciprocal or bool(trace.scenario.issues)


def _pattern(trace: Trace, side: int, is_player: bool) -> Pattern:
    own = own_steps(trace, side, is_player)
    given = [amount for step in own if (amount := conceded(step)) is not None]
    b = None
    with suppress(UserError):
        if len(own) == len(own_steps(trace, side, False)) and (is_player or not trace.setup.reciprocal):
            b = fit_traces([trace], side).concession
    opening = next((step.move.price for step in own if step.move.kind is OFFER), None)
    return Pattern(opening, sum(amount > 0 for amount in given), sum(given), max([0.0, *given]), b)


def turning_point(trace: Trace, sides: Collection[int] = (SELLER, BUYER)) -> TurningPoint | None:
    """The move whose replacement would have gained its side most, with the rule policy playing on."""
    played = players(trace, sides)
    screened = [
        (point.gain, step, point.better)
        for step in trace.steps
        if step.actor in sides and (step.move.is_own or step.actor not in played)
        for point in _weighed(trace, step, _alternatives(trace, step), screening=True)
    ]
    screened.sort(key=lambda found: -found[0])
    finalists = [p for _, step, action in screened[:_FINALISTS] for p in _weighed(trace, step, [action])]
    best = max(finalists, key=lambda point: point.gain, default=None)
    return best if best and best.gain >= trace.scenario.rules.span / 1000 else None


def _alternatives(trace: Trace, step: Step) -> list[Action]:
    state, rules, side = step.before, trace.setup.view(step.before.actor).rules, step.before.actor
    actions = [Action(kind) for kind in action_space(rules, state) if kind is not OFFER]
    mine, theirs = step.after.prices[side], state.prices[1 - side]
    prices = {state.prices[side]}
    if mine is not None:
        prices |= {round(mine + share * rules.span, rules.decimals) for share in (-0.08, 0.08)}
        if theirs is not None:
            prices.add(round((mine + theirs) / 2, rules.decimals))
    if trace.setup.reciprocal and (last := state.prices[side]) is not None:
        # Taking back an offer is no advice for a learner, and earns nothing from this opponent.
        prices = {p for p in prices if p is not None and SIGN[side] * (p - last) <= 0}
    actions += [
        Action(OFFER, p) for p in sorted(p for p in prices if p is not None and rules.low <= p <= rules.high)
    ]
    return [action for action in actions if action != step.move.action or step.move.leaves]


def _weighed(
    trace: Trace, step: Step, actions: list[Action], screening: bool = False
) -> Iterator[TurningPoint]:
    side, (few, many) = step.before.actor, reruns(trace)
    seeds = range(few) if screening else range(few, few + many)
    before = Trace(trace.setup, trace.steps[: trace.steps.index(step)])
    as_played = _prospect(before.play(step.move), side, seeds)
    for action in actions:
        terms: Terms = step.move.terms if action.kind is OFFER else ()
        with suppress(IllegalMove):  # past the side's limit
            otherwise = _prospect(before.inject(action, terms), side, seeds)
            yield TurningPoint(step.after.step, side, step.move.action, action, as_played, otherwise)


def _prospect(trace: Trace, side: int, seeds: range) -> Prospect:
    if _needs_history(trace):
        lucks = (trace.setup.model_copy(update={"seed": seed}) for seed in seeds)
        outcomes = (run(Trace(setup, trace.steps)).outcome for setup in lucks)
        gains = [outcome.surplus[side] for outcome in outcomes if outcome and outcome.end is End.DEAL]
    else:
        view, seen = trace.setup.view(side), dict.fromkeys(Kind, 0)
        policies = [rule_policy(*trace.setup.view(n)) for n in (SELLER, BUYER)]
        ends = [play_out(view.rules, policies, trace.state, Random(seed).random, seen) for seed in seeds]
        gains = [view.surplus(end, end.price or 0.0, end.earnout) for end in ends if end.end is End.DEAL]
    return Prospect(sum(gains) / len(seeds), len(gains) / len(seeds))
