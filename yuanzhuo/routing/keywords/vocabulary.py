"""Is this our field at all? The evidence is in words that its texts use more often than general talk does.

Chinese is read as characters and their pairs, which needs no dictionary and misses no new word.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import repeat
from math import log

from yuanzhuo.config.words import common_english, general_frequencies, phrases
from yuanzhuo.routing.keywords.weights import features

_PAIR = re.compile(r"(?=([\u3400-\u9fff]{2}))")
_CHARACTER = re.compile(r"[\u3400-\u9fff]")
_LATIN = re.compile(r"[a-z]{1,30}")
_ENDING = re.compile(r"(?<=...)(?:e?s|ed|ing|ly)$")
# These join words or ask, in any field.
_GRAMMAR = frozenset("的了是在吗呢吧啊呀么我你他她这那和就都也很怎啥咋哪什谁几没不要能")

_UNHEARD = 2e-6  # the frequency allowed to what general talk never showed
_BY_CHANCE = 0.5  # the least that a log ratio must be to count
_CHARACTER_BY_CHANCE = 1.0
_ENGLISH_SHARE = 0.6  # in an English sentence, where a word missing from a short list is less of a surprise
_LEAST_TEXT = 1000  # in characters: one mention in a few lines does not make a word that frequent
_UNIT = 10  # weights are whole tenths, so that a sum is the same in any order


class Vocabulary:
    """A weight for each telling word, under the name that `features` gives it."""

    def __init__(self, weights: dict[str, int], coverage: float) -> None:
        self.weights = weights
        self.coverage = coverage  # from 0 to 1: how much of a new text in this field it would know

    def evidence(self, text: str) -> float:
        """The sum of the log ratios of the distinct words in plain `text`. Other words count nothing."""
        total = sum(map(self.weights.get, features(text), repeat(0))) / _UNIT
        return total * _ENGLISH_SHARE if text.isascii() else total

    def telling(self, text: str) -> list[tuple[str, float]]:
        """The words behind `evidence`, strongest first. Pairs that overlap are shown joined."""
        found: dict[str, float] = {word: self.weights.get(f"\t{word}", 0) for word in _LATIN.findall(text)}
        start, total = 0, 0
        for at, character in enumerate(text):
            onward = self.weights.get(text[at : at + 2], 0) if at + 1 < len(text) else 0
            total += self.weights.get(character, 0) + onward
            if not onward:
                found[text[start : at + 1]] = total
                start, total = at + 1, 0
        return sorted(((word, sum_ / _UNIT) for word, sum_ in found.items() if sum_), key=lambda w: -w[1])

    def beyond(self, known: "Vocabulary", most: int) -> "Vocabulary":
        """The `most` telling of the words that `known` lacks."""
        new = Counter({word: weight for word, weight in self.weights.items() if word not in known.weights})
        return Vocabulary(dict(new.most_common(most)), self.coverage)


@cache
def _stop_words() -> re.Pattern[str]:
    """Examples are all questions, which must not make 多少 a word of their field."""
    words = [word for word in phrases().stop_words if len(word) > 1 and not word.isascii()]
    return re.compile("|".join([*sorted(words, key=lambda word: (-len(word), word)), "多[久长大高]"]))


def content_of(text: str) -> set[str]:
    """The characters and Latin words of plain `text` that say what it is about."""
    characters = set(_CHARACTER.findall(_stop_words().sub(" ", text))) - _GRAMMAR
    return characters | (set(_LATIN.findall(text)) - phrases().stop_words)


def count_words(texts: Iterable[str]) -> Counter[str]:
    """Of plain `texts`."""
    counts: Counter[str] = Counter()
    for whole in texts:
        text = _stop_words().sub(" ", whole)
        counts.update(_PAIR.findall(text))
        counts.update(_CHARACTER.findall(text))
        counts.update(map("\t".__add__, _LATIN.findall(text)))
    return counts


def learn(counts: Counter[str], general: Mapping[str, float] | None = None) -> Vocabulary:
    general = general or general_frequencies()
    size = max(sum(count for word, count in counts.items() if len(word) == 1 or word[0] == "\t"), _LEAST_TEXT)
    # Good and Turing: the share of pairs seen once is the share of a new text that would be unseen.
    pairs = [count for word, count in counts.items() if len(word) > 1]
    unseen = pairs.count(1) / sum(pairs) if pairs else 1.0
    weights = {}
    for word, count in counts.items():
        if word[0] == "\t":
            weight = 0 if _is_everyday(word[1:]) else log(count / size / _UNHEARD) - _BY_CHANCE
        elif not _GRAMMAR.isdisjoint(word):
            continue
        elif len(word) == 1:
            ratio = count / size / (general.get(word, 0) + 10 * _UNHEARD)
            weight = (log(ratio) - _CHARACTER_BY_CHANCE) * unseen  # characters stand in for unseen pairs
        else:
            # Two common characters meet by chance, even if the sample never showed it.
            usual = general.get(word, 0) + general.get(word[0], 0) * general.get(word[1], 0) + _UNHEARD
            weight = log(count / size / usual) - _BY_CHANCE
        if (tenths := round(weight * _UNIT)) > 0:
            weights[word] = tenths
    return Vocabulary(weights, 1 - unseen)


def _is_everyday(word: str) -> bool:
    stem = _ENDING.sub("", word)
    return len(word) < 2 or not common_english().isdisjoint((word, stem, f"{stem}e" * (stem != word)))
