"""One chat's stored updates, read in order, with a look ahead for the rest of a sentence."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from yuanzhuo.bot.telegram.updates import Event, Identity, Migration, read_update
from yuanzhuo.core.messages import Incoming
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import Database

PAGE = 500
_LOOK_SECONDS = 0.25  # when intake is in another process, nothing announces an arrival


class Entry(NamedTuple):
    seq: int
    event: Event | None
    stored_at: float


class Backlog:
    def __init__(self, database: Database, chat: str, me: Identity) -> None:
        self._database = database
        self._chat = chat
        self._me = me
        self._last_seq = 0
        self.entries: deque[Entry] = deque()
        self.arrived = asyncio.Event()

    async def load(self, limit: int = PAGE) -> int:
        """Adds the next stored updates to `entries`, and says how many."""
        self.arrived.clear()
        rows = await inbox.pending(self._database, self._chat, limit, self._last_seq)
        self.entries.extend(Entry(r.seq, read_update(orjson.loads(r.payload), self._me), r.at) for r in rows)
        self._last_seq = rows[-1].seq if rows else self._last_seq
        return len(rows)

    async def next_by_same_member(self, entry: Entry, seconds: float) -> Entry | None:
        """Waits until `seconds` after `entry` came, at most. The entry found stays in the backlog."""
        message = entry.event
        assert isinstance(message, Incoming)
        while True:
            for later in self.entries:
                event = later.event
                if isinstance(event, Migration):
                    return None
                if later.seq > entry.seq and isinstance(event, Incoming):
                    if event.sent_at - message.sent_at > seconds:
                        return None
                    if (event.sender.id, event.key) == (message.sender.id, message.key):
                        return later
            if len(self.entries) >= PAGE:
                return None
            if await self.load():
                continue
            left = min(entry.stored_at - time.time(), 0) + seconds
            if left <= 0:
                return None
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.arrived.wait(), min(left, _LOOK_SECONDS))

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.entries.remove(entry)
