"""The console as one application, served beside the runtime."""

import contextlib
import logging
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.typedefs import Handler

from yuanzhuo.bot.runtime.http_server import listening
from yuanzhuo.bot.runtime.orders import drop_receipts
from yuanzhuo.config.hosting import host_and_port
from yuanzhuo.console import agents, changes, chat_api, chats, conversations, funds, library, overview
from yuanzhuo.console.credentials import ENDED_FILE, Credentials, stored_token
from yuanzhuo.console.guard import SIGN_IN, Guard
from yuanzhuo.console.json_requests import NotFound, answer, lang_of
from yuanzhuo.console.running_bot import BOT, RunningBot
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_REQUEST_BYTES = 2 << 20  # the routes that take files raise it


def _static(address: str, path: Path) -> web.RouteDef:
    """A route for each file, so that no request's text ever names one."""
    content = path.read_bytes()

    async def send(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_TYPES[path.suffix], charset="utf-8")

    return web.get(address, send)


@web.middleware
async def _explaining(request: web.Request, handler: Handler) -> web.StreamResponse:
    lang = lang_of(request)
    try:
        return await handler(request)
    except UserError as error:
        return answer({"error": error.text(lang)}, 404 if isinstance(error, NotFound) else 400)
    except web.HTTPRequestEntityTooLarge:
        return answer(
            {"error": lang.pick("内容太大，没有接收。", "That is too large, and was refused.")}, 413
        )
    except StorageUnavailableError:
        text = lang.pick(
            "数据库没有响应，请运行 yuanzhuo doctor。", "The database does not answer: run yuanzhuo doctor."
        )
        return answer({"error": text}, 503)


def build(bot: RunningBot, credentials: Credentials, doctor: overview.Doctor) -> web.Application:
    app = web.Application(client_max_size=_REQUEST_BYTES)
    app[BOT] = bot
    Guard(bot.services.settings.web, credentials).install(app)
    app.middlewares.append(_explaining)
    for page in (chat_api, conversations, chats, changes, library, funds):
        app.add_routes(page.routes)
    overview.install(app, doctor)
    agents.install(app)
    files = [path for path in _STATIC.rglob("*") if path.suffix in _TYPES]
    app.add_routes(_static(f"/static/{path.relative_to(_STATIC).as_posix()}", path) for path in files)
    app.add_routes([_static("/", _STATIC / "index.html")])
    return app


@contextlib.asynccontextmanager
async def serving(bot: RunningBot, doctor: overview.Doctor) -> AsyncIterator[str]:
    """Gives the link that signs the host in."""
    settings = bot.services.settings
    given = settings.web.token and settings.web.token.get_secret_value().strip()
    token = given or stored_token(settings.data_dir)
    credentials = Credentials(token, settings.data_dir / ENDED_FILE)
    with contextlib.suppress(StorageUnavailableError):
        await drop_receipts(bot.services.database)
    async with listening(
        build(bot, credentials, doctor), settings.web.listen, "YUANZHUO_WEB__LISTEN"
    ) as port:
        host = host_and_port(settings.web.listen)[0]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        log.info("The console is at %s", address)
        if settings.web.is_exposed:
            log.warning("Other machines can reach the console, and its traffic is not encrypted")
        yield f"{address}{SIGN_IN}?{urlencode({'token': credentials.link_key if given else token})}"
