"""The member's next message: it supplies what was asked for, or changes a figure."""

import re

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, takes
from yuanzhuo.domain_agents.reits.readers.sources import kind_of
from yuanzhuo.domain_agents.reits.sentences import requests, sums
from yuanzhuo.domain_agents.reits.sentences.phrases import Understood
from yuanzhuo.handlers.features.reits.calc import running
from yuanzhuo.handlers.features.reits.calc.names import LISTENER
from yuanzhuo.handlers.features.reits.calc.running import OPEN_SECONDS, WAITING, Waiting
from yuanzhuo.handlers.turn.turn import Turn


def _read(incoming: Incoming, waiting: Waiting) -> Understood | None:
    calculator = requests.switched(CALCULATORS[waiting.name], incoming.text)
    if incoming.file and not (waiting.stalled and takes(waiting.name, incoming.file.name)):
        return None
    if incoming.file and not incoming.text.strip():
        return Understood()
    by_key = {each.key: each for each in calculator.fields}
    asked = [by_key[key] for key in waiting.asked if key in by_key]
    return requests.follow_up(calculator, incoming.text, asked, waiting.options)


def claims(incoming: Incoming, marker: str) -> bool:
    waiting = WAITING.validate_json(marker).get(incoming.sender.id)
    if waiting is None or incoming.sent_at - waiting.at > OPEN_SECONDS:
        return False
    quote = incoming.quote
    if (
        quote
        and (quote.file or not quote.from_panel)
        and not (quote.sender and quote.sender.id == incoming.sender.id)
    ):
        return False  # they have turned to a colleague
    try:
        return _read(incoming, waiting) is not None
    except UserError:
        # A mistyped input deserves its error; other talk with an equals sign does not.
        keys = "|".join(each.key for each in CALCULATORS[waiting.name].fields)
        return bool(re.match(rf"\s*(?:{keys}) ?=", incoming.text))


async def resume(turn: Turn) -> None:
    waiting = WAITING.validate_json(turn.topic.marker(LISTENER) or "{}").get(turn.sender.id)
    earlier = await running.open_calculation(turn)
    if waiting is None or earlier is None:
        turn.say(
            turn.t(
                "之前的计算已不在了，请重新发一次完整的请求。",
                "That calculation is gone. Please send the whole request again.",
            )
        )
        return
    understood = _read(turn.incoming, waiting) or Understood()
    calculator = requests.switched(CALCULATORS[earlier.name], turn.incoming.text)
    files = await running.files_of(turn, earlier)
    if turn.incoming.file and (file := await turn.files.attached()):
        files = [*(each for each in files if kind_of(each.name) != kind_of(file.name)), file]
    typed = sums.updated(earlier.typed, understood.values)
    if not waiting.stalled and calculator.name != "eligibility" and calculator.is_complete(understood.values):
        typed, files = understood.values, []  # a new case, which must not inherit the last one's growth
    turn.routing.hand_over(running.speaker(turn, earlier.name))
    turn.memory.question = turn.incoming.text
    await running.run(turn, calculator.name, typed, files, understood.unused, continued=True)
