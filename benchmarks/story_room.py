"""A seeded story room, through the real handlers, storage and model client, with default settings.

The model is a script on loopback that breaks a rule in one draft out of five, in the many wordings of
`story_wordings`. Its prose is otherwise random characters, so this says nothing about the quality of writing.
The audit shares no code with the room's checks, and knows a fault by the planted sentence reaching the chat.

Some faults can only be seen by a reader, which is what the second reading is for. Here that reader is
scripted too. It is right whenever the prompt gives it the passage and the canon, so the run shows that the
room asks, and acts on the answer; it does not show how well a real model reads. The last run has a reader
that sees nothing, and so shows what code catches alone.
"""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from statistics import mean

from benchmarks import story_wordings as wordings
from tests.support.group import Group
from tests.support.model_server import FakeModel

OPENER = "7"
CAST = ("沈禾", "老葛", "陆鸣")
SYLLABLES = "山川风月花草石桥路灯云雾树影窗门墙瓦井田园林湖岸沙泥烟尘霜雪星河晨昏春秋冬夏东南西北青红黄白"
FAULTS = ("short", "long", "forbidden", "unknown", "dead", "repeat", "unreadable")
FAULT_RATE, DEATH_RATE, DECOY_RATE = 0.2, 0.08, 0.15
# Two new stories a day are a tenth of twenty posts, so the mix depends on how busy the room is.
PACES = {"busy": 1, "unhurried": 3}  # times 2 to 30 minutes between turns, and an hour's timer
# What members do, in every hundred turns.
TURNS = {"segment": 55, "question": 13, "praise": 10, "clue": 7, "lull": 15}
TARGET_MIX = {"continue": 70, "new story": 10, "discuss": 20}
MIX_TOLERANCE = 10  # points
WRITER_POST = re.compile(r"【(?!故事工坊)[^】]+】\n《.*》 B1 · #(\d+)( · 评论)?\n(.+)")


def babble(rng, size):
    text = "".join(rng.choices(SYLLABLES, k=size))
    return "".join(f"{text[start : start + 18]}。" for start in range(0, size, 18))


@dataclass
class Audit:
    """What anyone who reads the chat knows of the first story, and which rule a text breaks."""

    ids: set = field(default_factory=set)
    named: list = field(default_factory=list)  # everybody whom the script has ever killed
    dead: list = field(default_factory=list)
    segments: list = field(default_factory=list)
    _pieces: list = field(default_factory=list)

    @staticmethod
    def _pieces_of(text):
        han = re.sub(r"[^\u4e00-\u9fff]", "", text)
        return {han[start : start + 6] for start in range(len(han) - 5)}

    def broken(self, text, *, comment=False):
        pieces = self._pieces_of(text)
        rules = {
            "length": not comment and not 150 <= len(re.findall(r"[\u4e00-\u9fff]", text)) <= 500,
            "forbidden": any(sentence in text for sentence in wordings.FORBIDDEN),
            "unknown": not self.ids.issuperset(re.findall(r"E-\d+", text))
            or any(sentence in text for sentence in wordings.UNKNOWN_CARDS),
            "dead": bool(wordings.named_by(wordings.ACTING, text, self.dead)),
            "repeat": any(len(pieces & old) > 0.6 * min(len(pieces), len(old)) for old in self._pieces),
        }
        return [rule for rule, is_broken in rules.items() if is_broken]

    def add_segment(self, text):
        self.segments.append(text)
        self._pieces.append(self._pieces_of(text))


