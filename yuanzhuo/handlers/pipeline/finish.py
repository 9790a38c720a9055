"""Step 4: what a failure leaves of a turn, and what is noted about every one."""

import logging
from dataclasses import replace

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.experts.assessment import ASSESSMENTS
from yuanzhuo.handlers.turn.notes import Note, as_said, line_for
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.storage.outbox import Outgoing

log = logging.getLogger(__name__)

POPUP_CHARACTERS = 200
REFUSAL = "refusal"  # the tag of a pop-up that is no secret
_WITHHELD_KEPT = 20


def recover(failed: Turn, error: Exception) -> Turn:
    turn = _salvage(failed, error)
    _apologise(turn, error)
    return turn


def finish(turn: Turn, incoming: Incoming) -> None:
    """Makes the turn's changes ready to commit."""
    changes = turn.scope.changes
    _note_filter(turn)
    _note_message(turn)
    if incoming.timer is not None:
        changes.wake.setdefault((incoming.key.topic, incoming.timer), None)
    if turn.scope.chat.platform.uses_outbox:
        changes.outgoing = [
            Outgoing(reply, incoming.message_id, "popup" if reply.popup else "message")
            for reply in turn.replies.said
        ]


def _salvage(failed: Turn, error: Exception) -> Turn:
    """All that the turn staged is dropped, but for how it was judged and assessed, and what it cost."""
    turn = Turn(Scope(failed.scope.chat, failed.incoming, failed.lang), failed.meter)
    turn.memory.resume(failed.origin)
    turn.records.take_over(ASSESSMENTS, failed.records)
    turn.routing.adopt(failed.routing.decision)
    turn.routing.explain(failed.routing.explanation)
    if isinstance(error, ModelError):
        turn.memory.question = failed.memory.question
    return turn


def _apologise(turn: Turn, error: Exception) -> None:
    agent = turn.routing.decision.agent if turn.routing.decision else None
    is_message = turn.incoming.press is None and turn.incoming.timer is None
    if isinstance(error, UserError):
        text = error.text(turn.lang)
        if turn.incoming.press is not None and len(text) <= POPUP_CHARACTERS:
            turn.replies.popup(text, REFUSAL)
        else:
            turn.say(text, agent=agent)
    elif isinstance(error, ModelError):
        # A failed press leaves its own button unspent.
        again = is_message and error.failure is not Failure.FILTERED
        turn.report(error, agent=agent, buttons=[turn.replies.retry_button()] if again else [])
    else:
        log.error("A turn failed in chat %s", turn.key.chat, exc_info=error)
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
    topic, filtered = turn.scope.topic, turn.meter.filtered
    if filtered and (earlier := _resumed(turn)):
        topic.withheld = [*topic.withheld, earlier][-_WITHHELD_KEPT:]
    topic.filtered_in_a_row = topic.filtered_in_a_row + 1 if filtered else 0
    # Twice running suggests that the refused text is earlier talk, which would spoil every prompt.
    if topic.filtered_in_a_row >= 2:
        topic.memory_since = turn.now


def _note_message(turn: Turn) -> None:
    if not (turn.routing.decision or turn.routing.explanation):
        return
    text = turn.incoming.text if turn.memory.question is None else turn.memory.question
    message = replace(turn.incoming, text=text, sender=turn.origin.member)
    note = Note(turn.routing.decision, turn.routing.explanation, resumes=_resumed(turn))
    recalled = turn.memory.question is not None and not turn.meter.filtered
    turn.scope.changes.lines.insert(
        0, line_for(message, as_said(message), note, turn.now, in_prompts=recalled)
    )
