"""The coordinator, who splits a task and has it done at once, and /plan, which waits for a press."""

import re
from collections.abc import Sequence

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.domain_agents.skills import planning
from yuanzhuo.domain_agents.skills.planning import TASK_CHARACTERS, Part, Split
from yuanzhuo.handlers.experts import answers, prompts
from yuanzhuo.handlers.experts.assignment import choice_button, prefaced
from yuanzhuo.handlers.experts.given_text import given_text, request_in
from yuanzhuo.handlers.features.coordinator import plans
from yuanzhuo.handlers.turn.feature import Command, Feature, Task
from yuanzhuo.handlers.turn.routing import is_continuation
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.llm import Prompt, parse_json
from yuanzhuo.routing.assessment import from_profile
from yuanzhuo.routing.keywords.terms import plain

PLANNER = "plan-first"
_BROKEN_JSON = re.compile(r"""\A\W*(?:json\s*)?\{|\{\s*["']""")


async def _ask_for_split(turn: Turn, agent: str, brief: str, text: str, hits: Sequence[Hit] = ()) -> Split:
    model, profile = turn.models.of(agent), turn.roster.agents[agent]
    assert model
    request = prompts.paragraphs(
        prompts.material("passages", prompts.numbered(hits)),
        prompts.material("earlier_messages", await turn.memory.transcript()),
        prompts.replied_to(turn),
        f"Message from {prompts.asker(turn)}: {text[:TASK_CHARACTERS]}",
    )
    system = prompts.system_prompt(turn, profile, brief)
    completion = await model.complete(Prompt(system, request, profile.model, True))
    said = completion.text
    try:
        return parse_json(said, Split)
    except ValueError:
        # A model that ignores the shape and simply answers has still answered.
        return Split(answer=None if _BROKEN_JSON.search(said) else said + prompts.cut_off(turn, completion))


async def coordinate(turn: Turn, task: Task) -> None:
    if is_continuation(task.text) and (plan := await plans.unfinished(turn)):
        await plans.run(turn, plan)
        return
    goal = request_in(turn, task) or task.text
    if not turn.models.available:
        await _coordinate_without_model(turn, task, goal)
        return
    brief = planning.coordinator_brief(turn.router, turn.tuning.assessment.agent_turns)
    hits = await _look_up(turn, goal)
    split = await _ask_for_split(turn, COORDINATOR, brief, goal, hits)
    parts = split.parts(turn.router)
    if any(part.agent for part in parts):
        await _delegate(turn, goal, parts)
    elif said := prompts.spoken_by(turn, COORDINATOR, split.answer or ""):
        await _answer_briefly(turn, goal, said, hits)
    elif parts:
        _say_what_can_be_asked(turn, task)
    elif parts := planning.split_by_clauses(goal, turn.router):
        await _delegate(turn, goal, parts)
    else:
        cause = turn.t("模型没有给出可用的回答。", "The model gave no usable answer. ")
        _say_what_can_be_asked(turn, task, cause)


async def _look_up(turn: Turn, goal: str) -> list[Hit]:
    """The library may hold what no expert's field covers."""
    if is_continuation(goal):
        return []
    return await turn.library.search(goal[:TASK_CHARACTERS], answers.PASSAGES_SHOWN)


async def _answer_briefly(turn: Turn, goal: str, said: str, hits: Sequence[Hit]) -> None:
    workings = answers.workings_for(turn, COORDINATOR, goal, await turn.memory.recall())
    workings.cite(hits)
    # Small talk needs no warning that it has no source.
    answers.deliver(turn, COORDINATOR, answers.checked(turn, said, workings, warn=False))


async def _coordinate_without_model(turn: Turn, task: Task, goal: str) -> None:
    parts = planning.split_by_clauses(goal, turn.router)
    wants_everyone = from_profile.own_words(turn.roster.agents[COORDINATOR], plain(goal))[0]
    if len(parts) < 2 and wants_everyone:
        parts = planning.one_step_each(turn.router, turn.lang)
        opening = turn.t(
            "未配置模型，我无法按内容拆分或归纳。可以请每位专家给出各自的资料和核查清单：",
            "No model is set, so I cannot split or sum this up. Each expert can give its sources:",
        )
        button = plans.run_button(turn.t("执行计划", "Run the plan"), plans.draw_up(turn, goal, parts))
        turn.say(
            f"{opening}\n{plans.outline(turn, parts)}", agent=COORDINATOR, buttons=[button], remember=True
        )
    elif parts:
        await _delegate(turn, goal, parts)
    elif hits := await _look_up(turn, goal):
        preface = turn.t(
            "没有对口的专家，但资料库里有这些。", "No expert fits this, but the library has the following."
        )
        await prefaced(turn, preface, answers.answer(turn, task, hits))
    else:
        _say_what_can_be_asked(turn, task)


