"""What the teacher can do to a game: inject, shock, rewind, switch, compare and stop."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.core import offload
from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, normalise
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Source, Trace
from yuanzhuo.domain_agents.negotiation.attribution import ending, move_name
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.pictures import trace_chart
from yuanzhuo.domain_agents.negotiation.plain_words import Play, read
from yuanzhuo.domain_agents.negotiation.scenario import Event
from yuanzhuo.domain_agents.negotiation.state import BeyondLimit
from yuanzhuo.handlers.features.negotiation import secrecy, shocks
from yuanzhuo.handlers.features.negotiation.board import seat_name, show
from yuanzhuo.handlers.features.negotiation.game import (
    GAMES,
    Game,
    begun_game,
    find_game,
    open_game,
    pressed_game,
    require_impartial,
    require_teacher,
    save,
)
from yuanzhuo.handlers.features.negotiation.markers import AGENT, mark
from yuanzhuo.handlers.features.negotiation.playing import agents_move, carry_on, model_of, play_in
from yuanzhuo.handlers.features.negotiation.scenarios import require_model
from yuanzhuo.handlers.turn.turn import Turn

MAX_BRANCHES = 12
_MODEL, _RULE, _TEMPLATE = ("model", "模型"), ("rule", "规则"), ("template", "templates", "模板")


async def _taught(turn: Turn, *, is_open: bool = True) -> Game:
    game = await (open_game if is_open else begun_game)(turn)
    await require_teacher(turn, game)
    return game


def _numbers(args: str) -> list[int]:
    return [int(found) for found in re.findall(r"-?\d{1,6}", normalise(args))]


async def inject(turn: Turn, args: str) -> None:
    game, words = await _taught(turn), normalise(args)
    word, rest = split_word(words)
    if word in ("shock", "冲击") or shocks.named(game.scenario, words):
        await shock(turn, rest if word in ("shock", "冲击") else words)
        return
    trace = game.trace()
    side = trace.state.actor
    for cut in range(min(len(words), 30), 1, -1):
        if (named := game.scenario.side_named(words[:cut])) is not None:
            side, words = named, words[cut:].lstrip(" :,")
            break
    if side != trace.state.actor and game.players[trace.state.actor]:
        who = seat_name(turn, game, trace.state.actor)
        raise UserError(
            f"现在轮到{who}。要改另一方的动作，先 /negotiate rewind 到它那一步之前。",
            f"{who} is to move. To change the other side's move, /negotiate rewind to before it.",
        )
    action = read(words, Seat.of(trace, side), addressed=True).play
    if action is None:
        raise UserError(
            "没看懂要注入的动作。可以写：坚持报价50、接受、拒绝、对赌、施压。",
            "I cannot read that move. Write: offer 50, accept, reject, earnout or threaten.",
        )
    await override(turn, game, action, wait=side != trace.state.actor)


async def override(turn: Turn, game: Game, action: Play, *, wait: bool = False) -> None:
    """The next move; or with `wait`, the one after an agent's."""
    await require_teacher(turn, game)
    require_impartial(turn, game)
    trace = await agents_move(game, game.trace(), int(wait), model_of(turn))
    side = trace.state.actor
    if secrecy.needs_a_press(turn, game, trace, action):
        secrecy.ask_for_a_press(turn, game, action, "inject")
        return
    try:
        trace = trace if trace.state.end else trace.inject(action.move().action, action.terms)
    except BeyondLimit:
        if game.players[side]:
            secrecy.refuse_privately(turn, game, side)
            return
        mover, other = (game.scenario.parties[n].name for n in (side, 1 - side))
        zh, en = (move_name(game.scenario, action.move(), lang) for lang in Lang)
        raise UserError(
            f"这一步越过了{mover.zh}的底线。如果指的是{other.zh}：/negotiate inject {other.zh} {zh}",
            f"That passes the limit of {mover.en}. For the other side: /negotiate inject {other.en} {en}",
        ) from None
    await carry_on(turn, game, trace, 1)


async def inject_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await override(turn, await pressed_game(turn, data), play_in(data))


