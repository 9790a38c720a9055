"""Choosing which passages of one document a question is answered from."""

from collections.abc import Sequence
from typing import NamedTuple

from yuanzhuo.handlers.experts.answers import PASSAGES_FOR_MODEL, PASSAGES_SHOWN
from yuanzhuo.handlers.features.files.wording import pages_named, points_at_file, wants_summary, wants_totals
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Document, Entry, Hit

CHARACTERS_FOR_MODEL = 8000
MOST_PASSAGES = 30
_RULES_BESIDE = 3


class Chosen(NamedTuple):
    hits: list[Hit]
    sampled: int = 0  # how many were taken from across the document, if that is not all of it


def _size(hits: Sequence[Hit]) -> int:
    return sum(len(hit.text) for hit in hits)


def _substance(hit: Hit) -> tuple[int, int]:
    return sum(map(hit.text.count, ("。", "，", ". ", ", "))), len(hit.text)


def spread(hits: Sequence[Hit], count: int) -> list[Hit]:
    """One passage from each of `count` equal stretches: that with the most prose, or else the longest."""
    if len(hits) <= count:
        return list(hits)
    stretches = (hits[n * len(hits) // count : (n + 1) * len(hits) // count] for n in range(count))
    return [max(stretch, key=_substance) for stretch in stretches]


def _fitting(hits: Sequence[Hit], has_model: bool, files: int) -> list[Hit]:
    room = CHARACTERS_FOR_MODEL * min(files, 2) // files
    samples = (spread(hits, count) for count in range(MOST_PASSAGES if has_model else PASSAGES_SHOWN, 0, -1))
    return next(sample for sample in samples if _size(sample) <= room or len(sample) == 1)


def _on_pages(hits: Sequence[Hit], pages: set[int]) -> list[Hit]:
    """A passage has the page that it starts on, so the one before may run on to this page."""
    starts = [hit.page or 0 for hit in hits]
    ends = [*starts[1:], starts[-1]]
    starting = [hit for hit in hits if hit.page in pages]
    return starting or [
        hit for hit, start, end in zip(hits, starts, ends, strict=True) if any(start < p < end for p in pages)
    ]


async def choose(
    turn: Turn, question: str, entry: Entry, document: Document, with_rules: bool, files: int
) -> Chosen:
    """`with_rules` adds what the rest of the library says, for an expert to hold the file against.

    `files` is the number of documents that share the prompt.
    """
    library, has_model = turn.library, turn.models.available
    whole = [
        Hit(
            entry.file,
            entry.title,
            p.page,
            p.article,
            p.text,
            p.annex,
            p.headings,
            document=entry.id,
            ocr=p.ocr,
        )
        for p in document.passages
    ]
    if on_pages := _on_pages(whole, pages_named(question)):
        return Chosen(_fitting(on_pages, has_model, files))
    summary = wants_summary(question)
    found = await library.search(question, PASSAGES_FOR_MODEL, entry.id)
    others: list[Hit] = []
    surely_this = found or summary or turn.incoming.file or points_at_file(question) or wants_totals(question)
    if with_rules or not surely_this:
        everywhere = await library.search(question, PASSAGES_FOR_MODEL * 2)
        others = [hit for hit in everywhere if hit.document != entry.id][:_RULES_BESIDE]
    if not has_model and not summary:
        return Chosen([*found[: PASSAGES_SHOWN - bool(others)], *others])
    sample = _fitting(whole, has_model, files)
    if len(sample) == len(whole):
        return Chosen([*whole, *others])
    if found and not summary:
        return Chosen([*found, *others])
    # "Summarise the risks" has a subject: what was found on it comes first.
    first = found[: _RULES_BESIDE if has_model else 1]
    texts = {hit.text for hit in first}
    rest = [hit for hit in whole if hit.text not in texts]
    sample = [*first, *spread(rest, max(len(sample) - len(first), 1))]
    return Chosen([*sample, *others], len(sample))
