import asyncio
import itertools
from contextlib import AsyncExitStack

from tests.bot.stages import BaseStage, Post
from yuanzhuo.app import open_storage
from yuanzhuo.bot.channel import Unreachable
from yuanzhuo.bot.web.channel import Web
from yuanzhuo.bot.web.transcript import Transcript
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.messages import Attachment, ChatKey, Incoming, Member


class Watched(Transcript):
    def __init__(self, stage):
        super().__init__(stage.database)
        self.stage = stage

    async def add(self, chat, post, files=()):
        stage = self.stage
        if post.origin is not None and stage.failures:
            stage.failures -= 1
            raise Unreachable("the line is down")
        await super().add(chat, post, files)
        if post.popup:
            stage.popups.append(post)
        elif post.origin is not None:
            file = (post.files[0], await self.file(chat, post.id, 0)) if post.files else None
            stage.posts.append(Post(chat, post.text, dict(post.buttons), file, post))


class Stage(BaseStage):
    group, strange_group = "web:deal", None
    member, admin = "web:ann", "web:bo"

    async def __aenter__(self):
        self.sections, self.posts, self.popups, self.failures = {}, [], [], 0
        self._stack, self._ids, self._unsent, self._web = AsyncExitStack(), itertools.count(), [], None
        self.database = await self._stack.enter_async_context(open_storage(load_settings()))
        self._stack.callback(asyncio.create_task(self._send_in_order()).cancel)
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def channel(self, settings):
        self._web = web = Web(self.database)
        web.transcript = Watched(self)

        async def stopped():
            self._web = None

        web.aclose = stopped
        return web

    async def _send_in_order(self):
        while True:
            if self._unsent and self._web:
                await self._web.say(*self._unsent[0])
                self._unsent.pop(0)
            await asyncio.sleep(0.01)

    def _from(self, user, chat, files=(), **fields):
        sender = Member(user, user, admin=user == self.admin)
        self._unsent.append(
            (Incoming(ChatKey(chat), sender, message_id=str(next(self._ids)), **fields), files)
        )
        return self._unsent[-1]

    def say(self, text, chat=None, user=None, mention=True, file=None):
        files = [Attachment(*file)] if file else []
        return self._from(user or self.member, chat or self.group, files, text=text, mention=mention)

    def press(self, post, label, user):
        self._from(user, post.chat, press=post.buttons[label])

    def redeliver(self, said):
        self._unsent.append(said)

    def seen_only_by(self, user):
        return [post.text for post in self.popups if post.member == user]

    def fail_sends(self, times):
        self.failures = times

    async def acknowledged(self):
        await self.until(lambda: not self._unsent)
