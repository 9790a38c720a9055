"""The funds' figures as a tool, for an expert's model and over MCP."""

from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.handlers.features.reits.funds.answering import files_for
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn


async def _look_up(context: ToolContext[Turn], question: Question) -> ToolResult:
    store = FundStore(context.database, context.turn.key.chat if context.turn else None)
    table = await store.answer(question, context.lang)
    return ToolResult(table.text(), table.data(), files=tuple(await files_for(question, table)), shown=True)


TOOLS = (
    Tool(
        "funds",
        "Listed REITs' figures, prices and dividends, from what is held, with sources. Use it for any figure "
        "of a named fund. If it is not held, say so: give none from memory, or of another fund or period.",
        Question,
        _look_up,
        unchecked=frozenset(Question.model_fields),
    ),
)
