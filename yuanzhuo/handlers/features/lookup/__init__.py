"""The tools that every expert has: searching and reading the library, and querying a table."""

from collections.abc import Iterable

from yuanzhuo.handlers.turn.feature import Feature, Task
from yuanzhuo.handlers.turn.tool import Tool, ToolResult
from yuanzhuo.handlers.turn.turn import Turn


def _tools() -> Iterable[Tool[Turn]]:
    from yuanzhuo.handlers.features.lookup import library, tables

    return library.SEARCH, library.READ, tables.QUERY_TABLE


async def _briefing(turn: Turn, task: Task) -> ToolResult | None:
    from yuanzhuo.handlers.features.lookup import tables

    return await tables.briefing(turn, task)


FEATURE = Feature(tools=_tools, briefing=_briefing)
