"""`yuanzhuo chat`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from yuanzhuo.config.settings import Settings

commands = typer.Typer()


@commands.command()
def chat(
    json: Annotated[bool, typer.Option("--json", help="One JSON object a line in, one a line out.")] = False,
) -> None:
    """Talk to the panel in the terminal."""
    from yuanzhuo.cli.first_start import prepare_for_chat
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.core import logs

    settings = load_settings()
    logs.configure(settings.secrets(), level="WARNING", structured=False)
    prepare_for_chat(settings)
    asyncio.run(_chat(settings, json))


async def _chat(settings: "Settings", json: bool) -> None:
    from yuanzhuo.app import open_panel
    from yuanzhuo.bot.terminal.loops import Conversation, serve_json
    from yuanzhuo.bot.terminal.platform import Terminal

    async with open_panel(settings) as panel:
        await panel.prune()
        terminal = Terminal(panel)
        await (serve_json(terminal) if json else Conversation(terminal).run())
