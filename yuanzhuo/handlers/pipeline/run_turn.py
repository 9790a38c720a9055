"""One turn from start to end: running it, what a failure leaves of it, and what is noted about it."""

import logging
from dataclasses import replace

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.experts.assessment import ASSESSMENTS
from yuanzhuo.handlers.pipeline.dispatch import dispatch, retry_button
from yuanzhuo.handlers.pipeline.route import language_of
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.memory import Note, as_said, line_for
from yuanzhuo.handlers.turn.meter import Meter
from yuanzhuo.handlers.turn.state import Activity
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.routing.decision import Decision
from yuanzhuo.storage.database import StorageUnavailableError
from yuanzhuo.storage.outbox import Outgoing

log = logging.getLogger(__name__)

POPUP_CHARACTERS = 200
_WITHHELD_KEPT = 20


async def take_turn(chat: Chat, incoming: Incoming, decision: Decision | None) -> Turn:
    """The finished turn, with its `changes` ready to commit."""
    turn = Turn(chat, incoming, language_of(chat, incoming), Meter(chat, incoming))
    setup = chat.setup
    before = chat.activity.model_dump_json(include={"topics"})
    try:
        await dispatch(turn, decision)
    except StorageUnavailableError:
        raise
    except Exception as error:
        chat.setup, chat.activity.topics = setup, Activity.model_validate_json(before).topics
        turn = _salvage(turn, error)
        _apologise(turn, error)
    _note_filter(turn)
    _note_message(turn)
    if incoming.timer is not None:
        turn.changes.wake.setdefault((incoming.key.topic, incoming.timer), None)
    if not chat.platform.local:
        turn.changes.outgoing = [
            Outgoing(reply, incoming.message_id, "popup" if reply.popup else "message")
            for reply in turn.replies
        ]
    return turn


def _salvage(failed: Turn, error: Exception) -> Turn:
    """All that the turn staged is dropped, but for how it was judged and assessed, and what it cost."""
    turn = Turn(failed.chat, failed.incoming, failed.lang, failed.meter)
    turn.resume(failed.origin)
    turn.records.take_over(ASSESSMENTS, failed.records)
    turn.decision, turn.explanation = failed.decision, failed.explanation
    if isinstance(error, ModelError):
        turn.question = failed.question
    return turn


def _apologise(turn: Turn, error: Exception) -> None:
    agent = turn.decision.agent if turn.decision else None
    is_message = turn.incoming.press is None and turn.incoming.timer is None
    if isinstance(error, UserError):
        text = error.text(turn.lang)
        if turn.incoming.press is not None and len(text) <= POPUP_CHARACTERS:
            turn.popup(text)
        else:
            turn.say(text, agent=agent)
    elif isinstance(error, ModelError):
        # A failed press leaves its own button unspent.
        again = is_message and error.failure is not Failure.FILTERED
        turn.report(error, agent=agent, buttons=[retry_button(turn)] if again else [])
    else:
        log.error("A turn failed in chat %s", turn.chat.id, exc_info=error)
        turn.say(
            turn.t(
                "处理时出错了，没有改动任何内容。详情已记入日志。",
                "Something went wrong; nothing was changed. See the log.",
            )
        )


def _resumed(turn: Turn) -> str:
    return "" if turn.origin.message_id == turn.incoming.message_id else turn.origin.message_id


def _note_filter(turn: Turn) -> None:
    if not turn.meter.calls:
        return
    topic, filtered = turn.chat.topic(turn.incoming), turn.meter.filtered
    if filtered and (earlier := _resumed(turn)):
        topic.withheld = [*topic.withheld, earlier][-_WITHHELD_KEPT:]
    topic.filtered_in_a_row = topic.filtered_in_a_row + 1 if filtered else 0
    # Twice running suggests that the refused text is earlier talk, which would spoil every prompt.
    if topic.filtered_in_a_row >= 2:
        topic.memory_since = turn.now


def _note_message(turn: Turn) -> None:
    if not (turn.decision or turn.explanation):
        return
    text = turn.incoming.text if turn.question is None else turn.question
    message = replace(turn.incoming, text=text, sender=turn.origin.member)
    note = Note(turn.decision, turn.explanation, resumes=_resumed(turn))
    recalled = turn.question is not None and not turn.meter.filtered
    turn.changes.lines.insert(0, line_for(message, as_said(message), note, turn.now, in_prompts=recalled))
