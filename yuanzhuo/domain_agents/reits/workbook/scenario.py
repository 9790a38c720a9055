"""The assumptions that a question moves, each with the words that show what was moved."""

from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.workbook import finding
from yuanzhuo.domain_agents.reits.workbook.cells import Cell, Outline
from yuanzhuo.domain_agents.reits.workbook.engine import Place, Value
from yuanzhuo.domain_agents.reits.workbook.finding import Input
from yuanzhuo.domain_agents.reits.workbook.questions import Question, Unclear

Values = dict[Place, float]


class Scenario:
    def __init__(self, outline: Outline, question: Question, results: list[Cell], lang: Lang) -> None:
        self.outline, self.question, self.lang = outline, question, lang
        self.rows: list[str] = []
        self.data: list[dict[str, Any]] = []
        self._results = [cell.at for cell in results]
        self._base = outline.book.results(self._results, {})
        self._fixed: Values = {}
        self._last: tuple[Values, list[Value]] | None = None
        for change in question.changes:
            found = self.input(change.input)
            new = finding.new_values(outline, found, change)
            if any(new[cell.at] != finding.current(outline, cell) for cell in found.cells):
                self.check_used(found, new)
            self._fixed |= new
            self.describe(found, new)

    def input(self, name: str) -> Input:
        """`question` keeps the cell that the name was taken for."""
        found = finding.find(self.outline, name, self.question, self._matters)
        self.question = self.question.renamed(name, found.address)
        places, label = {cell.at for cell in found.cells}, found.label
        if not places.isdisjoint(self._results):
            raise Unclear(f"{label}是结果，不是假设。", f"{label} is a result, not an assumption.")
        if not places.isdisjoint(self._fixed):
            raise Unclear(f"{label}写了两次，用哪一个？", f"{label} is given twice. Which is it?")
        if any(map(self.outline.book.formula, places)):
            self.rows.append(
                self.lang.pick(
                    f"⚠️ {label}原是公式，这里用数值代替。", f"⚠️ A number replaces the formula in {label}."
                )
            )
        return found

    def _matters(self, cell: Cell) -> bool:
        return self._recalculate({cell.at: finding.current(self.outline, cell) / 2 or 0.5}) != self._base

    def results(self, more: Values | None = None) -> list[Value]:
        return self._recalculate(self._fixed | (more or {}))

    def _recalculate(self, values: Values) -> list[Value]:
        if self._last is None or self._last[0] != values:
            self._last = values, self.outline.book.results(self._results, values)
        return self._last[1]

    def check_used(self, found: Input, new: Values) -> None:
        """An assumption that no formula reads would look like one that does not matter."""
        if self._recalculate(new) == self._base:
            raise UserError(
                f"改动{found.label}后结果没有变化：公式可能没有用到它，例如数字直接写在了公式里。请检查模型。",
                f"Changing {found.label} changes no result: the formulas may not use it, or may hold the "
                "number themselves. Please check the workbook.",
            )

    def describe(self, found: Input, new: Values) -> None:
        def listed(values: list[float]) -> str:
            texts = [finding.shown(self.outline, *pair) for pair in zip(found.cells, values, strict=True)]
            return texts[0] if len({*texts}) == 1 else " / ".join(texts[:4]) + " …" * (len(texts) > 4)

        old = [finding.current(self.outline, cell) for cell in found.cells]
        self.rows.append(f"{found.label}：{listed(old)} → {listed([*new.values()])}")
        self.data.append({"label": found.title, "cell": found.address, "old": old, "new": [*new.values()]})
