"""Beginning a calculation, from /calc or from a plain request."""

import re
from contextlib import suppress

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, as_read, takes
from yuanzhuo.domain_agents.reits.fields import CODE
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.readers import sources
from yuanzhuo.domain_agents.reits.sentences import records, requests
from yuanzhuo.domain_agents.reits.sentences.requests import Request
from yuanzhuo.domain_agents.reits.values import UNREAD, Values
from yuanzhuo.handlers.experts.assignment import assess_own_work
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.features.files.intake import keep_quietly, upload_at_hand
from yuanzhuo.handlers.features.reits.calc import running
from yuanzhuo.handlers.features.reits.funds.calculating import FundRequest, fund_request
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_PRICES_AND_DIVIDENDS = re.compile(
    r"(?:价|走势|price).{0,20}(?:分[红派]|dividend)|分[红派].{0,20}价|总回报|total return"
)
_BARE_VALUATION = re.compile(
    r"(?:请|麻烦|帮我们?)*(?P<record>(?:[用按拿]|按照|根据)(?:项目)?记录[里中]?(?:的(?:数[据字]?|假设|参数))?,?)?"
    r"(?:帮我们?)?(?:重新|再)?(?:[测计]?算|做|跑)一?[下个遍]? ?(?:dcf ?(?:估值)?|估值)[吧\W]*"
)
_ANOTHER_VIEW = re.compile("敏感性|sensitivit")
_FROM_THE_RECORD = frozenset({"dcf", "eligibility"})
_SAME_INPUTS = frozenset({"dcf", "irr"})


def _menu(turn: Turn) -> str:
    lines = [
        f"{each.title.of(turn.lang)}\n/calc {each.name} {each.example.of(turn.lang)}"
        for each in CALCULATORS.values()
    ]
    hint = turn.t(
        "也可以直接说“帮我算一下…”，或发一张表、一份季报并写上要算什么。缺什么我会问。",
        "You can also ask in plain words, or send a table or a report with a caption. "
        "I ask for what is missing.",
    )
    return "\n\n".join([*lines, hint])


async def _earlier_file(turn: Turn, request: Request) -> Attachment | None:
    name = request.calculator.name
    # A yield is read from a report; a table only lends it a price.
    kinds = [sources.REPORT] if name == "yield" else [sources.TABLE, sources.REPORT]
    endings = [ending for kind in kinds for ending in sources.SUFFIXES[kind] if takes(name, f"a{ending}")]
    return await turn.files.last(*endings)


async def _with_both_tables(turn: Turn, files: list[Attachment]) -> list[Attachment]:
    """Prices and dividends often come as two tables."""
    suffixes = tuple(sources.SUFFIXES[sources.TABLE])
    earlier = reversed(await turn.files.earlier(*suffixes, count=2))
    return [*(each for each in earlier if each.name not in {file.name for file in files}), *files][-2:]


def _is_of_the_same_flows(
    request: Request, text: str, file: Attachment | None, earlier: running.Calculation
) -> bool:
    names = {request.calculator.name, earlier.name}
    turns = names == _SAME_INPUTS or (names == {"dcf"} and bool(_ANOTHER_VIEW.search(normalise(text))))
    return turns and not requests.has_own_data(request) and (not file or file.name in earlier.files)


async def with_record(turn: Turn, request: Request, has_file: bool = False) -> tuple[Values, str]:
    """The inputs, filled from the deal's record, and a line that says which entries gave what."""
    calculator, entries = (
        request.calculator,
        [(each.number, each.text) for each in await findings.known(turn)],
    )
    values, taken = records.from_record(calculator, request.understood, entries, has_file)
    listed = [
        f"#{number} {as_read(calculator, each, turn.lang)}".strip() for number, each in sorted(taken.items())
    ]
    preface = turn.t(
        f"取自项目记录：{'；'.join(listed)}\n", f"From the deal record: {'; '.join(listed)}\n"
    ) * bool(taken)
    unused = turn.lang.join(f"#{n} {text}" for n, text in entries if _is_half_read(calculator, text, values))
    return values, preface + turn.t(
        f"⚠ 没有完全读懂，所以没有用上：{unused}。需要的话请直接给出这个数。\n",
        f"⚠ Not fully understood, and so not used: {unused}. Give the figure here if it should count.\n",
    ) * bool(unused)


def _is_half_read(calculator: Calculator, entry: str, values: Values) -> bool:
    """It names an input that the calculation will now do without."""
    with suppress(UserError):
        reading = requests.read(calculator, entry)
        lacking = reading.values.keys() - values.keys() - {UNREAD}
        return bool(reading.labelled and not reading.is_whole and lacking and not calculator.weighs_doubts)
    return False


