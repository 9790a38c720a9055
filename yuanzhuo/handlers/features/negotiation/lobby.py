"""Starting a game: choosing a scenario and taking seats."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Action, Scenario, Source
from yuanzhuo.handlers.features.negotiation import scenarios
from yuanzhuo.handlers.features.negotiation.board import limits_button, seat_name
from yuanzhuo.handlers.features.negotiation.game import (
    AGENT,
    IDLE_SECONDS,
    LOBBY_SECONDS,
    REPLACED,
    Game,
    Player,
    find_game,
    pressed_game,
    require_teacher,
    save,
)
from yuanzhuo.handlers.features.negotiation.playing import WATCHED_MOVES, carry_on, play, show_status
from yuanzhuo.handlers.turn.turn import Turn

_SCENARIO_BUTTONS = 6


class Wish(NamedTuple):
    """How a member wants a game set up."""

    scenario: str = "acquisition"
    side: int | None = None
    mode: str = ""  # "watch", "duel", or undecided
    rival: str = ""
    model: bool = False


async def _clear_table(turn: Turn) -> None:
    old = await find_game(turn)
    if old is None:
        return
    awaited = not old.begun and not old.watched
    in_use = (old.is_open() or awaited) and turn.now - old.changed_at < IDLE_SECONDS
    if in_use and turn.sender.id != old.starter and not await turn.rights.is_admin():
        raise UserError(
            "这里已有一局在进行，只有它的教师可以重开。/negotiate 看局面。",
            "A game is under way here, and only its teacher can replace it. /negotiate shows it.",
        )
    if old.begun:
        turn.records.put(REPLACED, turn.key.topic, old)


async def previous(turn: Turn, _: str = "") -> None:
    game = await turn.records.get(REPLACED, turn.key.topic)
    if game is None:
        raise UserError("这里没有上一局。", "There is no earlier game here.")
    await _clear_table(turn)
    game.stopped = False
    save(turn, game)
    await show_status(turn)


async def show_or_start(turn: Turn, game: Game | None) -> None:
    if game and game.is_open():
        await show_status(turn)
    elif game and not game.begun and turn.now - game.changed_at < LOBBY_SECONDS:
        await _gather(turn, game, _introduction(turn, game.scenario))
    else:
        await start(turn, Wish())


async def start(turn: Turn, wish: Wish, note: str = "") -> None:
    await _clear_table(turn)
    if wish.model:
        scenarios.require_model(turn)
    scenario, priced = await scenarios.scenario_named(turn, wish.scenario)
    game = Game(
        id=secrets.token_hex(6),
        starter=turn.sender.id,
        # Nobody may know the seed: the limits are drawn from it.
        setup=engine.new_trace(scenario, secrets.randbits(52)).setup,
        duel=wish.mode == "duel",
        rival=wish.rival,
        model_sides=[SELLER, BUYER] if wish.model else [],
    )
    intro = "\n".join(filter(None, (_introduction(turn, scenario), priced, note)))
    if wish.side is not None:
        game.players[wish.side] = Player(id=turn.sender.id, name=turn.sender.label)
    if wish.mode == "watch" or (wish.side is not None and not game.duel):
        await _begin(turn, game, intro)
    else:
        await _gather(turn, game, intro)


def _introduction(turn: Turn, scenario: Scenario) -> str:
    rules = scenario.rules
    span = f"{scenario.figure(rules.low)}–{scenario.money(rules.high, turn.lang)}"
    terms = turn.t(
        f"报价范围 {span}，最多 {rules.rounds} 轮。双方各有一条保密的底线。",
        f"Offers run {span}, for at most {rules.rounds} rounds. Each side has a private limit.",
    )
    return "\n".join(filter(None, (scenario.name.of(turn.lang), scenario.brief.of(turn.lang), terms)))


async def _gather(turn: Turn, game: Game, heading: str) -> None:
    save(turn, game)
    t, parties = turn.t, game.scenario.parties
    buttons = [
        game.lasting_button(t("我当", "Play ") + parties[side].name.of(turn.lang), "sit", side=side)
        for side in (BUYER, SELLER)
        if not game.players[side]
    ]
    if game.duel:
        seated = [seat_name(turn, game, side) for side in (SELLER, BUYER) if game.players[side]]
        ask = t("两人对战，请两位成员各选一方。", "Two players: each of you take a side.")
        if seated:
            ask = t(
                f"{seated[0]}已入座，等另一位成员。", f"{seated[0]} is seated, and waits for another member."
            )
            buttons.append(limits_button(turn, game))
    else:
        ask = t(
            "选一方和智能体谈，或者换个玩法、换个场景：", "Take a side against an agent, or choose otherwise:"
        )
        if not turn.incoming.private:
            buttons.append(game.button(t("两人对战", "Two players"), "duel"))
        buttons.append(game.button(t("观战", "Watch"), "watch"))
        others = [s for s in (await scenarios.scenarios(turn)).values() if s.id != game.scenario.id]
        buttons += [
            game.button(s.name.of(turn.lang), "scenario", name=s.id) for s in others[-_SCENARIO_BUTTONS:]
        ]
    turn.say(f"{heading}\n\n{ask}".strip(), agent=AGENT, buttons=buttons)


async def _begin(turn: Turn, game: Game, heading: str = "") -> None:
    scenario, t = game.scenario, turn.t
    agents = [side for side in (SELLER, BUYER) if not game.players[side]]
    if game.rival:
        for side in agents:
            scenario = scenario.playing(
                side, await scenarios.strategy_named(turn, scenario, game.rival, side)
            )
        game.setup = engine.new_trace(scenario, game.setup.seed).setup
    game.begun, game.branches, game.current = True, [[]], 0

    def who(side: int) -> str:
        if player := game.players[side]:
            return player.name
        kind = (
            t("智能体（模型决策）", "agent (model)")
            if side in game.model_sides
            else t("智能体（规则策略）", "agent (rule policy)")
        )
        return f"{kind} {game.rival}".strip()

    cast = t("；", "; ").join(
        party.name.of(turn.lang) + t("：", ": ") + who(n) for n, party in enumerate(scenario.parties)
    )
    await carry_on(turn, game, game.trace(), WATCHED_MOVES, f"{heading}\n{cast}".strip())


async def sit(turn: Turn, game: Game, side: int) -> None:
    """An agent's seat stays open to a second member until the first has moved."""
    if game.side_of(turn.sender.id) is not None:
        raise UserError("你已经入座了。", "You already have a side.")
    moved = any(move.source not in (Source.RULE, Source.MODEL) for branch in game.branches for move in branch)
    if game.players[side] or game.stopped or (game.begun and (game.watched or moved)):
        raise UserError("这一方已经有人在谈了。", "That side is already being played.")
    game.players[side] = Player(id=turn.sender.id, name=turn.sender.label)
    if game.duel and not all(game.players):
        await _gather(turn, game, "")
    else:
        await _begin(turn, game)


async def sit_and_offer(turn: Turn, game: Game, offer: Action) -> None:
    """The starter named a price before a side: a low one is a buyer's."""
    rules = game.scenario.rules
    await sit(turn, game, BUYER if (offer.price or 0.0) <= (rules.low + rules.high) / 2 else SELLER)
    await play(turn, game, offer)


async def watch(turn: Turn, game: Game) -> None:
    await require_teacher(turn, game)
    game.players, game.duel = [None, None], False
    await _begin(turn, game)


async def sit_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await sit(turn, await pressed_game(turn, data), data["side"])


async def watch_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await watch(turn, await pressed_game(turn, data))


async def duel_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    game = await pressed_game(turn, data)
    await require_teacher(turn, game)
    game.duel = True
    await _gather(turn, game, "")


async def scenario_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    game = await pressed_game(turn, data)
    await require_teacher(turn, game)
    await start(turn, Wish(data["name"], rival=game.rival, model=bool(game.model_sides)))


async def restart_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await pressed_game(turn, data)
    await start(turn, Wish(*data["wish"]))
