import asyncio
import contextlib

import pytest

from yuanzhuo.config.hosting import WorkerSettings
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import open_database

jobs = pytest.importorskip("yuanzhuo.storage.jobs")


class Drains:
    """Settles a chat's updates once `gate` is open, and notes which chats were in hand together."""

    def __init__(self, database):
        self.database, self.gate, self.in_hand, self.done = database, asyncio.Event(), [], []

    def serves(self, chat):
        return not chat.startswith("other:")

    def nudge(self, chat):
        pass

    async def drain(self, chat):
        self.in_hand.append(chat)
        await self.gate.wait()
        seqs = [row.seq for row in await inbox.pending(self.database, chat)]
        async with self.database.write() as connection:
            await inbox.mark_handled(connection, seqs)
        self.in_hand.remove(chat)
        self.done += [chat] * len(seqs)


@pytest.fixture
async def drains(postgres_url, tmp_path):
    async with open_database(tmp_path, postgres_url) as database:
        yield Drains(database)


def working(drains, **settings):
    worker = jobs.Worker(drains.database, jobs.Signals(drains.database), drains, WorkerSettings(**settings))
    return worker.working(1, on_crash=lambda: None)


async def store(drains, chats):
    await inbox.add(
        drains.database, [inbox.Arrival(str(n), chat, b"{}") for n, chat in enumerate(chats)], 1.0
    )


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def test_workers_fill_up_share_no_chat_and_leave_nothing(drains):
    chats = [str(number) for number in range(7)]
    async with contextlib.AsyncExitStack() as stack:
        for _ in range(2):
            await stack.enter_async_context(working(drains, concurrency=2))
        await store(drains, ["other:1", *chats, *chats])
        for chat in chats * 2:
            await jobs.Signals(drains.database).send("yuanzhuo_inbox", chat)
        await until(lambda: len(drains.in_hand) >= 4)
        await asyncio.sleep(0.3)
        assert len(drains.in_hand) == len(set(drains.in_hand)) == 4
        drains.gate.set()
        await until(lambda: len(drains.done) == 14)
    assert await inbox.waiting_chats(drains.database) == ["other:1"]


async def test_a_stalled_workers_chat_is_taken_over(drains):
    await store(drains, ["1"])
    drains.gate.set()
    async with await jobs.connect(drains.database.engine, jobs._WORKER) as stalled:
        await stalled.execute(jobs._LOCK, ("1",))
        async with working(drains, stalled_seconds=2):
            await asyncio.sleep(0.5)
            assert drains.done == []
            await until(lambda: drains.done)
