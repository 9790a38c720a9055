"""/negotiate class, and which of a class's other commands and words are for the exercise."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.handlers.features.negotiation.classes import bulletin, students, teacher
from yuanzhuo.handlers.features.negotiation.classes.exercise import (
    Exercise,
    find_exercise,
    is_live,
    pressed_exercise,
)
from yuanzhuo.handlers.features.negotiation.markers import Entry, may_be_a_move
from yuanzhuo.handlers.turn.turn import Turn

Handler = Callable[[Turn, Exercise, str], Awaitable[None]]
Action = Callable[[Turn, Mapping[str, Any]], Awaitable[None]]

_JOIN, _START = ("join", "加入", "报名", "参加"), ("start", "begin", "开始")
_SUBCOMMANDS: dict[str, Handler] = {
    name: handler
    for names, handler in (
        (" ".join(_JOIN), students.join),
        (" ".join(_START), teacher.start),
        ("status progress limits 进度 局面 底线", teacher.progress),
        ("replace 替换 代打", teacher.hand_to_the_agent),
        ("shock 冲击", teacher.shock),
        ("stop 停止 结束", teacher.stop),
        ("results export 结果 排名 导出", teacher.results),
        ("debrief 复盘", teacher.debrief),
    )
    for name in names.split()
}


async def command(turn: Turn, args: str) -> None:
    word, rest = split_word(args)
    exercise, handler = await find_exercise(turn), _SUBCOMMANDS.get(normalise(word))
    if handler and exercise:
        await handler(turn, exercise, rest)
    elif handler:
        raise UserError(
            "这里没有全班练习。/negotiate class 开一次。",
            "There is no exercise here. Open one: /negotiate class",
        )
    elif exercise and is_live(turn, exercise) and not args:
        await teacher.progress(turn, exercise)
    else:
        await teacher.open_exercise(turn, args)


async def join(turn: Turn, _: str) -> None:
    await command(turn, "join")


async def takes(turn: Turn, args: str, is_subcommand: bool) -> bool:
    """While an exercise is open, its teacher and students need not write `class`."""
    exercise, member = await find_exercise(turn), turn.sender.id
    if not (exercise and is_live(turn, exercise) and (exercise.has(member) or member == exercise.teacher)):
        return False
    word, rest = split_word(args)
    if handler := _SUBCOMMANDS.get(normalise(word) or "status"):
        try:
            await handler(turn, exercise, rest)
        except UserError as error:
            if member == exercise.teacher or await turn.rights.is_admin():
                raise
            bulletin.announce(turn, exercise, f"{turn.sender.label} · {error.text(turn.lang)}")
    elif exercise.seat(member) and not is_subcommand:
        await students.speak(turn, exercise, args)
    else:
        return False
    return True


def _says(text: str, words: tuple[str, ...]) -> bool:
    return len(text) < 12 and normalise(text).strip(" 。.!我们也要想来吧") in words


def claims(incoming: Incoming, entry: Entry) -> bool:
    member, text = incoming.sender.id, incoming.text
    if _says(text, _JOIN) or (member == entry["starter"] and _says(text, _START)):
        return True
    if member not in entry["playing"]:
        return False
    side, attentive_until = entry["playing"][member]
    return incoming.sent_at < attentive_until or may_be_a_move(incoming, Seat(side, *entry["seat"][1:]))


async def heard(turn: Turn) -> None:
    if exercise := await find_exercise(turn):
        text = turn.incoming.text
        handler = students.speak if exercise.begun else teacher.start
        await (students.join if _says(text, _JOIN) else handler)(turn, exercise, text)


def _as_button(handler: Handler) -> Action:
    async def pressed(turn: Turn, data: Mapping[str, Any]) -> None:
        await handler(turn, await pressed_exercise(turn, data), "")

    return pressed


ACTIONS: dict[str, Action] = {
    **{f"class_{name}": _as_button(_SUBCOMMANDS[name]) for name in ("join", "start", "results")},
    "class_brief": students.brief_pressed,
    "class_secret": students.secret_pressed,
    "class_game": students.game_pressed,
    "class_propose": students.propose_pressed,
    "class_confirm": students.confirm_pressed,
    "class_shock": teacher.shock_pressed,
}
