"""The debrief, the export, and Monte Carlo. The work is done in a child process."""

import re
from typing import NamedTuple, TypeVar

from yuanzhuo.core import offload
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import read_figure
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Scenario, catalog, reports
from yuanzhuo.domain_agents.negotiation.montecarlo import Comparison, Tally, run_seed
from yuanzhuo.domain_agents.negotiation.pictures import price_chart
from yuanzhuo.handlers.features.negotiation import debriefs, scenarios
from yuanzhuo.handlers.features.negotiation.board import Attentive
from yuanzhuo.handlers.features.negotiation.classes.exercise import EXERCISES
from yuanzhuo.handlers.features.negotiation.game import (
    GAMES,
    Game,
    begun_game,
    find_game,
    require_teacher,
    store,
)
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn

DEFAULT_RUNS, MAX_RUNS, MAX_MODEL_RUNS = 10_000, 100_000, 3
_SLOWER_WITH_ISSUES = 10
_CHUNK = 5000  # between chunks, other chats' work gets the child processes

Totals = TypeVar("Totals", Tally, Comparison)


async def _reveal(turn: Turn) -> Game:
    game = await begun_game(turn)
    if not game.trace().state.end:
        raise UserError(
            "复盘和导出会公开双方底线，要等这一局成交或破裂。/negotiate finish 让智能体替你们谈完。",
            "A debrief or an export shows both limits, so it waits for a deal or a breakdown. "
            "/negotiate finish has agents play the rest.",
        )
    if not game.revealed:
        if not all(game.trace(n).state.end for n in range(len(game.branches))):
            await require_teacher(turn, game)  # who may mean to go on with the other branch
        game.revealed = True
        store(turn, game)
    return game


async def debrief(turn: Turn, _: str = "") -> None:
    game = await _reveal(turn)
    trace = game.trace()
    learners = [side for side in (SELLER, BUYER) if game.players[side] or game.watched]
    if point := (await debriefs.tell(turn, trace, learners)).turning_point:
        label = turn.t("从转折点重来", "Replay the turning point")
        turn.replies.add_buttons([game.button(label, "rewind", args=str(point.step - 1))])


async def export(turn: Turn, _: str = "") -> None:
    game = await _reveal(turn)
    traces = [trace for n in range(len(game.branches)) if (trace := game.trace(n)).state.end]
    data = "".join(f"{engine.dump_trace(trace)}\n" for trace in traces).encode()
    text = turn.t(
        f"{len(traces)} 条完整记录，含双方底线。用 /negotiate fit 回复这个文件，"
        "或交给 yuanzhuo fit，可以拟合对手。",
        f"{len(traces)} finished trace(s), with both limits. To fit a counterpart, reply to this file with "
        "/negotiate fit, or give it to yuanzhuo fit.",
    )
    turn.say(text, agent=AGENT, files=[Attachment(f"{game.scenario.id}.jsonl", data)])


class Study(NamedTuple):
    scenario: str | None = None  # by default, that of the topic's game
    runs: int | None = None
    seed: int = 0
    side: int = SELLER
    strategies: tuple[str, ...] = ()
    model: bool = False


async def simulate(turn: Turn, args: str) -> None:
    words, known = normalise(args), await scenarios.scenarios(turn)
    study = Study()
    if seed := re.search(r"(?:--)?(?:seed|种子)[ =:]*(-?\d{1,18})", words):
        study, words = study._replace(seed=int(seed[1])), words.replace(seed[0], " ")
    tokens = [word for word in scenarios.words_of(words) if word not in ("vs", "runs", "--runs", "次")]
    game = await find_game(turn)
    chosen = next(filter(None, (catalog.called(known, word) for word in tokens)), None)
    scenario = chosen or (game and known.get(game.scenario.id)) or known["acquisition"]
    strategies = await scenarios.strategy_names(turn, scenario)
    for word in tokens:
        count = read_figure(word.removesuffix("次").removeprefix("runs="))
        if strategy := catalog.strategy_called(strategies, word):
            study = study._replace(strategies=(*study.strategies, strategy))
        elif (side := scenario.side_named(word)) is not None:
            study = study._replace(side=side)
        elif word in ("model", "模型"):
            study = study._replace(model=True)
        elif count and count.value == int(count.value) and study.runs is None:
            study = study._replace(runs=int(count.value))
        elif not catalog.called(known, word):
            usage = "/negotiate simulate acquisition 10000 seller tough soft seed 7"
            raise UserError(
                f"不认识“{word[:30]}”。例如：{usage}", f'I do not know "{word[:30]}". For example: {usage}'
            )
    await run_study(turn, study._replace(scenario=scenario.id))


