"""Handing a turn to the command, button action, timer or agent that it is for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from rapidfuzz import fuzz, process

from yuanzhuo.core.commandline import CommandLine, parse_command
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Button, Incoming
from yuanzhuo.handlers.experts.assignment import run_command
from yuanzhuo.handlers.pipeline.conversation import converse
from yuanzhuo.handlers.pipeline.route import by_rule, judge, listener_for, query_for
from yuanzhuo.handlers.turn import buttons
from yuanzhuo.handlers.turn.memory import Origin
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Decision

RETRY = "retry"
_HUSHED_TIMER_SECONDS = 600
_INCOMING = TypeAdapter(Incoming)


def retry_button(turn: Turn) -> Button:
    message = _INCOMING.dump_python(turn.incoming, mode="json", exclude_defaults=True)
    return Button(turn.t("重试", "Retry"), RETRY, message)


async def dispatch(turn: Turn, decision: Decision | None) -> None:
    incoming = turn.incoming
    if incoming.press is not None:
        await _press(turn, incoming.press)
    elif incoming.timer is not None:
        await _timer(turn, incoming.timer)
    elif line := parse_command(incoming.text):
        await _command(turn, line)
    else:
        await _message(turn, decision or judge(turn.chat, incoming, turn.now))


async def _message(turn: Turn, decision: Decision) -> None:
    if listener := listener_for(turn.chat, turn.incoming, turn.now):
        turn.decision = decision
        await listener.run(turn)
    else:
        await converse(turn, turn.incoming, decision)


async def _command(turn: Turn, line: CommandLine) -> None:
    commands = turn.services.catalog.commands
    command = commands.get(line.name)
    if command is None:
        await _unknown_command(turn, line)
        return
    if command.admin:
        await turn.require_admin()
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
    scored = turn.router.decide(query_for(turn.chat, turn.incoming, turn.lang, turn.now))
    turn.decision = by_rule(scored, command.agent, turn.t(f"命令 /{line.name}", f"the command /{line.name}"))
    await run_command(turn, command, line.args)


async def _unknown_command(turn: Turn, line: CommandLine) -> None:
    """A profile may name a command of its own. Any other may be meant for another bot in the group."""
    owner = next((p for p in turn.roster.agents.values() if line.name in p.commands), None)
    if owner and owner.id not in turn.config.disabled:
        asked = replace(turn.incoming, mention=True)
        await converse(turn, replace(asked, text=line.args or asked.text), judge(turn.chat, asked, turn.now))
    elif turn.incoming.addressed:
        close = process.extractOne(
            line.name, list(turn.services.catalog.commands), scorer=fuzz.ratio, score_cutoff=75
        )
        if line.args and not close:  # a question that merely opens with a slash: /IRR怎么算
            await _message(turn, judge(turn.chat, turn.incoming, turn.now))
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
    # Telegram may not say which topic an old message is in; the button knows.
    turn.key = turn.key._replace(topic=button.topic)
    turn.incoming = replace(turn.incoming, key=turn.key)
    await buttons.spend(turn.records, button)
    action = _retry if button.action == RETRY else turn.services.catalog.actions[button.action]
    await action(turn, button.data)


async def _retry(turn: Turn, message: Mapping[str, Any]) -> None:
    """The same words again, with the rights and the limits of whoever pressed."""
    press, asked = turn.incoming, _INCOMING.validate_python(message)
    turn.resume(Origin(message_id=asked.message_id, member=asked.sender))
    turn.incoming = replace(asked, key=turn.key, sender=turn.sender, mention=True)
    try:
        await dispatch(turn, None)
    finally:
        turn.incoming, turn.decision, turn.question = press, None, None


async def _timer(turn: Turn, name: str) -> None:
    if turn.chat.is_hushed(turn.now):
        turn.schedule(name, _HUSHED_TIMER_SECONDS)
    elif wake := turn.services.catalog.timers.get(name):
        await wake(turn)
