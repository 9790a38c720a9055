"""Changing what is already written: a whole story in memory, whose Ledgers and summaries follow its text."""

from pydantic import BaseModel
from rapidfuzz import fuzz

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.sentences import sentences
from yuanzhuo.domain_agents.story.drafts import Findings
from yuanzhuo.domain_agents.story.ledger import Entry, Kind, Ledger, Numbering, State
from yuanzhuo.domain_agents.story.ledger_history import LedgerHistory, Patch
from yuanzhuo.domain_agents.story.openings import first_gaps
from yuanzhuo.domain_agents.story.records import Branch, Recap, Revision, Segment, Story

_MOSTLY_THE_SAME = 70  # of 100, between a segment's old and new text
_AMENDABLE = ("title", "premise", "branches", "status", "winding_up", "home", "places")


class Amendment(BaseModel):
    """What the last amendment replaced. It can be put back until the story next changes."""

    number: int  # a button names the amendment that it takes back
    by: str
    was_undo: bool
    story: Story
    segments: dict[int, Segment | None]  # None for a number that was not in use
    revisions: dict[int, list[Revision]]  # by branch


def _mentions(text: str, entry: Entry) -> bool:
    return bool(Ledger(entries={entry.id: entry}).touched_by(text))


def _still_holds(patch: Patch, old: str, new: str, found: Findings | None) -> bool:
    """Whether a segment's new text still bears out what its old text did to the Ledger."""
    entry, similar, told = patch.entry, fuzz.ratio(old, new) >= _MOSTLY_THE_SAME, sentences(old)
    if entry.state is State.DEAD and found:
        return any(map(Ledger(entries={entry.id: entry}).character, found.deaths))
    naming = [index for index, sentence in enumerate(told) if _mentions(sentence, entry)]
    if entry.state is not State.DEAD and (patch.fields is None or entry.state is State.ANALYSED):
        return _mentions(new, entry) or (similar and not naming)
    # A death or an answer can turn on one word, also in the next sentence, where the name is a pronoun.
    return similar and all(sentence in new for index in naming for sentence in told[index : index + 2])


