"""Plain words: a player's move while a game is open, and requests that the router gives to this agent."""

import re

from yuanzhuo.core.figures import find_figures
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Kind, Scenario, Source
from yuanzhuo.domain_agents.negotiation.catalog import strategies_in
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.described import scenario_by_rule
from yuanzhuo.domain_agents.negotiation.plain_words import read
from yuanzhuo.handlers.features.negotiation import (
    conversation,
    drafting,
    interventions,
    lobby,
    playing,
    results,
    scenarios,
    secrecy,
)
from yuanzhuo.handlers.features.negotiation.classes import commands, teacher
from yuanzhuo.handlers.features.negotiation.game import CHOSEN, Game, find_game
from yuanzhuo.handlers.features.negotiation.markers import AGENT, CLASS, Entry, entries, mark, may_be_a_move
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_I_PLAY = (
    r"(?:我们?(?:想|要|来|先)*(?:当|做|是|扮演|演|选)"
    r"|\b(?:i(?:'ll| will| am|'m)?|let me)(?: play| be| take)?|\bas|^play)"
)
_YOU_PLAY = r"(?:你(?:来)?(?:当|做|是|扮演|演)|\byou(?:'re| are| be| play)|role-?play)"
_FILLER = r" ?(?:一?个|the |an? )?(?:强硬的?|温和的?|tough |soft )?"
_GO_ON = re.compile(r"继续|下一[步轮]|然后呢|next|continue|go on")
_PAUSE = re.compile(r"先?暂停(?:一下)?|pause")
_WATCH = re.compile(r"观战|旁观|两个 ?(?:ai|智能体|机器人|agent)|自己谈|\bwatch\b|two (?:agents|ais|bots)")
_DUEL = re.compile(r"两人|对战|two players|each other")
_FOR_THE_SANDBOX = re.compile(
    r"(?:模拟|演练).{0,8}(?:谈判|一[下场局]|次)|沙盘|蒙特卡|复盘|回放|[来开]一局|重开|跑.{1,6}[次遍]"
    r"|simulate\b|debrief|replay|new game|mock negotiation"
)
# From a player at the table, these can mean nothing else.
_BARE_REQUEST = re.compile(
    r"(?:跑|模拟|run|simulate)(?: it)? ?[\d,一二两三五十百千万]{1,9} ?(?:次|遍|times)|复盘(?:一下)?|debrief"
    r"|注入冲击|inject (?:a )?shock|我的底线(?:是多少)?\??|my limits?"
)
_MONTE_CARLO = re.compile(
    r"蒙特卡[洛罗]|概率|可能性|成交率|分布|比较|对比|几轮|monte carlo|deal rate|odds|probabilit|compare"
)
_A_CLASS = re.compile(r"全班|我们班|班上|whole class|(?:my|our) class\b")
_LIMIT = re.compile("底线|底价|limit")
_ANEW = re.compile(r"一[场局]|重新|重开|新的|再来|开始|\b(?:new|another|start|simulate an?|let's)\b")


def _bare(text: str) -> str:
    return normalise(text).strip(" 。.!~吧")


def _side_after(lead: str, text: str, names: list[list[str]], *, whole: bool = False) -> int | None:
    """The side named after `lead`."""
    for side in (SELLER, BUYER):
        pattern = f"{lead}{_FILLER}(?:{'|'.join(map(re.escape, names[side]))})"
        if (re.fullmatch if whole else re.search)(pattern, text):
            return side
    return None


def _names(scenario: Scenario) -> list[list[str]]:
    return [scenario.side_names(side) for side in (SELLER, BUYER)]


