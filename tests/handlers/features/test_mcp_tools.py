import asyncio
import socket
import sys

import pytest

from tests.support import mcp_server
from tests.support.group import Group
from tests.support.model_server import Call

KEY = "market-key-12345"
QUESTION = "508056的二级市场价格怎么看？"
TOOLS = {"pricing": ["quote", "slow", "order", "announcement", "qoute"]}
STDIO = {"command": sys.executable, "args": [mcp_server.__file__], "timeout_seconds": 60}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
async def url():
    port = free_port()
    process = await asyncio.create_subprocess_exec(STDIO["command"], *STDIO["args"], str(port))
    while process.returncode is None:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
            break
        except OSError:
            await asyncio.sleep(0.1)
    yield f"http://127.0.0.1:{port}/mcp"
    process.kill()
    await process.wait()


def panel(model, **server):
    return Group(llm=model.settings, mcp_servers={"market": {"tools": TOOLS, **server}})


async def ask(group, agent="pricing"):
    await group.send(f"/use {agent}")
    return await group.send(QUESTION, mention=True)


async def test_a_result_is_material_and_a_source_of_figures(one_router, model, caplog):
    async with panel(model, **STDIO, env={"MARKET_KEY": KEY}) as group:
        model.will_say(Call("quote", {"code": "508056"}), "收盘价是 3.217 元，昨天是 3.555 元。")
        said = await ask(group)
        assert "quote" in model.offered
        assert "positions" not in model.offered
        assert "3.217 元，" in said.text
        assert "3.555 元（未核实）" in said.text
        told = model.requests[-1]["messages"][-1]["content"]
        assert told.count("</result>") == 1
        assert KEY not in told
        assert "has no tool qoute" in caplog.text
        model.will_say(Call("announcement", {}), "每份分配 0.0731 元。")
        assert "0.0731 元。" in (await ask(group)).text
        await ask(group, "legal")
        assert "quote" not in model.offered


async def test_over_http_a_change_needs_a_press_and_a_slow_call_costs_a_notice(one_router, model, url):
    async with panel(model, url=url, timeout_seconds=8) as group:
        model.will_say(Call("order", {"code": "508056"}), "请确认。")
        assert "已下单" not in (await ask(group)).text
        assert "已下单" in (await group.press("确认")).text
        model.will_say(Call("slow", {"code": "508056"}), "暂时查不到。")
        said = await ask(group)
        assert "暂时查不到" in said.text
        assert "market 没有响应" in said.text


@pytest.mark.parametrize("server", [{"command": "no-such-program"}, {"url": "http://127.0.0.1:9/mcp"}])
async def test_a_dead_server_costs_a_notice_and_not_the_turn(one_router, model, server):
    async with panel(model, **server) as group:
        model.will_say("看溢价和分派率。")
        said = await ask(group)
        assert "看溢价和分派率" in said.text
        assert "market 没有响应" in said.text


async def test_a_misspelt_expert_in_the_settings_file_is_named_at_the_start(one_router, tmp_path, caplog):
    servers = '[mcp_servers.market]\ncommand = "market"\ntools = { prising = ["quote"], legal = ["quote"] }'
    (tmp_path / "yuanzhuo.toml").write_text(servers)
    async with Group():
        assert "mcp_servers.market.tools names prising, which" in caplog.text
