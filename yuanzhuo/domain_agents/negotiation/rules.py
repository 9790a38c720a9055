"""The transition: what an action or a shock does to the state. Pure, and blind to private limits.

Chat and Monte Carlo both run `transition`, the latter millions of times. That is why it compares
where it could call min and max, and builds its result with `tuple.__new__`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from yuanzhuo.core.figures import trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.negotiation.state import (
    ACCEPT,
    EARNOUT,
    OFFER,
    REJECT,
    SIDES,
    THREATEN,
    Action,
    End,
    IllegalMove,
    Kind,
    State,
)

MAX_ROUNDS = 1000

Share = Annotated[float, Field(ge=0, le=1)]
Change = Annotated[float, Field(ge=-1, le=1)]
Price = Annotated[float, Field(ge=-1e13, le=1e13)]

_new = tuple.__new__


@dataclass(frozen=True, slots=True)
class Effect:
    """What an action adds to each dimension. `risk` is the other side's."""

    tension: Change = 0.0
    trust: Change = 0.0
    prob: Change = 0.0
    risk: Change = 0.0


@dataclass(frozen=True, slots=True)
class Shock:
    """An event from outside. A limit moves by a share of the price range."""

    seller_limit: Change = 0.0
    buyer_limit: Change = 0.0
    tension: Change = 0.0
    trust: Change = 0.0
    seller_risk: Change = 0.0
    buyer_risk: Change = 0.0
    rounds: Annotated[int, Field(ge=-20, le=20)] = 0


@dataclass(frozen=True, slots=True)
class Rules:
    """A domain's parameter set. Both sides know all of it."""

    low: Price
    high: Price
    decimals: Annotated[int, Field(ge=-12, le=6)] = 1
    rounds: Annotated[int, Field(ge=2, le=MAX_ROUNDS)] = 20
    first: Literal["seller", "buyer"] = "seller"
    actions: tuple[Kind, ...] = tuple(Kind)

    tension: Share = 0.15
    trust: Share = 0.6
    risk: Share = 0.1
    prob: Share = 0.3

    # Of a concession across the whole price range. Taking one back has the opposite effect.
    concession: Effect = Effect(tension=-0.5, trust=0.4, prob=1.0)
    stall: Effect = Effect(tension=0.03, prob=-0.01)
    reject: Effect = Effect(tension=0.07, trust=-0.02, prob=-0.04)
    threaten: Effect = Effect(tension=0.15, trust=-0.1, prob=-0.08, risk=0.2)
    earnout: Effect = Effect(tension=-0.05, trust=0.04, prob=0.1)
    # Among people who distrust each other the same slight hurts more: up to this much more.
    distrust: Annotated[float, Field(ge=0, le=5)] = 0.5

    earnout_step: Annotated[float, Field(gt=0, le=0.5)] = 0.05  # of the price range
    earnout_multiple: Annotated[float, Field(ge=1, le=10)] = 2.0  # contingent, for each unit of price
    max_earnouts: Annotated[int, Field(ge=0, le=10)] = 2
    max_threats: Annotated[int, Field(ge=0, le=100)] = 3

    walkout_at: Share = 0.7  # a REJECT that takes tension this high
    tension_limit: Share = 0.9
    trust_limit: Share = 0.1
    risk_limit: Share = 0.9

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def deferred(self) -> float:
        """The price that one EARNOUT gives up."""
        return max(round(self.earnout_step * self.span, self.decimals), 10.0**-self.decimals)

    def face(self, price: float, earnout: float) -> float:
        """An offer as one figure: the price that it had before any was deferred."""
        return price + earnout / self.earnout_multiple


def start(rules: Rules) -> State:
    return State(
        step=0,
        rounds=rules.rounds,
        actor=SIDES.index(rules.first),
        owner=None,
        prices=(None, None),
        earnouts=(0.0, 0.0),
        tension=rules.tension,
        trust=rules.trust,
        prob=rules.prob,
        risks=(rules.risk, rules.risk),
        threats=(0, 0),
        shifts=(0.0, 0.0),
        end=None,
    )


_OVER = Text("这场谈判已经结束。", "This negotiation is over.")
_NOT_HERE = Text("本场景不允许这个动作。", "This scenario does not allow that action.")
_NO_OFFER = Text("桌上没有对方的报价。", "The other side has no offer on the table.")
_OFFER_FIRST = Text("要先报过价，才能这样做。", "This side must make an offer first.")
_THREATS_SPENT = Text("这一方的施压次数已经用完。", "This side has no threats left.")
_EARNOUTS_SPENT = Text("对赌部分已到上限。", "The earn-out is at its ceiling.")


def obstacle(rules: Rules, state: State, kind: Kind) -> Text | None:
    """Why the side to move cannot take this kind of action now, or None if it can."""
    if state.end:
        return _OVER
    if kind not in rules.actions:
        return _NOT_HERE
    actor = state.actor
    if kind is ACCEPT or kind is REJECT:
        return None if state.owner == 1 - actor else _NO_OFFER
    if kind is OFFER:
        return None
    price = state.prices[actor]
    if price is None:
        return _OFFER_FIRST
    if kind is THREATEN:
        return None if state.threats[actor] < rules.max_threats else _THREATS_SPENT
    deferred = rules.deferred
    taken = round(state.earnouts[actor] / (deferred * rules.earnout_multiple))
    return None if taken < rules.max_earnouts and price - deferred >= rules.low else _EARNOUTS_SPENT


