"""The calculators as tools, and what an expert's model is told of them without asking."""

from contextlib import suppress
from functools import partial
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits import arguments
from yuanzhuo.domain_agents.reits.calculators.eligibility import ELIGIBILITY
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, READ_LISTS, as_read, calculate
from yuanzhuo.domain_agents.reits.fields import Unread
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences import follow_ups, requests
from yuanzhuo.domain_agents.reits.values import Values
from yuanzhuo.handlers.features.reits.calc import running, starting
from yuanzhuo.handlers.features.reits.funds.calculating import held_for
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn

_FILE = "file"
_CLAIMS = " Say yes only for a plain fact, not for a condition, hearsay or a fact with an exception."
# The articles on compliance, operation and size, by their number and by their words.
_CONDITIONS = (
    "审核关注事项 第十二条 权属 抵押 合规手续",
    "审核关注事项 第十三条 运营3年 净利润",
    "审核关注事项 第二十一条 首次申报 评估价值",
)


async def _named_file(context: ToolContext[Turn], name: str) -> list[Attachment]:
    if not name:
        return []
    if context.turn and (found := await context.turn.files.earlier(name.lower())):
        return found
    raise UserError(f"这个群里没有叫 {name[:60]} 的文件。", f"This chat has no file called {name[:60]}.")


async def _run(calculator: Calculator, context: ToolContext[Turn], given: dict[str, Any]) -> ToolResult:
    files = await _named_file(context, str(given.pop(_FILE, None) or ""))
    values = arguments.parse(calculator, given)
    held = await held_for(
        context.database, context.turn.key.chat if context.turn else None, calculator.name, values
    )
    answer = await running.compute(calculator.name, values, files, context.lang, bool(context.turn), held)
    if context.turn:
        names = [file.name for file in files]
        calculation = running.Calculation(name=calculator.name, values=values, files=names, at=context.now)
        await running.keep_result(context.turn, calculation, answer)
    return ToolResult(answer.text, answer.data, files=answer.charts, shown=True)


def _declared(calculator: Calculator) -> Tool[Turn]:
    schema = arguments.schema(calculator)
    if calculator.reads or calculator.name in READ_LISTS:
        schema["properties"][_FILE] = {"type": "string", "description": "Name of an uploaded file to read"}
    return Tool(
        calculator.name,
        f"Exact calculator: {calculator.title.en} ({calculator.title.zh}). Give figures as the member wrote "
        "them, do no arithmetic first, and leave out what nobody gave." + _CLAIMS * calculator.weighs_doubts,
        schema,
        partial(_run, calculator),
        unchecked=frozenset({_FILE, "row", "unit"}),
        labels={each.key: each.name for each in calculator.fields},
    )


TOOLS = tuple(map(_declared, CALCULATORS.values()))


async def _about_eligibility(
    turn: Turn, text: str, earlier: running.Calculation | None
) -> tuple[Values, str] | None:
    with suppress(UserError):
        if request := next(requests.recognise(text, addressed=True), None):
            return await starting.with_record(turn, request) if request.calculator is ELIGIBILITY else None
        is_open = earlier and earlier.name == ELIGIBILITY.name
        if earlier and is_open and (reading := requests.follow_up(ELIGIBILITY, text, (), (), earlier.values)):
            return follow_ups.updated(earlier.values, reading.values), ""
    return None


async def briefing(turn: Turn, task: Task) -> ToolResult | None:
    """The eligibility check of a project just described, or else the member's open calculation."""
    earlier = await running.open_calculation(turn)
    if found := await _about_eligibility(turn, task.text, earlier):
        values, preface = found
        calculation = running.Calculation(name=ELIGIBILITY.name, values=values, at=turn.now)
        try:
            text = calculate(ELIGIBILITY.name, values, lang=turn.lang).text
            running.keep_open(turn, calculation, None)
        except Unread as error:
            text = running.with_way_to_confirm(error, turn.lang)
            running.keep_open(turn, calculation, error)
        except UserError:
            return None
        hits = [hit for query in _CONDITIONS for hit in await turn.library.search(query, 1)]
        return ToolResult(preface + text, passages=tuple(hits), shown=True)
    if earlier is None:
        return None
    inputs = as_read(CALCULATORS[earlier.name], earlier.values, Lang.EN)
    files = "".join(f" {_FILE}={name}" for name in earlier.files[-1:])
    return ToolResult(
        f"This member's last calculation: {earlier.name} {inputs}{files}\n"
        "For a what-if, call it again with all of these, changing only what the member changes."
    )
