"""The whole bot inside the test's own process, polling a `BotApi`."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from tests.support.bot_api import GROUP, OWNER, TOKEN
from yuanzhuo.app import open_panel
from yuanzhuo.bot.runtime.runtime import Service
from yuanzhuo.bot.telegram.polling import identify
from yuanzhuo.config.settings import load_settings

UNPACED = {"chat_per_second": 1000, "group_per_minute": 1000, "bot_per_second": 1000}


@asynccontextmanager
async def running_bot(server, chats=(GROUP,), delivery=None, telegram=None, **sections):
    """Gives the Service. Keywords are sections of the settings, such as `llm=model.settings`."""
    from yuanzhuo.bot.telegram.aiogram_api import AiogramApi

    access = {"token": TOKEN, "api_base": server.base, "owners": [OWNER], "allowed_chats": list(chats)}
    delivery = UNPACED | {"drain_seconds": 2} | (delivery or {})
    settings = load_settings(telegram=access | (telegram or {}), delivery=delivery, **sections)
    async with aclosing(AiogramApi(settings.telegram)) as api, open_panel(settings) as panel:
        service, stop = Service(panel, api, await identify(api)), asyncio.Event()
        async with service.running():
            polling = asyncio.create_task(service.poll_until(stop))
            try:
                yield service
            finally:
                stop.set()
                await polling


async def settled(server, service):
    """Waits until all that was said has been handled, and any reply sent."""
    await server.acknowledged()
    await asyncio.wait_for(service.idle(), 60)
