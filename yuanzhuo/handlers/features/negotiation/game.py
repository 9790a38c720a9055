"""A topic's games as they are stored, and who may do what to them."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, Move, Scenario, Trace, replay
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.trace import Remark, Setup
from yuanzhuo.handlers.features.negotiation.markers import AGENT, ATTENTION_SECONDS, Entry, mark
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

# After this long without a move, a player's "95" is only a number again, and the slot is anyone's.
IDLE_SECONDS = 12 * 3600
LOBBY_SECONDS = 1800


class Player(BaseModel):
    id: str
    name: str


class Game(BaseModel, defer_build=True):
    id: str
    starter: str
    setup: Setup
    branches: list[list[Move]] = [[]]
    current: int = 0
    players: list[Player | None] = [None, None]
    begun: bool = False
    duel: bool = False  # waits for two members
    stopped: bool = False
    revealed: bool = False  # a debrief or an export has shown the limits
    rival: str = ""  # the strategy that the agents play
    model_sides: list[int] = []
    model_speaks: bool = True
    model_explains: bool = False
    version: int = 0  # counts changes, so that a button knows when it is stale
    changed_at: float = 0.0
    slot: str = ""  # tells apart the games of one topic
    talk: list[Remark] = []  # what has been said since the last move

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def watched(self) -> bool:
        return not any(self.players)

    def trace(self, branch: int | None = None) -> Trace:
        return replay(self.setup, self.branches[self.current if branch is None else branch])

    def is_open(self) -> bool:
        return self.begun and not self.stopped and not self.trace().state.end

    def in_use(self, now: float) -> bool:
        awaited = not self.begun and not self.watched
        return (self.is_open() or awaited) and now - self.changed_at < IDLE_SECONDS

    def side_of(self, member: str) -> int | None:
        return next(
            (side for side, player in enumerate(self.players) if player and player.id == member), None
        )

    def button(self, label: str, action: str, only_for: str | None = None, **data: Any) -> Button:
        """A button that works until the game next changes."""
        data |= {"game": self.id, "version": self.version}
        return Button(label, f"{AGENT}.{action}", data, once=False, only_for=only_for)

    def lasting_button(self, label: str, action: str, only_for: str | None = None, **data: Any) -> Button:
        return Button(label, f"{AGENT}.{action}", data | {"game": self.id}, once=False, only_for=only_for)


GAMES = Shelf("negotiation_game", Game)
REPLACED = Shelf("negotiation_replaced", Game)  # the one before, so that starting anew can be undone


# The slot of the game whose button a turn pressed, or whose player's words it is.
CHOSEN: WeakKeyDictionary[Turn, str] = WeakKeyDictionary()


async def games_here(turn: Turn) -> list[Game]:
    first, others = (
        await turn.records.get(GAMES, turn.key.topic),
        await turn.records.all(GAMES, f"{turn.key.topic}#"),
    )
    return [*filter(None, [first]), *others.values()]


async def find_game(turn: Turn) -> Game | None:
    """The game that the turn is about: the chosen one, or the sender's own, or else the latest."""
    if turn in CHOSEN:
        return await turn.records.get(GAMES, turn.key.topic + CHOSEN[turn])

    def nearness(game: Game) -> tuple[bool, bool, float]:
        own = game.starter == turn.sender.id or game.side_of(turn.sender.id) is not None
        return own, game.in_use(turn.now), game.changed_at

    return max(await games_here(turn), key=nearness, default=None)


async def begun_game(turn: Turn) -> Game:
    game = await find_game(turn)
    if game and not game.begun:
        raise UserError(
            "这一局还在等人入座，请先用按钮选一方。", "This game is waiting for players: choose a side."
        )
    if game is None:
        raise UserError(
            "这里还没有开局。用 /negotiate 开一局。", "No game has begun here. Start one: /negotiate"
        )
    return game


async def open_game(turn: Turn) -> Game:
    game = await begun_game(turn)
    if not game.is_open():
        raise UserError(
            "这一局已经结束。/negotiate rewind 可以回退，/negotiate 再开一局。",
            "This game is over. /negotiate rewind goes back, and /negotiate starts another.",
        )
    return game


async def pressed_game(turn: Turn, data: Mapping[str, Any]) -> Game:
    game = next((game for game in await games_here(turn) if game.id == data["game"]), None)
    if game is None or game.version != data.get("version", game.version):
        raise UserError(
            "这个按钮已过时，局面已经变了。/negotiate 看现在的局面。",
            "This button is out of date: the game has moved on. /negotiate shows where it stands.",
        )
    CHOSEN[turn] = game.slot
    return game


async def require_teacher(turn: Turn, game: Game) -> None:
    if turn.sender.id != game.starter and not await turn.rights.is_admin():
        raise UserError(
            "只有教师（开局的人或本群管理员）可以这样做。",
            "Only the teacher (whoever started the game, or an admin) can do that.",
        )


def require_impartial(turn: Turn, game: Game) -> None:
    """Moving for one's opponent would bind them, and each refusal would narrow down their limit."""
    if all(game.players) and game.side_of(turn.sender.id) is not None:
        raise UserError(
            "你是对战的一方，不能替对手走。请不在局中的教师或管理员来做。",
            "You are one of the two players, so you cannot move for the other. "
            "A teacher or an admin who is not playing can.",
        )


def save(turn: Turn, game: Game, trace: Trace | None = None) -> None:
    """Store a change, which makes all earlier buttons stale."""
    if trace:
        game.branches[game.current] = trace.moves
    game.version += 1
    game.changed_at = turn.now
    store(turn, game)
    listen(turn, game)


def store(turn: Turn, game: Game) -> None:
    turn.records.put(GAMES, turn.key.topic + game.slot, game)


def listen(turn: Turn, game: Game, attention: float = ATTENTION_SECONDS) -> None:
    if game.stopped:
        mark(turn, game.slot, None)
        return
    trace = game.trace()
    state, mover = trace.state, game.players[trace.state.actor]
    sides = {player.id: side for side in (SELLER, BUYER) if (player := game.players[side])}
    seats = {who: Seat.of(trace, side) for who, side in (sides or {game.starter: state.actor}).items()}
    phase = "over" if state.end else "lobby" if not game.begun else "watch" if game.watched else "play"
    names = [game.scenario.side_names(side) for side in (SELLER, BUYER)]
    entry: Entry = {"phase": phase, "seats": seats, "names": names, "mover": mover and mover.id}
    entry["attentive_until"] = turn.now + attention
    mark(turn, game.slot, entry, LOBBY_SECONDS if phase in ("lobby", "over") else IDLE_SECONDS)
