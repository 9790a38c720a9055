"""How a story starts: from a member's premise, or from a shipped seed. Also the shipped writers."""

import re
from functools import cache
from typing import NamedTuple

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import DATA, parse_yaml
from yuanzhuo.config.section import Section
from yuanzhuo.core.language import Lang, Text, normalise, shorten
from yuanzhuo.core.sentences import sentences
from yuanzhuo.domain_agents.story.checks import OPENING_HOOKS
from yuanzhuo.domain_agents.story.ledger import Change, Entry, Kind, Numbering

# Any premise leaves these two open, so they stand in for the questions that it does not ask itself.
_STANDING_QUESTIONS = (
    Text("这一切因何而起？", "What set all this in motion?"),
    Text("谁将为此付出代价？", "Who will pay the price for it?"),
)
_TITLED = re.compile(r"[《“\"]([^》”\"\n]{1,40})[》”\"][\s:：,，]*(.+)", re.DOTALL)


class Opening(NamedTuple):
    title: str
    premise: str
    text: str
    lang: Lang
    change: Change
    issued: dict[str, int]
    summary: str = ""


class SeedText(Section):
    title: str
    premise: str
    opening: str
    ledger: tuple[Entry, ...]


class Seed(Section):
    id: str
    zh: SeedText
    en: SeedText

    def text(self, lang: Lang) -> SeedText:
        return self.zh if lang is Lang.ZH else self.en

    def opening(self, lang: Lang) -> Opening:
        seed, numbering = self.text(lang), Numbering({}, "")
        entries = [numbering.new(entry.kind, **entry.model_dump(exclude_unset=True)) for entry in seed.ledger]
        return Opening(seed.title, seed.premise, seed.opening, lang, Change(put=entries), numbering.issued)


@cache
def shipped_writers() -> tuple[Profile, ...]:
    paths = sorted((DATA / "story" / "writers").glob("*.yaml"))
    return tuple(parse_yaml(path.read_bytes(), Profile, path.name) for path in paths)


@cache
def seeds() -> tuple[Seed, ...]:
    paths = sorted((DATA / "story" / "seeds").glob("*.yaml"))
    return tuple(parse_yaml(path.read_bytes(), Seed, path.name) for path in paths)


def find_seed(name: str) -> Seed | None:
    wanted = normalise(name).strip('《》“”" ')
    return next((s for s in seeds() if wanted in (s.id, s.zh.title, normalise(s.en.title))), None)


def title_of(text: str, lang: Lang) -> str:
    clause = next(
        (part for part in re.split(r"[，。！？；\n]|[,.!?;]\s", text) if len(part.strip()) > 3), text
    )
    return shorten(clause.rstrip(".!?"), 16 if lang is Lang.ZH else 48)


def first_gaps(premise: str, lang: Lang) -> list[str]:
    asked = [sentence for sentence in sentences(premise) if sentence.endswith(("？", "?"))][:5]
    questions = [*asked, *(question.of(lang) for question in _STANDING_QUESTIONS)]
    return questions[: max(OPENING_HOOKS, len(asked))]


def from_premise(premise: str, lang: Lang, by: str) -> Opening:
    """The premise is the first segment, and its questions are the first hooks. `《Title》` may lead it."""
    titled = _TITLED.fullmatch(premise) if premise.startswith("《") or lang is Lang.EN else None
    title, premise = (titled[1], titled[2]) if titled else (title_of(premise, lang), premise)
    numbering = Numbering({}, by)
    gaps = [numbering.new(Kind.GAP, text) for text in first_gaps(premise, lang)]
    return Opening(title, premise, premise, lang, Change(put=gaps), numbering.issued)
