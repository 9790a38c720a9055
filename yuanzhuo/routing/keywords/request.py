"""Is this a request to us? What a panel has learned, blended with signs that hold in any field."""

import re
from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from yuanzhuo.routing.keywords.cues import Cues, read_cues
from yuanzhuo.routing.keywords.evidence import size
from yuanzhuo.routing.keywords.terms import Term

_LEARNED_SHARE = 0.85  # with plenty of examples
# Half of the examples are requests, but few of a group's messages are.
_CAUTION = 1.9
_STATEMENT_LENGTH = 30
_SUBJECT_LENGTH, _BESIDE_TERMS = 24, 4
_VERBAL = re.compile(r"[了完好过在是不没已很太我你,!]")


class Field(NamedTuple):
    """How firmly a message's terms place it in the panel's field."""

    strength: float  # from 0 to 1
    density: float  # the share of the message that its triggers and anchors take up
    pointed: bool  # it holds a trigger or an anchor
    anchored: bool


def _is_rare(trigger: str) -> bool:
    """A short trigger (定价, 申报) is far more likely to have an everyday sense too."""
    length = len(trigger)
    # In English, three letters are an abbreviation, and four to six an ordinary word.
    return length == 3 or length >= (7 if trigger.isascii() else 3)


def field_of(terms: Sequence[Term], length: int) -> Field:
    total, covered, anchored = 0.0, 0, False
    for term in terms:
        if term.anchor or term.triggers:
            total += 0.6 if term.anchor or _is_rare(term.text) else 0.4
            covered += len(term.text)
            anchored |= term.anchor
        else:
            total += 0.15
    return Field(min(total / 1.5, 1.0), min(2 * covered / (length or 1), 1.0), covered > 0, anchored)


def cues_of(text: str, terms: Sequence[Term]) -> Cues:
    """A bare subject (产业园REITs估值方法) asks, as it would in a search box."""
    cues = read_cues(text)
    if len(terms) < 2 or cues.asks or cues.elsewhere or len(text) > _SUBJECT_LENGTH:
        return cues
    named = cues.knowledge or any(term.anchor for term in terms)
    bare = len(text) - sum(len(term.text) for term in terms) <= _BESIDE_TERMS and not _VERBAL.search(text)
    return cues._replace(question=True) if named and bare else cues


def signs(cues: Cues, field: Field) -> list[float]:
    """What the learned model is given beside the wording."""
    on_topic = cues.asks and field.pointed
    return [
        1.0,
        cues.asks,
        *cues[2:],
        *field,
        on_topic,
        on_topic and cues.knowledge,
        cues.impersonal * min(3 * field.strength, 1),
    ]


class Fit(NamedTuple):
    """How well a message suits the agent ranked first."""

    likeness: float  # that agent's margin
    words: int  # its words in the message, a trigger counting twice
    trust: float  # from 0 to 1: whether it had enough examples to learn from


def score(margin: float) -> int:
    """From 0 to 100."""
    return round(100 / (1 + exp(-4 * margin)))


def by_wording(learned: float, cues: Cues, field: Field, fit: Fit, text: str) -> float:
    """A margin. `learned` is the trained model's."""
    share = _LEARNED_SHARE * fit.trust**2
    margin = share * _taught(learned, cues, field, fit, text) + (1 - share) * _untaught(cues, field, fit)
    if not cues.asks:
        # Progress notes, news and pasted reports are full of the field's words.
        margin -= 1 if len(text) > _STATEMENT_LENGTH else 0.4 * share
    return margin


def _taught(learned: float, cues: Cues, field: Field, fit: Fit, text: str) -> float:
    """The trained margin, corrected for what training cannot see: there, every example is like itself.

    The weights come from a logistic regression on the profiles' examples with each fold held out in turn,
    leaning a little toward a grounded question: strangers word theirs less like ours than held-out ones are.
    """
    margin = learned + min(fit.likeness, 1.0) - _CAUTION
    margin += 0.65 * cues.asks - 0.15 * cues.pronoun - 0.65 * field.pointed
    # A terse question (估值怎么算) has little to show but its term.
    margin += field.density * (0.4 + cues.impersonal * (0.4 * field.density + 0.35 * cues.knowledge))
    if field.anchored:
        margin += 0.25 + 0.55 * cues.personal
    if cues.asks and (field.anchored or not cues.personal):
        # A question that sets out a case in one expert's words is for us, whatever else it mentions.
        grounding = min((fit.words + 2 * field.anchored) / 3, 1.0)
        margin += _detail(text) * (0.55 * grounding + 0.75 * min(max(fit.likeness - 0.4, 0.0), 0.6))
        margin += 0.45 * grounding
    return margin


def _detail(text: str) -> float:
    """From 0 for ten Chinese characters to 1.5 for 45."""
    return log(min(max(size(text), 10), 45) / 10)


def _untaught(cues: Cues, field: Field, fit: Fit) -> float:
    """A margin from the signs alone."""
    # With few examples, being very like one of them has to do the work of a trigger.
    familiar = (1 - fit.trust) * min(max((fit.likeness - 0.2) / 0.4, 0.0), 1.0)
    return (
        -2.2
        + 1.5 * cues.asks
        + max(0.9 * field.pointed, 1.2 * familiar)
        + 0.5 * field.strength
        + (0.2 + 0.8 * field.density) * cues.knowledge
        - 0.9 * cues.errand
        - 0.3 * cues.everyday
        - 1.2 * (cues.personal and not field.anchored)
        - 0.5 * cues.progress
        - 0.6 * cues.person
        - 0.2 * cues.pronoun
    )
