"""The history of every branch's Ledger, in a form that can be replayed with a segment's part taken out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from yuanzhuo.domain_agents.story.ledger import STATES, Change, Entry, Ledger
from yuanzhuo.domain_agents.story.records import Branch, Revision, Segment


class Patch(NamedTuple):
    """One entry's part in a change. It sets only `fields`, so it cannot bring back what was undone."""

    entry: Entry
    fields: frozenset[str] | None  # None where the entry is new


def patches_of(change: Change, before: Ledger) -> list[Patch]:
    def differing(entry: Entry) -> frozenset[str] | None:
        old = before.entries.get(entry.id)
        return frozenset(name for name, value in entry if getattr(old, name) != value) if old else None

    return [Patch(entry, differing(entry)) for entry in change.put]


@dataclass
class Step:
    segment: int  # the last of the line when it was made
    cause: int  # the segment that made it, or 0 for a member's own edit
    patches: list[Patch]
    drop: list[str] = field(default_factory=list)

    def change_to(self, ledger: Ledger) -> Change:
        put = []
        for entry, fields in self.patches:
            old = ledger.entries.get(entry.id)
            if fields is None:
                put.append(entry)
            elif old:
                put.append(old.but(**{name: getattr(entry, name) for name in fields}))
            elif self.cause or fields - {"state"}:
                # What brought the entry in is gone, but this step has built on it.
                put.append(entry if "state" in fields else entry.but(state=STATES[entry.kind][0]))
        known = {*ledger.entries, *(entry.id for entry in put)}
        put = [e.but(opposes=tuple(i for i in e.opposes if i in known)) if e.opposes else e for e in put]
        return Change(put=put, drop=self.drop)


def _cause(revision: Revision, earlier: Sequence[Revision], at: Segment | None, branch: Branch) -> int:
    """Where an older record does not say: a writer's or an opening's changes came first after its text."""
    if revision.cause is not None:
        return revision.cause
    if at is None or at.branch != branch.number or (earlier and earlier[-1].segment == at.number):
        return 0
    put = revision.change.put
    by_it = at.author.writer and any(e.by == at.author.key or e.id in at.touches for e in put)
    return at.number if by_it or not at.parent else 0


class LedgerHistory:
    def __init__(
        self, branches: list[Branch], revisions: Mapping[int, list[Revision]], segments: Mapping[int, Segment]
    ) -> None:
        self._branches = branches
        self.steps: dict[int, list[Step]] = {branch.number: [] for branch in branches}
        for branch in branches:
            ledger, stored = self._after(branch, []), revisions[branch.number]
            for index, revision in enumerate(stored):
                cause = _cause(revision, stored[:index], segments.get(revision.segment), branch)
                step = Step(
                    revision.segment, cause, patches_of(revision.change, ledger), revision.change.drop
                )
                self.steps[branch.number].append(step)
                ledger = ledger.after(revision.change)

    def _after(self, branch: Branch, own: Iterable[Step]) -> Ledger:
        """The Ledger that a branch starts from, after these steps of its own."""
        steps = list(own)
        while branch.parent:
            steps = self.steps[branch.parent][: branch.inherited] + steps
            branch = self._branches[branch.parent - 1]
        ledger = Ledger()
        for step in steps:
            ledger = ledger.after(step.change_to(ledger))
        return ledger

    def ledger(self, branch: Branch) -> Ledger:
        return self._after(branch, self.steps[branch.number])

    def ledger_without(self, segment: Segment) -> Ledger:
        """As it stood while the segment was the last of its line, less what the segment did."""
        steps = self.steps[segment.branch]
        kept = (step for step in steps if step.segment <= segment.number and step.cause != segment.number)
        return self._after(self._branches[segment.branch - 1], kept)

    def revisions(self, branch: Branch) -> list[Revision]:
        ledger, made = self._after(branch, []), []
        for step in self.steps[branch.number]:
            made.append(Revision(segment=step.segment, change=step.change_to(ledger), cause=step.cause))
            ledger = ledger.after(made[-1].change)
        return made

    def effects(self, segment: Segment) -> list[Patch]:
        return [
            p for step in self.steps[segment.branch] if step.cause == segment.number for p in step.patches
        ]

    def set_effects(self, segment: Segment, patches: list[Patch]) -> None:
        """An emptied step keeps its place, because forks count the steps that they start from."""
        steps, number = self.steps[segment.branch], segment.number
        own = [step for step in steps if step.cause == number]
        for step in own:
            step.patches = []
        if own:
            own[0].patches = patches
        elif patches:
            steps.insert(sum(step.segment < number for step in steps), Step(number, number, patches))
            for fork in self._branches:
                fork.inherited += fork.parent == segment.branch and fork.fork_at >= number

    def forget(self, segment: Segment) -> None:
        """Members' own edits that were made after the segment now follow the one before it."""
        self.set_effects(segment, [])
        for step in (step for steps in self.steps.values() for step in steps):
            step.segment = segment.parent if step.segment == segment.number else step.segment
            step.cause = 0 if step.cause == segment.number else step.cause
