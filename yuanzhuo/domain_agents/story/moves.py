"""Each writer's candidate moves, their facts, and the one that the router picks. No model is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import Entry, Kind, Ledger, State, clashes
from yuanzhuo.domain_agents.story.mortality import dead_acting
from yuanzhuo.domain_agents.story.records import Comment, Segment, Story
from yuanzhuo.domain_agents.story.room import Room
from yuanzhuo.domain_agents.story.router import PRIORITY, Action, Ruling, rule
from yuanzhuo.domain_agents.story.scores import Facts, Price, Scores, Tension, hundredths, score

Trigger = Literal["segment", "comment", "timer", "request"]

HOOKS_TAKEN_UP = 2  # with the segment being continued, the three links of Continuity 0.7
_MOST_OF_A_KIND = 6
_QUERY = re.compile(
    r"\?|[吗呢]\W*$|为什么|为啥|怎么会|是不是|矛盾|穿帮|不对|不合理|说不通|对不上|没看懂|不明白"
    r"|\b(?:why|how come|contradict\w*|plot hole|inconsistent|unclear|makes no sense)\b"
)


@dataclass(frozen=True)
class Scene:
    """All that the router sees at one trigger."""

    story: Story
    ledger: Ledger  # of the current branch, with the story's forbidden zones
    recent: Sequence[Segment]  # the end of the branch's line, oldest first
    room: Room
    settings: StorySettings
    now: float
    trigger: Trigger
    said: str = ""  # the comment, or the wish that came with a request
    comments: Sequence[Comment] = ()
    finale: bool = False  # the segment to be written ends the story
    replacing: Segment | None = None  # the one after `recent`, if it is to be written anew
    following: str = ""  # the text of the segment after that one
    risen: Sequence[str] = ()  # the dead whom a second reading has seen acting in the last segment

    @cached_property
    def touched(self) -> list[Entry]:
        """What the post under consideration is about."""
        if self.trigger == "comment":
            return self.ledger.touched_by(self.said)
        last = [self.ledger.entries[id_] for id_ in self.recent[-1].touches if id_ in self.ledger.entries]
        return list({entry.id: entry for entry in (*self.ledger.touched_by(self.said), *last)}.values())

    def about(self, kind: Kind, state: State | None = None) -> list[Entry]:
        found = [entry for entry in self.touched if entry.kind is kind and state in (None, entry.state)]
        return found[:_MOST_OF_A_KIND]

    @cached_property
    def flaw(self) -> Text | None:
        """Where a member's new segment is at odds with the canon."""
        if self.trigger != "segment":
            return None
        for name in (*self.risen, *(who.text for who in dead_acting(self.recent[-1].text, self.ledger))):
            return Text(f"已故的{name}仍在行动", f"{name} is dead, yet acts")
        for card in self.about(Kind.CARD, State.DISPUTED):
            if card.id not in self.story.debated:
                return Text(f"这一段依据有争议的 {card.id}", f"the segment rests on disputed {card.id}")
        return None


@dataclass(frozen=True, slots=True)
class Move:
    writer: Profile
    action: Action
    entries: Sequence[Entry] = ()  # those of the Ledger that it takes up
    need: Text | None = None  # what there is to discuss
    adds_card: bool = False
    adds_gap: bool = False
    # Known only once there is a draft.
    pays: bool = False
    fatal: bool = False
    forbidden: bool = False
    contradicts: bool = False

    def ids(self, kind: Kind) -> list[str]:
        return [entry.id for entry in self.entries if entry.kind is kind]

    @property
    def conflicts(self) -> list[str]:
        return ["/".join(pair) for pair in clashes(e for e in self.entries if e.kind is Kind.STANCE)]


@dataclass(frozen=True, slots=True)
class Candidate:
    move: Move
    facts: Facts
    scores: Scores
    ruling: Ruling
    barred: Text | None  # by something other than its scores

    @property
    def eligible(self) -> bool:
        return self.ruling.holds and self.barred is None


