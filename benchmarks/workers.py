"""Turns a second with 1, 2 and 4 workers against a slow model, a takeover's delay, and what work costs.

Starts its own PostgreSQL, Bot API server and model on loopback.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

import psutil
import psycopg

from benchmarks.bots import cpu_with_children
from tests.support.bot_api import BotApi
from tests.support.cluster import Cluster
from tests.support.model_server import FakeModel
from tests.support.postgres import own_postgres

QUESTION = "项目公司的土地抵押还没解除，会影响股权转让吗？"
CHATTER = "今天中午大家一起去楼下那家新开的店吃饭吧。"
CHATS = range(-1_000_200, -1_000_000)


class Bench:
    def __init__(self, server, api, model, cluster):
        self.server, self.api, self.model, self.cluster = server, api, model, cluster
        self.workers = []
        self.members = iter(range(1000, 10**9))

    def query(self, sql):
        with psycopg.connect(self.server.url) as connection:
            return connection.execute(sql).fetchone()[0]

    def costs(self):
        return {
            "intake": cpu_with_children([self.cluster.processes[0].process.pid]),
            "workers": cpu_with_children([worker.process.pid for worker in self.workers]),
            "PostgreSQL": cpu_with_children([self.server.pid]),
        }

    def report_costs(self, what, before, count):
        spent = (f"{name} {1000 * (now - before[name]) / count:.1f}" for name, now in self.costs().items())
        print(f"  CPU ms for {what}: {', '.join(spent)}")

    async def ask(self, count):
        """Seconds until `count` questions, in as many chats as there are, have been answered."""
        expected, started = len(self.api.sent) + count, time.monotonic()
        for number in range(count):
            self.api.say(CHATS[number % len(CHATS)], QUESTION, user=next(self.members))
        await self.api.until(lambda: len(self.api.sent) >= expected, timeout=300)
        return time.monotonic() - started

    async def chatter(self, count):
        """One message at a time in each chat, as quiet groups send them: the dearest way."""
        size = "SELECT pg_total_relation_size('history')"
        before, stored, rows = self.costs(), self.query(size), self.query("SELECT count(*) FROM history")
        for number in range(count):
            self.api.say(CHATS[number % len(CHATS)], CHATTER, user=next(self.members))
            await asyncio.sleep(0.025)
        while self.query("SELECT count(*) FROM history") < rows + count:
            await asyncio.sleep(0.5)
        self.report_costs("a silent message that arrives alone", before, count)
        print(f"  history: {(self.query(size) - stored) / count:.0f} bytes a message")

    async def takeover(self):
        *others, last = self.workers
        for worker in others:
            await worker.stop()
        calls, self.model.delay = len(self.model.requests), 600
        asked = self.api.say(CHATS[0], QUESTION, user=next(self.members))
        await self.api.until(lambda: len(self.model.requests) > calls)
        self.model.delay = 0
        await self.cluster.worker()
        await last.kill()
        killed = time.monotonic()
        await self.api.answer_to(asked, timeout=180)
        return time.monotonic() - killed


async def main(options):
    with own_postgres() as server, tempfile.TemporaryDirectory() as folder:
        async with BotApi() as api, FakeModel().serving() as model:
            env = api.env(CHATS) | model.environment | {"YUANZHUO_DATABASE_URL": server.url}
            async with Cluster(api, Path(folder), env | {"YUANZHUO_CACHE_DIR": folder}) as cluster:
                await cluster.intake()
                bench, rates, model.delay = Bench(server, api, model, cluster), {}, options.model_seconds
                for count in (1, 2, 4):
                    while len(bench.workers) < count:
                        bench.workers.append(await cluster.worker("--concurrency", str(options.at_once)))
                    await bench.ask(count * options.at_once)  # warms each worker
                    turns, before = count * options.at_once * options.rounds, bench.costs()
                    rates[count] = turns / await bench.ask(turns)
                    print(
                        f"{count} worker(s), {options.at_once} turns at once each: {rates[count]:.2f} turns/s"
                    )
                bench.report_costs("an answer", before, turns)
                await bench.chatter(800)
                memory = psutil.Process(bench.workers[0].process.pid).memory_info().rss
                print(f"  a worker's memory: {memory / 2**20:.0f} MB")
                ratio, delay = rates[4] / rates[1], await bench.takeover()
    print(f"4 workers against 1: {ratio:.2f} (target at least 3): {'met' if ratio >= 3 else 'MISSED'}")
    print(f"takeover after a kill: {delay:.0f} s (target at most 60): {'met' if delay <= 60 else 'MISSED'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at-once", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--model-seconds", type=float, default=2)
    asyncio.run(main(parser.parse_args()))
