"""Members of a group, talking to the real panel and storage with Telegram left out."""

import itertools
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass

from yuanzhuo.app import open_panel
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote, Upload
from yuanzhuo.handlers.turn.platform import Access
from yuanzhuo.storage import outbox, timers

CHAT, OTHER_CHAT, OWNER = "-100", "-200", "1"


@dataclass
class Exchange:
    """A member's message and what came of it."""

    incoming: Incoming
    decision: object
    replies: list
    model_calls: int
    sent_ids: list

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.replies)

    @property
    def agents(self):
        return [reply.agent for reply in self.replies]

    @property
    def buttons(self):
        return [button.label for reply in self.replies for button in reply.buttons]

    @property
    def files(self):
        return [file for reply in self.replies for file in reply.files]

    @property
    def message(self):
        """For `reply_to=`: the member's message."""
        sent = self.incoming
        return Quote(sent.message_id, sent.text, sent.sender, file=sent.file)

    def answer(self, index=-1):
        """For `reply_to=`: one of the panel's replies."""
        return Quote(self.sent_ids[index], self.replies[index].text, from_panel=True)


class Group:
    """`async with Group(llm=model.settings) as group`; keywords are settings. Time stands still."""

    uses_outbox = True

    def __init__(self, **settings):
        telegram = {"allowed_chats": [CHAT, OTHER_CHAT], "owners": [OWNER]}
        self.settings = load_settings(**{"telegram": telegram, **settings})
        self.access = Access(
            owners=self.settings.telegram.owners,
            allowed_chats=self.settings.telegram.allowed_chats,
            setting="YUANZHUO_TELEGRAM__ALLOWED_CHATS",
            id_pattern=r"-?[0-9]{1,20}",
        )
        self.now = 1_800_000_000.0
        self.progress_lines = []
        self.drafts = []
        self._files = {}
        self._buttons = {}
        self._ids = map(str, itertools.count(1))
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.panel = await self._stack.enter_async_context(open_panel(self.settings, lambda: self.now))
        self.database = self.panel.services.database
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    async def send(
        self, text="", *, user="7", admin=False, chat=CHAT, topic="", file=None, reply_to=None, **fields
    ):
        """`file` is a (name, bytes) pair; other keywords are fields of Incoming, such as `mention`."""
        message_id = next(self._ids)
        upload = None
        if file:
            self._files[message_id] = file[1]
            upload = Upload(file[0], message_id, len(file[1]))
        sender = Member(user, f"成员{user}", f"user{user}", admin)
        fields = {"sent_at": self.now, "quote": reply_to, "file": upload, **fields}
        return await self._handle(Incoming(ChatKey(chat, topic), sender, text, message_id, **fields))

    async def press(self, label, *, chat=CHAT, **who):
        """Press the chat's newest button whose label is this, or failing that holds this."""
        shown = self._buttons[chat][::-1]
        fitting = [b for b in shown if b.label == label] or [b for b in shown if label in b.label]
        return await self.send(press=fitting[0].token, chat=chat, **who)

    async def wait(self, seconds):
        """Let time pass, and give the exchanges of the timers that came due."""
        self.now += seconds
        return [
            await self._handle(Incoming(ChatKey(timer.chat, timer.topic), Member(""), timer=timer.name))
            for timer in await timers.due(self.database, self.now)
        ]

    async def _handle(self, incoming):
        outcome = await self.panel.handle(incoming, self)
        chat, replies, sent_ids = incoming.key.chat, [], []
        for item in await outbox.queued(self.database, chat, limit=1000):
            replies.append(item.outgoing.reply)
            sent_ids.append(next(self._ids))
            await outbox.part_sent(self.database, item, 1, sent_ids[-1], self.now, last=True)
            self._buttons.setdefault(chat, []).extend(reversed(replies[-1].buttons))
        return Exchange(incoming, outcome.decision, replies, outcome.model_calls, sent_ids)

    async def is_admin(self, incoming):
        return incoming.private

    async def download(self, upload):
        return self._files[upload.ref]

    def working(self, incoming):
        return nullcontext()

    def streams(self, incoming):
        return incoming.private

    async def draft(self, incoming, text):
        self.drafts.append(text)

    async def progress(self, incoming, text):
        self.progress_lines.append(text)
