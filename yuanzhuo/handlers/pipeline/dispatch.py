"""Step 3: handing a turn to the command, button action, timer or agent that it is for."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz, process

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.commandline import CommandLine
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.experts import invitations
from yuanzhuo.handlers.experts.assignment import choice_button, perform, run_command
from yuanzhuo.handlers.pipeline.finish import finish, recover
from yuanzhuo.handlers.pipeline.private import count_drawn
from yuanzhuo.handlers.pipeline.route import judge, listener_for
from yuanzhuo.handlers.pipeline.unmatched import judge_unmatched
from yuanzhuo.handlers.turn import buttons
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.meter import Meter
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.replies import INCOMING, RETRY
from yuanzhuo.handlers.turn.routing import is_continuation, language_of
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.handlers.turn.state import Activity
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.routing.decision import Decision
from yuanzhuo.routing.model_layer import ask_model
from yuanzhuo.storage.database import StorageUnavailableError

_HUSHED_TIMER_SECONDS = 600


async def take_turn(chat: Chat, incoming: Incoming, decision: Decision | None) -> Turn:
    """The finished turn, with its changes ready to commit."""
    await count_drawn(chat)
    turn = Turn(Scope(chat, incoming, language_of(chat, incoming)), Meter(chat, incoming))
    setup = chat.setup
    before = chat.activity.model_dump_json(include={"topics"})
    try:
        await dispatch(turn, decision)
    except StorageUnavailableError:
        raise
    except Exception as error:
        chat.setup, chat.activity.topics = setup, Activity.model_validate_json(before).topics
        turn = recover(turn, error)
    finish(turn, incoming)
    return turn


async def dispatch(turn: Turn, decision: Decision | None) -> None:
    incoming = turn.incoming
    if incoming.press is not None:
        await _press(turn, incoming.press)
    elif incoming.timer is not None:
        await _timer(turn, incoming.timer)
    elif line := incoming.command:
        await _command(turn, line)
    else:
        await _message(turn, decision or judge(turn.scope.chat, incoming, turn.now))


async def _message(turn: Turn, decision: Decision) -> None:
    if listener := listener_for(turn.scope.chat, turn.incoming, turn.now):
        turn.routing.adopt(decision)
        await listener.run(turn)
    else:
        await converse(turn, turn.incoming, decision)


async def converse(turn: Turn, message: Incoming, decision: Decision) -> None:
    """`message` is the turn's own, or the question inside its command."""
    if decision.unmatched:
        decision = await judge_unmatched(turn, message, decision)
    turn.routing.adopt(decision)
    if decision.unmatched and decision.action == "silent":
        return
    turn.memory.question = message.text
    # A bare mention beneath a colleague's message hands that message to us.
    handed = message.quote if message.quote and not (message.quote.from_panel or message.text) else None
    if decision.greeting and handed and handed.text and not (handed.file or message.file):
        asked = replace(message, text=handed.text)
        await converse(turn, asked, turn.routing.consider(asked))
        return
    if decision.greeting and not (message.file or (handed and handed.file)):
        turn.say(_courtesy(turn, message.text), agent=decision.agent)
        return
    task = _task(decision, message.text)
    for intercept in turn.catalog.intercepts:
        if await intercept.run(turn, task):
            return
    if (
        decision.layer == "fallback"
        and not is_continuation(message.text)
        and (model := turn.models.of("router"))
    ):
        decision = await ask_model(decision, turn.routing.query(message), turn.router, model)
        turn.routing.adopt(decision)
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


async def _command(turn: Turn, line: CommandLine) -> None:
    commands = turn.catalog.commands
    command = commands.get(line.name)
    if command is None:
        await _unknown_command(turn, line)
        return
    if command.admin:
        await turn.rights.require_admin()
    if command.agent not in turn.roster.agents:
        await command.run(turn, line.args)
        return
    assert command.agent
    if command.agent in turn.config.disabled:
        name = turn.name_of(command.agent)
        raise UserError(
            f"{name}已在本群停用。管理员可以用 /skill enable {command.agent} 启用。",
            f"{name} is disabled here. An admin can enable it with /skill enable {command.agent}.",
        )
    turn.routing.give_to(command.agent, turn.t(f"命令 /{line.name}", f"the command /{line.name}"))
    await run_command(turn, command, line.args)


async def _unknown_command(turn: Turn, line: CommandLine) -> None:
    """A profile may name a command of its own. Any other may be meant for another bot in the group."""
    owner = next((p for p in turn.roster.agents.values() if line.name in p.commands), None)
    if owner and owner.id not in turn.config.disabled:
        asked = replace(turn.incoming, mention=True)
        await converse(
            turn, replace(asked, text=line.args or asked.text), judge(turn.scope.chat, asked, turn.now)
        )
    elif turn.incoming.addressed:
        close = process.extractOne(line.name, list(turn.catalog.commands), scorer=fuzz.ratio, score_cutoff=75)
        if line.args and not close:  # a question that merely opens with a slash: /IRR怎么算
            await _message(turn, judge(turn.scope.chat, turn.incoming, turn.now))
            return
        hint = turn.t(f"是想用 /{close[0]} 吗？", f"Did you mean /{close[0]}? ") if close else ""
        raise UserError(
            f"没有这个命令。{hint}/help 列出全部命令。", f"No such command. {hint}/help lists them all."
        )


async def _press(turn: Turn, token: str) -> None:
    button = (
        await turn.records.get(buttons.BUTTONS, token) if token.isascii() and token.isprintable() else None
    )
    if button is None or button.spent:
        return
    if turn.tuning.chat.language == "auto":
        turn.lang = button.lang
    if button.only_for not in (None, turn.sender.id):
        raise UserError("这个按钮不是给你的。", "This button is for someone else.")
    # A platform may not say which topic an old message is in; the button knows.
    turn.scope.incoming = replace(turn.incoming, key=turn.key._replace(topic=button.topic))
    await buttons.spend(turn.records, button)
    action = _retry if button.action == RETRY else turn.catalog.actions[button.action]
    await action(turn, button.data)


async def _retry(turn: Turn, message: Mapping[str, Any]) -> None:
    """The same words again, with the rights and the limits of whoever pressed."""
    press, asked = turn.incoming, INCOMING.validate_python(message)
    turn.memory.resume(Origin(message_id=asked.message_id, member=asked.sender))
    turn.scope.incoming = replace(asked, key=turn.key, sender=turn.sender, mention=True)
    try:
        await dispatch(turn, None)
    finally:
        turn.scope.incoming, turn.memory.question = press, None
        turn.routing.adopt(None)


async def _timer(turn: Turn, name: str) -> None:
    if turn.scope.chat.is_hushed(turn.now) and name not in turn.catalog.urgent_timers:
        turn.topic.schedule(name, _HUSHED_TIMER_SECONDS)
    elif wake := turn.catalog.timers.get(name):
        await wake(turn)
