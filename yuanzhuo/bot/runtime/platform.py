"""A channel as the handlers see it during a turn: rights, files, and signs of work."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from yuanzhuo.bot.channel import Channel, ChannelError, RetryAfter
from yuanzhuo.bot.runtime.sender import answer_press
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming, Reply, Upload
from yuanzhuo.storage import outbox
from yuanzhuo.storage.database import Database

log = logging.getLogger(__name__)

_TYPING_SECONDS = 4.5  # the sign lasts for five
_DRAFT_SECONDS = 1.0
_PROGRESS_SECONDS = 5.0


@dataclass
class _Work:
    """A chat has one turn at a time, so one of these."""

    finished: asyncio.Event = field(default_factory=asyncio.Event)
    drafting: asyncio.Task[None] | None = None
    next_draft_at: float = 0


class ChannelPlatform:
    uses_outbox = True

    def __init__(self, channel: Channel, database: Database, wake_sender: Callable[[str], None]) -> None:
        self.channel = channel
        self.access = channel.access
        self._database = database
        self._wake_sender = wake_sender
        self._work: dict[str, _Work] = {}
        self._progress_at: dict[str, float] = {}
        self._acknowledged: set[str] = set()  # presses whose turn is still running
        self._errands: set[asyncio.Task[None]] = set()

    async def is_admin(self, incoming: Incoming) -> bool:
        return await self.channel.is_admin(incoming)

    async def is_member(self, chat: str, member: str) -> bool:
        try:
            return await self.channel.is_member(chat, member)
        except ChannelError as error:
            log.warning("The members of chat %s are not known: %s", chat, error)
            raise UserError(str(error)) from None

    async def download(self, upload: Upload) -> bytes:
        return await self.channel.download(upload)

    @contextlib.asynccontextmanager
    async def working(self, incoming: Incoming) -> AsyncIterator[None]:
        chat = incoming.key.chat
        if chat in self._work:
            yield
            return
        self._work[chat] = work = _Work()
        self._errand(self._keep_typing(incoming, work))
        try:
            yield
        finally:
            del self._work[chat]
            work.finished.set()
            if work.drafting:  # a draft that overtook the answer would linger beneath it
                await asyncio.wait([work.drafting], timeout=_DRAFT_SECONDS)

    async def _keep_typing(self, incoming: Incoming, work: _Work) -> None:
        if incoming.press is not None and self.channel.can.popups:
            self._errand(self._acknowledge_if_slow(incoming, work))
        while self.channel.can.typing:
            pause = await _try(self.channel.show_typing(incoming))
            if await _ends_within(work, max(pause, _TYPING_SECONDS)):
                return

    async def _acknowledge_if_slow(self, press: Incoming, work: _Work) -> None:
        """A press can be answered once, so a quick turn keeps the chance to show a pop-up."""
        if not await _ends_within(work, 1) and press.message_id not in self._acknowledged:
            self._acknowledged.add(press.message_id)
            await answer_press(self.channel, press.message_id)

    def finish(self, incoming: Incoming, *, popup: bool) -> None:
        """The turn is committed. A press that gets no pop-up still has to stop spinning."""
        self._progress_at.pop(incoming.key.chat, None)
        spinning = incoming.press is not None and self.channel.can.popups
        if spinning and not popup and incoming.message_id not in self._acknowledged:
            self._errand(answer_press(self.channel, incoming.message_id))
        self._acknowledged.discard(incoming.message_id)

    def streams(self, incoming: Incoming) -> bool:
        return self.channel.streams(incoming)

    async def draft(self, incoming: Incoming, text: str) -> None:
        work = self._work.get(incoming.key.chat)
        if work and self.streams(incoming) and time.monotonic() >= work.next_draft_at:
            work.next_draft_at = float("inf")
            work.drafting = self._errand(self._send_draft(incoming, text, work))

    async def _send_draft(self, incoming: Incoming, text: str, work: _Work) -> None:
        pause = await _try(self.channel.draft(incoming, text))
        work.next_draft_at = time.monotonic() + max(pause, _DRAFT_SECONDS)

    async def progress(self, incoming: Incoming, text: str) -> None:
        """Through the outbox, because a line and its edits count against the chat's rate."""
        chat, now = incoming.key.chat, time.time()
        if text.strip() and now - self._progress_at.get(chat, 0) >= _PROGRESS_SECONDS:
            self._progress_at[chat] = now
            line = outbox.Outgoing(Reply(incoming.key, text), incoming.message_id, "progress")
            async with self._database.write() as connection:
                await outbox.enqueue(connection, [line], now)
            self._wake_sender(chat)

    async def close(self) -> None:
        if self._errands:
            _, late = await asyncio.wait(self._errands, timeout=1)
            for task in late:
                task.cancel()

    def _errand(self, errand: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._errands.discard)
        return task


async def _try(call: Awaitable[None]) -> float:
    """For a call that nothing depends on. Gives the seconds for which the platform wants no more."""
    try:
        await call
    except ChannelError as error:
        return error.seconds if isinstance(error, RetryAfter) else 0
    return 0


async def _ends_within(work: _Work, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(work.finished.wait(), seconds)
    return work.finished.is_set()
