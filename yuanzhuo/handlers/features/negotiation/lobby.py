"""Starting a game: choosing a scenario and taking seats."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Source
from yuanzhuo.domain_agents.negotiation.catalog import called, strategy_called
from yuanzhuo.domain_agents.negotiation.plain_words import Play
from yuanzhuo.handlers.features.negotiation import scenarios
from yuanzhuo.handlers.features.negotiation.board import private_buttons, seat_name
from yuanzhuo.handlers.features.negotiation.game import (
    CHOSEN,
    LOBBY_SECONDS,
    REPLACED,
    Game,
    Player,
    find_game,
    games_here,
    pressed_game,
    require_teacher,
    save,
)
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.features.negotiation.playing import WATCHED_MOVES, carry_on, play, show_status
from yuanzhuo.handlers.turn.turn import Turn

_SCENARIO_BUTTONS = 6
_SLOTS = ("", *(f"#{number}" for number in range(2, 7)))
_MODES = {"watch": "watch", "观战": "watch", "duel": "duel", "对战": "duel", "两人对战": "duel"}


class Wish(NamedTuple):
    """How a member wants a game set up."""

    scenario: str = "acquisition"
    side: int | None = None
    mode: str = ""  # "watch", "duel", or undecided
    rival: str = ""
    model: bool = False
    note: str = ""  # what the member should know of how this was understood


async def wish_in(turn: Turn, args: str, default: str = "acquisition") -> Wish | str:
    """The game that these words ask for, or the first word that means nothing."""
    known, words = await scenarios.scenarios(turn), scenarios.words_of(args)
    name = next((word for word in (" ".join(words), *words) if called(known, word)), default)
    scenario = called(known, name) or known[default]
    wish, rivals = Wish(scenario.id), await scenarios.strategy_names(turn, scenario)
    title = scenario.name.of(turn.lang)
    if name not in (scenario.id, *scenario.side_names(SELLER), *scenario.side_names(BUYER)) and not any(
        name in normalise(each) for each in (scenario.name.zh, scenario.name.en)
    ):
        note = turn.t(
            f"没有叫“{name}”的场景，这里用的是最接近的“{title}”（{scenario.id}）。"
            "/negotiate add 可以描述你自己的。",
            f'No scenario is called "{name}", so this is the nearest: {title} ({scenario.id}). '
            "/negotiate add takes a description of your own.",
        )
        wish = wish._replace(note=note)
    for word in () if " " in name else words:
        if (side := scenario.side_named(word.removeprefix("我当"))) is not None:
            wish = wish._replace(side=side)
        elif word in _MODES:
            wish = wish._replace(mode=_MODES[word])
        elif rival := strategy_called(rivals, word):
            wish = wish._replace(rival=rival)
        elif word in ("model", "模型"):
            wish = wish._replace(model=True)
        elif word not in ("vs", "as") and not called(known, word):
            return word
    return wish._replace(side=None) if wish.mode == "watch" else wish


async def understood_wish(turn: Turn, args: str, default: str = "acquisition") -> Wish:
    wish = await wish_in(turn, args, default)
    if isinstance(wish, str):
        raise UserError(
            f"不认识“{wish[:30]}”。/negotiate list 列出场景，/negotiate help 看用法。",
            f'I do not know "{wish[:30]}". /negotiate list names the scenarios; /negotiate help, the rest.',
        )
    return wish


def _require_unseated(turn: Turn, games: Iterable[Game]) -> None:
    """A player's words must belong to one game."""
    if any(game.side_of(turn.sender.id) is not None and game.in_use(turn.now) for game in games):
        raise UserError(
            "你还在另一局里。先谈完它，或者请它的教师用 /negotiate stop 停止。",
            "You are in another game. Finish it, or have its teacher end it with /negotiate stop.",
        )