class Chronicle:
    """It changes `story` in place."""

    def __init__(self, story: Story, segments: dict[int, Segment], revisions: dict[int, list[Revision]]):
        self.story, self.segments = story, segments
        self.history = LedgerHistory(story.branches, revisions, segments)

    def line(self, branch: Branch) -> list[Segment]:
        return line_to(branch.head, self.segments)

    def sharing(self, segment: Segment) -> list[Branch]:
        """The other branches whose line holds this segment."""
        others = (branch for branch in self.story.live_branches if branch.number != segment.branch)
        return [branch for branch in others if any(s is segment for s in self.line(branch))]

    def _retell(self, stale: set[int]) -> None:
        """No summary may go on telling what the text no longer says."""
        for number, segment in sorted(self.segments.items()):
            if number in stale or segment.parent in stale:
                stale.add(number)
                before = self.segments[segment.parent].recap if segment.parent else Recap()
                segment.recap = before.after(segment.text)

    def remove(self, segment: Segment) -> None:
        """From every line that holds it."""
        if not segment.parent:
            raise UserError(
                "第 1 段是开篇，不能拿掉。可以用 /story edit 1 正文 改写，或用 /story delete 删除整个故事。",
                "Segment 1 is the opening. Reword it with /story edit 1 TEXT, or /story delete the story.",
            )
        self.history.forget(segment)
        del self.segments[segment.number]
        self.story.branches[segment.branch - 1].length -= 1
        for branch in self.story.branches:
            branch.head = segment.parent if branch.head == segment.number else branch.head
            branch.fork_at = segment.parent if branch.fork_at == segment.number else branch.fork_at
        children = [later for later in self.segments.values() if later.parent == segment.number]
        for child in children:
            child.parent = segment.parent
        self._retell({child.number for child in children})
        if segment.finale and self.story.status == "ended":
            self.story.status = "active"

    def move(self, segment: Segment, to: Branch) -> None:
        """To the end of another branch. Numbers rise along a line, so it may need a new one."""
        if any(each is segment for each in self.line(to)):
            raise UserError(
                f"#{segment.number} 已经在 {to.id} 上。", f"#{segment.number} is already on {to.id}."
            )
        self.require_unshared(segment)
        effects = self.history.effects(segment)
        self.remove(segment)
        if segment.number < to.head:
            self.story.segments += 1
            segment.number = self.story.segments
        segment.branch, segment.parent = to.number, to.head
        to.head, to.length = segment.number, to.length + 1
        self.segments[segment.number] = segment
        self.history.set_effects(segment, effects)
        self._retell({segment.number})

    def require_unshared(self, segment: Segment) -> None:
        if segment.parent and (others := [branch.id for branch in self.sharing(segment)]):
            number = segment.number
            raise UserError(
                f"{Lang.ZH.join(others)} 也接在 #{number} 后面。"
                f"要从所有分支拿掉它，用 /story delete {number}。",
                f"{Lang.EN.join(others)} also goes on from #{number}. /story delete {number} takes it out "
                "of every branch.",
            )

    def reword(self, segment: Segment, text: str, found: Findings | None) -> None:
        """A member's new text. Of the segment's changes to the Ledger, those stay that it still bears out."""
        effects = self.history.effects(segment)
        if segment.parent:
            kept = [patch for patch in effects if _still_holds(patch, segment.text, text, found)]
            # Somebody who was brought in only to die is still in the text.
            kept += [
                Patch(entry.but(state=State.ALIVE), None)
                for entry, fields in effects
                if fields is None
                and entry.state is State.DEAD
                and (entry, fields) not in kept
                and _mentions(text, entry)
            ]
        else:
            kept = self._reopened(segment, text, effects)
        minor = kept == effects and fuzz.ratio(segment.text, text) >= _MOSTLY_THE_SAME
        self.replace(segment, text, kept)
        if not minor or not segment.recap.summary or segment.recap.since:
            self._retell({segment.number})

    def _reopened(self, opening: Segment, text: str, effects: list[Patch]) -> list[Patch]:
        """A premise's questions are its gaps. Other openings come with a Ledger that outlasts their words."""
        story = self.story
        if story.premise != opening.text:
            return effects
        story.premise, numbering = text, Numbering(story.issued, opening.author.key)
        known = {patch.entry.text: patch for patch in effects}
        gaps = [known.get(q) or Patch(numbering.new(Kind.GAP, q), None) for q in first_gaps(text, story.lang)]
        story.issued = numbering.issued
        return gaps

    def replace(self, segment: Segment, text: str, effects: list[Patch]) -> None:
        segment.text = text
        self.history.set_effects(segment, effects)
        ledger = self.history.ledger(self.story.branches[segment.branch - 1])
        touched = (*ledger.touched_by(text), *(patch.entry for patch in effects))
        segment.touches = list(dict.fromkeys(entry.id for entry in touched))

    def rewrite(self, segment: Segment, text: str, effects: list[Patch], summary: str) -> None:
        """A writer's new text, which starts with no votes or comments."""
        self.replace(segment, text, effects)
        segment.votes, segment.comments = {}, []
        segment.recap = self.segments[segment.parent].recap.after(text, summary)
        self._retell({later.number for later in self.segments.values() if later.parent == segment.number})

    def remove_branch(self, branch: Branch) -> None:
        if not branch.parent:
            raise UserError(
                "主线不能单独删除。/story delete 删除整个故事。",
                "The main line cannot go by itself. /story delete removes the whole story.",
            )
        if forks := [other.id for other in self.story.live_branches if other.parent == branch.number]:
            raise UserError(
                f"{Lang.ZH.join(forks)} 是从 {branch.id} 分出的，要先删除。",
                f"Delete {Lang.EN.join(forks)} first: it grows from {branch.id}.",
            )
        for segment in reversed(self.line(branch)):
            if segment.branch == branch.number:
                self.remove(segment)
        branch.removed = True


def line_to(number: int, segments: dict[int, Segment]) -> list[Segment]:
    """From the opening to this segment."""
    line = [segments[number]]
    while line[-1].parent:
        line.append(segments[line[-1].parent])
    return line[::-1]


def restored(
    story: Story, segments: dict[int, Segment], revisions: dict[int, list[Revision]], last: Amendment
) -> Chronicle:
    """As before the amendment, but with the votes and comments that an unchanged text has had since."""
    for name in _AMENDABLE:
        setattr(story, name, getattr(last.story, name))
    for number, earlier in last.segments.items():
        now = segments.pop(number, None)
        if earlier and now and earlier.text == now.text:
            earlier.votes, earlier.comments = now.votes, now.comments
        if earlier:
            segments[number] = earlier
    return Chronicle(story, segments, revisions | last.revisions)


def ledger_differences(before: Ledger, after: Ledger, lang: Lang) -> list[str]:
    gone = [f"－{entry.line(lang)}" for id_, entry in before.entries.items() if id_ not in after.entries]
    changed = [
        f"{'→ ' if id_ in before.entries else '＋'}{entry.line(lang)}"
        for id_, entry in after.entries.items()
        if entry != before.entries.get(id_)
    ]
    return gone + changed
