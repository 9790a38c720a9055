"""Charts of a run and of a simulation, as PNG bytes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from yuanzhuo.core.charts import BLUE, GREEN, GREY, ORANGE, PALETTE, RED, new_figure, to_png
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.negotiation.debriefing import Debrief
from yuanzhuo.domain_agents.negotiation.frontier import packages, pareto_frontier, reach
from yuanzhuo.domain_agents.negotiation.montecarlo import Tally
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import BUYER, EARNOUT, OFFER, SELLER, End
from yuanzhuo.domain_agents.negotiation.trace import Trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = (BLUE, ORANGE)


def _price_label(scenario: Scenario, lang: Lang) -> str:
    unit = scenario.unit.of(lang)
    return lang.pick("价格", "Price") + (f" ({unit})" if unit else "")


def trace_chart(traces: Sequence[tuple[str, Trace]], lang: Lang, report: Debrief | None = None) -> bytes:
    """Offers and tension of one named trace, or two. Limits are drawn only with a debrief."""
    scenario, t = traces[0][1].scenario, lang.pick
    figure = new_figure(8, 5.6)
    offers, mood = figure.subplots(2, 1, sharex=True, height_ratios=(3, 1))
    for (name, trace), dashes in zip(traces, ("-", "--"), strict=False):
        _draw_offers(offers, trace, name, dashes, lang)
        states = [trace.branch(0).state, *(step.after for step in trace.steps)]
        mood.plot([s.step for s in states], [s.tension for s in states], dashes, color=RED)
        for step in trace.steps:
            if event := step.move.shock:
                offers.axvline(step.after.step + 0.5, color=GREY, ls="-.", lw=1, label=event.name.of(lang))
    if report:
        limit = t("底线", "'s limit") + (t("（常规条款）", " (usual terms)") if scenario.issues else "")
        for party, side, colour in zip(scenario.parties, report.sides, _COLOURS, strict=True):
            offers.axhline(side.limit, color=colour, ls=":", label=party.name.of(lang) + limit)
        if report.nash is not None and not scenario.issues:
            offers.axhline(report.nash, color=GREEN, ls=":", label=t("纳什解", "Nash"))
        if point := report.turning_point:
            offers.axvline(point.step, color=RED, alpha=0.25, lw=6, label=t("转折点", "Turning point"))
    deferred = any(step.after.earnout for _, trace in traces for step in trace.steps)
    note = t("（对赌按折算价计）", " (earn-outs at face value)") if deferred else ""
    offers.set(title=scenario.name.of(lang) + note, ylabel=_price_label(scenario, lang))
    offers.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
    mood.set(xlabel=t("步", "Move"), ylabel=t("紧张度", "Tension"), ylim=(0, 1.03))
    mood.locator_params(axis="x", integer=True)
    for axes in (offers, mood):
        axes.grid(axis="y")
    return to_png(figure)


def _draw_offers(axes: "Axes", trace: Trace, name: str, dashes: str, lang: Lang) -> None:
    rules, end = trace.scenario.rules, trace.state
    for side, party in enumerate(trace.scenario.parties):
        states = [s.after for s in trace.steps if s.actor == side and s.move.kind in (OFFER, EARNOUT)]
        prices = [rules.face(state.price or 0.0, state.earnout) for state in states]
        label = f"{name} {party.name.of(lang)}".strip()
        axes.plot(
            [s.step for s in states], prices, dashes, marker="o", ms=4, color=_COLOURS[side], label=label
        )
    if end.end is End.DEAL and end.price is not None:
        label = f"{name} {lang.pick('成交', 'Deal')}".strip()
        marker = "*" if dashes == "-" else "P"
        axes.plot(end.step, rules.face(end.price, end.earnout), marker, ms=13, color=GREEN, label=label)


def outcome_chart(traces: Sequence[tuple[str, Trace]], lang: Lang) -> bytes:
    """Each side's surplus in these games, which share a setup, against the Pareto frontier."""
    longest = max((trace for _, trace in traces), key=lambda trace: len(trace.steps))
    scenario, t = longest.scenario, lang.pick
    figure = new_figure(7.5, 5.6)
    axes = figure.subplots()
    label = t("其他条款组合", "Other terms")
    for package in packages(longest)[1:]:
        if ends := reach(longest, package):
            axes.plot(*zip(*ends, strict=True), color=GREY, lw=0.6, alpha=0.4, label=label)
            label = ""
    if frontier := pareto_frontier(longest):
        axes.plot(*zip(*frontier, strict=True), color=GREEN, lw=2, label=t("帕累托前沿", "Pareto frontier"))
    if len(traces) == 1:
        for side, party in enumerate(scenario.parties):
            steps = [s for s in longest.steps if s.actor == side and s.move.kind in (OFFER, EARNOUT)]
            seller, buyer = ([longest.gain(n, step) for step in steps] for n in (SELLER, BUYER))
            name = party.name.of(lang) + t("的报价", "'s offers")
            axes.plot(seller, buyer, marker="o", ms=4, lw=1, color=_COLOURS[side], label=name)
    deals: dict[tuple[float, float], list[str]] = {}
    for name, trace in traces:
        if (outcome := trace.outcome) and outcome.end is End.DEAL:
            deals.setdefault(outcome.surplus, []).append(name)
    if deals:
        axes.plot(*zip(*deals, strict=True), "*", ms=12, color=RED, label=t("成交", "Deal"))
    for n, (point, names) in enumerate(sorted(deals.items())):
        stagger = n % 4 if len(deals) > 6 else 0  # many deals crowd along one line
        offset = (8 + 22 * stagger, 4 + 10 * stagger)
        line = {"arrowstyle": "-", "color": GREY, "lw": 0.4} if len(traces) > 1 else None
        text = shorten(",".join(names), 16)
        axes.annotate(text, point, offset, textcoords="offset points", fontsize=8, arrowprops=line)
    if failed := len(traces) - sum(map(len, deals.values())):
        axes.plot(0, 0, "X", ms=10, color=GREY, label=t(f"未成交（{failed}）", f"No deal ({failed})"))
    unit = f" ({scenario.unit.of(lang)})" if scenario.unit.of(lang) else ""
    across, up = (party.name.of(lang) + t("的剩余", "'s surplus") + unit for party in scenario.parties)
    axes.set(title=scenario.name.of(lang), xlabel=across, ylabel=up)
    axes.margins(0.12)
    axes.grid()
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
    return to_png(figure)


