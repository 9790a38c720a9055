"""The two kinds of process: the bot, and with PostgreSQL any number of workers beside it."""

import asyncio
import contextlib
import gc
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TYPE_CHECKING

from yuanzhuo.bot.channel import Channel
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.drainer import Drainer
from yuanzhuo.bot.runtime.lanes import Lanes
from yuanzhuo.bot.runtime.monitoring import monitoring
from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.llm.client import Client
from yuanzhuo.storage.instance import sole_instance

if TYPE_CHECKING:
    from yuanzhuo.storage.jobs import Signals, Topic

log = logging.getLogger(__name__)

_CONNECTING_SECONDS = 0.5  # loading would take the processor from the handshakes


async def serve(
    panel: Panel,
    channels: Sequence[Channel],
    stop: asyncio.Event,
    *,
    worker: bool = True,
    connect_first: bool = False,
    beside: "Callable[[Runtime], contextlib.AbstractAsyncContextManager[None]] | None" = None,
) -> None:
    """Take in, send, and unless `worker` is off do the turns, until `stop`. `beside` is the console.

    With `connect_first`, what handling a message needs is loaded once messages are being stored, and no
    menu is published, since that would load it.
    """
    services, settings = panel.services, panel.services.settings
    connections = Connections(channels)
    async with contextlib.AsyncExitStack() as stack:
        enter = stack.enter_async_context
        await enter(sole_instance(services.database, settings.data_dir))
        await enter(connections.connecting(stop))
        if stop.is_set():
            return
        if not connect_first:
            await _warm_up(panel, model=worker)
        signals = None if services.database.is_sqlite else _signals(panel)
        hand_over = await enter(_signalling(signals, "yuanzhuo_inbox")) if signals else None
        runtime = Runtime(panel, connections, hand_over)
        await enter(monitoring(services, runtime.counters, connections, receives=True))
        await enter(runtime.running(menu=not connect_first))
        if signals:
            await enter(signals.hearing({"yuanzhuo_outbox": runtime.sender.wake}))
            if worker:
                await enter(_working(panel, signals, runtime.drainer, stop))
        await enter(connections.receiving(runtime.intake))
        if connect_first and worker:
            stack.push_async_callback(cancel_all, [asyncio.create_task(_warm_up_later(panel))])
        if beside:
            await enter(beside(runtime))
        await connections.until(stop)
        log.info("Stopping")


async def work(panel: Panel, channels: Sequence[Channel], stop: asyncio.Event) -> None:
    """Do turns, and nothing else, until `stop` is set."""
    connections, counters = Connections(channels), Counters()
    async with connections.connecting(stop):
        if stop.is_set():
            return
        await _warm_up(panel, model=True)
        signals = _signals(panel)
        async with _signalling(signals, "yuanzhuo_outbox") as wake_sender:
            drainer = Drainer(panel, connections, counters, wake_sender)
            async with (
                monitoring(panel.services, counters, connections, receives=False),
                _working(panel, signals, drainer, stop),
            ):
                log.info("Working")
                await stop.wait()
            await drainer.close()


def _signals(panel: Panel) -> "Signals":
    from yuanzhuo.storage.jobs import Signals  # needs the postgres extra

    return Signals(panel.services.database)


@contextlib.asynccontextmanager
async def _signalling(signals: "Signals", topic: "Topic") -> AsyncIterator[Callable[[str], None]]:
    lanes = Lanes(lambda chat: signals.send(topic, chat))
    try:
        yield lanes.wake
    finally:
        await lanes.cancel()


def _working(
    panel: Panel, signals: "Signals", drainer: Drainer, stop: asyncio.Event
) -> "contextlib.AbstractAsyncContextManager[None]":
    from yuanzhuo.storage.jobs import Worker

    settings = panel.services.settings
    worker = Worker(panel.services.database, signals, drainer, settings.worker)
    # A process whose worker has crashed must not look well.
    return worker.working(settings.delivery.drain_seconds, on_crash=stop.set)


async def _warm_up_later(panel: Panel) -> None:
    await asyncio.sleep(_CONNECTING_SECONDS)
    panel.services.catalog.load()
    panel.services.router.warm_up()
    await _warm_up(panel, model=True)


async def _warm_up(panel: Panel, *, model: bool) -> None:
    if model and isinstance(client := panel.services.model, Client):
        await client.ready()  # or else the first question would wait for the SDK to load
    # What start-up built lives as long as the process; collections need not walk it again and again.
    gc.collect()
    gc.freeze()
