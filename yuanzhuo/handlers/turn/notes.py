"""What is noted beside each stored message, and how a prompt gets the messages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import orjson
from pydantic import BaseModel, TypeAdapter

from yuanzhuo.config.roster import Roster
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Incoming, Member
from yuanzhuo.routing.decision import Decision
from yuanzhuo.storage.history import Line

_FOOTER = re.compile(r"\n\n(?:(?P<sources>来源：|Sources:)\n\[\d|⚠ (?:无来源|No source))")
_CITED = re.compile(r"\[\d{1,2}\]")


class Origin(BaseModel):
    """The message that a turn answers, and whose words those are. /forget goes by this."""

    message_id: str
    member: Member


@dataclass(frozen=True, slots=True)
class Source:
    number: int  # as the answer cites it
    citation: str
    text: str


@dataclass(frozen=True, slots=True)
class Note:
    decision: Decision | None = None  # on a member's line
    explanation: str = ""  # what the agent adds for /why
    sources: tuple[Source, ...] = ()  # on an agent's line
    markdown: bool = False
    checked: bool = False  # a model's text in which code has marked every figure with no source
    resumes: str = ""  # the id of the earlier message that a press or a 继续 went on answering

    def dump(self) -> str:
        return orjson.dumps(self, default=list).decode()


_NOTE = TypeAdapter(Note)


def note_on(line: Line) -> Note:
    return _NOTE.validate_json(line.note)


def as_said(incoming: Incoming) -> str:
    labels = [file.name for file in incoming.files]
    labels += [f"↪ {shorten(incoming.forwarded_from, 40)}"] if incoming.forwarded_from else []
    return " ".join([*(f"[{label}]" for label in labels), incoming.text]).strip() if labels else incoming.text


def line_for(
    incoming: Incoming,
    text: str,
    note: Note,
    now: float,
    *,
    agent: str | None = None,
    in_prompts: bool = True,
) -> Line:
    sender = incoming.sender
    return Line(
        *(incoming.key.topic, incoming.message_id, sender.id, sender.name, sender.username),
        *(agent, text, note.dump(), in_prompts, now),
    )


def uncited(answer: str) -> str:
    """For a later prompt, whose own passages are numbered afresh: a model copies what it sees."""
    footer = _FOOTER.search(answer)
    if footer is None:
        return answer
    body = answer[: footer.start()]
    return _CITED.sub("", body) if footer["sources"] else body


def speaker(line: Line, roster: Roster) -> str:
    if line.agent is None:
        return shorten(line.name or line.username or line.member.rpartition(":")[2], 40)
    return roster.agents[line.agent].name if line.agent in roster.agents else line.agent


def transcript(lines: Sequence[Line], roster: Roster, budget: int) -> str:
    """The newest lines that fit in `budget` characters. One paste takes a third of it at most.

    Each message is flattened to one line, so that its text cannot pose as another speaker.
    """
    kept: list[str] = []
    room = budget
    for line in reversed(lines):
        name = speaker(line, roster)
        label, text = (f"【{name}】", uncited(line.text)) if line.agent else (f"<{name}>", line.text)
        entry = f"{label} {shorten(text, budget // 3)}"
        room -= len(entry) + 1
        if room < 0:
            break
        kept.append(entry)
    return "\n".join(reversed(kept))
