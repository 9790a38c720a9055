"""What becomes of a writer's checked text: a segment, a new story, a comment, or a wait for approval."""

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import votes
from yuanzhuo.domain_agents.story.checks import Review
from yuanzhuo.domain_agents.story.ledger import Change, Kind, Ledger, State
from yuanzhuo.domain_agents.story.ledger_history import patches_of
from yuanzhuo.domain_agents.story.moves import Move, Scene, writer_votes
from yuanzhuo.domain_agents.story.openings import Opening, title_of
from yuanzhuo.domain_agents.story.records import Author, Held, Segment
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import archive, posts
from yuanzhuo.handlers.features.story.people import writers
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook

_CONFLICTS_REMEMBERED = 200


def _as_author(writer: Profile, book: StoryBook) -> Author:
    return Author(id=writer.id, name=writer.title(book.story.lang), writer=True)


def _remembered(known: list[str], more: list[str]) -> list[str]:
    return list(dict.fromkeys([*known, *more]))[-_CONFLICTS_REMEMBERED:]


def cast_votes(book: StoryBook, scene: Scene) -> None:
    turn, segment, panel = book.turn, scene.recent[-1], writers(book.turn, book.room)
    signs, cast = writer_votes(panel, scene), []
    for writer in (writer for writer in panel if writer.id in signs):
        voter = _as_author(writer, book)
        votes.cast(voter, signs[writer.id], segment, book.story.branches[segment.branch - 1], book.room)
        cast.append(f"{writer.title(turn.lang)} {votes.points(segment.votes[voter.key])}")
    if cast:
        book.save(segment)
        lead = turn.t(f"辅助动作，给 #{segment.number} 投票：", f"Side action, votes on #{segment.number}: ")
        turn.routing.explain(lead + turn.lang.join(cast))


def _post(book: StoryBook, writer: Profile, segment: Segment, news: str, buttons: list[Button]) -> None:
    turn = book.turn
    text = "\n\n".join(filter(None, (f"{posts.place(book, segment)}\n{segment.text}", news)))
    tag = posts.tag_of(book, segment)
    turn.say(text, agent=AGENT, speaker=writer.title(turn.lang), buttons=buttons, tag=tag)


async def _rewrite(book: StoryBook, checked: Review, scene: Scene, old: Segment, asked_by: str) -> None:
    writer, draft = checked.candidate.move.writer, checked.draft
    amending = await archive.Amending.begin(book)
    segment = amending.chronicle.segments[old.number]
    segment.author, segment.asked_by = _as_author(writer, book), asked_by
    amending.chronicle.rewrite(segment, draft.text, patches_of(checked.change, scene.ledger), draft.summary)
    news = [
        book.turn.t("这一段是重写的。", "This segment was written anew."),
        *await amending.commit(segment),
    ]
    _post(book, writer, segment, "\n".join(news), [*posts.segment_buttons(book, segment), amending.button()])


async def _append(book: StoryBook, checked: Review, scene: Scene, asked_by: str) -> None:
    writer, draft = checked.candidate.move.writer, checked.draft
    author = _as_author(writer, book)
    segment = await book.append(author, draft.text, checked.change, checked.touches, draft.summary)
    segment.asked_by, segment.finale = asked_by, scene.finale
    book.save(segment)
    news = posts.ledger_news(book.turn, scene.ledger, checked.change)
    _post(book, writer, segment, news, posts.segment_buttons(book, segment))
    cast_votes(book, await book.scene("timer"))
    if scene.finale:
        posts.finish(book)
        posts.add_line(book.turn, posts.ended(book))


