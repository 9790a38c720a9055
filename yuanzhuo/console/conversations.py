"""The chat page: conversations on the web channel."""

import hashlib
import re
from collections.abc import Sequence
from typing import Annotated

from aiohttp import web
from pydantic import AfterValidator, Field

from yuanzhuo.bot.terminal.platform import MAX_TEXT_CHARACTERS, read_mention
from yuanzhuo.bot.web.transcript import PREFIX, Post
from yuanzhuo.console import decisions, downloads
from yuanzhuo.console.json_requests import Form, Id, Json, Words, answer, body, lang_of, query, shaped
from yuanzhuo.console.rendering import tree
from yuanzhuo.console.running_bot import BOT, RunningBot
from yuanzhuo.console.starters import starters
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.core.messages import Attachment, ChatKey, Incoming, Member, Quote
from yuanzhuo.handlers.turn.buttons import BUTTONS, StoredButton
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.library.adding import file_name
from yuanzhuo.llm.cleaning import storable
from yuanzhuo.storage import browsing, chats, inbox, outbox, records

UPLOAD_BYTES = 50 << 20
_FILES_AT_ONCE = 10
_ONE = "/api/conversations/{name:[a-z0-9]{1,32}}"
_SPEAKER = re.compile(r"【([^】\n]{1,80})】\n")

routes = web.RouteTableDef()


class _View(Form):
    limit: int = Field(50, ge=1, le=5000)
    seen: Words = ""  # the version that the page has


class _Message(Form):
    id: str = Field("", pattern="^[a-z0-9]{0,32}$")  # the page's own, so that sending again is harmless
    text: Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), AfterValidator(storable)] = ""
    mention: bool = False
    quoted: Words = ""


class _Press(Form):
    post: Id
    button: int = Field(ge=0)


def _chat(request: web.Request) -> str:
    return PREFIX + request.match_info["name"]


def _host(lang: Lang) -> Member:
    return Member(f"{PREFIX}host", lang.pick("管理员", "Host"), admin=True)


@routes.get("/api/conversations")
async def listing(request: web.Request) -> web.Response:
    bot, limit = request.app[BOT], query(request, _View).limit
    found = await bot.channel.transcript.conversations(limit + 1)
    listed = [
        {"id": chat.removeprefix(PREFIX), "at": at, "title": shorten(first.text or " ".join(first.files), 60)}
        for chat, at, first in found[:limit]
        if first
    ]
    return answer({"conversations": listed, "more": len(found) > limit})


@routes.get("/api/welcome")
async def welcome(request: web.Request) -> web.Response:
    services, lang = request.app[BOT].services, lang_of(request)
    about = {"starters": starters(services, lang), "has_model": services.model is not None}
    return answer(about | {"upload_bytes": UPLOAD_BYTES})


@routes.get(_ONE)
async def conversation(request: web.Request) -> web.Response:
    bot, chat, view = request.app[BOT], _chat(request), query(request, _View)
    database = bot.services.database
    # In the order that a message passes through them, so that one on its way is never missed.
    waiting = bool(await inbox.pending(database, chat, 1))
    busy = waiting or bool(await outbox.queued(database, chat, 1))
    posts = await bot.channel.transcript.latest(chat, view.limit + 1)
    version = hashlib.sha256(repr((busy, waiting, [(p.id, p.at) for p in posts])).encode()).hexdigest()[:16]
    state: Json = {"version": version, "busy": busy, "draft": None}
    if not busy:
        bot.channel.drafts.pop(chat, None)
    elif draft := bot.channel.drafts.get(chat):
        state["draft"] = _body(draft[1], markdown=True)
    if version != view.seen:
        state |= await _shown(bot, chat, posts[-view.limit :], lang_of(request))
        state["more"] = len(posts) > view.limit
    return answer(state)


def _body(text: str, *, markdown: bool) -> Json:
    named = _SPEAKER.match(text)
    speaker = named and (re.sub(r"\\(.)", r"\1", named[1]) if markdown else named[1])
    return {"speaker": speaker, "body": tree(text[named.end() if named else 0 :], markdown=markdown)}


