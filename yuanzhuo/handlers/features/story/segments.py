"""A member's own segment: checking it, adding it, and what it may set off."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.checks import (
    Problem,
    canon_problems,
    length_problems,
    risen,
    zones_found,
)
from yuanzhuo.domain_agents.story.drafts import Findings
from yuanzhuo.domain_agents.story.ledger import Change, Kind, Ledger, State
from yuanzhuo.domain_agents.story.moves import Scene
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.requests import signs_off
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.second_reading import MembersReading
from yuanzhuo.handlers.features.story import posts, writer_turns
from yuanzhuo.handlers.features.story.people import is_steward, member
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.turn import Turn

MAX_POST_CHARACTERS = 4000
_ADD = Text("/story add 正文", "/story add TEXT")


def cleaned(text: str, example: Text = _ADD) -> str:
    text = prose.clean(text)
    if not text:
        raise UserError(f"请写上内容：{example.zh}", f"Give the text: {example.en}")
    if len(text) > MAX_POST_CHARACTERS:
        raise UserError(
            f"一次最多 {MAX_POST_CHARACTERS} 个字符，请分成几段。",
            f"A post may have {MAX_POST_CHARACTERS} characters. Please split it.",
        )
    return text


def refuse(problems: list[Problem]) -> None:
    if problems:
        zh, en = problems[0].detail
        raise UserError(
            f"没有收下：{zh}。用 /story ledger 查看账本。", f"Not taken: {en}. See /story ledger."
        )


def follow(book: StoryBook, segment: Segment) -> None:
    """A member who writes on from a segment goes to its branch."""
    book.go_to(book.story.branch_of(segment))


def checked_text(book: StoryBook, typed: str, ledger: Ledger) -> tuple[str, list[str]]:
    """A member's segment, and notes on what is amiss with it but allowed."""
    text, settings = cleaned(typed), book.settings
    misfit = length_problems(text, settings.min_length, settings.max_length)
    refuse(canon_problems(text, ledger) + (misfit if settings.strict_length else []))
    return text, [book.turn.t(f"提示：{p.detail.zh}。", f"Note: {p.detail.en}.") for p in misfit]


def second_reading(book: StoryBook, text: str, before: Scene) -> MembersReading | None:
    """A member's segment has one if it names somebody in the Ledger."""
    model = book.turn.models.of(AGENT)
    named = any(entry.kind is Kind.CHARACTER for entry in before.ledger.touched_by(text))
    return MembersReading(model, text, before) if model and named and book.settings.second_reading else None


async def noted_findings(turn: Turn, reading: MembersReading | None, notes: list[str]) -> Findings | None:
    """What is found in a member's segment never refuses it, and only adds to `notes`."""
    if reading is None:
        return None
    found = await reading.findings()
    if found is None:
        notes.append(
            turn.t(
                "这一段没能经模型复核。如有人物死亡，请用 /story edit 名字 已故 记入账本。",
                "The model could not check this segment. Record any death with /story edit NAME dead.",
            )
        )
    for zh, en in (problem.detail for problem in zones_found(found or Findings(), reading.before.ledger)):
        notes.append(turn.t(f"注意：模型认为这一段{zh}。", f"Mind: the model finds that {en}."))
    return found


async def _report_reading(book: StoryBook, segment: Segment, reading: MembersReading) -> None:
    """After the writers' turn, and only if there is something to tell."""
    turn, ledger = book.turn, reading.before.ledger
    notes: list[str] = []
    found = await noted_findings(turn, reading, notes) or Findings()
    notes += [
        turn.t(f"注意：已故的{name}仍在行动。", f"Mind: {name} is dead, yet acts.")
        for name in risen(found.actors, ledger)
    ]
    buttons = offer_deaths(book, segment, found.deaths, ledger, notes)
    if notes:
        header = f"{posts.place(book, segment)} · {segment.author.name}"
        posts.say(turn, header, *notes, buttons=buttons, tag=posts.tag_of(book, segment))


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
    reading, touched = second_reading(book, text, before), ledger.touched_by(text)
    finale = finale or signs_off(text)
    # The writers must know beforehand whether the dead act. Any other finding can wait for their turn.
    later = None if finale or any(entry.state is State.DEAD for entry in touched) else reading
    found = await noted_findings(turn, None if later else reading, notes) or Findings()
    segment = await book.append(member(turn), text, Change(), [entry.id for entry in touched])
    segment.finale = finale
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
        await writer_turns.react(book, "segment", risen=acting, members=later)
    if later:
        await _report_reading(book, segment, later)


async def add_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await add_after(*await posts.pressed_on(turn, data), data["text"])
