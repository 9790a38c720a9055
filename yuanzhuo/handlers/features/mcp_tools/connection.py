"""Talking to one MCP server. Each call has a connection of its own, so no session is shared by two chats."""

import json
import subprocess
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple, TextIO, cast

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ContentBlock, EmbeddedResource, TextContent, TextResourceContents
from pydantic import SecretStr

from yuanzhuo.config.mcp import McpServer

_MOST_PAGES = 20


class Offered(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]
    changes: bool  # the server says that it is not read-only


def _plain(secrets: Mapping[str, SecretStr]) -> dict[str, str]:
    return {name: value.get_secret_value() for name, value in secrets.items()}


@asynccontextmanager
async def _connected(server: McpServer) -> AsyncIterator[Client]:
    with anyio.fail_after(server.timeout_seconds):
        async with AsyncExitStack() as stack:
            if server.url:
                http = httpx2.AsyncClient(headers=_plain(server.headers), timeout=server.timeout_seconds)
                await stack.enter_async_context(http)
                transport = streamable_http_client(server.url.get_secret_value(), http_client=http)
            else:
                launch = StdioServerParameters(
                    command=server.command or "", args=[*server.args], env=_plain(server.env)
                )
                # What the program prints would pass by the filter that keeps secrets out of our log.
                transport = stdio_client(launch, cast(TextIO, subprocess.DEVNULL))
            yield await stack.enter_async_context(Client(transport))


async def list_tools(server: McpServer) -> list[Offered]:
    offered, cursor = [], None
    async with _connected(server) as client:
        for _ in range(_MOST_PAGES):
            page = await client.list_tools(cursor=cursor)
            for tool in page.tools:
                hints = tool.annotations
                changes = bool(hints and (hints.read_only_hint is False or hints.destructive_hint))
                offered.append(Offered(tool.name, tool.description or "", tool.input_schema, changes))
            if not (cursor := page.next_cursor):
                break
    return offered


def _words(part: ContentBlock) -> str:
    holder = part.resource if isinstance(part, EmbeddedResource) else part
    return holder.text if isinstance(holder, TextContent | TextResourceContents) else ""


async def call_tool(server: McpServer, name: str, arguments: dict[str, Any]) -> tuple[str, bool]:
    """The result as text, and whether it is an error."""
    async with _connected(server) as client:
        result = await client.call_tool(name, arguments)
    text = "\n".join(filter(None, map(_words, result.content)))
    if not text and result.structured_content:
        text = json.dumps(result.structured_content, ensure_ascii=False)
    return text, result.is_error
