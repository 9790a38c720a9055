"""How long short work takes in one chat while other chats give `yuanzhuo run` long work.

Probes go out at even intervals, each in a chat of its own, so a stall counts for as long as it lasts.
"""

import argparse
import asyncio
import io
import itertools
import random
import sys
import tempfile
import time
from statistics import mean, median

import xlsxwriter

from benchmarks.bots import groups, verdict
from tests.support.bot_api import MENTION, OWNER, BotApi
from tests.support.bot_process import BotProcess

DCF = "/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%"
GREETING = f"{MENTION} 你好"
CHATS = groups(400)
WORDS = "基金 管理人 应当 披露 项目 公司 租金 收入 出租率 评估 报告 运营 合同 期限 土地 产权 现金流"


def workbook(rows, seed):
    dice, file = random.Random(seed), io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["租户", "楼栋", "面积", "月租金"])
        for row in range(1, rows + 1):
            sheet.write_row(
                row, 0, [f"租户{row}", f"{row % 40}栋", dice.randrange(900), dice.randrange(10**5)]
            )
    return file.getvalue()


def prose(megabytes):
    dice, words = random.Random(1), WORDS.split()
    lines = (f"第{n}项：{''.join(dice.choices(words, k=60))}。\n\n".encode() for n in itertools.count(1))
    text = bytearray()
    while len(text) < megabytes * 1e6:
        text += next(lines)
    return bytes(text)


class Probe:
    def __init__(self, api):
        self.api, self.chats, self.members = api, itertools.cycle(CHATS[3:]), itertools.count(1000)

    async def once(self, text):
        started = time.monotonic()
        asked = self.api.say(next(self.chats), text, user=next(self.members))
        return (await self.api.answer_to(asked, timeout=300)).at - started

    async def during(self, text, every, work):
        work, probes = asyncio.ensure_future(work), []
        while not work.done():
            probes.append(asyncio.create_task(self.once(text)))
            await asyncio.sleep(every)
        await work
        return await asyncio.gather(*probes)

    async def compare(self, name, text, every, start_work):
        await self.once(text)  # starts and warms the child process
        alone = mean(await self.during(text, every, asyncio.sleep(8 * every)))
        started, messages = time.monotonic(), start_work()
        work = asyncio.gather(*(self.api.answer_to(message, timeout=600) for message in messages))
        beside = await self.during(text, every, work)
        print(f"  the long work took {time.monotonic() - started:.0f} s: {work.result()[0].text[:50]!r}")
        print(
            f"  alone {1000 * alone:.0f} ms; beside it, of {len(beside)} probes:"
            f" mean {1000 * mean(beside):.0f}, median {1000 * median(beside):.0f},"
            f" worst {1000 * max(beside):.0f} ms"
        )
        return verdict(
            name, f"{mean(beside) / alone:.1f} times as long", "at most 4", mean(beside) <= 4 * alone
        )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="0 skips")
    parser.add_argument("--megabytes", type=float, default=14, help="0 skips")
    args, met = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        async with BotApi() as api, BotProcess(api, folder, api.env(CHATS)):
            probe = Probe(api)

            def add(name, data, count):
                return [api.upload(chat, name, data, "/library add", user=OWNER) for chat in CHATS[:count]]

            if args.rows:
                book = workbook(args.rows, 1)
                met.append(
                    await probe.compare(
                        "a DCF beside three uploads", DCF, 0.7, lambda: add("租约.xlsx", book, 3)
                    )
                )
            if args.megabytes:
                text = prose(args.megabytes)
                met.append(
                    await probe.compare(
                        "a greeting beside a large text", GREETING, 0.25, lambda: add("汇编.txt", text, 1)
                    )
                )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
