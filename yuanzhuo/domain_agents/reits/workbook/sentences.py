"""Reading a question about a workbook, with no model. The workbook's own labels are the vocabulary.

A word that is neither a label nor one of the few below is unread, and then there is no question.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.reits.workbook.questions import Axis, Change, Quantity, Question
from yuanzhuo.domain_agents.reits.workbook.vocabulary import RESULTS, SYNONYMS, WORDS

_LONGEST = 300
_PER = re.compile(r" ?(?:元|块钱?|平方?米?|m2|年|辆)?(?:[/每](?:平方?米?|m2|月|天|日|年))*")
_POINTS = re.compile(r"点|bps?")
_ADDRESS = re.compile(r"(?:[^\W\d_]+!)?\$?[a-z]{1,2}\$?\d{1,5}(?::[a-z]{1,2}\d{1,5})?(?![\d.%])")
_YEAR = re.compile(r"(20\d\d)年?(?![\d.%万亿元])")
_FOLD = re.compile(r"打?([一二三四五六七八九\d])[.点]?([一二三四五六七八九\d])?折")
_STEPS = 5


class Token(NamedTuple):
    kind: str
    text: str
    amount: Quantity | None = None


@dataclass
class Mention:
    words: list[str]
    is_result: bool = False
    verbs: list[Token] = field(default_factory=list)
    amounts: list[Token] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " / ".join(self.words)


@dataclass
class Reading:
    question: Question = field(default_factory=Question)
    unread: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)  # as named, whether or not their figures were read
    names_result: bool = False
    points_at_file: bool = False
    builds_on_last: bool = False
    # Changes such as 出租率下降5%, which may be relative, or points, or another assumption.
    doubtful: dict[int, str] = field(default_factory=dict)


def _word_at(text: str, at: int, words: Collection[str]) -> str:
    """The longest of these that starts here. A Latin one must be whole."""
    for size in range(min(24, len(text) - at), 0, -1):
        word = text[at : at + size]
        if word in words and not (word[-1].isascii() and re.match("[a-z]{2}", text[at + size - 1 :])):
            return word
    return ""


def _label_at(text: str, at: int, labels: str) -> str:
    """The longest piece of a label that starts here."""
    size = 0
    while at + size < len(text) and text[at + size] not in "\n,，" and text[at : at + size + 1] in labels:
        size += 1
    piece = text[at : at + size]
    if piece[-1:].isascii() and re.match("[a-z]{2}|[0-9][0-9.%]", text[at + size - 1 :]):
        piece = re.sub(r"[a-z]+$|[0-9]+$", "", piece)
    piece = piece.rstrip(" 的")
    whole = not piece[:1].isascii() or re.search(rf"(?<![a-z0-9]){re.escape(piece)}(?![a-z0-9])", labels)
    return piece if len(piece) > 1 and whole and not piece.replace(".", "").isdigit() else ""


def _number_at(text: str, at: int, found: dict[int, figures.Figure], labels: str) -> Token | None:
    if (year := _YEAR.match(text, at)) and year[1] in labels:
        return Token("year", year[0])
    if fold := _FOLD.match(text, at):
        tenths, more = (figures.parse_number(digit or "0") for digit in fold.groups())
        return Token("fold", fold[0], Quantity(value=float(tenths / 10 + more / 100 - 1), is_rate=True))
    if address := _ADDRESS.match(text, at):
        return Token("name", address[0])
    if figure := found.get(at):
        per = _PER.match(text, figure.end)
        assert per
        return Token("figure", text[at : per.end()], Quantity.of(figure, per[0].strip()))
    return None


def _tokens(text: str, labels: str) -> Iterator[Token]:
    found, at = {figure.start: figure for figure in figures.find_figures(text)}, 0
    while at < len(text):
        word = _word_at(text, at, WORDS)
        rivals = [
            Token("result", _word_at(text, at, RESULTS)),
            Token(WORDS.get(word, ""), word),
            _number_at(text, at, found, labels) or Token("", ""),
            Token("name", _word_at(text, at, SYNONYMS)),
            Token("name", _label_at(text, at, labels)),
        ]
        token = max(rivals, key=lambda each: len(each.text))
        # 租金增长3% holds a piece of 租金增长率, and also a name and a verb: both readings are kept.
        tail = next((verb for verb in ("增长", "上涨") if token.text.endswith(verb)), "")
        if token.kind == "name" and tail and token.text != tail:
            token = Token("name", token.text.removesuffix(tail))
        if not token.text:
            letters = re.match("[a-z]+|.", text[at:], re.DOTALL)
            assert letters
            token = Token("unread" if letters[0].isalnum() else "filler", letters[0])
        at += len(token.text)
        yield token


def _mentions(tokens: list[Token]) -> tuple[list[Mention], list[Token]]:
    """Each name with its verbs and figures, and the figures that belong to none."""
    mentions: list[Mention] = []
    loose: list[Token] = []
    last: Mention | None = None
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.kind in ("name", "year", "result"):
            word = RESULTS.get(
                token.text, token.text.removesuffix("年") if token.kind == "year" else token.text
            )
            is_result = token.kind == "result"
            if last and not (last.verbs or last.amounts or last.is_result or is_result):
                last.words.insert(-1 if token.kind == "year" else len(last.words), word)
                continue
            last = Mention([word], is_result, amounts=[each for each in loose if each.amount])
            last.verbs, loose = [each for each in loose if not each.amount], []
            mentions.append(last)
        elif token.kind == "break":
            last = None
        elif token.kind == "must":  # IRR要到7% goes on, and 估值10亿需要出租率多少 begins anew
            goes_on = last and not last.amounts and following and following.kind in ("to", "figure")
            last = last if goes_on else None
        elif token.kind == "and":
            last = last if last and last.amounts else None
        elif token.kind in ("figure", "fold", "to", "up", "down", "from", "either"):
            if last is None:
                loose.append(token)
            else:
                (last.amounts if token.amount else last.verbs).append(token)
    return mentions, [token for token in loose if token.amount]


def _change(mention: Mention) -> tuple[Change, bool] | None:
    """The change, and whether it can be read in another way too."""
    kinds = [verb.kind for verb in mention.verbs]
    amounts = mention.amounts[1:] if "from" in kinds and "to" in kinds else mention.amounts
    if len(amounts) != 1 or "either" in kinds or {"up", "down"} <= {*kinds}:
        return None
    [token] = amounts
    assert token.amount
    if token.kind == "fold":
        return Change(input=mention.name, how="by", amount=token.amount), False
    signed = token.text[0] in "+-"
    if "to" in kinds or not (signed or "up" in kinds or "down" in kinds):
        return Change(input=mention.name, amount=token.amount), False
    amount = token.amount.model_copy(update={"value": token.amount.value * (-1 if "down" in kinds else 1)})
    if amount.is_rate and not _POINTS.search(token.text):
        return Change(input=mention.name, how="by", amount=amount), True
    return Change(input=mention.name, how="add", amount=amount), False


def _axis(mention: Mention) -> Axis | None:
    values = [token.amount for token in mention.amounts if token.amount]
    kinds = {verb.kind for verb in mention.verbs}
    if values and (len(values) == 1 or kinds & {"up", "down", "either"} or len(values) > 11):
        return None
    if len(values) == 2 and ("to" in kinds or mention.amounts[1].text.startswith("-")):
        low, high = values[0].value, abs(values[1].value)
        spread = [low + (high - low) * step / (_STEPS - 1) for step in range(_STEPS)]
        if values[0].is_rate != values[1].is_rate or values[0].scaled != values[1].scaled:
            return None
        values = [values[1].model_copy(update={"value": value}) for value in spread]
    return Axis(input=mention.name, values=values)


def _said(mention: Mention) -> str:
    return "".join([*mention.words, *(token.text for token in (*mention.verbs, *mention.amounts))])


def _place_input(reading: Reading, mention: Mention, *, sensitivity: bool) -> None:
    question = reading.question
    varies = (sensitivity and len(mention.amounts) != 1) or len(mention.amounts) > 2
    if varies and len(question.sensitivity) < 2 and (axis := _axis(mention)):
        question.sensitivity.append(axis)
    elif not mention.amounts and question.target and not question.solve_for:
        question.solve_for = mention.name
    elif not mention.amounts and question.changes and not question.result:
        question.result = mention.name  # any computed line can be asked for: 出租率80%，2027年NOI多少
    elif read := _change(mention):
        if read[1]:
            reading.doubtful[len(question.changes)] = "".join(verb.text for verb in mention.verbs)
        question.changes.append(read[0])
    else:
        reading.unread.append(_said(mention))


def _place_results(reading: Reading, results: list[Mention]) -> None:
    question = reading.question
    for mention in results:
        if not mention.amounts:
            continue
        read = _change(mention)
        if read and read[0].how == "to" and question.target is None:
            question.result, question.target = mention.name, read[0].amount
        else:
            reading.unread.append(_said(mention))
    if question.target is None and len({mention.name for mention in results}) == 1:
        question.result = results[0].name


def read(text: str, names: Collection[str]) -> Reading:
    """`names` are the workbook's labels."""
    if len(text) > _LONGEST:
        return Reading(unread=[text[:20] + "…"])
    tokens = list(_tokens(figures.fold(normalise(text)), "\n".join(names)))
    kinds = {token.kind for token in tokens}
    mentions, loose = _mentions(tokens)
    inputs = [mention for mention in mentions if not mention.is_result]
    unread = "".join(token.text if token.kind == "unread" else " " for token in tokens).split()
    reading = Reading(
        unread=[*unread, *(token.text for token in loose)],
        inputs=[mention.name for mention in inputs],
        names_result=len(inputs) < len(mentions) or "sensitivity" in kinds,
        points_at_file="file" in kinds,
        builds_on_last="again" in kinds,
    )
    _place_results(reading, [mention for mention in mentions if mention.is_result])
    for mention in inputs:
        _place_input(reading, mention, sensitivity="sensitivity" in kinds)
    question = reading.question
    if question.target and not question.solve_for:
        reading.unread.append(next(_said(each) for each in mentions if each.is_result and each.amounts))
    if "sensitivity" in kinds and not question.sensitivity and not reading.unread:
        question.sensitivity.append(Axis(input="折现率"))
    return reading
