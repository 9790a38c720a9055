import asyncio
import json
import logging
import sqlite3
from contextlib import aclosing, asynccontextmanager

import aiohttp
import pytest

from tests.support.bot_api import GROUP, HANG, SERVER_ERROR, TOKEN, BotApi
from tests.support.postgres import free_port
from yuanzhuo.app import open_panel
from yuanzhuo.bot.configured import openers
from yuanzhuo.bot.runtime.processes import serve, work
from yuanzhuo.bot.telegram.webhook import SECRET_HEADER
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.logs import RedactingFormatter, blanked

pytestmark = pytest.mark.usefixtures("one_router")


@pytest.fixture
async def telegram():
    async with BotApi() as server:
        yield server
        assert not server.violations


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@asynccontextmanager
async def serving(telegram, **sections):
    access = {"token": TOKEN, "api_base": telegram.base, "allowed_chats": [GROUP]}
    settings = load_settings(**{"telegram": access, "monitor": {"listen": "off"}, **sections})
    async with open_panel(settings) as panel, aclosing(openers(settings)[0](settings)) as channel:
        stop, calls = asyncio.Event(), len(telegram.called("getUpdates") + telegram.called("setWebhook"))
        task = asyncio.create_task(serve(panel, [channel], stop))
        try:
            await telegram.until(
                lambda: (
                    task.done() or len(telegram.called("getUpdates") + telegram.called("setWebhook")) > calls
                )
            )
            yield settings
        finally:
            stop.set()
            await task


async def test_a_webhook_needs_its_secret_and_acknowledges_only_what_is_stored(telegram, http):
    port = free_port()
    url = f"http://127.0.0.1:{port}/hook"
    async with serving(telegram, webhook={"url": url, "listen": port}) as settings:
        assert "/agents" in (await telegram.ask(GROUP, "/help")).text
        secret = {SECRET_HEADER: telegram.webhook["secret_token"]}
        update = {"update_id": 5, "message": telegram.message(GROUP, "/agents")}

        async def post(headers, **body):
            async with http.post(url, headers=headers, **body) as response:
                return response.status

        assert [await post(wrong, json=update) for wrong in ({}, {SECRET_HEADER: "错"})] == [401, 401]
        assert await post(secret, data="[") == 400
        with sqlite3.connect(
            settings.data_dir / "yuanzhuo.db", isolation_level=None, check_same_thread=False
        ) as rival:
            await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")  # the bot may be in mid-write
            assert await post(secret, json=update) == 503
            rival.execute("ROLLBACK")
        rival.close()
        assert [await post(secret, json=update) for _ in range(2)] == [200, 200]
        await telegram.ask(GROUP, "/usage")
        assert len(telegram.answers_to(update["message"])) == 1
        assert not telegram.called("getUpdates")


async def test_health_and_metrics(telegram, http, model):
    port = free_port()
    async with serving(telegram, monitor={"listen": port}, llm=model.settings):
        await telegram.ask(GROUP, "/ask 土地抵押没解除，会影响股权转让吗？")
        async with http.get(f"http://127.0.0.1:{port}/health") as response:
            assert await response.json() == {"status": "ok", "database": True, "polling": True}
        async with http.get(f"http://127.0.0.1:{port}/metrics") as response:
            lines = (await response.text()).splitlines()
    expected = ("updates_stored_total 1.0", "model_tokens_total 120.0", "inbox_waiting 0.0")
    assert {f"yuanzhuo_{line}" for line in expected} <= set(lines)


async def test_a_second_instance_on_the_same_folder_is_refused(telegram):
    async with serving(telegram):
        with pytest.raises(UserError, match="already running"):
            async with serving(telegram):
                pass
    async with serving(telegram):
        assert await telegram.ask(GROUP, "/help")


def test_a_log_line_is_json_without_secrets():
    error = ValueError(f"http://127.0.0.1/bot{TOKEN}/getMe")
    fields = {"msg": "failed with %s", "args": (TOKEN,), "exc_info": (ValueError, error, None), "url": TOKEN}
    line = RedactingFormatter([TOKEN], structured=True).format(logging.makeLogRecord(fields))
    assert TOKEN not in line
    assert json.loads(line)["message"] == "failed with ***"


def test_a_short_key_does_not_eat_the_words_around_it():
    assert blanked("inbox: bad key x", ["x"]) == "inbox: bad key ***"


@pytest.mark.parametrize("process", [serve, work])
async def test_a_stop_does_not_wait_for_a_telegram_that_hangs(telegram, process):
    telegram.fail("getMe", HANG, times=4)
    settings = load_settings(telegram={"token": TOKEN, "api_base": telegram.base})
    async with open_panel(settings) as panel, aclosing(openers(settings)[0](settings)) as channel:
        stop = asyncio.Event()
        task = asyncio.create_task(process(panel, [channel], stop))
        await telegram.until(lambda: telegram.called("getMe"))
        stop.set()
        await asyncio.wait_for(task, 10)


async def test_a_passing_fault_does_not_keep_the_webhook_from_being_set(telegram):
    telegram.fail("setWebhook", SERVER_ERROR)
    port = free_port()
    async with serving(telegram, webhook={"url": f"http://127.0.0.1:{port}/hook", "listen": port}):
        assert await telegram.answer_to(telegram.say(GROUP, "/help"), timeout=20)
