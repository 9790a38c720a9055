"""`yuanzhuo story`: the story room's router, for scripts."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any, TextIO

import typer

from yuanzhuo.core.errors import UserError

commands = typer.Typer()
story = typer.Typer(help="The story room.", no_args_is_help=True)
commands.add_typer(story, name="story")

MAX_OBJECT_CHARACTERS = 20_000


def _json_values(stream: TextIO) -> Iterator[tuple[int, Any]]:
    """Each JSON value with the line on which it starts, as soon as it is complete."""
    decoder = json.JSONDecoder()
    buffer, first = "", 0
    for number, line in enumerate(iter(lambda: stream.readline(MAX_OBJECT_CHARACTERS + 1), ""), 1):
        first = first if buffer else number
        buffer = (buffer + line).lstrip()
        if len(buffer) > MAX_OBJECT_CHARACTERS:
            raise UserError(f"line {first}: one object may have {MAX_OBJECT_CHARACTERS:,} characters.")
        while buffer:
            try:
                value, end = decoder.raw_decode(buffer)
            except json.JSONDecodeError as error:
                if error.pos >= len(buffer.rstrip()):
                    break  # it goes on in the next line
                raise UserError(f"line {first + error.lineno - 1}: not valid JSON ({error.msg}).") from None
            except (RecursionError, ValueError):
                raise UserError(f"line {first}: the JSON is nested too deep, or a number too long.") from None
            yield from ((first, item) for item in (value if isinstance(value, list) else [value]))
            buffer, first = buffer[end:].lstrip(), number
    if buffer:
        raise UserError(f"line {first}: the JSON object is not closed.")


@story.command()
def decide() -> None:
    """Read {"scores": {...}, "active", "needs_discussion"} on standard input; print the router's action.

    Give one JSON object a line, or pretty-printed. The scores, each from 0 to 1, are novelty, coverage,
    continuity, conflict, cost and risk.
    """
    from pydantic import ValidationError

    from yuanzhuo.config.roster import first_problem
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.domain_agents.story.score_input import Vector

    settings = load_settings().story
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig")
    answered = False
    try:
        for line, value in _json_values(stream):
            if not isinstance(value, dict):
                raise UserError(f'line {line}: expected an object such as {{"scores": {{...}}}}.')
            try:
                action, reason = Vector.model_validate(value).decide(settings)
            except ValidationError as error:
                raise UserError(f"line {line}: {first_problem(error)}") from None
            print(json.dumps({"action": action, "reason": reason.en}, ensure_ascii=False), flush=True)
            answered = True
    except UnicodeDecodeError:
        raise UserError("standard input must be JSON in UTF-8.") from None
    if not answered:
        raise UserError('no input: give {"scores": {...}, "active": true} on standard input.')
