"""A trend's chart."""

from collections import defaultdict
from collections.abc import Sequence

from yuanzhuo.core import charts
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, Kind
from yuanzhuo.domain_agents.reits.funds.points import Point
from yuanzhuo.domain_agents.reits.funds.views.table import heading, point_cell

_PANELS = 4
_TICKS = 12


def trend_chart(lang: Lang, title: str, points: Sequence[Point]) -> Attachment:
    """A panel to each measure, and a line to each fund or asset."""
    keys = list(dict.fromkeys(point.measure for point in points))[:_PANELS]
    figure = charts.new_figure(8, 2 + 2.3 * len(keys))
    for key, axes in zip(keys, figure.subplots(len(keys), squeeze=False)[:, 0], strict=True):
        measure, lines = MEASURES[key], defaultdict[str, list[Point]](list)
        for point in (point for point in points if point.measure == key):
            lines[f"{point.code} {point.asset[:12]}".strip()].append(point)
        labels = {point.end: point.when for line in lines.values() for point in line}
        ends = sorted(labels)
        times = [labels[end] for end in ends]
        for label, line in lines.items():
            cells = [point_cell(point, lang) for point in line]
            places = [ends.index(point.end) for point in line]
            values = [float(cell.value or 0) * (100 if measure.kind is Kind.RATE else 1) for cell in cells]
            axes.plot(places, values, marker="o", label=label)
            for place, value, cell in (
                zip(places, values, cells, strict=True) if len(points) <= _TICKS else ()
            ):
                axes.annotate(
                    cell.text, (place, value), (0, 7), textcoords="offset points", ha="center", size=9
                )
        step = -(-len(times) // (_TICKS if max(map(len, times)) < 7 else 7))
        axes.set_xticks(range(len(times))[::step], times[::step])
        axes.set_ylabel(heading(measure, lang) + " %" * (measure.kind is Kind.RATE))
        axes.margins(0.08, 0.18)
        axes.grid(axis="y")
        if 1 < len(lines) <= _TICKS:
            axes.legend(ncols=3, fontsize=9)
    figure.suptitle(title[:50])
    return Attachment("trend.png", charts.to_png(figure))
