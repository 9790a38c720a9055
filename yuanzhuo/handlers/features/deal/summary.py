"""/summary: what a topic said over a span of days."""

import asyncio
from datetime import date, datetime, time, timedelta

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Member
from yuanzhuo.domain_agents.deal import digest, requests
from yuanzhuo.domain_agents.deal.digest import Mark
from yuanzhuo.domain_agents.deal.record import Kind, describe
from yuanzhuo.handlers.experts.evidence import Evidence
from yuanzhuo.handlers.experts.prompts import compose, literal, material
from yuanzhuo.handlers.features.deal import findings, searching
from yuanzhuo.handlers.features.deal.store import Record, local_now, said_at
from yuanzhuo.handlers.turn.notes import Origin, speaker, uncited
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError
from yuanzhuo.storage import history
from yuanzhuo.storage.history import Line

MOST_LINES = 20_000
PART_CHARACTERS, MOST_PARTS = 8000, 12
_LINE_CHARACTERS = 600
_LISTED, _PROPOSED = 10, 4
_BRIEF = """\
Summarise this stretch of a team's chat in at most 12 short lines: what was decided, what is still open, and
who owes what by when. Name who said it. Keep every figure and date as it was written, give the last value of
one that changed, and add nothing of your own. Leave out small talk."""
_MERGE = (
    "These are summaries of successive stretches of one chat. Merge them, later ones overriding earlier. "
)

Marked = list[tuple[Line, Mark, date | None]]


class Span:
    def __init__(self, turn: Turn, words: str) -> None:
        self._turn = turn
        first, last = digest.read_span(words, said_at(turn).date())
        self.name = str(first) if first == last else f"{first} ~ {last}"
        zone = local_now(turn).tzinfo
        self.start, self.end = (
            datetime.combine(day, time(), zone).timestamp() for day in (first, last + timedelta(1))
        )
        self.lines: list[Line] = []
        self.marked: Marked = []
        self.remarks: list[str] = []

    async def load(self) -> "Span":
        turn = self._turn
        lines = await history.between(turn.database, turn.key, self.start, self.end, MOST_LINES + 1)
        self.lines = [line for line in lines[-MOST_LINES:] if line.text]
        if len(lines) > MOST_LINES:
            self.remarks.append(
                turn.t(
                    f"⚠ 消息太多，只看了最近 {MOST_LINES:,} 条，从 {self.clock(self.lines[0])} 起。",
                    f"⚠ Only the last {MOST_LINES:,} messages were read, "
                    f"from {self.clock(self.lines[0])} on.",
                )
            )
        days = turn.tuning.chat.history_days
        if days and self.start < turn.now - days * 86_400:
            self.remarks.append(
                turn.t(
                    f"⚠ 本群只保留最近 {days} 天的消息。", f"⚠ This chat keeps only {days} days of messages."
                )
            )
        self.marked = await asyncio.to_thread(self._mark)
        return self

    def clock(self, line: Line) -> str:
        return f"{self._turn.tuning.chat.local_time(line.at):%Y-%m-%d %H:%M}"

    def _mark(self) -> Marked:
        local = self._turn.tuning.chat.local_time
        marks = (
            (line, digest.mark(line.text, local(line.at).date())) for line in self.lines if line.agent is None
        )
        return [
            (line, *mark)
            for line, mark in marks
            if mark and not requests.read_request(line.text, addressed=False)
        ]

    def heading(self) -> str:
        talk = [line for line in self.lines if line.agent is None]
        people = len({line.member for line in talk})
        return self._turn.t(
            f"{self.name}：{people} 人，{len(talk)} 条消息。",
            f"{self.name}: {len(talk)} message(s) from {people} member(s).",
        )

    async def listed(self) -> str:
        """The record's changes, and what the messages look like by their words."""
        turn, parts = self._turn, []
        entries = [
            entry
            for entry in (await Record.open(turn)).entries()
            if any(
                self.start <= each.at < self.end for each in (*entry.versions, *filter(None, [entry.closing]))
            )
        ]
        groups = {
            turn.t("项目记录的变动：", "Changes to the record: ") + kind.title_in(turn.lang): [
                describe(e, local_now(turn), turn.lang, brief=True) for e in entries if e.kind is kind
            ]
            for kind in Kind
        }
        for mark in Mark:
            groups[mark.value.of(turn.lang)] = [
                searching.shown(turn, line) + (f" → {due}" if due else "")
                for line, its, due in self.marked
                if its is mark
            ]
        for title, rows in groups.items():
            if (more := len(rows) - _LISTED) > 0:
                rows = [
                    turn.t(f"（另有更早的 {more} 条没有列出）", f"({more} earlier ones are not listed)"),
                    *rows[-_LISTED:],
                ]
            parts += ["\n".join([f"▍{title}", *rows])] * bool(rows)
        return "\n\n".join(parts) or turn.t(
            "没有看到决定、问题、文件或期限。", "I saw no decision, question, file or deadline."
        )

    def parts(self) -> list[tuple[Line, str]]:
        """The messages in pieces that fit a prompt, each with its first line."""
        parts: list[tuple[Line, str]] = []
        for line in self.lines:
            # A member's long message is read whole; the panel's own answers need only their start.
            text = (
                shorten(uncited(line.text), _LINE_CHARACTERS)
                if line.agent
                else shorten(line.text, PART_CHARACTERS)
            )
            row = f"{self.clock(line)} <{speaker(line, self._turn.roster)}> {text}"
            if parts and len(parts[-1][1]) + len(row) < PART_CHARACTERS:
                parts[-1] = (parts[-1][0], f"{parts[-1][1]}\n{row}")
            else:
                parts.append((line, row))
        return parts


