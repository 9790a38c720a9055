"""`turn.replies`: what the turn has said, and the signs of work that it shows meanwhile."""

import re
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import replace

from pydantic import TypeAdapter

from yuanzhuo.core.messages import Button, Incoming, Reply
from yuanzhuo.handlers.turn.buttons import issue
from yuanzhuo.handlers.turn.scope import Scope

RETRY = "retry"
INCOMING = TypeAdapter(Incoming)


def literal(text: str) -> str:
    """A title or file name that stays as it is beside a model's Markdown."""
    return re.sub(r"([`*\[\]<>~$]|\\(?! )|(?<! )\||\|(?! )|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", text)


class Replies:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.said: list[Reply] = []

    def add(self, reply: Reply) -> None:
        """The first reply to a message quotes it."""
        incoming = self._scope.incoming
        reply_to = "" if self.said or incoming.press else incoming.message_id
        self.said.append(replace(reply, buttons=self._issued(reply.buttons), reply_to=reply_to))

    def add_buttons(self, buttons: Iterable[Button]) -> None:
        self.said[-1] = replace(self.said[-1], buttons=self.said[-1].buttons + self._issued(buttons))

    def add_paragraph(self, text: str) -> None:
        """Lengthen the last reply: a group's messages are rationed."""
        self.said[-1] = replace(self.said[-1], text=f"{self.said[-1].text}\n\n{text}")

    def popup(self, text: str, tag: str = "") -> None:
        """Answer a button press, to the presser alone, in at most 200 characters."""
        assert self._scope.incoming.press is not None, "only a press can be answered privately"
        self.said.append(Reply(self._scope.incoming.key, text, popup=True, tag=tag))

    def retry_button(self) -> Button:
        """Sends this turn's message again."""
        message = INCOMING.dump_python(self._scope.incoming, mode="json", exclude_defaults=True)
        return Button(self._scope.lang.pick("重试", "Retry"), RETRY, message)

    def working(self) -> AbstractAsyncContextManager[None]:
        """Held round slow work, to show that an agent is typing."""
        return self._scope.chat.platform.working(self._scope.incoming)

    async def progress(self, text: str) -> None:
        await self._scope.chat.platform.progress(self._scope.incoming, text)

    @property
    def rationed(self) -> bool:
        """Whether messages are paced to a platform's rates. In the terminal they are not."""
        return self._scope.chat.platform.uses_outbox

    @property
    def streams(self) -> bool:
        """Whether `draft` shows anything here."""
        return self._scope.chat.platform.streams(self._scope.incoming)

    @property
    def reach_only_the_host(self) -> bool:
        return self._scope.chat.platform.access.host_only

    async def draft(self, text: str) -> None:
        await self._scope.chat.platform.draft(self._scope.incoming, text)

    def _issued(self, buttons: Iterable[Button]) -> tuple[Button, ...]:
        return issue(self._scope.records, self._scope.incoming.key.topic, self._scope.lang, buttons)
