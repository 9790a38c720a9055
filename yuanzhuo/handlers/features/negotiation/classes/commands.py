"""/negotiate class, and which of a class's other commands and words are for the exercise."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.features.negotiation.classes import bulletin, students, teacher
from yuanzhuo.handlers.features.negotiation.classes.exercise import (
    Exercise,
    find_exercise,
    is_live,
    pressed_exercise,
)
from yuanzhuo.handlers.features.negotiation.markers import Entry
from yuanzhuo.handlers.turn.turn import Turn

Handler = Callable[[Turn, Exercise, str], Awaitable[None]]
Action = Callable[[Turn, Mapping[str, Any]], Awaitable[None]]

_JOIN = ("join", "加入", "报名")
_SUBCOMMANDS: dict[str, Handler] = {
    name: handler
    for names, handler in (
        (" ".join(_JOIN), students.join),
        ("start begin 开始", teacher.start),
        ("status progress limits 进度 局面 底线", teacher.progress),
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


def _is_joining(text: str) -> bool:
    return len(text) < 12 and normalise(text).strip(" 。.!我要") in _JOIN


def claims(incoming: Incoming, entry: Entry) -> bool:
    return incoming.sender.id in entry["playing"] or _is_joining(incoming.text)


async def heard(turn: Turn) -> None:
    if exercise := await find_exercise(turn):
        text = turn.incoming.text
        await (students.join if _is_joining(text) else students.speak)(turn, exercise, text)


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
