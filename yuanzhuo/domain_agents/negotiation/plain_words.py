"""Reading a player's words with no model. A misread move would bind the player, so in doubt it asks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yuanzhuo.domain_agents.negotiation.clauses import Clause, Seat, clauses, folded
from yuanzhuo.domain_agents.negotiation.state import ACCEPT, EARNOUT, OFFER, REJECT, SIGN, THREATEN, Kind
from yuanzhuo.domain_agents.negotiation.trace import Move, Source, Terms

LONGEST = 1000
_MOST_GUESSES = 4

# A question, a joke, the past or someone else's words.
_DOUBT = re.compile(
    r"[?吗呢说“\"「]|[什怎]么|么$|是否|能否|(.)不\1|多少|难道|以为|比如|例如|上[次轮一]|昨天|刚才|之前|[原本]来|当初|玩笑|才怪|逗你"
    r"|[要让叫劝]我|[跟对和]我讲|觉得|交代|理论上|下[周次]|[去前]年|[当那]时|以前"
    r"|\blast (?:time|round|week|month|year)"
    r"|\b(?:should|said|says?|think|thought|kidding|joking|yesterday|earlier|suppose|imagine|example)\b"
    r"|^(?:can|could|would|will|shall|do) (?:i|we|you)\b"
)
_CONDITION = re.compile(
    r"如果|假如|假设|要是|除非|的话|只要|前提|条件是|但|不过|必须|[你还]们?[得要]|[送包含附]"
    r"|\b(?:if|unless|but|provided|as long as|must|includ\w+|throw in)\b"
)
_WALKING_AWAY = re.compile(
    r"(?:否则|不然|再不|再这样).{0,12}(?:不谈|退出|找别|罢工|走人)"
    r"|\b(?:or|otherwise|else) (?:i|we)(?:'ll| will)? walk"
)
_SUGGESTING = re.compile(r"(?:how|what) about (.{1,30}?)\??|(.{1,20}?),?\s*(?:怎么样|如何)\??")
_FIRST_PERSON = re.compile(r"我|\b(?:i|we|my|our)\b")
# 90万啊 repeats a price, and 出到90万了 recalls one.
_ECHO = re.compile(r"(?:(?<!好)了|[啊啦哦])$|^(?:only|just|still|so) \d")
# Words that a side uses of the other's price, unless it says "I": a buyer's 最低100万.
_THEIR_WORDS = re.compile("最[多高]|买"), re.compile(r"至少|最[少低]|要|卖|\b(?:ask|sell)")
_ASKS_OF_THEM = re.compile(r"你(?!们?(?:[的这那太]|[报开要出]?价))|\byou\b(?!'re)")
_FOREIGN_MONEY = re.compile(r"[$€£]|[美欧港]元|usd|dollar")
_UP, _DOWN = (
    re.compile(r"加|涨|提高|抬|\b(?:add|up|raise|more)\b"),
    re.compile(r"降|减|压|\b(?:down|lower|drop|cut)\b"),
)
_TO_THE_BOT = {"同意": "接受", "我同意": "接受", "agreed": "accept", "i agree": "accept", "不同意": "拒绝"}
_KINDS = {"accept": ACCEPT, "reject": REJECT, "earnout": EARNOUT, "threaten": THREATEN}
# These only put a button under the question. None of them plays a move.
_HINTS = {
    "halfway": "折中|各[让退]|一半|中间|对半|split|half|middle",
    "hold": "坚持|不动|不变|还是|same|stay|firm",
    "threaten": "否则|不然|别家|别人|[再你]不|通牒|elsewhere|or else|otherwise|last chance",
    "leave": "不谈|不买|不卖|退出|再见|告辞|算了|走了|离席|walk|leav|quit|bye|done here|i'm out",
    "reject": r"不行|不可能|不接受|不同意|没法|没门|免谈|[受谈]不了|太[高低贵少]|拒绝"
    r"|\bno\b|n't|\bnot\b|too ",
    "accept": r"(?<![不你您])(?:行|好|可以|同意|接受)|成交|就这|定了|没问题"
    r"|\b(?:ok|okay|yes|fine|deal|done|agree|accept|take)",
    "earnout": "对赌|业绩|earn",
}


class Play(NamedTuple):
    """A move as a player means it, legal or not."""

    kind: Kind
    price: float | None = None
    terms: Terms = ()
    leaves: bool = False

    def move(self, said: str = "") -> Move:
        return Move(source=Source.PERSON, said=said, **self._asdict())


LEAVE = Play(REJECT, leaves=True)


class Reading(NamedTuple):
    """A `play` to make, or `guesses` to ask about. With neither, the words are a question or an argument."""

    play: Play | None = None
    guesses: tuple[Play, ...] = ()
    unheld: str = ""  # a condition that the scenario has no place for


def read(text: str, seat: Seat, addressed: bool = False) -> Reading:
    text = folded(text[:LONGEST])
    if addressed:
        text = _TO_THE_BOT.get(text.rstrip("。.!"), text)
    suggested = _SUGGESTING.fullmatch(text)
    text = suggested[1] or suggested[2] if suggested else text
    found = clauses(text, seat.options)
    conditions = [
        c.text for c in found if c.meaning == "talk" and not c.options and _CONDITION.search(c.text)
    ]
    play = None if conditions or _DOUBT.search(text) else _certain(text, found, seat)
    if play and (play.kind is OFFER or not suggested):
        return Reading(play)
    guesses = tuple(dict.fromkeys(_guesses(text, found, seat)))[:_MOST_GUESSES]
    binds = any(guess.kind in (OFFER, ACCEPT) for guess in guesses)
    # A condition on the price itself is held: it is the offer.
    tails = (condition[cue.start() :] for condition in conditions if (cue := _CONDITION.search(condition)))
    unheld = [tail for tail in tails if not any(_mentioned(c, seat) for c in clauses(tail))]
    return Reading(None, guesses, unheld[0] if unheld and binds else "")


def _certain(text: str, found: list[Clause], seat: Seat) -> Play | None:
    """Unknown words may come before a plain "I offer 75". After it, they might take it back."""
    known = [c for c in found if c.meaning not in ("filler", "objection", "talk")]
    unknown = [c for c in found if c.meaning == "talk"]
    if _WALKING_AWAY.search(text) and not any(c.figures or c.options for c in unknown):
        if not known:
            return Play(THREATEN)
        unknown = [c for c in unknown if not _WALKING_AWAY.search(c.text)]
    if not known or any(map(_may_be_a_term, unknown)) or _objects_to_it(found):
        return None
    if unknown and not (
        found.index(unknown[-1]) < found.index(known[0])
        and known[0].meaning == "offer"
        and _FIRST_PERSON.match(known[0].text)
    ):
        return None
    meanings = {c.meaning for c in known}
    priced = [c for c in known if c.meaning not in (*_KINDS, "terms")]
    if not priced:
        return Play(_KINDS[meanings.pop()]) if len(meanings) == 1 and meanings <= _KINDS.keys() else None
    prices = {_price(c, seat) for c in priced}
    if len(prices) > 1 or (price := prices.pop()) is None or "earnout" in meanings:
        return None
    return _at(price, found, seat, agreeing=bool(meanings & {"at", "accept"}))


def _may_be_a_term(clause: Clause) -> bool:
    """A condition needs no "if": 分三年付，我出80万."""
    return bool(clause.options or clause.times or _ASKS_OF_THEM.search(clause.text))


def _objects_to_it(found: list[Clause]) -> bool:
    """An objection may lead up to an offer. After a price, or beside a yes, it is about that."""
    against = [n for n, c in enumerate(found) if c.meaning in ("objection", "reject")]
    if not against:
        return False
    priced = (c.figures and c.meaning not in ("talk", "reject") for c in found[: against[-1]])
    return any(priced) or any(c.meaning == "accept" for c in found)


def _at(price: float, found: list[Clause], seat: Seat, agreeing: bool) -> Play | None:
    named = [pair for c in found for pair in c.options.items()]
    if len(dict(named)) < len(set(named)):
        return None  # two options for one issue
    if agreeing and price == seat.standing and all(seat.their_terms[issue] == n for issue, n in named):
        return Play(ACCEPT)
    return Play(OFFER, price, _terms(found, seat))


def _terms(found: Sequence[Clause], seat: Seat) -> Terms:
    named = {issue: option for c in found for issue, option in c.options.items()}
    return tuple(named.get(issue, n) for issue, n in enumerate(seat.terms)) if named else ()


def _price(clause: Clause, seat: Seat) -> float | None:
    """None where the words could as well ask the other side to move: a buyer's 再降5万."""
    if clause.meaning == "hold":
        return seat.last
    if not clause.figures or (_UP, _DOWN)[seat.side].search(re.sub("[加涨]薪", "", clause.text)):
        return None
    foreign = _FOREIGN_MONEY.search(clause.text) and not _FOREIGN_MONEY.search(seat.unit.lower())
    if foreign or _ECHO.search(clause.text):
        return None
    if clause.meaning in ("up", "down", "give"):
        return (
            _conceding(clause, seat)
            if clause.meaning != "give" or _FIRST_PERSON.search(clause.text)
            else None
        )
    if _THEIR_WORDS[seat.side].search(clause.text) and not _FIRST_PERSON.search(clause.text):
        return None
    price = seat.amount(clause.figures[0])
    return price if clause.meaning != "bare" or (price is not None and seat.allows(price)) else None


