"""How soon `yuanzhuo run` on Feishu alone has its connection open, beside importing `lark-oapi`."""

import argparse
import asyncio
import compileall
import resource
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.bots import QUESTION, cpu_seconds, verdict
from tests.support.bot_process import ROOT
from tests.support.feishu_process import FeishuProcess
from tests.support.feishu_server import FakeFeishu

CHAT = "oc_deal"


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def importing(python):
    """It leaves at once, so that tidying up is not counted."""
    began, cpu = time.perf_counter(), children_cpu()
    subprocess.run([python, "-c", "import lark_oapi, os; os._exit(0)"], check=True)
    return time.perf_counter() - began, children_cpu() - cpu


async def starting(feishu, folder):
    began = time.perf_counter()
    async with FeishuProcess(feishu, folder, feishu.env([CHAT])) as bot:
        ready, cpu, sent = time.perf_counter() - began, cpu_seconds(bot), len(feishu.sent)
        feishu.say(CHAT, QUESTION, mention=True)
        await feishu.until(lambda: len(feishu.sent) > sent)
        answered = time.perf_counter() - began
        await bot.stop()
    return ready, cpu, answered


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", required=True, help="an interpreter that has lark-oapi")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "yuanzhuo", quiet=1)  # as pip has done for the peer
    with tempfile.TemporaryDirectory() as folder:
        async with FakeFeishu() as feishu:
            first, *_ = await starting(feishu, folder)
            runs = [(*importing(args.peer_python), *await starting(feishu, folder)) for _ in range(args.runs)]
    peer, peer_cpu, ours, our_cpu, answered = map(median, zip(*runs, strict=True))
    print(f"importing lark-oapi: {peer:.2f} s, {peer_cpu:.2f} s of CPU")
    print(f"first ever start: {first:.2f} s, {first / peer:.2f} of the import")
    print(f"a first question answered: {answered:.2f} s, {answered / peer:.2f} of the import")
    figure = f"{ours:.2f} s, {ours / peer:.2f} of the import; {our_cpu / peer_cpu:.2f} by CPU"
    return 0 if verdict("ready, later starts", figure, "<= 0.5", ours <= peer / 2) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
