"""One task per chat that has work, so that a chat's work is in order and holds up no other's."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.retrying import Backoff
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)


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
        await cancel_all(self._tasks.values())
        self._tasks.clear()

    async def _run(self, chat: str) -> None:
        backoff = Backoff()
        try:
            while chat in self._woken:
                self._woken.remove(chat)
                try:
                    await self._work(chat)
                    backoff.reset()
                    continue
                except StorageUnavailableError as error:
                    log.warning("The database is unavailable (%s); chat %s will be retried", error, chat)
                except Exception:
                    log.exception("Work for chat %s failed and will be retried", chat)
                self._woken.add(chat)
                await backoff.wait()
        finally:
            del self._tasks[chat]
