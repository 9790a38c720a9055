"""Who is served: the chats that an owner allows, less the members that an admin ignores."""

from functools import partial

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.features.admin.members import member_meant
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

MAX_IGNORED = 1000


async def permit(turn: Turn, args: str, *, allowed: bool) -> None:
    if not turn.rights.is_owner():
        raise UserError("只有机器人的所有者可以这样做。", "Only the bot's owner can do that.")
    chat = turn.rights.access.stored_id(args.strip() or turn.key.chat)
    if chat is None:
        raise UserError(
            "请写上会话的 ID，它在未开通时的提示里。",
            "Give the chat's id, which its notice of no access shows.",
        )
    if turn.rights.access.is_member_id(chat):
        raise UserError(
            "这是成员的 ID，没有改动。私聊的会话 ID 在未开通时的提示里；要停止回应某位成员，请用 /ignore。",
            "That is a member's id, so nothing has changed. A private chat's own id is in its notice of no "
            "access. To stop hearing a member, use /ignore.",
        )
    turn.rights.permit(chat, allowed=allowed)
    turn.settings.log(f"/{'allow' if allowed else 'deny'} {chat}")
    if allowed:
        turn.say(turn.t(f"已开通会话 {chat}。", f"Chat {chat} is allowed."))
    else:
        turn.say(
            turn.t(
                f"已停止服务会话 {chat}，其数据仍然保留。",
                f"Chat {chat} is no longer served; its data stays.",
            )
        )


def _list_ignored(turn: Turn) -> None:
    names = turn.lang.join(list(turn.config.ignored.values())) or turn.t("无", "nobody")
    turn.say(turn.t(f"已忽略：{names}\n{_WHOM.zh}", f"Ignored: {names}\n{_WHOM.en}"))


async def ignore(turn: Turn, args: str) -> None:
    member = None if normalise(args) == "list" else await member_meant(turn, args)
    if member is None:
        _list_ignored(turn)
        return
    if member.id in turn.rights.access.owners:
        raise UserError("不能忽略机器人的所有者。", "The bot's owner cannot be ignored.")
    if len(turn.config.ignored) >= MAX_IGNORED:
        raise UserError(f"最多忽略 {MAX_IGNORED} 人。", f"At most {MAX_IGNORED} members can be ignored.")
    label = f"{member.label} @{member.username}" if member.username else member.label
    turn.settings.change(f"/ignore {label}", ignored=turn.config.ignored | {member.id: label})
    turn.say(
        turn.t(
            f"已忽略 {label}：不再回应，也不再记录其消息。",
            f"{label} is ignored: neither answered nor recorded.",
        )
    )


async def unignore(turn: Turn, args: str) -> None:
    ignored, typed = turn.config.ignored, normalise(args).lstrip("@")
    keys = {
        key
        for key, label in ignored.items()
        if typed
        and typed in (key.lstrip("@"), normalise(label), *map(str.strip, normalise(label).split("@")))
    }
    if not keys and (member := await member_meant(turn, args)):
        keys = {member.id, f"@{member.username.lower()}"} & set(ignored)
    if not keys:
        _list_ignored(turn)
        return
    names = turn.lang.join([ignored[key] for key in keys])
    turn.settings.change(
        f"/unignore {names}", ignored={key: label for key, label in ignored.items() if key not in keys}
    )
    turn.say(turn.t(f"已恢复回应 {names}。", f"{names} is heard again."))


_WHOM = Text(
    "回复对方的消息，或在命令后写 @用户名、数字 ID。", "Reply to their message, or give a @username or an id."
)
_WHERE = Text("在那个群里发送，或在命令后写会话 ID。", "Send it in that chat, or give the chat's id.")

FEATURE = Feature(
    commands=(
        Command("ignore", Text("不再回应某位成员", "Stop hearing a member"), ignore, _WHOM, admin=True),
        Command("unignore", Text("恢复回应某位成员", "Hear a member again"), unignore, _WHOM, admin=True),
        Command(
            "allow",
            Text("开通会话（仅所有者）", "Allow a chat (owners)"),
            partial(permit, allowed=True),
            _WHERE,
        ),
        Command(
            "deny",
            Text("停止服务会话（仅所有者）", "Stop serving a chat (owners)"),
            partial(permit, allowed=False),
            _WHERE,
        ),
    )
)
