"""/export: the topic's discussion in Word, with its tables and charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import read_figure
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.skills.memo import Markdown, Part, Picture, Words, laid_out, write_document
from yuanzhuo.handlers.experts.prompts import literal
from yuanzhuo.handlers.turn.notes import note_on, speaker
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.storage import history_charts
from yuanzhuo.storage.history import Line

MOST_QUESTIONS = 200
LINES_SEARCHED = 10_000

_HEADING_CHARACTERS = 60


@dataclass
class Section:
    question: str
    byline: str
    answers: list[Line] = field(default_factory=list)


def _wanted(args: str) -> int:
    figure = read_figure(args or str(MOST_QUESTIONS))
    if figure is None or figure.value < 1 or figure.value != int(figure.value):
        raise UserError("请写问题的个数，例如 /export 5。", "Give a number of questions, as in /export 5.")
    return min(int(figure.value), MOST_QUESTIONS)


def _answer(turn: Turn, line: Line, pictures: list[history_charts.StoredChart]) -> Iterator[Part]:
    note = note_on(line)
    # The list under an answer gives way to one with the passages. With no model they are the answer.
    listing = "\n".join(f"[{source.number}] {literal(source.citation)}" for source in note.sources)
    text = line.text
    for heading in ("来源：", "Sources:"):
        text = text.replace(f"{heading}\n{listing}", "")
    yield Words(turn.name_of(line.agent or ""), "Heading 2")
    yield from [Markdown(text.strip())] if note.markdown else laid_out(text.strip())
    for chart in [
        each
        for each in pictures
        if (each.origin, each.agent, each.at) == (line.message_id, line.agent, line.at)
    ]:
        pictures.remove(chart)
        yield Picture(chart.data)
    # A passage is shown with or without its heading.
    unseen = [
        source for source in note.sources if note.markdown or source.text.split("\n", 1)[-1] not in text
    ]
    if unseen:
        yield Words(turn.t("来源", "Sources"), "Heading 3")
    for source in unseen:
        yield Words(f"[{source.number}] {source.citation}", bold=True)
        yield Words(source.text, "Quote")


def _parts(
    turn: Turn, sections: Sequence[Section], pictures: list[history_charts.StoredChart]
) -> Iterator[Part]:
    for number, section in enumerate(sections, 1):
        heading = shorten(section.question, _HEADING_CHARACTERS + 1)
        yield Words(f"{number}. {heading}", "Heading 1")
        yield Words(section.byline, "Caption")
        if len(heading) > _HEADING_CHARACTERS:
            yield Words(section.question, "Quote")
        for line in section.answers:
            yield from _answer(turn, line, pictures)


def _sections(turn: Turn, lines: Sequence[Line]) -> list[Section]:
    """Each answer under its question. A message that nobody answered is chatter, and is left out."""
    answered = {line.message_id for line in lines if line.agent}
    sections: list[Section] = []
    by_message: dict[str, Section] = {}
    current: Section | None = None
    for line in lines:
        when = f"{turn.tuning.chat.local_time(line.at):%Y-%m-%d %H:%M}"
        if line.agent:
            current = by_message.get(line.message_id) or current
            if current is None:
                sections.append(current := Section(turn.t("（较早的问题）", "(an earlier question)"), when))
            current.answers.append(line)
        elif line.text and (line.message_id in answered or _awaits_a_press(line)):
            sections.append(current := Section(line.text, f"{speaker(line, turn.roster)} · {when}"))
            by_message[line.message_id] = current
    return [section for section in sections if section.answers]


def _awaits_a_press(line: Line) -> bool:
    decision = note_on(line).decision
    return line.in_prompts and decision is not None and decision.action != "silent" and not decision.greeting


async def export(turn: Turn, args: str) -> None:
    wanted = _wanted(args)
    lines = await turn.memory.recent(LINES_SEARCHED)
    found = _sections(turn, lines)
    if not found:
        raise UserError(
            "这个话题里还没有可导出的问答。", "This topic has no questions and answers to export yet."
        )
    sections = found[-wanted:]
    answers = sum(len(section.answers) for section in sections)
    notes = [
        turn.t(
            f"共 {len(sections)} 个问题、{answers} 条回答。",
            f"{len(sections)} question(s), {answers} answer(s).",
        )
    ]
    if earlier := len(found) - len(sections):
        notes.append(
            turn.t(f"更早的 {earlier} 个问题未收录。", f"{earlier} earlier question(s) are left out.")
        )
    if len(lines) == LINES_SEARCHED:
        notes.append(
            turn.t(
                f"只查看了最近 {LINES_SEARCHED:,} 条消息。",
                f"Only the last {LINES_SEARCHED:,} messages were read.",
            )
        )
    summary = turn.t("", " ").join(notes)
    today = turn.tuning.chat.local_time(turn.now).date()
    title = turn.t("圆桌讨论备忘录", "Yuanzhuo discussion memo")
    caution = turn.t(
        "回答由程序或模型生成，使用前请对照来源核实。",
        "The answers come from a program or a model. Check them against their sources before use.",
    )
    preface = [Words(line, "Caption") for line in (f"{today} · {summary}", caution)]
    parts = [*preface, *_parts(turn, sections, await history_charts.held(turn.database, turn.key.chat))]
    async with turn.replies.working():
        data = await in_process(write_document, title, parts)
    name = turn.t(f"圆桌备忘录-{today}.docx", f"yuanzhuo-memo-{today}.docx")
    turn.say(turn.t("备忘录已生成：", "The memo is ready: ") + summary, files=[Attachment(name, data)])
