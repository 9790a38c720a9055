"""A player's limit is shown in pop-ups alone, and an opponent must not learn it from a refusal."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation import Trace
from yuanzhuo.domain_agents.negotiation.attribution import move_name
from yuanzhuo.domain_agents.negotiation.plain_words import Play
from yuanzhuo.handlers.features.negotiation import briefs
from yuanzhuo.handlers.features.negotiation.board import private_buttons
from yuanzhuo.handlers.features.negotiation.game import Game, begun_game, pressed_game
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn


def needs_a_press(turn: Turn, game: Game, trace: Trace, play: Play) -> bool:
    """Only a press can be refused in private. Within the limit or past it, a typed move looks the same."""
    is_overheard = turn.incoming.press is None and all(game.players)
    return is_overheard and not play.leaves and trace.turns_on_the_limit(play.move().action, play.terms)


def ask_for_a_press(turn: Turn, game: Game, play: Play, handler: str, said: str = "") -> None:
    name = move_name(game.scenario, play.move(), turn.lang)
    label = turn.t(f"确认：{name}", f"Confirm: {name}")
    text = turn.t(
        f"{turn.sender.label}，点按钮才算数，也可以改走别的。涉及底线的动作都要确认，对方从中看不出什么。",
        f"{turn.sender.label}, press to make this move, or choose another. Any move that could touch a limit "
        "is confirmed, so this tells the other side nothing.",
    )
    confirm = game.button(label, handler, turn.sender.id, said=said, **play._asdict())
    turn.say(text, agent=AGENT, buttons=[confirm, *private_buttons(turn, game)])


def refuse_privately(turn: Turn, game: Game, side: int) -> None:
    player = game.players[side]
    assert player
    if turn.incoming.press is not None:
        theirs = turn.t(
            f"这一步越过了{player.name}的底线，没有执行。", f"That would pass {player.name}'s limit."
        )
        turn.replies.popup(
            briefs.beyond(turn.lang) + briefs.limits(game.trace(), side, turn.lang)
            if turn.sender.id == player.id
            else theirs
        )
        return
    if turn.incoming.private:  # nobody else is looking
        turn.say(briefs.beyond(turn.lang).strip(), agent=AGENT, buttons=private_buttons(turn, game))
        return
    turn.say(
        turn.t(
            f"这一步没有执行，局面未变。原因只有{player.name}点按钮能看到。",
            f"That move was not made, and nothing has changed. The button tells {player.name} why.",
        ),
        agent=AGENT,
        buttons=[game.lasting_button(turn.t("查看原因", "Why?"), "limits", player.id, refused=True)],
    )


async def limits_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    game = await pressed_game(turn, data)
    side = game.side_of(turn.sender.id)
    if side is None:
        raise UserError("底线只有各方的玩家自己能看。", "A side's limits are for its own player only.")
    if data.get("secret"):
        turn.replies.popup(briefs.background(game.scenario, side, turn.lang))
        return
    refusal = briefs.beyond(turn.lang) if data.get("refused") else ""
    turn.replies.popup(refusal + briefs.limits(game.trace(), side, turn.lang))


async def offer_limits(turn: Turn, _: str = "") -> None:
    text = turn.t("点按钮看自己的底线，别人看不到。", "The button shows your own limits, to you alone.")
    turn.say(text, agent=AGENT, buttons=private_buttons(turn, await begun_game(turn)))
