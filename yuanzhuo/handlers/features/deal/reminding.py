"""/remind: understanding when a member wants to be reminded, and asking where that is unclear."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text, shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.core.workdays import show_day
from yuanzhuo.domain_agents.deal import notes, time_words, when
from yuanzhuo.domain_agents.deal.reminders import Wish, moment_for, read_wish
from yuanzhuo.domain_agents.deal.time_tokens import Day
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.domain_agents.deal.when import Unclear
from yuanzhuo.handlers.features.deal import reminders
from yuanzhuo.handlers.features.deal.findings import DEADLINES
from yuanzhuo.handlers.features.deal.reminders import MOST_CHARACTERS, Plan, cancel, listing, put, show_time
from yuanzhuo.handlers.features.deal.store import Record, local_now, said_at
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

LISTENER = "reminder"
_ANSWER_SECONDS = 300
_CHOICES = 5
_CANCEL = re.compile(r"(?:cancel|delete|del|remove|取消|删除)(?![a-z])(?:提醒)? ?(.*)", re.DOTALL)
_MOVE = re.compile(r"(?:move|改期?) ?(\d+(?= )|\S+) (.+)")


class Pending(BaseModel):
    """A request whose time, or whose deadline, the member has been asked for."""

    text: str
    wants_deadline: bool
    day: str = ""  # as far as it was understood, for an answer that gives only the hour


class _Due(NamedTuple):
    day: date
    name: str
    entry: int | None = None


PENDING = Shelf("reminder_pending", Pending, quotes_messages=True)  # by member


async def _deadlines(turn: Turn, matter: str) -> list[_Due]:
    """Those that the matter could mean: the record's, and the last one worked out here."""
    record, today = await Record.open(turn), local_now(turn).date()
    dated = [e for e in record.entries() if e.stands and e.latest.due and e.latest.due >= today]
    if number := re.search(r"#(\d{1,6})", folded(matter)):
        named, worked_out = [entry for entry in dated if entry.number == int(number[1])], []
    else:
        dated = [entry for entry in dated if entry.project == record.project_for(matter)]
        bare = re.sub("^(?:催一?下?|检查|跟进|准备)", "", matter)
        named = (notes.about(bare, dated) if bare else []) or dated
        held = (await turn.records.all(DEADLINES, f"{turn.key.topic}:")).values()
        worked_out = [_Due(each.day, each.name) for each in held if each.day >= today]
    found = [
        _Due(e.latest.due, f"#{e.number} {shorten(e.latest.text, 20)}", e.number)
        for e in named
        if e.latest.due
    ]
    return sorted({due.day: due for due in (*worked_out, *found)}.values())


def _plans(turn: Turn, wish: Wish, due: _Due | None) -> list[Plan]:
    try:
        moments = [moment_for(wish, said_at(turn), due.day if due else None)]
    except Unclear as question:
        if not question.choices:
            raise
        moments = list(question.choices)
    plans = []
    for moment in moments:
        label = moment.repeat.show(turn.lang) if moment.repeat else show_time(turn, moment, turn.lang)
        if due:
            zh, en = (show_day(due.day, lang) for lang in (Lang.ZH, Lang.EN))
            counted = Text(f"截止日按 {zh}{due.name}".strip(), f"The deadline is {en} {due.name}".strip())
            moment = moment.model_copy(update={"notes": (counted, *moment.notes)})
            label = f"{due.name} {due.day:%m-%d} → {label}".strip()
        plans.append(Plan(moment=moment, matter=wish.matter, entry=due.entry if due else None, label=label))
    return plans


async def plans_for(turn: Turn, wish: Wish, deadline: date | None = None) -> list[Plan]:
    """Each reading of the wish. Raises Unclear where there is none."""
    if wish.unread or wish.phrase is None or not when.needs_deadline(wish.phrase):
        return _plans(turn, wish, None)
    dues = [_Due(deadline, "")] if deadline else await _deadlines(turn, wish.matter)
    plans, problem = (
        [],
        Unclear("截止日是哪天？项目记录里没有找到。", "When is the deadline? The record has none."),
    )
    for due in dues[:_CHOICES]:
        try:
            plans += _plans(turn, wish, due)
        except Unclear as error:
            problem = Unclear(
                f"截止日是 {due.day}，{error.text(Lang.ZH)}", f"For {due.day}: {error.text(Lang.EN)}"
            )
    if not plans:
        raise problem
    return plans


async def _confirm(turn: Turn, plan: Plan) -> None:
    reminder, receipt = await put(turn, plan)
    turn.say(
        receipt,
        buttons=[Button(turn.t("取消提醒", "Cancel it"), "deal.unremind", {"number": reminder.number})],
    )


async def _set(turn: Turn, text: str, deadline: date | None = None, matter: str | None = None) -> None:
    wish, quote = read_wish(text), turn.incoming.quote
    if matter is not None:
        wish = wish._replace(matter=matter)
    elif quote and not quote.from_panel and wish.matter in ("", "这个", "这件事", "this"):
        wish = wish._replace(matter=shorten(quote.text, MOST_CHARACTERS))
    try:
        plans = await plans_for(turn, wish, deadline)
    except Unclear as question:
        _ask(turn, question, wish, text)
        return
    if len(plans) == 1:
        await _confirm(turn, plans[0])
        return
    origin = turn.origin.model_dump(mode="json")
    buttons = [
        Button(
            plan.label,
            "deal.remind",
            {"plan": plan.model_dump(mode="json"), "origin": origin},
            group="when",
            only_for=turn.sender.id,
        )
        for plan in plans[: 2 * _CHOICES]
    ]
    turn.say(
        turn.t("还没有设提醒：是哪一个时间？", "Nothing is set yet: which time do you mean?"), buttons=buttons
    )


