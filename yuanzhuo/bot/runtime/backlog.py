"""One chat's stored updates, read in order, with a look ahead for the rest of a sentence."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from yuanzhuo.bot.channel import Channel, Event, Migration, Recalled
from yuanzhuo.bot.runtime.intake import decoded
from yuanzhuo.core.messages import Incoming
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import Database

log = logging.getLogger(__name__)

PAGE = 500
_LOOK_SECONDS = 0.25  # when intake is in another process, nothing announces an arrival


class Entry(NamedTuple):
    seq: int
    event: Event | None
    stored_at: float


class Backlog:
    def __init__(self, database: Database, chat: str, channel: Channel) -> None:
        self._database = database
        self._chat = chat
        self.channel = channel
        self.recalled: set[str] = set()  # so a message that is taken back in time gets no answer
        self._last_seq = 0
        self.entries: deque[Entry] = deque()
        self.arrived = asyncio.Event()

    async def load(self, limit: int = PAGE) -> int:
        """Adds the next stored updates to `entries`, and says how many."""
        self.arrived.clear()
        rows = await inbox.pending(self._database, self._chat, limit, self._last_seq)
        self.entries.extend(Entry(row.seq, self._read(row.payload), row.at) for row in rows)
        self._last_seq = rows[-1].seq if rows else self._last_seq
        return len(rows)

    def _read(self, payload: bytes) -> Event | None:
        try:
            event = decoded(payload, self._chat, self.channel)
        except Exception as error:  # whatever a platform sends, it must not hold up the chat
            log.warning("Skipped an update that cannot be read (%s)", type(error).__name__)
            return None
        if isinstance(event, Recalled):
            self.recalled.add(event.message_id)
        return event

    async def next_by_same_member(self, entry: Entry, seconds: float, wait: float) -> Entry | None:
        """Sent within `seconds`. Waits until `wait` after `entry` came, at most.

        The entry found stays in the backlog.
        """
        message = entry.event
        assert isinstance(message, Incoming)
        while True:
            for later in self.entries:
                event = later.event
                if isinstance(event, Migration | Recalled):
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
            left = min(entry.stored_at - time.time(), 0) + wait
            if left <= 0:
                return None
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.arrived.wait(), min(left, _LOOK_SECONDS))

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.entries.remove(entry)
