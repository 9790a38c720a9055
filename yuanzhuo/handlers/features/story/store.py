"""One story as a turn works on it. A turn reads and writes a fixed number of small records."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.amendments import Amendment
from yuanzhuo.domain_agents.story.ledger import Change, Kind, Ledger
from yuanzhuo.domain_agents.story.moves import Scene, Trigger
from yuanzhuo.domain_agents.story.openings import Opening
from yuanzhuo.domain_agents.story.records import (
    MAX_BRANCHES,
    Author,
    Branch,
    Comment,
    Recap,
    Revision,
    Segment,
    Sketches,
    Story,
)
from yuanzhuo.domain_agents.story.room import Room
from yuanzhuo.handlers.features.story.people import member
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

AGENT = "story"
ROOMS = Shelf("story.room", Room)
STORIES = Shelf("story", Story)
SEGMENTS = Shelf("story.segment", Segment)
LEDGERS = Shelf("story.ledger", Ledger)
REVISIONS = Shelf("story.revision", Revision)
SKETCHES = Shelf("story.sketches", Sketches)
COMMENTS = Shelf("story.comment", Comment, quotes_messages=True)
AMENDMENTS = Shelf("story.amendment", Amendment)

STORIES_LISTED = 20
_RECENT_SEGMENTS = 4
_RECENT_COMMENTS = 10
_SKETCHES_A_PAGE = 25
_SKETCH_PAGES_READ = 40


async def load_room(turn: Turn) -> Room:
    return await turn.records.get(ROOMS, "") or Room()


async def latest_stories(turn: Turn, room: Room) -> list[Story]:
    numbers = range(max(0, room.stories - STORIES_LISTED) + 1, room.stories + 1)
    return list((await turn.records.many(STORIES, map(str, numbers))).values())


async def _story_named(turn: Turn, room: Room, typed: str) -> Story | None:
    wanted = normalise(typed).strip('《》“”"# ')
    if number := re.fullmatch(r"(?:story|故事)?\s*(\d{1,9})", wanted):
        return await turn.records.get(STORIES, str(int(number[1])))
    stories = reversed(await latest_stories(turn, room))
    return next((story for story in stories if normalise(story.title) == wanted), None)


@dataclass
class StoryBook:
    turn: Turn
    room: Room
    story: Story

    def __post_init__(self) -> None:
        self.story.turn_to(None if self.turn.incoming.timer else member(self.turn))

    @classmethod
    async def current(cls, turn: Turn) -> "StoryBook | None":
        room = await load_room(turn)
        story = await turn.records.get(STORIES, str(room.current.get(turn.key.topic)))
        return cls(turn, room, story) if story else None

    @classmethod
    async def open(cls, turn: Turn, named: str | int = "") -> "StoryBook":
        """The story with this number or title, or else the topic's current one."""
        if named == "":
            if book := await cls.current(turn):
                return book
            if await latest_stories(turn, await load_room(turn)):
                raise UserError(
                    "这里还没有故事在写。用 /story list 查看本群的故事，或用 /story new 前提 开一个。",
                    "There is no story here yet. See the others with /story list, or use /story new.",
                )
            raise UserError(
                "这里还没有故事。用 /story new 前提 开一个，或用 /story seed 从现成的开头写起。",
                "There is no story here yet. Open one with /story new PREMISE, or with /story seed.",
            )
        room = await load_room(turn)
        if story := await _story_named(turn, room, str(named)):
            return cls(turn, room, story)
        shown = shorten(str(named), 30)
        raise UserError(
            f"没有故事「{shown}」。用 /story list 查看。", f"There is no story “{shown}”. See /story list."
        )

    @classmethod
    async def begin(
        cls, turn: Turn, room: Room, opening: Opening, author: Author, owner: Author
    ) -> "StoryBook":
        room.stories += 1
        story = Story(
            number=room.stories,
            title=opening.title,
            premise=opening.premise,
            owner=owner,
            lang=opening.lang,
            branches=[Branch(number=1, owner=author.key)],
            issued=opening.issued,
        )
        book = cls(turn, room, story)
        touches = [entry.id for entry in Ledger().after(opening.change).touched_by(opening.text)]
        await book.append(author, opening.text, opening.change, touches, opening.summary)
        return book

    @property
    def is_in_hand(self) -> bool:
        return self.room.current.get(self.turn.key.topic) == self.story.number

    @property
    def settings(self) -> StorySettings:
        return self.turn.tuning.story

    def go_to(self, branch: Branch) -> None:
        """For this member alone."""
        self.story.current = self.story.places[member(self.turn).key] = branch.number

    def key(self, *parts: int) -> str:
        return "/".join(map(str, (self.story.number, *parts)))

    def save(self, *segments: Segment) -> None:
        self.turn.records.put(ROOMS, "", self.room)
        self.turn.records.put(STORIES, self.key(), self.story)
        for segment in segments:
            self.turn.records.put(SEGMENTS, self.key(segment.number), segment)

    def move_on(self) -> None:
        """The story has changed again, so the last amendment stands for good."""
        if self.story.amended:
            self.story.amended = False
            self.turn.records.delete(AMENDMENTS, self.key())

    # Reading

    async def segment(self, number: int) -> Segment:
        if found := await self.turn.records.get(SEGMENTS, self.key(number)):
            return found
        last = self.story.segments
        if 0 < number <= last:
            raise UserError(f"第 {number} 段已被删除或移走。", f"Segment {number} was deleted or moved.")
        raise UserError(
            f"没有第 {number} 段：目前是 1–{last}。", f"There is no segment {number}: they run 1–{last}."
        )

    async def every_segment(self) -> dict[int, Segment]:
        keys = (self.key(number) for number in range(1, self.story.segments + 1))
        return {s.number: s for s in (await self.turn.records.many(SEGMENTS, keys)).values()}

    async def ledger(self, branch: Branch | None = None) -> Ledger:
        """The canon of a branch, by default the current one."""
        key = self.key((branch or self.story.branch).number)
        return self.story.canon(await self.turn.records.get(LEDGERS, key) or Ledger())

    async def comments(self, numbers: Iterable[int]) -> list[Comment]:
        return list((await self.turn.records.many(COMMENTS, map(self.key, numbers))).values())

    async def scene(self, trigger: Trigger, said: str = "", on: int | None = None) -> Scene:
        """At the end of the current branch, or at the segment that a comment is `on`."""
        head = self.story.branch.head
        recent = [await self.segment(on or head)]
        while recent[0].parent and len(recent) < _RECENT_SEGMENTS:
            recent.insert(0, await self.segment(recent[0].parent))
        comments = await self.comments(sorted(n for s in recent for n in s.comments)[-_RECENT_COMMENTS:])
        ledger = await self.ledger(self.story.branch_of(recent[-1]))
        return Scene(
            self.story, ledger, recent, self.room, self.settings, self.turn.now, trigger, said, comments
        )

    async def sketches(self) -> dict[int, list[int]]:
        last = self.story.segments // _SKETCHES_A_PAGE
        keys = (self.key(page) for page in range(max(0, last - _SKETCH_PAGES_READ), last + 1))
        pages = await self.turn.records.many(SKETCHES, keys)
        return {number: sketch for page in pages.values() for number, sketch in page.of.items()}

    # Writing

    async def revise(self, change: Change, branch: Branch | None = None, cause: int = 0) -> None:
        """Change a branch's Ledger, by default the current one's. A forbidden zone changes in them all.

        A change whose `cause` is a segment goes when that segment does.
        """
        self.move_on()
        story, branch = self.story, branch or self.story.branch
        ledger = (await self.ledger(branch)).after(change)
        story.zones = ledger.of(Kind.ZONE)
        without_zones = ledger.after(Change(drop=[zone.id for zone in story.zones]))
        self.turn.records.put(LEDGERS, self.key(branch.number), without_zones)
        own = Change(put=[entry for entry in change.put if entry.kind is not Kind.ZONE], drop=change.drop)
        branch.revisions += 1
        revision = Revision(segment=branch.head, change=own, cause=cause)
        self.turn.records.put(REVISIONS, self.key(branch.number, branch.revisions), revision)
        self.room.shelve(story.number, [entry.topic for entry in own.put if entry.topic], self.turn.now)
        self.save()

    async def append(
        self, author: Author, text: str, change: Change, touches: list[str], summary: str = ""
    ) -> Segment:
        """Stage a segment with its Ledger changes; the turn commits them together or not at all."""
        story, branch = self.story, self.story.branch
        self.move_on()
        recap = (await self.segment(branch.head)).recap if branch.head else Recap()
        story.segments += 1
        segment = Segment(
            number=story.segments,
            branch=branch.number,
            parent=branch.head,
            author=author,
            text=text,
            at=self.turn.now,
            touches=touches,
            recap=recap.after(text, summary),
        )
        branch.head, branch.length = segment.number, branch.length + 1
        if change.put:
            await self.revise(change, cause=segment.number)
        await self.sketch(segment.number, text)
        self.room.shelve(story.number, [], self.turn.now)
        self.save(segment)
        return segment

    async def sketch(self, number: int, text: str) -> None:
        page = self.key(number // _SKETCHES_A_PAGE)
        sketches = await self.turn.records.get(SKETCHES, page) or Sketches()
        sketches.of[number] = prose.sketch(text)
        self.turn.records.put(SKETCHES, page, sketches)

    def annotate(self, segment: Segment, author: Author, text: str) -> None:
        self.story.comments += 1
        segment.comments = [*segment.comments, self.story.comments][-_RECENT_COMMENTS:]
        comment = Comment(segment=segment.number, author=author, text=text)
        self.turn.records.put(COMMENTS, self.key(self.story.comments), comment)
        self.save(segment)

    async def revisions(self, branch: Branch, count: int) -> list[Revision]:
        keys = (self.key(branch.number, number) for number in range(1, count + 1))
        return list((await self.turn.records.many(REVISIONS, keys)).values())

    async def fork(self, at: Segment, name: str, owner: Author) -> Branch:
        """A new branch, with the Ledger as it stood while `at` was the last segment of its line."""
        story = self.story
        self.move_on()
        if len(story.live_branches) >= MAX_BRANCHES:
            raise UserError(
                f"一个故事最多 {MAX_BRANCHES} 条分支。", f"A story may have {MAX_BRANCHES} branches."
            )
        parent = story.branch_of(at)
        history = [r for r in await self.revisions(parent, parent.revisions) if r.segment <= at.number]
        branch = Branch(
            number=len(story.branches) + 1,
            name=name,
            owner=owner.key,
            parent=parent.number,
            fork_at=at.number,
            inherited=len(history),
            head=at.number,
        )
        while parent.parent:
            history = await self.revisions(story.branches[parent.parent - 1], parent.inherited) + history
            parent = story.branches[parent.parent - 1]
        ledger = Ledger()
        for revision in history:
            ledger = ledger.after(revision.change)
        self.turn.records.put(LEDGERS, self.key(branch.number), ledger)
        story.branches.append(branch)
        return branch
