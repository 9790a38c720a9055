"""The filing timetable and a listed fund's reporting calendar. Both exchanges number these articles alike."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from yuanzhuo.core import workdays
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.workdays import Calendar

REPLY_DAYS = 30


def _procedure(zh: str, en: int) -> Text:
    return Text(f"《指引第4号——审核程序》第{zh}条", f"Guideline 4 (review procedure), art. {en}")


def _offering(zh: str, en: int) -> Text:
    return Text(f"《指引第2号——发售业务》第{zh}条", f"Guideline 2 (offering), art. {en}")


REPLY_RULE = _procedure("十六", 16)
_PERIODIC = Text(
    "《指引第7号——中期报告和季度报告》第五十一条", "Guideline 7 (half-year and quarterly reports), art. 51"
)
_ANNUAL = Text("《指引第6号——年度报告》第五十六条", "Guideline 6 (annual reports), art. 56")


@dataclass(frozen=True)
class Step:
    key: str
    name: Text
    days: int = 0  # after the step before it
    limit: Text | None = None  # how the rule puts it; None for an estimate of ours
    rule: Text | None = None
    calendar: Calendar = Calendar.WORKING


_TRADING = Calendar.TRADING
STEPS = (
    Step("submitted", Text("提交申请文件", "Application submitted")),
    Step("accepted", Text("交易所受理", "Accepted by the exchange"), 5,
         Text("接收后 5 个工作日内完成形式审核", "form check within 5 working days"), _procedure("八", 8)),
    Step("feedback", Text("首轮反馈意见", "First feedback"), 20,
         Text("受理之日起 20 个工作日内", "within 20 working days of acceptance"), _procedure("十二", 12)),
    Step("reply", Text("提交反馈回复", "Reply to the feedback"), REPLY_DAYS,
         Text("收到反馈之日起 30 个工作日内", "within 30 working days of receiving it"), REPLY_RULE),
    Step("second", Text("再次反馈（如有）", "Further feedback, if any"), 10,
         Text("收到回复之日起 10 个工作日内", "within 10 working days of the reply"), _procedure("十七", 17)),
    Step("meeting", Text("审核会", "Review meeting"), 5,
         Text("确认回复符合要求之日起 5 个工作日内，确认日按上一行估计",
              "within 5 working days of the reply's being found adequate, taken as the line above"),
         _procedure("十七", 17)),
    Step("approved", Text("无异议函和证监会注册", "No-objection letter and CSRC registration"), 10),
    Step("offer_filed", Text("提交发售申请", "Offering application"), 2),
    Step("inquiry_notice", Text("披露询价公告", "Price inquiry announced"), 5,
         Text("交易所收到发售申请后 5 个工作日内表示无异议", "the exchange has 5 working days to object"),
         _offering("十五", 15)),
    Step("inquiry", Text("网下询价", "Price inquiry"), 3, calendar=_TRADING),
    Step("offer_notice", Text("披露发售公告", "Offering announced"), 2, calendar=_TRADING),
    Step("opens", Text("认购首日", "Subscription opens"), 3,
         Text("发售公告须在 3 日前披露，按交易日留足", "announced 3 days ahead, counted as trading days"),
         _offering("三十五", 35), _TRADING),
    Step("closes", Text("募集期结束", "Subscription closes"), 4,
         Text("募集期原则上不超过 5 个交易日", "5 trading days at most, in "
             "principle"), _offering("三十六", 36), _TRADING),
    Step("formed", Text("基金成立", "Fund established"), 3, calendar=_TRADING),
    Step("listing_notice", Text("上市交易公告书", "Listing announced"), 7, calendar=_TRADING),
    Step("listed", Text("上市", "Listing"), 3,
         Text("公告书须在 3 个工作日前公告，按交易日留足", "announced 3 working days ahead, counted as "
             "trading days"),
         Text("《业务办法》第二十七条", "Business Rules, art. 27"), _TRADING),
)  # fmt: skip
PLACES = {step.key: place for place, step in enumerate(STEPS)}
# Side branches: each follows the step named, and nothing follows it.
BRANCHES = {
    "extended": ("reply", Step("extended", Text("延期回复的最后期限", "Last day of an extended reply"), 30,
                 Text("须在期满前申请，延期不超过 30 个工作日", "asked for in time, and 30 working "
                     "days at most"),
                 REPLY_RULE)),
}  # fmt: skip


class Row(NamedTuple):
    key: str
    day: date
    name: str
    basis: str
    kind: str  # given, rule or estimate


class Timetable(NamedTuple):
    title: str
    rows: list[Row]
    notes: list[str]


def kind_name(row: Row, lang: Lang) -> str:
    names = {
        "given": Text("给定", "given"),
        "rule": Text("规则", "rule"),
        "estimate": Text("估计", "estimate"),
    }
    return names[row.kind].of(lang)


def _row(step: Step, day: date, gap: Step, lang: Lang, backwards: bool = False) -> Row:
    """`gap` is the step whose length gave the day: its own, or going backwards the next one's."""
    if gap.limit and gap.rule:
        basis = f"{gap.limit.of(lang)}{lang.pick('，', '; ')}{gap.rule.of(lang)}"
    else:
        length = gap.calendar.days(gap.days, lang)
        basis = lang.pick(f"估计 {length}，规则未定时限", f"an estimate of {length}; no rule sets it")
    if backwards:
        basis = lang.pick(f"到{gap.name.zh}：", f'until "{gap.name.en}": ') + basis
    return Row(step.key, day, step.name.of(lang), basis, "rule" if gap.rule else "estimate")


