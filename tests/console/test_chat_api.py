import asyncio
import json
import signal
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.console import TOKEN, Console

DCF = "/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%"


async def test_it_answers_as_the_command_does_and_gives_files_as_addresses(console):
    silent = await console.post("/api/chat", text="中午吃什么")
    assert (silent["decision"]["action"], silent["replies"], silent["model_calls"]) == ("silent", [], 0)
    [reply] = (await console.post("/api/chat", text=DCF, chat="甲/乙 ?"))["replies"]
    assert "129,092.87" in reply["text"]
    assert (await console.request("GET", reply["files"][0])).data.startswith(b"\x89PNG")
    assert (await console.post("/api/chat", press="导出 Excel", chat="other"))["replies"] == []
    [export] = (await console.post("/api/chat", press="导出 Excel", chat="甲/乙 ?"))["replies"]
    assert (await console.request("GET", export["files"][0])).data.startswith(b"PK")
    await console.post("/api/chat", text="/forget", chat="甲/乙 ?")
    assert (await console.request("GET", export["files"][0])).status == 404


async def test_a_file_and_a_bad_request_are_refused_with_the_cause(console, tmp_path):
    (note := tmp_path / "note.md").write_text("青鸟")
    for sent, cause in [
        (json.dumps({"text": "/library add", "file": str(note)}), "names a path"),
        ("[]", "JSON object"),
        ("{", "not JSON"),
        ('{"text": []}', "text"),
    ]:
        refused = await console.json("POST", "/api/chat", 400, data=sent)
        assert (cause in refused["error"], refused["replies"]) == (True, [])


async def test_requests_for_one_chat_take_turns(console):
    words = [f"词{letter}" for letter in "甲乙丙丁戊己"]
    await asyncio.gather(*(console.post("/api/chat", text=f"/blacklist add {w}", admin=True) for w in words))
    assert set(words) <= set((await console.get("/api/chats/one", chat="local:terminal"))["blacklist"])


@pytest.fixture
def serving(monkeypatch):
    """Starts a command, and waits for a line of its log."""
    monkeypatch.setenv("YUANZHUO_MONITOR__LISTEN", "off")
    monkeypatch.setenv("YUANZHUO_WEB__LISTEN", "0")

    @asynccontextmanager
    async def start(*command, until=b"The console is at"):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "yuanzhuo", *command, stdout=pipe, stderr=pipe
        )
        try:
            while until not in (line := await process.stderr.readline()):
                assert line
            seen = SimpleNamespace(address=json.loads(line)["message"].rpartition(" ")[2])
            yield seen
        finally:
            process.send_signal(signal.SIGTERM)
            output = await process.communicate()
        seen.printed, seen.logged = map(bytes.decode, output)
        assert process.returncode == 0

    return start


@pytest.mark.parametrize("command", ["web", "run"])
async def test_the_commands_serve_it_and_only_web_prints_its_link_to_a_pipe(command, serving, tmp_path):
    async with serving(command) as bot:
        token = (tmp_path / "data" / "web-token").read_text()
        async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"}) as session:
            answer = await session.post(f"{bot.address}/api/chat", json={"text": "/agents"})
            assert "法务风控" in (await answer.json())["replies"][0]["text"]
    assert bot.address.startswith("http://127.0.0.1:")
    assert (f"{bot.address}/login?token={token}" in bot.printed) == (command == "web")
    assert token not in bot.logged


async def test_a_worker_takes_the_web_chats_turns_and_changes(serving, postgres_url, monkeypatch):
    monkeypatch.setenv("YUANZHUO_DATABASE_URL", postgres_url)
    monkeypatch.setenv("YUANZHUO_WEB__TOKEN", TOKEN)
    async with (
        serving("run", "--no-worker") as bot,
        serving("worker", until=b"Working"),
        aiohttp.ClientSession() as session,
    ):
        console = Console(None, bot.address, session)
        await console.json("POST", "/api/conversations/one/messages", data={"text": "/agents"})
        assert (await console.change("web:one", "mute"))["changed"]
        while (state := await console.get("/api/conversations/one"))["busy"]:
            await asyncio.sleep(0.05)
    assert "法务风控" in str(state["posts"][-1]["body"])