async def _begin(
    turn: Turn, request: Request, file: Attachment | None, text: str, is_held: bool = False
) -> None:
    name, typed, files = request.calculator.name, request.understood.values, [file] if file else []
    earlier, preface = await running.open_calculation(turn), ""
    if is_held:
        pass  # the named fund's stored figures stand in for earlier files
    elif name == "chart" and earlier and earlier.name == name:
        files = await _with_both_tables(turn, files)
        typed = {key: value for key, value in earlier.values.items() if key == CODE.key} | typed
    elif name == "chart" and _PRICES_AND_DIVIDENDS.search(normalise(text)):
        files = await _with_both_tables(turn, files)
    elif earlier and not upload_at_hand(turn) and _is_of_the_same_flows(request, text, file, earlier):
        typed, files = earlier.values | typed, await running.files_of(turn, earlier)
    elif name in _FROM_THE_RECORD:
        typed, preface = await with_record(turn, request, bool(files))
    if agent := running.speaker(turn, name):
        routed = turn.routing.decision
        if routed is None or (routed.action, routed.agent) != ("answer", agent):
            turn.routing.give_to(agent, turn.t(f"计算请求（{name}）", f"a request to calculate ({name})"))
        await assess_own_work(turn, agent, text)
    await running.run(turn, name, typed, files, preface=preface, file_was_guessed=not upload_at_hand(turn))
    await keep_quietly(turn)


async def _begin_for_fund(turn: Turn, named: FundRequest, text: str) -> None:
    request, file = named.request, await turn.files.attached()
    if not (file or named.is_held or requests.has_own_data(request)) and requests.may_use_earlier_file(
        request, text
    ):
        file = await _earlier_file(turn, request)
    await _begin(turn, request, file, text, named.is_held)


async def from_command(turn: Turn, args: str) -> None:
    upload = upload_at_hand(turn)
    if named := await fund_request(turn, args, upload.name if upload else "", is_command=True):
        turn.memory.question = turn.incoming.text
        await _begin_for_fund(turn, named, turn.incoming.text)
        return
    if found := requests.named(args):
        calculator = requests.redirected(*found)
        request = Request(calculator, requests.read(calculator, found[1]))
    elif guessed := requests.guess(args, upload.name if upload else ""):
        request = guessed
    elif args and args.lower() not in ("help", "list", "帮助"):
        names = " ".join(CALCULATORS)
        raise UserError(
            f"没看出要算什么。可以算：{names}。发 /calc 看例子。",
            f"I cannot tell what to work out. I have: {names}. /calc shows examples.",
        )
    else:
        turn.say(_menu(turn))
        return
    file = await turn.files.attached()
    if not file and not requests.has_own_data(request) and requests.may_use_earlier_file(request, args):
        file = await _earlier_file(turn, request)
    turn.memory.question = turn.incoming.text
    await _begin(turn, request, file, turn.incoming.text)


async def _value_from_record(turn: Turn, text: str, *, was_told_to: bool) -> bool:
    """For an order with no figures. Unless it names the record, an empty record leaves it to the expert."""
    request = Request(CALCULATORS["dcf"], requests.read(CALCULATORS["dcf"], ""))
    if not (was_told_to or (await with_record(turn, request))[0]):
        return False
    await _begin(turn, request, None, text)
    return True


async def from_plain_words(turn: Turn, task: Task) -> bool:
    profile = turn.roster.agents[task.agent]
    called_by_name = task.chosen and (
        profile.kind == "coordinator" or (profile.kind == "skill" and profile.commands)
    )
    if profile.kind == "room" or called_by_name:  # a story or a negotiation is full of figures
        return False
    upload = upload_at_hand(turn)
    addressed = turn.incoming.addressed or task.text != turn.incoming.text  # the question inside /ask
    named = await fund_request(turn, task.text, upload.name if upload else "", is_command=False)
    if named and running.speaker(turn, named.request.calculator.name):
        if turn.models.use_tools and not named.request.understood.is_settled:
            return False
        await _begin_for_fund(turn, named, task.text)
        return True
    bare = (
        None
        if upload or not running.speaker(turn, "dcf")
        else _BARE_VALUATION.fullmatch(normalise(task.text))
    )
    if bare and bare["record"]:
        return await _value_from_record(turn, task.text, was_told_to=True)
    for request in requests.recognise(task.text, addressed, upload.name if upload else ""):
        name = request.calculator.name
        agent = running.speaker(turn, name)
        file = await turn.files.attached() if upload and request.uses_file else None
        if request.uses_file and not file:
            file = await _earlier_file(turn, request)
        if agent is None or (request.uses_file and not file):
            continue
        if turn.models.use_tools and not request.understood.is_settled:
            return False  # the expert's model reads it, and calls the calculator
        await _begin(turn, request, file, task.text)
        return True
    return bool(bare) and await _value_from_record(turn, task.text, was_told_to=False)
