"""How much evidence of the field a message needs, and what more or less of it does to the request score.

A share is evidence over what is enough. A margin of 0 is the line for speaking unasked, and 1 is far past it.
"""

from math import log
from typing import NamedTuple

from yuanzhuo.routing.keywords.cues import Cues, has_cue
from yuanzhuo.routing.keywords.terms import Term
from yuanzhuo.routing.keywords.vocabulary import Vocabulary

ENOUGH = 5.8  # from a vocabulary that knows its whole field
_ANCHOR, _TRIGGER = 3.0, 1.0
_LEAST = 0.5
_LEAST_UPLOADED = 4.0  # a chat's files may be about anything, so one rare word at least must match
_SHORT, _TERSE = 12, 8
_VOUCHED = 1.2
_STRONG, _STRONG_WITH_ANCHOR = 2.2, 1.4
_SIGN = 2.0


class Evidence(NamedTuple):
    """What a message's words say for its being our business, as shares."""

    terms: list[Term]
    field: float  # the experts'
    uploads: float  # the words that only files added to the library have


def size(text: str) -> float:
    """Three letters count as one Chinese character."""
    return len(text) / (3 if text.isascii() else 1)


def of_term(term: Term) -> float:
    """What it adds that a host has listed the term."""
    return _ANCHOR if term.anchor else _TRIGGER * bool(term.triggers)


def dilution(text: str, *, strict: bool) -> float:
    """A long message gathers evidence by chance, so its sum is divided by this.

    Examples show a field's everyday words too, so a panel with many can expect most of a question to tell.
    """
    short, power = (_SHORT, 0.85) if strict and not text.isascii() else (32, 0.5)
    diluted: float = max(size(text) / short, 1) ** power
    return diluted


def terseness(text: str) -> float:
    """A terse message has room for little evidence, so what it has is multiplied by this."""
    return min(max(_SHORT / (size(text) or 1), 1), 2)


def enough(vocabulary: Vocabulary) -> float:
    """A few lines know few of their field's words, so less can be expected of a real question."""
    return max(ENOUGH * vocabulary.coverage, _LEAST)


def enough_uploaded(vocabulary: Vocabulary) -> float:
    return max(enough(vocabulary), _LEAST_UPLOADED)


def ceiling(share: float) -> float:
    """The most that wording can earn: a perfect question in other words is for somebody else."""
    return 2 * log(max(share, 0.01))


def allowed(found: Evidence, text: str) -> float:
    """The share behind a plain question's ceiling. In a terse one, a listed term lets the wording decide."""
    if not found.terms:
        return found.field
    return max(found.field * terseness(text), _VOUCHED if size(text) <= _TERSE else 0)


def lift(found: Evidence, cues: Cues, text: str) -> float:
    """What a plain question gains for being thick with the field's words, however oddly it is put."""
    if not cues.impersonal:
        return 0
    share = found.field * terseness(text)
    strong = _STRONG_WITH_ANCHOR if any(term.anchor for term in found.terms) else _STRONG
    return min(log(share / strong), 1) if share > strong else 0


def by_vocabulary(share: float, line: float, cues: Cues, text: str) -> float:
    """A margin from the evidence alone, where `line` is enough. Signs of other talk ask for more."""
    if not (cues.asks or has_cue("doubt", text)):
        return -2
    signs = cues.errand + cues.everyday + cues.personal + cues.progress + cues.person + (not cues.asks)
    signs += bool(signs and cues.pronoun)
    return log(max(share, 0.01) * line / (line + _SIGN * signs**2))