def _slot_claiming(incoming: Incoming, marker: str | None) -> str | None:
    """The class, or the game, that these words belong to. The sender's own games come first."""
    if incoming.file or incoming.forwarded_from or not incoming.text.strip():
        return None
    games, quote = entries(marker, incoming.sent_at), incoming.quote
    # A reply to another member is said to a bystander, unless that member is playing.
    listener = (quote.sender.id if quote.sender else "") if quote and not quote.from_panel else None
    exercise = games.pop(CLASS, None)
    if exercise and listener in (None, *exercise["playing"]) and commands.claims(incoming, exercise):
        return CLASS
    order = sorted(
        games,
        key=lambda slot: (incoming.sender.id not in games[slot]["seats"], games[slot]["phase"] == "over"),
    )
    return next(
        (
            slot
            for slot in order
            if listener in (None, *games[slot]["seats"]) and _is_for(incoming, games[slot])
        ),
        None,
    )


def _is_for(incoming: Incoming, entry: Entry) -> bool:
    phase, seats, member = entry["phase"], entry["seats"], incoming.sender.id
    if phase == "play" and member in seats and entry.get("mover", member) == member:
        attentive = incoming.sent_at < entry.get("attentive_until", 0)
        if attentive or may_be_a_move(incoming, Seat(*seats[member])):
            return True
    if len(incoming.text) > 200:
        return False
    text = _bare(incoming.text)
    if phase == "lobby" and _side_after(_I_PLAY, text, entry["names"], whole=True) is not None:
        return True
    seat = seats.get(member)
    if seat is None and phase == "watch" and incoming.sender.admin:
        [seat] = seats.values()
    if seat is None:
        return False
    if phase != "lobby" and _BARE_REQUEST.fullmatch(text):
        return True
    if phase == "over":
        return False
    move = read(incoming.text, Seat(*seat), incoming.addressed).play
    if phase == "lobby":
        return bool(_WATCH.fullmatch(text) or (move and move.kind is Kind.OFFER and not text.isdecimal()))
    return bool(move or (phase == "watch" and _GO_ON.fullmatch(text)))


def claims(incoming: Incoming, marker: str) -> bool:
    return _slot_claiming(incoming, marker) is not None


async def heard(turn: Turn) -> None:
    slot = _slot_claiming(turn.incoming, turn.topic.marker(AGENT)) or ""
    if slot == CLASS:
        await commands.heard(turn)
        return
    CHOSEN[turn], text = slot, _bare(turn.incoming.text)
    if (game := await find_game(turn)) is None:
        mark(turn, slot, None)
    elif _BARE_REQUEST.fullmatch(text) and _LIMIT.search(text):
        await secrecy.offer_limits(turn)
    elif _BARE_REQUEST.fullmatch(text) or (turn.incoming.addressed and is_a_request(text)):
        await request(turn, game, text)
    elif not await act_on(turn, game, turn.incoming.text, turn.incoming.addressed):
        await _no_move(turn)


def is_a_request(text: str) -> bool:
    """Whether these words are for the sandbox, and not for the other side."""
    return bool(_FOR_THE_SANDBOX.search(text) or _BARE_REQUEST.fullmatch(text))


async def _no_move(turn: Turn) -> None:
    if _LIMIT.search(normalise(turn.incoming.text)):
        await secrecy.offer_limits(turn)
        return
    await playing.show_status(
        turn, heading=turn.t("这句话不算一步，局面未变。", "That is not a move, so nothing has changed.")
    )


async def act_on(turn: Turn, game: Game, text: str, addressed: bool) -> bool:
    """Take a seat, make a move or speak to the other side, if that is what `text` does."""
    trace, side, bare = game.trace(), game.side_of(turn.sender.id), _bare(text)
    move = read(text, Seat.of(trace, trace.state.actor if side is None else side), addressed).play
    if not game.begun:
        if (wanted := _side_after(_I_PLAY, bare, _names(game.scenario), whole=True)) is not None:
            await lobby.sit(turn, game, wanted)
        elif _WATCH.fullmatch(bare):
            await lobby.watch(turn, game)
        elif move and move.kind is Kind.OFFER and not game.duel:
            await lobby.sit_and_offer(turn, game, move, text)
        else:
            return False
    elif not game.is_open():
        return False
    elif _GO_ON.fullmatch(bare):
        await playing.next_moves(turn)
    elif side is not None and _PAUSE.fullmatch(bare):
        await playing.pause(turn)
    elif side == trace.state.actor and not (addressed and is_a_request(bare)):
        await conversation.converse(turn, game, text)
    elif move:
        await (interventions.override if game.watched else playing.play)(turn, game, move)
    else:
        return False
    return True


