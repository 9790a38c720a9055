"""`yuanzhuo run` on talk that gets silence, beside bare aiogram; and its latency behind a slow model."""

import argparse
import asyncio
import contextlib
import itertools
import sqlite3
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.bots import BARE, QUESTION, cpu_seconds, groups, small_talk, verdict
from tests.support.bot_api import MENTION, BotApi
from tests.support.bot_process import BotProcess
from tests.support.model_server import FakeModel

_OTHERS = 50


async def flood(api, bot, chats, messages):
    """Updates per second by the clock and per second of the bot's CPU, until every group has its reply."""
    for number, text in zip(range(messages), itertools.cycle(small_talk())):
        api.say(chats[number % len(chats)], text, user=100 + number % 7)
    last = [api.say(chat, f"{MENTION} 你好") for chat in chats]
    # The server shares this loop, so the bot has seen none of them yet.
    started, cpu = time.monotonic(), cpu_seconds(bot)
    answers = [await api.answer_to(message, timeout=600) for message in last]
    updates = messages + len(chats)
    return updates / (max(sent.at for sent in answers) - started), updates / (cpu_seconds(bot) - cpu)


@contextlib.asynccontextmanager
async def floodable(folder, messages, chats, **program):
    """A started bot, as a function that floods it once more."""
    async with BotApi() as api, BotProcess(api, folder, api.env(chats, paced=True), **program) as bot:
        await asyncio.gather(*(api.ask(chat, f"{MENTION} 你好") for chat in chats))

        async def again():
            await asyncio.sleep(1.2)  # the last replies leave the rate windows
            return await flood(api, bot, chats, messages)

        yield again
    assert api.violations == []


def check_stored(folder, expected):
    """A joined question is one line of history for several messages, so the count is the inbox's."""
    with contextlib.closing(sqlite3.connect(folder / "data" / "yuanzhuo.db")) as database:
        rows = database.execute(
            "SELECT chat, CAST(message_id AS INT) FROM history WHERE agent IS NULL ORDER BY chat, id"
        ).fetchall()
        [(handled,)] = database.execute("SELECT count(*) FROM inbox WHERE payload IS NULL")
    assert handled == expected, f"{handled} of {expected} messages were stored and handled"
    assert len(rows) >= 0.99 * expected, f"only {len(rows)} of {expected} messages were judged"
    assert rows == sorted(set(rows)), "a chat's messages were judged out of order, or twice"


def typical(runs):
    return [median(run[index] for run in runs) for index in (0, 1)]


async def throughput(folder, args):
    chats, bare, fresh, aged = groups(args.groups), [], [], []
    per_flood = args.messages + len(chats)
    async with floodable(folder / "aged", args.messages, chats) as flood_aged:
        for _ in range(args.history):
            await flood_aged()
        # The three take turns, so that a machine whose speed drifts treats them alike.
        for run in range(args.runs):
            async with floodable(folder / f"bare{run}", args.messages, chats, args=BARE) as flood_bare:
                bare.append(await flood_bare())
            async with floodable(folder / f"ours{run}", args.messages, chats) as flood_fresh:
                fresh.append(await flood_fresh())
            check_stored(folder / f"ours{run}", per_flood + len(chats))
            if args.history:
                aged.append(await flood_aged())
    check_stored(folder / "aged", (args.history + len(aged)) * per_flood + len(chats))
    (bare_wall, bare_cpu), (wall, cpu) = typical(bare), typical(fresh)
    print(f"bare aiogram: {bare_wall:,.0f} updates a second, {bare_cpu:,.0f} a second of CPU")
    figure = f"{wall:,.0f} a second, {wall / bare_wall:.2f} of bare aiogram; {cpu / bare_cpu:.2f} by CPU"
    verdict("stored, judged and in order", figure, ">= 0.8", wall >= 0.8 * bare_wall)
    if args.history:
        later, later_cpu = typical(aged)
        figure = f"{later:,.0f} a second, {later / wall:.2f} of the first; {later_cpu / cpu:.2f} by CPU"
        verdict(
            f"with {args.history * args.messages:,} messages stored", figure, ">= 0.8", later >= 0.8 * wall
        )


def percentiles(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"p50 {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms"


async def latency(folder, waiting, rate):
    """`rate` stays below Telegram's 30 replies a second, which would otherwise be all that is measured."""
    chats = groups(waiting + _OTHERS)

    async def timed(chat, text, after):
        await asyncio.sleep(after)
        started = time.monotonic()
        return (await api.answer_to(api.say(chat, f"{MENTION} {text}"), timeout=120)).at - started

    async with BotApi() as api, FakeModel().serving() as model:
        env = api.env(chats, paced=True) | model.environment
        async with BotProcess(api, folder, env) as bot:
            await timed(chats[-1], QUESTION, 0)
            cpu = cpu_seconds(bot)
            model.delay = (waiting + _OTHERS) / rate + 2
            slow = asyncio.gather(
                *(timed(chat, QUESTION, n / rate) for n, chat in enumerate(chats[:waiting]))
            )
            await api.until(lambda: len(model.requests) > waiting, timeout=120)
            others = await asyncio.gather(
                *(timed(chat, "你好", n / rate) for n, chat in enumerate(chats[waiting:]))
            )
            added = [seconds - model.delay for seconds in await slow]
            cpu = (cpu_seconds(bot) - cpu) / len(chats)
    print(f"{waiting} chats on a model that takes {model.delay:g} s, time added: {percentiles(added)}")
    print(f"a greeting in another chat while they all wait: {percentiles(others)}")
    print(f"CPU for each reply: {1000 * cpu:.0f} ms")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=20_000)
    parser.add_argument("--groups", type=int, default=20)
    parser.add_argument("--runs", type=int, default=5, help="figures are the median of these")
    parser.add_argument("--history", type=int, default=10, help="times the messages stored first; 0 skips")
    parser.add_argument("--waiting", type=int, default=200, help="chats on the slow model; 0 skips")
    parser.add_argument("--rate", type=float, default=10, help="at which those chats ask, a second")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.runs:
            await throughput(Path(folder), args)
        if args.waiting:
            await latency(Path(folder, "latency"), args.waiting, args.rate)


if __name__ == "__main__":
    asyncio.run(main())
