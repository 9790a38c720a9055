"""Letting the model judge a question that the router would meet with silence, if an admin allows it."""

from dataclasses import replace

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Decision, Layer
from yuanzhuo.routing.missed import is_missed
from yuanzhuo.routing.model_layer import ask_model

JUDGE = "judge"  # what /usage counts the calls under


def may_judge(chat: Chat, incoming: Incoming, decision: Decision, now: float) -> bool:
    cap = chat.setup.tuning.router.judge_per_day
    if not cap or chat.services.model is None or not is_missed(incoming.text, decision):
        return False
    today = chat.spending(now).today
    used = today.agents[JUDGE].calls if JUDGE in today.agents else 0
    return used < cap and today.tokens < chat.setup.tuning.limits.daily_tokens


def for_the_model(decision: Decision) -> Decision:
    return replace(decision, action="answer", agent=COORDINATOR, layer="fallback", unmatched=True)


async def judge_unmatched(turn: Turn, message: Incoming, decision: Decision) -> Decision:
    """Nobody asked the panel, so whatever goes wrong leaves the silence."""
    if model := turn.models.of(JUDGE):
        decision = await ask_model(decision, turn.routing.query(message), turn.router, model)
    if decision.layer == "model" and decision.action == "answer":
        return decision
    turn.meter.filtered = False
    if turn.meter.calls:  # it was no answer, so it does not count against the member
        turn.models.spending.answered_at[turn.sender.id].pop()
    layer: Layer = "model" if decision.layer == "model" else "keyword"
    return replace(decision, action="silent", agent=None, layer=layer)
