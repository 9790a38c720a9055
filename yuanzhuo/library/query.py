"""A question as the things to look for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from yuanzhuo.core.numerals import NUMERAL
from yuanzhuo.library.terms import article_word, fold, is_han, phrase_terms
from yuanzhuo.library.thesaurus import Thesaurus

QUESTION_CHARACTERS = 400
_LONGEST_PHRASE = 32
_MOST_CLUES = 120
_ARTICLE = re.compile(
    rf"第 ?(?:{NUMERAL}{{1,8}}|\d{{1,4}}) ?[条條]|\bart(?:icle|\.)? ?\d{{1,4}}\b", re.IGNORECASE
)
_PARTICLES = "的了吗么呢吧啊呀嘛"

# What each kind of clue counts for, beside a phrase of the thesaurus.
_OVERLAPPED = 0.35  # a phrase that lies within or across a better one
_PAIR = 0.45  # two characters that no phrase explains
_BRIDGE = 0.25  # a pair across the edge of a phrase
_INNER_PAIR = 0.1
_CHARACTER = 0.3
_ARTICLE_NUMBER = 2.0


class Clue(NamedTuple):
    """One thing that an answer may say, in the question's own words or in any of the others."""

    own: str
    others: tuple[str, ...]
    weight: float
    places: frozenset[int]  # the parts of the question that finding it accounts for


@dataclass(frozen=True, slots=True)
class Query:
    clues: list[Clue]
    places: frozenset[int]  # all parts of the question that are not filler
    asks: frozenset[str]
    issuer: str | None
    compares: bool = False  # it is about several issuers, so each one's text is wanted


class _Span(NamedTuple):
    start: int
    end: int


def understand(question: str, thesaurus: Thesaurus) -> Query:
    if len(question) > QUESTION_CHARACTERS:
        # After a long paste, the question is at one end or the other.
        question = f"{question[: QUESTION_CHARACTERS // 2]}\n{question[-QUESTION_CHARACTERS // 2 :]}"
    text = fold(_ARTICLE.sub(",", question))[: QUESTION_CHARACTERS * 2]
    known = [
        _Span(start, end)
        for start in range(len(text))
        for end in range(start + 1, min(len(text), start + _LONGEST_PHRASE) + 1)
        if text[start:end] in thesaurus
    ]
    chosen = _tiling(known, len(text))
    reader = _Reader(text, chosen, thesaurus)
    clues: dict[str, Clue] = {}
    for clue in (*reader.phrases(known), *reader.words(), *reader.pairs(), *_articles(question)):
        if phrase_terms(clue.own):
            earlier = clues.get(clue.own, clue)
            best = max(earlier, clue, key=lambda either: either.weight)
            clues[clue.own] = best._replace(places=earlier.places | clue.places)
    kept = sorted(clues.values(), key=lambda clue: -clue.weight)[:_MOST_CLUES]
    phrases = [text[start:end] for start, end in known]
    issuers = {thesaurus.issuers[phrase] for phrase in phrases if phrase in thesaurus.issuers}
    compares = len(issuers) > 1 or not thesaurus.every_issuer.isdisjoint(phrases)
    return Query(
        kept,
        reader.places.union(*(clue.places for clue in kept)),
        frozenset(thesaurus.asks[phrase] for phrase in phrases if phrase in thesaurus.asks),
        issuers.pop() if len(issuers) == 1 and not compares else None,
        compares,
    )


def _articles(question: str) -> Iterator[Clue]:
    for number, named in enumerate(_ARTICLE.findall(question)):
        yield Clue(article_word(named), (), _ARTICLE_NUMBER, frozenset(range(-4 * number - 4, -4 * number)))


def _tiling(spans: list[_Span], length: int) -> set[_Span]:
    """The spans that best cover the text without overlapping, long ones counting for more."""
    best: list[tuple[float, tuple[_Span, ...]]] = [(0.0, ())] * (length + 1)
    ending: dict[int, list[_Span]] = {}
    for span in spans:
        ending.setdefault(span.end, []).append(span)
    for end in range(1, length + 1):
        best[end] = best[end - 1]
        for span in ending.get(end, ()):
            worth = best[span.start][0] + (end - span.start) ** 1.5
            if worth > best[end][0]:
                best[end] = (worth, (*best[span.start][1], span))
    return set(best[length][1])


class _Reader:
    def __init__(self, text: str, chosen: set[_Span], thesaurus: Thesaurus) -> None:
        self._text, self._chosen, self._thesaurus = text, chosen, thesaurus
        self._owner = {at: span for span in chosen for at in range(*span)}
        meaningful = {span for span in chosen if text[span.start : span.end] in thesaurus.wordings}
        self._filler = {at for at, span in self._owner.items() if span not in meaningful}
        # A Chinese character is one part of the question, and a word two: its two spaces.
        self.places = frozenset(
            at for at, char in enumerate(text) if at not in self._filler and (char == " " or is_han(char))
        )

    def _places(self, start: int, end: int) -> frozenset[int]:
        return self.places.intersection(range(start, end))

    def phrases(self, known: list[_Span]) -> Iterator[Clue]:
        for span in known:
            phrase = self._text[span.start : span.end]
            if phrase in self._thesaurus.wordings and (len(phrase) > 1 or span in self._chosen):
                others = tuple(dict.fromkeys(self._thesaurus.wordings[phrase]))
                yield Clue(phrase, others, 1.0 if span in self._chosen else _OVERLAPPED, self._places(*span))

    def words(self) -> Iterator[Clue]:
        for word in re.finditer(r" \S+ ", self._text):
            if word.start() not in self._filler:
                weight = _OVERLAPPED if word.start() in self._owner else 1.0
                yield Clue(word[0], (), weight, self._places(*word.span()))

    def pairs(self) -> Iterator[Clue]:
        text, owner = self._text, self._owner
        for at, char in enumerate(text):
            if not is_han(char):
                continue
            if at not in owner:
                # Any character is somewhere in a library: it accounts for nothing, unless it is all.
                yield Clue(char, (), _CHARACTER, self.places if len(text) == 1 else frozenset())
            if at + 1 < len(text) and is_han(text[at + 1]) and (weight := self._pair_weight(at)):
                yield Clue(text[at : at + 2], (), weight, self._places(at, at + 2))

    def _pair_weight(self, at: int) -> float:
        first, second = self._owner.get(at), self._owner.get(at + 1)
        if first is None and second is None:
            return _PAIR
        for place, span in ((at, first), (at + 1, second)):
            # A filler of one character may be half of a real word: 成都, 在建.
            if (
                span
                and place in self._filler
                and (span.end - span.start > 1 or self._text[place] in _PARTICLES)
            ):
                return 0.0
        return _INNER_PAIR if first == second else _BRIDGE
