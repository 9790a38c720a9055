"""The grammar of yearly flows: when they fall, how they grow, what is paid once, and the sale at the end."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from yuanzhuo.domain_agents.reits import flow_fields as of
from yuanzhuo.domain_agents.reits.fields import MAX_YEARS, Field
from yuanzhuo.domain_agents.reits.sentences.sentence import SUM, Phrase, Sentence
from yuanzhuo.domain_agents.reits.sentences.tokens import Token
from yuanzhuo.domain_agents.reits.values import OneOff, Quantity, Stage

_FLOW = "(?:cash_flow|revenue)"
_LINE = "(?:cash_flow|revenue|opex|capex)"
_WHEN = "(?:SPAN|TAIL)"
_RATE = "(?:PERCENT|NUMBER)"
_USUAL_GROWTH = Decimal("0.05")
_MORE = r"[多贵]|加?[^,]*[卖售退]"  # 多卖1亿 is a gain, and no further input
_LEASE = re.compile("租|合同")
_NOTHING = Quantity(Decimal(0), said="0")


def _in_turn(spans: Iterable[Token | None]) -> Iterator[tuple[int, int | None]]:
    """The first and last year of each span, where `之后` follows the span before."""
    reached = 0
    for span in spans:
        kind, counts = (span.word, span.counts) if span else ("whole", (0,))
        first, last = {
            "whole": (1, None),
            "range": (counts[0], counts[-1]),
            "from": (counts[0], None),
            "after": (counts[0] + 1, None),
            "first": (1, counts[0]),
            "next": (reached + 1, reached + counts[0]),
            "year": (counts[0], counts[0]),
            "later": (reached + 1, None),
        }[kind]
        yield first, last
        reached = last or reached


def _put_years(sentence: Sentence, years: int, tokens: list[Token]) -> None:
    sentence.put(of.YEARS, [Quantity(Decimal(years), said=str(years))], tokens)


def name_costs(sentence: Sentence) -> None:
    """成本 is a running cost beside revenue, and else may be the price."""
    runs = bool(sentence.of("revenue", "OF_REVENUE")) or of.REVENUE.key in sentence.earlier
    has_price = "bond" in sentence.fields or re.search("npv|净现值", sentence.text)
    once = {token for phrase in sentence.find("SPAN OUTLAY* COST|OUTLAY COST") for token in phrase.tokens}
    for token in sentence.of("COST"):
        if token in once:
            token.role = "OUTLAY"
        elif runs and "花" not in token.text:
            sentence.relabel(token, of.OPEX)
        elif has_price:
            sentence.relabel(token, of.COST)
    for phrase in sentence.find("(?:opex|capex) (?P<share>OF_REVENUE PERCENT|PERCENT OF_REVENUE)"):
        sentence.drop(phrase.of("OF_REVENUE"))
    for phrase in sentence.find(
        f"LESS EVERY? (?={SUM}? (?:opex|capex))|AGAIN? (?:ALSO|UP) (?={SUM}? terminal|SPAN)"
    ):
        sentence.drop(
            token
            for token in phrase.of("LESS", "ALSO", "UP", "AGAIN")
            if not re.match(_MORE, sentence.text[token.start :])
        )


def read_one_offs(sentence: Sentence) -> None:
    for phrase in sentence.find(f"one_off (?:BREAK? (?:{_WHEN}|NUMBER) UP? {SUM})+"):
        parts = [token for token in phrase.tokens[1:] if token.role not in ("BREAK", "UP")]
        years = [int(token.quantity.value) if token.quantity else token.counts[0] for token in parts[::2]]
        if all(token.word in ("", "year") for token in parts):
            sums = [token.quantity for token in parts[1::2] if token.quantity]
            sentence.put(of.ONE_OFFS, map(OneOff, years, sums), phrase.tokens, adds=True)
    for phrase in sentence.find(f"SPAN {SUM}"):
        if phrase.tokens[0].counts == (0,) and phrase.quantities[0].value < 0:
            sentence.relabel(phrase.tokens[0], of.COST)
    own, any_ = "(?:OUTLAY|RECEIPT|ONCE)", "(?:OUTLAY|RECEIPT|ONCE|AGAIN|UP|capex|opex|price|revenue)"
    for phrase in sentence.find(
        f"{own}* SPAN {any_}* {SUM} {own}* (?!{SUM})|{own}* SPAN {any_}* {SUM}|{own}* {SUM} {own}+ TAIL"
    ):
        span, amount = phrase.of("SPAN", "TAIL")[0], phrase.quantities[0]
        comes_in = bool(phrase.of("RECEIPT") or (phrase.of("revenue") and phrase.of("ONCE")))
        # Year 1's costs are the yearly ones, and an investment then may be the price.
        goes_out = bool(phrase.of("OUTLAY") or (phrase.of("capex", "price") and span.counts[0] > 1))
        if span.word == "year" and span.counts == (0,) and phrase.of("price"):
            sentence.drop([span])
        elif span.word == "year" and comes_in != goes_out and not (goes_out and phrase.of("revenue")):
            one_off = OneOff(span.counts[0], amount if comes_in else amount.negative())
            sentence.put(of.ONE_OFFS, [one_off], phrase.tokens, adds=True)


def read_sale(sentence: Sentence) -> None:
    listed = {span.counts[0] for span in sentence.of("SPAN") if span.word == "year"}
    for phrase in sentence.find(f"(?:SPAN|END) BACK {SUM}|BACK {SUM} TAIL"):
        when = phrase.of("SPAN", "TAIL", "END")[0]
        if (
            when.role == "END"
            or when.word == "after"
            or (
                when.word == "year"
                and not {when.counts[0] - 1, when.counts[0] + 1} & listed
                and when.counts[0] > 1
            )
        ):
            sentence.relabel(phrase.of("BACK")[0], of.TERMINAL)
    for phrase in sentence.find(f"SPAN GROWS PERCENT terminal (?!{SUM})"):
        phrase.tokens[1].role = "GAIN"
    for phrase in sentence.find(f"{_FLOW} {SUM} SPAN (?=BREAK|$)"):  # 现金流3000万（首年）
        sentence.drop(span for span in phrase.of("SPAN") if (span.word, span.counts) == ("year", (1,)))
    size, sale = f"(?:{SUM}|PERCENT)", "(?:terminal|AT_COST)"
    gain = f"(?:(?:LOSS|GAIN) {size}|FACTOR)"
    for phrase in sentence.find(
        f"(?:{_WHEN}|END) END? (?:{SUM} price?|{gain})? {sale}|{sale} {SUM}? TAIL|terminal SPAN"
    ):
        sentence.drop(phrase.of("END", "price"))
        for when in phrase.of("SPAN", "TAIL"):
            if when.word in ("after", "year"):
                _put_years(sentence, when.counts[0], [when])
                sentence.drop([when] * (when.field is of.YEARS and when is not phrase.tokens[0]))
    for phrase in sentence.find(f"{gain} terminal (?!{SUM})|terminal (?:LOSS|GAIN) {size}|AT_COST (?!{SUM})"):
        by = phrase.quantities[0] if phrase.quantities else _NOTHING
        by = Quantity(by.value - 1, is_rate=True, said=by.said) if phrase.of("FACTOR") else by
        sentence.put(of.GAIN, [by.negative() if phrase.of("LOSS") else by], phrase.tokens)
    for phrase in sentence.find("END? NOT terminal|terminal NOT (?=BREAK|$)"):
        sentence.put(of.TERMINAL, [_NOTHING], phrase.tokens)


def read_term(sentence: Sentence) -> None:
    for phrase in sentence.find(f"TERM (?:{_FLOW} {SUM} (?!BREAK? {SUM})|GROWS PERCENT)"):
        term, said = phrase.tokens[:2]
        if term.end == said.start and term.text[-1] == "年":
            sentence.refuse(phrase.tokens[1:])  # 5年分红3亿 and 10年增长20% may be in all
    for phrase in sentence.find("TOTAL years? TERM|TERM END|TOTAL (?=BREAK|$)"):
        sentence.drop(phrase.of("TOTAL", "END"))
    left = list(sentence.find("years? LEFT years* (?:TERM|NUMBER)|TERM LEFT years?"))
    for phrase in left:
        sentence.put(of.YEARS, phrase.quantities, phrase.tokens)
    for phrase in sentence.find("(?:years|ELAPSED) TERM") if left else ():  # what remains outranks them
        is_longer = phrase.quantities[0].value > left[0].quantities[0].value
        if phrase.of("ELAPSED") or (is_longer and _is_of_one_term(phrase, left[0])):
            sentence.take(phrase.tokens)


def _is_of_one_term(whole: Phrase, left: Phrase) -> bool:
    """What is left of a lease is not what is left of the land, and a holding period is neither."""
    one, other = ("".join(token.text for token in each.tokens) for each in (whole, left))
    return "持有" not in one and bool(_LEASE.search(one)) >= bool(_LEASE.search(other))


def _whose_growth(sentence: Sentence, phrase: Phrase) -> Field:
    start, lines = phrase.tokens[0].start, phrase.of("cash_flow", "revenue", "opex", "capex")
    costs = sentence.of("opex", "capex")
    for line in sentence.find(f"{_LINE} {SUM}") if costs and not lines else ():
        if line.tokens[-1].end == start or line.tokens[-1].end <= start < costs[0].start:
            lines = line.tokens[:1]  # 收入1亿每年涨3%，成本3000万
    keys = {token.role for token in lines}
    if keys == {"revenue"} and (costs or {"opex", "capex"} & set(sentence.earlier)):
        return of.REVENUE_GROWTH
    return of.COST_GROWTH if keys and keys <= {"opex", "capex"} else of.GROWTH


def _may_be_no_growth(sentence: Sentence, phrase: Phrase) -> bool:
    """`现金流涨10%呢` may be once or every year, and `每年加50bp` is of some rate."""
    if phrase.of("UP", "DOWN") and "bp" in phrase.quantities[0].said:
        return True
    if not (sentence.is_follow_up and phrase.of("GROWS")) or phrase.of("SPAN", "TAIL", "EVERY", "STEP"):
        return False
    return (
        bool(phrase.of("cash_flow", "revenue", "opex", "capex")) or phrase.quantities[0].rate > _USUAL_GROWTH
    )


def read_growth(sentence: Sentence) -> None:
    pace, grow, tail = "(?:EVERY|STEP)", "(?:growth|GROWS)", "(?:EVERY|STEP)? TAIL?"
    ways = (
        f"{pace}? {_LINE}* {grow} SPAN? {pace}? (?:GROWS|DOWN)? {_RATE} {tail}",
        f"{pace} (?:UP|DOWN) PERCENT {tail}",
        f"{pace}? PERCENT EVERY? {grow} (?!{_RATE}) {tail}",
        "EVERY? (?:FLAT|UNCHANGED) TAIL?",
        f"{pace}? PERCENT (?!rate BREAK|rate $) {tail}",  # only after a stage: `之后2%`
    )
    pattern = f"(?:SPAN BREAK?|TAIL)? {_LINE}* (?:{'|'.join(ways[:-1])}|(?P<bare>{ways[-1]}))"
    said: dict[Field, list[Phrase]] = {}
    for phrase in sentence.find(pattern):
        spans, wanted = phrase.of("SPAN", "TAIL"), _whose_growth(sentence, phrase)
        if phrase["bare"] and not (spans and (said or (sentence.is_follow_up and spans[0].word == "later"))):
            continue
        if sentence.is_follow_up and not spans and phrase.of("UNCHANGED"):
            sentence.take(phrase.tokens)  # as it was, which need not be flat
        elif len(spans) > 1 or (phrase.of("DOWN") and not phrase.of("EVERY", "STEP")):
            continue
        elif _may_be_no_growth(sentence, phrase):
            sentence.refuse(phrase.tokens)
        else:
            said.setdefault(list(said)[-1] if phrase["bare"] and said else wanted, []).append(phrase)
    for wanted, phrases in said.items():
        _put_stages(sentence, wanted, phrases)


def _put_stages(sentence: Sentence, wanted: Field, phrases: list[Phrase]) -> None:
    spans = [next(iter(phrase.of("SPAN", "TAIL")), None) for phrase in phrases]
    stages = []
    for phrase, (first, last) in zip(phrases, _in_turn(spans), strict=True):
        rate = phrase.quantities[0].rate if phrase.quantities else Decimal(0)
        words = "".join(token.text for token in phrase.of("growth"))
        falls = phrase.of("DOWN") or re.search(of.GROWTH.negated_by, words)
        every = next((max(step.counts[0], 1) for step in phrase.of("STEP")), 1)
        stages.append(Stage(first, last, -abs(rate) if falls else rate, every))
    if (only := spans[0]) and len(spans) == 1 and re.match(r"for \d", only.text) and not sentence.of("TERM"):
        _put_years(sentence, only.counts[0], [])
        stages = [replace(stages[0], last=None)]
    if spans[0] and spans[0].word == "later" and sentence.is_follow_up:
        stages[0] = replace(stages[0], first=0)
    sentence.put(
        wanted, stages, [token for phrase in phrases for token in phrase.tokens if token.role != "BREAK"]
    )


def read_staged_flows(sentence: Sentence) -> None:
    """As a list, year by year. A last stage with no end is one flow, which then stays flat."""
    for phrase in sentence.find(f"(?:EVERY|SPAN|YEAR) BACK|BACK (?=EVERY|{SUM} BREAK? {SUM})"):
        sentence.relabel(phrase.of("BACK")[0], of.CASH_FLOW)
    amount = (
        f"(?:EVERY? {_FLOW}* EVERY? {SUM} (?!BREAK? {SUM}|opex|capex|price (?!{SUM}))|NOT {_FLOW}|RENT_FREE)"
    )
    phrases = list(sentence.find(f"{_FLOW}? (?:SPAN|YEAR) {amount}"))
    lines = {token.field for phrase in phrases for token in phrase.of("cash_flow", "revenue") if token.field}
    spans = [phrase.of("SPAN", "YEAR")[0] for phrase in phrases]
    if not phrases or len(lines) > 1:
        return None
    if spans[0].role == "YEAR" and (spans[0].text == "前年" or spans[0].counts[0] > date.today().year + 2):
        return sentence.refuse(spans)  # it is not the forecast's first year
    first_year = spans[0].counts[0]
    spans = [
        replace(s, word="year", counts=(s.counts[0] - first_year + 1,)) if s.role == "YEAR" else s
        for s in spans
    ]
    flows: list[Quantity] = []
    tokens = [token for phrase in phrases for token in phrase.tokens]
    for phrase, (first, last) in zip(phrases, _in_turn(spans), strict=True):
        sums = [token.quantity for token in phrase.of("MONEY", "SCALED", "NUMBER") if token.quantity]
        may_be_total = sums and last and last > first and not phrase.of("EVERY")
        if first != len(flows) + 1 or not first <= (last or first) <= MAX_YEARS or may_be_total:
            return sentence.refuse(tokens)
        flows += (sums or [_NOTHING]) * ((last or first) - len(flows))
    if sentence.is_follow_up and (len(flows) > 1 if last else spans[0].word == "later"):
        return sentence.refuse(tokens)  # what of the other years?
    sentence.put(lines.pop() if lines else of.CASH_FLOW, flows, tokens)
    if not last and len(flows) > 1:
        sentence.put(of.NO_GROWTH, ["flat"], [])
    return None


def read_periods(sentence: Sentence) -> None:
    """每年 and 每月 are understood only of a flow or a running cost."""
    for phrase in sentence.find(f"SPAN (?:revenue|opex|capex) {SUM}"):
        sentence.drop([span for span in phrase.of("SPAN") if (span.word, span.counts) == ("year", (1,))])
    pace, named = "(?:EVERY|per)", set()
    before = f"{pace}+ (?:{_LINE}|(?P<bare>{SUM}) (?!{_LINE} (?!{SUM})))|{pace} (?={SUM})|{_LINE} {pace}"
    for pattern in (before, f"{_LINE} {SUM} {pace}|(?:^|BREAK|READ|{SUM}) (?P<bare>{SUM}) {pace}"):
        for phrase in sentence.find(pattern):
            periods = [token for token in phrase.of("per") if token.word != "year"]
            at = sentence.tokens.index(phrase.tokens[0])
            is_of_another = phrase["bare"] and at and sentence.tokens[at - 1].is_label  # 租金每平每月60元
            if (periods and phrase.of("opex", "capex")) or (is_of_another and not phrase.of("BREAK", "READ")):
                continue
            for token in periods:
                sentence.put(of.PER, [token.word], [])
            paces = phrase.of("EVERY", "per")
            sentence.drop(paces)
            if phrase["bare"]:
                sentence.relabel(paces[0], of.CASH_FLOW)
                sentence.tokens.insert(sentence.tokens.index(phrase["bare"][0]), paces[0])
            named |= {"year"} if not periods and not phrase.of("opex", "capex") else set()
    if named and of.PER.key in sentence.earlier:
        sentence.values.setdefault(of.PER.key, ("year",))
    sentence.refuse(token for token in sentence.of("per") if not token.keyed and token.word != "year")
    for span in sentence.of("TAIL"):
        if re.match(r"for \d", span.text):
            _put_years(sentence, span.counts[0], [span])
