"""Step 1: taking in a run of one chat's messages, in order, on state that is loaded once."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import ChatKey, Incoming, Reply
from yuanzhuo.handlers.pipeline.dispatch import take_turn
from yuanzhuo.handlers.pipeline.private import UNCONFIRMED, IsMember, admit_member
from yuanzhuo.handlers.pipeline.route import judge
from yuanzhuo.handlers.pipeline.upload_vocabulary import load_uploads
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.notes import Note, as_said, line_for
from yuanzhuo.handlers.turn.routing import language_of
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Decision
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.database import StorageUnavailableError
from yuanzhuo.storage.outbox import Outgoing

log = logging.getLogger(__name__)

_OUTAGE_PAUSE_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Outcome:
    decision: Decision | None = None
    replies: Sequence[Reply] = ()
    model_calls: int = 0


class Visit:
    """Silent messages are gathered into one commit; any other turn is committed by itself.

    After an exception the visit is spent: what it had not committed is still in the inbox.
    """

    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self._services = chat.services
        self._quiet = Changes()
        self._dirty = False
        self._unconfirmed = False

    async def admit_member(self, incoming: Incoming, is_member: IsMember) -> None:
        """Before each message of a private chat, on a platform that can say who is in a group."""
        self._unconfirmed = not await admit_member(self.chat, incoming, is_member)

    def judge(self, incoming: Incoming) -> Decision | None:
        """None for what is not routed: a press, a timer, a command, or a chat that is not served."""
        if incoming.press is not None or incoming.timer is not None or incoming.command:
            return None
        return judge(self.chat, incoming, self._services.clock()) if self._serves(incoming) else None

    async def handle(
        self, incoming: Incoming, done: Sequence[int] = (), decision: Decision | None = None
    ) -> Outcome:
        """`done` are the inbox rows that this settles; `decision` saves judging a message twice."""
        if incoming.title and incoming.title != self.chat.title:
            self.chat.title = self._quiet.state["title"] = incoming.title
            self._dirty = True
        if not self._serves(incoming):
            return await self._turn_away(incoming, done)
        decision = decision or self.judge(incoming)
        if self.chat.ignores(incoming.sender) and not self._lifts_ignore(incoming):
            self.skip(done)
            return Outcome(decision)
        if decision and decision.action == "silent":
            now = self._services.clock()
            self._quiet.lines.append(line_for(incoming, as_said(incoming), Note(decision), now))
            self.skip(done)
            return Outcome(decision)
        await self.close()
        turn = await take_turn(self.chat, incoming, decision)
        await self._commit_turn(turn, done)
        await load_uploads(self.chat, afresh=True)
        return Outcome(turn.routing.decision, turn.replies.said, turn.meter.calls)

    def skip(self, done: Sequence[int]) -> None:
        """Settle inbox rows that need nothing done."""
        self._quiet.handled.extend(done)
        self._dirty = True

    async def tell(self, incoming: Incoming, text: Text, done: Sequence[int]) -> None:
        """Answers a message with a notice, in place of a turn."""
        if not self._serves(incoming):
            await self._turn_away(incoming, done)
            return
        if not self.chat.ignores(incoming.sender):
            self._say(incoming.key, text, incoming)
        self.skip(done)
        await self.close()

    def say_once(self, name: str, key: ChatKey, text: Text, incoming: Incoming) -> None:
        """A notice that this chat gets a single time, ever."""
        if name not in self.chat.activity.said_once:
            self.chat.activity.said_once.add(name)
            self._say(key, text, incoming)

    def _say(self, key: ChatKey, text: Text, incoming: Incoming) -> None:
        reply = Reply(key, text.of(language_of(self.chat, incoming)))
        self._quiet.outgoing.append(Outgoing(reply, incoming.message_id))
        self._dirty = True

    async def close(self) -> None:
        """Commit what was gathered. The visit can go on afterwards."""
        if self._dirty:
            quiet, self._quiet, self._dirty = self._quiet, Changes(), False
            self._count_messages(len(quiet.lines), self._services.clock(), free=True)
            await self._commit(quiet)
            self._services.traffic.count("silences", len(quiet.lines), self._services.clock())

    def _serves(self, incoming: Incoming) -> bool:
        if self.chat.allowed:
            return True
        direct = incoming.addressed or incoming.press is not None or incoming.command is not None
        return direct and self.chat.is_owner(incoming.sender)

    async def _turn_away(self, incoming: Incoming, done: Sequence[int]) -> Outcome:
        self.skip(done)
        if incoming.timer is not None:
            self._quiet.wake[incoming.key.topic, incoming.timer] = None
        elif self._unconfirmed:
            self.chat.activity.said_once.discard("unconfirmed")  # each such message is answered
            self.say_once("unconfirmed", incoming.key, UNCONFIRMED, incoming)
        elif incoming.press is None:
            access = self.chat.platform.access
            chat = self.chat.id.removeprefix(access.prefix)
            # An owner cannot write in another's private chat.
            how = Text("在这里发送 /allow", "/allow here")
            if incoming.private:
                how = Text(f"发送 /allow {chat}", f"/allow {chat}")
            if incoming.private and access.confirms_members:
                how = Text(
                    f"{how.zh}，或在你的群里发送 /private on", f"{how.en}, or /private on in your group"
                )
            notice = Text(
                f"这个会话还没有开通（ID：{chat}）。请机器人的所有者{how.zh}，"
                f"或把这个 ID 加入 {access.setting}。",
                f"This chat (id {chat}) has no access yet. The bot's owner can send {how.en}, "
                f"or add the id to {access.setting}.",
            )
            if incoming.private and incoming.sender.id != self.chat.id:  # a host needs it to become owner
                member = incoming.sender.id.removeprefix(access.prefix)
                notice = Text(f"{notice.zh}你的 ID：{member}", f"{notice.en} Your own id: {member}")
            self.say_once("access", incoming.key, notice, incoming)
        return Outcome()

    def _lifts_ignore(self, incoming: Incoming) -> bool:
        """An ignored admin must be able to undo it, and anyone may ask to be forgotten."""
        line = incoming.command
        return line is not None and line.name in ("unignore", "forget")

    def _count_messages(self, count: int, now: float, *, free: bool) -> None:
        spending = self.chat.spending(now)
        for tally in (spending.today, spending.ever):
            tally.messages += count
            tally.settled_free += count * free

    async def _commit_turn(self, turn: Turn, done: Sequence[int]) -> None:
        turn.scope.changes.handled.extend(done)
        is_message = turn.incoming.timer is None and turn.incoming.press is None
        if counted := is_message and self.chat.platform.access.counted:
            self._count_messages(1, turn.now, free=not turn.meter.calls)
        await self._commit(turn.scope.changes)
        self._services.traffic.count("answers" if turn.replies.said else "silences", counted, turn.now)

    async def _commit(self, changes: Changes) -> None:
        changes.state["activity"] = self.chat.activity.model_dump_json(exclude_defaults=True)
        while True:
            try:
                return await commit(self._services.database, self.chat.id, changes, self._services.clock())
            except StorageUnavailableError as error:
                if not self.chat.platform.uses_outbox:
                    raise
                # Waiting keeps the answer; giving up would pay the model for it again.
                log.warning("Cannot store a turn yet: %s", error)
                await asyncio.sleep(_OUTAGE_PAUSE_SECONDS)