async def _free_slot(turn: Turn) -> str:
    """A member's new game replaces their last one, and leaves other members' games alone."""
    games = {game.slot: game for game in await games_here(turn)}
    own = [slot for slot, game in games.items() if game.starter == turn.sender.id]
    spare = sorted((game.changed_at, slot) for slot, game in games.items() if not game.in_use(turn.now))
    forgotten = [slot for at, slot in spare if turn.now - at > LOBBY_SECONDS]
    unused = [slot for slot in _SLOTS if slot not in games]
    chosen = [CHOSEN[turn]] if turn in CHOSEN and turn.incoming.press is not None else []
    slot = next(iter([*chosen, *own, *forgotten, *unused, *(slot for _, slot in spare)]), None)
    if slot is None:
        raise UserError(
            f"这里已有 {len(_SLOTS)} 局在进行。人多请用 /negotiate class。",
            f"{len(_SLOTS)} games are under way here. For a whole class, use /negotiate class.",
        )
    old = games.pop(slot, None)
    _require_unseated(turn, games.values())
    if old and old.begun:
        turn.records.put(REPLACED, turn.key.topic + slot, old)
    CHOSEN[turn] = slot
    return slot


async def previous(turn: Turn, _: str = "") -> None:
    present = await find_game(turn)
    game = await turn.records.get(REPLACED, turn.key.topic + (present.slot if present else ""))
    if game is None:
        raise UserError("这里没有上一局。", "There is no earlier game here.")
    if present and present.in_use(turn.now):
        await require_teacher(turn, present)
    if present and present.begun:
        turn.records.put(REPLACED, turn.key.topic + present.slot, present)
    game.stopped, CHOSEN[turn] = False, game.slot
    save(turn, game)
    await show_status(turn)


async def show_or_start(turn: Turn, game: Game | None) -> None:
    if game and game.is_open():
        await show_status(turn)
    elif game and not game.begun and turn.now - game.changed_at < LOBBY_SECONDS:
        await _gather(turn, game, scenarios.introduction(turn, game.scenario))
    else:
        await start(turn, Wish())


async def start(turn: Turn, wish: Wish) -> None:
    slot = await _free_slot(turn)
    if wish.model:
        scenarios.require_model(turn)
    scenario, priced = await scenarios.scenario_named(turn, wish.scenario)
    game = Game(
        id=secrets.token_hex(6),
        starter=turn.sender.id,
        slot=slot,
        # Nobody may know the seed: the limits are drawn from it.
        setup=engine.new_trace(scenario, secrets.randbits(52)).setup,
        duel=wish.mode == "duel",
        rival=wish.rival,
        model_sides=[SELLER, BUYER] if wish.model else [],
    )
    intro = "\n".join(filter(None, (wish.note, scenarios.introduction(turn, scenario), priced)))
    if wish.side is not None:
        game.players[wish.side] = Player(id=turn.sender.id, name=turn.sender.label)
    if wish.mode == "watch" or (wish.side is not None and not game.duel):
        await _begin(turn, game, intro)
    else:
        await _gather(turn, game, intro)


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
            buttons += private_buttons(turn, game)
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
    game.setup = engine.new_trace(scenario, game.setup.seed, reciprocal=not game.watched).setup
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
    _require_unseated(turn, await games_here(turn))
    moved = any(move.source not in (Source.RULE, Source.MODEL) for branch in game.branches for move in branch)
    if game.players[side] or game.stopped or (game.begun and (game.watched or moved)):
        raise UserError("这一方已经有人在谈了。", "That side is already being played.")
    game.players[side] = Player(id=turn.sender.id, name=turn.sender.label)
    if game.duel and not all(game.players):
        await _gather(turn, game, "")
    else:
        await _begin(turn, game)


async def sit_and_offer(turn: Turn, game: Game, offer: Play, said: str) -> None:
    """The starter named a price before a side: a low one is a buyer's."""
    rules = game.scenario.rules
    await sit(turn, game, BUYER if (offer.price or 0.0) <= (rules.low + rules.high) / 2 else SELLER)
    await play(turn, game, offer, said)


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
    await require_teacher(turn, await pressed_game(turn, data))
    await start(turn, Wish(*data["wish"]))
