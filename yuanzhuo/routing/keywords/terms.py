"""Finding a panel's terms in a message: short ones exactly, long ones despite a typo."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress, count

from rapidfuzz.distance import OSA

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import normalise
from yuanzhuo.routing.keywords.weights import pieces

# Below these lengths, one changed character is more often another word than a typo.
_FUZZY_HAN, _FUZZY_LATIN = 5, 8
_WORD = re.compile(r"[a-z]{7,}")
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


@dataclass(slots=True)
class Term:
    text: str
    triggers: set[str] = field(default_factory=set)  # the agents that it points to
    fields: set[str] = field(default_factory=set)  # the agents in whose lexicon it is, triggers included
    anchor: bool = False


def plain(text: str) -> str:
    """The form in which the router reads everything."""
    return " ".join(normalise(text).split())


class TermIndex:
    def __init__(self, profiles: Iterable[Profile], anchors: Iterable[str] = ()) -> None:
        self.terms: dict[str, Term] = {}
        for profile in profiles:
            for word in profile.triggers:
                self._term(word).triggers.add(profile.id)
            for word in (*profile.triggers, *profile.lexicon):
                self._term(word).fields.add(profile.id)
        for word in anchors:
            self._term(word).anchor = True
        self.terms.pop("", None)
        marked = [text for text, term in self.terms.items() if term.anchor]
        if marked:
            # A longer term hides the anchor inside it, so it has to be one too.
            holds_anchor = re.compile("|".join(map(re.escape, marked))).search
            for text, term in self.terms.items():
                term.anchor = bool(holds_anchor(text))

        lengths: dict[str, set[int]] = defaultdict(set)
        self._by_pair: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._long_words: dict[str, list[str]] = defaultdict(list)
        self._single = [text for text in self.terms if len(text) == 1]
        for text, term in self.terms.items():
            lengths[text[:2]].add(len(text))
            if not (term.triggers or term.anchor):
                continue
            if len(text) >= _FUZZY_LATIN and _WORD.fullmatch(text):
                self._long_words[text[0]].append(text)
            elif len(text) >= _FUZZY_HAN and not re.search(r"[a-z\d]", text):
                # One wrong character leaves either the first pair or the last one whole.
                self._by_pair[text[:2]].append((0, text))
                self._by_pair[text[-2:]].append((len(text) - 2, text))
        # For each pair of characters worth stopping at, the lengths of the terms that open with it.
        self._lengths = {pair: sorted(lengths[pair], reverse=True) for pair in (*lengths, *self._by_pair)}

    def _term(self, word: str) -> Term:
        text = plain(word)
        return self.terms.setdefault(text, Term(text))

    def find(self, text: str) -> list[Term]:
        """The distinct terms in plain `text`. One that lies inside a longer one is left out."""
        spans = []
        pairs = pieces(text)[1][1:-1]
        for start in compress(count(), map(self._lengths.__contains__, pairs)):
            pair = pairs[start]
            for size in self._lengths[pair]:
                word = text[start : start + size] if size > 2 else pair
                if word in self.terms and _is_whole(text, start, start + len(word)):
                    spans.append((start, -len(word), word))
                    break
            for offset, word in self._by_pair.get(pair, ()):
                first = start - offset
                if first >= 0 and OSA.distance(text[first : first + len(word)], word) == 1:
                    spans.append((first, -len(word), word))
        if self._single or _WORD.search(text):
            spans += self._other_spans(text)
        if len(spans) < 2:
            return [self.terms[word] for _, _, word in spans]
        found, reached = {}, 0
        starts = {span[0] for span in spans}
        for start, minus_length, word in sorted(spans):
            # 资产权属 is 资产 and 权属: the 产权 that straddles them is an accident.
            straddles = start < reached and reached in starts
            if start - minus_length > reached and not straddles:
                reached = start - minus_length
                found[word] = self.terms[word]
        return list(found.values())

    def _other_spans(self, text: str) -> list[tuple[int, int, str]]:
        """Misspelt English words, and terms of one character."""
        spans = [
            (match.start(), -len(match[0]), word)
            for match in _WORD.finditer(text)
            if match[0] not in self.terms
            for word in self._long_words.get(match[0][0], ())
            if OSA.distance(match[0], word, score_cutoff=1) <= 1
        ]
        for character in self._single:
            start = text.find(character)
            if start >= 0 and _is_whole(text, start, start + 1):
                spans.append((start, -1, character))
        return spans


def _is_whole(text: str, start: int, end: int) -> bool:
    """An English term is a whole word or its plural: `irr` is not in `mirror`. A code is a whole number."""
    if text[start].isdigit() and text[start:end].isdigit():
        return not (text[start - 1 : start].isdigit() or text[end : end + 1].isdigit())
    if text[start] in _LETTERS and start and text[start - 1] in _LETTERS:
        return False
    if text[end - 1] not in _LETTERS:
        return True
    return text[end : end + 1] not in _LETTERS or (
        text[end] == "s" and text[end + 1 : end + 2] not in _LETTERS
    )
