"""One side's private view, and the rule policy that decides from it."""

from collections.abc import Callable
from typing import NamedTuple

from yuanzhuo.domain_agents.negotiation.rules import Rules, obstacle, restructured
from yuanzhuo.domain_agents.negotiation.state import (
    ACCEPT,
    EARNOUT,
    OFFER,
    REJECT,
    SIGN,
    THREATEN,
    Action,
    State,
)

# At a trait of 1, the chance in each move of a threat, an earn-out, or (times tension + CALM) no concession.
THREAT_RATE, EARNOUT_RATE, HOLD_RATE, CALM = 0.3, 0.2, 0.7, 0.1
# The share of what is still to be won that a side gives up when as anxious as can be.
_ANXIETY = 0.6
_NOISE = 1e-9

_ACCEPT, _REJECT, _EARNOUT, _THREATEN = map(Action, (ACCEPT, REJECT, EARNOUT, THREATEN))
_new = tuple.__new__

# Given the state and a number drawn from [0, 1).
Policy = Callable[[State, float], Action]


class Profile(NamedTuple):
    limit: float  # the reservation price
    opening: float
    concession: float  # b in (t/T)^(1/b): under 1 holds out, over 1 gives early
    aggression: float
    stubbornness: float
    creativity: float
    risk_aversion: float
    relationship: float  # the weight of the relationship against the terms
    belief: float  # the chance, as this side sees it, that an earn-out is paid


class View(NamedTuple):
    """All that a policy or a prompt is given besides the public state."""

    rules: Rules
    side: int
    profile: Profile

    def limit(self, state: State) -> float:
        return _within(self.rules, self.profile.limit + state.shifts[self.side])

    def surplus(self, state: State, price: float, earnout: float) -> float:
        """How much better than its limit these terms are for this side."""
        return SIGN[self.side] * (price + self.profile.belief * earnout - self.limit(state))

    def permits(self, state: State, action: Action, worth: float = 0.0) -> bool:
        """Whether a publicly legal action keeps within the limit. An offer binds, so it is checked too.

        `worth` is what the other terms add to the price, in this side's eyes.
        """
        price, earnout = state.prices[self.side], state.earnouts[self.side]
        if action.kind is OFFER:
            price = action.price
        elif action.kind is ACCEPT:
            price, earnout = state.price, state.earnout
        elif action.kind is EARNOUT and price is not None:
            price, earnout = restructured(self.rules, price, earnout)
        else:
            return True
        return price is not None and self.surplus(state, price + worth, earnout) >= -_NOISE


def _within(rules: Rules, price: float) -> float:
    return min(max(price, rules.low), rules.high)


def rule_policy(rules: Rules, side: int, profile: Profile) -> Policy:  # noqa: C901
    """Time-based concession, with a temperament.

    Every new price lies on the curve opening + (limit - opening) * (t/T)^(1/b). Tension makes a side
    skip concessions, and risk makes it settle for less; neither bends the curve, so it can be fitted.
    """
    base_limit, base_opening, b, aggression, stubbornness, creativity, aversion, relationship, belief = (
        profile
    )
    other, sign, exponent = 1 - side, SIGN[side], 1.0 / b
    # Prices are signed so that more is better, and are rounded in the side's own favour.
    grid = 10.0**rules.decimals
    best = rules.high if sign > 0.0 else -rules.low
    threat_below = THREAT_RATE * aggression * (1.0 - relationship)
    earnout_below = threat_below + EARNOUT_RATE * creativity
    hold_rate = HOLD_RATE * stubbornness

    def choose(state: State, draw: float) -> Action:
        step, rounds, _, owner, prices, earnouts, tension, _, _, risks, _, shifts, _ = state
        if shift := shifts[side]:
            limit, opening = (
                sign * _within(rules, base_limit + shift),
                sign * _within(rules, base_opening + shift),
            )
        else:
            limit, opening = sign * base_limit, sign * base_opening
        price = opening + (limit - opening) * ((step >> 1) / (rounds - 1)) ** exponent

        last, contingent = prices[side], 0.0
        if earnout := earnouts[side]:
            contingent = sign * belief * earnout
            price = max(price - sign * earnout / rules.earnout_multiple, limit - contingent)
            price = max(price, sign * (rules.high if side else rules.low))
        price = -((1e-7 - price * grid) // 1.0) / grid
        if last is not None and price > sign * last:
            price = sign * last
        elif price > best:
            price = best

        if owner == other:
            gain = sign * (prices[other] + belief * earnouts[other]) - limit  # type: ignore[operator]
            if gain >= -_NOISE:
                ease = _ANXIETY * (aversion * risks[side] + relationship * tension)
                if gain + _NOISE >= (price + contingent - limit) * (1.0 - ease) or step + 1 == 2 * rounds:
                    return _ACCEPT

        if last is not None and draw < earnout_below + hold_rate * (CALM + tension):
            if draw < threat_below:
                if not obstacle(rules, state, THREATEN):
                    return _THREATEN
            elif draw < earnout_below:
                if not obstacle(rules, state, EARNOUT) and View(rules, side, profile).permits(
                    state, _EARNOUT
                ):
                    return _EARNOUT
            else:
                return Action(OFFER, last) if obstacle(rules, state, REJECT) else _REJECT
        if price + contingent < limit - _NOISE:  # rounding's own error, on a very fine grid
            price = limit - contingent
        return _new(Action, (OFFER, sign * price + 0.0))

    return choose
