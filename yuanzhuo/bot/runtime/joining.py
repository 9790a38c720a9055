"""Gathering a member's pieces into one question.

What gets silence never waits: it is remembered for a moment, and the member's next piece looks back
at it. Only an unfinished message that is about to be answered waits for more.
"""

import time
from collections.abc import Callable
from typing import NamedTuple, cast

from yuanzhuo.bot.runtime import pieces
from yuanzhuo.bot.runtime.backlog import Backlog, Entry
from yuanzhuo.core.messages import ChatKey, Incoming
from yuanzhuo.routing.decision import Decision

Judge = Callable[[Incoming], Decision | None]

_FRAGMENTS_KEPT = 3
_GENERATION_SECONDS = 60


class Request(NamedTuple):
    message: Incoming
    decision: Decision | None
    done: list[int]  # the inbox rows that it settles


class _Fragment(NamedTuple):
    message: Incoming
    on_topic: bool  # it holds words of our fields


class Joiner:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        # Each member's last silent messages, in two generations so that old ones go without a search.
        self._recent: dict[tuple[ChatKey, str], list[_Fragment]] = {}
        self._older = self._recent.copy()
        self._renewed_at = time.monotonic()

    async def request(self, message: Incoming, entry: Entry, backlog: Backlog, judge: Judge) -> Request:
        """`message` with its pieces if together they get an answer, or else alone."""
        decision = judge(message)
        request = Request(message, decision, [entry.seq])
        speaker = message.key, message.sender.id
        fragments = self._recent.pop(speaker, None) or self._older.pop(speaker, [])
        if (
            decision is None
            or not self._seconds
            or (decision.greeting and message.text and _speaks(decision))
        ):
            return request
        group = [message]
        if _speaks(decision) or decision.matched or any(each.on_topic for each in fragments):
            group, on_topic = self._with_earlier(message, fragments)
            if len(group) > 1 and (on_topic or decision.matched or _speaks(decision)):
                request = _if_answered(group, request.done, judge) or request
        if request.decision and _speaks(request.decision):
            if later := await self._later(group, entry, backlog):
                longer = _if_answered(group, [entry.seq, *(each.seq for each in later)], judge)
                backlog.remove(later if longer else ())
                return longer or request
        else:
            fragments.append(_Fragment(message, bool(decision.matched)))
            self._remember(speaker, fragments[-_FRAGMENTS_KEPT:])
        return request

    def _with_earlier(self, message: Incoming, fragments: list[_Fragment]) -> tuple[list[Incoming], bool]:
        group, on_topic = [message], False
        for fragment in reversed(fragments):
            if not pieces.belong_together([fragment.message, *group], self._seconds):
                break
            group.insert(0, fragment.message)
            on_topic |= fragment.on_topic
        return group, on_topic

    async def _later(self, group: list[Incoming], entry: Entry, backlog: Backlog) -> list[Entry]:
        """Extends `group`, and gives the entries that it took."""
        taken: list[Entry] = []
        while len(group) < pieces.MOST_PIECES and not pieces.is_whole(group[-1]):
            if len(group) > 1 and pieces.is_question(group[-1]):
                break
            found = await backlog.next_by_same_member(taken[-1] if taken else entry, self._seconds)
            if not found or not pieces.belong_together([*group, cast(Incoming, found.event)], self._seconds):
                break
            group.append(cast(Incoming, found.event))
            taken.append(found)
        return taken

    def _remember(self, speaker: tuple[ChatKey, str], fragments: list[_Fragment]) -> None:
        if (now := time.monotonic()) - self._renewed_at > _GENERATION_SECONDS:
            self._older, self._recent, self._renewed_at = self._recent, {}, now
        self._recent[speaker] = fragments


def _speaks(decision: Decision) -> bool:
    return decision.action != "silent"


def _if_answered(group: list[Incoming], done: list[int], judge: Judge) -> Request | None:
    whole = pieces.joined(group)
    decision = judge(whole)
    return Request(whole, decision, done) if decision and _speaks(decision) else None
