"""Nearness in meaning, by an embedding model. Whatever goes wrong here, a search goes on without it."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from yuanzhuo.llm import Embedder, Failure, ModelError
from yuanzhuo.storage import library_vectors
from yuanzhuo.storage.database import Database, StorageUnavailableError
from yuanzhuo.storage.library import DocumentRow

logger = logging.getLogger(__name__)

_BATCH = 10  # the most that some providers take in one request
_NEAREST = 40
_QUESTION_SECONDS = 5.0
_REST_SECONDS = 60.0  # after a failure, so that a dead endpoint does not delay every search
_CACHE_BYTES = 200 << 20

_Vectors = NDArray[np.float32]


class Meaning:
    def __init__(self, database: Database, embedder: Embedder, clock: Callable[[], float] = time.monotonic):
        self._database = database
        self._embedder = embedder
        self._clock = clock
        # Apart, so that a document which the model will not take costs no question its embedding.
        self._resting_until = {"passages": 0.0, "questions": 0.0}
        self._tried: dict[int, float] = {}
        self._busy: set[int] = set()
        self._cache: dict[int, tuple[list[int], _Vectors]] = {}

    async def catch_up(self, documents: Sequence[DocumentRow], seconds: float | None) -> bool:
        """Embed what has no vectors yet, and say whether all has now. Work done in time is kept."""
        behind = [row for row in documents if row.embedded_by != self._embedder.name]
        if behind and self._clock() < max(self._resting_until.values()):
            return False
        deadline = None if seconds is None else self._clock() + seconds
        with self._forgiving("passages"):
            # In turns, and small ones first, so that a huge or failing file holds up no other.
            for row in sorted(behind, key=lambda row: (self._tried.get(row.id, 0), row.passages)):
                if row.id not in self._busy and not await self._embed_document(row, deadline):
                    return False
            return True
        return False

    async def nearness(self, question: str, documents: Sequence[DocumentRow]) -> dict[int, float]:
        """The nearest passages, each with how far it stands out: 0 is ordinary, and 1 is the same."""
        ready = [row for row in documents if row.embedded_by == self._embedder.name]
        if not ready or self._clock() < self._resting_until["questions"]:
            return {}
        with self._forgiving("questions"):
            (asked,) = await self._embed([question], _QUESTION_SECONDS)
            stored = [await self._vectors(row.id, len(asked)) for row in ready]
            ids = [passage for passages, _ in stored for passage in passages]
            cosines = np.concatenate([vectors @ asked for _, vectors in stored])
            if len(ids) < 2:
                return {}
            # Models differ in what unrelated texts score, so the ordinary score is taken from the library.
            ordinary = float(np.quantile(cosines, 0.5, method="lower"))
            standing = (cosines - ordinary) / max(1 - ordinary, 1e-3)
            return {
                ids[at]: float(standing[at]) for at in np.argsort(-cosines)[:_NEAREST] if standing[at] > 0
            }
        return {}

    @contextlib.contextmanager
    def _forgiving(self, work: str) -> Iterator[None]:
        try:
            yield
        except (ModelError, TimeoutError, StorageUnavailableError) as error:
            logger.warning("Embedding no %s for a minute: %r", work, error)
            self._resting_until[work] = self._clock() + _REST_SECONDS

    async def _embed_document(self, row: DocumentRow, deadline: float | None) -> bool:
        model = self._embedder.name
        self._busy.add(row.id)
        self._tried[row.id] = self._clock()
        try:
            lacking = await library_vectors.lacking(self._database, row.id, model)
            for start in range(0, max(1, len(lacking)), _BATCH):
                if deadline is not None and self._clock() >= deadline:
                    return False
                batch = lacking[start : start + _BATCH]
                texts = ["\n".join([*json.loads(headings)[-2:], text]) for _, headings, text in batch]
                vectors = await self._embed(texts, None if deadline is None else 2 * _QUESTION_SECONDS)
                made = [
                    (one[0], vector.astype("<f2").tobytes())
                    for one, vector in zip(batch, vectors, strict=True)
                ]
                await library_vectors.save(
                    self._database, row.id, model, made, start + _BATCH >= len(lacking)
                )
            del self._tried[row.id]
            return True
        finally:
            self._busy.discard(row.id)

    async def _embed(self, texts: list[str], seconds: float | None) -> _Vectors:
        """Vectors of length one."""
        if not texts:
            return np.zeros((0, 0), np.float32)
        async with asyncio.timeout(seconds):
            given = await self._embedder.embed(texts)
        if len(given) != len(texts) or len({len(vector) for vector in given}) != 1:
            raise ModelError(Failure.UNUSABLE)
        vectors = np.array(given, np.float32)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not np.isfinite(lengths).all() or not vectors.size:
            raise ModelError(Failure.UNUSABLE)
        return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)

    async def _vectors(self, document: int, size: int) -> tuple[list[int], _Vectors]:
        """A document never changes and its id is never used again, so what is cached stays right."""
        entry = self._cache.pop(document, None)
        if entry is None or entry[1].shape[1] != size:
            stored = await library_vectors.load(self._database, document, self._embedder.name)
            rows = [(passage, vector) for passage, vector in stored if len(vector) == size * 2]
            vectors = np.frombuffer(b"".join(vector for _, vector in rows), "<f2").reshape(-1, size)
            entry = [passage for passage, _ in rows], vectors.astype(np.float32)
            while sum(held.nbytes for _, held in self._cache.values()) > _CACHE_BYTES:
                del self._cache[next(iter(self._cache))]
        self._cache[document] = entry
        return entry
