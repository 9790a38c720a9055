"""A game is its setup and its moves. Everything else is replayed from them, exactly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from yuanzhuo.domain_agents.negotiation.policy import Profile, View
from yuanzhuo.domain_agents.negotiation.rules import apply_shock, start, transition
from yuanzhuo.domain_agents.negotiation.scenario import Event, Scenario, Shape, sampler
from yuanzhuo.domain_agents.negotiation.state import (
    ACCEPT,
    BUYER,
    EARNOUT,
    OFFER,
    REJECT,
    SELLER,
    SIGN,
    Action,
    BeyondLimit,
    End,
    IllegalMove,
    Kind,
    State,
)

MAX_SHOCKS = 10  # in one trace: a shock can put the deadline off, and every run must end

# Closed lists, because they are shown to both sides and a model could put its limit into free text.
TAGS = ("anchor", "concede", "hold", "pressure", "create_value", "reciprocate", "bluff", "close")
TONES = ("friendly", "calm", "firm", "hostile")

_BINDING = (OFFER, EARNOUT, ACCEPT)

Terms = tuple[int, ...]  # an option for each of the scenario's issues


class Source(StrEnum):
    MODEL = "model"
    RULE = "rule"
    PERSON = "person"
    SHOCK = "shock"


class Remark(Shape):
    """Words that were no move: a question, an argument, or the answer to one."""

    side: int = Field(ge=0, le=1)
    text: str


class Move(Shape):
    """An action or a shock, and where it came from."""

    source: Source
    kind: Kind | None = None
    price: float | None = None
    shock: Event | None = None
    injected: bool = False  # put in the place of the side's own choice
    fallback: bool = False  # the rule policy stood in for a model
    tags: tuple[str, ...] = Field((), max_length=8)
    tone: str = ""
    terms: Terms = ()  # an OFFER with none keeps the side's last; `play` fills in those that a move binds
    leaves: bool = False  # a REJECT that ends the talks, whatever the tension
    said: str = ""  # the player's own words
    talk: tuple[Remark, ...] = ()  # what was said since the move before

    @model_validator(mode="after")
    def _action_or_shock(self) -> Self:
        if (self.kind is None) == (self.shock is None) or (self.shock is None) == (
            self.source is Source.SHOCK
        ):
            raise ValueError("a move is an action, or else a shock whose source is `shock`")
        if self.price is not None and self.kind is not OFFER:
            raise ValueError("only an OFFER has a price")
        if (self.terms and self.kind not in _BINDING) or (self.leaves and self.kind is not REJECT):
            raise ValueError("only a move that binds has terms, and only a REJECT leaves")
        return self

    @property
    def is_own(self) -> bool:
        """Whether a player chose it for their own side."""
        return self.source is Source.PERSON and not self.injected

    @property
    def action(self) -> Action:
        assert self.kind is not None
        return Action(self.kind, self.price)


class Setup(Shape):
    """The profiles are private: show neither them nor the seed while the game is open."""

    scenario: Scenario
    seed: int
    profiles: tuple[Profile, Profile]
    weights: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # each side's, for each issue
    reciprocal: bool = False  # agents answer what the other side does, and not only the clock

    @model_validator(mode="after")
    def _a_weight_for_each_issue(self) -> Self:
        if any(len(weights) != len(self.scenario.issues) for weights in self.weights):
            raise ValueError("each side needs a weight for each issue")
        return self

    def worth(self, side: int, terms: Terms) -> float:
        """The rise in price that these terms amount to, in this side's eyes."""
        issues = zip(self.scenario.issues, self.weights[side], terms, strict=False)
        return sum(weight * issue.shift(n) for issue, weight, n in issues)

    def view(self, side: int) -> View:
        return View(self.scenario.rules, side, self.profiles[side])


class Step(NamedTuple):
    before: State
    move: Move
    after: State

    @property
    def actor(self) -> int | None:
        return None if self.move.shock else self.before.actor


class Outcome(NamedTuple):
    end: End
    steps: int
    price: float | None
    earnout: float
    surplus: tuple[float, float]  # each side's own valuation of the deal, less its limit; 0 without one


