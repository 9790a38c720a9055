"""What a 14 MB text costs: the longest wait of another chat's write, and the database's growth.

The peer is the same write with nothing beside it.
"""

import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path

from yuanzhuo.library.library import Library
from yuanzhuo.storage import chats
from yuanzhuo.storage.database import SQLITE_FILE, Database, open_database

MEGABYTES = float(sys.argv[1]) if len(sys.argv) > 1 else 14
SHEET = Path(__file__).parents[1] / "yuanzhuo/config/data/reits/library/rule_sheet.md"


def text() -> bytes:
    """The rule sheet's clauses in random order, so that the index sees real words."""
    clauses = re.findall(r"[\u4e00-\u9fff]{5,}", SHEET.read_text(encoding="utf-8"))
    draw, lines, size = random.Random(0), [], 0
    while size < MEGABYTES * 1e6:
        lines.append(("，".join(draw.choices(clauses, k=6)) + "。\n").encode())
        size += len(lines[-1])
    return b"".join(lines)


async def waits_beside(database: Database, work: Awaitable[object]) -> list[float]:
    """In milliseconds, from when each write was due, so that a stalled event loop counts too."""
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        async with database.write() as connection:
            await chats.save(database, connection, "other", activity=str(due))
        waits.append((time.perf_counter() - due) * 1000)
    await task
    return sorted(waits)


async def main() -> None:
    data = text()
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder)) as database:
            library, file = Library(database), Path(folder, SQLITE_FILE)
            alone = statistics.median(await waits_beside(database, asyncio.sleep(1)))
            print(f"A write alone: {alone:.1f} ms")
            for label, work in (
                ("adding", lambda: library.add("large.txt", data, "chat")),
                ("removing", lambda: library.remove("large.txt", "chat")),
            ):
                start = time.perf_counter()
                waits = await waits_beside(database, work())
                middle, late = statistics.median(waits), waits[len(waits) * 99 // 100]
                await database.scrub()
                print(
                    f"While {label} ({time.perf_counter() - start:.0f} s): median {middle:.1f} ms "
                    f"({middle / alone:.1f} times), 99% {late:.0f} ms, longest {waits[-1]:.0f} ms; "
                    f"the file has {file.stat().st_size / 1e6:.0f} MB"
                )


if __name__ == "__main__":
    asyncio.run(main())
