"""Emptying the outbox: paced, in order within a chat, and resuming a long reply where it stopped."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import orjson

from yuanzhuo.bot.channel import (
    Channel,
    ChannelError,
    Envelope,
    Forbidden,
    Moved,
    Part,
    Rejected,
    RetryAfter,
    asked_pause,
    is_passing,
    prefix_of,
)
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.fallbacks import Fallbacks
from yuanzhuo.bot.runtime.lanes import Lanes
from yuanzhuo.bot.runtime.pacing import Pacer
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import ChatKey
from yuanzhuo.core.retrying import Backoff, retry
from yuanzhuo.storage import inbox, outbox
from yuanzhuo.storage.database import Database, outlasting_outages

log = logging.getLogger(__name__)

_PAGE = 20
# About ten minutes. Past that, if the platform answers other calls, the message itself is the trouble.
_ATTEMPTS = 40
_POPUP_ATTEMPTS = 3
_UNRECORDED_SENDS = 2
_SENDS_RECOUNTED = 2000


class Sender:
    def __init__(
        self,
        connections: Connections,
        database: Database,
        counters: Counters,
        on_migration: Callable[[str, str], Awaitable[None]],
    ) -> None:
        self._connections = connections
        self._database = database
        self._fallbacks = Fallbacks(database)
        self._counters = counters
        self._on_migration = on_migration
        self._pacers = {prefix: Pacer(channel) for prefix, channel in connections.all.items()}
        self._progress: dict[str, tuple[str, str]] = {}  # by chat: the turn's origin, and its line's id
        self.messages = Lanes(self._send_messages)
        self.popups = Lanes(self._send_popups)  # no messages, so never held behind pacing

    def wake(self, chat: str) -> None:
        self.messages.wake(chat)
        self.popups.wake(chat)

    async def resume(self) -> None:
        """Before anything is sent: what the last process sent still counts against the limits."""
        recent = [
            (chat, age)
            for chat, at in await outbox.last_sent(self._database, _SENDS_RECOUNTED)
            if (channel := self._connections.all.get(prefix_of(chat)))
            and 0
            <= (age := time.time() - at)
            < max((rate.seconds for rate in channel.rates(chat)), default=0)
        ]
        # A send that a kill or a dropped connection cut off counted there, and left no record here.
        unrecorded = list(dict(recent).items()) * _UNRECORDED_SENDS
        for chat, age in recent + unrecorded:
            self._pacers[prefix_of(chat)].count_earlier(chat, age)

    async def sweep(self) -> None:
        """Finds what nobody announced: left by a restart, or stored by another process."""
        for chat in await outbox.waiting_chats(self._database):
            self.wake(chat)
        for pacer in self._pacers.values():
            pacer.forget_idle(self.messages.busy)

    async def _send_messages(self, chat: str) -> None:
        if not (channel := self._connections.of(chat)):
            return
        items = await outbox.queued(self._database, chat, _PAGE, popups=False)
        try:
            for item in items:
                if item.outgoing.kind == "progress":
                    await self._show_progress(channel, item, outdated=item is not items[-1])
                else:
                    await self._deliver(channel, item)
                    await self._clear_progress(channel, chat)
        except Moved as moved:
            await self._on_migration(chat, moved.chat)
            await outbox.redirect(self._database, chat, moved.chat)
            self.messages.wake(moved.chat)
        if len(items) == _PAGE:
            self.messages.wake(chat)

    async def _deliver(self, channel: Channel, item: outbox.Queued) -> None:
        if item.outgoing.kind == "private":  # a worker, or the last process, may have taken the press
            channel.private_chat(item.chat)
        parts = await self._parts(channel, item)
        for number, part in enumerate(parts[item.parts_sent :], item.parts_sent + 1):
            message_id = await self._send(channel, part, await self._envelope(channel, item, number))
            if message_id is None:
                self._counters.replies_dropped += 1
                if item.outgoing.kind == "private":
                    self.messages.wake(await self._fallbacks.not_delivered(item))
                    return
                break
            await self._record(item, number, message_id, last=number == len(parts))
            if number == len(parts):
                return
        await self._record(item, len(parts), None, last=True)

    async def _parts(self, channel: Channel, item: outbox.Queued) -> list[Part]:
        reply, origin, kind = item.outgoing
        if item.chat != reply.key.chat:  # another chat numbers its messages afresh
            topic = "" if kind == "private" else reply.key.topic
            reply, origin = replace(reply, key=ChatKey(item.chat, topic), reply_to=""), ""
        reply = await self._fallbacks.written(channel, item, reply)
        try:
            return channel.render(reply, origin)
        except Exception:
            log.exception("A reply to chat %s cannot be formatted, and goes as plain text", item.chat)
            return channel.render(replace(reply, markdown=False, reply_to=""), "")

    async def _envelope(self, channel: Channel, item: outbox.Queued, number: int) -> Envelope:
        handle = channel.can.handles and await inbox.handle(self._database, item.chat, item.outgoing.origin)
        return Envelope(item.chat, f"{item.key}{number:04x}0000", orjson.loads(handle) if handle else None)

    async def _show_progress(self, channel: Channel, item: outbox.Queued, *, outdated: bool) -> None:
        """One line per turn, edited in place if it can be. It is soon out of date, so it is tried once."""
        origin, line = self._progress.get(item.chat, (None, ""))
        shown = origin == item.outgoing.origin
        if not outdated and (channel.can.edits or not shown):
            part = channel.render(item.outgoing.reply, "")[0]
            envelope = await self._envelope(channel, item, 1)
            try:
                async with self._pacers[channel.access.prefix].slot(item.chat):
                    if shown:
                        await channel.edit(item.chat, line, part)
                    else:
                        self._progress[item.chat] = item.outgoing.origin, await channel.send(part, envelope)
            except RetryAfter as error:
                await asyncio.sleep(error.seconds)
            except ChannelError as error:  # "message is not modified", for one
                log.debug("Progress was not shown in chat %s: %s", item.chat, error)
        await self._record(item, 1, None, last=True)

    async def _clear_progress(self, channel: Channel, chat: str) -> None:
        if (shown := self._progress.pop(chat, None)) and channel.can.edits:
            with contextlib.suppress(ChannelError):
                await channel.delete(chat, shown[1])

    async def _send(self, channel: Channel, part: Part, envelope: Envelope) -> str | None:
        """The message's id, or None if the channel will not take it in any form. Raises Moved."""
        chat, backoff, failures, forms = envelope.chat, Backoff(), 0, 0
        while True:
            try:
                async with self._pacers[channel.access.prefix].slot(chat):
                    message_id = await channel.send(part, envelope)
            except Moved:
                raise
            except RetryAfter as error:
                await asyncio.sleep(error.seconds)
            except ChannelError as error:
                failures += 1
                if isinstance(error, Forbidden | Rejected) or (
                    failures >= _ATTEMPTS and await _is_up(channel)
                ):
                    simpler = None if isinstance(error, Forbidden) else channel.simpler(part, error)
                    if simpler is None:
                        log.warning("Dropped a reply to chat %s: %s", chat, error)
                        return None
                    forms += 1  # another content must not pass for a repeat
                    part, envelope = simpler, envelope._replace(key=f"{envelope.key[:-4]}{forms:04x}")
                else:
                    log.warning("Sending to chat %s failed (%s), and will be retried", chat, error)
                    await backoff.wait()
            else:
                self._counters.messages_sent += 1
                return message_id
            self._counters.send_retries += 1

    async def _record(
        self, item: outbox.Queued, parts_sent: int, message_id: str | None, *, last: bool
    ) -> None:
        """Waits out an outage here, because starting over would send the part twice."""
        await outlasting_outages(
            lambda: outbox.part_sent(self._database, item, parts_sent, message_id, time.time(), last=last)
        )

    async def _send_popups(self, chat: str) -> None:
        if not (channel := self._connections.of(chat)):
            return
        for item in await outbox.queued(self._database, chat, _PAGE, popups=True):
            if channel.can.popups:
                await answer_press(channel, item.outgoing.origin, item.outgoing.reply.text)
                await self._record(item, 1, None, last=True)
            else:
                self.messages.wake(await self._fallbacks.send_privately(item))


async def _is_up(channel: Channel) -> bool:
    try:
        await channel.connect()
    except (ChannelError, UserError):
        return False
    return True


async def answer_press(channel: Channel, press: str, text: str = "") -> None:
    """Stops the button's spinner. A press expires within seconds, so this gives up soon."""
    with contextlib.suppress(ChannelError):  # too old, or answered already
        await retry(
            lambda _: channel.popup(press, text),
            when=is_passing,
            attempts=_POPUP_ATTEMPTS,
            asked=lambda error: asked_pause(error, 5),
        )
