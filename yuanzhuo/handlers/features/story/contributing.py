"""What members bring to a story: a premise, segments, comments, and requests to the writers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, detect, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.checks import (
    Problem,
    canon_problems,
    length_problems,
    risen,
    unknown_ids,
    zones_found,
)
from yuanzhuo.domain_agents.story.drafts import Findings
from yuanzhuo.domain_agents.story.ledger import Change, Kind, Ledger, State
from yuanzhuo.domain_agents.story.moves import Scene
from yuanzhuo.domain_agents.story.openings import Opening, find_seed, from_premise, seeds
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.references import segment_commented_on
from yuanzhuo.domain_agents.story.requests import signs_off
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.second_reading import read_again
from yuanzhuo.handlers.features.story import posts, writer_turns
from yuanzhuo.handlers.features.story.people import is_steward, member, writers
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


def follow(book: StoryBook, segment: Segment) -> None:
    """A member who writes on from a segment goes to its branch."""
    book.go_to(book.story.branch_of(segment))


def checked_text(book: StoryBook, typed: str, ledger: Ledger) -> tuple[str, list[str]]:
    """A member's segment, and notes on what is amiss with it but allowed."""
    text, settings = _typed(typed), book.settings
    misfit = length_problems(text, settings.min_length, settings.max_length)
    _refuse(canon_problems(text, ledger) + (misfit if settings.strict_length else []))
    return text, [book.turn.t(f"提示：{p.detail.zh}。", f"Note: {p.detail.en}.") for p in misfit]


async def second_reading(book: StoryBook, text: str, before: Scene, notes: list[str]) -> Findings | None:
    """Of a member's segment that names somebody in the Ledger. It only ever adds `notes`."""
    turn, model = book.turn, book.turn.models.of(AGENT)
    named = any(entry.kind is Kind.CHARACTER for entry in before.ledger.touched_by(text))
    if not (model and named and book.settings.second_reading):
        return None
    found = await read_again(model, text, before.ledger, before)
    if found is None:
        notes.append(
            turn.t(
                "这一段没能经模型复核。如有人物死亡，请用 /story edit 名字 已故 记入账本。",
                "The model could not check this segment. Record any death with /story edit NAME dead.",
            )
        )
    for problem in zones_found(found, before.ledger) if found else ():
        notes.append(
            turn.t(
                f"注意：模型认为这一段{problem.detail.zh}。",
                f"Mind: the model finds that {problem.detail.en}.",
            )
        )
    return found


def offer_deaths(
    book: StoryBook, segment: Segment, names: list[str], ledger: Ledger, notes: list[str]
) -> list[Button]:
    victims = {who.id: who for who in map(ledger.character, names) if who and who.state is State.ALIVE}
    offered = list(victims.values())[:3]
    notes += [
        book.turn.t(
            f"{who.text}的死亡经批准后才记入账本。", f"{who.text}'s death enters the Ledger once approved."
        )
        for who in offered
    ]
    return [posts.death_button(book, segment, who) for who in offered]


async def close_with(book: StoryBook, finale: Segment) -> str:
    """End the story on a member's finale, which answers whatever was open. Gives the news."""
    book.story.current = finale.branch
    ledger = await book.ledger()
    change = Change(put=[hook.but(state=State.CLOSED) for hook in ledger.hooks])
    await book.revise(change, cause=finale.number)
    posts.finish(book)
    return "\n".join(filter(None, (posts.ledger_news(book.turn, ledger, change), posts.ended(book))))


async def add(turn: Turn, args: str) -> None:
    await add_after(*await posts.where(turn), args)


async def add_after(book: StoryBook, after: Segment, args: str, *, finale: bool = False) -> None:
    """At the end of the branch that `after` is on."""
    turn, story = book.turn, book.story
    story.require_active()
    follow(book, after)
    before = await book.scene("request")
    ledger = before.ledger
    text, notes = checked_text(book, args, ledger)
    if normalise(text) == normalise(before.recent[-1].text):
        raise UserError(
            "这一段和上一段完全相同，没有重复收下。", "That is the last segment again; it was not added."
        )
    found = await second_reading(book, text, before, notes) or Findings()
    segment = await book.append(member(turn), text, Change(), [entry.id for entry in ledger.touched_by(text)])
    segment.finale = finale or signs_off(text)
    book.save(segment)
    held = story.held
    if held and held.branch == story.current and held.action is Action.CONTINUE and not held.replaces:
        story.held = None
        notes.append(
            turn.t(
                "故事已往前走，待审批的草稿作废。", "The story has moved on, so the waiting draft is dropped."
            )
        )
    acting = risen(found.actors, ledger)
    if flaw := replace(await book.scene("segment"), risen=acting).flaw:
        notes.append(turn.t(f"注意：{flaw.zh}。", f"Mind: {flaw.en}."))
    buttons = posts.segment_buttons(book, segment) + offer_deaths(book, segment, found.deaths, ledger, notes)
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    if segment.finale and await is_steward(turn, story):
        notes.append(await close_with(book, segment))
    elif segment.finale:
        notes.append(
            turn.t(
                f"这一段是结局，写手不再往下接。是否就此完结，由发起人（{story.owner.name}）或管理员决定。",
                f"This is an ending, so no writer goes on. The opener ({story.owner.name}) or an admin "
                "decides whether the story ends here.",
            )
        )
        spot = {"story": story.number, "segment": segment.number}
        buttons.append(Button(turn.t("就此完结", "End here"), posts.CLOSE, spot))
    taken = f"{segment.author.name} · {turn.t('已收下', 'added')}"
    posts.say(
        turn,
        f"{posts.place(book, segment)} · {taken}",
        *notes,
        buttons=buttons,
        tag=posts.tag_of(book, segment),
    )
    if not segment.finale:
        await writer_turns.react(book, "segment", risen=acting)


async def comment(turn: Turn, args: str) -> None:
    book, segment = await posts.where(turn)
    number, args = segment_commented_on(args, book.story.segments)
    await comment_on(book, segment if number is None else await book.segment(number), args)


async def comment_on(book: StoryBook, segment: Segment, text: str, *, quietly: bool = False) -> None:
    """A reply to a segment is taken `quietly`: a receipt for every reply would be noise."""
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


def _writer_named(book: StoryBook, args: str) -> Profile | None:
    for writer in writers(book.turn, book.room):
        for name in writer.names:
            if re.match(rf"@?{re.escape(normalise(name))}(?![a-z])", normalise(args)):
                return writer
    return None


async def ask_writer(
    book: StoryBook, action: Action, wish: str, *, finale: bool = False, replacing: Segment | None = None
) -> None:
    turn = book.turn
    if wish:
        ledger = await book.ledger()
        _refuse(unknown_ids(_typed(wish), ledger))
    posts.attend(book)
    turn.topic.focus_on(AGENT)
    await writer_turns.ask(book, action, wish, _writer_named(book, wish), finale=finale, replacing=replacing)


async def write_on(book: StoryBook, after: Segment, wish: str) -> None:
    follow(book, after)
    await ask_writer(book, Action.CONTINUE, wish)


async def discuss(turn: Turn, question: str) -> None:
    await ask_writer(await StoryBook.open(turn), Action.DISCUSS, question)


async def next_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await write_on(*await posts.pressed_on(turn, data), "")


async def seed_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await seed(turn, data["id"])


async def spin_off_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await ask_writer(await StoryBook.open(turn, data["story"]), Action.NEW_STORY, "")


async def add_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await add_after(*await posts.pressed_on(turn, data), data["text"])


async def comment_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await comment_on(*await posts.pressed_on(turn, data), data["text"])
