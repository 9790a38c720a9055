"""What a model hands back: a text and the facts of its move. There is no place in it for a score."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import cited_ids, parse_id

# What models write for an empty field.
_NOTHING = re.compile(r"\W*+(?:无|没有|暂无|否|none|null|n/?a|no|nobody|no one)?\W*", re.IGNORECASE)
_SEPARATOR = re.compile("[,，、;；]")


def _is_nothing(value: Any) -> bool:
    return not value or (isinstance(value, str) and _NOTHING.fullmatch(value) is not None)


def _listed(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if not _is_nothing(item)]


def _lines(value: Any) -> list[Any]:
    """A line may come as an object, in the shape of the Ledger's entries."""
    return [item.get("text", item) if isinstance(item, dict) else item for item in _listed(value)]


def _names(value: Any) -> list[Any]:
    """Names or ids, which may come as objects, or as one string such as 沈禾、老葛."""
    items = (i.get("name") or i.get("id") or i if isinstance(i, dict) else i for i in _listed(value))
    return _listed([part for i in items for part in (_SEPARATOR.split(i) if isinstance(i, str) else [i])])


def _ids(value: Any) -> list[Any]:
    """The ids in each item, whatever is said beside them; an item without one may be a character."""
    items = (item.get("id", item) if isinstance(item, dict) else item for item in _listed(value))
    return [id_ for i in items for id_ in ((isinstance(i, str) and cited_ids(i)) or _names(i))]


def _as_id(value: str) -> str:
    return parse_id(value) or shorten(value, 30)


Words = Annotated[str, AfterValidator(prose.clean)]
Ids = Annotated[list[Annotated[Words, AfterValidator(_as_id)]], BeforeValidator(_ids)]
Lines = Annotated[list[Words], BeforeValidator(_lines)]
Names = Annotated[list[Words], BeforeValidator(_names)]


class _Lenient(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _empty_is_absent(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {name: given for name, given in value.items() if name == "text" or not _is_nothing(given)}


class NewStance(_Lenient):
    text: Words
    holder: Words = ""
    opposes: Names = Field([], description="ids, or holders of stances")
    cost: Words = ""


class Draft(_Lenient):
    text: Words
    title: Words = Field("", description="of a new story")
    uses: Ids = Field([], description="ids of the gaps, cards and stances that the text takes up")
    closes: Ids = Field([], description="gaps that it answers, cards that it resolves")
    pays: Ids = Field([], description="stances whose cost somebody really pays in it")
    new_gaps: Lines = Field([], description="questions that it leaves open")
    new_cards: Lines = Field([], description="new evidence, a sentence each")
    new_stances: Annotated[list[NewStance], BeforeValidator(_listed)] = []
    actors: Names = Field([], description="names of the characters who act or speak")
    deaths: Names = Field([], description="names of those who die in it")
    wipe_out: bool = False
    summary: Words = Field("", description="the whole story so far, this text included")


class Findings(_Lenient):
    """What a second reading finds in a text, whatever its author has declared."""

    deaths: Names = Field([], description="who dies in it, or is newly found to have died")
    wipe_out: bool = Field(False, description="a whole group dies")
    actors: Names = Field([], description="those listed as dead who act or speak as if alive")
    zones: Ids = Field([], description="ids of the forbidden zones that it enters, in any words")
    closes: Ids = Field([], description="ids of the listed gaps that it answers")

    @model_validator(mode="before")
    @classmethod
    def _answers_the_question(cls, value: Any) -> Any:
        """Every field may be left out, so any other object would pass for "nothing found"."""
        if isinstance(value, dict) and value and not value.keys() & cls.model_fields.keys():
            raise ValueError("it has none of the fields")
        return value

    @property
    def is_clean(self) -> bool:
        return not (self.deaths or self.wipe_out or self.actors or self.zones)


class Remark(_Lenient):
    text: Words
