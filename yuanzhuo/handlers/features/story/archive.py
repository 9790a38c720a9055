"""A whole story at once, for the rare changes to what is already written."""

from dataclasses import dataclass, replace
from typing import Any

from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story.amendments import Amendment, Chronicle, ledger_differences
from yuanzhuo.domain_agents.story.ledger import Kind, Ledger, State
from yuanzhuo.domain_agents.story.moves import Scene
from yuanzhuo.domain_agents.story.records import Revision, Segment, Story
from yuanzhuo.handlers.features.story import posts, store
from yuanzhuo.handlers.features.story.people import member, require_steward
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.records import Shelf

_LINES_SHOWN = 12


async def _every_revision(book: StoryBook) -> dict[int, list[Revision]]:
    return {b.number: await book.revisions(b, b.revisions) for b in book.story.branches}


def _dead(ledger: Ledger) -> set[str]:
    return {who.id for who in ledger.of(Kind.CHARACTER, State.DEAD)}


@dataclass
class Amending:
    """Change the `chronicle`, then `commit`. The other fields are the story as it is stored."""

    book: StoryBook
    chronicle: Chronicle
    story: Story
    segments: dict[int, Segment]
    revisions: dict[int, list[Revision]]

    @classmethod
    async def begin(cls, book: StoryBook) -> "Amending":
        revisions, stored = await _every_revision(book), await book.every_segment()
        chronicle = Chronicle(book.story, {n: s.model_copy() for n, s in stored.items()}, revisions)
        return cls(book, chronicle, book.story.model_copy(deep=True), stored, revisions)

    async def _write_segments(self) -> dict[int, Segment | None]:
        book, replaced = self.book, {}
        for number in self.segments.keys() | self.chronicle.segments.keys():
            old, new = self.segments.get(number), self.chronicle.segments.get(number)
            if old == new:
                continue
            replaced[number] = old
            if new:
                book.turn.records.put(store.SEGMENTS, book.key(number), new)
            else:
                book.turn.records.delete(store.SEGMENTS, book.key(number))
            if not (old and new and old.text == new.text):
                await book.sketch(number, new.text if new else "")
        return replaced

    def _write_revisions(self) -> dict[int, list[Revision]]:
        book, records, replaced = self.book, self.book.turn.records, {}
        for branch in book.story.branches:
            old, new = self.revisions[branch.number], self.chronicle.history.revisions(branch)
            branch.revisions = len(new)
            if old != new:
                replaced[branch.number] = old
            for index in range(max(len(old), len(new))):
                key = book.key(branch.number, index + 1)
                if index >= len(new):
                    records.delete(store.REVISIONS, key)
                elif old[index : index + 1] != [new[index]]:
                    records.put(store.REVISIONS, key, new[index])
        return replaced

    async def commit(self, about: Segment | None = None, *, was_undo: bool = False) -> list[str]:
        """Gives what has changed in the Ledger of the branch that `about` is on, and any draft dropped."""
        book, story, turn, news = self.book, self.book.story, self.book.turn, []
        for branch in story.live_branches:
            before = await turn.records.get(store.LEDGERS, book.key(branch.number)) or Ledger()
            after = self.chronicle.history.ledger(branch)
            if _dead(before) - _dead(after):  # only those who approve a death may take it back
                await require_steward(turn, story)
            turn.records.put(store.LEDGERS, book.key(branch.number), after)
            if about and about.branch == branch.number:
                news = ledger_differences(before, after, turn.lang)
        if news:
            more = ["…"] * (len(news) > _LINES_SHOWN)
            news = [turn.t("账本随之改动：", "The Ledger follows:"), *news[:_LINES_SHOWN], *more]
        story.amendments, story.amended = story.amendments + 1, True
        amendment = Amendment(
            number=story.amendments,
            by=member(turn).key,
            was_undo=was_undo,
            story=self.story,
            segments=await self._write_segments(),
            revisions=self._write_revisions(),
        )
        turn.records.put(store.AMENDMENTS, book.key(), amendment)
        if story.held and (amendment.segments or story.branches[story.held.branch - 1].removed):
            story.held = None
            news.append(turn.t("待审批的草稿随之作废。", "The waiting draft is dropped."))
        story.turn_to(member(turn))
        book.save()
        if book.is_in_hand:
            posts.attend(book)
        return news

    def button(self) -> Button:
        data = {"story": self.book.story.number, "amendment": self.book.story.amendments}
        return Button(self.book.turn.t("还原", "Put it back"), posts.RESTORE, data)


async def scene_before(book: StoryBook, segment: Segment) -> Scene:
    """For writing a segment anew: what led up to it, and the Ledger without its changes."""
    chronicle = Chronicle(book.story, await book.every_segment(), await _every_revision(book))
    later = (s.text for s in chronicle.segments.values() if s.parent == segment.number)
    return replace(
        await book.scene("request", on=segment.parent),
        ledger=book.story.canon(chronicle.history.ledger_without(segment)),
        finale=segment.finale,
        replacing=segment,
        following=next(later, ""),
    )


async def erase(book: StoryBook) -> None:
    """Every record of the story. Its number is not used again."""
    records, room, number = book.turn.records, book.room, book.story.number
    shelves: tuple[Shelf[Any], ...] = (
        store.SEGMENTS,
        store.LEDGERS,
        store.REVISIONS,
        store.SKETCHES,
        store.COMMENTS,
    )
    for shelf in shelves:
        for key in await records.all(shelf, f"{number}/"):
            records.delete(shelf, key)
    records.delete(store.AMENDMENTS, book.key())
    records.delete(store.STORIES, book.key())
    if book.is_in_hand:
        book.turn.topic.stop_listening(posts.LISTENER)
        book.turn.topic.stop_listening(posts.LATELY)
        book.turn.topic.schedule(posts.TIMER, None)
    room.current = {topic: story for topic, story in room.current.items() if story != number}
    room.recent.pop(number, None)
    records.put(store.ROOMS, "", room)
