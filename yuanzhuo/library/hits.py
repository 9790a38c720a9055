"""From scored passages to the few hits that are shown."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property

from yuanzhuo.library.documents import Hit
from yuanzhuo.library.terms import pairs
from yuanzhuo.storage.library_index import Found

_OTHER_ISSUER = 0.7
_OWN_UPLOAD = 1.15
_WEAKEST = 0.3  # of the best hit's points
_TWIN_LIKENESS = 0.6
_COUNTERPART_LIKENESS = 0.3
_NEIGHBOURS = 0.1  # of each of the three best under the same heading
_SHIPPED_MARGIN = 1.3
_SHIPPED_NEAR = 0.7
_SHIPPED_PLACE = 2  # the last of the three that are shown with no model
_FIGURES = re.compile(r" (\d\S*) ")


@dataclass
class Candidate:
    found: Found
    points: float
    issuer: str | None

    @cached_property
    def wording(self) -> set[str]:
        return pairs(self.found.passage.words)

    @cached_property
    def figures(self) -> set[str]:
        return set(_FIGURES.findall(self.found.passage.words))

    @property
    def official(self) -> bool:
        return self.found.chat is None and not self.found.shipped

    def is_twin_of(self, other: "Candidate") -> bool:
        """One rule as two issuers put it. Where a figure differs, both must be seen."""
        if (
            not self.issuer
            or not other.issuer
            or self.issuer == other.issuer
            or self.figures != other.figures
        ):
            return False
        return self.likeness(other) >= _TWIN_LIKENESS

    def likeness(self, other: "Candidate") -> float:
        return len(self.wording & other.wording) / (len(self.wording | other.wording) or 1)

    def hit(self) -> Hit:
        found, passage = self.found, self.found.passage
        return Hit(
            *(found.file, found.title, passage.page, passage.article, passage.text, passage.annex),
            headings=tuple(json.loads(passage.headings)),
            document=found.document,
            shipped=found.shipped,
            ocr=passage.ocr,
        )


def choose(candidates: list[Candidate], issuer: str | None, limit: int, compares: bool = False) -> list[Hit]:
    """`issuer` is the one that the question names, if it names one."""
    for candidate in candidates:
        if issuer and candidate.issuer not in (issuer, None):
            candidate.points *= _OTHER_ISSUER
        if candidate.found.chat is not None:
            candidate.points *= _OWN_UPLOAD
    _credit_neighbours(candidates)
    ranked = sorted(candidates, key=lambda candidate: -candidate.points)
    ranked = _officials_first([one for one in ranked if one.points >= ranked[0].points * _WEAKEST])
    if compares:
        return _side_by_side(ranked, candidates, limit)
    summary = _near_summary(ranked)
    hits: list[Hit] = []
    while ranked and len(hits) < limit:
        is_its_turn = len(hits) == _SHIPPED_PLACE
        best = ranked.pop(ranked.index(summary) if summary and is_its_turn and summary in ranked else 0)
        twin = next((other for other in ranked if best.is_twin_of(other)), None)
        if twin and twin.issuer == issuer:
            best, twin = twin, best
        hits.append(replace(best.hit(), twin=twin.hit() if twin else None))
        shown = {one.found.passage.words for one in (best, twin) if one}
        ranked = [other for other in ranked if other.found.passage.words not in shown]
    return hits


def _side_by_side(ranked: list[Candidate], candidates: list[Candidate], limit: int) -> list[Hit]:
    """Up to `limit` rules, each followed by the other issuer's text of it, however that differs."""
    shown: list[Candidate] = []
    for _ in range(limit):
        if best := next((one for one in ranked if one not in shown), None):
            others = [one for one in candidates if one.issuer not in (None, best.issuer) and one not in shown]
            other = max(others, key=best.likeness, default=None) if best.issuer else None
            shown += [best, other] if other and best.likeness(other) >= _COUNTERPART_LIKENESS else [best]
    return [one.hit() for one in shown]


def _credit_neighbours(candidates: list[Candidate]) -> None:
    """An answer is likelier in a chapter where several passages are about the question."""
    chapters: dict[tuple[int, str], list[Candidate]] = {}
    for candidate in candidates:
        chapters.setdefault((candidate.found.document, candidate.found.passage.headings), []).append(
            candidate
        )
    for chapter in chapters.values():
        credit = _NEIGHBOURS * sum(sorted(one.points for one in chapter)[-3:])
        for candidate in chapter:
            candidate.points += credit


def _officials_first(ranked: list[Candidate]) -> list[Candidate]:
    """Our own summary gives way to the official texts, unless it answers clearly better than any of them."""
    best_official = next((one.points for one in ranked if one.official), None)
    if best_official is None:
        return ranked
    summaries = [one for one in ranked if one.found.shipped]
    if summaries and summaries[0].points > best_official * _SHIPPED_MARGIN:
        return [one for one in ranked if one is summaries[0] or not one.found.shipped] + summaries[1:]
    return [one for one in ranked if not one.found.shipped] + summaries


def _near_summary(ranked: list[Candidate]) -> Candidate | None:
    """A summary joins several articles and says what they leave out, so one that fits stays in sight."""
    floor = max((one.points for one in ranked), default=0.0) * _SHIPPED_NEAR
    return next((one for one in ranked if one.found.shipped and one.points >= floor), None)
