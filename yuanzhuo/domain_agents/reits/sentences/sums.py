"""A figure given by way of another: `折现率国债1.8%+400bp`, or `折现率上调50bp` after a valuation."""

import re
from collections.abc import Mapping

from yuanzhuo.domain_agents.reits.fields import BOND, CASH_FLOW, COST, GROWTH, RATE, TERMINAL, YEARS
from yuanzhuo.domain_agents.reits.sentences import stages
from yuanzhuo.domain_agents.reits.sentences.tokens import PERCENTAGE, Taken, as_words

EARLIER = "…"  # stands for the figure to which a change applies
_UNKNOWN = f"{EARLIER}?"

_UP = r"\+|加上?|上[浮调升]|[提调]高|增加|延长|plus"
_DOWN = r"减[去少]?|下[浮调降]|[降调]低|缩短|minus"
_SIGN = rf"再?(?:{_UP}|(?P<down>{_DOWN}|(?<= )-(?= )|-(?= ?[\d.]+ ?(?:bp|个?基点))))(?![到至为权])"
_WORDS = r"[^,;。\d+]{0,16}?"
_PREMIUM = r"(?:的?(?:风险|流动性)?(?:溢价|利差|报酬率?)| (?:risk )?(?:premium|spread))?"
_TERM = re.compile(
    rf"(?! 下降| 减少)[ )]{{0,4}}(?:, ?(?=再|加|[上下]浮))?{_SIGN}"
    rf"(?P<words>{_WORDS})(?P<figure>{PERCENTAGE}){_PREMIUM}\)?"
)
_RATE = as_words(f"rate|{RATE.labels}").pattern
_BOND = as_words(BOND.labels).pattern
_BASE = re.compile(
    rf"(?P<label>{_RATE})?(?:[ :=为是按取用在(]|is|of|at){{0,4}}(?P<bond>{_BOND})?[ :=为是(]{{0,3}}"
    rf"(?P<figure>{PERCENTAGE})?"
    rf"(?P<name>(?(label)[^,;。\d]{{0,12}}?))(?:的? ?{_BOND})?(?=[ ),]{{0,4}}{_SIGN})"
)
_LABEL_AFTER = re.compile(rf" ?(?:的|作为|来|进行|as the )?{_RATE}")
_STATED_BOND = re.compile(rf"{_BOND}[ :=为是约]{{0,3}}({PERCENTAGE})")
_STATED_TOTAL = re.compile(rf" ?(?:=|,? ?(?:即|等于|合计)) ?{PERCENTAGE}")
_UNREAD = re.compile(r"[ )]{0,4}[+*×](?!.{0,3}[终残]值)[^,;。]*")
_CHANGE = rf" ?{_SIGN} ?(?P<figure>{{}})"
_NO_RATE = r"(?>[\d.,]*\d)(?! ?%) ?[万亿]?[元年]?"


def _signed(term: re.Match[str]) -> str:
    return f" {'-' if term['down'] else '+'}{term['figure']}"


def take_rate(text: str) -> Taken:
    for base in _BASE.finditer(text):
        terms, end = "", base.end()
        while (term := _TERM.match(text, end)) and not as_words(GROWTH.labels).search(term["words"]):
            terms, end = terms + _signed(term), term.end()
        label_after = None if base["label"] else _LABEL_AFTER.match(text, end)
        if base["label"] and (unread := _UNREAD.match(text, end)):
            return Taken(f"{text[: base.start()]} ; {text[unread.end() :]}", {RATE.key: _UNKNOWN})
        is_of_other = any(as_words(each.labels).search(base["name"]) for each in (GROWTH, CASH_FLOW))
        if not terms or is_of_other or not (base["label"] or label_after):
            continue
        if closing := label_after or _STATED_TOTAL.match(text, end):
            end = closing.end()
        rest, first = f"{text[: base.start()]} ; {text[end:]}", base["figure"]
        if not first and base["bond"] and (stated := _STATED_BOND.search(rest)):
            rest, first = rest.replace(stated[0], " "), stated[1]
        # A change applies to the last discount rate, but a spread over a bond or the LPR does not.
        first = first or (_UNKNOWN if base["bond"] or base["name"].strip() else EARLIER)
        return Taken(rest, {RATE.key: first + terms})
    return Taken(text, {})


def take_changes(text: str) -> Taken:
    values = {}
    for each in (GROWTH, CASH_FLOW, YEARS, COST, TERMINAL):
        label, figure = ("增长率|增速", PERCENTAGE) if each is GROWTH else (each.labels, _NO_RATE)
        if change := re.search(as_words(label).pattern + _CHANGE.replace("{}", figure), text):
            values[each.key] = EARLIER + _signed(change)
            text = text.replace(change[0], " ")
    return Taken(text, values)


def updated(earlier: Mapping[str, str], later: Mapping[str, str]) -> dict[str, str]:
    """A change to a single rate is added to it. Any other is left for the calculator to ask about."""
    values = {**earlier, **later}
    for key in (RATE.key, GROWTH.key):
        if later.get(key, "").startswith(f"{EARLIER} ") and "@" not in earlier.get(key, "@"):
            values[key] = earlier[key] + later[key].removeprefix(EARLIER)
    if GROWTH.key in earlier and "@" in later.get(GROWTH.key, ""):
        values[GROWTH.key] = stages.continued(earlier[GROWTH.key], later[GROWTH.key])
    return values
