"""Counting working days and trading days."""

from yuanzhuo.core import workdays
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.workdays import MOST_DAYS, Calendar, show_day
from yuanzhuo.domain_agents.reits.fields import Kind, Missing, choice, define
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result

START = define("start", "起算日", "start", Kind.DATE, "2026-09-24", r"起算日|起始日|从|自|from")
DAYS = define("days", "天数（负数往前数）", "days (negative counts back)", Kind.COUNT, "20", r"天数")
END = define("end", "截止日", "end", Kind.DATE, "2026-10-29", r"截止日?|到|至|to")
CALENDAR = choice(
    "calendar", "日历", "calendar", "工作日或交易日|working or trading",
    trading=r"个?交易日|trading(?: days?)?", working=r"个?工作日|working(?: days?)?",
)  # fmt: skip


def _count(inputs: Inputs) -> Result:
    inputs.require(START)
    start, end, lang = inputs.day(START), inputs.day(END), inputs.lang
    assert start
    calendar = Calendar(inputs.word(CALENDAR) or "working")
    if end and inputs.has(DAYS):
        raise Missing("天数和截止日只能给一个。", "Give days or end, not both.", (DAYS, END))
    first = show_day(start, lang)
    if end:
        days = workdays.count_days(start, end, calendar)
        length, last = calendar.days(days, lang), show_day(end, lang)
        headline = inputs.t(f"{first}到 {last}有 {length}", f"From {first} to {last}: {length}")
    else:
        inputs.require(DAYS)
        given = inputs.number(DAYS)
        if given != int(given) or abs(given) > MOST_DAYS:
            raise Missing(
                f"天数要是 {MOST_DAYS} 以内的整数。", f"Days must be whole, and {MOST_DAYS} at most.", (DAYS,)
            )
        days = int(given)
        end = workdays.add_days(start, days, calendar)
        length, last = calendar.days(abs(days), lang), show_day(end, lang)
        zh, en = ("之前", "before") if days < 0 else ("之后", "after")
        headline = inputs.t(f"{first}{zh}第 {length}：{last}", f"{length} {en} {first}: {last}")
    if workdays.unknown_years(start, end):
        inputs.note(workdays.caveat(Lang.ZH, start, end), workdays.caveat(Lang.EN, start, end))
    how = workdays.explain(start, end, calendar, lang).partition("\n")[0]
    data = {"days": days} if inputs.has(END) else {"date": end.isoformat()}
    return Result([headline], [f"{START.name.of(lang)} {start}", calendar.days(days, lang)], "", data, [how])


WORKDAYS = Calculator(
    "workdays",
    Text("工作日和交易日", "Working days and trading days"),
    "workdays",
    (START, DAYS, END, CALENDAR),
    ((START, DAYS), (START, END)),
    Text("start=2026-09-24 days=20", "start=2026-09-24 days=20"),
    _count,
    unlabelled=(START, DAYS),
)
