"""Adding, correcting and closing the record's entries, and undoing that."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.deal import notes, revising
from yuanzhuo.domain_agents.deal.record import Entry, Kind, describe
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.handlers.features.deal import reminders
from yuanzhuo.handlers.features.deal.findings import FIGURES
from yuanzhuo.handlers.features.deal.store import Record, local_now, said_at
from yuanzhuo.handlers.features.reits.calc.names import LISTENER as CALCULATING
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.turn import Turn

_CLOSINGS_OFFERED = 3


def undo_button(turn: Turn, entry: Entry, record: Record) -> Button:
    data = {"number": entry.number, "revision": record.book.entries[entry.number].revision}
    return Button(turn.t("撤销", "Undo"), "deal.undo", data, group="deal", only_for=turn.sender.id)


def _fields(note: notes.Note) -> dict[str, Any]:
    return {"kind": note.kind, "text": note.text, "owner": note.owner, "due": note.due}


async def _outdate_figures(turn: Turn, entry: Entry) -> str:
    """The next request must start from the record again, and not carry on with the old value."""
    held = (await turn.records.all(FIGURES, f"{entry.project}:")).values()
    titles = turn.lang.join(each.title for each in held if revising.bears_on(entry, each.text))
    if titles:
        turn.topic.stop_listening(CALCULATING)
    return titles and turn.t(f"此前的{titles}没有随之重算。", f"Not recalculated with this: {titles}.")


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
    for rival in revising.rivals(entry, record.entries(entry.project))[-3:]:
        number, words = rival.number, shorten(rival.latest.text, 60)
        lines.append(
            turn.t(
                f"⚠ #{number} 也写了这一项，没有改动：{words}。过时的话请用 /deal edit 更正。",
                f"⚠ #{number} gives this too, and is unchanged: {words}. /deal edit corrects it.",
            )
        )
    for task in revising.left_unmoved(entry, record.entries(entry.project))[:3]:
        lines.append(
            turn.t(
                f"⚠ #{task.number} 的截止日仍是 {task.latest.due}。要改请用 /deal edit 写明哪天前。",
                f"⚠ #{task.number} is still due on {task.latest.due}. /deal edit can give the new day.",
            )
        )
    lines.append(await _outdate_figures(turn, entry))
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
    entries = record.entries(project)
    old = revising.replaced_by(note, entries)
    if moved := revising.rescheduled(note, entries, said.date()):
        old, note = moved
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
    for done in revising.reported_done(text, record.entries(entry.project))[:_CLOSINGS_OFFERED]:
        if done.number != entry.number:
            label = turn.t("关闭", "Close") + f" #{done.number} {shorten(done.latest.text, 16)}"
            buttons.append(Button(label, "deal.close", {"number": done.number}))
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


async def close(turn: Turn, data: Mapping[str, Any]) -> None:
    record = await Record.open(turn)
    entry, receipt = await set_closed(turn, record, data["number"], True)
    turn.say(receipt, buttons=[undo_button(turn, entry, record)])
