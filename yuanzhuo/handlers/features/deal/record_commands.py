"""/deal: showing the record, and adding, correcting and closing its entries."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.deal import notes
from yuanzhuo.domain_agents.deal.record import Entry, Kind, describe
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.handlers.features.deal import issues_list, reminders
from yuanzhuo.handlers.features.deal.store import Record, local_now, said_at
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.turn import Turn

_SHOWN_OF_A_KIND = 15
_NUMBERED = re.compile(r"[#第]?(\d{1,6})(?![\d.%])条?[ :,]*")
_WORDS = {
    "add": "add|note|记|记录|记一下|添加",
    "edit": "edit|change|correct|改|修改|更正",
    "close": "close|done|关闭|完成",
    "reopen": "reopen|重开",
    "delete": "delete|del|remove|删除",
    "project": "projects?|use|new|switch|项目|切换|新建",
    "rename": "rename|改名",
    "excel": "excel|xlsx|export|导出|问题清单",
    "all": "all|全部",
    "show": "show|list|查看",
}


def listing(
    turn: Turn, record: Record, project: int, kinds: Sequence[Kind] = tuple(Kind), closed: bool = False
) -> str:
    entries, now, name = record.entries(project), local_now(turn), record.name(project)
    if not entries:
        return turn.t(
            f"{name}还没有记录。说“记一下：折现率定为6.5%”，或用 /deal 决定 …、/deal 待办 … 添加。",
            f'{name} has no entries yet. Say "note that …", or use /deal decision … or /deal task ….',
        )
    parts = [turn.t(f"项目记录：{name}", f"Deal record: {name}")]
    most = _SHOWN_OF_A_KIND * (1 if len(kinds) > 1 else 4)
    for kind in kinds:
        chosen = [entry for entry in entries if entry.kind is kind and (closed or not entry.closed)]
        lines = [describe(entry, now, turn.lang, brief=True) for entry in chosen[-most:]]
        if (more := len(chosen) - most) > 0:
            lines.append(
                turn.t(f"另有更早的 {more} 条，见 /deal excel。", f"{more} earlier ones are in /deal excel.")
            )
        if lines or len(kinds) == 1:
            parts.append("\n".join([f"▍{kind.title_in(turn.lang)}", *(lines or [turn.t("没有。", "None.")])]))
    if not closed and (count := sum(entry.closed and entry.kind in kinds for entry in entries)):
        parts.append(turn.t(f"已关闭 {count} 条：/deal all", f"{count} closed: /deal all"))
    return "\n\n".join(parts)


def _projects(turn: Turn, record: Record) -> str:
    held = [entry.project for entry in record.entries()]
    lines = [
        f"{'▸' if at == record.project else '•'} {record.name(at)} ({held.count(at)})"
        for at, name in enumerate(record.book.projects)
        if name or at in held or at == record.project
    ]
    return "\n".join(
        [
            turn.t(
                "项目（条数）；/deal project 名字 切换：", "Projects (entries); /deal project NAME switches:"
            ),
            *lines,
        ]
    )


def undo_button(turn: Turn, entry: Entry, record: Record) -> Button:
    data = {"number": entry.number, "revision": record.book.entries[entry.number].revision}
    return Button(turn.t("撤销", "Undo"), "deal.undo", data, group="deal", only_for=turn.sender.id)


def _fields(note: notes.Note) -> dict[str, Any]:
    return {"kind": note.kind, "text": note.text, "owner": note.owner, "due": note.due}


async def _receipt(turn: Turn, record: Record, entry: Entry, note: notes.Note) -> str:
    kind, name = entry.kind.title_in(turn.lang), record.name(entry.project)
    if len(entry.versions) > 1:
        head = turn.t(f"已更新{name}的{kind}：", f"{kind} updated in {name}:")
    else:
        head = turn.t(f"已记入{name}的{kind}：", f"{kind} recorded in {name}:")
    lines = [head, describe(entry, local_now(turn), turn.lang)]
    if note.due_unclear:
        lines.append(
            turn.t(
                f"没看懂截止日，所以没有记。可以用 /deal edit {entry.number} 写明哪天前。",
                f"I did not understand the deadline, so none is set. /deal edit {entry.number} can give one.",
            )
        )
    if len(entry.versions) > 1 and entry.versions[-2].due != entry.latest.due:
        lines.append(await reminders.counted_from(turn, entry.number))
    return "\n".join(filter(None, lines))


async def add_note(
    turn: Turn, record: Record, text: str, kind: Kind | None = None, **made: Any
) -> tuple[Entry, str]:
    """A new entry, or a new value for the one on the same subject."""
    said = turn.tuning.chat.local_time(made["at"]) if "at" in made else said_at(turn)
    note = notes.read_note(text, said.date(), turn.origin.member.label, kind)
    if not note.text:
        raise UserError(
            "要记什么？例如：记一下，折现率定为6.5%", "What shall I record? Try: note that the rate is 6.5%"
        )
    project = record.project_for(note.text)
    old = notes.replaced_by(note, record.entries(project))
    if old and old.latest.at <= made.get("at", turn.now):  # an old message replaces no later value
        stays = old.kind is Kind.DECISION and not note.kind_was_given
        entry = record.change(old.number, **_fields(note._replace(kind=old.kind) if stays else note), **made)
    else:
        entry = record.add(project, **_fields(note), **made)
    return entry, await _receipt(turn, record, entry, note)


async def note_down(turn: Turn, text: str, kind: Kind | None = None) -> None:
    """With no words of its own, it records the message that it replies to, as that member's."""
    quote, made = turn.incoming.quote, {}
    if not text and quote and quote.text:
        text = quote.text
        if quote.sender and not quote.from_panel:
            line = await turn.memory.message(quote.message_id)
            made = {"at": line.at} if line else {}
            _as_said_by(turn, Origin(message_id=quote.message_id, member=quote.sender))
    record = await Record.open(turn)
    entry, receipt = await add_note(turn, record, text, kind, **made)
    buttons = [undo_button(turn, entry, record)]
    if len(entry.versions) > 1:
        label = turn.t("这是另一条", "A separate entry")
        data = {**buttons[0].data, "origin": turn.origin.model_dump(mode="json")}
        buttons.append(Button(label, "deal.separate", data, group="deal", only_for=turn.sender.id))
    turn.say(receipt, buttons=buttons)


