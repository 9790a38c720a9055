"""Trying again after a passing fault, with a pause that doubles."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

_Result = TypeVar("_Result")


class Backoff:
    """The pauses after failures in a row, for a loop that never ends and so cannot use `retry`."""

    def __init__(self, first: float = 0.25, longest: float = 15) -> None:
        self._first = self._next = first
        self._longest = longest

    def reset(self) -> None:
        self._next = self._first

    async def wait(self, asked: float | None = None) -> None:
        """`asked` is the pause that the other side named, which replaces ours."""
        if asked is None:
            asked, self._next = self._next, min(2 * self._next, self._longest)
        await asyncio.sleep(asked)


async def retry(
    call: Callable[[int], Awaitable[_Result]],
    *,
    when: Callable[[Exception], bool],
    attempts: int | None = None,
    asked: Callable[[Exception], float | None] = lambda _: None,
    report: Callable[[Exception], object] = lambda _: None,
    backoff: Backoff | None = None,
) -> _Result:
    """Awaits `call(1)`, `call(2)` and so on, while it fails in a way that `when` accepts.

    The last of `attempts` raises its error; with None there is no last. `report` hears of the others.
    """
    backoff, attempt = backoff or Backoff(), 1
    while True:
        try:
            return await call(attempt)
        except Exception as error:
            if attempt == attempts or not when(error):
                raise
            report(error)
            pause = asked(error)
        await backoff.wait(pause)
        attempt += 1
