"""What is said about a project. A clause that is not plain and wholly understood becomes a doubt."""

import re
from datetime import date
from decimal import Decimal

from yuanzhuo.core.figures import parse_date
from yuanzhuo.domain_agents.reits.fields import Field
from yuanzhuo.domain_agents.reits.sentences.sentence import READ, Sentence
from yuanzhuo.domain_agents.reits.values import Doubt, Quantity

# Hearsay and conditions reach to the end of their sentence; these others speak of all that was said.
_CARRIES_ON = re.compile(
    r"[据说称若]|如果|假[如设定]|要是|除非|\b(?:if|unless|claims?|says?|said|assum\w+)\b"
)
_SWEEPING = re.compile(r"以上(?<!年以上)|上述|以下|这些|[都均全]还?[没未待]|\b(?:all|none) of\b|\babove\b")
_TO_CHECK = re.compile(r"(?:[查看]|核[对验]|验证|判断|check|verify)(?![^:]*:)")  # 查一下权属清晰
_THREE_YEARS = 36  # in the month in which they end, the day decides
_PART_OF_THE_LAST = re.compile(r"其中|of which")


def read_years(sentence: Sentence) -> None:
    """A year is when the project opened, or says which year's earnings these are."""
    opened, today = sentence.fields["opened"], date.today()
    when = "(?:YEAR MONTH?|DATE)"
    for phrase in sentence.find(
        f"FROM? {when} operating_years (?!TERM|NUMBER)|operating_years {when} (?=BREAK|$)"
    ):
        token = phrase.of("YEAR", "DATE")[0]
        year = token.counts[0] if token.counts else parse_date(token.text).year
        month = re.search(
            r"\d{4}\D+(\d\d?)", "".join(each.text for each in phrase.of("YEAR", "MONTH", "DATE"))
        )
        sentence.put(opened, [Quantity(Decimal(year), said=str(year))], phrase.tokens)
        if month and (months := (today.year - year) * 12 + today.month - int(month[1])) != _THREE_YEARS:
            years = round(Decimal(months) / 12, 2)  # the year alone cannot tell whether three have passed
            sentence.values.setdefault("operating_years", (Quantity(years, said=f"{years}年"),))
    for phrase in sentence.find("YEAR (?:profit|operating_cash)|(?:profit|operating_cash) YEAR"):
        label = phrase.of("profit", "operating_cash")[0]
        if phrase.of("YEAR")[0].counts[0] > today.year:
            sentence.refuse(phrase.tokens)
        else:
            sentence.relabel(
                label, sentence.fields["yearly_profit" if label.role == "profit" else "yearly_cash"]
            )
    for phrase in sentence.find("YEAR yields|yields YEAR"):  # the test is of the years to come
        if re.match("[去前上]|last", phrase.of("YEAR")[0].text):
            sentence.refuse(phrase.tokens)


def weigh(sentence: Sentence) -> None:
    """Doubts the inputs that each unsettled clause is about. One about none of them stays unread."""
    last: set[Field] = set()
    carried, carried_to = "", 0
    for clause in sentence.clauses():
        words = sentence.words_of(clause)
        stated = {token.field for token in clause if token.field}
        claims = {each for each in stated if "yes" in each.choices}
        left = [token for token in clause if token.role != READ]
        hedges = [token for token in left if token.role in ("ASK", "ROUGHLY", "SUPPOSE")]
        if len(hedges) == len(left):
            supposed = any(token.role == "SUPPOSE" for token in hedges)
            doubted = {each for each in stated if each.subject} if supposed else claims if hedges else set()
            doubted |= claims if _TO_CHECK.search(words) and len(stated) == 1 else set()
            sentence.take(hedges)
        else:
            doubted = {
                each for each in sentence.fields.values() if each.subject and re.search(each.subject, words)
            }
            if doubted and not _SWEEPING.search(words):
                sentence.take(left)
            doubted |= {each for each in stated if each.subject and (each.key != "asset" or "不" in words)}
            doubted |= last if _PART_OF_THE_LAST.match(words) else set()
        for each in doubted:
            held = sentence.values.get(each.key, ())
            if held != ("no",) or each in stated:
                sentence.values[each.key] = (
                    *(item for item in held if isinstance(item, Doubt)),
                    Doubt(words),
                )
        if clause[0].start < carried_to:
            sentence.values |= {each.key: (Doubt(f"{carried}…{words}"),) for each in claims - doubted}
        if left and _CARRIES_ON.search(words):
            end = re.search(r"[。;\n]|\. |$", sentence.text[clause[-1].end :])
            carried, carried_to = words, clause[-1].end + (end.start() if end else 0)
        last = stated
