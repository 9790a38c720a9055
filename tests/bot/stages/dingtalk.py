from tests.support.dingtalk_server import MESSAGES, FakeDingTalk
from tests.support.patient_stage import PatientStage
from yuanzhuo.bot.dingtalk.channel import DingTalk


class Stage(PatientStage):
    name, Server = "dingtalk", FakeDingTalk

    def channel(self, settings):
        self.bot = DingTalk(settings)
        return self.bot

    def connected(self):
        return self.server.sockets and self.bot._connection.is_open

    @property
    def posts(self):
        return list(map(self.post, self.server.sent))

    def say(self, words, chat=None, user=None, mention=True, file=None, **more):
        if file:  # a group's file reaches the robot only in a quote
            more["quote"] = {"msgType": "file", "msgId": "earlier", "content": self.server.file(*file)}
        chat, user = self.bare(chat or self.group), self.bare(user or self.member)
        return self.once_connected(lambda: self.server.say(chat, words, user, mention, **more))

    def redeliver(self, said):
        self.once_connected(lambda: self.server.push(MESSAGES, said.result()))

    def fail_sends(self, times):
        self.server.failures += [(503, {})] * times

    async def acknowledged(self):
        await self.all_said()
        await self.until(lambda: set(self.server.pushed) <= set(self.server.acks))
