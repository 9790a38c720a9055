"""A class of 40 in one group, through the whole bot and a Bot API server on loopback, at Telegram's rates.

The students are paired. Half type their offers and half press buttons, each as soon as it is their move.
The teacher shocks all games once. It takes about three minutes.
"""

import asyncio
import re
import sys
import tempfile
import time

from benchmarks.negotiation import report
from tests.support.bot_api import GROUP, OWNER, BotApi
from tests.support.running_bot import running_bot
from yuanzhuo.config.settings import load_settings

STUDENTS = range(101, 141)
# Limits and backgrounds that appear nowhere else, so that a leak can be searched for.
SCENARIO = """id: lease
name: 续租
unit: 万元
rules: {low: 40, high: 160, rounds: 8, decimals: 2}
seller: {name: 房东, limit: 77.37, opening: 140, secret: 贷款下月到期}
buyer: {name: 租户, limit: 123.79, opening: 60, secret: 搬家要停业}
shocks:
  fall: {name: 行情下跌, effect: {seller_limit: -0.05, buyer_limit: -0.05}}
"""
SECRETS = {"房东": ("77.37", "71.37", "贷款下月到期"), "租户": ("123.79", "117.79", "搬家要停业")}


class Room:
    def __init__(self, api):
        self.api, self.shown, self.moves = api, {student: [] for student in STUDENTS}, 0

    async def posted(self, label):
        found = await self.api.until(lambda: [s for s in self.api.sent if label in s.buttons], 300)
        return found[-1]

    async def press(self, label, student):
        press = self.api.press(await self.posted(label), label, student)
        await self.api.until(lambda: press in self.api.answers, 300)
        self.shown[student].append(self.api.answers[press] or "")
        return self.shown[student][-1]

    async def study(self, student):
        """Plays to the end, and gives the side that it was told it has."""
        await self.press("加入", student)
        side = re.search("你是(..)", await self.press("我的简报", student))[1]
        await self.press("我的背景", student)
        while "步成交" not in (game := await self.press("我的局面", student)) and "破裂" not in game:
            if "轮到你" not in game:
                await asyncio.sleep(3)
                continue
            number = int(re.search(r"第 (\d+)/", game)[1])
            accepts = number >= 5 and "对方的报价" in game and "将要" in await self.press("接受", student)
            if not accepts and student % 2:
                price = max(140 - 10 * number, 95) if side == "房东" else min(60 + 10 * number, 105)
                self.api.say(GROUP, f"我出{price}万", user=student)
            elif not accepts:
                await self.press("让一步" if number < 3 else "折中", student)
            if "已走" in await self.press("确认", student):
                self.moves += 1
        await self.press("我的简报", student)
        return side

    async def teach(self):
        api = self.api
        await api.until(lambda: any("已有 40 人" in sent.text for sent in api.sent), 300)
        api.press(await self.posted("开始"), "开始", OWNER)
        await api.until(lambda: self.moves >= 40, 300)
        api.say(GROUP, "/negotiate shock fall", user=OWNER)
        api.say(GROUP, "/negotiate class progress", user=OWNER)


async def lesson(folder):
    async with BotApi() as api:
        rates = load_settings().delivery.model_dump(
            include={"chat_per_second", "group_per_minute", "bot_per_second"}
        )
        async with running_bot(api, delivery=rates, data_dir=folder):
            room, started = Room(api), time.monotonic()
            await api.answer_to(
                api.upload(GROUP, "lease.yaml", SCENARIO.encode(), "/negotiate add", user=OWNER)
            )
            api.say(GROUP, "/negotiate class lease", user=OWNER)
            _, *sides = await asyncio.gather(room.teach(), *map(room.study, STUDENTS))
            last, public = await room.posted("公布结果"), [sent.text for sent in api.sent]
            api.press(last, "公布结果", OWNER)
            await api.until(lambda: any(sent.method == "sendDocument" for sent in api.sent), 300)
            return api, room, dict(zip(STUDENTS, sides, strict=True)), public, time.monotonic() - started


def main():
    with tempfile.TemporaryDirectory() as folder:
        api, room, sides, public, seconds = asyncio.run(lesson(folder))
    leaks = sum(secret in text for text in public for secrets in SECRETS.values() for secret in secrets)
    briefed = 0
    for student, side in sides.items():
        seen = "\n".join(room.shown[student])
        briefed += all(secret in seen for secret in SECRETS[side])
        leaks += sum(
            secret in seen for other, secrets in SECRETS.items() if other != side for secret in secrets
        )
    ranked = sum(any(f"成员{s}（" in sent.text for sent in api.sent[len(public) :]) for s in STUDENTS)
    print(f"{room.moves} moves, {len(api.sent)} messages and {len(api.answers)} pop-ups in {seconds:.0f} s")
    breaches = len(api.rate_breaches()) + len(api.violations)
    results = [
        report(f"{ranked} students finished and were ranked", "40", ranked == 40),
        report(f"{briefed} saw their own brief, before and after the shock", "40", briefed == 40),
        report(f"{breaches} breaches of Telegram's rates or rules", "0", not breaches),
        report(f"{leaks} limits or briefs reached the wrong person", "0", not leaks),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
