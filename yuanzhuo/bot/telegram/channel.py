"""Telegram as a channel."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar
from zlib import crc32

from yuanzhuo.bot.channel import (
    Capabilities,
    Channel,
    ChannelError,
    Envelope,
    Event,
    Forbidden,
    Inlet,
    Json,
    Moved,
    Part,
    Rate,
    Rejected,
    asked_pause,
    is_passing,
)
from yuanzhuo.bot.telegram import menu, polling, rendering, updates, webhook
from yuanzhuo.bot.telegram.api import Api, NoFiles
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming, Reply, Upload
from yuanzhuo.core.retrying import Backoff, retry
from yuanzhuo.handlers.turn.feature import Command
from yuanzhuo.handlers.turn.platform import Access

log = logging.getLogger(__name__)

T = TypeVar("T")

FILE_BYTES = 50 << 20
PRIVACY_NOTICE = Text(
    "我现在处于 Telegram 的隐私模式，只能看到命令和对我的回复，连 @ 也收不到；/ask 照常可用。\n"
    "要让我看到群里的提问：把我设为管理员；"
    "或者在 @BotFather 用 /setprivacy 选 Disable，再把我移出并重新加入本群。",
    "Telegram's privacy mode is on, so I see only commands and replies to me, not even mentions; "
    "/ask works.\n"
    "To let me see questions here, make me an admin; or choose Disable under /setprivacy in @BotFather, "
    "then remove me from this group and add me again.",
)


class Telegram(Channel):
    name = "telegram"
    can = Capabilities(buttons=True, popups=True, quotes=True, unaddressed=True, edits=True, typing=True)
    me: updates.Identity  # once connected

    def __init__(self, api: Api, settings: Settings) -> None:
        self._api = api
        self._settings = settings
        self._polled_at = time.monotonic()
        self.access = Access(
            # An anonymous admin or a channel speaks under a chat's id, which is negative.
            owners=frozenset(owner for owner in settings.telegram.owners if not owner.startswith("-")),
            allowed_chats=settings.telegram.allowed_chats,
            setting="YUANZHUO_TELEGRAM__ALLOWED_CHATS",
            id_pattern=r"-?[0-9]{1,20}",
            confirms_members=True,
        )
        # Calls to different chats overtake each other on the way, so the bot's window is a little longer.
        self.overall_rates = [Rate(settings.delivery.bot_per_second, 1.15)]

    async def connect(self) -> None:
        self.me = await polling.identify(self._api)

    async def receive(self, inlet: Inlet) -> None:
        settings = self._settings
        async with contextlib.AsyncExitStack() as stack:
            if settings.webhook.url:
                await stack.enter_async_context(webhook.receiving(self._api, self.me, inlet, settings))
            log.info("Serving as @%s", self.me.username)
            if not (settings.telegram.owners or settings.telegram.allowed_chats):
                log.warning("Write to the bot to learn your id, then set YUANZHUO_TELEGRAM__OWNERS to it")
            if settings.webhook.url:
                await asyncio.Event().wait()
            else:
                self._note_poll()
                await polling.poll(self._api, self.me, inlet, settings.delivery, self._note_poll)

    def _note_poll(self) -> None:
        self._polled_at = time.monotonic()

    def health(self) -> dict[str, bool]:
        delivery = self._settings.delivery
        polls = time.monotonic() - self._polled_at < 2 * (delivery.poll_seconds + delivery.hang_seconds)
        return {} if self._settings.webhook.url else {"polling": polls}

    def decode(self, payload: Json) -> Event | None:
        return updates.read_update(payload, self.me)

    def render(self, reply: Reply, origin: str) -> list[Part]:
        if not (reply.reply_to or self.is_private(reply.key.chat)):
            # Only a reply stays among the comments of a channel's post.
            reply = replace(reply, reply_to=updates.message_number(origin))
        return rendering.render(reply)

    def simpler(self, part: Part, refusal: ChannelError) -> Part | None:
        return rendering.simpler(part, str(refusal))

    async def send(self, part: Part, envelope: Envelope) -> str:
        return str((await self._api.call(*part))["message_id"])

    def rates(self, chat: str) -> Sequence[Rate]:
        delivery = self._settings.delivery
        second = Rate(delivery.chat_per_second, 1)
        return [second] if self.is_private(chat) else [Rate(delivery.group_per_minute, 60), second]

    def is_private(self, chat: str) -> bool:
        return not chat.startswith("-")

    def private_chat(self, member: str) -> str | None:
        return member if member.isdigit() else None

    async def hearing_notice(self, chat: str) -> Text | None:
        with contextlib.suppress(UserError):
            if not (self.me.sees_all or await self._administers(chat, str(self.me.id))):
                return PRIVACY_NOTICE
        return None

    async def is_admin(self, incoming: Incoming) -> bool:
        return incoming.private or await self._administers(incoming.key.chat, incoming.sender.id)

    async def _administers(self, chat: str, member: str) -> bool:
        """Asked afresh each time, so that a demotion counts at once."""
        if not member.isdigit():  # another chat, or a timer
            return False
        params = {"chat_id": int(chat), "user_id": int(member)}
        try:
            found = await _patiently(lambda: self._api.call("getChatMember", params))
        except (Rejected, Forbidden) as error:
            if any(
                words in str(error).lower()
                for words in ("user not found", "member not found", "participant_id")
            ):
                return False
            raise UserError(
                "Telegram 不让我查看本群的成员，所以无法确认你是不是管理员。请把我设为本群的管理员。",
                "Telegram does not let me see this group's members, so I cannot tell whether you are an "
                "admin. Make me an admin of the group.",
            ) from None
        except ChannelError:
            raise UserError(
                "暂时无法向 Telegram 确认你是不是管理员，请稍后再试。",
                "Telegram would not say whether you are an admin. Please retry shortly.",
            ) from None
        return found["status"] in ("creator", "administrator")

    async def is_member(self, chat: str, member: str) -> bool:
        if not member.isdigit():
            return False
        params = {"chat_id": int(chat), "user_id": int(member)}
        try:
            found = await _patiently(lambda: self._api.call("getChatMember", params))
        except (Forbidden, Moved, Rejected):  # it has never seen this member there, or the bot has left
            return False
        return found["status"] in ("creator", "administrator", "member") or bool(found.get("is_member"))

    async def download(self, upload: Upload) -> bytes:
        try:
            if (upload.size or 0) <= FILE_BYTES:
                found = await _patiently(lambda: self._api.call("getFile", {"file_id": upload.ref}))
                data = await _patiently(lambda: self._api.fetch(found["file_path"], FILE_BYTES))
                if len(data) <= FILE_BYTES:
                    return data
        except NoFiles:
            raise UserError(
                "我取不到文件：所用的自建 Bot API 服务器没有以 --local 启动，或没有和我共用磁盘。"
                "请告诉机器人的所有者。",
                "I cannot fetch files: the Bot API server was started without --local, or does not share its "
                "disk with me. Please tell the bot's owner.",
            ) from None
        except ChannelError as error:
            if "too big" not in str(error):
                raise UserError(
                    "没能从 Telegram 下载这个文件，请再发一次。",
                    "The file could not be fetched from Telegram. Please send it again.",
                ) from None
        raise UserError(
            "文件太大：Telegram 只让机器人下载 20 MB 以内的文件（自建服务器为 50 MB）。请拆开再发。",
            "The file is too large: a bot can fetch 20 MB from Telegram, or 50 MB through its own "
            "Bot API server. Please split it.",
        )

    def streams(self, incoming: Incoming) -> bool:
        return incoming.private

    async def draft(self, incoming: Incoming, text: str) -> None:
        if parts := rendering.render(Reply(incoming.key, text, markdown=True)):
            params = {name: value for name, value in parts[-1].params.items() if name in ("text", "entities")}
            params["draft_id"] = crc32(incoming.message_id.encode()) // 4 + 1
            await self._api.call("sendMessageDraft", _address(incoming) | params)

    async def show_typing(self, incoming: Incoming) -> None:
        await self._api.call("sendChatAction", _address(incoming) | {"action": "typing"})

    async def popup(self, origin: str, text: str) -> None:
        params = {
            "callback_query_id": updates.query_id(origin),
            "text": rendering.clipped(text, rendering.POPUP_UNITS),
            "show_alert": len(text) > 30,
        }
        await self._api.call("answerCallbackQuery", params)

    async def edit(self, chat: str, message_id: str, part: Part) -> None:
        params = {"chat_id": int(chat), "message_id": int(message_id), "text": part.params["text"]}
        await self._api.call("editMessageText", params)

    async def delete(self, chat: str, message_id: str) -> None:
        await self._api.call("deleteMessage", {"chat_id": int(chat), "message_id": int(message_id)})

    async def publish_menu(self, commands: Sequence[Command]) -> None:
        await menu.publish_menu(self._api, commands)

    async def aclose(self) -> None:
        await self._api.aclose()


def _address(incoming: Incoming) -> Json:
    chat, topic = incoming.key
    return {"chat_id": int(chat)} | ({"message_thread_id": int(topic)} if topic else {})


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    return await retry(
        lambda _: call(),
        when=is_passing,
        attempts=4,
        asked=lambda error: asked_pause(error, 10),
        backoff=Backoff(0.5),
    )
