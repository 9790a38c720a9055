"""Storing what arrives. Whoever receives it acknowledges only what `store` has returned from."""

import json
import time
from collections.abc import Callable, Sequence

import orjson

from yuanzhuo.bot.channel import Arrival, Channel, Event, Json, Migration, Order, prefix_of
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.timers import Timer

# A visit to a chat costs as much as dozens of messages, so a backlog is handed on in large pieces.
_HELD_UPDATES = 4000
_HELD_SECONDS = 5


class Intake:
    def __init__(
        self,
        database: Database,
        wake: Callable[[str], None],
        counters: Counters,
        *,
        for_workers: bool = False,
    ) -> None:
        self._for_workers = for_workers
        self._database = database
        self._wake = wake
        self._counters = counters
        self._held: set[str] = set()
        self._held_updates = 0
        self._held_since = 0.0

    async def store(self, arrivals: Sequence[Arrival], *, more_coming: bool = False) -> None:
        """One commit for them all; a repeat is ignored. Raises StorageUnavailableError, storing nothing.

        With `more_coming`, waking their chats may be left to the next `store` or `release`.
        """
        rows = [inbox.Arrival(prefix_of(a.chat) + a.id, a.chat, _encoded(a.payload)) for a in arrivals]
        handles = [inbox.Handle(a.chat, a.id, _encoded(a.handle).decode()) for a in arrivals if a.handle]
        await self._add(rows, handles)
        overdue = self._held_updates >= _HELD_UPDATES or time.monotonic() - self._held_since >= _HELD_SECONDS
        if overdue or not more_coming:
            self.release()

    async def store_timers(self, due: Sequence[Timer]) -> None:
        """A due timer queues like a message, so that it takes its turn in the chat and fires once."""
        await self._store_own([(t.chat, ["timer", t.topic, t.name, t.due]) for t in due])

    async def store_migration(self, old: str, new: str) -> None:
        """Stands in for a notice that never came."""
        await self._store_own([(new, ["moved", old])])

    async def store_order(self, chat: str, order: Order) -> None:
        await self._add([inbox.Arrival(f"order {order.id}", chat, orjson.dumps(["order", *order]))])
        self.release()

    def report(self, *, well: bool) -> None:
        if well:
            self._counters.last_poll_at = time.time()
        else:
            self._counters.poll_errors += 1
            self.release()

    def release(self) -> None:
        for chat in self._held:
            self._wake(chat)
        self._held, self._held_updates = set(), 0

    async def _store_own(self, events: Sequence[tuple[str, list[object]]]) -> None:
        """The runtime's own events are JSON arrays, and a channel's are objects, so none can be forged."""
        payloads = [(chat, orjson.dumps(event)) for chat, event in events]
        await self._add([inbox.Arrival(f"{chat} {data.decode()}", chat, data) for chat, data in payloads])
        self.release()

    async def _add(self, rows: Sequence[inbox.Arrival], handles: Sequence[inbox.Handle] = ()) -> None:
        if rows:
            announced = await inbox.add(self._database, rows, time.time(), handles)
            self._counters.updates_stored += len(rows)
            if announced and self._for_workers:
                return
            if not self._held:
                self._held_since = time.monotonic()
            self._held.update(row.chat for row in rows)
            self._held_updates += len(rows)


def decoded(payload: bytes, chat: str, channel: Channel) -> Event | None:
    stored = orjson.loads(payload)
    if isinstance(stored, dict):
        return channel.decode(stored)
    if stored[0] == "moved":
        return Migration(stored[1], chat)
    if stored[0] == "order":
        about = stored[4] and Quote("", stored[4]["text"], Member(**stored[4]["sender"]))
        return Order(stored[1], stored[2], stored[3], about)
    return Incoming(ChatKey(chat, stored[1]), Member(""), private=channel.is_private(chat), timer=stored[2])


def _encoded(payload: Json) -> bytes:
    try:
        return orjson.dumps(payload)
    except TypeError:  # half an emoji becomes "?", which is as long in UTF-16
        return json.dumps(payload, ensure_ascii=False).encode(errors="replace")
