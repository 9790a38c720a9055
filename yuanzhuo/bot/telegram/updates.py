"""Reading a raw update. Most are talk that gets silence, so this builds nothing that it does not need."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from yuanzhuo.bot.channel import Arrival, Event, Joined, Json, Migration
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote, Upload

log = logging.getLogger(__name__)

# Edits are left out: an edited message gets no second answer.
ALLOWED_UPDATES = ["message", "channel_post", "callback_query", "my_chat_member"]
_LITERAL_ENTITIES = frozenset({"code", "pre", "url", "email"})
# What we cannot read is passed on as a file, so that whoever sends it to us is told so.
_MEDIA_NAMES = {"photo": "photo.jpg", "voice": "voice.ogg", "audio": "audio.mp3", "video": "video.mp4"}
_MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass
class Identity:
    """Who the bot is, from `getMe`."""

    id: int
    username: str
    sees_all: bool = True  # privacy mode is off
    mention: re.Pattern[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        # Telegram marks no mention where a Chinese character touches it, as in 请问@bot估值.
        name = re.escape(self.username)
        self.mention = re.compile(rf"(?<![A-Za-z0-9_/])[@＠]{name}(?![A-Za-z0-9_])", re.IGNORECASE)

    @classmethod
    def of(cls, me: Json) -> "Identity":
        return cls(me["id"], me["username"], bool(me.get("can_read_all_group_messages")))


def arrivals(updates: Iterable[Json], me: Identity) -> list[Arrival]:
    return [
        Arrival(f"{me.id}:{update['update_id']}", chat, update)
        for update in updates
        if (chat := chat_of(update)) and "update_id" in update
    ]


def chat_of(update: Json) -> str | None:
    """The chat in whose order the update is handled, or None for one that we have no use for."""
    try:
        message = (
            update.get("message")
            or update.get("channel_post")
            or update.get("my_chat_member")
            or update["callback_query"]["message"]
        )
        # Both notices of a migration queue in the new chat, ahead of its first message.
        return str(int(message.get("migrate_to_chat_id") or message["chat"]["id"]))
    except _MALFORMED:
        return None


def read_update(update: Json, me: Identity) -> Event | None:
    """None for whatever the panel should not see, a malformed update included."""
    try:
        if message := update.get("message") or update.get("channel_post"):
            return _read_message(message, me)
        if query := update.get("callback_query"):
            return _read_press(query)
        if change := update.get("my_chat_member"):
            return _read_joining(change)
    except _MALFORMED as error:
        log.warning("Skipped an update that cannot be read (%s)", type(error).__name__)
    return None


def _read_message(message: Json, me: Identity) -> Incoming | Migration | None:
    chat = message["chat"]
    if "timer" in message:  # as release 0.1.0 queued it
        topic, name = message["timer"]
        return Incoming(ChatKey(str(chat["id"]), topic), Member(""), private=chat["id"] > 0, timer=name)
    if "migrate_to_chat_id" in message:
        return Migration(str(chat["id"]), str(message["migrate_to_chat_id"]))
    if "migrate_from_chat_id" in message:
        return Migration(str(message["migrate_from_chat_id"]), str(chat["id"]))
    if message.get("is_automatic_forward") or (
        message.get("from", {}).get("is_bot") and "sender_chat" not in message
    ):
        return None
    text, mention = _without_mention(message, me)
    if command := text[:1] in "/／" and parse_command(text):
        if command.bot and command.bot != me.username.lower():
            return None
        if command.bot:
            text, mention = f"/{command.name} {command.args}".rstrip(), True
    private = chat.get("type") == "private"
    file = _document(message) or (_media(message) if private and not text else None)
    if not (text or mention or file or (private and "sticker" in message)):
        return None
    return Incoming(
        key=_key(message),
        sender=_sender(message),
        text=text,
        message_id=str(message["message_id"]),
        sent_at=float(message["date"]),
        private=private,
        mention=mention,
        quote=_quote(message, me),
        file=file,
    )


def _read_press(query: Json) -> Incoming:
    message = query["message"]
    return Incoming(
        key=_key(message),
        sender=_person(query["from"]),
        message_id=f"{query['id']}:{message['message_id']}",
        private=message["chat"].get("type") == "private",
        press=_clean(query.get("data", "")),
    )


def query_id(origin: str) -> str:
    """A press's `message_id` is its query's id and that of the message with the button. Gives the first."""
    return origin.partition(":")[0]


def message_number(origin: str) -> str:
    """The message that an `Incoming.message_id` points to; empty for a timer."""
    return origin.rpartition(":")[2]


def _read_joining(change: Json) -> Joined | None:
    was_out, is_out = (change[f"{age}_chat_member"]["status"] in ("left", "kicked") for age in ("old", "new"))
    joined = was_out and not is_out and change["chat"]["type"] in ("group", "supergroup")
    return Joined(_person(change["from"])) if joined else None


def _key(message: Json) -> ChatKey:
    # Outside a forum, message_thread_id names a chain of replies, and sending it back fails.
    topic = message.get("message_thread_id", "") if message.get("is_topic_message") else ""
    return ChatKey(str(message["chat"]["id"]), str(topic))


def _sender(message: Json) -> Member:
    """Anonymous admins and channels share a fake `from`; the chat that they speak for is the sender."""
    chat = message["chat"]
    speaker = message.get("sender_chat") or (chat if chat.get("type") == "channel" else None)
    if speaker is None:
        return _person(message["from"])
    name = message.get("author_signature") or speaker.get("title", "")
    return Member(str(speaker["id"]), _clean(name), speaker.get("username", ""), speaker["id"] == chat["id"])


def _person(user: Json) -> Member:
    name = f"{user.get('first_name', '')} {user.get('last_name', '')}".strip()
    return Member(str(user["id"]), _clean(name), user.get("username", ""))


def _clean(text: str) -> str:
    """PostgreSQL stores no NUL. The length is kept, for the entities' sake."""
    return text.replace("\0", " ")


