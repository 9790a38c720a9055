"""Messages that are nothing but set phrases: greetings, thanks, 继续."""

import re
from collections.abc import Iterable
from functools import lru_cache

from yuanzhuo.config.routing import GREETINGS
from yuanzhuo.config.words import phrases
from yuanzhuo.routing.keywords.terms import plain

_MENTION = re.compile(r"@[a-z0-9_]+")
_GREETING = re.compile(rf"^(?:{'|'.join(GREETINGS)})[,!.。~] ?(?=\w)")
_UNIT = re.compile(r"[a-z0-9]+|[^\W_]")


@lru_cache(1)  # the rules and the gate both ask, about the same message
def units(text: str) -> tuple[str, ...]:
    """The Chinese characters and English words of plain `text`, without punctuation, emoji or mentions."""
    return tuple(_UNIT.findall(_MENTION.sub(" ", text) if "@" in text else text))


def inherits(words: tuple[str, ...]) -> bool:
    return len(words) <= 4 and not phrases().inherit.isdisjoint(("".join(words), " ".join(words)))


def after_greeting(text: str) -> str:
    """你好，… is a question with a courtesy in front, which says nothing of whether it is for us."""
    return _GREETING.sub("", text)


class PhraseSet:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = {units(plain(entry)) for entry in entries} - {()}
        self._openings = {entry[0] for entry in self._entries}
        self._lengths = sorted({len(entry) for entry in self._entries})

    def covers(self, words: tuple[str, ...]) -> bool:
        """Whether `words` is a run of entries and nothing else."""
        if words and words[0] not in self._openings:
            return False
        ends, furthest = {0}, 0
        for start in range(len(words)):
            if start > furthest:
                return False
            if start in ends:
                for length in self._lengths:
                    if start + length <= len(words) and words[start : start + length] in self._entries:
                        ends.add(start + length)
                        furthest = max(furthest, start + length)
        return len(words) in ends
