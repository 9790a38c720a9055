"""How members steer: votes, branches, which story is in hand, pausing and ending, and approvals."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise, shorten
from yuanzhuo.domain_agents.story import prose, votes
from yuanzhuo.domain_agents.story.records import Segment, Status
from yuanzhuo.domain_agents.story.requests import leading_segment
from yuanzhuo.handlers.features.story import posts, viewing, writer_turns
from yuanzhuo.handlers.features.story.people import member, require_steward
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.turn import Turn

_AGAINST = ("down", "-1", "-", "no", "👎", "踩", "反对")
_FOR = ("", "up", "+1", "+", "yes", "👍", "赞", "赞成", "支持")
_EMOJI_MODIFIERS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")


def _count_vote(book: StoryBook, segment: Segment, sign: int) -> str:
    votes.cast(member(book.turn), sign, segment, book.story.branches[segment.branch - 1], book.room)
    book.save(segment)
    mark, tally = "👍" if sign > 0 else "👎", votes.points(segment.tally)
    return book.turn.t(
        f"已记下你给 #{segment.number} 的 {mark}，现在合计 {tally}。",
        f"Your {mark} on #{segment.number} is counted; it now stands at {tally}.",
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


async def _fork_at(book: StoryBook, segment: Segment, name: str) -> None:
    turn, story = book.turn, book.story
    book.story.require_unfinished()
    if name and (book.story.find_branch(name) or re.fullmatch(r"b?\d+", normalise(name))):
        raise UserError(
            "这个分支名已被占用或像个编号，请换一个。", "That branch name is taken, or looks like an id."
        )
    # A second press of the button finds the branch that the first one made.
    unused = (
        b for b in story.branches if b.fork_at == segment.number and not (b.length or b.revisions or name)
    )
    branch = next(unused, None) or await book.fork(segment, shorten(prose.clean(name), 30), member(turn))
    story.current = branch.number
    posts.attend(book)
    posts.say(
        turn,
        turn.t(
            f"已从 #{segment.number} 分出 {branch.title(turn.lang)}，并切换过去。它沿用写到那一段时的账本。",
            f"Forked {branch.title(turn.lang)} at #{segment.number} and switched to it, "
            "with the Ledger as it was then.",
        ),
        f"…{segment.text[-80:]}",
    )


async def fork(turn: Turn, args: str) -> None:
    number, name = leading_segment(args)
    book, segment = await posts.where(turn, number)
    if number is None and re.fullmatch(r"b\d+", (first := split_word(name))[0]):
        segment, name = await book.segment(book.story.branch_named(first[0]).head), first[1]
    await _fork_at(book, segment, name)


async def _set_status(turn: Turn, named: str, status: Status, told: Text) -> None:
    book = await StoryBook.open(turn, named)
    if "ended" in (status, book.story.status):
        await require_steward(turn, book.story)
    if status == "paused":
        book.story.require_unfinished()
    book.story.status = status
    if status == "ended":
        book.story.held = None
    book.save()
    if status == "active" or book.is_in_hand:
        posts.attend(book)
    posts.say(turn, f"{book.story.heading(turn.lang)}{told.of(turn.lang)}")


async def pause(turn: Turn, named: str) -> None:
    told = Text(
        "已暂停：不再收新段落，写手也不发言。/story resume 恢复。",
        " is paused: no new segments, no writers. /story resume goes on.",
    )
    await _set_status(turn, named, "paused", told)


async def resume(turn: Turn, named: str) -> None:
    await _set_status(turn, named, "active", Text("继续进行。", " is active again."))


async def end(turn: Turn, named: str) -> None:
    told = Text("已完结。/story export 导出全文。", " has ended. /story export gives the whole text.")
    await _set_status(turn, named, "ended", told)


async def vote_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    turn.replies.popup(_count_vote(*await posts.pressed_on(turn, data), data["sign"]))


async def fork_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _fork_at(*await posts.pressed_on(turn, data), "")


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
    book.story.current = book.story.branch_named(named).number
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