@dataclass(frozen=True, slots=True)
class Trace:
    setup: Setup
    steps: tuple[Step, ...] = ()

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else start(self.scenario.rules)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    @property
    def terms(self) -> tuple[Terms, Terms]:
        """Those of each side's latest offer."""
        latest = [self.scenario.usual_terms] * 2
        for step in self.steps if self.scenario.issues else ():
            if step.move.terms:
                latest[step.before.actor] = step.move.terms
        return latest[SELLER], latest[BUYER]

    @property
    def standing_terms(self) -> Terms:
        return () if self.state.owner is None else self.terms[self.state.owner]

    @property
    def outcome(self) -> Outcome | None:
        state = self.state
        if state.end is None:
            return None
        if state.end is not End.DEAL or state.price is None:
            return Outcome(state.end, state.step, None, 0.0, (0.0, 0.0))
        seller, buyer = (self.gain(side, self.steps[-1]) for side in (SELLER, BUYER))
        return Outcome(state.end, state.step, state.price, state.earnout, (seller, buyer))

    def gain(self, side: int, step: Step) -> float:
        """How much better than its limit a side finds the offer that `step` made or accepted."""
        state = step.after
        assert state.price is not None
        price = state.price + self.setup.worth(side, step.move.terms)
        return self.setup.view(side).surplus(state, price, state.earnout)

    def play(self, move: Move) -> "Trace":
        """One more move, whoever chose it. Raises IllegalMove with the reason."""
        before, rules = self.state, self.scenario.rules
        if move.shock:
            if sum(step.actor is None for step in self.steps) >= MAX_SHOCKS:
                raise IllegalMove(
                    f"一条路径最多 {MAX_SHOCKS} 次冲击。", f"At most {MAX_SHOCKS} shocks in a run."
                )
            after = apply_shock(rules, before, move.shock.effect)
        elif move.leaves and not before.end:
            after = before._replace(
                step=before.step + 1, actor=1 - before.actor, owner=None, prob=0.0, end=End.WALKOUT
            )
        else:
            after, side = transition(rules, before, move.action), before.actor
            if (terms := self._bound(move.action, move.terms)) != move.terms:
                move = move.model_copy(update={"terms": terms})
            if not self.setup.view(side).permits(before, move.action, self.setup.worth(side, terms)):
                raise BeyondLimit
        return Trace(self.setup, (*self.steps, Step(before, move, after)))

    def _bound(self, action: Action, terms: Terms) -> Terms:
        """The terms that this action would bind its side to."""
        issues, side = self.scenario.issues, self.state.actor
        if action.kind not in _BINDING:
            return ()
        if action.kind is not OFFER or not terms:
            return self.terms[1 - side if action.kind is ACCEPT else side]
        if len(terms) != len(issues) or any(
            not 0 <= n < len(issue.options) for n, issue in zip(terms, issues, strict=True)
        ):
            raise IllegalMove("这个场景没有这样的条款。", "This scenario has no such terms.")
        return terms

    def turns_on_the_limit(self, action: Action, terms: Terms = ()) -> bool:
        """Whether it would tell onlookers of the mover's limit to see this action made or refused.

        The answer follows from what is public, so it tells nothing itself. Raises IllegalMove as `play` does.
        """
        state, scenario = self.state, self.scenario
        transition(scenario.rules, state, action)
        side, last = state.actor, state.prices[state.actor]
        if action.kind in (Kind.REJECT, Kind.THREATEN):
            return False
        terms = self._bound(action, terms)
        repeated = terms == self.terms[side]
        if (
            repeated
            and action.price is not None
            and last is not None
            and SIGN[side] * (action.price - last) >= 0
        ):
            return False  # it has already offered as much
        party, view = scenario.parties[side], self.setup.view(side)
        extremes = (view.profile._replace(limit=x, belief=y) for x in party.limit for y in party.belief)
        worst = SIGN[side] * sum(
            min(SIGN[side] * weight * issue.shift(n) for weight in (issue.seller, issue.buyer)[side])
            for issue, n in zip(scenario.issues, terms, strict=True)
        )
        safe = all(view._replace(profile=profile).permits(state, action, worst) for profile in extremes)
        return not (safe and scenario.limits_vary)

    def inject(self, action: Action, terms: Terms = ()) -> "Trace":
        """Override the next step: no policy is asked."""
        kind, price = action
        return self.play(Move(source=Source.PERSON, kind=kind, price=price, terms=terms, injected=True))

    def shock(self, event: Event) -> "Trace":
        return self.play(Move(source=Source.SHOCK, shock=event))

    def with_talk(self, index: int, talk: Sequence[Remark]) -> "Trace":
        """With what was said before `steps[index]`. Words that became the move itself are kept once."""
        before, move, after = self.steps[index]
        kept = tuple(remark for remark in talk if (remark.side, remark.text) != (before.actor, move.said))
        step = Step(before, move.model_copy(update={"talk": kept}), after)
        return Trace(self.setup, (*self.steps[:index], step, *self.steps[index + 1 :]))

    def branch(self, step: int) -> "Trace":
        """The trace as it was after move number `step`; 0 is the start. The original is untouched."""
        last = self.state.step
        if not 0 <= step <= last:
            raise IllegalMove(f"步数须在 0 到 {last} 之间。", f"Choose a step from 0 to {last}.")
        kept = (s for s in self.steps if s.before.step < step)
        return Trace(self.setup, tuple(kept))


def drawn(scenario: Scenario, seed: int) -> tuple[tuple[Profile, Profile], Callable[[], float]]:
    draw = Random(seed).random
    return (sampler(scenario, SELLER)(draw), sampler(scenario, BUYER)(draw)), draw


def new_trace(scenario: Scenario, seed: int, *, reciprocal: bool = False) -> Trace:
    """A game at its start, with both profiles drawn from the scenario's ranges."""
    profiles, weights = drawn(scenario, seed)[0], _weights(scenario, seed)
    return Trace(
        Setup(scenario=scenario, seed=seed, profiles=profiles, weights=weights, reciprocal=reciprocal)
    )


def _weights(scenario: Scenario, seed: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    if not scenario.issues:
        return (), ()
    between, decimals = Random(f"weights {seed}").uniform, scenario.rules.decimals
    return (
        tuple(round(between(*issue.seller), decimals) for issue in scenario.issues),
        tuple(round(between(*issue.buyer), decimals) for issue in scenario.issues),
    )


def replay(setup: Setup, moves: Iterable[Move]) -> Trace:
    trace = Trace(setup)
    for move in moves:
        trace = trace.play(move)
    return trace
