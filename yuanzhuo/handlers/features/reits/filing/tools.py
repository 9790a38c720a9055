"""Timetables, letters and request lists as tools."""

from datetime import date, timedelta

from pydantic import BaseModel, Field

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.filing import questions
from yuanzhuo.domain_agents.reits.filing.request_list import ASSETS, assets_in, items_for
from yuanzhuo.domain_agents.reits.filing.timetable import PLACES
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.features.reits.filing import letters, request_lists, timetables
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn

Context = ToolContext[Turn]


class Filing(BaseModel):
    step: str = Field(description="The step whose day is known", json_schema_extra={"enum": list(PLACES)})
    day: date
    until: str = Field("", description="The one step that is asked about; empty for the whole timetable")
    backwards: bool = False


class Reports(BaseModel):
    start: date = Field(description="The calendar covers a year from this day")


class Asset(BaseModel):
    asset: str = Field(json_schema_extra={"enum": list(ASSETS)})


class Receipt(BaseModel):
    received: date | None = Field(None, description="Only if a member has said when the letter arrived")


async def _result(context: Context, worked: timetables.Worked) -> ToolResult:
    rows = worked.table.rows if worked.table else [*filter(None, [worked.deadline])]
    data = {
        "dates": [
            {"step": row.key, "date": str(row.day), "kind": row.kind, "basis": row.basis} for row in rows
        ]
    }
    if context.turn and worked.deadline:
        await findings.keep_deadline(context.turn, worked.deadline.name, worked.deadline.day)
    files = await timetables.files_for(context.turn, worked) if context.turn else ()
    return ToolResult(worked.text, data, files=files, shown=True)


async def _filing(context: Context, asked: Filing) -> ToolResult:
    if asked.step not in PLACES or asked.until not in ("", *PLACES):
        raise UserError(f"The steps are: {', '.join(PLACES)}.")
    backwards = (
        PLACES[asked.until] < PLACES[asked.step] if asked.until else asked.backwards or asked.step == "listed"
    )
    question = questions.Question(asked.step, asked.until or None, backwards, "")
    return await _result(context, timetables.filing(question, asked.day, context.lang))


async def _reports(context: Context, asked: Reports) -> ToolResult:
    workdays.is_open(asked.start)  # refuses a year that no calendar holds
    last = workdays.add_months(asked.start, 12) - timedelta(1)
    return await _result(context, timetables.calendar(asked.start, last, context.lang))


async def _requests(context: Context, asked: Asset) -> ToolResult:
    assets = [asked.asset] if asked.asset in ASSETS else assets_in(asked.asset)
    if not assets:
        raise UserError(f"The kinds of asset are: {', '.join(ASSETS)}.")
    text, file = await request_lists.build(assets, context.lang)
    return ToolResult(text, {"items": [item._asdict() for item in items_for(assets)]}, files=(file,))


async def _letter(context: Context, asked: Receipt) -> ToolResult:
    turn = context.in_chat
    text, draft, _ = await letters.build(turn, *await letters.last_letter(turn), asked.received)
    return ToolResult(text, files=(draft,), shown=True)


TOOLS: tuple[Tool[Turn], ...] = (
    Tool(
        "filing_timetable",
        "Deadlines of a REIT's review and offering, from the day of one step, with their articles.",
        Filing,
        _filing,
    ),
    Tool(
        "reporting_calendar",
        "When a listed REIT's quarterly, half-year and annual reports are due.",
        Reports,
        _reports,
    ),
    Tool(
        "request_list",
        "The due-diligence request list for a kind of asset, by AMAC's articles, in Excel.",
        Asset,
        _requests,
    ),
    Tool(
        "feedback_letter",
        "Split the last uploaded feedback letter into questions, and send a reply draft.",
        Receipt,
        _letter,
        needs_chat=True,
        needs_file=letters.SUFFIXES,
    ),
)
