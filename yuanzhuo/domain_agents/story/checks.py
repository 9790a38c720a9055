"""A draft is checked, scored again on what it really does, and turned into a change of the Ledger."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from yuanzhuo.core.language import Lang, Text, normalise, shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.drafts import Draft, Findings
from yuanzhuo.domain_agents.story.ledger import (
    CAPACITY,
    KIND_NAMES,
    Change,
    Entry,
    Kind,
    Ledger,
    Numbering,
    State,
    cited_ids,
    parse_id,
)
from yuanzhuo.domain_agents.story.mortality import dead_acting
from yuanzhuo.domain_agents.story.moves import Candidate, Move, Scene, judge
from yuanzhuo.domain_agents.story.router import Action

OPENING_HOOKS = 2
MAX_COMMENT_LENGTH = 200
NEAR_REPEAT = 0.5  # the share of a text's four-character runs that another one has too
_NEW_OF_A_KIND = 3
_NAME_CHARACTERS = 30
_CHARACTERS_PER_COUNTED = 6  # above any prose, so that padding which does not count cannot flood a chat


class Problem(NamedTuple):
    rule: Literal["length", "forbidden", "unknown", "dead", "repeat", "hooks", "full", "format", "unread"]
    detail: Text


UNREADABLE = Problem("format", Text("模型的回复无法使用", "the model's reply is unusable"))
UNREAD = Problem(
    "unread",
    Text("模型没能复核它是否触及禁区", "the model could not check it for the forbidden zones"),
)


@dataclass(frozen=True)
class Review:
    draft: Draft
    problems: list[Problem]
    candidate: Candidate
    change: Change  # to the current Ledger, or all of a new story's
    issued: dict[str, int]
    touches: list[str]
    dying: list[str]  # names; may be empty though the draft needs approval


def length_problems(text: str, least: int, most: int) -> list[Problem]:
    size = prose.length(text)
    if len(text) > most * _CHARACTERS_PER_COUNTED:
        size = max(size, len(text))
    if least <= size <= most:
        return []
    detail = Text(
        f"篇幅 {size} 字，应为 {least}–{most} 字",
        f"its length is {size}, not {least}–{most} (a word counts 1.5)",
    )
    return [Problem("length", detail)]


def _entering(zone: Entry) -> Problem:
    return Problem("forbidden", Text(f"触及禁区 {zone.id}", f"it enters the forbidden zone {zone.id}"))


def canon_problems(text: str, ledger: Ledger, declared: tuple[str, ...] = ()) -> list[Problem]:
    """What no post may do, whoever wrote it."""
    problems = [_entering(zone) for zone in ledger.zones_entered(text)]
    return problems + unknown_ids(text, ledger, declared)


def unknown_ids(text: str, ledger: Ledger, declared: tuple[str, ...] = ()) -> list[Problem]:
    # In prose a C-130 may be an aeroplane, so only cards, gaps and two-digit stances have to exist.
    cited = [id_ for id_ in cited_ids(text) if id_[0] in "EG" or (id_[0] == "S" and len(id_) == 4)]
    unknown = ledger.unknown([*declared, *cited])[:5]
    detail = Text(f"账本里没有 {Lang.ZH.join(unknown)}", f"the Ledger has no {Lang.EN.join(unknown)}")
    return [Problem("unknown", detail)] if unknown else []


def remark_problems(text: str, scene: Scene) -> list[Problem]:
    """The checks on a writer's comment."""
    problems = length_problems(text, 5, MAX_COMMENT_LENGTH) + canon_problems(text, scene.ledger)
    found = prose.shingles(text)
    if any(
        text == said.text or prose.overlap(found, prose.shingles(said.text)) >= NEAR_REPEAT
        for said in scene.comments
    ):
        problems.append(Problem("repeat", Text("与最近的评论几乎相同", "it nearly repeats a recent comment")))
    return problems


def _repeats(text: str, scene: Scene, sketches: Mapping[int, list[int]]) -> list[Problem]:
    found = prose.shingles(text)
    shares = {n: len(found.intersection(sample)) / len(sample) for n, sample in sketches.items() if sample}
    for segment in scene.recent:
        # A writer's first segment may well restate the premise that it starts from.
        earlier = prose.shingles(segment.text)
        premise = not segment.parent and len(earlier) < len(found) * NEAR_REPEAT
        shares[segment.number] = 0 if premise else prose.overlap(found, earlier)
    return [
        Problem("repeat", Text(f"与第 {number} 段几乎相同", f"it nearly repeats segment {number}"))
        for number, share in shares.items()
        if share >= NEAR_REPEAT
    ][:1]


