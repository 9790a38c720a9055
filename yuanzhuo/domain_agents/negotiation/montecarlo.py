"""Many runs, in memory that does not grow with their number."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import Any, Self

from yuanzhuo.domain_agents.negotiation import deliberation
from yuanzhuo.domain_agents.negotiation.policy import Policy, Profile, View, rule_policy
from yuanzhuo.domain_agents.negotiation.rules import Rules, start, transition
from yuanzhuo.domain_agents.negotiation.scenario import Scenario, Strategy, sampler
from yuanzhuo.domain_agents.negotiation.state import BUYER, OFFER, SELLER, SIDES, End, Kind, State
from yuanzhuo.domain_agents.negotiation.trace import Trace, new_trace

_Z = 1.959964  # 95%


def run_seed(seed: int, run: int) -> int:
    """`new_trace(scenario, run_seed(seed, n))` is run number `n` of a simulation."""
    return (seed % 2**64) << 32 | run


def play_out(
    rules: Rules, policies: Sequence[Policy], state: State, draw: Callable[[], float], seen: dict[Kind, int]
) -> State:
    """The final state, with no trace kept. Counts in `seen` each action but OFFER, which is the rest."""
    mover, waiting = policies[state.actor], policies[1 - state.actor]
    while not state[-1]:
        action = mover(state, draw())
        if action[0] is not OFFER:
            seen[action[0]] += 1
        state = transition(rules, state, action)
        mover, waiting = waiting, mover
    return state


@dataclass(slots=True)
class Mean:
    count: int = 0
    mean: float = 0.0
    _squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        gap = value - self.mean
        self.mean += gap / self.count
        self._squares += gap * (value - self.mean)

    def summary(self) -> dict[str, Any]:
        if self.count < 2:
            return {"mean": round(self.mean, 6), "interval": None}
        reach = _Z * math.sqrt(self._squares / (self.count - 1) / self.count)
        return {"mean": round(self.mean, 6), "interval": [round(self.mean + s * reach, 6) for s in (-1, 1)]}


@dataclass(slots=True)
class Tally:
    """The running totals of a simulation. How its runs are cut into calls makes no difference."""

    scenario: Scenario
    seed: int
    runs: int = 0
    moves: int = 0
    ends: dict[End, int] = field(default_factory=lambda: dict.fromkeys(End, 0))
    actions: dict[Kind, int] = field(default_factory=lambda: dict.fromkeys(Kind, 0))
    prices: Counter[int] = field(default_factory=Counter)  # deals, by face value in price steps
    earnouts: int = 0
    surplus: list[float] = field(default_factory=lambda: [0.0, 0.0])
    fallbacks: int = 0

    def add(
        self, state: State, seller: Profile, buyer: Profile, gains: tuple[float, float] | None = None
    ) -> tuple[float, float] | None:
        """Count a finished run, and give each side's surplus if it was a deal: `gains`, or by price alone."""
        assert state.end
        self.runs += 1
        self.moves += state.step
        self.ends[state.end] += 1
        price, earnout = state.price, state.earnout
        if state.end is not End.DEAL or price is None:
            return None
        rules = self.scenario.rules
        self.prices[round(rules.face(price, earnout) * 10.0**rules.decimals)] += 1
        self.earnouts += earnout > 0
        if gains is None and state.shifts == (0.0, 0.0):
            gains = (
                price + seller.belief * earnout - seller.limit,
                buyer.limit - price - buyer.belief * earnout,
            )
        elif gains is None:
            views = View(rules, SELLER, seller), View(rules, BUYER, buyer)
            gains = views[0].surplus(state, price, earnout), views[1].surplus(state, price, earnout)
        self.surplus[SELLER] += gains[SELLER]
        self.surplus[BUYER] += gains[BUYER]
        return gains

    def run(self, runs: int) -> Self:
        """Add `runs` runs by the rule policy."""
        one_more = _runner(self)
        for _ in range(runs):
            one_more()
        return self

    def add_trace(self, trace: Trace) -> tuple[float, float] | None:
        for move in trace.moves:
            self.fallbacks += move.fallback
            if move.kind and move.kind is not OFFER:
                self.actions[move.kind] += 1
        outcome = trace.outcome if trace.scenario.issues else None
        return self.add(trace.state, *trace.setup.profiles, outcome.surplus if outcome else None)

    @property
    def deals(self) -> int:
        return self.ends[End.DEAL]

    def histogram(self) -> list[tuple[float, int]]:
        grid = 10.0**self.scenario.rules.decimals
        return [(round(steps / grid, 6), count) for steps, count in sorted(self.prices.items())]

    def quantile(self, share: float) -> float | None:
        histogram = self.histogram()
        totals = accumulate(count for _, count in histogram)
        return next((p for (p, _), n in zip(histogram, totals, strict=True) if n >= share * self.deals), None)

    def summary(self) -> dict[str, Any]:
        """What `yuanzhuo simulate --json` prints."""
        runs = self.runs
        return {
            "scenario": self.scenario.id,
            "seed": self.seed,
            "runs": runs,
            "deal_rate": round(self.deals / runs, 6),
            "deal_rate_interval": [round(bound, 6) for bound in wilson(self.deals, runs)],
            "mean_steps": round(self.moves / runs, 6),
            "price": {f"p{n}": self.quantile(n / 100) for n in (10, 50, 90)},
            "unit": self.scenario.unit.zh,
            "earnout_rate": round(self.earnouts / runs, 6),
            "expected_utility": {name: round(self.surplus[n] / runs, 6) for n, name in enumerate(SIDES)},
            "breakdowns": {end.value: count for end, count in self.ends.items() if end is not End.DEAL},
            "actions": {kind.value: count for kind, count in self.actions.items()}
            | {OFFER.value: self.moves - sum(self.actions.values())},
        }


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """A 95% interval for a rate, which stays honest near 0 and 1."""
    centre = successes + _Z**2 / 2
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max((centre - reach) / (trials + _Z**2), 0.0), min((centre + reach) / (trials + _Z**2), 1.0)


