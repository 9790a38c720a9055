"""How a named fund's stored figures reach the calculators."""

import re
from datetime import date
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import fold
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS
from yuanzhuo.domain_agents.reits.fields import CODE, REPORT_PERIOD
from yuanzhuo.domain_agents.reits.funds.calculator_inputs import Held
from yuanzhuo.domain_agents.reits.funds.names import Ambiguous, Mention
from yuanzhuo.domain_agents.reits.funds.periods import Period, today
from yuanzhuo.domain_agents.reits.funds.stored_figures import CALCULATION, FIGURES
from yuanzhuo.domain_agents.reits.funds.wording import LONGEST, take_periods
from yuanzhuo.domain_agents.reits.sentences import requests
from yuanzhuo.domain_agents.reits.sentences.requests import Request
from yuanzhuo.domain_agents.reits.values import Values
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.storage.database import Database

_OF_FUNDS = ("yield", "pnav", "leverage", "distributable", "chart")
_TOPICS = re.compile("|".join([*_OF_FUNDS, *(CALCULATORS[name].topic for name in _OF_FUNDS)]))
_OTHER_TIME = re.compile(r"20\d\d ?[-/.年] ?\d\d? ?[-/.月] ?\d|= ?20\d\d")  # a day, or an input's value


class FundRequest(NamedTuple):
    request: Request
    is_held: bool  # so that no earlier file is to be looked for


async def held_for(database: Database, chat: str | None, name: str, values: Values) -> Held | None:
    """None unless the calculator is given a fund, as `code`."""
    given, label = (str(values.get(field.key, ("",))[0]) for field in (CODE, REPORT_PERIOD))
    if name not in _OF_FUNDS or not given:
        return None
    store = FundStore(database, chat)
    code = given if given.isdigit() else (await store.directory()).resolve(given).codes[0]
    holdings = await store.holdings([code], (*FIGURES, CALCULATION))
    if label and not label[0].isdigit():  # Q3: the latest that is held
        periods = [str(each) for each in holdings.periods(code) if str(each).endswith(label.upper())]
        label = periods[-1] if periods else label
    return Held(code, Period.parse(label) if label else None, holdings)


def _without(text: str, mentions: list[Mention]) -> str:
    for start, end, *_ in reversed(mentions):
        text = re.sub(r"(?:code|代码) ?[=:]? ?$", "", text[:start]) + " " + text[end:].removeprefix("的")
    return re.sub(r"\( *\)", "", text).strip()


def _read(text: str, is_command: bool, attached: str) -> Request | None:
    if not is_command:
        return next(requests.recognise(text, True, attached), None)
    if found := requests.named(text):
        return Request(found[0], requests.read(*found))
    return requests.guess(text, attached)


def _with_period(text: str, is_command: bool, attached: str, day: date) -> Request | None:
    """A period names a report only where the sentence brings no figures of its own for it."""
    rest, labels = take_periods(text, day) if not _OTHER_TIME.search(text) else (text, [])
    rest = re.sub("\0+的?(?:报告)?的?", " ", rest).strip()
    request = _read(rest, is_command, attached) if len(labels) == 1 else None
    if request and REPORT_PERIOD in request.calculator.fields and not requests.has_own_data(request):
        request.understood.values[REPORT_PERIOD.key] = (labels[0],)
        return request
    return _read(text, is_command, attached)


async def fund_request(turn: Turn, text: str, attached: str, is_command: bool) -> FundRequest | None:
    """A request that names a fund, read with the name taken out and given as `code`."""
    database, chat, plain = turn.database, turn.key.chat, normalise(text)
    if len(text) > LONGEST or not _TOPICS.search(plain):
        return None
    directory = await FundStore(database, chat).directory()
    if not (mentions := directory.mentions(plain)):
        return None
    typed = fold(text).lower()  # which keeps `，` apart from a thousands comma
    request = _with_period(
        _without(typed if len(typed) == len(plain) else plain, mentions),
        is_command,
        attached,
        today(turn.now),
    )
    if request is None or request.calculator.name not in _OF_FUNDS:
        return None
    values, codes = request.understood.values, set.intersection(*(set(each.codes) for each in mentions))
    if len(codes) != 1 and request.calculator.is_complete(values):
        return FundRequest(request, True)
    if len(codes) > 1:
        raise Ambiguous(
            plain[mentions[0].start : mentions[0].end], [directory[code] for code in sorted(codes)]
        )
    if not codes:
        raise UserError(
            "一次只能算一只基金。要比较几只，可以问：508056 和 508098 的分派率。",
            "A calculation is of one fund. To compare, ask: yield of 508056 and 508098.",
        )
    values[CODE.key] = (codes.pop(),)
    turn.topic.stop_listening("funds")  # `508098呢` now carries on this calculation
    held = await held_for(database, chat, request.calculator.name, values)
    assert held
    needs_report = request.calculator.name in ("yield", "distributable")
    return FundRequest(request, bool(held.report() if needs_report else held.market()[1]))
