"""Giving a task to an agent: it assesses first, and what it declines goes to a fallback or a person."""

from collections.abc import Awaitable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.experts.answers import answer
from yuanzhuo.handlers.experts.assessment import Allotment, allot, let_best_try, notice, record, scored
from yuanzhuo.handlers.experts.prompts import literal
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.assessment.demands import count_requests
from yuanzhuo.routing.keywords.terms import plain

CHOOSE = "clarify"
_OFFERED = 3


async def perform(turn: Turn, task: Task) -> None:
    """Have the task done, and its replies said."""
    profile = turn.router.enabled.get(task.agent)
    if profile is None:
        name = turn.name_of(task.agent)
        raise UserError(f"{name}已在本群停用或移除。", f"{name} has been disabled or removed here.")
    file = turn.incoming.file
    own_file = file is not None and PurePosixPath(plain(file.name)).suffix in profile.extensions
    # Only a person's command, file or call reaches a skill, and the coordinator is the last resort.
    settled = own_file or profile.kind in ("skill", "coordinator")
    # A story or a negotiation may be about anything, a room's weak areas included.
    material = profile.kind == "skill" or (profile.kind == "room" and task.confident and not task.chosen)
    [allotment] = await allot(turn, [replace(task, chosen=task.chosen or settled)], material=material)
    if allotment.taker is None and _worth_splitting(allotment):
        record(turn, allotment)
        await _replan(turn, allotment)
        return
    allotment = let_best_try(turn, allotment)
    record(turn, allotment)
    if allotment.taker is None:
        _ask_a_person(turn, allotment)
        return
    _redirect(turn, allotment, allotment.taker.agent)
    await prefaced(turn, notice(turn, allotment), _act(turn, replace(task, agent=allotment.taker.agent)))


def choice_button(turn: Turn, label: str, agent: str, text: str) -> Button:
    """One of several, by which a person gives `text` to an agent."""
    data = {"agent": agent, "text": text, "origin": turn.origin.model_dump()}
    return Button(label, CHOOSE, data, group=CHOOSE)


async def chosen(turn: Turn, choice: Mapping[str, Any]) -> None:
    turn.memory.resume(Origin.model_validate(choice["origin"]))
    await perform(turn, Task(choice["agent"], choice["text"], chosen=True))


async def run_command(turn: Turn, command: Command, args: str) -> None:
    """Run a command that is some agent's work. Whoever typed it has chosen the agent."""
    assert command.agent
    preface = await assess_own_work(turn, command.agent, f"/{command.name} {args}".strip())
    await prefaced(turn, preface, command.run(turn, args))


async def assess_own_work(turn: Turn, agent: str, text: str) -> str:
    """For work that can only be this agent's. Stores the assessment, and gives any reservation to show."""
    [allotment] = await allot(turn, [Task(agent, text, chosen=True)], material=True)
    record(turn, allotment)
    return notice(turn, allotment)


async def _act(turn: Turn, task: Task) -> None:
    await turn.catalog.performers.get(task.agent, answer)(turn, task)


async def prefaced(turn: Turn, preface: str, work: Awaitable[None]) -> None:
    """Put `preface` at the head of the work's first reply, which spares the group a message."""
    first = len(turn.replies.said)
    await work
    if not preface or first == len(turn.replies.said) or turn.replies.said[first].popup:
        return
    reply = turn.replies.said[first]
    speaker, text = (
        reply.text.split("\n", 1) if reply.text.startswith("【") and "\n" in reply.text else ("", "")
    )
    preface = literal(preface) if reply.markdown else preface
    whole = f"{speaker}\n{preface}\n\n{text}" if speaker else f"{preface}\n\n{reply.text}"
    turn.replies.said[first] = replace(reply, text=whole)


def _redirect(turn: Turn, allotment: Allotment, agent: str) -> None:
    """The turn's decision names whoever really answers."""
    decision, first = turn.routing.decision, allotment.assessments[0]
    if decision is None or decision.agent != first.agent or agent == first.agent:
        return
    source, target = turn.name_of(first.agent), turn.name_of(agent)
    remark = turn.t(
        f"；{source}自评 {first.score} 分，转交{target}",
        f"; {source} scored itself {first.score}, and handed over to {target}",
    )
    turn.routing.hand_over(agent, remark)


def _worth_splitting(allotment: Allotment) -> bool:
    """Some of several requests may be taken, where the whole was too big or only partly anyone's."""
    unmet = {assessment.shortfall for assessment in allotment.assessments}
    read = any(assessment.score for assessment in allotment.assessments)
    return read and not unmet & {"constraints", "inputs"} and count_requests(allotment.task.text) > 1


async def _replan(turn: Turn, allotment: Allotment) -> None:
    _redirect(turn, allotment, COORDINATOR)
    preface = f"↪ {scored(turn, allotment.assessments[0])}" + turn.t(
        "，也没有别人能整个接下，由我重新规划。", ", and nobody else can take it whole, so I am replanning."
    )
    await prefaced(turn, preface, _act(turn, Task(COORDINATOR, allotment.task.text)))


def _ask_a_person(turn: Turn, allotment: Allotment) -> None:
    _redirect(turn, allotment, COORDINATOR)
    rows = [turn.t("没有成员接下这个任务：", "Nobody has taken this task:")]
    rows += [f"• {scored(turn, assessment)}" for assessment in allotment.assessments]
    if allotment.forbidden:
        rows.append(
            turn.t("请换一种要求，或交给人来处理。", "Please ask for something else, or ask a person.")
        )
        turn.say("\n".join(rows), agent=COORDINATOR)
        return
    rows.append(
        turn.t(
            "请你来定：改写任务、交给人来处理，或仍请一位试试。",
            "It is your call: reword it, give it to a person, or have one of them try all the same.",
        )
    )
    names = {a.agent: turn.name_of(a.agent) for a in allotment.assessments[:_OFFERED]}
    buttons = [
        choice_button(turn, turn.t(f"仍请{name}试试", f"Let {name} try"), agent, allotment.task.text)
        for agent, name in names.items()
    ]
    turn.say("\n".join(rows), agent=COORDINATOR, buttons=buttons)
