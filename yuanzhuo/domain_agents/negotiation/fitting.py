"""Estimating how a side bargains from what it did."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median, quantiles
from typing import Any, NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.negotiation.policy import CALM, EARNOUT_RATE, HOLD_RATE, THREAT_RATE
from yuanzhuo.domain_agents.negotiation.rules import action_space
from yuanzhuo.domain_agents.negotiation.scenario import Strategy
from yuanzhuo.domain_agents.negotiation.state import ACCEPT, EARNOUT, OFFER, REJECT, THREATEN
from yuanzhuo.domain_agents.negotiation.trace import Trace

_LOWEST, _HIGHEST = 0.02, 50.0
_TRAITS = {THREATEN: "aggression", EARNOUT: "creativity", REJECT: "stubbornness"}


class Series(NamedTuple):
    """One side's prices in one negotiation, by rounds since its start."""

    offers: list[tuple[float, float]]
    deadline: float | None = None  # on the same clock
    limit: float | None = None  # where it is known, the curve ends there

    def points(self) -> list[tuple[float, float]]:
        """A repeated price says that a side held out, not where its curve is."""
        moved = [p for n, p in enumerate(self.offers) if n == 0 or p[1] != self.offers[n - 1][1]]
        if moved and self.limit is not None and self.deadline and self.deadline > moved[-1][0]:
            moved.append((self.deadline, self.limit))
        return moved


@dataclass
class Evidence:
    """What is known of one side."""

    series: list[Series] = field(default_factory=list)
    # For each trait: how often its action was taken, and how often a trait of 1 would have taken it.
    taken: dict[str, int] = field(default_factory=dict)
    expected: dict[str, float] = field(default_factory=dict)

    def add_trace(self, trace: Trace, side: int) -> None:
        """Reads the moves and the limit, never the recorded traits. Stops if a shock moves the curve."""
        rules, offers = trace.scenario.rules, []
        for before, move, after in trace.steps:
            if after.shifts != before.shifts or after.rounds != before.rounds:
                break
            if move.shock or move.injected or move.leaves or before.actor != side or move.kind is ACCEPT:
                continue
            if move.kind is OFFER and move.price is not None:
                price = rules.face(move.price, after.earnouts[side]) + trace.setup.worth(side, move.terms)
                offers.append((float(before.step // 2), round(price, 9)))
            rates = {
                THREATEN: THREAT_RATE,
                EARNOUT: EARNOUT_RATE,
                REJECT: HOLD_RATE * (CALM + before.tension),
            }
            for kind in action_space(rules, before):
                if kind in rates and before.prices[side] is not None:
                    trait = _TRAITS[kind]
                    self.taken[trait] = self.taken.get(trait, 0) + (move.kind is kind)
                    self.expected[trait] = self.expected.get(trait, 0.0) + rates[kind]
        self.series.append(Series(offers, rules.rounds - 1, trace.setup.profiles[side].limit))


class Fit(NamedTuple):
    concession: float
    concession_range: tuple[float, float] | None  # 10th to 90th percentile of single negotiations
    r_squared: float
    opening: float
    limit: float | None  # where the curve stands at the deadline, if that is known
    traits: dict[str, float]
    negotiations: int
    offers: int
    notes: tuple[Text, ...] = ()  # what was skipped in the files
    found: tuple[float, ...] = ()  # the offers that were read from a dialogue

    def strategy(self) -> Strategy:
        """What carries over to another scenario: the manner, without the prices."""
        # Care for the relationship only shows as fewer threats, which `aggression` already counts.
        blunt = {"relationship": 0} if "aggression" in self.traits else {}
        return Strategy.model_validate({"concession": self.concession, **self.traits, **blunt})

    def summary(self) -> dict[str, Any]:
        fields = self._asdict()
        fields["notes"] = [note.en for note in self.notes]
        if not self.found:
            del fields["found"]
        traits = fields.pop("traits")
        return fields | {trait: traits.get(trait) for trait in _TRAITS.values()}


_Points = Sequence[tuple[float, float]]


def _line(points: _Points, b: float, lead: float) -> tuple[float, float, float]:
    """Least squares of price on time^(1/b), time being 1 at the last point: start, slope, 1 - R²."""
    end = points[-1][0] + lead
    xs = [((t + lead) / end) ** (1 / b) for t, _ in points]
    mean_x, mean_y = sum(xs) / len(xs), sum(y for _, y in points) / len(xs)
    xx = xy = yy = 0.0
    for x, (_, y) in zip(xs, points, strict=True):
        xx += (x - mean_x) ** 2
        xy += (x - mean_x) * (y - mean_y)
        yy += (y - mean_y) ** 2
    if not xx * yy:
        return mean_y, 0.0, 1.0
    return mean_y - xy / xx * mean_x, xy / xx, max(1 - xy * xy / (xx * yy), 0.0)


def _best(curves: Sequence[_Points], lead: float) -> tuple[float, float]:
    """The one b that suits all curves best, and its misfit: a grid over log b, narrowed again and again."""
    low, high, cells = math.log(_LOWEST), math.log(_HIGHEST), 16
    for _ in range(10):
        width = (high - low) / cells
        misfit, best = min(
            (fmean(_line(points, math.exp(log_b), lead)[2] for points in curves), log_b)
            for log_b in (low + n * width for n in range(cells + 1))
        )
        low, high, cells = max(best - width, low), min(best + width, high), 4
    return math.exp(best), misfit


def fit(evidence: Evidence) -> Fit:
    usable = [(series, points) for series in evidence.series if len(points := series.points()) >= 3]
    if not usable:
        raise UserError(
            "报价太少，无法拟合：同一场谈判里，这一方至少要有 3 个不同的报价。",
            "Too few offers to fit: the side needs 3 different prices in one negotiation.",
        )
    curves = [points for _, points in usable]
    lead, (b, misfit) = 0.0, _best(curves, 0.0)
    # A table does not say whether its first row is the opening, or already a move or a round into the talks.
    if all(series.limit is None for series, _ in usable) and max(map(len, curves)) >= 5:
        later, (later_b, later_misfit) = min(
            ((n, _best(curves, n)) for n in (0.5, 1.0)), key=lambda f: f[1][1]
        )
        if later_misfit < misfit / 4:
            lead, b, misfit = later, later_b, later_misfit
    spread = None
    if len(curves) >= 5:
        deciles = quantiles((_best([points], lead)[0] for points in curves[:200]), n=10, method="inclusive")
        spread = round(deciles[0], 3), round(deciles[-1], 3)
    limits = [_at_deadline(points, series.deadline, b, lead) for series, points in usable if series.deadline]
    return Fit(
        concession=round(b, 3),
        concession_range=spread,
        r_squared=round(1 - misfit, 4),
        opening=round(median(points[0][1] for points in curves), 4),
        limit=round(median(limits), 4) if limits else None,
        traits={name: round(min(evidence.taken[name] / n, 1.0), 3) for name, n in evidence.expected.items()},
        negotiations=len(usable),
        offers=sum(len(series.offers) for series, _ in usable),
    )


def _at_deadline(points: _Points, deadline: float, b: float, lead: float) -> float:
    start, slope, _ = _line(points, b, lead)
    return start + slope * math.pow((deadline + lead) / (points[-1][0] + lead), 1 / b)


def fit_traces(traces: Iterable[Trace], side: int) -> Fit:
    evidence = Evidence()
    for trace in traces:
        evidence.add_trace(trace, side)
    return fit(evidence)