def _additions(draft: Draft, ledger: Ledger, numbering: Numbering) -> list[Entry]:
    known = {normalise(entry.text) for entry in ledger.entries.values()}

    def unheard(text: str) -> bool:
        fresh = bool(text) and normalise(text) not in known
        known.add(normalise(text))
        return fresh

    added = [
        numbering.new(kind, text)
        for kind, texts in ((Kind.CARD, draft.new_cards), (Kind.GAP, draft.new_gaps))
        for text in filter(unheard, texts[:_NEW_OF_A_KIND])
    ]
    names = (shorten(name, _NAME_CHARACTERS) for name in (*draft.deaths[:20], *draft.actors[:10]))
    room = CAPACITY[Kind.CHARACTER] - len(ledger.of(Kind.CHARACTER))
    strangers = [
        n for n in names if len(n) > 1 and not parse_id(n) and not ledger.character(n) and unheard(n)
    ]
    added += [numbering.new(Kind.CHARACTER, name) for name in strangers[:room]]
    proposed = [stance for stance in draft.new_stances[:_NEW_OF_A_KIND] if unheard(stance.text)]
    stances = [
        numbering.new(
            Kind.STANCE,
            stance.text,
            words=[shorten(stance.holder, _NAME_CHARACTERS)] if stance.holder else [],
            cost=shorten(stance.cost, 100),
        )
        for stance in proposed
    ]
    every = [*ledger.of(Kind.STANCE), *stances]
    for stance, proposal in zip(stances, proposed, strict=True):
        named = {parse_id(name) or name for name in proposal.opposes}
        opposed = [other.id for other in every if other is not stance and named & {other.id, *other.names}]
        added.append(stance.but(opposes=tuple(opposed)))
    return added


def _carried_over(move: Move, scene: Scene, numbering: Numbering) -> list[Entry]:
    """A new story starts from the move's cards and stances, under ids of its own."""
    kept = [entry for entry in move.entries if entry.kind in (Kind.CARD, Kind.STANCE)]
    ids = {entry.id: numbering.new(entry.kind, entry.text).id for entry in kept}
    carried = [
        entry.but(id=ids[entry.id], opposes=tuple(ids[other] for other in entry.opposes if other in ids))
        for entry in kept
    ]
    # The dead stay dead in a story that grows from this one.
    holders = {word for entry in kept for word in entry.words}
    cast = [c for c in scene.ledger.of(Kind.CHARACTER) if c.state is State.DEAD or holders & set(c.names)]
    return carried + [entry.but(id=numbering.new(Kind.CHARACTER, entry.text).id) for entry in cast]


def starting_point(move: Move, scene: Scene) -> tuple[Ledger, Numbering]:
    """The Ledger that a move's draft is written and checked against."""
    by = f"writer:{move.writer.id}"
    if move.action is not Action.NEW_STORY:
        return scene.ledger, Numbering(scene.story.issued, by)
    numbering = Numbering({Kind.ZONE: scene.story.issued.get(Kind.ZONE, 0)}, by)
    carried = _carried_over(move, scene, numbering)
    return Ledger().after(Change(put=[*carried, *scene.story.zones])), numbering


def _hooks_fault(move: Move, scene: Scene, after: Ledger) -> Text | None:
    left = [hook.id for hook in after.hooks]
    if move.action is Action.NEW_STORY:
        if len(left) < OPENING_HOOKS:
            return Text("开篇要埋下两个伏笔", "an opening must plant two new gaps")
    elif scene.finale:
        if left:
            return Text(
                f"结局要解开全部缺口，还剩 {Lang.ZH.join(left)}",
                f"a finale must close every gap and open none, but it leaves {Lang.EN.join(left)}",
            )
    elif scene.story.winding_up:
        if left and len(left) >= len(scene.ledger.hooks):
            return Text("收尾时解开的缺口要多于新埋的", "it must close more gaps than it opens")
    elif not left:
        return Text("续写要留下一个伏笔", "it must leave one gap open")
    return None


def _shape_problems(move: Move, scene: Scene, after: Ledger) -> list[Problem]:
    problems = [Problem("hooks", fault)] if (fault := _hooks_fault(move, scene, after)) else []
    if kind := after.overfull():
        zh, en = KIND_NAMES[kind]
        problems.append(Problem("full", Text(f"账本的{zh}已满", f"the Ledger has no room for {en.lower()}")))
    return problems


