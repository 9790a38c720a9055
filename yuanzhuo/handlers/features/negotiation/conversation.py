"""What a player says on their turn: a move is played, an unclear one asked about, and talk answered."""

from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.negotiation import Kind, Trace, action_space
from yuanzhuo.domain_agents.negotiation.attribution import move_name
from yuanzhuo.domain_agents.negotiation.clauses import Seat, clauses, folded
from yuanzhuo.domain_agents.negotiation.model_reading import hear
from yuanzhuo.domain_agents.negotiation.plain_words import LONGEST, Play, Reading, read
from yuanzhuo.domain_agents.negotiation.state import SIGN
from yuanzhuo.domain_agents.negotiation.trace import Remark
from yuanzhuo.domain_agents.negotiation.wording import answer_by_model
from yuanzhuo.handlers.features.negotiation import board, playing
from yuanzhuo.handlers.features.negotiation.board import Attentive
from yuanzhuo.handlers.features.negotiation.game import Game, listen, store
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn

MAX_REMARKS = 40  # between two moves


class Heard(NamedTuple):
    reading: Reading
    answer: str = ""  # the agent's, in character
    understood: bool = True  # False if a model was needed, and none read the words
    note: str = ""  # why an offer that was understood cannot be made


async def listen_to(
    turn: Turn, trace: Trace, talk: list[Remark], text: str, model: Attentive | None, *, by_agent: bool
) -> Heard:
    """Reads the mover's words. Those that play no move join `talk`, with the answer if it is `by_agent`."""
    if len(text) > LONGEST:
        raise UserError(
            f"一次最多说 {LONGEST} 个字，请分开说。", f"Say at most {LONGEST} characters at a time."
        )
    side, addressed = trace.state.actor, turn.incoming.addressed or turn.incoming.command is not None
    found = await hear(model, trace, side, talk, text, addressed, turn.lang)
    reading = found or read(text, Seat.of(trace, side), addressed)
    if reading.play and _overbids(reading.play, Seat.of(trace, side)):
        reading = Reading(None, (Play(Kind.ACCEPT), reading.play))
    note = _out_of_range(trace, reading.play, turn.lang) if reading.play else ""
    if reading.play and not note:
        return Heard(reading)
    if len(talk) >= MAX_REMARKS:
        raise UserError(
            "这一步说得够多了，请先走一步。", "That is enough talk for one move. Make a move first."
        )
    talk.append(Remark(side=side, text=text))
    if note:
        return Heard(Reading(), note=note)
    allowed = action_space(trace.scenario.rules, trace.state)
    reading = reading._replace(guesses=tuple(g for g in reading.guesses if g.leaves or g.kind in allowed))
    answer = None
    if model and found and by_agent and not reading.guesses:
        answer = await answer_by_model(model, trace, talk, turn.lang)
    if answer:
        talk.append(Remark(side=1 - side, text=answer))
    return Heard(reading, answer or "", found is not None)


def _out_of_range(trace: Trace, play: Play, lang: Lang) -> str:
    """It gives the price as it was read, since the likeliest slip is the unit."""
    scenario, rules = trace.scenario, trace.scenario.rules
    if play.price is None or rules.low <= play.price <= rules.high:
        return ""
    price, high = scenario.money(play.price, lang), scenario.money(rules.high, lang)
    low = scenario.figure(rules.low)
    return lang.pick(
        f"我读到的报价是 {price}，没有执行：报价须在 {low} 到 {high}之间。",
        f"I read that as {price}, and did not play it. Offer from {low} to {high}.",
    )


def _overbids(play: Play, seat: Seat) -> bool:
    """To name what the other side asks, or more, may be an echo or a slip."""
    if play.price is None or seat.standing is None or (play.terms or seat.terms) != seat.their_terms:
        return False
    return seat.allows(play.price) and SIGN[seat.side] * (seat.standing - play.price) >= 0


def cannot_hold(trace: Trace, text: str, reading: Reading, lang: Lang) -> str:
    """Names the condition if one was found. Other words around an offer may hide one."""
    scenario = trace.scenario
    held = [lang.pick("价格", "the price"), *(issue.name.of(lang) for issue in scenario.issues)]
    held += [lang.pick("对赌", "an earn-out")] * (Kind.EARNOUT in scenario.rules.actions)
    if not (condition := shorten(reading.unheld, 60)):
        binds = any(guess.kind in (Kind.OFFER, Kind.ACCEPT) for guess in reading.guesses)
        if not binds or len(clauses(folded(text))) < 2:
            return ""
        return lang.pick(
            f"只有{lang.join(held)}会写进协议。", f"Nothing but {lang.join(held)} can be in the deal."
        )
    return lang.pick(
        f"这个场景只能约定{lang.join(held)}。“{condition}”这个条件写不进协议，对方不受它约束。",
        f'This scenario holds only {lang.join(held)}. The condition "{condition}" cannot be in the deal.',
    )


def guess_name(trace: Trace, guess: Play, lang: Lang) -> str:
    return move_name(trace.scenario, guess.move(), lang)


async def converse(turn: Turn, game: Game, text: str) -> None:
    trace, model, t = game.trace(), playing.model_of(turn), turn.t
    side = trace.state.actor
    by_agent = not game.players[1 - side]
    reading, answer, understood, note = await listen_to(
        turn, trace, game.talk, text, model, by_agent=by_agent
    )
    if reading.play:
        await playing.play(turn, game, reading.play, text)
        return
    store(turn, game)
    if reading.guesses or answer or note:
        listen(turn, game)
    lines = [board.quoted(turn, game, remark) for remark in game.talk[-2 if answer else -1 :]]
    lines += filter(None, [cannot_hold(trace, text, reading, turn.lang)])
    if model and model.failure:
        lines.append(model.failure.notice.of(turn.lang))
    if reading.guesses:
        names = [guess_name(trace, guess, turn.lang) for guess in reading.guesses]
        listed = t("，还是", ", or ").join(t(f"“{name}”", f'"{name}"') for name in names)
        lines.append(
            t(
                f"你是想{listed}吗？点按钮才算数；不点就只算一句话，局面未变。",
                f"Did you mean {listed}? Press to make the move. Otherwise these are only words.",
            )
        )
        buttons = [
            game.button(name, "move", turn.sender.id, said=text, **guess._asdict())
            for name, guess in zip(names, reading.guesses, strict=True)
        ]
        turn.say("\n".join(lines), agent=AGENT, buttons=[*buttons, *board.private_buttons(turn, game)])
        return
    lines.append(note or t("话已记下，不算一步。", "Your words are kept. They are not a move."))
    if by_agent and not (answer or note):
        lines[-1] += (
            t("模型没有给出可用的回答。", " The model gave no usable answer.")
            if model
            else t(
                "没有配置模型，对手只回应报价，不会答话。",
                " With no model set, the agent answers only moves.",
            )
        )
    if not understood:
        lines.append(
            t(
                "你是想走下面的哪一步吗？想聊别的，先点“暂停”；要问专家也可以用 /ask。",
                "Did you mean one of the moves below? "
                "To talk of something else, press Pause. /ask reaches the experts.",
            )
        )
    await board.show(turn, game, trace, heading="\n".join(lines))
    turn.replies.add_buttons([game.lasting_button(t("暂停", "Pause"), "pause", turn.sender.id)])