async def publish(book: StoryBook, checked: Review, scene: Scene, asked_by: str) -> None:
    turn, story, move, draft = book.turn, book.story, checked.candidate.move, checked.draft
    author = _as_author(move.writer, book)
    story.aired = _remembered(story.aired, move.conflicts)
    if move.action is Action.CONTINUE:
        story.issued, story.voices = checked.issued, _remembered(story.voices, [author.id])
        if scene.replacing:
            await _rewrite(book, checked, scene, scene.replacing, asked_by)
        else:
            await _append(book, checked, scene, asked_by)
        return
    # The card has now been taken up, so it starts no second story.
    cards = [entry for entry in move.entries if entry.kind is Kind.CARD]
    await book.revise(
        Change(put=[c.but(state=State.ANALYSED) if c.state is State.PENDING else c for c in cards])
    )
    title = shorten(draft.title.strip('《》“”"'), 40) or title_of(draft.text, story.lang)
    premise = shorten(draft.summary or draft.text, 200)
    opening = Opening(title, premise, draft.text, story.lang, checked.change, checked.issued, draft.summary)
    offshoot = await StoryBook.begin(turn, book.room, opening, author, story.owner)
    offshoot.story.voices = [author.id]
    offshoot.save()
    number, segment = offshoot.story.number, await offshoot.segment(1)
    news = turn.t(
        f"这是从{story.heading(turn.lang)}另起的故事 {number}；当前故事不变。",
        f"This is story {number}, grown from {story.heading(turn.lang)}, which stays the current one.",
    )
    hooks = posts.ledger_news(turn, Ledger(), Change(put=Ledger().after(checked.change).hooks))
    switch = Button(turn.t("转到这个故事", "Go to this story"), posts.OPEN, {"story": number}, once=False)
    _post(
        offshoot,
        move.writer,
        segment,
        f"{hooks}\n{news}",
        [*posts.segment_buttons(offshoot, segment)[:2], switch],
    )


def hold(book: StoryBook, checked: Review, scene: Scene, asked_by: str) -> None:
    turn, story, move, draft = book.turn, book.story, checked.candidate.move, checked.draft
    story.drafts_held += 1
    story.held = Held(
        number=story.drafts_held,
        writer=_as_author(move.writer, book),
        action=move.action,
        branch=story.current,
        entries=[entry.id for entry in move.entries],
        draft=draft,
        finale=scene.finale,
        replaces=scene.replacing.number if scene.replacing else 0,
        asked_by=asked_by,
    )
    names = turn.lang.join(checked.dying)
    what = turn.t("没能经模型复核，可能写到死亡", "could not be checked by the model for a death")
    if names:
        what = turn.t(f"写到{names}死亡", f"has the death of {names}")
    elif checked.candidate.facts.needs_approval:
        what = turn.t("写到死亡或全灭", "has a death or wipe-out")
    data = {"story": story.number, "draft": story.held.number}
    posts.say(
        turn,
        turn.t(
            f"待审批：{move.writer.title(turn.lang)}的草稿{what}，还不是故事的一部分。"
            f"请发起人（{story.owner.name}）或管理员决定。\n",
            f"Awaiting approval: {move.writer.title(turn.lang)}'s draft {what}, and is not yet "
            f"part of the story. Its opener ({story.owner.name}) or an admin decides.\n",
        ),
        draft.text,
        buttons=[
            Button(turn.t("批准", "Approve"), posts.VERDICT, data | {"approved": True}, group="verdict"),
            Button(turn.t("驳回", "Reject"), posts.VERDICT, data | {"approved": False}, group="verdict"),
        ],
    )


def comment(book: StoryBook, move: Move, text: str, segment: Segment) -> None:
    turn, story = book.turn, book.story
    disputed = [entry.id for entry in move.entries if entry.state is State.DISPUTED]
    story.debated = _remembered(story.debated, [*move.conflicts, *disputed])
    story.aired = _remembered(story.aired, move.conflicts)
    book.annotate(segment, _as_author(move.writer, book), text)
    turn.say(
        f"{posts.place(book, segment)} · {turn.t('评论', 'comment')}\n{text}",
        agent=AGENT,
        speaker=move.writer.title(turn.lang),
        tag=posts.tag_of(book, segment),
    )
