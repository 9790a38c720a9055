"""How a player's words are read with no model, on 100 model-written and model-labelled wordings.

Each is said by the buyer, whose last offer is 70, to a seller who asks 110. A label is a price, a kind of
move, or null for words that make no move. Half are kept from tuning, and are never printed.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.negotiation import report
from tests.support.group import Group
from tests.support.negotiations import stored_game

SCENARIO = b"""id: machine
name: machine
unit: "\\u4e07\\u5143"
rules: {low: 40, high: 160, rounds: 10}
seller: {name: seller, limit: 80, opening: 130}
buyer: {name: buyer, limit: 125, opening: 60}
"""


def label(kind, price, leaves):
    return "LEAVE" if leaves else kind if price is None else price


async def outcome(group, topic, wording):
    """Through the whole panel, unaddressed."""
    await group.send("/negotiate machine watch", topic=topic)
    await stored_game(group, topic, (130, 70, 110))
    await group.send("/negotiate", topic=topic)
    said = await group.send(wording["text"], topic=topic)
    if made := (await stored_game(group, topic)).trace().moves[3:]:
        return (
            "played" if label(made[0].kind, made[0].price, made[0].leaves) == wording["move"] else "misplayed"
        )
    if said.agents != ["negotiation"] or not said.buttons:
        return "lost"
    offered = [button.data for button in said.replies[0].buttons if button.action == "negotiation.move"]
    meant = [label(data["kind"], data["price"], data.get("leaves")) for data in offered]
    return "asked" if wording["move"] in (None, *meant) else "asked, with no button for it"


async def measure(wordings, folder):
    async with Group(data_dir=folder) as group:
        await group.send("/negotiate add", file=("machine.yaml", SCENARIO))
        return [await outcome(group, str(n), wording) for n, wording in enumerate(wordings, 1)]


def main():
    lines = (
        (Path(__file__).parent / "wordings" / "negotiation.jsonl").read_text(encoding="utf-8").splitlines()
    )
    wordings = [json.loads(line) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        outcomes = list(zip(wordings, asyncio.run(measure(wordings, folder)), strict=True))
    results = []
    for held_out, name in ((False, "tuning half"), (True, "held-out half")):
        counts = Counter(found for wording, found in outcomes if wording["held_out"] is held_out)
        moves = Counter(found for w, found in outcomes if w["held_out"] is held_out and w["move"] is not None)
        print(f"{name}: {dict(counts)}; of the {moves.total()} that mean a move, {moves['played']} played")
        right = 1 - (counts["misplayed"] + counts["lost"]) / counts.total()
        results.append(report(f"{name}: {right:.0%} played rightly or asked about", "95%", right >= 0.95))
        results.append(report(f"{name}: {counts['misplayed']} misplayed", "0", not counts["misplayed"]))
    for wording, found in outcomes:
        if not wording["held_out"] and found not in ("played", "asked"):
            print(f"  {found}: {wording['text']}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
