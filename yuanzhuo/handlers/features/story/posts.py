"""How the room's messages look, and how a topic attends to its story."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story.ledger import Change, Entry, Ledger
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.turn import Turn

TIMER = LISTENER = "story"
LATELY, LATELY_SECONDS = "story.lately", 1800  # listens more widely while the group is writing
VOTE, FORK, NEXT, ADD = "story.vote", "story.fork", "story.next", "story.add"
OPEN, SEED, SPIN_OFF = "story.open", "story.seed", "story.spin_off"
VERDICT, DEATH, COMMENT = "story.verdict", "story.death", "story.comment"
REQUEST, RESTORE, ERASE, CLOSE = "story.request", "story.restore", "story.erase", "story.close"
PLACE = re.compile(r"B\d+ · #\d+")  # in the first lines of every message about one segment
_TAG = re.compile(r"story:(\d+):(\d+)")


def say(turn: Turn, *lines: str, buttons: Iterable[Button] = (), tag: str = "") -> None:
    turn.say("\n".join(filter(None, lines)), agent=AGENT, buttons=buttons, tag=tag)


def place(book: StoryBook, segment: Segment) -> str:
    return f"{book.story.heading(book.turn.lang)} B{segment.branch} · #{segment.number}"


def tag_of(book: StoryBook, segment: Segment) -> str:
    return f"story:{book.story.number}:{segment.number}"


async def replied_to(turn: Turn) -> tuple[StoryBook, Segment] | None:
    """The segment whose message the member is replying to."""
    delivery = await turn.memory.quoted_delivery()
    if not (match := delivery and _TAG.fullmatch(delivery.tag)):
        return None
    book = await StoryBook.open(turn, match[1])
    return book, await book.segment(int(match[2]))


async def where(turn: Turn, number: int | None = None) -> tuple[StoryBook, Segment]:
    """The segment with this number, or else the one replied to, or else the current branch's last."""
    replied = await replied_to(turn)
    book = replied[0] if replied else await StoryBook.open(turn)
    if number is None and replied:
        return replied
    return book, await book.segment(book.story.branch.head if number is None else number)


async def pressed_on(turn: Turn, data: Mapping[str, Any]) -> tuple[StoryBook, Segment]:
    book = await StoryBook.open(turn, data["story"])
    return book, await book.segment(data["segment"])


def segment_buttons(book: StoryBook, segment: Segment) -> list[Button]:
    turn, number = book.turn, segment.number
    spot = {"story": book.story.number, "segment": number}
    buttons = [
        Button(f"👍 #{number}", VOTE, spot | {"sign": 1}, once=False),
        Button(f"👎 #{number}", VOTE, spot | {"sign": -1}, once=False),
        Button(turn.t(f"从 #{number} 分叉", f"Fork at #{number}"), FORK, spot, once=False),
    ]
    if segment.author.writer and not segment.finale:
        buttons.append(Button(turn.t("接着写", "Write on"), NEXT, spot))
    return buttons


def death_button(book: StoryBook, segment: Segment, victim: Entry) -> Button:
    data = {"story": book.story.number, "branch": segment.branch, "segment": segment.number, "id": victim.id}
    return Button(book.turn.t(f"批准：{victim.text}已故", f"Approve: {victim.text} is dead"), DEATH, data)


def ledger_news(turn: Turn, before: Ledger, change: Change) -> str:
    """New entries in full, and changed ones by their new state."""
    lines = [f"＋{entry.line(turn.lang)}" for entry in change.put if entry.id not in before.entries]
    changed = [f"{e.label} → {e.state.label(turn.lang)}" for e in change.put if e.id in before.entries]
    return "\n".join(filter(None, [*lines, turn.t("；", "; ").join(changed)]))


def attend(book: StoryBook) -> None:
    """A member has taken part: this is now the topic's story, and the quiet time starts again."""
    turn = book.turn
    book.room.current[turn.key.topic] = book.story.number
    book.story.unattended, book.story.latest = 0, book.story.current
    book.save()
    turn.topic.listen(LISTENER, str(book.story.number))
    turn.topic.listen(LATELY, "lately", LATELY_SECONDS)
    wind_timer(book)


def finish(book: StoryBook) -> None:
    """The story ends on the branch in hand, which everybody now reads and exports."""
    story = book.story
    book.move_on()
    story.status, story.winding_up, story.held = "ended", False, None
    story.home, story.places = story.current, {}
    book.save()
    if book.is_in_hand:
        wind_timer(book)


def ended(book: StoryBook) -> str:
    return book.story.heading(book.turn.lang) + book.turn.t(
        "已完结，写手不再动笔。/story export 导出全文。",
        " has ended, and the writers rest. /story export gives the whole text.",
    )


def wind_timer(book: StoryBook) -> None:
    settings, story = book.settings, book.story
    runs = settings.timer_minutes and story.status == "active" and story.unattended < settings.max_unattended
    book.turn.topic.schedule(TIMER, settings.timer_minutes * 60 if runs else None)


def add_line(turn: Turn, line: str) -> None:
    """Lengthen the last reply, if there is one: a group's messages are rationed."""
    if not turn.replies.said:
        say(turn, line)
        return
    turn.replies.add_paragraph(line)
