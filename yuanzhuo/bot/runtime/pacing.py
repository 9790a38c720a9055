"""Keeping within Telegram's rates: per chat, per group and per bot."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from pyrate_limiter import InMemoryBucket, Rate, RateItem

from yuanzhuo.config.delivery import DeliverySettings

_SECOND, _MINUTE = 1000, 60_000
# Calls to different chats overtake each other on the way, so the bot's window is a little longer.
_BOT_WINDOW = 1150


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


class _Window:
    """A sliding window, whose waiters pass in the order in which they came."""

    def __init__(self, limit: int, milliseconds: int) -> None:
        self._bucket = InMemoryBucket([Rate(limit, milliseconds)])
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
    def __init__(self, settings: DeliverySettings) -> None:
        self._settings = settings
        self._bot = _Window(settings.bot_per_second, _BOT_WINDOW)
        self._chats: dict[str, list[_Window]] = {}

    @contextlib.asynccontextmanager
    async def slot(self, chat: str) -> AsyncIterator[None]:
        """Waits until one message may be sent. A chat's slots are taken one at a time."""
        items = [await window.enter() for window in self._windows(chat)]
        await self._bot.enter()
        try:
            yield
        finally:
            # Telegram counts a message when it arrives, which is no later than its answer.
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
            self._chats[chat] = [_Window(self._settings.chat_per_second, _SECOND)]
            if chat.startswith("-"):
                self._chats[chat].insert(0, _Window(self._settings.group_per_minute, _MINUTE))
        return self._chats[chat]
