"""What stands in where a channel has no buttons, pop-ups, quotes or unaddressed messages.

Its state is in the chat's records, so it outlives a restart and is shared with the workers.
"""

import re
import time
from dataclasses import replace

from yuanzhuo.bot.channel import Channel
from yuanzhuo.bot.runtime import choosing, quoting
from yuanzhuo.core.language import Lang, Text, detect
from yuanzhuo.core.messages import Button, Incoming, Reply
from yuanzhuo.handlers.pipeline.finish import REFUSAL
from yuanzhuo.handlers.turn.buttons import is_live
from yuanzhuo.storage import history, outbox, records
from yuanzhuo.storage.database import Database

PRESSERS = "presser"
_CHOICES = "choices"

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


class Fallbacks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, channel: Channel, message: Incoming) -> Incoming | Text:
        """A typed choice becomes the press that it stands for. One that is unclear gives what to say."""
        chat = message.key.chat
        choice = None if channel.can.buttons else await self._chosen(message)
        if isinstance(choice, Text):
            return choice
        if choice:
            message = replace(message, text="", quote=None, press=choice)
        if message.quote and not channel.can.quotes:
            message = replace(
                message, quote=await quoting.recognised(self._database, message.key, message.quote)
            )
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
        """A pop-up may be a secret, so unless it is a refusal the group hears only that it was not sent."""
        reply, origin, _ = item.outgoing
        text = reply.text if reply.tag == REFUSAL else _NOT_DELIVERED.of(_language(reply))
        notice = outbox.Outgoing(Reply(reply.key, text), origin)
        await outbox.substitute(self._database, item, notice, time.time())
        return reply.key.chat

    async def hearing_notice(self, channel: Channel, chat: str) -> Text | None:
        return await channel.hearing_notice(chat) if channel.can.unaddressed else _MENTIONS_ONLY

    async def _chosen(self, message: Incoming) -> str | Text | None:
        chat, text = message.key.chat, message.text
        if message.file or message.command or not 0 < len(text) <= choosing.LONGEST_CHOICE:
            return None
        choices = await self._choices(chat)
        fresh = message.addressed and choices.origin == await outbox.last_origin(self._database, chat)
        number = choosing.chosen(text, choices, fresh=fresh)
        if not isinstance(number, int):
            return number if message.addressed else None
        token = choices.tokens[number]
        return token if await is_live(self._database, chat, token) else choosing.SPENT

    async def _number(self, item: outbox.Queued, reply: Reply) -> list[int]:
        choices = await self._choices(item.chat)
        if choices.item != item.key:
            choices = choices.following(reply, item.key, item.outgoing.origin)
            await self._keep(item.chat, _CHOICES, "", choices.model_dump_json())
        return choices.latest

    async def _choices(self, chat: str) -> choosing.Choices:
        stored = await records.get(self._database, chat, _CHOICES, [""])
        return choosing.Choices.model_validate_json(stored.get("", "{}"))

    async def _whom(self, channel: Channel, reply: Reply) -> str:
        if not reply.text or channel.is_private(reply.key.chat):
            return ""
        line = await history.member_message(self._database, reply.key, reply.reply_to)
        if line is None:
            return ""
        said = quoting.answering(line)
        return f"{_plain(said) if reply.markdown else said}\n\n"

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
