"""/negotiate: the negotiation sandbox in a chat."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.features.negotiation import (
    drafting,
    interventions,
    lobby,
    playing,
    results,
    scenarios,
    secrecy,
    talk,
)
from yuanzhuo.handlers.features.negotiation.classes import bulletin
from yuanzhuo.handlers.features.negotiation.classes import commands as classes
from yuanzhuo.handlers.features.negotiation.game import find_game, pressed_game
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.feature import Command, Feature, Listener
from yuanzhuo.handlers.turn.turn import Turn

Handler = Callable[[Turn, str], Awaitable[None]]
Action = Callable[[Turn, Mapping[str, Any]], Awaitable[None]]

_USAGE = Text(
    """/negotiate [场景] [买方|卖方|观战|对战] [对手策略] [model] — 开一局；已有一局时显示局面
走棋：点按钮，或说 坚持报价50、接受、拒绝、对赌、施压（也可以写在 /negotiate 后面）
list 场景和策略 · log 全部过程 · limits 我的底线 · branch 分支列表 · compare [1 2] 比较分支
debrief 复盘 · export 导出记录 · previous 回到上一局 · pause 先放着
simulate [场景] [次数] [卖方|买方] [策略 [策略]] [seed 7] — 蒙特卡洛，最多 100,000 次
template 场景模板 · add 描述、YAML 或文件：添加场景 · fit [名称] 对话或文件：拟合对手 · remove 名称
教师（开局的人或管理员）：
next · finish · inject [一方] 坚持报价50 · shock [名称或描述] · rewind [步数] · branch 2 · stop
policy [卖方|买方] model|rule · wording [speak|explain] model|template
全班：class [场景] [agent] 开一次练习 · join 加入 · class start|progress|replace 桌号|shock|stop|results""",
    """/negotiate [scenario] [buyer|seller|watch|duel] [counterpart] [model] — start, or show the open game
To move, press a button or say: I offer 90, accept, reject, earnout, threaten (or put it after /negotiate)
list · log · limits · branch · compare [1 2] · debrief · export · previous · pause
simulate [scenario] [runs] [seller|buyer] [strategy [strategy]] [seed 7] — at most 100,000 runs
template · add (a description, YAML or a file) · fit [name] (a dialogue or a file) · remove NAME
The teacher (whoever started, or an admin):
next · finish · inject [side] offer 50 · shock [name or description] · rewind [move] · branch 2 · stop
policy [seller|buyer] model|rule · wording [speak|explain] model|template
A class: class [scenario] [agent] · join · class start|progress|replace TABLE|shock|stop|results""",
)


async def _help(turn: Turn, _: str) -> None:
    turn.say(_USAGE.of(turn.lang), agent=AGENT)


async def _start(turn: Turn, args: str) -> None:
    await lobby.start(turn, await lobby.understood_wish(turn, args))


async def _class(turn: Turn, args: str) -> None:
    """`class` is also short for the scenario `classroom`, where the words can only mean one game."""
    wish = await lobby.wish_in(turn, args, default="classroom")
    if (
        not isinstance(wish, str)
        and wish.scenario == "classroom"
        and (turn.incoming.private or wish.side is not None or wish.mode or wish.model)
    ):
        await lobby.start(turn, wish)
    else:
        await classes.command(turn, args)


_SUBCOMMANDS: dict[str, Handler] = {
    name: handler
    for names, handler in (
        ("help 帮助", _help),
        ("new start 开局", _start),
        ("class", _class),
        ("全班 班级 开课", classes.command),
        ("join 加入", classes.join),
        ("previous 上一局", lobby.previous),
        ("list scenarios 场景", scenarios.show_list),
        ("template 模板", scenarios.send_template),
        ("add 添加", drafting.add),
        ("fit 拟合", drafting.fit),
        ("remove 删除", scenarios.remove),
        ("status 局面", playing.show_status),
        ("pause 暂停", playing.pause),
        ("log replay 回放", playing.show_log),
        ("limits 底线", secrecy.offer_limits),
        ("next 继续", playing.next_moves),
        ("finish 谈完", playing.finish),
        ("inject 注入", interventions.inject),
        ("shock 冲击", interventions.shock),
        ("rewind 回退", interventions.rewind),
        ("branch branches 分支", interventions.branch),
        ("compare 比较", interventions.compare),
        ("policy", interventions.policy),
        ("wording", interventions.wording),
        ("stop 停止 结束", interventions.stop),
        ("debrief 复盘", results.debrief),
        ("export 导出", results.export),
        ("simulate montecarlo 模拟 蒙特卡洛", results.simulate),
    )
    for name in names.split()
}


async def negotiate(turn: Turn, args: str) -> None:
    word, rest = split_word(re.sub(r"^([一-鿿]+)(?=\d)", r"\1 ", args))  # 回退2 needs no space
    handler = _SUBCOMMANDS.get(normalise(word))
    if not turn.incoming.file and await classes.takes(turn, args, is_subcommand=handler is not None):
        return
    if handler:
        await handler(turn, rest)
    elif turn.incoming.file or drafting.is_yaml(args):
        await drafting.add(turn, args)
    elif not args:
        await lobby.show_or_start(turn, await find_game(turn))
    else:
        await _other_words(turn, args)


async def _other_words(turn: Turn, args: str) -> None:
    game, is_a_wish = await find_game(turn), not isinstance(await lobby.wish_in(turn, args), str)
    if game and not (game.begun and is_a_wish) and await talk.act_on(turn, game, args, addressed=True):
        return
    # A sentence is a request like any other; a stray word or two is more likely a slip.
    word, _ = split_word(args)
    if not is_a_wish and (len(args.split()) > 4 or (len(word) > 5 and not word.isascii())):
        await talk.request(turn, game, normalise(args)[:500])
    else:
        await _start(turn, args)


def _as_button(handler: Handler) -> Action:
    async def pressed(turn: Turn, data: Mapping[str, Any]) -> None:
        await pressed_game(turn, data)
        await handler(turn, data.get("args", ""))

    return pressed


_ACTIONS: dict[str, Action] = {
    **{
        name: _as_button(_SUBCOMMANDS[name])
        for name in ("next", "finish", "rewind", "compare", "debrief", "export", "pause")
    },
    "sit": lobby.sit_pressed,
    "watch": lobby.watch_pressed,
    "duel": lobby.duel_pressed,
    "scenario": lobby.scenario_pressed,
    "restart": lobby.restart_pressed,
    "move": playing.move_pressed,
    "inject": interventions.inject_pressed,
    "limits": secrecy.limits_pressed,
    "shock": interventions.shock_pressed,
    "keep": drafting.keep_pressed,
    **classes.ACTIONS,
}

FEATURE = Feature(
    commands=(
        Command(
            "negotiate",
            Text("谈判沙盘：对练、复盘、模拟", "Rehearse, debrief and simulate a negotiation"),
            negotiate,
            _USAGE,
            agent=AGENT,
        ),
    ),
    actions={f"{AGENT}.{name}": action for name, action in _ACTIONS.items()},
    performers={AGENT: talk.perform},
    listeners=(Listener(AGENT, AGENT, talk.claims, talk.heard),),
    timers={bulletin.TIMER: bulletin.wake},
    urgent_timers=frozenset({bulletin.TIMER}),
)
FEATURES = (FEATURE,)
