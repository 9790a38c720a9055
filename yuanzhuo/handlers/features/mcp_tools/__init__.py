"""Tools from the host's MCP servers. What a server returns is material, like a passage."""

import asyncio
import logging
import re
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from yuanzhuo.config.mcp import McpServer
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.handlers.turn.feature import Feature, Task
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.handlers.turn.turn import Turn

if TYPE_CHECKING:
    from yuanzhuo.handlers.features.mcp_tools.connection import Offered

log = logging.getLogger(__name__)

_LIST_KEPT_SECONDS = 600
_FAILURE_KEPT_SECONDS = 60  # so that a dead server does not cost every turn its timeout
_DESCRIPTION_CHARACTERS = 600

# By server: until when the list stands, and the list, or None if the server did not give one.
_lists: dict[str, tuple[float, "list[Offered] | None"]] = {}


def _notice(name: str, lang: Lang) -> str:
    return lang.pick(
        f"⚠ 外部服务 {name} 没有响应，这次回答没有用到它。",
        f"⚠ The outside service {name} did not respond, so this answer does without it.",
    )


async def _connection() -> Any:
    """The MCP package takes a second to load, and other chats go on meanwhile."""
    return await asyncio.to_thread(import_module, f"{__name__}.connection")


def _log_failure(name: str, error: Exception) -> None:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    cause = "install yuanzhuo's extra `mcp`" if isinstance(error, ImportError) else type(error).__name__
    log.warning("The MCP server %s failed: %s", name, cause)


def _log_unknown(name: str, server: McpServer, offered: list[str]) -> None:
    if unknown := sorted({tool for tools in server.tools.values() for tool in tools}.difference(offered)):
        log.warning("The MCP server %s has no tool %s. It has: %s", name, *map(", ".join, (unknown, offered)))


async def _offered(name: str, server: McpServer, now: float) -> "list[Offered] | None":
    key = f"{name} {server.command} {server.args} {hash(server.url)}"
    if key not in _lists or _lists[key][0] <= now:
        try:
            offered = await (await _connection()).list_tools(server)
            _lists[key] = now + _LIST_KEPT_SECONDS, offered
            _log_unknown(name, server, [each.name for each in offered])
        except Exception as error:
            _log_failure(name, error)
            _lists[key] = now + _FAILURE_KEPT_SECONDS, None
    return _lists[key][1]


async def _servers_of(turn: Turn, agent: str) -> "list[tuple[str, McpServer, list[Offered] | None]]":
    servers = {name: each for name, each in turn.settings.host.mcp_servers.items() if agent in each.tools}
    lists = await asyncio.gather(*(_offered(name, each, turn.now) for name, each in servers.items()))
    return [(name, each, found) for (name, each), found in zip(servers.items(), lists, strict=True)]


async def _call(
    name: str, server: McpServer, tool: str, context: ToolContext[Turn], given: Any
) -> ToolResult:
    try:
        text, failed = await (await _connection()).call_tool(server, tool, given)
    except Exception as error:
        _log_failure(name, error)
        return ToolResult(_notice(name, context.lang), shown=True)
    for secret in context.settings.secrets():
        text = text.replace(secret, "***")
    if failed:
        raise UserError(shorten(text, 300))
    return ToolResult(text)


def _change(name: str, tool: str, given: Any, lang: Lang) -> str:
    return lang.pick(f"调用 {name} 的 {tool}：", f"Call {tool} of {name}: ") + shorten(str(given), 500)


async def _tools_for(turn: Turn, agent: str) -> list[Tool[Turn]]:
    tools: dict[str, Tool[Turn]] = {}
    for name, server, offered in await _servers_of(turn, agent):
        for each in (each for each in offered or () if each.name in server.tools[agent]):
            taken = each.name in tools or each.name in turn.catalog.tools
            known_as = re.sub(r"[^A-Za-z0-9_-]", "_", f"{name}_{each.name}" if taken else each.name)[:64]
            tools[known_as] = Tool(
                known_as,
                shorten(each.description, _DESCRIPTION_CHARACTERS),
                each.schema,
                partial(_call, name, server, each.name),
                confirm=partial(_change, name, each.name) if each.changes else None,
            )
    return list(tools.values())


async def _briefing(turn: Turn, task: Task) -> ToolResult | None:
    servers = await _servers_of(turn, task.agent) if turn.models.use_tools else []
    notices = [_notice(name, turn.lang) for name, _, offered in servers if offered is None]
    return ToolResult("\n".join(notices), shown=True) if notices else None


FEATURES = (Feature(tools_for=_tools_for, briefing=_briefing),)
