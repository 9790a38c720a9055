"""Finding the input at which a result meets its target."""

from collections.abc import Callable
from math import isclose

_HALVINGS = 60


def _tries(start: float, most: float | None) -> list[float]:
    """Ever further from the start, on both sides, so that the nearest answer is the one found."""
    size = abs(start) or 0.05
    steps = (0.01, 0.05, 0.15, 0.3, 0.5, 0.75, 0.95, 1, 2, 5, 20)
    tries = [start + side * step * size for step in steps for side in (1, -1)]
    return [each if most is None else min(each, most) for each in tries]


def solve(gap: Callable[[float], float | None], start: float, most: float | None = None) -> float | None:
    """Where `gap` is zero. It gives None for an input at which the workbook shows an error."""
    if not (first := gap(start)):
        return start if first == 0 else None
    near = {True: start, False: start}
    for far in _tries(start, most):
        if (there := gap(far)) is None:
            continue
        if there == 0:
            return far
        if (there > 0) != (first > 0):
            return _narrow(gap, near[far > start], far, first)
        near[far > start] = far
    return None


def _narrow(gap: Callable[[float], float | None], near: float, far: float, first: float) -> float | None:
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        if (there := gap(middle)) is None:
            return None
        near, far = (middle, far) if (there > 0) == (first > 0) else (near, middle)
        if abs(there) <= abs(first) * 1e-10 or isclose(near, far, rel_tol=1e-12):
            break
    # A result that jumps across its target, as a rounded or stepped one may, has no such input.
    return middle if abs(there or 0) <= abs(first) * 1e-3 else None