def _conceding(clause: Clause, seat: Seat) -> float | None:
    if seat.last is None:
        return None
    amount = seat.amount(figure := clause.figures[0])
    given = round(seat.last * float(figure.value), seat.decimals) if amount is None else amount
    return round(seat.last - SIGN[seat.side] * given, 6)


def _mentioned(clause: Clause, seat: Seat) -> list[float]:
    """The prices that a clause may mean: its figures, or a small one as a step by either side."""
    prices = [price for figure in clause.figures if (price := seat.amount(figure)) is not None]
    if not prices or seat.last is None or prices[0] > (seat.high - seat.low) / 4:
        return [price for price in prices if seat.allows(price)]
    steps = [
        _conceding(clause, seat),
        seat.standing and round(seat.standing + SIGN[seat.side] * prices[0], 6),
    ]
    steps = steps[::-1] if (_UP, _DOWN)[seat.side].search(clause.text) else steps
    return [price for price in (*prices, *steps) if price is not None and seat.allows(price)]


def _guesses(text: str, found: list[Clause], seat: Seat) -> Iterator[Play]:
    terms = _terms(found, seat)
    stated = re.sub(r"(.)不\1", "", text)  # 行不行 says neither yes nor no
    hinted = [name for name, words in _HINTS.items() if re.search(words, stated)]
    # What the speaker says of themselves comes first.
    ordered = sorted(found, key=lambda c: c.meaning == "talk")
    prices = [price for c in ordered for price in _mentioned(c, seat)]
    if not prices:
        wanted = {"halfway": seat.midpoint, "hold": seat.last}
        prices = [price for name in hinted if (price := wanted.get(name)) is not None]
        prices = prices or [price for price in (seat.last, seat.standing) if terms and price is not None]
    if seat.standing in prices and not terms:
        prices, hinted = [p for p in prices if p != seat.standing], [*hinted, "accept", "reject"]
    yield from (Play(OFFER, price, terms) for price in prices)
    for name in hinted:
        if name == "leave":
            yield LEAVE
        elif name in _KINDS:
            yield Play(_KINDS[name])
