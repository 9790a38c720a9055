"""Having agents assess tasks, finding who takes each, and keeping the record."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from pydantic import BaseModel

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError
from yuanzhuo.routing.assessment.by_model import Offer, assess_by_model, unusable
from yuanzhuo.routing.assessment.demands import Demands, read_demands
from yuanzhuo.routing.assessment.from_profile import Assessment, Standing, Verdict, assess, line_up, verdict
from yuanzhuo.routing.decision import Query

VERDICTS: dict[Verdict, Text] = {
    "ACCEPT": Text("接受", "accepts"),
    "ACCEPT_WITH_RESERVATION": Text("有保留", "has a reservation"),
    "REJECT": Text("拒绝", "declines"),
}


class StoredAssessment(BaseModel):
    agent_id: str
    command_id: str
    plan_id: str
    task_id: str
    command_seq: int  # 1 for the agent that the task was first given to
    score: int
    decision: Verdict
    reason: str
    timestamp: datetime
    took: bool = False  # the task went to this agent
    by_model: bool = False


ASSESSMENTS = Shelf("assessment", StoredAssessment, quotes_messages=True)


@dataclass(frozen=True, slots=True)
class Allotment:
    """How one task was assessed, and who is to do it."""

    task: Task
    assessments: tuple[Assessment, ...]  # in the order of asking
    taker: Assessment | None

    @property
    def forbidden(self) -> bool:
        return any(assessment.shortfall == "constraints" for assessment in self.assessments)


def accepts(turn: Turn, assessment: Assessment) -> bool:
    return verdict(assessment.score, turn.tuning.assessment) == "ACCEPT"


async def allot(turn: Turn, tasks: Sequence[Task], *, material: bool = False) -> list[Allotment]:
    """Assess the tasks, in one model call at most. A chosen agent takes its task whatever the score."""
    file = turn.incoming.file
    demands = [read_demands(task.text, file.name if file else None, material=material) for task in tasks]
    line_ups = [_line_up(turn, task) for task in tasks]
    judged = await _by_model(turn, tasks, line_ups)
    allotments = []
    for index, task in enumerate(tasks):
        assessments: list[Assessment] = []
        for place, profile in enumerate(line_ups[index]):
            own = _from_profile(turn, task, demands[index], profile)
            # A model may judge the field better, but cannot talk an agent past its limits.
            limited = (
                own.shortfall not in (None, "skills") and own.score < turn.tuning.assessment.reject_score
            )
            assessments.append(judged[index][place] if index in judged and not limited else own)
            if index not in judged and accepts(turn, own):
                break
        allotments.append(_settle(turn, task, tuple(assessments)))
    return allotments


def _line_up(turn: Turn, task: Task) -> list[Profile]:
    profile = turn.roster.agents[task.agent]
    # Beside a confident route, the other candidates' scores are noise.
    rivals = () if task.confident else task.rivals
    return [profile] if task.chosen else line_up(profile, rivals, turn.router.enabled)


async def _by_model(
    turn: Turn, tasks: Sequence[Task], line_ups: Sequence[Sequence[Profile]]
) -> dict[int, list[Assessment]]:
    everything = turn.tuning.assessment.model_assesses_all
    doubtful = [i for i, task in enumerate(tasks) if everything or not (task.confident or task.chosen)]
    model = turn.models.of("assessment")
    if model is None or not doubtful:
        return {}
    try:
        judged = await assess_by_model(
            [Offer(tasks[i].text, line_ups[i]) for i in doubtful], model, turn.lang
        )
    except ModelError:
        if not all(tasks[i].chosen for i in doubtful):
            raise
        # A calculator or /skill must not need the model to be up.
        judged = [[unusable(tasks[i].agent, turn.lang)] for i in doubtful]
    return dict(zip(doubtful, judged, strict=True))


def _from_profile(turn: Turn, task: Task, demands: Demands, profile: Profile) -> Assessment:
    first = profile.id == task.agent
    # An invitee comes with its colleagues' answers, and the gate has found the question to be in its field.
    vouched = demands.material or bool(task.context) or profile.kind in ("skill", "coordinator")
    if first and (vouched if task.chosen else task.confident):
        return assess(profile, demands, Standing(routed=True), turn.lang)
    route = turn.router.decide(Query(task.text, addressed=True, lang=turn.lang))
    elsewhere = route.layer == "keyword" and route.agent not in (None, profile.id)
    standing = Standing(
        chosen=task.chosen,
        score=dict(route.candidates).get(profile.id, 0),
        rival=turn.name_of(route.agent) if elsewhere and route.agent else "",
    )
    return assess(profile, demands, standing, turn.lang)


def _settle(turn: Turn, task: Task, assessments: tuple[Assessment, ...]) -> Allotment:
    taker = assessments[0] if task.chosen else next((a for a in assessments if accepts(turn, a)), None)
    return Allotment(task, assessments, taker)


def let_best_try(turn: Turn, allotment: Allotment) -> Allotment:
    """Where nobody accepts, the best of those with a reservation; never past a colleague's constraint."""
    best = max(allotment.assessments, key=lambda assessment: assessment.score)
    if allotment.taker or allotment.forbidden or verdict(best.score, turn.tuning.assessment) == "REJECT":
        return allotment
    return replace(allotment, taker=best)


