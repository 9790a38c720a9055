"""What stands in where a channel has no buttons, pop-ups, quotes or unaddressed messages.

Its state is in the chat's records, so it outlives a restart and is shared with the workers.
"""

import re
import time
from dataclasses import replace

from pydantic import BaseModel

from yuanzhuo.bot.channel import Channel
from yuanzhuo.core.language import Lang, Text, detect, normalise
from yuanzhuo.core.messages import Button, Incoming, Reply
from yuanzhuo.storage import history, outbox, records
from yuanzhuo.storage.database import Database

PRESSERS = "presser"
_CHOICES = "choices"
# Numbers run on from one reply to the next, so that a late answer never presses a newer button.
_HIGHEST = 99
_NUMBER = re.compile(r"(#)?\s*([0-9]{1,2})\s*[.。、)]?")
_EXCERPT = 20

_CHOOSE = Text("回复编号即可选择，如 #{}：", "To choose, reply with a number, such as #{}:")
_CHOOSE_BY_MENTION = Text(
    "@我 并回复编号即可选择，如 #{}：", "To choose, mention me with a number, such as #{}:"
)
_MENTIONS_ONLY = Text(
    "在这个平台上，我只能看到 @我 的消息和私聊，看不到群里的其他讨论。提问或发命令时请 @我。",
    "On this platform I see only private messages and those that mention me, and none of the group's "
    "other talk. Mention me with each question or command.",
)
_NOT_DELIVERED = Text(
    "这条回复只给你本人看，但我没能私聊你。请先给我发一条私聊消息，再试一次。",
    "That answer is for you alone, and I could not write to you privately. "
    "Send me a private message, then try again.",
)


class _Choices(BaseModel):
    tokens: dict[int, str] = {}
    latest: list[int] = []  # the numbers of the last reply that had any
    item: str = ""  # that reply's key, so that sending it again gives the same numbers
    origin: str = ""


class Fallbacks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, channel: Channel, message: Incoming) -> Incoming:
        """A typed number becomes the press that it stands for."""
        chat = message.key.chat
        if not channel.can.buttons and (token := await self._chosen(message)):
            message = replace(message, text="", quote=None, press=token)
        if message.press is not None and not channel.can.popups:
            alone = chat if message.private else channel.private_chat(message.sender.id)
            await self._keep(chat, PRESSERS, message.message_id, alone or "")
        return message

    async def written(self, channel: Channel, item: outbox.Queued, reply: Reply) -> Reply:
        """The reply in a form that the channel can show."""
        if reply.buttons and not channel.can.buttons:
            numbers = await self._number(item, reply)
            heard = channel.can.unaddressed or channel.is_private(item.chat)
            how = (_CHOOSE if heard else _CHOOSE_BY_MENTION).of(_language(reply)).format(numbers[0])
            labels = (_plain(each.label) if reply.markdown else each.label for each in reply.buttons)
            lines = [how, *(f"[{number}] {label}" for number, label in zip(numbers, labels, strict=True))]
            choices = ("  \n" if reply.markdown else "\n").join(lines)
            buttons = _short(reply.buttons, numbers, channel.can.short_buttons)
            reply = replace(reply, text=f"{reply.text}\n\n{choices}".lstrip(), buttons=buttons)
        if reply.reply_to and not channel.can.quotes:
            reply = replace(reply, text=await self._whom(channel, reply) + reply.text, reply_to="")
        return reply

    async def send_privately(self, item: outbox.Queued) -> str:
        """Queues a pop-up as a private message, and gives the chat that now has something to send."""
        origin = item.outgoing.origin
        if alone := (await records.get(self._database, item.chat, PRESSERS, [origin])).get(origin):
            await outbox.make_private(self._database, item, alone)
            return alone
        return await self.not_delivered(item)

    async def not_delivered(self, item: outbox.Queued) -> str:
        """A pop-up may be a secret, so the group hears only that it could not be sent."""
        reply, origin, _ = item.outgoing
        notice = outbox.Outgoing(Reply(reply.key, _NOT_DELIVERED.of(_language(reply))), origin)
        await outbox.substitute(self._database, item, notice, time.time())
        return reply.key.chat

    async def hearing_notice(self, channel: Channel, chat: str) -> Text | None:
        return await channel.hearing_notice(chat) if channel.can.unaddressed else _MENTIONS_ONLY

    async def _chosen(self, message: Incoming) -> str | None:
        found = len(message.text) < 8 and not message.file and _NUMBER.fullmatch(normalise(message.text))
        if not found or not (found[1] or message.addressed):
            return None
        choices, number = await self._choices(message.key.chat), int(found[2])
        # A bare number may be a figure, so it chooses only from the very last thing that we said.
        if found[1] or (
            number in choices.latest
            and choices.origin == await outbox.last_origin(self._database, message.key.chat)
        ):
            return choices.tokens.get(number)
        return None

    async def _number(self, item: outbox.Queued, reply: Reply) -> list[int]:
        choices = await self._choices(item.chat)
        if choices.item != item.key:
            last = choices.latest[-1] if choices.latest else 0
            first = last + 1 if last + len(reply.buttons) <= _HIGHEST else 1
            tokens = {number: button.token for number, button in enumerate(reply.buttons, first)}
            choices = _Choices(
                tokens=choices.tokens | tokens,
                latest=list(tokens),
                item=item.key,
                origin=item.outgoing.origin,
            )
            await self._keep(item.chat, _CHOICES, "", choices.model_dump_json())
        return choices.latest

    async def _choices(self, chat: str) -> _Choices:
        stored = await records.get(self._database, chat, _CHOICES, [""])
        return _Choices.model_validate_json(stored.get("", "{}"))

    async def _whom(self, channel: Channel, reply: Reply) -> str:
        if not reply.text or channel.is_private(reply.key.chat):
            return ""
        line = await history.member_message(self._database, reply.key, reply.reply_to)
        if line is None:
            return ""
        excerpt = " ".join(line.text.split())
        words = excerpt and f"「{excerpt[:_EXCERPT]}{'…' * (len(excerpt) > _EXCERPT)}」"
        said = (line.name or line.username) + words
        return f"↩ {_plain(said) if reply.markdown else said}\n\n"

    async def _keep(self, chat: str, kind: str, key: str, value: str) -> None:
        async with self._database.write() as connection:
            change = {(kind, key): records.Record(value)}
            await records.write(self._database, connection, chat, change, time.time())


def _short(buttons: tuple[Button, ...], numbers: list[int], longest: int) -> tuple[Button, ...]:
    """A label that was cut could show a wrong figure, so a long one gives way to its number."""
    return tuple(
        button if len(button.label) <= longest else replace(button, label=f"#{number}")
        for number, button in zip(numbers, buttons, strict=True)
        if longest
    )


def _language(reply: Reply) -> Lang:
    return detect(reply.text or " ".join(button.label for button in reply.buttons)) or Lang.ZH


def _plain(text: str) -> str:
    """Text that stays text inside Markdown."""
    return re.sub(r"[\\`*_\[\]<>~|]", r"\\\g<0>", text)
