"""/deal: reading the command, and showing the record."""

import re
from collections.abc import Sequence

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.deal import notes
from yuanzhuo.domain_agents.deal.record import Kind, describe
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.handlers.features.deal import issues_list
from yuanzhuo.handlers.features.deal.noting import edit, note_down, set_closed, undo_button
from yuanzhuo.handlers.features.deal.store import Record, local_now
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
        if verb != "delete":
            numbers = dict.fromkeys(map(int, re.findall(r"\d{1,6}", folded(rest))))
            turn.say("\n".join([(await set_closed(turn, record, n, verb == "close"))[1] for n in numbers]))
            return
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
