"""How members steer: votes, branches, which story is in hand, approvals and the timer."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.domain_agents.story import prose, votes
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.references import leading_segment
from yuanzhuo.handlers.features.story import posts, viewing, writer_turns
from yuanzhuo.handlers.features.story.people import member
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.turn import Turn

_AGAINST = ("down", "-1", "-", "no", "👎", "踩", "反对")
_FOR = ("", "up", "+1", "+", "yes", "👍", "赞", "赞成", "支持")
_EMOJI_MODIFIERS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")


def _count_vote(book: StoryBook, segment: Segment, sign: int) -> str:
    votes.cast(member(book.turn), sign, segment, book.story.branches[segment.branch - 1], book.room)
    book.save(segment)
    mark, tally = "👍" if sign > 0 else "👎", votes.Count.of([segment]).line(book.turn.lang)
    return book.turn.t(
        f"已记下你给 #{segment.number} 的 {mark}。{tally}",
        f"Your {mark} on #{segment.number} is counted: {tally}",
    )


async def vote(turn: Turn, args: str) -> None:
    # The number may come last, and a thumb may have a skin tone.
    args = re.sub(r"^(\D+?)\s+(#?\d+)$", r"\2 \1", _EMOJI_MODIFIERS.sub("", args))
    number, rest = leading_segment(args)
    if not rest:  # which way is not ours to guess: the segment comes with its buttons
        await viewing.read(turn, args)
        return
    book, segment = await posts.where(turn, number)
    words = normalise(rest).split()
    if number is None and words and words[0] not in (*_FOR, *_AGAINST):
        segment = await book.segment(book.story.branch_named(words.pop(0)).head)
    way = " ".join(words)
    if way not in (*_FOR, *_AGAINST):
        raise UserError("用法：/story vote [段号] 赞|踩", "Usage: /story vote [SEGMENT] up|down")
    posts.say(turn, _count_vote(book, segment, -1 if way in _AGAINST else 1))


async def fork_at(book: StoryBook, segment: Segment, name: str) -> None:
    turn, story = book.turn, book.story
    book.story.require_unfinished()
    if name and (book.story.find_branch(name) or re.fullmatch(r"b?\d+", normalise(name))):
        raise UserError(
            "这个分支名已被占用或像个编号，请换一个。", "That branch name is taken, or looks like an id."
        )
    # A second press of the button finds the branch that the first one made.
    unused = (
        b
        for b in story.live_branches
        if b.fork_at == segment.number and not (b.length or b.revisions or name)
    )
    branch = next(unused, None) or await book.fork(segment, shorten(prose.clean(name), 30), member(turn))
    book.go_to(branch)
    posts.attend(book)
    posts.say(
        turn,
        turn.t(
            f"已从 #{segment.number} 分出 {branch.title(turn.lang)}，你已切换过去，别人仍在原来的分支。"
            "它沿用写到那一段时的账本。",
            f"Forked {branch.title(turn.lang)} at #{segment.number} with the Ledger as it was then. "
            "You are now on it; the others stay where they were.",
        ),
        f"…{segment.text[-80:]}",
    )


async def fork(turn: Turn, args: str) -> None:
    number, name = leading_segment(args)
    book, segment = await posts.where(turn, number)
    if number is None and re.fullmatch(r"b\d+", (first := split_word(name))[0]):
        segment, name = await book.segment(book.story.branch_named(first[0]).head), first[1]
    await fork_at(book, segment, name)


async def vote_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    turn.replies.popup(_count_vote(*await posts.pressed_on(turn, data), data["sign"]))


async def fork_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await fork_at(*await posts.pressed_on(turn, data), "")


async def open_story(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    posts.attend(book)
    await viewing.describe(book)


async def open_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await open_story(turn, str(data["story"]))


async def switch(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn)
    if not named:
        await viewing.branches(turn, "")
        return
    book.go_to(book.story.branch_named(named))
    posts.attend(book)
    await viewing.describe(book)


async def approve(turn: Turn, named: str) -> None:
    await writer_turns.settle(await StoryBook.open(turn, named), approved=True)


async def reject(turn: Turn, named: str) -> None:
    await writer_turns.settle(await StoryBook.open(turn, named), approved=False)


async def verdict_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    book = await StoryBook.open(turn, data["story"])
    await writer_turns.settle(book, approved=data["approved"], draft=data["draft"])


async def timer(turn: Turn, args: str) -> None:
    """`/set story.timer_minutes`, and the timer starts at once and not with the next post."""
    if args:
        await turn.rights.require_admin()
        minutes = re.sub(r"\s*(?:分钟?|m|mins?|minutes?)$", "", normalise(args))
        if hours := re.fullmatch(r"(\d{1,3}(?:\.\d+)?)\s*(?:个?小时|h|hrs?|hours?)", minutes):
            minutes = str(round(float(hours[1]) * 60))
        overrides = {"story.timer_minutes": 0 if minutes in ("off", "关", "关闭") else minutes}
        try:
            value = turn.tuning.overridden(overrides).story.timer_minutes
        except ValidationError:
            raise UserError(
                "用法：/story timer 分钟数（最多 10080），或 /story timer off。",
                "Usage: /story timer MINUTES (at most 10080), or /story timer off.",
            ) from None
        changed = turn.config.overrides | {"story.timer_minutes": value}
        turn.settings.change(f"story.timer_minutes = {value}", overrides=changed)
        if book := await StoryBook.current(turn):
            posts.attend(book)
    every, most = turn.tuning.story.timer_minutes, turn.tuning.story.max_unattended
    running = turn.t(
        f"故事安静 {every} 分钟后写手会看一眼；没有成员参与时最多连续 {most} 次。",
        f"Writers take a look after {every} quiet minutes, at most {most} times in a row without a member.",
    )
    posts.say(turn, running if every else turn.t("定时已关闭。", "The timer is off."))
