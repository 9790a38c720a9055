"""Inputs that a chat has on record about its deal, for those that a request leaves out."""

from collections.abc import Iterable
from contextlib import suppress

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences import follow_ups
from yuanzhuo.domain_agents.reits.sentences.reading import Reading, read
from yuanzhuo.domain_agents.reits.values import UNREAD, Doubt, Values

_BESIDE_A_TABLE = frozenset({"rate", "timing"})
_NEVER = frozenset({"price", "share", "unit", "area", "cap_rate", "level_change", UNREAD})


def _recorded(calculator: Calculator, entries: Iterable[tuple[int, str]]) -> tuple[Values, dict[str, int]]:
    """The latest word on each input, and the number of its entry."""
    values: Values = {}
    numbers: dict[str, int] = {}
    for number, text in entries:
        with suppress(UserError):
            entry = read(calculator, text, earlier={})
            said = {
                key: items for key, items in entry.values.items() if key not in _NEVER and items != (Doubt(),)
            }
            if not entry.is_whole or entry.labelled < len(said):
                # It may qualify an earlier entry, which then no longer settles anything.
                said = dict.fromkeys(said if entry.labelled else (), (Doubt(text),))
            values = follow_ups.updated(values, said)
            numbers |= dict.fromkeys(said, number)
    return values, numbers


def from_record(
    calculator: Calculator, request: Reading, entries: Iterable[tuple[int, str]], has_file: bool
) -> tuple[Values, dict[int, Values]]:
    """The request's inputs with the gaps filled, and what each entry gave. The member's own words win."""
    values, numbers = _recorded(calculator, entries)
    own = request.values
    is_another = request.names or ("asset" in own and own["asset"] != values.get("asset", own["asset"]))
    if is_another or follow_ups.is_new_case(calculator, own):
        return own, {}
    if not calculator.weighs_doubts:
        values = {
            key: items
            for key, items in values.items()
            if not isinstance(items[0], Doubt) and (key in _BESIDE_A_TABLE or not has_file)
        }
    filled = follow_ups.updated(values, own)
    taken: dict[int, Values] = {}
    for key in (key for key in filled if key not in own):
        taken.setdefault(numbers[key], {})[key] = filled[key]
    return filled, taken
