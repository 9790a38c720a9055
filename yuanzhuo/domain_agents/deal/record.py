"""A project's facts, decisions, open issues and tasks.

Each change to an entry is a version of its own, stored under the member who made it, so that forgetting
one member's words leaves the others'. The book holds no words but the projects' names.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from enum import StrEnum

from pydantic import BaseModel

from yuanzhuo.core.language import Lang, Text, normalise
from yuanzhuo.core.workdays import show_day


class Kind(StrEnum):
    DECISION = "decision"
    FACT = "fact"
    ISSUE = "issue"
    TASK = "task"

    def title_in(self, lang: Lang) -> str:
        return _TITLES[self].of(lang)


_TITLES = {
    Kind.DECISION: Text("决定", "Decision"),
    Kind.FACT: Text("事实", "Fact"),
    Kind.ISSUE: Text("待解决问题", "Open issue"),
    Kind.TASK: Text("待办", "Task"),
}
OWED = (Kind.ISSUE, Kind.TASK)
_BRIEF_CHARACTERS = 200
UNNAMED = Text("本群项目", "This chat's project")


class Version(BaseModel):
    number: int
    revision: int
    follows: int = 0  # the revision whose words stood before it
    member: str
    by: str
    at: float
    kind: Kind | None = None  # None where it only closes or reopens the entry
    text: str = ""
    owner: str = ""
    due: date | None = None
    calculator: str = ""  # which one found this, where no member said it


class Standing(BaseModel):
    project: int = 0
    revision: int = 0  # the last one made
    worded: int = 0  # the last one that changed the words
    closed: bool = False


class Book(BaseModel):
    projects: list[str] = [""]
    current: dict[str, int] = {}  # by topic
    last_number: int = 0
    entries: dict[int, Standing] = {}

    def name(self, project: int, lang: Lang) -> str:
        return self.projects[project] or UNNAMED.of(lang)

    def called(self, name: str) -> int | None:
        wanted = _bare(name)
        if wanted in map(_bare, UNNAMED):
            return 0
        return next((at for at, each in enumerate(self.projects) if each and _bare(each) == wanted), None)

    def named_in(self, text: str) -> int | None:
        """The one project that a sentence names."""
        said = normalise(text)
        named = {
            at: bare for at, name in enumerate(self.projects) if len(bare := _bare(name)) > 1 and bare in said
        }
        whole = [at for at, bare in named.items() if sum(bare in other for other in named.values()) == 1]
        return whole[0] if len(whole) == 1 else None

    def without_name(self, text: str) -> str:
        """The sentence, less the project that it names."""
        if (named := self.named_in(text)) is None:
            return text
        name = re.escape(self.projects[named].removesuffix("项目"))
        return re.sub(f"{name}(?:项目)?的?", "", text, flags=re.IGNORECASE).strip() or text


def _bare(name: str) -> str:
    plain = normalise(name).strip()
    return plain.removesuffix("项目").removesuffix(" project") or plain


@dataclass(frozen=True)
class Entry:
    number: int
    project: int
    versions: tuple[Version, ...]  # those with words, oldest first; never empty
    closed: bool
    closing: Version | None
    # Its last wording was forgotten. What is left is out of date, and must not pass for the current value.
    outdated: bool

    @property
    def latest(self) -> Version:
        return self.versions[-1]

    @property
    def kind(self) -> Kind:
        return self.latest.kind or Kind.FACT

    @property
    def stands(self) -> bool:
        return not (self.closed or self.outdated)


def assemble(book: Book, versions: Iterable[Version]) -> list[Entry]:
    by_number: dict[int, list[Version]] = {}
    for version in sorted(versions, key=lambda version: (version.number, version.revision)):
        by_number.setdefault(version.number, []).append(version)
    entries = []
    for number, made in by_number.items():
        worded, standing = tuple(each for each in made if each.kind), book.entries.get(number)
        if worded and standing:
            last = made[-1]
            closing = (
                last if standing.closed and not last.kind and last.revision == standing.revision else None
            )
            outdated = worded[-1].revision != standing.worded
            entries.append(Entry(number, standing.project, worded, standing.closed, closing, outdated))
    return entries


def byline(version: Version, zone: tzinfo | None) -> str:
    return f"{version.by} {datetime.fromtimestamp(version.at, zone):%Y-%m-%d %H:%M}"


def status(entry: Entry, today: date, lang: Lang) -> str:
    if entry.closed:
        return lang.pick("已关闭", "closed")
    if entry.outdated:
        return lang.pick("已被改过，新内容已删除", "since changed, and the change was forgotten")
    due = entry.latest.due
    late = due and due < today and entry.kind in OWED
    return lang.pick("已逾期", "overdue") if late else ""


def describe(entry: Entry, now: datetime, lang: Lang, earlier: int = 1, *, brief: bool = False) -> str:
    """An entry for a chat, with as many `earlier` values."""
    latest, state = entry.latest, status(entry, now.date(), lang)
    about = [
        latest.owner and lang.pick("负责人 ", "owner ") + latest.owner,
        lang.pick("截止 ", "due ") + show_day(latest.due, lang) if latest.due else "",
        byline(latest, now.tzinfo),
    ]
    lines = [
        f"#{entry.number} {f'[{state}] ' * bool(state)}{latest.text}",
        "    " + " · ".join(filter(None, about)),
    ]
    if closing := entry.closing:
        closed = filter(None, (closing.text, byline(closing, now.tzinfo)))
        lines.append("    " + lang.pick("关闭：", "Closed: ") + " · ".join(closed))
    before = entry.versions[-2::-1]
    for old in before[:earlier]:
        due = f" · {lang.pick('截止', 'due')} {old.due}" if old.due and old.due != latest.due else ""
        lines.append(f"    {lang.pick('此前：', 'Before: ')}{old.text}{due} · {byline(old, now.tzinfo)}")
    if len(before) > earlier:
        lines.append(
            "    " + lang.pick(f"更早的见 /deal {entry.number}", f"Earlier still: /deal {entry.number}")
        )
    if brief:
        lines = [
            line[:_BRIEF_CHARACTERS] + f"… /deal {entry.number}" * (len(line) > _BRIEF_CHARACTERS)
            for line in lines
        ]
    return "\n".join(lines)
