"""The form in which texts and questions are compared, and the terms that the index holds.

Chinese is indexed by characters and their pairs, which needs no dictionary and misses no name. Stored
passages were folded by this code, so a change to it needs a migration that folds them again.
"""

import re
from functools import lru_cache

from yuanzhuo.core.language import normalise
from yuanzhuo.core.numerals import NUMERAL, to_int

_HAN = r"\u3040-\u30ff\u3400-\u9fff"
_COUNT = f"{NUMERAL}{{1,8}}"
_FIGURE = re.compile(
    rf"百分之({_COUNT})|({_COUNT})分之({_COUNT})|(?<!第)({_COUNT})(?=年|个月|个?工作日|个?交易日|[日天名倍]|个?亿|万元)"
    r"|([两三四五六七八九])成|([一二两三四五六七八九][十百千])(?=[人个家份])"
)
_GROUPING = re.compile(r"(?<=\d),(?=\d{3})")
_GAP = re.compile(r"[^\w\n。;!?%./]+|(?<!\d)[%./]|[./](?!\d)|_")
_WORD = re.compile(rf"\d{{1,30}}(?:[./]\d{{1,15}})?%?|[^\W\d_{_HAN}]{{1,40}}")
_HAN_PAIR = re.compile(rf"(?=([{_HAN}]{{2}}))")
_HAN_CHARACTER = re.compile(rf"[{_HAN}]")
_SPACED_WORD = re.compile(r" (\S+) ")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|ies|es|e|y|(?<![su])s)$")


def fold(text: str) -> str:
    """Lower-case and simplified, 百分之八十 as 80%, and each word or number stemmed between two spaces.

    A sentence ends in a newline and other punctuation is a comma, so `in` finds a phrase.
    """
    text = _FIGURE.sub(_in_digits, _GROUPING.sub("", normalise(text)).replace(" %", "%"))
    text = _GAP.sub(_gap, text.replace(". ", "\n"))
    text = _WORD.sub(lambda word: f" {_stem(word[0])} ", text).replace("\0", "")
    return re.sub(r"[。;!?\n]+", "\n", text)


def _in_digits(figure: re.Match[str]) -> str:
    if figure[1]:
        return f"{to_int(figure[1])}%"
    if figure[2]:
        return f"{to_int(figure[3])}/{to_int(figure[2])}"
    return f"{to_int(figure[5])}0%" if figure[5] else str(to_int(figure[4] or figure[6]))


def _gap(gap: re.Match[str]) -> str:
    """Spaces and hyphens end a word, but not a phrase: printed Chinese has stray spaces."""
    return "," if gap[0].strip(" -'’") else "\0"


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def article_word(article: str) -> str:
    """What 第七百零五条, 第705条 and Article 705 have in common, as a folded word."""
    number = re.search(rf"{_COUNT}|\d{{1,4}}", article)
    return f" art{to_int(number[0])} " if number else ""


def index_terms(folded: str) -> set[str]:
    return {*_HAN_PAIR.findall(folded), *_HAN_CHARACTER.findall(folded), *_SPACED_WORD.findall(folded)}


def pairs(folded: str) -> set[str]:
    return {*_HAN_PAIR.findall(folded), *_SPACED_WORD.findall(folded)}


@lru_cache(maxsize=4096)
def phrase_terms(folded: str) -> tuple[str, ...]:
    """Enough terms that a passage with all of them very likely has the phrase."""
    terms = _SPACED_WORD.findall(folded)
    for run in re.findall(rf"[{_HAN}]+", folded):
        terms += [run[at : at + 2] for at in range(0, len(run) - 2, 2)] + [run[-2:]]
    return tuple(dict.fromkeys(terms))


def is_han(character: str) -> bool:
    return bool(_HAN_CHARACTER.match(character))
