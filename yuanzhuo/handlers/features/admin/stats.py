"""/stats: who was given what, and who handed it to whom."""

from collections import Counter
from collections.abc import Sequence

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.experts.assessment import ASSESSMENTS, StoredAssessment
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.keywords.terms import plain

COUNTED = 5000
_USAGE = Text(
    "/stats 各成员的分派和转交\n/stats export 导出自评记录（管理员）",
    "/stats shows assignments and hand-overs\n/stats export gives the assessments as a file (admins)",
)


def _tasks(assessments: Sequence[StoredAssessment]) -> list[list[StoredAssessment]]:
    """A task's assessments are stored together, numbered from 1."""
    tasks: list[list[StoredAssessment]] = []
    for assessment in assessments:
        if assessment.command_seq == 1:
            tasks.append([])
        if tasks:
            tasks[-1].append(assessment)
    return tasks


def _agent_row(turn: Turn, agent: str, own: Sequence[StoredAssessment]) -> str:
    given, took = sum(a.command_seq == 1 for a in own), sum(a.took for a in own)
    passed = sum(a.command_seq == 1 and not a.took for a in own)
    reserved = sum(a.took and a.decision != "ACCEPT" for a in own)
    mean = round(sum(a.score for a in own) / len(own))
    name = turn.name_of(agent)
    return turn.t(
        f"• {name}：分派 {given}，承接 {took}（有保留 {reserved}），转出 {passed}，平均自评 {mean}",
        f"• {name}: assigned {given}, took {took} ({reserved} with a reservation), passed on {passed}, "
        f"mean score {mean}",
    )


def _report(turn: Turn, assessments: Sequence[StoredAssessment]) -> str:
    tasks = _tasks(assessments)
    moves = Counter(
        (task[0].agent_id, next((a.agent_id for a in task if a.took), None))
        for task in tasks
        if not task[0].took
    )
    handed, by_model = moves.total(), sum(a.by_model for a in assessments)
    rows = [
        turn.t(
            f"分派 {len(tasks)} 次，转交 {handed} 次；自评 {len(assessments)} 条，模型评估 {by_model} 条。",
            f"Assignments: {len(tasks)}. Hand-overs: {handed}. "
            f"Assessments: {len(assessments)}, {by_model} of them by the model.",
        )
    ]
    if len(assessments) == COUNTED:
        rows.append(turn.t(f"只统计最近 {COUNTED} 条自评。", f"Only the last {COUNTED} assessments count."))
    for agent, _ in Counter(a.agent_id for a in assessments if a.took or a.command_seq == 1).most_common():
        rows.append(_agent_row(turn, agent, [a for a in assessments if a.agent_id == agent]))
    if moves:
        upward = turn.t("主持人（重新规划或请人决定）", "the coordinator (to replan, or to ask a person)")
        rows += ["", turn.t("转交：", "Hand-overs:")]
        rows += [
            f"• {turn.name_of(source)} → {turn.name_of(target) if target else upward} × {count}"
            for (source, target), count in moves.most_common()
        ]
    return "\n".join(rows)


async def stats(turn: Turn, args: str) -> None:
    if plain(args) not in ("", "export", "导出"):
        raise UserError(*_USAGE)
    assessments = list((await turn.records.all(ASSESSMENTS, last=COUNTED)).values())
    files = []
    if args:
        await turn.rights.require_admin()
        lines = "".join(f"{assessment.model_dump_json()}\n" for assessment in assessments)
        files = [Attachment("assessments.jsonl", lines.encode())] if lines else []
    turn.say(_report(turn, assessments), files=files)


FEATURE = Feature(
    commands=(Command("stats", Text("分派与转交统计", "Assignments and hand-overs"), stats, _USAGE),)
)
