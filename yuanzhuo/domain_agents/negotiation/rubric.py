"""Marks from 0 to 5. A player is marked on the moves that they chose themselves."""

from yuanzhuo.domain_agents.negotiation.attribution import conceded
from yuanzhuo.domain_agents.negotiation.exchange import exchange
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.state import EARNOUT, OFFER, SIGN, End
from yuanzhuo.domain_agents.negotiation.trace import Source, Step, Trace


def own_steps(trace: Trace, side: int, is_player: bool) -> list[Step]:
    return [step for step in trace.steps if step.actor == side and (step.move.is_own or not is_player)]


def handed_over(trace: Trace, side: int) -> bool:
    """Whether an agent made a player's last move, so that the result is not the player's."""
    moves = [step.move for step in trace.steps if step.actor == side]
    return bool(moves) and moves[-1].source is not Source.PERSON


def rubric(trace: Trace, side: int, is_player: bool) -> dict[str, int]:
    """For a game that is over, or was stopped with no deal."""
    rules, steps = trace.scenario.rules, own_steps(trace, side, is_player)
    opening = next((step.move.price for step in steps if step.move.kind is OFFER), None)
    limit = trace.setup.profiles[side].limit
    marks = {
        "result": _result(trace, side),
        "opening": 0.0 if opening is None else SIGN[side] * (opening - limit) / (rules.span / 3),
        "reciprocity": _evenness(trace, side, steps),
        "relationship": 1 - 2 * sum(max(step.after.tension - step.before.tension, 0) for step in steps),
    }
    if trace.scenario.issues:
        marks["creativity"] = _value_created(trace)
    elif EARNOUT in rules.actions and rules.max_earnouts:
        agreed = trace.state.end is End.DEAL and trace.state.earnout > 0
        agreed = agreed and not (is_player and handed_over(trace, side))
        marks["creativity"] = 0.6 * any(step.move.kind is EARNOUT for step in steps) + 0.4 * agreed
    marks = {name: min(max(mark, 0.0), 1.0) for name, mark in marks.items()}
    if is_player:
        _as_earned(marks, trace, side, steps)
    return {name: round(5 * mark) for name, mark in marks.items()}


def _as_earned(marks: dict[str, float], trace: Trace, side: int, steps: list[Step]) -> None:
    """Stalling is marked down, and nothing is given for what an agent did."""
    replies = [reply for reply in exchange(trace, side).replies[side] if reply.step.move.is_own]
    stalled = sum(reply.stalled for reply in replies) / max(len(replies), 1)
    gave_up = handed_over(trace, side) or not steps
    untested = not replies and (gave_up or trace.state.end is not End.DEAL)
    marks["reciprocity"] *= 0.0 if untested else 1 - stalled
    marks["relationship"] *= (1 - stalled / 2) * len(steps) / max(len(own_steps(trace, side, False)), 1)
    if gave_up:
        marks["result"] = 0.0
        if trace.scenario.issues:
            marks["creativity"] = 0.0


def _result(trace: Trace, side: int) -> float:
    outcome, power = trace.outcome, trace.scenario.seller_power
    if outcome is None or outcome.end is not End.DEAL:
        return float(packages(trace)[0].joint < 0)  # with no overlap, no deal is the right result
    due = (power, 1 - power)[side] * sum(outcome.surplus)
    return 0.8 * outcome.surplus[side] / due if due > 0 else 0.8


def _evenness(trace: Trace, side: int, steps: list[Step]) -> float:
    given, got = (
        sum(conceded(step) or 0.0 for step in made) for made in (steps, own_steps(trace, 1 - side, False))
    )
    return max(got, 0.0) / given if given > 0 else 1.0


def _value_created(trace: Trace) -> float:
    """How far the agreed terms went from the usual ones towards the best."""
    if trace.state.end is not End.DEAL:
        return 0.0
    joint = {package.terms: package.joint for package in packages(trace)}
    best, usual, agreed = max(joint.values()), joint[trace.scenario.usual_terms], joint[trace.standing_terms]
    return (agreed - usual) / (best - usual) if best > usual else float(agreed >= best)
