"""Serving a member privately on the strength of a group, whose budget and library the chat then shares.

A chat writes only its own row. So each private chat notes what it has drawn, and a turn adds that up.
"""

import json
from collections.abc import Awaitable, Callable

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming, Member
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.state import Activity, Drawn
from yuanzhuo.storage import chats, private_chats

# Takes a group and a member. Raises UserError if the platform cannot say just now.
IsMember = Callable[[str, str], Awaitable[bool]]

UNCONFIRMED = Text(
    "暂时无法确认你是不是群成员，这条消息没有处理。请稍后再发一次。",
    "I cannot confirm just now that you are in the group, so this was not handled. Please send it again.",
)


async def admit_member(chat: Chat, incoming: Incoming, is_member: IsMember) -> bool:
    """Asked afresh each time, so that leaving counts at once. False if the platform would not say."""
    database, drawn = chat.services.database, chat.activity.drawn
    linked = await private_chats.linked(database, chat.id)
    member = Member(drawn.member) if drawn and incoming.timer is not None else incoming.sender
    group, doubted = None, False
    if not chat.denied and (chat.group or not chat.allowed):
        for candidate in await _open_groups(chat, member, first=linked):
            try:
                if await is_member(candidate.id, member.id):
                    group = candidate
                    break
            except UserError:
                if incoming.timer is not None and candidate.id == linked:  # nobody can send a timer again
                    group = candidate
                    break
                doubted = True
        chat.allowed = group is not None
    chat.group = group
    if (group.id if group else None) != linked:
        await private_chats.link(database, chat.id, group.id if group else None, chat.services.clock())
    if group:
        chat.activity.said_once.discard("access")  # so that they are told when it ends
        if not drawn or drawn.group != group.id:
            chat.activity.drawn = Drawn(group=group.id, member=member.id)
    return bool(group) or not doubted


async def _open_groups(chat: Chat, member: Member, first: str | None) -> list[Chat]:
    database, prefix = chat.services.database, chat.platform.access.prefix
    found = await private_chats.chats_with(database, "config", '"private_chats":true')
    groups = [
        Chat(group, await chats.load(database, group), chat.services, chat.platform)
        for group in sorted(found, key=lambda group: group != first)
        if group[: group.find(":") + 1] == prefix
    ]
    return [g for g in groups if g.allowed and g.setup.config.private_chats and not g.ignores(member)]


async def count_drawn(chat: Chat) -> None:
    """Before a turn: what the other private chats have taken from the same budget today."""
    payer = chat.payer
    if payer.setup.config.private_chats is None:
        return
    fragment = f'"drawn":{{"group":{json.dumps(payer.id)}'
    found = await private_chats.chats_with(chat.services.database, "activity", fragment)
    day = payer.spending(chat.services.clock()).day
    others = (Activity.model_validate_json(text).drawn for other, text in found.items() if other != chat.id)
    chat.drawn_by_others = sum(d.tokens for d in others if d and (d.group, d.day) == (payer.id, day))
