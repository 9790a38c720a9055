"""A chat's waiting reminders: keeping, listing, cancelling and delivering. A topic has one timer for all."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.deal.reminders import Reminder
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.domain_agents.deal.when import Moment, show_moment
from yuanzhuo.handlers.features.deal.store import local_now
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

MOST_OF_A_MEMBER, MOST_OF_A_CHAT, MOST_CHARACTERS = 20, 100, 500
TIMER = "reminders"
_LATE_SECONDS = 90


class Counter(BaseModel):
    last: int = 0


class Plan(BaseModel):
    moment: Moment
    matter: str
    entry: int | None = None
    label: str = ""  # of its button, where it is one of several


REMINDERS = Shelf("reminder", Reminder, quotes_messages=True)
COUNTER = Shelf("reminder_count", Counter)


async def waiting(turn: Turn) -> list[Reminder]:
    return sorted((await turn.records.all(REMINDERS)).values(), key=lambda each: (each.at, each.number))


async def _wind(turn: Turn) -> None:
    here = [each.at for each in await waiting(turn) if each.topic == turn.key.topic]
    turn.topic.schedule(TIMER, here[0] - turn.now if here else None)


def show_time(turn: Turn, moment: Moment | Reminder, lang: Lang) -> str:
    shown = show_moment(turn.tuning.chat.local_time(moment.at), lang)
    if moment.repeat is None:
        return shown
    return lang.pick(
        f"{moment.repeat.show(lang)}，下一次 {shown}", f"{moment.repeat.show(lang)}, next on {shown}"
    )


async def put(turn: Turn, plan: Plan) -> tuple[Reminder, str]:
    held, member = await waiting(turn), turn.sender
    if len(held) >= MOST_OF_A_CHAT or sum(each.member == member.id for each in held) >= MOST_OF_A_MEMBER:
        raise UserError(
            f"提醒已到上限（每人 {MOST_OF_A_MEMBER} 个，每群 {MOST_OF_A_CHAT} 个）。请先用 /remind "
            "cancel 编号 取消一些。",
            f"The limit is {MOST_OF_A_MEMBER} reminders a member and {MOST_OF_A_CHAT} a chat. /remind "
            "cancel some first.",
        )
    if len(plan.matter) > MOST_CHARACTERS:
        raise UserError(
            f"提醒的内容最多 {MOST_CHARACTERS} 字。", f"A reminder has at most {MOST_CHARACTERS} characters."
        )
    counter = Counter(last=(await turn.records.get(COUNTER, "last") or Counter()).last + 1)
    turn.records.put(COUNTER, "last", counter)
    reminder = Reminder(
        number=counter.last,
        topic=turn.key.topic,
        member=member.id,
        name=f"@{member.username}" if member.username else shorten(member.label, 40),
        text=plan.matter,
        at=plan.moment.at,
        repeat=plan.moment.repeat,
        lang=turn.lang,
        entry=plan.entry,
    )
    turn.records.put(REMINDERS, str(reminder.number), reminder)
    await _wind(turn)
    chat, time = turn.tuning.chat, show_time(turn, reminder, turn.lang)
    lines = [
        turn.t(
            f"已设提醒 {reminder.number}：{time}（{chat.timezone}）",
            f"Reminder {reminder.number} is set: {time} ({chat.timezone})",
        ),
        reminder.text,
        *(note.of(turn.lang) for note in plan.moment.notes),
    ]
    if chat.history_days and reminder.at - turn.now > chat.history_days * 86_400:
        lines.append(
            turn.t(
                f"⚠ 本群只保留 {chat.history_days} 天的消息（chat.history_days），"
                "这个提醒会在到点之前被删除。",
                f"⚠ This chat keeps messages for {chat.history_days} days (chat.history_days), so this "
                "reminder "
                "will be erased before it is due.",
            )
        )
    return reminder, "\n".join(filter(None, lines))


async def move(turn: Turn, reminder: Reminder, plan: Plan) -> str:
    moment = plan.moment
    moved = reminder.model_copy(update={"at": moment.at, "repeat": moment.repeat, "entry": plan.entry})
    turn.records.put(REMINDERS, str(moved.number), moved)
    await _wind(turn)
    time, zone = show_time(turn, moved, turn.lang), turn.tuning.chat.timezone
    head = turn.t(
        f"提醒 {moved.number} 已改到 {time}（{zone}）", f"Reminder {moved.number} is now {time} ({zone})"
    )
    return "\n".join(filter(None, [head, moved.text, *(note.of(turn.lang) for note in moment.notes)]))


async def listing(turn: Turn) -> str:
    lines = [
        f"{r.number}. {show_time(turn, r, turn.lang)} {r.name.lstrip('@')} {shorten(r.text, 60)}"
        for r in await waiting(turn)
    ]
    if not lines:
        return turn.t(
            "本群没有待发的提醒。例如：/remind 周五下午三点 交初稿",
            "No reminder is waiting. Try: /remind friday 3pm send the draft",
        )
    zone = turn.tuning.chat.timezone
    return "\n".join(
        [
            turn.t(
                f"提醒（{zone}）；/remind cancel 编号 取消：",
                f"Reminders ({zone}); /remind cancel N cancels one:",
            ),
            *lines,
        ]
    )


async def choose(turn: Turn, which: str) -> list[Reminder]:
    """Those that the sender may change: by number, by words of its text, or `all` of their own."""
    held, said = await waiting(turn), folded(which).strip(" #第个条")
    own = [each for each in held if each.member == turn.sender.id]
    if said in ("all", "全部", "所有", "我的所有", "我的全部"):
        chosen = own
    elif re.fullmatch(r"[\d ,、#]+", said):
        numbers = set(map(int, re.findall(r"\d{1,9}", said)))
        chosen = [each for each in held if each.number in numbers]
        chosen = chosen if len(chosen) == len(numbers) else []
    else:
        chosen = [each for each in own if said in folded(each.text)]
        chosen = chosen if len(chosen) == 1 else []
    if not chosen:
        shown = await listing(turn)
        raise UserError(
            f"没有取消或改动：请写出提醒的编号。\n{shown}",
            f"Nothing was cancelled or changed: give the reminder's number.\n{shown}",
        )
    if any(each.member != turn.sender.id for each in chosen) and not await turn.rights.is_admin():
        raise UserError(
            "只有设提醒的人和管理员可以取消它。", "Only whoever set it, or an admin, can cancel it."
        )
    return chosen


async def cancel(turn: Turn, which: str) -> str:
    chosen = await choose(turn, which)
    for each in chosen:
        turn.records.delete(REMINDERS, str(each.number))
    await _wind(turn)
    return "\n".join(
        turn.t(f"已取消提醒 {r.number}：", f"Reminder {r.number} is cancelled: ") + shorten(r.text, 60)
        for r in chosen
    )


async def cancel_by_press(turn: Turn, data: Mapping[str, Any]) -> None:
    if await turn.records.get(REMINDERS, str(data["number"])) is None:
        raise UserError("这个提醒已经发出或取消了。", "That reminder has been sent or cancelled.")
    turn.say(await cancel(turn, str(data["number"])))


async def counted_from(turn: Turn, entry: int) -> str:
    """A warning for when an entry's deadline has changed, or no longer matters."""
    numbers = turn.lang.join(str(each.number) for each in await waiting(turn) if each.entry == entry)
    return numbers and turn.t(
        f"⚠ 提醒 {numbers} 是按它原来的截止日设的，没有变。需要的话请取消或重设。",
        f"⚠ Reminder {numbers} was counted from its old deadline, and has not moved. Cancel or reset it "
        "if need be.",
    )


async def deliver(turn: Turn) -> None:
    """Sending and striking off are one commit, so a reminder goes out once, whenever the bot is killed."""
    lines, now = [], local_now(turn)
    for each in await waiting(turn):
        if each.topic != turn.key.topic or each.at > turn.now + 0.001:
            continue
        t = each.lang.pick
        lines.append(
            f"⏰ {each.name} " + t("提醒：", "Reminder: ") + (each.text or t("时间到了。", "it is time."))
        )
        if turn.now - each.at > _LATE_SECONDS:
            due = show_moment(turn.tuning.chat.local_time(each.at), each.lang)
            lines.append(t(f"（这条提醒迟到了，原定 {due}。）", f"(This is late: it was due on {due}.)"))
        if each.repeat:
            after = turn.tuning.chat.local_time(max(now.timestamp(), each.at))
            following = each.model_copy(update={"at": each.repeat.after(after).timestamp()})
            turn.records.put(REMINDERS, str(each.number), following)
            lines.append(f"{show_time(turn, following, each.lang)} · /remind cancel {each.number}")
        else:
            turn.records.delete(REMINDERS, str(each.number))
    if lines:
        turn.say("\n".join(lines))
    await _wind(turn)
