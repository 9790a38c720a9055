"""/agent drafts a profile, and /create_skill adds one to this chat."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import Roster
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.domain_agents.skills import drafting
from yuanzhuo.domain_agents.skills.drafting import DESCRIPTION_CHARACTERS, PROFILE_CHARACTERS, Draft
from yuanzhuo.handlers.experts import prompts
from yuanzhuo.handlers.experts.given_text import given_text, request_in
from yuanzhuo.handlers.features.skills import curating
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.routing import is_continuation
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.plaintext import decode
from yuanzhuo.llm import Failure, ModelError, Prompt, ask_json
from yuanzhuo.routing.decision import Query

ARCHITECT, FORGE = "ai-agent-architect", "skill-forge"
ADD = "skill.add"
MAX_ADDED = 20
_FILE_BYTES = 4 * PROFILE_CHARACTERS
_TRIGGERS_TRIED = 40
_EXAMPLE = Text("税务专家：增值税、契税、印花税", "Tax expert: VAT, stamp duty, deed tax")


def _others(turn: Turn, agent: str) -> Roster:
    """All whose names are taken. An agent added here may be replaced by one with its id."""
    shipped = turn.settings.host_roster
    kept = {a: p for a, p in turn.roster.agents.items() if a != agent or a in shipped.agents}
    return replace(turn.roster, agents=kept)


async def _source(turn: Turn, args: str, command: str) -> tuple[str, bool]:
    """What describes the agent, and whether it is a profile already."""
    upload = turn.incoming.file or (turn.incoming.quote and turn.incoming.quote.file)
    if upload:
        file = None if (upload.size or 0) > _FILE_BYTES else await turn.files.attached()
        if file is None or len(file.data) > _FILE_BYTES:
            raise UserError(
                f"文件太大：档案最多 {PROFILE_CHARACTERS:,} 字。",
                f"The file is too large: a profile has {PROFILE_CHARACTERS:,} characters at most.",
            )
        text = decode(file.data)
        return text, file.name.lower().endswith((".yaml", ".yml", ".json")) or drafting.is_yaml(text)
    if text := given_text(turn, args):
        return text, drafting.is_yaml(text)
    raise UserError(
        f"请写上描述，或贴上、附上 YAML 档案。例如：/{command} {_EXAMPLE.zh}",
        f"Give a description, or paste or attach a YAML profile. For example: /{command} {_EXAMPLE.en}",
    )


async def _profile(turn: Turn, args: str, agent: str) -> tuple[Profile, str]:
    """A checked profile, and what should be said of how it was made."""
    text, is_profile = await _source(turn, args, turn.roster.agents[agent].commands[0])
    if is_profile:
        profile, remark = drafting.read_profile(text), ""
    else:
        draft, remark = await _draft(turn, text, agent)
        profile = drafting.from_draft(draft, turn.roster)
    drafting.admit(profile, _others(turn, profile.id), turn.catalog.commands)
    return profile, remark


async def _draft(turn: Turn, description: str, agent: str) -> tuple[Draft, str]:
    if len(description) > DESCRIPTION_CHARACTERS:
        raise UserError(
            f"描述最多 {DESCRIPTION_CHARACTERS} 字。",
            f"A description has {DESCRIPTION_CHARACTERS} characters at most.",
        )
    cause = turn.t("未配置模型，", "No model is set, ")
    if model := turn.models.of(agent):
        profile = turn.roster.agents[agent]
        panel = "; ".join(f"{p.id} ({p.name}): {p.description}" for p in turn.roster.experts)
        system = prompts.system_prompt(turn, profile, drafting.BRIEF.format(panel=panel))
        try:
            return await ask_json(model, Prompt(system, description, profile.model), Draft), ""
        except ModelError as error:
            if error.failure is not Failure.UNUSABLE:
                raise
        cause = turn.t("模型没有给出可用的档案，", "The model gave no usable profile, ")
    remark = turn.t("触发词直接取自你的描述，请核对。", "so the triggers are your own words.")
    return drafting.draft_from_words(description, turn.lang), cause + remark


def _file(profile: Profile) -> Attachment:
    return Attachment(f"{profile.id}.yaml", drafting.as_yaml(profile).encode())


async def draft_agent(turn: Turn, args: str) -> None:
    profile, remark = await _profile(turn, args, ARCHITECT)
    advice = turn.t(
        "档案已通过校验，还没有加入。管理员可以按下面的按钮，或修改文件后随 /create_skill 发来。",
        "It is valid, and not added yet. An admin can press the button, or edit the file and send it "
        "with /create_skill.",
    )
    button = Button(
        turn.t("加入本群", "Add to this chat"), ADD, profile.model_dump(mode="json", exclude_defaults=True)
    )
    text = "\n\n".join(filter(None, (remark, drafting.as_yaml(profile).strip(), advice)))
    turn.say(text, agent=ARCHITECT, files=[_file(profile)], buttons=[button])
    turn.topic.focus_on(ARCHITECT)


async def create_skill(turn: Turn, args: str) -> None:
    if re.fullmatch(r"(?:remove|delete|删除|移除) .{1,40}", args, re.IGNORECASE):
        await curating.skill(turn, args)
    else:
        _add(turn, *await _profile(turn, args, FORGE))


async def add_pressed(turn: Turn, fields: Mapping[str, Any]) -> None:
    await turn.rights.require_admin()
    profile = Profile.model_validate(fields)
    drafting.admit(profile, _others(turn, profile.id), turn.catalog.commands)
    _add(turn, profile, "")


def _add(turn: Turn, profile: Profile, remark: str) -> None:
    kept = tuple(other for other in turn.config.added if other.id != profile.id)
    if len(kept) >= MAX_ADDED:
        raise UserError(
            f"每个群最多添加 {MAX_ADDED} 位成员，请先用 /skill remove ID 移除一位。",
            f"A chat can add {MAX_ADDED} agents at most: first use /skill remove ID.",
        )
    verb = turn.t("已添加", "Added") if len(kept) == len(turn.config.added) else turn.t("已更新", "Updated")
    disabled = tuple(agent for agent in turn.config.disabled if agent != profile.id)
    turn.settings.change(f"/create_skill {profile.id}", added=(*kept, profile), disabled=disabled)
    rows = [
        turn.t(f"{verb}，只在本群生效，现在就可以提问。", f"{verb}, in this chat only. You can ask it now."),
        curating.card(turn, profile),
        remark,
        _contested(turn, profile),
    ]
    undo = Button(turn.t("移除", "Remove"), curating.REMOVE, {"agent": profile.id})
    turn.say("\n\n".join(filter(None, rows)), agent=FORGE, files=[_file(profile)], buttons=[undo])
    turn.topic.focus_on(FORGE)


def _contested(turn: Turn, profile: Profile) -> str:
    lost = [
        trigger
        for trigger in profile.triggers[:_TRIGGERS_TRIED]
        if turn.router.decide(Query(f"{trigger}怎么办？", addressed=True)).candidates[0].agent != profile.id
    ]
    words = turn.lang.join(lost)
    return words and turn.t(
        f"这些词更可能交给别的成员：{words}。可以点名提问，或用 /teach 纠正。",
        f"These words are likelier to reach another agent: {words}. Call it by name, or use /teach.",
    )


async def draft_when_called(turn: Turn, task: Task) -> None:
    await draft_agent(turn, "" if is_continuation(task.text) else request_in(turn, task))


async def create_when_called(turn: Turn, task: Task) -> None:
    await turn.rights.require_admin()
    await create_skill(turn, "" if is_continuation(task.text) else request_in(turn, task))


COMMANDS = (
    Command(
        "agent",
        Text("起草一份成员档案", "Draft an agent's profile"),
        draft_agent,
        Text(f"/agent 描述，例如 /agent {_EXAMPLE.zh}", f"/agent DESCRIPTION, such as /agent {_EXAMPLE.en}"),
        agent=ARCHITECT,
    ),
    Command(
        "create_skill",
        Text("为本群添加一位成员", "Add an agent to this chat"),
        create_skill,
        Text(
            f"/create_skill {_EXAMPLE.zh}\n也可以贴上或附上 YAML 档案\n/skill remove ID 移除",
            f"/create_skill {_EXAMPLE.en}\nOr paste or attach a YAML profile\n/skill remove ID removes it",
        ),
        admin=True,
        agent=FORGE,
    ),
)
