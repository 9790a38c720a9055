"""Each console page's data with 1,000 chats and a million messages, beside the same with a tenth of each."""

import argparse
import asyncio
import itertools
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.bots import small_talk, verdict
from tests.support.console import running_console
from tests.support.shared import SHARED
from yuanzhuo.bot.web.transcript import Post
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.notes import Note
from yuanzhuo.handlers.turn.state import Activity, Spending, Tally
from yuanzhuo.routing.decision import Query
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.history import Line

LARGE = "-1000000"  # holds half of the messages, so that one chat grows tenfold too
# Each request, with something that its answer must hold.
PAGES = {
    "chat": [
        ("/api/welcome", "starters"),
        ("/api/conversations", "title"),
        ("/api/conversations/c0", "reason"),
    ],
    "overview": [("/api/overview", "silences")],
    "chats": [("/api/chats", "speaker")],
    "chats, by a part of an id": [("/api/chats?q=000000", LARGE)],
    "decisions of all chats": [("/api/decisions", "reason")],
    "the largest chat": [(f"/api/chats/one?chat={LARGE}", "reason")],
    "agents": [("/api/agents", "legal"), ("/api/agents/legal", "persona")],
    "library": [("/api/library", "dividend"), ("/api/library/search?q=收益分配", "citation")],
    "funds": [("/api/funds", "sources"), ("/api/funds/180101", "sources")],
}


async def fill(console, chats, messages):
    """Every other chat is a web conversation, with its last 20 messages in its transcript."""
    services, now = console.bot.services, time.time()
    router = set_up(services, None).router
    talk = itertools.cycle([(text, Note(router.decide(Query(text))).dump()) for text in small_talk()[:500]])
    others = [f"web:c{n // 2}" if n % 2 else f"-{1_000_001 + n}" for n in range(1, chats)]
    numbers, each = itertools.count(), messages // 2 // len(others)
    for chat in others:
        for name, count in ((chat, each), (LARGE, messages // len(others) + 1 - each)):
            said = zip(itertools.islice(numbers, count), talk, strict=False)
            lines = [Line("", str(n), str(n % 9), "甲", "", None, *pair, True, now) for n, pair in said]
            activity = Activity(spending=Spending(ever=Tally(messages=count))).model_dump_json()
            await commit(services.database, name, Changes(lines=lines, state={"activity": activity}), now)
            services.traffic.count("silences", count, now - next(numbers) % 14 * 86_400)
            for line in lines[-20:] if name.startswith("web:") else ():
                post = Post(id=line.message_id, member=line.member, at=now, text=line.text)
                await console.bot.channel.transcript.add(name, post)
    for name in ("price_data.csv", "dividend.csv"):
        await console.upload(name, (SHARED / "reits" / "market" / name).read_bytes())
    assert (await console.get("/api/chats"))["total"] == chats


async def seconds(console, requests):
    began = time.perf_counter()
    for path, expected in requests:
        response = await console.request("GET", path)
        assert response.status == 200, (path, response.data)
        assert expected.encode() in response.data, path
    return time.perf_counter() - began


async def main(options):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        consoles = []
        for share in (10, 1):
            opened = running_console(
                data_dir=folder / str(share), cache_dir=folder / "cache", database_url=""
            )
            consoles.append(await stack.enter_async_context(opened))
            await fill(consoles[-1], options.chats // share, options.messages // share)
            await consoles[-1].bot.runtime.idle()
        met = []
        for name, requests in PAGES.items():
            rounds = [[await seconds(each, requests) for each in consoles] for _ in range(options.rounds)]
            small, large = map(median, zip(*rounds, strict=True))
            figure = f"{1000 * small:.1f} ms, then {1000 * large:.1f} ms: {large / small:.2f}x"
            met.append(verdict(name, figure, "3x", large <= 3 * small))
        return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=15)
    sys.exit(0 if asyncio.run(main(parser.parse_args())) else 1)
