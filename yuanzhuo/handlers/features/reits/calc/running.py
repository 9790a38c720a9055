"""Running a member's calculation, and keeping it open for their next message."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from anyio import BrokenWorkerProcess
from pydantic import BaseModel, TypeAdapter, model_validator

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.reits.arguments import from_first_release
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, Answer, calculate
from yuanzhuo.domain_agents.reits.fields import Missing, Unread, Unsuited
from yuanzhuo.domain_agents.reits.funds.calculator_inputs import Held
from yuanzhuo.domain_agents.reits.values import UNREAD, Values
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.features.reits.calc.names import AGENT, CONFIRM, EXPORT, LISTENER
from yuanzhuo.handlers.features.reits.funds.calculating import held_for
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION, Valuation
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

OPEN_SECONDS = 900
_MEMBERS_KEPT = 10
_WITH_CHARTS = frozenset({"dcf", "irr", "xirr", "chart"})
_SPEAKERS = {"distributable": "operations", "leverage": "operations", "eligibility": "filing"}


class Calculation(BaseModel):
    name: str
    values: Values = {}
    typed: dict[str, str] = {}  # the inputs as text, in records of the first release only
    files: list[str] = []  # names among the chat's uploads
    at: float = 0
    had_result: bool = False  # it carries on one that had a result

    @model_validator(mode="after")
    def _upgrade(self) -> "Calculation":
        if self.typed:
            self.values, self.typed = from_first_release(CALCULATORS[self.name], self.typed), {}
        return self


class Waiting(BaseModel):
    """Enough to tell, without reading storage, whether a message carries a calculation on."""

    name: str
    at: float
    stalled: bool = False  # it has no result yet
    unsure: bool = False  # it waits for what was read to be confirmed or corrected
    asked: list[str] = []
    options: list[str] = []


CALCULATIONS = Shelf("calculation", Calculation, quotes_messages=True)
WAITING = TypeAdapter(dict[str, Waiting])  # by member


def _key(turn: Turn) -> str:
    return f"{turn.key.topic}:{turn.sender.id}"


def speaker(turn: Turn, name: str) -> str | None:
    choices = (_SPEAKERS.get(name, AGENT), AGENT)
    return next((a for a in choices if a in turn.roster.agents and a not in turn.config.disabled), None)


async def open_calculation(turn: Turn) -> Calculation | None:
    found = await turn.records.get(CALCULATIONS, _key(turn))
    return found if found and turn.now - found.at < OPEN_SECONDS else None


async def files_of(turn: Turn, calculation: Calculation) -> list[Attachment]:
    stored = [file for name in calculation.files for file in await turn.files.earlier(name.lower())]
    return [file for file in stored if file.name in calculation.files]


def keep_open(turn: Turn, calculation: Calculation, error: UserError | None) -> None:
    turn.records.put(CALCULATIONS, _key(turn), calculation)
    waiting = Waiting(
        name=calculation.name,
        at=turn.now,
        stalled=isinstance(error, Missing),
        unsure=isinstance(error, Unread),
    )
    if isinstance(error, Missing):
        waiting.asked, waiting.options = [each.key for each in error.fields], [o[:80] for o in error.options]
    others = [
        (member, each)
        for member, each in WAITING.validate_json(turn.topic.marker(LISTENER) or "{}").items()
        if member != turn.sender.id and turn.now - each.at < OPEN_SECONDS
    ]
    if AGENT in turn.roster.agents:
        everyone = dict([*others, (turn.sender.id, waiting)][-_MEMBERS_KEPT:])
        turn.topic.listen(LISTENER, WAITING.dump_json(everyone, exclude_defaults=True).decode(), OPEN_SECONDS)


async def compute(
    name: str,
    values: Mapping[str, Any],
    files: Sequence[Attachment],
    lang: Lang,
    draw: bool = True,
    held: Held | None = None,
) -> Answer:
    if not files and (UNREAD in values or not (draw and name in _WITH_CHARTS)):
        return calculate(name, values, (), lang, held=held)
    try:
        return await in_process(calculate, name, values, files, lang, draw, held)
    except (TimeoutError, MemoryError, BrokenWorkerProcess) as error:
        raise UserError(
            "这次计算没能完成：文件太大，或已损坏。",
            "The calculation did not finish: the file is too large, or corrupt.",
        ) from error


async def keep_result(turn: Turn, calculation: Calculation, answer: Answer) -> list[Button]:
    """For follow-ups, the negotiation sandbox and the deal's memo. Gives the buttons to go under it."""
    keep_open(turn, calculation, None)
    if calculation.name == "dcf":
        ends = {key: answer.data[key] for key in ("value", "low", "high")}
        turn.records.put(VALUATION, LATEST, Valuation(**ends, unit=answer.data["unit"] or ""))
    title, headline = CALCULATORS[calculation.name].title.of(turn.lang), answer.text.split("\n\n")[0]
    buttons = list(await findings.keep(turn, calculation.name, title, headline, answer.text))
    if calculation.name == "dcf" and "rate" in answer.data:
        kept = calculation.model_dump(mode="json")
        buttons.append(Button(turn.t("导出 Excel", "Export to Excel"), EXPORT, kept, once=False))
    return buttons


