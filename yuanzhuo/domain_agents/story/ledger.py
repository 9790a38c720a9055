"""The Ledger, a story's canon: evidence cards, stances, gaps, characters and forbidden zones."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, normalise, shorten
from yuanzhuo.domain_agents.story import prose

MAX_ENTRY_CHARACTERS = 200
CLOSED_GAPS_KEPT = 30  # older ones live on in the text and the summary


class Kind(StrEnum):
    CARD = "E"
    STANCE = "S"
    GAP = "GAP"
    CHARACTER = "C"
    ZONE = "Z"

    def id(self, number: int) -> str:
        return f"{self}-{number:0{3 if self in (Kind.CARD, Kind.GAP) else 2}}"


class State(StrEnum):
    NONE = ""
    PENDING = "pending"
    ANALYSED = "analysed"
    DISPUTED = "disputed"
    RESOLVED = "resolved"
    OPEN = "open"
    CLOSED = "closed"
    ALIVE = "alive"
    DEAD = "dead"

    def label(self, lang: Lang) -> str:
        return lang.pick(STATE_NAMES[self], self)


KIND_NAMES = {
    Kind.CARD: Text("证据卡", "Evidence cards"),
    Kind.STANCE: Text("立场", "Stances"),
    Kind.GAP: Text("缺口", "Gaps"),
    Kind.CHARACTER: Text("人物", "Characters"),
    Kind.ZONE: Text("禁区", "Forbidden zones"),
}
STATE_NAMES = {
    State.PENDING: "待分析",
    State.ANALYSED: "已分析",
    State.DISPUTED: "有争议",
    State.RESOLVED: "已解决",
    State.OPEN: "未解",
    State.CLOSED: "已解",
    State.ALIVE: "在世",
    State.DEAD: "已故",
}
# The states of each kind. A new entry takes the first.
STATES = {
    Kind.CARD: (State.PENDING, State.ANALYSED, State.DISPUTED, State.RESOLVED),
    Kind.STANCE: (State.NONE,),
    Kind.GAP: (State.OPEN, State.CLOSED),
    Kind.CHARACTER: (State.ALIVE, State.DEAD),
    Kind.ZONE: (State.NONE,),
}
CAPACITY = {Kind.CARD: 500, Kind.STANCE: 50, Kind.GAP: 200, Kind.CHARACTER: 200, Kind.ZONE: 20}

_DASH = "[-_‐-―−]"
_TYPED_ID = re.compile(rf"(gap|[escz])\s*{_DASH}?\s*(\d{{1,5}})")
# In prose an id needs its dash or its zeros: "S3" may be a road, and "E5" a gate.
_CITED_ID = re.compile(rf"(?<![a-z0-9])(gap|[escz])(?:{_DASH}|(?=0\d))(\d{{1,5}})(?![a-z0-9])")


def parse_id(typed: str) -> str | None:
    """`e-1`, `Ｅ－００１` and `E001` are all E-001."""
    match = _TYPED_ID.fullmatch(normalise(typed).strip())
    return Kind(match[1].upper()).id(int(match[2])) if match else None


def cited_ids(text: str) -> list[str]:
    found = _CITED_ID.findall(unicodedata.normalize("NFKC", text).lower())
    return list(dict.fromkeys(Kind(prefix.upper()).id(int(number)) for prefix, number in found))


def topic_of(text: str) -> str:
    return hashlib.blake2s(normalise(text).encode(), digest_size=5).hexdigest()


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    text: str  # a character's is its name
    state: State = State.NONE
    words: tuple[str, ...] = ()  # what a zone forbids; a character's other names; who holds a stance
    opposes: tuple[str, ...] = ()
    cost: str = ""
    note: str = ""
    topic: str = ""  # the same for one card in every story that holds it
    by: str = ""

    @property
    def kind(self) -> Kind:
        return Kind(self.id.partition("-")[0])

    @property
    def names(self) -> tuple[str, ...]:
        return (self.text, *self.words)

    @property
    def label(self) -> str:
        return self.text if self.kind is Kind.CHARACTER else self.id

    def but(self, **changes: object) -> "Entry":
        return self.model_copy(update=changes)

    def line(self, lang: Lang) -> str:
        state = self.state and f"[{self.state.label(lang)}] "
        details = [self.note] if self.note else []
        if self.words and self.words != (self.text,):
            label = {Kind.ZONE: Text("禁用词", "blocks"), Kind.STANCE: Text("持有者", "held by")}
            details.append(f"{label.get(self.kind, Text('又称', 'also')).of(lang)} {lang.join(self.words)}")
        if self.opposes:
            details.append(lang.pick("反对 ", "opposes ") + lang.join(self.opposes))
        if self.cost:
            details.append(lang.pick("代价：", "cost: ") + self.cost)
        tail = lang.pick(f"（{'；'.join(details)}）", f" ({'; '.join(details)})") if details else ""
        return f"{self.id} {state}{self.text}{tail}"


class Change(BaseModel):
    """What one segment or one edit does to a Ledger."""

    put: list[Entry] = []
    drop: list[str] = []


class Ledger(BaseModel):
    entries: dict[str, Entry] = {}  # the least recently changed first

    def of(self, kind: Kind, state: State | None = None) -> list[Entry]:
        prefix = f"{kind}-"
        return [e for e in self.entries.values() if e.id.startswith(prefix) and state in (None, e.state)]

    @property
    def hooks(self) -> list[Entry]:
        return self.of(Kind.GAP, State.OPEN)

    def character(self, name: str) -> Entry | None:
        wanted = parse_id(name) or normalise(name).strip()
        cast = self.of(Kind.CHARACTER)
        return next((e for e in cast if wanted == e.id or wanted in map(normalise, e.names)), None)

    def find(self, typed: str) -> Entry:
        """By id or by a character's name."""
        entry = self.entries.get(parse_id(typed) or "") or self.character(typed)
        if entry is None:
            name = parse_id(typed) or shorten(typed, 30)
            raise UserError(
                f"这条分支的账本里没有 {name}。用 /story ledger 查看。",
                f"This branch's Ledger has no {name}. See /story ledger.",
            )
        return entry

    def unknown(self, ids: Iterable[str]) -> list[str]:
        return [id_ for id_ in dict.fromkeys(ids) if id_ not in self.entries]

    def touched_by(self, text: str) -> list[Entry]:
        """The entries that a text cites by id, names, or shares a phrase with."""
        cited, plain, found = set(cited_ids(text)), normalise(text), prose.terms(text)

        def touched(entry: Entry) -> bool:
            if entry.kind is Kind.CHARACTER:
                return prose.holds_any(plain, entry.names)
            if prose.holds_any(plain, entry.words):
                return True
            own = prose.terms(entry.text) if entry.kind is not Kind.ZONE else frozenset()
            # Three shared terms are a phrase of four characters, such as 航行日志.
            enough = min(len(own), 2) if len(own) <= 6 else max(3, len(own) / 5)
            return bool(own) and len(own & found) >= enough

        return [entry for entry in self.entries.values() if entry.id in cited or touched(entry)]

    def zones_entered(self, text: str) -> list[Entry]:
        plain, cited = normalise(text), cited_ids(text)
        return [zone for zone in self.of(Kind.ZONE) if zone.id in cited or prose.holds_any(plain, zone.words)]

    def after(self, change: Change) -> "Ledger":
        gone = {*change.drop, *(entry.id for entry in change.put)}
        entries = {id_: entry for id_, entry in self.entries.items() if id_ not in gone}
        entries.update((entry.id, entry) for entry in change.put)
        ledger = Ledger.model_construct(entries=entries)
        for gap in ledger.of(Kind.GAP, State.CLOSED)[:-CLOSED_GAPS_KEPT]:
            del entries[gap.id]
        for stance in ledger.of(Kind.STANCE) if change.drop else ():
            entries[stance.id] = stance.but(opposes=tuple(id_ for id_ in stance.opposes if id_ in entries))
        return ledger

    def overfull(self) -> Kind | None:
        return next((kind for kind, most in CAPACITY.items() if len(self.of(kind)) > most), None)


def clashes(stances: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """Each pair of these stances of which one opposes the other."""
    ordered = sorted(stances, key=lambda stance: stance.id)
    for index, one in enumerate(ordered):
        for other in ordered[index + 1 :]:
            if other.id in one.opposes or one.id in other.opposes:
                yield one.id, other.id


class Numbering:
    """Makes new entries. Numbers run through the whole story, so an id never means two things."""

    def __init__(self, issued: dict[str, int], by: str) -> None:
        self.issued = dict(issued)
        self._by = by

    def new(self, kind: Kind, text: str, **details: object) -> Entry:
        self.issued[kind] = self.issued.get(kind, 0) + 1
        fields = {
            "id": kind.id(self.issued[kind]),
            "text": shorten(text, MAX_ENTRY_CHARACTERS),
            "state": STATES[kind][0],
            "topic": topic_of(text) if kind is Kind.CARD else "",
            "by": self._by,
        }
        return Entry.model_validate(fields | details)
