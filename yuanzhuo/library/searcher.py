"""One search: the index finds candidates, and they are scored here."""

from collections.abc import Mapping

from yuanzhuo.library.documents import Hit
from yuanzhuo.library.hits import Candidate, choose
from yuanzhuo.library.query import Query
from yuanzhuo.library.ranking import Scorer
from yuanzhuo.library.terms import phrase_terms
from yuanzhuo.library.thesaurus import Thesaurus
from yuanzhuo.storage.library_index import Index

_CANDIDATES = 120
_MEANING = 0.25  # of the best points, for the passage that is nearest in meaning
_NEAR_ENOUGH = 0.45  # to be a hit with no word in common
_ALWAYS_COUNTED = 500
_COSTLY_COUNT = 50
_REMEMBERED_COUNTS = 10_000


class Searcher:
    def __init__(self) -> None:
        # Common words cost most to count, and are in most questions. Documents never change and ids
        # are never reused, so a count stays right for as long as the same documents are in scope.
        self._counts: dict[tuple[int, str], int] = {}

    async def search(
        self, index: Index, query: Query, thesaurus: Thesaurus, nearness: Mapping[int, float], limit: int
    ) -> list[Hit]:
        """`nearness` is from 0 to 1, for the passages that an embedding model finds nearest."""
        sizes = await index.open()
        scorer = Scorer(query, await self._count(index, sizes, query), sum(sizes.values()))
        wanted = [([phrase_terms(one) for one in wordings], weight) for wordings, weight in scorer.telling()]
        found = await index.fetch([*await index.best(wanted, max(_CANDIDATES, limit * 2)), *nearness])
        scores = [scorer.score(one.passage.words, one.passage.context) for one in found]
        nearest = max(nearness.values(), default=0.0)
        if any(map(scorer.is_real, scores)):
            # Counted from the last of the nearest, so that just making their list earns nothing.
            floor = min(nearness.values()) if len(nearness) > 1 else 0.0
            bonus = max(score.points for score in scores) * _MEANING / (nearest - floor or 1)
            points = [
                score.points + bonus * (nearness.get(one.id, floor) - floor)
                for one, score in zip(found, scores, strict=True)
            ]
        elif nearest >= _NEAR_ENOUGH:
            points = [nearness.get(one.id, 0) for one in found]
        else:
            return []
        candidates = [
            Candidate(one, earned, thesaurus.issuer_of(one.passage.context))
            for one, earned in zip(found, points, strict=True)
        ]
        return choose(candidates, query.issuer, limit, query.compares)

    async def _count(self, index: Index, sizes: dict[int, int], query: Query) -> dict[str, int]:
        scope, size = hash(frozenset(sizes)), sum(sizes.values())
        wordings = {wording for clue in query.clues for wording in (clue.own, *clue.others)}
        known = {
            wording: self._counts[scope, wording] for wording in wordings if (scope, wording) in self._counts
        }
        unknown = list(wordings - known.keys())
        # Past a tenth of a large library a word is simply common, and is taken to be in a quarter of it.
        enough = max(_ALWAYS_COUNTED, size // 10)
        counts = await index.count([phrase_terms(one) for one in unknown], enough)
        counted = {
            one: count if count < enough else max(count, size // 4)
            for one, count in zip(unknown, counts, strict=True)
        }
        if len(self._counts) > _REMEMBERED_COUNTS:
            self._counts.clear()
        self._counts.update(((scope, one), count) for one, count in counted.items() if count >= _COSTLY_COUNT)
        return known | counted
