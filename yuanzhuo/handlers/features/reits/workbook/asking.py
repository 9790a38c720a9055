"""A question about the topic's workbook, from a sentence, a button or an expert's model."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, Button, Incoming
from yuanzhuo.domain_agents.reits.workbook import sentences
from yuanzhuo.domain_agents.reits.workbook.answers import Answer, ask
from yuanzhuo.domain_agents.reits.workbook.engine import SUFFIXES, Unopened
from yuanzhuo.domain_agents.reits.workbook.plain_words import respond
from yuanzhuo.domain_agents.reits.workbook.questions import Question, Unclear
from yuanzhuo.handlers.experts.assignment import assess_own_work
from yuanzhuo.handlers.features.files.intake import keep_quietly, parse, suffix_of, upload_at_hand
from yuanzhuo.handlers.features.reits.calc import names as calc
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION, Valuation
from yuanzhuo.handlers.features.reits.workbook.state import (
    CHOICE,
    LAST_QUESTIONS,
    LISTENER,
    OPEN_SECONDS,
    LastQuestion,
    Watch,
)
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn

_LABELS_KEPT = 150
_RECENT_WORKBOOKS = 5


def _speaker(turn: Turn) -> str | None:
    return calc.AGENT if calc.AGENT in turn.router.enabled else None


def _key(turn: Turn) -> str:
    return f"{turn.key.topic}:{turn.sender.id}"


def _digest(file: Attachment) -> str:
    return sha256(file.data).hexdigest()[:16]


async def _workbook(turn: Turn) -> Attachment | None:
    upload = upload_at_hand(turn)
    return None if upload and suffix_of(upload.name) not in SUFFIXES else await turn.files.last(*SUFFIXES)


async def _required_workbook(turn: Turn) -> Attachment:
    if file := await _workbook(turn):
        return file
    raise UserError(
        "请先发一个带公式的 .xlsx 模型（.xls 请另存为 .xlsx）。",
        "Send an .xlsx model with formulas first. Save an .xls as .xlsx.",
    )


async def _earlier(turn: Turn, file: Attachment) -> Question | None:
    last = await turn.records.get(LAST_QUESTIONS, _key(turn))
    is_open = last and last.file == _digest(file) and turn.now - last.at < OPEN_SECONDS
    return Question.model_validate(last.question) if last and is_open else None


def _note(turn: Turn, file: Attachment, answer: Answer) -> None:
    last = LastQuestion(file=_digest(file), question=answer.question.model_dump(), at=turn.now)
    turn.records.put(LAST_QUESTIONS, _key(turn), last)
    own = next((each for each in answer.data["results"] if each["kind"] == "value"), None)
    if own and isinstance(value := own["value"], float):
        turn.records.put(VALUATION, LATEST, Valuation(value=value, low=value, high=value, unit=own["unit"]))


def _say(turn: Turn, file: Attachment, found: Answer | Unclear) -> None:
    turn.topic.stop_listening(calc.LISTENER)  # 折现率8%呢 is now about the workbook
    if isinstance(found, Unclear):
        about = {"file": _digest(file), "origin": turn.origin.model_dump()}
        buttons = [
            Button(label, CHOICE, about | {"question": question.model_dump()}, group=CHOICE)
            for label, question in found.choices
        ]
        turn.say(found.text(turn.lang), agent=_speaker(turn), buttons=buttons)
        return
    _note(turn, file, found)
    turn.say(found.text, agent=_speaker(turn), files=found.charts, remember=True)
    turn.routing.explain(
        turn.t(
            f"按 {file.name} 自己的公式重算，没有调用模型。", f"Recalculated in {file.name}, with no model."
        )
    )


async def _take(turn: Turn, file: Attachment, text: str, found: Answer | Unclear, labels: list[str]) -> None:
    turn.memory.question = turn.incoming.text
    if agent := _speaker(turn):
        turn.routing.give_to(agent, turn.t("对 Excel 模型的测算", "a question about a workbook"))
        await assess_own_work(turn, agent, text)
    await keep_quietly(turn)
    watch = Watch(member=turn.sender.id, labels=sorted(labels, key=len)[:_LABELS_KEPT])
    turn.topic.listen(LISTENER, watch.model_dump_json(), OPEN_SECONDS)
    _say(turn, file, found)


async def from_plain_words(turn: Turn, text: str) -> bool:
    if not (file := await _workbook(turn)):
        return False
    earlier = await _earlier(turn, file)
    with suppress(Unopened):  # whoever reads it next says what is wrong with it
        in_hand = bool(upload_at_hand(turn) or earlier)
        found, labels = await parse(turn, file.name, respond, file, text, earlier, in_hand, turn.lang)
        for_the_model = isinstance(found, Unclear) and not found.choices and turn.models.use_tools
        if found and not for_the_model:
            await _take(turn, file, text, found, labels)
            return True
    return False


async def from_command(turn: Turn, text: str) -> None:
    file = await _required_workbook(turn)
    earlier = await _earlier(turn, file)
    found, labels = await parse(turn, file.name, respond, file, text, earlier, True, turn.lang, True)
    assert found
    await _take(turn, file, text, found, labels)


def claims(incoming: Incoming, marker: str) -> bool:
    watch = Watch.model_validate_json(marker)
    quote = incoming.quote
    if incoming.sender.id != watch.member or incoming.file or (quote and not quote.from_panel):
        return False
    reading = sentences.read(incoming.text, watch.labels)
    return bool(reading.inputs) and not reading.unread


async def chosen(turn: Turn, data: Mapping[str, Any]) -> None:
    turn.memory.resume(Origin.model_validate(data["origin"]))
    recent = await turn.files.earlier(*SUFFIXES, count=_RECENT_WORKBOOKS)
    if not (file := next((each for each in recent if _digest(each) == data["file"]), None)):
        raise UserError("那个文件已不在了，请重新发一次。", "That file is gone. Please send it again.")
    question = Question.model_validate(data["question"])
    try:
        _say(turn, file, await parse(turn, file.name, ask, file, question, turn.lang))
    except Unclear as unclear:
        _say(turn, file, unclear)


async def _run_tool(context: ToolContext[Turn], question: Question) -> ToolResult:
    turn = context.in_chat
    file = await _required_workbook(turn)
    try:
        answer = await parse(turn, file.name, ask, file, question, context.lang)
    except Unclear as unclear:
        options = "".join(f"\n- {label}" for label, _ in unclear.choices)
        raise UserError(unclear.zh + options, unclear.en + options) from None
    turn.topic.stop_listening(calc.LISTENER)
    _note(turn, file, answer)
    return ToolResult(answer.text, answer.data, files=tuple(answer.charts), shown=True)


TOOL = Tool(
    "workbook",
    "Recalculates the Excel model that a member sent, by its own formulas. With no inputs it gives the "
    "workbook's own result and lists its assumptions. Use it, and not dcf, for any value, what-if, "
    "sensitivity or goal-seek on such a file. If it names several cells, ask the member which.",
    Question,
    _run_tool,
    needs_chat=True,
    needs_file=SUFFIXES,
    unchecked=frozenset({"result", "solve_for", "input"}),
)
