"""Putting the console beside a running bot."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from functools import partial

from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.bot.web.channel import Web
from yuanzhuo.config.settings import Settings
from yuanzhuo.console.running_bot import RunningBot
from yuanzhuo.console.server import serving


async def _channels(settings: Settings) -> list[tuple[str, str, str]]:
    from yuanzhuo.cli.checks import channel_findings

    return [finding async for finding in channel_findings(settings, remove_webhook=False)]


async def doctor(settings: Settings, thorough: bool) -> AsyncGenerator[tuple[str, str, str]]:
    """Unless `thorough`, the model gets a single call."""
    from yuanzhuo.cli.model_checks import model_findings

    # In a thread, since these checks load SDKs and wait on the bot's own lock, and no chat should wait too.
    for finding in await asyncio.to_thread(lambda: asyncio.run(_channels(settings))):
        yield finding
    async with contextlib.aclosing(model_findings(settings)) as findings:
        async for found in findings:
            yield found
            if not thorough:
                break


@contextlib.asynccontextmanager
async def console(channel: Web, runtime: Runtime, *, prints_link: bool) -> AsyncIterator[None]:
    async with serving(
        RunningBot(runtime, channel), partial(doctor, runtime.panel.services.settings)
    ) as link:
        if prints_link:
            print(f"打开这个链接即可登录 Open this link to sign in:\n\n    {link}\n", flush=True)
        yield
