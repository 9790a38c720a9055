"""An agent's answer: the model's, from passages and tools and checked by code, or else the passages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.handlers.experts import briefs, citations
from yuanzhuo.handlers.experts.missing_texts import missing_texts
from yuanzhuo.handlers.experts.prompts import QUESTION_CHARACTERS as QUESTION_CHARACTERS
from yuanzhuo.handlers.experts.prompts import (
    QUOTE_CHARACTERS,
    asker,
    both_ends,
    compose,
    literal,
    material,
    numbered,
    paragraphs,
    prompt_for,
    replied_to,
)
from yuanzhuo.handlers.experts.retrieval import PASSAGES_FOR_MODEL as PASSAGES_FOR_MODEL
from yuanzhuo.handlers.experts.retrieval import passages_for, subject_of, wants_length
from yuanzhuo.handlers.experts.tool_loop import answer_with_tools, may_call_tools
from yuanzhuo.handlers.experts.without_model import NO_MODEL as NO_MODEL
from yuanzhuo.handlers.experts.without_model import quote_passages
from yuanzhuo.handlers.experts.workings import Outcome, Workings
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Source, transcript
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.storage.history import Line

PASSAGES_SHOWN = 3
RESULT_MARK = "▸ "
_RESULTS_WITH_FILES = 3
_PROMISE = re.compile(
    r"(?:我(?:会|将|到时候?|届时|稍后)|已经?(?:为|帮|给)[你您])[^。！？\n，]{0,24}(?:提醒|通知[你您]|发给[你您]|发送|盯着|跟进)"
    r"|已经?(?:设置?|安排)[好了]{0,2}[^。！？\n，]{0,12}提醒|提醒已"
    r"|\bI(?:'ll| will) (?:remind|notify|email|ping|follow up|let you know)"
    r"|\breminder (?:is |has been )?set\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    sources: tuple[Source, ...] = ()
    markdown: bool = False
    buttons: tuple[Button, ...] = ()
    files: tuple[Attachment, ...] = ()


async def answer(turn: Turn, task: Task, hits: Sequence[Hit] | None = None) -> None:
    """What an agent does with a task, unless a feature has a performer for it."""
    deliver(turn, task.agent, await consult(turn, task, hits))


def deliver(turn: Turn, agent: str, found: Answer, tag: str = "") -> None:
    turn.say(
        found.text,
        agent=agent,
        markdown=found.markdown,
        buttons=found.buttons,
        files=found.files,
        tag=tag,
        remember=True,
        sources=found.sources,
        checked=True,
    )


async def consult(turn: Turn, task: Task, hits: Sequence[Hit] | None = None) -> Answer:
    """The agent's answer, not yet delivered. `hits` replaces the search of the library."""
    earlier = await turn.memory.recall()
    subject = subject_of(turn, task, earlier)
    if hits is None:
        hits = await passages_for(turn, task, subject, earlier)
    caveats = await missing_texts(turn, task.text)
    if not turn.models.available:
        return Answer(*quote_passages(turn, task, subject, hits[:PASSAGES_SHOWN], caveats))
    workings = workings_for(turn, task.agent, task.text, earlier)
    workings.evidence.add_answer(task.context)
    notes = []
    for brief in turn.catalog.briefings:
        if briefing := await brief(turn, task):
            notes.append(workings.accept(Outcome(briefing)))
            workings.cite(briefing.passages)
    workings.cite(hits)
    try:
        text = await _ask(turn, task, workings, _Material(earlier, notes, caveats))
    except ModelError as error:
        if error.failure is Failure.FILTERED or not any(each.result.shown for each in workings.outcomes):
            raise
        # What code has worked out stands without the model's words.
        text = ""
        caveats.append(literal(error.notice.of(turn.lang)))
    if len(task.text) > QUESTION_CHARACTERS:
        caveats.append(
            turn.t(
                f"问题太长，只读了开头和结尾共 {QUESTION_CHARACTERS} 字；长文请作为文件发送。",
                f"Only {QUESTION_CHARACTERS} characters, from the start and the end, were read; "
                "send long texts as a file.",
            )
        )
    quote = turn.incoming.quote
    quoted = quote.text if quote and not (quote.from_panel or quote.selected) else ""
    if len(quoted) > QUOTE_CHARACTERS and quoted != task.text:  # a bare mention makes it the question
        caveats.append(
            turn.t(
                f"引用或转发的消息太长，只读了前 {QUOTE_CHARACTERS} 字；长文请作为文件发送。",
                f"Only the first {QUOTE_CHARACTERS} characters of the quoted or forwarded message were read; "
                "send long texts as a file.",
            )
        )
    return checked(turn, text, workings, caveats)


def workings_for(turn: Turn, agent: str, question: str, earlier: Sequence[Line]) -> Workings:
    workings, quote = Workings(turn, agent), turn.incoming.quote
    workings.hear(
        both_ends(question),
        quote.text[:QUESTION_CHARACTERS] if quote and not quote.from_panel else "",
        earlier=earlier,
    )
    return workings


@dataclass(frozen=True, slots=True)
class _Material:
    earlier: Sequence[Line]
    notes: Sequence[str]
    caveats: Sequence[str]


