"""The console inside the test's own process, and a client that holds its token."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from functools import partial

import aiohttp

from tests.support.running_bot import UNPACED
from yuanzhuo.app import open_panel
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.bot.web.channel import Web
from yuanzhuo.cli.console import doctor
from yuanzhuo.config.settings import load_settings
from yuanzhuo.console.running_bot import RunningBot
from yuanzhuo.console.server import serving

TOKEN = "a-token-for-the-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


class Console:
    def __init__(self, bot, link, session):
        self.bot, self.link, self.session = bot, link, session
        self.base = link.partition("/login")[0]

    async def request(self, method, path, headers=BEARER, **more):
        async with self.session.request(
            method, self.base + path, headers=headers, allow_redirects=False, **more
        ) as response:
            response.data = await response.read()
            return response

    async def json(self, method, path, status=200, **more):
        response = await self.request(method, path, **more)
        assert response.status == status, response.data
        return await response.json()

    async def get(self, path, **params):
        return await self.json("GET", path, params=params)

    async def post(self, path, status=200, **fields):
        return await self.json("POST", path, status, json=fields)

    async def change(self, chat, action, status=200, **fields):
        return await self.post("/api/chats/change", status, chat=chat, action=action, **fields)

    async def upload(self, name, data, status=200):
        return await self.json("POST", "/api/library", status, params={"name": name}, data=data)

    async def say(self, text, conversation="one", file=None, **fields):
        """Gives the conversation's posts once all is answered."""
        form = aiohttp.FormData({"text": text, "id": secrets.token_hex(4)} | fields, quote_fields=False)
        if file:
            form.add_field("file", file[1], filename=file[0])
        await self.json("POST", f"/api/conversations/{conversation}/messages", data=form)
        return await self.posts(conversation)

    async def posts(self, conversation="one"):
        await asyncio.wait_for(self.bot.runtime.idle(), 60)
        return (await self.get(f"/api/conversations/{conversation}"))["posts"]


@asynccontextmanager
async def running_console(*stages, web=None, **sections):
    """Beside the web chat, it serves the channels of these stages: see tests/bot/stages."""
    for stage in stages:
        sections |= stage.sections
    settings = load_settings(
        web={"listen": "127.0.0.1:0", "token": TOKEN} | (web or {}),
        delivery=UNPACED | {"drain_seconds": 2, "piece_seconds": 0},
        **sections,
    )
    async with open_panel(settings) as panel:
        chat, others = Web(panel.services.database), [stage.channel(settings) for stage in stages]
        connections = Connections([chat, *others])
        bot = RunningBot(runtime := Runtime(panel, connections), chat)
        try:
            async with (
                connections.connecting(asyncio.Event()),
                runtime.running(),
                connections.receiving(runtime.intake),
                serving(bot, partial(doctor, settings)) as link,
                aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session,
            ):
                yield Console(bot, link, session)
        finally:
            for channel in others:
                await channel.aclose()
