"""What one answer rests on: its passages, the tools that were called, and the figures that have a source."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.experts.evidence import ASSUMED, Evidence, doubted_in
from yuanzhuo.handlers.experts.prompts import material, numbered, paragraphs
from yuanzhuo.handlers.experts.quantities import Day, Quantity
from yuanzhuo.handlers.turn.notes import Origin, note_on, uncited
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.llm import ModelError, ToolCall
from yuanzhuo.storage.database import StorageUnavailableError
from yuanzhuo.storage.history import Line

log = logging.getLogger(__name__)

CONFIRM = "tool.confirm"
MOST_TOOL_RUNS = 12
RESULT_CHARACTERS = 12_000
_ARGUMENT_CHARACTERS = 20_000
_MOST_PASSAGES = 99  # a citation has two digits


async def tools_of(turn: Turn, agent: str) -> dict[str, Tool[Turn]]:
    """A feature's own tool is never replaced by another of its name."""
    added = [tool for provide in turn.catalog.tools_for for tool in await provide(turn, agent)]
    return {tool.name: tool for tool in added} | turn.catalog.tools


def context_of(turn: Turn) -> ToolContext[Turn]:
    return ToolContext(turn.lang, turn.now, turn.settings.host, turn.database, turn.library, turn)


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result, as the chat is to see it."""

    result: ToolResult
    tool: str = ""  # empty for a briefing
    inputs: str = ""
    assumed: tuple[str, ...] = ()


class Workings:
    def __init__(self, turn: Turn, agent: str) -> None:
        self._turn = turn
        self._agent = agent
        today = turn.tuning.chat.local_time(turn.now).date()
        self.evidence = Evidence(today)  # for the answer
        # For tools' inputs. The rules hold nearly every round figure, so they would vouch for any guess.
        self._given = Evidence(today)
        self._assumed: list[Quantity | Day] = []
        self._told: dict[str, str] = {}  # by call, so that a repeated one is not run again
        self._passages_given = 0
        self.passages: list[Hit] = []
        self.outcomes: list[Outcome] = []
        self.buttons: list[Button] = []

    def hear(self, *texts: str, earlier: Iterable[Line] = ()) -> None:
        """`texts` are members' words."""
        answers, said = [], list(texts)
        for line in earlier:
            if line.agent is None:
                said.append(line.text)
            elif (note := note_on(line)).checked or not note.markdown:  # or else it is a model's word alone
                answers.append(uncited(line.text))
        for text in said:
            self.evidence.add(text, typed=True)
            self._given.add(text, typed=True)
        # A guess stays one when a later result or a briefing echoes it, until a member says it.
        self._assumed += [each for text in answers for each in doubted_in(text)]
        for text in answers:
            self.evidence.add_answer(text)
            self._given.add(text, but=self._assumed)

    def cite(self, hits: Sequence[Hit]) -> str:
        """The passages as the model reads them. One that it has had keeps its number."""
        start, again = len(self.passages), []
        for hit in hits:
            same = (
                n for n, had in enumerate(self.passages, 1) if (had.file, had.text) == (hit.file, hit.text)
            )
            if number := next(same, 0):
                again.append(f"[{number}] {hit.citation()} (given already)")
            elif len(self.passages) < _MOST_PASSAGES:
                self.passages.append(hit)
                self.evidence.add(f"{hit.title}\n{hit.text}")
        return paragraphs(numbered(self.passages[start:], start + 1), *again)

    def accept(self, outcome: Outcome) -> str:
        """Gives the result's text, for the model."""
        result = outcome.result
        text = "\n".join(filter(None, (_listed(result.inputs), result.text)))
        if not (text or result.passages) and any(result.data.values()):
            text = json.dumps(result.data, ensure_ascii=False, default=str)
        if len(text) > RESULT_CHARACTERS:
            text = f"{text[:RESULT_CHARACTERS]}\n(Cut here: the rest was not read.)"
        self.evidence.add(text)
        self._given.add(text, but=self._assumed)
        self.outcomes.append(outcome)
        return text

    async def run(self, tools: Mapping[str, Tool[Turn]], call: ToolCall) -> str:
        """What the model is told. /why gets a line about it."""
        turn, key = self._turn, f"{call.name} {call.arguments}"
        if key in self._told:
            return (
                f"You have made this call already. Answer from its result.\n{shorten(self._told[key], 200)}"
            )
        try:
            told, state = await self._run(tools, call)
        except UserError as error:
            told = f"Error: {error.text(turn.lang)}\nCorrect the call, or tell the member. Guess nothing."
            state = "✗ " + shorten(error.text(turn.lang), 100)
        except (StorageUnavailableError, ModelError):
            raise
        except Exception:
            log.exception("The tool %s failed", call.name)
            told, state = "Error: the tool failed. Say so, and guess nothing.", turn.t("✗ 出错", "✗ failed")
        heading = "" if self._told else turn.t("工具调用：\n", "Tool calls:\n")
        turn.routing.explain(f"{heading}• {shorten(call.name, 64)} {shorten(call.arguments, 300)} → {state}")
        self._told[key] = told
        return told

    async def _run(self, tools: Mapping[str, Tool[Turn]], call: ToolCall) -> tuple[str, str]:
        turn, tool = self._turn, tools.get(call.name)
        if tool is None:
            raise UserError("没有这个工具。", "There is no such tool.")
        if len(self._told) >= MOST_TOOL_RUNS or len(call.arguments) > _ARGUMENT_CHARACTERS:
            raise UserError(
                "调用太多或太长，没有执行。", "Too many calls, or too long a one: it was not run."
            )
        try:
            arguments = call.parsed()
        except ValueError:
            raise UserError("参数不是一个 JSON 对象。", "The arguments are not one JSON object.") from None
        given = tool.read(arguments)
        if tool.admin:
            await turn.rights.require_admin()
        facts = {
            name: value
            for name, value in arguments.items()
            if name not in tool.unchecked and value is not None
        }
        assumed = await self._assumptions(tool, facts)
        if tool.confirm:
            return self._propose(tool, arguments, tool.confirm(given, turn.lang), assumed)
        async with turn.replies.working():
            result = await tool.run(context_of(turn), given)
        inputs = _listed(result.inputs) or ("" if result.shown else _listed(self._labelled(tool, facts)))
        text = self.accept(Outcome(result, tool.name, inputs, assumed))
        told = paragraphs(
            material("result", text),
            material("passages", self.cite(result.passages)),
            "The chat will see this result under your answer: do not copy it out." * result.shown,
            f"Nobody gave these inputs, so say that you assumed them: {'; '.join(assumed)}" * bool(assumed),
        )
        state = turn.t(f"{len(result.passages)} 段", f"{len(result.passages)} passage(s)")
        return told or "Nothing was found.", shorten(result.text, 80) or state

    def _labelled(self, tool: Tool[Turn], arguments: Mapping[str, Any]) -> dict[str, str]:
        return {
            self._turn.t(*tool.labels.get(name, (name, name))): shorten(
                value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 200
            )
            for name, value in arguments.items()
        }

    async def _assumptions(self, tool: Tool[Turn], facts: Mapping[str, Any]) -> tuple[str, ...]:
        if facts and self._passages_given < len(self.passages):
            shared = {entry.id for entry in await self._turn.library.documents() if not entry.chat}
            for hit in self.passages[self._passages_given :]:
                if hit.document not in shared:
                    self._given.add(hit.text)
            self._passages_given = len(self.passages)
        lacking = {
            name: found for name, value in facts.items() if (found := self._given.lacking(name, value))
        }
        self._assumed += [each for found in lacking.values() for each in found]
        labelled = self._labelled(tool, {name: facts[name] for name in lacking})
        return tuple(f"{label} = {value}" for label, value in labelled.items())

    def _propose(
        self, tool: Tool[Turn], arguments: Mapping[str, Any], change: str, assumed: tuple[str, ...]
    ) -> tuple[str, str]:
        turn = self._turn
        label = turn.t("确认", "Confirm") + (f" {len(self.buttons) + 1}" if self.buttons else "")
        data = {
            "tool": tool.name,
            "arguments": arguments,
            "agent": self._agent,
            "origin": turn.origin.model_dump(),
        }
        self.buttons.append(Button(label, CONFIRM, data, only_for=turn.sender.id))
        text = turn.t(
            f"尚未执行，按“{label}”后才会：{change}", f'Not done yet. Press "{label}" for this: {change}'
        )
        self.accept(Outcome(ToolResult(text, shown=True), assumed=assumed))
        told = "Not done yet: the member gets a button, and it is done only if they press it. Tell them so."
        return told, turn.t("等待确认", "waits for a press")

    def assumptions(self) -> str:
        assumed = dict.fromkeys(each for outcome in self.outcomes for each in outcome.assumed)
        return ASSUMED.of(self._turn.lang) + "; ".join(assumed) if assumed else ""


def _listed(inputs: Mapping[str, str]) -> str:
    return "; ".join(f"{label} = {value}" for label, value in inputs.items())


async def confirmed(turn: Turn, data: Mapping[str, Any]) -> None:
    """The asker has pressed the button under a change that a model proposed."""
    tool = (await tools_of(turn, data["agent"])).get(data["tool"])
    if tool is None:
        raise UserError("这项操作已不再提供。", "That action is no longer offered.")
    if tool.admin:
        await turn.rights.require_admin()
    turn.memory.resume(Origin.model_validate(data["origin"]))
    async with turn.replies.working():
        result = await tool.call(context_of(turn), data["arguments"])
    text = result.text[:RESULT_CHARACTERS] or turn.t("已完成。", "Done.")
    turn.say(text, agent=data["agent"], files=result.files, remember=True)
