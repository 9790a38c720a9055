"""/letter: a feedback letter as numbered questions, each with its expert and articles, and a reply draft."""

import re
from datetime import date
from typing import NamedTuple

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.core.workdays import Calendar, show_day
from yuanzhuo.domain_agents.deal import time_words, when
from yuanzhuo.domain_agents.deal.record import Kind
from yuanzhuo.domain_agents.reits.filing import letter, timetable
from yuanzhuo.domain_agents.reits.filing.letter import Letter
from yuanzhuo.domain_agents.skills.memo import write_document
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.features.deal.store import Record, said_at
from yuanzhuo.handlers.features.files import intake
from yuanzhuo.handlers.features.reits.filing import reply_draft, timetables
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.reading import read_paragraphs

MOST_QUESTIONS = 120
AGENT = "filing"
SUFFIXES = (".pdf", ".docx", ".doc", ".txt", ".md")
_LISTED = 30
_WANTS_IT_SPLIT = re.compile(r"拆|草稿|初稿|起草|逐[条项]|分工|分给|准备回复|怎么回复?|split|draft")
_ONLY_HANDS_IT_OVER = re.compile(
    r"(?:交易所|[上深]交所|首轮|第?.轮|反馈|意见|问询|函|收到|这[是份个]|刚|[来到下发]了?|[的了请]|帮我"
    r"|看[看一下]*|处理一?下?"
    r"|feedback|letter|the|here is|received|on|\W)*"
)


class Due(NamedTuple):
    day: date | None
    how: str


def read_letter(name: str, data: bytes) -> Letter:
    return letter.split(read_paragraphs(name, data))


def _due(found: Letter, received: date | None, lang: Lang) -> Due:
    if found.named_day:
        return Due(found.named_day, lang.pick("函中写明的日期。", "The letter names this day."))
    if received and found.dated and received < found.dated:
        raise UserError(
            f"收到日 {received} 早于函的落款日期 {found.dated}，请核对。",
            f"{received} is before the letter's date, {found.dated}. Please check it.",
        )
    start = received or found.dated
    if start is None:
        return Due(
            None,
            lang.pick(
                "函中没有落款日期。请用 /letter 10月29日收到 告诉我收到的日期。",
                "The letter has no date. Give its day of receipt: /letter 2026-10-29",
            ),
        )
    days, trading = found.term or (timetable.REPLY_DAYS, False)
    calendar = Calendar.TRADING if trading else Calendar.WORKING
    day, length = workdays.add_days(start, days, calendar), calendar.days(days, lang)
    basis = timetable.REPLY_RULE.of(lang)
    if found.term and found.term != (timetable.REPLY_DAYS, False):
        basis = lang.pick(
            f"函中的要求；{basis}为 30 个工作日", f"as the letter asks; {basis} allows 30 working days"
        )
    how = lang.pick(f"自 {start} 起 {length}（{basis}）。", f"{length} from {start} ({basis}). ")
    if received is None:
        how += lang.pick(
            "起算日取的是落款日期；收到得更晚的，请用 /letter 加上收到的日期重算。",
            "That is the letter's date; /letter DATE counts from a later receipt.",
        )
    return Due(day, f"{how}\n{workdays.caveat(lang, start, day)}".strip())


def _received(text: str, today: date) -> date | None:
    said = time_words.folded(text)
    dates = timetables.dates_in(said)
    if len(dates) == 1 and (
        re.search("收到|receiv", said) or dates[0].end - dates[0].start == len(said.strip())
    ):
        return when.day_of(dates[0], today)
    return None


