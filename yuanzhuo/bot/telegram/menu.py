"""Telegram's command menu, made from the commands' own declarations."""

import logging
import re
from collections.abc import Sequence

from yuanzhuo.bot.channel import ChannelError
from yuanzhuo.bot.telegram.api import Api
from yuanzhuo.bot.telegram.rendering import clipped
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.turn.feature import Command

log = logging.getLogger(__name__)

_MOST_COMMANDS = 100
# Whether the scope's menu has the admins' commands. In a private chat one is one's own admin.
_SCOPES = {"default": True, "all_group_chats": False, "all_chat_administrators": True}


async def publish_menu(api: Api, commands: Sequence[Command]) -> None:
    """Commands work without it, so a failure is only logged."""
    named = [command for command in commands if re.fullmatch("[a-z0-9_]{1,32}", command.name)]
    try:
        for scope, for_admins in _SCOPES.items():
            shown = [command for command in named if for_admins or not command.admin][:_MOST_COMMANDS]
            for lang, code in ((Lang.ZH, ""), (Lang.EN, "en")):
                menu = [{"command": c.name, "description": clipped(c.summary.of(lang), 256)} for c in shown]
                await api.call(
                    "setMyCommands", {"commands": menu, "scope": {"type": scope}, "language_code": code}
                )
    except ChannelError as error:
        log.warning("The command menu was not updated: %s", error)
