"""Reading a raw update. Most are talk that gets silence, so this builds nothing that it does not need."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from yuanzhuo.bot.channel import Arrival, Event, Joined, Json, Migration
from yuanzhuo.bot.telegram import content
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote

log = logging.getLogger(__name__)

# Edits are left out: an edited message gets no second answer.
ALLOWED_UPDATES = ["message", "channel_post", "callback_query", "my_chat_member"]
_LITERAL_ENTITIES = frozenset({"code", "pre", "url", "email"})
_WORDLESS = frozenset({"sticker", "animation", "contact", "location", "dice", "story"})
_LONGEST_TEXT = 4096
# Apps cut a long paste at the last line end or space that they find in the second half of a message.
_SHORTEST_CUT = _LONGEST_TEXT // 2
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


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
    source = content.source_of(message["forward_origin"]) if "forward_origin" in message else ""
    # A mention or a command in somebody else's words is not the sender's.
    text, mention = (content.visible(message).strip(), False) if source else _without_mention(message, me)
    if command := not source and text[:1] in "/／" and parse_command(text):
        if command.bot and command.bot != me.username.lower():
            return None
        if command.bot:
            text, mention = f"/{command.name} {command.args}".rstrip(), True
    private = chat.get("type") == "private"
    files = [] if "text" in message else content.files_of(message)
    if not (text or mention or files or (private and not _WORDLESS.isdisjoint(message))):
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
        file=files[0] if files else None,
        more_files=tuple(files[1:]),
        forwarded_from=source,
        album=message.get("media_group_id", ""),
        joint=_joint(message.get("text", "")),
        title=content.clean(chat.get("title", "")),
    )


def _joint(text: str) -> str | None:
    if 2 * len(text) < _SHORTEST_CUT:
        return None
    units = len(text.encode("utf-16-le", "surrogatepass")) // 2
    # A full message was cut in mid-word, perhaps in mid-figure; a shorter one at white space, now trimmed.
    return "" if units >= _LONGEST_TEXT - 1 else "\n" if units >= _SHORTEST_CUT else None


def _read_press(query: Json) -> Incoming:
    message = query["message"]
    return Incoming(
        key=_key(message),
        sender=_person(query["from"]),
        message_id=f"{query['id']}:{message['message_id']}",
        private=message["chat"].get("type") == "private",
        press=content.clean(query.get("data", "")),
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
    return Member(
        str(speaker["id"]), content.clean(name), speaker.get("username", ""), speaker["id"] == chat["id"]
    )


def _person(user: Json) -> Member:
    name = f"{user.get('first_name', '')} {user.get('last_name', '')}".strip()
    return Member(str(user["id"]), content.clean(name), user.get("username", ""))


def _without_mention(message: Json, me: Identity) -> tuple[str, bool]:
    text, entities = content.written(message), content.entities_of(message)
    if not entities and "@" not in text and "＠" not in text:
        return text.strip(), False
    literal = [content.span(text, entity) for entity in entities if entity.get("type") in _LITERAL_ENTITIES]
    spans = [
        found.span()
        for found in me.mention.finditer(text)
        if not any(start <= found.start() < end for start, end in literal)
    ]
    spans += [
        content.span(text, entity)
        for entity in entities
        if entity.get("type") == "text_mention" and entity["user"]["id"] == me.id
    ]
    text = content.without(text, spans + content.struck(text, entities))
    return (text.strip().lstrip(",，:： ") if spans else text.strip()), bool(spans)


def _quote(message: Json, me: Identity) -> Quote | None:
    quoted = message.get("reply_to_message")
    selected = content.visible(message["quote"]) if "quote" in message else ""
    if elsewhere := message.get("external_reply"):  # its id is another chat's, and would mean nothing here
        file = next(iter(content.files_of(elsewhere)), None)
        text = selected or content.visible(elsewhere)
        return Quote("", text, file=file, selected=selected, source=content.source_of(elsewhere["origin"]))
    # Every message in a topic "replies" to the notice of the topic's creation.
    if quoted is None or "forum_topic_created" in quoted:
        return None
    if task := message.get("reply_to_checklist_task_id"):
        tasks = quoted.get("checklist", {}).get("tasks", ())
        selected = next((content.clean(each["text"]) for each in tasks if each["id"] == task), "")
    known = "from" in quoted or "sender_chat" in quoted
    return Quote(
        message_id=str(quoted["message_id"]),
        text=content.visible(quoted),
        sender=_sender({"chat": message["chat"], **quoted}) if known else None,
        from_panel=quoted.get("from", {}).get("id") == me.id,
        file=next(iter(content.files_of(quoted)), None),
        selected=selected,
        source=content.source_of(quoted["forward_origin"]) if "forward_origin" in quoted else "",
        in_album="media_group_id" in quoted,
    )
