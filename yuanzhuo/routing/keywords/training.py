"""Training both of a panel's models on TF-IDF vectors of its examples."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, cycle

import numpy as np
from numpy.typing import NDArray

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.words import CueWords, phrases
from yuanzhuo.routing.keywords import request
from yuanzhuo.routing.keywords.svm import Floats, Vector, centroids, train_binary, train_classes
from yuanzhuo.routing.keywords.terms import TermIndex, plain
from yuanzhuo.routing.keywords.weights import SCALE, ZERO, Trained, features

_CENTROID_SHARE = 0.6
_SIGN_SCALE = 0.4
_LEAST_WEIGHT = 0.05
_FRAMED = 400
_FEW_EXAMPLES = 40
_BETWEEN_ITEMS = re.compile(r"[、,;:。和与及]| and ")
_UNSEEN_WEIGHT = 0.4


def train(profiles: Sequence[Profile], not_for_us: Sequence[str], terms: TermIndex) -> Trained:
    examples = [(plain(text), label) for label, p in enumerate(profiles) for text in p.examples]
    taught = examples + [(plain(text), label) for label, p in enumerate(profiles) for text in p.triggers]
    if not_for_us:
        taught += [(item, label) for label, p in enumerate(profiles) for item in _subjects(p)]
    sides = dict.fromkeys(map(plain, not_for_us), -1)
    if sides:
        sides |= dict.fromkeys(_framed(terms, phrases().chatter_frames), -1)
        sides |= dict.fromkeys(_framed(terms, phrases().question_frames), 1)
        sides |= {text: 1 for text, _ in examples}
    vocabulary, counts, rarity, vectors = _vectorise([*(text for text, _ in taught), *sides])
    width = len(rarity)

    rows, labels = [vectors[text] for text, _ in taught], [label for _, label in taught]
    whose = train_classes(rows, labels, width, len(profiles))
    whose += _CENTROID_SHARE * centroids(rows, labels, width, len(profiles))
    judged = [_with_signs(vectors[text], _signs(text, terms), width) for text in sides]
    wanted = train_binary(judged, list(sides.values()), width + len(_signs("", terms)))

    table = np.column_stack([whose, wanted[:width], rarity])
    table *= rarity[:, None]
    kept = _worth_keeping(table, rarity, counts)
    table = table[[*kept, -1]] * SCALE
    lanes = np.clip(np.rint(table, out=table) + ZERO, 0, 2 * ZERO - 1).astype("<u4")
    names = "\n".join([vocabulary[row] for row in kept])
    return Trained(names, (wanted[width:] * _SIGN_SCALE).tolist(), lanes.tobytes(), {})


def _subjects(profile: Profile) -> list[str]:
    """The things that a description lists, where there are too few examples to have covered them."""
    listed = _BETWEEN_ITEMS.split(plain(f"{profile.description},{profile.description_en}"))
    few = profile.kind == "expert" and len(profile.examples) < _FEW_EXAMPLES
    return [item.strip() for item in listed if few and item.strip()]


def _worth_keeping(table: Floats, weights: Floats, counts: NDArray[np.intp]) -> list[int]:
    """The rows to keep, commonest first: those used most then lie together in memory.

    A feature seen once that decides next to nothing is left out, and so counts as unseen.
    """
    decides = np.abs(table[:, :-1]).max(axis=1) >= _LEAST_WEIGHT * weights
    kept = np.flatnonzero((decides | (counts > 1))[:-1])
    return list(kept[np.argsort(-counts[kept], kind="stable")])


def _vectorise(texts: Iterable[str]) -> tuple[list[str], NDArray[np.intp], Floats, dict[str, Vector]]:
    """The features, their counts and weights (the last for unseen ones), and each text's unit vector."""
    columns: dict[str, int] = {}
    documents = {
        # Sorted, because the order of a set changes from run to run, and a model must not.
        text: [columns.setdefault(feature, len(columns)) for feature in sorted(features(text))]
        for text in dict.fromkeys(texts)
    }
    counts = np.bincount(list(chain.from_iterable(documents.values())), minlength=len(columns) + 1)
    rarity = (np.log((1 + len(documents)) / (1 + counts)) + 1) ** 0.75
    weights = (rarity * [*map(_kind_weight, columns), _UNSEEN_WEIGHT]).astype(np.float32)
    vectors = {}
    for text, document in documents.items():
        held = np.array(document, np.intp)
        values = weights[held]
        vectors[text] = Vector(held, values / float(values.dot(values)) ** 0.5)
    return list(columns), counts, weights, vectors


def _kind_weight(feature: str) -> float:
    """Longer features are more numerous and rarer, and would otherwise drown the short ones."""
    if feature[0] == "\t":
        return 0.4 if " " in feature else 0.6
    return (1.0, 0.6, 0.4)[len(feature) - 1]


def _framed(terms: TermIndex, frames: CueWords) -> list[str]:
    """Short messages about a spread of the panel's terms."""
    zh, en = cycle(frames.zh), cycle(frames.en)
    words = [text for text, term in terms.terms.items() if term.triggers or term.anchor]
    return [
        plain(next(en if word.isascii() and len(word) > 3 else zh).format(word))
        for word in words[:: len(words) // _FRAMED + 1]
    ]


def _signs(text: str, terms: TermIndex) -> list[float]:
    found = terms.find(text)
    return request.signs(request.cues_of(text, found), request.field_of(found, len(text)))


def _with_signs(row: Vector, signs: list[float], first_column: int) -> Vector:
    columns = np.arange(first_column, first_column + len(signs))
    values = np.array(signs, np.float32) * _SIGN_SCALE
    return Vector(np.concatenate((row.columns, columns)), np.concatenate((row.values, values)))
