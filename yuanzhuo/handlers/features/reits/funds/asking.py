"""A question about funds, from /funds or in plain words."""

from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES, Ambiguous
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
    reading = wording.read(args or "list", await store.directory(), answering.today(turn.now))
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
    by_name = task.chosen and (
        profile.kind == "coordinator" or (profile.kind == "skill" and bool(profile.commands))
    )
    return profile.kind != "room" and not by_name


def _is_look_up(reading: wording.Reading) -> bool:
    question, cues = reading.question, reading.cues
    if question.funds:
        return bool(question.measures or cues & _OF_A_FUND)
    if question.measures:
        return bool(question.type or question.periods or cues & _ACROSS_FUNDS)
    return bool(cues & {"comparables", "table"}) or ("list" in cues and "fund" in cues)


async def other_open_document(turn: Turn) -> int | None:
    """The file under discussion, if it is none of the funds' own: a member's table, say."""
    opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
    document = opened.document if opened else None
    return None if document is None or await funds.has_records(turn.database, document) else document


async def from_plain_words(turn: Turn, task: Task) -> bool:
    if not wording.may_concern_funds(task.text) or not is_for_experts(turn, task):
        return False
    store, today = FundStore(turn.database, turn.key.chat), answering.today(turn.now)
    reading = wording.read(task.text, await store.directory(), today)
    question = reading.question
    if not answering.speaker(turn, question):
        return False
    if (
        len(reading.unread) == 1
        and question.measures
        and len(similar := (await store.directory()).managed_by(reading.unread[0])) > 0
    ):
        await answering.take_over(turn, question, task.text)
        answering.offer_choice(turn, question, Ambiguous(reading.unread[0], similar))
        return True
    if reading.unread or not _is_look_up(reading):
        return False
    if intake.upload_at_hand(turn):
        if not question.funds or answering.is_price_chart(question):
            return False
        await intake.keep_quietly(turn)
        store = FundStore(turn.database, turn.key.chat)
    other = await other_open_document(turn)
    if other and not question.funds and question.view != "comparables":
        return False
    try:
        table = None if answering.is_price_chart(question) else await store.answer(question, turn.lang)
    except Ambiguous:
        table = None
    except NothingHeld:
        if question.view not in ("comparables", "rank"):
            return False
        raise
    if (
        table
        and not table.rows
        and other
        and question.funds
        and await turn.library.search(question.funds[0], 1, other)
    ):
        return False
    await answering.take_over(turn, question, task.text)
    await (answering.say_table(turn, question, table) if table else answering.respond(turn, store, question))
    return True
