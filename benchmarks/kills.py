"""`yuanzhuo run` is killed at random moments in mixed traffic, and must lose nothing.

To fit hundreds of starts into minutes, each is a fork of a process that has served once and stopped.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import random
import re
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.bots import QUESTION, groups, small_talk, verdict
from benchmarks.soak import spelt
from tests.support.bot_api import MENTION, OWNER, BotApi
from tests.support.bot_process import BotProcess
from tests.support.model_server import FakeModel

KINDS = {"talk": 70, "question": 15, "long answer": 5, "setting": 9, "upload": 1}
DOCUMENTS = "SELECT chat, file FROM library_documents WHERE unfinished_at"
MARK = re.compile(r"[长短]问[a-j]+")


def nursery():
    """At each SIGUSR1, kills its child with SIGKILL and starts another."""
    from yuanzhuo import app, cli

    routers, build = [], app.build_router

    def build_once(settings):
        routers.extend(() if routers else [build(settings)])
        return routers[0]

    app.build_router, sys.argv[1:] = build_once, ["run"]
    with contextlib.suppress(SystemExit):
        cli.main()  # until the first SIGTERM
    gc.freeze()
    signals = {signal.SIGUSR1, signal.SIGTERM}
    wanted = []
    for number in signals:
        signal.signal(number, lambda number, _: wanted.append(number))
    while signal.SIGTERM not in wanted:
        wanted.clear()
        if not (child := os.fork()):
            cli.main()
        while not wanted:
            time.sleep(0.005)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


class Traffic:
    def __init__(self, api, seed):
        self.api, self.dice, self.chatter = api, random.Random(seed), small_talk()
        self.chats, self.said = groups(20), []

    async def model_answer(self, body):
        mark = (MARK.findall(str(body["messages"][-1]["content"])) or [""])[-1]
        await asyncio.sleep(self.dice.uniform(0, 0.1))
        return f"{'长' * 3000}\n\n{'文' * 3000}\n\n" * mark.startswith("长") + f"{mark}完"

    async def flow(self, rate):
        while True:
            [kind] = self.dice.choices(list(KINDS), list(KINDS.values()))
            chat, name, user = self.dice.choice(self.chats), spelt(len(self.said)), 10_000 + len(self.said)
            if kind == "talk":
                message = self.api.say(chat, self.dice.choice(self.chatter), user=user)
            elif kind == "setting":
                message = self.api.say(chat, f"/blacklist add 词{name}词", user=OWNER)
            elif kind == "upload":
                data = f"{name}项目的围墙是紫色的。".encode()
                message = self.api.upload(chat, f"{name}.md", data, "/library add", user=OWNER)
            else:
                name = f"{'长' if kind == 'long answer' else '短'}问{name}"
                message = self.api.say(chat, f"{MENTION} {name}：{QUESTION}", user=user)
            self.said.append((kind, name, message))
            await asyncio.sleep(self.dice.expovariate(rate))

    def lost(self, database):
        """By kind, the messages whose effect is missing, or stored twice."""
        lines = Counter(database.execute("SELECT chat, message_id FROM history WHERE agent IS NULL"))
        configs = dict(database.execute("SELECT chat, coalesce(config, '') FROM chats"))
        documents = Counter(database.execute(f"{DOCUMENTS} IS NULL"))
        lost = Counter()
        for kind, name, message in self.said:
            chat = str(message["chat"]["id"])
            answer = "".join(dict.fromkeys(sent.text for sent in self.api.answers_to(message)))
            noted = lines[chat, str(message["message_id"])] == 1
            whole = {
                "talk": noted,
                "question": noted and f"{name}完" in answer,
                "long answer": noted
                and all(part in answer for part in ("长" * 3000, "文" * 3000, f"{name}完")),
                "setting": answer and f"词{name}词" in configs.get(chat, ""),
                "upload": answer and documents[chat, f"{name}.md"] == 1,
            }
            lost[kind] += not whole[kind]
        return +lost


def waiting(database):
    query = "SELECT (SELECT count(*) FROM inbox WHERE payload NOT NULL) + (SELECT count(*) FROM outbox)"
    return database.execute(query).fetchone()[0]


async def restart(api, bot, how):
    """Returns once the new process serves, or every kill would fall in its start."""
    starts = api.counts["getMe"]
    bot.process.send_signal(how)
    await api.until(lambda: api.counts["getMe"] > starts, timeout=240)
    polls = api.counts["getUpdates"]
    await api.until(lambda: api.counts["getUpdates"] > polls, timeout=240)


async def drained(api, database):
    """Replies leave at Telegram's 20 a minute for a group, so this waits for as long as any do."""
    left, since = None, time.monotonic()
    while now := len(api.pending) + waiting(database):
        if now != left:
            left, since = now, time.monotonic()
        elif time.monotonic() - since > 120:
            print(f"Stuck, with {len(api.pending)} updates not taken and {waiting(database)} in hand.")
            return
        await asyncio.sleep(0.5)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--rate", type=float, default=10, help="messages a second")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--uploads", type=int, default=1, help="for every 99 other messages")
    args = parser.parse_args()
    KINDS["upload"] = args.uploads
    dice, busy = random.Random(args.seed + 1), 0
    with tempfile.TemporaryDirectory() as folder:
        async with BotApi() as api, FakeModel().serving() as model:
            traffic = Traffic(api, args.seed)
            model.default = traffic.model_answer
            env = api.env(traffic.chats) | model.environment | {"YUANZHUO_MONITOR__LISTEN": "off"}
            bot = BotProcess(api, folder, env, ("-c", "from benchmarks.kills import nursery; nursery()"))
            forking = False
            try:
                await bot.start()
                for text in (f"{MENTION} {QUESTION}", "/blacklist"):
                    await api.answer_to(api.say(traffic.chats[0], text, user=OWNER), timeout=240)
                await restart(api, bot, signal.SIGTERM)
                forking = True
                with contextlib.closing(sqlite3.connect(Path(folder, "data", "yuanzhuo.db"))) as database:
                    flowing = asyncio.create_task(traffic.flow(args.rate))
                    for _ in range(args.kills):
                        # Counted in replies as well as seconds, so that a slow machine too is killed at work.
                        due = len(api.sent) + dice.randrange(4)
                        await api.until(lambda due=due: len(api.sent) >= due, timeout=300)
                        await asyncio.sleep(dice.expovariate(1 / 0.2))
                        busy += waiting(database) > 0
                        await restart(api, bot, signal.SIGUSR1)
                    flowing.cancel()
                    early = len(api.sent)
                    await drained(api, database)
                    lost = traffic.lost(database)
                    begun = len(database.execute(f"{DOCUMENTS} NOT NULL").fetchall())
            finally:
                await (bot.stop() if forking else bot.kill())
    repeats = len(api.sent) - len({(sent.chat, sent.reply_to, sent.text) for sent in api.sent})
    print(f"{args.kills} kills, {busy} with work in hand; {dict(Counter(k for k, *_ in traffic.said))}")
    print(f"{len(api.sent)} sent, {early} of them before the last kill; {repeats} were repeats")
    print(f"{begun} half-added document(s), which nobody sees, wait to be swept")
    met = [
        verdict("lost or stored twice", dict(lost) or 0, 0, not lost),
        verdict("sent between the kills", early, "at least one for each kill", early >= args.kills),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
