"""What the loopback WeCom and DingTalk share, and the real `yuanzhuo run` against either."""

import asyncio
import itertools
from types import SimpleNamespace

from aiohttp import web

from tests.support.bot_process import BotProcess


class Loopback:
    """`sent` holds the bot's messages, each with its `chat` and `text`, and perhaps a `file`."""

    def __init__(self):
        self.sent, self.lost, self.tasks, self.ids = [], [], set(), itertools.count(1)
        self.connections = 0  # that have become ready to receive

    async def __aenter__(self):
        app = web.Application(client_max_size=32 << 20)
        app.add_routes(self.routes())
        self.runner = web.AppRunner(app, shutdown_timeout=0.2)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.base = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.drop()
        await self.runner.cleanup()

    def soon(self, job):
        self.tasks.add(asyncio.create_task(job))

    def text(self, chat):
        return "\n".join(sent["text"] for sent in self.sent if sent["chat"] == chat)

    def files_sent(self):
        return [sent["file"] for sent in self.sent if "file" in sent]

    async def until(self, condition, timeout=30):
        async with asyncio.timeout(timeout):
            while not (result := condition()):
                await asyncio.sleep(0.02)
        return result

    def env(self, **more):
        """Its `settings` as variables."""
        return {
            f"YUANZHUO_{self.section}__{name}".upper(): value
            for name, value in (self.settings | more).items()
        }


class Serving(BotProcess):
    """Ready once `server` has a new connection from it."""

    def __init__(self, server, folder, env, **more):
        super().__init__(SimpleNamespace(base="http://127.0.0.1:9"), folder, env, **more)
        self.server = server

    async def start(self):
        before = self.server.connections
        await self.launch()
        await self.server.until(
            lambda: self.server.connections > before or self.process.returncode is not None, 240
        )
        assert self.process.returncode is None, self.log
