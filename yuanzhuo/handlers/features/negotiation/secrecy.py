"""A player's limit is shown in pop-ups alone, and an opponent must not learn it from a refusal."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation import Action, Kind, Trace
from yuanzhuo.domain_agents.negotiation.attribution import action_name
from yuanzhuo.handlers.features.negotiation.board import limits_button
from yuanzhuo.handlers.features.negotiation.game import AGENT, Game, begun_game, pressed_game
from yuanzhuo.handlers.turn.turn import Turn


def needs_a_press(turn: Turn, game: Game, trace: Trace, action: Action) -> bool:
    """Only a press can be refused in private. Within the limit or past it, a typed move looks the same."""
    return turn.incoming.press is None and all(game.players) and trace.turns_on_the_limit(action)


def ask_for_a_press(turn: Turn, game: Game, action: Action, handler: str) -> None:
    name = action_name(game.scenario, action, turn.lang)
    label = turn.t(f"确认：{name}", f"Confirm: {name}")
    text = turn.t(
        f"{turn.sender.label}，点按钮才算数，也可以改走别的。涉及底线的动作都要确认，对方从中看不出什么。",
        f"{turn.sender.label}, press to make this move, or choose another. Any move that could touch a limit "
        "is confirmed, so this tells the other side nothing.",
    )
    confirm = game.button(label, handler, turn.sender.id, kind=action.kind, price=action.price)
    turn.say(text, agent=AGENT, buttons=[confirm, limits_button(turn, game)])


def refuse_privately(turn: Turn, game: Game, side: int) -> None:
    player = game.players[side]
    assert player
    if turn.incoming.press is not None:
        theirs = turn.t(
            f"这一步越过了{player.name}的底线，没有执行。", f"That would pass {player.name}'s limit."
        )
        turn.replies.popup(
            _beyond(turn) + _limits(turn, game, side) if turn.sender.id == player.id else theirs
        )
        return
    if turn.incoming.private:  # nobody else is looking
        turn.say(_beyond(turn).strip(), agent=AGENT, buttons=[limits_button(turn, game)])
        return
    turn.say(
        turn.t(
            f"这一步没有执行，局面未变。原因只有{player.name}点按钮能看到。",
            f"That move was not made, and nothing has changed. The button tells {player.name} why.",
        ),
        agent=AGENT,
        buttons=[game.lasting_button(turn.t("查看原因", "Why?"), "limits", player.id, refused=True)],
    )


def _beyond(turn: Turn) -> str:
    return turn.t("这一步越过了你的底线，没有执行。", "That would pass your limit. ")


def _limits(turn: Turn, game: Game, side: int) -> str:
    view, state, scenario = game.setup.view(side), game.trace().state, game.scenario
    limit = scenario.money(view.limit(state), turn.lang)
    text = turn.t(
        f"你的底线：{'最多给' if side else '至少要'} {limit}。",
        f"Your limit: at {'most' if side else 'least'} {limit}.",
    )
    if Kind.EARNOUT not in scenario.rules.actions:
        return text
    chance = f"{view.profile.belief:.0%}"
    text += turn.t(
        f"你估计对赌有 {chance} 会兑现，就按这个比例计入。", f" You count an earn-out at {chance}."
    )
    if state.owner == 1 - side and state.price is not None and state.earnout:
        worth = scenario.figure(state.price + view.profile.belief * state.earnout)
        text += turn.t(f"桌上的报价折合 {worth}。", f" The offer comes to {worth}.")
    return text


async def limits_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    game = await pressed_game(turn, data)
    side = game.side_of(turn.sender.id)
    if side is None:
        raise UserError("底线只有各方的玩家自己能看。", "A side's limits are for its own player only.")
    turn.replies.popup((_beyond(turn) if data.get("refused") else "") + _limits(turn, game, side))


async def offer_limits(turn: Turn, _: str = "") -> None:
    text = turn.t("点按钮看自己的底线，别人看不到。", "The button shows your own limits, to you alone.")
    turn.say(text, agent=AGENT, buttons=[limits_button(turn, await begun_game(turn))])
