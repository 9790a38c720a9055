"""An answer's table, and its three forms: text, JSON and an Excel file."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from yuanzhuo.core import spreadsheets
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Kind, Measure, shown, unit_of
from yuanzhuo.domain_agents.reits.funds.points import Point

ROWS_IN_CHAT = 40
_SOURCES_IN_CHAT = 8
_FORMATS = {
    Kind.RATE: spreadsheets.PERCENT,
    Kind.PER_UNIT: "0.0000",
    Kind.RATIO: "0.00",
    Kind.COUNT: spreadsheets.WHOLE,
}


class Cell(NamedTuple):
    text: str
    value: Decimal | None = None  # the same figure, unrounded
    format: str = ""


EMPTY = Cell("—")


def value_cell(measure: Measure, value: Decimal, suffix: str = "") -> Cell:
    exact = value / 10**4 if measure.kind is Kind.MONEY else value
    return Cell(
        shown(measure, value, short=True) + suffix, exact, _FORMATS.get(measure.kind, spreadsheets.MONEY)
    )


def point_cell(point: Point | None, lang: Lang) -> Cell:
    if point is None:
        return EMPTY
    measure = MEASURES[point.measure]
    unit = unit_of(measure, lang, point.unit) if point.unit else ""
    cell = value_cell(measure, point.value, f" {unit}".rstrip())
    return cell._replace(format=f'0.00" {unit}"') if unit else cell


def heading(measure: Measure, lang: Lang) -> str:
    unit = unit_of(measure, lang, short=True)
    return measure.name.of(lang) + (lang.pick(f"（{unit}）", f" ({unit})") if unit else "")


@dataclass
class Table:
    lang: Lang
    title: str = ""
    columns: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    footer: list[Cell] = field(default_factory=list)  # a last row, shown however many others are cut
    points: list[Point] = field(default_factory=list)  # every figure that it shows
    periods: list[str] = field(default_factory=list)  # those asked for, each with its year
    notes: list[str] = field(default_factory=list)
    sentences: list[str] = field(
        default_factory=list
    )  # said instead of the rows, where there are few figures

    def note(self, zh: str, en: str) -> None:
        if (text := self.lang.pick(zh, en)) not in self.notes:
            self.notes.append(text)

    def _sources(self) -> Iterator[str]:
        pages = defaultdict[str, set[int]](set)
        for point in self.points:
            for source in point.sources:
                pages[source.file].update([source.page] if source.page else [])
        for file, numbers in pages.items():
            listed = self.lang.join(map(str, sorted(numbers)))
            yield file + (self.lang.pick(f" 第 {listed} 页", f", p. {listed}") if listed else "")

    @property
    def is_cut(self) -> bool:
        return len(self.rows) > ROWS_IN_CHAT

    def text(self, whole: bool = False) -> str:
        t, sources = self.lang.pick, list(self._sources())
        grid = [
            self.columns,
            *([cell.text for cell in row] for row in self.rows[: None if whole else ROWS_IN_CHAT]),
        ]
        body = self.sentences or [" | ".join(row) for row in grid if self.rows]
        if self.is_cut and not whole:
            body = [
                *body,
                t(
                    f"…共 {len(self.rows)} 行，导出 Excel 可看全表。",
                    f"…{len(self.rows)} rows; ask for Excel to see all.",
                ),
            ]
        body = [*body, *[" | ".join(cell.text for cell in self.footer)] * bool(self.footer and self.rows)]
        cited = t("；", "; ").join(sources[:_SOURCES_IN_CHAT])
        if len(sources) > _SOURCES_IN_CHAT:
            cited += t(
                f" 等 {len(sources)} 份（导出 Excel 可逐项查看）",
                f" and others, {len(sources)} in all (listed in Excel)",
            )
        about = [*self.notes, *([t("来源：", "Sources: ") + cited] if sources else [])]
        return "\n\n".join(
            "\n".join(block) for block in ([*filter(None, [self.title]), *body], about) if block
        )

    def data(self) -> dict[str, Any]:
        """JSON values. In `figures`, money is in yuan and a rate is a fraction."""
        return {
            "title": self.title,
            "columns": self.columns,
            "rows": [[cell.text for cell in row] for row in (*self.rows, self.footer) if row],
            "notes": self.notes,
            "figures": [
                {key: getattr(point, key) for key in ("code", "asset", "measure", "when", "unit", "basis")}
                | {
                    "value": float(point.value),
                    "sources": [source._asdict() for source in dict.fromkeys(point.sources)],
                }
                for point in self.points
            ],
        }

    def workbook(self) -> Attachment:
        t, styled = self.lang.pick, spreadsheets.Styled
        rows = [
            [cell.text if cell.value is None else styled(cell.value, cell.format) for cell in row]
            for row in (*self.rows, self.footer)
        ]
        notes = [[note] for note in self.notes]
        figures: list[list[spreadsheets.Value]] = [
            [
                p.code,
                p.asset,
                measure.name.of(self.lang),
                p.when,
                p.value,
                unit_of(measure, self.lang, p.unit),
                s.file,
                s.page,
            ]
            for p in self.points
            for measure in [MEASURES[p.measure]]
            for s in dict.fromkeys(p.sources)
        ]
        header = t(
            "代码 资产 指标 期间 数值 单位 文件 页", "code asset measure when value unit file page"
        ).split()
        sheets = [
            spreadsheets.Sheet(t("表", "Table"), [[self.title], self.columns, *rows, [], *notes], header=1),
            spreadsheets.Sheet(t("来源", "Sources"), [header, *figures]),
        ]
        return Attachment("funds.xlsx", spreadsheets.workbook(sheets))
