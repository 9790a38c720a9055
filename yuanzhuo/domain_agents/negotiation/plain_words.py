"""Reading a move from what a player types. In doubt it is no move: a misread one would bind the player."""

import re
from typing import NamedTuple, Self

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import Figure, find_figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import (
    ACCEPT,
    EARNOUT,
    OFFER,
    REJECT,
    SIGN,
    THREATEN,
    Action,
    State,
)

_LONGEST = 160
_CLAUSE_END = re.compile(r"(?<!\d)[,.]|[,.](?!\d)|[。;!?~\n…]|(?<=[一-鿿]{2}) +(?=[一-鿿]{2})")
# A question, a condition, a joke or someone else's words. Threats may have conditions.
_DOUBT = re.compile(
    r"[?吗呢]|[什怎]么|么$|是否|能否|能不能|要不要|该不该|多少|他说|她说|据说|比如|例如|上次|昨天|开玩笑|才怪|逗你"
    r"|\b(?:should|said|says|kidding|joking|yesterday|suppose|example)\b"
    r"|^(?:can|could|would|will|shall|do) (?:i|we|you)\b"
)
_CONDITION = re.compile(r"如果|假如|假设|要是|除非|的话|\b(?:if|unless)\b")

# Clauses are matched whole, without spaces, and with `#` for a figure.
_LEAD = (
    "(?:那么?|好吧?|行|嗯|我们?|我方|这边|就|还是|再|只能?|最多|最少|至少|最高|最低|最后|最终|可以|能|愿意"
    "|决定|选择|要求?|希望|先|ok(?:ay)?|well|fine|then|so|i|we|'ll|'d|will|can|could|would|liketo|only|just|still"
    "|my|our|final|best|last|let's|please){0,6}"
)
_TAIL = "(?:元|块钱?|人民币|整|收购|买下|吧|了|啦|啊|哦|好了|不变|yuan|rmb|cny|then|now|please|final){0,3}"
_THE_OFFER = "(?:你们?|对方|这个?|该|此)?的?(?:报价|出价|价格|价|条件|方案)"
_THAT = f"(?:了?{_THE_OFFER}|it|that|this|(?:your|the|that|this)(?:offer|price|terms|deal))?"
_NAMES_PRICE = (
    "(?:坚持|维持)?的?(?:报价?|出价?|开价?|要价|还价|给你?|卖|买|坚持|维持|要求?|提议|加薪|涨薪|还|底价"
    "|(?:降|加|涨|让|提高?|调整?|改|出|给|做|报|压|抬)[到至为成])"
    "|(?:counter-?)?offer(?:you|ing)?|bid|ask(?:for|ing)?|pay|propose|counter(?:with)?|price|want|do|say"
    "|give(?:you)?|makeit|sell|goas(?:high|low)as|meet(?:me|us|you)?at|settle(?:at|for|on)"
    "|(?:insist|hold|stay|stick|stand|go|come|move|raise|lower|drop)(?:up|down|firm|it)?(?:on|at|to|with)"
)
_YES = (
    "接受|(?:同意)?成交|同意(?=[#了你对这该此报])|accept(?:ed)?|(?:it'sa|youhavea|havea|done)?deal"
    "|take(?=it|#|your|the)|agreeto"
)
_NO = (
    "拒绝|(?:不能?|无法|没法|不可能|不会|绝不)(?:接受|同意(?=[#你对这该此报]))|接受不了"
    "|reject(?:ed)?|decline|refuse|nodeal|(?:don'?t|donot|'?t|not|won'?t)accept"
)
_PATTERNS = {
    "offer": f"(?:{_NAMES_PRICE})(?:是|为|is|of|at|for|:)?#",
    "at": f"(?:{_YES}){_THAT}(?:at|of|价)?#{_THAT}|(?:按|以)?#(?:元|块)?(?:我|就)?(?:成交|接受)",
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
    "filler": "|好的?|行吧?|可以|没问题|谢谢|合作愉快|就这么定|抱歉|不好意思|不行|太[高低贵少]"
    "|不能再[高低多少让]|还个价"
    "|yes|no|sorry|thanks|thankyou|alright|great|soundsgood|too(?:high|low)|takeitorleaveit|offer",
}
_CLAUSES = {meaning: re.compile(rf"{_LEAD}(?:{words}){_TAIL}") for meaning, words in _PATTERNS.items()}
_WALKING_AWAY = re.compile(
    r"(?:否则|不然|再不|再这样).{0,12}(?:不谈|退出|找别|罢工|走人)"
    r"|\b(?:or|otherwise|else) (?:i|we)(?:'ll| will)? walk"
)
_IDIOMS = re.compile("各[让退]一步|折中一下|一分不[多少让]")  # whose 一 is no figure
_POINTS = re.compile(r"(?<=\d) ?个(?:百分)?点")
_SUGGESTING = re.compile(r"(?:how|what) about (.{1,30}?)\??|(.{1,20}?),?\s*(?:怎么样|如何)\??")
_TO_THE_BOT = {"同意": "接受", "我同意": "接受", "agreed": "accept", "i agree": "accept", "不同意": "拒绝"}


