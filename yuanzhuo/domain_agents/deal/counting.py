"""Answering 9月24日之后20个工作日是哪天, and the like."""

from datetime import date

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.workdays import Calendar, show_day
from yuanzhuo.domain_agents.deal import time_words, when


def _answer(text: str, today: date, lang: Lang) -> tuple[str, date, date, Calendar] | None:
    said = time_words.folded(text)
    calendar = Calendar.TRADING if "交易日" in said or "trading" in said else Calendar.WORKING
    phrases = time_words.find(said)
    if len(phrases) == 1 and len(phrases[0].shift) == 1 and phrases[0].shift[0][1] == calendar:
        start, end = when.anchor_of(phrases[0], today), when.day_of(phrases[0], today)
        length = calendar.days(abs(int(phrases[0].shift[0][0])), lang)
        zh, en = ("之后", "after") if end > start else ("之前", "before")
        first, last = show_day(start, lang), show_day(end, lang)
        return (
            lang.pick(f"{first}{zh}第 {length}是 {last}。", f"{length} {en} {first} is {last}."),
            start,
            end,
            calendar,
        )
    if not 1 <= len(phrases) <= 2 or any(phrase.shift or not phrase.day for phrase in phrases):
        return None
    counts = any(word in said for word in ("多少", "几个", "how many"))
    start = when.day_of(phrases[0], today, 1 if counts and len(phrases) == 1 else 0)
    if not counts:
        is_open, kind = workdays.is_open(start, calendar), calendar.days(1, lang)[2:].removeprefix("个")
        day = show_day(start, lang)
        verdict = lang.pick(
            f"{day}{'是' if is_open else '不是'}{kind}。", f"{day} is {'' if is_open else 'not '}a {kind}."
        )
        return (verdict, start, start, calendar) if len(phrases) == 1 else None
    if len(phrases) == 1:
        start, end = today, start
    else:  # the year of 10月29日 follows from the first date, and 明天 from today
        by_year = phrases[1].day is not None and phrases[1].day.form == "date"
        end = when.day_of(phrases[1], start if by_year else today, 1)
    length = calendar.days(abs(workdays.count_days(start, end, calendar)), lang)
    first, last = show_day(start, lang), show_day(end, lang)
    return (
        lang.pick(f"{first}到 {last}有 {length}。", f"From {first} to {last}: {length}."),
        start,
        end,
        calendar,
    )


def answer(text: str, today: date, lang: Lang) -> str:
    found = _answer(text, today, lang)
    if found is None:
        raise UserError(
            "没看懂要从哪天算几天。可以这样问：2026年9月24日之后20个工作日是哪天",
            "I cannot tell what to count. Try: what is 20 working days after 2026-09-24",
        )
    headline, start, end, calendar = found
    how = workdays.caveat(lang, start) if start == end else workdays.explain(start, end, calendar, lang)
    return f"{headline}\n{how}".strip()
