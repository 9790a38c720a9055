"""Members' changes to what is written: undo, edit, rewrite, move, retitle and delete."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.amendments import Amendment, restored
from yuanzhuo.domain_agents.story.checks import canon_problems
from yuanzhuo.domain_agents.story.mortality import dead_acting
from yuanzhuo.domain_agents.story.records import Branch, Segment
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import archive, contributing, posts, segments
from yuanzhuo.handlers.features.story.archive import Amending
from yuanzhuo.handlers.features.story.people import member, require_author, require_steward
from yuanzhuo.handlers.features.story.store import AMENDMENTS, StoryBook
from yuanzhuo.handlers.turn.turn import Turn

_TITLE_CHARACTERS = 40


async def _begin(book: StoryBook, segment: Segment) -> tuple[Amending, Segment]:
    await require_author(book.turn, book.story, segment)
    amending = await Amending.begin(book)
    return amending, amending.chronicle.segments[segment.number]


async def delete(book: StoryBook, segment: Segment, *, as_undo: bool = False) -> None:
    turn = book.turn
    amending, segment = await _begin(book, segment)
    if as_undo:
        amending.chronicle.require_unshared(segment)
    ended = book.story.status == "ended"
    brought = [entry for entry, fields in amending.chronicle.history.effects(segment) if fields is None]
    amending.chronicle.remove(segment)
    news = await amending.commit(segment, was_undo=as_undo)
    left = await book.ledger(book.story.branches[segment.branch - 1])
    if kept := turn.lang.join([entry.label for entry in brought if entry.id in left.entries]):
        news.append(turn.t(f"后来用到了，仍然保留：{kept}", f"Kept, since it was built on later: {kept}"))
    if ended and book.story.status == "active":
        news.append(turn.t("结局已拿掉，故事继续进行。", "With its finale gone, the story is active again."))
    zh, en = ("撤销", "Took back") if as_undo else ("删除", "Deleted")
    author, start = segment.author.name, shorten(segment.text, 30)
    told = turn.t(
        f"已{zh} #{segment.number}（{author}）：{start}", f"{en} #{segment.number} ({author}): {start}"
    )
    posts.say(turn, told, *news, buttons=[amending.button()])


async def _last_amendment(book: StoryBook) -> Amendment | None:
    return await book.turn.records.get(AMENDMENTS, book.key()) if book.story.amended else None


async def _restore(book: StoryBook, number: int | None = None) -> None:
    turn, last = book.turn, await _last_amendment(book)
    if last is None or number not in (None, last.number):
        raise UserError(
            "没有可以还原的改动：只有最近一次能还原，而且要在故事再有变化之前。",
            "There is nothing to put back. Only the last change can be, and only until the story moves on.",
        )
    if last.by != member(turn).key:
        await require_steward(turn, book.story)
    amending = await Amending.begin(book)
    amending.chronicle = restored(book.story, amending.chronicle.segments, amending.revisions, last)
    news = await amending.commit(next(filter(None, last.segments.values()), None))
    book.move_on()
    book.save()
    posts.say(turn, turn.t("已还原到这次改动之前。", "It is back as it was before that change."), *news)


async def undo(book: StoryBook, pointed_at: Segment) -> None:
    """The member's own amendment if that was the last change; else the segment replied to, or the last."""
    last = await _last_amendment(book)
    if last and not last.was_undo and last.by == member(book.turn).key:
        await _restore(book)
    elif pointed_at.number != book.story.branch.head:
        await delete(book, pointed_at, as_undo=True)
    else:
        await drop_last(book)


async def drop_last(book: StoryBook) -> None:
    branch = book.story.branch
    if branch.length:
        await delete(book, await book.segment(branch.head), as_undo=True)
    else:
        raise UserError(
            f"{branch.id} 还没有自己的段落。/story delete {branch.id} 删除这条分支。",
            f"{branch.id} has no segment of its own yet. /story delete {branch.id} removes the branch.",
        )


async def redo(turn: Turn, named: str) -> None:
    await _restore(await StoryBook.open(turn, named))


async def restore_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _restore(await StoryBook.open(turn, data["story"]), data["amendment"])


async def edit(book: StoryBook, segment: Segment, typed: str) -> None:
    turn = book.turn
    if not prose.clean(typed):
        raise UserError(
            f"请写上这一段完整的新正文：/story edit {segment.number} 正文",
            f"Give the segment's whole new text: /story edit {segment.number} TEXT",
        )
    amending, segment = await _begin(book, segment)
    branch = book.story.branches[segment.branch - 1]
    text, notes = segments.checked_text(book, typed, await book.ledger(branch))
    found = None
    if segment.parent:
        before = await archive.scene_before(book, segment)
        found = await segments.noted_findings(turn, segments.second_reading(book, text, before), notes)
        notes += [
            turn.t(f"注意：已故的{who.text}仍在行动。", f"Mind: {who.text} is dead, yet acts.")
            for who in dead_acting(text, before.ledger)
        ]
    amending.chronicle.reword(segment, text, found)
    news = await amending.commit(segment)
    deaths = segments.offer_deaths(
        book, segment, found.deaths if found else [], await book.ledger(branch), notes
    )
    posts.say(
        turn,
        f"{posts.place(book, segment)} · {turn.t('已修改', 'changed')}",
        *news,
        *notes,
        buttons=[amending.button(), *deaths],
        tag=posts.tag_of(book, segment),
    )


