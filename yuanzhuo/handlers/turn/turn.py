"""One message, press or timer being handled. Nothing that it does is stored or sent until it ends well."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from yuanzhuo.config.roster import Roster
from yuanzhuo.config.tuning import Tuning
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button, Incoming, Member, Reply
from yuanzhuo.handlers.turn import buttons as stored_buttons
from yuanzhuo.handlers.turn.chat import Chat, set_up
from yuanzhuo.handlers.turn.memory import Note, Origin, Source, line_for, transcript
from yuanzhuo.handlers.turn.meter import LimitError, Meter, MeteredModel
from yuanzhuo.handlers.turn.records import Records, Shelf
from yuanzhuo.handlers.turn.state import ChatConfig, Focus, Marker
from yuanzhuo.llm import Model, ModelError
from yuanzhuo.routing.decision import Decision
from yuanzhuo.routing.router import ChatRouter
from yuanzhuo.storage import history, outbox, uploads
from yuanzhuo.storage.changes import Changes

_LINES_RECALLED = 60


class Amendment(BaseModel):
    member: str
    name: str
    what: str
    at: float


AMENDMENTS = Shelf("amendment", Amendment)


class Turn:
    def __init__(self, chat: Chat, incoming: Incoming, lang: Lang, meter: Meter) -> None:
        self.chat = chat
        self.services = chat.services
        self.incoming = incoming
        self.key = incoming.key
        self.sender = incoming.sender
        self.lang = lang
        self.meter = meter
        self.now = chat.services.clock()
        self.changes = Changes()
        self.records = Records(self.services.database, chat.id, self.sender.id, self.changes)
        self.origin = Origin(message_id=incoming.message_id, member=self.sender)
        self.replies: list[Reply] = []
        self.decision: Decision | None = None
        self.question: str | None = None  # what later prompts recall of the message; None for a command
        self.explanation = ""

    @property
    def config(self) -> ChatConfig:
        return self.chat.setup.config

    @property
    def tuning(self) -> Tuning:
        return self.chat.setup.tuning

    @property
    def router(self) -> ChatRouter:
        return self.chat.setup.router

    @property
    def roster(self) -> Roster:
        return self.router.roster

    # Whose words are being answered

    def resume(self, origin: Origin) -> None:
        """Go on answering an earlier message: what follows is exported and forgotten with it."""
        self.origin, self.records.member = origin, origin.member.id

    def borrow_from(self, member: Member | None) -> None:
        """The text to work on is this member's, so what follows goes with their /forget."""
        if member:
            self.resume(Origin(message_id=self.origin.message_id, member=member))

    # Speaking

    def t(self, zh: str, en: str) -> str:
        return self.lang.pick(zh, en)

    def name_of(self, agent: str) -> str:
        profile = self.roster.agents.get(agent)
        return profile.title(self.lang) if profile else agent

    def say(
        self,
        text: str,
        *,
        agent: str | None = None,
        speaker: str | None = None,
        markdown: bool = False,
        buttons: Iterable[Button] = (),
        files: Iterable[Attachment] = (),
        tag: str = "",
        remember: bool = False,
        sources: Iterable[Source] = (),
    ) -> None:
        """Reply, under the name of `speaker` or else of `agent`.

        What is `remember`ed is part of the discussion: later prompts and /export have it, and a
        follow-up stays with this agent.
        """
        name = speaker or (agent and self.name_of(agent))
        self.replies.append(
            Reply(
                self.key,
                f"【{name}】\n{text}" if name else text,
                agent,
                markdown,
                stored_buttons.issue(self.records, self.key.topic, self.lang, buttons),
                tuple(files),
                reply_to="" if self.replies or self.incoming.press else self.incoming.message_id,
                tag=tag,
            )
        )
        if remember and agent:
            note = Note(sources=tuple(sources), markdown=markdown)
            asked = replace(self.incoming, message_id=self.origin.message_id, sender=self.origin.member)
            self.changes.lines.append(line_for(asked, text, note, self.now, agent=agent))
            self.focus_on(agent)

    def focus_on(self, agent: str) -> None:
        """继续, and the sender's follow-up, go to this agent."""
        topic, now = self.chat.topic(self.incoming), self.services.clock()
        topic.interrupted = {
            focus.member: focus
            for focus in (*topic.interrupted.values(), topic.focus)
            if focus
            and focus.member != self.sender.id
            and now - focus.at < self.tuning.router.follow_up_seconds
        }
        topic.focus = Focus(agent=agent, member=self.sender.id, at=now)

    def add_buttons(self, buttons: Iterable[Button]) -> None:
        last = self.replies[-1]
        issued = stored_buttons.issue(self.records, self.key.topic, self.lang, buttons)
        self.replies[-1] = replace(last, buttons=last.buttons + issued)

    def popup(self, text: str) -> None:
        """Answer a button press, to the presser alone, in at most 200 characters."""
        assert self.incoming.press is not None, "only a press can be answered privately"
        self.replies.append(Reply(self.key, text, popup=True))

    async def progress(self, text: str) -> None:
        await self.chat.platform.progress(self.incoming, text)

    def explain(self, text: str) -> None:
        """Add to what /why says about this turn."""
        self.explanation = f"{self.explanation}\n{text}".strip()

    # The model

    def model(self, agent: str, endpoint: Model | None = None) -> Model | None:
        """The model, counted against `agent` and held to the limits. None where none is set."""
        model = endpoint or self.services.model
        return MeteredModel(model, self.meter, agent) if model else None

    def report(self, error: ModelError, *, agent: str | None = None, buttons: Iterable[Button] = ()) -> None:
        """Tell the chat of a failure that the handler has caught. A limit is told only once."""
        if not isinstance(error, LimitError):
            self.say(error.notice.of(self.lang), agent=agent, buttons=buttons)
        elif self.meter.is_news(error):
            self.say(error.notice.of(self.lang))

    # Rights and settings

    async def is_admin(self) -> bool:
        known = self.sender.admin or self.chat.is_owner(self.sender)
        return known or await self.chat.platform.is_admin(self.incoming)

    async def require_admin(self) -> None:
        if not await self.is_admin():
            raise UserError("只有本群管理员可以这样做。", "Only this chat's admins can do that.")

    def configure(self, what: str, **fields: Any) -> None:
        """Change fields of the ChatConfig at once, and log `what` under the sender's name."""
        stored = self.config.model_copy(update=fields).model_dump_json(exclude_defaults=True)
        self.chat.setup = set_up(self.services, stored)
        self.changes.state["config"] = stored
        self.log_amendment(what)

    def log_amendment(self, what: str) -> None:
        amendment = Amendment(member=self.sender.id, name=self.sender.label, what=what, at=self.now)
        self.records.put(AMENDMENTS, secrets.token_hex(8), amendment)

    # Listening and waking

    def listen(self, name: str, marker: str, seconds: float | None = None) -> None:
        until = None if seconds is None else self.now + seconds
        self.chat.topic(self.incoming).markers[name] = Marker(value=marker, until=until)

    def stop_listening(self, name: str) -> None:
        self.chat.topic(self.incoming).markers.pop(name, None)

    def marker(self, name: str) -> str | None:
        marker = self.chat.topic(self.incoming).markers.get(name)
        return marker.value if marker and (marker.until is None or self.now < marker.until) else None

    def schedule(self, timer: str, seconds: float | None) -> None:
        """Wake the feature's `timer` in this topic, once. None cancels it."""
        self.changes.wake[self.key.topic, timer] = None if seconds is None else self.now + seconds

    # What came before

    async def recall(self) -> list[history.Line]:
        """The topic's earlier messages that a prompt may hold, oldest first."""
        lines = await history.recent(self.services.database, self.key, _LINES_RECALLED, for_prompt=True)
        topic = self.chat.topic(self.incoming)
        # A question that is taken up again comes last in the prompt, and only there.
        left_out = {self.origin.message_id, *topic.withheld} - {""}
        return [line for line in lines if line.at >= topic.memory_since and line.message_id not in left_out]

    async def transcript(self) -> str:
        return transcript(await self.recall(), self.roster, self.tuning.chat.memory_chars)

    async def quoted_delivery(self) -> outbox.Delivery | None:
        """If this message replies to one of the panel's: that reply's agent, tag and cause."""
        quote = self.incoming.quote
        if quote and quote.from_panel:
            return await outbox.delivery(self.services.database, self.chat.id, quote.message_id)
        return None

    async def subject(self) -> history.Line | None:
        """The judged message that this one replies to, or that caused what it replies to; else the last."""
        quote, delivery = self.incoming.quote, await self.quoted_delivery()
        message_id = delivery.origin if delivery else quote.message_id if quote else None
        return await history.member_message(self.services.database, self.key, message_id)

    async def attached_file(self) -> Attachment | None:
        """The file sent with this message, or with the one that it replies to."""
        upload = self.incoming.file or (self.incoming.quote and self.incoming.quote.file)
        if not upload:
            return None
        if self.changes.upload is None:
            async with self.chat.platform.working(self.incoming):
                data = await self.chat.platform.download(upload)
            self.changes.upload = uploads.StoredUpload(
                self.key.topic, self.sender.id, upload.name, self.now, data
            )
        return Attachment(upload.name, self.changes.upload.data)

    async def last_file(self, *suffixes: str) -> Attachment | None:
        """The attached file, or else the last one that was read in this topic with one of these endings."""
        if attached := await self.attached_file():
            return attached
        stored = await uploads.latest(self.services.database, self.key, suffixes)
        return Attachment(stored.name, stored.data) if stored else None
