"""What the group sees of a class. A group takes few messages a minute, so news is gathered into bulletins."""

from yuanzhuo.core.language import Lang, Text, shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.negotiation import Kind
from yuanzhuo.handlers.features.negotiation.classes.exercise import Exercise, Table, find_exercise, save
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn

TIMER = "negotiation.bulletin"
GAP_SECONDS = 5  # twelve a minute, which leaves room under Telegram's twenty for the teacher
_CHARACTERS = 3000
QUICK_MOVES = {
    "concede": Text("让一步", "Concede"),
    "halfway": Text("折中", "Meet halfway"),
    "hold": Text("坚持", "Hold"),
    "accept": Text("接受", "Accept"),
    "leave": Text("离席", "Walk out"),
}


def table_name(exercise: Exercise, table: Table, lang: Lang) -> str:
    number = next(n for n, each in enumerate(exercise.tables, 1) if each is table)
    return lang.pick(f"{number} 号桌", f"Table {number}")


def cast(exercise: Exercise, table: Table, lang: Lang) -> str:
    seats = zip(exercise.setup.scenario.parties, table.players, strict=True)
    names = (
        f"{party.name.of(lang)} {shorten(player.name, 20) if player else lang.pick('智能体', 'agent')}"
        for party, player in seats
    )
    return table_name(exercise, table, lang) + lang.pick("：", ": ") + " / ".join(names)


def next_up(exercise: Exercise, table: Table) -> str:
    lang, name = exercise.lang, table_name(exercise, table, exercise.lang)
    if mover := table.mover:
        return lang.pick(f"{name}：轮到 {mover.name}。", f"{name}: {mover.name} to move.")
    if table.moves[-1].kind is Kind.ACCEPT:
        return lang.pick(f"{name}：成交。", f"{name}: a deal.")
    return lang.pick(f"{name}：没有谈成。", f"{name}: no deal.")


def buttons(exercise: Exercise) -> list[Button]:
    lang, t = exercise.lang, exercise.lang.pick
    join = exercise.button(t("加入", "Join"), "join")
    if not exercise.begun:
        return [join, exercise.button(t("开始", "Start"), "start")]
    if all(table.actor is None for table in exercise.tables):
        return [exercise.button(t("公布结果", "Show the results"), "results"), join]
    scenario = exercise.setup.scenario
    private = [
        exercise.button(t("我的简报", "My brief"), "brief"),
        exercise.button(t("我的局面", "My game"), "game"),
    ]
    if any(party.secret for party in scenario.parties):
        private.append(exercise.button(t("我的背景", "My background"), "secret"))
    moves = [exercise.button(label.of(lang), "propose", how=how) for how, label in QUICK_MOVES.items()]
    return [*private, *moves, exercise.button(t("确认", "Confirm"), "confirm")]


def headline(exercise: Exercise, lang: Lang) -> str:
    name, count = exercise.setup.scenario.name.of(lang), len(exercise.students)
    if not exercise.begun:
        return lang.pick(
            f"全班练习 · {name} · 已有 {count} 人加入", f"Class exercise · {name} · {count} joined"
        )
    over = [table for table in exercise.tables if table.actor is None]
    deals, games = sum(table.moves[-1].kind is Kind.ACCEPT for table in over), len(exercise.tables)
    return lang.pick(
        f"全班练习 · {name} · {games} 桌中 {len(over)} 桌已结束，{deals} 桌成交",
        f"Class exercise · {name} · {len(over)} of {games} games over, {deals} with a deal",
    )


def announce(turn: Turn, exercise: Exercise, *lines: str, at_once: bool = False) -> None:
    """Saves the exercise. Its news goes out now if the group has had a pause, and else with the next."""
    exercise.news = [*(line for line in exercise.news if line not in lines), *lines]
    wait = exercise.posted_at + GAP_SECONDS - turn.now if turn.replies.rationed and not at_once else 0
    if exercise.news and wait <= 0:
        _post(turn, exercise)
        wait = GAP_SECONDS
    turn.topic.schedule(TIMER, wait if exercise.news else None)
    save(turn, exercise)


def _post(turn: Turn, exercise: Exercise) -> None:
    lines = [exercise.news.pop(0)]
    while exercise.news and (
        not turn.replies.rationed or sum(map(len, lines)) + len(exercise.news[0]) < _CHARACTERS
    ):
        lines.append(exercise.news.pop(0))
    exercise.posted_at = turn.now
    text = "\n".join([headline(exercise, exercise.lang), *lines]).strip()
    turn.say(text, agent=AGENT, buttons=buttons(exercise))


async def wake(turn: Turn) -> None:
    if (exercise := await find_exercise(turn)) and not exercise.closed:
        turn.lang = exercise.lang
        announce(turn, exercise, at_once=True)
