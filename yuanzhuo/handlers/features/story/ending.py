"""Pausing a story, winding it up, and ending it."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.story.records import Segment, Status
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import contributing, posts, segments
from yuanzhuo.handlers.features.story.people import require_steward
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.turn import Turn

FINALE_GAPS = 20  # more than one segment could answer


def _set_status(book: StoryBook, status: Status, told: Text, *more: str) -> None:
    book.move_on()
    book.story.status = status
    book.save()
    if status == "active" or book.is_in_hand:
        posts.attend(book)
    posts.say(book.turn, f"{book.story.heading(book.turn.lang)}{told.of(book.turn.lang)}", *more)


async def pause(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    book.story.require_unfinished()
    told = Text(
        "已暂停：不再收新段落，写手也不发言。/story resume 恢复。",
        " is paused: no new segments, no writers. /story resume goes on.",
    )
    _set_status(book, "paused", told)


async def resume(turn: Turn, named: str) -> None:
    """Ends a pause; or else calls off the winding up, or reopens the story."""
    book = await StoryBook.open(turn, named)
    story = book.story
    if story.status == "ended" or (story.status == "active" and story.winding_up):
        await require_steward(turn, story)
        story.winding_up = False
    _set_status(book, "active", Text("继续进行。", " is active again."))


async def wind_up(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    book.story.require_unfinished()
    await require_steward(turn, book.story)
    book.story.winding_up = True
    told = Text(
        "开始收尾：写手每一段解开的缺口都要多于新埋的。/story finale 写结局，/story resume 取消收尾。",
        " is winding up: each writer's segment must close more gaps than it opens. /story finale writes the "
        "ending, and /story resume calls this off.",
    )
    _set_status(
        book, "active", told, *(hook.line(turn.lang) for hook in (await book.ledger()).hooks[:FINALE_GAPS])
    )


async def by_a_writer(book: StoryBook, after: Segment, wish: str) -> None:
    await require_steward(book.turn, book.story)
    segments.follow(book, after)
    if (count := len((await book.ledger()).hooks)) > FINALE_GAPS:
        raise UserError(
            f"还有 {count} 个缺口，一段结局最多解开 {FINALE_GAPS} 个。先用 /story windup 收尾。",
            f"{count} gaps are open, and a finale can close {FINALE_GAPS}. Use /story windup first.",
        )
    await contributing.ask_writer(book, Action.CONTINUE, wish, finale=True)


async def _end(book: StoryBook, last: Segment) -> None:
    turn = book.turn
    await require_steward(turn, book.story)
    if last.finale:
        posts.say(turn, await segments.close_with(book, last))
        return
    posts.finish(book)
    left = len((await book.ledger()).hooks)
    unanswered = turn.t(
        f"还有 {left} 个缺口没有解开。想补一个结局，先 /story resume，再 /story finale。",
        f"Gaps left open: {left}. For a proper ending, use /story resume and then /story finale.",
    )
    posts.say(turn, posts.ended(book), unanswered if left else "")


async def end(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    await _end(book, await book.segment(book.story.branch.head))


async def close_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    book, segment = await posts.pressed_on(turn, data)
    if book.story.branches[segment.branch - 1].head != segment.number:
        raise UserError("故事已经从这一段往下写了。", "The story has gone on since that segment.")
    await _end(book, segment)