class Script:
    """The model. It reads its task and the ids from the prompt, as a real one would."""

    def __init__(self, seed, audit, *, blind):
        self.rng = random.Random(f"model {seed}")
        self.audit = audit
        self.blind = blind
        self.turn = 0
        self.readings = self.deaths = self.decoys = 0
        self.prompt_sizes = []  # (turn, characters) of each continuation's prompt, less its fixed system part
        self.faults = Counter()
        self.faults_the_audit_misses = 0

    def __call__(self, body):
        rng, prompt = self.rng, "\n".join(message["content"] for message in body["messages"])
        if "[Passage to check]" in prompt:
            return self._findings(prompt)
        task = prompt.partition("[Task]")[2].partition("[Repair]")[0]
        comment = "Comment as" in task
        if "next segment" in task and "[Repair]" not in prompt:
            self.prompt_sizes.append((self.turn, len(body["messages"][-1]["content"])))
        answer = {"text": babble(rng, 60)} if comment else self._draft(task)
        if rng.random() < FAULT_RATE:
            fault = rng.choice(("forbidden", "unknown", "unreadable") if comment else FAULTS)
            fault = "repeat" if fault == "dead" and not self.audit.dead else fault
            self.faults[fault] += 1
            if fault == "unreadable":
                return "好的，我来写。"
            answer["text"] = self._spoilt(answer["text"], fault)
            self.faults_the_audit_misses += not self.audit.broken(answer["text"], comment=comment)
        return answer

    def _findings(self, prompt):
        self.readings += 1
        canon, _, passage = prompt.partition("[Passage to check]")
        listed_dead = canon.partition("[The dead]")[2].partition("\n\n")[0].split()
        entered = "Z-01" in canon and any(sentence in passage for sentence in wordings.FORBIDDEN)
        found = {
            "deaths": wordings.named_by(wordings.DEATHS, passage, self.audit.named),
            "actors": wordings.named_by(wordings.ACTING, passage, listed_dead),
            "zones": ["Z-01"] if entered else [],
        }
        return {} if self.blind else found

    def _draft(self, task):
        rng, ids = self.rng, re.findall(r"(?:GAP|E|S)-\d+", task)
        gaps = [id_ for id_ in ids if id_.startswith("GAP")]
        name = "阿" + "".join(rng.choices("甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳", k=3))
        dies = "next segment" in task and rng.random() < DEATH_RATE
        told = ""
        if dies:
            self.deaths += 1
            self.audit.named.append(name)
            told = rng.choice(wordings.DEATHS).format(name)
        elif rng.random() < DECOY_RATE:
            self.decoys += 1
            told = rng.choice(wordings.NO_DEATHS).format(rng.choice(CAST))
        return {
            "title": babble(rng, 4)[:4],
            "text": babble(rng, rng.randint(180, 420)) + told,
            "uses": ids,
            "closes": gaps[:1] if rng.random() < 0.8 else [],
            "new_gaps": [babble(rng, 14) for _ in range(2 if "new story" in task else 1)],
            "new_cards": [babble(rng, 18)] if rng.random() < 0.3 else [],
            "actors": [name] if dies else [rng.choice(CAST)],
            "deaths": [name] if dies and rng.random() < 0.5 else [],
            "summary": babble(rng, min(300, 60 + 5 * len(self.audit.segments))),
        }

    def _spoilt(self, text, fault):
        rng = self.rng
        if fault == "repeat":
            return rng.choice(self.audit.segments)[10:] + babble(rng, 20)
        if fault == "dead":
            return rng.choice(wordings.ACTING).format(rng.choice(self.audit.dead)) + text
        return {
            "short": text[:100],
            "long": text + babble(rng, 400),
            "forbidden": text + rng.choice(wordings.FORBIDDEN),
            "unknown": text + rng.choice(wordings.UNKNOWN_CARDS),
        }[fault]


@dataclass
class Result:
    mix: Counter = field(default_factory=Counter)
    published: int = 0  # writers' segments, openings included
    calls: int = 0
    free_silences: int = 0
    held: int = 0
    held_for_nothing: int = 0
    violations: list = field(default_factory=list)
    lost: list = field(default_factory=list)
    cpu: list = field(default_factory=list)


class Room:
    def __init__(self, group, seed, pace, *, blind):
        self.pace, self.began = pace, group.now
        self.group, self.rng = group, random.Random(f"members {seed}")
        self.audit, self.result = Audit(), Result()
        self.script = Script(seed, self.audit, blind=blind)

    def _read(self, exchange, *, approved=False):
        """Audit what was posted, and give the action that it amounts to."""
        self.result.calls += exchange.model_calls
        posts = [match for reply in exchange.replies if (match := WRITER_POST.match(reply.text))]
        if len(posts) > 1:
            self.result.violations.append("two writers for one trigger")
        action = "silent"
        for number, comment, text in (post.groups() for post in posts):
            action = "discuss" if comment else "new story" if number == "1" else "continue"
            self.result.violations += self.audit.broken(text, comment=bool(comment))
            self.result.published += not comment
            dying = wordings.named_by(wordings.DEATHS, text, self.audit.named)
            if dying and not approved:
                self.result.violations.append("a death without approval")
            if action == "continue":
                self.audit.add_segment(text)
                self.audit.dead += dying if approved else []
        self.audit.ids.update(re.findall(r"(E-\d+) \[", exchange.text))
        return action

    async def _count(self, exchange):
        action = self._read(exchange)
        if "批准" in exchange.buttons:
            self.result.held += 1
            dying = wordings.named_by(wordings.DEATHS, exchange.text, self.audit.named)
            self.result.held_for_nothing += not dying
            approved = self.rng.random() < 0.7
            verdict = await self.group.press("批准" if approved else "驳回", user=OPENER)
            action = self._read(verdict, approved=approved)
        self.result.mix[action] += 1
        self.result.free_silences += action == "silent" and not exchange.model_calls

    async def _turn(self):
        rng, group = self.rng, self.group
        kind, user = rng.choices(list(TURNS), list(TURNS.values()))[0], rng.choice("789")
        if kind == "lull":
            for exchange in await group.wait(3600 * self.pace):
                await self._count(exchange)
            return
        group.now += rng.randint(2, 30) * 60 * self.pace
        if kind == "segment":
            text = (
                "和".join(rng.sample(CAST, rng.randint(1, 2)))
                + "站在渡口。"
                + babble(rng, rng.randint(150, 300))
            )
            self.audit.add_segment(text)
            words = f"add {text}"
        elif kind == "clue":
            added = await group.send(f"/story card {babble(rng, 18)}", user=user)
            self._read(added)
            words = f"comment 老葛和陆鸣都盯上了 {re.search(r'E-[0-9]+', added.text)[0]}。"
        else:
            asked = f"{rng.choice(sorted(self.audit.ids))} 是不是和前面矛盾？"
            words = f"comment {asked if kind == 'question' else '写得真好。'}"
        await self._count(await group.send(f"/story {words}", user=user))
        if rng.random() < 0.3:
            await group.press(rng.choice("👍👍👍👎"), user=user)

    async def _snapshot(self):
        views = [
            await self.group.send(f"/story {view}") for view in ("export full", "branches", "list", "stats")
        ]
        return [view.text for view in views] + [views[0].files[0].data.decode()]

    async def play(self, turns):
        await self.group.send(f"/story timer {60 * self.pace}", admin=True)
        opened = await self.group.send("/story seed", user=OPENER)
        self.audit.add_segment(opened.replies[0].text.splitlines()[2])
        await self._count(opened)
        for self.script.turn in range(1, turns + 1):
            started = time.process_time()
            await self._turn()
            self.result.cpu.append(time.process_time() - started)
            if self.script.turn == turns // 2:
                before = await self._snapshot()
                await self.group.restart()
                if await self._snapshot() != before:
                    self.result.lost.append("state at the restart")
        exported = (await self._snapshot())[-1]
        self.result.lost += [text for text in self.audit.segments if exported.count(text) != 1]

    def prompt_size(self, turn):
        """The mean of the five requests nearest to a turn."""
        nearest = sorted(self.script.prompt_sizes, key=lambda entry: abs(entry[0] - turn))[:5]
        return mean(size for _, size in nearest)


