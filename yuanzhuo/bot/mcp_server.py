"""The tools that need no chat and change nothing, served to other assistants over MCP."""

import json
import logging
from base64 import b64encode
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.handlers.turn.tool import ToolResult

log = logging.getLogger(__name__)

_READ_ONLY = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def _failure(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)


def _success(result: ToolResult, lang: Lang) -> types.CallToolResult:
    inputs = "; ".join(f"{label} = {value}" for label, value in result.inputs.items())
    passages = (f"{hit.citation(lang)}\n{hit.text}" for hit in result.passages)
    text = "\n\n".join(filter(None, (inputs, result.text, *passages)))
    content: list[types.ContentBlock] = [
        types.TextContent(text=text or lang.pick("没有找到。", "Nothing found."))
    ]
    content += [
        types.ImageContent(data=b64encode(file.data).decode(), mime_type="image/png")
        for file in result.files
        if file.name.endswith(".png")
    ]
    data = json.loads(json.dumps(dict(result.data), default=str))
    return types.CallToolResult(content=content, structured_content=data or None)


async def serve(services: Services, lang: Lang) -> None:
    """Until the client closes standard input."""
    tools = {
        name: t for name, t in services.catalog.tools.items() if not (t.needs_chat or t.confirm or t.admin)
    }

    async def list_tools(_: Any, __: Any) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=t.name, description=t.description, input_schema=t.schema, annotations=_READ_ONLY
                )
                for t in tools.values()
            ]
        )

    async def call_tool(_: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        if not (tool := tools.get(request.name)):
            return _failure(f"There is no such tool. There are: {', '.join(tools)}.")
        try:
            return _success(await tool.call(services.tool_context(lang), request.arguments or {}), lang)
        except UserError as error:
            return _failure(error.text(lang))
        except Exception:
            log.exception("The tool %s failed", tool.name)
            return _failure("The tool failed. See the log.")

    server = Server("yuanzhuo", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