def _request(turn: Turn, task: Task, passages: Sequence[Hit], given: _Material, memory: int) -> str:
    return paragraphs(
        material("passages", numbered(passages) or "(none found)"),
        material("earlier_messages", transcript(given.earlier, turn.roster, memory)),
        material("worked_out_by_code", paragraphs(*given.notes)),
        replied_to(turn),
        material("colleagues_answers", task.context),
        task.context and "Add what your own field sees, and say where you disagree with your colleagues.",
        *given.caveats,
        f"Question from {asker(turn)}: {both_ends(task.text)}",
    )


async def _ask(turn: Turn, task: Task, workings: Workings, given: _Material) -> str:
    """With tools; in one prompt where the endpoint takes none; and with less where its context is small."""
    at_length, memory = wants_length(task.text), turn.tuning.chat.memory_chars
    request = _request(turn, task, workings.passages, given, memory)
    plain = briefs.for_answer(turn, at_length=at_length, tools=False)
    try:
        if may_call_tools(turn, task):
            prompt = prompt_for(
                turn, task.agent, briefs.for_answer(turn, at_length=at_length, tools=True), request
            )
            try:
                return await answer_with_tools(turn, task, prompt, workings)
            except ModelError as error:
                if error.failure is not Failure.NO_TOOLS:
                    raise
        return await compose(turn, task.agent, plain, request)
    except ModelError as error:
        if error.failure is not Failure.TOO_LONG or not turn.models.has_calls_left:
            raise
    del workings.passages[PASSAGES_SHOWN:]
    results = [each.result.text[:2000] for each in workings.outcomes]
    less = _Material(given.earlier, results, given.caveats)
    return await compose(turn, task.agent, plain, _request(turn, task, workings.passages, less, memory // 6))


def checked(
    turn: Turn, text: str, workings: Workings, caveats: Sequence[str] = (), *, warn: bool = True
) -> Answer:
    """A model's text with its citations and figures checked, above what the tools gave.

    Without `warn`, a text that cites nothing is not said to lack a source.
    """
    cited = citations.check(text, workings.passages, turn.lang)
    marked, unverified = workings.evidence.mark(cited.text, turn.lang)
    warnings = [literal(workings.assumptions())]
    if unverified:
        warnings.append(
            turn.t(
                f"⚠ 有 {unverified} 个数字或日期不是来自计算、资料或群里的话，已标为未核实。",
                f"⚠ {unverified} figure(s) or date(s) came from no tool, passage or message, and are marked.",
            )
        )
    if _PROMISE.search(text) and not workings.buttons:
        command = "/remind" if "remind" in turn.catalog.commands else "/help"
        warnings.append(
            turn.t(
                f"⚠ 这条回答没有设置提醒，之后也不会自己去做任何事。请用 {command}。",
                f"⚠ This answer set no reminder, and nothing will follow from it. Use {command}.",
            )
        )
    results = _results(workings.outcomes)
    last = footer(cited, turn.lang, warn=warn and not results)
    whole = paragraphs(marked, *results, "\n".join(filter(None, warnings)), *caveats, last)
    files = [file for each in workings.outcomes[-_RESULTS_WITH_FILES:] for file in each.result.files]
    return Answer(whole, cited.sources, True, tuple(workings.buttons), tuple(files))


async def sum_up_checked(turn: Turn, brief: str, request: str, question: str, answers: str) -> None:
    """The coordinator sums up, with no figure but those of the question and the answers."""
    workings = workings_for(turn, COORDINATOR, question, ())
    workings.evidence.add_answer(answers)
    text, _ = workings.evidence.mark(await compose(turn, COORDINATOR, brief, request), turn.lang)
    deliver(turn, COORDINATOR, Answer(text, markdown=True))


def _results(outcomes: Sequence[Outcome]) -> list[str]:
    """Each result that code wrote for the chat, and the inputs of the other calls."""
    blocks = []
    for each in outcomes:
        heading = f"{RESULT_MARK}{each.tool} {each.inputs}".strip() if each.tool else ""
        if each.result.shown:
            blocks.append("\n".join(filter(None, (heading, each.result.text))))
        elif each.tool and (each.inputs or not each.result.passages) and each.result.text:
            blocks.append(heading)
    return [literal(block) for block in blocks]


def footer(cited: citations.Checked, lang: Lang, *, warn: bool = True) -> str:
    rows = [f"[{source.number}] {literal(source.citation)}" for source in cited.sources]
    if rows:
        rows.insert(0, lang.pick("来源：", "Sources:"))
    elif warn:
        rows = [
            lang.pick(
                "⚠ 无来源：这条回答没有引用资料库，请自行核实。",
                "⚠ No source: this answer cites nothing in the library.",
            )
        ]
    if cited.failed:
        rows.append(
            lang.pick(
                f"⚠ 有 {cited.failed} 处引用不在提供给模型的资料中，已删去或标为未核实。",
                f"⚠ {cited.failed} citation(s) matched no passage given to the model: removed or marked.",
            )
        )
    return "\n".join(rows)