async def build(
    turn: Turn, file: Attachment, found: Letter, received: date | None
) -> tuple[str, Attachment, Due]:
    if len(found.questions) > MOST_QUESTIONS:
        raise UserError(
            f"{file.name} 有 {len(found.questions)} 个编号段落，超过了 {MOST_QUESTIONS} 个的上限，"
            "不像一份反馈意见。",
            f"{file.name} has {len(found.questions)} numbered paragraphs, and a letter may "
            f"have {MOST_QUESTIONS}.",
        )
    due = _due(found, received, turn.lang)
    shown = show_day(due.day, turn.lang) if due.day else turn.t("未能确定", "unknown")
    deadline = turn.t(f"回复期限：{shown}\n{due.how}", f"Reply due: {shown}\n{due.how}")
    async with turn.replies.working():
        items, author = await reply_draft.prepare(turn, found.questions)
        parts = reply_draft.parts(turn, found.title or file.name, items, due.day, [deadline, author])
        data = await in_process(
            write_document, turn.t("反馈意见回复（草稿）", "Reply to the feedback (draft)"), parts
        )
    lines = [
        f"{number}. {shorten(item.question.text, 36)} → {turn.name_of(item.expert)}"
        for number, item in enumerate(items[:_LISTED], 1)
    ]
    if len(items) > _LISTED:
        lines.append(turn.t("其余见草稿。", "The rest are in the draft."))
    if found.gaps:
        gaps = turn.lang.join(found.gaps)
        lines.append(
            turn.t(
                f"⚠ 编号在 {gaps} 之前不连续，请对照原函核对有无遗漏。",
                f"⚠ A number is missing before {gaps}: check the letter.",
            )
        )
    head = turn.t(f"{file.name} 共 {len(items)} 个问题。", f"{file.name} has {len(items)} question(s).")
    draft = Attachment(turn.t("反馈回复草稿.docx", "reply-draft.docx"), data)
    return "\n\n".join([f"{head}\n{deadline}", "\n".join(lines), author]), draft, due


async def _answer(turn: Turn, file: Attachment, found: Letter, received: date | None) -> None:
    text, draft, due = await build(turn, file, found, received)
    issues = [
        findings.Proposal(
            kind=Kind.ISSUE,
            text=turn.t(f"反馈问题 {number}：", f"Feedback question {number}: ") + shorten(each.text, 200),
            due=due.day,
        )
        for number, each in enumerate(found.questions, 1)
    ]
    buttons = [
        findings.offer(
            turn,
            turn.t("各问题记入问题清单", "Add them to the issues"),
            issues,
            (await Record.open(turn)).project,
        )
    ]
    if due.day:
        buttons.append(
            await timetables.offer_deadline(turn, turn.t("提交反馈回复", "Reply to the feedback"), due.day)
        )
    turn.say(text, agent=AGENT, files=[draft], buttons=buttons, remember=True)
    turn.memory.question = turn.incoming.text
    await intake.keep_quietly(turn)


async def last_letter(turn: Turn) -> tuple[Attachment, Letter]:
    file = await intake.fetch(turn) if turn.files.at_hand else await turn.files.last(*SUFFIXES)
    if file is None:
        raise UserError(
            "请先发反馈意见（PDF、Word 或文本），或用这个命令回复它。",
            "Send the letter first (PDF, Word or text), or reply to it.",
        )
    found = await intake.parse(turn, file.name, read_letter, file.name, file.data)
    if not found.questions:
        raise UserError(
            f"{file.name} 里没有找到带编号的问题（一、（一）、1.、问题1）。",
            f"I found no numbered questions in {file.name}.",
        )
    return file, found


async def command(turn: Turn, args: str) -> None:
    received = _received(args, said_at(turn).date())
    if args and received is None:
        raise UserError(
            "没看懂收到的日期，请写成 /letter 2026年10月29日收到。",
            "I did not understand the date. Try /letter 2026-10-29",
        )
    await _answer(turn, *await last_letter(turn), received)


async def take(turn: Turn, task: Task) -> bool:
    """A letter that is handed over, or is to be split. A question about it is for the file's skill."""
    upload, said = intake.upload_at_hand(turn), time_words.folded(task.text)
    for phrase in reversed(timetables.dates_in(said)):
        said = said[: phrase.start] + said[phrase.end :]
    asked = bool(_WANTS_IT_SPLIT.search(said)) and len(said) <= 60
    if AGENT in turn.config.disabled or AGENT not in turn.roster.agents:
        return False
    if upload is None:
        earlier = await turn.files.earlier(*SUFFIXES) if asked else []
        if not earlier or not re.search("反馈|问询|(?i:feedback)", earlier[0].name):
            return False
    elif (
        intake.suffix_of(upload.name) not in SUFFIXES
        or intake.refusal(turn, upload)
        or (
            not asked
            and (
                re.search("[回答]复|(?i:reply)", upload.name) or not _ONLY_HANDS_IT_OVER.fullmatch(said[:60])
            )
        )
    ):
        return False
    try:
        file, found = await last_letter(turn)
    except UserError:
        return False  # the file's own skill reads it, or says why it cannot
    if not asked and not (found.title or found.term or "交易所" in file.name):
        return False  # customers give feedback too
    turn.routing.give_to(AGENT, turn.t("这是一份反馈意见", "this is a feedback letter"))
    await _answer(turn, file, found, _received(task.text, said_at(turn).date()))
    return True
