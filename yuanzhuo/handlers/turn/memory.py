"""`turn.memory`: what was said before, and what is kept of this turn."""

from collections.abc import Iterable
from dataclasses import replace

from yuanzhuo.core.messages import Attachment, Member
from yuanzhuo.handlers.turn.notes import Note, Origin, line_for, transcript
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.storage import history, outbox
from yuanzhuo.storage.history import Line
from yuanzhuo.storage.history_charts import StoredChart

_LINES_RECALLED = 60


class Memory:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._database = scope.services.database
        self.question: str | None = None  # what later prompts recall of the message; None for a command

    @property
    def answers(self) -> list[Line]:
        """What this turn has said and remembered so far."""
        return self._scope.changes.lines

    def remember(self, agent: str, text: str, note: Note, files: Iterable[Attachment] = ()) -> None:
        scope = self._scope
        asked = replace(scope.incoming, message_id=scope.origin.message_id, sender=scope.origin.member)
        scope.changes.lines.append(line_for(asked, text, note, scope.now, agent=agent))
        scope.changes.charts += [
            StoredChart(asked.sender.id, asked.message_id, agent, scope.now, file.data)
            for file in files
            if file.name.endswith(".png")
        ]

    def resume(self, origin: Origin) -> None:
        """Go on answering an earlier message: what follows is exported and forgotten with it."""
        self._scope.origin, self._scope.records.member = origin, origin.member.id
        self._scope.records.origin = origin.message_id

    def borrow_from(self, member: Member | None) -> None:
        """The text to work on is this member's, so what follows goes with their /forget."""
        if member:
            self.resume(Origin(message_id=self._scope.origin.message_id, member=member))

    def forget(self, member: str | None) -> None:
        """Erase this member's stored messages, or with None everybody's."""
        self._scope.changes.forget.append(member)
        for topic in self._scope.chat.activity.topics.values():
            if topic.focus and member in (None, topic.focus.member):
                topic.focus = None
            topic.interrupted = {
                who: focus for who, focus in topic.interrupted.items() if member not in (None, who)
            }

    async def recent(self, count: int) -> list[Line]:
        """The topic's last messages, oldest first."""
        return await history.recent(self._database, self._scope.incoming.key, count)

    async def recall(self) -> list[Line]:
        """The topic's earlier messages that a prompt may hold, oldest first."""
        scope, topic = self._scope, self._scope.topic
        lines = await history.recent(self._database, scope.incoming.key, _LINES_RECALLED, for_prompt=True)
        # A question that is taken up again comes last in the prompt, and only there.
        left_out = {scope.origin.message_id, *topic.withheld} - {""}
        return [line for line in lines if line.at >= topic.memory_since and line.message_id not in left_out]

    async def transcript(self) -> str:
        setup = self._scope.chat.setup
        return transcript(await self.recall(), setup.router.roster, setup.tuning.chat.memory_chars)

    async def quoted_delivery(self) -> outbox.Delivery | None:
        """If this message replies to one of the panel's: that reply's agent, tag and cause."""
        quote = self._scope.incoming.quote
        if quote and quote.from_panel:
            return await outbox.delivery(self._database, self._scope.chat.id, quote.message_id)
        return None

    async def message(self, message_id: str | None) -> Line | None:
        """A member's judged message in this topic; with None, the last."""
        return await history.member_message(self._database, self._scope.incoming.key, message_id)

    async def subject(self) -> Line | None:
        """The judged message that this one replies to, or that caused what it replies to; else the last."""
        quote, delivery = self._scope.incoming.quote, await self.quoted_delivery()
        return await self.message(delivery.origin if delivery else quote.message_id if quote else None)

    async def members_called(self, name: str) -> list[str]:
        """The ids of those who have written here under this name."""
        return await history.members_called(self._database, self._scope.chat.id, name)