async def perform(turn: Turn, task: Task) -> None:
    game, text = await find_game(turn), normalise(task.text)[:500]
    if turn.incoming.file:
        await drafting.add(turn, "")
    elif not (game and await act_on(turn, game, task.text, turn.incoming.addressed)):
        await request(turn, game, text)


async def request(turn: Turn, game: Game | None, text: str) -> None:
    known = await scenarios.scenarios(turn)
    scenario = _mentioned(known, text)
    runs = next(
        (
            f
            for f in find_figures(text)
            if f.value > 1 and re.match(r" ?(?:次|遍|场|runs|times|negotiations|games)", text[f.end :])
        ),
        None,
    )
    strategies = strategies_in(text)[:2]
    if _A_CLASS.search(text):
        await teacher.open_exercise(turn, scenario.id if scenario else "")
    elif scenario_by_rule(text, turn.lang):
        await drafting.propose(turn, text)
    elif game and re.search(r"分支|branches", text):
        await interventions.compare(turn)
    elif re.search(r"复盘|为什么.*(?:破裂|谈崩)|debrief|\bwhy\b", text):
        await results.debrief(turn)
    elif re.search(r"回放|\breplay\b", text):
        await playing.show_log(turn)
    elif runs or _MONTE_CARLO.search(text):
        side = BUYER if re.search("买方|买家|buyer", text) else SELLER
        study = results.Study(
            scenario.id if scenario else None, runs and int(runs.value), 0, side, strategies
        )
        await results.run_study(turn, study)
    elif re.search(r"(?:哪些|什么|新建|添加|自定义).*场景|scenarios", text):
        await scenarios.show_list(turn)
    elif game and game.is_open() and re.search(r"冲击|中途|突发|shock", text):
        await interventions.shock(turn, "" if _BARE_REQUEST.fullmatch(text) else text)
    elif game and game.is_open() and not (scenario or _ANEW.search(text) or _WATCH.search(text)):
        await _no_move(turn)
    else:
        await _start(turn, game, scenario or known["acquisition"], text, strategies)


def _mentioned(known: dict[str, Scenario], text: str) -> Scenario | None:
    """The one whose names cover most of the text, so 资产收购 beats 收购."""
    score, scenario = max(
        ((sum(len(name) for name in s.names if name in text), s) for s in known.values()),
        key=lambda found: found[0],
    )
    return scenario if score else None


async def _start(
    turn: Turn, game: Game | None, scenario: Scenario, text: str, strategies: tuple[str, ...]
) -> None:
    side, theirs = (_side_after(lead, text, _names(scenario)) for lead in (_I_PLAY, _YOU_PLAY))
    if side is None and theirs is not None:
        side = 1 - theirs
    mode = "watch" if side is None and _WATCH.search(text) else "duel" if _DUEL.search(text) else ""
    wish = lobby.Wish(scenario.id, side, mode, strategies[0] if strategies else "")
    game = game if game and game.starter == turn.sender.id else None
    if game and game.is_open() and any(move.source is Source.PERSON for move in game.trace().moves):
        button = game.button(turn.t("放弃并重开", "Drop it and start anew"), "restart", wish=list(wish))
        ask = turn.t(
            "这里有一局还没谈完，/negotiate 可以回到它。",
            "A game here is unfinished; /negotiate returns to it.",
        )
        turn.say(ask, agent=AGENT, buttons=[button])
        return
    note = turn.t(
        "这一局用的是场景自带的数字。要用你自己的，写 /negotiate add 加上描述。",
        "This game uses the scenario's own figures. For yours, describe them after /negotiate add.",
    )
    await lobby.start(turn, wish._replace(note=note if re.search(r"\d", text) else ""))
