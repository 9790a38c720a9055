"""From the words of a time to a day or a moment. What could mean two things is asked about."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from pydantic import BaseModel

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.workdays import Calendar
from yuanzhuo.domain_agents.deal.time_tokens import LAST_DAY, Cycle, Day
from yuanzhuo.domain_agents.deal.time_words import Phrase

_USUAL_HOURS = {None: 9, "morning": 9, "noon": 12, "afternoon": 15, "night": 20}
_SAME_DAY_SECONDS = 15 * 3600  # from the usual 09:00
_LATELY = timedelta(60)
_FURTHEST = timedelta(3660)


class Repeat(BaseModel):
    cycle: Cycle
    days: tuple[int, ...] = ()  # weekdays from Monday's 0, or days of the month
    hour: int
    minute: int

    def falls_on(self, day: date) -> bool:
        if self.cycle == "week":
            return day.weekday() in self.days
        if self.cycle == "month":
            return day.day == min(self.days[0], workdays.month_end(day.year, day.month).day)
        return self.cycle == "day" or workdays.is_open(day, Calendar(self.cycle))

    def after(self, now: datetime) -> datetime:
        """By the wall clock of `now`'s zone, so that summer time moves nothing."""
        moment = datetime.combine(now.date(), time(self.hour, self.minute), now.tzinfo)
        while moment.timestamp() <= now.timestamp() or not self.falls_on(moment.date()):
            moment += timedelta(1)
        return moment

    def show(self, lang: Lang) -> str:
        if self.cycle == "week":
            named = lang.join(workdays.weekday_name(day, lang) for day in self.days)
            often = Text(f"每{named}", f"every {named}")
        elif self.cycle == "month" and self.days[0] == LAST_DAY:
            often = Text("每月最后一天", "on the last day of each month")
        elif self.cycle == "month":
            often = Text(f"每月 {self.days[0]} 日", f"on day {self.days[0]} of each month")
        else:
            zh = {"day": "每天", "working": "每个工作日", "trading": "每个交易日"}[self.cycle]
            often = Text(zh, f"every {self.cycle} day".replace("day day", "day"))
        return f"{often.of(lang)} {self.hour:02}:{self.minute:02}"


class Moment(BaseModel):
    at: float
    repeat: Repeat | None = None
    notes: tuple[Text, ...] = ()  # what was assumed


class Unclear(UserError):
    """A question about the time. `choices` are its readings, where there are few."""

    def __init__(self, zh: str, en: str, choices: Sequence[Moment] = ()) -> None:
        super().__init__(zh, en)
        self.choices = tuple(choices)


def needs_deadline(phrase: Phrase) -> bool:
    return phrase.day.form == "deadline" if phrase.day else phrase.lead and not phrase.clock


def _date(year: int, month: int, day: int) -> date:
    try:
        return workdays.month_end(year, date(year, month, 1).month) if day == -1 else date(year, month, day)
    except ValueError:
        raise Unclear(f"没有 {year}-{month}-{day} 这一天。", f"There is no {year}-{month}-{day}.") from None


def _named_day(day: Day, today: date, facing: int) -> date:
    """`facing` settles a day that names no week, month or year: 1 ahead, -1 back, 0 the nearest."""
    monday = today - timedelta(today.weekday())
    if day.form == "ahead":
        return today + timedelta(day.a or 0)
    if day.form == "either":
        raise Unclear(
            f"{day.b}/{day.c} 是几月几日？请写成 2027-03-04 这样。",
            f"Which is the month in {day.b}/{day.c}? Please write it like 2027-03-04.",
        )
    if day.form == "next" and day.b > today.weekday():
        this = monday + timedelta(day.b)
        raise Unclear(f"是 {this} 还是 {this + timedelta(7)}？", f"Is that {this} or {this + timedelta(7)}?")
    if day.form in ("weekday", "next"):
        weeks = [1] if day.form == "next" else [-1, 0, 1] if day.a is None else [day.a]
        options = [monday + timedelta(7 * week + day.b) for week in weeks]
    elif day.form == "month":
        ends = [
            workdays.month_end(today.year, today.month + n)
            for n in ([-1, 0, 1, 2] if day.a is None else [day.a])
        ]
        options = [_date(end.year, end.month, day.c) for end in [e for e in ends if e.day >= day.c] or ends]
    elif day.a is not None:
        options = [_date(day.a + today.year * (day.form == "year"), day.b, day.c)]
    else:
        years = [today.year + n for n in (-1, 0, 1)]
        real = [year for year in years if workdays.month_end(year, day.b).day >= day.c]
        options = [_date(year, day.b, day.c) for year in real or [today.year]]
    faced = [option for option in options if (option - today).days * facing >= 0]
    return min(faced or options, key=lambda option: abs(option - today))


