"""What the benchmarks of the running bot share."""

import contextlib
import json
import sys

import psutil

from tests.support.bot_api import GROUP
from tests.support.shared import SHARED

BARE = ("-m", "benchmarks.bare_aiogram")
QUESTION = "产业园REITs的估值一般用什么折现率？"


def groups(count):
    return [GROUP - number for number in range(count)]


def small_talk():
    path = SHARED / "eval" / "small_talk.jsonl"
    if not path.is_file():
        sys.exit("Skipped: this needs the ../shared reference folder.")
    return [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines()]


def cpu_seconds(bot):
    return sum(psutil.Process(bot.process.pid).cpu_times()[:2])


def cpu_with_children(pids):
    """With children, living or ended: PostgreSQL works in one process for each connection."""
    processes = [psutil.Process(pid) for pid in pids]
    processes += [child for process in processes for child in process.children()]
    total = 0
    for process in reversed(processes):  # a parent last, since it inherits the time of a child that ends
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def megabytes(bot):
    """Resident, child processes included."""
    process = psutil.Process(bot.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def verdict(name, figure, target, met):
    print(f"{name}: {figure} (target {target}) {'met' if met else 'MISSED'}")
    return met
