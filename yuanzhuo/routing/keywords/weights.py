"""A trained linear model in the form that is cheapest to apply, and needs no numpy.

Each feature's row of weights is one long integer, with a 32-bit lane for each output. Adding the integers
adds every lane at once, exactly and in any order.
"""

import re
import struct
from functools import lru_cache
from itertools import pairwise, repeat
from operator import add
from typing import NamedTuple

# A lane holds weight * SCALE + ZERO, which is never negative and leaves room for 32,768 additions.
SCALE, ZERO = 1 << 11, 1 << 16
MAX_CHARACTERS = 6000

_LATIN = re.compile(r"[a-z]{1,30}")


@lru_cache(1)  # the terms and the weights both ask, about the same message
def pieces(text: str) -> tuple[list[str], list[str]]:
    """The characters of `text`, and its pairs of characters with a space added at each end."""
    characters = list(f" {text} ")
    return characters[1:-1], list(map(add, characters, characters[1:]))


@lru_cache(1)  # likewise the vocabularies and the weights
def features(text: str) -> set[str]:
    """Of plain `text`. One or two characters make a word in Chinese; English needs longer pieces."""
    if len(text) > MAX_CHARACTERS:
        text = text[: MAX_CHARACTERS // 2] + text[-MAX_CHARACTERS // 2 :]
    characters, pairs = pieces(text)
    found = {*characters, *pairs}
    if words := _LATIN.findall(text):
        found.update(*map(_word_features, words))
        found.update([f"\t{first} {second}" for first, second in pairwise(words)])
    return found


@lru_cache(1024)
def _word_features(word: str) -> tuple[str, ...]:
    edged = f" {word} "
    return (f"\t{word}", f"\t{word[:5]}-", *(edged[start : start + 3] for start in range(len(word))))


class Trained(NamedTuple):
    """What training leaves, and the cache keeps."""

    features: str  # one a line
    signs: list[float]  # the request model's weights for the general signs
    # A row for each feature, and a last one for any unseen feature. A row's last lane is its squared length.
    rows: bytes
    vocabularies: dict[str, tuple[dict[str, int], float]]


class Weights:
    def __init__(self, trained: Trained) -> None:
        names = trained.features.split("\n") if trained.features else []
        size = len(trained.rows) // (len(names) + 1)
        starts = range(0, len(trained.rows), size)
        *rows, self._unseen = [
            int.from_bytes(trained.rows[start : start + size], "little") for start in starts
        ]
        self._rows = dict(zip(names, rows, strict=True))
        self._lanes = struct.Struct(f"<{size // 4}I")

    def sharing_names(self, weights: dict[str, int]) -> dict[str, int]:
        """The same table, keyed by the strings that are held here already."""
        return {name: weights[name] for name in self._rows if name in weights} | weights

    def apply(self, text: str) -> list[float]:
        """The outputs for plain `text`, whose vector has unit length: unfamiliar text is weak evidence."""
        found = features(text)
        total = sum(map(self._rows.get, found, repeat(self._unseen)))
        *lanes, squares = self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))
        zero = ZERO * len(found)
        length: float = ((squares - zero) * SCALE) ** 0.5 or 1.0
        return [(lane - zero) / length for lane in lanes]
