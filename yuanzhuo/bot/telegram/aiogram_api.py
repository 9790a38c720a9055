"""`Api` on aiogram's session. Results stay JSON: its objects are slow to build, and can fail to parse."""

import contextlib
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from pathlib import PurePath
from typing import Any, cast

import anyio
from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import TelegramMethod
from aiogram.types import BufferedInputFile
from aiohttp import ClientError, ClientResponseError
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError

from yuanzhuo.bot.channel import Forbidden, Json, Moved, Rejected, RetryAfter, Unreachable
from yuanzhuo.bot.telegram.api import BadToken, Conflict, NoFiles
from yuanzhuo.config.endpoints import TelegramSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment

_TRANSFER_SECONDS = 120
_NETWORK_ERRORS = (
    exceptions.TelegramAPIError,
    ClientError,
    OSError,
    EOFError,
    UnicodeError,
    ProxyError,
    ProxyConnectionError,
    ProxyTimeoutError,
)


@cache
def _raw_method(name: str) -> type[TelegramMethod[Any]]:
    class Raw(TelegramMethod[Any]):
        __returning__ = Any
        __api_method__ = name

    return Raw


class AiogramApi:
    def __init__(self, settings: TelegramSettings, seconds: float = 15) -> None:
        assert settings.token
        server = TelegramAPIServer.from_base(settings.api_base)
        self._own_server = server.base != PRODUCTION.base
        proxy = settings.proxy.get_secret_value() if settings.proxy else None
        try:
            self._session = AiohttpSession(api=server, proxy=proxy, timeout=seconds)
        except ValueError:
            raise UserError("YUANZHUO_TELEGRAM__PROXY should look like socks5://host:port.") from None
        self._bot = Bot(settings.token.get_secret_value(), self._session)

    async def call(self, method: str, params: Json | None = None, *, seconds: float | None = None) -> Any:
        fields = dict(params or {})
        for name, value in fields.items():
            if isinstance(value, Attachment):
                fields[name] = BufferedInputFile(value.data, value.name)
                seconds = _TRANSFER_SECONDS
        with self._classified():
            return await self._bot(_raw_method(method)(**fields), cast("int | None", seconds))

    async def fetch(self, file_path: str, limit: int) -> bytes:
        with self._classified(), self._own_servers_faults():
            # A Bot API server started with --local leaves the file on the disk that it shares with us.
            if self._own_server and PurePath(file_path).is_absolute():
                async with await anyio.open_file(file_path, "rb") as file:
                    return await file.read(limit + 1)
            data = bytearray()
            url = self._session.api.file_url(self._bot.token, file_path)
            async with contextlib.aclosing(
                self._session.stream_content(url, timeout=_TRANSFER_SECONDS)
            ) as chunks:
                async for chunk in chunks:
                    data += chunk
                    if len(data) > limit:
                        break
            return bytes(data)

    async def aclose(self) -> None:
        await self._session.close()

    @contextlib.contextmanager
    def _own_servers_faults(self) -> Iterator[None]:
        try:
            yield
        except (FileNotFoundError, PermissionError):
            raise NoFiles("the server's folder cannot be read") from None
        except ClientResponseError as error:
            if self._own_server and error.status == HTTPStatus.NOT_FOUND:
                raise NoFiles("the server serves no files") from None
            raise

    @contextlib.contextmanager
    def _classified(self) -> Iterator[None]:
        """The causes are dropped, because their text can hold the address, and so the token."""
        try:
            yield
        except exceptions.TelegramRetryAfter as error:
            raise RetryAfter(error.retry_after) from None
        except exceptions.TelegramMigrateToChat as error:
            raise Moved(str(error.migrate_to_chat_id)) from None
        except (exceptions.TelegramBadRequest, exceptions.TelegramEntityTooLarge) as error:
            raise Rejected(error.message) from None
        except exceptions.TelegramForbiddenError as error:
            raise Forbidden(error.message) from None
        except exceptions.TelegramConflictError as error:
            raise Conflict(error.message) from None
        except exceptions.TelegramUnauthorizedError:
            raise BadToken(HTTPStatus.UNAUTHORIZED.phrase) from None
        except exceptions.TelegramNotFound:
            raise Rejected(HTTPStatus.NOT_FOUND.phrase) from None
        except exceptions.ClientDecodeError:
            raise Unreachable("the answer is not the Bot API's JSON") from None
        except _NETWORK_ERRORS as error:
            secret = self._bot.token.partition(":")[2]
            raise Unreachable((str(error) or type(error).__name__).replace(secret, "…")) from None
