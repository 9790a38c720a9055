"""A picture of a story's branches: one row for each, running left to right."""

from collections.abc import Sequence
from typing import NamedTuple

from yuanzhuo.core import charts
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.story.records import Branch, Segment, Story
from yuanzhuo.domain_agents.story.votes import Count, points

_COLUMNS = 14  # past this many steps, stretches without a fork are folded
_LABEL_COLUMNS = 4  # kept free on the right, where each row is named


class Node(NamedTuple):
    number: int
    parent: int  # the nearest earlier segment that is drawn, or 0
    skipped: int  # the segments folded away between the two
    row: int
    column: int
    by_writer: bool
    votes: Count


class Row(NamedTuple):
    label: str
    current: bool
    head: int
    empty: bool  # it has no segment of its own yet, so `head` is on another row


class Plan(NamedTuple):
    title: str
    rows: list[Row]
    nodes: list[Node]
    lang: Lang


def _in_rows(story: Story, segments: Sequence[Segment]) -> list[Branch]:
    """Each branch under the one that it leaves, and the latest fork nearest: then no two lines cross."""
    written_on = {0: 0} | {segment.number: segment.branch for segment in segments}

    def leaving(number: int) -> list[Branch]:
        forks = (branch for branch in story.live_branches if written_on[branch.fork_at] == number)
        return [row for b in sorted(forks, key=lambda b: -b.fork_at) for row in (b, *leaving(b.number))]

    return leaving(0)


def _label(branch: Branch, votes: Count, lang: Lang) -> str:
    people = lang.pick(f"成员 赞 {votes.up} 踩 {votes.down}", f"people {votes.up} up, {votes.down} down")
    parts = [
        lang.pick(f"{branch.length} 段", f"{branch.length} seg."),
        people if votes.up or votes.down else "",
        f"{lang.pick('写手', 'writers')} {points(votes.writers)}" if votes.writers else "",
    ]
    return f"{shorten(branch.title(lang), 18)}\n{' · '.join(filter(None, parts))}"


def plan(story: Story, segments: Sequence[Segment], lang: Lang) -> Plan:
    """`segments` are all of the story's, oldest first."""
    branches = _in_rows(story, segments)
    row_of = {branch.number: row for row, branch in enumerate(branches)}
    depth = {0: 0}
    for segment in segments:
        depth[segment.number] = depth[segment.parent] + 1
    deepest = max(depth.values())
    firsts = {segment.branch: segment.number for segment in reversed(segments)}
    landmarks = {*firsts.values(), *(n for branch in branches for n in (branch.head, branch.fork_at))}
    spare = max(0, _COLUMNS - len({depth[number] for number in landmarks}))
    latest = range(deepest - (spare if deepest > _COLUMNS else deepest), deepest + 1)
    wanted = {depth[s.number] for s in segments if s.number in landmarks or depth[s.number] in latest}
    columns = {d: column for column, d in enumerate(sorted(wanted))}
    shown = [s for s in segments if depth[s.number] in columns]  # wherever there is room
    drawn = {segment.number for segment in shown}
    anchor = {0: 0}  # the nearest drawn segment at or before each one
    for segment in segments:
        anchor[segment.number] = segment.number if segment.number in drawn else anchor[segment.parent]
    nodes = [
        Node(
            s.number,
            anchor[s.parent],
            depth[s.parent] - depth[anchor[s.parent]],
            row_of[s.branch],
            columns[depth[s.number]],
            s.author.writer,
            Count.of([s]),
        )
        for s in shown
    ]
    rows = [
        Row(
            _label(branch, Count.of(s for s in segments if s.branch == branch.number), lang),
            branch.number == story.current,
            branch.head,
            not branch.length,
        )
        for branch in branches
    ]
    return Plan(story.heading(lang), rows, nodes, lang)


def draw(chart: Plan) -> bytes:
    """As PNG. Run it in a child process."""
    pick = chart.lang.pick
    width = max(node.column for node in chart.nodes) + 2 + _LABEL_COLUMNS
    figure = charts.new_figure(max(6.5, 0.66 * width), 1.3 + 0.85 * len(chart.rows))
    axes = figure.subplots()
    place = {node.number: (node.column, node.row) for node in chart.nodes}

    def link(start: tuple[int, int], end: tuple[int, int], style: str) -> None:
        """Straight down and then along, which leaves the space above every segment free."""
        xs, ys = (start[0], start[0], end[0]), (start[1], end[1], end[1])
        axes.plot(xs, ys, linestyle=style, color=charts.GREY, linewidth=1.4, zorder=1)

    for node in chart.nodes:
        x, y = place[node.number]
        if node.parent:
            link(place[node.parent], (x, y), ":" if node.skipped else "-")
        if node.skipped:
            axes.text(x - 0.5, y + 0.3, f"…{node.skipped}…", ha="center", fontsize=8, color=charts.GREY)
        if node.votes.up or node.votes.down:
            net = node.votes.up - node.votes.down
            colour = charts.GREEN if net > 0 else charts.RED if net else charts.GREY
            axes.text(x, y - 0.25, f"{net:+}" if net else "±0", ha="center", fontsize=10, color=colour)
        size = 9 if node.number < 1000 else 7
        axes.text(x, y, str(node.number), ha="center", va="center", color="white", fontsize=size)
    for by_writer, colour, label in (
        (False, charts.ORANGE, pick("成员写的", "by a member")),
        (True, charts.BLUE, pick("写手写的", "by a writer")),
    ):
        if spots := [place[node.number] for node in chart.nodes if node.by_writer == by_writer]:
            axes.scatter([x for x, _ in spots], [y for _, y in spots], s=480, c=colour, label=label, zorder=2)
    for index, row in enumerate(chart.rows):
        end = place[row.head][0] + row.empty
        if row.current:
            axes.axhspan(index - 0.5, index + 0.4, color="#ebf4ff", zorder=0, label=pick("你的分支", "yours"))
        if row.empty:
            link(place[row.head], (end, index), "--")
            axes.scatter(end, index, s=300, facecolors="white", edgecolors=charts.GREY, zorder=2)
        axes.text(end + 0.5, index, row.label, va="center", fontsize=10, in_layout=False)
    axes.set(xlim=(-0.6, width - 0.6), ylim=(len(chart.rows) - 0.5, -0.6))
    axes.set_axis_off()
    axes.set_title(chart.title)
    note = pick("圆点上方是成员的净票数", "above a segment: people's net votes")
    axes.plot([], [], " ", label=note)
    figure.legend(loc="outside lower center", ncols=4, markerscale=0.5, fontsize=9, columnspacing=1)
    return charts.to_png(figure)