def _all_words(draft: Draft) -> str:
    stances = (part for stance in draft.new_stances for part in (stance.text, stance.holder, stance.cost))
    lists = (*draft.new_cards, *draft.new_gaps, *draft.actors, *draft.deaths, *stances)
    return "。\n".join((draft.title, draft.text, draft.summary, *lists))


def zones_found(findings: Findings, ledger: Ledger) -> list[Problem]:
    return [_entering(zone) for zone in ledger.of(Kind.ZONE) if zone.id in findings.zones]


def risen(names: Iterable[str], ledger: Ledger) -> list[str]:
    """Of these actors, those whom the Ledger holds to be dead."""
    return [who.text for who in map(ledger.character, names) if who and who.state is State.DEAD]


def with_findings(draft: Draft, findings: Findings, scene: Scene) -> Draft:
    """The draft as if it had declared what the second reading found."""
    answered = [hook.id for hook in scene.ledger.hooks if scene.finale and hook.id in findings.closes]
    found = {
        "deaths": list(dict.fromkeys([*draft.deaths, *findings.deaths])),
        "wipe_out": draft.wipe_out or findings.wipe_out,
        "actors": [*draft.actors, *risen(findings.actors, scene.ledger)],
        "closes": [*draft.closes, *answered],
    }
    return draft.model_copy(update=found)


def review(draft: Draft, move: Move, scene: Scene, sketches: Mapping[int, list[int]]) -> Review:
    """`sketches` are those of the story's earlier segments, by number."""
    settings = scene.settings
    ledger, numbering = starting_point(move, scene)
    problems = length_problems(draft.text, settings.min_length, settings.max_length)
    text = draft.text[: settings.max_length * _CHARACTERS_PER_COUNTED]
    declared = tuple(id_ for id_ in (*draft.uses, *draft.closes, *draft.pays) if not ledger.character(id_))
    problems += canon_problems(_all_words(draft), ledger, declared)
    dead = {*risen(draft.actors, ledger), *(who.text for who in dead_acting(text, ledger))}
    problems += [
        Problem("dead", Text(f"已故的{name}仍在行动", f"{name} is dead, yet acts")) for name in sorted(dead)
    ]
    problems += _repeats(text, scene, sketches)

    added = _additions(draft, ledger, numbering)
    grown = ledger.after(Change(put=added))
    used = {entry.id: entry for entry in ledger.touched_by(text)}
    used |= {id_: ledger.entries[id_] for id_ in declared if id_ in ledger.entries}
    victims = {who.id: who for who in map(grown.character, draft.deaths) if who}
    dying = [who for who in victims.values() if who.state is State.ALIVE]
    strangers_die = any(not grown.character(name) for name in draft.deaths)

    put = {entry.id: entry for entry in added}
    for entry in used.values():
        if entry.id in draft.closes and entry.kind in (Kind.GAP, Kind.CARD):
            put[entry.id] = entry.but(state=State.CLOSED if entry.kind is Kind.GAP else State.RESOLVED)
        elif entry.state is State.PENDING:
            put[entry.id] = entry.but(state=State.ANALYSED)
    put = {id_: entry for id_, entry in put.items() if entry != ledger.entries.get(id_)}
    put |= {who.id: who.but(state=State.DEAD) for who in dying}
    after = ledger.after(Change(put=list(put.values())))
    problems += _shape_problems(move, scene, after)

    opening = move.action is Action.NEW_STORY
    done = replace(
        move,
        entries=move.entries if opening else list(used.values()),
        adds_card=any(entry.kind is Kind.CARD for entry in added),
        adds_gap=any(entry.kind is Kind.GAP for entry in added),
        pays=any(entry.cost for entry in used.values() if entry.id in draft.pays),
        fatal=bool(dying) or strangers_die or draft.wipe_out,
        forbidden=any(problem.rule == "forbidden" for problem in problems),
        contradicts=any(problem.rule in ("dead", "unknown") for problem in problems),
    )
    change = Change(put=list(after.entries.values() if opening else put.values()))
    touches = list(dict.fromkeys([*used, *(entry.id for entry in added)]))
    names = [who.text for who in dying]
    return Review(draft, problems, judge(done, scene), change, numbering.issued, touches, names)
