"""Sharing chats among workers, with PostgreSQL's notifications and advisory locks.

A notification only says "look at this chat". The work and its order are in the inbox, so one that is lost
or heard twice costs nothing, and none has to be written to disk.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Literal, Protocol, cast
from zlib import crc32

import psycopg
from sqlalchemy import text

from yuanzhuo.config.hosting import WorkerSettings
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.retrying import Backoff
from yuanzhuo.storage.database import Database, StorageUnavailableError
from yuanzhuo.storage.direct import Connection, connect
from yuanzhuo.storage.upgrade import UPGRADE_LOCK

log = logging.getLogger(__name__)

# Updates are stored; the same, but the chat's usual worker is full; replies are stored.
Topic = Literal["yuanzhuo_inbox", "yuanzhuo_overflow", "yuanzhuo_outbox"]

_WORKER = "yuanzhuo worker"
_LOOK_SECONDS = 1.0
_FAILED_CHAT_SECONDS = 5
_NOTIFY = text("SELECT pg_notify(:topic, :chat)")
_LOCK = f"SELECT pg_try_advisory_lock({UPGRADE_LOCK}, hashtext(%s))"
_UNLOCK = f"SELECT pg_advisory_unlock({UPGRADE_LOCK}, hashtext(chat)) FROM unnest(%s::text[]) AS chat"
# Running this is a worker's heartbeat. Closing a stalled worker's connection frees its chats.
_LOOK_ROUND = f"""
SELECT ARRAY(
    SELECT pid FROM pg_stat_activity
    WHERE application_name = '{_WORKER}' AND datname = current_database() AND usename = current_user
    AND CASE WHEN pid <> pg_backend_pid() AND state_change < now() - make_interval(secs => %s)
        THEN NOT pg_terminate_backend(pid) ELSE true END
    ORDER BY pid
), ARRAY(
    SELECT chat FROM inbox WHERE payload IS NOT NULL GROUP BY chat
    HAVING hashtext(chat)::oid NOT IN (
        SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = {UPGRADE_LOCK}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    )
    ORDER BY min(seq)
)"""


def _cause(error: BaseException) -> str:
    return str(error).partition("\n")[0]


@contextlib.asynccontextmanager
async def _kept_up(session: Callable[[], Awaitable[None]]) -> AsyncIterator["asyncio.Task[None]"]:
    """Runs `session` in the background, and again whenever it loses the server."""

    async def run() -> None:
        backoff = Backoff(longest=1)
        while True:
            try:
                await session()
            except psycopg.Error as error:
                log.warning("The database is unavailable (%s); connecting again", _cause(error))
            await backoff.wait()

    task = asyncio.create_task(run())
    try:
        yield task
    finally:
        if task.done():
            task.result()  # it has crashed
        await cancel_all([task])


class Signals:
    """Notifications between the processes on one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def send(self, topic: Topic, chat: str) -> None:
        """Never fails: whoever misses it finds the work within a second anyway."""
        with contextlib.suppress(StorageUnavailableError):
            await self._database.fetch(_NOTIFY, {"topic": topic, "chat": chat})

    def hearing(
        self, listeners: dict[Topic, Callable[[str], object]]
    ) -> "contextlib.AbstractAsyncContextManager[asyncio.Task[None]]":
        async def session() -> None:
            async with await connect(self._database.engine) as connection:
                for topic in listeners:
                    await connection.execute(f"LISTEN {topic}")
                async with contextlib.aclosing(connection.notifies()) as notices:
                    async for notice in notices:
                        listeners[cast(Topic, notice.channel)](notice.payload)

        return _kept_up(session)


class Work(Protocol):
    def serves(self, chat: str) -> bool: ...

    def nudge(self, chat: str) -> None: ...

    async def drain(self, chat: str) -> None: ...


