import sqlite3
from contextlib import closing

import aiohttp
import pytest
from sqlalchemy import event

from tests.support.bot_api import GROUP, BotApi
from tests.support.postgres import free_port
from tests.support.running_bot import running_bot, settled
from yuanzhuo.bot.runtime.monitoring import monitoring
from yuanzhuo.cli.backup import _restore
from yuanzhuo.cli.checks import findings
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import ChatKey
from yuanzhuo.storage import changes, history, inbox
from yuanzhuo.storage import database as database_module
from yuanzhuo.storage.backup import write_backup
from yuanzhuo.storage.database import SQLITE_FILE, open_database

pytestmark = pytest.mark.usefixtures("one_router")

QUESTION = "/ask 土地抵押没解除，会影响股权转让吗？"


def zero_the_first_page_of(table, file):
    with closing(sqlite3.connect(file)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = connection.execute("PRAGMA page_size")
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(bytes(size))


async def health(bot, port):
    watching = monitoring(bot.panel.services, bot.counters, bot.connections, receives=True)
    async with (
        watching,
        aiohttp.ClientSession() as http,
        http.get(f"http://127.0.0.1:{port}/health") as answer,
    ):
        return answer.status, await answer.json()


async def doctor_says(**sections):
    return next(
        f for f in [f async for f in findings(load_settings(**sections), False)] if f.subject == "database"
    )


async def test_a_damaged_page_is_not_blamed_on_a_question_and_a_restore_keeps_it(tmp_path):
    data, backup, port = tmp_path / "data", tmp_path / "saved.zip", free_port()
    async with BotApi() as server:
        async with running_bot(server) as bot:
            await server.ask(GROUP, QUESTION)
            await settled(server, bot)
            await write_backup(bot.panel.services.database, data, backup)
        zero_the_first_page_of("history", data / SQLITE_FILE)
        async with running_bot(server, delivery={"drain_seconds": 0}, monitor={"listen": port}) as bot:
            asked = [server.say(GROUP, QUESTION, user=8)]
            await server.until(lambda: bot.panel.services.database.fault)
            asked.append(server.say(GROUP, QUESTION, user=9))
            await server.until(lambda: bot.counters.poll_errors)
            status, body = await health(bot, port)
            assert (status, "yuanzhuo restore" in body["remedy"]) == (503, True)
            assert (len(server.sent), len(server.pending), bot.counters.turns_failed) == (1, 1, 0)
        found = await doctor_says()
        assert (found.verdict, "yuanzhuo restore" in found.detail) == ("FAIL", True)
        await _restore(backup, force=False)
        async with running_bot(server):
            for question in asked:
                assert "法务风控" in (await server.answer_to(question)).text


async def test_a_read_only_postgresql_is_waited_out_with_one_model_call(postgres_url, model):
    import psycopg

    def set_read_only(value):
        server_url, name = postgres_url.rsplit("/", 1)
        with psycopg.connect(f"{server_url}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            admin.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", (name,)
            )

    async def answer(_):
        set_read_only("on")
        return "可以转让"

    model.default, port = answer, free_port()
    sections = {"database_url": postgres_url, "llm": model.settings, "monitor": {"listen": port}}
    async with BotApi() as server, running_bot(server, **sections) as bot:
        asked = server.say(GROUP, QUESTION)
        await server.until(lambda: getattr(bot.panel.services.database.fault, "remedy", None))
        later = server.say(GROUP, "/help")
        await server.until(lambda: bot.counters.poll_errors >= 2)
        status, body = await health(bot, port)
        assert (status, "read-only" in body["remedy"], server.sent) == (503, True, [])
        assert "read-only" in (await doctor_says(database_url=postgres_url)).detail
        set_read_only("off")
        assert "可以转让" in (await server.answer_to(asked)).text
        await server.answer_to(later)
    assert len(model.requests) == 1


async def test_an_emptied_file_is_not_taken_for_a_new_one(tmp_path):
    (tmp_path / SQLITE_FILE).touch()
    with pytest.raises(UserError, match=r"0 bytes.*yuanzhuo restore"):
        async with open_database(tmp_path):
            pass


async def test_an_old_server_is_named_in_one_line(database_url, tmp_path, monkeypatch):
    newer = {dialect: (name, (99,)) for dialect, (name, _) in database_module._OLDEST.items()}
    monkeypatch.setattr(database_module, "_OLDEST", newer)
    with pytest.raises(UserError, match=r"^\w+ [\d.]+ is too old: Yuanzhuo needs 99 or later"):
        async with open_database(tmp_path, database_url):
            pass


async def test_a_backup_to_a_full_disk_says_so(database, tmp_path, monkeypatch):
    make = database_module._sqlite_engine

    def on_a_full_disk(folder):
        engine = make(folder)
        event.listen(
            engine.sync_engine, "connect", lambda c, _: c.cursor().execute("PRAGMA max_page_count=2")
        )
        return engine

    monkeypatch.setattr(database_module, "_sqlite_engine", on_a_full_disk)
    with pytest.raises(UserError, match="The disk is full") as caught:
        await write_backup(database, tmp_path, tmp_path / "saved.zip")
    assert "restore" not in str(caught.value)


async def test_silent_messages_are_committed_once_and_in_order(database):
    await inbox.add(database, [inbox.Arrival(str(number), "-1", b"{}") for number in range(3)], 1.0)
    seqs = [row.seq for row in await inbox.pending(database, "-1")]
    lines = [history.Line("", str(n), "7", "甲", "", None, f'"第{n}句\\', "{}", True, 1.5) for n in range(3)]
    await changes.commit(database, "-1", changes.Changes(seqs[:2], lines[:2], state={"activity": "{}"}), 2.0)
    with pytest.raises(inbox.AlreadyHandledError):
        await changes.commit(
            database, "-1", changes.Changes(seqs[1:], lines[1:], state={"activity": "{}"}), 2.0
        )
    assert await history.recent(database, ChatKey("-1"), 9) == lines[:2]
    assert [row.seq for row in await inbox.pending(database, "-1")] == seqs[2:]


async def test_nothing_is_stored_in_a_file_that_was_deleted(tmp_path):
    async with open_database(tmp_path) as database:
        (tmp_path / SQLITE_FILE).unlink()
        with pytest.raises(database_module.StorageUnavailableError, match="moved or deleted"):
            async with database.write():
                pass
        assert database.fault.lasting