def filing(
    known: str, day: date, lang: Lang, *, backwards: bool = False, until: str | None = None
) -> Timetable:
    """From the day of one step, on to the listing or back to the application, or as far as `until`."""
    place = PLACES[known]
    rows = [Row(known, day, STEPS[place].name.of(lang), lang.pick("给定的日期", "the date given"), "given")]
    if backwards:
        for at in range(place, PLACES[until or "submitted"], -1):
            day = workdays.days_before(day, STEPS[at].days, STEPS[at].calendar)
            rows.insert(0, _row(STEPS[at - 1], day, STEPS[at], lang, True))
    else:
        last, branch = BRANCHES.get(until or "", (until or "listed", None))
        for step in (*STEPS[place + 1 : PLACES[last] + 1], *filter(None, [branch])):
            day = workdays.add_days(day, step.days, step.calendar)
            rows.append(_row(step, day, step, lang))
    given = rows[-1 if backwards else 0]
    notes = [
        lang.pick(
            "每一步都按用满时限、只有一轮反馈计算，起算日当天不计；任何一步变动，其余日期随之变动。",
            "Each step takes its full time, with one round of feedback, and the first day is not counted. "
            "If one step moves, the others move with it.",
        )
        * (len(rows) > 2),
        lang.pick(
            "补正、中止审核、请示、现场检查和专项核查的时间不在其中（第八、二十五、二十九条）；"
            "也不含发改委的申报推荐。",
            "Corrections, suspensions, referrals and inspections stop the clock (arts. 8, 25, 29), "
            "and the NDRC's recommendation is not included.",
        )
        if len(rows) > 2
        else lang.pick(
            "请示、现场检查和专项核查的时间不计入（第二十九条）。",
            "Referrals and inspections stop the clock (art. 29).",
        )
        * (PLACES.get(rows[-1].key, 0) <= PLACES["meeting"]),
        lang.pick(f"⚠ {given.day} 是休息日，请核对。", f"⚠ {given.day} is a day off: please check it.")
        * (not workdays.is_open(given.day, STEPS[place].calendar)),
        workdays.caveat(lang, rows[0].day, rows[-1].day),
    ]
    title = (
        lang.pick("申报时间表（倒排）", "Filing timetable, backwards")
        if backwards
        else lang.pick("申报时间表", "Filing timetable")
    )
    return Timetable(title, rows, [note for note in notes if note])


def report_due(year: int, period: str, lang: Lang) -> Row:
    """`period` is Q1 to Q4, H1 or FY."""
    if period == "FY":
        day, name = workdays.month_end(year, 15), Text(f"{year} 年年度报告", f"Annual report for {year}")
        limit, rule = Text("每年结束之日起 3 个月内", "within 3 months of the year's end"), _ANNUAL
    elif period == "H1":
        day, name = workdays.month_end(year, 8), Text(f"{year} 年中期报告", f"Half-year report for {year}")
        limit, rule = Text("上半年结束之日起 2 个月内", "within 2 months of the half-year's end"), _PERIODIC
    else:
        day = workdays.add_days(workdays.month_end(year, 3 * int(period[1])), 15)
        name = Text(f"{year} 年第 {period[1]} 季度报告", f"Report for {year} {period}")
        limit, rule = (
            Text("季度结束之日起 15 个工作日内", "within 15 working days of the quarter's end"),
            _PERIODIC,
        )
    basis = f"{limit.of(lang)}{lang.pick('，', '; ')}{rule.of(lang)}"
    if not workdays.is_open(day):
        last = workdays.days_before(day, 0, _TRADING)
        basis += lang.pick(
            f"；当天休息，此前最后一个交易日是 {last}",
            f"; a day off, and the last trading day before it is {last}",
        )
    return Row(f"{year}{period}", day, name.of(lang), basis, "rule")


def reports_between(first: date, last: date, lang: Lang) -> list[Row]:
    periods = ("Q1", "Q2", "H1", "Q3", "Q4", "FY")
    rows = [
        report_due(year, period, lang) for year in range(first.year - 1, last.year + 1) for period in periods
    ]
    return sorted((row for row in rows if first <= row.day <= last), key=lambda row: row.day)


def reporting(rows: list[Row], lang: Lang) -> Timetable:
    notes = [
        lang.pick(
            "工作日按国务院放假安排计，含调休上班日；基金合同把工作日定义为交易日的，季报期限可能晚一两天。"
            "基金合同生效不足 2 个月的，可以不编制当期报告。",
            "Working days include make-up days. Where a fund's contract means trading days, a "
            "quarterly report "
            "may be due a day or two later. A fund under 2 months old may skip that period's report.",
        ),
        workdays.caveat(lang, rows[0].day, rows[-1].day),
    ]
    return Timetable(
        lang.pick("定期报告披露日历", "Reporting calendar"), rows, [note for note in notes if note]
    )


def as_text(table: Timetable, lang: Lang) -> str:
    lines = [f"{workdays.show_day(row.day, lang)} {row.name}\n    {row.basis}" for row in table.rows]
    return "\n".join([table.title, *lines, "", *table.notes])
