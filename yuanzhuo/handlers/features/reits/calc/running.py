"""Running a member's calculation, and keeping it open for their next message."""

from collections.abc import Sequence

from anyio import BrokenWorkerProcess
from pydantic import BaseModel, TypeAdapter

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.reits.catalogue import Answer, calculate
from yuanzhuo.domain_agents.reits.fields import Missing, Unsuited
from yuanzhuo.handlers.features.reits.calc.names import AGENT, LISTENER
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION, Valuation
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn

OPEN_SECONDS = 900
_MEMBERS_KEPT = 10
_WITH_CHARTS = frozenset({"dcf", "irr", "xirr"})
_SPEAKERS = {"distributable": "operations", "leverage": "operations", "eligibility": "filing"}


class Calculation(BaseModel):
    name: str
    typed: dict[str, str] = {}
    files: list[str] = []  # names among the chat's uploads
    at: float = 0


class Waiting(BaseModel):
    """Enough to tell, without reading storage, whether a message carries a calculation on."""

    name: str
    at: float
    stalled: bool = False  # it has no result yet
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


def _keep_open(turn: Turn, calculation: Calculation, error: UserError | None) -> None:
    turn.records.put(CALCULATIONS, _key(turn), calculation)
    waiting = Waiting(name=calculation.name, at=turn.now, stalled=isinstance(error, Missing))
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


async def _answer(turn: Turn, name: str, typed: dict[str, str], files: Sequence[Attachment]) -> Answer:
    if not files and name not in _WITH_CHARTS:
        return calculate(name, typed, (), turn.lang)
    try:
        async with turn.replies.working():
            return await in_process(calculate, name, typed, files, turn.lang, True)
    except (TimeoutError, MemoryError, BrokenWorkerProcess) as error:
        raise UserError(
            "这次计算没能完成：文件太大，或已损坏。",
            "The calculation did not finish: the file is too large, or corrupt.",
        ) from error


async def run(
    turn: Turn,
    name: str,
    typed: dict[str, str],
    files: Sequence[Attachment] = (),
    unused: Sequence[str] = (),
    *,
    continued: bool = False,
    file_was_guessed: bool = False,
) -> None:
    """A bad figure in a `continued` calculation leaves the earlier inputs as they were."""
    calculation = Calculation(name=name, typed=typed, files=[file.name for file in files], at=turn.now)
    agent, listed = speaker(turn, name), turn.lang.join(list(unused[:8]))
    warning = turn.t(
        f"⚠️ 没有用到：{listed}。如果需要，请写明它是哪一项。\n",
        f"⚠️ Not used: {listed}. If it matters, say which input it is.\n",
    ) * bool(unused)
    try:
        answer = await _answer(turn, name, typed, files)
    except UserError as error:
        if isinstance(error, Unsuited) and file_was_guessed:
            turn.say(error.text(turn.lang), agent=agent)
            await run(turn, name, typed, (), unused)
            return
        if continued and not isinstance(error, Missing):
            raise
        _keep_open(turn, calculation, error)
        invitation = turn.t("\n直接回复即可。", "\nJust reply with it.") * isinstance(error, Missing)
        turn.say(warning + error.text(turn.lang) + invitation, agent=agent)
        return
    _keep_open(turn, calculation, None)
    turn.say(warning + answer.text, agent=agent, files=answer.charts, remember=True)
    turn.routing.explain(
        turn.t(
            f"由计算器 {name} 算出，没有调用模型。", f"Worked out by the {name} calculator, with no model."
        )
    )
    if name == "dcf":
        ends = {key: answer.data[key] for key in ("value", "low", "high")}
        turn.records.put(VALUATION, LATEST, Valuation(**ends, unit=answer.data["unit"] or ""))
