"""The topic's marker says whose words belong to which game, so that other talk costs no read of one."""

import json
from typing import Any

from yuanzhuo.handlers.turn.turn import Turn

AGENT = "negotiation"
CLASS = "class"  # its entry stands beside the games', which go by their slots

Entry = dict[str, Any]


def entries(marker: str | None, now: float) -> dict[str, Entry]:
    found = json.loads(marker or "{}")
    if "phase" in found:  # stored when a topic had one game
        return {"": found}
    return {slot: entry for slot, entry in found.items() if entry["until"] > now}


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
