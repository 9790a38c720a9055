"""Reading a callback: a message, or the press of a button."""

import re
from collections.abc import Iterator

from yuanzhuo.bot.channel import Arrival, Json
from yuanzhuo.bot.common.cleaning import clean
from yuanzhuo.bot.common.mention_only import UNREADABLE, Content
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote, Upload

PREFIX = "wecom:"
# An upload's `ref` is its bytes in base64, or one of these, which no base64 can be.
TOO_LARGE_REF, LOST_REF = "!large", "!lost"

_MEDIA = ("image", "file", "video")
# Not an email address or "5000 @6%". A name with spaces ends at the narrow space that the picker adds.
_MENTION = re.compile(
    r"[@＠](?![0-9]|[A-Za-z0-9-]+\.[A-Za-z])"
    r"(?:[^@＠\n\u2005]{1,40}\u2005|[^\s@＠/／,，:：。?？!！]{1,20}(?:[ \u00a0\u3000]|(?=[\s/／,，:：]|$)))"
)


def arrival(frame: Json, now: float) -> Arrival | None:
    """None for an event that is of no use, such as a member opening the chat."""
    body = frame["body"]
    is_event = frame["cmd"] == "aibot_event_callback"
    if is_event and body["event"].get("eventtype") != "template_card_event":
        return None
    message_id = str(body["msgid"])
    payload = {name: value for name, value in body.items() if name != "response_url"} | {"at": now}
    # A press's own request takes nothing but a change to its card.
    handle = None if is_event else {"message": message_id, "request": frame["headers"]["req_id"]}
    return Arrival(message_id, _chat(body), payload, handle)


def is_private(body: Json) -> bool:
    return bool(body.get("chattype", "group" if body.get("chatid") else "single") == "single")


def media(body: Json) -> list[Json]:
    """The files of a message and of what it quotes."""
    items = [*_items(body), *(_items(body["quote"]) if body.get("quote") else ())]
    return [item[item["msgtype"]] for item in items if item["msgtype"] in _MEDIA]


def read(body: Json, bot_name: str) -> Incoming:
    user, private = body["from"]["userid"], is_private(body)
    key, sender, message_id = ChatKey(_chat(body)), Member(PREFIX + user, user), str(body["msgid"])
    if event := body.get("event"):
        token = clean(event.get("template_card_event", event)["event_key"])
        return Incoming(key, sender, message_id=message_id, private=private, press=token)
    text, files = _content(body)
    return Incoming(
        key,
        sender,
        without_mention(text, bot_name, private=private),
        message_id,
        body["at"],
        private=private,
        mention=not private,
        quote=_quote(body["quote"], bot_name) if body.get("quote") else None,
        file=files[0] if files else None,
        more_files=files[1:],
    )


def without_mention(text: str, bot_name: str, *, private: bool) -> str:
    """A mention is bare text, and WeCom never says what the robot is called. Unless set, it is the first."""
    named = re.search(rf"[@＠]{re.escape(bot_name)}(?![A-Za-z0-9])[^\S\n]?", text) if bot_name else None
    if not (found := named or _MENTION.search(text)):
        return text
    rest = clean(text[: found.start()] + text[found.end() :]).lstrip(",，:： ")
    command = rest
    while other := _MENTION.match(command):
        command = command[other.end() :].lstrip()
    if parse_command(command) and not parse_command(text):
        return command
    return text if private and not named else rest


def _chat(body: Json) -> str:
    return PREFIX + str(body["from"]["userid"] if is_private(body) else body["chatid"])


def _quote(quoted: Json, bot_name: str) -> Quote:
    """What a member asked us reads as it was stored, without the mention. Our own words stay whole."""
    text, files = _content(quoted)
    if text.startswith(("@", "＠")):
        text = without_mention(text, bot_name, private=False)
    return Quote("", text, file=next(iter(files), None))


def _items(message: Json) -> Iterator[Json]:
    yield from message["mixed"]["msg_item"] if message["msgtype"] == "mixed" else [message]


def _content(message: Json) -> Content:
    lines, files = [], []
    for item in _items(message):
        kind = item["msgtype"]
        if kind in _MEDIA:
            files.append(_upload(kind, item[kind]))
        elif isinstance(part := item.get(kind), dict) and isinstance(part.get("content"), str):
            lines.append(part["content"])  # of a voice message, WeCom's transcript
        else:
            files.append(UNREADABLE)
    return Content(clean("\n".join(lines)), tuple(files))


def _upload(kind: str, item: Json) -> Upload:
    ref = item.get("data", TOO_LARGE_REF if item.get("too_large") else LOST_REF)
    if kind == "image":
        return Upload("photo.jpg", ref, kind="picture")
    name = clean(item.get("name", ""))
    if kind == "video":
        return Upload(name or "video.mp4", ref, kind="video")
    # With no bytes there is no name, and a name that no reader takes would hide the true cause.
    return Upload(name or ("file" if "data" in item else "file.txt"), ref)
