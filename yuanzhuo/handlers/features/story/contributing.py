"""What members bring to a story: a premise, segments, comments, and requests to the writers."""

import re
from collections.abc import Mapping
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, detect, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.checks import Problem, canon_problems, length_problems, unknown_ids
from yuanzhuo.domain_agents.story.ledger import Change
from yuanzhuo.domain_agents.story.mortality import deaths_in
from yuanzhuo.domain_agents.story.openings import Opening, find_seed, from_premise, seeds
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.requests import segment_commented_on
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import posts, writer_turns
from yuanzhuo.handlers.features.story.people import member, writers
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook, load_room
from yuanzhuo.handlers.turn.turn import Turn

MAX_POST_CHARACTERS = 4000
PREMISE_TAG = "story:premise"
_ADD = Text("/story add 正文", "/story add TEXT")


def _typed(text: str, example: Text = _ADD) -> str:
    text = prose.clean(text)
    if not text:
        raise UserError(f"请写上内容：{example.zh}", f"Give the text: {example.en}")
    if len(text) > MAX_POST_CHARACTERS:
        raise UserError(
            f"一次最多 {MAX_POST_CHARACTERS} 个字符，请分成几段。",
            f"A post may have {MAX_POST_CHARACTERS} characters. Please split it.",
        )
    return text


def _refuse(problems: list[Problem]) -> None:
    if problems:
        zh, en = problems[0].detail
        raise UserError(
            f"没有收下：{zh}。用 /story ledger 查看账本。", f"Not taken: {en}. See /story ledger."
        )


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
        premise = _typed(premise)
        await _begin(turn, from_premise(premise, detect(premise) or turn.lang, member(turn).key))
    else:
        await _ask_for_premise(turn)


async def _ask_for_premise(turn: Turn) -> None:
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
        "写什么？给一句前提，例如：/story new 灯塔每晚自己亮起，可守塔人三年前就失踪了。",
        "About what? Give a premise, such as: /story new The lighthouse is lit, but its keeper is gone.",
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


def _follow(book: StoryBook, segment: Segment) -> None:
    book.story.current = book.story.branch_of(segment).number


async def add(turn: Turn, args: str) -> None:
    await _add(*await posts.where(turn), args)


async def _add(book: StoryBook, after: Segment, args: str) -> None:
    """At the end of the branch that `after` is on."""
    turn = book.turn
    book.story.require_active()
    _follow(book, after)
    text = _typed(args)
    story, settings, ledger = book.story, book.settings, await book.ledger()
    misfit = length_problems(text, settings.min_length, settings.max_length)
    _refuse(canon_problems(text, ledger) + (misfit if settings.strict_length else []))
    if normalise(text) == normalise((await book.segment(story.branch.head)).text):
        raise UserError(
            "这一段和上一段完全相同，没有重复收下。", "That is the last segment again; it was not added."
        )
    segment = await book.append(member(turn), text, Change(), [entry.id for entry in ledger.touched_by(text)])
    notes = [turn.t(f"提示：{p.detail.zh}。", f"Note: {p.detail.en}.") for p in misfit]
    if story.held and story.held.branch == story.current and story.held.action is Action.CONTINUE:
        story.held = None
        notes.append(
            turn.t(
                "故事已往前走，待审批的草稿作废。", "The story has moved on, so the waiting draft is dropped."
            )
        )
    if flaw := (await book.scene("segment")).flaw:
        notes.append(turn.t(f"注意：{flaw.zh}。", f"Mind: {flaw.en}."))
    buttons = posts.segment_buttons(book, segment)
    for victim in deaths_in(text, ledger).victims[:3]:
        notes.append(
            turn.t(
                f"{victim.text}的死亡经批准后才记入账本。",
                f"{victim.text}'s death enters the Ledger once approved.",
            )
        )
        data = {"story": story.number, "branch": story.current, "id": victim.id}
        buttons.append(
            Button(turn.t(f"批准：{victim.text}已故", f"Approve: {victim.text} is dead"), posts.DEATH, data)
        )
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    taken = f"{segment.author.name} · {turn.t('已收下', 'added')}"
    posts.say(
        turn,
        f"{posts.place(book, segment)} · {taken}",
        *notes,
        buttons=buttons,
        tag=posts.tag_of(book, segment),
    )
    await writer_turns.react(book, "segment")


async def comment(turn: Turn, args: str, *, quietly: bool = False) -> None:
    """A reply to a segment is taken `quietly`: a receipt for every reply would be noise."""
    book, segment = await posts.where(turn)
    if not quietly:
        number, args = segment_commented_on(args, book.story.segments)
        segment = segment if number is None else await book.segment(number)
    await _comment(book, segment, args, quietly=quietly)


async def _comment(book: StoryBook, segment: Segment, text: str, *, quietly: bool = False) -> None:
    turn = book.turn
    text = _typed(text, Text("/story comment [#段号] 评论", "/story comment [#SEGMENT] TEXT"))
    _refuse(unknown_ids(text, await book.ledger(book.story.branch_of(segment))))
    book.annotate(segment, member(turn), text)
    if not quietly:
        noted = turn.t("评论已记下", "comment noted")
        posts.say(turn, f"{posts.place(book, segment)} · {noted}", tag=posts.tag_of(book, segment))
    if book.is_in_hand:
        posts.attend(book)
    await writer_turns.react(book, "comment", text, segment.number)


def _writer_named(turn: Turn, args: str) -> Profile | None:
    for writer in writers(turn):
        for name in writer.names:
            if re.match(rf"@?{re.escape(normalise(name))}(?![a-z])", normalise(args)):
                return writer
    return None


async def _ask(book: StoryBook, action: Action, wish: str) -> None:
    turn = book.turn
    if wish:
        ledger = await book.ledger()
        _refuse(unknown_ids(_typed(wish), ledger))
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    await writer_turns.ask(book, action, wish, _writer_named(turn, wish))


async def write_on(turn: Turn, wish: str) -> None:
    book, after = await posts.where(turn)
    _follow(book, after)
    await _ask(book, Action.CONTINUE, wish)


async def discuss(turn: Turn, question: str) -> None:
    await _ask(await StoryBook.open(turn), Action.DISCUSS, question)


async def next_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    book, segment = await posts.pressed_on(turn, data)
    _follow(book, segment)
    await _ask(book, Action.CONTINUE, "")


async def seed_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await seed(turn, data["id"])


async def spin_off_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _ask(await StoryBook.open(turn, data["story"]), Action.NEW_STORY, "")


async def add_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _add(*await posts.pressed_on(turn, data), data["text"])


async def comment_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await _comment(*await posts.pressed_on(turn, data), data["text"])
