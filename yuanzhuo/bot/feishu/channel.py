"""Feishu as a channel."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from yuanzhuo.bot.channel import (
    Capabilities,
    Channel,
    ChannelError,
    Envelope,
    Event,
    Forbidden,
    Inlet,
    Json,
    Offline,
    Part,
    Rate,
    Recalled,
    Rejected,
)
from yuanzhuo.bot.common.access import access_of, stored_ids
from yuanzhuo.bot.common.markup import unmentioning
from yuanzhuo.bot.common.network import FILE_BYTES, TooLarge, patiently
from yuanzhuo.bot.feishu import cards, events
from yuanzhuo.bot.feishu.api import PREFIX, Api, Refused, WrongCredentials, encoded, path
from yuanzhuo.bot.feishu.connection import Connection, Presses
from yuanzhuo.bot.feishu.directory import Directory
from yuanzhuo.bot.feishu.sending import Sending
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, detect, shorten
from yuanzhuo.core.messages import Incoming, Reply, Upload

log = logging.getLogger(__name__)

HEARS_ALL = frozenset({"im:message.group_msg", "im:message.group_msg:readonly"})
WRONG_CREDENTIALS = (
    "Feishu refused the credentials: copy YUANZHUO_FEISHU__APP_ID and __APP_SECRET from the developer "
    "console again. For Lark, set __API_BASE to https://open.larksuite.com."
)
_TOAST_CHARACTERS, _TOAST_MOST = 50, 200  # a toast fades in seconds, so more is also sent privately
_MENTIONS_BEFORE_DOUBT = 3
_GRANT = Text(
    "要让我看到群里的提问，请应用的管理员在飞书开发者后台开通权限 im:message.group_msg"
    "（获取群组中所有消息），再发布新版本。",
    "To let me see questions here, the app's administrator can grant the scope im:message.group_msg "
    "in Feishu's developer console, and publish a new version.",
)
_MENTIONS_ONLY = Text("我现在只能看到 @我 的消息。", "I see only the messages that mention me. ")
_PERHAPS_MENTIONS_ONLY = Text(
    "到目前为止我只收到过 @我 的消息，可能是缺少一项权限。",
    "So far only messages that mention me have reached me, so a scope may be missing. ",
)
_NOT_DELIVERED = Text(
    "这条回复只给按按钮的人看，但我没能私聊对方。请先给我发一条私聊消息，再试一次。",
    "That answer is for whoever pressed, and I could not write to them privately. "
    "Send me a private message, then try again.",
)


class Feishu(Channel):
    name = "feishu"
    can = Capabilities(buttons=True, popups=True, quotes=True, unaddressed=True, edits=True)
    # Calls to different chats overtake each other on the way, so the bot's windows are a little longer.
    overall_rates = (Rate(1000, 61), Rate(50, 1.15))

    def __init__(self, settings: Settings) -> None:
        access = access_of(self.name, settings.feishu, r"o[cu]_[\w-]{1,100}")
        self.access = replace(access, confirms_members=True, member_prefix="ou_")
        self.api = Api(settings.feishu, settings.delivery.hang_seconds)
        self.directory = Directory(self.api)
        self.bot_name = ""
        self._admins = stored_ids(self.name, settings.feishu.admins)
        self._presses = Presses()
        self._connection = Connection(self.api, self._presses, settings.delivery.hang_seconds)
        self._sending = Sending(self.api, self.directory, self.access.owners)
        self._hears_all = False
        self._mentions: Counter[str] = Counter()

    async def connect(self) -> None:
        try:
            bot = (await patiently(lambda: self.api.call("GET", "/bot/v3/info"), attempts=3)).get("bot") or {}
        except WrongCredentials:
            raise UserError(WRONG_CREDENTIALS) from None
        except Refused as refusal:
            raise UserError(
                f"{refusal}. Add the Bot feature to the app in the developer console, and publish it."
            ) from None
        except ChannelError as error:
            raise Offline(
                f"Cannot reach Feishu ({error}): check the network, YUANZHUO_FEISHU__API_BASE and __PROXY."
            ) from None
        if not bot.get("open_id"):
            raise UserError("This Feishu app has no bot: add the Bot feature to it, and publish it.")
        self.directory.me, self.bot_name = bot["open_id"], bot.get("app_name", "")

    async def receive(self, inlet: Inlet) -> None:
        try:
            await self._connection.run(inlet)
        except WrongCredentials:
            raise UserError(WRONG_CREDENTIALS) from None

    def health(self) -> dict[str, bool]:
        return {self.name: self._connection.is_open and not self._sending.quota_pause}

    def decode(self, payload: Json) -> Event | None:
        event = events.read(payload, self.directory.me)
        if isinstance(event, Recalled):
            self.directory.forget(event.message_id)
        elif isinstance(event, Incoming) and event.press is None:
            self.directory.private.put(event.key.chat, event.private)
            self._hears_all |= not (event.private or event.mention or "@所有人" in event.text)
        return event

    async def complete(self, incoming: Incoming) -> Incoming:
        return await self.directory.complete(incoming)

    def render(self, reply: Reply, origin: str) -> list[Part]:
        return cards.render(reply, origin)

    def simpler(self, part: Part, refusal: ChannelError) -> Part | None:
        return cards.simpler(part, refusal)

    async def send(self, part: Part, envelope: Envelope) -> str:
        return await self._sending.send(part, envelope)

    def rates(self, chat: str) -> Sequence[Rate]:
        return (Rate(5, 1),)

    def is_private(self, chat: str) -> bool:
        return self.access.is_member_id(chat) or bool(self.directory.private.get(chat))

    def private_chat(self, member: str) -> str | None:
        return member

    async def hearing_notice(self, chat: str) -> Text | None:
        if self._hears_all:
            return None
        if granted := await self.directory.scopes():
            opening = None if granted & HEARS_ALL else _MENTIONS_ONLY
        else:
            self._mentions[chat] += 1
            opening = _PERHAPS_MENTIONS_ONLY if self._mentions[chat] >= _MENTIONS_BEFORE_DOUBT else None
        return Text(opening.zh + _GRANT.zh, opening.en + _GRANT.en) if opening else None

    async def is_admin(self, incoming: Incoming) -> bool:
        if incoming.private or incoming.sender.id in self._admins:
            return True
        try:
            return await self.directory.administers(incoming.key.chat, incoming.sender.id)
        except ChannelError as error:
            log.warning("Feishu did not name the admins of chat %s: %s", incoming.key.chat, error)
            raise UserError(
                "暂时无法向飞书确认你是不是管理员，请稍后再试。"
                "如果一直这样，应用可能缺少 im:chat:readonly 权限。",
                "Feishu would not say whether you are an admin. Please retry shortly. "
                "If this lasts, the app may lack the scope im:chat:readonly.",
            ) from None

    async def is_member(self, chat: str, member: str) -> bool:
        try:
            return await patiently(lambda: self.directory.lists(chat, member))
        except Forbidden:  # the bot has left that group
            return False

    async def download(self, upload: Upload) -> bytes:
        message_id, key, kind = upload.ref.split(" ")
        try:
            route = path("messages", message_id, "resources", key)
            return await patiently(lambda: self.api.fetch(route, type=kind))
        except TooLarge:
            raise UserError(
                f"文件太大：最多读取 {FILE_BYTES >> 20} MB。请拆开再发。",
                f"The file is too large: {FILE_BYTES >> 20} MB is the most. Please split it.",
            ) from None
        except ChannelError as error:
            log.warning("A file was not fetched from Feishu: %s", error)
            raise UserError(
                "没能从飞书下载这个文件。请把它（50 MB 以内）直接发到这里，不要用合并转发或云文档链接。",
                "The file could not be fetched from Feishu. Please send the file itself again, up to 50 MB.",
            ) from None

    async def popup(self, origin: str, text: str) -> None:
        shown = self._presses.answer(origin, unmentioning(shorten(text, _TOAST_MOST)))
        press = events.Press.of(origin)
        if not press or not text or (shown and len(text) <= _TOAST_CHARACTERS):
            return
        key = hashlib.sha256(f"{origin} {text}".encode(errors="replace")).hexdigest()[:28]
        try:
            await self._sending.say(PREFIX + press.member, text, key)
        except (Forbidden, Rejected):
            if not shown:  # it may be a secret, so the group hears only that it was not sent
                await self._sending.say("", _NOT_DELIVERED.of(detect(text) or Lang.ZH), key, press.card)

    async def edit(self, chat: str, message_id: str, part: Part) -> None:
        _, card = part.params["messages"][0]
        await self.api.call("PATCH", path("messages", message_id), {"content": encoded(card).decode()})

    async def delete(self, chat: str, message_id: str) -> None:
        await self.api.call("DELETE", path("messages", message_id))

    async def aclose(self) -> None:
        await self.api.network.aclose()
