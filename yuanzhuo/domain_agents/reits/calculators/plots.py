"""The calculators' charts."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from yuanzhuo.core import charts, figures
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.readers.prices import Fund

_MAX_TICKS = 10


def _grouped(value: float, _position: float) -> str:
    return figures.trimmed(value)


def grid_chart(
    title: str,
    axes_names: tuple[str, str],
    rows: Sequence[str],
    columns: Sequence[str],
    values: list[list[Decimal]],
) -> Attachment:
    figure = charts.new_figure(7, 4)
    axes = figure.subplots()
    shades = [[float(value) for value in row] for row in values]
    low, high = min(map(min, shades)), max(map(max, shades))
    axes.imshow(shades, cmap="Blues", aspect="auto", vmin=low - (high - low) / 8, vmax=high + (high - low))
    for y, row in enumerate(values):
        for x, value in enumerate(row):
            is_base = (y, x) == (len(rows) // 2, len(columns) // 2)
            frame = {"facecolor": "white", "edgecolor": charts.ORANGE, "boxstyle": "round,pad=0.5"}
            axes.text(x, y, figures.number(value), ha="center", va="center", bbox=frame if is_base else None)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(columns)), columns)
    axes.set(title=title, ylabel=axes_names[0], xlabel=axes_names[1])
    return Attachment("sensitivity.png", charts.to_png(figure))


def flow_chart(
    lang: Lang, unit: str, labels: Sequence[str], flows: Sequence[Decimal], present: Sequence[Decimal] = ()
) -> Attachment:
    figure = charts.new_figure()
    axes = figure.subplots()
    places = range(len(flows))
    colours = [charts.BLUE if flow >= 0 else charts.RED for flow in flows]
    axes.bar(places, [float(flow) for flow in flows], color=colours, label=lang.pick("现金流", "Cash flow"))
    if present:
        axes.plot(
            places,
            [float(v) for v in present],
            ".-",
            color=charts.ORANGE,
            label=lang.pick("现值", "Present value"),
        )
        axes.legend(loc="upper left", ncols=2)
        axes.margins(y=0.12)
    step = -(-len(flows) // (_MAX_TICKS if max(map(len, labels)) < 8 else 6))
    axes.set_xticks(places[::step], labels[::step])
    axes.yaxis.set_major_formatter(_grouped)
    axes.axhline(0, color=charts.GREY, linewidth=0.8)
    axes.grid(axis="y")
    axes.set(title=lang.pick("现金流", "Cash flows"), ylabel=unit)
    return Attachment("cash_flows.png", charts.to_png(figure))


def market_chart(lang: Lang, fund: Fund) -> Attachment:
    from matplotlib.dates import AutoDateLocator, DateFormatter

    series = [each for each in (fund.prices, fund.dividends) if each]
    figure = charts.new_figure(8, 3.5 + len(series))
    panels = figure.subplots(len(series), sharex=True, squeeze=False, height_ratios=[2.5, 1][: len(series)])[
        :, 0
    ]
    for axes, points in zip(panels, series, strict=True):
        days: list[Any] = sorted(points)
        values = [float(points[day]) for day in days]
        if points is fund.prices:
            axes.plot(days, values, marker="o" if len(days) < 30 else "", markersize=4)
            axes.set_ylabel(lang.pick("收盘价（元）", "Close (yuan)"))
        else:
            axes.vlines(days, 0, values, color=charts.ORANGE, linewidth=5)
            for day, value in zip(days, values, strict=True) if len(days) <= 16 else ():
                axes.annotate(
                    figures.trimmed(value),
                    (day, value),
                    (0, 3),
                    textcoords="offset points",
                    ha="center",
                    size=8,
                )
            axes.set(
                ylabel=lang.pick("每份分红（元）", "Dividend a unit (yuan)"), ylim=(0, max(values) * 1.25)
            )
        axes.grid(axis="y")
    panels[-1].xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=7))  # type: ignore[no-untyped-call]
    panels[-1].xaxis.set_major_formatter(DateFormatter("%Y-%m-%d"))  # type: ignore[no-untyped-call]
    shown = [lang.pick("价格", "prices")] * bool(fund.prices) + [lang.pick("分红", "dividends")] * bool(
        fund.dividends
    )
    panels[0].set_title(
        " ".join(filter(None, [fund.code[:20], fund.name[:30], lang.pick("与", " and ").join(shown)]))
    )
    return Attachment("market.png", charts.to_png(figure))
