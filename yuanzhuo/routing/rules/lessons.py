"""An admin's corrections, applied to the same message and to rewordings of it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import log

from rapidfuzz import fuzz, process

from yuanzhuo.config.words import general_frequencies
from yuanzhuo.routing.decision import Lesson
from yuanzhuo.routing.keywords.cues import asks, read_cues
from yuanzhuo.routing.keywords.terms import Term, plain
from yuanzhuo.routing.keywords.vocabulary import content_of
from yuanzhuo.routing.rules.phrases import units

_CLOSE = 72
_FILLER = re.compile(
    r"请问|请教|想问|你好|您好|大家|各位|一下|这个|那个|我们|咱们|到底|一般|应该|[的了啊呀呢吧吗]|please"
)
# How much of their content two messages must share. Silencing a real question is the worse mistake.
_TO_ANSWER, _TO_SILENCE = 0.45, 0.8
_LEAST_SHARED = 5.0  # about one word
_COMMONEST = log(0.02)
_RARE = 6.0


def _gist(text: str) -> str:
    bare = "".join(units(text))
    return _FILLER.sub("", bare) or bare or text


@cache
def _rarity() -> dict[str, float]:
    return {one: max(_COMMONEST - log(frequency), 0) for one, frequency in general_frequencies(1).items()}


def _weight(content: Iterable[str]) -> float:
    rarity = _rarity()
    return sum([rarity.get(one, _RARE) for one in sorted(content)])


class Lessons:
    def __init__(self, lessons: Sequence[Lesson], find_terms: Callable[[str], list[Term]]) -> None:
        # A later lesson on the same message replaces an earlier one.
        self._by_gist = {_gist(plain(lesson.text)): lesson for lesson in lessons}
        self._gists = list(reversed(self._by_gist))
        contents = [(lesson, content_of(plain(lesson.text))) for lesson in reversed(self._by_gist.values())]
        self._contents = [(lesson, content, _weight(content)) for lesson, content in contents]
        self._find_terms = find_terms

    def match(self, text: str, terms: Sequence[Term]) -> tuple[Lesson, int] | None:
        """The lesson that covers plain `text`, and how alike the two are from 0 to 100."""
        if not self._gists:
            return None
        gist = _gist(text)
        for near, likeness, _ in process.extract(gist, self._gists, scorer=fuzz.ratio, score_cutoff=_CLOSE):
            lesson = self._by_gist[near]
            if near == gist or self._same_matter(lesson, text, terms):
                return lesson, round(likeness)
        for lesson, likeness in sorted(self._reworded(text), key=lambda found: -found[1]):
            if self._same_matter(lesson, text, terms) and _same_kind(plain(lesson.text), text):
                return lesson, round(100 * likeness)
        return None

    def _reworded(self, text: str) -> Iterator[tuple[Lesson, float]]:
        """The lessons about the same things, in any order and however asked. Rare characters count most."""
        content = content_of(text)
        whole = _weight(content)
        for lesson, taught, weight in self._contents:
            if not content.isdisjoint(taught) and (shared := _weight(content & taught)) >= _LEAST_SHARED:
                likeness = 2 * shared / (weight + whole)
                if likeness >= (_TO_ANSWER if lesson.agent else _TO_SILENCE):
                    yield lesson, likeness

    def _same_matter(self, lesson: Lesson, text: str, terms: Sequence[Term]) -> bool:
        """Like wording is not enough if it brings in another expert's term, or no longer asks."""
        taught = plain(lesson.text)
        if lesson.agent and asks(taught) and not asks(text):
            return False
        if lesson.agent and read_cues(taught).impersonal and read_cues(text).progress:
            return False  # 会员卡退了吗 is not 会员卡怎么退
        known = {lesson.agent, *(agent for term in self._find_terms(taught) for agent in term.triggers)}
        return all(known & term.triggers for term in terms if term.triggers)


def _same_kind(taught: str, text: str) -> bool:
    """A question about a thing, and a check on how that thing is getting on, share their words."""
    before, now = read_cues(taught), read_cues(text)
    if before.impersonal:
        return now.asks and not (now.progress or now.person)
    return now.asks == before.asks and (before.knowledge or not (now.impersonal and now.knowledge))