def _day_words(wish: Wish, text: str) -> str:
    """The shortest words of `text` that name the wish's day, without its hour."""
    said, phrase = folded(" ".join(text.split())), wish.phrase
    if phrase is None or phrase.shift or not (phrase.day or phrase.cycle):
        return ""
    for end in range(phrase.start + 1, phrase.end + 1):
        found = time_words.scan(said[phrase.start : end])
        if found and (found.day, found.cycle) == (phrase.day, phrase.cycle):
            return said[phrase.start : end]
    return ""


def _ask(turn: Turn, question: Unclear, wish: Wish, text: str) -> None:
    lacks_deadline = bool(wish.phrase and not wish.unread and when.needs_deadline(wish.phrase))
    pending = Pending(
        text=text if lacks_deadline else wish.matter,
        wants_deadline=lacks_deadline,
        day=_day_words(wish, text),
    )
    turn.records.put(PENDING, turn.sender.id, pending)
    turn.topic.listen(LISTENER, turn.sender.id, _ANSWER_SECONDS)
    if lacks_deadline:
        hint = turn.t("请直接回复截止日，例如 10月29日。", "Reply with the deadline, such as 2026-10-29.")
    else:
        hint = turn.t(
            "请直接回复时间，例如：10分钟后、周五下午三点、每周一上午9点、10月8日14:30。",
            "Reply with a time, such as: in 10 minutes, friday 3pm, every monday 9am, 2026-10-08 14:30.",
        )
    turn.say(turn.t("还没有设提醒：", "Nothing is set yet. ") + f"{question.text(turn.lang)}\n{hint}")


def _bare_answer(text: str) -> str:
    return re.sub(r"^(?:那就?|就|改成|是)|[ 吧。.!]+$", "", folded(text[:60]).strip())


def is_a_time(text: str) -> bool:
    said = _bare_answer(text)
    phrase = time_words.scan(said, bare=True)
    return phrase is not None and phrase.end == len(said)


async def hear_time(turn: Turn) -> None:
    pending = await turn.records.get(PENDING, turn.sender.id)
    turn.topic.stop_listening(LISTENER)
    turn.records.delete(PENDING, turn.sender.id)
    said = _bare_answer(turn.incoming.text)
    phrase = time_words.scan(said, bare=True)
    if pending is None or phrase is None:
        turn.routing.stay_silent(turn.t("没有等着时间的提醒", "no reminder is waiting for its time"))
    elif pending.wants_deadline and phrase.day and not (phrase.clock or phrase.shift):
        await _set(turn, pending.text, when.day_of(phrase, said_at(turn).date(), 1))
    else:
        day = pending.day if phrase.slots <= {"clock", "period"} else ""
        await _set(
            turn,
            f"{day} {said}".strip(),
            matter=read_wish(pending.text).matter if pending.wants_deadline else pending.text,
        )


async def choose(turn: Turn, data: Mapping[str, Any]) -> None:
    plan = Plan.model_validate(data["plan"])
    turn.memory.resume(Origin.model_validate(data["origin"]))
    if plan.moment.repeat:
        plan.moment.at = plan.moment.repeat.after(local_now(turn)).timestamp()
    elif plan.moment.at <= turn.now:
        raise UserError("这个时间已经过去了，请重新设置。", "That time has passed. Please set it again.")
    await _confirm(turn, plan)


async def _move(turn: Turn, which: str, time: str) -> None:
    (old, *others), wish = await reminders.choose(turn, which), read_wish(time)
    if others or old.topic != turn.key.topic or (old.repeat and not (wish.phrase and wish.phrase.cycle)):
        raise UserError(
            "没有改动：一次只能改本话题的一个提醒；重复的提醒请写全，例如 每周二10点。",
            "Nothing changed. Move one reminder of this topic; give a repeating one's whole time.",
        )
    if (phrase := wish.phrase) and phrase.slots <= {"clock", "period"}:  # only its hour changes
        day = turn.tuning.chat.local_time(old.at)
        phrase.day = Day("date", day.year, day.month, day.day)
    plans = await plans_for(turn, wish._replace(matter=old.text, unread=wish.unread or wish.matter))
    if len(plans) > 1:
        readings = " / ".join(plan.label for plan in plans)
        raise UserError(f"没有改动：是哪一个时间？{readings}", f"Nothing changed. Which time? {readings}")
    turn.say(await reminders.move(turn, old, plans[0]))


async def remind(turn: Turn, args: str) -> None:
    if folded(args) in ("", "list", "ls", "列表", "查看"):
        turn.say(await listing(turn))
    elif match := _CANCEL.fullmatch(folded(args)):
        turn.say(await cancel(turn, match[1]))
    elif match := _MOVE.fullmatch(folded(args)):
        await _move(turn, match[1], match[2][:100])
    else:
        await _set(turn, args[: 4 * MOST_CHARACTERS])
