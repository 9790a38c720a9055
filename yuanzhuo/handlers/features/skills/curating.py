"""/skill: this chat's agents, and switching them on and off."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.handlers.experts.given_text import request_in
from yuanzhuo.handlers.features.admin.overrides import switch_agent
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.keywords.terms import plain

CURATOR = "skill-curator"
REMOVE = "skill.remove"
_ORDER = re.compile(
    r"(?:(?P<enable>(?:enable|on)\b|启用|开启|打开)|(?P<disable>(?:disable|off)\b|停用|禁用|关闭)"
    r"|(?P<remove>(?:remove|delete)\b|删除|移除))[ :]?(?P<name>.*)"
)
_GROUPS = {
    "expert": Text("专家", "Experts"),
    "room": Text("活动", "Rooms"),
    "coordinator": Text("主持", "Coordinator"),
    "skill": Text("技能", "Skills"),
}
_USAGE = Text(
    "/skill ID 查看一位\n/skill enable ID、/skill disable ID 启用或停用（管理员）\n"
    "/skill remove ID 移除用 /create_skill 添加的成员（管理员）",
    "/skill ID shows one\n/skill enable ID and /skill disable ID switch it (admins)\n"
    "/skill remove ID removes one that /create_skill added (admins)",
)


def _heading(turn: Turn, profile: Profile) -> str:
    marks = [f"/{command}" for command in profile.commands[:3]] + list(profile.extensions[:3])
    if profile.id not in turn.settings.host_roster.agents:
        marks.append(turn.t("［本群添加］", "[added here]"))
    if profile.id in turn.config.disabled:
        marks.append(turn.t("［已停用］", "[disabled]"))
    return " ".join([f"{profile.title(turn.lang)} ({profile.id})", *marks])


def _listing(turn: Turn) -> str:
    blocks = []
    for kind, title in _GROUPS.items():
        rows = [f"• {_heading(turn, p)}" for p in turn.roster.agents.values() if p.kind == kind]
        blocks += ["\n".join([title.of(turn.lang), *rows])] if rows else []
    return "\n\n".join([*blocks, _USAGE.of(turn.lang)])


def card(turn: Turn, profile: Profile) -> str:
    facts = (
        (Text("擅长", "Skills"), profile.skills),
        (Text("触发词", "Triggers"), profile.triggers),
        (Text("不擅长", "Weak areas"), profile.weak_areas),
        (Text("约束", "Constraints"), [constraint.rule for constraint in profile.constraints]),
        (Text("转交顺序", "Fallbacks"), [turn.name_of(agent) for agent in profile.fallbacks]),
    )
    rows = [
        f"{label.of(turn.lang)}{turn.t('：', ': ')}{shorten(turn.lang.join(list(values)), 160)}"
        for label, values in facts
        if values
    ]
    return "\n".join(filter(None, [_heading(turn, profile), shorten(profile.summary(turn.lang), 200), *rows]))


def _named(turn: Turn, name: str) -> Profile:
    by_command = (p for p in turn.roster.agents.values() if name.lstrip("/").replace("-", "_") in p.commands)
    profile = turn.roster.find(name) or next(by_command, None)
    if profile is None:
        shown = shorten(name, 40)
        raise UserError(f"没有成员“{shown}”。\n{_USAGE.zh}", f'There is no agent "{shown}".\n{_USAGE.en}')
    return profile


def _switch(turn: Turn, profile: Profile, *, on: bool) -> str:
    name = profile.title(turn.lang)
    if on:
        switch_agent(turn, profile.id, on=True)
        return turn.t(f"已启用{name}。", f"{name} is enabled.")
    if profile.id in (COORDINATOR, CURATOR):
        raise UserError(
            f"{name}不能停用：其他功能要靠它。", f"{name} cannot be disabled: the rest depends on it."
        )
    switch_agent(turn, profile.id, on=False)
    return turn.t(
        f"已在本群停用{name}。/skill enable {profile.id} 恢复。",
        f"{name} is disabled in this chat. /skill enable {profile.id} brings it back.",
    )


def _remove(turn: Turn, profile: Profile) -> str:
    config, agent, name = turn.config, profile.id, profile.title(turn.lang)
    if profile not in config.added:
        raise UserError(
            f"{name}不是在本群添加的，只能停用：/skill disable {agent}",
            f"{name} was not added in this chat, so it can only be disabled: /skill disable {agent}",
        )
    turn.settings.change(
        f"/skill remove {agent}",
        added=tuple(other for other in config.added if other.id != agent),
        disabled=tuple(other for other in config.disabled if other != agent),
        lessons=tuple(lesson for lesson in config.lessons if lesson.agent != agent),
        hosts=config.hosts_but(agent),
    )
    return turn.t(f"已移除{name}。", f"{name} has been removed.")


async def remove_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await skill(turn, f"remove {data['agent']}")


async def skill(turn: Turn, args: str) -> None:
    said = plain(args)
    if said in ("", "list", "列表"):
        text = _listing(turn)
    elif order := _ORDER.fullmatch(said):
        await turn.rights.require_admin()
        profile = _named(turn, order["name"])
        text = _remove(turn, profile) if order["remove"] else _switch(turn, profile, on=bool(order["enable"]))
    else:
        text = card(turn, _named(turn, said))
    turn.say(text, agent=CURATOR)
    turn.topic.focus_on(CURATOR)


async def when_called(turn: Turn, task: Task) -> None:
    request = request_in(turn, task)
    await skill(turn, request if _ORDER.fullmatch(plain(request)) or turn.roster.find(request) else "")


COMMAND = Command(
    "skill", Text("查看、启用或停用成员", "List, enable or disable agents"), skill, _USAGE, agent=CURATOR
)
