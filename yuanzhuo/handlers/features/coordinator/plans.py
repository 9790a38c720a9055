"""A plan: steps that experts assess and answer, a capped number at a time, and the summing-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.skills.planning import MAX_STEPS, TASK_CHARACTERS, Part
from yuanzhuo.handlers.experts import answers, prompts
from yuanzhuo.handlers.experts.assessment import allot, let_best_try, new_plan_id, notice, record, scored
from yuanzhuo.handlers.experts.assignment import prefaced
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Origin, note_on, uncited
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError

RUN = "plan.run"
_ANSWER_CHARACTERS = 1500
_SHOWN_CHARACTERS = 120
_SUMMING_UP = (
    "Sum up the colleagues' answers for the person who set the goal: the conclusion first, then where they "
    "differ, what is still open, and what to do next. Name who holds each view. Add no fact of your own, "
    "and no source numbers."
)


class Step(BaseModel):
    agent: str | None
    text: str
    # A declined step can be insisted on; a dropped one has no expert, breaks a constraint or was filtered.
    state: Literal["waiting", "assigned", "answered", "declined", "dropped"] = "waiting"
    remark: str = ""  # the hand-over or reservation to show, or why it was not done
    answer: str = ""
    citations: tuple[str, ...] = ()


class Plan(BaseModel):
    id: str
    goal: str
    origin: Origin
    steps: list[Step]
    in_order: bool = False  # a step reads the answers before it
    summed_up: int = 0  # how many answers the last summary covered

    def having(self, *states: str) -> list[tuple[int, Step]]:
        return [(number, step) for number, step in enumerate(self.steps, 1) if step.state in states]


PLANS = Shelf("plan", Plan, quotes_messages=True)


def draw_up(turn: Turn, goal: str, parts: Sequence[Part], *, in_order: bool = False) -> Plan:
    steps = [Step(agent=a, text=text, state="waiting" if a else "dropped") for a, text in parts[:MAX_STEPS]]
    plan = Plan(
        id=new_plan_id(), goal=goal[:TASK_CHARACTERS], origin=turn.origin, steps=steps, in_order=in_order
    )
    _save(turn, plan)
    return plan


def _save(turn: Turn, plan: Plan) -> None:
    turn.records.put(PLANS, f"{turn.key.topic}:{plan.id}", plan)


async def unfinished(turn: Turn) -> Plan | None:
    """The topic's last plan, if it has steps left."""
    last = await turn.records.all(PLANS, f"{turn.key.topic}:", last=1)
    return next((plan for plan in last.values() if plan.having("waiting", "assigned")), None)


def outline(turn: Turn, parts: Sequence[Part]) -> str:
    nobody = turn.t("没有对口的专家，需要人来做", "no expert fits: one for a person")
    rows = [
        f"{number}. {shorten(text, _SHOWN_CHARACTERS)} → {turn.name_of(agent) if agent else nobody}"
        for number, (agent, text) in enumerate(parts[:MAX_STEPS], 1)
    ]
    if len(parts) > MAX_STEPS:
        rows.append(
            turn.t(
                f"一个计划最多 {MAX_STEPS} 步，其余的请另发一条。",
                f"A plan has {MAX_STEPS} steps at most: send the rest separately.",
            )
        )
    return "\n".join(rows)


def run_button(label: str, plan: Plan, *, insist: bool = False) -> Button:
    return Button(label, RUN, {"plan": plan.id, "insist": insist})


async def pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    plan = await turn.records.get(PLANS, f"{turn.key.topic}:{data['plan']}")
    if plan:
        await run(turn, plan, insist=data["insist"])
    if not turn.replies.said:
        raise UserError("这个计划已经执行完，或已被删除。", "This plan has been run, or deleted.")


async def run(turn: Turn, plan: Plan, *, insist: bool = False) -> None:
    """With `insist`, a person has chosen the agents of the steps that were declined."""
    turn.memory.resume(plan.origin)
    if insist:
        for _, step in plan.having("declined"):
            step.state = "waiting"
    batch = plan.having("waiting", "assigned")[: turn.tuning.assessment.agent_turns]
    try:
        await _assign(turn, plan, batch, insist=insist)
        for number, step in batch:
            if step.state == "assigned":
                await _answer(turn, plan, number, step)
        if not plan.having("waiting", "assigned"):
            await _sum_up(turn, plan)
    except ModelError as error:
        if not turn.replies.said:
            raise
        # What is paid for stays, and the rest can be asked for again.
        turn.report(error, agent=COORDINATOR)
        _say_what_is_left(turn, plan, interrupted=True)
    else:
        if batch:
            _say_what_is_left(turn, plan, interrupted=False)
    _save(turn, plan)


