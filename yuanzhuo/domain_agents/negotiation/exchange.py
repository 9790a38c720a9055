"""The give and take of a game, as one side values it. The opponent and the rubric both read it."""

from typing import NamedTuple

from yuanzhuo.domain_agents.negotiation.state import ACCEPT, EARNOUT, OFFER
from yuanzhuo.domain_agents.negotiation.trace import Step, Trace

# A concession is a token if, repeated in every round, it would close less of the gap than this.
_REAL = 1 / 3


class Reply(NamedTuple):
    """A move made when both sides had offers out."""

    step: Step
    given: float  # beyond the side's best offer so far, so that taking back and giving again earns nothing
    stalled: bool  # it gave a token at most, and the other side did not owe it a move


class Exchange(NamedTuple):
    # What each side's latest offer would gain the observer. None before its first, or since a shock.
    offers: list[float | None]
    replies: tuple[list[Reply], list[Reply]]


def exchange(trace: Trace, observer: int) -> Exchange:
    offers: list[float | None] = [None, None]
    best: list[float | None] = [None, None]
    replies: tuple[list[Reply], list[Reply]] = ([], [])
    totals = [0.0, 0.0]
    for step in trace.steps:
        side, move = step.actor, step.move
        if side is None:
            if step.after.shifts != step.before.shifts:
                offers, best = [None, None], [None, None]
            continue
        if move.kind is ACCEPT or move.leaves:
            continue
        towards = -1.0 if side == observer else 1.0
        earlier, theirs, given = best[side], offers[1 - side], 0.0
        if move.kind in (OFFER, EARNOUT):
            offers[side] = value = trace.gain(observer, step)
            given = 0.0 if earlier is None else max(towards * (value - earlier), 0.0)
            if earlier is None or given:
                best[side] = value
        if earlier is None and move.kind is OFFER:
            continue
        gap = trace.scenario.rules.span / 2 if earlier is None or theirs is None else abs(theirs - earlier)
        real = _REAL * gap / step.before.rounds
        owed = totals[side] - totals[1 - side] > 3 * real
        totals[side] += given
        replies[side].append(Reply(step, given, given < real and not owed and move.kind is not EARNOUT))
    return Exchange(offers, replies)
