"""DingTalk as a channel."""

import logging
import time
from collections.abc import Sequence

from yuanzhuo.bot.channel import (
    Arrival,
    Capabilities,
    ChannelError,
    Envelope,
    Event,
    Inlet,
    Json,
    Offline,
    Part,
    Rate,
)
from yuanzhuo.bot.common.arriving import Arriving
from yuanzhuo.bot.common.mention_only import NOT_FETCHED, TOO_LARGE, MentionOnly
from yuanzhuo.bot.common.network import TooLarge, patiently
from yuanzhuo.bot.dingtalk import events, rendering, sending
from yuanzhuo.bot.dingtalk.api import Api, WrongCredentials
from yuanzhuo.bot.dingtalk.connection import Acknowledge, Connection
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Reply, Upload

log = logging.getLogger(__name__)

WRONG_CREDENTIALS = (
    "DingTalk refused the credentials: copy YUANZHUO_DINGTALK__CLIENT_ID and __CLIENT_SECRET from the "
    "developer console again."
)
_QUOTA_NOTICE = (
    "钉钉本月的机器人消息额度已用完（20001），我收不到消息的内容。请企业管理员在钉钉开发者后台查看用量或升级版本。\n"
    "This month's DingTalk quota is spent (20001), so messages reach me without their text. "
    "Your administrator can see the usage, or change the plan, in DingTalk's developer console."
)
_QUOTA_NOTICE_SECONDS = 3600


class DingTalk(MentionOnly):
    name = "dingtalk"
    can = Capabilities(handles=True)
    # Twenty calls a second are allowed, and a message may take two.
    overall_rates = (Rate(10, 1.1),)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.dingtalk)
        self._api = Api(settings.dingtalk, settings.delivery.hang_seconds)
        self._connection = Connection(self._api)
        self._arriving = Arriving()
        self._told_of_quota: dict[str, float] = {}  # by chat, while it is spent

    async def connect(self) -> None:
        try:
            await patiently(self._api.new_token, attempts=3)
        except WrongCredentials:
            raise UserError(WRONG_CREDENTIALS) from None
        except ChannelError as error:
            raise Offline(
                f"Cannot reach DingTalk ({error}): check the network and YUANZHUO_DINGTALK__PROXY."
            ) from None

    async def try_connection(self) -> None:
        """It may take a running bot's message. Raises UserError or ChannelError."""
        try:
            async with self._api.network.socket(await self._api.endpoint()):
                pass
        except WrongCredentials as error:
            raise _no_stream(error) from None

    async def receive(self, inlet: Inlet) -> None:
        try:
            await self._connection.run(inlet, lambda message, done: self._take(message, done, inlet))
        except WrongCredentials as error:
            raise _no_stream(error) from None
        finally:
            await self._connection.aclose()
            await self._arriving.finish()

    def _take(self, message: Json, acknowledge: Acknowledge, inlet: Inlet) -> None:
        arrival = events.arrival(message)
        if arrival.handle and arrival.handle["private"]:
            self.private_chat(arrival.chat)
        if events.is_over_quota(message):
            self._arriving.aside(self._tell_of_quota(arrival, acknowledge))
        else:
            self._told_of_quota.clear()
            self._arriving.store(inlet, arrival, then=acknowledge)

    async def _tell_of_quota(self, arrival: Arrival, acknowledge: Acknowledge) -> None:
        await acknowledge()
        if time.time() - self._told_of_quota.get(arrival.chat, 0) > _QUOTA_NOTICE_SECONDS:
            self._told_of_quota[arrival.chat] = time.time()
            log.error("DingTalk's monthly quota is spent (20001), so messages arrive without their text")
            notice = Part("notice", {"content": {"content": _QUOTA_NOTICE}})
            await self.send(notice, Envelope(arrival.chat, "", arrival.handle))

    def health(self) -> dict[str, bool]:
        return {self.name: self._connection.is_open and not self._told_of_quota}

    def decode(self, payload: Json) -> Event:
        message = events.read(payload)
        if message.private:
            self.private_chat(message.key.chat)
        return message

    def render(self, reply: Reply, origin: str) -> list[Part]:
        return rendering.render(reply)

    def simpler(self, part: Part, refusal: ChannelError) -> Part | None:
        return rendering.simpler(part, refusal)

    async def send(self, part: Part, envelope: Envelope) -> str:
        return await sending.send(self._api, part, envelope, private=self.is_private(envelope.chat))

    def rates(self, chat: str) -> Sequence[Rate]:
        return ()

    async def _fetched(self, upload: Upload) -> bytes:
        try:
            return await patiently(lambda: self._api.download(upload.ref))
        except TooLarge:
            raise UserError(*TOO_LARGE) from None
        except ChannelError as error:
            log.warning("A file was not fetched from DingTalk: %s", error)
            raise UserError(*NOT_FETCHED) from None

    async def aclose(self) -> None:
        await self._arriving.aclose()
        await self._api.network.aclose()


def _no_stream(error: ChannelError) -> UserError:
    return UserError(f"{error}. {WRONG_CREDENTIALS} The robot must be in Stream mode.")
