"""The stage of a platform that loses what is said while the bot is away, so its users wait for it."""

import asyncio

from tests.bot.stages import BaseStage, Post


class PatientStage(BaseStage):
    """A subclass has a `name`, a `Server`, and `connected`."""

    async def __aenter__(self):
        self.server = await self.Server().__aenter__()
        self.group, self.strange_group = f"{self.name}:cid+deal==", f"{self.name}:cidLobby"
        self.member, self.admin = f"{self.name}:ann", f"{self.name}:bo"
        access = {"allowed_chats": "cid+deal==,ann", "admins": "bo", "owners": "host"}
        self.sections = {self.name: self.server.settings | access}
        self._waiting = asyncio.Queue()
        self._acting = asyncio.create_task(self._act())
        return self

    async def __aexit__(self, *_):
        self._acting.cancel()
        await self.server.__aexit__()

    def bare(self, stored):
        return stored.removeprefix(f"{self.name}:")

    def once_connected(self, action):
        """Gives a future of the action's result."""
        self._waiting.put_nowait((action, done := asyncio.Future()))
        return done

    async def _act(self):
        while True:
            action, done = await self._waiting.get()
            await self.until(self.connected)
            done.set_result(action())
            self._waiting.task_done()

    async def all_said(self):
        await asyncio.wait_for(self._waiting.join(), 30)
        await asyncio.gather(*self.server.tasks)

    def post(self, sent, buttons=None):
        return Post(f"{self.name}:{sent['chat']}", sent["text"], buttons or {}, sent.get("file"), sent)

    def seen_only_by(self, user):
        return self.texts(user)
