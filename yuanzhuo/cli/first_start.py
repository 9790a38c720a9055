"""A first start has to learn the router and create the database. A child process can take either on."""

import asyncio
import contextlib
import gc
import multiprocessing
import sys
from collections.abc import Callable, Iterator
from importlib import import_module

from yuanzhuo.app import build_router, open_library, open_panel, read_roster
from yuanzhuo.config.settings import Settings


def _is_first(settings: Settings) -> bool:
    return not any(settings.cache_dir.glob("router-*"))


def _quietly(job: Callable[[Settings], object], settings: Settings) -> None:
    gc.disable()  # the child is short-lived
    with contextlib.suppress(Exception):  # the parent meets the same error, and reports it
        job(settings)


@contextlib.contextmanager
def _aside(job: Callable[[Settings], object], settings: Settings) -> Iterator[None]:
    """Called before any thread or event loop exists, which is what makes forking safe."""
    process = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn").Process  # type: ignore[attr-defined]
    child = process(target=_quietly, args=(job, settings), daemon=True)
    child.start()
    yield
    child.join()


async def _open(settings: Settings) -> None:
    async with open_panel(settings) as panel:
        await panel.services.library.documents()


def _open_once(settings: Settings) -> None:
    asyncio.run(_open(settings))


def prepare_for_chat(settings: Settings) -> None:
    """A person is waiting, so the router is learned on one core while the other loads the rest."""

    async def load_the_rest() -> None:
        from yuanzhuo.handlers.features import shipped_features
        from yuanzhuo.routing.keywords.cues import read_cues

        shipped_features()
        # What the first question would otherwise wait for.
        import_module("yuanzhuo.handlers.features.reits.calc.starting")
        read_cues("")
        async with open_library(settings) as library:
            await library.search(read_roster(settings).panel.subject)

    if _is_first(settings):
        with _aside(build_router, settings):
            asyncio.run(load_the_rest())


def prepare_for_serving(settings: Settings) -> None:
    """Both jobs import much that a bot would then hold for months."""
    if _is_first(settings) or not (settings.database_url or any(settings.data_dir.glob("*.db"))):
        with _aside(_open_once, settings):
            import_module("yuanzhuo.bot.runtime.processes")  # meanwhile, on the other core
