"""Storing raw updates. Whoever receives them acknowledges only what `store` has returned from."""

import json
import time
from collections.abc import Callable, Sequence

import orjson

from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.telegram.api import Json
from yuanzhuo.bot.telegram.updates import chat_of
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import Database

# A visit to a chat costs as much as dozens of messages, so a backlog is handed on in large pieces.
_HELD_UPDATES = 4000
_HELD_SECONDS = 5


class Intake:
    def __init__(
        self, database: Database, bot_id: int, wake: Callable[[str], None], counters: Counters
    ) -> None:
        self._database = database
        self._bot_id = bot_id
        self._wake = wake
        self._counters = counters
        self._held: set[str] = set()
        self._held_updates = 0
        self._held_since = 0.0

    async def store(self, updates: Sequence[Json], *, more_coming: bool = False) -> None:
        """One commit for them all; a repeat is ignored. Raises StorageUnavailableError, storing nothing.

        With `more_coming`, waking their chats may be left to the next `store` or `release`.
        """
        arrivals = [
            inbox.Arrival(f"{self._bot_id}:{update['update_id']}", chat, _encoded(update))
            for update in updates
            if (chat := chat_of(update)) and "update_id" in update
        ]
        if arrivals:
            await inbox.add(self._database, arrivals, time.time())
            if not self._held:
                self._held_since = time.monotonic()
            self._held.update(arrival.chat for arrival in arrivals)
            self._held_updates += len(arrivals)
            self._counters.updates_stored += len(arrivals)
        overdue = self._held_updates >= _HELD_UPDATES or time.monotonic() - self._held_since >= _HELD_SECONDS
        if overdue or not more_coming:
            self.release()

    def release(self) -> None:
        for chat in self._held:
            self._wake(chat)
        self._held, self._held_updates = set(), 0


def _encoded(update: Json) -> bytes:
    try:
        return orjson.dumps(update)
    except TypeError:  # half an emoji becomes "?", which is as long in UTF-16
        return json.dumps(update, ensure_ascii=False).encode(errors="replace")
