"""`yuanzhuo run`, `yuanzhuo web` and `yuanzhuo worker`."""

import asyncio
import contextlib
import gc
import signal
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.config.settings import Settings

commands = typer.Typer()


@commands.command()
def run(
    worker: Annotated[bool, typer.Option(help="Also do the turns. Without, only take in and send.")] = True,
) -> None:
    """Serve every channel that is set, until stopped."""
    asyncio.run(_run(_settings(needs_postgres=not worker), intake=True, turns=worker))


@commands.command()
def web(
    listen: Annotated[
        str | None, typer.Option(help="A port, or HOST:PORT. By default 127.0.0.1:8765.")
    ] = None,
) -> None:
    """Serve the console and the web chat alone, and print a link that signs you in."""
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.config.web import DEFAULT_LISTEN

    chosen = load_settings(web={"listen": listen} if listen else None).web
    flags = {"listen": chosen.listen if chosen.is_on else DEFAULT_LISTEN}
    asyncio.run(_run(_settings(needs_postgres=False, web=flags), intake=True, turns=True, web_alone=True))


@commands.command("worker")
def work(
    concurrency: Annotated[int | None, typer.Option(min=1, help="Chats in hand at once.")] = None,
) -> None:
    """Do turns for a `yuanzhuo run` that shares this PostgreSQL database."""
    flags = {"concurrency": concurrency} if concurrency else None
    asyncio.run(_run(_settings(needs_postgres=True, worker=flags), intake=False, turns=True))


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """Imports make many objects and next to no garbage."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


@_uncollected()
def _settings(*, needs_postgres: bool, **flags: object) -> "Settings":
    from yuanzhuo.bot.configured import openers
    from yuanzhuo.cli.first_start import prepare_for_serving
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.core import logs
    from yuanzhuo.storage.instance import refuse_if_in_use

    settings = load_settings(**flags)
    if needs_postgres and not settings.database_url:
        raise UserError(
            "Separate workers need PostgreSQL: set YUANZHUO_DATABASE_URL, or use plain yuanzhuo run."
        )
    openers(settings)  # refuses to start with none
    if not settings.database_url:
        refuse_if_in_use(settings.data_dir)
    elif not find_spec("psycopg"):
        raise UserError('PostgreSQL needs the postgres extra: pip install ".[postgres]".')
    logs.configure(settings.secrets(), level=settings.monitor.log_level)
    prepare_for_serving(settings)
    return settings


async def _run(settings: "Settings", *, intake: bool, turns: bool, web_alone: bool = False) -> None:
    from yuanzhuo.app import open_panel

    # Telegram keeps messages until it is asked. The others deliver late, or never, to a bot that is away.
    connect_first = intake and not settings.telegram.token
    async with contextlib.AsyncExitStack() as stack:
        with _uncollected():
            panel = await stack.enter_async_context(open_panel(settings))
            if turns and not connect_first:
                panel.services.catalog.load()
                panel.services.router.warm_up()  # now, so that the channels reuse the memory that this frees
            from yuanzhuo.bot.configured import openers
            from yuanzhuo.bot.runtime.processes import serve, work

            channels = [
                await stack.enter_async_context(contextlib.aclosing(opener(settings)))
                for opener in ([] if web_alone else openers(settings))
            ]
            beside = None
            if settings.web.is_on:
                from yuanzhuo.bot.web.channel import Web
                from yuanzhuo.cli.console import console

                channels.append(chat := Web(panel.services.database))
                # A service's output is its log, which is no place for a link that signs in.
                beside = partial(console, chat, prints_link=web_alone or sys.stdout.isatty())
        process = partial(serve, worker=turns, connect_first=connect_first, beside=beside) if intake else work
        await process(panel, channels, _stop_on_signals())


def _stop_on_signals() -> asyncio.Event:
    """The first signal stops the bot gently, and a second at once."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    return stop
