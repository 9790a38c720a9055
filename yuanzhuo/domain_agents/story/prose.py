"""Measuring and comparing prose, in Chinese or English, without a model or a dictionary."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

from yuanzhuo.core.language import normalise

_HAN = r"\u3400-\u9fff\U00020000-\U0003134f"
_HAN_CHARACTER = re.compile(f"[{_HAN}]")
_HAN_RUN = re.compile(f"[{_HAN}]+")
_WORD = re.compile(rf"[^\W_{_HAN}]+(?:['’][a-z]+)?")
_TOKEN = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+")
_FUNCTION_CHARACTERS = re.compile("[的了着是在和与也都就又而把被这那他她它我你们谁什么吗呢吧为何个不没有会]")
_FUNCTION_WORDS = frozenset(
    """the and was were are has had have who what when where why how which that this with from for but not
    his her him she they them their its you your will would does did into than then there about been
    """.split()  # noqa: SIM905
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# What may stand between the characters of a Chinese phrase without making it another phrase.
_FILLER = r"[\s·•*_~\-]{0,3}"

SHINGLE = 4
SKETCH_SIZE = 24
_SHORTEST_COMPARED = 30  # a line this short may be quoted without being a repeat


def clean(text: str) -> str:
    return _UNPRINTABLE.sub("", text).strip()


def length(text: str) -> int:
    """In Chinese characters. Punctuation does not count; a word in another script counts one and a half."""
    return len(_HAN_CHARACTER.findall(text)) + len(_WORD.findall(text)) * 3 // 2


@lru_cache(maxsize=2048)
def terms(text: str) -> frozenset[str]:
    """What a text is about: its pairs of Chinese characters and its words, less function words."""
    plain = _FUNCTION_CHARACTERS.sub(" ", normalise(text))
    pairs = {run[i : i + 2] for run in _HAN_RUN.findall(plain) for i in range(len(run) - 1)}
    words = {word for word in _WORD.findall(plain) if len(word) > 2 and word not in _FUNCTION_WORDS}
    return frozenset(pairs | {word.removesuffix("'s").removesuffix("s") for word in words})


@lru_cache(maxsize=1024)
def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Finds a name or phrase in normalised text. A Latin word matches only whole, singular or plural."""
    plain = normalise(phrase).strip()
    tokens = re.findall(rf"[{_HAN}]|[^\W_{_HAN}]+|[^\s·•*_~\-]", plain) or [plain]
    pattern = _FILLER.join(map(re.escape, tokens))
    if plain[:1].isascii():
        pattern = rf"(?<![a-z0-9]){pattern}"
    if plain[-1:].isascii():
        stem = pattern.removesuffix("s") if len(tokens[-1]) > 3 else pattern
        pattern = rf"{stem}(?:e?s)?(?![a-z0-9])"
    return re.compile(pattern)


def holds_any(plain: str, phrases: Iterable[str]) -> bool:
    return any(phrase_pattern(phrase).search(plain) for phrase in phrases)


def shingles(text: str) -> set[int]:
    tokens = _TOKEN.findall(normalise(text))
    runs = (" ".join(tokens[i : i + SHINGLE]) for i in range(len(tokens) - SHINGLE + 1))
    return {zlib.crc32(run.encode()) for run in runs}


def overlap(one: set[int], other: set[int]) -> float:
    """How much of the shorter text the longer one holds."""
    shorter = min(len(one), len(other))
    return len(one & other) / shorter if shorter >= _SHORTEST_COMPARED else 0


def sketch(text: str) -> list[int]:
    """An even sample of a text's shingles: enough to know it again without keeping it at hand."""
    found = shingles(text)
    return sorted(found)[:SKETCH_SIZE] if len(found) >= _SHORTEST_COMPARED else []
