"""A sentence cut into clauses, each with its figures and, if it is one of a few set phrases, its meaning."""

import re
from collections import Counter
from typing import NamedTuple, Self

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import Figure, find_figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.trace import Terms, Trace

_CLAUSE_END = re.compile(r"(?<!\d)[,.]|[,.](?!\d)|[。;!?~、\n…]|(?<=[一-鿿]{2}) +(?=[一-鿿]{2})")
_COUNTED = re.compile(
    r" ?-?(?:个|年|月|周|天|日|号|点|分钟|小时|秒|次|轮|台|件|家|人|位"
    r"|步|下|些|直|定|起|共|样|半|口|折|倍|成|条|套"
    r"|(?:year|month|week|day|hour|min|minute|round|time|unit|people|other)s?\b)"
)
_PERIOD = re.compile(r" ?-?(?:个?[年月周天日期半成折]|year|month|week|day|instal)")

# Clauses are matched whole, without spaces, and with `#` for a figure.
_LEAD = (
    "(?:那么?|好吧?|行|嗯|我们?|我方|这边|就|还是|再|只能?|最多|最少|至少|最高|最低|最后|最终|可以|能|愿意"
    "|决定|选择|要求?|希望|先|ok(?:ay)?|well|fine|then|so|i|we|'ll|'d|'m|'re|will|can|could|would|liketo|only|just|still"
    "|my|our|final|best|last|let's|please){0,6}"
)
# An acceptance ends the game, so it takes no word of hope, habit or request: 希望成交, "please accept".
_FIRM_LEAD = (
    "(?:那么?|好吧?|行|嗯|我们?|我方|这边|就|还是|只能|可以|愿意|决定|选择|(?<!就)要"
    "|ok(?:ay)?|well|fine|then|so|i|we|'ll|will|can|let's){0,6}"
)
_TAIL = "(?:元|块钱?|人民币|整|收购|买下|吧|了|啦|啊|哦|好了|不变|yuan|rmb|cny|then|now|please|final){0,3}"
_THE_OFFER = "(?:你们?|对方|这个?|该|此)?的?(?:报价|出价|价格|价|条件|方案)"
_THAT = f"(?:了?{_THE_OFFER}|it|that|this|(?:your|the|that|this)(?:offer|price|terms|deal))?"
_NAMES_PRICE = (
    "(?:坚持|维持)?的?(?:报价?|出价?|开价?|要价|还价|给你?|卖|买|坚持|维持|要求?|提议|加薪|涨薪|还"
    "|(?:降|加|涨|让|提高?|调整?|改|出|给|做|报|压|抬)[到至为成])"
    "|(?:counter-?)?offer(?:you|ing)?|bid|ask(?:for|ing)?|pay|propose|counter(?:with)?|price|want|do"
    "|give(?:you)?|makeit|sell|(?<='ll)go|goas(?:high|low)as|meet(?:me|us|you)?at|settle(?:at|for|on)"
    "|(?:insist|hold|stay|stick|stand|go|come|move|raise|lower|drop)(?:up|down|firm|it)?(?:on|at|to|with)"
)
_YES = (
    "接受|(?:同意)?成交(?!价)|同意(?=[#了你对这该此报])|accept(?:ed)?|(?:it'sa|(?:you(?:'ve)?)?(?:have|got)a|done)?deal"
    "|(?<=[a-z])take(?=it|#|your|the)|agreeto"
)
_NO = (
    "拒绝|(?:不能?|无法|没法|不可能|不会|绝不)(?:接受|同意(?=[#你对这该此报]))|接受不了"
    "|reject(?:ed)?|decline|refuse|nodeal|(?:don'?t|donot|'?t|not|won'?t)accept"
)
_PATTERNS = {
    "offer": f"(?:{_NAMES_PRICE})(?:是|为|is|of|at|for|:)?#",
    "at": f"(?:{_YES}){_THAT}(?:at|of)?#{_THAT}|(?:按|以)?#(?:元|块)?(?:我|就)?(?:成交|接受)",
    "bare": "#",
    "up": "(?:加价?|涨价?|提高|add|raise(?:it)?by|goup(?:by)?|up)#",
    "down": "(?:降价?|减|降低|(?:lower|drop|cut)(?:it)?by|(?:come|go)?down(?:by)?)#",
    "give": "(?:让步?|让价|concede)#",
    "hold": "(?:坚持|维持)(?:原价|原?报价|出价|不变)|不让步|价格不变|hold(?:firm)?|standfirm|sameprice",
    "accept": f"(?:{_YES}){_THAT}|{_THE_OFFER}我?们?(?:可以)?接受",
    "reject": f"(?:{_NO})(?:#(?:元|块)?)?{_THAT}|(?:#元?|{_THE_OFFER})我?们?(?:{_NO})",
    "earnout": "(?:提出|提议|加[上个]?|改成|用|来个?|做个?)?(?:业绩)?对赌(?:条款|协议|方案)?"
    "|(?:(?:propose|offer|add|do|use)(?:an)?)?earn-?out",
    "threaten": "(?:向对方)?(?:施压|威胁|施加压力)(?:对方|#下)?|(?:下|发出?)?最后通牒"
    "|threat(?:en)?(?:them|towalk(?:away)?)?|ultimatum",
    "objection": "抱歉|不好意思|不行|太[高低贵少]|no|sorry|too(?:high|low|much|expensive)",
    "filler": "|好的?|行吧?|可以|没问题|谢谢|合作愉快|就这么定|这样|这个价|听你的"
    "|不能再[高低多少让]|还个价|不行就算"
    "|yes|thanks|thankyou|alright|great|soundsgood|takeitorleaveit|offer",
}
_CLAUSES = {
    meaning: re.compile(rf"{_FIRM_LEAD if meaning in ('accept', 'at') else _LEAD}(?:{words}){_TAIL}")
    for meaning, words in _PATTERNS.items()
}
_IDIOMS = re.compile(
    "各[让退]一步|(?:(?<=我)|(?<=我再))[让退]一步|折中一下|一分不[多少让]"
)  # whose 一 is no figure
_POINTS = re.compile(r"(?<=\d) ?个(?:百分)?点")
_AROUND_AN_OPTION = re.compile(r"\b(?:and|with|the|a|an|in|of)\b|[并且加和的期]")


