"""People type one question as several messages. This gathers the pieces that belong together.

What gets silence never waits: it is remembered for a moment, and the member's next piece looks back
at it. Only an unfinished message that is about to be answered waits for more.
"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from yuanzhuo.bot.runtime.backlog import Backlog, Entry
from yuanzhuo.bot.runtime.gathering import APART_SECONDS, commented, gathered
from yuanzhuo.core.messages import ChatKey, Incoming
from yuanzhuo.routing.decision import Decision

Judge = Callable[[Incoming], Decision | None]

_FRAGMENTS_KEPT = 3
_GENERATION_SECONDS = 60
# In private a forward that came just too late would get an answer of its own.
_FORWARD_SECONDS = 0.3
MOST_PIECES = 6
_LONG_CHINESE, _LONG_ENGLISH = 24, 10  # characters, words
_SHORTEST_QUESTION = 5
_ENDING = re.compile(r"(?:[?？!！。]|\.|[吗嗎呢]|(?<![什怎这那多要這])[么麼])\W{0,8}$")
_ASKS = re.compile(
    r"怎[么麼样樣]|如何|什[么麼]|哪|多[少久大长長]|是否|能否|啥|咋|(.)[不没沒]\1|\b(?:what|how|why|when|which|who)\b",
    re.IGNORECASE,
)
_CONTINUES = (*",，、:：…", "..", "。。")


class Request(NamedTuple):
    message: Incoming
    decision: Decision | None
    done: list[int]  # the inbox rows that it settles
    earlier: tuple[str, ...] = ()  # the ids of its pieces before the last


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
            or not (self._seconds and backlog.channel.can.pieces)
            or (decision.greeting and message.text and _speaks(decision))
        ):
            return request
        group = [message]
        if _speaks(decision) or decision.matched or any(each.on_topic for each in fragments):
            group, on_topic = self._with_earlier(message, fragments)
            if len(group) > 1 and (on_topic or decision.matched or _speaks(decision)):
                request = _if_answered(group, request.done, judge) or request
        if request.decision and _speaks(request.decision):
            if backlog.channel.can.unaddressed or message.private:
                return await self._completed(request, group, entry, backlog, judge)
        else:
            fragments.append(_Fragment(message, bool(decision.matched)))
            self._remember(speaker, fragments[-_FRAGMENTS_KEPT:])
        return request

    async def _completed(
        self, request: Request, group: list[Incoming], entry: Entry, backlog: Backlog, judge: Judge
    ) -> Request:
        """A question with the pieces that follow it, or with the forward that it comments on."""
        message, longer = request.message, None
        if later := await self._later(group, entry, backlog):
            longer = _if_answered(group, [entry.seq, *(each.seq for each in later)], judge)
        elif not (stands_alone(message) or message.quote):
            found = await backlog.next_by_same_member(
                entry, APART_SECONDS, _FORWARD_SECONDS * message.private
            )
            if found and isinstance(found.event, Incoming) and found.event.forwarded_from:
                forward, rest = await gathered(found.event, found, backlog)
                later = [found, *rest]
                longer = request._replace(
                    message=commented(message, forward), done=[entry.seq, *(each.seq for each in later)]
                )
        backlog.remove(later if longer else ())
        return longer or request

    def forget(self, chat: str, message_id: str) -> None:
        for (key, _), fragments in (self._older | self._recent).items():
            if key.chat == chat:
                fragments[:] = [each for each in fragments if each.message.message_id != message_id]

    def _with_earlier(self, message: Incoming, fragments: list[_Fragment]) -> tuple[list[Incoming], bool]:
        group, on_topic = [message], False
        for fragment in reversed(fragments):
            if not belong_together([fragment.message, *group], self._seconds):
                break
            group.insert(0, fragment.message)
            on_topic |= fragment.on_topic
        return group, on_topic

    async def _later(self, group: list[Incoming], entry: Entry, backlog: Backlog) -> list[Entry]:
        """Extends `group`, and gives the entries that it took."""
        taken: list[Entry] = []
        while len(group) < MOST_PIECES and not is_whole(group[-1]):
            if len(group) > 1 and is_question(group[-1]):
                break
            found = await backlog.next_by_same_member(
                taken[-1] if taken else entry, self._seconds, self._seconds
            )
            if not found or not belong_together([*group, cast(Incoming, found.event)], self._seconds):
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
    whole = joined(group)
    decision = judge(whole)
    earlier = tuple(piece.message_id for piece in group[:-1])
    return Request(whole, decision, done, earlier) if decision and _speaks(decision) else None


def stands_alone(message: Incoming) -> bool:
    """Never part of a sentence: a press, a timer, a file, a forward or a command."""
    return bool(
        message.press is not None
        or message.timer is not None
        or message.file
        or message.forwarded_from
        or message.command
    )


def is_whole(message: Incoming) -> bool:
    text = message.text
    if stands_alone(message) or len(text) > 200:
        return True
    if text.endswith(_CONTINUES):
        return False
    long = len(text.split()) >= _LONG_ENGLISH if text.isascii() else len(text) >= _LONG_CHINESE
    return long or _ENDING.search(text[-12:]) is not None


def is_question(message: Incoming) -> bool:
    """A question by itself, as 估值怎么算 is even with no question mark."""
    text = message.text
    return len(text) >= _SHORTEST_QUESTION and (
        text.endswith(("?", "？", "吗", "嗎")) or bool(_ASKS.search(text))
    )


def belong_together(pieces: Sequence[Incoming], seconds: float) -> bool:
    """Whether one member's consecutive messages can be a single request."""
    return (
        not any(map(stands_alone, pieces))
        and not any(map(is_whole, pieces[:-1]))
        and all(later.sent_at - earlier.sent_at <= seconds for earlier, later in pairwise(pieces))
        and sum(piece.mention for piece in pieces) <= 1
        and sum(map(is_question, pieces)) <= 1
        and len({piece.quote.message_id for piece in pieces if piece.quote}) <= 1
    )


def joined(pieces: Sequence[Incoming]) -> Incoming:
    """One message that stands in the place of the last piece."""
    text = ""
    for piece in pieces:
        # Chinese runs on without a space, and a word may have been cut in two.
        spaced = text and piece.text and (text[-1].isascii() or piece.text[0].isascii())
        text += " " + piece.text if spaced else piece.text
    return replace(
        pieces[-1],
        text=text,
        mention=any(piece.mention for piece in pieces),
        quote=next((piece.quote for piece in pieces if piece.quote), None),
    )
