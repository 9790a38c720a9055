"""Viewing and editing the Ledger."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.story import edits, prose
from yuanzhuo.domain_agents.story.ledger import (
    CAPACITY,
    KIND_NAMES,
    Change,
    Entry,
    Kind,
    Ledger,
    Numbering,
    State,
    parse_id,
)
from yuanzhuo.domain_agents.story.records import Branch
from yuanzhuo.handlers.features.story import posts
from yuanzhuo.handlers.features.story.people import member, require_steward
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.turn import Turn

_SHOWN_OF_EACH_KIND = 8
_PAGE = 30
_LEADING_ID = re.compile(r"([A-Za-zＡ-Ｚａ-ｚ]{1,3}\s?[-－_—–]?\s?\d{1,5})(?!\d)[\s:：,，]*(.*)", re.DOTALL)
HOW_TO_ADD = Text(
    "记入账本：/story 证据卡|立场|缺口|人物|禁区 内容", "To add: /story card|stance|gap|character|forbid TEXT"
)
_SETTLED = (State.CLOSED, State.RESOLVED)


def starts_with_id(args: str, kind: Kind) -> bool:
    match = _LEADING_ID.fullmatch(args)
    return match is not None and (parse_id(match[1]) or "").startswith(f"{kind}-")


def _target(ledger: Ledger, args: str) -> tuple[Entry, str]:
    """The entry that the arguments start with, by id or by a character's name, and the rest."""
    if not args:
        raise UserError("请写上条目的编号，例如 E-001。", "Give the entry's id, such as E-001.")
    if match := _LEADING_ID.fullmatch(args):
        return ledger.find(match[1]), match[2]
    words = args.split()
    for size in range(min(len(words), 5), 1, -1):
        if character := ledger.character(" ".join(words[:size])):
            return character, " ".join(words[size:])
    return ledger.find(words[0]), " ".join(words[1:])


async def names_entry(turn: Turn, args: str) -> bool:
    """Whether the arguments start with an id, or with a character's name."""
    ledger, words = await (await StoryBook.open(turn)).ledger(), args.split()
    match = _LEADING_ID.fullmatch(args)
    named = any(ledger.character(" ".join(words[:size])) for size in range(1, 6))
    return named or bool(match and parse_id(match[1]))


def _section(turn: Turn, kind: Kind, entries: list[Entry], start: int, size: int) -> list[str]:
    ordered = sorted(entries, key=lambda entry: (entry.state in _SETTLED, len(entry.id), entry.id))
    word = edits.KIND_WORDS[kind][0]
    lines = [entry.line(turn.lang) for entry in ordered[start : start + size]]
    if len(ordered) > start + size:
        more = f"/story ledger {word} {(start + size) // _PAGE + 1}"
        lines.append(turn.t(f"……共 {len(ordered)} 条：{more}", f"… {len(ordered)} in all: {more}"))
    empty = turn.t(f"（无）用 /story {word} 添加", f"(none) Add one with /story {word}")
    return [f"\n{KIND_NAMES[kind].of(turn.lang)}", *(lines or [empty])]


async def show(turn: Turn, args: str) -> None:
    book = await StoryBook.open(turn)
    branch = (
        book.story.branch_named(args)
        if re.fullmatch(r"b\d+", normalise(args))
        else book.story.find_branch(args)
    )
    ledger = await book.ledger(branch)
    word, rest = split_word(args)
    title = f"{book.story.heading(turn.lang)} {(branch or book.story.branch).title(turn.lang)}"
    title += turn.t(" 的账本", ": the Ledger")
    if branch or not args:
        sections = (_section(turn, k, ledger.of(k), 0, _SHOWN_OF_EACH_KIND) for k in Kind if ledger.of(k))
        hint = "" if all(map(ledger.of, Kind)) else f"\n{HOW_TO_ADD.of(turn.lang)}"
        posts.say(turn, title, *(line for section in sections for line in section), hint)
    elif (kind := edits.kind_named(word)) and re.fullmatch(r"\d{0,3}", rest):
        last = max(0, len(ledger.of(kind)) - 1) // _PAGE
        page = min(last, max(0, int(rest or 1) - 1))
        posts.say(turn, title, *_section(turn, kind, ledger.of(kind), page * _PAGE, _PAGE))
    elif kind:
        await add(kind, turn, rest)
    elif (found := _target(ledger, args))[1]:
        await edit(turn, args)
    else:
        posts.say(turn, found[0].line(turn.lang))