class Worker:
    """Holds a chat's lock while it drains it. The locks go with the connection, so a kill frees them."""

    def __init__(self, database: Database, signals: Signals, work: Work, settings: WorkerSettings) -> None:
        self._database = database
        self._signals = signals
        self._work = work
        self._settings = settings
        self._connection: Connection | None = None
        self._rank, self._workers = 0, 1
        self._in_hand: dict[str, asyncio.Task[None]] = {}
        self._locked: set[str] = set()
        self._woken: set[str] = set()
        self._errands: set[asyncio.Task[None]] = set()
        self._passed_over = False  # there was work for which it had no room
        self._look_now = asyncio.Event()
        self._stopping = False

    @contextlib.asynccontextmanager
    async def working(self, grace_seconds: float, on_crash: Callable[[], None]) -> AsyncIterator[None]:
        """Outlives a restart of the server. On the way out, the chats in hand get `grace_seconds`."""
        hearing = self._signals.hearing({"yuanzhuo_inbox": self._announced, "yuanzhuo_overflow": self._take})
        async with hearing as listening, _kept_up(self._session) as looking:
            for task in (listening, looking):
                task.add_done_callback(lambda _: on_crash())
            try:
                yield
            finally:
                self._stopping = True
                if tasks := [*self._in_hand.values(), *self._errands]:
                    await asyncio.wait(tasks, timeout=grace_seconds)
                    await cancel_all(tasks)

    async def _session(self) -> None:
        """Looks for what no notification brought: left by a dead worker, an outage or a full house."""
        async with await connect(self._database.engine, _WORKER) as connection:
            self._locked &= self._in_hand.keys()
            for chat in list(self._locked):
                if await (await connection.execute(_LOCK, (chat,))).fetchone() != (True,):
                    self._locked.discard(chat)
            again, self._connection = self._connection is not None, connection
            if again:  # the others retake their locks too, before anybody looks for chats without one
                await asyncio.sleep(2 * _LOOK_SECONDS)
            while True:
                self._look_now.clear()
                if finished := self._locked - self._in_hand.keys():  # together, to save a trip for each
                    self._locked -= finished
                    await connection.execute(_UNLOCK, (list(finished),))
                cursor = await connection.execute(_LOOK_ROUND, (self._settings.stalled_seconds,))
                [(workers, waiting)] = await cursor.fetchall()
                self._rank = sum(pid < connection.info.backend_pid for pid in workers)
                self._workers, self._passed_over = max(len(workers), 1), False
                for chat in waiting:
                    self._take(chat)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(min(_LOOK_SECONDS, self._settings.stalled_seconds / 4)):
                        await self._look_now.wait()

    def _announced(self, chat: str) -> None:
        """Every worker hears it. Only one tries for the lock, so more workers add next to no cost."""
        usual = crc32(chat.encode()) % self._workers == self._rank
        if (usual or chat in self._in_hand or chat in self._locked) and not self._take(chat):
            self._errands.add(task := asyncio.create_task(self._signals.send("yuanzhuo_overflow", chat)))
            task.add_done_callback(self._errands.discard)

    def _take(self, chat: str) -> bool:
        if self._stopping or not self._work.serves(chat):
            return False
        if chat not in self._in_hand:
            if len(self._in_hand) >= self._settings.concurrency:
                self._passed_over = True
                if chat in self._locked:
                    self._look_now.set()
                return False
            self._in_hand[chat] = asyncio.create_task(self._hold(chat), name=f"chat {chat}")
        self._woken.add(chat)
        self._work.nudge(chat)
        return True

    async def _hold(self, chat: str) -> None:
        try:
            while chat in self._woken and not self._stopping and await self._lock(chat):
                self._woken.discard(chat)
                await self._drain(chat)
                if self._passed_over:  # a busy chat goes to the back of the queue
                    break
        finally:
            del self._in_hand[chat]
            self._woken.discard(chat)
            if self._passed_over:
                self._look_now.set()

    async def _drain(self, chat: str) -> None:
        try:
            await self._work.drain(chat)
            return
        except StorageUnavailableError as error:
            log.warning("The database is unavailable (%s); chat %s will be retried", error, chat)
        except Exception:
            log.exception("Work for chat %s failed and will be retried", chat)
        await asyncio.sleep(_FAILED_CHAT_SECONDS)

    async def _lock(self, chat: str) -> bool:
        if self._connection and chat not in self._locked:
            with contextlib.suppress(psycopg.Error):
                if await (await self._connection.execute(_LOCK, (chat,))).fetchone() == (True,):
                    self._locked.add(chat)
        return chat in self._locked
