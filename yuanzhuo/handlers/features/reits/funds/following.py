"""The member's next words: another fund, period or measure, or the same table in Excel."""

from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.follow_ups import followed
from yuanzhuo.domain_agents.reits.funds.names import Directory
from yuanzhuo.domain_agents.reits.funds.periods import today
from yuanzhuo.handlers.features.reits.funds import answering
from yuanzhuo.handlers.features.reits.funds.answering import FUNDS, Open
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.turn import Turn

_LONGEST = 30
_REQUESTS = frozenset(
    {"comparables", "rank", "lowest", "trend", "every", "on_year", "previous", "table", "excel"}
)


def claims(incoming: Incoming, marker: str) -> bool:
    if incoming.file or len(incoming.text) > _LONGEST or (incoming.quote and not incoming.quote.from_panel):
        return False
    if Open.model_validate_json(marker).member != incoming.sender.id:
        return False
    reading = wording.read(incoming.text, Directory(), today(incoming.sent_at))
    question = reading.question
    if reading.unread or ("this" in reading.cues and "and" not in reading.cues):
        return False
    return bool(
        question.funds
        or question.measures
        or question.periods
        or question.type
        or question.day
        or reading.cues & _REQUESTS
    )


async def follow_up(turn: Turn) -> None:
    earlier, store = (
        Open.model_validate_json(turn.topic.marker(FUNDS) or ""),
        FundStore(turn.database, turn.key.chat),
    )
    reading = wording.read(turn.incoming.text, await store.directory(), today(turn.now))
    if earlier.lacks_fund and not reading.question.measures:
        reading.question.funds[:0] = earlier.question.funds
    question = followed(earlier.question, reading)
    await answering.take_over(turn, question, turn.incoming.text)
    await answering.respond(turn, store, question)