async def rewrite(book: StoryBook, segment: Segment, wish: str) -> None:
    if not segment.parent:
        raise UserError("开篇请自己改：/story edit 1 正文", "Change the opening yourself: /story edit 1 TEXT")
    await require_author(book.turn, book.story, segment)
    book.story.current = segment.branch
    await contributing.ask_writer(book, Action.CONTINUE, wish, replacing=segment)


async def move(book: StoryBook, segment: Segment, named: str) -> None:
    turn, story, was = book.turn, book.story, segment.number
    story.require_unfinished()
    if not named:
        raise UserError(
            "要移到哪条分支？例如：/story move 4 B1", "To which branch? For example: /story move 4 B1"
        )
    to = story.branch_named(named)
    amending, segment = await _begin(book, segment)
    ledger = await book.ledger(to)
    amending.chronicle.move(segment, to)
    # The entries that it brings along count as known.
    if problems := canon_problems(segment.text, story.canon(amending.chronicle.history.ledger(to))):
        zh, en = problems[0].detail
        raise UserError(f"不能移到 {to.id}：{zh}。", f"It cannot go to {to.id}: {en}.")
    if segment.author.key == member(turn).key:
        book.go_to(to)
    notes = [
        turn.t(f"注意：{who.text}在 {to.id} 已故。", f"Mind: {who.text} is dead in {to.id}.")
        for who in dead_acting(segment.text, ledger)
    ]
    news = await amending.commit(segment)
    told = turn.t(
        f"#{was} 已移到 {to.title(turn.lang)} 的末尾", f"#{was} is now at the end of {to.title(turn.lang)}"
    )
    posts.say(
        turn,
        f"{posts.place(book, segment)} · {told}",
        *news,
        *notes,
        buttons=[amending.button()],
        tag=posts.tag_of(book, segment),
    )


async def retitle(book: StoryBook, typed: str) -> None:
    turn, title = book.turn, " ".join(prose.clean(typed).strip('《》“”" ').split())
    if not 0 < len(title) <= _TITLE_CHARACTERS:
        raise UserError(
            f"请给一个不超过 {_TITLE_CHARACTERS} 个字符的标题：/story title 标题",
            f"Give a title of at most {_TITLE_CHARACTERS} characters: /story title TITLE",
        )
    await require_steward(turn, book.story)
    amending = await Amending.begin(book)
    book.story.title = title
    await amending.commit()
    heading = book.story.heading(turn.lang)
    posts.say(
        turn, turn.t(f"故事已改名为{heading}。", f"The story is now {heading}."), buttons=[amending.button()]
    )


async def delete_branch(book: StoryBook, branch: Branch) -> None:
    turn, asker, length = book.turn, member(book.turn).key, branch.length
    amending = await Amending.begin(book)
    own = (s for s in amending.segments.values() if s.branch == branch.number)
    others_wrote = any(asker not in (s.author.key, s.asked_by) for s in own)
    if branch.owner != asker or others_wrote or book.story.status == "ended":
        await require_steward(turn, book.story)
    amending.chronicle.remove_branch(branch)
    title = branch.title(turn.lang)
    told = turn.t(f"已删除 {title} 和它的 {length} 段。", f"Deleted {title} and its {length} segment(s).")
    posts.say(turn, told, *await amending.commit(), buttons=[amending.button()])


async def offer_to_erase(book: StoryBook) -> None:
    turn, story = book.turn, book.story
    await require_steward(turn, story)
    heading = story.heading(turn.lang)
    posts.say(
        turn,
        turn.t(
            f"删除整个{heading}（{story.length} 段）吗？删除后不能还原。只删一段请用 /story delete 段号。",
            f"Delete all of {heading} (segments: {story.length})? This cannot be undone. For one segment, "
            "use /story delete N.",
        ),
        buttons=[
            Button(
                turn.t("删除故事", "Delete the story"),
                posts.ERASE,
                {"story": story.number},
                only_for=turn.sender.id,
            )
        ],
    )


async def erase_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    book = await StoryBook.open(turn, data["story"])
    await require_steward(turn, book.story)
    await archive.erase(book)
    heading = book.story.heading(turn.lang)
    posts.say(turn, turn.t(f"已删除{heading}。", f"{heading} is deleted."))
