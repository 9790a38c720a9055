"""The grammar that all calculators share: a figure belongs to the label beside it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.fields import Field, Kind
from yuanzhuo.domain_agents.reits.flow_fields import FLOWS
from yuanzhuo.domain_agents.reits.sentences.sentence import READ, SUM, Sentence
from yuanzhuo.domain_agents.reits.sentences.tokens import Token
from yuanzhuo.domain_agents.reits.values import Dated, Quantity

_CLAIMED_BY_MEASURE = {"TERM": Kind.YEARS, "DAYS": Kind.DAYS, "UNITS": Kind.UNITS, "PEOPLE": Kind.COUNT}


def _of_kind(sentence: Sentence, kind: Kind) -> list[Field]:
    return [each for each in sentence.fields.values() if each.kind is kind]


def read_choices(sentence: Sentence) -> None:
    for before, token in zip([None, *sentence.tokens], sentence.tokens, strict=False):
        if token.role == "CODE" and before and before.is_label and before.field.kind is not Kind.DATE:  # type: ignore[union-attr]
            token.role, token.quantity = "NUMBER", Quantity(figures.parse_number(token.word), said=token.word)
        elif token.role == "CODE":
            sentence.put(_of_kind(sentence, Kind.CODE)[0], [token.word], [token])
        elif token.field and token.word and token.role == token.field.key:
            sentence.put(token.field, [token.word], [token])


def read_dates(sentence: Sentence) -> None:
    if sentence.of("DATE") and (pairs := _of_kind(sentence, Kind.DATED)):
        _read_pairs(sentence, pairs[0])
    for before, token in zip([None, *sentence.tokens], sentence.tokens, strict=False):
        free = [each for each in _of_kind(sentence, Kind.DATE) if each.key not in sentence.values]
        if token.role == "DATE" and free:
            named = before if before and before.is_label and before.field in free else None
            wanted = named.field if named and named.field else free[0]
            sentence.put(wanted, [Dated(figures.parse_date(token.text))], [token, *filter(None, [named])])


def _read_pairs(sentence: Sentence, wanted: Field) -> None:
    dates, amounts = sentence.of("DATE"), sentence.of("MONEY", "SCALED", "NUMBER")
    if len(amounts) != len(dates):
        raise UserError(
            f"读到 {len(dates)} 个日期和 {len(amounts)} 个金额。请每个日期配一个金额，如 2024-01-31 -100。",
            f"I read {len(dates)} dates and {len(amounts)} amounts. Give one amount a date: 2024-01-31 -100.",
        )
    paid, breaks = set(), [token.start for token in sentence.of("BREAK")]
    for verb in sentence.of("PAID"):  # it goes with the nearest amount in its clause
        paid.add(
            min(
                amounts,
                key=lambda amount: (
                    any(min(verb.start, amount.start) < at < max(verb.start, amount.start) for at in breaks),
                    abs(amount.start - verb.end)
                    if amount.start > verb.start
                    else verb.start - amount.end + 0.5,
                ),
            )
        )
    days = figures.parse_dates([token.text for token in dates])
    flows = [
        Dated(day, token.quantity.negative() if token in paid and token.quantity else token.quantity)
        for day, token in zip(days, amounts, strict=True)
    ]
    sentence.put(wanted, flows, dates + amounts + sentence.of("PAID", "RECEIVED", "UP"))


def _join(sentence: Sentence, tokens: list[Token]) -> None:
    parts = [token.quantity for token in tokens if token.quantity]
    if len({(part.scale > 0, part.currency) for part in parts}) == 1:
        total = sum(part.value for part in parts[1:]) + parts[0].value
        tokens[0].quantity = replace(parts[0], value=total, said="+".join(part.said for part in parts))
        sentence.drop(tokens[1:])


def read_several_assets(sentence: Sentence) -> None:
    """`两栋楼，每栋4000万` and `两个仓分别是6.1亿和5.3亿` each become one figure."""
    money = [each for each in sentence.fields.values() if each.kind in (Kind.MONEY, Kind.PORTION, Kind.AREA)]
    label = f"(?:{'|'.join(each.key for each in money if not each.many or each in FLOWS) or 'NONE'})"
    if len(counted := sentence.of("ASSETS")) != 1:
        idle = [phrase.tokens[0] for phrase in sentence.find("EACH (?=BREAK|$)")]  # 各锁定多少
        sentence.drop(sentence.of("ONE") + idle + [t for t in sentence.of("EACH") if t.text in "都均"])
        return
    count, multiplied = counted[0].counts[0], set()
    for phrase in sentence.find(f"{label} (?P<parts>{SUM} (?:BREAK? {SUM})+)"):
        if len(phrase.quantities) == count:
            _join(sentence, phrase["parts"])
    for phrase in sentence.find(
        f"EACH (?:EVERY|per|UNKNOWN|{label})* (?P<sum>{SUM})|{label} (?P<first>{SUM}) EACH (?!{SUM})"
    ):
        token = (phrase["sum"] or phrase["first"])[0]
        assert token.quantity
        token.quantity = replace(
            token.quantity, value=token.quantity.value * count, said=f"{token.text}×{count}"
        )
        multiplied.add(token)
        sentence.drop(phrase.of("EACH"))
    for phrase in sentence.find(f"TOTAL (?:EVERY|{label})* {SUM}"):
        multiplied.add(phrase.tokens[-1])
        sentence.drop(phrase.of("TOTAL"))
    if any("×" in token.quantity.said for token in multiplied if token.quantity):
        sentence.refuse(set(sentence.of("MONEY", "SCALED")) - multiplied)  # of each, or of them all?
    elif not any(token.start > counted[0].start for token in sentence.of("MONEY", "SCALED")):
        return  # a count that follows the figures may multiply them
    sentence.drop(counted + [t for t in sentence.of("EACH") if t.text in "都均"])


def _is_named_after(tokens: list[Token], at: int) -> bool:
    """`6.5%的折现率`, unless that label has a figure of its own, as in `8000万 残值5亿`."""
    label = tokens[at + 1] if at + 1 < len(tokens) else None
    if not (label and label.is_label and label.field and not label.keyed and tokens[at].fits(label.field)):
        return False
    has_own = at + 2 < len(tokens) and tokens[at + 2].fits(label.field)
    return not has_own or _is_named_after(tokens, at + 2)


def _year_of(token: Token) -> int | None:
    return token.counts[0] if token.role == "YEAR" or (token.role, token.word) == ("SPAN", "year") else None


def _run(tokens: list[Token], at: int, wanted: Field) -> list[Token]:
    """The figure at `at` and, for an input that is a list, those after it, with the years that they name."""
    end = scan = at
    while scan < len(tokens):
        token = tokens[scan]
        if token.fits(wanted):
            if end > at and _is_named_after(tokens, scan) and tokens[scan + 1].field is not wanted:
                break
            end = scan + 1
            if not wanted.many:
                break
        elif not (_year_of(token) or (end > at and token.role == "BREAK")) and not (
            token.role == wanted.key and scan > at and _year_of(tokens[scan - 1])
        ):
            break
        scan += 1
    return tokens[at:end]


def _put_run(sentence: Sentence, wanted: Field, tokens: list[Token]) -> None:
    words = "".join(token.text for token in tokens if token.is_label)
    amounts = [token.quantity for token in tokens if token.quantity and token.fits(wanted)]
    years = [year for token in tokens if (year := _year_of(token)) and not token.fits(wanted)]
    if len(years) == len(amounts) > 1:
        amounts = [amount for _, amount in sorted(zip(years, amounts, strict=True), key=lambda pair: pair[0])]
    if any(b - a != 1 for a, b in pairwise(sorted(years))) or (years and 1 < min(years) < 1000):
        sentence.refuse(tokens)
    elif sum(token.is_label for token in tokens) > 1 and re.search(wanted.negated_by, words):
        sentence.refuse(tokens)  # which years were losses?
    else:
        signed = [amount.negative() if re.search(wanted.negated_by, words) else amount for amount in amounts]
        kept = [token for token in tokens if token.role != "BREAK"]
        sentence.put(wanted, signed, kept, adds=wanted.many and wanted not in FLOWS)


def read_labelled(sentence: Sentence) -> None:
    for one, other in pairwise(sentence.tokens.copy()):  # 净现金流 NOI, 利润 亏损
        if one.is_label and other.is_label and one.field is other.field:
            other.text, other.keyed = one.text + other.text, one.keyed or other.keyed
            sentence.drop([one])
    single = [each.key for each in sentence.fields.values() if each.kind is Kind.MONEY and not each.many]
    for phrase in sentence.find(f"(?:{'|'.join(single) or 'NONE'}) {SUM} (?:UP {SUM})+ (?=BREAK|$)"):
        if all(token.text in "+加" for token in phrase.of("UP")):
            _join(sentence, phrase.tokens[1:])
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        year = [tokens[at - 1]] if at and _year_of(tokens[at - 1]) else []
        if _is_named_after(tokens, at) and (wanted := tokens[at + 1].field):
            _put_run(sentence, wanted, year + tokens[at : at + 2])
        elif token.is_label and token.field and (run := _run(tokens, at + 1, token.field)):
            _put_run(sentence, token.field, [*year, token, *run])


def place_unlabelled(sentence: Sentence, asked: Sequence[Field]) -> None:
    """A figure with no label goes where only one input could take it, or to the one asked for."""
    # Beside a word that was not understood, it may be anything: 出租率95% is no discount rate.
    barred = {
        token
        for clause in sentence.clauses()
        if any(token.role != READ and not token.quantity and not token.is_label for token in clause)
        for token in clause
    }
    barred |= {after for label, after in pairwise(sentence.tokens) if label.is_label and after.role != "TERM"}
    for at, token in enumerate(sentence.tokens):
        if not token.quantity or token in barred:
            continue
        fitting = [each for each in sentence.fields.values() if token.fits(each)]
        wanted = [each for each in asked if each in fitting and each.key not in sentence.values]
        rivals = [
            other for other in sentence.tokens if wanted and other.fits(wanted[0]) and other not in barred
        ]
        if wanted and (wanted[0].many or len(rivals) <= len(wanted)):
            run = _run(sentence.tokens, at, wanted[0])
        else:
            kind = _CLAIMED_BY_MEASURE.get(token.role, Kind.AREA if token.role == "AREA" else None)
            wanted, run = [each for each in fitting if each.kind is kind and not each.needs_label], [token]
        if wanted:
            sentence.placed += wanted[0].key not in sentence.values
            _put_run(sentence, wanted[0], run)
