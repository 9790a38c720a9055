"""Reading a robot's message."""

import json
import re

from yuanzhuo.bot.channel import Arrival, Json
from yuanzhuo.bot.common.cleaning import clean
from yuanzhuo.bot.common.mention_only import UNREADABLE, Content
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote, Upload

PREFIX = "dingtalk:"
_QUOTA_SPENT = "20001"
# Rich text may keep the robot's name, which plain text loses.
_MENTION = re.compile(r"^\s*@[^\s,，。?？!！]{1,20}(?:\s|$)")


def arrival(message: Json) -> Arrival:
    """A resend has a new frame, and the same `msgId`."""
    handle = {
        "private": _is_private(message),
        "robot": message.get("robotCode"),
        "webhook": message.get("sessionWebhook"),
        "until": int(message.get("sessionWebhookExpiredTime") or 0) / 1000,
    }
    payload = {name: value for name, value in message.items() if name != "sessionWebhook"}
    return Arrival(str(message["msgId"]), _chat(message), payload, handle)


def is_over_quota(message: Json) -> bool:
    """It then comes without its text."""
    return str(message.get("errorCode")) == _QUOTA_SPENT


def read(message: Json) -> Incoming:
    private, typed = _is_private(message), message.get("text") or {}
    text, files = _content(
        message["msgtype"], typed if message["msgtype"] == "text" else message.get("content")
    )
    return Incoming(
        ChatKey(_chat(message)),
        _sender(message),
        text if private else text.lstrip(",，:： "),
        str(message["msgId"]),
        int(message.get("createAt") or 0) / 1000,
        private=private,
        mention=not private,
        quote=_quote(message, typed["repliedMsg"]) if typed.get("repliedMsg") else None,
        file=files[0] if files else None,
        more_files=files[1:],
        title="" if private else clean(message.get("conversationTitle") or ""),
    )


def _is_private(message: Json) -> bool:
    return str(message["conversationType"]) == "1"


def _sender(message: Json) -> Member:
    """A staff id is unique only inside one company, so another company's must not pass for an admin's."""
    ours = message.get("chatbotCorpId")
    outsider = ours and message.get("senderCorpId", ours) != ours
    member = (None if outsider else message.get("senderStaffId")) or message["senderId"]
    return Member(PREFIX + member, clean(message.get("senderNick") or ""))


def _chat(message: Json) -> str:
    return _sender(message).id if _is_private(message) else PREFIX + str(message["conversationId"])


def _quote(message: Json, quoted: Json) -> Quote:
    text, files = _content(quoted.get("msgType", "text"), quoted.get("content"))
    author, quoted_id = quoted.get("senderId"), str(quoted.get("msgId", ""))
    if author and author == message.get("chatbotUserId"):
        sent_as = str(message.get("originalProcessQueryKey") or quoted_id)
        file = next((file for file in files if file != UNREADABLE), None)
        return Quote(sent_as, text, from_panel=True, file=file)
    # Anyone else is named only by an id that no setting uses, so is looked up by the message's.
    sender = _sender(message) if author == message.get("senderId") else None
    return Quote(quoted_id, text, sender, file=next(iter(files), None))


def _content(kind: str, content: Json | str | None) -> Content:
    body = _object(content)
    if kind == "richText":
        items = body.get("richText") or ()
        pictures = (_upload("picture", item) for item in items if _code(item))
        first, *rest = [words for item in items if (words := _words(item))] or [""]
        return Content(clean("".join([_MENTION.sub("", first), *rest])), tuple(pictures))
    if kind == "audio" and body.get("recognition"):
        return Content(clean(body["recognition"]))
    if _code(body):
        return Content("", (_upload(kind, body),))
    return Content(clean(_words(body))) if kind == "text" or _words(body) else Content("", (UNREADABLE,))


def _object(content: Json | str | None) -> Json:
    """A quote's content may be an object, its JSON, or bare text."""
    if not isinstance(content, str):
        return content or {}
    try:
        found = json.loads(content)
    except ValueError:
        found = None
    return found if isinstance(found, dict) else {"text": content}


def _words(item: Json) -> str:
    return next((words for name in ("text", "content") if isinstance(words := item.get(name), str)), "")


def _code(item: Json) -> str:
    return str(item.get("downloadCode") or item.get("pictureDownloadCode") or "")


def _upload(kind: str, body: Json) -> Upload:
    if kind == "picture":
        return Upload("photo.jpg", _code(body), kind="picture")
    if kind == "audio":
        return Upload("voice.ogg", _code(body), kind="voice")
    if kind == "video":
        return Upload("video.mp4", _code(body), kind="video")
    return Upload(clean(body.get("fileName") or "") or "file", _code(body))
