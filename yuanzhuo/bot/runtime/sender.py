"""Emptying the outbox: paced, in order within a chat, and resuming a long reply where it stopped."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.lanes import Lanes, pauses
from yuanzhuo.bot.runtime.pacing import Pacer
from yuanzhuo.bot.telegram.api import Api, ApiError, Forbidden, Migrated, Rejected, RetryAfter
from yuanzhuo.bot.telegram.refusals import simpler
from yuanzhuo.bot.telegram.rendering import POPUP_UNITS, Part, clipped, render
from yuanzhuo.bot.telegram.updates import message_number, query_id
from yuanzhuo.config.delivery import DeliverySettings
from yuanzhuo.storage import outbox
from yuanzhuo.storage.database import Database, StorageUnavailableError

log = logging.getLogger(__name__)

_PAGE = 20
# About ten minutes. Past that, if Telegram answers other calls, the message itself is the trouble.
_ATTEMPTS = 40
_POPUP_ATTEMPTS = 3
_UNRECORDED_SENDS = 2


class Sender:
    def __init__(
        self,
        api: Api,
        database: Database,
        settings: DeliverySettings,
        counters: Counters,
        on_migration: Callable[[str, str], Awaitable[None]],
    ) -> None:
        self._api = api
        self._database = database
        self._settings = settings
        self._counters = counters
        self._on_migration = on_migration
        self._pacer = Pacer(settings)
        self._progress: dict[str, tuple[str, int]] = {}  # by chat: the turn's origin, and its line's id
        self.messages = Lanes(self._send_messages)
        self.popups = Lanes(self._send_popups)  # no messages, so never held behind pacing

    def wake(self, chat: str) -> None:
        self.messages.wake(chat)
        self.popups.wake(chat)

    async def resume(self) -> None:
        """Before anything is sent: what the last process sent still counts against the limits."""
        sent = await outbox.last_sent(self._database, 60 * self._settings.bot_per_second)
        recent = [(chat, age) for chat, at in sent if 0 <= (age := time.time() - at) < 60]
        # A send that a kill or a dropped connection cut off counted at Telegram, and left no record here.
        unrecorded = list(dict(recent).items()) * _UNRECORDED_SENDS
        for chat, age in recent + unrecorded:
            self._pacer.count_earlier(chat, age)

    async def sweep(self) -> None:
        """Finds what nobody announced: left by a restart, or stored by another process."""
        for lanes in (self.messages, self.popups):
            for chat in await outbox.waiting_chats(self._database, popups=lanes is self.popups):
                lanes.wake(chat)
        self._pacer.forget_idle(self.messages.busy)

    async def _send_messages(self, chat: str) -> None:
        items = await outbox.queued(self._database, chat, _PAGE, popups=False)
        try:
            for item in items:
                if item.outgoing.kind == "progress":
                    await self._show_progress(item, outdated=item is not items[-1])
                else:
                    await self._deliver(item)
                    await self._clear_progress(chat)
        except Migrated as moved:
            await self._on_migration(chat, moved.chat)
            await outbox.redirect(self._database, chat, moved.chat)
            self.messages.wake(moved.chat)
        if len(items) == _PAGE:
            self.messages.wake(chat)

    async def _deliver(self, item: outbox.Queued) -> None:
        reply = item.outgoing.reply
        if item.chat != reply.key.chat:  # a supergroup numbers its messages afresh
            reply = replace(reply, key=reply.key._replace(chat=item.chat), reply_to="")
        elif item.chat.startswith("-") and not reply.reply_to:
            # Only a reply stays among the comments of a channel's post.
            reply = replace(reply, reply_to=message_number(item.outgoing.origin))
        try:
            parts = render(reply)
        except Exception:
            log.exception("A reply to chat %s cannot be formatted, and goes as plain text", item.chat)
            parts = render(replace(reply, markdown=False, reply_to=""))
        for number, part in enumerate(parts[item.parts_sent :], item.parts_sent + 1):
            message_id = await self._send(item.chat, part)
            if message_id is None:
                self._counters.replies_dropped += 1
                break
            await self._record(item, number, message_id, last=number == len(parts))
            if number == len(parts):
                return
        await self._record(item, len(parts), None, last=True)

    async def _show_progress(self, item: outbox.Queued, *, outdated: bool) -> None:
        """One line per turn, edited in place. It is soon out of date, so it is tried once."""
        if not outdated:
            method, params = render(item.outgoing.reply)[0]
            origin, line = self._progress.get(item.chat, (None, 0))
            if origin == item.outgoing.origin:
                method, params = "editMessageText", {"chat_id": params["chat_id"], "text": params["text"]}
                params["message_id"] = line
            try:
                async with self._pacer.slot(item.chat):
                    message = await self._api.call(method, params)
                if method == "sendMessage":
                    self._progress[item.chat] = item.outgoing.origin, message["message_id"]
            except RetryAfter as error:
                await asyncio.sleep(error.seconds)
            except ApiError as error:  # "message is not modified", for one
                log.debug("Progress was not shown in chat %s: %s", item.chat, error)
        await self._record(item, 1, None, last=True)

    async def _clear_progress(self, chat: str) -> None:
        if shown := self._progress.pop(chat, None):
            with contextlib.suppress(ApiError):
                await self._api.call("deleteMessage", {"chat_id": int(chat), "message_id": shown[1]})

    async def _send(self, chat: str, part: Part) -> str | None:
        """The message's id, or None if Telegram will not take it in any form. Raises Migrated."""
        waits, failures = pauses(), 0
        while True:
            try:
                async with self._pacer.slot(chat):
                    message = await self._api.call(*part)
            except Migrated:
                raise
            except RetryAfter as error:
                await asyncio.sleep(error.seconds)
            except ApiError as error:
                failures += 1
                if isinstance(error, Forbidden | Rejected) or (failures >= _ATTEMPTS and await self._is_up()):
                    fallback = None if isinstance(error, Forbidden) else simpler(part, str(error))
                    if fallback is None:
                        log.warning("Dropped a reply to chat %s: %s", chat, error)
                        return None
                    part = fallback
                else:
                    log.warning("Sending to chat %s failed (%s), and will be retried", chat, error)
                    await asyncio.sleep(next(waits))
            else:
                self._counters.messages_sent += 1
                return str(message["message_id"])
            self._counters.send_retries += 1

    async def _is_up(self) -> bool:
        try:
            await self._api.call("getMe")
        except ApiError:
            return False
        return True

    async def _record(
        self, item: outbox.Queued, parts_sent: int, message_id: str | None, *, last: bool
    ) -> None:
        """Waits out an outage here, because starting over would send the part twice."""
        for pause in pauses():
            try:
                await outbox.part_sent(self._database, item, parts_sent, message_id, time.time(), last=last)
            except StorageUnavailableError as error:
                log.warning("The database is unavailable (%s); sending to chat %s waits", error, item.chat)
                await asyncio.sleep(pause)
            else:
                return

    async def _send_popups(self, chat: str) -> None:
        for item in await outbox.queued(self._database, chat, _PAGE, popups=True):
            await answer_press(self._api, item.outgoing.origin, item.outgoing.reply.text)
            await self._record(item, 1, None, last=True)


async def answer_press(api: Api, press: str, text: str = "") -> None:
    """Stops the button's spinner. A press expires within seconds, so this gives up soon."""
    params = {
        "callback_query_id": query_id(press),
        "text": clipped(text, POPUP_UNITS),
        "show_alert": len(text) > 30,
    }
    for _, pause in zip(range(_POPUP_ATTEMPTS), pauses(), strict=False):
        try:
            await api.call("answerCallbackQuery", params)
        except (Rejected, Forbidden):  # too old, or answered already
            return
        except ApiError as error:
            await asyncio.sleep(min(error.seconds, 5) if isinstance(error, RetryAfter) else pause)
        else:
            return
