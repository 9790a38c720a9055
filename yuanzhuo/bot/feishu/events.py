"""Reading an event. Most are talk that gets silence, so this makes no call and builds little."""

import json
import logging
from typing import NamedTuple

from yuanzhuo.bot.channel import Arrival, Event, Joined, Json, Recalled
from yuanzhuo.bot.feishu import content
from yuanzhuo.bot.feishu.api import PREFIX
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote

log = logging.getLogger(__name__)

MALFORMED = (AttributeError, LookupError, RecursionError, StopIteration, TypeError, ValueError)
_MESSAGE, _PRESS = "im.message.receive_v1", "card.action.trigger"
_RECALL, _JOINING = "im.message.recalled_v1", "im.chat.member.bot.added_v1"
# Feishu's last redelivery comes a little over seven hours late. What is older is a replay.
_REPLAY_SECONDS = 8 * 3600


class Press(NamedTuple):
    """A press's `message_id` holds all that answering it needs, even in another process."""

    event: str
    member: str
    card: str

    @classmethod
    def of(cls, origin: str) -> "Press | None":
        return cls(*origin.split(" ")) if origin.count(" ") == 2 else None


def arrivals(data: bytes, now: float) -> list[Arrival]:
    """None of them for an event that is of no use, or cannot be read."""
    try:
        whole = json.loads(data)
        header, event = whole["header"], whole["event"]
        payload = {"type": (kind := header["event_type"]), "event": event}
        if kind == _MESSAGE:
            message = event["message"]
            if now - (_sent_at(message) or now) > _REPLAY_SECONDS:
                log.warning("Skipped a message that Feishu delivered more than eight hours late")
                return []
            # A redelivery may have a new event_id.
            return [Arrival(str(message["message_id"]), PREFIX + message["chat_id"], payload)]
        if kind == _PRESS:
            context = event["context"]
            press = " ".join((header["event_id"], event["operator"]["open_id"], context["open_message_id"]))
            return [Arrival(press, PREFIX + context["open_chat_id"], payload | {"id": press})]
        if kind == _RECALL:
            chat, recalled = PREFIX + event["chat_id"], event["message_id"]
            # The second takes the message's own id, so that a delivery that is still to come is ignored.
            return [Arrival("recalled " + recalled, chat, payload), Arrival(recalled, chat, {"type": ""})]
        if kind == _JOINING:
            return [Arrival(str(header["event_id"]), PREFIX + event["chat_id"], payload)]
    except MALFORMED as error:
        log.warning("Skipped an event that cannot be read (%s)", type(error).__name__)
    return []


def is_press(arrival: Arrival) -> bool:
    return bool(arrival.payload["type"] == _PRESS)


def read(payload: Json, me: str) -> Event | None:
    """`me` is the bot's open_id."""
    try:
        kind, event = payload["type"], payload.get("event", {})
        if kind == _MESSAGE:
            return _message(event, me)
        if kind == _PRESS:
            return _press(event, payload["id"])
        if kind == _RECALL:
            return Recalled(event["message_id"])
        if kind == _JOINING:
            return Joined(Member(PREFIX + (event.get("operator_id") or {}).get("open_id", "")))
    except MALFORMED as error:
        log.warning("Skipped an event that cannot be read (%s)", type(error).__name__)
    return None


def mentioned(message: Json, me: str) -> dict[str, str]:
    """What stands for each mention's key, and for its id. For the bot that is nothing."""
    names = {}
    for mention in message.get("mentions") or ():
        # An event nests the id, and the API gives it bare.
        who = mention["id"].get("open_id") if isinstance(mention.get("id"), dict) else mention.get("id")
        names[mention["key"]] = names[who or ""] = "" if who == me else f"@{mention.get('name') or who}"
    return names


def _message(event: Json, me: str) -> Incoming | None:
    message, sender = event["message"], event["sender"]
    if sender.get("sender_type", "user") != "user":
        return None
    message_id, kind, names = message["message_id"], message["message_type"], mentioned(message, me)
    text, files = content.read(message_id, kind, message.get("content", "{}"), names)
    private, mention = message["chat_type"] == "p2p", me in names
    if not (text or files or mention or private):
        return None
    # A forwarded record has to be fetched, just as a quoted message has.
    quoted = message_id if kind == "merge_forward" else message.get("parent_id")
    return Incoming(
        key=ChatKey(PREFIX + message["chat_id"], message.get("thread_id") or ""),
        sender=Member(PREFIX + sender["sender_id"]["open_id"]),
        text=text.lstrip(",，:： ") if mention else text,
        message_id=message_id,
        sent_at=_sent_at(message),
        private=private,
        mention=mention,
        quote=Quote(quoted, "") if quoted else None,
        file=files[0] if files else None,
        more_files=files[1:],
    )


def _sent_at(message: Json) -> float:
    return int(message.get("create_time") or 0) / 1000


def _press(event: Json, origin: str) -> Incoming:
    value = event["action"].get("value")
    return Incoming(
        key=ChatKey(PREFIX + event["context"]["open_chat_id"]),
        sender=Member(PREFIX + event["operator"]["open_id"]),
        message_id=origin,
        press=str(value.get("token", "") if isinstance(value, dict) else "").replace("\0", " "),
    )
