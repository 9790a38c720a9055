"""The /settings panel of buttons."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.features.admin.muting import mute_state, set_muted
from yuanzhuo.handlers.features.admin.overrides import override, switch_agent
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_NIGHT = "22:00-08:00"
_EAGERNESS = {"low": Text("低", "low"), "normal": Text("中", "normal"), "high": Text("高", "high")}
_LANGUAGES = {"auto": Text("自动", "auto"), "zh": Text("中文", "中文"), "en": Text("English", "English")}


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
        f"静音：{mute_state(turn)}\n免打扰时段：{chat.quiet_hours if quiet else '无'}（{chat.timezone}）\n"
        f"主动程度：{_EAGERNESS[eagerness].zh}\n语言：{_LANGUAGES[chat.language].zh}\n已停用：{disabled}\n"
        "其他时段用 /set quiet_hours 23:00-07:00",
        f"Mute: {mute_state(turn)}\nQuiet hours: {chat.quiet_hours} ({chat.timezone})\n"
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
    await turn.rights.require_admin()
    if "muted" in data:
        set_muted(turn, data["muted"])
    elif "agent" in data:
        switch_agent(turn, data["agent"], on=data["enabled"])
    else:
        override(turn, data["name"], data["value"])
    await settings(turn)


FEATURE = Feature(
    commands=(Command("settings", Text("设置面板", "The settings panel"), settings),),
    actions={"settings": pressed},
)
