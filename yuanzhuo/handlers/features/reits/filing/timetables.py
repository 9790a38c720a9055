"""/timetable, and plain questions about a filing's or a report's deadline."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.core.offload import in_process
from yuanzhuo.core.spreadsheets import Sheet, Value, workbook
from yuanzhuo.core.workdays import show_day
from yuanzhuo.domain_agents.deal import time_words, when
from yuanzhuo.domain_agents.deal.record import Kind
from yuanzhuo.domain_agents.reits.filing import questions, timetable
from yuanzhuo.domain_agents.reits.filing.calendar_file import write_ics
from yuanzhuo.domain_agents.reits.filing.timetable import Row, Timetable
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.features.deal.store import Record, said_at
from yuanzhuo.handlers.turn.turn import Turn

AGENT = "filing"


class Worked(NamedTuple):
    text: str
    table: Timetable | None = None  # one that deserves files
    deadline: Row | None = None  # the one date that was asked for


def dates_in(said: str) -> list[time_words.Phrase]:
    return [phrase for phrase in time_words.find(said) if phrase.day and phrase.day.form != "deadline"]


def _day(said: str, phrase: time_words.Phrase, today: date, facing: int = 0) -> date:
    if re.search(r"(?:农历|或者?|\d ?年|[下上]{2,}) ?$", said[: phrase.start]) or re.match(
        r"或|[到至~]\d", said[phrase.end :]
    ):
        raise UserError(
            "这个日期我没看懂，请写成 2026年9月24日 这样。",
            "I did not understand that date. Write it like 2026-09-24.",
        )
    return when.day_of(phrase, today, facing)


def one_report(year: int | None, period: str, today: date, lang: Lang) -> Worked:
    """With no year, the next that falls due."""
    rows = [
        timetable.report_due(each, period, lang)
        for each in ([year] if year else range(today.year - 1, today.year + 2))
    ]
    row = next((row for row in rows if row.day >= today), rows[0])
    head = lang.pick(
        f"不动产基金的 {row.name}最晚 {show_day(row.day, lang)}披露。",
        f"{row.name} of a listed REIT: due by {show_day(row.day, lang)}.",
    )
    notes = timetable.reporting([row], lang).notes
    return Worked("\n".join([head, lang.pick("依据：", "Rule: ") + row.basis, *notes]), deadline=row)


def calendar(first: date, last: date, lang: Lang) -> Worked:
    table = timetable.reporting(timetable.reports_between(first, last, lang), lang)
    table = table._replace(title=f"{table.title} {first} ~ {last}")
    return Worked(timetable.as_text(table, lang), table)


def _calendar(said: str, today: date, lang: Lang) -> Worked:
    dates = dates_in(said)
    if not dates and (year := re.search(r"(20\d\d)(?! ?年? ?\d)|([今明])年", said)):
        number = int(year[1]) if year[1] else today.year + (year[2] == "明")
        return calendar(date(number, 1, 1), date(number, 12, 31), lang)
    if len(dates) > 1 or (not dates and re.search(r"\d{3}(?<!\d{4})(?!\d)|\d ?[年月]", said)):
        raise UserError("请只写一个起始日或一个年份。", "Give one first day, or one year.")
    day = _day(said, dates[0], today) if dates else today
    if questions.goes_back(said):
        return calendar(workdays.add_months(day, -12) + timedelta(1), day, lang)
    return calendar(day, workdays.add_months(day, 12) - timedelta(1), lang)


def filing(question: questions.Question, day: date, lang: Lang) -> Worked:
    table = timetable.filing(question.known, day, lang, backwards=question.backwards, until=question.asked)
    if len(table.rows) == 1:
        raise UserError("从这一步起没有可排的了。", "No step lies that way from this one.")
    if question.asked is None:
        return Worked(timetable.as_text(table, lang), table)
    row, given = (table.rows[0], table.rows[-1]) if question.backwards else (table.rows[-1], table.rows[0])
    shown = show_day(row.day, lang)
    if len(table.rows) > 2 or question.backwards:  # more than one limit: what follows if each is used up
        head = lang.pick(
            f"{row.name}：按每步用满时限推算是 {shown}。",
            f"{row.name}: {shown}, if each step takes its full time.",
        )
        return Worked(f"{head}\n\n{timetable.as_text(table, lang)}", deadline=row)
    bound = lang.pick("最晚", "by") if row.kind == "rule" else lang.pick("估计", "about")
    step = timetable.STEPS[timetable.PLACES.get(row.key, timetable.PLACES["reply"])]
    lines = [
        lang.pick(f"{row.name}：{bound} {shown}。", f"{row.name}: {bound} {shown}."),
        lang.pick("起算：", "From: ") + f"{show_day(given.day, lang)} {given.name}",
        lang.pick("依据：", "Rule: ") + row.basis,
        workdays.explain(given.day, row.day, step.calendar, lang),
    ]
    return Worked("\n".join([*lines, *(note for note in table.notes if note not in lines[-1])]), deadline=row)


def work_out(text: str, today: date, lang: Lang) -> Worked:
    said = time_words.folded(text)
    dates = dates_in(said)
    if questions.wants_calendar(said):
        return _calendar(said, today, lang)
    if not dates and (report := questions.report_asked(said)):
        near = re.search("[去今明]年", said)
        year = report[0] or (
            today.year + "去今明".index(near[0][0]) - 1 if near and report[1] != "FY" else None
        )
        return one_report(year, report[1], today, lang)
    spans = [(each.start, each.end) for each in dates]
    reading = questions.read(said, spans) or questions.read(said + ",时间表", spans)
    if reading is None:
        raise UserError(
            "请写明一个日期和它是哪一步（申报、受理、反馈、回复、上会、获批、发售、上市），"
            "例如 /timetable 2026年9月24日受理；定期报告用 /timetable 披露日历。",
            "Give one date and its step (submitted, accepted, feedback, reply, review meeting, approved, "
            "subscription, listed), as in /timetable accepted 2026-09-24; or /timetable reports.",
        )
    question, start = reading
    if question.complication:
        raise UserError(
            f"时间表算不了“{question.complication}”的影响，所以没有给日期。可以用 /calc workdays "
            "自己数工作日。",
            f'The timetable cannot allow for "{question.complication}". /calc workdays counts days.',
        )
    # A target lies ahead, whereas a day of acceptance is as likely to be past.
    return filing(question, _day(said, dates[start], today, int(question.backwards)), lang)


def _files(table: Timetable, identity: str, now: float, lang: Lang) -> tuple[Attachment, ...]:
    names = lang.pick("日期,星期,事项,性质,依据", "Date,Day,Step,Kind,Basis").split(",")
    rows: list[list[Value]] = [
        [
            row.day,
            workdays.weekday_name(row.day.weekday(), lang),
            row.name,
            timetable.kind_name(row, lang),
            row.basis,
        ]
        for row in table.rows
    ]
    whole: list[Sequence[Value]] = [[table.title], names, *rows, [], *([n] for n in table.notes)]
    sheet = Sheet(lang.pick("时间表", "Timetable"), whole, header=1, ruled=True)
    stem = f"{lang.pick('时间表', 'timetable')}-{table.rows[0].day}"
    return Attachment(f"{stem}.xlsx", workbook([sheet])), Attachment(
        f"{stem}.ics", write_ics(table, identity, now, lang)
    )


async def files_for(turn: Turn, worked: Worked) -> tuple[Attachment, ...]:
    if worked.table is None:
        return ()
    identity = f"{turn.key.chat}:{(await Record.open(turn)).project}"
    return await in_process(_files, worked.table, identity, turn.now, turn.lang)


async def offer_deadline(turn: Turn, name: str, day: date) -> Button:
    await findings.keep_deadline(turn, name, day)
    text = turn.t(f"{name}截止 {day}", f"{name} due {day}")
    proposal = findings.Proposal(kind=Kind.TASK, text=text, due=day, calculator=f"deadline {name}")
    return findings.offer(
        turn, turn.t("记下这个期限", "Record this deadline"), [proposal], (await Record.open(turn)).project
    )


async def command(turn: Turn, args: str) -> None:
    worked = work_out(args[:500], said_at(turn).date(), turn.lang)
    row = worked.deadline
    buttons = [await offer_deadline(turn, row.name, row.day)] if row else []
    turn.say(worked.text, agent=AGENT, files=await files_for(turn, worked), buttons=buttons, remember=True)
    turn.memory.question = turn.incoming.text
    turn.routing.explain(
        turn.t(
            "按规则和放假安排算出，没有调用模型。",
            "Worked out from the rules and the holidays, with no model.",
        )
    )
