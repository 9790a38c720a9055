"""Plain requests to the team's memory, which need no mention and no model."""

from collections.abc import Awaitable, Callable

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.deal import counting
from yuanzhuo.domain_agents.deal.requests import Request, Want, read_request
from yuanzhuo.handlers.experts import assignment
from yuanzhuo.handlers.features.deal import (
    memo,
    noting,
    record_commands,
    reminders,
    reminding,
    searching,
    summary,
)
from yuanzhuo.handlers.features.deal.store import Record, said_at
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_COMMANDS: dict[Want, Callable[[Turn, str], Awaitable[None]]] = {
    Want.NOTE: noting.note_down,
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
    return not request.words.startswith(("cancel ", "move ")) or bool(await reminders.waiting(turn))


async def _recall(turn: Turn, request: Request) -> None:
    """谁负责信息披露 asks for a rule, and goes to its expert unless the record has the answer."""
    addressed, usual = turn.incoming.addressed, turn.routing.consider(turn.incoming)
    for_an_expert = usual.action == "answer" and usual.layer != "fallback" and request.want is Want.CHECK
    record_only = request.want is Want.CHECK and (for_an_expert or not addressed)
    if found := await searching.recall(turn, request.words, record_only=record_only):
        turn.say(found)
    elif for_an_expert and usual.agent:
        turn.routing.adopt(usual)
        await assignment.perform(turn, Task(usual.agent, turn.incoming.text, usual.confident, usual.chosen))
    elif addressed:
        turn.say(searching.nothing_on(turn, request.words))
    else:
        _leave_it(turn)


def _leave_it(turn: Turn) -> None:
    turn.routing.stay_silent(
        turn.t("记录里没有这件事，留给群里的人", "the record has nothing on it, so it is left to the members")
    )


async def hear(turn: Turn) -> None:
    request = request_in(turn.incoming)
    assert request
    turn.routing.give_to(COORDINATOR, turn.t("请求记录、提醒或回顾", "a request to record, remind or recall"))
    turn.memory.question = turn.incoming.text
    if request.want is Want.COUNT_DAYS:
        turn.say(counting.answer(request.words, said_at(turn).date(), turn.lang))
    elif request.want in (Want.RECALL, Want.CHECK):
        await _recall(turn, request)
    elif turn.incoming.addressed or await _is_ours(turn, request):
        await _COMMANDS[request.want](turn, request.words)
    else:
        _leave_it(turn)