async def run_study(turn: Turn, study: Study) -> None:
    """Profiles are drawn afresh from the scenario's ranges: nothing of an open game goes in."""
    game = await find_game(turn)
    scenario, priced = await scenarios.scenario_named(
        turn, study.scenario or (game.scenario.id if game else "acquisition")
    )
    await _keep_secrets(turn, scenario)
    slower = _SLOWER_WITH_ISSUES if scenario.issues else 1
    most = MAX_MODEL_RUNS if study.model else MAX_RUNS // slower
    runs = (1 if study.model else DEFAULT_RUNS // slower) if study.runs is None else study.runs
    if not 1 <= runs <= most:
        raise UserError(
            f"聊天里一次可以模拟 1 到 {most:,} 次；更多请用 yuanzhuo simulate。",
            f"A chat can ask for 1 to {most:,} runs. For more, use yuanzhuo simulate.",
        )
    if len(study.strategies) > (1 if study.model else 2):
        raise UserError(
            "一次只能比较两种策略，而且只用规则策略。",
            "Compare two strategies at a time, by the rule policy.",
        )
    named = [
        (name, await scenarios.strategy_named(turn, scenario, name, study.side)) for name in study.strategies
    ]
    if len(named) == 2:
        comparison = Comparison.of(scenario, study.side, named, study.seed)
        comparison = await _by_rule(turn, comparison, runs)
        text = reports.comparison_text(comparison, turn.lang)
        tallies = list(zip(comparison.names, comparison.tallies, strict=True))
    else:
        for name, strategy in named:
            scenario = scenario.playing(study.side, strategy)
            priced = f"{scenario.parties[study.side].name.of(turn.lang)}: {name}\n{priced}".strip()
        tally = await (_by_model if study.model else _by_rule)(turn, Tally(scenario, study.seed), runs)
        text, tallies = reports.simulation_text(tally, turn.lang), [("", tally)]
    chart = await offload.in_process(price_chart, tallies, turn.lang)
    by = turn.t("模型", "the model") if study.model else turn.t("规则策略", "the rule policy")
    caveat = turn.t(
        f"双方都由{by}扮演，结果取决于场景设定，不是对真实交易的预测。每次最多模拟 {most:,} 次。",
        f"Both sides were played by {by}. The figures follow from the scenario and forecast no real deal. "
        f"The limit is {most:,} runs.",
    )
    turn.say(
        "\n\n".join(filter(None, (text, priced, caveat))),
        agent=AGENT,
        files=[Attachment("prices.png", chart)],
    )


async def _by_rule(turn: Turn, totals: Totals, runs: int) -> Totals:
    while totals.runs < runs:
        await _progress(turn, totals.runs, runs)
        totals = await offload.in_process(totals.run, min(_CHUNK, runs - totals.runs))
    return totals


async def _by_model(turn: Turn, tally: Tally, runs: int) -> Tally:
    model = Attentive(scenarios.require_model(turn))
    await turn.rights.require_admin()  # each move is a call that the host pays for
    while tally.runs < runs:
        await _progress(turn, tally.runs, runs)
        trace = engine.new_trace(tally.scenario, run_seed(tally.seed, tally.runs))
        tally.add_trace(await engine.run_with_model(trace, model, (SELLER, BUYER)))
        if model.failure:
            raise model.failure  # figures from the rule policy must not pass for the model's
    return tally


async def _progress(turn: Turn, done: int, runs: int) -> None:
    await turn.replies.progress(turn.t(f"正在模拟：{done:,} / {runs:,}", f"Simulating: {done:,} of {runs:,}"))


async def _keep_secrets(turn: Turn, scenario: Scenario) -> None:
    if scenario.limits_vary:
        return
    games, exercises = (await turn.records.all(GAMES)).values(), (await turn.records.all(EXERCISES)).values()
    playing = [g.scenario.id for g in games if not (g.revealed or g.stopped or g.trace().state.end)]
    if scenario.id in playing + [each.setup.scenario.id for each in exercises if not each.closed]:
        raise UserError(
            "这个场景的底线几乎是固定的，模拟结果会泄露它们。请等本群正在进行的那一局结束。",
            "This scenario's limits hardly vary, so a simulation would give them away. "
            "Wait until this chat's game of it is over.",
        )
