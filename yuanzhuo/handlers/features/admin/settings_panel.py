"""/mute, /unmute, and the /settings panel of buttons."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import parse_number
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.features.admin.overrides import override, switch_agent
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
_NIGHT = "22:00-08:00"
_EAGERNESS = {"low": Text("低", "low"), "normal": Text("中", "normal"), "high": Text("高", "high")}
_LANGUAGES = {"auto": Text("自动", "auto"), "zh": Text("中文", "中文"), "en": Text("English", "English")}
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


def _mute_state(turn: Turn) -> str:
    if not turn.config.is_muted(turn.now):
        return turn.t("未静音", "not muted")
    if turn.config.muted_until is None:
        return turn.t("已静音，直到 /unmute", "muted until /unmute")
    until = f"{turn.tuning.chat.local_time(turn.config.muted_until):%Y-%m-%d %H:%M}"
    return turn.t(f"已静音到 {until}", f"muted until {until}")


def _set_muted(turn: Turn, muted: bool, seconds: float | None = None) -> None:
    what = ("/mute" + (f" {seconds:g}s" if seconds else "")) if muted else "/unmute"
    turn.configure(what, muted=muted, muted_until=seconds and turn.now + seconds)


async def mute(turn: Turn, args: str) -> None:
    word = normalise(args)
    if word in _OFF:
        await unmute(turn, "")
        return
    _set_muted(turn, True, None if word in _OPEN_ENDED else _seconds(args))
    turn.say(
        turn.t(
            f"{_mute_state(turn)}：只回答 @我、回复我和命令。",
            f"Now {_mute_state(turn)}: only mentions, replies and commands are answered.",
        )
    )


async def unmute(turn: Turn, _: str) -> None:
    _set_muted(turn, False)
    turn.say(turn.t("已解除静音。", "No longer muted."))


def _after(choices: Mapping[str, Text], current: str) -> str:
    order = list(choices)
    return order[(order.index(current) + 1) % len(order)]


def _button(label: str, **data: Any) -> Button:
    """It holds the value to set, not a toggle, so an old panel's button does what its label says."""
    return Button(label, "settings", data)


async def settings(turn: Turn, _: str = "") -> None:
    lang, chat, eagerness = turn.lang, turn.tuning.chat, turn.tuning.router.eagerness
    muted, quiet = turn.config.is_muted(turn.now), chat.quiet_hours != "off"
    disabled = lang.join([turn.name_of(agent) for agent in turn.config.disabled]) or turn.t("无", "none")
    text = turn.t(
        f"静音：{_mute_state(turn)}\n免打扰时段：{chat.quiet_hours if quiet else '无'}（{chat.timezone}）\n"
        f"主动程度：{_EAGERNESS[eagerness].zh}\n语言：{_LANGUAGES[chat.language].zh}\n已停用：{disabled}\n"
        "其他时段用 /set quiet_hours 23:00-07:00",
        f"Mute: {_mute_state(turn)}\nQuiet hours: {chat.quiet_hours} ({chat.timezone})\n"
        f"Eagerness: {eagerness}\nLanguage: {_LANGUAGES[chat.language].en}\nDisabled: {disabled}\n"
        "For other hours: /set quiet_hours 23:00-07:00",
    )
    language = _after(_LANGUAGES, chat.language)
    night = turn.t("取消免打扰", "No quiet hours") if quiet else turn.t(f"免打扰 {_NIGHT}", f"Quiet {_NIGHT}")
    buttons = [
        _button(turn.t("解除静音", "Unmute") if muted else turn.t("静音", "Mute"), muted=not muted),
        _button(night, name="chat.quiet_hours", value="off" if quiet else _NIGHT),
        *(
            _button(
                turn.t("主动程度 → ", "Eagerness → ") + word.of(lang), name="router.eagerness", value=level
            )
            for level, word in _EAGERNESS.items()
            if level != eagerness
        ),
        _button(
            turn.t("语言 → ", "Language → ") + _LANGUAGES[language].of(lang),
            name="chat.language",
            value=language,
        ),
    ]
    for profile in turn.roster.agents.values():
        if profile.kind in ("expert", "room"):
            off = profile.id in turn.config.disabled
            verb = turn.t("启用", "Enable ") if off else turn.t("停用", "Disable ")
            buttons.append(_button(verb + profile.title(lang), agent=profile.id, enabled=off))
    turn.say(text, buttons=buttons)


async def pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await turn.require_admin()
    if "muted" in data:
        _set_muted(turn, data["muted"])
    elif "agent" in data:
        switch_agent(turn, data["agent"], on=data["enabled"])
    else:
        override(turn, data["name"], data["value"])
    await settings(turn)


FEATURE = Feature(
    commands=(
        Command("settings", Text("设置面板", "The settings panel"), settings),
        Command(
            "mute", Text("只在被点名时回答", "Answer only when addressed"), mute, _MUTE_USAGE, admin=True
        ),
        Command("unmute", Text("解除静音", "End a mute"), unmute, admin=True),
    ),
    actions={"settings": pressed},
)