def _text(message: Json) -> str:
    return _clean(message.get("text") or message.get("caption") or "")


def _without_mention(message: Json, me: Identity) -> tuple[str, bool]:
    text = _text(message)
    entities = message.get("entities") or message.get("caption_entities") or ()
    if not entities and "@" not in text and "＠" not in text:
        return text.strip(), False
    literal = [_span(text, entity) for entity in entities if entity.get("type") in _LITERAL_ENTITIES]
    spans = [
        found.span()
        for found in me.mention.finditer(text)
        if not any(start <= found.start() < end for start, end in literal)
    ]
    spans += [
        _span(text, entity)
        for entity in entities
        if entity.get("type") == "text_mention" and entity["user"]["id"] == me.id
    ]
    for start, end in sorted(spans, reverse=True):
        before, after = text[:start], text[end:]
        text = before + (after.lstrip(" ") if before.endswith(" ") else after)
    return (text.strip().lstrip(",，:： ") if spans else text.strip()), bool(spans)


def _span(text: str, entity: Json) -> tuple[int, int]:
    """An entity counts in UTF-16 units, where an emoji is two."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    start, end = entity["offset"], entity["offset"] + entity["length"]
    return len(encoded[: 2 * start].decode("utf-16-le", "replace")), len(
        encoded[: 2 * end].decode("utf-16-le", "replace")
    )


def _document(message: Json) -> Upload | None:
    document = message.get("document")
    if document is None or "animation" in message:  # a GIF comes as both
        return None
    return Upload(_clean(document.get("file_name") or "file"), document["file_id"], document.get("file_size"))


def _media(message: Json) -> Upload | None:
    for kind, name in _MEDIA_NAMES.items():
        if media := message.get(kind):
            largest = media[-1] if kind == "photo" else media
            return Upload(name, largest["file_id"], largest.get("file_size"))
    return None


def _quote(message: Json, me: Identity) -> Quote | None:
    quoted = message.get("reply_to_message")
    # Every message in a topic "replies" to the notice of the topic's creation.
    if quoted is None or "forum_topic_created" in quoted:
        return None
    known = "from" in quoted or "sender_chat" in quoted
    return Quote(
        message_id=str(quoted["message_id"]),
        text=_text(quoted),
        sender=_sender({"chat": message["chat"], **quoted}) if known else None,
        from_panel=quoted.get("from", {}).get("id") == me.id,
        file=_document(quoted),
    )
