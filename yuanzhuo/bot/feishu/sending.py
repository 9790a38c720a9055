"""Sending one part, so that trying it again never shows it twice."""

import asyncio
import contextlib
import logging
import time
from pathlib import PurePath

from yuanzhuo.bot.channel import ChannelError, Envelope, Json, Part, RetryAfter, Unreachable
from yuanzhuo.bot.feishu import cards
from yuanzhuo.bot.feishu.api import RECALLED, Api, QuotaSpent, Refused, bare, encoded, path
from yuanzhuo.bot.feishu.directory import Directory
from yuanzhuo.core.messages import Attachment, ChatKey, Reply

log = logging.getLogger(__name__)

_BETWEEN_MESSAGES = 0.25
_LONGEST_QUOTA_PAUSE = 300
_FILE_TYPES = {".pdf": "pdf", ".docx": "doc", ".xlsx": "xls", ".pptx": "ppt"}
_QUOTA_NOTICE = (
    "飞书本月的 API 调用额度用完过（99991403），其间的回复已推迟发送。请在飞书管理后台查看用量或升级版本。\n"
    "Feishu's monthly API quota ran out (99991403), and replies were held back. "
    "See the usage in Feishu's admin console, or change the plan."
)


class Sending:
    def __init__(self, api: Api, directory: Directory, owners: frozenset[str]) -> None:
        self._api = api
        self._directory = directory
        self._owners = owners
        self.quota_pause = 0  # seconds, while the quota is spent

    async def send(self, part: Part, envelope: Envelope) -> str:
        try:
            # All forms of a part share their uuids: a refusal uses none up, and only one form is shown.
            sent = await self._send(part, envelope.chat, envelope.key[:-4])
        except QuotaSpent as error:
            if not self.quota_pause:
                log.error("Replies wait, because %s. Change the plan, or wait for next month.", error)
            self.quota_pause = min(2 * self.quota_pause or 2, _LONGEST_QUOTA_PAUSE)
            raise RetryAfter(self.quota_pause) from None
        if self.quota_pause:  # no message could reach an owner before
            self.quota_pause = 0
            for owner in self._owners:
                with contextlib.suppress(ChannelError):
                    await self.say(owner, _QUOTA_NOTICE, f"quota{time.strftime('%y%m%d')}{owner[-30:]}")
        return sent

    async def say(self, chat: str, text: str, key: str, reply_to: str = "") -> None:
        """A message that is no reply of the outbox's."""
        for index, part in enumerate(cards.render(Reply(ChatKey(chat), text, reply_to=reply_to), "")):
            await self._send(part, chat, f"{key}{index}")

    async def _send(self, part: Part, chat: str, key: str) -> str:
        params, sent = part.params, ""
        has_file = part.method in ("image", "file")
        messages = [await self._uploaded(part.method, params["file"])] if has_file else params["messages"]
        cause = params["reply_to"] or (params["thread"] and await self._directory.anchor(params["thread"]))
        for index, (kind, content) in enumerate(messages):
            if index:
                await asyncio.sleep(_BETWEEN_MESSAGES)
            body = {"msg_type": kind, "content": encoded(content).decode(), "uuid": f"{key}{index:04x}"}
            found = await self._post(chat, body, cause, in_thread=bool(params["thread"]))
            if not (sent := found.get("message_id", "")):
                raise Unreachable("Feishu named no message")
            self._directory.note_own(chat, sent, params.get("text", ""))
        return sent

    async def _post(self, chat: str, body: Json, cause: str, *, in_thread: bool) -> Json:
        if cause:
            try:
                where = {"reply_in_thread": True} if in_thread else {}
                return await self._api.call("POST", path("messages", cause, "reply"), body | where)
            except Refused as refusal:
                if refusal.code not in RECALLED:
                    raise
        kind = "open_id" if bare(chat).startswith("ou_") else "chat_id"
        addressed = body | {"receive_id": bare(chat)}
        return await self._api.call("POST", path("messages"), addressed, receive_id_type=kind)

    async def _uploaded(self, kind: str, file: Attachment) -> tuple[str, Json]:
        if kind == "image":
            found = await self._api.upload(path("images"), "image", file, image_type="message")
        else:
            file_type = _FILE_TYPES.get(PurePath(file.name).suffix.lower(), "stream")
            found = await self._api.upload(
                path("files"), "file", file, file_type=file_type, file_name=file.name
            )
        return kind, {f"{kind}_key": found.get(f"{kind}_key", "")}
