"""The inputs of a calculation after the member's next message."""

import re
from dataclasses import replace

from yuanzhuo.core.figures import find_figures
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences.tokens import as_words, plain
from yuanzhuo.domain_agents.reits.values import UNREAD, Doubt, Item, OneOff, Quantity, Stage, Values

_CONFIRMS = re.compile(
    r"(?:确[认定]|是的?|对的?|没错|不影响(?:结果)?|忽略|不用管它?|就?(?:这样|按这个|按已?读到的)算?|yes"
    r"|confirm(?:ed)?|go ahead|[吧\W])+"
)
# An input that is given anew takes the place of these, which said the same thing another way.
_REPLACES = {
    "cash_flow": ("revenue", "opex", "level_change", "base"),
    "revenue": ("cash_flow", "level_change", "base"),
    "growth": ("revenue_growth", "cost_growth"),
    "terminal": ("gain",),
    "gain": ("terminal",),
    "rate": ("cap_rate",),
    "cap_rate": ("rate", "years", "growth", "terminal", "gain", "one_off", "timing"),
    "dpu": ("dpu10", "distributable", "ytd"),
    "dpu10": ("dpu", "distributable", "ytd"),
    "distributable": ("dpu", "dpu10"),
    "price": ("market_cap", "date"),
    "net_assets": ("nav",),
    "opened": ("operating_years",),
    "operating_years": ("opened",),
}


def _continued(earlier: tuple[Item, ...], later: list[Stage]) -> list[Stage]:
    """`之后2%` and `5年后不增长` add to the growth that was given."""
    before = [Stage(1, None, each.rate) if isinstance(each, Quantity) else each for each in earlier]
    stages = [each for each in before if isinstance(each, Stage)]
    if later[0].first == 0:
        if stages and not stages[-1].last:
            return stages + later  # the calculator asks which years each covers
        later[0] = replace(later[0], first=(stages[-1].last or 0) + 1 if stages else 1)
    start = later[0].first
    return [replace(s, last=s.last and min(s.last, start - 1)) for s in stages if s.first < start] + later


def updated(earlier: Values, later: Values) -> Values:
    is_moved = {key for key, items in later.items() if isinstance(items[0], Quantity) and items[0].before}
    replaced = {other for key in later.keys() - is_moved for other in _REPLACES.get(key, ())}
    if "revenue" in later and "revenue" not in earlier and "opex" not in later:
        replaced -= {"cash_flow"}  # revenue is not the net flow, so the calculator asks
    if "cash_flow" in later and not isinstance(later["cash_flow"][0], Quantity):
        replaced -= set(_REPLACES["cash_flow"])
    if "cash_flow" in later and "revenue" in earlier and "revenue" in replaced:
        replaced |= {"capex"}
    values = {key: items for key, items in earlier.items() if key not in replaced and key != UNREAD} | later
    for key, items in later.items():
        if stages := [item for item in items if isinstance(item, Stage)]:
            values[key] = tuple(_continued(earlier.get(key, ()), stages))
        elif years := {item.year for item in items if isinstance(item, OneOff)}:
            kept = [
                item for item in earlier.get(key, ()) if isinstance(item, OneOff) and item.year not in years
            ]
            values[key] = (*kept, *items)
    return values


def confirms(message: str) -> bool:
    return len(message) < 30 and any(map(str.isalpha, message)) and bool(_CONFIRMS.fullmatch(plain(message)))


def unread_words(values: Values) -> list[str]:
    return [item.words for item in values.get(UNREAD, ()) if isinstance(item, Doubt)]


def corrects(calculator: Calculator, earlier: Values, later: Values) -> bool:
    """Whether a message takes up each clause that was not understood, by its figure or by its input."""
    amounts = [
        item.amount if isinstance(item, OneOff) else item for items in later.values() for item in items
    ]
    sizes = {abs(each.value) for each in amounts if isinstance(each, Quantity)}
    keys = later.keys() | ({"cash_flow"} if "level_change" in later else set())
    labels = [each.labels for each in calculator.fields if each.key in keys and each.labels]
    return all(
        any(abs(figure.value) in sizes for figure in find_figures(words))
        or any(as_words(label).search(words) for label in labels)
        for words in unread_words(earlier)
    )


def is_new_case(calculator: Calculator, values: Values) -> bool:
    """Whether a message gives every input, so that none is carried over."""
    stated = {
        key: items
        for key, items in values.items()
        if not isinstance(items[0], Doubt) and not (isinstance(items[0], Quantity) and items[0].before)
    }
    needs_term = any(each.key == "years" for each in calculator.fields) and "cap_rate" not in stated
    has_term = "years" in stated or len(stated.get("cash_flow", ())) > 1
    return not calculator.weighs_doubts and calculator.is_complete(stated) and (has_term or not needs_term)
