"""How other features use the record: what they start from, and what they offer to it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from pydantic import BaseModel

from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.deal.record import Kind, byline, describe
from yuanzhuo.handlers.features.deal.store import MOST_CHARACTERS, Record, local_now
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.tool import ToolResult
from yuanzhuo.handlers.turn.turn import Turn

_BRIEFING_CHARACTERS = 1500
_SAVED_SHOWN = 8


class Known(NamedTuple):
    number: int
    text: str


class Figures(BaseModel):
    """A calculator's last result for a project. It is no part of the record, but /memo shows it."""

    title: str
    headline: str
    text: str
    by: str
    origin: str
    at: float


class Deadline(BaseModel):
    """The last one worked out in a topic, from which 截止前3个工作日 can count."""

    name: str
    day: date


class Proposal(BaseModel):
    kind: Kind
    text: str
    due: date | None = None
    calculator: str = ""  # a later finding of the same name replaces this one
    said: Origin | None = None  # where the words are a member's, and not the panel's
    at: float | None = None


FIGURES = Shelf("deal_figures", Figures, quotes_messages=True)  # by project, calculator and message
DEADLINES = Shelf("deal_deadline", Deadline, quotes_messages=True)  # by topic and message


async def known(turn: Turn) -> list[Known]:
    """The facts and decisions that members gave for the project at hand, the latest last."""
    record = await Record.open(turn)
    entries = record.entries(record.project_for(turn.incoming.text))
    return [
        Known(entry.number, entry.latest.text)
        for entry in sorted(entries, key=lambda entry: entry.latest.at)
        if entry.stands and entry.kind in (Kind.FACT, Kind.DECISION) and not entry.latest.calculator
    ]


async def _replace(turn: Turn, shelf: Shelf[Any], prefix: str, value: BaseModel) -> None:
    # A record keeps the member who first put its key, so each message has a key of its own.
    for key in await turn.records.all(shelf, prefix):
        turn.records.delete(shelf, key)
    turn.records.put(shelf, prefix + turn.origin.message_id, value)


async def keep(turn: Turn, name: str, title: str, headline: str | Sequence[str], text: str) -> list[Button]:
    """Keep a calculation for /memo, and give the button that saves its headline to the record."""
    headline = headline if isinstance(headline, str) else "\n".join(headline)
    project = (await Record.open(turn)).project_for(turn.incoming.text)
    by, origin = shorten(turn.origin.member.label, 40), turn.origin.message_id
    figures = Figures(title=title, headline=headline, text=text, by=by, origin=origin, at=turn.now)
    await _replace(turn, FIGURES, f"{project}:{name}:", figures)
    inputs = [line for line in text.splitlines() if line.startswith(("输入：", "Inputs: "))]
    failed = [line for line in text.splitlines() if line.startswith("❌") and line not in headline]
    found = Proposal(kind=Kind.FACT, text="\n".join([headline, *failed, *inputs]), calculator=name)
    return [offer(turn, turn.t("存入项目记录", "Save to the record"), [found], project)]


async def keep_deadline(turn: Turn, name: str, day: date) -> None:
    await _replace(turn, DEADLINES, f"{turn.key.topic}:", Deadline(name=name, day=day))


def offer(turn: Turn, label: str, proposals: Sequence[Proposal], project: int) -> Button:
    """Nothing is recorded until somebody presses it."""
    data = [each.model_dump(mode="json", exclude_defaults=True) for each in proposals]
    return Button(
        label,
        "deal.save",
        {"entries": data, "project": project, "origin": turn.origin.model_dump(mode="json")},
    )


async def save(turn: Turn, data: Mapping[str, Any]) -> None:
    from yuanzhuo.domain_agents.deal import notes, revising

    record, project, saved = await Record.open(turn), data["project"], []
    for proposal in map(Proposal.model_validate, data["entries"]):
        turn.memory.resume(proposal.said or Origin.model_validate(data["origin"]))
        text = (
            proposal.text
            if len(proposal.text) <= MOST_CHARACTERS
            else shorten(proposal.text, MOST_CHARACTERS)
        )
        fields: dict[str, Any] = proposal.model_dump(exclude={"said"}, exclude_none=True) | {"text": text}
        entries = record.entries(project)
        if proposal.calculator:
            old = next(
                (e for e in entries if not e.closed and e.latest.calculator == proposal.calculator), None
            )
        else:
            old = revising.replaced_by(notes.Note(proposal.kind, text), entries)
        # An old message must not replace a later value.
        replaces = old and old.latest.at <= (proposal.at or turn.now)
        saved.append(
            record.change(old.number, **fields) if old and replaces else record.add(project, **fields)
        )
    name = record.name(project)
    lines = [describe(entry, local_now(turn), turn.lang) for entry in saved]
    if len(saved) > _SAVED_SHOWN or sum(map(len, lines)) > 2000:
        lines = [turn.t(f"共 {len(saved)} 条，/deal 查看。", f"{len(saved)} entries: see /deal.")]
    turn.say("\n".join([turn.t(f"已记入{name}：", f"Recorded in {name}:"), *lines]))


async def briefing(turn: Turn, task: Task) -> ToolResult | None:
    record = await Record.open(turn)
    project = record.project_for(task.text)
    if not (entries := record.entries(project)):
        return None
    from yuanzhuo.domain_agents.deal import notes

    zone = local_now(turn).tzinfo
    lines = [
        f"#{entry.number} {entry.kind}: {' '.join(entry.latest.text.split())}"
        + (f"; due {entry.latest.due}" if entry.latest.due else "")
        + f" ({byline(entry.latest, zone)})"
        for entry in notes.most_relevant(task.text, entries, _BRIEFING_CHARACTERS)
    ]
    head = f"The team's own record of {record.name(project)}. Say so when you rely on an entry."
    return ToolResult("\n".join([head, *lines])) if lines else None
