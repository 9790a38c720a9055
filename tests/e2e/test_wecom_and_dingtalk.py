"""The real process against a loopback WeCom and a loopback DingTalk."""

import asyncio
import re

from tests.support.dingtalk_server import FakeDingTalk
from tests.support.loopback import Serving
from tests.support.wecom_server import FakeWeCom

CHAT = "cid+deal=="
ACCESS = {"allowed_chats": CHAT, "admins": "ann"}
NOTE = "笔记.md", "青鸟项目的围墙是紫色的。".encode()
IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


async def told(server, words):
    return await server.until(lambda: next((s for s in server.sent if words in s["text"]), None), 120)


async def live_through_a_kill(server, bot, model, quoted_file):
    """A file comes in behind a turn that a kill cuts off. Afterwards a choice is made and a file goes out."""
    server.say(CHAT, "/settings")
    mute = re.search(r"\[(\d+)\] \S*静音", (await told(server, "回复编号"))["text"])[1]
    model.default = lambda _: asyncio.sleep(300)
    server.say(CHAT, "/library add", quote=quoted_file)
    server.say(CHAT, "土地抵押没解除，会影响股权转让吗？")
    await server.until(lambda: any("土地抵押" in str(request) for request in model.requests), 120)
    await bot.kill()
    model.default = "先解押 <@all>"
    await bot.start()
    await told(server, "先解押")
    server.say(CHAT, "/library search 青鸟项目的围墙")
    await told(server, "紫色")
    for text in (f"#{mute}", "/log", "/export"):
        server.say(CHAT, text)
    await told(server, "/mute")
    [(name, data)] = await server.until(server.files_sent, 120)
    assert await bot.stop() == 0
    assert (name[-5:], data[:2]) == (".docx", b"PK")
    assert (server.text(CHAT).count("先解押"), "<@" in server.text(CHAT)) == (1, False)
    assert not re.search(r"Traceback|-secret|aiogram|bot\.feishu", bot.log)


async def test_wecom_alone(tmp_path, model):
    async with (
        FakeWeCom() as wecom,
        Serving(wecom, tmp_path, wecom.env(**ACCESS) | model.environment | IMPORTS) as bot,
    ):
        await live_through_a_kill(wecom, bot, model, wecom.media(*NOTE))
    assert ("bot.wecom" in bot.log, "bot.dingtalk" in bot.log) == (True, False)


async def test_dingtalk_alone(tmp_path, model):
    async with (
        FakeDingTalk() as ding,
        Serving(ding, tmp_path, ding.env(**ACCESS) | model.environment | IMPORTS) as bot,
    ):
        await live_through_a_kill(ding, bot, model, {"msgType": "file", "content": ding.file(*NOTE)})
    assert ("bot.dingtalk" in bot.log, "bot.wecom" in bot.log) == (True, False)


async def test_a_worker_reads_the_files_of_both_and_takes_no_connection(tmp_path, postgres_url):
    async with FakeWeCom() as wecom, FakeDingTalk() as ding:
        env = wecom.env(**ACCESS) | ding.env(**ACCESS) | {"YUANZHUO_DATABASE_URL": postgres_url}
        worker = Serving(wecom, tmp_path / "worker", env, args=("-m", "yuanzhuo", "worker"))
        async with Serving(wecom, tmp_path, env, args=("-m", "yuanzhuo", "run", "--no-worker")):
            await ding.until(lambda: ding.sockets)
            wecom.say(CHAT, "/library add", quote=wecom.media(*NOTE))
            ding.say(CHAT, "/library add", quote={"msgType": "file", "content": ding.file(*NOTE)})
            await worker.launch()
            try:
                for server in (wecom, ding):
                    server.say(CHAT, "/library search 青鸟项目的围墙")
                    await told(server, "紫色")
            finally:
                await worker.kill()
    assert (wecom.connections, ding.connections) == (1, 1)
