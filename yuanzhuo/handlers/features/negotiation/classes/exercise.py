"""A topic's class exercise as it is stored, and who may do what to it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.negotiation import BUYER, Move, Trace, replay, rule_move
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.scenario import Event
from yuanzhuo.domain_agents.negotiation.trace import Remark, Setup
from yuanzhuo.handlers.features.negotiation.game import IDLE_SECONDS, Player
from yuanzhuo.handlers.features.negotiation.markers import AGENT, ATTENTION_SECONDS, CLASS, Entry, mark
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

MAX_STUDENTS = 100


class Table(BaseModel, defer_build=True):
    """One game of the class. An empty seat is the agent's."""

    players: list[Player | None]
    moves: list[Move] = []
    talk: list[Remark] = []
    proposed: Move | None = None  # by whoever is to move; it waits for their press
    actor: int | None = None  # whose move it is; None once the game is over
    absent: Player | None = None  # whose seat the agent has taken over
    active_at: float = 0.0  # of its last move, or of the last words that were meant for it

    @property
    def mover(self) -> Player | None:
        return None if self.actor is None else self.players[self.actor]

    def advance(self, trace: Trace, now: float) -> Trace:
        """Keeps `trace`, and the agent's answer to it."""
        while not trace.state.end and not self.players[trace.state.actor]:
            trace = trace.play(rule_move(trace))
        self.moves, self.proposed, self.active_at = trace.moves, None, now
        self.actor = None if trace.state.end else trace.state.actor
        return trace


class Exercise(BaseModel, defer_build=True):
    id: str
    teacher: str
    lang: Lang
    setup: Setup  # one for all the games
    paired: bool = True  # or else everyone plays the agent
    side: int = BUYER  # that of a student who plays the agent
    students: list[Player] = []
    tables: list[Table] = []
    shocks: list[Event] = []
    begun: bool = False
    closed: bool = False  # the limits are out, so nothing more is played
    news: list[str] = []  # for the next bulletin
    posted_at: float = 0.0
    changed_at: float = 0.0

    def trace(self, table: Table) -> Trace:
        return replay(self.setup, table.moves)

    def seat(self, member: str) -> tuple[Table, int] | None:
        seats = ((table, side, player) for table in self.tables for side, player in enumerate(table.players))
        return next(((table, side) for table, side, player in seats if player and player.id == member), None)

    def has(self, member: str) -> bool:
        return any(student.id == member for student in self.students)

    def open_table(self, now: float, *players: Player) -> None:
        """For a pair, or for one student and the agent. A late game meets the shocks so far."""
        seats: list[Player | None] = [*players]
        if len(players) == 1:
            # A student who comes back has seen one side's limit, and must not face it.
            left = (t.players.index(None) for t in self.tables if t.absent and t.absent.id == players[0].id)
            seats.insert(1 - next(left, self.side), None)
        table, trace = Table(players=seats), Trace(self.setup)
        for event in self.shocks:
            trace = trace if trace.state.end else trace.shock(event)
        table.advance(trace, now)
        self.tables.append(table)

    def button(self, label: str, action: str, **data: Any) -> Button:
        """The whole class shares it, and it works until the exercise is replaced."""
        return Button(label, f"{AGENT}.class_{action}", data | {"exercise": self.id}, once=False)


EXERCISES = Shelf("negotiation_class", Exercise)


async def find_exercise(turn: Turn) -> Exercise | None:
    return await turn.records.get(EXERCISES, turn.key.topic)


def is_live(turn: Turn, exercise: Exercise) -> bool:
    return not exercise.closed and turn.now - exercise.changed_at < IDLE_SECONDS


async def pressed_exercise(turn: Turn, data: Mapping[str, Any]) -> Exercise:
    exercise = await find_exercise(turn)
    if exercise is None or exercise.id != data["exercise"]:
        raise UserError("这个按钮属于以前的练习。", "This button belongs to an earlier exercise.")
    return exercise


def require_open(exercise: Exercise) -> None:
    if exercise.closed:
        raise UserError("这次练习已经结束。", "This exercise is over.")


async def require_teacher(turn: Turn, exercise: Exercise) -> None:
    if turn.sender.id != exercise.teacher and not await turn.rights.is_admin():
        raise UserError(
            "只有教师（开这次练习的人或本群管理员）可以这样做。",
            "Only the teacher (whoever opened the exercise, or an admin) can do that.",
        )


def save(turn: Turn, exercise: Exercise) -> None:
    exercise.changed_at = turn.now
    turn.records.put(EXERCISES, turn.key.topic, exercise)
    playing = {
        player.id: (side, table.active_at + ATTENTION_SECONDS)
        for table in exercise.tables
        for side, player in enumerate(table.players)
        if player and table.actor is not None
    }
    # One seat stands for every table's. It only tells whether words may be a move.
    seat = Seat.of(Trace(exercise.setup), BUYER)
    entry: Entry = {"playing": playing, "seat": seat._replace(last=round((seat.low + seat.high) / 2))}
    entry["starter"] = None if exercise.begun else exercise.teacher
    mark(turn, CLASS, None if exercise.closed else entry, IDLE_SECONDS)