async def _delegate(turn: Turn, goal: str, parts: list[Part]) -> None:
    if len(parts) > 1:
        opening = turn.t("我把它拆成这几部分：", "I have split this up:")
        turn.say(f"{opening}\n{plans.outline(turn, parts)}", agent=COORDINATOR)
    plan = plans.draw_up(turn, goal, parts)
    await plans.run(turn, plan)
    step = plan.steps[0]
    if len(parts) == 1 and step.state == "answered" and step.agent:
        name = turn.name_of(step.agent)
        remark = turn.t(f"；主持人分派给{name}", f"; the coordinator gave it to {name}")
        turn.routing.hand_over(step.agent, remark)


def _say_what_can_be_asked(turn: Turn, task: Task, cause: str = "") -> None:
    panel = planning.experts_of(turn.router)
    opening = cause or turn.t("没有对口的专家。", "No expert fits this. ")
    if is_continuation(task.text):
        opening = turn.t("没有待执行的步骤。", "No steps are waiting. ")
    if not turn.models.available:
        opening += turn.t("未配置模型，我自己也无法作答。", "No model is set, so I cannot answer it myself. ")
    rows = [opening + turn.t("可以问这些：", "You can ask about:")]
    rows += [f"• {p.title(turn.lang)}{turn.t('：', ': ')}{p.summary(turn.lang)}" for p in panel]
    rows.append(turn.t("/help 列出其余功能。", "/help lists what else there is."))
    buttons = [
        choice_button(
            turn, turn.t(f"请{p.title(turn.lang)}回答", f"Ask {p.title(turn.lang)}"), p.id, task.text
        )
        for p in panel
        if p.id in task.rivals and turn.routing.decision and turn.routing.decision.matched
    ]
    turn.say("\n".join(rows), agent=COORDINATOR, buttons=buttons)


async def make_plan(turn: Turn, args: str) -> None:
    goal = given_text(turn, args)
    if not goal:
        raise UserError(
            "请写上目标，例如：/plan 先查清现状，再比较方案，最后准备材料", "Give a goal: /plan GOAL"
        )
    parts: list[Part] = []
    cause = answers.NO_MODEL.of(turn.lang)
    if turn.models.available:
        split = await _ask_for_split(turn, PLANNER, planning.planner_brief(turn.router), goal)
        parts = split.parts(turn.router)
        cause = turn.t("模型没有给出可用的计划。", "The model gave no usable plan.")
    opening = turn.t(f"计划：{shorten(goal, 80)}", f"Plan: {shorten(goal, 80)}")
    if not parts:
        parts = planning.plan_from_profiles(goal, turn.router, turn.lang)
        source = turn.t(
            "这些步骤来自你的分句或专家档案，先后请自行调整。",
            " These steps come from your clauses or the experts' profiles: the order is yours to judge.",
        )
        opening = f"{cause}{source}\n{opening}"
    if not parts:
        raise UserError(
            f"{cause}这个目标也找不到对口的专家。请分句写出要做的几件事；/agents 列出各位的领域。",
            f"{cause} No expert fits this goal either. List what is to be done; /agents shows the fields.",
        )
    plan = plans.draw_up(turn, goal, parts, in_order=True)
    buttons = [plans.run_button(turn.t("执行计划", "Run the plan"), plan)] if plan.having("waiting") else []
    turn.say(f"{opening}\n{plans.outline(turn, parts)}", agent=PLANNER, buttons=buttons, remember=True)


async def plan_when_called(turn: Turn, task: Task) -> None:
    if not is_continuation(task.text):
        await make_plan(turn, request_in(turn, task))
    elif plan := await plans.unfinished(turn):
        await plans.run(turn, plan)
    else:
        raise UserError("没有待执行的步骤。用 /plan 目标 做一个新计划。", "No steps are waiting: /plan GOAL.")


FEATURE = Feature(
    commands=(
        Command(
            "plan",
            Text("把目标拆成步骤并分工", "Turn a goal into steps, with an agent for each"),
            make_plan,
            Text(
                "/plan 目标，或用 /plan 回复一条消息\n按“执行计划”或说“下一步”开始",
                '/plan GOAL, or /plan as a reply\nPress "Run the plan" or say "continue" to start',
            ),
            agent=PLANNER,
            prose=True,
        ),
    ),
    actions={plans.RUN: plans.pressed},
    performers={COORDINATOR: coordinate, PLANNER: plan_when_called},
)
FEATURES = (FEATURE,)