def anchor_of(phrase: Phrase, today: date, facing: int = 0, deadline: date | None = None) -> date:
    """The day that the phrase counts from."""
    if needs_deadline(phrase):
        if deadline is None:
            raise Unclear("截止日是哪天？", "When is the deadline?")
        return deadline
    day = _named_day(phrase.day, today, facing) if phrase.day else today
    if not workdays.FIRST_YEAR <= day.year <= workdays.LAST_YEAR:
        raise Unclear(f"{day.year} 年？请核对年份。", f"The year {day.year}? Please check it.")
    if phrase.weekday not in (None, day.weekday()):
        raise Unclear(
            f"日期和星期对不上：那天是 {workdays.show_day(day, Lang.ZH)}。",
            f"The date and the weekday disagree: it is {workdays.show_day(day, Lang.EN)}.",
        )
    return day


def day_of(phrase: Phrase, today: date, facing: int = 0, deadline: date | None = None) -> date:
    day = anchor_of(phrase, today, facing, deadline)
    for amount, unit in phrase.shift:
        if unit == "second":
            continue
        if amount != int(amount) or abs(amount) > (120 if unit == "month" else _FURTHEST.days):
            raise Unclear("请写成整数天，或直接写日期。", "Please give whole days, or the date itself.")
        if unit == "day":
            day += timedelta(amount)
        elif unit == "month":
            day = workdays.add_months(day, int(amount))
        else:
            day = workdays.add_days(day, int(amount), Calendar(unit))
    return day


def _hours(phrase: Phrase, now: datetime) -> list[int]:
    """The readings of the hour, counted from the day's midnight: 晚上1点 is 25."""
    clock, period = phrase.clock, phrase.period
    if clock is None:
        if period not in _USUAL_HOURS:
            raise Unclear("凌晨几点？", "At what hour?")
        return [_USUAL_HOURS[period]]
    hour = clock.hour
    readings = {
        "dawn": [hour] if hour < 7 else [0, 24] if hour == 12 else [],
        "morning": [hour] if 1 <= hour <= 12 else [],
        "noon": [hour] if 11 <= hour <= 14 else [hour + 12] if hour in (1, 2) else [],
        "afternoon": [hour % 12 + 12] if 1 <= hour <= 7 or 12 <= hour <= 19 else [],
        "night": [hour % 12 + 24]
        if hour <= 4 or hour in (12, 24)
        else [hour % 12 + 12]
        if hour > 16 or hour < 12
        else [],
    }
    if hour > 24 or clock.minute > 59 or (period and not readings[period]):
        raise Unclear("没有这个时刻，请再写一次。", "There is no such time of day. Please write it again.")
    if period:
        return readings[period]
    if clock.exact or hour == 12:
        return [hour]
    is_today = not (phrase.cycle or phrase.shift) and phrase.day in (None, Day("ahead", 0))
    # A team's 9点 is in the morning, unless that is over. Its 3点 is too likely a slip to assume.
    over = is_today and (hour, clock.minute) <= (now.hour, now.minute)
    return [hour + 12, hour] if hour < 7 or over else [hour]


def _at(day: date, hour: int, minute: int, now: datetime) -> datetime:
    moment = datetime.combine(day, time(), now.tzinfo) + timedelta(hours=hour, minutes=minute)
    if moment.astimezone(UTC).astimezone(now.tzinfo).hour != moment.hour:
        raise Unclear("那天改夏令时，没有这个时刻。", "The clocks go forward that day, and skip that time.")
    return moment


