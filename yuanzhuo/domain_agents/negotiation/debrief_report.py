"""A debrief as text."""

from collections.abc import Collection

from yuanzhuo.core.figures import percent
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.negotiation.attribution import action_name, ending, move_name
from yuanzhuo.domain_agents.negotiation.debriefing import Debrief, SideReport, TurningPoint, players, reruns
from yuanzhuo.domain_agents.negotiation.frontier import packages
from yuanzhuo.domain_agents.negotiation.reports import WORDS, style
from yuanzhuo.domain_agents.negotiation.rubric import handed_over
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER
from yuanzhuo.domain_agents.negotiation.trace import Trace


def debrief_text(
    trace: Trace, report: Debrief, lang: Lang, learners: Collection[int] = (SELLER, BUYER)
) -> str:
    scenario, t = trace.scenario, lang.pick
    lines = [t("复盘 · ", "Debrief · ") + scenario.name.of(lang), ending(trace, lang)]
    if scenario.issues:
        lines += trade_lines(trace, lang) + _distance_from_the_frontier(trace, report, lang)
    elif report.nash is None or report.rubinstein is None:
        lines.append(
            t(
                "双方底线没有交集：单靠价格谈不成，也就没有纳什解。",
                "The limits did not overlap, so no price alone suited both, and there is no Nash price.",
            )
        )
    else:
        nash, rubinstein = scenario.money(report.nash, lang), scenario.money(report.rubinstein, lang)
        lines.append(
            t(f"纳什解 {nash}；鲁宾斯坦解 {rubinstein}。", f"Nash solution {nash}; Rubinstein {rubinstein}.")
        )
        if report.from_nash is None:
            lost = scenario.money(report.sides[1].limit - report.sides[0].limit, lang)
            lines.append(
                t(f"本可成交，双方共错失 {lost}。", f"A deal was possible: {lost} was left on the table.")
            )
        else:
            gap, above = scenario.money(abs(report.from_nash), lang), report.from_nash >= 0
            note = (
                t("（对赌按折算价计）", ", with the earn-out at face value") if report.outcome.earnout else ""
            )
            lines.append(
                t(
                    f"成交价比纳什解{'高' if above else '低'} {gap}{note}。",
                    f"The deal is {gap} {'above' if above else 'below'} the Nash price{note}.",
                )
            )
    played = players(trace, learners)
    for n, (party, side) in enumerate(zip(scenario.parties, report.sides, strict=True)):
        lines += ["", *_side_lines(scenario, party.name.of(lang), side, lang)]
        if n in played or not played:
            lines.append(_marks(side, lang))
        if n in played and handed_over(trace, n):
            lines.append(
                t(
                    "只评你自己走的步。这一局是智能体替你谈完的，所以结果不得分。",
                    "Only your own moves are marked. An agent finished for you, so the result scores 0.",
                )
            )
    return "\n".join([*lines, "", _turning_text(trace, report.turning_point, lang)])


def trade_lines(trace: Trace, lang: Lang) -> list[str]:
    """What each issue was worth to each side, and the best terms."""
    scenario, best = trace.scenario, packages(trace)[0]
    lines = [lang.pick("各议题对双方值多少：", "What each issue was worth to each side:")]
    for issue, *weights in zip(scenario.issues, *trace.setup.weights, strict=True):
        sides = zip(scenario.parties, weights, strict=True)
        worth = lang.join(f"{party.name.of(lang)} {scenario.figure(weight)}" for party, weight in sides)
        lines.append(issue.name.of(lang) + lang.pick("：", ": ") + worth)
    terms, joint = scenario.terms_text(best.terms, lang), scenario.money(best.joint, lang)
    if best.joint < 0:
        return [*lines, lang.pick("没有哪组条款能让双方都接受。", "No terms would have suited both sides.")]
    return [
        *lines,
        lang.pick(
            f"帕累托前沿上的条款：{terms}，双方共可得 {joint}。",
            f"The terms on the Pareto frontier are {terms}, which give the two sides {joint} in all.",
        ),
    ]


def _distance_from_the_frontier(trace: Trace, report: Debrief, lang: Lang) -> list[str]:
    if report.nash is None:
        return []
    lost = packages(trace)[0].joint - sum(report.outcome.surplus)
    if lost < 1e-6:
        return [lang.pick("这份协议就在前沿上。", "The deal is on the frontier.")]
    amount = trace.scenario.money(lost, lang)
    return [lang.pick(f"双方共错失 {amount}。", f"{amount} was left on the table.")]


def _marks(side: SideReport, lang: Lang) -> str:
    marks = lang.join([f"{WORDS[key].of(lang)} {mark}" for key, mark in side.rubric.items()])
    score = f"{sum(side.rubric.values())}/{5 * len(side.rubric)}"
    return lang.pick(f"评分 {score}：{marks}", f"Rubric {score}: {marks}")


def _side_lines(scenario: Scenario, name: str, side: SideReport, lang: Lang) -> list[str]:
    t, figure, pattern = lang.pick, scenario.figure, side.pattern
    limit, surplus = scenario.money(side.limit, lang), scenario.money(side.surplus, lang)
    moves = t("没有报过价", "made no offer")
    if pattern.opening is not None:
        opening, total, largest = figure(pattern.opening), figure(pattern.total), figure(pattern.largest)
        moves = t(f"开价 {opening}，没有让步", f"opened at {opening} and never conceded")
        if pattern.concessions:
            moves = t(
                f"开价 {opening}，让了 {pattern.concessions} 次共 {total}，最大一步 {largest}",
                f"opened at {opening}, gave {total} in {pattern.concessions} move(s), the largest {largest}",
            )
    if pattern.b is not None:
        moves += t("；", "; ") + style(pattern.b, lang) + t(f"（b≈{pattern.b:.2f}）", f" (b≈{pattern.b:.2f})")
    return [
        t(f"{name}：底线 {limit}，剩余 {surplus}", f"{name}: limit {limit}, surplus {surplus}"),
        t("让步：", "Concessions: ") + moves,
    ]


def _turning_text(trace: Trace, point: TurningPoint | None, lang: Lang) -> str:
    scenario, (_, runs) = trace.scenario, reruns(trace)
    if point is None:
        return lang.pick(
            "转折点：逐步换招重跑，没有哪一步能明显改善结果。",
            "Turning point: none. Re-running each step with other moves found nothing clearly better.",
        )
    who = scenario.parties[point.side].name.of(lang)
    move = next(step.move for step in trace.steps if step.after.step == point.step)
    played, better = move_name(scenario, move, lang), action_name(scenario, point.better, lang)
    surplus = f"{scenario.figure(point.as_played.surplus)}→{scenario.money(point.otherwise.surplus, lang)}"
    rate = f"{percent(point.as_played.deal_rate, 0)}→{percent(point.otherwise.deal_rate, 0)}"
    trading = ("，它也会交换条款", ", which also trades terms") if scenario.issues else ("", "")
    return lang.pick(
        f"转折点：第 {point.step} 步，{who}选了“{played}”。若改为“{better}”，"
        f"其期望剩余 {surplus}，成交率 {rate}"
        f"（此后由规则策略各重跑 {runs} 次{trading[0]}）。",
        f'Turning point: move {point.step}, where {who} chose "{played}". With "{better}" its '
        f"expected surplus goes {surplus} and the deal rate {rate} "
        f"({runs} re-runs of each by the rule policy{trading[1]}).",
    )
