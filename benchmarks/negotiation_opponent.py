"""Whether stonewalling pays against the opponent of a chat game, and how the rubric marks it.

Scripted players meet the agent in 200 seeded games of each shipped scenario, on each side in turn. A share
is the player's surplus over all that the two sides could have gained, and a game with no deal counts 0.
"""

import sys
from contextlib import suppress
from statistics import fmean

from benchmarks.negotiation import report
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import IllegalMove, Kind, Move, Source
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.rubric import rubric
from yuanzhuo.domain_agents.negotiation.state import SIGN

GAMES = 200


def offer(trace, price):
    price = round(price, trace.scenario.rules.decimals)
    return Move(source=Source.PERSON, kind=Kind.OFFER, price=price)


ACCEPT = Move(source=Source.PERSON, kind=Kind.ACCEPT)


def stonewaller(start, step, wary=False):
    """Opens `start` of the range in from its best end, gives `step` a round, and accepts at the deadline.

    A `wary` one also accepts once it has stalled three times, before the agent can walk out.
    """

    def choices(trace):
        state, rules = trace.state, trace.scenario.rules
        if state.round == state.rounds or (wary and state.round > 4):
            yield ACCEPT
        best = rules.low if state.actor else rules.high
        yield offer(trace, best - SIGN[state.actor] * rules.span * (start + step * (state.round - 1)))

    return choices


def reciprocator(trace):
    """Opens as its side would, and then gives what it was last given, or a little to get things moving."""
    state, side = trace.state, trace.state.actor
    mine = state.prices[side]
    if mine is None:
        yield offer(trace, trace.setup.profiles[side].opening)
        return
    theirs = [s.after.prices[1 - side] for s in trace.steps if s.actor == 1 - side]
    gap = abs(theirs[-1] - mine)
    given = abs(theirs[-1] - theirs[-2]) if len(theirs) > 1 else 0
    step = max(given, gap / (state.rounds - state.round + 2) / 2)
    if gap <= step or state.round == state.rounds:
        yield ACCEPT
    yield offer(trace, mine - SIGN[side] * min(step, gap))


STONEWALLERS = {
    "creeps from the extreme": stonewaller(1 / 120, 1 / 120),
    "creeps, and accepts when warned": stonewaller(1 / 120, 1 / 120, wary=True),
    **{f"holds at {share:.0%} of the range": stonewaller(share, 0) for share in (0.3, 0.45, 0.5, 0.55, 0.6)},
}


def play(trace, side, player):
    while not trace.state.end:
        if trace.state.actor != side:
            trace = trace.play(engine.rule_move(trace))
            continue
        last = trace.state.prices[side]
        for move in (*player(trace), offer(trace, last or trace.setup.profiles[side].opening)):
            with suppress(IllegalMove):
                trace = trace.play(move)
                break
    return trace


def measure(scenario, player, games=GAMES):
    """The mean share of the surplus, and the mean mark out of 1."""
    shares, marks = [], []
    for seed in range(games):
        side = seed % 2
        trace = play(engine.new_trace(scenario, seed, reciprocal=True), side, player)
        if (joint := packages(trace)[0].joint) > 0:
            shares.append(trace.outcome.surplus[side] / joint)
        marks.append(fmean(rubric(trace, side, is_player=True).values()) / 5)
    return fmean(shares), fmean(marks)


def main():
    results = []
    for name, scenario in engine.shipped().items():
        stubborn = {manner: measure(scenario, player) for manner, player in STONEWALLERS.items()}
        for manner, (share, mark) in stubborn.items():
            print(f"  {name}, {manner}: {share:.1%} of the surplus, marked {mark:.0%}")
        most, highest = map(max, zip(*stubborn.values(), strict=True))
        share, mark = measure(scenario, reciprocator)
        results += [
            report(f"{name}: the best stonewaller takes {most:.1%}", "at most 50%", most <= 0.5),
            report(f"{name}: a reciprocating player takes {share:.1%}", "more", share > most),
            report(f"{name}: marked {mark:.0%} against {highest:.0%}", "higher", mark > highest),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