def facts_of(move: Move, scene: Scene) -> Facts:
    story, settings = scene.story, scene.settings
    cards = [entry for entry in move.entries if entry.kind is Kind.CARD]
    stances = [entry for entry in move.entries if entry.kind is Kind.STANCE]
    hooks = [entry for entry in move.entries if entry.state is State.OPEN]
    at_odds = {id_ for pair in clashes(stances) for id_ in pair}
    tension = Tension.SINGLE if stances else Tension.NONE
    if at_odds:
        tension = Tension.PAIR if len(at_odds) == 2 else Tension.MANY
    price = Price.BEARABLE if any(stance.cost for stance in stances) else Price.NONE
    if move.fatal or move.pays:
        price = Price.FATAL if move.fatal else Price.REAL
    on_topic = scene.room.stories_sharing({card.topic for card in cards}, settings, scene.now)
    on_topic |= {story.number} if cards else set()
    ground = {entry.id for entry in (*cards, *hooks)}
    builds = move.action is not Action.DISCUSS
    return Facts(
        new_evidence=move.adds_card or any(card.state is State.PENDING for card in cards),
        new_gap=move.adds_gap,
        new_viewpoint=move.writer.id not in story.voices,
        first_on_conflict=any(conflict not in story.aired for conflict in move.conflicts),
        stories_on_topic=len(on_topic),
        links=len(hooks) + (move.action is Action.CONTINUE),
        forbidden=move.forbidden,
        tension=tension,
        price=price,
        crowded=any(
            writer != move.writer.id
            and standing.last_story in {story.number, *on_topic}
            and scene.now - standing.last_at < settings.cooldown_minutes * 60
            for writer, standing in scene.room.writers.items()
        ),
        divisive=tension is Tension.MANY,
        contradicts=move.contradicts
        or (builds and (scene.flaw is not None or any(card.state is State.DISPUTED for card in cards))),
        liked_similar=any(
            segment.tally >= hundredths(settings.liked_votes) and len(ground & set(segment.touches)) >= 2
            for segment in scene.recent
        ),
    )


def _barred(move: Move, scene: Scene) -> Text | None:
    if scene.story.status != "active":
        return Text("故事已暂停或完结", "the story is paused or ended")
    if scene.recent[-1].finale:
        return Text("这一段是结局", "the segment is an ending")
    if scene.story.winding_up and move.action is Action.NEW_STORY:
        return Text("故事正在收尾", "the story is winding up")
    if scene.story.held and move.action is not Action.DISCUSS:
        return Text("有一份草稿在等待审批", "a draft is waiting for approval")
    if move.action is not Action.DISCUSS and scene.recent[-1].number != scene.story.branch.head:
        return Text("评论的不是当前分支的最后一段", "the comment is not on the current branch's last segment")
    if move.action is Action.NEW_STORY and not move.ids(Kind.CARD):
        return Text("没有可另起故事的新证据卡", "no new evidence card to start from")
    return scene.room.quota_spent(move.action, scene.settings, scene.now)


def judge(move: Move, scene: Scene) -> Candidate:
    facts = facts_of(move, scene)
    scores = score(facts)
    active = scene.story.status == "active"
    ruling = rule(move.action, scores, scene.settings, active=active, needs_discussion=move.need is not None)
    return Candidate(move, facts, scores, ruling, _barred(move, scene))


def _by_taste(entries: list[Entry], writer: Profile) -> list[Entry]:
    """Those with the writer's own words first, and otherwise those left longest."""
    return sorted(entries, key=lambda entry: not prose.holds_any(normalise(entry.text), writer.lexicon))


def _with_opponent(stances: list[Entry], scene: Scene) -> list[Entry]:
    """A writer who builds on one side of a quarrel brings in the other."""
    if not stances or any(clashes(stances)):
        return stances
    opponents = (other for other in scene.ledger.of(Kind.STANCE) if any(clashes([stances[0], other])))
    return [*stances, *list(opponents)[:1]]


def _continuation(writer: Profile, scene: Scene) -> Move:
    hooks = scene.about(Kind.GAP, State.OPEN)
    # A comment is no call to write on, and nobody builds on a flaw: then only the hooks named count.
    if scene.flaw:
        hooks = []
    elif scene.finale:
        hooks = scene.ledger.hooks
    elif scene.trigger != "comment":
        others = _by_taste([hook for hook in scene.ledger.hooks if hook not in hooks], writer)
        wanted = HOOKS_TAKEN_UP if hundredths(scene.settings.continuity) <= 70 else 5
        hooks += others[: max(0, wanted - len(hooks))]
    stances = _with_opponent(scene.about(Kind.STANCE), scene)
    opens = not (scene.finale or scene.story.winding_up)
    return Move(writer, Action.CONTINUE, [*hooks, *scene.about(Kind.CARD), *stances], adds_gap=opens)


