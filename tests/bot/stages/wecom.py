from tests.support.patient_stage import PatientStage
from tests.support.wecom_server import FakeWeCom
from yuanzhuo.bot.wecom.channel import WeCom


class Stage(PatientStage):
    name, Server = "wecom", FakeWeCom

    async def __aenter__(self):
        await super().__aenter__()
        self.server.heard.add(self.bare(self.member))  # or else nothing private could reach her
        return self

    def channel(self, settings):
        self.bot = WeCom(settings)
        return self.bot

    def connected(self):
        return self.server.socket is not None and self.bot.health()["wecom"]

    @property
    def posts(self):
        """A card's buttons count as those of the text above it."""
        posts = []
        for sent in self.server.sent:
            if card := sent["body"].get("template_card"):
                posts[-1] = posts[-1]._replace(buttons={each["text"]: sent for each in card["button_list"]})
            else:
                posts.append(self.post(sent))
        return posts

    def say(self, text, chat=None, user=None, mention=True, file=None, **more):
        if isinstance(file, dict):  # the content of a private message
            more["file"] = file
        elif file:  # a group's file reaches the robot only in a quote
            more["quote"] = self.server.media(*file)
        chat, user = self.bare(chat or self.group), self.bare(user or self.member)
        return self.once_connected(lambda: self.server.say(chat, text, user, mention, **more))

    def redeliver(self, said):
        self.once_connected(lambda: self.server.push(said.result()))

    def press(self, post, label, user, **more):
        self.once_connected(lambda: self.server.press(post.buttons[label], label, self.bare(user), **more))

    def fail_sends(self, times):
        self.server.failures += [-1] * times

    async def acknowledged(self):
        """WeCom has no acknowledgement, but a receipt comes behind every earlier frame."""
        await self.all_said()
        await self.bot._connection.call("ping")
        await self.until(lambda: not self.bot.arriving.busy)
