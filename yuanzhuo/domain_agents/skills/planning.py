"""Splitting a task into steps with an expert for each: by a model, or by its clauses through the router."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import Lang
from yuanzhuo.core.sentences import statements
from yuanzhuo.routing.assessment.from_profile import own_words
from yuanzhuo.routing.decision import Query
from yuanzhuo.routing.keywords.cues import asks
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.router import ChatRouter

MAX_STEPS = 12
TASK_CHARACTERS = 6000
_STEP_CHARACTERS = 500

_JOINT = re.compile(r"([,，、:：](?!\d)|以及|还有|并且|和|\s(?:and|then)\s)")
_NEXT = re.compile(r"[,，] ?(?=再(?!融资)|然后|接着|最后|(?:and )?(?:then|finally)\b)", re.IGNORECASE)
_LEAD = re.compile(
    r"^(?:\(?\d{1,2}[.、)）](?!\d)|[\s,，、:：•-]|首先|先|从(?![业未来])|再(?!融资)|然后|接着|最后|另外|(?:first|then|finally|and)\b)+",
    re.IGNORECASE,
)

_ASSIGNING = """\
The experts:
{experts}
Each step is one question that its expert can answer in a chat message, understandable by itself, and
overlapping no other. Use as few steps as the task needs, and at most {most}. Give a step that none of
them can do the agent "nobody"."""
_SHAPE = '{"steps": [{"agent": "<id>", "task": "..."}]}'


class Part(NamedTuple):
    agent: str | None  # None: no expert fits
    text: str


class _Step(BaseModel):
    agent: str | None = None
    task: str = Field(pattern=r"\S", validation_alias=AliasChoices("task", "text", "step"))


class Split(BaseModel):
    """The model's reply."""

    steps: list[_Step] = Field([], validation_alias=AliasChoices("steps", "parts"))
    answer: str | None = None

    def parts(self, router: ChatRouter) -> list[Part]:
        """A step for an unknown or disabled agent is routed afresh."""
        parts = []
        for step in self.steps[: MAX_STEPS + 1]:
            text = " ".join(step.task.split())[:_STEP_CHARACTERS]
            named = router.roster.find(step.agent or "")
            if named and named in experts_of(router):
                parts.append(Part(named.id, text))
            else:
                parts.append(Part(None if step.agent == "nobody" else expert_for(text, router), text))
        return list(dict.fromkeys(parts))


def experts_of(router: ChatRouter) -> list[Profile]:
    return [profile for profile in router.enabled.values() if profile.kind == "expert"]


def _assigning(router: ChatRouter, most: int) -> str:
    experts = "\n".join(f"- {p.id}: {p.name}. {p.description}" for p in experts_of(router))
    return _ASSIGNING.format(experts=experts, most=most)


def coordinator_brief(router: ChatRouter, most: int) -> str:
    return (
        f"{_assigning(router, most)}\n"
        f"If the message needs the experts' knowledge, even one's, reply with json only: {_SHAPE}\n"
        "If it is simple, off their subject, or about what was already said here, make no plan. Answer it "
        'in a few sentences, citing only the numbered passages, as [1]: {"answer": "..."}'
    )


def planner_brief(router: ChatRouter) -> str:
    return (
        f"{_assigning(router, MAX_STEPS)}\nOrder the steps so that each builds on those before it. "
        f"Reply with json only: {_SHAPE}"
    )


def expert_for(text: str, router: ChatRouter) -> str | None:
    decision = router.decide(Query(text, addressed=True))
    agent = decision.agent or next(iter(decision.choices), None)
    return agent if agent and router.enabled[agent].kind == "expert" else None


def _owner(item: str, router: ChatRouter) -> str | None:
    """A few words are too little for the learned score alone, so one of the expert's terms must be there."""
    agent = expert_for(item, router)
    return agent if agent and any(own_words(router.enabled[agent], plain(item))) else None


def _within_sentence(sentence: str, router: ChatRouter) -> list[Part]:
    pieces = _JOINT.split(sentence, 2 * MAX_STEPS)
    parts: list[Part] = []
    lead = ""
    for joint, item in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        owner = _owner(item, router)
        if owner and (not parts or owner != parts[-1].agent):
            parts.append(Part(owner, lead + joint + item if lead else item))
            lead = ""
        elif parts:
            parts[-1] = Part(parts[-1].agent, parts[-1].text + joint + item)
        else:
            lead += joint + item
    return parts if len(parts) > 1 else [Part(expert_for(sentence, router), sentence)]


def split_by_clauses(text: str, router: ChatRouter) -> list[Part]:
    """A sentence that neither asks nor is anyone's is background, and joins the next one."""
    parts: list[Part] = []
    background = ""
    for sentence in dict.fromkeys(statements(text[:TASK_CHARACTERS])):
        sentence = _LEAD.sub("", sentence).strip()
        if len(parts) > MAX_STEPS:
            break
        if not sentence:
            continue
        found = [
            Part(agent, _LEAD.sub("", said).strip()) for agent, said in _within_sentence(sentence, router)
        ]
        if found[0].agent is None and (sentence.endswith((":", "：")) or not asks(plain(sentence))):
            background = f"{sentence} "
            continue
        found[0] = Part(found[0].agent, background + found[0].text)
        parts += [Part(agent, said[-_STEP_CHARACTERS:]) for agent, said in found]
        background = ""
    return parts if any(part.agent for part in parts) else []


def plan_from_profiles(goal: str, router: ChatRouter, lang: Lang) -> list[Part]:
    """With no model: the goal's clauses; else one expert's checklist for it; else a step for each expert."""
    parts = split_by_clauses(_NEXT.sub("\n", goal), router)
    if len(parts) > 1:
        return parts
    said = plain(goal)
    if parts and parts[0].agent and (items := _checklist_items(router.enabled[parts[0].agent], said, lang)):
        return [Part(parts[0].agent, item) for item in items]
    if not router.decide(Query(goal, addressed=True)).matched:
        return parts
    return one_step_each(router, lang)


def one_step_each(router: ChatRouter, lang: Lang) -> list[Part]:
    return [Part(profile.id, profile.summary(lang) or profile.title(lang)) for profile in experts_of(router)]


def _checklist_items(profile: Profile, said: str, lang: Lang) -> Sequence[str]:
    if not own_words(profile, said)[0]:
        return ()
    for checklist in profile.checklists:
        if any(plain(word) in said for word in checklist.when):
            return checklist.items_en if lang is Lang.EN and checklist.items_en else checklist.items
    return ()
