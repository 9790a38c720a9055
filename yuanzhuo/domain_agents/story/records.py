"""What is stored of a story. Each record stays small however long the story grows."""

import re
from typing import Literal

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, normalise, shorten
from yuanzhuo.domain_agents.story.drafts import Draft
from yuanzhuo.domain_agents.story.ledger import Change, Entry, Ledger
from yuanzhuo.domain_agents.story.router import Action

MAX_BRANCHES = 30
MAX_SUMMARY_CHARACTERS = 500
GISTS_KEPT = 8

Status = Literal["active", "paused", "ended"]
_STATUS_NAMES = {
    "active": Text("进行中", "active"),
    "paused": Text("已暂停", "paused"),
    "ended": Text("已完结", "ended"),
}


class Author(BaseModel):
    id: str
    name: str
    writer: bool = False

    @property
    def key(self) -> str:
        """Apart from any member's, whatever that member's id is."""
        return f"{'writer' if self.writer else 'member'}:{self.id}"


class Recap(BaseModel):
    """The running summary: a writer's latest, and the first words of each segment since."""

    summary: str = ""
    since: list[str] = []

    def after(self, text: str, summary: str = "") -> "Recap":
        if summary:
            return Recap(summary=shorten(summary, MAX_SUMMARY_CHARACTERS))
        since = [*self.since, shorten(text, 50)]
        # Thinning the older half keeps a trace of the whole stretch, not only of its end.
        if len(since) > GISTS_KEPT:
            since = since[: GISTS_KEPT // 2 : 2] + since[GISTS_KEPT // 2 :]
        return Recap(summary=self.summary, since=since)


class Segment(BaseModel):
    number: int  # within the story, across its branches
    branch: int
    parent: int  # 0 for the opening
    author: Author
    text: str
    at: float
    touches: list[str] = []  # ids in the Ledger
    recap: Recap = Recap()  # of its line, up to and including itself
    votes: dict[str, int] = {}  # by voter, in signed hundredths
    comments: list[int] = []  # the numbers of the latest
    asked_by: str = ""  # of a writer's: the key of the member whose post or request brought it
    finale: bool = False  # it is meant as the last of its line

    @property
    def tally(self) -> int:
        return sum(self.votes.values())


class Comment(BaseModel):
    segment: int
    author: Author
    text: str


class Sketches(BaseModel):
    """Of a run of segments, by number: what a draft is compared with to find a near-repeat."""

    of: dict[int, list[int]] = {}


class Revision(BaseModel):
    """One step in the history of a branch's Ledger. A fork replays them up to its segment."""

    segment: int  # the branch's last segment once the change was made
    change: Change
    # The segment that made the change, or 0 for a member's own edit. Older records do not say.
    cause: int | None = None


class Branch(BaseModel):
    number: int
    name: str = ""
    owner: str  # an Author's key
    parent: int = 0
    fork_at: int = 0
    inherited: int = 0  # how many of the parent's revisions it started from
    revisions: int = 0
    head: int = 0
    length: int = 0  # of its own segments
    removed: bool = False  # its number is never used again

    @property
    def id(self) -> str:
        return f"B{self.number}"

    def title(self, lang: Lang) -> str:
        return f"{self.id} {self.name or (lang.pick('主线', 'main') if not self.parent else '')}".strip()


class Held(BaseModel):
    """A draft with a death or a wipe-out, waiting for a person."""

    number: int
    writer: Author
    action: Action
    branch: int
    entries: list[str] = []  # what a new story carries over
    draft: Draft
    finale: bool = False
    replaces: int = 0  # the segment that it rewrites
    asked_by: str = ""


class Story(BaseModel):
    number: int
    title: str
    premise: str
    owner: Author  # always a person: a writer's story belongs to the owner of the one that it grew from
    lang: Lang = Lang.ZH
    status: Status = "active"
    branches: list[Branch] = []
    current: int = 1  # the branch that the turn in hand works on
    home: int = 0  # the branch of members who have chosen none; older records have only `current`
    places: dict[str, int] = {}  # the branch that each member has chosen, by key
    latest: int = 0  # where a member last took part, which is where the timer's turn goes
    winding_up: bool = False
    amendments: int = 0
    amended: bool = False  # the last change was an amendment, which can be taken back
    segments: int = 0  # the last number given; that of a deleted segment is never used again
    comments: int = 0
    issued: dict[str, int] = {}  # the last number given to each kind of entry
    zones: list[Entry] = []  # they bind every branch, so no fork gets round one
    voices: list[str] = []  # the writers who have written in it
    aired: list[str] = []  # the conflicts that writers have taken up
    debated: list[str] = []  # the conflicts and disputed cards that writers have commented on
    held: Held | None = None
    drafts_held: int = 0
    unattended: int = 0  # timer turns since a member last took part

    @property
    def branch(self) -> Branch:
        return self.branches[self.current - 1]

    @property
    def live_branches(self) -> list[Branch]:
        return [branch for branch in self.branches if not branch.removed]

    @property
    def length(self) -> int:
        return sum(branch.length for branch in self.branches)

    def turn_to(self, member: Author | None) -> None:
        """Take in hand this member's branch, or with no member the one last worked on."""
        self.home = self.home or self.current
        wanted = (self.places.get(member.key) if member else self.latest) or self.home
        self.current = next((n for n in (wanted, self.home) if not self.branches[n - 1].removed), 1)

    def standing(self, lang: Lang) -> str:
        winding_up = self.winding_up and self.status == "active"
        return lang.pick("收尾中", "winding up") if winding_up else _STATUS_NAMES[self.status].of(lang)

    def find_branch(self, typed: str) -> Branch | None:
        wanted = normalise(typed).strip()
        number = re.fullmatch(r"(?:b|(?:branch|分支)\s*b?)[\s-]*0*(\d{1,4})", wanted)
        for branch in self.live_branches:
            names = (normalise(branch.name),) if branch.parent else ("main", "主线")
            if int(number[1]) == branch.number if number else wanted and wanted in names:
                return branch
        return None

    def branch_named(self, typed: str) -> Branch:
        if found := self.find_branch(typed) or self.find_branch(f"b{typed}"):
            return found
        shown = shorten(typed, 30)
        raise UserError(
            f"没有分支「{shown}」。用 /story branches 查看。",
            f"There is no branch “{shown}”. See /story branches.",
        )

    def branch_of(self, segment: Segment) -> Branch:
        """The branch in hand if it ends with this segment, and else the one that it was written on."""
        return self.branch if self.branch.head == segment.number else self.branches[segment.branch - 1]

    def require_unfinished(self) -> None:
        if self.status == "ended":
            raise UserError(
                "这个故事已完结。发起人可以用 /story resume 重开，或用 /story new 另开一个。",
                "This story has ended. Its opener can /story resume it, or open another with /story new.",
            )

    def require_active(self) -> None:
        self.require_unfinished()
        if self.status == "paused":
            raise UserError(
                "故事已暂停。先用 /story resume 恢复。", "The story is paused. Use /story resume first."
            )

    def heading(self, lang: Lang) -> str:
        return lang.pick(f"《{self.title}》", f"“{self.title}”")

    def canon(self, branch_ledger: Ledger) -> Ledger:
        return branch_ledger.after(Change(put=self.zones))
