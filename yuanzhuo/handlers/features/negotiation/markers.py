"""The topic's marker says whose words belong to which game, so that other talk costs no read of one."""

import json
from typing import Any

from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.negotiation.clauses import Seat
from yuanzhuo.domain_agents.negotiation.plain_words import read
from yuanzhuo.handlers.turn.turn import Turn

AGENT = "negotiation"
CLASS = "class"  # its entry stands beside the games', which go by their slots

# For this long after a move, all that a player says belongs to the game. They may have wandered off since.
ATTENTION_SECONDS = 30 * 60

Entry = dict[str, Any]


def entries(marker: str | None, now: float) -> dict[str, Entry]:
    found = json.loads(marker or "{}")
    if "phase" in found:  # stored when a topic had one game
        return {"": found}
    return {slot: entry for slot, entry in found.items() if entry["until"] > now}


def may_be_a_move(incoming: Incoming, seat: Seat) -> bool:
    """What still reaches a game that has been left alone: a plain move, or a few words about one price."""
    reading = read(incoming.text[:200], seat, incoming.addressed)
    prices = [guess for guess in reading.guesses if guess.price is not None]
    return bool(reading.play) or (len(prices) == 1 and len(incoming.text.encode()) <= 40)


def mark(turn: Turn, slot: str, entry: Entry | None, seconds: float = 0) -> None:
    """None takes the slot's entry away."""
    kept = entries(turn.topic.marker(AGENT), turn.now)
    kept.pop(slot, None)
    kept = {name: {"until": turn.now + 3600} | other for name, other in kept.items()}
    if entry is not None:
        kept[slot] = entry | {"until": turn.now + seconds}
    if kept:
        last = max(each["until"] for each in kept.values())
        turn.topic.listen(AGENT, json.dumps(kept, ensure_ascii=False), last - turn.now)
    else:
        turn.topic.stop_listening(AGENT)