def _as_said_by(turn: Turn, origin: Origin) -> None:
    turn.memory.resume(origin)
    # The request would otherwise be stored as a message of the member whom it quotes.
    turn.memory.question = ""


async def edit(turn: Turn, record: Record, number: int, text: str) -> tuple[Entry, str]:
    old = record.entry(number)
    today, sender = said_at(turn).date(), turn.sender.label
    note = notes.read_note(text, today, sender)
    if not note.kind_was_given:
        note = notes.read_note(text, today, sender, old.kind)
    elif not note.text and not old.outdated:  # only its kind changes
        note = note._replace(text=old.latest.text, owner=old.latest.owner, due=old.latest.due)
    if not note.text:
        raise UserError(
            f"改成什么？例如：/deal edit {number} 折现率6.8%", f"To what? Try: /deal edit {number} rate 6.8%"
        )
    subject = notes.subject_of(old.latest.text).removesuffix("@")
    if subject and re.fullmatch(r"[-\d.,]+ ?[%万亿元年]*", folded(note.text)):  # a bare figure keeps its name
        note = note._replace(text=f"{subject} {note.text}")
    entry = record.change(number, **_fields(note))
    return entry, await _receipt(turn, record, entry, note)


async def set_closed(
    turn: Turn, record: Record, number: int, closed: bool, remark: str = ""
) -> tuple[Entry, str]:
    if record.entry(number).closed == closed:
        state = ("已经关闭了", "already closed") if closed else ("没有关闭", "not closed")
        raise UserError(f"#{number} {state[0]}。", f"#{number} is {state[1]}.")
    entry = record.change(number, closed=closed, text=remark)
    lines = (
        describe(entry, local_now(turn), turn.lang),
        await reminders.counted_from(turn, number) if closed else "",
    )
    return entry, "\n".join(filter(None, lines))


def _numbered(rest: str, word: str) -> tuple[int, str]:
    match = _NUMBERED.match(folded(rest))
    if not match:
        raise UserError(
            f"请写上编号，例如 /deal {word} 3。", f"Give the entry's number, as in /deal {word} 3."
        )
    return int(match[1]), rest[match.end() :].strip()


