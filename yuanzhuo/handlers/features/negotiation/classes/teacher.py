"""What the teacher does: open an exercise, start it, follow it, shock it and end it."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from yuanzhuo.core import offload
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER
from yuanzhuo.domain_agents.negotiation.scenario import Event
from yuanzhuo.handlers.features.negotiation import debriefs, lobby, scenarios, shocks
from yuanzhuo.handlers.features.negotiation.classes import bulletin, outcomes
from yuanzhuo.handlers.features.negotiation.classes.exercise import (
    Exercise,
    find_exercise,
    is_live,
    pressed_exercise,
    require_open,
    require_teacher,
    save,
)
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn

_AGAINST_THE_AGENT = ("agent", "solo", "智能体", "人机")
_IN_PAIRS = ("pairs", "配对", "两两")


async def open_exercise(turn: Turn, args: str) -> None:
    if turn.incoming.private:
        raise UserError("全班练习要在群里开。", "A class exercise needs a group.")
    if (old := await find_exercise(turn)) and is_live(turn, old):
        await require_teacher(turn, old)
        if old.students:
            raise UserError(
                "这里已有一次练习。先用 /negotiate class stop 结束它。",
                "An exercise is open here. End it first: /negotiate class stop",
            )
    words = scenarios.words_of(args)
    rest = " ".join(word for word in words if word not in _AGAINST_THE_AGENT + _IN_PAIRS)
    wish = await lobby.understood_wish(turn, rest, default="classroom")
    if wish.model or wish.mode == "watch":
        raise UserError("全班练习不能用 model 或观战。", "A class cannot use `model` or `watch`.")
    scenario, priced = await scenarios.scenario_named(turn, wish.scenario)
    for side in (SELLER, BUYER) if wish.rival else ():
        scenario = scenario.playing(side, await scenarios.strategy_named(turn, scenario, wish.rival, side))
    exercise = Exercise(
        id=secrets.token_hex(6),
        teacher=turn.sender.id,
        lang=turn.lang,
        setup=engine.new_trace(scenario, secrets.randbits(52), reciprocal=True).setup,
        paired=not any(word in _AGAINST_THE_AGENT for word in words),
        side=BUYER if wish.side is None else wish.side,
    )
    how = (
        turn.t(
            "大家随机两两对谈，落单的和智能体谈。",
            "You will be paired at random, and an odd one out plays the agent.",
        )
        if exercise.paired
        else turn.t("每个人各自和智能体谈。", "Each of you will play the agent.")
    )
    ask = turn.t(
        "点“加入”或说“加入”。人齐后教师点“开始”。",
        ' Press Join, or say "join". The teacher then presses Start.',
    )
    lines = filter(None, (scenarios.introduction(turn, scenario), priced, wish.note, how + ask))
    bulletin.announce(turn, exercise, *lines, at_once=True)


async def start(turn: Turn, exercise: Exercise, _: str = "") -> None:
    await require_teacher(turn, exercise)
    require_open(exercise)
    if exercise.begun:
        raise UserError("练习已经开始了。", "The exercise has already started.")
    if not exercise.students:
        raise UserError("还没有人加入。", "Nobody has joined yet.")
    students, size = [*exercise.students], 2 if exercise.paired else 1
    secrets.SystemRandom().shuffle(students)
    for first in range(0, len(students), size):
        exercise.open_table(turn.now, *students[first : first + size])
    exercise.begun, exercise.news, lang = True, [], exercise.lang
    first_side = exercise.setup.scenario.parties[engine.Trace(exercise.setup).state.actor].name.of(lang)
    guide = lang.pick(
        f"开始！{first_side}先走。“我的简报”有你的底线，“我的局面”有对方的报价，都只有你能看到。"
        "走棋可以点按钮再点“确认”，别的桌看不到；也可以直接说“我出90”，但全群都看得到。",
        f"Begin! {first_side} moves first. My brief has your limit and My game their offer, "
        "for your eyes only. "
        'To move unseen, press a move and then Confirm. You can also say "I offer 90", which everyone sees.',
    )
    casts = (bulletin.cast(exercise, table, lang) for table in exercise.tables)
    bulletin.announce(turn, exercise, guide, *casts, at_once=True)


async def progress(turn: Turn, exercise: Exercise, _: str = "") -> None:
    """Who is waited for, and no price."""
    require_open(exercise)
    lang, lines = exercise.lang, []
    for table in exercise.tables:
        if mover := table.mover:
            name, state = bulletin.table_name(exercise, table, lang), exercise.trace(table).state
            clock = f"{state.round}/{state.rounds}"
            lines.append(
                lang.pick(
                    f"{name}：第 {clock} 轮，等 {mover.name}", f"{name}: round {clock}, {mover.name} to move"
                )
            )
    if not exercise.begun:
        lines.append(lang.join(student.name for student in exercise.students))
    if any(table.mover and all(table.players) for table in exercise.tables):
        lines.append(
            lang.pick(
                "有人缺席，教师可以写 /negotiate class replace 桌号，让智能体接手。",
                "If someone is absent, the teacher can write /negotiate class replace TABLE.",
            )
        )
    bulletin.announce(turn, exercise, *(lines or [""]), at_once=turn.sender.id == exercise.teacher)


async def hand_to_the_agent(turn: Turn, exercise: Exercise, args: str) -> None:
    """At each table named, the agent takes the seat of the student who is being waited for."""
    await _running(turn, exercise)
    waiting = {str(n): t for n, t in enumerate(exercise.tables, 1) if t.mover and all(t.players)}
    numbers = dict.fromkeys(re.findall(r"[^\s,、#号桌]+", normalise(args)))
    if not numbers or not numbers.keys() <= waiting.keys():
        listed = turn.lang.join(waiting) or turn.t("无", "none")
        raise UserError(
            f"请写桌号，如 /negotiate class replace 3。还在谈的两人桌：{listed}。",
            f"Give table numbers, as in /negotiate class replace 3. Pairs still playing: {listed}.",
        )
    lang, lines = exercise.lang, []
    for table in (waiting[number] for number in numbers):
        trace = exercise.trace(table)
        table.absent, table.players[trace.state.actor] = table.mover, None
        table.advance(trace, turn.now)
        who = table.absent.name if table.absent else ""
        told = lang.pick(
            f"智能体接替 {who}。{who} 回来后可以说“加入”，另开一桌。",
            f'The agent takes over from {who}, who can say "join" for a new game. ',
        )
        lines.append(told + bulletin.next_up(exercise, table))
    bulletin.announce(turn, exercise, *lines, at_once=True)


async def _running(turn: Turn, exercise: Exercise) -> engine.Trace:
    """One of the open games."""
    await require_teacher(turn, exercise)
    require_open(exercise)
    if (table := next((table for table in exercise.tables if table.mover), None)) is None:
        raise UserError("现在没有正在进行的对局。", "No game is under way.")
    return exercise.trace(table)


async def shock(turn: Turn, exercise: Exercise, words: str = "") -> None:
    await _running(turn, exercise)
    if event := shocks.named(exercise.setup.scenario, words):
        await _shock_all(turn, exercise, event)
        return

    def button(label: str, event: Event) -> Button:
        shared = exercise.button(label, "shock", event=event.model_dump(mode="json"))
        return replace(shared, once=True, group="shock")

    await shocks.ask_which(turn, engine.Trace(exercise.setup), words, button)


async def shock_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _shock_all(turn, await pressed_exercise(turn, data), Event.model_validate(data["event"]))


async def _shock_all(turn: Turn, exercise: Exercise, event: Event) -> None:
    await _running(turn, exercise)
    for table in exercise.tables:
        if table.mover:
            table.advance(exercise.trace(table).shock(event), turn.now)
    exercise.shocks.append(event)
    lang, step = exercise.lang, engine.Trace(exercise.setup).shock(event).steps[-1]
    name, effect = event.name.of(lang), engine.explain(exercise.setup.scenario, step, lang)
    told = lang.pick(f"⚡ 冲击：{name}（{effect}）。", f"⚡ Shock: {name} ({effect}).")
    if step.after.shifts != step.before.shifts:
        told += lang.pick(
            "此前的报价作废，请重看“我的简报”。", " Earlier offers are void. Look at My brief again."
        )
    exercise.news.insert(0, told)
    bulletin.announce(turn, exercise, at_once=True)


async def stop(turn: Turn, exercise: Exercise, _: str = "") -> None:
    await require_teacher(turn, exercise)
    exercise.closed, exercise.news = True, []
    save(turn, exercise)
    if not exercise.begun:
        turn.say(turn.t("练习已取消。", "The exercise is cancelled."), agent=AGENT)
        return
    async with turn.replies.working():
        ranking, files = await offload.in_process(outcomes.results, exercise, turn.lang)
    more = turn.t(
        "/negotiate class debrief 桌号 可以细看一桌。", "/negotiate class debrief TABLE looks at one game."
    )
    turn.say(f"{bulletin.headline(exercise, turn.lang)}\n{ranking}\n{more}", agent=AGENT, files=files)


async def results(turn: Turn, exercise: Exercise, _: str = "") -> None:
    await require_teacher(turn, exercise)
    if not exercise.closed and (not exercise.begun or any(table.mover for table in exercise.tables)):
        raise UserError(
            "结果会公开底线，要等各桌谈完。/negotiate class stop 可以现在结束。",
            "The results show the limits, so they wait for every game. "
            "/negotiate class stop ends them all now.",
        )
    await stop(turn, exercise)


async def debrief(turn: Turn, exercise: Exercise, args: str = "") -> None:
    if not exercise.closed:
        await results(turn, exercise)
        return
    number, seat = normalise(args).strip(" #号桌"), exercise.seat(turn.sender.id)
    numbered = {str(n): table for n, table in enumerate(exercise.tables, 1)}
    table = numbered.get(number) if number or not seat else seat[0]
    if table is None or table.mover:
        raise UserError(
            "请写一个已谈完的桌号，如 /negotiate class debrief 1。",
            "Give the number of a finished game: /negotiate class debrief 1",
        )
    await debriefs.tell(turn, exercise.trace(table), [n for n in (SELLER, BUYER) if table.players[n]])
