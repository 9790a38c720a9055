"""/teach: an admin corrects the router for this chat."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Lesson, Query
from yuanzhuo.routing.keywords.terms import plain

MAX_LESSONS = 200
LESSON_CHARACTERS = 500
UNDO = "teach.undo"
_NOBODY = ("nobody", "none", "无人", "没人", "沉默", "不回答")
_UNDO = re.compile(r"(?:undo|remove|delete|撤销|删除) ?#?(\d{1,6}|all|全部)?")
_LINES_SEARCHED = 60
_USAGE = Text(
    "/teach ID 这类消息以后由这位回答（回复那条消息，或针对上一条）\n/teach nobody 这类消息以后不回答\n"
    "/teach list 列出已教的\n/teach undo [序号|all] 撤销，默认最后一条",
    "/teach ID gives such messages to this agent (as a reply, or about the last message)\n"
    "/teach nobody leaves them unanswered\n/teach list shows the lessons\n"
    "/teach undo [NUMBER|all] takes one back, by default the last",
)


def _row(turn: Turn, lesson: Lesson) -> str:
    target = turn.name_of(lesson.agent) if lesson.agent else turn.t("不回答", "nobody")
    return f"“{shorten(lesson.text, 40)}” → {target}"


def _list(turn: Turn) -> None:
    rows = [f"{number}. {_row(turn, lesson)}" for number, lesson in enumerate(turn.config.lessons, 1)]
    heading = (
        turn.t("本群已教的：", "This chat's lessons:") if rows else turn.t("还没有教过。", "No lessons yet.")
    )
    turn.say("\n".join([heading, *rows, "", _USAGE.of(turn.lang)]))


def _forget(turn: Turn, gone: tuple[Lesson, ...]) -> None:
    if not gone:
        raise UserError("没有这一条，见 /teach list。", "There is no such lesson: see /teach list.")
    turn.settings.change("/teach undo", lessons=tuple(one for one in turn.config.lessons if one not in gone))
    what = (
        _row(turn, gone[0]) if len(gone) == 1 else turn.t(f"全部 {len(gone)} 条", f"all {len(gone)} lessons")
    )
    turn.say(turn.t(f"已撤销：{what}", f"Undone: {what}"))


def _undo(turn: Turn, which: str | None) -> None:
    lessons = turn.config.lessons
    if which is None:
        _forget(turn, lessons[-1:])
    elif which.isdecimal():
        _forget(turn, lessons[int(which) - 1 : int(which)])
    else:
        _forget(turn, lessons)


def _digest(lesson: Lesson) -> str:
    """The button outlives the lesson, so it does not hold the member's words."""
    return hashlib.sha256(f"{lesson.agent} {lesson.text}".encode()).hexdigest()[:16]


async def _undo_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await turn.rights.require_admin()
    _forget(turn, tuple(one for one in turn.config.lessons if _digest(one) == data["lesson"]))


async def _message_meant(turn: Turn) -> str:
    """A member's words: those replied to, those that caused the reply replied to, or the last."""
    quote = turn.incoming.quote
    if quote and not quote.from_panel:
        texts = [quote.text]
    elif quote:
        line = await turn.memory.subject()
        texts = [line.text] if line else []
    else:
        lines = await turn.memory.recent(_LINES_SEARCHED)
        texts = [line.text for line in lines if line.agent is None and note_on(line).decision]
    for text in reversed(texts):
        command = parse_command(text)
        if said := (text if command is None else command.args if command.name == "ask" else "").strip():
            return said
    raise UserError(
        "找不到要纠正的消息：请用 /teach 回复它。", "No message to correct: send /teach as a reply to it."
    )


def agent_named(turn: Turn, name: str) -> str | None:
    if plain(name) in _NOBODY:
        return None
    profile = turn.roster.find(name.lstrip("@＠"))
    if profile is None or profile.id not in turn.router.enabled or profile.kind == "skill":
        shown = shorten(name, 40)
        raise UserError(
            f"没有可用的专家“{shown}”。请写 /agents 里的 ID 或名字，或写 nobody。",
            f'No agent "{shown}" is available. Give an id or name from /agents, or nobody.',
        )
    return profile.id


async def teach(turn: Turn, args: str) -> None:
    if plain(args) in ("", "list", "列表", "查看"):
        _list(turn)
        return
    if undo := _UNDO.fullmatch(plain(args)):
        _undo(turn, undo[1])
        return
    learn(turn, Lesson(agent=agent_named(turn, args), text=await _message_meant(turn)))


def with_lesson(lessons: tuple[Lesson, ...], lesson: Lesson) -> tuple[Lesson, ...]:
    """A chat's lessons once this one is taught. Raises UserError past a limit."""
    if len(lesson.text) > LESSON_CHARACTERS:
        raise UserError(
            f"这条消息超过 {LESSON_CHARACTERS} 字，不会再出现相近的，请教一条短的。",
            f"The message is over {LESSON_CHARACTERS} characters: teach a shorter one.",
        )
    kept = tuple(one for one in lessons if plain(one.text) != plain(lesson.text))
    if len(kept) >= MAX_LESSONS:
        raise UserError(
            f"每个群最多教 {MAX_LESSONS} 条，请先用 /teach undo 序号 撤销一些。",
            f"A chat keeps {MAX_LESSONS} lessons at most: first take some back with /teach undo NUMBER.",
        )
    return (*kept, lesson)


def learn(turn: Turn, lesson: Lesson) -> None:
    turn.settings.change(
        f"/teach {lesson.agent or 'nobody'}", lessons=with_lesson(turn.config.lessons, lesson)
    )
    rows = [
        turn.t(
            f"已记住：{_row(turn, lesson)}\n本群相同或相近的消息立即照此处理。",
            f"Learned: {_row(turn, lesson)}\nIt applies at once, here only, to this and its rewordings.",
        )
    ]
    now = turn.router.decide(Query(lesson.text, lang=turn.lang, host=turn.config.hosts.get(turn.key.topic)))
    if now.agent != lesson.agent:
        rows.append(
            turn.t(f"不过另一条规则优先：{now.reason}。", f"Another rule comes first, though: {now.reason}.")
        )
    elif lesson.agent is None:
        rows.append(turn.t("直接点名提问时仍会回答。", "A message addressed to the panel is still answered."))
    turn.say("\n".join(rows), buttons=[Button(turn.t("撤销", "Undo"), UNDO, {"lesson": _digest(lesson)})])


FEATURE = Feature(
    commands=(Command("teach", Text("纠正由谁回答", "Correct who answers"), teach, _USAGE, admin=True),),
    actions={UNDO: _undo_pressed},
)
