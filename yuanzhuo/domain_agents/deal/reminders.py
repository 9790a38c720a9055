"""A reminder, and telling its time from its matter."""

import re
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from pydantic import BaseModel

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.deal import time_words, when
from yuanzhuo.domain_agents.deal.time_words import Phrase, folded
from yuanzhuo.domain_agents.deal.when import Moment, Repeat, Unclear

_EDGES = " \n,，.。:：;；!！~～、"
_ASKING = re.compile(
    r"(?:[ ,]*(?:请你?|麻烦你?|劳驾|帮我|帮忙|记得|到时候?|别忘了|能不能|可以|能|再|please|can you"
    r"|could you))*[ ,]*"
)
_VERB = re.compile(
    r"(?:提醒一?下?(?:我们?|大家|全员)?(?:一下|下(?![午周个月星礼班]))?|remind (?:me|us|everyone"
    r"|all)\b)?[ ,:]*(?:(?:to|about|that|of) )?"
)
_CLAUSE_END = re.compile(r"[ ,。;!](?:请|麻烦|记得|帮我)*$")
_THANKS = re.compile(r"[ ,]*(?:谢谢|多谢|好吗|可以吗|行吗|thanks|please|[吧哈哦啊吗])?[ .。!?]*$")


class Reminder(BaseModel):
    number: int
    topic: str
    member: str
    name: str  # how the member is called when it is delivered
    text: str
    at: float
    repeat: Repeat | None = None
    lang: Lang = Lang.ZH
    entry: int | None = None  # the record's entry from whose deadline it was counted


class Wish(NamedTuple):
    """`phrase` is None where no time was found; `unread` are words of the time that were not understood."""

    phrase: Phrase | None
    matter: str
    unread: str = ""


def _skip(pattern: re.Pattern[str], said: str, at: int) -> int:
    match = pattern.match(said, at)
    return match.end() if match else at


def is_of_a_deadline(said: str, phrase: Phrase) -> bool:
    return said.startswith(("截止", "到期"), phrase.start)


def _tidy(matter: str) -> str:
    thanks = _THANKS.search(folded(matter))
    return matter[: thanks.start() if thanks else None].strip(_EDGES)


def _completed(phrase: Phrase, matter: str) -> Phrase:
    """周五提醒我下午三点开会 and 提前10分钟提醒我明天三点开会 leave a part of the time to the matter."""
    others = time_words.find(folded(matter))
    if len(others) != 1 or phrase.clock or time_words.leftover(folded(matter), other := others[0]):
        return phrase
    if phrase.lead and not (phrase.day or other.shift or other.cycle):
        return replace(other, shift=phrase.shift, lead=True)
    if (
        other.clock
        and other.slots <= {"clock", "period"}
        and (phrase.day or phrase.cycle)
        and not phrase.period
    ):
        return replace(phrase, clock=other.clock, period=other.period)
    return phrase


def read_wish(text: str) -> Wish:
    """`明天9点提醒我交稿`, `提醒我明天9点交稿`, `9点要交稿，8点提醒我`, or /remind's `明天9点 交稿`."""
    text = " ".join(text.split())
    said = folded(text)
    verb = re.search(r"提醒(?!函)|remind ", said)
    start = _skip(_ASKING, said, 0)
    phrase = time_words.scan(said, start, bare=True)
    before = ""
    if verb and not (phrase and _skip(_ASKING, said, phrase.end) == verb.start()):
        heads = [
            p for p in time_words.find(said[: verb.start()]) if _skip(_ASKING, said, p.end) >= verb.start()
        ]
        if heads or not phrase or re.match(r"提醒一?下?(?:我|大家)|remind (?:me|us)", said[verb.start() :]):
            phrase = heads[0] if heads else None
            before, start = text[: phrase.start if phrase else verb.start()], verb.start()
            before = before[_skip(_ASKING, said, 0) :]
    if phrase is None:
        start = _skip(_VERB, said, start)
        if phrase := time_words.scan(said, start, bare=True):
            return _wish(said, phrase, before, text[_skip(_VERB, said, phrase.end) :])
        return _time_elsewhere(_tidy(before), _tidy(text[start:]))
    after = _skip(_ASKING, said, phrase.end)
    after = after if verb and after == verb.start() else phrase.end
    # In 国庆节后周一 the start of the time was not read. In 回复截止前3天 it names the deadline.
    if before and not (is_of_a_deadline(said, phrase) or _CLAUSE_END.search(folded(before))):
        return Wish(phrase, _tidy(text[_skip(_VERB, said, after) :]), before.strip()[-8:])
    return _wish(said, phrase, before, text[_skip(_VERB, said, after) :])


def _wish(said: str, phrase: Phrase, before: str, after: str) -> Wish:
    matter = "，".join(filter(None, (_tidy(before), _tidy(after))))
    return Wish(_completed(phrase, matter), matter, time_words.leftover(said, phrase))


def _time_elsewhere(before: str, after: str) -> Wish:
    """English puts the time last, and a statement before the request has its own."""
    matter = "，".join(filter(None, (before, after)))
    said = folded(matter)
    found = time_words.find(said)
    if len(found) != 1:
        return Wish(None, matter)
    phrase = found[0]
    if is_of_a_deadline(said, phrase):
        return _wish(said, phrase, matter[: phrase.start], matter[phrase.end :])
    head = re.sub(r"\b(?:at|on) $", "", said[: phrase.start])
    if (
        phrase.end == len(said)
        and re.search(r"[ ,]$", head)
        and not re.search(r"\b(?:of|for|or|by|before|after|other|next|from) $", head)
    ):
        return Wish(phrase, _tidy(matter[: len(head)]), time_words.leftover(said, phrase))
    if before and not head:
        return Wish(phrase, matter, time_words.leftover(said, phrase))
    return Wish(None, matter)


def moment_for(wish: Wish, now: datetime, deadline: date | None = None) -> Moment:
    """Raises Unclear unless the whole time was understood."""
    if wish.unread:
        raise Unclear(
            f"时间里的“{wish.unread}”我没看懂。", f'I did not understand "{wish.unread}" in the time.'
        )
    if wish.phrase is None:
        raise Unclear("没看懂什么时候提醒。", "I did not understand when.")
    return when.moment_of(wish.phrase, now, deadline)
