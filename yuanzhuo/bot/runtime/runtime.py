"""The running bot: intake, a drain for each chat with work, the sender, and the chores between them."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from yuanzhuo.bot.channel import Channel
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.drainer import Drainer
from yuanzhuo.bot.runtime.fallbacks import PRESSERS
from yuanzhuo.bot.runtime.intake import Intake
from yuanzhuo.bot.runtime.lanes import Lanes
from yuanzhuo.bot.runtime.sender import Sender
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.storage import inbox, records, timers
from yuanzhuo.storage.database import StorageUnavailableError, outlasting_outages

log = logging.getLogger(__name__)

_TICK_SECONDS = 1
_PRUNE_SECONDS = 3600


class Runtime:
    """Updates enter through `intake.store`, from a channel's `receive` or from anywhere else.

    `hand_over(chat)` replaces this process's own drains with someone else's, such as the workers'.
    """

    def __init__(
        self, panel: Panel, connections: Connections, hand_over: Callable[[str], None] | None = None
    ) -> None:
        self.panel = panel
        self.connections = connections
        self._database = panel.services.database
        self._settings = panel.services.settings.delivery
        self._wake = hand_over or self._drain_here
        self.counters = Counters()
        self.intake = Intake(self._database, self._wake, self.counters, for_workers=hand_over is not None)
        self.sender = Sender(connections, self._database, self.counters, self.intake.store_migration)
        self.drainer = Drainer(panel, connections, self.counters, self.sender.wake)
        self.drains = Lanes(self.drainer.drain)

    @contextlib.asynccontextmanager
    async def running(self, *, menu: bool = True) -> AsyncIterator[None]:
        """Takes up what the last process left. On the way out, finishes what is in hand if there is time."""
        with contextlib.suppress(StorageUnavailableError):  # the chores report it, and /health must come up
            await self.sender.resume()
        chores = [
            asyncio.create_task(_every(_TICK_SECONDS, self.sender.sweep)),
            asyncio.create_task(_every(_TICK_SECONDS, self._wake_timers)),
            asyncio.create_task(_every(_PRUNE_SECONDS, self._prune)),
        ]
        chores += [asyncio.create_task(self._take_up(c, menu=menu)) for c in self.connections.all.values()]
        try:
            yield
        finally:
            await cancel_all(chores)
            await self._wind_down()

    async def idle(self) -> None:
        """Until all that has been handed on is handled and sent."""
        lanes = (self.drains, self.sender.messages, self.sender.popups)
        while any(each.busy for each in lanes):
            for each in lanes:
                await each.idle()

    def _drain_here(self, chat: str) -> None:
        self.drainer.nudge(chat)
        self.drains.wake(chat)

    async def _take_up(self, channel: Channel, *, menu: bool) -> None:
        await self.connections.ready(channel)
        for chat in await outlasting_outages(lambda: inbox.waiting_chats(self._database)):
            if self.connections.of(chat) is channel:
                self._wake(chat)
        if menu:
            await channel.publish_menu(self.panel.services.catalog.menu)

    async def _wake_timers(self) -> None:
        due = await timers.due(self._database, self.panel.services.clock())
        # The terminal's chats share the database, and keep their own time.
        if ours := [timer for timer in due if self.connections.of(timer.chat)]:
            await self.intake.store_timers(ours)

    async def _prune(self) -> None:
        await inbox.prune(self._database, self.panel.services.clock())
        await records.prune(self._database, PRESSERS, self.panel.services.clock() - inbox.REMEMBER_SECONDS)
        await self.panel.prune()

    async def _wind_down(self) -> None:
        self.intake.release()
        try:
            with contextlib.suppress(StorageUnavailableError):
                await self.sender.sweep()
            await asyncio.wait_for(self.idle(), self._settings.drain_seconds)
        except TimeoutError:
            log.warning("Stopping with work left; it is stored, and the next start takes it up")
        finally:
            for lanes in (self.drains, self.sender.messages, self.sender.popups):
                await lanes.cancel()
            await self.drainer.close()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except StorageUnavailableError as error:
            log.warning("The database is unavailable (%s)", error)
            await asyncio.sleep(_TICK_SECONDS)
        except Exception:
            log.exception("A periodic chore failed")
        await asyncio.sleep(seconds)
