"""/missed: recent questions that got silence, each with buttons that teach who should have answered."""

from collections.abc import Iterable, Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.features.admin import lessons
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Lesson
from yuanzhuo.routing.missed import Missed, likely_experts, missed
from yuanzhuo.routing.router import ChatRouter
from yuanzhuo.storage import history

TEACH = "missed.teach"
LINES_SEARCHED = 500
_A_PAGE = 5
_EXPERTS_OFFERED = 8
_USAGE = Text(
    "/missed 列出最近没有得到回答的提问，点按钮教给某位专家\n/missed 2 是第 2 页",
    "/missed lists recent questions that got silence, with buttons to teach\n/missed 2 is the second page",
)


def missed_in(lines: Iterable[history.Line], router: ChatRouter) -> list[Missed]:
    """`lines` come oldest first."""
    routed = [
        Missed(line.message_id, line.text, decision)
        for line in lines
        if line.agent is None
        and len(line.text) <= lessons.LESSON_CHARACTERS
        and (decision := note_on(line).decision)
    ]
    return missed(routed, router)


def _buttons(turn: Turn, question: Missed) -> list[Button]:
    """They name the message and do not hold its words, so that /forget reaches those."""
    agents: list[str | None] = [*likely_experts(question.text, turn.router)[:_EXPERTS_OFFERED], None]
    return [
        Button(
            turn.name_of(agent) if agent else turn.t("不用回答", "Nobody"),
            TEACH,
            {"message": question.message_id, "agent": agent},
            group="teach",
        )
        for agent in agents
    ]


async def list_missed(turn: Turn, args: str) -> None:
    if args and not (args.isdecimal() and len(args) < 4 and int(args)):
        raise UserError(*_USAGE)
    found = missed_in(await turn.memory.recent(LINES_SEARCHED), turn.router)
    if not found:
        turn.say(turn.t("最近没有被漏掉的提问。", "No recent question got silence."))
        return
    pages = -(-len(found) // _A_PAGE)
    page = min(int(args or 1), pages)
    heading = turn.t(
        f"最近有 {len(found)} 条提问没有得到回答。点按钮，教我们以后该由谁回答。",
        f"Recent questions that got silence: {len(found)}. Press a button to teach who should answer.",
    )
    if page < pages:
        heading += turn.t(f"下一页：/missed {page + 1}", f" Next page: /missed {page + 1}")
    first = (page - 1) * _A_PAGE
    for number, question in enumerate(found[first : first + _A_PAGE], first + 1):
        row = f"{number}. {shorten(question.text, 120)}"
        turn.say(f"{heading}\n\n{row}" if number == first + 1 else row, buttons=_buttons(turn, question))


async def _teach_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await turn.rights.require_admin()
    line = await history.member_message(turn.database, turn.key, data["message"])
    if line is None:
        raise UserError("那条消息的记录已经删除。", "The record of that message is gone.")
    lessons.learn(turn, Lesson(line.text, data["agent"] and lessons.agent_named(turn, data["agent"])))


FEATURE = Feature(
    commands=(
        Command(
            "missed", Text("查看漏掉的提问", "List unanswered questions"), list_missed, _USAGE, admin=True
        ),
    ),
    actions={TEACH: _teach_pressed},
)
