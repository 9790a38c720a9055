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
        "Figures of listed Chinese public REITs, from the reports, prices and dividends that are held: "
        "one figure, "
        "a comparison, a ranking, a trend, the change on the year, or comparables. Each comes with its "
        "file and "
        "page. Use it for any figure of a named fund. Where it says that something is not held, say so, "
        "and give "
        "no figure from memory, from another fund or from another period.",
        Question,
        _look_up,
        unchecked=frozenset(Question.model_fields),
    ),
)