async def _change_entry(turn: Turn, record: Record, verb: str, rest: str) -> None:
    number, words = _numbered(rest, verb)
    if verb != "edit" and re.fullmatch(r"[\d#、, ]+", folded(words)):
        raise UserError("一次只能写一个编号。", "One number at a time, please.")
    if verb == "delete":
        if any(version.member != turn.sender.id for version in record.entry(number).versions):
            await turn.rights.require_admin()
        record.delete(number)
        turn.say(turn.t(f"已删除 #{number} 和它的全部改动。", f"#{number} is deleted, with all its changes."))
        return
    if verb == "edit":
        entry, receipt = await edit(turn, record, number, words)
    else:
        entry, receipt = await set_closed(turn, record, number, verb == "close", words)
    turn.say(receipt, buttons=[undo_button(turn, entry, record)])


def _change_project(turn: Turn, record: Record, verb: str, name: str) -> None:
    name = shorten(name, 40)
    if not name:
        turn.say(_projects(turn, record))
    elif verb == "project":
        zh, en = ("已新建并切换到", "Started") if record.switch_to(name) else ("已切换到", "Switched to")
        name = record.name(record.project)
        turn.say(
            turn.t(
                f"{zh}{name}。本话题此后的记录都记在它名下。",
                f"{en} {name}. This topic's entries now go to it.",
            )
        )
    elif record.book.called(name) not in (None, record.project):
        raise UserError(f"已经有叫“{name}”的项目了。", f'A project is already called "{name}".')
    else:
        record.book.projects[record.project] = name
        record.save()
        turn.say(turn.t(f"当前项目已改名为{name}。", f"This project is now called {name}."))


async def deal(turn: Turn, args: str) -> None:
    word, rest = split_word(args)
    verb = next((verb for verb, words in _WORDS.items() if re.fullmatch(words, folded(word))), "")
    head = re.split("[ :]", folded(args), maxsplit=1)[0]
    kind, words = notes.kind_called(head), args[len(head) + 1 :].strip()
    if verb == "add" or (kind and (words or turn.incoming.quote)):
        await note_down(turn, *((rest, None) if verb == "add" else (words, kind)))
        return
    record = await Record.open(turn)
    if verb in ("edit", "close", "reopen", "delete"):
        await _change_entry(turn, record, verb, rest)
    elif verb in ("project", "rename"):
        _change_project(turn, record, verb, rest)
    elif verb == "excel":
        text, file = await issues_list.build(turn, record, record.require_project(rest))
        turn.say(text, files=[file])
    elif number := _NUMBERED.fullmatch(folded(rest if verb else args)):
        entry = record.entry(int(number[1]))
        title = f"{record.name(entry.project)} · {entry.kind.title_in(turn.lang)}"
        turn.say(f"{title}\n{describe(entry, local_now(turn), turn.lang, len(entry.versions))}")
    else:
        project = record.require_project(rest if verb or kind else args)
        shown = listing(turn, record, project, [kind] if kind else tuple(Kind), verb == "all")
        turn.say(f"{shown}\n\n{_projects(turn, record)}" if len(record.book.projects) > 1 else shown)


async def undo(turn: Turn, data: Mapping[str, Any]) -> None:
    number = data["number"]
    (await Record.open(turn)).take_back(number, data["revision"])
    turn.say(turn.t(f"已撤销对 #{number} 的这次记录。", f"That change to #{number} is undone."))


async def separate(turn: Turn, data: Mapping[str, Any]) -> None:
    """The note was taken for a new value of an old entry, and is not one."""
    record = await Record.open(turn)
    project = record.entry(data["number"]).project
    version = record.take_back(data["number"], data["revision"])
    turn.memory.resume(Origin.model_validate(data["origin"]))
    entry = record.add(project, **version.model_dump(exclude={"number", "revision", "follows"}))
    restored = turn.t(
        f"#{data['number']} 恢复原样，另记为：", f"#{data['number']} is as it was. The new entry:"
    )
    turn.say(f"{restored}\n{describe(entry, local_now(turn), turn.lang)}")
