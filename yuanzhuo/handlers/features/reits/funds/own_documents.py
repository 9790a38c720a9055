"""A question that names a fund, and is no look-up, is never answered from another fund's report."""

from dataclasses import replace

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.reits.funds import wording
from yuanzhuo.domain_agents.reits.funds.names import Directory
from yuanzhuo.domain_agents.reits.funds.periods import today
from yuanzhuo.domain_agents.reits.funds.stored_figures import NAMES
from yuanzhuo.domain_agents.reits.funds.views.scope import HOW_TO_ADD, not_held
from yuanzhuo.handlers.experts import answers, assignment
from yuanzhuo.handlers.experts.assessment import allot, record
from yuanzhuo.handlers.features.files import intake
from yuanzhuo.handlers.features.reits.funds import answering, asking
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.storage import funds

_SHORT_QUESTION = 14  # characters after the name
_REPORTS_SEARCHED = 2
_OWN_PASSAGES = 2  # from each
_PASSAGES_SIFTED = 30


def _funds_meant(reading: wording.Reading, directory: Directory, text: str) -> list[str]:
    """普洛斯 may be the company. In full, with a figure, or opening a short question, it is the fund."""
    if not reading.mentions or any(len(mention.codes) > 1 for mention in reading.mentions):
        return []
    codes, first = list(dict.fromkeys(each.codes[0] for each in reading.mentions)), reading.mentions[0]
    in_full = any(code in text or directory[code].name.lower().removesuffix("reit") in text for code in codes)
    is_subject = first.start <= len("请问") and len(text) - first.end <= _SHORT_QUESTION
    return codes if in_full or is_subject or reading.question.measures else []


async def _passages(turn: Turn, subject: str, own: list[int], filings: set[int]) -> list[Hit]:
    """From the fund's latest reports, and from the rules and whatever else is nobody's filing."""
    hits = [
        hit
        for each in own[:_REPORTS_SEARCHED]
        for hit in await turn.library.search(subject, _OWN_PASSAGES, each)
    ]
    general = [
        hit for hit in await turn.library.search(subject, _PASSAGES_SIFTED) if hit.document not in filings
    ]
    return [*hits[:_OWN_PASSAGES], *general[:1], *hits[_OWN_PASSAGES:], *general[1:]][
        : answers.PASSAGES_FOR_MODEL
    ]


async def keep_to_the_fund(turn: Turn, task: Task) -> bool:
    text = normalise(task.text[: wording.LONGEST])
    if not asking.is_for_experts(turn, task) or intake.upload_at_hand(turn) or not Directory().mentions(text):
        return False
    store = FundStore(turn.database, turn.key.chat)
    reading = wording.read(task.text, await store.directory(), today(turn.now))
    question, codes = reading.question, _funds_meant(reading, await store.directory(), text)
    is_experts = turn.roster.agents[task.agent].kind == "expert"
    agent = task.agent if is_experts else answering.speaker(turn, question)
    filings = await funds.filed(turn.database, turn.key.chat, NAMES) if codes and agent else []
    periods = tuple(question.periods) or ("",)
    named = [each for each in filings if each.code in codes and each.period.endswith(periods)]
    named.sort(key=lambda each: "-" in each.period)  # notices come last
    latest = {each.code: each.document for each in reversed(named)}
    own = list(dict.fromkeys([*latest.values(), *(each.document for each in named)]))
    if not (codes and agent) or len(own) == len(filings) or await asking.is_in_another_file(turn, question):
        return False
    [allotment] = await allot(turn, [replace(task, agent=agent, chosen=True)])
    if allotment.forbidden and not task.chosen:
        return False  # declined in the usual way
    record(turn, allotment)
    if not is_experts:
        turn.routing.give_to(agent, turn.t("问的是一只基金", "the question is about a fund"))
    what = " ".join(question.periods)
    missing = Text(f" {what} 报告" if what else "报告", f"{what} report".lstrip())
    lacking = [code for code in codes if code not in latest]
    holdings = await store.holdings(lacking)
    lack = "\n".join(not_held(holdings, code, missing).of(turn.lang) for code in lacking)
    if not own and question.measures and not turn.models.available:
        turn.say(f"{lack}\n{HOW_TO_ADD.of(turn.lang)}", agent=agent)
        return True
    for name in question.funds:
        text = text.replace(name, " ")
    hits = await _passages(turn, text, own, {each.document for each in filings})
    await assignment.prefaced(turn, lack, answers.answer(turn, replace(task, agent=agent), hits))
    return True
