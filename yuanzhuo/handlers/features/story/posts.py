"""How the room's messages look, and how a topic attends to its story."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story.ledger import Change, Ledger
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.handlers.features.story.store import AGENT, Desk
from yuanzhuo.handlers.turn.turn import Turn

TIMER = LISTENER = "story"
VOTE, FORK, NEXT, ADD = "story.vote", "story.fork", "story.next", "story.add"
OPEN, SEED, SPIN_OFF = "story.open", "story.seed", "story.spin_off"
VERDICT, DEATH, COMMENT = "story.verdict", "story.death", "story.comment"
PLACE = re.compile(r"B\d+ · #\d+")  # in the first lines of every message about one segment
_TAG = re.compile(r"story:(\d+):(\d+)")


def say(turn: Turn, *lines: str, buttons: Iterable[Button] = (), tag: str = "") -> None:
    turn.say("\n".join(filter(None, lines)), agent=AGENT, buttons=buttons, tag=tag)


def place(desk: Desk, segment: Segment) -> str:
    return f"{desk.story.heading(desk.turn.lang)} B{segment.branch} · #{segment.number}"


def tag_of(desk: Desk, segment: Segment) -> str:
    return f"story:{desk.story.number}:{segment.number}"


async def replied_to(turn: Turn) -> tuple[Desk, Segment] | None:
    """The segment whose message the member is replying to."""
    delivery = await turn.quoted_delivery()
    if not (match := delivery and _TAG.fullmatch(delivery.tag)):
        return None
    desk = await Desk.open(turn, match[1])
    return desk, await desk.segment(int(match[2]))


async def where(turn: Turn, number: int | None = None) -> tuple[Desk, Segment]:
    """The segment with this number, or else the one replied to, or else the current branch's last."""
    replied = await replied_to(turn)
    desk = replied[0] if replied else await Desk.open(turn)
    if number is None and replied:
        return replied
    return desk, await desk.segment(desk.story.branch.head if number is None else number)


async def pressed_on(turn: Turn, data: Mapping[str, Any]) -> tuple[Desk, Segment]:
    desk = await Desk.open(turn, data["story"])
    return desk, await desk.segment(data["segment"])


def segment_buttons(desk: Desk, segment: Segment) -> list[Button]:
    turn, number = desk.turn, segment.number
    spot = {"story": desk.story.number, "segment": number}
    buttons = [
        Button(f"👍 #{number}", VOTE, spot | {"sign": 1}, once=False),
        Button(f"👎 #{number}", VOTE, spot | {"sign": -1}, once=False),
        Button(turn.t(f"从 #{number} 分叉", f"Fork at #{number}"), FORK, spot, once=False),
    ]
    if segment.author.writer:
        buttons.append(Button(turn.t("接着写", "Write on"), NEXT, spot))
    return buttons


def ledger_news(turn: Turn, before: Ledger, change: Change) -> str:
    """New entries in full, and changed ones by their new state."""
    lines = [f"＋{entry.line(turn.lang)}" for entry in change.put if entry.id not in before.entries]
    changed = [f"{e.label} → {e.state.label(turn.lang)}" for e in change.put if e.id in before.entries]
    return "\n".join(filter(None, [*lines, turn.t("；", "; ").join(changed)]))


def attend(desk: Desk) -> None:
    """A member has taken part: this is now the topic's story, and the quiet time starts again."""
    turn = desk.turn
    desk.room.current[turn.key.topic] = desk.story.number
    desk.story.unattended = 0
    desk.save()
    if desk.story.status == "ended":
        turn.stop_listening(LISTENER)
    else:
        turn.listen(LISTENER, str(desk.story.number))
    wind_timer(desk)


def wind_timer(desk: Desk) -> None:
    settings, story = desk.settings, desk.story
    runs = settings.timer_minutes and story.status == "active" and story.unattended < settings.max_unattended
    desk.turn.schedule(TIMER, settings.timer_minutes * 60 if runs else None)


def add_line(turn: Turn, line: str) -> None:
    """Lengthen the last reply, if there is one: a group's messages are rationed."""
    if not turn.replies:
        say(turn, line)
        return
    turn.replies[-1] = replace(turn.replies[-1], text=f"{turn.replies[-1].text}\n\n{line}")
