"""What a student does. A press is answered in a pop-up, and typed words in the next bulletin.

All games share their limits, so a price that a student chose by button is never posted.
"""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, normalise, shorten
from yuanzhuo.domain_agents.negotiation import IllegalMove, Kind, Move, Trace
from yuanzhuo.domain_agents.negotiation.attribution import ending, move_name, standing_offer
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.plain_words import LEAVE, LONGEST, Play
from yuanzhuo.domain_agents.negotiation.state import SIGN, BeyondLimit
from yuanzhuo.domain_agents.negotiation.trace import Remark
from yuanzhuo.handlers.features.negotiation import briefs, conversation
from yuanzhuo.handlers.features.negotiation.board import suggested_prices
from yuanzhuo.handlers.features.negotiation.classes.bulletin import announce, cast, next_up, table_name
from yuanzhuo.handlers.features.negotiation.classes.exercise import (
    MAX_STUDENTS,
    Exercise,
    Table,
    pressed_exercise,
    require_open,
    save,
)
from yuanzhuo.handlers.features.negotiation.game import Player
from yuanzhuo.handlers.features.negotiation.playing import model_of
from yuanzhuo.handlers.turn.turn import Turn

_STEP = 0.2  # of the gap between the two offers: what the button concedes


async def join(turn: Turn, exercise: Exercise, _: str = "") -> None:
    """After the start, a newcomer plays the agent."""
    require_open(exercise)
    student, lang = Player(id=turn.sender.id, name=turn.sender.label), exercise.lang
    if not exercise.has(student.id):
        if len(exercise.students) >= MAX_STUDENTS:
            raise UserError(f"一次练习最多 {MAX_STUDENTS} 人。", f"An exercise takes {MAX_STUDENTS} at most.")
        exercise.students.append(student)
    if exercise.begun and not exercise.seat(student.id):
        exercise.open_table(turn.now, student)
    if turn.incoming.press is not None:
        turn.replies.popup(turn.t("你已加入。", "You have joined."))
    seat = exercise.seat(student.id)
    joined = lang.pick(f"{student.name} 已加入。", f"{student.name} has joined.")
    announce(turn, exercise, cast(exercise, seat[0], lang) if seat else joined)


def _seat(turn: Turn, exercise: Exercise) -> tuple[Table, int]:
    if (seat := exercise.seat(turn.sender.id)) is None:
        if exercise.has(turn.sender.id) and not exercise.begun:
            raise UserError("教师还没有开始。", "The teacher has not started yet.")
        raise UserError(
            "你不在这次练习里。/negotiate join 可以加入。", "You are not in this exercise: /negotiate join"
        )
    return seat


def _to_move(turn: Turn, exercise: Exercise) -> tuple[Table, Trace]:
    table, side = _seat(turn, exercise)
    require_open(exercise)
    if table.actor is None:
        raise UserError("你这一局已经结束。", "Your game is over.")
    if table.actor != side:
        raise UserError("还没轮到你，请等对方。", "It is not your move yet.")
    return table, exercise.trace(table)


def _position(trace: Trace, side: int, lang: Lang) -> str:
    state, t = trace.state, lang.pick
    if state.end:
        return ending(trace, lang)
    whose = t("轮到你。", "Your move. ") if state.actor == side else t("等对方走。", "Their move. ")
    text = t(f"第 {state.round}/{state.rounds} 轮，", f"Round {state.round} of {state.rounds}. ") + whose
    theirs = next((step.move for step in reversed(trace.steps) if step.actor == 1 - side), None)
    if theirs and theirs.kind in (Kind.REJECT, Kind.THREATEN):
        text += t("对方上一步：{}。", "Their last move: {}. ").format(move_name(trace.scenario, theirs, lang))
    if offer := standing_offer(trace, lang):
        owner = t("你的报价", "Your offer") if state.owner == side else t("对方的报价", "Their offer")
        text += t(f"{owner}：{offer}。", f"{owner}: {offer}.")
    return text.strip()


async def brief_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    exercise = await pressed_exercise(turn, data)
    table, side = _seat(turn, exercise)
    role = exercise.setup.scenario.parties[side].name.of(turn.lang)
    limits = briefs.limits(exercise.trace(table), side, turn.lang)
    turn.replies.popup(turn.t(f"你是{role}。{limits}", f"You are {role}. {limits}"))


async def secret_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    exercise = await pressed_exercise(turn, data)
    turn.replies.popup(briefs.background(exercise.setup.scenario, _seat(turn, exercise)[1], turn.lang))


async def game_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    exercise = await pressed_exercise(turn, data)
    table, side = _seat(turn, exercise)
    position = _position(exercise.trace(table), side, turn.lang)
    turn.replies.popup(f"{table_name(exercise, table, turn.lang)} · {position}")


def _quick_move(trace: Trace, how: str) -> Play:
    """From public figures alone."""
    side = trace.state.actor
    seat, theirs = Seat.of(trace, side), trace.state.prices[1 - side]
    if how in ("accept", "leave"):
        return LEAVE if how == "leave" else Play(Kind.ACCEPT)
    if seat.last is None:
        return Play(Kind.OFFER, suggested_prices(trace)[("hold", "concede", "halfway").index(how)])
    gap = (seat.high - seat.low) / 4 if theirs is None else max(SIGN[side] * (seat.last - theirs), 0.0)
    share = {"hold": 0.0, "concede": _STEP, "halfway": 0.5}[how]
    return Play(Kind.OFFER, round(seat.last - SIGN[side] * share * gap, seat.decimals))


