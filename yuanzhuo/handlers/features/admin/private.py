"""/private: letting a group's members write to the bot alone."""

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_SWITCH = dict.fromkeys(("on", "开", "开启", "打开"), True) | dict.fromkeys(("off", "关", "关闭"), False)
_USAGE = Text(
    "在群里发送 /private on 或 /private off（仅所有者）。",
    "Send /private on or /private off in the group (owners only).",
)
_ON = Text(
    "本群成员可以私聊我。私聊使用本群的模型预算和资料库，但看不到本群的聊天记录，本群也看不到私聊。"
    "成员退群后即停止。",
    "This group's members may write to me privately. That draws on the group's model budget and library. "
    "Neither chat sees the other's messages, and it ends when a member leaves.",
)
_OFF = Text("本群没有开通成员私聊。", "Private chats are off for this group's members.")


async def private(turn: Turn, args: str) -> None:
    if turn.incoming.private:
        raise UserError(*_USAGE)
    if not (word := normalise(args).strip()):
        turn.say(f"{(_ON if turn.config.private_chats else _OFF).of(turn.lang)}\n{_USAGE.of(turn.lang)}")
        return
    if word not in _SWITCH:
        raise UserError(*_USAGE)
    if not turn.rights.is_owner():
        raise UserError("只有机器人的所有者可以这样做。", "Only the bot's owner can do that.")
    if (on := _SWITCH[word]) and not turn.rights.access.confirms_members:
        raise UserError(
            "这个平台不告诉我谁在群里，所以无法这样开通。请用 /allow 逐个开通私聊。",
            "This platform does not tell me who is in a group. Allow each private chat with /allow.",
        )
    if on and not turn.rights.is_served():
        raise UserError("请先用 /allow 开通本群。", "Allow this group first, with /allow.")
    turn.settings.change(f"/private {'on' if on else 'off'}", private_chats=on)
    turn.say((_ON if on else _OFF).of(turn.lang))


FEATURE = Feature(
    commands=(
        Command(
            "private",
            Text("允许群成员私聊（仅所有者）", "Let members write privately (owners)"),
            private,
            _USAGE,
        ),
    )
)
