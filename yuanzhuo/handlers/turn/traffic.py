"""The overview's counts. They gather in memory, so that a silent message costs no further write."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncIterator
from typing import Literal

from yuanzhuo.config.tuning import ChatSettings
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.storage import traffic
from yuanzhuo.storage.database import Database, StorageUnavailableError

Counted = Literal["answers", "silences", "tokens"]

_STORE_SECONDS = 30
_LAST_STORE_SECONDS = 2
_QUARTER_HOUR = 900  # every time zone's midnight falls on one


class Traffic:
    def __init__(self) -> None:
        self._counts = Counter[tuple[float, Counted]]()

    def count(self, what: Counted, number: int, now: float) -> None:
        if number:
            self._counts[now - now % _QUARTER_HOUR, what] += number

    async def store(self, database: Database, host: ChatSettings) -> None:
        """By the host's days. What cannot be stored yet is kept."""
        counts, self._counts = self._counts, Counter()
        by_day = Counter[traffic.Count]()
        for (at, what), number in counts.items():
            by_day[host.local_time(at).date().isoformat(), what] += number
        try:
            if by_day:
                await traffic.add(database, by_day, time.time())
        except StorageUnavailableError:
            self._counts.update(counts)

    @contextlib.asynccontextmanager
    async def storing(self, database: Database, host: ChatSettings) -> AsyncIterator[None]:
        async def now_and_then() -> None:
            while True:
                await asyncio.sleep(_STORE_SECONDS)
                await self.store(database, host)

        chore = asyncio.create_task(now_and_then())
        try:
            yield
        finally:
            await cancel_all([chore])
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.store(database, host), _LAST_STORE_SECONDS)
