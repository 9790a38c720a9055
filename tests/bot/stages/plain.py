"""The poorest channel there can be: text ids, and no buttons, pop-ups, quotes or unaddressed messages."""

import asyncio
import itertools
import time
from collections import deque

from tests.bot.stages import BaseStage, Post
from yuanzhuo.bot.channel import Arrival, Capabilities, Channel, Forbidden, Part, Rate, Recalled, Unreachable
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Upload
from yuanzhuo.handlers.turn.platform import Access

_PRIVATE = "plain:to:"


class Plain(Channel):
    name = "plain"
    can = Capabilities(handles=True)

    def __init__(self, stage):
        self.stage = stage
        self.access = Access(allowed_chats=frozenset({stage.group}), setting="PLAIN_CHATS", prefix="plain:")

    async def connect(self):
        if self.stage.refusal:
            raise self.stage.refusal

    async def receive(self, inlet):
        pending = self.stage.pending
        while True:
            if not pending:
                await asyncio.sleep(0.02)
            elif isinstance(event := pending[0], Exception):
                raise pending.popleft()
            else:
                await inlet.store([Arrival(event["id"], event["chat"], event, {"session": event["id"]})])
                pending.popleft()

    def decode(self, payload):
        if "recalls" in payload:
            return Recalled(payload["recalls"])
        return Incoming(
            ChatKey(payload["chat"]),
            Member(payload["user"], payload["user"].removeprefix("plain:").title()),
            payload["text"],
            message_id=payload["id"],
            sent_at=payload["at"],
            mention=True,
            file=Upload(payload["file"], payload["file"]) if payload["file"] else None,
        )

    def render(self, reply, origin):
        assert not (reply.buttons or reply.reply_to)
        texts = [Part("text", {"text": reply.text[at : at + 2000]}) for at in range(0, len(reply.text), 2000)]
        return texts + [Part("file", {"text": "", "file": (file.name, file.data)}) for file in reply.files]

    async def send(self, part, envelope):
        stage = self.stage
        stage.envelopes.append(envelope)
        if stage.failures:
            stage.failures -= 1
            raise Unreachable("the line is down")
        if envelope.chat in stage.blocked:
            raise Forbidden("this member never wrote to the bot")
        stage.posts.append(Post(envelope.chat, **part.params, raw=envelope))
        return envelope.key

    def rates(self, chat):
        return [Rate(1000, 1)]

    def is_private(self, chat):
        return chat.startswith(_PRIVATE)

    def private_chat(self, member):
        return _PRIVATE + member

    async def is_admin(self, incoming):
        return incoming.sender.id == self.stage.admin

    async def download(self, upload):
        return self.stage.files[upload.ref]


class Stage(BaseStage):
    group, strange_group = "plain:deal-room", "plain:lobby"
    member, admin = "plain:ann", "plain:bo"

    def __init__(self):
        self.sections, self.files, self.pending, self.posts, self.envelopes = {}, {}, deque(), [], []
        self.failures, self.refusal, self.blocked = 0, None, set()
        self._ids = (f"m-{number}" for number in itertools.count())

    def channel(self, settings):
        return Plain(self)

    def seen_only_by(self, user):
        return self.texts(_PRIVATE + user)

    def block_private_messages(self, user):
        self.blocked.add(_PRIVATE + user)

    def say(self, text, chat=None, user=None, mention=True, file=None):
        self.files.update([file] if file else [])
        event = {"id": next(self._ids), "chat": chat or self.group, "user": user or self.member}
        event |= {"text": text, "at": time.time(), "file": file and file[0]}
        if mention:
            self.pending.append(event)
        return event

    def recall(self, event):
        self.pending.append({"id": next(self._ids), "chat": event["chat"], "recalls": event["id"]})

    def redeliver(self, event):
        self.pending.append(event)

    def fail_sends(self, times):
        self.failures = times

    async def acknowledged(self):
        await self.until(lambda: not self.pending)
