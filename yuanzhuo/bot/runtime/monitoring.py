"""`/health` and Prometheus's `/metrics`. Neither names a chat or holds a message."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.http_server import listening
from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage.backlogs import Queue, backlogs
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_DATABASE_SECONDS = 3


class Monitor(Collector):
    def __init__(
        self, services: Services, counters: Counters, connections: Connections, *, receives: bool
    ) -> None:
        self._services = services
        self._counters = counters
        self._connections = connections
        self._receives = receives
        self._queues: dict[str, Queue] = {}
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    async def _read_queues(self) -> str | None:
        """Gives what is wrong with the database, if anything."""
        self._queues = {}
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                self._queues = await backlogs(self._services.database)
                await self._services.database.check()
        except (StorageUnavailableError, TimeoutError) as error:
            return getattr(error, "remedy", "") or "The database does not answer: run yuanzhuo doctor."
        return None

    async def health(self, _: web.Request) -> web.Response:
        remedy = await self._read_queues()
        channels = self._connections.health(receives=self._receives)
        checks = {"database": not remedy} | {k: v for each in channels for k, v in each.items()}
        # A restart for one channel's sake would interrupt the others.
        serving = checks["database"] and any(all(each.values()) for each in channels)
        status = "ok" if all(checks.values()) else "degraded" if serving else "failing"
        body = {"status": status, **checks} | ({"remedy": remedy} if remedy else {})
        return web.json_response(body, status=200 if serving else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        await self._read_queues()
        return web.Response(
            body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    def collect(self) -> Iterator[Metric]:
        counts = asdict(self._counters)
        yield GaugeMetricFamily(
            "yuanzhuo_last_poll_timestamp_seconds", "last poll", counts.pop("last_poll_at")
        )
        for name, count in {**counts, **self._services.model_counts}.items():
            yield CounterMetricFamily(f"yuanzhuo_{name}", name.replace("_", " "), count)
        for name, (waiting, oldest_at) in self._queues.items():
            yield GaugeMetricFamily(f"yuanzhuo_{name}_waiting", f"rows waiting in the {name}", waiting)
            age = time.time() - oldest_at if oldest_at else 0
            yield GaugeMetricFamily(f"yuanzhuo_{name}_oldest_seconds", f"longest wait in the {name}", age)


@asynccontextmanager
async def monitoring(
    services: Services, counters: Counters, connections: Connections, *, receives: bool
) -> AsyncIterator[None]:
    settings = services.settings.monitor
    monitor, app = Monitor(services, counters, connections, receives=receives), web.Application()
    app.add_routes([web.get("/health", monitor.health), web.get("/metrics", monitor.metrics)])
    async with AsyncExitStack() as stack:
        try:
            if settings.listen != "off":
                await stack.enter_async_context(listening(app, settings.listen, "YUANZHUO_MONITOR__LISTEN"))
        except UserError as error:
            # Several processes on one machine cannot all have the default port.
            if "listen" in settings.model_fields_set:
                raise
            log.warning("No health or metrics endpoint. %s", error)
        yield
