"""WeCom as a channel."""

import asyncio
import base64
import time
from collections.abc import Sequence

from yuanzhuo.bot.channel import Capabilities, ChannelError, Envelope, Event, Inlet, Json, Offline, Part, Rate
from yuanzhuo.bot.common.arriving import Arriving
from yuanzhuo.bot.common.mention_only import NOT_FETCHED, TOO_LARGE, MentionOnly
from yuanzhuo.bot.common.network import Network, patiently, together
from yuanzhuo.bot.wecom import events, rendering
from yuanzhuo.bot.wecom.connection import Connection
from yuanzhuo.bot.wecom.files import Fetcher
from yuanzhuo.bot.wecom.sending import Sending
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Reply, Upload


class WeCom(MentionOnly):
    name = "wecom"
    can = Capabilities(short_buttons=rendering.LABEL_CHARACTERS, handles=True)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.wecom)
        self._settings = settings.wecom
        self._network = Network(settings.delivery.hang_seconds, settings.wecom.proxy)
        self._connection = Connection(settings.wecom, self._network, settings.delivery.hang_seconds)
        self._fetcher = Fetcher(self._network, settings.wecom.url)
        self._sending = Sending(self._connection)
        self._running: list[asyncio.Task[None]] = []
        self.arriving = Arriving()

    async def connect(self) -> None:
        """Leaves the credentials to `receive`: a worker that subscribed would evict the bot."""

        async def knock() -> None:
            async with self._network.socket(self._settings.url):
                pass

        try:
            await patiently(knock, attempts=3)
        except ChannelError as error:
            raise Offline(
                f"Cannot reach WeCom ({error}): check the network, YUANZHUO_WECOM__URL and __PROXY."
            ) from None

    async def try_connection(self) -> None:
        """Evicts a running bot. Raises UserError or ChannelError."""

        async def subscribed() -> None:
            await self._connection.subscribed.wait()

        await together(self._connection.run(lambda _: None, lambda: None), subscribed())

    async def receive(self, inlet: Inlet) -> None:
        """The socket outlasts this call's cancellation, since the last replies still leave through it."""
        run = self._connection.run(lambda frame: self._take(frame, inlet), lambda: inlet.report(well=True))
        self._running = [asyncio.create_task(run)]
        try:
            await asyncio.shield(self._running[0])
        except asyncio.CancelledError:
            await self.arriving.finish()
            self.arriving.for_next_start = True
            raise

    def _take(self, frame: Json, inlet: Inlet) -> None:
        if not (arrival := events.arrival(frame, time.time())):
            return
        chat, body, media = arrival.chat, arrival.payload, []
        if events.is_private(body):
            self.private_chat(chat)
        if arrival.handle:
            self._sending.latest[chat] = arrival.handle["request"]
            media = events.media(body)
        self.arriving.store(inlet, arrival, first=(lambda: self._fetcher.fill(media)) if media else None)

    def health(self) -> dict[str, bool]:
        return {self.name: self._connection.subscribed.is_set()}

    def decode(self, payload: Json) -> Event:
        message = events.read(payload, self._settings.name)
        if message.private:
            self.private_chat(message.key.chat)
        return message

    def render(self, reply: Reply, origin: str) -> list[Part]:
        return rendering.render(reply, origin)

    def simpler(self, part: Part, refusal: ChannelError) -> Part | None:
        return rendering.simpler(part, refusal)

    async def send(self, part: Part, envelope: Envelope) -> str:
        return await self._sending.send(part, envelope, private=self.is_private(envelope.chat))

    def rates(self, chat: str) -> Sequence[Rate]:
        return (Rate(1000, 3600), Rate(30, 60))

    async def _fetched(self, upload: Upload) -> bytes:
        if upload.ref in (events.TOO_LARGE_REF, events.LOST_REF):
            raise UserError(*(TOO_LARGE if upload.ref == events.TOO_LARGE_REF else NOT_FETCHED))
        return base64.b64decode(upload.ref)

    async def aclose(self) -> None:
        await cancel_all(self._running)
        await self.arriving.finish()
        await self.arriving.aclose()
        await self._network.aclose()
