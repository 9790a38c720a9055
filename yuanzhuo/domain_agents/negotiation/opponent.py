"""The agent that a person plays against. It gives as it is given, keeps a margin, and may walk out.

All sums here are gains: how much better than its own limit the agent finds an offer.
"""

from itertools import takewhile
from typing import NamedTuple

from yuanzhuo.domain_agents.negotiation.exchange import Reply, exchange
from yuanzhuo.domain_agents.negotiation.policy import EARNOUT_RATE, THREAT_RATE
from yuanzhuo.domain_agents.negotiation.rules import obstacle
from yuanzhuo.domain_agents.negotiation.state import ACCEPT, EARNOUT, OFFER, REJECT, SIGN, THREATEN, Kind
from yuanzhuo.domain_agents.negotiation.trace import Trace

# Shares of the room between its opening and its limit.
AIM = 0.38  # the least that it takes from a side that does not move
MARGIN = 0.12  # the least that it ever takes
_GOODWILL = 0.12  # what it gives unasked over a whole game, at a concession of 1
_GESTURE = 0.08  # its first concession, which it makes without waiting for one
_CLOSE = 0.04  # a gap not worth another round
_MOST_IN_RETURN = 1.3  # times the other side's concession
PATIENCE = 3  # stalls in a row before it warns; after that it may leave


class Choice(NamedTuple):
    kind: Kind
    gain: float = 0.0  # what an OFFER asks for
    leaves: bool = False


def _room(trace: Trace, side: int) -> float:
    profile = trace.setup.profiles[side]
    return abs(profile.opening - profile.limit)


def _clock(trace: Trace, side: int, rounds_ago: int = 0) -> float:
    state = trace.state
    time = min(max(state.step // 2 - rounds_ago, 0) / (state.rounds - 1), 1.0)
    return float(time ** (1 / trace.setup.profiles[side].concession))


def _least(trace: Trace, side: int, theirs: list[Reply]) -> float:
    """It sinks from the aim to the margin as time passes, but only for a side that has been moving."""
    moving = min(1.5 * sum(not reply.stalled for reply in theirs) / max(len(theirs), 1), 1.0)
    anxiety = trace.setup.profiles[side].risk_aversion * trace.state.risks[side]
    eased = min(moving * _clock(trace, side) + anxiety / 2, 1.0)
    return _room(trace, side) * (AIM - (AIM - MARGIN) * eased)


def keeps_its_margin(trace: Trace) -> bool:
    """Whether the last move asks or takes no less than this policy would. No argument talks that away."""
    step = trace.steps[-1]
    side, before = step.before.actor, trace.branch(step.before.step)
    if step.move.kind in (REJECT, THREATEN):
        return True
    return trace.gain(side, step) >= _least(before, side, exchange(trace, side).replies[1 - side]) - 1e-9


def choose(trace: Trace, draw: float) -> Choice:
    state, side = trace.state, trace.state.actor
    room, (offers, replies) = _room(trace, side), exchange(trace, side)
    mine, offered, theirs = offers[side], offers[1 - side], replies[1 - side]
    least = _least(trace, side, theirs)
    stalls = sum(1 for _ in takewhile(lambda reply: reply.stalled, reversed(theirs)))
    last_word = state.step + 2 >= 2 * state.rounds
    asking = room if mine is None else _in_return(trace, mine, offered, theirs, least)
    if mine is not None and not any(reply.given for reply in replies[side]):
        gesture = _GESTURE * room * min(trace.setup.profiles[side].concession, 1.5)
        asking = min(asking, max(mine - gesture, least))
    if last_word and theirs:
        asking -= (asking - least) * sum(not reply.stalled for reply in theirs) / len(theirs) / 2
    if offered is not None and offered >= least:
        if state.owner == 1 - side and (asking - offered <= _CLOSE * room or last_word or stalls >= 2):
            return Choice(ACCEPT)
        return Choice(OFFER, max(asking, offered))
    if mine is None or last_word:
        return Choice(OFFER, asking)
    return _tactic(trace, draw, stalls, mine - least) or Choice(OFFER, asking)


def _in_return(trace: Trace, mine: float, offered: float | None, theirs: list[Reply], least: float) -> float:
    """It closes the share of its own distance that they closed of theirs, so a wild opening buys nothing."""
    side = trace.state.actor
    profile = trace.setup.profiles[side]
    given = theirs[-1].given if theirs and theirs[-1].step is trace.steps[-1] else 0.0
    back = 0.0
    if offered is not None and offered >= least:
        back = max(given, (mine - offered) / 4)
    elif offered is not None and given:
        back = min((mine - least) * given / (least - offered + given), _MOST_IN_RETURN * given)
    back *= 1 - profile.stubbornness * trace.state.tension
    unasked = _GOODWILL * min(profile.concession, 3) * (_clock(trace, side) - _clock(trace, side, 1))
    return min(max(mine - back - unasked * _room(trace, side), least), mine)


def _tactic(trace: Trace, draw: float, stalls: int, spare: float) -> Choice | None:
    state, rules, side = trace.state, trace.scenario.rules, trace.state.actor
    profile = trace.setup.profiles[side]
    if stalls > PATIENCE and draw < 0.2 + 0.3 * profile.aggression:
        return Choice(REJECT, leaves=True)
    threat_below = THREAT_RATE * profile.aggression * (1 - profile.relationship)
    if (stalls == PATIENCE or (stalls and draw < threat_below)) and not obstacle(rules, state, THREATEN):
        return Choice(THREATEN)
    cost = SIGN[side] * rules.deferred * (1 - profile.belief * rules.earnout_multiple)
    inventive = not stalls and draw > 1 - EARNOUT_RATE * profile.creativity
    return Choice(EARNOUT) if inventive and cost <= spare and not obstacle(rules, state, EARNOUT) else None
