"""A search of a million stored messages in one chat, beside the same search of 100,000."""

import argparse
import asyncio
import itertools
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.bots import small_talk, verdict
from tests.support.shared import SHARED
from yuanzhuo.storage import history_index
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.database import open_database
from yuanzhuo.storage.history import Line

CHAT, SHOWN = "-100", 11
NEEDLE = "青鸟项目的折现率定为6.5%"
# Each with the number of messages that it must find.
SEARCHES = {
    "a common word": (["我们"], SHOWN),
    "one character": (["的"], SHOWN),
    "three words": (["问题", "这个", "大家"], SHOWN),
    "a phrase said 3 times": (["青鸟项目", "6.5%"], 3),
    "that phrase and a common word": (["折现率", "的"], 3),
    "a word never said": (["锟斤拷"], 0),
}


def talk():
    meetings = (SHARED / "eval" / "real" / "meetings.jsonl").read_text(encoding="utf-8").splitlines()
    return [*small_talk(), *(json.loads(line)["text"] for line in meetings[::3])]


async def fill(database, count):
    """CPU seconds for indexing each message, which this process alone spends on SQLite."""
    texts, needles = itertools.cycle(talk()), {0, count // 3, count // 2}
    for start in range(0, count, 10_000):
        said = (
            (n, NEEDLE if n in needles else next(texts)) for n in range(start, min(start + 10_000, count))
        )
        lines = [Line("", str(n), "7", "甲", "", None, text, "{}", True, n) for n, text in said]
        await commit(database, CHAT, Changes(lines=lines), 0)
    cpu = time.process_time()
    await history_index.catch_up(database, CHAT)
    return (time.process_time() - cpu) / count


async def timed(database, words, expected):
    """As /history does it: index what is new, which is nothing, and then search."""
    # SQLite works in this process, so CPU time holds all of it and none of the machine's other load.
    clock = time.process_time if database.is_sqlite else time.perf_counter
    started = clock()
    await history_index.catch_up(database, CHAT)
    found = await history_index.search(database, CHAT, words, SHOWN)
    assert len(found) == expected, f"{words} found {len(found)}"
    return clock() - started


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=100_000, help="in the smaller history")
    parser.add_argument("--runs", type=int, default=41)
    parser.add_argument("--postgres", nargs=2, metavar="URL", help="two empty databases, in place of SQLite")
    args = parser.parse_args()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        databases = []
        for count, url in zip(
            (args.messages, 10 * args.messages), args.postgres or (None, None), strict=True
        ):
            databases.append(await stack.enter_async_context(open_database(folder / str(count), url)))
            print(f"{count:,} messages: {1e6 * await fill(databases[-1], count):.0f} µs of CPU to index each")
        met = []
        for name, search in SEARCHES.items():
            # The two take turns, so that a machine whose speed drifts treats them alike.
            runs = [[await timed(database, *search) for database in databases] for _ in range(args.runs)]
            small, large = map(median, zip(*runs, strict=True))
            figure = f"{1000 * small:.1f} ms and {1000 * large:.1f} ms, {large / small:.2f} times"
            met.append(verdict(name, figure, "<= 3", large <= 3 * small))
    sys.exit(not all(met))


if __name__ == "__main__":
    asyncio.run(main())
