"""Mainland China's working days, make-up weekends included, and its exchanges' trading days."""

from calendar import monthrange
from datetime import date, timedelta
from enum import StrEnum
from functools import cache

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang

FIRST_YEAR, LAST_YEAR = 2001, 2099
MOST_DAYS = 5000
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class Calendar(StrEnum):
    WORKING = "working"
    TRADING = "trading"

    def days(self, count: int, lang: Lang) -> str:
        zh = "工作日" if self is Calendar.WORKING else "交易日"
        return lang.pick(f"{count} 个{zh}", f"{count} {self.value} day{'s' * (count != 1)}")


@cache
def _exceptions(year: int, calendar: Calendar) -> dict[date, bool]:
    """The days of a year that do not follow the week: holidays, and weekends that are worked."""
    import holidays

    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise UserError(
            f"只能计算 {FIRST_YEAR} 至 {LAST_YEAR} 年的工作日。",
            f"Working days are known only from {FIRST_YEAR} to {LAST_YEAR}.",
        )
    # A year's notice may move a day of the December before it.
    years = (year, year + 1)
    if calendar is Calendar.TRADING:
        return dict.fromkeys(holidays.financial_holidays("XSHG", years=years), False)
    closed = holidays.country_holidays("CN", years=years)
    return dict.fromkeys(closed, False) | dict.fromkeys(closed.weekend_workdays, True)


def is_open(day: date, calendar: Calendar = Calendar.WORKING) -> bool:
    return _exceptions(day.year, calendar).get(day, day.weekday() < 5)


def add_days(start: date, days: int, calendar: Calendar = Calendar.WORKING) -> date:
    """`start` itself is not counted, as in article 201 of the Civil Code. Negative `days` go back."""
    if abs(days) > MOST_DAYS:
        raise UserError(f"最多计算 {MOST_DAYS} 天。", f"At most {MOST_DAYS} days can be counted.")
    is_open(start, calendar)
    step = timedelta(1 if days > 0 else -1)
    for _ in range(abs(days)):
        start += step
        while not is_open(start, calendar):
            start += step
    return start


def days_before(end: date, days: int, calendar: Calendar = Calendar.WORKING) -> date:
    """The last open day from which `days` more end by `end`, even where `end` is a day off."""
    return add_days(end + timedelta(1), -days - 1, calendar)


def count_days(start: date, end: date, calendar: Calendar = Calendar.WORKING) -> int:
    """After `start`, up to and including `end`: the inverse of `add_days`."""
    step = 1 if end > start else -1
    return step * sum(
        is_open(start + timedelta(n * step), calendar) for n in range(1, abs((end - start).days) + 1)
    )


def irregular(start: date, end: date, calendar: Calendar) -> tuple[list[date], list[date]]:
    """Between two days: the weekdays that are off, and the weekend days that are worked."""
    first, last = sorted((start, end))
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    odd = [day for day in days if day != start and is_open(day, calendar) != (day.weekday() < 5)]
    return [day for day in odd if day.weekday() < 5], [day for day in odd if day.weekday() >= 5]


def unknown_years(*days: date) -> list[int]:
    """The years, from the first of `days` to the last, whose holiday notice is not held.

    Every notice moves some weekend, so a year with no make-up day has only its statutory holidays.
    """
    return [
        year
        for year in range(min(days).year, max(days).year + 1)
        if not any(worked and day.year == year for day, worked in _exceptions(year, Calendar.WORKING).items())
    ]


def caveat(lang: Lang, *days: date) -> str:
    """Empty where every holiday between `days` is known."""
    years = unknown_years(*days)
    if not years:
        return ""
    named = str(years[0]) if len(years) == 1 else f"{years[0]}–{years[-1]}"
    return lang.pick(
        f"⚠ {named} 年的放假安排尚未公布或未收录，只按法定节日和周末推算，未计调休，日期可能变动。",
        f"⚠ The holidays of {named} are not yet known. Only statutory days and weekends were counted, "
        "so the date may change.",
    )


def month_end(year: int, month: int) -> date:
    """`month` may run past 12 or below 1."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, monthrange(year, month)[1])


def add_months(day: date, months: int) -> date:
    last = month_end(day.year, day.month + months)
    return last.replace(day=min(day.day, last.day))


def weekday_name(weekday: int, lang: Lang) -> str:
    return lang.pick("周" + "一二三四五六日"[weekday], _WEEKDAYS[weekday])


def show_day(day: date, lang: Lang) -> str:
    name = weekday_name(day.weekday(), lang)
    return lang.pick(f"{day:%Y-%m-%d}（{name}）", f"{day:%Y-%m-%d} ({name})")


def explain(start: date, end: date, calendar: Calendar, lang: Lang) -> str:
    """How the days between were counted, so that a person can check it against a calendar."""
    off, worked = irregular(start, end, calendar)

    def listed(days: list[date]) -> str:
        if len(days) > 12:
            return lang.pick(f"共 {len(days)} 天", f"{len(days)} days")
        return lang.join(f"{day:%m-%d}" for day in days)

    parts = [lang.pick("起算日当天不计", "The first day is not counted")]
    if off:
        parts.append(lang.pick("跳过节假日 ", "holidays skipped: ") + listed(off))
    if worked:
        parts.append(lang.pick("计入调休上班 ", "make-up days counted: ") + listed(worked))
    said = lang.pick("；", "; ").join(parts) + lang.pick("。", ".")
    return "\n".join(filter(None, (said, caveat(lang, start, end))))
