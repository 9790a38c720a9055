"""Changing one of a chat's settings, for /set, /skill and the /settings panel."""

from typing import Any

from pydantic import ValidationError
from rapidfuzz import process

from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.turn.turn import Turn

_PAID_FOR = "limits."


def full_name(turn: Turn, typed: str) -> str:
    """`min_confidence` and `gate.min_confidence` are one setting."""
    wanted = typed.replace("-", "_").replace("__", ".")
    names = list(turn.tuning.flat())
    fitting = [name for name in names if wanted in (name, name.partition(".")[2])]
    if len(fitting) == 1:
        return fitting[0]
    close = fitting or [name for name, *_ in process.extract(wanted, names, limit=2, score_cutoff=70)]
    hint = turn.t(f"是指 {'、'.join(close)} 吗？", f"Did you mean {' or '.join(close)}? ") if close else ""
    raise UserError(f"没有这个设置。{hint}/set 列出全部。", f"No such setting. {hint}/set lists them all.")


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def override(turn: Turn, name: str, value: Any | None) -> str:
    """Set it, or with None go back to the host's value. Gives the change in words."""
    host = turn.settings.host
    overrides = {key: kept for key, kept in turn.config.overrides.items() if key != name}
    try:
        new = host.overridden(overrides if value is None else overrides | {name: value}).flat()[name]
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise UserError(
            f"{name} 的取值不对（{reason}），没有改动。", f"{name} {reason}; nothing changed."
        ) from None
    old, ceiling = turn.tuning.flat()[name], host.flat()[name]
    if name.startswith(_PAID_FOR) and new > max(old, ceiling) and not turn.rights.is_owner():
        raise UserError(
            f"只有机器人的所有者可以把 {name} 提到 {ceiling} 以上。",
            f"Only the bot's owner can raise {name} above {ceiling}.",
        )
    change = f"{name}: {shown(old)} → {shown(new)}"
    turn.settings.change(change, overrides=overrides if value is None else overrides | {name: new})
    return change


def switch_agent(turn: Turn, agent: str, *, on: bool) -> None:
    """A disabled agent is no longer anyone's pinned host."""
    others = tuple(other for other in turn.config.disabled if other != agent)
    if on:
        turn.settings.change(f"/skill enable {agent}", disabled=others)
    else:
        turn.settings.change(
            f"/skill disable {agent}", disabled=(*others, agent), hosts=turn.config.hosts_but(agent)
        )
