"""The library's retrieval, the time to add the rules beside PDFium's, and search at ten times the size.

The thesaurus and the ranker's weights were made without reading `retrieval.jsonl`, which only measures.
Set YUANZHUO_TEST_POSTGRES to measure retrieval and growth on PostgreSQL too.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import select

from tests.support.shared import SHARED
from yuanzhuo.config.settings import load_settings
from yuanzhuo.library.documents import Hit
from yuanzhuo.library.library import Library
from yuanzhuo.storage import library as stored
from yuanzhuo.storage.database import Database, open_database
from yuanzhuo.storage.library_schema import passages

RULES = SHARED / "reits" / "rules"
FILES = sorted([*RULES.iterdir(), *(SHARED / "reits" / "laws").iterdir()]) if RULES.is_dir() else []
ROUNDS = 5

# It times only the extraction: not Python's start, and not the import.
PEER = """
import pathlib, sys, time, pypdfium2
start = time.perf_counter()
for path in pathlib.Path(sys.argv[1]).glob("*.pdf"):
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()
print(time.perf_counter() - start)
"""


def report(name: str, figure: str, target: str, met: bool) -> bool:
    print(f"{name}: {figure} (target {target}): {'met' if met else 'MISSED'}")
    return met


def lines_of(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (SHARED / "eval" / name).read_text(encoding="utf-8").splitlines()]


def adding() -> bool:
    ours, peers, busy = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode. The first round writes it, and is not counted.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("YUANZHUO_")}
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        environment |= {"PYTHONPATH": str(Path(__file__).parents[1])}

        def python(*arguments: str) -> str:
            command = [sys.executable, *arguments, str(RULES)]
            return subprocess.check_output(command, env=environment, cwd=folder, text=True)

        for number in range(ROUNDS + 1):
            environment["YUANZHUO_DATA_DIR"] = f"{folder}/{number}"
            peers.append(float(python("-c", PEER)))
            start, before = time.perf_counter(), os.times()
            python("-m", "yuanzhuo", "library", "add")
            ours.append(time.perf_counter() - start)
            busy.append(sum(os.times()[2:4]) - sum(before[2:4]))
    whole, peer = statistics.median(ours[1:]), statistics.median(peers[1:])
    # The target needs two free cores. Well under two here means that something else was running.
    print(f"`library add` kept {sum(busy[1:]) / sum(ours[1:]):.1f} cores busy")
    figure = f"{whole:.2f} s, {whole / peer:.2f} times PDFium's {peer:.2f} s"
    return report("The whole `library add` command, into a new database", figure, "<= 3", whole <= 3 * peer)


def answering(hits: list[Hit], answers: list[dict[str, Any]]) -> tuple[bool, bool]:
    """Whether a hit holds an answer, and whether the first that does names its article."""
    for hit in hits:
        articles = [
            answer["article"]
            for answer in answers
            if Path(hit.file).stem == answer["file"]
            and "".join(answer["phrase"].split()) in "".join(hit.text.split())
        ]
        if articles:
            return True, hit.article in articles
    return False, False


async def retrieval(library: Library, label: str) -> list[bool]:
    cases = lines_of("reits/retrieval.jsonl")
    marks = [answering(await library.search(case["question"]), case["answers"]) for case in cases]
    found, right = (sum(column) for column in zip(*marks, strict=True))
    talk = [line["text"] for line in lines_of("small_talk.jsonl")[:500]]
    stray = sum([bool(await library.search(text)) for text in talk])
    print(f"{label}, small talk that gets a hit: {stray / len(talk):.1%} of {len(talk)}")
    top_five, article = found / len(cases), right / max(found, 1)
    return [
        report(
            f"{label}, answer in the first five",
            f"{top_five:.0%} of {len(cases)}",
            ">= 75%",
            top_five >= 0.75,
        ),
        report(f"{label}, with the right article", f"{article:.0%} of {found}", ">= 95%", article >= 0.95),
    ]


async def multiply(database: Database, larger: Database, times: int) -> None:
    """Copies are the hard case: every term of every question is in `times` as many passages."""
    for row in await stored.catalogue(database, None):
        query = (
            select(*passages.c[stored.PassageRow._fields]).filter_by(document=row.id).order_by(passages.c.id)
        )
        async with database.read() as connection:
            rows = [stored.PassageRow(*one) for one in await connection.execute(query)]
        for copy in range(0 if row.shipped else times):
            document = stored.NewDocument(row.file, f"{row.digest}{copy}", row.title, row.pages, "[]", rows)
            await stored.add(larger, None, document)


async def growth(small: Library, large: Library, label: str) -> bool:
    seconds = [0.0, 0.0]
    questions = [case["question"] for case in lines_of("reits/retrieval.jsonl")]
    for library in (small, large):
        await library.search("你好")  # its first search stores the shipped files
    for question in questions:
        for which, library in enumerate((small, large)):
            start = time.perf_counter()
            await library.search(question)
            seconds[which] += time.perf_counter() - start
    once, tenfold = (total * 1000 / len(questions) for total in seconds)
    figure = f"{tenfold:.1f} ms, {tenfold / once:.2f} times {once:.1f} ms"
    return report(f"{label}, a search at ten times the library", figure, "<= 3", tenfold <= 3 * once)


async def searching(label: str, url: str | None, larger_url: str | None) -> list[bool]:
    shipped = load_settings().panel_folder / "library"
    with tempfile.TemporaryDirectory() as folder:
        async with (
            open_database(Path(folder, "1"), url) as one,
            open_database(Path(folder, "10"), larger_url) as ten,
        ):
            library = Library(one, shipped=shipped)
            for path in FILES:
                await library.add(path.name, path.read_bytes())
            results = await retrieval(library, label)
            await multiply(one, ten, 10)
            return [
                *results,
                await growth(Library(one, shipped=shipped), Library(ten, shipped=shipped), label),
            ]


@contextmanager
def new_postgres_database(server: str) -> Iterator[str]:
    import psycopg

    name = f"benchmark_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rsplit('/', 1)[0]}/{name}"
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> None:
    if not FILES:
        print("Skipped: this benchmark needs the ../shared reference folder.")
        return
    results = [adding(), *asyncio.run(searching("SQLite", None, None))]
    if server := os.environ.get("YUANZHUO_TEST_POSTGRES"):
        with new_postgres_database(server) as url, new_postgres_database(server) as larger_url:
            results += asyncio.run(searching("PostgreSQL", url, larger_url))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
