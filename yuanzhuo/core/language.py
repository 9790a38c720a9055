"""Chinese or English, and the one normal form in which text is compared."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

_HAN = re.compile(r"[\u3400-\u9fff]")
_NOT_PROSE = re.compile(r"https?://\S+|[@/]\w+")
_LATIN_LETTER = re.compile(r"[A-Za-zＡ-Ｚａ-ｚ]")
_LATIN_WORD = re.compile(r"[A-Za-z][A-Za-z']*")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_RAISED_AFTER_DIGIT = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻](?<=\d.)")
_ENGLISH_ALONE = frozenset({"hello", "hey", "thanks", "continue", "bye"})


class Lang(StrEnum):
    ZH = "zh"
    EN = "en"

    def pick(self, zh: str, en: str) -> str:
        return zh if self is Lang.ZH else en

    def join(self, items: Iterable[str]) -> str:
        """A list in this language's punctuation."""
        return self.pick("、", ", ").join(items)


class Text(NamedTuple):
    """A fixed wording in both languages."""

    zh: str
    en: str

    def of(self, lang: Lang) -> str:
        return lang.pick(self.zh, self.en)


def detect(text: str) -> Lang | None:
    """The language that `text` is written in, or None where it gives no sign (`IRR?`, `/help`)."""
    if _HAN.search(text) and not _LATIN_LETTER.search(text):
        return Lang.ZH
    prose = unicodedata.normalize("NFKC", text)
    han = len(_HAN.findall(prose))
    words = _LATIN_WORD.findall(_NOT_PROSE.sub(" ", prose))
    if han:
        # An English sentence may quote a Chinese term or two.
        return Lang.EN if len(words) >= 4 and len(words) > han else Lang.ZH
    if len(words) >= 2 or (words and words[0].lower() in _ENGLISH_ALONE):
        return Lang.EN
    return None


def shorten(text: str, limit: int) -> str:
    """On one line, and cut to `limit` characters."""
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: max(limit - 1, 0)] + "…"


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


def normalise(text: str) -> str:
    """Half-width, simplified, lower-case, without invisible characters."""
    if text.isascii():
        return text.lower()
    text = _RAISED_AFTER_DIGIT.sub(r"^\g<0>", text)  # or 10⁴ would become 104
    return _simplifier()(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text))).lower()
