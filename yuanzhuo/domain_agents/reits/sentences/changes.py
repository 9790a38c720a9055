"""A figure given by way of another: `现金流下降10%`, `折现率上调50bp`, `国债1.8%+400bp`."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.domain_agents.reits.fields import BOND, Field, Kind
from yuanzhuo.domain_agents.reits.flow_fields import CASH_FLOW, COSTS, FLOWS, GROWTH, LEVEL, RATE
from yuanzhuo.domain_agents.reits.sentences.sentence import FIGURE, Sentence
from yuanzhuo.domain_agents.reits.sentences.tokens import Token
from yuanzhuo.domain_agents.reits.values import Doubt, Item, Quantity, Stage

_POINTS = re.compile(r"bp|点")
_MOST_POINTS = Decimal("0.03")  # 折现率提高1% is a point; 折现率提高10% may be a tenth of it


class Change(NamedTuple):
    wanted: Field
    by: Quantity  # signed
    is_factor: bool
    again: bool  # on top of the last change, not in its place
    words: str
    last: Token  # by which its clause is found


def _signed(direction: Token, size: Quantity) -> Quantity:
    return size.negative() if direction.role == "DOWN" else replace(size, said=f"+{size.said}")


def read_rate_sum(sentence: Sentence) -> None:
    term = "(?:BREAK? AGAIN? (?:UP|DOWN) (?:PREMIUM|GAIN)? PERCENT (?:PREMIUM|GAIN)?)"
    base = "(?P<base>bond? PERCENT bond?|bond)"
    for phrase in sentence.find(f"rate? {base} (?P<terms>{term}+) (?P<total>BREAK? EQUALS PERCENT)? rate?"):
        stated = next(sentence.find("bond PERCENT"), None)
        first = next((token.quantity for token in phrase["base"] if token.quantity), None)
        first = first or (stated.quantities[0] if stated else None)
        directions = [token for token in phrase["terms"] if token.role in ("UP", "DOWN")]
        sizes = [token.quantity for token in phrase["terms"] if token.quantity]
        if (
            not phrase.of("rate")
            or not first
            or (phrase["terms"][0].role == "BREAK" and "降" in directions[0].text)
        ):
            continue
        terms = [first, *map(_signed, directions, sizes)]
        total = Quantity(
            sum(t.value for t in terms) + Decimal(0), is_rate=True, said=" ".join(t.said for t in terms)
        )
        is_relative = not phrase.of("bond", "PREMIUM", "GAIN") and any(
            abs(size.value) > _MOST_POINTS and not _POINTS.search(size.said) and way.text not in "+加"
            for way, size in zip(directions, sizes, strict=True)
        )
        if is_relative or (phrase["total"] and phrase.quantities[-1].value != total.value):
            sentence.refuse(phrase.tokens)
            continue
        used = stated.tokens if stated and BOND.key not in sentence.fields else []
        sentence.put(RATE, [total], phrase.tokens + used)


def read_changes(sentence: Sentence) -> list[Change]:
    fields = [each for each in sentence.fields.values() if each.kind is not Kind.CHOICE]
    label, changes = f"(?P<label>{'|'.join(each.key for each in fields)})", []
    moved = f"(?P<way>UP|DOWN|GROWS) (?P<by>{FIGURE})"
    for phrase in sentence.find(f"AGAIN? {label} (?:AGAIN? {moved}|(?P<own>{FIGURE} BREAK?)? AGAIN? FACTOR)"):
        token, by = phrase["label"][0], phrase.quantities[-1]
        wanted, is_factor = token.field, not phrase["way"]
        if wanted is None or (phrase.of("GROWS") and wanted in (*FLOWS, *COSTS, GROWTH)):
            continue
        if wanted is GROWTH and re.search(GROWTH.negated_by, token.text):
            continue  # 递减率提高1个点
        if not is_factor and not (by.is_rate or phrase["by"][0].fits(wanted)):
            continue
        words = sentence.words_of(phrase.tokens)
        by = by if is_factor else _signed(phrase["way"][0], by)
        changes.append(Change(wanted, by, is_factor, bool(phrase.of("AGAIN")), words, phrase.tokens[-1]))
        kept = [token, *phrase["own"]] if phrase["own"] else []
        sentence.take([each for each in phrase.tokens if each not in kept], wanted)
    return changes


def _moved(old: Quantity, change: Change) -> Quantity | None:
    by, kind = change.by, change.wanted.kind
    base = old.before if old.before and not change.again else old
    said = f"{base.said} {'×' + trimmed(by.value) if change.is_factor else by.said}"
    if kind is Kind.RATE or base.is_rate:
        if not change.is_factor and not (
            _POINTS.search(by.said) or (by.is_rate and abs(by.value) <= _MOST_POINTS)
        ):
            return None
        value = base.rate * by.value if change.is_factor else base.rate + by.value
        return Quantity(value, is_rate=True, said=said, before=base)
    if change.is_factor or by.is_rate:
        factor = by.value if change.is_factor else 1 + by.value
        return replace(base, value=base.value * factor, said=said, before=base)
    if kind not in (Kind.PRICE, Kind.YEARS) and (bool(by.scale), by.currency) != (
        bool(base.scale),
        base.currency,
    ):
        return None
    return replace(base, value=base.value + by.value, said=said, before=base)


def _as_quantity(item: Item) -> Quantity | None:
    if isinstance(item, Stage) and item == Stage(1, None, item.rate):
        return Quantity(item.rate, is_rate=True, said=percent(item.rate))
    return item if isinstance(item, Quantity) else None


def apply(sentence: Sentence, change: Change) -> None:
    """A change that has no single figure to apply to becomes a doubt, so that the figure is asked for."""
    key, known = change.wanted.key, sentence.earlier | sentence.values
    if change.wanted is CASH_FLOW and (change.is_factor or change.by.is_rate):
        # The level of every year moves, whether the flows were typed, netted or read from a table.
        factor = change.by.value if change.is_factor else 1 + change.by.value
        last = (known if change.again else sentence.values).get(LEVEL.key, ())
        factor *= 1 + last[0].rate if last and isinstance(last[0], Quantity) else 1
        sentence.values[LEVEL.key] = (Quantity(factor - 1, is_rate=True, said=percent(factor - 1)),)
        return
    olds = [_as_quantity(item) for item in known.get(key, ())]
    change = change._replace(again=change.again or key in sentence.values)
    news = [old and _moved(old, change) for old in olds]
    # A balance sheet's totals move together, and nobody has said how.
    is_clear = (
        news and all(news) and (len(news) == 1 or change.by.is_rate) and "total_assets" not in sentence.fields
    )
    sentence.values[key] = tuple(filter(None, news)) if is_clear else (Doubt(change.words),)
