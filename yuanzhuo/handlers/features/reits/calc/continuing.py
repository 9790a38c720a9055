"""The member's next message: it supplies what was asked for, or changes a figure."""

import re

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, takes
from yuanzhuo.domain_agents.reits.readers.sources import kind_of
from yuanzhuo.domain_agents.reits.sentences import follow_ups, requests
from yuanzhuo.domain_agents.reits.sentences.reading import Reading
from yuanzhuo.domain_agents.reits.values import UNREAD, Values
from yuanzhuo.handlers.experts import assignment
from yuanzhuo.handlers.features.reits.calc import running
from yuanzhuo.handlers.features.reits.calc.names import LISTENER
from yuanzhuo.handlers.features.reits.calc.running import OPEN_SECONDS, WAITING, Calculation, Waiting
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn


def _read(incoming: Incoming, waiting: Waiting, earlier: Values) -> Reading | None:
    calculator = requests.switched(CALCULATORS[waiting.name], incoming.text)
    lacks_input = waiting.stalled and not waiting.unsure  # no file settles words that were not understood
    if incoming.file and not (lacks_input and takes(waiting.name, incoming.file.name)):
        return None
    if incoming.file and not incoming.text.strip():
        return Reading()
    by_key = {each.key: each for each in calculator.fields}
    asked = [by_key[key] for key in waiting.asked if key in by_key]
    return requests.follow_up(calculator, incoming.text, asked, waiting.options, earlier)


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
    if waiting.unsure and follow_ups.confirms(incoming.text):
        return True
    try:
        return _read(incoming, waiting, {}) is not None
    except UserError:
        # A mistyped input deserves its error; other talk with an equals sign does not.
        keys = "|".join(each.key for each in CALCULATORS[waiting.name].fields)
        return bool(re.match(rf"\s*(?:{keys}) ?=", incoming.text))


def _say_it_is_gone(turn: Turn) -> None:
    turn.say(
        turn.t(
            "之前的计算已不在了，请重新发一次完整的请求。",
            "That calculation is gone. Please send the whole request again.",
        )
    )


def _left_out(turn: Turn, earlier: Calculation) -> str:
    words = turn.lang.join(f"“{each}”" for each in follow_ups.unread_words(earlier.values))
    but = turn.t(
        "（其中已读到的数仍然采用，见“输入”）", " (but for any figure of it that is among the inputs)"
    )
    but *= any(map(str.isdigit, words))
    return turn.t(f"没有计入：{words}{but}。\n", f"Left out: {words}{but}.\n")


async def confirm(turn: Turn, at: float | None = None) -> None:
    """`at` is when the button was offered, so that it confirms no later reading."""
    earlier = await running.open_calculation(turn)
    if earlier is None or UNREAD not in earlier.values or at not in (None, earlier.at):
        _say_it_is_gone(turn)
        return
    values = {key: items for key, items in earlier.values.items() if key != UNREAD}
    files = await running.files_of(turn, earlier)
    await running.run(turn, earlier.name, values, files, preface=_left_out(turn, earlier))


async def resume(turn: Turn) -> None:
    waiting = WAITING.validate_json(turn.topic.marker(LISTENER) or "{}").get(turn.sender.id)
    earlier, text = await running.open_calculation(turn), turn.incoming.text
    if waiting is None or earlier is None:
        _say_it_is_gone(turn)
        return
    agent = running.speaker(turn, earlier.name)
    turn.routing.hand_over(agent)
    turn.memory.question = text
    if waiting.unsure and follow_ups.confirms(text):
        await confirm(turn)
        return
    reading = _read(turn.incoming, waiting, earlier.values) or Reading()
    if agent and turn.models.use_tools and not reading.is_settled:
        await assignment.perform(turn, Task(agent, text))
        return
    calculator = requests.switched(CALCULATORS[earlier.name], text)
    files = await running.files_of(turn, earlier)
    if turn.incoming.file and (file := await turn.files.attached()):
        files = [*(each for each in files if kind_of(each.name) != kind_of(file.name)), file]
    values, preface = follow_ups.updated(earlier.values, reading.values), ""
    if (waiting.unsure or not waiting.stalled) and follow_ups.is_new_case(calculator, reading.values):
        values, files = reading.values, []  # which must not inherit the last one's growth
    elif UNREAD in earlier.values and not follow_ups.corrects(calculator, earlier.values, reading.values):
        if earlier.had_result:
            preface = _left_out(turn, earlier)  # a what-if that the member has let drop
        else:
            values[UNREAD] = earlier.values[UNREAD] + values.get(UNREAD, ())
    had_result = earlier.had_result or not waiting.stalled
    await running.run(
        turn, calculator.name, values, files, preface=preface, continued=True, had_result=had_result
    )
