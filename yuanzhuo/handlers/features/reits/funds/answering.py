"""Saying the answer to a question about funds, and keeping the question open for a follow-up."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.reits import arguments
from yuanzhuo.domain_agents.reits.calculators.market import CHART
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Time
from yuanzhuo.domain_agents.reits.funds.names import Ambiguous
from yuanzhuo.domain_agents.reits.funds.periods import Period, today
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.views.charts import trend_chart
from yuanzhuo.domain_agents.reits.funds.views.table import Table
from yuanzhuo.handlers.experts.assignment import assess_own_work
from yuanzhuo.handlers.features.reits.calc import running
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.turn import Turn

FUNDS = "funds"  # the name of the listener, and of the buttons' action

_OPEN_SECONDS = 600


class Open(BaseModel):
    """The last question in a topic."""

    member: str
    question: Question
    lacks_fund: bool = False  # a choice of funds was offered


def speaker(turn: Turn, question: Question) -> str | None:
    priced = question.view == "comparables" or any(
        MEASURES[key].time is Time.MARKET for key in question.measures
    )
    choices = ("pricing", "operations") if priced else ("operations", "pricing")
    return next((agent for agent in choices if agent in turn.router.enabled), None)


async def take_over(turn: Turn, question: Question, text: str) -> str | None:
    """Makes the turn its speaker's."""
    agent, routed = speaker(turn, question), turn.routing.decision
    if agent:
        if routed is None or (routed.action, routed.agent) != ("answer", agent):
            turn.routing.give_to(agent, turn.t("查询基金数据", "a look-up of funds' figures"))
        await assess_own_work(turn, agent, text)
    turn.memory.question = text
    return agent


def _keep_open(turn: Turn, question: Question, lacks_fund: bool = False) -> None:
    if "operations" in turn.roster.agents:
        marker = Open(member=turn.sender.id, question=question, lacks_fund=lacks_fund)
        turn.topic.stop_listening(FUNDS)  # the newest listener is asked first
        turn.topic.listen(FUNDS, marker.model_dump_json(exclude_defaults=True), _OPEN_SECONDS)


def _button(label: str, question: Question, **kind: Any) -> Button:
    return Button(label, FUNDS, question.model_dump(mode="json", exclude_defaults=True), **kind)


def offer_choice(turn: Turn, question: Question, doubt: Ambiguous) -> None:
    others = [name for name in question.funds if name != doubt.name]
    buttons = [
        _button(str(fund), question.model_copy(update={"funds": [*others, fund.code]}), group=FUNDS)
        for fund in doubt.choices
    ]
    turn.say(doubt.text(turn.lang), agent=speaker(turn, question), buttons=buttons)
    _keep_open(turn, question.model_copy(update={"funds": others}), lacks_fund=True)


async def files_for(question: Question, table: Table) -> list[Attachment]:
    files = []
    if question.view == "trend" and len({point.when for point in table.points}) > 1:
        files.append(await in_process(trend_chart, table.lang, table.title, table.points))
    if table.rows and question.excel:
        files.append(await in_process(table.workbook))
    return files


async def say_table(turn: Turn, question: Question, table: Table) -> None:
    files = await files_for(question, table)
    offers_excel = len(table.rows) > 1 and not question.excel
    as_excel = _button(turn.t("导出 Excel", "As Excel"), question.model_copy(update={"excel": True}))
    agent = speaker(turn, question)
    turn.say(table.text(), agent=agent, files=files, buttons=[as_excel] * offers_excel, remember=True)
    turn.routing.explain(
        turn.t("取自已存的基金数据，没有调用模型。", "Taken from the funds' stored figures, with no model.")
    )
    _keep_open(turn, question.model_copy(update={"periods": table.periods}))


def is_price_chart(question: Question) -> bool:
    """Daily prices are the chart calculator's."""
    about_prices = not question.measures or (
        "price" in question.measures and {*question.measures} <= {"price", "dividend"}
    )
    return (
        question.view == "trend"
        and about_prices
        and len(question.funds) == 1
        and not question.months
        and not question.excel
    )


async def respond(turn: Turn, store: FundStore, question: Question) -> None:
    try:
        if is_price_chart(question):
            typed = {"code": (await store.directory()).resolve(question.funds[0]).codes[0]}
            if periods := [
                Period.parse(label if label[0] == "2" else f"{today(turn.now).year}{label}")
                for label in question.periods
            ]:
                typed |= {"from": str(periods[0].previous.end), "to": str(periods[-1].end)}
            await running.run(turn, "chart", arguments.parse(CHART, typed))
        else:
            await say_table(turn, question, await store.answer(question, turn.lang))
    except Ambiguous as doubt:
        offer_choice(turn, question, doubt)


async def pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await respond(turn, FundStore(turn.database, turn.key.chat), Question.model_validate(data))
