"""Acting on the router's decision about a message."""

import re

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.experts import invitations
from yuanzhuo.handlers.experts.assignment import choice_button, perform
from yuanzhuo.handlers.pipeline.route import is_continuation, query_for
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.routing.decision import Decision
from yuanzhuo.routing.model_layer import ask_model


async def converse(turn: Turn, message: Incoming, decision: Decision) -> None:
    """`message` is the turn's own, or the question inside its command."""
    turn.decision, turn.question = decision, message.text
    if decision.greeting and not message.file:
        turn.say(_courtesy(turn, message.text), agent=decision.agent)
        return
    task = _task(decision, message.text)
    for intercept in turn.services.catalog.intercepts:
        if await intercept(turn, task):
            return
    if decision.layer == "fallback" and not is_continuation(message.text) and (model := turn.model("router")):
        query = query_for(turn.chat, message, turn.lang, turn.now)
        turn.decision = decision = await ask_model(decision, query, turn.router, model)
        if turn.meter.filtered:  # the same words would be refused again
            raise ModelError(Failure.FILTERED)
    if decision.action == "clarify":
        _ask_whose(turn, message.text, decision)
    elif decision.action == "answer":
        await perform(turn, _task(decision, message.text))
        invitations.offer(turn, message.text, decision.invite)


def _task(decision: Decision, text: str) -> Task:
    agent = decision.agent or decision.candidates[0].agent
    rivals = tuple(rival for rival, score in decision.candidates if rival != agent and score > 0)
    return Task(agent, text, decision.confident, decision.chosen, rivals)


def _courtesy(turn: Turn, text: str) -> str:
    said = normalise(text)
    if re.search("谢|辛苦|thank|thx", said):
        return turn.t("不客气。", "You're welcome.")
    if re.search("再见|拜拜|晚安|bye|night", said):
        return turn.t("再见，有问题随时找我们。", "Goodbye. Ask us any time.")
    if re.match(r"\W*(?:好的|好嘞|收到|明白|了解|知道了|懂了|嗯|ok|got it)", said):
        return turn.t("好的，有问题再找我们。", "All right. Ask us any time.")
    return turn.t(
        "你好！有问题直接问就行。/agents 看各位专家，/help 看命令。",
        "Hello! Just ask. /agents lists the experts, and /help the commands.",
    )


def _ask_whose(turn: Turn, text: str, decision: Decision) -> None:
    choices = decision.choices or tuple(agent for agent, _ in decision.candidates[:2])
    turn.say(
        turn.t("这个问题想请哪位来回答？", "Who should take this one?"),
        agent=COORDINATOR,
        buttons=[choice_button(turn, turn.name_of(agent), agent, text) for agent in choices],
    )
