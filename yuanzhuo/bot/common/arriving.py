"""Storing what a platform will never send again, while its connection goes on being read."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any
from weakref import WeakValueDictionary

from yuanzhuo.bot.channel import Arrival, ChannelError, Inlet
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.storage.database import outlasting_outages

log = logging.getLogger(__name__)

MALFORMED = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
_PARTING_SECONDS = 3


class Arriving:
    """Keeps each chat's order, and holds arrivals through an outage of the database."""

    def __init__(self) -> None:
        self.for_next_start = False  # the process is stopping, and takes up no more turns
        self._tasks: set[asyncio.Task[Any]] = set()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def store(
        self,
        inlet: Inlet,
        arrival: Arrival,
        *,
        first: Callable[[], Coroutine[Any, Any, None]] | None = None,
        then: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """`first` starts at once and may add to the payload. `then` follows the commit."""
        preparing = self.aside(first()) if first else None
        lock = self._locks.setdefault(arrival.chat, asyncio.Lock())

        async def in_turn() -> None:
            async with lock:
                if preparing:
                    await asyncio.wait([preparing])
                await outlasting_outages(lambda: inlet.store([arrival], more_coming=self.for_next_start))
            if then:
                await then()

        self.aside(in_turn())

    def aside(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._ended)
        return task

    async def finish(self) -> None:
        """Gives what is in hand a moment to be stored."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_PARTING_SECONDS)

    async def aclose(self) -> None:
        if self._tasks:
            log.warning("Stopping before all that has arrived is stored")
        await cancel_all(self._tasks)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            expected = isinstance(error, ChannelError)
            log.warning("Taking in a message failed: %s", error, exc_info=None if expected else error)