async def propose_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    """A shared button cannot show each student's price, so the pop-up does, before it binds."""
    exercise = await pressed_exercise(turn, data)
    table, trace = _to_move(turn, exercise)
    move = _quick_move(trace, data["how"]).move()
    if (played := _tried(turn, trace, move)) is None:
        table.proposed = None
    else:
        table.proposed, name = move, move_name(trace.scenario, move, turn.lang)
        if move.kind is Kind.ACCEPT:
            name += f" {standing_offer(played, turn.lang)}"
        turn.replies.popup(
            turn.t(f"将要：{name}。点“确认”才算数。", f"{name}? Press Confirm to make this move.")
        )
    save(turn, exercise)


def _tried(turn: Turn, trace: Trace, move: Move) -> Trace | None:
    try:
        return trace.play(move)
    except BeyondLimit:
        turn.replies.popup(briefs.beyond(turn.lang) + briefs.limits(trace, trace.state.actor, turn.lang))
        return None


async def confirm_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    exercise = await pressed_exercise(turn, data)
    table, trace = _to_move(turn, exercise)
    if table.proposed is None:
        raise UserError("先选一步，或者直接说“我出90”。", 'Choose a move first, or say "I offer 90".')
    if played := _tried(turn, trace, table.proposed):
        played = _keep(table, played, turn.now)
        turn.replies.popup(turn.t("已走。", "Done. ") + _position(played, trace.state.actor, turn.lang))
        is_news = all(table.players) or played.state.end
        announce(turn, exercise, *([next_up(exercise, table)] if is_news else []))


def _keep(table: Table, played: Trace, now: float) -> Trace:
    played, table.talk = played.with_talk(len(played.steps) - 1, table.talk), []
    return table.advance(played, now)


async def speak(turn: Turn, exercise: Exercise, text: str) -> None:
    """Even a refusal waits for the bulletin, or forty slips would be forty messages."""
    try:
        told = await _spoken(turn, exercise, text)
    except UserError as error:
        told = error.text(turn.lang)
    announce(turn, exercise, f"{turn.sender.label} · {told}")


async def _spoken(turn: Turn, exercise: Exercise, text: str) -> str:
    table, side = _seat(turn, exercise)
    lang, t = turn.lang, turn.t
    if table.actor == 1 - side and len(table.talk) < conversation.MAX_REMARKS:
        table.talk.append(Remark(side=side, text=text[:LONGEST]))
        return t("话已记下。还没轮到你，所以不算一步。", "Your words are kept. It is not your move yet.")
    table, trace = _to_move(turn, exercise)
    if table.proposed and normalise(text).strip(" 。.!") in ("确认", "确定", "是", "是的", "confirm", "yes"):
        # A refusal of typed words would be public.
        return t("请点下面的“确认”按钮。", "Please press the Confirm button below.")
    model, table.proposed = model_of(turn), None
    heard = await conversation.listen_to(
        turn, trace, table.talk, text, model, by_agent=not all(table.players)
    )
    play, guesses, _ = heard.reading
    if play or guesses or heard.answer:
        table.active_at = turn.now
    if heard.note:
        return heard.note
    if play:
        return _typed_move(turn, exercise, table, trace, play.move(text))
    if guesses:
        table.proposed, name = guesses[0].move(text), conversation.guess_name(trace, guesses[0], lang)
        note = conversation.cannot_hold(trace, text, heard.reading, lang)
        return note + t(f"你是想“{name}”吗？是就点“确认”。", f' Did you mean "{name}"? If so, press Confirm.')
    if heard.answer:
        other = trace.scenario.parties[1 - side].name.of(lang)
        return t(
            f"“{shorten(text, 30)}” {other}：“{heard.answer}”",
            f'"{shorten(text, 30)}" {other}: "{heard.answer}"',
        )
    return t(
        "话已记下，不算一步。你是想报价吗？说“我出90”这样的话，或点按钮。",
        'Your words are kept, and are no move. Did you mean to offer? Say "I offer 90", or press a button.',
    )


def _typed_move(turn: Turn, exercise: Exercise, table: Table, trace: Trace, move: Move) -> str:
    lang, t = turn.lang, turn.t
    name = move_name(trace.scenario, move, lang)
    # A refusal in the group would tell every student of the other side where this side's limit lies.
    if exercise.paired and not move.leaves and trace.turns_on_the_limit(move.action, move.terms):
        table.proposed = move
        return t(f"{name}：点“确认”才算数。", f"{name}: press Confirm to make it.")
    try:
        played = _keep(table, trace.play(move), turn.now)
    except BeyondLimit:
        raise IllegalMove(
            "这一步没有执行，请看“我的简报”。", "That move was not made. See My brief."
        ) from None
    answers = (move_name(trace.scenario, s.move, lang) for s in played.steps[len(trace.steps) + 1 :])
    told = name + "".join(t(f"，对方：{answer}", f"; the agent: {answer}") for answer in answers)
    return f"{told}{t('。', '. ')}{next_up(exercise, table)}"
