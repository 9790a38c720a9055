"""A vector of scores as a script gives it to `yuanzhuo story decide`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from yuanzhuo.config.section import Section
from yuanzhuo.config.story import StorySettings
from yuanzhuo.domain_agents.story.router import Verdict, decide
from yuanzhuo.domain_agents.story.scores import Scores, hundredths


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Input should be a number from 0 to 1")
    return value


Fraction = Annotated[float, Field(ge=0, le=1), BeforeValidator(_not_a_flag)]


class _AnyCase(Section):
    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            raise ValueError("Input should be an object")
        return {key.strip().lower(): item for key, item in value.items()}


class _Fractions(_AnyCase):
    novelty: Fraction
    coverage: Fraction
    continuity: Fraction
    conflict: Fraction
    cost: Fraction
    risk: Fraction


class Vector(_AnyCase):
    scores: _Fractions
    active: bool = True
    needs_discussion: bool = False

    def decide(self, settings: StorySettings) -> Verdict:
        scores = Scores(**{name: hundredths(value) for name, value in self.scores})
        return decide(scores, settings, active=self.active, needs_discussion=self.needs_discussion)