async def _by_model(turn: Turn, span: Span) -> str:
    """Newest part first, so that what the budget cuts off is the oldest."""
    parts, written, stop = span.parts(), list[str](), ""
    for _, text in parts[::-1][:MOST_PARTS]:
        try:
            written.insert(0, await compose(turn, COORDINATOR, _BRIEF, material("messages", text)))
        except ModelError as error:
            if not written:
                raise
            stop = error.notice.of(turn.lang)
            break
    if len(written) < len(parts):
        since = span.clock(parts[-len(written)][0])
        span.remarks.append(
            turn.t(
                f"⚠ 没能覆盖整段时间：只总结了 {since} 以来的消息，更早的请分段总结。{stop}",
                f"⚠ The whole span was not covered, only the messages since {since}. Ask for earlier "
                f"days separately. {stop}",
            )
        )
    joined = "\n\n".join(written)
    if len(written) == 1 or stop:
        return joined
    try:
        return await compose(turn, COORDINATOR, _MERGE + _BRIEF, material("summaries", joined))
    except ModelError:
        return joined


def _checked(turn: Turn, span: Span, text: str) -> str:
    """With each figure marked that no message has."""
    evidence = Evidence(local_now(turn).date())
    for _, part in span.parts()[-MOST_PARTS:]:
        evidence.add(part, typed=True)
    return evidence.mark(text, turn.lang)[0]


async def _propose(turn: Turn, marked: Marked) -> None:
    """Members' own words, never the model's."""
    record, buttons = await Record.open(turn), []
    held = {version.text for entry in record.entries() for version in entry.versions}
    kinds = {Mark.DECISION: Kind.DECISION, Mark.DEADLINE: Kind.TASK}
    fresh = [
        each for each in marked if each[1] in kinds and each[0].text not in held and len(each[0].text) <= 200
    ]
    asker = turn.origin
    for line, mark, due in fresh[-_PROPOSED:]:
        said = Origin(message_id=line.message_id, member=Member(line.member, line.name, line.username))
        proposal = findings.Proposal(kind=kinds[mark], text=line.text, due=due, said=said, at=line.at)
        label = turn.t("记下：", "Record: ") + shorten(line.text, 24)
        buttons.append((said, findings.offer(turn, label, [proposal], record.project_for(line.text))))
    for said, button in buttons:  # a button holds its member's words, and goes when they are forgotten
        turn.memory.resume(said)
        turn.replies.add_buttons([button])
    turn.memory.resume(asker)


async def summary(turn: Turn, args: str) -> None:
    span = await Span(turn, args).load()
    opening = turn.t(
        "未配置模型，以下是按字面挑出的，不是模型的总结。",
        "No model is set: these are picked by their words alone.",
    )
    if turn.models.available and span.lines:
        try:
            text = await asyncio.to_thread(_checked, turn, span, await _by_model(turn, span))
        except ModelError as error:
            opening = error.notice.of(turn.lang) + turn.t(
                "以下是按字面挑出的。", " These are picked by their words alone."
            )
        else:
            turn.say(
                "\n\n".join([literal(span.heading()), text, *span.remarks]), agent=COORDINATOR, markdown=True
            )
            await _propose(turn, span.marked)
            return
    turn.say(
        "\n\n".join(
            [f"{span.heading()}\n{opening * bool(span.lines)}".strip(), await span.listed(), *span.remarks]
        )
    )
    await _propose(turn, span.marked)
