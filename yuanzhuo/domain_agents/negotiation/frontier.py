"""With several issues: the terms that create most value, and the Pareto frontier."""

from itertools import product
from typing import NamedTuple

from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER
from yuanzhuo.domain_agents.negotiation.trace import Terms, Trace

Gains = tuple[float, float]  # the seller's and the buyer's


class Package(NamedTuple):
    """One choice of terms. Its price only moves gain from one side to the other."""

    terms: Terms
    floor: float  # the least that the seller would take on these terms
    ceiling: float  # and the most that the buyer would pay

    @property
    def joint(self) -> float:
        return self.ceiling - self.floor

    def gains(self, price: float) -> Gains:
        return price - self.floor, self.ceiling - price


def packages(trace: Trace) -> list[Package]:
    """Every choice of terms, best first. A game of price alone has one."""
    setup = trace.setup
    floor, ceiling = (setup.view(side).limit(trace.state) for side in (SELLER, BUYER))
    found = (
        Package(terms, floor - setup.worth(SELLER, terms), ceiling - setup.worth(BUYER, terms))
        for terms in product(*(range(len(issue.options)) for issue in trace.scenario.issues))
    )
    return sorted(found, key=lambda package: -package.joint)


def reach(trace: Trace, package: Package) -> tuple[Gains, Gains] | None:
    """The two ends of what a package can give, at prices that are allowed and suit both sides."""
    rules = trace.scenario.rules
    low, high = max(package.floor, rules.low), min(package.ceiling, rules.high)
    return (package.gains(low), package.gains(high)) if low <= high else None


def pareto_frontier(trace: Trace) -> list[Gains]:
    """The corners of the deals that neither side could better at no cost to the other, earn-outs aside."""
    spans = [ends for package in packages(trace) if (ends := reach(trace, package))]

    def beaten(point: Gains) -> bool:
        return any(
            sum(low) > sum(point) + 1e-9 and high[SELLER] >= point[SELLER] and low[BUYER] >= point[BUYER]
            for low, high in spans
        )

    return sorted({point for ends in spans for point in ends if not beaten(point)})