def price_chart(tallies: Sequence[tuple[str, Tally]], lang: Lang) -> bytes:
    """The distribution of deal prices, for one named tally or two."""
    scenario = tallies[0][1].scenario
    figure = new_figure()
    axes = figure.subplots()
    # Each bar spans a whole number of price steps; otherwise bars would differ by how many they catch.
    steps = [step for _, tally in tallies for step in tally.prices] or [0]
    width, grid = (max(steps) - min(steps)) // 40 + 1, 10.0**scenario.rules.decimals
    edges = [(step - 0.5) / grid for step in range(min(steps), max(steps) + width + 1, width)]
    for (name, tally), colour in zip(tallies, PALETTE, strict=False):
        if histogram := tally.histogram():
            prices, shares = [price for price, _ in histogram], [100 * n / tally.runs for _, n in histogram]
            axes.hist(prices, edges, weights=shares, color=colour, alpha=0.6, label=name)
            axes.axvline(tally.quantile(0.5) or 0.0, color=colour, ls="--", label=f"{name} P50".strip())
    title = scenario.name.of(lang) + lang.pick("：成交价分布", ": deal prices")
    axes.set(title=title, xlabel=_price_label(scenario, lang), ylabel=lang.pick("占全部模拟 (%)", "Runs (%)"))
    axes.grid(axis="y")
    if any(tally.deals for _, tally in tallies):
        axes.legend()
    return to_png(figure)
