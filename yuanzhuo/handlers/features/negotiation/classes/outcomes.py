"""The results of a class: a ranking, a chart and an Excel file. They show both limits."""

from typing import NamedTuple

from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.spreadsheets import PERCENT, Sheet, Styled, Value, workbook
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER, End, Source, Trace
from yuanzhuo.domain_agents.negotiation.attribution import ending, move_name
from yuanzhuo.domain_agents.negotiation.debrief_report import trade_lines
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.pictures import outcome_chart
from yuanzhuo.domain_agents.negotiation.reports import WORDS
from yuanzhuo.domain_agents.negotiation.rubric import rubric
from yuanzhuo.domain_agents.negotiation.trace import Remark
from yuanzhuo.handlers.features.negotiation.classes.exercise import Exercise

_Row = list[Value | Styled]


class Standing(NamedTuple):
    name: str
    against: str
    table: int
    side: int
    trace: Trace
    surplus: float
    marks: dict[str, int]

    @property
    def merit(self) -> tuple[float, int]:
        return self.surplus, sum(self.marks.values())


def _ranked(exercise: Exercise, traces: list[Trace], lang: Lang) -> list[tuple[int, Standing]]:
    """Within each side, since only those on one side had the same limit. Equals share a place."""
    standings = []
    for number, (table, trace) in enumerate(zip(exercise.tables, traces, strict=True), 1):
        for side, player in enumerate(table.players):
            if player:
                other, outcome = table.players[1 - side], trace.outcome
                against = other.name if other else lang.pick("智能体", "agent")
                if table.absent:
                    against = f"{table.absent.name} → {against}"
                surplus = round(outcome.surplus[side], 6) if outcome else 0.0
                marks = rubric(trace, side, is_player=True)
                standings.append(Standing(player.name, against, number, side, trace, surplus, marks))
    ranked = [(1 + sum(o.side == s.side and o.merit > s.merit for o in standings), s) for s in standings]
    return sorted(ranked, key=lambda pair: (pair[1].side, pair[0]))


def _result(trace: Trace, lang: Lang) -> str:
    return ending(trace, lang) if trace.state.end else lang.pick("被叫停，没有谈完", "stopped before its end")


def results(exercise: Exercise, lang: Lang) -> tuple[str, list[Attachment]]:
    """Slow, for the chart: run it in a child process."""
    scenario, t = exercise.setup.scenario, lang.pick
    traces = [exercise.trace(table) for table in exercise.tables]
    ranked, lines = _ranked(exercise, traces, lang), []
    for side in (SELLER, BUYER):
        name = scenario.parties[side].name.of(lang)
        limit = scenario.money(exercise.setup.profiles[side].limit, lang)
        lines += ["", t(f"{name}（开局底线 {limit}）", f"{name} (limit at the start: {limit})")]
        for place, s in (pair for pair in ranked if pair[1].side == side):
            score = f"{s.merit[1]}/{5 * len(s.marks)}"
            gain = t("剩余 ", "surplus ") + scenario.figure(s.surplus)
            if s.trace.state.end is not End.DEAL:
                gain = t("未成交", "no deal") if s.trace.state.end else t("未谈完", "unfinished")
            who = shorten(s.name, 20)
            lines.append(
                t(
                    f"{place}. {who}（{s.table} 号桌）{gain}，评分 {score}",
                    f"{place}. {who} (table {s.table}): {gain}, marked {score}",
                )
            )
    lines += [
        "",
        t(
            "每一方各自排名：先比剩余（比底线多得多少），再比评分。",
            "Each side is ranked by surplus over its limit, and then by marks.",
        ),
    ]
    if absent := [t.absent.name for t in exercise.tables if t.absent and not exercise.seat(t.absent.id)]:
        names = lang.join(absent)
        lines.append(
            t(f"由智能体接替，不参加排名：{names}。", f"Replaced by the agent, so not ranked: {names}.")
        )
    if scenario.issues:
        lines += trade_lines(Trace(exercise.setup), lang)
    if len({trace.state.shifts for trace in traces}) > 1:
        lines.append(
            t(
                "有的桌在冲击之前已经结束，剩余按各桌结束时的底线计算；图里的前沿是谈得最久那一桌的。",
                "Some games ended before a shock, so each surplus counts from that game's own limits. "
                "The chart's frontier is that of the longest game.",
            )
        )
    chart = outcome_chart([(str(n), trace) for n, trace in enumerate(traces, 1)], lang)
    book = workbook([_ranking_sheet(ranked, lang), _moves_sheet(exercise, traces, lang)])
    return "\n".join(lines), [Attachment("class.png", chart), Attachment("class.xlsx", book)]


def _ranking_sheet(ranked: list[tuple[int, Standing]], lang: Lang) -> Sheet:
    header = lang.pick(
        "名次,姓名,角色,桌号,对手,结局,成交价,底线,剩余,占可得总剩余,总分",
        "Place,Name,Side,Table,Against,Outcome,Price,Limit,Surplus,Share of the possible surplus,Marks",
    ).split(",")
    rows: list[_Row] = [[*header, *(WORDS[name].of(lang) for name in ranked[0][1].marks)]]
    for place, s in ranked:
        trace, joint = s.trace, packages(s.trace)[0].joint
        who: _Row = [place, s.name, trace.scenario.parties[s.side].name.of(lang), s.table, s.against]
        price = trace.outcome.price if trace.outcome else None
        share = Styled(s.surplus / joint if joint > 0 else None, PERCENT)
        limit = round(trace.setup.view(s.side).limit(trace.state), 6)
        rows.append(
            [*who, _result(trace, lang), price, limit, s.surplus, share, s.merit[1], *s.marks.values()]
        )
    return Sheet(lang.pick("排名", "Ranking"), rows)


def _moves_sheet(exercise: Exercise, traces: list[Trace], lang: Lang) -> Sheet:
    rows: list[_Row] = [
        [*lang.pick("桌号,步,谁,动作,价格,原话", "Table,Move,Who,Action,Price,Words").split(",")]
    ]
    for number, (table, trace) in enumerate(zip(exercise.tables, traces, strict=True), 1):
        agent = lang.pick("智能体", "agent")
        names = [who.name if (who := player or table.absent) else agent for player in table.players]
        for step in trace.steps:
            move = step.move
            rows += _talk_rows(number, names, move.talk)
            what = move.shock.name.of(lang) if move.shock else move_name(trace.scenario, move, lang)
            if step.actor is None:
                mover = lang.pick("冲击", "Shock")
            else:
                mover = names[step.actor] if move.source is Source.PERSON else agent
            rows.append([number, step.after.step, mover, what, move.price, move.said])
        rows += _talk_rows(number, names, tuple(table.talk))
    return Sheet(lang.pick("过程", "Moves"), rows)


def _talk_rows(number: int, names: list[str], talk: tuple[Remark, ...]) -> list[_Row]:
    return [[number, None, names[remark.side], None, None, remark.text] for remark in talk]
