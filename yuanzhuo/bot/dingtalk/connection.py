"""DingTalk's Stream connection. It only brings messages; replies go over HTTP."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable

from yuanzhuo.bot.channel import ChannelError, Inlet, Json
from yuanzhuo.bot.common.arriving import MALFORMED
from yuanzhuo.bot.common.network import Socket
from yuanzhuo.bot.dingtalk.api import MESSAGES, Api
from yuanzhuo.core.cancelling import cancel_all

log = logging.getLogger(__name__)

PING_SECONDS = 30.0
_BETWEEN_CONNECTIONS = 0.1

Acknowledge = Callable[[], Awaitable[None]]
OnMessage = Callable[[Json, Acknowledge], None]


class Connection:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._open = 0
        self._sockets: set[asyncio.Task[None]] = set()

    @property
    def is_open(self) -> bool:
        return self._open > 0

    async def run(self, inlet: Inlet, on_message: OnMessage) -> None:
        """Until a connection fails. One that DingTalk retires is read to its end, beside its successor."""
        while True:
            over = asyncio.Event()
            self._sockets = {each for each in self._sockets if not each.done()}
            self._sockets.add(serving := asyncio.create_task(self._serve(inlet, on_message, over)))
            await over.wait()
            if serving.done():
                serving.result()
            await asyncio.sleep(_BETWEEN_CONNECTIONS)

    async def aclose(self) -> None:
        await cancel_all(self._sockets)

    async def _serve(self, inlet: Inlet, on_message: OnMessage, over: asyncio.Event) -> None:
        try:
            async with self._api.network.socket(await self._api.endpoint(), PING_SECONDS) as socket:
                self._open += 1
                log.info("Serving as a DingTalk robot")
                try:
                    while True:
                        inlet.report(well=True)
                        await _take(await socket.receive(), socket, on_message, over)
                finally:
                    self._open -= 1
        except ChannelError:
            if not over.is_set():
                raise
        finally:
            over.set()


async def _take(data: bytes, socket: Socket, on_message: OnMessage, retired: asyncio.Event) -> None:
    try:
        frame = json.loads(data)
        topic = frame["headers"]["topic"]
        headers = {"messageId": frame["headers"]["messageId"], "contentType": "application/json"}

        async def acknowledge(answer: str = '{"response": null}') -> None:
            await socket.send(json.dumps({"code": 200, "message": "OK", "headers": headers, "data": answer}))

        if topic == MESSAGES:
            on_message(json.loads(frame["data"]), acknowledge)
        elif topic == "ping":
            await acknowledge(frame["data"])
        elif topic == "disconnect":
            retired.set()
        else:
            await acknowledge()
    except MALFORMED as error:
        log.warning("Skipped a frame that cannot be read (%s)", type(error).__name__)
