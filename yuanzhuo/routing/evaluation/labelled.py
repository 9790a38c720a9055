"""Files of labelled messages: one JSON object a line."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from yuanzhuo.config.profiles import PanelFile, Profile
from yuanzhuo.config.roster import Roster, first_problem
from yuanzhuo.core.errors import UserError

# The model holds a weight for every feature and label.
MAX_LABELS = 1000


class Labelled(NamedTuple):
    line: int
    text: str
    labels: tuple[str, ...]  # any of these is right; none means silence
    collaborate: bool | None = None


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    text: str
    label: str | None = None
    agent: str | None = None
    agents: tuple[str, ...] | None = None
    collaborate: bool | None = None

    @field_validator("agents", mode="before")
    @classmethod
    def _one_or_more(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value


def parse_labelled(source: str, name: str) -> list[Labelled]:
    """Raises a UserError that names the line at fault."""
    messages = []
    for number, line in enumerate(source.split("\n"), 1):
        # Files that were joined keep the byte-order mark of each.
        if line := line.strip().removeprefix("\ufeff"):
            try:
                messages.append(_parse_line(number, line))
            except ValueError as error:
                raise UserError(f"{name}, line {number}: {_problem(error)}") from None
    if not messages:
        raise UserError(f'{name} holds no message: write one {{"text": …, "label": …}} a line.')
    return messages


def _parse_line(number: int, line: str) -> Labelled:
    fields = orjson.loads(line)
    if not isinstance(fields, dict):
        raise ValueError("this is not an object: write one JSON object a line, not a list")
    parsed = _Line.model_validate({key.strip().lower(): value for key, value in fields.items()})
    written = parsed.agents or (parsed.label or parsed.agent or "",)
    labels = tuple(unicodedata.normalize("NFC", label) for label in written if label)
    return Labelled(number, parsed.text, labels, parsed.collaborate)


def _problem(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return first_problem(error)
    if isinstance(error, orjson.JSONDecodeError):
        return f"this is not JSON ({error.msg}): write one whole JSON object a line"
    return str(error)


def roster_of_labels(messages: Sequence[Labelled], name: str) -> Roster:
    """A panel with one expert for each label, who knows nothing but its examples."""
    examples: dict[str, list[str]] = defaultdict(list)
    for message in messages:
        if not message.labels:
            raise UserError(f'{name}, line {message.line}: an example needs a "label".')
        for label in message.labels:
            examples[label].append(message.text)
    if len(examples) > MAX_LABELS:
        raise UserError(f"{name} has {len(examples)} labels, and the limit is {MAX_LABELS}.")
    # A label may be any text, so it is not held to the form of an agent's id.
    agents = {
        label: Profile.model_construct(id=label, name=label, examples=tuple(texts))
        for label, texts in examples.items()
    }
    return Roster(agents, PanelFile())