def _runner(tally: Tally) -> Callable[[], tuple[float, float] | None]:
    rules, random = tally.scenario.rules, Random(0)
    opening, draw = start(rules), random.random
    draw_seller, draw_buyer = sampler(tally.scenario, SELLER), sampler(tally.scenario, BUYER)

    def one_more() -> tuple[float, float] | None:
        random.seed(run_seed(tally.seed, tally.runs))
        seller, buyer = draw_seller(draw), draw_buyer(draw)
        policies = rule_policy(rules, SELLER, seller), rule_policy(rules, BUYER, buyer)
        return tally.add(play_out(rules, policies, opening, draw, tally.actions), seller, buyer)

    def one_with_terms() -> tuple[float, float] | None:
        return tally.add_trace(deliberation.run(new_trace(tally.scenario, run_seed(tally.seed, tally.runs))))

    return one_with_terms if tally.scenario.issues else one_more


def simulate(scenario: Scenario, runs: int, seed: int = 0) -> dict[str, Any]:
    """Runs by the rule policy, summed up as `yuanzhuo simulate --json` prints them."""
    if runs < 1:
        raise ValueError("runs must be at least 1")
    return Tally(scenario, seed).run(runs).summary()


@dataclass(slots=True)
class Comparison:
    """Two strategies for one side, each met by the same counterparts and the same luck."""

    side: int
    names: tuple[str, str]
    tallies: tuple[Tally, Tally]
    utility: Mean = field(default_factory=Mean)  # of the second, less the first
    deal_rate: Mean = field(default_factory=Mean)

    @classmethod
    def of(cls, scenario: Scenario, side: int, named: Sequence[tuple[str, Strategy]], seed: int) -> Self:
        (first, a), (second, b) = named
        tallies = Tally(scenario.playing(side, a), seed), Tally(scenario.playing(side, b), seed)
        return cls(side, (first, second), tallies)

    @property
    def runs(self) -> int:
        return self.tallies[0].runs

    def summary(self) -> dict[str, Any]:
        return {
            "side": SIDES[self.side],
            "strategies": [
                {"name": name, **tally.summary()}
                for name, tally in zip(self.names, self.tallies, strict=True)
            ],
            "difference": {"expected_utility": self.utility.summary(), "deal_rate": self.deal_rate.summary()},
        }

    def run(self, runs: int) -> Self:
        """Add `runs` pairs of runs."""
        first, second = map(_runner, self.tallies)
        for _ in range(runs):
            a, b = first(), second()
            self.utility.add((b[self.side] if b else 0.0) - (a[self.side] if a else 0.0))
            self.deal_rate.add((b is not None) - (a is not None))
        return self
