"""`yuanzhuo mcp`."""

import asyncio
from importlib.util import find_spec

import typer

from yuanzhuo.core.errors import UserError

commands = typer.Typer()


@commands.command()
def mcp(english: bool = typer.Option(False, "--english", help="Word the results in English.")) -> None:
    """Offer the calculators, funds and shared library to other assistants, over standard input and output."""
    if not find_spec("mcp"):
        raise UserError('This needs the extra mcp. In the checkout, run: pip install ".[mcp]"')
    from yuanzhuo.app import open_panel
    from yuanzhuo.bot.mcp_server import serve
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.core import logs
    from yuanzhuo.core.language import Lang

    settings = load_settings()
    logs.configure(settings.secrets(), level="WARNING", structured=False)

    async def run() -> None:
        async with open_panel(settings) as panel:
            await serve(panel.services, Lang.EN if english else Lang.ZH)

    asyncio.run(run())
