"""The record, history, reminders and memo as tools. What changes anything waits for the asker's press."""

from typing import Literal

from pydantic import BaseModel, Field

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.deal.record import Kind
from yuanzhuo.domain_agents.deal.reminders import read_wish
from yuanzhuo.domain_agents.deal.when import Unclear
from yuanzhuo.handlers.features.deal import (
    issues_list,
    memo,
    noting,
    record_commands,
    reminders,
    reminding,
    searching,
)
from yuanzhuo.handlers.features.deal.store import Record
from yuanzhuo.handlers.features.deal.summary import Span
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn

Context = ToolContext[Turn]


class Project(BaseModel):
    project: str = Field("", description="Its name; the current project if empty")


class Document(Project):
    kind: Literal["memo", "issues_list"]


class Past(BaseModel):
    words: str = Field("", description="One to three key words")
    span: str = Field("", description="Or days to review: today, this week, since 2026-12-01")


class NewEntry(BaseModel):
    kind: Kind
    text: str = Field(description="In the member's own words, with any owner and deadline")


class Change(BaseModel):
    number: int
    text: str = Field("", description="The whole new wording; leave it empty to close the entry")


class NewReminder(BaseModel):
    when: str = Field(
        description="The member's own words for the time, such as 周五下午三点. Do not work out a date"
    )
    what: str


class Numbered(BaseModel):
    number: int


async def _record(context: Context, asked: Project) -> ToolResult:
    turn = context.in_chat
    record = await Record.open(turn)
    entries = record_commands.listing(turn, record, record.require_project(asked.project))
    return ToolResult(f"{entries}\n\n{await reminders.listing(turn)}")


async def _history(context: Context, asked: Past) -> ToolResult:
    turn = context.in_chat
    if asked.words:
        return ToolResult(
            await searching.recall(turn, asked.words) or searching.nothing_on(turn, asked.words)
        )
    span = await Span(turn, asked.span).load()
    return ToolResult("\n\n".join([span.heading(), await span.listed(), *span.remarks]))


async def _add(context: Context, asked: NewEntry) -> ToolResult:
    turn = context.in_chat
    _, receipt = await noting.add_note(turn, await Record.open(turn), asked.text, asked.kind)
    return ToolResult(receipt, shown=True)


async def _change(context: Context, asked: Change) -> ToolResult:
    turn = context.in_chat
    record = await Record.open(turn)
    if asked.text:
        _, receipt = await noting.edit(turn, record, asked.number, asked.text)
    else:
        _, receipt = await noting.set_closed(turn, record, asked.number, True)
    return ToolResult(receipt, shown=True)


def _change_in_words(asked: Change, lang: Lang) -> str:
    if asked.text:
        return lang.pick(f"把 #{asked.number} 改为：{asked.text}", f"Change #{asked.number} to: {asked.text}")
    return lang.pick(f"关闭 #{asked.number}", f"Close #{asked.number}")


async def _remind(context: Context, asked: NewReminder) -> ToolResult:
    turn, wish = context.in_chat, read_wish(asked.when[:100])
    plans = await reminding.plans_for(
        turn, wish._replace(matter=asked.what, unread=wish.unread or wish.matter)
    )
    if len(plans) > 1:
        readings = " / ".join(plan.label for plan in plans)
        raise Unclear(
            f"还没有设提醒：是哪一个时间？{readings}", f"Nothing is set yet. Which time? {readings}"
        )
    return ToolResult((await reminders.put(turn, plans[0]))[1], shown=True)


async def _cancel(context: Context, asked: Numbered) -> ToolResult:
    return ToolResult(await reminders.cancel(context.in_chat, str(asked.number)), shown=True)


async def _document(context: Context, asked: Document) -> ToolResult:
    turn = context.in_chat
    if asked.kind == "memo":
        text, file = await memo.build(turn, asked.project)
    else:
        record = await Record.open(turn)
        text, file = await issues_list.build(turn, record, record.require_project(asked.project))
    return ToolResult(text, files=(file,))


_PROJECT, _NUMBER = frozenset({"project"}), frozenset({"number"})
TOOLS: tuple[Tool[Turn], ...] = (
    Tool(
        "deal_record",
        "The team's recorded facts, decisions, issues, tasks and reminders.",
        Project,
        _record,
        needs_chat=True,
        unchecked=_PROJECT,
    ),
    Tool(
        "history",
        "What the team recorded or said earlier about something, with who and when.",
        Past,
        _history,
        needs_chat=True,
        unchecked=frozenset({"words", "span"}),
    ),
    Tool(
        "record_entry",
        "Add an entry to the deal record. Only when a member asks for it.",
        NewEntry,
        _add,
        needs_chat=True,
        confirm=lambda asked, lang: (
            lang.pick("记为", "Record as ") + f"{asked.kind.title_in(lang)}: {asked.text}"
        ),
    ),
    Tool(
        "change_entry",
        "Correct or close an entry of the deal record.",
        Change,
        _change,
        needs_chat=True,
        confirm=_change_in_words,
        unchecked=_NUMBER,
    ),
    Tool(
        "remind",
        "Set a reminder for the asker.",
        NewReminder,
        _remind,
        needs_chat=True,
        confirm=lambda asked, lang: lang.pick("设提醒：", "Set a reminder: ") + f"{asked.when} {asked.what}",
        unchecked=frozenset({"when"}),
    ),
    Tool(
        "cancel_reminder",
        "Cancel a reminder by its number.",
        Numbered,
        _cancel,
        needs_chat=True,
        confirm=lambda asked, lang: lang.pick(f"取消提醒 {asked.number}", f"Cancel reminder {asked.number}"),
        unchecked=_NUMBER,
    ),
    Tool(
        "deal_document",
        "Send the project's Word memo, or its issues list in Excel.",
        Document,
        _document,
        needs_chat=True,
        unchecked=_PROJECT,
    ),
)
