"""An admin's corrections, applied to the same message and to close rewordings of it."""

import re
from collections.abc import Callable, Sequence

from rapidfuzz import fuzz, process

from yuanzhuo.routing.decision import Lesson
from yuanzhuo.routing.keywords.cues import asks
from yuanzhuo.routing.keywords.terms import Term, plain
from yuanzhuo.routing.rules.phrases import units

_CLOSE = 72
_FILLER = re.compile(
    r"请问|请教|想问|你好|您好|大家|各位|一下|这个|那个|我们|咱们|到底|一般|应该|[的了啊呀呢吧吗]|please"
)


def _gist(text: str) -> str:
    bare = "".join(units(text))
    return _FILLER.sub("", bare) or bare or text


class Lessons:
    def __init__(self, lessons: Sequence[Lesson], find_terms: Callable[[str], list[Term]]) -> None:
        # A later lesson on the same message replaces an earlier one.
        self._by_gist = {_gist(plain(lesson.text)): lesson for lesson in lessons}
        self._gists = list(reversed(self._by_gist))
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
        return None

    def _same_matter(self, lesson: Lesson, text: str, terms: Sequence[Term]) -> bool:
        """Like wording is not enough if it brings in another expert's term, or no longer asks."""
        taught = plain(lesson.text)
        if lesson.agent and asks(taught) and not asks(text):
            return False
        known = {lesson.agent, *(agent for term in self._find_terms(taught) for agent in term.triggers)}
        return all(known & term.triggers for term in terms if term.triggers)
