"""A span of days, and what stands out in its messages with no model to read them."""

import re
from datetime import date, timedelta
from enum import Enum

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.workdays import month_end
from yuanzhuo.domain_agents.deal import notes, time_words, when
from yuanzhuo.domain_agents.deal.time_words import folded

_SINCE = re.compile(r"(?:从|自|since |from )?(.*?) ?(以来|[之以]?后|[到至](?:今天?|现在)|起|开始)?")
_WHOLE = re.compile(r"(本|这|上|this |last )个?(?:(周|星期|礼拜|week)|月|month)")
_RECENT = re.compile(r"(?:最近|近|过去|这|(?:the )?(?:last|past) )(.+)")
_FILE = re.compile(r"\[[^\]\n]{1,200}\.\w{1,8}\]")
_QUESTION = re.compile(r"\?|[吗呢]\W*$|怎么(?!样?都|也)|如何|是否|多少|能不能|要不要|有没有")
_UNSURE = re.compile(r"如果|假如|要是|建议|可能|也许|要不|还没|\b(?:if|maybe|might)\b")


class Mark(Enum):
    DECISION = Text("像是决定的话", "What sounds like a decision")
    DEADLINE = Text("提到的期限", "Deadlines mentioned")
    QUESTION = Text("提出的问题", "Questions asked")
    FILE = Text("文件", "Files")


def _span(words: str, today: date) -> tuple[date, date] | None:
    said = folded(words).strip(" ,。.") or "today"
    parts = _SINCE.fullmatch(said)
    if parts is None:
        return None
    core, open_ended = parts[1], parts[1] != said
    if whole := _WHOLE.fullmatch(core):
        back = whole[1] in ("上", "last ")
        if whole[2]:
            first = today - timedelta(today.weekday() + 7 * back)
            last = first + timedelta(6)
        else:
            last = month_end(today.year, today.month - back)
            first = last.replace(day=1)
        return first, today if open_ended else min(last, today)
    recent = _RECENT.fullmatch(core)
    if recent and (phrase := time_words.scan(recent[1], bare=True)) and phrase.slots == {"shift"}:
        phrase.shift = tuple((-abs(amount), unit) for amount, unit in phrase.shift)
        if phrase.end == len(recent[1]):
            return min(when.day_of(phrase, today) + timedelta(1), today), today
    phrases = time_words.find(core)
    if (
        not phrases
        or phrases[0].start
        or phrases[-1].end < len(core)
        or any(p.slots - {"weekday"} != {"day"} for p in phrases)
    ):
        return None
    days = [when.day_of(phrase, today, -1) for phrase in phrases]
    if len(phrases) == 2 and core[phrases[0].end : phrases[1].start].strip() in ("到", "至", "~", "-", "to"):
        return days[0], days[1]
    return (days[0], today if open_ended else days[0]) if len(phrases) == 1 else None


def read_span(words: str, today: date) -> tuple[date, date]:
    """The first and last day of `今天`, `上周`, `最近3天`, `12月1日以来` or `12月1日到12月5日`."""
    span = _span(words, today)
    if span is None or span[0] > min(span[1], today):
        raise UserError(
            "没看懂要总结哪几天。可以写：今天、昨天、本周、最近3天、12月1日以来、12月1日到12月5日。",
            "I cannot tell which days. Try: today, yesterday, this week, last 3 days, since 2026-12-01.",
        )
    return span


def names_a_span(words: str) -> bool:
    try:
        return _span(words, date(2024, 6, 15)) is not None
    except UserError:  # such as 2月30日, which the reply will point out
        return True


def mark(text: str, day: date) -> tuple[Mark, date | None] | None:
    """What a message of that `day` looks like, by its words alone, and the deadline that it gives."""
    if _FILE.match(text):
        return Mark.FILE, None
    said = folded(text[:300])
    if _QUESTION.search(said):
        return (Mark.QUESTION, None) if len(said) > 5 else None
    if re.search("前|内|截止|到期|最[晚迟]|交|by |due|deadline", said) and (
        due := notes.due_in(text[:300], day)[0]
    ):
        return Mark.DEADLINE, due
    return (
        (Mark.DECISION, None)
        if notes.DECIDED.search(said) and not _UNSURE.search(said) and len(said) > 5
        else None
    )