async def shock(turn: Turn, args: str = "") -> None:
    game = await _taught(turn)
    if chosen := shocks.named(game.scenario, args):
        await carry_on(turn, game, game.trace().shock(chosen), 0)
        return

    def button(label: str, event: Event) -> Button:
        return game.button(label, "shock", event=event.model_dump(mode="json"))

    await shocks.ask_which(turn, game.trace(), args, button)


async def shock_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await pressed_game(turn, data)
    game = await _taught(turn)
    if chosen := shocks.pressed(game.scenario, data):
        await carry_on(turn, game, game.trace().shock(chosen), 0)
    else:
        await shock(turn)


async def rewind(turn: Turn, args: str = "") -> None:
    """Opens a branch, so nothing is lost. With no number, goes back to before a person's last move."""
    game = await _taught(turn, is_open=False)
    trace = game.trace()
    if args and not _numbers(args):
        raise UserError(
            "请写回到第几步之后，如 /negotiate rewind 4。", "Give a move's number: /negotiate rewind 4"
        )
    if len(game.branches) >= MAX_BRANCHES:
        raise UserError(f"一局最多 {MAX_BRANCHES} 个分支。", f"A game has at most {MAX_BRANCHES} branches.")
    personal = [step.before.step for step in trace.steps if step.move.source in (Source.PERSON, Source.SHOCK)]
    step = (_numbers(args) or personal[-1:] or [max(trace.state.step - 2, 0)])[0]
    trace, left = trace.branch(step), game.current + 1
    game.branches.append(trace.moves)
    game.current, game.stopped, game.talk = len(game.branches) - 1, False, []
    save(turn, game)
    heading = turn.t(
        f"已回到{f'第 {step} 步之后' if step else '开局'}。原来的走法保留在分支 {left}。",
        f"Back to {f'after move {step}' if step else 'the start'}. The old line stays as branch {left}.",
    )
    if game.revealed:
        heading += turn.t("双方底线已经公开过。", " Both limits have already been shown.")
    await show(turn, game, trace, heading=heading)


def _branch_numbers(game: Game, args: str) -> list[int]:
    count = len(game.branches)
    if not all(1 <= number <= count for number in _numbers(args)):
        raise UserError(f"分支号须在 1 到 {count} 之间。", f"Branches run from 1 to {count}.")
    return [number - 1 for number in _numbers(args)]


async def branch(turn: Turn, args: str) -> None:
    game = await begun_game(turn)
    if chosen := _branch_numbers(game, args):
        await require_teacher(turn, game)
        game.talk = game.talk if chosen[0] == game.current else []
        game.current, game.stopped = chosen[0], False
        save(turn, game)
        await show(turn, game, game.trace())
        return
    endings = [ending(game.trace(n), turn.lang) for n in range(len(game.branches))]
    lines = [f"{'▶' if n == game.current else '·'} {n + 1}: {text}" for n, text in enumerate(endings)]
    turn.say("\n".join([turn.t("分支：", "Branches:"), *lines]), agent=AGENT)


async def compare(turn: Turn, args: str = "") -> None:
    game, t = await begun_game(turn), turn.t
    others = [n for n in range(len(game.branches)) if n != game.current]
    numbers = list(dict.fromkeys([*_branch_numbers(game, args), game.current, *reversed(others)]))[:2]
    if len(numbers) < 2:
        raise UserError(
            "只有一个分支。先用 /negotiate rewind 步数 分出一支。",
            "There is one branch. Make another: /negotiate rewind N",
        )
    named = [(t(f"分支 {n + 1}", f"Branch {n + 1}"), game.trace(n)) for n in sorted(numbers)]
    pairs = zip(named[0][1].steps, named[1][1].steps, strict=False)
    fork = next(
        (n for n, (a, b) in enumerate(pairs) if a.after != b.after), min(len(x.steps) for _, x in named)
    )
    shared = sum(step.actor is not None for step in named[0][1].steps[:fork])
    lines = [t(f"前 {shared} 步相同。", f"The first {shared} move(s) are the same.")]
    for name, trace in named:
        lines += ["", name, *_branch_lines(turn, game, trace, fork)]
    chart = await offload.in_process(trace_chart, named, turn.lang)
    turn.say("\n".join(lines), agent=AGENT, files=[Attachment("branches.png", chart)])


