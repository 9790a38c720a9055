"""Opening a story, from a member's premise or from a shipped seed."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, detect
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.openings import Opening, find_seed, from_premise, seeds
from yuanzhuo.handlers.features.story import posts, writer_turns
from yuanzhuo.handlers.features.story.people import member
from yuanzhuo.handlers.features.story.segments import cleaned
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook, load_room
from yuanzhuo.handlers.turn.turn import Turn

PREMISE_TAG = "story:premise"


async def _begin(turn: Turn, opening: Opening) -> None:
    book = await StoryBook.begin(turn, await load_room(turn), opening, member(turn), member(turn))
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    segment = await book.segment(1)
    posts.say(
        turn,
        f"{posts.place(book, segment)} · "
        + turn.t(f"故事 {book.story.number} 开篇", f"story {book.story.number} opens"),
        f"{opening.text}\n",
        turn.t("账本：", "Ledger:"),
        *(entry.line(turn.lang) for entry in opening.change.put),
        turn.t(
            "\n/story add 正文 写下一段，说「接着写」请写手写，/story help 看全部用法。",
            "\nWrite on with /story add TEXT, or ask a writer with /story next. /story help lists the rest.",
        ),
        buttons=posts.segment_buttons(book, segment)[:2],
        tag=posts.tag_of(book, segment),
    )
    await writer_turns.react(book, "segment")


async def new(turn: Turn, premise: str) -> None:
    if found := find_seed(premise):
        await _begin(turn, found.opening(turn.lang))
    elif premise := prose.clean(premise):
        premise = cleaned(premise)
        await _begin(turn, from_premise(premise, detect(premise) or turn.lang, member(turn).key))
    else:
        await ask_for_premise(turn)


async def ask_for_premise(turn: Turn) -> None:
    buttons = [
        Button(
            turn.t(f"用《{s.zh.title}》开头", f"Start from “{s.en.title}”"),
            posts.SEED,
            {"id": s.id},
            group="new",
        )
        for s in seeds()
    ]
    book = await StoryBook.current(turn)
    if book and book.story.status == "active" and turn.models.of(AGENT):
        label = turn.t("请写手从当前故事另起一个", "Have a writer spin one off")
        buttons.append(Button(label, posts.SPIN_OFF, {"story": book.story.number}, group="new"))
    text = turn.t(
        "想写什么？回复这条消息给一句前提，或者：/story new 灯塔每晚自己亮起，可守塔人三年前就失踪了。",
        "About what? Reply with a premise, or use: /story new The lighthouse is lit, but its keeper is gone.",
    )
    posts.say(turn, text, buttons=buttons, tag=PREMISE_TAG)


async def seed(turn: Turn, name: str) -> None:
    found = find_seed(name) if name else seeds()[0]
    if found is None:
        zh, en = ([f"{s.id} ({s.text(lang).title})" for s in seeds()] for lang in Lang)
        raise UserError(
            f"没有这个种子。现有：{Lang.ZH.join(zh)}", f"No such seed. There is: {Lang.EN.join(en)}"
        )
    await _begin(turn, found.opening(turn.lang))


async def seed_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await seed(turn, data["id"])
