"""`turn.rights` and `turn.settings`: who may change a chat, and changing it."""

import secrets
from typing import Any

from pydantic import BaseModel

from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.routing import language_of
from yuanzhuo.handlers.turn.scope import Scope


class Amendment(BaseModel):
    member: str
    name: str
    what: str
    at: float


AMENDMENTS = Shelf("amendment", Amendment)


class Rights:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.access = scope.chat.platform.access

    def is_owner(self) -> bool:
        return self._scope.chat.is_owner(self._scope.incoming.sender)

    def is_served(self) -> bool:
        return self._scope.chat.allowed

    async def is_admin(self) -> bool:
        incoming = self._scope.incoming
        return incoming.sender.admin or self.is_owner() or await self._scope.chat.platform.is_admin(incoming)

    async def require_admin(self) -> None:
        if not await self.is_admin():
            raise UserError("只有本群管理员可以这样做。", "Only this chat's admins can do that.")

    def permit(self, chat: str, *, allowed: bool) -> None:
        """Start or stop serving a chat, which may be another one."""
        self._scope.changes.permissions[chat] = allowed
        if chat == self._scope.chat.id:
            self._scope.chat.allowed, self._scope.chat.denied = allowed, not allowed


class ChatSettings:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.host: Settings = scope.services.settings  # before this chat's overrides
        self.host_roster = scope.services.router.roster  # without the agents that this chat has added

    def change(self, what: str, **fields: Any) -> None:
        """Change fields of the ChatConfig at once, and log `what` under the sender's name."""
        scope, chat = self._scope, self._scope.chat
        stored = chat.setup.config.model_copy(update=fields).model_dump_json(exclude_defaults=True)
        chat.setup = set_up(scope.services, stored)
        scope.changes.state["config"] = stored
        if "overrides" in fields:  # the language may be one of them
            scope.lang = language_of(chat, scope.incoming)
        self.log(what)

    def log(self, what: str) -> None:
        """A line for /log."""
        sender = self._scope.incoming.sender
        amendment = Amendment(member=sender.id, name=sender.label, what=what, at=self._scope.now)
        self._scope.records.put(AMENDMENTS, secrets.token_hex(8), amendment)
