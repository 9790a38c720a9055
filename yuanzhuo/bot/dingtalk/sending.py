"""Sending one part: through the session of a recent message, or else through the robot's API."""

import logging
import time
from pathlib import PurePath

from yuanzhuo.bot.channel import ChannelError, Envelope, Forbidden, Json, Part, RetryAfter
from yuanzhuo.bot.dingtalk.api import FLOW_CONTROL_SECONDS, Api, encoded
from yuanzhuo.bot.dingtalk.events import PREFIX
from yuanzhuo.bot.runtime.quoting import id_from_words

log = logging.getLogger(__name__)

_SESSION_MARGIN_SECONDS = 30


async def send(api: Api, part: Part, envelope: Envelope, *, private: bool) -> str:
    handle, content = envelope.handle or {}, part.params.get("content")
    kind = "markdown" if part.method == "markdown" else "text"
    if content and handle.get("webhook") and time.time() + _SESSION_MARGIN_SECONDS < handle["until"]:
        try:
            await api.answer(handle["webhook"], {"msgtype": kind, kind: content})
            return id_from_words(content.get("text") or content["content"])
        except ChannelError as refusal:  # a session has its own rate limit, and may expire with HTTP 500
            log.info("The session of chat %s took no reply: %s", envelope.chat, refusal)

    key, param = (f"sample{kind.title()}", content) if content else await _uploaded(api, part)
    body = {"msgKey": key, "msgParam": encoded(param).decode()}
    body |= {"robotCode": handle["robot"]} if handle.get("robot") else {}
    chat = envelope.chat.removeprefix(PREFIX)
    # A handle is kept for two days. After that only the id's shape tells a group.
    if handle.get("private", private or not chat.startswith("cid")):
        found = await api.robot("oToMessages/batchSend", body | {"userIds": [chat]})
    else:
        found = await api.robot("groupMessages/send", body | {"openConversationId": chat})
    if found.get("flowControlledStaffIdList"):
        raise RetryAfter(FLOW_CONTROL_SECONDS)
    if found.get("invalidStaffIdList") or found.get("filteredStaffIdList"):
        raise Forbidden("DingTalk will not let the robot write to this member")
    return str(found.get("processQueryKey") or envelope.key)


async def _uploaded(api: Api, part: Part) -> tuple[str, Json]:
    file = part.params["file"]
    media_id = await api.upload(part.method, file)
    if part.method == "image":
        return "sampleImageMsg", {"photoURL": media_id}
    file_type = PurePath(file.name).suffix.lower().lstrip(".")
    return "sampleFile", {"mediaId": media_id, "fileName": file.name, "fileType": file_type}
