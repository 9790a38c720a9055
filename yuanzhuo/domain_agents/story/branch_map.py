"""A picture of a story's branches: one row for each, running left to right."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yuanzhuo.core import charts
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.story.records import Segment, Story
from yuanzhuo.domain_agents.story.votes import points

_COLUMNS = 14  # past this many steps, stretches without a fork are folded


class Node(NamedTuple):
    number: int
    parent: int  # the nearest earlier segment that is drawn, or 0
    skipped: int  # the segments folded away between the two
    row: int
    column: int
    by_writer: bool
    tally: int


class Row(NamedTuple):
    label: str
    current: bool
    waits_at: int  # where a branch with no segment of its own forks, else 0


class Plan(NamedTuple):
    title: str
    rows: list[Row]
    nodes: list[Node]
    lang: Lang


def plan(story: Story, segments: Sequence[Segment], lang: Lang) -> Plan:
    """`segments` are all of the story's, oldest first."""
    depth = {0: 0}
    for segment in segments:
        depth[segment.number] = depth[segment.parent] + 1
    deepest = max(depth.values())
    firsts = {segment.branch: segment.number for segment in reversed(segments)}
    landmarks = {*firsts.values(), *(n for branch in story.branches for n in (branch.head, branch.fork_at))}
    spare = max(0, _COLUMNS - len({depth[number] for number in landmarks}))
    latest = range(deepest - (spare if deepest > _COLUMNS else deepest), deepest + 1)
    shown = [s for s in segments if s.number in landmarks or depth[s.number] in latest]
    columns = {d: column for column, d in enumerate(sorted({depth[s.number] for s in shown}))}
    drawn = {segment.number for segment in shown}
    anchor = {0: 0}  # the nearest drawn segment at or before each one
    for segment in segments:
        anchor[segment.number] = segment.number if segment.number in drawn else anchor[segment.parent]
    nodes = [
        Node(
            s.number,
            anchor[s.parent],
            depth[s.parent] - depth[anchor[s.parent]],
            s.branch - 1,
            columns[depth[s.number]],
            s.author.writer,
            s.tally,
        )
        for s in shown
    ]
    rows = [
        Row(
            f"{shorten(branch.title(lang), 16)}\n"
            + lang.pick(f"{branch.length} 段 · 票 ", f"{branch.length} seg. · votes ")
            + points(branch.tally),
            branch.number == story.current,
            0 if branch.length else branch.fork_at,
        )
        for branch in story.branches
    ]
    return Plan(story.heading(lang), rows, nodes, lang)


def draw(chart: Plan) -> bytes:
    """As PNG. Run it in a child process."""
    pick = chart.lang.pick
    width = max(node.column for node in chart.nodes) + 1
    figure = charts.new_figure(min(24, max(6.5, 2.8 + 0.62 * width)), 1.5 + 0.85 * len(chart.rows))
    axes = figure.subplots()
    place = {node.number: (float(node.column), node.row) for node in chart.nodes}

    def link(start: tuple[float, int], end: tuple[float, int], style: str) -> None:
        corners = [start, (start[0] + 0.45, end[1]), end]
        for (x0, y0), (x1, y1) in pairwise(corners):
            axes.plot([x0, x1], [y0, y1], linestyle=style, color=charts.GREY, linewidth=1.4, zorder=1)

    for node in chart.nodes:
        x, y = place[node.number]
        if node.parent:
            link(place[node.parent], (x, y), ":" if node.skipped else "-")
        if node.skipped:
            axes.text(
                (x + place[node.parent][0]) / 2,
                y - 0.2,
                f"…{node.skipped}…",
                ha="center",
                fontsize=8,
                color=charts.GREY,
            )
        if node.tally:
            axes.text(x, y + 0.42, points(node.tally), ha="center", fontsize=8, color=charts.GREEN)
        size = 9 if node.number < 1000 else 7
        axes.text(x, y, str(node.number), ha="center", va="center", color="white", fontsize=size)
    for by_writer, colour, label in (
        (False, charts.ORANGE, pick("成员写的", "by a member")),
        (True, charts.BLUE, pick("写手写的", "by a writer")),
    ):
        if spots := [place[node.number] for node in chart.nodes if node.by_writer == by_writer]:
            axes.scatter([x for x, _ in spots], [y for _, y in spots], s=480, c=colour, label=label, zorder=2)
    for index, row in enumerate(chart.rows):
        if row.current:
            axes.axhspan(
                index - 0.46, index + 0.5, color="#ebf4ff", zorder=0, label=pick("当前分支", "current")
            )
        if row.waits_at:
            end = (place[row.waits_at][0] + 1, index)
            link(place[row.waits_at], end, "--")
            axes.scatter(*end, s=300, facecolors="white", edgecolors=charts.GREY, zorder=2)
    axes.set_yticks(range(len(chart.rows)), [row.label for row in chart.rows])
    axes.set(xlim=(-0.6, max(width, 4) + 0.5), ylim=(len(chart.rows) - 0.4, -0.6), xticks=[])
    axes.tick_params(length=0)
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.set_title(chart.title)
    figure.legend(loc="outside lower center", ncols=3, markerscale=0.5, fontsize=9)
    return charts.to_png(figure)