class Seat(NamedTuple):
    """The little that reading a side's words takes, all of it public."""

    side: int
    last: float | None  # its own latest price
    standing: float | None  # the other side's, if it can be accepted
    unit: str
    low: float
    high: float
    decimals: int

    @classmethod
    def of(cls, scenario: Scenario, state: State, side: int) -> Self:
        rules, standing = scenario.rules, state.price if state.owner == 1 - side else None
        return cls(
            side, state.prices[side], standing, scenario.unit.zh, rules.low, rules.high, rules.decimals
        )


def read_move(text: str, seat: Seat, addressed: bool = False) -> Action | None:
    """The move that a side makes by saying `text`, legal or not, or None if it is only talk."""
    if len(text) > _LONGEST:
        return None
    text = normalise(text).replace("’", "'").replace("一口价", "报价").strip()
    text = _POINTS.sub("%", _IDIOMS.sub("", text))
    if addressed:
        text = _TO_THE_BOT.get(text.rstrip("。.!"), text)
    if suggested := _SUGGESTING.fullmatch(text):
        text = suggested[1] or suggested[2]
    if _DOUBT.search(text):
        return None
    found = [_clause(clause) for clause in _CLAUSE_END.split(text)]
    meanings = {meaning for meaning, _ in found} - {"filler"}
    prices = {_price(m, figure, seat) for m, figure in found if m not in ("reject", "talk")} - {None}
    if _CONDITION.search(text) or (suggested and not prices):
        return Action(THREATEN) if _WALKING_AWAY.search(text) else None
    if not prices:
        return Action(THREATEN) if _WALKING_AWAY.search(text) else _without_price(meanings)
    # A bare number is a move only where nothing else is said, and an acceptance only without a "but".
    if len(prices) > 1 or "earnout" in meanings:
        return None
    if "talk" in meanings and meanings & {"bare", "at", "accept"} and not _WALKING_AWAY.search(text):
        return None
    [price] = prices
    if meanings & {"at", "accept"} and price == seat.standing:
        return Action(ACCEPT)
    return Action(OFFER, price)


def _without_price(meanings: set[str]) -> Action | None:
    if meanings == {"accept"}:
        return Action(ACCEPT)
    kinds = {"reject": REJECT, "earnout": EARNOUT, "threaten": THREATEN}
    meant = meanings - {"talk"}
    return Action(kinds[meant.pop()]) if len(meant) == 1 and meant <= kinds.keys() else None


def _clause(clause: str) -> tuple[str, Figure | None]:
    try:
        figures = list(find_figures(clause))
    except UserError:  # a number too large to be a price
        return "talk", None
    figure = figures[0] if len(figures) == 1 else None
    if figure:
        clause = f"{clause[: figure.start]}#{clause[figure.end :]}"
    elif "#" in clause:
        return "talk", None
    bare = re.sub(r"[^\w#':-]", "", clause)
    return next((meaning for meaning, pattern in _CLAUSES.items() if pattern.fullmatch(bare)), "talk"), figure


def _price(meaning: str, figure: Figure | None, seat: Seat) -> float | None:
    last = seat.last
    if meaning == "hold":
        return last
    if figure is None or meaning not in ("offer", "at", "bare", "up", "down", "give"):
        return None
    unit = next(find_figures("1" + seat.unit))
    direction = {"up": 1.0, "down": -1.0, "give": -SIGN[seat.side]}.get(meaning)
    if figure.is_rate and not unit.is_rate:
        return (
            round(last * (1 + direction * float(figure.value)), seat.decimals) if direction and last else None
        )
    amount, in_units = float(figure.value), float(figure.value / unit.value)
    # 95万 and 950000 are both 95 where prices are in 万元.
    if figure.scale > 1 or figure.is_rate or (amount > seat.high and seat.low <= in_units <= seat.high):
        amount = in_units
    if direction:
        return None if last is None else round(last + direction * amount, 6)
    return round(amount, 6) if meaning != "bare" or seat.low <= amount <= seat.high else None