async def _commit(
    book: StoryBook, change: Change, told: str, branch: Branch | None = None, cause: int = 0
) -> None:
    if not cause:  # a finale may bring a death that is approved after the end
        book.story.require_unfinished()
    await book.revise(change, branch, cause)
    posts.say(book.turn, told)


async def add(kind: Kind, turn: Turn, args: str) -> None:
    book = await StoryBook.open(turn)
    ledger, numbering = await book.ledger(), Numbering(book.story.issued, member(turn).key)
    entry = edits.added(kind, prose.clean(args), ledger, numbering)
    if len(ledger.of(kind)) >= CAPACITY[kind]:
        zh, en = KIND_NAMES[kind]
        raise UserError(
            f"{zh}最多 {CAPACITY[kind]} 条。先用 /story remove 删去一些。",
            f"{en} are limited to {CAPACITY[kind]}. Remove some with /story remove first.",
        )
    book.story.issued = numbering.issued
    await _commit(
        book, Change(put=[entry]), turn.t("已记入账本：", "Added to the Ledger: ") + entry.line(turn.lang)
    )


async def _replace(
    book: StoryBook, before: Entry, after: Entry, branch: Branch | None = None, cause: int = 0
) -> None:
    turn = book.turn
    if edits.needs_steward(before, after, member(turn).key):
        await require_steward(turn, book.story)
    if after.state is State.DISPUTED:
        book.story.debated = [topic for topic in book.story.debated if topic != after.id]
    if branch is None and before.state is State.ALIVE and after.state is State.DEAD:
        # Declared straight after a segment that names the victim, a death is that segment's.
        last = await book.segment(book.story.branch.head)
        cause = (
            last.number
            if last.parent and last.branch == book.story.current and after.id in last.touches
            else 0
        )
    told = turn.t("已修改：", "Changed: ") + after.line(turn.lang)
    await _commit(book, Change(put=[after]), told, branch, cause)


async def edit(turn: Turn, args: str) -> None:
    """A state's name changes the state; anything else is the new wording."""
    book = await StoryBook.open(turn)
    ledger = await book.ledger()
    entry, typed = _target(ledger, prose.clean(args))
    state = edits.state_named(typed, entry.kind)
    await _replace(book, entry, entry.but(state=state) if state else edits.reworded(entry, typed, ledger))


async def mark(turn: Turn, args: str) -> None:
    book = await StoryBook.open(turn)
    entry, word = _target(await book.ledger(), args)
    await _replace(book, entry, edits.restated(entry, word))


async def remove(turn: Turn, args: str) -> None:
    book = await StoryBook.open(turn)
    entry, rest = _target(await book.ledger(), args)
    if rest:
        raise UserError("一次删除一条：/story remove E-001", "Remove one at a time: /story remove E-001")
    if edits.needs_steward(entry, None, member(turn).key):
        await require_steward(turn, book.story)
    await _commit(book, Change(drop=[entry.id]), turn.t("已删除：", "Removed: ") + entry.line(turn.lang))


async def death_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    book = await StoryBook.open(turn, data["story"])
    cause = data.get("segment", 0)
    branch = book.story.branches[((await book.segment(cause)).branch if cause else data["branch"]) - 1]
    victim = (await book.ledger(branch)).find(data["id"])
    await _replace(book, victim, victim.but(state=State.DEAD), branch, cause)
