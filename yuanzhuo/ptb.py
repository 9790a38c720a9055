"""Mounting the panel in an existing python-telegram-bot application. Needs the `ptb` extra."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from yuanzhuo.app import open_panel
from yuanzhuo.bot.telegram.mount import AnyApplication, serving
from yuanzhuo.config.settings import load_settings

__all__ = ["mount", "mounted"]


@asynccontextmanager
async def mounted(application: AnyApplication, *, group: int = 0) -> AsyncIterator[None]:
    """The panel runs inside this block. For an application that you initialise and start yourself.

    It gets every update that no earlier handler of `group` takes. Its settings are the usual ones,
    but the token and the connection are the application's.
    """
    async with open_panel(load_settings()) as panel, serving(panel, application, group):
        yield


def mount(application: AnyApplication, *, group: int = 0) -> None:
    """Have `run_polling` or `run_webhook` start and stop the panel."""
    stack, own_init, own_stop = AsyncExitStack(), application.post_init, application.post_stop

    async def start(started: AnyApplication) -> None:
        if own_init:
            await own_init(started)
        await stack.enter_async_context(mounted(started, group=group))

    async def stop(stopped: AnyApplication) -> None:
        await stack.aclose()
        if own_stop:
            await own_stop(stopped)

    application.post_init, application.post_stop = start, stop
