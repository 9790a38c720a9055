"""WeCom's one socket, which carries calls, their receipts and the members' messages."""

import asyncio
import json
import logging
import uuid
from collections.abc import Callable

from yuanzhuo.bot.channel import ChannelError, Json, Rejected, Unreachable
from yuanzhuo.bot.common.arriving import MALFORMED
from yuanzhuo.bot.common.network import Network, Socket, together
from yuanzhuo.config.platforms import WeComSettings
from yuanzhuo.core.errors import UserError

log = logging.getLogger(__name__)

PING_SECONDS = 30.0
_MISSED_PINGS = 2
_BUSY, _NOT_SUBSCRIBED, _BAD_CREDENTIALS = -1, 846609, 853000
WRONG_CREDENTIALS = (
    "WeCom refused the credentials: copy YUANZHUO_WECOM__BOT_ID and __SECRET from the smart robot's page "
    "again, where its API mode must be the long connection."
)
_EVICTED = (
    "Another program has connected as this WeCom robot, which allows one connection. "
    "Stop that program, then restart this one."
)


class Refused(Rejected):
    def __init__(self, code: int, words: str) -> None:
        super().__init__(f"WeCom answered {code}: {words}")
        self.code = code


class Connection:
    def __init__(self, settings: WeComSettings, network: Network, seconds: float) -> None:
        self._settings = settings
        self._network = network
        self._seconds = seconds
        self._socket: Socket | None = None
        self._receipts: dict[str, asyncio.Future[Json | None]] = {}
        self._broken = asyncio.Event()
        self.subscribed = asyncio.Event()

    async def run(self, on_callback: Callable[[Json], None], on_heartbeat: Callable[[], None]) -> None:
        """One connection, which evicts any other. Raises ChannelError, or a UserError to stay away."""
        async with self._network.socket(self._settings.url) as socket:
            self._socket = socket
            self._broken.clear()
            try:
                await together(
                    self._read(socket, on_callback), self._keep(on_heartbeat), self._until_broken()
                )
            finally:
                self._socket = None
                self.subscribed.clear()
                for receipt in self._receipts.values():
                    if not receipt.done():
                        receipt.set_result(None)

    async def call(self, command: str, body: Json | None = None, request: str = "") -> Json:
        """The receipt's body. It waits for a connection, so an outage of any length drops no reply.

        `request` is the id of the callback that is answered. Raises ChannelError.
        """
        while not self.subscribed.is_set():
            await self.subscribed.wait()
        try:
            return await self._exchange(command, body, request)
        except Refused as refusal:
            if refusal.code != _NOT_SUBSCRIBED:
                raise
        try:
            await self._subscribe()
            return await self._exchange(command, body, request)
        except Refused as refusal:
            if refusal.code != _NOT_SUBSCRIBED:
                raise
        except (ChannelError, UserError) as error:
            log.warning("WeCom did not renew the subscription: %s", error)
        self._broken.set()
        raise Unreachable("WeCom has forgotten the subscription")

    async def _subscribe(self) -> None:
        assert self._settings.secret
        body = {"bot_id": self._settings.bot_id, "secret": self._settings.secret.get_secret_value()}
        try:
            await self._exchange("aibot_subscribe", body)
        except Refused as refusal:
            if refusal.code == _BAD_CREDENTIALS:
                raise UserError(WRONG_CREDENTIALS) from None
            raise Unreachable(f"WeCom refused the subscription with {refusal.code}") from None

    async def _keep(self, on_heartbeat: Callable[[], None]) -> None:
        await self._subscribe()
        self.subscribed.set()
        log.info("Serving as the WeCom robot %s", self._settings.bot_id)
        missed = 0
        while missed < _MISSED_PINGS:
            if not missed:
                on_heartbeat()
            await asyncio.sleep(PING_SECONDS)
            try:
                await self.call("ping")
                missed = 0
            except ChannelError:
                missed += 1
        raise Unreachable("WeCom has stopped answering pings")

    async def _until_broken(self) -> None:
        await self._broken.wait()
        raise Unreachable("WeCom has forgotten the subscription")

    async def _exchange(self, command: str, body: Json | None, request: str = "") -> Json:
        if not (socket := self._socket):
            raise Unreachable("the connection was closed")
        request = request or f"{command}_{uuid.uuid4().hex}"
        frame = {"cmd": command, "headers": {"req_id": request}} | ({"body": body} if body else {})
        self._receipts[request] = waiting = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(self._seconds):
                await socket.send(json.dumps(frame, ensure_ascii=False).encode(errors="replace").decode())
                receipt = await waiting
        except TimeoutError:
            raise Unreachable("WeCom sent no receipt") from None
        finally:
            self._receipts.pop(request, None)
        if receipt is None:
            raise Unreachable("the connection was closed")
        if (code := receipt.get("errcode", 0)) == _BUSY:
            raise Unreachable("WeCom is busy")
        if code:
            raise Refused(code, str(receipt.get("errmsg", ""))[:200])
        return answer if isinstance(answer := receipt.get("body"), dict) else {}

    async def _read(self, socket: Socket, on_callback: Callable[[Json], None]) -> None:
        while True:
            data = await socket.receive()
            try:
                frame = json.loads(data)
                if frame.get("cmd") not in ("aibot_msg_callback", "aibot_event_callback"):
                    if (waiting := self._receipts.get(frame["headers"]["req_id"])) and not waiting.done():
                        waiting.set_result(frame)
                elif (frame["body"].get("event") or {}).get("eventtype") == "disconnected_event":
                    raise UserError(_EVICTED)  # connecting again would evict the other in turn, for ever
                else:
                    on_callback(frame)
            except MALFORMED as error:
                log.warning("Skipped a frame that cannot be read (%s)", type(error).__name__)
