"""The heavy half of adding a file. It runs in a child process, so it imports nothing of the database."""

import contextlib
import json
import marshal
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from yuanzhuo.library import limits
from yuanzhuo.library.documents import Document
from yuanzhuo.library.reading import read_document
from yuanzhuo.library.terms import article_word, fold, index_terms

_CITED_TITLE = re.compile(r"《[^《》]{12,100}》")


class Prepared(NamedTuple):
    document: Document  # without its passages
    # Packed one by one: unpacking a long text at once would stop the bot for as long as it takes.
    rows: list[bytes]

    def unpacked(self) -> Iterator[tuple[Any, ...]]:
        """Each passage's page, article, annex, headings, text, words, context, `ocr` and terms."""
        return map(marshal.loads, self.rows)


def prepare(name: str, data: bytes, transcript: str | None = None) -> Prepared:
    document = read_document(name, data, transcript)

    @cache
    def folded_context(headings: tuple[str, ...]) -> tuple[str, set[str]]:
        context = fold("\n".join((document.title, *headings)))
        return context, index_terms(context)

    rows = []
    for passage in document.passages:
        context, context_terms = folded_context(passage.headings)
        text = passage.text.removeprefix(passage.article or "")
        if cited := _CITED_TITLE.findall(text):
            # A passage that names other documents is not about all the words in their titles.
            text, more = _CITED_TITLE.sub(",", text), fold("\n".join(dict.fromkeys(cited)))
            context, context_terms = f"{context}\n{more}", context_terms | index_terms(more)
        words = fold(text)
        words = article_word(passage.article) + words if passage.article else words
        place = (
            passage.page,
            passage.article,
            passage.annex,
            json.dumps(passage.headings, ensure_ascii=False),
        )
        terms = " ".join(index_terms(words) | context_terms)
        rows.append(marshal.dumps((*place, passage.text, words, context, passage.ocr, terms)))
    return Prepared(replace(document, passages=()), rows)


def prepare_in_child(name: str, data: bytes, transcript: str | None = None) -> Prepared:
    with _memory_limit():
        return prepare(name, data, transcript)


@contextlib.contextmanager
def _memory_limit() -> Iterator[None]:
    """A file that unpacks inside its parser, out of our sight, ends this process and not the machine."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (limits.READ_MEMORY_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
