"""One result over a range of one or two assumptions, as a table and a chart."""

from typing import Any, NamedTuple

from yuanzhuo.core import charts, figures
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook import finding
from yuanzhuo.domain_agents.reits.workbook.cells import Cell
from yuanzhuo.domain_agents.reits.workbook.finding import Input
from yuanzhuo.domain_agents.reits.workbook.questions import Axis, Change, Unclear
from yuanzhuo.domain_agents.reits.workbook.scenario import Scenario, Values


class Sensitivity(NamedTuple):
    across: Input
    down: Input | None
    columns: list[str]
    lines: dict[str, list[float | None]]  # by the value of `down`; None where the workbook shows an error
    is_rate: bool

    def brief(self, value: float | None, places: int = 2) -> str:
        if value is None:
            return "—"
        return figures.percent(value) if self.is_rate else figures.number(value, places)

    def rows(self, result: str) -> list[str]:
        if self.down is None:
            pairs = zip(self.columns, self.lines[""], strict=True)
            return [f"{self.across.label} | {result}", *(f"{x} | {self.brief(y)}" for x, y in pairs)]
        return [
            f"{self.down.label} ↓  {self.across.label} →",
            " | ".join([self.down.title, *self.columns]),
            *(" | ".join([name, *map(self.brief, values)]) for name, values in self.lines.items()),
        ]

    def data(self) -> dict[str, Any]:
        return {"columns": self.columns, "rows": [*self.lines], "values": [*self.lines.values()]}

    def chart(self, title: str) -> Attachment:
        def short(value: float) -> str:
            return self.brief(value, 0 if abs(value) >= 1000 else 2)

        figure = charts.new_figure(7.5, 4.2)
        axes = figure.subplots()
        for name, values in self.lines.items():
            points = [(x, y) for x, y in enumerate(values) if y is not None]
            axes.plot([x for x, _ in points], [y for _, y in points], marker="o", label=name)
            for x, y in [] if self.down else points:
                axes.annotate(short(y), (x, y), xytext=(0, 8), textcoords="offset points", ha="center")
        axes.set_xticks(range(len(self.columns)), self.columns)
        axes.yaxis.set_major_formatter(lambda value, _: short(value))
        axes.set(title=title, xlabel=self.across.title)
        axes.margins(x=0.08, y=0.12)
        axes.grid(axis="y")
        if self.down:
            axes.legend(title=self.down.title, loc="center left", bbox_to_anchor=(1, 0.5))
        return Attachment("sensitivity.png", charts.to_png(figure))


def _steps(scenario: Scenario, axis: Axis) -> tuple[Input, dict[str, Values]]:
    outline, found = scenario.outline, scenario.input(axis.input)
    around = finding.around(outline, found)
    changes = [Change(input=axis.input, amount=value) for value in axis.values]
    steps = [finding.new_values(outline, found, change) for change in changes] or around
    scenario.check_used(found, around[0])

    def name(step: Values) -> str:
        """A run of unlike figures goes by its first and last."""
        ends = (finding.shown(outline, cell, step[cell.at]) for cell in (found.cells[0], found.cells[-1]))
        return "…".join(dict.fromkeys(ends))

    return found, {name(step): step for step in steps}


def sensitivity(scenario: Scenario, result: Cell) -> Sensitivity:
    (across, columns), *more = [_steps(scenario, axis) for axis in scenario.question.sensitivity]
    down, rows = more[0] if more else (None, {"": Values()})
    if down and down.address == across.address:
        raise Unclear(f"{down.label}写了两次。", f"{down.label} is given twice.")
    whole = scenario.outline.percent_scale(result)

    def at(values: Values) -> float | None:
        [value] = scenario.results(values)
        return value / (whole or 1) if isinstance(value, float) else None

    lines = {name: [at(row | step) for step in columns.values()] for name, row in rows.items()}
    return Sensitivity(across, down, [*columns], lines, bool(whole))
