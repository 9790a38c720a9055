"""Members' comments, and their requests to the writers."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.story.checks import (
    unknown_ids,
)
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.references import segment_commented_on
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import posts, writer_turns
from yuanzhuo.handlers.features.story.people import member, writers
from yuanzhuo.handlers.features.story.segments import cleaned, follow, refuse
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.turn import Turn


async def comment(turn: Turn, args: str) -> None:
    book, segment = await posts.where(turn)
    number, args = segment_commented_on(args, book.story.segments)
    await comment_on(book, segment if number is None else await book.segment(number), args)


async def comment_on(book: StoryBook, segment: Segment, text: str, *, quietly: bool = False) -> None:
    """A reply to a segment is taken `quietly`: a receipt for every reply would be noise."""
    turn = book.turn
    text = cleaned(text, Text("/story comment [#段号] 评论", "/story comment [#SEGMENT] TEXT"))
    refuse(unknown_ids(text, await book.ledger(book.story.branch_of(segment))))
    book.annotate(segment, member(turn), text)
    if not quietly:
        noted = turn.t("评论已记下", "comment noted")
        posts.say(turn, f"{posts.place(book, segment)} · {noted}", tag=posts.tag_of(book, segment))
    if book.is_in_hand:
        posts.attend(book)
    await writer_turns.react(book, "comment", text, segment.number)


def _writer_named(book: StoryBook, args: str) -> Profile | None:
    for writer in writers(book.turn, book.room):
        for name in writer.names:
            if re.match(rf"@?{re.escape(normalise(name))}(?![a-z])", normalise(args)):
                return writer
    return None


async def ask_writer(
    book: StoryBook, action: Action, wish: str, *, finale: bool = False, replacing: Segment | None = None
) -> None:
    turn = book.turn
    if wish:
        ledger = await book.ledger()
        refuse(unknown_ids(cleaned(wish), ledger))
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    await writer_turns.ask(book, action, wish, _writer_named(book, wish), finale=finale, replacing=replacing)


async def write_on(book: StoryBook, after: Segment, wish: str) -> None:
    follow(book, after)
    await ask_writer(book, Action.CONTINUE, wish)


async def discuss(turn: Turn, question: str) -> None:
    await ask_writer(await StoryBook.open(turn), Action.DISCUSS, question)


async def next_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await write_on(*await posts.pressed_on(turn, data), "")


async def spin_off_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await ask_writer(await StoryBook.open(turn, data["story"]), Action.NEW_STORY, "")


async def comment_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await comment_on(*await posts.pressed_on(turn, data), data["text"])
