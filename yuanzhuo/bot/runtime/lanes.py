"""One task per chat that has work, so that a chat's work is in order and holds up no other's."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator

from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)


def pauses(first: float = 0.25, longest: float = 15) -> Iterator[float]:
    """Seconds to wait after each failure in a row."""
    while True:
        yield first
        first = min(2 * first, longest)


class Lanes:
    """`work(chat)` does all that is stored for the chat. It is run again if it fails or is woken."""

    def __init__(self, work: Callable[[str], Awaitable[None]]) -> None:
        self._work = work
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    @property
    def busy(self) -> set[str]:
        return set(self._tasks)

    def wake(self, chat: str) -> None:
        self._woken.add(chat)
        if chat not in self._tasks:
            self._tasks[chat] = asyncio.create_task(self._run(chat), name=f"chat {chat}")

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(list(self._tasks.values()))

    async def cancel(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._tasks.clear()

    async def _run(self, chat: str) -> None:
        waits = pauses()
        try:
            while chat in self._woken:
                self._woken.remove(chat)
                try:
                    await self._work(chat)
                    waits = pauses()
                    continue
                except StorageUnavailableError as error:
                    log.warning("The database is unavailable (%s); chat %s will be retried", error, chat)
                except Exception:
                    log.exception("Work for chat %s failed and will be retried", chat)
                self._woken.add(chat)
                await asyncio.sleep(next(waits))
        finally:
            del self._tasks[chat]
