"""The two kinds of process: the bot, and with PostgreSQL any number of workers beside it."""

import asyncio
import contextlib
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING

from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.drainer import Drainer
from yuanzhuo.bot.runtime.lanes import Lanes
from yuanzhuo.bot.runtime.monitoring import monitoring
from yuanzhuo.bot.runtime.runtime import Service
from yuanzhuo.bot.telegram.api import Api
from yuanzhuo.bot.telegram.polling import identify
from yuanzhuo.bot.telegram.updates import Identity
from yuanzhuo.bot.telegram.webhook import receiving
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.llm.client import Client
from yuanzhuo.storage.instance import sole_instance

if TYPE_CHECKING:
    from yuanzhuo.storage.jobs import JobQueue

log = logging.getLogger(__name__)


async def serve(panel: Panel, api: Api, stop: asyncio.Event, *, worker: bool = True) -> None:
    """Take in, send, and unless `worker` is off do the turns, until `stop` is set."""
    services, settings = panel.services, panel.services.settings
    async with contextlib.AsyncExitStack() as stack:
        enter = stack.enter_async_context
        await enter(sole_instance(services.database, settings.data_dir))
        if not (me := await _identify_unless_stopped(api, stop)):
            return
        await _warm_up(panel, model=worker)
        jobs = None if services.database.is_sqlite else await enter(_open_jobs(panel))
        announcing = Lanes(jobs.announce) if jobs else None
        service = Service(panel, api, me, announcing.wake if announcing else None)
        await enter(monitoring(services, service.counters, polls=not settings.webhook.url))
        await enter(service.running())
        if jobs and announcing:
            stack.push_async_callback(announcing.cancel)
            if worker:
                await enter(_working(panel, jobs, service.drainer.drain, stop))
        if settings.webhook.url:
            await enter(receiving(api, service.intake, settings))
        log.info("Serving as @%s", me.username)
        if not (settings.telegram.owners or settings.telegram.allowed_chats):
            log.warning("Write to the bot to learn your id, then set YUANZHUO_TELEGRAM__OWNERS to it")
        await (stop.wait() if settings.webhook.url else service.poll_until(stop))
        log.info("Stopping")


async def work(panel: Panel, api: Api, stop: asyncio.Event) -> None:
    """Do turns, and nothing else, until `stop` is set."""
    if not (me := await _identify_unless_stopped(api, stop)):
        return
    counters = Counters()
    drainer = Drainer(panel, api, me, counters)
    await _warm_up(panel, model=True)
    async with (
        _open_jobs(panel) as jobs,
        monitoring(panel.services, counters, polls=False),
        _working(panel, jobs, drainer.drain, stop),
    ):
        log.info("Working")
        await stop.wait()
    await drainer.platform.close()


async def _identify_unless_stopped(api: Api, stop: asyncio.Event) -> Identity | None:
    """Where Telegram is blocked, asking takes a minute, and a signal should not wait for that."""
    asking, stopping = asyncio.create_task(identify(api)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([asking, stopping], return_when=asyncio.FIRST_COMPLETED)
        return asking.result() if asking.done() else None
    finally:
        asking.cancel()
        stopping.cancel()
        await asyncio.gather(asking, stopping, return_exceptions=True)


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
