"""Messages come from the console's routes, and replies are delivered to the transcript."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from yuanzhuo.bot.channel import Arrival, Capabilities, Channel, Envelope, Event, Inlet, Json, Part, Rate
from yuanzhuo.bot.web.transcript import PREFIX, UPLOADS, Post, Transcript
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, Incoming, Reply, Upload
from yuanzhuo.handlers.turn.platform import Access
from yuanzhuo.storage.database import Database

_INCOMING = TypeAdapter(Incoming)
_PRUNE_SECONDS = 3600


def _chat_of(message_id: str) -> str:
    """A pop-up and a download are given no chat, so a member's message has it in its id."""
    return message_id.partition("@")[2]


class Web(Channel):
    name = "web"
    # Whoever holds the token is the host, so no list of chats is kept.
    access = Access(
        open=True,
        admins_are_owners=True,
        names_are_ids=True,
        prefix=PREFIX,
        id_pattern=".{1,200}",
        host_only=True,
    )
    can = Capabilities(buttons=True, popups=True, quotes=True, unaddressed=True, edits=True, pieces=False)

    def __init__(self, database: Database) -> None:
        self.transcript = Transcript(database)
        self.drafts: dict[str, tuple[str, str]] = {}  # by chat: the message, and its answer so far
        self._inlet: asyncio.Future[Inlet] = asyncio.get_running_loop().create_future()

    async def say(self, message: Incoming, files: Sequence[Attachment] = (), label: str = "") -> str:
        """Stores a member's message, or a press of the button with this `label`, and gives its id.

        A message with the same `message_id` as an earlier one is a repeat, and is not handled again.
        """
        chat, now = message.key.chat, time.time()
        name = f"{message.message_id or secrets.token_hex(8)}@{chat}"
        uploads = [Upload(file.name, f"{n} {name}", len(file.data)) for n, file in enumerate(files)]
        first = uploads[0] if uploads else None
        message = replace(message, message_id=name, sent_at=now, file=first, more_files=tuple(uploads[1:]))
        post = Post(
            id=name,
            member=message.sender.id,
            at=now,
            text=label or message.text,
            files=[file.name for file in files],
            pressed=message.press is not None,
            mention=message.mention,
            quoted=message.quote.message_id if message.quote else "",
        )
        await self.transcript.add(chat, post, files)
        payload = _INCOMING.dump_python(message, mode="json", exclude_defaults=True)
        await (await asyncio.shield(self._inlet)).store([Arrival(name, chat, payload)])
        return name

    async def connect(self) -> None:
        """There is nothing to connect to."""

    async def receive(self, inlet: Inlet) -> None:
        if not self._inlet.done():
            self._inlet.set_result(inlet)
        while True:
            await self.transcript.prune()
            await asyncio.sleep(_PRUNE_SECONDS)

    def decode(self, payload: Json) -> Event | None:
        return _INCOMING.validate_python(payload)

    def render(self, reply: Reply, origin: str) -> list[Part]:
        return [Part("post", {"reply": reply, "origin": origin})]

    async def send(self, part: Part, envelope: Envelope) -> str:
        await self._deliver(envelope.chat, envelope.key, **part.params)
        return envelope.key

    async def edit(self, chat: str, message_id: str, part: Part) -> None:
        await self._deliver(chat, message_id, **part.params)

    async def delete(self, chat: str, message_id: str) -> None:
        await self.transcript.remove(chat, message_id)

    async def popup(self, origin: str, text: str) -> None:
        if text and (press := await self.transcript.post(chat := _chat_of(origin), origin)):
            post = Post(
                id=f"popup-{origin}",
                member=press.member,
                at=time.time(),
                text=text,
                origin=origin,
                popup=True,
            )
            await self.transcript.add(chat, post)

    async def _deliver(self, chat: str, name: str, reply: Reply, origin: str) -> None:
        asked = await self.transcript.post(chat, origin)
        post = Post(
            id=name,
            member=asked.member if asked else "",
            at=time.time(),
            text=reply.text,
            origin=origin,
            agent=reply.agent,
            markdown=reply.markdown,
            buttons=[(button.label, button.token) for button in reply.buttons],
            files=[file.name for file in reply.files],
        )
        await self.transcript.add(chat, post, reply.files)
        if origin:
            self.drafts.pop(chat, None)

    def rates(self, chat: str) -> Sequence[Rate]:
        return [Rate(1000, 1)]

    async def is_admin(self, incoming: Incoming) -> bool:
        return incoming.sender.admin

    async def download(self, upload: Upload) -> bytes:
        number, _, post = upload.ref.partition(" ")
        data = await self.transcript.file(_chat_of(post), post, int(number), UPLOADS)
        if data is None:
            raise UserError("这份文件已不在了，请重新上传。", "That file is gone: upload it again.")
        return data

    def streams(self, incoming: Incoming) -> bool:
        return True

    async def draft(self, incoming: Incoming, text: str) -> None:
        self.drafts[incoming.key.chat] = incoming.message_id, text
