"""A workbook's own results, and whether the engine reproduces them."""

from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.workbook import finding
from yuanzhuo.domain_agents.reits.workbook.cells import Cell, Outline
from yuanzhuo.domain_agents.reits.workbook.engine import Value
from yuanzhuo.domain_agents.reits.workbook.questions import Question, Unclear

_SHOWN = 6
_KINDS = {"": "结果", "value": "估值", "irr": " IRR", "npv": "净现值", "yield": "分派率"}


class Results:
    """The cells that a question asks about."""

    def __init__(self, outline: Outline, question: Question, lang: Lang) -> None:
        self._outline, self._book, self._lang, self._t = outline, outline.book, lang, lang.pick
        self.cells = self._find(question)[:_SHOWN]

    def _find(self, question: Question) -> list[Cell]:
        found, wanted = self._outline.results, question.result
        if wanted not in _KINDS:
            cells = finding.at_address(self._outline, wanted) or finding.named(self._outline, wanted)
            cells = [cell for cell in cells if self._book.formula(cell.at)]
        else:
            cells = [cell for kind, cell in found if wanted in ("", kind)]
            cells = cells or [cell for kind, cell in found if (wanted, kind) == ("value", "npv")]
        if cells:
            return cells
        name, has = self._book.name, self._lang.join([cell.title for _, cell in found[:_SHOWN]])
        others = [cell for cell in self._outline.computed() if not cell.kind][:_SHOWN]
        if others and wanted in ("", "value"):
            raise Unclear(
                f"我没认出 {name} 里哪一格是估值。要看哪个结果？",
                f"I cannot tell which cell of {name} is its value. Which result?",
                self._choices(question, others),
            )
        raise Unclear(
            f"{name} 里没有由公式算出的{_KINDS.get(wanted, wanted)}。" + f"它算的是：{has}。" * bool(has),
            f"{name} has no formula for {wanted or 'a result'}." + f" It has: {has}." * bool(has),
        )

    def label(self, cell: Cell) -> str:
        return f"{cell.title}（{self._book.address(cell.at)}）"

    def own(self, cell: Cell) -> Value:
        saved = self._book.saved[cell.at]
        return saved if saved or self._book.was_calculated() else self._book.value(cell.at)

    def shown(self, cell: Cell, value: Value) -> str:
        if isinstance(value, float):
            return finding.shown(self._outline, cell, value, result=True)
        return self._t(f"算不出（{value}）", f"no figure ({value})")

    def data(self, cell: Cell) -> dict[str, Any]:
        return {
            "label": cell.title,
            "kind": cell.kind,
            "cell": self._book.address(cell.at),
            "value": self.own(cell),
            "unit": "" if self._outline.percent_scale(cell) else self._outline.money_unit(cell),
        }

    def only(self, question: Question) -> Cell:
        if len(cells := [cell for cell in self.cells if cell.kind == "value"] or self.cells) == 1:
            return cells[0]
        raise Unclear("要看哪个结果？", "Which result?", self._choices(question, self.cells))

    def _choices(self, question: Question, cells: list[Cell]) -> tuple[tuple[str, Question], ...]:
        return tuple(
            (self.label(cell), question.model_copy(update={"result": self._book.address(cell.at)}))
            for cell in cells
        )

    def not_run(self) -> str:
        return self._lang.join([each.of(self._lang) for each in self._book.not_run()])

    def unsound(self) -> list[Cell]:
        book = self._book
        return [cell for cell in self.cells if not book.reproduces(cell.at) or book.leans_on_unrun(cell.at)]

    def why_unsound(self, cell: Cell) -> str:
        now = self._book.value(cell.at)
        if not_run := self.not_run():
            why = self._t(f"它用到了我不运行的内容：{not_run}", f"it uses what I do not run: {not_run}")
        elif isinstance(now, str) and now != "#CIRC!":
            why = self._t(f"计算引擎算到它时出错（{now}）", f"the formula engine gives {now} for it")
        elif now == "#CIRC!":
            why = self._t("它含有循环引用", "it has a circular reference")
        else:
            why = self._t(
                f"我重算得 {self.shown(cell, now)}。可以在 Excel 里重算并保存后再发一次",
                f"I get {self.shown(cell, now)}. Try recalculating it in Excel, and send it again",
            )
        return self._t(
            f"我无法复现{self.label(cell)}：{why}。", f"I cannot reproduce {self.label(cell)}: {why}."
        )

    def keep_sound(self) -> list[str]:
        """Drops what cannot be reproduced, and gives the warnings. Raises if nothing is left."""
        unsound = self.unsound()
        if len(unsound) == len(self.cells):
            why = self.why_unsound(unsound[0])
            raise UserError(f"{why}所以不做情景测算。", f"{why} So there is no what-if.")
        self.cells = [cell for cell in self.cells if cell not in unsound]
        return [f"⚠️ {self.why_unsound(cell)}" for cell in unsound]

    def describe(self) -> tuple[list[str], list[Cell]]:
        """The rows that give the workbook's own results, and the results that are reproduced."""
        name, calculated, unsound = self._book.name, self._book.was_calculated(), self.unsound()
        rows = [self._t(f"{name} 自己的结果：", f"{name} gives:")]
        for cell in self.cells:
            value = self.own(cell) if calculated or cell not in unsound else "—"
            rows.append(f"{self.label(cell)}：{self.shown(cell, value)}")
        if unsound:
            rows.append(f"⚠️ {self.why_unsound(unsound[0])}")
        elif calculated:
            rows.append(self._t("按表里的公式重算，与保存的数一致。", "Recalculating it gives the same."))
        else:
            rows.append(
                self._t(
                    "文件里没有保存结果，以上按它的公式算出。", "It stores no results, so I ran its formulas."
                )
            )
        return rows, [cell for cell in self.cells if cell not in unsound]
