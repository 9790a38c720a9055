import asyncio
import contextlib
import itertools
import sqlite3

import orjson
import pytest
from sqlalchemy import event

from tests.support import bot_api
from tests.support.bot_api import BOT, GROUP, TOKEN
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.intake import Intake
from yuanzhuo.bot.telegram.aiogram_api import AiogramApi
from yuanzhuo.bot.telegram.polling import identify, poll
from yuanzhuo.bot.telegram.updates import Identity
from yuanzhuo.config.delivery import DeliverySettings
from yuanzhuo.config.endpoints import TelegramSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage import inbox

QUICK = DeliverySettings(poll_seconds=1, hang_seconds=0.5)


@contextlib.asynccontextmanager
async def polling(client, database):
    woken, counters = [], Counters()
    task = asyncio.create_task(
        poll(client, Identity.of(BOT), Intake(database, woken.append, counters), QUICK, lambda: None)
    )
    try:
        yield task, woken, counters
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def stored(database):
    rows = await inbox.pending(database, str(GROUP), 1000)
    return [orjson.loads(row.payload)["message"]["text"] for row in rows]


async def test_a_backlog_is_stored_in_order_once_and_its_chats_are_woken(server, client, database):
    for number in range(200):
        server.say(GROUP, str(number))
    repeated = server.pending[5]
    async with polling(client, database) as (_, woken, _):
        await server.acknowledged()
        await server.until(lambda: woken and "offset" not in server.called("getUpdates")[-1])
        server.pending.append(repeated)
        await server.acknowledged()
    assert await stored(database) == [str(number) for number in range(200)]
    assert set(woken) == {str(GROUP)}


async def test_ids_that_restart_lower_are_not_taken_for_old_ones(server, client, database):
    async with polling(client, database):
        server.say(GROUP, "周一")
        await server.acknowledged()
        await server.until(lambda: "offset" not in server.called("getUpdates")[-1])
        server.update_ids = itertools.count(995)
        server.say(GROUP, "下周")
        await server.acknowledged()
    assert await stored(database) == ["周一", "下周"]


async def test_odd_updates_and_a_bad_line_stall_nothing(server, client, database, caplog):
    for fault in (bot_api.HANG, bot_api.BAD_GATEWAY):
        server.fail("getUpdates", fault)
    server.push(some_future_kind={"x": 1})
    server.push(message="not an object")
    server.say(GROUP, "半个\ud83d表情")
    async with polling(client, database) as (_, _, counters):
        await server.acknowledged()
    assert (await stored(database), counters.poll_errors) == (["半个?表情"], 2)
    assert TOKEN.partition(":")[2] not in caplog.text


@pytest.mark.parametrize("trouble", ["full", "locked"])
async def test_nothing_is_acknowledged_that_was_not_stored(server, client, database, tmp_path, trouble):
    if not database.is_sqlite:
        pytest.skip("fills and locks a SQLite file")
    other = sqlite3.connect(tmp_path / "data" / "yuanzhuo.db", isolation_level=None)
    pragmas = {"busy_timeout": 10, "max_page_count": 1 if trouble == "full" else 10**6}

    @event.listens_for(database.engine.sync_engine, "checkout")
    def limit(connection, *_):
        for name, value in pragmas.items():
            connection.cursor().execute(f"PRAGMA {name}={value}")

    if trouble == "locked":
        other.execute("BEGIN IMMEDIATE")
    texts = [str(number) * 4000 for number in range(10)]
    for text in texts:
        server.say(GROUP, text)
    async with polling(client, database) as (_, _, counters):
        await server.until(lambda: counters.poll_errors >= 2)
        assert len(server.pending) == 10
        other.close()
        pragmas["max_page_count"] = 10**6
        await server.acknowledged()
    assert await stored(database) == texts


async def test_a_webhook_or_a_rival_poller_stops_it_with_the_cure(server, client, database):
    server.fail("getUpdates", bot_api.Fault(409, "Conflict: terminated by other getUpdates request"), times=3)
    async with polling(client, database) as (task, _, _):
        with pytest.raises(UserError, match="Another program is polling"):
            await task
    await client.call("setWebhook", {"url": "https://bot.example/hook"})
    async with polling(client, database) as (task, _, _):
        with pytest.raises(UserError, match="doctor --remove-webhook"):
            await task


async def test_a_wrong_token_is_named_but_not_shown(server):
    api = AiogramApi(TelegramSettings(token="1:wrong", api_base=server.base))
    with pytest.raises(UserError, match="YUANZHUO_TELEGRAM__TOKEN") as caught:
        await identify(api)
    await api.aclose()
    assert "wrong" not in str(caught.value)
