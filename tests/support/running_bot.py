"""The whole bot inside the test's own process, polling a `BotApi`."""

import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from tests.support.bot_api import GROUP, OWNER, TOKEN
from yuanzhuo.app import open_panel
from yuanzhuo.bot.configured import openers
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.config.settings import load_settings

UNPACED = {"chat_per_second": 1000, "group_per_minute": 1000, "bot_per_second": 1000}


@asynccontextmanager
async def running_bot(server, chats=(GROUP,), delivery=None, telegram=None, **sections):
    """Gives the Runtime. Keywords are sections of the settings, such as `llm=model.settings`."""
    access = {"token": TOKEN, "api_base": server.base, "owners": [OWNER], "allowed_chats": list(chats)}
    delivery = UNPACED | {"drain_seconds": 2} | (delivery or {})
    settings = load_settings(telegram=access | (telegram or {}), delivery=delivery, **sections)
    async with running_channels(settings, [opener(settings) for opener in openers(settings)]) as runtime:
        yield runtime


@asynccontextmanager
async def running_channels(settings, channels):
    connections = Connections(channels)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        for channel in channels:
            await enter(aclosing(channel))
        runtime = Runtime(await enter(open_panel(settings)), connections)
        await enter(connections.connecting(asyncio.Event()))
        await enter(runtime.running())
        await enter(connections.receiving(runtime.intake))
        yield runtime


async def settled(server, runtime):
    """Waits until all that was said has been handled, and any reply sent."""
    await server.acknowledged()
    await asyncio.wait_for(runtime.idle(), 60)


def running_on(*stages, **sections):
    """The bot on the channels of these stages: see tests/bot/stages."""
    for stage in stages:
        sections |= stage.sections
    settings = load_settings(delivery=UNPACED | {"drain_seconds": 2, "piece_seconds": 0}, **sections)
    return running_channels(settings, [stage.channel(settings) for stage in stages])
