"""Offering to bring in colleagues, having them answer, and summing up."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.experts.answers import QUESTION_CHARACTERS, sum_up_checked
from yuanzhuo.handlers.experts.assignment import perform
from yuanzhuo.handlers.experts.prompts import material, paragraphs
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Origin, note_on, uncited
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError
from yuanzhuo.storage.history import Line

INVITE = "invite"
SUM_UP = "sum_up"
_VIEW_CHARACTERS = 2500


class View(BaseModel):
    text: str
    citations: tuple[str, ...] = ()


class Discussion(BaseModel):
    question: str
    origin: Origin
    views: dict[str, View]  # by agent, the host first
    summed_up: int = 0  # how many views the last summary covered


DISCUSSIONS = Shelf("discussion", Discussion, quotes_messages=True)


def _views(lines: Sequence[Line]) -> dict[str, View]:
    return {
        line.agent: View(text=line.text, citations=tuple(s.citation for s in note_on(line).sources))
        for line in lines
        if line.agent
    }


def _invite_button(turn: Turn, key: str, agents: Sequence[str]) -> Button:
    names = turn.lang.join([turn.name_of(agent) for agent in agents])
    return Button(
        turn.t(f"邀请{names}", f"Invite {names}"), INVITE, {"discussion": key, "agents": list(agents)}
    )


def offer(turn: Turn, question: str, invitees: Sequence[str]) -> None:
    """Put buttons under the host's answer: one for all the invitees, and one for each."""
    views = _views(turn.memory.answers)
    invitees = [agent for agent in invitees if agent not in views]
    if views and invitees:
        key = secrets.token_hex(8)
        turn.records.put(DISCUSSIONS, key, Discussion(question=question, origin=turn.origin, views=views))
        singly = [[agent] for agent in invitees] if len(invitees) > 1 else []
        turn.replies.add_buttons(_invite_button(turn, key, agents) for agents in (invitees, *singly))


def _heard(turn: Turn, discussion: Discussion) -> str:
    return "\n".join(
        f"【{turn.name_of(agent)}】{shorten(uncited(view.text), _VIEW_CHARACTERS)}"
        for agent, view in discussion.views.items()
    )


async def invite(turn: Turn, data: Mapping[str, Any]) -> None:
    key = data["discussion"]
    discussion = await turn.records.get(DISCUSSIONS, key)
    if discussion is None:
        return
    turn.memory.resume(discussion.origin)
    absent = {*discussion.views, *turn.config.disabled}
    waiting = [agent for agent in data["agents"] if agent in turn.roster.agents and agent not in absent]
    answered = False
    while waiting:
        try:
            heard = _heard(turn, discussion)
            await perform(
                turn,
                Task(
                    waiting[0],
                    discussion.question,
                    chosen=True,
                    context=heard,
                    calls_to_come=len(waiting) - 1,
                ),
            )
        except ModelError as error:
            if not answered:
                raise
            # Answers that are paid for stay; the rest can be asked for again.
            turn.report(error, agent=waiting[0])
            turn.replies.add_buttons([_invite_button(turn, key, waiting)])
            break
        discussion.views |= _views(turn.memory.answers)
        answered = True
        waiting.pop(0)
    if answered:
        turn.records.put(DISCUSSIONS, key, discussion)
        turn.replies.add_buttons([Button(turn.t("请主持人总结", "Sum up"), SUM_UP, {"discussion": key})])


async def sum_up(turn: Turn, data: Mapping[str, Any]) -> None:
    discussion = await turn.records.get(DISCUSSIONS, data["discussion"])
    if discussion is None or discussion.summed_up == len(discussion.views):
        return
    turn.memory.resume(discussion.origin)
    discussion.summed_up = len(discussion.views)
    turn.records.put(DISCUSSIONS, data["discussion"], discussion)
    if not turn.models.available:
        turn.say(_compare_sources(turn, discussion), agent=COORDINATOR, remember=True)
        return
    brief = (
        "Sum up the colleagues' answers in three short parts: where they agree, where they differ, and what "
        "to do next. Name who holds each view. Add no fact of your own, and no source numbers."
    )
    request = paragraphs(
        material("colleagues_answers", _heard(turn, discussion)),
        f"Question: {discussion.question[:QUESTION_CHARACTERS]}",
    )
    await sum_up_checked(turn, brief, request, discussion.question, _heard(turn, discussion))


def _compare_sources(turn: Turn, discussion: Discussion) -> str:
    cited_by: dict[str, list[str]] = {}
    for agent, view in discussion.views.items():
        for citation in dict.fromkeys(view.citations):
            cited_by.setdefault(citation, []).append(turn.name_of(agent))
    names = turn.lang.join([turn.name_of(agent) for agent in discussion.views])
    heading = turn.t(
        f"未配置模型，无法归纳{names}的异同。",
        f"No model is set, so nobody can weigh where {names} agree and differ.",
    )
    rows = [f"• {citation} — {turn.lang.join(agents)}" for citation, agents in cited_by.items()]
    return "\n".join(
        [heading, turn.t("各位依据的资料：", "Who relied on what:"), *rows] if rows else [heading]
    )
