"""元, 万元, 亿元 and their English kin."""

import re
from typing import NamedTuple

from yuanzhuo.core.language import Lang, normalise

_HAN_SCALES = {
    "": 1,
    "千": 10**3,
    "万": 10**4,
    "十万": 10**5,
    "百万": 10**6,
    "千万": 10**7,
    "亿": 10**8,
    "十亿": 10**9,
}
_LATIN_SCALES = {
    r"100 ?m(?:illion|n)?": 10**8,
    r"10[ ,]?(?:k|000s?)|ten thousands?|wan": 10**4,
    r"billions?|bn": 10**9,
    r"millions?|mn|mm|m": 10**6,
    r"thousands?|'?000s?|k": 10**3,
}
_ENGLISH = {
    1: "yuan",
    10**3: "thousand",
    10**4: "万元 (10k yuan)",
    10**6: "million",
    10**8: "亿元 (100m yuan)",
    10**9: "billion",
}
_HAN_UNIT = re.compile(
    r"([十百千]?万|十?亿|千)?(?:人民币)?(美元|港元|港币|欧元|元)(?![/每])|(?<=[(:])\s?(万|亿)(?=\)|$)"
)
_CURRENCY = r"(?:rmb|cny|usd|hkd|yuan|[¥$])"
_SCALE = f"(?:{'|'.join(_LATIN_SCALES)})"
_LATIN_UNIT = re.compile(
    rf"(?<![a-z\d,.])(?:{_CURRENCY} ?(?:in )?{_SCALE}|{_SCALE}(?: of)? {_CURRENCY}|{_CURRENCY}"
    r"|(?:million|thousand|billion)s?)(?![a-z\d/])"
)


class Unit(NamedTuple):
    scale: int
    name: str  # as a file states it

    @classmethod
    def of(cls, scale: int, currency: str = "元") -> "Unit":
        return cls(scale, next(word for word, size in _HAN_SCALES.items() if size == scale) + currency)

    def label(self, lang: Lang) -> str:
        in_yuan = self == Unit.of(self.scale)
        return _ENGLISH.get(self.scale, self.name) if lang is Lang.EN and in_yuan else self.name


YUAN = Unit(1, "元")


def stated_unit(text: str) -> Unit | None:
    """The unit in a title, header or note: `单位：人民币万元`, `净现金流（亿元）`, `RMB million`."""
    plain = re.sub(r"(?<=[十百千万亿]) +(?=[万亿元])", "", normalise(text[:300]))
    for match in _HAN_UNIT.finditer(plain):
        before, after = plain[: match.start()].rstrip(), plain[match.end() : match.end() + 1]
        # Neither an amount (投资5亿元) nor part of a word (单元, 元旦) states the table's unit.
        inside_word = match[0] == "元" and (re.search(r"(?<!人民)(?<!单)[^\W币]$", before) or after.isalpha())
        if not re.search(r"\d$", plain[: match.start()]) and not inside_word and not before.endswith("单"):
            word = match[1] or match[3] or ""
            return Unit(_HAN_SCALES[word], word + (match[2] or "元"))
    if latin := _LATIN_UNIT.search(plain):
        size = re.sub(rf"{_CURRENCY}|\b(?:in|of)\b", "", latin[0]).strip()
        scale = next((scale for words, scale in _LATIN_SCALES.items() if re.fullmatch(words, size)), 1)
        as_typed = re.search(re.escape(latin[0]), text, re.IGNORECASE)
        return Unit(scale, as_typed[0] if as_typed else latin[0])
    return None
