"""What a new note does to the entries before it: replaces one, moves a deadline, or reports one done."""

import re
from collections.abc import Sequence
from datetime import date

from yuanzhuo.domain_agents.deal import time_words
from yuanzhuo.domain_agents.deal.notes import Note, due_in, subject_of
from yuanzhuo.domain_agents.deal.record import OWED, Entry, Kind
from yuanzhuo.domain_agents.deal.time_words import folded

_MOVED = re.compile(
    r"(.{2,}?)(?:的?(?:截止|提交)?(?:日期|时间|期限)|截止日?)?(?:[从由].+?)?"
    r"(?:(?:推迟?|延[期后迟]?|顺延|提前|挪)[到至]|改[到在]| (?:is |was )?(?:postponed|moved|delayed) to )(.+)"
)
_PUT_OFF = re.compile(r"(.{2,}?)(?:再|要|往后)?(?:推迟|延[期后迟到]|顺延| (?:is )?(?:postponed|delayed))")
_DONE = re.compile(
    r"(.{2,}?)(?:已经?(?=..)|(?=(?:完成|解决|解除|办[好完妥]|拿到|取得|提?交|搞定|做完)了)"
    r"| is (?:done|resolved))"
)
_NOT_DONE = re.compile(r"[没未不?]|逾期|推迟|延期|\bnot\b")


def _clauses(text: str) -> list[str]:
    return [clause for clause in re.split(r"[;。、\n]|,(?!\d{3})", folded(text)) if clause.strip()]


def subjects_of(text: str) -> set[str]:
    """All that a note gives a value to."""
    if subject := subject_of(text):
        return {subject}
    return {subject_of(clause) for clause in _clauses(text) if re.search(r"\d", clause)} - {""}


def bears_on(entry: Entry, workings: str) -> bool:
    """Whether a member's entry gives a value to something that a calculation names."""
    if entry.kind in OWED or entry.latest.calculator:
        return False
    said = folded(workings).replace(" ", "")
    return any(subject.removeprefix("长期") in said for subject in subjects_of(entry.latest.text))


def _valued(entries: Sequence[Entry]) -> list[Entry]:
    return [each for each in entries if not (each.closed or each.kind in OWED or each.latest.calculator)]


def replaced_by(note: Note, entries: Sequence[Entry]) -> Entry | None:
    """The entry to which this note gives a new value. A second tenant does not replace the first."""
    subject = subject_of(note.text) if note.kind not in OWED else ""
    for entry in reversed(_valued(entries)) if subject else ():
        figures = all(re.search(r"\d", folded(text)) for text in (entry.latest.text, note.text))
        if subject_of(entry.latest.text) == subject and (figures or note.kind is Kind.DECISION):
            return entry
    return None


def rivals(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """Others that give a figure for the same thing, and were not replaced as one of the two says more."""
    if entry.kind in OWED or not re.search(r"\d", folded(entry.latest.text)):
        return []
    subjects = subjects_of(entry.latest.text)
    return [
        other
        for other in _valued(entries)
        if other.number != entry.number and other.stands and subjects & subjects_of(other.latest.text)
    ]


def _bare(text: str) -> str:
    return re.sub(r"\bthe\b|[的\W]", "", folded(text))


def _undated(text: str) -> str:
    said = folded(text)
    for phrase in reversed(time_words.find(said)):
        said = said[: phrase.start] + re.sub("^[之以]?前", "", said[phrase.end :])
    return _bare(said)


def owed_about(words: str, entries: Sequence[Entry]) -> list[Entry]:
    """The open issues and tasks that have, or once had, these very words."""
    wanted = _bare(words)
    return [
        entry
        for entry in (entries if len(wanted) > 1 else ())
        if entry.stands and entry.kind in OWED and any(wanted in _bare(v.text) for v in entry.versions)
    ]


def rescheduled(note: Note, entries: Sequence[Entry], today: date) -> tuple[Entry, Note] | None:
    """The one task whose deadline the note moves, and the note as that task's new wording."""
    due, dated = note.due, [each for each in entries if each.latest.due]
    if moved := _MOVED.fullmatch(folded(note.text)):
        due, found = due_in(moved[2], today, any_day=True)[0], owed_about(moved[1], dated)
    else:
        words = _undated(note.text)
        found = [e for e in dated if e.stands and e.kind is Kind.TASK and _undated(e.latest.text) == words]
        # 周五前交周报, said a week later, is another task.
        found = [e for e in found if e.latest.owner == note.owner and (e.latest.due or today) >= today]
    if due is None or len(found) != 1:
        return None
    return found[0], Note(found[0].kind, note.text, note.owner or found[0].latest.owner, due)


def left_unmoved(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """Tasks that the entry says are put off, to a day that was not understood or with no telling which."""
    said = _PUT_OFF.match(folded(entry.latest.text))
    found = owed_about(said[1], entries) if said else []
    return [each for each in found if each.latest.due] if entry not in found or not entry.latest.due else []


def reported_done(text: str, entries: Sequence[Entry]) -> list[Entry]:
    done = None if _NOT_DONE.search(folded(text)) else _DONE.match(folded(text))
    return owed_about(done[1], entries) if done else []
