"""Checking an answer's citations against the passages that the model was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.experts import references
from yuanzhuo.handlers.experts.evidence import UNVERIFIED
from yuanzhuo.handlers.experts.references import Reference
from yuanzhuo.handlers.turn.notes import Source
from yuanzhuo.library.documents import Hit

_LABEL = r"(?:(?:来源|资料|段落|source|passage|S)[:： ]{0,2})?"
# Four digits are a year ([2024]1014号), and before a unit the brackets hold a range ([5, 10] 年).
_MARK = re.compile(
    rf"\\?[\[【［〔]\^?({_LABEL}\d{{1,3}}(?: ?[,，、;；\-–~] ?{_LABEL}\d{{1,3}}){{0,9}})\\?[\]】］〕]"
    r"(?:\((?:https?://|#)[^\s()]{0,300}\))?(?! ?(?:[号%倍]|[万亿]元|个月|年(?![度报])|区间|之间))",
    re.IGNORECASE,
)
_CODE = re.compile(r"(```.*?```|`[^`\n]*`)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Checked:
    text: str  # with every citation that failed marked or removed
    sources: tuple[Source, ...]
    failed: int


def source_of(number: int, hit: Hit, lang: Lang) -> Source:
    citation = hit.citation(lang)
    if hit.twin:
        citation += lang.pick(f"（另见{hit.twin.citation(lang)}）", f" (also {hit.twin.citation(lang)})")
    return Source(number, citation, hit.text)


def _numbers(listed: str) -> list[int]:
    spans = ([int(end) for end in re.findall(r"\d+", part)] for part in re.split(r"[,，、;；]", listed))
    return [number for span in spans for number in range(min(span), max(span) + 1)]


class _Checker:
    def __init__(self, hits: Sequence[Hit], lang: Lang) -> None:
        self.cited: set[int] = set()
        self.failed = 0
        self._count = len(hits)
        self._given = [(number, one) for number, hit in enumerate(hits, 1) for one in (hit, hit.twin) if one]
        self._flag = UNVERIFIED.of(lang)

    def check(self, prose: str) -> str:
        prose = _MARK.sub(self._keep_known, prose)
        pieces, start = [], 0
        for mention in references.mentions(prose):
            borne_out = [self._bears_out(reference) for reference in mention.references]
            pieces.append(self._flagged(prose[start : mention.end], all(borne_out)))
            start = mention.end
        return references.DOCUMENT_NUMBER.sub(self._check_number, "".join([*pieces, prose[start:]]))

    def _flagged(self, text: str, sound: bool) -> str:
        self.failed += not sound
        return text if sound else text + self._flag

    def _keep_known(self, mark: re.Match[str]) -> str:
        numbers = _numbers(mark[1])
        known = [number for number in numbers if 1 <= number <= self._count]
        self.cited.update(known)
        self.failed += len(known) < len(numbers)
        return "".join(f"[{number}]" for number in known)

    def _bears_out(self, reference: Reference) -> bool:
        for fits in (references.is_passage, references.is_quoted):
            if numbers := [number for number, hit in self._given if fits(reference, hit)]:
                if (
                    reference.title
                    and (reference.article or reference.page)
                    and self.cited.isdisjoint(numbers)
                ):
                    self.cited.add(numbers[0])
                return True
        return False

    def _check_number(self, number: re.Match[str]) -> str:
        return self._flagged(
            number[0], any(references.has_number(number[1], number[2], hit) for _, hit in self._given)
        )


def check(answer: str, hits: Sequence[Hit], lang: Lang) -> Checked:
    """Passages were numbered from 1. A number outside them goes; a reference in words is flagged."""
    checker = _Checker(hits, lang)
    parts = _CODE.split(answer)
    parts[::2] = [checker.check(prose) for prose in parts[::2]]
    sources = tuple(source_of(number, hits[number - 1], lang) for number in sorted(checker.cited))
    return Checked("".join(parts), sources, checker.failed)
