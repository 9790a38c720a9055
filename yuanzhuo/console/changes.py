"""Changing a chat. The page names one of a few actions, and the chat's own command carries it out."""

import asyncio
import secrets
import time
from typing import Literal

from aiohttp import web
from pydantic import Field

from yuanzhuo.bot.channel import Order
from yuanzhuo.bot.runtime.orders import Receipt, obey, take_receipt
from yuanzhuo.bot.web.transcript import PREFIX
from yuanzhuo.console.chats import PLATFORMS, channel_of, listed_ids
from yuanzhuo.console.json_requests import Form, Id, NotFound, Number, Words, answer, body, lang_of
from yuanzhuo.console.running_bot import BOT, RunningBot
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Member, Quote
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage import browsing, chats
from yuanzhuo.storage.chats import StoredChat

WAIT_SECONDS = 15.0
_LOOK_SECONDS = 0.03

routes = web.RouteTableDef()


class _Change(Form):
    chat: Id
    action: Literal[
        "allow", "deny", "mute", "unmute", "set", "enable", "disable", "teach", "unteach",
        "ignore", "unignore", "blacklist_add", "blacklist_remove", "blacklist_reset",
        "remove_document", "forget",
    ]  # fmt: skip
    name: str = Field("", pattern=r"^[a-z0-9_.-]{0,60}$")  # of a setting or an agent
    value: Words = ""  # the setting's value, the words, the member's id or the lesson's text
    number: Number = 0  # of a stored message, or of a document


async def _about_member(services: Services, change: _Change) -> Quote:
    lines = await browsing.lines_of(services.database, change.chat, 1000)
    line = next((each.line for each in lines if each.line.member == change.value), None)
    return Quote("", "", Member(change.value, *(line.name, line.username) if line else ()))


async def _command(services: Services, change: _Change, stored: StoredChat) -> tuple[str, Quote | None]:
    """The command, and what it is a reply to."""
    match change.action:
        case "allow" | "deny" if channel_of(change.chat) not in PLATFORMS:
            raise UserError("这个渠道的会话总是开通的。", "This channel's chats are always served.")
        case "set" if change.name not in services.settings.flat():
            raise UserError("没有这个设置。", "There is no such setting.")
        case "set":
            return f"/set {change.name} {change.value.strip() or 'default'}", None
        case "enable" | "disable":
            return f"/skill {change.action} {change.name}", None
        case "teach":
            if not (line := await browsing.line(services.database, change.chat, change.number)):
                raise NotFound("那条消息的记录已经删除。", "The record of that message is gone.")
            return f"/teach {change.name or 'nobody'}", Quote("", line.text, Member(line.member))
        case "unteach":
            taught = [lesson.text for lesson in set_up(services, stored.config).config.lessons]
            if change.value not in taught:
                raise NotFound("没有这一条。", "There is no such lesson.")
            return f"/teach undo {taught.index(change.value) + 1}", None
        case "ignore" | "unignore":
            return f"/{change.action}", await _about_member(services, change) if change.value else None
        case "blacklist_add" | "blacklist_remove" | "blacklist_reset":
            return f"/{change.action.replace('_', ' ')} {change.value}", None
        case "remove_document":
            return f"/library remove #{change.number}", None
        case "forget":
            return "/forget all", None
        case _:
            return f"/{change.action}", None


async def _carry_out(bot: RunningBot, chat: str, order: Order) -> Receipt | None:
    """None if its turn has not come yet. It stays in the queue."""
    if bot.runtime.connections.of(chat):
        await bot.runtime.intake.store_order(chat, order)
    else:
        async with bot.turn_in(chat):
            await obey(bot.runtime.panel, chat, order, listed_ids(bot.services.settings, chat, "owners"))
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        receipt = await take_receipt(bot.services.database, chat, order.id)
        if receipt or time.monotonic() > deadline:
            return receipt
        await asyncio.sleep(_LOOK_SECONDS)


@routes.post("/api/chats/change")
async def change_chat(request: web.Request) -> web.Response:
    bot, lang, change = request.app[BOT], lang_of(request), await body(request, _Change)
    stored = await chats.load(bot.services.database, change.chat)
    is_web = change.chat.startswith(PREFIX)  # whose first turn may still be running
    if stored == StoredChat() and change.action not in ("allow", "deny") and not is_web:
        raise NotFound("没有这个会话。", "There is no such chat.")
    command, about = await _command(bot.services, change, stored)
    receipt = await _carry_out(bot, change.chat, Order(secrets.token_hex(8), command, lang is Lang.EN, about))
    if change.action == "forget" and is_web:
        await bot.channel.transcript.hide(change.chat)
    if receipt is None:
        said = lang.pick(
            "这个会话正忙，改动已排队，轮到时生效。",
            "The chat is busy. The change is queued, and will follow.",
        )
        return answer({"changed": False, "queued": True, "said": said}, 202)
    return answer(receipt.model_dump())
