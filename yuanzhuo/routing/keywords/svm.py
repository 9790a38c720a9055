"""A linear support-vector machine, trained by coordinate descent on the dual (Hsieh et al., 2008).

Importing scikit-learn alone would take longer, and more memory, than training the shipped panel here.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_EPOCHS = 5
_SLACK = 0.5 / 1.2  # 1 / 2C, for the squared hinge loss


class Vector(NamedTuple):
    columns: NDArray[np.intp]
    values: Floats


def train_binary(rows: Sequence[Vector], signs: Sequence[int], width: int) -> Floats:
    """Weights whose product with a row is about +1 or more where its sign is +1, and -1 or less otherwise."""
    weights = np.zeros(width, np.float32)
    duals = [0.0] * len(rows)
    lengths = [float(values.dot(values)) for _, values in rows]
    for index in _visits(len(rows)):
        columns, values = rows[index]
        gradient = signs[index] * float(weights[columns].dot(values)) - 1 + _SLACK * duals[index]
        step = max(-duals[index], -gradient / (lengths[index] + _SLACK))
        if step:
            duals[index] += step
            weights[columns] += values * (step * signs[index])
    return weights


def train_classes(rows: Sequence[Vector], labels: Sequence[int], width: int, classes: int) -> Floats:
    """One column of weights a class, against the rest: about 1 or more for its rows, 0 or less for others.

    There is no intercept, so a text with no known feature gets 0 from every class.
    """
    weights = np.zeros((width, classes), np.float32)
    duals = np.zeros((len(rows), classes), np.float32)  # signed: positive only for the row's own class
    for index in _visits(len(rows)):
        columns, values = rows[index]
        label, old = labels[index], duals[index]
        block = weights.take(columns, axis=0)
        wanted = (old - values.dot(block)) / (1 + _SLACK)
        own = max(0.0, wanted[label] + 1 / (1 + _SLACK))
        new = np.minimum(wanted, 0)
        new[label] = own
        block += values[:, None] * (new - old)
        weights[columns] = block
        duals[index] = new
    return weights


def centroids(rows: Sequence[Vector], labels: Sequence[int], width: int, classes: int) -> Floats:
    """Each class's typical vector, less the average. It hears the easy rows, which the machine ignores."""
    sums = np.zeros((width, classes), np.float32)
    for (columns, values), label in zip(rows, labels, strict=True):
        sums[columns, label] += values
    np.sqrt(sums, out=sums)
    sums /= np.maximum(np.linalg.norm(sums, axis=0), 1e-9)
    sums -= sums.mean(axis=1, keepdims=True)
    return sums


def _visits(count: int) -> list[int]:
    """Every row once an epoch, in an order that is mixed but always the same."""
    order, shuffle = list(range(count)), random.Random(0).shuffle
    visits = []
    for _ in range(_EPOCHS):
        shuffle(order)
        visits += order
    return visits
