"""Signs, good in any field, of whether a message asks for something and of what kind."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from yuanzhuo.config.words import CueWords, cue_words
from yuanzhuo.routing.keywords.terms import plain

_HEAD, _TAIL = 80, 160
_OPENING_CHOICE = re.compile(r"(?:\[([^]\\^-]{1,12})]|\(\?:([\w|]+)\))(?![?*+{])")
_TWO_WORDS = re.compile(r"[a-z] [a-z]")


def _has_english(text: str) -> bool:
    return text.isascii() or (" " in text and bool(_TWO_WORDS.search(text)))


def _spelt_out(word: str) -> list[str]:
    """`[发转]给` as `发给` and `转给`."""
    choice = _OPENING_CHOICE.match(word)
    if not choice:
        return [word]
    return [opening + word[choice.end() :] for opening in choice[1] or choice[2].split("|")]


class _Cue:
    def __init__(self, words: CueWords) -> None:
        # `re` skips ahead quickly only where every alternative opens with a plain character.
        spelt = [variant for word in words.zh for variant in _spelt_out(word)]
        plain_ones = [word for word in spelt if word[0] not in "^(["]
        openings = [word for word in spelt if word[0] == "^"]
        others = [word for word in spelt if word[0] in "(["]
        self._searches = [re.compile("|".join(group)).search for group in (plain_ones, others) if group]
        if openings:
            self._searches.append(re.compile("|".join(openings)).match)
        self._en = re.compile(rf"(?<![a-z])(?:{'|'.join(words.en)})(?![a-z])")

    def found(self, text: str, latin: bool) -> bool:
        for search in self._searches:
            if search(text):
                return True
        return latin and bool(self._en.search(text))


@cache
def _cues() -> dict[str, _Cue]:
    return {name: _Cue(words) for name, words in cue_words()}


@cache
def _flags() -> list[_Cue]:
    return [_cues()[name] for name in Cues._fields]


def has_cue(name: str, text: str) -> bool:
    return _cues()[name].found(text, _has_english(text))


def asks(text: str) -> bool:
    cues, latin = _cues(), _has_english(text)
    return cues["question"].found(text, latin) or cues["task"].found(text, latin)


class Cues(NamedTuple):
    """One flag for each list in `words/cues.yaml`."""

    question: bool
    task: bool
    knowledge: bool
    errand: bool
    everyday: bool
    personal: bool
    progress: bool
    person: bool
    pronoun: bool

    @property
    def asks(self) -> bool:
        return self.question or self.task

    @property
    def elsewhere(self) -> bool:
        """Meant for the people in the group."""
        return self.errand or self.everyday or self.personal or self.person

    @property
    def impersonal(self) -> bool:
        """It asks, with no sign of people, errands or dates."""
        return self.asks and not (self.elsewhere or self.progress or self.pronoun)


def read_cues(text: str) -> Cues:
    """`text` is plain. Of a long paste only the two ends are read: that is where its sender speaks."""
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}_{text[-_TAIL:]}"
    latin = _has_english(text)
    found = Cues._make([cue.found(text, latin) for cue in _flags()])
    # Beside a question of knowledge, 明天 or 了吗 is only its setting.
    return found._replace(progress=False) if found.progress and found.knowledge else found


def topics_of(examples: Sequence[str]) -> list[str]:
    """The cues for other talk that are, going by an agent's examples, its own subject."""
    sample = [plain(text) for text in examples[:: len(examples) // 50 + 1]]
    return [
        name
        for name in ("errand", "everyday", "personal")
        if sample and sum(has_cue(name, text) for text in sample) >= len(sample) / 5
    ]
