"""Traces as JSON, one to a line. An export holds both private profiles."""

import json
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from yuanzhuo.config.roster import first_problem
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation.attribution import delta
from yuanzhuo.domain_agents.negotiation.state import SIDES, IllegalMove, State
from yuanzhuo.domain_agents.negotiation.trace import Move, Setup, Trace, replay


class _StoredStep(BaseModel):
    move: Move
    state: dict[str, Any]


class _Stored(BaseModel):
    version: Literal[1]
    setup: Setup
    steps: list[_StoredStep]


def _state(state: State) -> dict[str, Any]:
    fields = {
        name: list(value) if isinstance(value, tuple) else value for name, value in state._asdict().items()
    }
    return fields | {"actor": _side(state.actor), "owner": _side(state.owner)}


def _side(side: int | None) -> str | None:
    return None if side is None else SIDES[side]


def _setup(setup: Setup) -> dict[str, Any]:
    """What a game of price alone does not use is left out, so that any release can read its trace."""
    scenario = setup.scenario
    unused: dict[str, Any] = {
        side: {"secret"} for side, party in zip(SIDES, scenario.parties, strict=True) if not party.secret
    }
    left_out: dict[str, Any] = {"scenario": unused}
    if not scenario.issues:
        unused["issues"] = left_out["weights"] = True
    if not setup.reciprocal:
        left_out["reciprocal"] = True
    profiles = [profile._asdict() for profile in setup.profiles]
    return setup.model_dump(mode="json", exclude=left_out) | {"profiles": profiles}


def dump_trace(trace: Trace) -> str:
    outcome = trace.outcome
    record = {
        "version": 1,
        "setup": _setup(trace.setup),
        "start": _state(trace.branch(0).state),
        "steps": [
            {
                "actor": _side(step.actor),
                "move": step.move.model_dump(mode="json", exclude_defaults=True),
                "delta": {name: [old, new] for name, old, new in delta(step.before, step.after)},
                "state": _state(step.after),
            }
            for step in trace.steps
        ],
        "outcome": outcome and outcome._asdict(),
    }
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def load_traces(name: str, text: str) -> Iterator[Trace]:
    """Each trace is replayed, and refused unless that gives the states that it records."""
    decoder, position, number = json.JSONDecoder(), 0, 0
    # Looking for each object's start also reads a re-indented file, or a list of traces.
    while (position := text.find("{", position)) >= 0:
        number += 1
        try:
            value, position = decoder.raw_decode(text, position)
            stored = _Stored.model_validate(value)
            trace = replay(stored.setup, (step.move for step in stored.steps))
        except ValidationError as error:
            raise _refusal(name, number, first_problem(error)) from error
        except (ValueError, RecursionError, IllegalMove) as error:
            raise _refusal(name, number, str(error)) from error
        if [_state(step.after) for step in trace.steps] != [step.state for step in stored.steps]:
            raise _refusal(name, number, "its states are not what its moves give")
        yield trace


def _refusal(name: str, number: int, problem: str) -> UserError:
    return UserError(
        f"{name} 的第 {number} 条记录无效：{problem}", f"Trace {number} of {name} is not valid: {problem}"
    )