def _once(phrase: Phrase, now: datetime, hour: int, minute: int, deadline: date | None) -> tuple[float, date]:
    """The moment, and the day from which it was counted."""
    seconds = sum(amount for amount, unit in phrase.shift if unit == "second")
    today = now.date()
    if phrase.day and phrase.day.form == "date" and phrase.day.a is None:
        today -= _LATELY  # a date of last month is a slip, not a wish for next year
    for start in (today, today + timedelta(1)):
        at = _at(day_of(phrase, start, 1, deadline), hour, minute, now).timestamp() + seconds
        floats = not phrase.shift and (phrase.day is None or (phrase.day.a is None and today == now.date()))
        if at > now.timestamp() or not floats or needs_deadline(phrase):
            break
    return at, anchor_of(phrase, start, 1, deadline)


def moment_of(phrase: Phrase, now: datetime, deadline: date | None = None) -> Moment:
    """`now` is in the chat's zone. Raises Unclear."""
    if phrase.beijing and now.utcoffset() != timedelta(hours=8):
        raise Unclear(
            f"本群的时区是 {now.tzinfo}，请按这个时区写。",
            f"This chat's zone is {now.tzinfo}: please use it.",
        )
    seconds = sum(amount for amount, unit in phrase.shift if unit == "second")
    if seconds and not phrase.lead:
        later = datetime.combine(day_of(phrase, now.date()), now.timetz()).timestamp() + seconds
        return _ahead([Moment(at=later)], now)
    if seconds and not phrase.clock:
        raise Unclear("提前于几点？请直接写提醒的时刻。", "Before what hour? Please give the time itself.")
    minute = phrase.clock.minute if phrase.clock else 0
    moments = []
    for hour in _hours(phrase, now):
        notes = (
            []
            if phrase.clock
            else [Text(f"没说几点，按 {hour:02}:00。", f"No hour was given, so {hour:02}:00.")]
        )
        if phrase.cycle:
            repeat = _repeat(phrase.cycle, hour, minute)
            moments.append(Moment(at=repeat.after(now).timestamp(), repeat=repeat, notes=tuple(notes)))
            continue
        at, anchor = _once(phrase, now, hour, minute, deadline)
        if any(unit in ("working", "trading") for _, unit in phrase.shift):
            span = (anchor, datetime.fromtimestamp(at, now.tzinfo).date())
            notes.append(Text(workdays.caveat(Lang.ZH, *span), workdays.caveat(Lang.EN, *span)))
        moments.append(Moment(at=at, notes=tuple(note for note in notes if note.zh)))
    if not phrase.clock and moments[0].at <= now.timestamp() < moments[0].at + _SAME_DAY_SECONDS:
        raise Unclear("几点？", "At what hour?")
    return _ahead(moments, now)


def _repeat(cycle: tuple[Cycle, tuple[int, ...]], hour: int, minute: int) -> Repeat:
    unit, days = cycle
    if unit == "month" and not 1 <= days[0] <= LAST_DAY:
        raise Unclear(f"没有 {days[0]} 号。", f"No month has a day {days[0]}.")
    if hour >= 24 and unit != "day":
        raise Unclear(
            "那已是第二天，请写成 23:59，或第二天的凌晨几点。", "That is the next day: please name that day."
        )
    return Repeat(cycle=unit, days=days, hour=hour % 24, minute=minute)


def _ahead(moments: Sequence[Moment], now: datetime) -> Moment:
    future = [moment for moment in moments if moment.at > now.timestamp()]
    if not future:
        past = datetime.fromtimestamp(moments[0].at, now.tzinfo)
        raise Unclear(f"{past:%Y-%m-%d %H:%M} 已经过去了。", f"{past:%Y-%m-%d %H:%M} has passed.")
    if future[0].at - now.timestamp() > _FURTHEST.total_seconds():
        raise Unclear("最远只能设到十年后。", "Ten years ahead is the furthest.")
    if len(future) > 1:
        raise Unclear("是哪一个时间？", "Which time is meant?", future)
    return future[0]


def show_moment(moment: datetime, lang: Lang) -> str:
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    return f"{workdays.show_day(moment.date(), lang)}{lang.pick('', ' ')}{clock}"
