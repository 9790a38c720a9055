"""What the chat sees of a game. Text and buttons are made from the public state alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import Action, Kind, Source, Trace
from yuanzhuo.domain_agents.negotiation.attribution import (
    ACTION_NAMES,
    action_name,
    ending,
    move_name,
    standing_offer,
)
from yuanzhuo.domain_agents.negotiation.state import SIGN
from yuanzhuo.domain_agents.negotiation.trace import Remark, Step
from yuanzhuo.domain_agents.negotiation.wording import Worded, dialogue, speak, speak_by_model
from yuanzhuo.handlers.features.negotiation.game import Game
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Completion, Failure, Model, ModelError, Prompt

_WORDED_AT_ONCE = 10
_ZH = {
    "anchor": "锚定",
    "concede": "让步",
    "hold": "坚守",
    "pressure": "施压",
    "create_value": "创造价值",
    "reciprocate": "对等回应",
    "bluff": "虚张声势",
    "close": "收官",
    "friendly": "友好",
    "calm": "平静",
    "firm": "坚定",
    "hostile": "强硬",
}


@dataclass
class Attentive:
    """The engine plays on without a model that fails. This keeps the cause, and does not call it again."""

    model: Model
    failure: ModelError | None = None

    async def complete(self, prompt: Prompt) -> Completion:
        if self.failure:
            raise self.failure
        try:
            return await self.model.complete(prompt)
        except ModelError as error:
            self.failure = None if error.failure is Failure.UNUSABLE else error
            raise


async def show(
    turn: Turn,
    game: Game,
    trace: Trace,
    steps: Sequence[Step] = (),
    heading: str = "",
    model: Attentive | None = None,
    with_talk: bool = False,
) -> None:
    """One message, however many `steps` it tells. Without a `model`, templates word them."""
    spoken, explained = await _wording(turn, game, trace, steps, model)
    moves = []
    for step, said, why in zip(steps, spoken, explained, strict=True):
        moves += [quoted(turn, game, remark) for remark in step.move.talk if with_talk]
        moves.append(_line(turn, game, step, said, why))
    moves += [quoted(turn, game, remark) for remark in game.talk if with_talk]
    credit = _credit(turn, game, steps, spoken, explained)
    if model and model.failure:
        credit = f"{model.failure.notice.of(turn.lang)}\n{credit}"
    blocks = [heading, "\n".join(moves), _standing(turn, game, trace), credit.strip()]
    turn.say("\n\n".join(filter(None, blocks)), agent=AGENT, buttons=_buttons(turn, game, trace))


async def _wording(
    turn: Turn, game: Game, trace: Trace, steps: Sequence[Step], model: Model | None
) -> tuple[list[Worded], list[Worded]]:
    scenario = game.scenario
    spoken = [Worded(speak(scenario, step, turn.lang), False) for step in steps]
    explained = [Worded(engine.explain(scenario, step, turn.lang), False) for step in steps]
    voiced = [n for n, step in enumerate(steps) if _needs_a_voice(step)]
    first = trace.steps.index(steps[voiced[0]]) if voiced else 0
    voice = partial(speak_by_model, heard=dialogue(Trace(trace.setup, trace.steps[:first]), turn.lang))
    stages = (
        (game.model_speaks, voice, spoken, voiced),
        (game.model_explains, engine.explain_by_model, explained, list(range(len(steps)))),
    )
    for wanted, reword, lines, indexes in stages:
        while model and wanted and indexes:
            batch, indexes = indexes[:_WORDED_AT_ONCE], indexes[_WORDED_AT_ONCE:]
            worded = await reword(model, scenario, [steps[n] for n in batch], turn.lang)
            for n, line in zip(batch, worded, strict=True):
                lines[n] = line
            wanted = any(line.by_model for line in worded)  # a failing model is not waited for again
    return spoken, explained


def _needs_a_voice(step: Step) -> bool:
    return step.move.injected or step.move.source in (Source.RULE, Source.MODEL)


def quoted(turn: Turn, game: Game, remark: Remark) -> str:
    who = game.scenario.parties[remark.side].name.of(turn.lang)
    return turn.t(f"{who}：“{remark.text}”", f'{who}: "{remark.text}"')


def _line(turn: Turn, game: Game, step: Step, spoken: Worded, explained: Worded) -> str:
    move, t = step.move, turn.t
    if step.actor is None:
        return t("⚡ 冲击：", "⚡ Shock: ") + f"{spoken.text}\n    ↳ {explained.text}"
    notes = [move_name(game.scenario, move, turn.lang)]
    if move.injected:
        notes.append(t("教师注入", "injected by the teacher"))
    elif move.source is Source.RULE and game.players[step.actor]:
        notes.append(t("智能体代走", "played by an agent"))
    elif move.fallback:
        notes.append(t("模型未给出可用的动作，规则代走", "no usable move from the model, so by rule"))
    elif move.source is Source.MODEL:
        notes += [
            t("模型决策", "model's choice"),
            *(t(_ZH[word], word) for word in (*move.tags, move.tone) if word),
        ]
    who = game.scenario.parties[step.actor].name.of(turn.lang)
    said = t("（{}）", " ({})").format(" · ".join(notes))
    if words := move.said if move.is_own else spoken.text:
        said += t(f"：“{words}”", f': "{words}"')
    return f"{step.after.step}. {who}{said}\n    ↳ {explained.text}"


def _credit(
    turn: Turn, game: Game, steps: Sequence[Step], spoken: list[Worded], explained: list[Worded]
) -> str:
    if not steps:
        return ""
    if not turn.models.available:
        return turn.t(
            "（未配置模型，台词和解释来自模板）", "(No model is set: the wording is from templates.)"
        )
    if not any(line.by_model for line in (*spoken, *explained)):
        return turn.t("（台词和解释来自模板）", "(The wording is from templates.)")
    plain = [
        str(step.after.step)
        for step, said, why in zip(steps, spoken, explained, strict=True)
        if (_needs_a_voice(step) and not said.by_model) or (game.model_explains and not why.by_model)
    ]
    listed = turn.lang.join(plain)
    return listed and turn.t(f"（第 {listed} 步的措辞来自模板）", f"(Template wording in move {listed}.)")


def seat_name(turn: Turn, game: Game, side: int) -> str:
    name, player = game.scenario.parties[side].name.of(turn.lang), game.players[side]
    return turn.t(f"{name}（{player.name}）", f"{name} ({player.name})") if player else name


def _standing(turn: Turn, game: Game, trace: Trace) -> str:
    state, scenario, t = trace.state, game.scenario, turn.t
    branch = (
        t(f"分支 {game.current + 1} · ", f"Branch {game.current + 1} · ") if len(game.branches) > 1 else ""
    )
    if state.end:
        return branch + ending(trace, turn.lang)
    who = seat_name(turn, game, state.actor)
    lines = [
        branch
        + t(
            f"第 {state.round}/{state.rounds} 轮，轮到{who}。",
            f"Round {state.round} of {state.rounds}. {who} to move.",
        )
    ]
    if state.owner is not None and state.price is not None:
        owner = scenario.parties[state.owner].name.of(turn.lang)
        offer = standing_offer(trace, turn.lang)
        lines.append(t(f"桌上是{owner}的报价：{offer}。", f"On the table, from {owner}: {offer}."))
    if state.tension >= scenario.rules.walkout_at - 0.15:
        lines.append(
            t(
                "气氛很紧张，再拒绝或施压就可能破裂。",
                "Tempers are high: a rejection or a threat may end the talks.",
            )
        )
    if game.players[state.actor] and state.step < 2:
        example = scenario.figure(suggested_prices(trace)[0])
        for issue in scenario.issues[:2]:
            example += t("，", ", ") + issue.options[0 if state.actor else -1].of(turn.lang)
        lines.append(
            t(
                f"点按钮，或直接说“我出{example}”；之后也可以说“接受”“拒绝”。",
                f'Press a button, or say "I offer {example}". Words such as "accept" work too.',
            )
        )
    return "\n".join(lines)


def suggested_prices(trace: Trace) -> list[float]:
    """From the public range and offers: a list that stopped at the player's limit would show it."""
    rules, state = trace.scenario.rules, trace.state
    side = state.actor
    last, theirs, sign = state.prices[side], state.prices[1 - side], SIGN[side]
    if last is None:
        best = rules.low if side else rules.high
        prices = [round(best - sign * share * rules.span, rules.decimals - 1) for share in (0.15, 0.25, 0.35)]
    else:
        prices = [
            last,
            *(round(last - sign * share * rules.span, rules.decimals - 1) for share in (0.025, 0.075)),
        ]
        if theirs is not None:
            gap = rules.face(theirs, state.earnouts[1 - side]) - rules.face(last, state.earnouts[side])
            prices = [last, *(p for p in prices[1:] if abs(p - last) < abs(gap) / 2)]
            prices.append(round(last + gap / 2, rules.decimals))
    return [min(max(price, rules.low), rules.high) for price in dict.fromkeys(prices)]


