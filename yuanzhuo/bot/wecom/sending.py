"""Sending one part by the first of WeCom's ways that takes it."""

import base64
import uuid
from collections import Counter

from yuanzhuo.bot.channel import ChannelError, Envelope, Forbidden, Json, Part, RetryAfter, Unreachable
from yuanzhuo.bot.runtime.quoting import id_from_words
from yuanzhuo.bot.wecom.connection import Connection, Refused
from yuanzhuo.bot.wecom.events import PREFIX
from yuanzhuo.core.messages import Attachment

_RESPOND, _SEND = "aibot_respond_msg", "aibot_send_msg"
_LIMITED_OR_UNKNOWN, _NO_PUSHING = 846607, 600039
_TOO_FAST = frozenset({_LIMITED_OR_UNKNOWN, 45009, 45033})
_LONGEST_PAUSE, _MOST_PAUSES = 60, 70  # together longer than the limit's hour
_CHUNK_BYTES = 512 << 10


class Sending:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.latest: dict[str, str] = {}  # by chat, the request of its last message
        self._answered: dict[str, str] = {}  # by chat, the last request that was responded to
        self._pauses: Counter[str] = Counter()

    async def send(self, part: Part, envelope: Envelope, *, private: bool) -> str:
        chat = envelope.chat
        try:
            if not await self._responded(part, envelope):
                await self._push(await self._body(part), envelope)
        except Refused as refusal:
            raise self._recovery(refusal, chat, stranger=private and not envelope.handle) from None
        del self._pauses[chat]
        # A quote names neither its message nor its author, so ours are known by their words.
        return id_from_words(text) if (text := part.params.get("text")) else envelope.key

    async def _responded(self, part: Part, envelope: Envelope) -> bool:
        """The first text for a message is its response. The stream ends at once, so it cannot expire."""
        handle, chat = envelope.handle or {}, envelope.chat
        if "text" not in part.params or handle.get("message") != part.params["origin"]:
            return False
        if self._answered.get(chat) == handle["request"]:
            return False
        stream = {"id": envelope.key, "content": part.params["text"], "finish": True}
        try:
            await self._connection.call(_RESPOND, {"msgtype": "stream", "stream": stream}, handle["request"])
        except Refused as refusal:
            if refusal.code in _TOO_FAST:
                raise
            taken = False  # its request ended with an earlier connection, or is too old for a stream
        else:
            taken = True
        self._answered[chat] = handle["request"]
        return taken

    async def _push(self, body: Json, envelope: Envelope) -> None:
        try:
            await self._connection.call(_SEND, {"chatid": envelope.chat.removeprefix(PREFIX)} | body)
        except Refused as refusal:
            request = self.latest.get(envelope.chat) or (envelope.handle or {}).get("request")
            if refusal.code != _NO_PUSHING or not request:
                raise
            await self._connection.call(_RESPOND, body, request)

    def _recovery(self, refusal: Refused, chat: str, *, stranger: bool) -> ChannelError:
        """One code means both a rate limit and a chat that has never written to the robot."""
        if refusal.code not in _TOO_FAST:
            return refusal
        pauses = self._pauses[chat]
        if (stranger and refusal.code == _LIMITED_OR_UNKNOWN) or pauses >= _MOST_PAUSES:
            del self._pauses[chat]
            return Forbidden(str(refusal))
        self._pauses[chat] += 1
        return RetryAfter(min(2**pauses, _LONGEST_PAUSE))

    async def _body(self, part: Part) -> Json:
        kind, params = part
        if "text" in params:
            kind, content = "markdown", {"content": params["text"]}
        elif "card" in params:
            content = params["card"] | {"task_id": uuid.uuid4().hex}
        else:
            content = {"media_id": await self._uploaded(kind, params["file"])}
        return {"msgtype": kind, kind: content}

    async def _uploaded(self, kind: str, file: Attachment) -> str:
        call, starts = self._connection.call, range(0, len(file.data), _CHUNK_BYTES)
        about = {"type": kind, "filename": file.name, "total_size": len(file.data)}
        opened = await call("aibot_upload_media_init", about | {"total_chunks": len(starts)})
        upload = {"upload_id": opened.get("upload_id")}
        for index, start in enumerate(starts):
            chunk = base64.b64encode(file.data[start : start + _CHUNK_BYTES]).decode()
            await call("aibot_upload_media_chunk", upload | {"chunk_index": index, "base64_data": chunk})
        if not (media_id := (await call("aibot_upload_media_finish", upload)).get("media_id")):
            raise Unreachable("WeCom named no uploaded file")
        return str(media_id)
