"""The tool `query_table`, and what an expert is told of a table that a question is about."""

import re
from contextlib import suppress

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.skills.table_query import TableQuery, overview, run_query
from yuanzhuo.handlers.features.files import intake, wording
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.storage.uploads import KEPT_PER_CHAT

_SKILL = "xlsx"
_RANKS = re.compile(
    r"最[高低大小多少好差]|排[名序]|平均|\b(?:highest|lowest|largest|smallest|top|rank|average)\b"
)


async def _table(turn: Turn, name: str = "") -> Attachment:
    upload = intake.upload_at_hand(turn)
    at_hand = await intake.fetch(turn) if upload and intake.suffix_of(upload.name) in TABLE_SUFFIXES else None
    wanted = normalise(name).strip("《》 ")
    if at_hand and wanted in normalise(at_hand.name):
        return at_hand
    earlier = await turn.files.earlier(*TABLE_SUFFIXES, count=KEPT_PER_CHAT if name else 1)
    if found := next((file for file in earlier if wanted in normalise(file.name)), None):
        return Attachment(intake.shown_name(found.name), found.data)
    held = ", ".join(intake.shown_name(file.name) for file in earlier) or "—"
    raise UserError(
        f"最近的文件里没有这张表，请再发一次。现有：{held}",
        f"That table is not among the last files sent here, so it must be sent again. There are: {held}",
    )


async def _query(context: ToolContext[Turn], query: TableQuery) -> ToolResult:
    turn = context.in_chat
    file = await _table(turn, query.file)
    return ToolResult(
        await intake.parse(turn, file.name, run_query, file.name, file.data, query, turn.lang), shown=True
    )


async def briefing(turn: Turn, task: Task) -> ToolResult | None:
    """A search finds a few rows of a table, and the one asked for need not be among them."""
    text = task.text
    about_rows = _RANKS.search(normalise(text)) or wording.wants_totals(text) or wording.points_at_file(text)
    if task.agent != _SKILL and not about_rows:
        return None
    opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
    if opened and opened.skill == _SKILL:
        entries = [each for each in await turn.library.documents() if each.chat]
        named = [each for each in entries if each.file.casefold() in text.casefold()]
        for entry in (named or [each for each in entries if each.id == opened.document])[:1]:
            with suppress(UserError):  # the passages are still there
                file = await _table(turn, entry.file)
                return ToolResult(await intake.parse(turn, file.name, overview, file.name, file.data))
    return None


QUERY_TABLE = Tool(
    "query_table",
    "Filter, rank, group and total all the rows of a spreadsheet or CSV sent to this chat. "
    "With no arguments, it shows the columns and the first rows.",
    TableQuery,
    _query,
    needs_chat=True,
    needs_file=tuple(TABLE_SUFFIXES),
    unchecked=frozenset(TableQuery.model_fields) - {"where"},
    labels={"where": ("筛选条件", "filter")},
)
