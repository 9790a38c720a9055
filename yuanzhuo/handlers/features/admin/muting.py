"""/mute and /unmute."""

import re

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import parse_number
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_MAX_MUTE_SECONDS = 366 * 86_400
_UNITS = {
    **dict.fromkeys(("s", "sec", "second", "秒", "秒钟"), 1),
    **dict.fromkeys(("", "m", "min", "minute", "分", "分钟"), 60),
    **dict.fromkeys(("h", "hr", "hour", "时", "小时", "钟头"), 3600),
    **dict.fromkeys(("d", "day", "天", "日"), 86_400),
    **dict.fromkeys(("w", "week", "周", "星期"), 7 * 86_400),
}
_AMOUNT = re.compile(
    r"(\d{1,9}(?:\.\d{1,3})?|[一二两三四五六七八九十百]{1,5}|(?=半))个?(半)?个?"
    rf"({'|'.join(sorted(_UNITS, key=len, reverse=True))})s?"
)
_OPEN_ENDED = ("", "on", "forever", "永久", "一直")
_OFF = ("off", "关闭", "取消", "解除")
_MUTE_USAGE = Text(
    "/mute 一直静音到 /unmute\n/mute 30m、/mute 2小时、/mute 1d（最长一年）",
    "/mute lasts until /unmute\n/mute 30m, /mute 2h, /mute 1d (a year at most)",
)


def _seconds(typed: str) -> float:
    """30m, 1h30m, 2 hours, 半小时, 两天. A bare number is minutes."""
    text = "".join(normalise(typed[:100]).split())
    total = sum(
        (float(parse_number(number) if number else 0) + 0.5 * bool(half)) * _UNITS[unit]
        for number, half, unit in _AMOUNT.findall(text)
    )
    if _AMOUNT.sub("", text) or not 0 < total <= _MAX_MUTE_SECONDS:
        raise UserError(f"看不懂这个时长。\n{_MUTE_USAGE.zh}", f"That is not a duration.\n{_MUTE_USAGE.en}")
    return total


def mute_state(turn: Turn) -> str:
    if not turn.config.is_muted(turn.now):
        return turn.t("未静音", "not muted")
    if turn.config.muted_until is None:
        return turn.t("已静音，直到 /unmute", "muted until /unmute")
    until = f"{turn.tuning.chat.local_time(turn.config.muted_until):%Y-%m-%d %H:%M}"
    return turn.t(f"已静音到 {until}", f"muted until {until}")


def set_muted(turn: Turn, muted: bool, seconds: float | None = None) -> None:
    what = ("/mute" + (f" {seconds:g}s" if seconds else "")) if muted else "/unmute"
    turn.settings.change(what, muted=muted, muted_until=seconds and turn.now + seconds)


async def mute(turn: Turn, args: str) -> None:
    word = normalise(args)
    if word in _OFF:
        await unmute(turn, "")
        return
    set_muted(turn, True, None if word in _OPEN_ENDED else _seconds(args))
    turn.say(
        turn.t(
            f"{mute_state(turn)}：只回答 @我、回复我和命令。",
            f"Now {mute_state(turn)}: only mentions, replies and commands are answered.",
        )
    )


async def unmute(turn: Turn, _: str) -> None:
    set_muted(turn, False)
    turn.say(turn.t("已解除静音。", "No longer muted."))


FEATURE = Feature(
    commands=(
        Command(
            "mute", Text("只在被点名时回答", "Answer only when addressed"), mute, _MUTE_USAGE, admin=True
        ),
        Command("unmute", Text("解除静音", "End a mute"), unmute, admin=True),
    )
)