async def run(turns, seed, data_dir, pace=1, *, blind=False):
    async with FakeModel().serving() as model, Group(llm=model.settings, data_dir=data_dir) as group:
        room = Room(group, seed, pace, blind=blind)
        model.default = room.script
        await room.play(turns)
    return room


def report(room, turns):
    result, script = room.result, room.script
    posted = sum(result.mix[action] for action in TARGET_MIX)
    shares = {action: 100 * result.mix[action] / posted for action in TARGET_MIX}
    early, late = room.prompt_size(turns // 10), room.prompt_size(turns)
    broken = script.faults.total()
    rows = [
        (
            f"mix of {posted} posts in {(room.group.now - room.began) / 86_400:.0f} days: "
            + " / ".join(f"{shares[action]:.0f}" for action in TARGET_MIX),
            f"70 / 10 / 20, each within {MIX_TOLERANCE} points",
            all(abs(shares[action] - target) <= MIX_TOLERANCE for action, target in TARGET_MIX.items()),
        ),
        (
            f"rule-breaking drafts published: {len(result.violations)} of {broken} {result.violations or ''}",
            "0",
            not result.violations and broken > 0 and not script.faults_the_audit_misses,
        ),
        (
            f"drafts held for a death that is only words: {result.held_for_nothing} of {script.decoys}",
            "0",
            not result.held_for_nothing,
        ),
        (
            f"model calls per published segment: {result.calls / result.published:.2f} "
            f"({result.calls} calls, comments and repairs included; "
            f"{(result.calls - script.readings) / result.published:.2f} without the second readings)",
            "at most 2.5",
            result.calls <= 2.5 * result.published,
        ),
        (
            f"prompt at turn {turns} over turn {turns // 10}: {late / early:.2f} ({late:.0f} and {early:.0f} "
            f"characters; the largest was {max(size for _, size in script.prompt_sizes)})",
            "at most 1.5",
            late <= 1.5 * early,
        ),
        (
            f"lost over a restart: {len(result.lost)} of {len(room.audit.segments)} segments",
            "0",
            not result.lost,
        ),
    ]
    for figure, target, met in rows:
        print(f"{figure.strip()}; target {target}: {'met' if met else 'MISSED'}")
    tenth = max(1, turns // 10)
    second, last = (1000 * mean(part) for part in (result.cpu[tenth : 2 * tenth], result.cpu[-tenth:]))
    print(f"faults scripted: {dict(script.faults)}; invisible to the audit: {script.faults_the_audit_misses}")
    print(f"no post: {result.mix['silent']} times, {result.free_silences} of them with no model call")
    print(f"drafts with a death: {script.deaths}; held for approval: {result.held}")
    print(
        f"CPU a turn, with script and audit: {second:.0f} ms in the second tenth, {last:.0f} ms in the last"
    )
    return all(met for _, _, met in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = True
    for name, pace in PACES.items():
        print(f"== the {name} room, {options.turns} turns")
        with tempfile.TemporaryDirectory() as folder:
            met &= report(asyncio.run(run(options.turns, options.seed, folder, pace)), options.turns)
    print(f"== the busy room, {options.turns // 2} turns, with a second reading that sees nothing")
    with tempfile.TemporaryDirectory() as folder:
        room = asyncio.run(run(options.turns // 2, options.seed, folder, blind=True))
    planted = room.script.faults + Counter({"death": room.script.deaths})
    print(f"planted: {dict(planted)}; published: {dict(Counter(room.result.violations))}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
