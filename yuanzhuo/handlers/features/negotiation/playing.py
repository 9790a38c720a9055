"""Moves by players and by agents."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import Kind, Trace
from yuanzhuo.domain_agents.negotiation.plain_words import Play
from yuanzhuo.domain_agents.negotiation.state import BeyondLimit
from yuanzhuo.handlers.features.negotiation import secrecy
from yuanzhuo.handlers.features.negotiation.board import Attentive, seat_name, show
from yuanzhuo.handlers.features.negotiation.game import (
    Game,
    begun_game,
    listen,
    open_game,
    pressed_game,
    require_impartial,
    require_teacher,
    save,
)
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn

WATCHED_MOVES = 4  # in one message; the teacher asks for more, so a watched game cannot flood a group
_MODEL_MOVES = 12  # in one turn, since the chat waits for it


def model_of(turn: Turn) -> Attentive | None:
    model = turn.models.of(AGENT)
    return Attentive(model) if model else None


async def agents_move(game: Game, trace: Trace, moves: int | None, model: Attentive | None) -> Trace:
    """Up to `moves` moves, stopping at a player's turn."""
    last, calls = None if moves is None else trace.state.step + moves, 0
    while not trace.state.end and trace.state.step != last and not game.players[trace.state.actor]:
        if model is None or trace.state.actor not in game.model_sides:
            trace = trace.play(engine.rule_move(trace))
        elif calls < _MODEL_MOVES:
            move = await engine.model_move(model, trace)
            trace, calls = trace.play(move), calls + (_MODEL_MOVES // 2 if move.fallback else 1)
        else:
            break
    return trace


async def carry_on(turn: Turn, game: Game, trace: Trace, moves: int | None, heading: str = "") -> None:
    """Let the agents move. What is new since the game was saved is saved and shown."""
    told, model = len(game.branches[game.current]), model_of(turn)
    if len(trace.steps) > told:
        trace, game.talk = trace.with_talk(told, game.talk), []
    trace = await agents_move(game, trace, moves, model)
    save(turn, game, trace)
    await show(turn, game, trace, trace.steps[told:], heading, model)


async def play(turn: Turn, game: Game, chosen: Play, said: str = "") -> None:
    """The sender's own move, and the words that it was made in."""
    trace, side = game.trace(), game.side_of(turn.sender.id)
    if side is None:
        raise UserError("你不是这一局的玩家。", "You are not playing in this game.")
    if side != trace.state.actor:
        who = seat_name(turn, game, trace.state.actor)
        hint = ("", "") if game.players[1 - side] else ("点“继续”让它走。", " Press Continue.")
        raise UserError(
            f"还没轮到你，现在是{who}。{hint[0]}", f"It is not your move: {who} is next.{hint[1]}"
        )
    if secrecy.needs_a_press(turn, game, trace, chosen):
        secrecy.ask_for_a_press(turn, game, chosen, "move", said)
        return
    try:
        trace = trace.play(chosen.move(said))
    except BeyondLimit:
        secrecy.refuse_privately(turn, game, side)
        return
    await carry_on(turn, game, trace, None)


def play_in(data: Mapping[str, Any]) -> Play:
    """The move that a button holds."""
    return Play(Kind(data["kind"]), data["price"], tuple(data.get("terms", ())), data.get("leaves", False))


async def move_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await play(turn, await pressed_game(turn, data), play_in(data), data.get("said", ""))


async def next_moves(turn: Turn, _: str = "", moves: int | None = WATCHED_MOVES) -> None:
    game = await open_game(turn)
    if game.side_of(turn.sender.id) is None:
        await require_teacher(turn, game)
    trace = game.trace()
    if game.players[trace.state.actor]:
        await show_status(turn)
    else:
        await carry_on(turn, game, trace, moves)


async def finish(turn: Turn, _: str = "") -> None:
    """To the end. The rule policy takes a player's side too, so that a game given up has a debrief."""
    game = await begun_game(turn)
    if game.watched and not game.stopped:
        await next_moves(turn, moves=None)
        return
    await require_teacher(turn, game)
    require_impartial(turn, game)
    game.stopped = False
    await carry_on(turn, game, engine.run(game.trace()), 0)


async def show_status(turn: Turn, _: str = "", heading: str = "") -> None:
    game = await begun_game(turn)
    if game.stopped:
        await open_game(turn)
    trace = game.trace()
    listen(turn, game)
    await show(turn, game, trace, trace.steps[-2:], heading or game.scenario.name.of(turn.lang))


async def pause(turn: Turn, _: str = "") -> None:
    """Gives a player their ordinary talk back, and keeps the game."""
    game = await open_game(turn)
    if game.side_of(turn.sender.id) is None:
        raise UserError("你不是这一局的玩家。", "You are not playing in this game.")
    if game.side_of(turn.sender.id) == game.trace().state.actor:
        listen(turn, game, attention=0)
    told = turn.t(
        "这一局先放着，你可以照常聊天、提问。直接报价，或者写 /negotiate，就能接着谈。",
        "The game will wait, and you can talk as usual. Make an offer, or write /negotiate, to go on.",
    )
    turn.say(told, agent=AGENT)


async def show_log(turn: Turn, _: str = "") -> None:
    game = await begun_game(turn)
    trace = game.trace()
    await show(turn, game, trace, trace.steps, game.scenario.name.of(turn.lang), with_talk=True)
