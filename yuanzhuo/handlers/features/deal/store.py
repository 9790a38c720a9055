"""A chat's deal record, as one turn reads and changes it."""

from datetime import datetime
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.deal.record import Book, Entry, Standing, Version, assemble
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

MOST_ENTRIES, MOST_PROJECTS, MOST_CHARACTERS, MOST_CHANGES = 2000, 30, 1000, 100

BOOK = Shelf("deal_book", Book)
VERSIONS = Shelf("deal_version", Version, quotes_messages=True)
ONLY = "book"


def local_now(turn: Turn) -> datetime:
    return turn.tuning.chat.local_time(turn.now)


def said_at(turn: Turn) -> datetime:
    """明天 counts from when it was typed, should the message have waited for the bot."""
    sent = turn.incoming.sent_at
    waited = sent and turn.incoming.press is None and turn.now - sent > 60
    return turn.tuning.chat.local_time(sent if waited else turn.now)


def _key(version: Version) -> str:
    return f"{version.number}.{version.revision}"


class Record:
    def __init__(self, turn: Turn, book: Book, versions: dict[str, Version]) -> None:
        self._turn = turn
        self.book = book
        self._versions = versions

    @classmethod
    async def open(cls, turn: Turn) -> "Record":
        book = await turn.records.get(BOOK, ONLY)
        return cls(turn, book or Book(), await turn.records.all(VERSIONS) if book else {})

    @property
    def project(self) -> int:
        """The one that this topic is working on, or else the one last chosen anywhere."""
        return self.book.current.get(self._turn.key.topic, next(reversed(self.book.current.values()), 0))

    def project_for(self, text: str) -> int:
        named = self.book.named_in(text)
        return self.project if named is None else named

    def require_project(self, name: str) -> int:
        project = self.book.called(name) if name else self.project
        if project is None:
            shown = shorten(name, 40)
            raise UserError(
                f"没有叫“{shown}”的项目。/deal project 列出全部项目，/help deal 看用法。",
                f'No project is called "{shown}". /deal project lists them, and /help deal shows the usage.',
            )
        return project

    def name(self, project: int) -> str:
        return self.book.name(project, self._turn.lang)

    def entries(self, project: int | None = None) -> list[Entry]:
        return [
            each for each in assemble(self.book, self._versions.values()) if project in (None, each.project)
        ]

    def entry(self, number: int) -> Entry:
        for entry in assemble(self.book, (each for each in self._versions.values() if each.number == number)):
            return entry
        raise UserError(
            f"项目记录里没有 #{number}。/deal 看全部。", f"The record has no #{number}. /deal shows it."
        )

    def switch_to(self, name: str) -> bool:
        """True if the project is new."""
        known = self.book.called(name)
        if known is None:
            if len(self.book.projects) > MOST_PROJECTS:
                raise UserError(
                    f"一个群最多 {MOST_PROJECTS} 个项目。", f"A chat has at most {MOST_PROJECTS} projects."
                )
            self.book.projects.append(name)
        self.book.current.pop(self._turn.key.topic, None)
        self.book.current[self._turn.key.topic] = len(self.book.projects) - 1 if known is None else known
        self.save()
        return known is None

    def add(self, project: int, **fields: Any) -> Entry:
        held = {version.number for version in self._versions.values()}
        if len(held) >= MOST_ENTRIES:
            raise UserError(
                f"项目记录已满 {MOST_ENTRIES} 条，请先用 /deal delete 删去不要的。",
                f"The record is full at {MOST_ENTRIES} entries: /deal delete some first.",
            )
        self.book.entries = {number: each for number, each in self.book.entries.items() if number in held}
        self.book.last_number += 1
        self.book.entries[self.book.last_number] = Standing(project=project)
        return self.change(self.book.last_number, **fields)

    def change(self, number: int, *, closed: bool | None = None, **fields: Any) -> Entry:
        """`fields` are a Version's. It is the origin's member's, and goes with their /forget."""
        standing, turn = self.book.entries[number], self._turn
        standing.revision += 1
        author = turn.origin.member
        made = {
            "member": author.id,
            "by": shorten(author.label, 40),
            "at": turn.now,
            "follows": standing.worded,
            **fields,
        }
        version = Version.model_validate({"number": number, "revision": standing.revision, **made})
        if len(version.text) > MOST_CHARACTERS:
            raise UserError(
                f"一条记录最多 {MOST_CHARACTERS} 字，请分成几条。",
                f"An entry has at most {MOST_CHARACTERS} characters.",
            )
        if sum(each.number == number for each in self._versions.values()) >= MOST_CHANGES:
            raise UserError(
                f"#{number} 已改过 {MOST_CHANGES} 次，请另记一条。",
                f"#{number} has {MOST_CHANGES} changes: add a new one.",
            )
        standing.worded = standing.revision if version.kind else standing.worded
        standing.closed = standing.closed if closed is None else closed
        self._versions[_key(version)] = version
        turn.records.put(VERSIONS, _key(version), version)
        self.save()
        return self.entry(number)

    def take_back(self, number: int, revision: int) -> Version:
        """Undo the entry's last change, if it is still this one."""
        standing, version = self.book.entries.get(number), self._versions.get(f"{number}.{revision}")
        if not standing or not version or standing.revision != revision:
            raise UserError(
                f"#{number} 之后又改过，不能撤销了。", f"#{number} has changed since, and stays as it is."
            )
        self._remove(version)
        if version.kind:
            standing.worded = version.follows
        else:
            standing.closed = not standing.closed
        self.save()
        return version

    def delete(self, number: int) -> None:
        for version in [each for each in self._versions.values() if each.number == number]:
            self._remove(version)
        del self.book.entries[number]
        self.save()

    def save(self) -> None:
        self._turn.records.put(BOOK, ONLY, self.book)

    def _remove(self, version: Version) -> None:
        del self._versions[_key(version)]
        self._turn.records.delete(VERSIONS, _key(version))
