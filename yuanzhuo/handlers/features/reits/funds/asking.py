"""A question about funds, from /funds or in plain words."""

from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Time
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES, Ambiguous
from yuanzhuo.domain_agents.reits.funds.periods import today
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.stored_figures import NAMES
from yuanzhuo.domain_agents.reits.funds.views.scope import NothingHeld
from yuanzhuo.handlers.features.files import intake
from yuanzhuo.handlers.features.reits.funds import answering
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.storage import funds

_OF_A_FUND = frozenset({"comparables", "table", "summary", "trend", "on_year", "previous"})
_ACROSS_FUNDS = frozenset({"rank", "lowest", "all", "table", "on_year", "previous", "trend", "excel"})


def _help(turn: Turn) -> str:
    usage, join = turn.catalog.commands[answering.FUNDS].usage, turn.lang.join
    return "\n\n".join(
        [
            usage.of(turn.lang) if usage else "",
            turn.t("指标：", "Measures: ") + join(each.name.of(turn.lang) for each in MEASURES.values()),
            turn.t("类型：", "Types: ") + join(each.name.of(turn.lang) for each in ASSET_TYPES.values()),
        ]
    )


async def from_command(turn: Turn, args: str) -> None:
    if args.lower() in ("help", "帮助"):
        turn.say(_help(turn))
        return
    await intake.keep_quietly(turn)
    store = FundStore(turn.database, turn.key.chat)
    reading = wording.read(args or "list", await store.directory(), today(turn.now))
    await answering.take_over(turn, reading.question, turn.incoming.text)
    try:
        wording.require_understood(reading, await store.directory())
    except Ambiguous as doubt:
        answering.offer_choice(turn, reading.question, doubt)
        return
    await answering.respond(turn, store, reading.question)


def is_for_experts(turn: Turn, task: Task) -> bool:
    """Not a story's or a negotiation's, nor for a skill that was called by name."""
    profile = turn.roster.agents[task.agent]
    takes_calls = profile.kind == "coordinator" or (profile.kind == "skill" and bool(profile.commands))
    return profile.kind != "room" and not (task.chosen and takes_calls)


def _is_look_up(reading: wording.Reading) -> bool:
    question, cues = reading.question, reading.cues
    if question.funds:
        return bool(question.measures or cues & _OF_A_FUND)
    if question.measures:
        return bool(question.type or question.periods or cues & _ACROSS_FUNDS)
    return bool(cues & {"comparables", "table"}) or cues >= {"list", "fund"}


async def _open_document(turn: Turn) -> tuple[int | None, bool]:
    """The file under discussion, and whether it gave funds' figures."""
    opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
    document = opened.document if opened else None
    return document, document is not None and await funds.has_records(turn.database, document)


async def is_in_another_file(turn: Turn, question: Question) -> bool:
    """The file under discussion gave no figures, and speaks of the fund: a prospectus, say."""
    document, gave_figures = await _open_document(turn)
    return bool(document and not gave_figures and await turn.library.search(question.funds[0], 1, document))


def _is_about_the_open_report(turn: Turn, task: Task, reading: wording.Reading) -> bool:
    """A report's distributable amount is the calculator's, which also checks it."""
    question, cues = reading.question, reading.cues
    if (
        question.funds
        or question.type
        or question.view not in ("figures", "change")
        or cues & {"all", "table"}
    ):
        return False
    if not question.measures or any(MEASURES[key].time is Time.MARKET for key in question.measures):
        return False
    if question.measures == ["distributable"] and question.view == "figures":
        return False
    is_files = task.agent in intake.FILE_SKILLS or intake.upload_at_hand(turn) is not None
    return "this" in cues or (is_files and not question.periods)


async def _name_the_open_report(turn: Turn, question: Question) -> None:
    if upload := intake.upload_at_hand(turn):
        if intake.suffix_of(upload.name) != ".pdf":
            return  # its own skill reads it, and gives the receipt
        await intake.keep_quietly(turn)
    document, _ = await _open_document(turn)
    for filing in await funds.filed(turn.database, turn.key.chat, NAMES):
        if filing.document == document:
            question.funds, question.periods = [filing.code], question.periods or [filing.period]


async def _is_about_something_else(turn: Turn, reading: wording.Reading) -> bool:
    """With no fund named, 哪个最高 may be about a member's own table, and 做张表 about the last answer."""
    question = reading.question
    if question.funds or question.view in ("comparables", "list"):
        return False
    document, gave_figures = await _open_document(turn)
    if document:
        return not gave_figures
    is_bare = not (question.measures or question.type or reading.cues & {"all", "fund"})
    experts = (agent.id for agent in turn.roster.agents.values() if agent.kind == "expert")
    return is_bare and any(map(turn.topic.answered_lately, experts))


async def from_plain_words(turn: Turn, task: Task) -> bool:
    if not wording.may_concern_funds(task.text) or not is_for_experts(turn, task):
        return False
    store = FundStore(turn.database, turn.key.chat)
    directory = await store.directory()
    reading = wording.read(task.text, directory, today(turn.now))
    question, unread = reading.question, reading.unread
    if not answering.speaker(turn, question):
        return False
    if len(unread) == 1 and question.measures and (similar := directory.managed_by(unread[0])):
        await answering.take_over(turn, question, task.text)
        answering.offer_choice(turn, question, Ambiguous(unread[0], similar))
        return True
    if not unread and _is_about_the_open_report(turn, task, reading):
        await _name_the_open_report(turn, question)
        store = FundStore(turn.database, turn.key.chat)
        if not question.funds or not (await store.answer(question, turn.lang)).rows:
            return False  # the file's text may still have it
    if unread or not _is_look_up(reading):
        return False
    if intake.upload_at_hand(turn):
        if not question.funds or answering.is_price_chart(question):
            return False  # it is about the file itself
        await intake.keep_quietly(turn)
        store = FundStore(turn.database, turn.key.chat)
    if await _is_about_something_else(turn, reading):
        return False
    return await _look_up(turn, store, question, task.text)


async def _look_up(turn: Turn, store: FundStore, question: Question, text: str) -> bool:
    try:
        table = None if answering.is_price_chart(question) else await store.answer(question, turn.lang)
    except Ambiguous:
        table = None
    except NothingHeld:
        if question.view not in ("comparables", "rank"):
            return False
        raise
    if table and not table.rows and question.funds and await is_in_another_file(turn, question):
        return False
    await answering.take_over(turn, question, text)
    await (answering.say_table(turn, question, table) if table else answering.respond(turn, store, question))
    return True