def private_buttons(turn: Turn, game: Game) -> list[Button]:
    buttons = [game.lasting_button(turn.t("我的底线", "My limits"), "limits")]
    if any(party.secret for party in game.scenario.parties):
        buttons.append(game.lasting_button(turn.t("我的背景", "My background"), "limits", secret=True))
    return buttons


def _buttons(turn: Turn, game: Game, trace: Trace) -> list[Button]:
    state, t = trace.state, turn.t
    teaching = [game.button(t("回退", "Rewind"), "rewind")] if state.step else []
    if len(game.branches) > 1:
        teaching.append(game.button(t("比较分支", "Compare branches"), "compare"))
    if state.end:
        return [
            game.button(t("复盘", "Debrief"), "debrief"),
            *teaching,
            game.button(t("导出", "Export"), "export"),
        ]
    if player := game.players[state.actor]:
        moves = [
            game.button(
                action_name(game.scenario, Action(Kind.OFFER, price), turn.lang),
                "move",
                player.id,
                kind=Kind.OFFER,
                price=price,
            )
            for price in suggested_prices(trace)
        ]
        moves += [
            game.button(ACTION_NAMES[kind].of(turn.lang), "move", player.id, kind=kind, price=None)
            for kind in engine.action_space(game.scenario.rules, state)
            if kind is not Kind.OFFER
        ]
        return [*moves, *private_buttons(turn, game)]
    onward = game.button(t("继续", "Continue"), "next")
    if not game.watched:
        return [onward, *private_buttons(turn, game)]
    to_the_end = game.button(t("看到结束", "Play to the end"), "finish")
    return [onward, to_the_end, game.button(t("注入冲击", "Shock"), "shock"), *teaching]
