"""A question that names a fund, and is no look-up, is never answered from another fund's report."""

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.filing import MONTHLY, REPORT
from yuanzhuo.domain_agents.reits.funds.names import Directory
from yuanzhuo.domain_agents.reits.funds.periods import MONTH
from yuanzhuo.domain_agents.reits.funds.views.scope import HOW_TO_ADD, not_held
from yuanzhuo.handlers.experts import answers
from yuanzhuo.handlers.features.files import intake
from yuanzhuo.handlers.features.reits.funds import answering, asking
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_REPORTS_SEARCHED = 3


async def keep_to_the_fund(turn: Turn, task: Task) -> bool:
    text = normalise(task.text[: wording.LONGEST])
    if not asking.is_for_experts(turn, task) or intake.upload_at_hand(turn) or not Directory().mentions(text):
        return False
    store = FundStore(turn.database, turn.key.chat)
    reading = wording.read(task.text, await store.directory(), answering.today(turn.now))
    codes = {code for mention in reading.mentions for code in mention.codes}
    if len(codes) != 1:
        return False
    [code], question = codes, reading.question
    holdings = await store.holdings([code], (REPORT, MONTHLY))
    periods = [
        each
        for each in holdings.periods(code)
        if not question.periods or str(each).endswith(tuple(question.periods))
    ]
    # 普洛斯 alone may be the company. Its code, its whole name or one of its figures is the fund.
    is_the_fund = (
        question.measures
        or code in text
        or holdings.directory[code].name.lower().removesuffix("reit") in text
    )
    agent = (
        task.agent if turn.roster.agents[task.agent].kind == "expert" else answering.speaker(turn, question)
    )
    if not is_the_fund or agent is None:
        return False
    if not periods:
        if await asking.is_in_another_file(turn, question) or not await store.holds_reports():
            return False
        what = " ".join(question.periods)
        said = not_held(holdings, code, Text(f" {what} 报告" if what else "报告", f"{what} report".lstrip()))
        turn.say(
            f"{said.of(turn.lang)}\n{HOW_TO_ADD.of(turn.lang)}",
            agent=await answering.take_over(turn, question, task.text),
        )
        return True
    filings = (
        holdings.filing(code, period)
        for period in sorted(periods, key=lambda each: (each.months > MONTH, each))[::-1][:_REPORTS_SEARCHED]
    )
    subject = " ".join(reading.unread) + " " + task.text
    for each in question.funds:
        subject = normalise(subject).replace(each, " ")
    hits = [
        hit
        for held in filings
        if held
        for hit in await turn.library.search(subject, answers.PASSAGES_SHOWN, held[1].document)
    ]
    if agent != task.agent:
        await answering.take_over(turn, question, task.text)
    await answers.answer(turn, Task(agent, task.text), hits[: answers.PASSAGES_FOR_MODEL])
    return True
