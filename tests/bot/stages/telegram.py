from tests.bot.stages import BaseStage, Post
from tests.support import bot_api
from yuanzhuo.bot.telegram.channel import Telegram


class Stage(BaseStage):
    group, strange_group = str(bot_api.GROUP), "-777"
    member, admin = str(bot_api.MEMBER), "31"

    async def __aenter__(self):
        self.server = await bot_api.BotApi().__aenter__()
        self.server.statuses[bot_api.GROUP, int(self.admin)] = "administrator"
        access = {"token": bot_api.TOKEN, "api_base": self.server.base, "allowed_chats": [self.group]}
        self.sections, self._presses = {"telegram": access}, {}
        return self

    async def __aexit__(self, *_):
        await self.server.__aexit__()
        assert self.server.violations == []

    def channel(self, settings):
        from yuanzhuo.bot.telegram.aiogram_api import AiogramApi

        return Telegram(AiogramApi(settings.telegram), settings)

    @property
    def posts(self):
        return [Post(str(sent.chat), sent.text, sent.buttons, sent.file, sent) for sent in self.server.sent]

    def seen_only_by(self, user):
        return [text for press, text in self.server.answers.items() if self._presses[press] == user]

    def say(self, text, chat=None, user=None, mention=True, file=None):
        chat, user = int(chat or self.group), int(user or self.member)
        text = f"{bot_api.MENTION} {text}" if mention else text
        if file:
            self.server.upload(chat, *file, caption=text, user=user)
        else:
            self.server.say(chat, text, user=user)
        return self.server.pending[-1]

    def redeliver(self, update):
        self.server.pending.append(update)

    def press(self, post, label, user):
        self._presses[self.server.press(post.raw, label, int(user))] = user

    def fail_sends(self, times):
        self.server.fail("sendMessage", bot_api.SERVER_ERROR, times)

    async def acknowledged(self):
        await self.server.acknowledged()