def with_way_to_confirm(error: Unread, lang: Lang) -> str:
    """It goes in the first paragraph, so that an eligibility check still ends in its issues."""
    first, gap, rest = error.text(lang).partition("\n\n")
    way = lang.pick(
        "如果这些话不影响结果，回复“确认”；否则请换个说法，直接给出它改变的那个数或那项情况。",
        'If those words change nothing, reply "confirm". Otherwise give the figure or fact that they change.',
    )
    return f"{first}\n{way}{gap}{rest}"


def _ask(turn: Turn, calculation: Calculation, error: UserError, preface: str) -> None:
    keep_open(turn, calculation, error)
    text, buttons = error.text(turn.lang), []
    if isinstance(error, Unread):
        text = with_way_to_confirm(error, turn.lang)
        buttons = [
            Button(
                turn.t("确认，按已读到的算", "Confirm what was read"),
                CONFIRM,
                {"at": turn.now},
                only_for=turn.sender.id,
            )
        ]
    elif isinstance(error, Missing):
        text += turn.t("\n直接回复即可。", "\nJust reply with it.")
    turn.say(preface + text, agent=speaker(turn, calculation.name), buttons=buttons)


async def run(
    turn: Turn,
    name: str,
    values: Values,
    files: Sequence[Attachment] = (),
    *,
    preface: str = "",
    continued: bool = False,
    had_result: bool = False,
    file_was_guessed: bool = False,
) -> None:
    """A bad figure in a `continued` calculation leaves the earlier inputs as they were."""
    calculation = Calculation(
        name=name, values=values, files=[file.name for file in files], at=turn.now, had_result=had_result
    )
    agent = speaker(turn, name)
    try:
        async with turn.replies.working():
            held = await held_for(turn.database, turn.key.chat, name, values)
            answer = await compute(name, values, files, turn.lang, held=held)
    except UserError as error:
        if isinstance(error, Unsuited) and file_was_guessed:
            turn.say(error.text(turn.lang), agent=agent)
            await run(turn, name, values)
        elif continued and not isinstance(error, Missing):
            raise
        else:
            _ask(turn, calculation, error, preface)
        return
    buttons = await keep_result(turn, calculation, answer)
    turn.say(preface + answer.text, agent=agent, files=answer.charts, buttons=buttons, remember=True)
    turn.routing.explain(
        turn.t(
            f"由计算器 {name} 算出，没有调用模型。", f"Worked out by the {name} calculator, with no model."
        )
    )


async def export(turn: Turn, calculation: Calculation) -> None:
    files = await files_of(turn, calculation)
    if len(files) < len(calculation.files):
        raise UserError("那张表已不在了，请重新发一次。", "That table is gone. Please send it again.")
    work = partial(calculate, calculation.name, calculation.values, files, turn.lang, export=True)
    answer = await in_process(work)
    turn.say(
        turn.t("改“假设”页里的数，估值会跟着重算。", "Change an assumption, and the value follows."),
        agent=speaker(turn, calculation.name),
        files=filter(None, [answer.workbook]),
    )
