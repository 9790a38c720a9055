"""Plain requests to the team's memory, which need no mention and no model."""

from collections.abc import Awaitable, Callable

from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.deal import counting
from yuanzhuo.domain_agents.deal.requests import Request, Want, read_request
from yuanzhuo.handlers.features.deal import memo, record_commands, reminders, reminding, searching, summary
from yuanzhuo.handlers.features.deal.store import Record, said_at
from yuanzhuo.handlers.turn.turn import Turn

_COMMANDS: dict[Want, Callable[[Turn, str], Awaitable[None]]] = {
    Want.NOTE: record_commands.note_down,
    Want.RECORD: record_commands.deal,
    Want.REMIND: reminding.remind,
    Want.SEARCH: searching.history,
    Want.SUMMARY: summary.summary,
    Want.MEMO: memo.memo,
}


def request_in(message: Incoming) -> Request | None:
    quote = message.quote
    if message.file:
        return None
    return read_request(
        message.text, addressed=message.addressed, replying=bool(quote and not quote.from_panel)
    )


async def _is_ours(turn: Turn, request: Request) -> bool:
    """In a chat that keeps no record, #3 完成了 is about some other list."""
    if request.want in (Want.RECORD, Want.MEMO):
        return bool((await Record.open(turn)).entries())
    return not request.words.startswith("cancel ") or bool(await reminders.waiting(turn))


async def hear(turn: Turn) -> None:
    request, addressed = request_in(turn.incoming), turn.incoming.addressed
    assert request
    if decision := turn.routing.decision:
        reason = turn.t("请求记录、提醒或回顾", "a request to record, remind or recall")
        turn.routing.give_to(decision.agent or "", reason)
    turn.memory.question = turn.incoming.text
    found = None
    if request.want is Want.COUNT_DAYS:
        found = counting.answer(request.words, said_at(turn).date(), turn.lang)
    elif request.want in (Want.RECALL, Want.CHECK):
        found = await searching.recall(
            turn, request.words, record_only=request.want is Want.CHECK and not addressed
        )
        if found is None and addressed:
            found = searching.nothing_on(turn, request.words)
    elif addressed or await _is_ours(turn, request):
        await _COMMANDS[request.want](turn, request.words)
        return
    if found:
        turn.say(found)
    else:
        turn.routing.stay_silent(
            turn.t(
                "记录里没有这件事，留给群里的人回答",
                "the record has nothing on it, so it is left to the members",
            )
        )
