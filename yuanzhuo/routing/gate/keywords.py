"""A question's keywords, as the collaboration gate counts them."""

import re
import sys
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from yuanzhuo.config.words import phrases
from yuanzhuo.routing.keywords.terms import Term

# jieba's words seen 100 times or more: a tenth of its dictionary, and of its memory and loading time.
_COMMON_ENTRY = re.compile(rb"\n([^ ]+) (\d{3,}) ")
_PIECE = re.compile(r"[\u3400-\u9fff]+|[a-z][a-z0-9]*")


@cache
def segmenter() -> Any:
    # jieba manages without pkg_resources, which would cost 4 MB.
    hidden = "pkg_resources" not in sys.modules
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            import jieba
    finally:
        if hidden:
            del sys.modules["pkg_resources"]

    tokenizer = jieba.Tokenizer()
    for entry in _COMMON_ENTRY.finditer(files(jieba).joinpath("dict.txt").read_bytes()):
        word, count = entry[1].decode(), int(entry[2])
        for end in range(1, len(word)):
            tokenizer.FREQ.setdefault(word[:end], 0)
        tokenizer.FREQ[word] = count
        tokenizer.total += count
    tokenizer.initialized = (
        True  # or it would load the whole dictionary, and cache it in the temporary folder
    )
    return tokenizer


class Lexicon:
    """The field's words, where a compound (法律风险) counts as its parts."""

    def __init__(self, terms: Mapping[str, Term]) -> None:
        self._terms = terms
        self._split: dict[str, list[tuple[str, set[str]]]] = {}

    def words(self, terms: Sequence[Term]) -> dict[str, set[str]]:
        """Each word of these terms, with the agents that know it."""
        words: dict[str, set[str]] = {}
        for term in terms:
            if term.text not in self._split:
                parts = self._parts(term.text)
                self._split[term.text] = [(part, term.fields | self._terms[part].fields) for part in parts]
            for part, agents in self._split[term.text]:
                words[part] = words[part] | agents if part in words else agents
        return words

    def _parts(self, word: str) -> list[str]:
        if not word.isascii():
            for cut in range(2, len(word) - 1):
                if word[:cut] in self._terms and word[cut:] in self._terms:
                    return self._parts(word[:cut]) + self._parts(word[cut:])
        return [word]


def _pieces(text: str, terms: Sequence[Term]) -> list[str]:
    for term in sorted(terms, key=lambda term: -len(term.text)):
        text = text.replace(term.text, " ")
    return _PIECE.findall(text)


def other_words(text: str, terms: Sequence[Term]) -> set[str]:
    """The words of plain `text` that are neither the field's nor on the stop list."""
    words: set[str] = set()
    for piece in _pieces(text, terms):
        words.update([piece] if piece.isascii() or len(piece) < 2 else segmenter().cut(piece, HMM=False))
    return words - phrases().stop_words


def surely_another_word(text: str, terms: Sequence[Term]) -> bool:
    """Whether `other_words` would find one, where that is plain without loading the segmenter."""
    return any(
        not piece.isascii() and not _stop_characters().issuperset(piece) for piece in _pieces(text, terms)
    )


@cache
def _stop_characters() -> frozenset[str]:
    return frozenset("".join(phrases().stop_words))
