"""/set, and /log of who changed what."""

import re

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.language import Text, normalise, shorten
from yuanzhuo.handlers.features.admin.overrides import full_name, override, shown
from yuanzhuo.handlers.turn.control import AMENDMENTS
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_RESET = ("reset", "default", "默认", "重置")
_LOG_LINES = 20
_SPOKEN = {
    **dict.fromkeys(("开", "开启", "打开", "是"), "on"),
    **dict.fromkeys(("关", "关闭", "否"), "off"),
    "中文": "zh",
    "chinese": "zh",
    "英文": "en",
    "english": "en",
    "自动": "auto",
    "低": "low",
    "中": "normal",
    "高": "high",
}


def _value(typed: str) -> str:
    """A value as people type it, in the spelling that the settings read."""
    if re.fullmatch(r"\d{1,3}(,\d{3})+", typed):
        return typed.replace(",", "")
    if scaled := re.fullmatch(r"(\d{1,12}(?:\.\d{1,6})?) ?(%|万|k)", typed):
        number = float(scaled[1]) * {"%": 0.01, "万": 10_000, "k": 1000}[scaled[2]]
        return f"{number:.12g}"
    return _SPOKEN.get(typed, re.sub(r"(?<=\d)。(?=\d)", ".", typed))


def _listing(turn: Turn, prefix: str) -> str:
    rows = [
        f"{name} = {shown(value)}{' *' if name in turn.config.overrides else ''}"
        for name, value in turn.tuning.flat().items()
        if name.startswith(prefix)
    ]
    return "\n".join(
        [
            *rows,
            "",
            turn.t("* 本群改过。/set 名称 值；/log 查看记录。", "* changed here. /set NAME VALUE; see /log."),
        ]
    )


async def set_(turn: Turn, args: str) -> None:
    typed, rest = split_word(normalise(args))
    value = rest.lstrip("=: ")
    if not typed or (not value and any(name.startswith(f"{typed}.") for name in turn.tuning.flat())):
        turn.say(_listing(turn, typed))
        return
    if typed in _RESET:
        typed, value = value, typed
    if typed in type(turn.tuning).model_fields and " " in value:  # /set gate min_confidence 0.6
        field, value = value.split(None, 1)
        typed = f"{typed}.{field}"
    if not value:
        turn.say(_listing(turn, full_name(turn, typed)))
        return
    await turn.rights.require_admin()
    names = [full_name(turn, typed)] if typed else list(turn.config.overrides)
    changes = [override(turn, name, None if value in _RESET else _value(value)) for name in names]
    turn.say("\n".join([turn.t("已生效。", "In effect now."), *changes]))


async def log(turn: Turn, _: str) -> None:
    amendments = (await turn.records.all(AMENDMENTS, last=_LOG_LINES)).values()
    rows = [
        f"{turn.tuning.chat.local_time(a.at):%Y-%m-%d %H:%M} "
        f"{shorten(a.name, 40)} ({a.member}): {shorten(a.what, 150)}"
        for a in amendments
    ]
    turn.say("\n".join(rows) or turn.t("本群还没有改过任何设置。", "Nothing has been changed here yet."))


FEATURE = Feature(
    commands=(
        Command(
            "set",
            Text("查看阈值和上限；管理员可修改", "See thresholds and limits; admins change them"),
            set_,
            Text(
                "/set 列出全部\n/set gate 列出一组\n/set min_confidence 0.6\n"
                "/set min_confidence default\n/set reset 全部恢复",
                "/set lists all\n/set gate lists one group\n/set min_confidence 0.6\n"
                "/set min_confidence default\n/set reset restores all",
            ),
        ),
        Command("log", Text("谁改过什么", "Who changed what"), log),
    )
)
