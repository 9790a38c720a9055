"""Answering a question by recalculating the workbook. Call these in a child process."""

from dataclasses import dataclass, field
from typing import Any

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook import finding
from yuanzhuo.domain_agents.reits.workbook.cells import Outline
from yuanzhuo.domain_agents.reits.workbook.engine import Book
from yuanzhuo.domain_agents.reits.workbook.questions import Question, Unclear
from yuanzhuo.domain_agents.reits.workbook.reconciling import reconcile
from yuanzhuo.domain_agents.reits.workbook.results import Results
from yuanzhuo.domain_agents.reits.workbook.scenario import Scenario, Values
from yuanzhuo.domain_agents.reits.workbook.sensitivity import sensitivity
from yuanzhuo.domain_agents.reits.workbook.solving import solve


@dataclass
class Answer:
    rows: list[str]
    data: dict[str, Any] = field(default_factory=dict)
    charts: list[Attachment] = field(default_factory=list)
    question: Question = field(default_factory=Question)  # with its names settled, to build on

    @property
    def text(self) -> str:
        return "\n".join(self.rows)


def _own_result(outline: Outline, results: Results, lang: Lang) -> Answer:
    rows, sound = results.describe()
    if values := [cell for cell in sound if cell.kind == "value"]:
        rows += reconcile(outline, values[0], lang)
    if sound and (names := lang.join(outline.assumptions()[:12])):
        rows.append(
            lang.pick(
                f"可以改一个假设再问，或做敏感性分析：{names}。",
                f"Ask for a what-if or a sensitivity on: {names}.",
            )
        )
    return Answer(rows)


def _what_if(scenario: Scenario, results: Results) -> Answer:
    name, after = scenario.outline.book.name, scenario.results()
    rows = [scenario.lang.pick(f"按 {name} 的公式重算：", f"Recalculated in {name}:"), *scenario.rows]
    for cell, new in zip(results.cells, after, strict=True):
        old = results.own(cell)
        row = f"{results.label(cell)}：{results.shown(cell, old)} → {results.shown(cell, new)}"
        if isinstance(old, float) and isinstance(new, float) and cell.kind == "value" and old > 0:
            row += f"（{'+' * (new / old > 1.00005)}{figures.percent(new / old - 1)}）"
        rows.append(row)
    data = [results.data(cell) | {"new": new} for cell, new in zip(results.cells, after, strict=True)]
    return Answer(rows, {"results": data})


def _sensitivity(scenario: Scenario, results: Results) -> Answer:
    [cell], name = results.cells, scenario.outline.book.name
    table, own = sensitivity(scenario, cell), results.shown(cell, results.own(cell))
    opening = scenario.lang.pick(
        f"{name} 的{results.label(cell)}现在是 {own}。敏感性：",
        f"{results.label(cell)} of {name} is {own}. Its sensitivity:",
    )
    unit = results.data(cell)["unit"]
    chart = table.chart(cell.title + f"（{unit}）" * (unit not in cell.title))
    return Answer([opening, *scenario.rows, *table.rows(cell.title)], {"sensitivity": table.data()}, [chart])


def _solve(scenario: Scenario, results: Results) -> Answer:
    [cell], outline = results.cells, scenario.outline
    if scenario.question.target is None:
        raise Unclear(f"{cell.title}要达到多少？", f"What should {cell.title} come to?")
    target = finding.in_cell(outline, cell, scenario.question.target)
    if cell.kind == "value":
        finding.plausible(outline, cell, target)
    found = scenario.input(scenario.question.solve_for)
    first, goal = found.cells[0], results.shown(cell, target)
    start, whole = finding.current(outline, first), outline.percent_scale(first)

    def moved(value: float) -> Values:
        return dict.fromkeys((each.at for each in found.cells), value)

    def gap(value: float) -> float | None:
        [got] = scenario.results(moved(value))
        return got - target if isinstance(got, float) else None

    scenario.check_used(found, moved(start * 0.9 or 0.01))
    if (value := solve(gap, start, whole if whole and start <= whole else None)) is None:
        raise UserError(
            f"只改{found.label}，{cell.title}到不了 {goal}。",
            f"No value of {found.label} alone brings {cell.title} to {goal}.",
        )
    scenario.describe(found, moved(value))
    needed = finding.shown(outline, first, value, result=True)
    opening = scenario.lang.pick(
        f"按 {outline.book.name} 的公式，{found.title}为 {needed}，{cell.title}是 {goal}。",
        f"In {outline.book.name}, {cell.title} is {goal} when {found.title} is {needed}.",
    )
    closing = f"{results.label(cell)}：{results.shown(cell, results.own(cell))} → {goal}"
    return Answer([opening, *scenario.rows, closing], {"solved": value})


def answer(outline: Outline, question: Question, lang: Lang) -> Answer:
    """Raises Unclear with the choices, or a UserError."""
    results = Results(outline, question, lang)
    if question.changes or question.sensitivity or question.solve_for:
        warnings = results.keep_sound()
        work = _solve if question.solve_for else _sensitivity if question.sensitivity else _what_if
        if work is not _what_if:
            results.cells = [results.only(question)]
        scenario = Scenario(outline, question, results.cells, lang)
        found = work(scenario, results)
        found.rows += warnings
        found.data["changes"], found.question = scenario.data, scenario.question
    else:
        found = _own_result(outline, results, lang)
    found.data.setdefault("results", [results.data(cell) for cell in results.cells])
    if (not_run := results.not_run()) and not_run not in found.text:
        found.rows.append(lang.pick(f"⚠️ 没有运行：{not_run}。", f"⚠️ Not run: {not_run}."))
    return found


def ask(file: Attachment, question: Question, lang: Lang) -> Answer:
    return answer(Outline(Book(file)), question, lang)
