"""How soon `yuanzhuo chat` is ready, and how much memory `yuanzhuo run` takes, beside aiogram alone."""

import argparse
import asyncio
import compileall
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.bots import BARE, QUESTION, groups, megabytes, verdict
from tests.support.bot_api import MENTION, BotApi
from tests.support.bot_process import ROOT, BotProcess
from tests.support.model_server import FakeModel

IMPORT_AIOGRAM = ("-c", "import aiogram; print(flush=True); input(); input()")
CHAT = ("-m", "yuanzhuo", "chat", "--json")


def first_line(args, folder):
    """Seconds by the clock and of CPU until the program has answered one line. Ready means answering."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("YUANZHUO_")}
    env |= {
        "YUANZHUO_DATA_DIR": f"{folder}/data",
        "YUANZHUO_CACHE_DIR": f"{folder}/cache",
        "PYTHONPATH": str(ROOT),
    }
    started = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *args], env=env, cwd=folder, **pipes) as process:
        process.stdin.write(f'{{"text": "{QUESTION}"}}\n'.encode())
        process.stdin.flush()
        assert process.stdout.readline(), "it ended without answering"
        taken = time.perf_counter() - started, sum(psutil.Process(process.pid).cpu_times()[:2])
        process.kill()
    return taken


def start_up(runs):
    times = {"import": [], "cold": [], "warm": []}
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            for name in times:
                times[name].append(first_line(IMPORT_AIOGRAM if name == "import" else CHAT, folder))
    wall, cpu = ({name: median(run[i] for run in taken) for name, taken in times.items()} for i in (0, 1))
    print(f"importing aiogram: {wall['import']:.2f} s, {cpu['import']:.2f} s of CPU")
    return [
        verdict(
            f"chat's first answer, {label}",
            f"{wall[name]:.2f} s, {wall[name] / wall['import']:.2f} of the import; "
            f"{cpu[name] / cpu['import']:.2f} by CPU",
            "< 0.5",
            wall[name] < wall["import"] / 2,
        )
        for name, label in (("cold", "first ever start"), ("warm", "later starts"))
    ]


async def resident(folder, questions, **program):
    chats = groups(questions)
    async with BotApi() as api, FakeModel().serving() as model:
        api.update_ids = itertools.count(time.time_ns() // 10**6 % 10**9)  # none that a restart has seen
        env = api.env(chats) | model.environment | {"YUANZHUO_CACHE_DIR": str(folder / "cache")}
        async with BotProcess(api, folder, env, **program) as bot:
            for chat in chats:
                await api.ask(chat, f"{MENTION} {QUESTION}")
            assert program or len(model.requests) == questions
            return megabytes(bot)


async def memory(questions):
    with tempfile.TemporaryDirectory() as folder:
        bare = await resident(Path(folder, "bare"), questions, args=BARE)
        # The first start also learns the router and creates the database, and keeps what that imported.
        for label in ("first ever start", "later starts"):
            ours = await resident(Path(folder, "ours"), questions)
            figure = f"{ours:.0f} MB against {bare:.0f} MB, {ours / bare:.2f} times"
            verdict(f"memory after {questions} model answers, {label}", figure, "<= 2", ours <= 2 * bare)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--questions", type=int, default=20)
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "yuanzhuo", quiet=1)  # as pip has done for aiogram
    if args.runs:
        start_up(args.runs)
    asyncio.run(memory(args.questions))


if __name__ == "__main__":
    main()