def _sources(post: Post, lines: Sequence[browsing.Numbered]) -> object:
    """The newest remembered answer that this post shows."""
    for _, _, line in lines:
        if line.agent and line.agent == post.agent and line.at <= post.at and line.text in post.text:
            return note_on(line).sources
    return ()


async def _shown(bot: RunningBot, chat: str, posts: Sequence[Post], lang: Lang) -> Json:
    database = bot.services.database
    router = set_up(bot.services, (await chats.load(database, chat)).config).router
    lines = await browsing.lines_of(database, chat, 2 * len(posts) + 1)
    judged = {
        each.line.message_id: found
        for each in lines
        if (found := decisions.judged(each, router.roster, lang))
    }
    stored = await records.get(database, chat, BUTTONS.kind, [t for post in posts for _, t in post.buttons])
    live = {token for token, value in stored.items() if not StoredButton.model_validate_json(value).spent}
    texts = {post.id: post.text for post in posts}
    shown = []
    for post in posts:
        common = {"id": post.id, "at": post.at, "mine": post.origin is None}
        if post.origin is None:
            own = post.model_dump(include={"text", "files", "pressed", "mention"})
            quoted = shorten(texts.get(post.quoted, ""), 60)
            shown.append(common | own | {"judged": judged.get(post.id), "quoted": quoted})
            continue
        shown.append(
            common
            | _body(post.text, markdown=post.markdown)
            | {
                "popup": post.popup,
                "unasked": not post.origin,
                "sources": _sources(post, lines),
                "buttons": [{"label": label, "live": token in live} for label, token in post.buttons],
                "files": [
                    {"name": name, "address": downloads.address_of(chat, post.id, number, name)}
                    for number, name in enumerate(post.files)
                ],
            }
        )
    return {"posts": shown, "agents": decisions.teachable(router, lang)}


async def _read_form(request: web.Request) -> tuple[_Message, list[Attachment]]:
    try:
        form = await request.clone(client_max_size=UPLOAD_BYTES + (1 << 20)).post()
    except (ValueError, LookupError, AssertionError):
        raise UserError("请求不是完整的表单。", "The request is not a whole form.") from None
    files = []
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files.append(Attachment(file_name(storable(part.filename)) or "file", part.file.read()))
    if len(files) > _FILES_AT_ONCE:
        raise UserError(
            f"一次最多发 {_FILES_AT_ONCE} 个文件。", f"Send {_FILES_AT_ONCE} files at most at once."
        )
    return shaped(_Message, {name: value for name, value in form.items() if isinstance(value, str)}), files


@routes.post(_ONE + "/messages")
async def say(request: web.Request) -> web.Response:
    bot, chat, lang = request.app[BOT], _chat(request), lang_of(request)
    message, files = await _read_form(request)
    # A form sends each line break as two characters.
    text, addressed = read_mention(message.text.replace("\r\n", "\n").strip(), bot.services.catalog.commands)
    if not (text or files or addressed):
        raise UserError("消息是空的。", "The message is empty.")
    post = await bot.channel.transcript.post(chat, message.quoted)
    incoming = Incoming(
        ChatKey(chat),
        _host(lang),
        text,
        message.id,
        mention=message.mention or addressed,
        quote=Quote(post.id, post.text, from_panel=post.origin is not None) if post else None,
        english=lang is Lang.EN,
    )
    return answer({"id": await bot.channel.say(incoming, files)})


@routes.post(_ONE + "/presses")
async def press(request: web.Request) -> web.Response:
    bot, chat, pressed = request.app[BOT], _chat(request), await body(request, _Press)
    post = await bot.channel.transcript.post(chat, pressed.post)
    if post is None or pressed.button >= len(post.buttons):
        raise UserError("这个按钮已不在了。", "That button is gone.")
    label, token = post.buttons[pressed.button]
    incoming = Incoming(ChatKey(chat), _host(lang_of(request)), press=token)
    return answer({"id": await bot.channel.say(incoming, label=label)})
