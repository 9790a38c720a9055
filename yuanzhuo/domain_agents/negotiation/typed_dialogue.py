"""The offers in a negotiation that was typed out, with a speaker's name before each turn."""

import re
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from yuanzhuo.core.figures import Figure
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.negotiation.clauses import clauses, folded

_STAMP = r"[\[(]?(?:\d{2,4}[-/.]\d\d?[-/.]\d{1,4},? ?)?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?[\])]?"
_TURN = re.compile(
    rf"(?:{_STAMP}|\d{{1,3}}[.、)]|第.{{1,3}}轮|[-*>\s])*(?:(?P<name>[^:,。\d【][^:,。]{{0,23}}?)\**\s*"
    rf"(?:{_STAMP}\s*(?::|$)|:)|【(?P<boxed>[^】]{{1,24}})】:?)(?P<said>.*)"
)
_NOT_THEIR_PRICE = re.compile(
    r"别家|别人|另一?家|隔壁|其他|市[场面]|行情|成本|新的|原价|去年|当初|估值|利润|收入|营收|太[高低贵少]|不可能|不行|不了|没法|不能?接受"
    r"|\b(?:another|others?|elsewhere|market|costs?|new|revenue|profit|too|no way|can't|cannot|won't)\b"
)
_STEPS = ("up", "down", "give")


class Spoken(NamedTuple):
    line: int
    speaker: str
    price: Figure


def read_dialogue(text: str) -> tuple[list[Spoken], tuple[Text, ...]]:
    """The offers, and a note of the lines whose figures were not taken for one."""
    turns = [(line, speaker, *_prices(said)) for line, speaker, said in _turns(text)]
    sizes = [abs(_size(prices[0])) for _, _, prices, _ in turns if len(prices) == 1]
    usual = median(sizes) if sizes else 0.0
    offers: list[Spoken] = []
    skipped = []
    for line, speaker, found, has_figures in turns:
        prices = [p for p in found if any(usual / 5 <= abs(n) <= usual * 5 for n in _readings(p))]
        if len(prices) > 1 and offers and offers[-1].speaker != speaker:
            prices = [p for p in prices if _size(p) != _size(offers[-1].price)]  # it repeats what it heard
        if len({_size(p) for p in prices}) == 1:
            offers.append(Spoken(line, speaker, prices[0]))
        elif has_figures:
            skipped.append(str(line))
    listed = ", ".join(skipped[:10]) + "…" * (len(skipped) > 10)
    note = Text(
        f"第 {listed} 行有数字，但看不出是报价，没有采用",
        f"Line {listed} has a figure that is not clearly an offer, and was left out",
    )
    return offers, (note,) if skipped else ()


def _size(figure: Figure) -> float:
    return float(figure.value)


def _readings(figure: Figure) -> tuple[float, ...]:
    """People drop the 万 once it is understood."""
    size = _size(figure)
    return (
        (size, size / figure.scale, size * 1e4, size * 1e8, size / 100)
        if figure.scale == 1
        else (size, size / figure.scale)
    )


def _turns(text: str) -> Iterator[tuple[int, str, str]]:
    """A turn runs on over the lines that name no speaker."""
    start, speaker, said = 0, "", ""
    for number, line in enumerate(text.splitlines(), 1):
        if found := _TURN.fullmatch(normalise(line[:2000]).strip()):
            if speaker:
                yield start, speaker, said
            name = re.sub(r"\(.*", "", found["name"] or found["boxed"]).strip(" *")
            start, speaker, said = number, name, found["said"]
        else:
            said = f"{said}\n{line}"[:2000]
    if speaker:
        yield start, speaker, said


def _prices(said: str) -> tuple[list[Figure], bool]:
    """The figures that may be the speaker's price, and whether there were any figures."""
    found = [clause for clause in clauses(folded(said)) if clause.figures]
    plain = [clause for clause in found if clause.meaning in ("offer", "at")]
    likely = [
        clause
        for clause in found
        if clause.meaning not in (*_STEPS, "reject") and not _NOT_THEIR_PRICE.search(clause.text)
    ]
    return [figure for clause in plain or likely for figure in clause.figures], bool(found)
