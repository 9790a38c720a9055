"""HTTP calls and long connections. Every failure is a ChannelError that names no address or secret."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import aiohttp
from pydantic import SecretStr
from yarl import URL

from yuanzhuo.bot.channel import Json, Rejected, Unreachable, asked_pause, is_passing
from yuanzhuo.core.retrying import Backoff, retry

T = TypeVar("T")

FILE_BYTES = 50 << 20
FILE_SECONDS = 300
_ANSWER_BYTES = 4 << 20
_FRAME_BYTES = 8 << 20
_FAULTS = (aiohttp.ClientError, OSError)


class TooLarge(Rejected):
    """The answer has more bytes than the caller would take."""


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    def json(self) -> Json:
        """Empty for what is no JSON object, such as a gateway's error page."""
        try:
            found = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return found if isinstance(found, dict) else {}


class Socket:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket

    async def send(self, frame: bytes | str) -> None:
        try:
            await (self._socket.send_str(frame) if isinstance(frame, str) else self._socket.send_bytes(frame))
        except _FAULTS as error:
            raise _unreachable(error) from None

    async def receive(self, silence: float | None = None) -> bytes:
        """Raises Unreachable once the connection is closed, or has been silent for that many seconds."""
        try:
            frame = await self._socket.receive(silence)
        except _FAULTS as error:
            raise _unreachable(error) from None
        if frame.type is aiohttp.WSMsgType.TEXT:
            return str(frame.data).encode()
        if frame.type is aiohttp.WSMsgType.BINARY:
            return bytes(frame.data)
        raise Unreachable("the connection was closed")


class Network:
    def __init__(self, seconds: float, proxy: SecretStr | None = None) -> None:
        """`seconds` is how long a call may stay unanswered."""
        self._seconds = seconds
        self._proxy = proxy.get_secret_value() if proxy else None
        self._opened: aiohttp.ClientSession | None = None

    @property
    def _session(self) -> aiohttp.ClientSession:
        if self._opened is None:
            self._opened = aiohttp.ClientSession(proxy=self._proxy, cookie_jar=aiohttp.DummyCookieJar())
        return self._opened

    async def request(
        self,
        method: str,
        url: str,
        *,
        most: int = _ANSWER_BYTES,
        seconds: float = 0,
        signed: bool = False,
        **options: Any,
    ) -> Answer:
        """Any status is an answer. `options` are aiohttp's. Raises Unreachable, or TooLarge past `most`.

        A `signed` address is sent byte for byte, since tidying its escapes would void the signature.
        """
        timeout = aiohttp.ClientTimeout(seconds or self._seconds, sock_connect=self._seconds)
        options = {"allow_redirects": False, "timeout": timeout, **options}
        try:
            async with self._session.request(
                method, URL(url, encoded=True) if signed else url, **options
            ) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if max(len(body), response.content_length or 0) > most:
                        raise TooLarge(f"the answer has more than {most} bytes")
                return Answer(response.status, response.headers, bytes(body))
        except _FAULTS as error:
            raise _unreachable(error) from None

    @contextlib.asynccontextmanager
    async def socket(self, url: str, heartbeat: float | None = None) -> AsyncIterator[Socket]:
        """One connection. The runtime calls a channel's `receive` again, with a pause, when that ends."""
        try:
            async with asyncio.timeout(self._seconds):
                opened = await self._session.ws_connect(
                    url,
                    heartbeat=heartbeat,
                    max_msg_size=_FRAME_BYTES,
                    timeout=aiohttp.ClientWSTimeout(ws_close=1),
                )
        except _FAULTS as error:
            raise _unreachable(error) from None
        try:
            yield Socket(opened)
        finally:
            await opened.close()

    async def aclose(self) -> None:
        if self._opened:
            await self._opened.close()
            self._opened = None


def _unreachable(error: Exception) -> Unreachable:
    # aiohttp's own words quote the address, which may hold a ticket.
    status = f" {error.status}" if isinstance(error, aiohttp.ClientResponseError) else ""
    return Unreachable(type(error).__name__ + status)


async def together(*jobs: Awaitable[None]) -> None:
    """Runs jobs, such as reading and a heartbeat, until the first ends. Raises its error as it is."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def patiently(call: Callable[[], Awaitable[T]], attempts: int = 4) -> T:
    """For a call that a turn waits for."""
    return await retry(
        lambda _: call(),
        when=is_passing,
        attempts=attempts,
        asked=lambda error: asked_pause(error, 10),
        backoff=Backoff(0.5),
    )
