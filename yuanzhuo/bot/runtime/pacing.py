"""Keeping within a channel's rates: each chat's, and the bot's as a whole."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from pyrate_limiter import InMemoryBucket, Rate, RateItem

from yuanzhuo.bot.channel import Channel


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


class _Window:
    """A sliding window, whose waiters pass in the order in which they came."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._bucket = InMemoryBucket([Rate(limit, round(seconds * 1000))])
        self._queue = asyncio.Lock()

    async def enter(self) -> RateItem:
        async with self._queue:
            self._bucket.leak(_now())
            while not self._bucket.put(item := RateItem("", _now())):
                wait = self._bucket.waiting(item)
                assert isinstance(wait, int)  # an in-memory bucket is synchronous
                await asyncio.sleep((wait + 1) / 1000)
            return item

    def count_earlier(self, seconds_ago: float) -> None:
        self._bucket.put(RateItem("", _now() - int(seconds_ago * 1000)))

    def is_idle(self) -> bool:
        self._bucket.leak(_now())
        return not self._bucket.count() and not self._queue.locked()


class Pacer:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._overall = [_Window(*rate) for rate in channel.overall_rates]
        self._chats: dict[str, list[_Window]] = {}

    @contextlib.asynccontextmanager
    async def slot(self, chat: str) -> AsyncIterator[None]:
        """Waits until one message may be sent. A chat's slots are taken one at a time."""
        items = [await window.enter() for window in self._windows(chat)]
        for window in self._overall:
            await window.enter()
        try:
            yield
        finally:
            # A platform counts a message when it arrives, which is no later than its answer.
            for item in items:
                item.timestamp = _now() + 1

    def count_earlier(self, chat: str, seconds_ago: float) -> None:
        """A message sent before a restart, oldest first."""
        for window in self._windows(chat):
            window.count_earlier(seconds_ago)

    def forget_idle(self, busy: "set[str]") -> None:
        for chat, windows in list(self._chats.items()):
            if chat not in busy and all(window.is_idle() for window in windows):
                del self._chats[chat]

    def _windows(self, chat: str) -> list[_Window]:
        if chat not in self._chats:
            self._chats[chat] = [_Window(*rate) for rate in self._channel.rates(chat)]
        return self._chats[chat]
