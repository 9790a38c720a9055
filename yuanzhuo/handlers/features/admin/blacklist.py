"""/blacklist: the greetings that never lead to collaboration."""

import re

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

MAX_ENTRIES = 1000
MAX_ENTRY_CHARACTERS = 100

USAGE = Text(
    "/blacklist list\n/blacklist add 请问，咨询一下\n/blacklist remove 请问\n/blacklist reset",
    "/blacklist list\n/blacklist add good morning, howdy\n/blacklist remove howdy\n/blacklist reset",
)
_VERBS = {
    **dict.fromkeys(("", "list", "show", "列表", "查看"), "list"),
    **dict.fromkeys(("add", "添加", "加入"), "add"),
    **dict.fromkeys(("remove", "rm", "del", "delete", "删除", "移除"), "remove"),
    **dict.fromkeys(("reset", "重置"), "reset"),
}
# A space parts Chinese entries, but belongs inside an English one (good morning).
_BETWEEN = re.compile(r"[,;、\n]|(?<=[^\x00-\x7f])\s|\s(?=[^\x00-\x7f])")


def _entries(typed: str) -> list[str]:
    parts = (" ".join(part.split()).strip("\"'“”‘’「」") for part in _BETWEEN.split(normalise(typed)))
    entries = list(dict.fromkeys(filter(None, parts)))
    if not entries:
        raise UserError(*USAGE)
    if max(map(len, entries)) > MAX_ENTRY_CHARACTERS:
        raise UserError(
            f"每条最多 {MAX_ENTRY_CHARACTERS} 字。",
            f"An entry has {MAX_ENTRY_CHARACTERS} characters at most.",
        )
    return entries


def _add(turn: Turn, entries: list[str]) -> str:
    current = turn.config.greetings
    new = [entry for entry in entries if entry not in current]
    if not new:
        return turn.t("黑名单里已经有了。", "That is on the blacklist already.")
    if len(current) + len(new) > MAX_ENTRIES:
        raise UserError(
            f"黑名单最多 {MAX_ENTRIES} 条。", f"The blacklist holds {MAX_ENTRIES} entries at most."
        )
    turn.settings.change(f"/blacklist add {', '.join(new)}", blacklist=(*current, *new))
    return turn.t("已加入黑名单：", "Added to the blacklist: ") + turn.lang.join(new)


def _remove(turn: Turn, entries: list[str]) -> str:
    current = turn.config.greetings
    entries = [word for entry in entries for word in ([entry] if entry in current else entry.split())]
    gone, absent = [e for e in entries if e in current], [e for e in entries if e not in current]
    if gone:
        turn.settings.change(
            f"/blacklist remove {', '.join(gone)}", blacklist=tuple(e for e in current if e not in gone)
        )
    rows = (
        (turn.t("已移出黑名单：", "Removed from the blacklist: "), gone),
        (turn.t("黑名单里没有：", "Not on the blacklist: "), absent),
    )
    return "\n".join(heading + turn.lang.join(listed) for heading, listed in rows if listed)


async def blacklist(turn: Turn, args: str) -> None:
    word, rest = split_word(args)
    verb = _VERBS.get(normalise(word))
    if verb is None:
        raise UserError(*USAGE)
    if verb == "list":
        entries = turn.config.greetings
        heading = turn.t(
            f"黑名单（{len(entries)} 条，不触发协作）：", f"Blacklist ({len(entries)}; no collaboration): "
        )
        turn.say(heading + turn.lang.join(entries))
        return
    await turn.rights.require_admin()
    if verb == "reset":
        turn.settings.change("/blacklist reset", blacklist=None)
        turn.say(turn.t("黑名单已恢复默认。", "The blacklist is back to its default."))
    else:
        turn.say((_add if verb == "add" else _remove)(turn, _entries(rest.lstrip(":："))))


FEATURE = Feature(
    commands=(
        Command(
            "blacklist",
            Text("问候语黑名单；管理员可修改", "The greeting blacklist; admins edit it"),
            blacklist,
            USAGE,
        ),
    )
)
