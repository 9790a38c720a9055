"""JSON from any provider: the schema goes in the prompt, the answer is validated, and repaired once."""

import json
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from yuanzhuo.llm.model import Failure, Model, ModelError, Prompt

Shape = TypeVar("Shape", bound=BaseModel)

_OPENINGS_TRIED = 8


def parse_json(text: str, shape: type[Shape]) -> Shape:
    """Read the first fitting JSON object, whatever fence or chatter surrounds it. Raises ValueError."""
    problem = None
    openings = (index for index, character in enumerate(text) if character == "{")
    end = 0
    for start in islice(openings, _OPENINGS_TRIED):
        if start < end:
            continue
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
            return shape.model_validate(value)
        except ValidationError as error:
            problem = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        except (ValueError, RecursionError):
            continue
    raise ValueError(problem or "no JSON object found")


async def ask_json(model: Model, prompt: Prompt, shape: type[Shape], *, repair: bool = True) -> Shape:
    """One call, and with `repair` a second if the first answer does not fit. Raises ModelError."""
    schema = json.dumps(shape.model_json_schema(), ensure_ascii=False, separators=(",", ":"))
    prompt = replace(
        prompt, json=True, system=f"{prompt.system}\n\nReply with one json object of this schema:\n{schema}"
    )
    for _ in range(2 if repair else 1):
        completion = await model.complete(prompt)
        try:
            if completion.truncated:  # an object inside the half that came might fit by chance
                raise ValueError("it was cut off at the length limit; be briefer")
            return parse_json(completion.text, shape)
        except ValueError as problem:
            note = f"Your last reply was unusable ({problem}). Reply with the json object only."
            prompt = replace(prompt, user=f"{prompt.user}\n\n{note}")
    raise ModelError(Failure.UNUSABLE)