class Seat(NamedTuple):
    """The little that reading a side's words takes, all of it public."""

    side: int
    last: float | None  # its own latest price
    standing: float | None  # the other side's, if it can be accepted
    unit: str
    low: float
    high: float
    decimals: int
    terms: Terms = ()  # of its own latest offer
    their_terms: Terms = ()
    options: tuple[tuple[tuple[str, str], ...], ...] = ()  # each issue's, in both languages

    @classmethod
    def of(cls, trace: Trace, side: int) -> Self:
        state, scenario, terms = trace.state, trace.scenario, trace.terms
        rules, standing = scenario.rules, state.price if state.owner == 1 - side else None
        prices = scenario.unit.zh, rules.low, rules.high, rules.decimals
        return cls(
            side, state.prices[side], standing, *prices, terms[side], terms[1 - side], _options(scenario)
        )

    def amount(self, figure: Figure) -> float | None:
        """A figure in the scenario's unit: 95万 and 950000 are both 95 where prices are in 万元."""
        unit = next(find_figures("1" + self.unit))
        if figure.is_rate and not unit.is_rate:
            return None
        typed, in_units = float(figure.value), float(figure.value / unit.value)
        scaled = figure.scale > 1 or figure.is_rate or (typed > self.high and self.allows(in_units))
        return round(in_units if scaled else typed, 6)

    def allows(self, price: float) -> bool:
        return self.low <= price <= self.high

    @property
    def midpoint(self) -> float | None:
        if self.last is None or self.standing is None:
            return None
        return round((self.last + self.standing) / 2, self.decimals)


def _options(scenario: Scenario) -> tuple[tuple[tuple[str, str], ...], ...]:
    return tuple(tuple((option.zh, option.en) for option in issue.options) for issue in scenario.issues)


class Clause(NamedTuple):
    text: str
    meaning: str  # a key of _PATTERNS, "terms" for nothing but options, or else "talk"
    figures: tuple[Figure, ...]  # those that may be money: not the 2 of 2 years
    options: dict[int, int]  # those that it names, by issue
    times: bool = False  # it has a period or a fraction, as terms of payment do


def folded(text: str) -> str:
    return _POINTS.sub("%", normalise(text).replace("’", "'").replace("一口价", "报价")).strip()


def clauses(text: str, options: tuple[tuple[tuple[str, str], ...], ...] = ()) -> list[Clause]:
    """Of text that has been `folded`."""
    parts = _CLAUSE_END.split(_IDIOMS.sub("", text))
    return [_clause(part.strip(), options) for part in parts if part.strip()]


def _clause(text: str, options: tuple[tuple[tuple[str, str], ...], ...]) -> Clause:
    try:
        figures = list(find_figures(text))
    except UserError:  # a number too large to be a price
        return Clause(text, "talk", (), {})
    money = tuple(f for f in figures if f.is_rate or f.scale > 1 or not _COUNTED.match(text, f.end))
    named, rest = {}, _words(text) if options else Counter()
    for issue, labels in enumerate(options):
        for option, label in ((n, label) for n, both in enumerate(labels) for label in both):
            if issue not in named and (words := _words(normalise(label))) and words <= rest:
                named[issue], rest = option, rest - words
    if named and not rest:
        return Clause(text, "terms", (), named)
    shape = f"{text[: figures[0].start]}#{text[figures[0].end :]}" if len(figures) == 1 else text
    bare = re.sub(r"[^\w#':-]", "", shape)
    meanings = (meaning for meaning, pattern in _CLAUSES.items() if pattern.fullmatch(bare))
    meaning = "talk" if "#" in text else next(meanings, "talk")
    times = any(_PERIOD.match(text, figure.end) for figure in figures)
    return Clause(text, meaning, money if meaning == "talk" else tuple(figures), named, times)


def _words(text: str) -> Counter[str]:
    """Without their order, and with figures in digits, so that 一年质保 is 质保1年."""
    for figure in reversed(list(find_figures(text))):
        text = f"{text[: figure.start]} {abs(figure.value):f} {text[figure.end :]}"
    found = re.findall(r"[a-z]+|[\d.]+|\w", _AROUND_AN_OPTION.sub(" ", text))
    return Counter(word.removesuffix("s") for word in found)