async def _assign(turn: Turn, plan: Plan, batch: Sequence[tuple[int, Step]], *, insist: bool) -> None:
    waiting, tasks = [], []
    for number, step in batch:
        if step.agent is None or step.agent not in turn.router.enabled:
            step.state, step.remark = "dropped", turn.t("这位成员已停用", "its agent is disabled")
        elif step.state == "waiting":
            waiting.append((number, step))
            # With no model, the steps came from the router and the profiles, and nothing puts them in doubt.
            tasks.append(Task(step.agent, step.text, confident=not turn.models.available, chosen=insist))
    for (number, step), assessed in zip(waiting, await allot(turn, tasks), strict=True):
        allotment = let_best_try(turn, assessed)
        record(turn, allotment, plan.id, number)
        if allotment.taker:
            step.state, step.agent, step.remark = "assigned", allotment.taker.agent, notice(turn, allotment)
        else:
            step.state = "dropped" if allotment.forbidden else "declined"
            step.remark = scored(turn, allotment.assessments[0])


def _heard(turn: Turn, plan: Plan) -> str:
    return "\n".join(
        f"【{turn.name_of(step.agent or '')}】{step.text}: {step.answer}"
        for _, step in plan.having("answered")
    )


async def _answer(turn: Turn, plan: Plan, number: int, step: Step) -> None:
    assert step.agent
    task = Task(step.agent, step.text)
    if turn.models.available and step.text != plan.goal:
        whole = turn.t("这是下面这件事的一部分，只回答你的部分：", "Answer only that, which is a part of:")
        context = _heard(turn, plan) if plan.in_order else ""
        task = Task(step.agent, f"{step.text}\n\n{whole}\n{plan.goal}", context=context)
    # The other steps need a call each, and so does the summing up.
    task = replace(task, calls_to_come=len(plan.having("assigned")) - (len(plan.steps) == 1))
    hits = await turn.library.search(step.text, answers.PASSAGES_FOR_MODEL)
    heading = f"{number}/{len(plan.steps)} · {shorten(step.text, _SHOWN_CHARACTERS)}"
    preface = "\n".join(filter(None, (heading if len(plan.steps) > 1 else "", step.remark)))
    try:
        await prefaced(turn, preface, answers.answer(turn, task, hits))
    except ModelError as error:
        if error.failure is not Failure.FILTERED:
            raise
        step.state, step.remark = "dropped", error.notice.of(turn.lang)
        return
    line = turn.memory.answers[-1]
    step.state, step.answer = "answered", shorten(uncited(line.text), _ANSWER_CHARACTERS)
    step.citations = tuple(source.citation for source in note_on(line).sources)


async def _sum_up(turn: Turn, plan: Plan) -> None:
    answered = plan.having("answered")
    if len(answered) < 2 or plan.summed_up == len(answered):
        return
    if turn.models.available:
        undone = "\n".join(step.text for _, step in plan.having("declined", "dropped"))
        request = prompts.paragraphs(
            prompts.material("colleagues_answers", _heard(turn, plan)),
            prompts.material("steps_that_nobody_did", undone),
            f"Goal: {plan.goal}",
        )
        await answers.sum_up_checked(turn, _SUMMING_UP, request, plan.goal, _heard(turn, plan))
    else:
        nothing = turn.t("资料库里没有依据", "nothing in the library")
        rows = [
            turn.t(
                "未配置模型，无法归纳结论。各部分最相关的资料：",
                "No model is set, so there is no conclusion. The closest source for each part:",
            ),
            *(
                f"{number}. {turn.name_of(step.agent or '')} — {next(iter(step.citations), nothing)}"
                for number, step in answered
            ),
        ]
        turn.say("\n".join(rows), agent=COORDINATOR, remember=True)
    plan.summed_up = len(answered)


def _say_what_is_left(turn: Turn, plan: Plan, *, interrupted: bool) -> None:
    rows, buttons = [], []
    if undone := [(number, step) for number, step in plan.having("declined", "dropped") if step.remark]:
        rows.append(turn.t("这些没有人接下，请你来定：", "Nobody has taken these, so it is your call:"))
        rows += [f"{number}. {shorten(step.text, 40)} — {step.remark}" for number, step in undone]
    if plan.having("declined"):
        buttons.append(run_button(turn.t("仍按原分工执行", "Run them as assigned"), plan, insist=True))
    left, most = len(plan.having("waiting", "assigned")), turn.tuning.assessment.agent_turns
    if interrupted:
        rows.append(
            turn.t(
                f"已有的回答都保留着，还差{f' {left} 步和' if left else ''}汇总。",
                f"The answers so far are kept. To do: {f'{left} step(s) and ' if left else ''}the summary.",
            )
        )
    elif left:
        rows.append(
            turn.t(
                f"一次最多执行 {most} 步，还剩 {left} 步。",
                f"At most {most} steps run at a time: {left} left.",
            )
        )
    if interrupted or left:
        buttons.append(run_button(turn.t("继续执行", "Carry on"), plan))
    if rows:
        turn.say("\n".join(rows), agent=COORDINATOR, buttons=buttons)
        turn.topic.focus_on(COORDINATOR)
