"""`/health` and Prometheus's `/metrics`. Neither names a chat or holds a message."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.http_server import listening
from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage.backlogs import Queue, backlogs
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_DATABASE_SECONDS = 3


class Monitor:
    def __init__(
        self, services: Services, counters: Counters, connections: Connections, *, receives: bool
    ) -> None:
        self._services = services
        self._counters = counters
        self._connections = connections
        self._receives = receives
        self._queues: dict[str, Queue] = {}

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
        from yuanzhuo.bot.runtime.metrics import Reading

        await self._read_queues()
        body, kind = Reading(self._counters, self._services.model_counts, self._queues).page()
        return web.Response(body=body, headers={"Content-Type": kind})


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
