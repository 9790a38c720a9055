"""Finding the words of a time in a sentence. `when` turns what was found into a day or a moment.

A time is a run of tokens, each of which fills one slot. Nothing here guesses: what no token takes is left
over, and `leftover` says whether that could have changed the meaning.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.deal.time_tokens import LENGTH, TOKENS, Clock, Cycle, Day, Slots, Unit, length_in


@dataclass
class Phrase:
    start: int
    end: int
    day: Day | None = None
    weekday: int | None = None  # said beside a date, and checked against it
    shift: tuple[tuple[float, Unit], ...] = ()  # from `day`, or else from now
    lead: bool = False  # the shift is 提前…, and needs something to come before
    cycle: tuple[Cycle, tuple[int, ...]] | None = None
    period: str | None = None
    clock: Clock | None = None
    beijing: bool = False
    slots: set[str] = field(default_factory=set)


@lru_cache(maxsize=4096)
def _fold_one(character: str) -> str:
    plain = normalise(character)
    return plain if len(plain) == 1 else character if plain else " "


def folded(text: str) -> str:
    """Normalised at the same length, so that a place in one is a place in the other."""
    return "".join(map(_fold_one, text))


_BARE_LENGTH = re.compile(rf"{LENGTH}(?= |$)")
_BETWEEN = re.compile(r"(?:[ ,(的在于]|\b(?:at|on) )*")
_TRAILING = re.compile(r"\)|左右|的时候|准时|当天|那天")
_MIDWORD = re.compile(r"(?<=[a-z\d.])[a-z\d]|(?<=[第零一二两三四五六七八九十百])[零一二两三四五六七八九十百]")


def _fits(phrase: Phrase, slots: Slots) -> bool:
    filled = phrase.slots | set(slots)
    shift = slots.get("shift") or phrase.shift
    assert isinstance(shift, tuple)
    from_now = any(unit == "second" for _, unit in shift) and "lead" not in filled
    return not (
        phrase.slots & set(slots)
        or ("cycle" in filled and filled & {"day", "shift"})
        or (from_now and filled & {"day", "period", "clock"})
    )


def _next_token(text: str, at: int, phrase: Phrase) -> tuple[int, Slots] | None:
    for pattern, read in TOKENS:
        if match := pattern.match(text, at):
            slots, day = read(match), phrase.day
            new = slots.get("day")
            if (
                day
                and day.form != "weekday"
                and not phrase.clock
                and isinstance(new, Day)
                and new[:2] == ("weekday", None)
            ):
                slots = {"weekday": new.b}
            if _fits(phrase, slots):
                return match.end(), slots
    return None


def _opens_the_matter(text: str, phrase: Phrase, end: int, slots: Slots) -> bool:
    """A time that stands apart and runs into other words: 明天9点 下午的会, 明天 3天后截止."""
    rest = text[end:]
    if not rest or rest[0].isascii() or rest.startswith("提醒"):
        return False
    return rest[0] == "的" or phrase.clock is not None or ("shift" in slots and scan(text, end) is None)


def scan(text: str, start: int = 0, *, bare: bool = False) -> Phrase | None:
    """The time that begins at `start` of folded `text`. With `bare`, 10分钟 and 2h mean from now."""
    phrase = Phrase(start, start)
    while True:
        gap = _BETWEEN.match(text, phrase.end)
        assert gap
        at = gap.end()
        found = _next_token(text, at, phrase)
        if found is None:
            break
        end, slots = found
        if phrase.slots and at > phrase.end and _opens_the_matter(text, phrase, end, slots):
            break
        for slot, value in slots.items():
            setattr(phrase, slot, value)
        phrase.slots |= set(slots)
        phrase.end = end
        if trailing := _TRAILING.match(text, end):
            phrase.end = trailing.end()
    if not phrase.slots and bare and (length := _BARE_LENGTH.match(text, start)):
        return Phrase(start, length.end(), shift=length_in(length), slots={"shift"})
    return phrase if phrase.slots - {"beijing"} else None


def find(text: str) -> list[Phrase]:
    """Every time in folded `text`, in order."""
    found, at = [], 0
    while at < len(text):
        starts = text[at] not in " ,(的" and not _MIDWORD.match(text, at)
        if phrase := starts and scan(text, at):
            found.append(phrase)
        at = max(phrase.end, at + 1) if phrase else at + 1
    return found


_TOUCHING = re.compile(
    r"[\d零一二两三四五六七八九十半多几点时号.:/~-]|[之以]?[前后](?![台端勤续往面])|分(?![红派析配享])"
    r"|[初底末]|[之以]?内(?![部容控核])"
    r"|[到至和及、跟与](?=[\d一-十周星礼下明后晚])|起(?![床草飞])|开始每|每"
)
_QUALIFIER = re.compile(
    r"[ ,(]*(?:或|除[了去]|节假日|每隔|连续\d|直到|[到至~-] ?\d|(?:or|until|till|except|every|utc|gmt"
    r"|[ecmp][sd]?t|bst|cet|jst|hkt)\b)"
)
_VAGUE_HOUR = re.compile(
    r"[ ,(]*(?:还是|[上下]班(?:前|后|时|的时候)|[开收]盘|[午晚早]?饭[前后]|会[前后]|晚[点些]|[上中下]旬"
    r"|第.个|最后一个|\d\d?\.\d\d(?![\d%亿万])|(?:at )?\d{1,4}(?: |$)|(?:before|after|next|through"
    r"|around|at)\b)"
)
_ELSEWHERE = re.compile(
    r"农历|阴历|[正腊]月|初[一二三四五六七八九十](?![下些个])|(?:美[国东西]|纽约|伦敦|英国|东京|日本"
    r"|欧洲|悉尼|当地|太平洋)时间"
    r"|(?:york|london|eastern|pacific|tokyo) time|除外|[隔单双]周"
)


def leftover(text: str, phrase: Phrase) -> str:
    """Words beside the phrase that look like more of the time, and were not understood."""
    rest = text[phrase.end :]
    if other := _ELSEWHERE.search(text):
        return other[0]
    again = scan(text, phrase.end)
    second_time = (
        again and not text.startswith("的", again.end) and (rest[0] not in " ," or not _is_timed(phrase))
    )
    vague = not _is_timed(phrase) and _VAGUE_HOUR.match(rest)
    if second_time or vague or _TOUCHING.match(rest) or _QUALIFIER.match(rest):
        return rest.strip(" ,")[:8].split(" ")[0] or rest
    return ""


def _is_timed(phrase: Phrase) -> bool:
    return phrase.clock is not None or any(unit == "second" for _, unit in phrase.shift)
