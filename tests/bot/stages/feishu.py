import asyncio
import base64
import json

from tests.bot.stages import BaseStage, Post
from tests.support import feishu_server
from yuanzhuo.bot.feishu.api import PREFIX, bare
from yuanzhuo.bot.feishu.channel import Feishu


class Stage(BaseStage):
    group, strange_group = "feishu:oc_deal", "feishu:oc_lobby"
    member, admin = "feishu:ou_ann", "feishu:ou_bo"

    async def __aenter__(self):
        self.server = await feishu_server.FakeFeishu(retries=(0.1, 0.2, 0.4, 0.8, 2, 5, 10)).__aenter__()
        self.server.admins.append(bare(self.admin))
        app = {
            "app_id": feishu_server.APP_ID,
            "app_secret": feishu_server.SECRET,
            "api_base": self.server.url,
        }
        self.sections = {"feishu": app | {"allowed_chats": bare(self.group), "owners": "ou_host"}}
        self._presses = []
        return self

    async def __aexit__(self, *_):
        await self.server.__aexit__()

    def channel(self, settings):
        return Feishu(settings)

    @property
    def posts(self):
        shown, buttons = feishu_server.shown, feishu_server.buttons
        return [
            Post(PREFIX + sent["chat_id"], shown(sent), buttons(sent), self.server.file_of(sent), sent)
            for sent in self.server.sent
        ]

    def seen_only_by(self, user):
        answers = [press.result() for who, press in self._presses if who == user and press.done()]
        data = [json.loads(base64.b64decode(answer["data"])) for answer in answers if answer]
        return [each["toast"]["content"] for each in data if each] + self.texts(user)

    def say(self, text, chat=None, user=None, mention=True, file=None, **more):
        chat, user = bare(chat or self.group), bare(user or self.member)
        if file:  # it takes no caption here, so the words are a reply to it
            more["parent_id"] = self.server.upload(chat, *file, user=user)
        return self.server.say(chat, text, user, mention, **more)

    def redeliver(self, message_id):
        self.server.redeliver(message_id)

    def press(self, post, label, user):
        async def once_connected():  # a press is never redelivered
            await self.until(lambda: self.server.sockets)
            return await self.server.press(post.raw["message_id"], post.buttons[label], bare(user))

        self._presses.append((user, task := asyncio.create_task(once_connected())))
        self.server.tasks.add(task)

    def fail_sends(self, times):
        for _ in range(times):
            self.server.fail(1, 500)

    async def acknowledged(self):
        await self.server.acknowledged()
