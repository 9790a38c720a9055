"""The only place where the parts are wired together. Each opener imports just what it needs."""

import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from yuanzhuo.config.roster import Roster, load_roster
from yuanzhuo.config.settings import Settings
from yuanzhuo.llm.client import Client, connect, connect_embedder

if TYPE_CHECKING:
    from yuanzhuo.core.language import Text
    from yuanzhuo.handlers.pipeline.panel import Panel
    from yuanzhuo.library.documents import Entry
    from yuanzhuo.library.library import Library
    from yuanzhuo.routing.router import Router
    from yuanzhuo.storage.database import Database

log = logging.getLogger(__name__)


def open_storage(settings: Settings) -> "AbstractAsyncContextManager[Database]":
    from yuanzhuo.storage.database import open_database

    url = settings.database_url
    return open_database(settings.data_dir, url.get_secret_value() if url else None)


def read_roster(settings: Settings) -> Roster:
    return load_roster(settings.panel_folder, settings.data_dir / "agents")


def build_router(settings: Settings) -> "Router":
    from yuanzhuo.routing.router import Router

    return Router(read_roster(settings), settings.cache_dir)


def _closing(stack: AsyncExitStack, client: Client | None) -> Client | None:
    if client:
        stack.push_async_callback(client.close)
    return client


def _library(settings: Settings, database: "Database", stack: AsyncExitStack) -> "Library":
    from yuanzhuo.library.library import Library

    shipped = settings.panel_folder / "library"
    embedder = _closing(stack, connect_embedder(settings.llm))

    async def keep_figures(entry: "Entry", data: bytes) -> "Text | None":
        from yuanzhuo.handlers.features import listed_by

        if "reits" not in listed_by(read_roster(settings)):
            return None
        from yuanzhuo.handlers.features.reits.funds import keeping

        return await keeping.keep_figures(database, entry, data)

    return Library(database, embedder, shipped if shipped.is_dir() else None, keep_figures)


@asynccontextmanager
async def open_library(settings: Settings) -> AsyncIterator["Library"]:
    async with open_storage(settings) as database, AsyncExitStack() as stack:
        yield _library(settings, database, stack)


@asynccontextmanager
async def open_panel(settings: Settings, clock: Callable[[], float] = time.time) -> AsyncIterator["Panel"]:
    from yuanzhuo.handlers.features import features_of
    from yuanzhuo.handlers.pipeline.panel import Panel
    from yuanzhuo.handlers.turn.feature import Catalog
    from yuanzhuo.handlers.turn.services import Services

    router = build_router(settings)
    catalog = Catalog(lambda: features_of(router.roster))
    if settings.panel_dir:  # a misspelt feature of the host's own panel stops the start
        catalog.load()
    for name, server in settings.mcp_servers.items():
        if unknown := ", ".join(sorted(server.tools.keys() - router.roster.agents.keys())):
            log.warning("mcp_servers.%s.tools names %s, which is no id of the panel's agents", name, unknown)
    async with open_storage(settings) as database, AsyncExitStack() as stack:
        services = Services(
            settings=settings,
            database=database,
            router=router,
            library=_library(settings, database, stack),
            catalog=catalog,
            model=_closing(stack, connect(settings.llm)),
            gemini=_closing(stack, connect(settings.gemini)),
            clock=clock,
        )
        async with services.traffic.storing(database, settings.chat):
            yield Panel(services)
