"""From a member's sentence to the workbook's answer. Call these in a child process."""

from collections.abc import Iterator
from itertools import permutations

from yuanzhuo.core import figures
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook import finding, sentences
from yuanzhuo.domain_agents.reits.workbook.answers import Answer, answer
from yuanzhuo.domain_agents.reits.workbook.cells import Outline
from yuanzhuo.domain_agents.reits.workbook.engine import Book
from yuanzhuo.domain_agents.reits.workbook.questions import Change, Question, Unclear
from yuanzhuo.domain_agents.reits.workbook.sentences import Reading
from yuanzhuo.domain_agents.reits.workbook.vocabulary import SYNONYMS

_PRICE_FOR_IRR = Text(
    "表里没有收购价和 IRR。收购价等于按某个折现率算出的估值时，IRR 就是这个折现率，所以：",
    "The workbook has no price or IRR. At a price equal to its value, the IRR is its discount rate, so:",
)


def _with(question: Question, index: int, change: Change) -> Question:
    changes = [change if at == index else each for at, each in enumerate(question.changes)]
    return question.model_copy(update={"changes": changes})


def _readings(outline: Outline, change: Change, verb: str, lang: Lang) -> Iterator[tuple[str, Change]]:
    cells, size = (
        finding.named(outline, change.input) or finding.at_address(outline, change.input),
        change.amount.value,
    )
    name, typed = finding.spoken(change.input), f"{figures.trimmed(abs(size) * 100)}"
    sign = "+" if size > 0 else "−"
    if any(outline.percent_scale(cell) for cell in cells):
        yield (
            lang.pick(f"{name} {sign}{typed} 个百分点", f"{name} {sign}{typed} points"),
            change.model_copy(update={"how": "add"}),
        )
    elif verb == "增长" and finding.named(outline, growth := f"{change.input} / 增长率"):
        yield f"{name}增长率 = {typed}%", Change(input=growth, amount=change.amount)
    yield f"{name} × {figures.trimmed(1 + size)}", change


def _settle(outline: Outline, reading: Reading, question: Question, lang: Lang) -> None:
    """Asks about one change that can be read in two ways. Several at once are better reworded."""
    doubts = {
        index: both
        for index, verb in reading.doubtful.items()
        if len(both := [*_readings(outline, question.changes[index], verb, lang)]) > 1
    }
    if len(doubts) == 1:
        [(index, both)] = doubts.items()
        choices = tuple((label, _with(question, index, change)) for label, change in both)
        raise Unclear("这句话有两种意思，是哪一种？", "That can mean two things. Which?", choices)
    if doubts:
        raise Unclear(
            "有几处变动不止一种意思。请写成“降到80%”或“降5个百分点”。",
            'Several changes could mean two things. Write "to 80%" or "down 5 points".',
        )


def _by_discount_rate(outline: Outline, question: Question) -> Question | None:
    """The price for an IRR, or the IRR at a price, where the workbook has only a value."""
    prices = SYNONYMS["price"]
    kinds = {kind for kind, _ in outline.results}
    if question.result != "irr" or "irr" in kinds or finding.named(outline, "price"):
        return None
    others = [change for change in question.changes if change.input not in prices]
    if question.solve_for in prices and question.target:
        return Question(changes=[*others, Change(input="折现率", amount=question.target)], result="value")
    price = next(
        (change for change in question.changes if change.input in prices and change.how == "to"), None
    )
    if price is None:
        return None
    return Question(changes=others, solve_for="折现率", target=price.amount, result="value")


def _by_complement(outline: Outline, change: Change) -> Change:
    """A workbook may hold the vacancy and no occupancy, or the other way about."""
    amount = change.amount
    for said, held in permutations(("出租率", "空置率")):
        asked = change.input in SYNONYMS[said] and amount.is_rate and change.how != "by"
        if asked and not finding.named(outline, said) and finding.named(outline, held):
            value = (change.how == "to") - amount.value
            return Change(input=held, how=change.how, amount=amount.model_copy(update={"value": value}))
    return change


def _is_for_it(outline: Outline, reading: Reading, *, in_hand: bool) -> bool:
    """`in_hand`: the file came with the message, or has just been answered about."""
    held = {each.input: _by_complement(outline, each).input for each in reading.question.changes}
    names = [held.get(name, name) for name in reading.inputs]
    named = [finding.at_address(outline, name) or finding.named(outline, name) for name in names]
    # A sentence that gives its own cash flow is a new calculation, though the workbook has such a line.
    assumptions = [bool(cells) and not outline.book.formula(cells[0].at) for cells in named]
    if reading.points_at_file:
        return not reading.unread or any(named)
    if not reading.unread:
        indirect = _by_discount_rate(outline, reading.question)
        moves = bool(reading.question.changes) and all(assumptions)
        return in_hand or moves or bool(indirect) or (reading.names_result and all(named))
    return (
        bool(named) and all(assumptions) and (in_hand or (reading.names_result and len(reading.unread) < 3))
    )


def respond(
    file: Attachment, text: str, earlier: Question | None, in_hand: bool, lang: Lang, surely: bool = False
) -> tuple[Answer | Unclear | None, list[str]]:
    """None if the sentence is not about this workbook, unless it `surely` is. With it, the file's labels."""
    outline = Outline(Book(file))
    labels = sorted(outline.names())
    reading = sentences.read(text, labels)
    has_results = bool(outline.results or (reading.question.changes and outline.computed()))
    asks = has_results and (bool(reading.inputs) or reading.names_result)
    if not (surely or (asks and _is_for_it(outline, reading, in_hand=in_hand))):
        return None, labels
    try:
        return _answer(outline, reading, earlier, lang), labels
    except Unclear as unclear:
        return unclear, labels


def _answer(outline: Outline, reading: Reading, earlier: Question | None, lang: Lang) -> Answer:
    if reading.unread:
        listed = lang.join([f"“{each}”" for each in reading.unread[:6]])
        raise Unclear(
            f"关于 {outline.book.name}，我没读懂 {listed}，所以没有算。可以这样问：出租率降到80%估值多少；"
            "折现率和出租率的敏感性；估值10亿需要出租率多少。",
            f"I did not understand {listed} about {outline.book.name}, so I worked nothing out. "
            "Try: value if occupancy is 80%; sensitivity to discount rate and occupancy; price for a 6% IRR.",
        )
    changes = [_by_complement(outline, change) for change in reading.question.changes]
    question = reading.question.model_copy(update={"changes": changes})
    if earlier and reading.builds_on_last:
        again = {cell.at for each in question.changes for cell in finding.named(outline, each.input)}
        kept = [
            each
            for each in earlier.changes
            if again.isdisjoint(cell.at for cell in finding.at_address(outline, each.input))
        ]
        question = question.model_copy(update={"changes": [*question.changes, *kept]})
    _settle(outline, reading, question, lang)
    if indirect := _by_discount_rate(outline, question):
        found = answer(outline, indirect, lang)
        found.rows.insert(0, _PRICE_FOR_IRR.of(lang))
        return found
    return answer(outline, question, lang)
