"""The way in to the handlers."""

from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.pipeline.admit import Outcome, Visit
from yuanzhuo.handlers.pipeline.upload_vocabulary import load_uploads
from yuanzhuo.handlers.turn import buttons
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.platform import Platform
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.handlers.turn.state import ChatConfig
from yuanzhuo.storage import chats, history, history_index, library, records


class Panel:
    def __init__(self, services: Services) -> None:
        self.services = services

    async def visit(self, chat: str, platform: Platform) -> Visit:
        """A chat must have one visit at a time."""
        loaded = Chat(chat, await chats.load(self.services.database, chat), self.services, platform)
        await load_uploads(loaded)
        return Visit(loaded)

    async def handle(self, incoming: Incoming, platform: Platform) -> Outcome:
        """A visit for one message."""
        visit = await self.visit(incoming.key.chat, platform)
        outcome = await visit.handle(incoming)
        await visit.close()
        return outcome

    async def prune(self) -> None:
        """Drop old buttons, and whatever has outlived its chat's `history_days`; index the rest."""
        database, now = self.services.database, self.services.clock()
        await records.prune(database, buttons.BUTTONS.kind, now - buttons.KEPT_SECONDS)
        async for chat, config in chats.configs(database):
            overrides = ChatConfig.model_validate_json(config or "{}").overrides
            if days := overrides.get("chat.history_days", self.services.settings.chat.history_days):
                async with database.write() as connection:
                    await history.erase(connection, chat, before=now - days * 86_400)
            await history_index.catch_up(database, chat)
        await library.sweep(database)
        await database.scrub()
