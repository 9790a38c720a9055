"""An agent is data: the shape of a profile file."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, model_validator

from yuanzhuo.config.section import Section
from yuanzhuo.core.language import Lang

AgentId = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Constraint(Section):
    """Something that the agent will not do. A task holding one of the `when` phrases breaks it."""

    rule: Phrase
    when: tuple[Phrase, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_sentence(cls, value: Any) -> Any:
        return {"rule": value} if isinstance(value, str) else value


class Checklist(Section):
    """What the expert would check on one topic; shown when there is no model to write an answer."""

    topic: Phrase
    topic_en: str = ""
    when: tuple[Phrase, ...] = ()
    items: tuple[Phrase, ...]
    items_en: tuple[Phrase, ...] = ()


class Profile(Section):
    model_config = Section.model_config | {"coerce_numbers_to_str": True}

    id: AgentId
    name: Phrase
    name_en: str = ""
    # Experts answer unasked and can be invited. Rooms run a shared activity. Skills serve a command or file.
    kind: Literal["expert", "room", "skill", "coordinator", "writer"] = "expert"
    aliases: tuple[Phrase, ...] = ()
    description: str = ""
    description_en: str = ""
    persona: str = ""
    model: str | None = None

    commands: tuple[Phrase, ...] = ()  # without the slash
    extensions: tuple[Phrase, ...] = ()  # with the dot
    triggers: tuple[Phrase, ...] = ()  # terms that point to this agent
    lexicon: tuple[Phrase, ...] = ()  # further words of its field, which colleagues may share
    examples: tuple[Phrase, ...] = ()
    documents: tuple[Phrase, ...] = ()  # its files or folders in the panel's library; * stands for anything

    skills: tuple[Phrase, ...] = ()
    weak_areas: tuple[Phrase, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    inputs: tuple[Phrase, ...] = ("text",)
    outputs: tuple[Phrase, ...] = ("text",)
    max_parts: int = Field(6, ge=1)  # how many separate requests one task may hold
    self_assessment_prompt: str = ""
    fallbacks: tuple[AgentId, ...] = ()
    checklists: tuple[Checklist, ...] = ()

    def title(self, lang: Lang) -> str:
        return lang.pick(self.name, self.name_en or self.name)

    def summary(self, lang: Lang) -> str:
        return lang.pick(self.description, self.description_en or self.description)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in (self.id, self.name, self.name_en, *self.aliases) if name)


class PanelFile(Section):
    """`panel.yaml`: what a folder of profiles has in common."""

    model_config = Profile.model_config

    subject: str = ""
    subject_en: str = ""
    anchors: tuple[Phrase, ...] = ()  # terms of the whole field that belong to no one expert
    names: str = ""  # a table, beside this file, of things in the field that have a code or a name
    not_for_us: tuple[Phrase, ...] = ()  # example messages that nobody should answer
    features: tuple[Phrase, ...] | None = None  # those that not every field needs; None goes by the agents
