"""The bot that the console stands beside, which every route reaches as `request.app[BOT]`."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from aiohttp import web

from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.bot.web.channel import Web
from yuanzhuo.handlers.turn.services import Services


@dataclass
class RunningBot:
    runtime: Runtime
    channel: Web
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @property
    def services(self) -> Services:
        return self.runtime.panel.services

    def turn_in(self, chat: str) -> asyncio.Lock:
        """The queue of a chat that no channel of this process serves."""
        return self._locks.setdefault(chat, asyncio.Lock())


BOT = web.AppKey("bot", RunningBot)