def new_plan_id() -> str:
    return f"plan_{secrets.token_hex(6)}"


def record(turn: Turn, allotment: Allotment, plan_id: str = "", step: int = 0) -> None:
    """Store each assessment, and tell /why. `step` numbers the task within a plan."""
    heading = turn.t("自评", "Self-assessment")
    if step:
        heading += f" · {step}. {shorten(allotment.task.text, 24)}"
    rows = []
    plan_id, batch = plan_id or new_plan_id(), secrets.token_hex(6)
    for sequence, assessment in enumerate(allotment.assessments, 1):
        stored = StoredAssessment(
            agent_id=assessment.agent,
            command_id=f"cmd_{batch}_{sequence}",
            plan_id=plan_id,
            task_id=f"task_{step or 1:03}",
            command_seq=sequence,
            score=assessment.score,
            decision=verdict(assessment.score, turn.tuning.assessment),
            reason=assessment.reason,
            timestamp=datetime.fromtimestamp(turn.now, UTC),
            took=assessment is allotment.taker,
            by_model=assessment.by_model,
        )
        turn.records.put(ASSESSMENTS, stored.command_id, stored)
        source = (
            turn.t("模型评估", "by the model") if stored.by_model else turn.t("按档案", "from its profile")
        )
        said = f"{turn.name_of(stored.agent_id)} {stored.score} {VERDICTS[stored.decision].of(turn.lang)}"
        rows.append(turn.t(f"• {said}（{source}）：{stored.reason}", f"• {said} ({source}): {stored.reason}"))
    accept = turn.tuning.assessment.accept_score
    turn.routing.explain(
        "\n".join([heading + turn.t(f"（{accept} 分接受）：", f" (accepts at {accept}):"), *rows])
    )


def scored(turn: Turn, assessment: Assessment) -> str:
    name, score, reason = turn.name_of(assessment.agent), assessment.score, assessment.reason
    return turn.t(f"{name}自评 {score} 分（{reason}）", f"{name} scores itself {score} ({reason})")


def notice(turn: Turn, allotment: Allotment) -> str:
    """What the chat should know before the taker's answer: a hand-over, a reservation, or nothing."""
    taker, first = allotment.taker, allotment.assessments[0]
    assert taker
    rows = []
    if taker is not first:
        name = turn.name_of(taker.agent)
        passed = turn.t(f"，转交{name}（{taker.score} 分）。", f": handed over to {name} ({taker.score}).")
        rows.append(f"↪ {scored(turn, first)}{passed}")
    if not accepts(turn, taker):
        row = turn.t(
            f"⚠ 有保留（自评 {taker.score} 分）：{taker.reason}。",
            f"⚠ With a reservation (score {taker.score}): {taker.reason}.",
        )
        if not allotment.task.chosen:
            row += turn.t(
                "没有更合适的成员，主持人让我先试试。", " Nobody fits better, so I am asked to try."
            )
        rows.append(row)
    return "\n".join(rows)
