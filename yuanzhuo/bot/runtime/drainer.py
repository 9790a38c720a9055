"""Taking one chat's stored updates through the panel, in order. It does not care who schedules it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from yuanzhuo.bot.channel import Joined, Migration, Order, Recalled
from yuanzhuo.bot.runtime.backlog import PAGE, Backlog, Entry
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.fallbacks import Fallbacks
from yuanzhuo.bot.runtime.gathering import gathered, may_go_on
from yuanzhuo.bot.runtime.joining import Joiner
from yuanzhuo.bot.runtime.orders import obey
from yuanzhuo.bot.runtime.platform import ChannelPlatform
from yuanzhuo.core.language import Lang, Text, detect
from yuanzhuo.core.messages import ChatKey, Incoming, Reply
from yuanzhuo.handlers.pipeline.admit import Visit
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.handlers.pipeline.recall import forget_recalled, note_pieces
from yuanzhuo.storage import chats, inbox, outbox, timers
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_FAILED = Text(
    "处理这条消息时出错了，详情已记入日志。", "Something went wrong with this message. See the log."
)
_BETWEEN_BREATHS = 10  # silent messages never await, and other chats need the loop too


class Drainer:
    def __init__(
        self,
        panel: Panel,
        connections: Connections,
        counters: Counters,
        wake_sender: Callable[[str], None],
    ) -> None:
        self._panel = panel
        self._database = panel.services.database
        self._connections = connections
        self._fallbacks = Fallbacks(self._database)
        self._counters = counters
        self._wake_sender = wake_sender
        self._joiner = Joiner(panel.services.settings.delivery.piece_seconds)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # One busy chat goes on at each round of the loop, so that intake's waits overlap their work.
        self._breath = asyncio.Lock()
        self._backlogs: WeakValueDictionary[str, Backlog] = WeakValueDictionary()
        self._platforms = {
            channel.name: ChannelPlatform(channel, self._database, wake_sender)
            for channel in connections.all.values()
        }

    async def close(self) -> None:
        for platform in self._platforms.values():
            await platform.close()

    def serves(self, chat: str) -> bool:
        return self._connections.of(chat) is not None

    def nudge(self, chat: str) -> None:
        """More has been stored for a chat, which may be waiting for the rest of a sentence."""
        if backlog := self._backlogs.get(chat):
            backlog.arrived.set()

    async def drain(self, chat: str) -> None:
        """Handles all that was stored for `chat` before the call, if its channel is connected.

        Raises StorageUnavailableError, after which it can simply be called again.
        """
        if not (channel := self._connections.of(chat)):
            return
        async with self._locks.setdefault(chat, asyncio.Lock()):
            more, suspects = True, 0
            while more:
                self._backlogs[chat] = backlog = Backlog(self._database, chat, channel)
                limit = 1 if suspects else PAGE
                if not (loaded := await backlog.load(limit)):
                    return
                first, more = backlog.entries[0], True
                try:
                    settled = await self._work_through(chat, backlog, loaded)
                    more, suspects = loaded == limit or not settled, max(suspects - 1, 0)
                except inbox.AlreadyHandledError:
                    log.warning("Another worker has handled a turn of chat %s", chat)
                except StorageUnavailableError:
                    raise
                except Exception:
                    # Silent messages share a commit, so the culprit is found by going one at a time.
                    if suspects:
                        log.exception("A message in chat %s cannot be handled, and is skipped", chat)
                        await self._give_up(first)
                    suspects = suspects - 1 if suspects else loaded

    async def _work_through(self, chat: str, backlog: Backlog, count: int) -> bool:
        """One visit, for the first `count` entries. False if more were loaded, or are left."""
        platform = self._platforms[backlog.channel.name]
        visit = await self._panel.visit(chat, platform)
        notices = len(visit.chat.activity.said_once)
        handled = 0
        while backlog.entries and handled < count:
            entry = backlog.entries.popleft()
            handled += 1
            if isinstance(entry.event, Incoming):
                self._counters.updates_handled += await self._handle(visit, entry.event, entry, backlog) - 1
            elif isinstance(entry.event, Migration):
                await visit.close()
                await self._move(entry.event)
                visit = await self._panel.visit(chat, platform)
                visit.skip([entry.seq])
            elif isinstance(entry.event, Order):
                await visit.close()
                await obey(self._panel, chat, entry.event, platform.access.owners, [entry.seq])
                visit = await self._panel.visit(chat, platform)
            elif isinstance(entry.event, Joined):
                await self._greet(visit, platform, Incoming(ChatKey(chat), entry.event.by), entry.seq)
            elif isinstance(entry.event, Recalled):
                await visit.close()
                self._joiner.forget(chat, entry.event.message_id)
                await forget_recalled(self._panel.services, chat, entry.event.message_id)
                visit.skip([entry.seq])
            else:
                visit.skip([entry.seq])
            self._counters.updates_handled += 1
            if handled % _BETWEEN_BREATHS == 0:
                async with self._breath:
                    await asyncio.sleep(0)
        await visit.close()
        if len(visit.chat.activity.said_once) != notices:
            self._wake_sender(chat)
        return not backlog.entries

    async def _handle(self, visit: Visit, message: Incoming, entry: Entry, backlog: Backlog) -> int:
        """Says how many updates it has settled."""
        channel = backlog.channel
        recalled = message.message_id in backlog.recalled
        if recalled or (message.timer is not None and not await self._still_due(message)):
            visit.skip([entry.seq])
            return 1
        parts: list[int] = []
        if may_go_on(message):
            message, later = await gathered(message, entry, backlog)
            backlog.remove(later)
            parts = [each.seq for each in later]
        if channel.access.confirms_members and (message.private or visit.chat.activity.drawn):
            await visit.admit_member(message, self._platforms[channel.name].is_member)
        if visit.chat.allowed and message.timer is None:
            message = await channel.complete(message)
        if message.press is not None or not channel.can.buttons:
            if isinstance(read := await self._fallbacks.read(channel, message), Text):
                await visit.tell(message, read, [entry.seq, *parts])
                self._wake_sender(message.key.chat)
                return 1 + len(parts)
            message = read
        if message.quote and message.quote.message_id and not message.quote.from_panel:
            message = await self._with_own_post(message)
        if message.file and not (message.text or message.addressed) and _only_media(message):
            visit.skip([entry.seq, *parts])
            return 1 + len(parts)
        message, decision, done, earlier = await self._joiner.request(message, entry, backlog, visit.judge)
        if earlier:
            await note_pieces(self._panel.services, message, earlier)
        done += parts
        outcome = await visit.handle(message, done, decision)
        if decision is None or decision.action != "silent":
            platform = self._platforms[channel.name]
            platform.finish(message, popup=any(reply.popup for reply in outcome.replies))
            if outcome.replies:
                self._wake_sender(message.key.chat)
            # Whatever else reaches us shows that nothing is hiding it.
            if message.addressed or message.command:
                await self._say_what_is_unheard(visit, platform, message)
        return len(done)

    async def _still_due(self, timer: Incoming) -> bool:
        """A turn ahead of it in the queue may have cancelled or postponed it."""
        due = await timers.due(self._database, self._panel.services.clock())
        return any((each.chat, each.topic, each.name) == (*timer.key, timer.timer) for each in due)

    async def _with_own_post(self, message: Incoming) -> Incoming:
        """Where a quote names no author, or the chat itself, only our records tell our posts apart."""
        quote, chat = message.quote, message.key.chat
        assert quote
        by_the_chat = quote.sender is None or quote.sender.id == chat
        if by_the_chat and await outbox.delivery(self._database, chat, quote.message_id):
            return replace(message, quote=replace(quote, from_panel=True))
        return message

    async def _move(self, migration: Migration) -> None:
        if migration.old != migration.new:
            await self.drain(migration.old)
            await chats.move(self._database, migration.old, migration.new)
            self._wake_sender(migration.new)

    async def _greet(self, visit: Visit, platform: ChannelPlatform, joining: Incoming, seq: int) -> None:
        if visit.chat.allowed:
            visit.skip([seq])
            await self._say_what_is_unheard(visit, platform, joining)
        else:
            await visit.handle(joining, [seq])  # says how to get access

    async def _say_what_is_unheard(self, visit: Visit, platform: ChannelPlatform, message: Incoming) -> None:
        chat = visit.chat
        if message.private or not chat.allowed or "privacy" in chat.activity.said_once:
            return
        if notice := await self._fallbacks.hearing_notice(platform.channel, chat.id):
            visit.say_once("privacy", message.key, notice, message)

    async def _give_up(self, entry: Entry) -> None:
        self._counters.turns_failed += 1
        message = entry.event if isinstance(entry.event, Incoming) else None
        with contextlib.suppress(inbox.AlreadyHandledError):
            async with self._database.write() as connection:
                await inbox.mark_handled(connection, [entry.seq])
                if message and message.text and (message.addressed or message.command):
                    text = _FAILED.of(detect(message.text) or Lang.ZH)
                    notice = outbox.Outgoing(
                        Reply(message.key, text, reply_to=message.message_id), message.message_id
                    )
                    await outbox.enqueue(connection, [notice], time.time())


def _only_media(message: Incoming) -> bool:
    return all(file.kind != "file" for file in message.files)
