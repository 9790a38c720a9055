"""The CPU that a silent message costs on PostgreSQL, over all processes, beside release 0.1.0 and SQLite.

Starts its own PostgreSQL and Bot API server on loopback.
"""

import argparse
import asyncio
import contextlib
import itertools
import os
import sqlite3
import sys
import tempfile
from pathlib import Path

import psycopg

from benchmarks.bots import cpu_with_children, groups, small_talk, verdict
from tests.support.bot_api import BotApi
from tests.support.cluster import Cluster
from tests.support.postgres import own_postgres

CHATS = groups(200)
BURST_CHATS = 20
HANDLED = "SELECT count(*) FROM inbox WHERE payload IS NULL"


class Meter:
    def __init__(self, api, pids, connection):
        self.api, self.pids, self.connection = api, pids, connection
        self.texts, self.members, self.said = itertools.cycle(small_talk()), itertools.count(1000), 0

    async def cost(self, count, chats, pause):
        """Milliseconds for each message, by kind of process."""
        before = {name: cpu_with_children(pids) for name, pids in self.pids.items()}
        for number in range(count):
            self.api.say(chats[number % len(chats)], next(self.texts), user=next(self.members))
            if pause:
                await asyncio.sleep(pause)
        self.said += count
        await self.api.acknowledged(timeout=600)
        while self.connection.execute(HANDLED).fetchone()[0] < self.said:
            await asyncio.sleep(0.3)
        return {
            name: 1000 * (cpu_with_children(pids) - before[name]) / count for name, pids in self.pids.items()
        }


@contextlib.asynccontextmanager
async def started(folder, workers, source=None):
    """On SQLite if there are no workers."""
    async with contextlib.AsyncExitStack() as stack:
        server = stack.enter_context(own_postgres()) if workers else None
        api = await stack.enter_async_context(BotApi())
        env = api.env(CHATS) | ({"YUANZHUO_DATABASE_URL": server.url} if server else {})
        env |= {"PYTHONPATH": str(source), "PYTHONDONTWRITEBYTECODE": "1"} if source else {}
        cluster = await stack.enter_async_context(Cluster(api, folder, env))
        pids = {
            "intake" if server else "bot": [
                (await (cluster.intake if server else cluster.whole_bot)()).process.pid
            ]
        }
        if server:
            pids["workers"] = [(await cluster.worker()).process.pid for _ in range(workers)]
            pids["PostgreSQL"] = [server.pid]
            connection = psycopg.connect(server.url, autocommit=True)
        else:
            connection = sqlite3.connect(folder / "process0" / "data" / "yuanzhuo.db")
        meter = Meter(api, pids, stack.enter_context(contextlib.closing(connection)))
        await meter.cost(len(CHATS), CHATS, 0)  # each chat gets its row, and each process is warm
        yield meter


def total(what, costs):
    parts = ", ".join(f"{name} {cost:.3g}" for name, cost in costs.items())
    print(f"{what}: {sum(costs.values()):.3g} ms ({parts})", flush=True)
    return sum(costs.values())


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="a checkout of 0.1.0; it needs procrastinate 3.10")
    parser.add_argument("--alone", type=int, default=800, help="messages, one at a time")
    parser.add_argument("--rate", type=float, default=40, help="at which those arrive, a second")
    parser.add_argument("--burst", type=int, default=20_000)
    parser.add_argument("--workers", type=int, default=4)
    args, met = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.setdefault("YUANZHUO_CACHE_DIR", str(folder / "cache"))
        async with started(folder / "ours", args.workers) as meter:
            alone = total("alone", await meter.cost(args.alone, CHATS, 1 / args.rate))
            burst = total("in a burst", await meter.cost(args.burst, CHATS[:BURST_CHATS], 0))
        async with started(folder / "sqlite", 0) as meter:
            ratio = burst / total(
                "in a burst on SQLite", await meter.cost(args.burst, CHATS[:BURST_CHATS], 0)
            )
        met.append(verdict("a burst against SQLite", f"{ratio:.2f}", "at most 4", ratio <= 4))
        if args.release:
            async with started(folder / "release", args.workers, args.release.absolute()) as meter:
                ratio = alone / total(
                    "alone in the release", await meter.cost(args.alone, CHATS, 1 / args.rate)
                )
            met.append(verdict("alone against the release", f"{ratio:.2f}", "at most 0.33", ratio <= 1 / 3))
        else:
            print("Not compared with the release: name its checkout with --release.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
