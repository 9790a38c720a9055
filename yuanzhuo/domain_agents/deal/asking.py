"""Short questions that the record answers by itself: who owes what, and what one entry says."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from yuanzhuo.domain_agents.deal import revising
from yuanzhuo.domain_agents.deal.record import OWED, Entry, Kind
from yuanzhuo.domain_agents.deal.time_words import folded

_LATE = r"逾期|[过超]期|overdue|\blate\b"
_OWES = re.compile(
    rf"{_LATE}|欠|任务|待办|活儿?|[没未](?:有?提?交|做完?|完成)|负责|到期|截止|要[交做]"
    r"|\b(?:owes?|tasks?|due|to-?dos?)\b"
)
_WHICH = re.compile(r"什么|啥|哪些|谁|有没有|\b(?:what|which|who)\b")
_FILLER = re.compile(
    r"我们|咱们|大家|现在|目前|已经|手[上里头]|名下|事[情项]?|东西|请问|[还有的是都了吗呢啊呀]"
    r"|\b(?:does|do|is|are|still|s|the|our|we|have|has|open)\b|\W"
)
_PERIOD = re.compile(r"今天|明天|([本这下])个?(?:周|星期)|today|tomorrow|(this|next) week")
_OF_AN_ENTRY = re.compile(
    r"(?:请问|问一?下)?,?(?:我们|咱们)?的?(.{2,24}?)(?:现在|目前|之前|原来|以前|上次|最新)?[是为用要]?的?是?"
    r"(?:(?P<owed>(?:什么时候|啥时候|哪天|几号)(?:之?前)?(?:要?提?交|完成|截止|到期|给|出)?|进展|怎么样了|到哪了)"
    r"|多少|哪一?家|谁|什么|啥)(?:来着|[呢啊呀])?\W*"
    r"|(?:what(?: is|'s| was) our|(?P<due>when is) (?:the|our)) (.{2,40}?)(?: due)?\W*"
)


def _days(period: re.Match[str], today: date) -> tuple[date, date]:
    """What is overdue is still owed today, and this week."""
    if week := period[1] or period[2]:
        sunday = today + timedelta(6 - today.weekday())
        return (
            (sunday + timedelta(1), sunday + timedelta(7)) if week in ("下", "next") else (date.min, sunday)
        )
    tomorrow = today + timedelta(1)
    return (tomorrow, tomorrow) if period[0] in ("明天", "tomorrow") else (date.min, today)


def owed(text: str, entries: Sequence[Entry], asker: str, today: date) -> list[Entry] | None:
    """Soonest first. None unless every word is about who owes what: 管理人负责什么 asks for a rule."""
    said = folded(text)
    if not (_OWES.search(said) and _WHICH.search(said)):
        return None
    owners = sorted({folded(each.latest.owner) for each in entries} - {""}, key=len, reverse=True)
    named = {owner for owner in owners if owner in said}
    for owner in owners:
        said = said.replace(owner, " ")
    said, own = re.subn(r"我(?!们)|\b(?:i|my)\b", " ", said)
    named |= {folded(asker)} if own else set()
    period = _PERIOD.search(said)
    if _FILLER.sub("", _OWES.sub(" ", _WHICH.sub(" ", _PERIOD.sub(" ", said, count=1)))):
        return None
    if not (named or period) and set(_OWES.findall(said)) <= {"负责", "到期", "截止", "due"}:
        return None  # a bare 谁负责 follows up on something else
    found = [e for e in entries if e.stands and (e.kind is Kind.TASK or e.latest.owner or e.latest.due)]
    found = [each for each in found if not named or folded(each.latest.owner) in named]
    if period or re.search(_LATE, said):
        first, last = _days(period, today) if period else (date.min, today - timedelta(1))
        found = [each for each in found if each.latest.due and first <= each.latest.due <= last]
    return sorted(found, key=lambda each: (each.latest.due or date.max, each.number))


def might_ask(text: str) -> bool:
    said = folded(text).strip()
    return bool(_OF_AN_ENTRY.fullmatch(said) or (_OWES.search(said) and _WHICH.search(said)))


def subject_asked(text: str, entries: Sequence[Entry]) -> str:
    """Empty unless an entry is on exactly that. 折现率一般取多少 is for an expert."""
    match = _OF_AN_ENTRY.fullmatch(folded(text).strip())
    if not match:
        return ""
    subject = match[1] or match[4]
    of_a_day = bool(match["owed"] or match["due"])
    wanted = re.sub(r"[的\W]", "", subject) + "@" * of_a_day
    valued = (
        each for each in entries if each.stands and each.kind not in OWED and not each.latest.calculator
    )
    known = any(wanted in revising.subjects_of(each.latest.text) for each in valued)
    return subject if known or (of_a_day and revising.owed_about(subject, entries)) else ""