def action_space(rules: Rules, state: State) -> tuple[Kind, ...]:
    return tuple(kind for kind in Kind if obstacle(rules, state, kind) is None)


def restructured(rules: Rules, price: float, earnout: float) -> tuple[float, float]:
    """An offer after one more EARNOUT."""
    deferred = rules.deferred
    return round(price - deferred, 9), round(earnout + deferred * rules.earnout_multiple, 9)


def transition(rules: Rules, state: State, action: Action) -> State:
    """The next state. Raises IllegalMove for an action outside the action space or the price range."""
    step, rounds, actor, owner, prices, earnouts, tension, trust, prob, risks, threats, shifts, end = state
    kind, price = action
    if (end or kind is not OFFER) and (reason := obstacle(rules, state, kind)):
        raise IllegalMove(*reason)

    weight = 1.0
    previous = prices[actor]
    if kind is OFFER:
        low, high = rules.low, rules.high
        if price is None or not low <= price <= high:
            span = trimmed(low), trimmed(high)
            raise IllegalMove("报价须在 {} 到 {} 之间。".format(*span), "Offer from {} to {}.".format(*span))
        if price == previous:
            effect = rules.stall
        else:
            effect = rules.concession
            given = 0.0 if previous is None else price - previous if actor else previous - price
            weight = given / (high - low)
        owner = actor
        prices = (prices[0], price) if actor else (price, prices[1])
    elif kind is ACCEPT:
        return _new(State, (step + 1, rounds, 1 - actor, *state[3:8], 1.0, risks, threats, shifts, End.DEAL))
    elif kind is REJECT:
        effect, owner = rules.reject, None
    elif kind is THREATEN:
        effect = rules.threaten
        threats = (threats[0], threats[1] + 1) if actor else (threats[0] + 1, threats[1])
    else:
        assert kind is EARNOUT and previous is not None
        effect, owner = rules.earnout, actor
        price, earnout = restructured(rules, previous, earnouts[actor])
        prices = (prices[0], price) if actor else (price, prices[1])
        earnouts = (earnouts[0], earnout) if actor else (earnout, earnouts[1])

    heat = effect.tension * weight
    tension += heat * (1.0 + rules.distrust * (1.0 - trust)) if heat > 0.0 else heat
    tension = 0.0 if tension < 0.0 else 1.0 if tension > 1.0 else tension
    trust += effect.trust * weight
    trust = 0.0 if trust < 0.0 else 1.0 if trust > 1.0 else trust
    prob += effect.prob * weight
    prob = 0.0 if prob < 0.0 else 1.0 if prob > 1.0 else prob
    risk = 0.0
    if effect.risk:
        risk = _unit(risks[1 - actor] + effect.risk * weight)
        risks = (risk, risks[1]) if actor else (risks[0], risk)

    step += 1
    if kind is REJECT and tension >= rules.walkout_at:
        end = End.WALKOUT
    elif tension >= rules.tension_limit or trust <= rules.trust_limit or risk >= rules.risk_limit:
        end = _breakdown(rules, tension, trust, risk)
    elif step >= rounds + rounds:
        end = End.DEADLINE
    if end:
        prob = 0.0
    actor = 1 - actor
    return _new(
        State,
        (step, rounds, actor, owner, prices, earnouts, tension, trust, prob, risks, threats, shifts, end),
    )


def apply_shock(rules: Rules, state: State, shock: Shock) -> State:
    """A shock takes no turn. One that moves a limit voids both offers, which were made on other facts."""
    if state.end:
        raise IllegalMove(*_OVER)
    tension, trust = _unit(state.tension + shock.tension), _unit(state.trust + shock.trust)
    risks = _unit(state.risks[0] + shock.seller_risk), _unit(state.risks[1] + shock.buyer_risk)
    end = _breakdown(rules, tension, trust, max(risks))
    state = state._replace(
        tension=tension,
        trust=trust,
        risks=risks,
        # A nearer deadline leaves time for one more offer and its answer.
        rounds=max(state.rounds + shock.rounds, min(state.rounds, state.round + 1)),
        prob=0.0 if end else state.prob,
        end=end,
    )
    if not (shock.seller_limit or shock.buyer_limit):
        return state
    seller, buyer = state.shifts
    shifts = seller + shock.seller_limit * rules.span, buyer + shock.buyer_limit * rules.span
    prob = min(state.prob, rules.prob)
    return state._replace(shifts=shifts, prob=prob, owner=None, prices=(None, None), earnouts=(0.0, 0.0))


def _breakdown(rules: Rules, tension: float, trust: float, risk: float) -> End | None:
    if tension >= rules.tension_limit:
        return End.TENSION
    if trust <= rules.trust_limit:
        return End.TRUST
    return End.RISK if risk >= rules.risk_limit else None


def _unit(value: float) -> float:
    return 0.0 if value < 0.0 else 1.0 if value > 1.0 else value
