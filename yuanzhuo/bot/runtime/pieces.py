"""People type one question as several messages. These rules say which belong together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.messages import Incoming

MOST_PIECES = 6
_LONG_CHINESE, _LONG_ENGLISH = 24, 10  # characters, words
_SHORTEST_QUESTION = 5
_ENDING = re.compile(r"(?:[?？!！。]|\.|[吗嗎呢]|(?<![什怎这那多要這])[么麼])\W{0,8}$")
_ASKS = re.compile(
    r"怎[么麼样樣]|如何|什[么麼]|哪|多[少久大长長]|是否|能否|啥|咋|(.)[不没沒]\1|\b(?:what|how|why|when|which|who)\b",
    re.IGNORECASE,
)
_CONTINUES = (*",，、:：…", "..", "。。")


def stands_alone(message: Incoming) -> bool:
    """Never part of a sentence: a press, a timer, a file or a command."""
    return bool(
        message.press is not None or message.timer is not None or message.file or parse_command(message.text)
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