def _new_story(writer: Profile, scene: Scene) -> Move:
    cards, stances = scene.about(Kind.CARD, State.PENDING), scene.about(Kind.STANCE)
    if scene.trigger in ("timer", "request"):
        cards = cards or scene.ledger.of(Kind.CARD, State.PENDING)
        stances = stances or _by_taste(scene.ledger.of(Kind.STANCE), writer)[:1]
    if scene.flaw or (scene.trigger == "comment" and _QUERY.search(normalise(scene.said))):
        cards = []  # what is in doubt is not a thing to start from
    entries = [*_by_taste(cards, writer)[:1], *_with_opponent(stances, scene)]
    return Move(writer, Action.NEW_STORY, entries, adds_gap=True)


def _discussion(writer: Profile, scene: Scene) -> Move:
    disputed = scene.about(Kind.CARD, State.DISPUTED)
    if scene.trigger == "timer":
        disputed = scene.ledger.of(Kind.CARD, State.DISPUTED)
    disputed = [card for card in disputed if card.id not in scene.story.debated][:1]
    cards = disputed or scene.about(Kind.CARD)
    stances = scene.about(Kind.STANCE)
    pairs = ["/".join(pair) for pair in clashes(stances)]
    need = scene.flaw
    if not need and scene.trigger in ("comment", "request") and _QUERY.search(normalise(scene.said)):
        need = Text("成员提出了疑问", "a member has raised a question")
    if not need and disputed:
        need = Text(f"{disputed[0].id} 有争议", f"{disputed[0].id} is disputed")
    if not need and (fresh := [pair for pair in pairs if pair not in scene.story.debated]):
        need = Text(f"{fresh[0]} 的冲突还没讨论过", f"the conflict {fresh[0]} has not been discussed")
    # A quarrel that a member takes up again is worth a word again, unless a writer has lately had one.
    if not need and pairs and scene.trigger == "segment" and not any(c.author.writer for c in scene.comments):
        need = Text(f"{pairs[0]} 的冲突又起", f"the conflict {pairs[0]} has flared again")
    return Move(writer, Action.DISCUSS, [*cards, *stances, *scene.about(Kind.GAP, State.OPEN)], need)


def candidates(writers: Sequence[Profile], scene: Scene) -> list[Candidate]:
    plans = (_continuation, _new_story, _discussion)
    every = [judge(plan(writer, scene), scene) for plan in plans for writer in writers]
    over_share = scene.room.share_spent(Action.CONTINUE, scene.settings, scene.now)
    if over_share and any(each.eligible and each.move.action is not Action.CONTINUE for each in every):
        return [replace(e, barred=over_share) if e.move.action is Action.CONTINUE else e for e in every]
    return every


def best(among: Sequence[Candidate], room: Room) -> Candidate:
    """By rule, then by the score that the rule turns on, then by who has waited longest."""

    def rank(candidate: Candidate) -> tuple[int, bool, int, int, str]:
        move, scores = candidate.move, candidate.scores
        merit = {Action.CONTINUE: scores.continuity, Action.NEW_STORY: scores.novelty}
        return (
            PRIORITY.index(move.action),
            not candidate.eligible,
            -merit.get(move.action, -scores.risk),
            room.standing(move.writer.id).last_turn,
            move.writer.id,
        )

    return min(among, key=rank)


def choose(among: Sequence[Candidate], room: Room) -> Candidate | None:
    """The one move that is made, or None for silence."""
    eligible = [candidate for candidate in among if candidate.eligible]
    return best(eligible, room) if eligible else None


def writer_votes(writers: Sequence[Profile], scene: Scene) -> dict[str, int]:
    """The side action, on the last segment: +1 or -1 by writer. It never makes a message."""
    segment = scene.recent[-1]
    others = [writer for writer in writers if not (segment.author.writer and segment.author.id == writer.id)]
    if scene.flaw:
        return {writer.id: -1 for writer in others}
    threads = sum(id_.startswith((f"{Kind.GAP}-", f"{Kind.CARD}-")) for id_ in segment.touches)
    plain = normalise(segment.text)
    return {w.id: 1 for w in others if threads >= (1 if prose.holds_any(plain, w.lexicon) else 3)}
