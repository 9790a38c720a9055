"""`yuanzhuo doctor`."""

import asyncio
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def doctor(
    remove_webhook: Annotated[
        bool, typer.Option("--remove-webhook", help="Delete the bot's webhook, keeping waiting updates.")
    ] = False,
) -> None:
    """Check the token, privacy mode, webhook, model, database and profiles, and say how to fix each."""
    if not asyncio.run(_report(remove_webhook)):
        raise typer.Exit(1)


async def _report(remove_webhook: bool) -> bool:
    from yuanzhuo.cli.checks import findings
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.core import logs

    settings = load_settings()
    # The log is where a provider's own words about a failure appear.
    logs.configure(settings.secrets(), level="WARNING", structured=False)
    well = True
    async for verdict, subject, detail in findings(settings, remove_webhook):
        print(logs.blanked(f"{verdict:<4} {subject}: {detail}", settings.secrets()), flush=True)
        well &= verdict != "FAIL"
    return well
