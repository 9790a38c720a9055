"""Scenes and drafts for tests of the story room."""

import random

from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story.ledger import Change, Entry, Kind, Ledger
from yuanzhuo.domain_agents.story.moves import Scene
from yuanzhuo.domain_agents.story.openings import seeds, shipped_writers
from yuanzhuo.domain_agents.story.records import Author, Branch, Segment, Story
from yuanzhuo.domain_agents.story.room import Room

NOW = 1_800_000_000.0
MEMBER = Author(id="ann", name="Ann")
WRITERS = shipped_writers()
_CHARACTERS = "山川风月花草石桥路灯云雾树影窗门墙瓦井田园林湖岸沙泥烟尘霜雪星河晨昏春秋冬夏东南西北青红黄白"


def filler(seed, size=200):
    """Exactly `size` Chinese characters that touch nothing in a Ledger and repeat no other seed's."""
    text = "".join(random.Random(seed).choices(_CHARACTERS, k=size))
    return "".join(f"{text[start : start + 20]}。" for start in range(0, size, 20))


def draft(seed=0, lead="", **fields):
    """What a well-behaved model answers when it continues the shipped seed, or a bare premise."""
    answer = {"text": lead + filler(seed), "uses": ["GAP-001", "GAP-002"], "new_gaps": [f"疑问{seed}？"]}
    return answer | fields


def scene(
    text="夜深了。", *, trigger="segment", said="", put=(), drop=(), room=None, lang=Lang.ZH, **settings
):
    """The shipped seed, changed by `put` and `drop`, just after a member has added `text`."""
    opening = seeds()[0].opening(lang)
    ledger = Ledger().after(opening.change)
    entries = [ledger.entries[e[0]].but(state=e[1]) if not isinstance(e, Entry) else e for e in put]
    ledger = ledger.after(Change(put=entries, drop=list(drop)))
    story = Story(
        number=1,
        title=opening.title,
        premise=opening.premise,
        owner=MEMBER,
        lang=lang,
        branches=[Branch(number=1, owner=MEMBER.key, head=2, length=2)],
        segments=2,
        issued=opening.issued,
        zones=ledger.of(Kind.ZONE),
    )
    recent = [
        Segment(number=number, branch=1, parent=number - 1, author=MEMBER, text=words, at=NOW)
        for number, words in enumerate((opening.text, text), 1)
    ]
    recent[-1].touches = [entry.id for entry in ledger.touched_by(text)]
    return Scene(story, ledger, recent, room or Room(), StorySettings(**settings), NOW, trigger, said)


class Workshop:
    """A `FakeModel.default` with a queue for each kind of call. By default a check finds nothing."""

    def __init__(self):
        self.drafts, self.findings, self.requests = [], [], []
        self.briefs, self.read = [], []  # what writers were asked, and the passages checked

    def __call__(self, body):
        prompt = "\n".join(message["content"] for message in body["messages"])
        if "[Passage to check]" in prompt:
            self.read.append(prompt.partition("[Passage to check]\n")[2])
            return self.findings.pop(0) if self.findings else {}
        if "[Message]" in prompt:
            return self.requests.pop(0)
        self.briefs.append(prompt)
        return self.drafts.pop(0)


async def reading_copy(group, args="", **who):
    return (await group.send(f"/story export {args}", **who)).files[0].data.decode()
