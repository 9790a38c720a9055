"""Serving through somebody's python-telegram-bot application, with its token and its connection."""

import asyncio
import contextlib
import warnings
from collections.abc import AsyncIterator, Iterator
from datetime import timedelta
from typing import Any

from telegram import Bot, InputFile, Update, error
from telegram.ext import Application, TypeHandler

from yuanzhuo.bot import channel
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.bot.telegram import api
from yuanzhuo.bot.telegram.channel import Telegram
from yuanzhuo.bot.telegram.updates import Identity, arrivals
from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.storage.database import outlasting_outages
from yuanzhuo.storage.instance import sole_instance

AnyApplication = Application[Any, Any, Any, Any, Any, Any]

_SECONDS = 60
# BadRequest is a kind of NetworkError there, so it comes before the catch-all.
_ERRORS: tuple[tuple[type[error.TelegramError], type[channel.ChannelError]], ...] = (
    (error.InvalidToken, api.BadToken),
    (error.Forbidden, channel.Forbidden),
    (error.Conflict, api.Conflict),
    (error.BadRequest, channel.Rejected),
    (error.EndPointNotFound, channel.Rejected),
    (error.TelegramError, channel.Unreachable),
)


class PtbApi:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # Raw calls are the point here: what is sent is already Bot API JSON.
        warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")

    @contextlib.contextmanager
    def _our_errors(self) -> Iterator[None]:
        try:
            yield
        except error.RetryAfter as failure:
            wait = failure.retry_after
            raise channel.RetryAfter(wait.total_seconds() if isinstance(wait, timedelta) else wait) from None
        except error.ChatMigrated as failure:
            raise channel.Moved(str(failure.new_chat_id)) from None
        except error.TelegramError as failure:
            ours = next(ours for theirs, ours in _ERRORS if isinstance(failure, theirs))
            # It capitalises Telegram's words, which are matched in lower case.
            raise ours(failure.message.replace(self._bot.token, "***").lower()) from None

    async def call(
        self, method: str, params: channel.Json | None = None, *, seconds: float | None = None
    ) -> Any:
        sent = {
            name: InputFile(value.data, value.name) if isinstance(value, Attachment) else value
            for name, value in (params or {}).items()
        }
        wait = seconds or _SECONDS
        with self._our_errors():
            return await self._bot.do_api_request(method, sent, read_timeout=wait, write_timeout=wait)

    async def fetch(self, file_path: str, limit: int) -> bytes:
        with self._our_errors():
            url = f"{self._bot.base_file_url}/{file_path}"
            return await self._bot.request.retrieve(url, read_timeout=_SECONDS)

    async def aclose(self) -> None:
        """The connection is the application's."""


@contextlib.asynccontextmanager
async def serving(panel: Panel, application: AnyApplication, group: int) -> AsyncIterator[None]:
    settings = panel.services.settings
    telegram = Telegram(PtbApi(application.bot), settings)
    connections = Connections([telegram])
    async with (
        sole_instance(panel.services.database, settings.data_dir),
        connections.connecting(asyncio.Event()),
    ):
        runtime = Runtime(panel, connections)
        async with runtime.running(menu=False):
            with _feeding(application, telegram.me, runtime.intake, group):
                yield


@contextlib.contextmanager
def _feeding(application: AnyApplication, me: Identity, inlet: channel.Inlet, group: int) -> Iterator[None]:
    """Last in its group, so that whatever the application handles itself never reaches the panel."""

    async def store(update: Update, _: object) -> None:
        # Telegram has been told that it arrived, so it is not dropped.
        await outlasting_outages(lambda: inlet.store(arrivals([update.to_dict()], me)))

    handler: TypeHandler[Update, Any, None] = TypeHandler(Update, store)
    application.add_handler(handler, group)
    try:
        yield
    finally:
        application.remove_handler(handler, group)