def _branch_lines(turn: Turn, game: Game, trace: Trace, fork: int) -> list[str]:
    scenario, state, lang, t = game.scenario, trace.state, turn.lang, turn.t
    lines = []
    for before, move, _ in trace.steps[fork : fork + 1]:
        who = scenario.parties[before.actor].name.of(lang)
        what = move.shock.name.of(lang) if move.shock else f"{who} · {move_name(scenario, move, lang)}"
        lines.append(t("分歧：", "Then: ") + what)
    lines.append(ending(trace, lang))
    lines.append(
        t("紧张度 {:.2f}，信任 {:.2f}", "Tension {:.2f}, trust {:.2f}").format(state.tension, state.trust)
    )
    # A surplus and a price add up to a limit.
    if game.revealed and (outcome := trace.outcome):
        shares = zip(scenario.parties, outcome.surplus, strict=True)
        lines.append(
            t("剩余：", "Surplus: ")
            + lang.join([f"{p.name.of(lang)} {scenario.figure(s)}" for p, s in shares])
        )
    return lines


async def policy(turn: Turn, args: str) -> None:
    game = await _taught(turn, is_open=False)
    *who, how = normalise(args).split() or [""]
    side = game.scenario.side_named(" ".join(who))
    if how not in _MODEL + _RULE or (who and side is None):
        raise UserError(
            "用法：/negotiate policy [卖方|买方] model|rule",
            "Use: /negotiate policy [seller|buyer] model|rule",
        )
    sides = {SELLER, BUYER} if side is None else {side}
    if how in _MODEL:
        require_model(turn)
    game.model_sides = sorted({*game.model_sides, *sides} if how in _MODEL else {*game.model_sides} - sides)
    names = turn.lang.join([game.scenario.parties[n].name.of(turn.lang) for n in sorted(sides)])
    how = turn.t("模型", "the model") if how in _MODEL else turn.t("规则策略", "the rule policy")
    await _changed(
        turn, game, turn.t(f"{names}的智能体改由{how}决策。", f"The agent for {names} now decides by {how}.")
    )


async def wording(turn: Turn, args: str) -> None:
    game = await _taught(turn, is_open=False)
    *stages, how = normalise(args).split() or [""]
    speech, explanation = {"speak", "台词"}, {"explain", "解释"}
    if how not in _MODEL + _TEMPLATE or not {*stages} <= speech | explanation:
        usage = "/negotiate wording [speak|explain] model|template"
        raise UserError(f"用法：{usage}", f"Use: {usage}")
    if how in _MODEL:
        require_model(turn)
    if not stages or speech & {*stages}:
        game.model_speaks = how in _MODEL
    if not stages or explanation & {*stages}:
        game.model_explains = how in _MODEL
    sources = [
        turn.t("模型", "model") if on else turn.t("模板", "templates")
        for on in (game.model_speaks, game.model_explains)
    ]
    await _changed(
        turn, game, turn.t("台词：{}；解释：{}。", "Speech: {}; explanations: {}.").format(*sources)
    )


async def _changed(turn: Turn, game: Game, text: str) -> None:
    save(turn, game)
    await show(turn, game, game.trace(), heading=text)


async def stop(turn: Turn, _: str = "") -> None:
    if (waiting := await find_game(turn)) and not waiting.begun:
        await require_teacher(turn, waiting)
        turn.records.delete(GAMES, turn.key.topic + waiting.slot)
        mark(turn, waiting.slot, None)
        turn.say(turn.t("已取消。", "Cancelled."), agent=AGENT)
        return
    game = await _taught(turn, is_open=False)
    game.stopped = True
    save(turn, game)
    resume = f"/negotiate branch {game.current + 1}"
    turn.say(
        turn.t(f"这一局已停止。{resume} 可以接着谈。", f"The game is stopped. {resume} resumes it."),
        agent=AGENT,
    )
