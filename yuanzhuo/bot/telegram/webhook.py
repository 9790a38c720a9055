"""Receiving by webhook. As with polling, an update is acknowledged only once it is stored."""

import hashlib
import hmac
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from yuanzhuo.bot.channel import Inlet, Rejected
from yuanzhuo.bot.runtime.http_server import listening
from yuanzhuo.bot.telegram.api import Api
from yuanzhuo.bot.telegram.polling import call_at_start
from yuanzhuo.bot.telegram.updates import ALLOWED_UPDATES, Identity, arrivals
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def _secret(settings: Settings) -> str:
    if settings.webhook.secret:
        return settings.webhook.secret.get_secret_value()
    assert settings.telegram.token
    return hashlib.sha256(f"webhook {settings.telegram.token.get_secret_value()}".encode()).hexdigest()


@asynccontextmanager
async def receiving(api: Api, me: Identity, inlet: Inlet, settings: Settings) -> AsyncIterator[None]:
    """The webhook stays set afterwards, so Telegram keeps what arrives until the next start."""
    secret = _secret(settings)

    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "")
        if not (given.isascii() and hmac.compare_digest(given, secret)):
            return web.Response(status=401)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not isinstance(update, dict):
            return web.Response(status=400, text="expected one update as a JSON object")
        try:
            await inlet.store(arrivals([update], me))
        except StorageUnavailableError as error:
            log.warning("An update cannot be stored (%s), and waits at Telegram", error)
            return web.Response(status=503)
        return web.Response()

    app = web.Application()
    # Any path, since the proxy in front may rewrite it.
    app.router.add_post("/{path:.*}", receive)
    async with listening(app, settings.webhook.listen, "YUANZHUO_WEBHOOK__LISTEN"):
        params = {"url": settings.webhook.url, "secret_token": secret, "allowed_updates": ALLOWED_UPDATES}
        try:
            await call_at_start(api, "setWebhook", params)
        except Rejected as error:
            raise UserError(f"Telegram refused the webhook ({error}): check YUANZHUO_WEBHOOK__URL.") from None
        yield
