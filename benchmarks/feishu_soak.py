"""`yuanzhuo run` on Feishu through kills, dropped sockets, expired tokens, redeliveries and refusals.

The seed fixes what is said and the odds of each fault; which call meets a fault depends on timing.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.bots import QUESTION, small_talk, verdict
from benchmarks.soak import spelt
from tests.support.feishu_process import FeishuProcess
from tests.support.feishu_server import DROPPED, DROPPED_AFTER, FakeFeishu, shown
from tests.support.model_server import FakeModel

FAULTS = {
    "500": ((1, 500), 0.02),
    "99991400": ((99991400, 429, {"x-ogw-ratelimit-reset": "1"}), 0.01),
    "230020": ((230020,), 0.01),
    DROPPED: (DROPPED, 0.01),
    DROPPED_AFTER: (DROPPED_AFTER, 0.03),
}
ASKING, LONG, REDELIVERING, DROPPING, EXPIRING = 0.05, 0.05, 0.05, 0.002, 0.002
MARK = re.compile(r"群([a-j]+)问([a-j]+)")
RETRIES = (1, 3, *[10] * 60)  # Feishu goes on for hours, so a slow restart must not outlast these


class Soak:
    def __init__(self, feishu, model, args):
        self.feishu, self.args = feishu, args
        self.script, self.dice = random.Random(args.seed), random.Random(args.seed + 1)
        self.chats = [f"oc_{spelt(number)}" for number in range(args.chats)]
        self.said, self.asked, self.faults = [], [], Counter()
        self.calls = itertools.count()
        feishu.chaos, model.default = self.fault, self.model_answer

    def fault(self, _):
        for name, (fault, odds) in FAULTS.items():
            if self.dice.random() < odds:
                self.faults[name] += 1
                return fault
        return None

    async def model_answer(self, body):
        mark = "群{}问{}".format(*MARK.findall(body["messages"][-1]["content"])[-1])
        # Small talk such as "然后呢" may rightly get the same answer continued, so each call's words differ.
        mark += f"次{spelt(next(self.calls))}"
        await asyncio.sleep(self.dice.uniform(0, 0.5))
        paragraphs = 2 if self.dice.random() < LONG else 0
        return "\n\n".join(
            [f"{mark}的回答", *(f"{mark}第{spelt(n)}段{'长' * 5000}" for n in range(paragraphs))]
        )

    async def talk(self, bot):
        feishu, script, args, chatter = self.feishu, self.script, self.args, small_talk()
        kills = {round(args.messages * (n + 1) / (args.kills + 1)) for n in range(args.kills)}
        restarting = None
        for number in range(args.messages):
            chat = script.choice(self.chats)
            if script.random() < ASKING:
                # Each from another member, so that no notice of a member's limit stands in for an answer.
                text = f"群{chat[3:]}问{spelt(number)}：{QUESTION}"
                self.asked.append(feishu.say(chat, text, f"ou_asker{number}", mention=True))
                self.said.append(self.asked[-1])
            else:
                self.said.append(feishu.say(chat, script.choice(chatter), f"ou_{script.randrange(30)}"))
            if script.random() < REDELIVERING:
                feishu.redeliver(script.choice(script.choice([self.said, self.asked or self.said])))
                self.faults["redelivery"] += 1
            if script.random() < DROPPING:
                await feishu.drop()
                self.faults["dropped socket"] += 1
            if script.random() < EXPIRING:
                feishu.tokens.clear()
                self.faults["expired token"] += 1
            if number in kills:
                if restarting:
                    await restarting
                await bot.kill()
                self.faults["kill -9"] += 1
                restarting = asyncio.create_task(bot.start())
            await asyncio.sleep(1 / args.rate)
        if restarting:
            await restarting

    def unanswered(self):
        return set(self.asked) - {sent["parent_id"] for sent in self.feishu.sent}

    def report(self, folder):
        sent = self.feishu.sent
        [database] = Path(folder, "data").glob("*.db")
        with contextlib.closing(sqlite3.connect(database)) as connection:
            stored = {key for (key,) in connection.execute("SELECT source FROM inbox")}
        lost = sum(f"feishu:{each}" not in stored for each in self.said)
        answers = Counter(each["parent_id"] for each in sent if each["parent_id"])
        texts = Counter(shown(each) for each in sent if MARK.search(shown(each)))
        repeats = sum(answers.values()) - len(answers) + sum(texts.values()) - len(texts)
        for each in sent:
            if answers[each["parent_id"]] > 1 or texts[shown(each)] > 1:
                cause = self.feishu.messages.get(each["parent_id"], {}).get("content")
                print(f"repeated: {each['uuid']} at {each['at']:.1f}, to {cause}: {shown(each)[:80]!r}")
        strays = sum(chat != each["chat_id"][3:] for each in sent for chat, _ in MARK.findall(shown(each)))
        by_model = len({mark for text in texts for mark in MARK.findall(text)})
        print(f"{len(self.said):,} messages, {len(self.asked)} addressed, {by_model} answered by the model")
        late = sum(code != 200 for _, code in self.feishu.deliveries)
        print(f"{late} deliveries went unacknowledged; {len(self.feishu.tasks)} were still to be repeated")
        print(f"{len(answers.keys() - set(self.asked))} lines of small talk got a reply")
        print(f"{len(sent)} sent; faults: {dict(self.faults)}")
        figures = {
            "messages never stored": lost,
            "addressed questions with no answer": len(self.unanswered()),
            "questions that got only a notice": len(self.asked) - len(self.unanswered()) - by_model,
            "repeated replies": repeats,
            "answers in the wrong chat": strays,
            "sends past five a second": self.feishu.rate_breaches(),
        }
        return [verdict(name, figure, 0, not figure) for name, figure in figures.items()]


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=50)
    parser.add_argument("--messages", type=int, default=5000)
    parser.add_argument("--rate", type=float, default=60, help="messages a second")
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with FakeFeishu(retries=RETRIES) as feishu, FakeModel().serving() as model:
            soak = Soak(feishu, model, args)
            async with FeishuProcess(feishu, folder, feishu.env(soak.chats) | model.environment) as bot:
                await soak.talk(bot)
                with contextlib.suppress(AssertionError):  # what is still missing is reported
                    await feishu.until(lambda: not (feishu.tasks or soak.unanswered()), timeout=120)
                await bot.stop()
                met = all(soak.report(folder))
        return 0 if met else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
