"""The channels of one process: which one a chat belongs to, and keeping each up without the others."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from yuanzhuo.bot.channel import Channel, ChannelError, Inlet, Offline, asked_pause, prefix_of
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.retrying import Backoff
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_STEADY_SECONDS = 30  # a connection that lasted this long starts its back-off afresh


class Connections:
    def __init__(self, channels: Sequence[Channel]) -> None:
        self.all = {channel.access.prefix: channel for channel in channels}
        self._ready = {prefix: asyncio.Event() for prefix in self.all}
        self._any_ready = asyncio.Event()
        self._down: set[str] = set()  # names
        self._stopped: list[UserError] = []
        self._all_stopped = asyncio.Event()

    def of(self, chat: str) -> Channel | None:
        """None while the chat's channel is not connected, or is not set: its work stays stored."""
        ready = self._ready.get(prefix := prefix_of(chat))
        return self.all[prefix] if ready and ready.is_set() else None

    async def ready(self, channel: Channel) -> None:
        await self._ready[channel.access.prefix].wait()

    def health(self, *, receives: bool) -> list[dict[str, bool]]:
        """Each channel's checks."""
        return [
            {channel.name: False}
            if channel.name in self._down or not self._ready[prefix].is_set()
            else (channel.health() if receives else {})
            for prefix, channel in self.all.items()
        ]

    @contextlib.asynccontextmanager
    async def connecting(self, stop: asyncio.Event) -> AsyncIterator[None]:
        """Entered when the first is connected or `stop` is set; the rest go on trying meanwhile."""
        async with self._for_each(self._connect):
            await self.until(stop, self._any_ready)
            yield

    def receiving(self, inlet: Inlet) -> "contextlib.AbstractAsyncContextManager[None]":
        return self._for_each(lambda channel: self._receive(channel, inlet))

    async def until(self, *events: asyncio.Event) -> None:
        """Waits for one of the events. Raises a channel's UserError if none is left to serve."""
        waits = [asyncio.create_task(event.wait()) for event in (*events, self._all_stopped)]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
        if self._all_stopped.is_set():
            raise self._stopped[-1]

    @contextlib.asynccontextmanager
    async def _for_each(self, job: Callable[[Channel], Awaitable[None]]) -> AsyncIterator[None]:
        async def run(channel: Channel) -> None:
            try:
                await job(channel)
            except UserError as error:
                self._down.add(channel.name)
                self._stopped.append(error)
                if len(self._stopped) == len(self.all):
                    self._all_stopped.set()
                else:
                    log.error("The channel %s has stopped. %s", channel.name, error)

        tasks = [asyncio.create_task(run(channel)) for channel in self.all.values()]
        try:
            yield
        finally:
            await cancel_all(tasks)

    async def _connect(self, channel: Channel) -> None:
        backoff = Backoff()
        while True:
            try:
                await channel.connect()
                break
            except Exception as error:
                await self._outlast(channel, error, backoff)
        self._ready[channel.access.prefix].set()
        self._any_ready.set()

    async def _receive(self, channel: Channel, inlet: Inlet) -> None:
        await self.ready(channel)
        backoff = Backoff()
        while True:
            began = time.monotonic()
            try:
                await channel.receive(inlet)
                cause: Exception = ChannelError("the connection was closed")
            except Exception as error:
                cause = error
            if time.monotonic() - began > _STEADY_SECONDS:
                backoff.reset()
            inlet.report(well=False)
            await self._outlast(channel, cause, backoff)

    async def _outlast(self, channel: Channel, error: Exception, backoff: Backoff) -> None:
        """Pauses before another try, or raises what only the host can mend."""
        if isinstance(error, UserError) and not (isinstance(error, Offline) and len(self.all) > 1):
            raise error
        expected = isinstance(error, ChannelError | Offline | StorageUnavailableError)
        log.warning(
            "The channel %s is down, and will be retried: %s",
            channel.name,
            error,
            exc_info=None if expected else error,
        )
        self._down.add(channel.name)
        await backoff.wait(asked_pause(error))
        self._down.discard(channel.name)
