"""The two kinds of process: the bot, and with PostgreSQL any number of workers beside it."""

import asyncio
import contextlib
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from yuanzhuo.bot.channel import Channel
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.drainer import Drainer
from yuanzhuo.bot.runtime.lanes import Lanes
from yuanzhuo.bot.runtime.monitoring import monitoring
from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.llm.client import Client
from yuanzhuo.storage.instance import sole_instance

if TYPE_CHECKING:
    from yuanzhuo.storage.jobs import JobQueue

log = logging.getLogger(__name__)


async def serve(
    panel: Panel, channels: Sequence[Channel], stop: asyncio.Event, *, worker: bool = True
) -> None:
    """Take in, send, and unless `worker` is off do the turns, until `stop` is set."""
    services, settings = panel.services, panel.services.settings
    connections = Connections(channels)
    async with contextlib.AsyncExitStack() as stack:
        enter = stack.enter_async_context
        await enter(sole_instance(services.database, settings.data_dir))
        await enter(connections.connecting(stop))
        if stop.is_set():
            return
        await _warm_up(panel, model=worker)
        jobs = None if services.database.is_sqlite else await enter(_open_jobs(panel))
        announcing = Lanes(jobs.announce) if jobs else None
        runtime = Runtime(panel, connections, announcing.wake if announcing else None)
        await enter(monitoring(services, runtime.counters, connections, receives=True))
        await enter(runtime.running())
        if jobs and announcing:
            stack.push_async_callback(announcing.cancel)
            if worker:
                await enter(_working(panel, jobs, runtime.drainer.drain, stop))
        await enter(connections.receiving(runtime.intake))
        await connections.until(stop)
        log.info("Stopping")


async def work(panel: Panel, channels: Sequence[Channel], stop: asyncio.Event) -> None:
    """Do turns, and nothing else, until `stop` is set."""
    connections, counters = Connections(channels), Counters()
    async with connections.connecting(stop):
        if stop.is_set():
            return
        drainer = Drainer(panel, connections, counters)
        await _warm_up(panel, model=True)
        async with (
            _open_jobs(panel) as jobs,
            monitoring(panel.services, counters, connections, receives=False),
            _working(panel, jobs, drainer.drain, stop),
        ):
            log.info("Working")
            await stop.wait()
        await drainer.close()


def _open_jobs(panel: Panel) -> "contextlib.AbstractAsyncContextManager[JobQueue]":
    from yuanzhuo.storage.jobs import open_jobs  # needs the postgres extra

    return open_jobs(panel.services.database)


async def _warm_up(panel: Panel, *, model: bool) -> None:
    if model and isinstance(client := panel.services.model, Client):
        await client.ready()  # or else the first question would wait for the SDK to load
    # What start-up built lives as long as the process; collections need not walk it again and again.
    gc.collect()
    gc.freeze()


@contextlib.asynccontextmanager
async def _working(
    panel: Panel, jobs: "JobQueue", drain: Callable[[str], Awaitable[None]], stop: asyncio.Event
) -> AsyncIterator[None]:
    settings = panel.services.settings
    task = asyncio.create_task(jobs.work(drain, settings.worker, settings.delivery.drain_seconds))
    task.add_done_callback(lambda _: stop.set())  # a process whose worker has crashed must not look well
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
