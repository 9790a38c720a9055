"""Debriefs, simulations and fits as text, for the chat and the terminal alike."""

from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.negotiation.attribution import END_NAMES, action_name, ending
from yuanzhuo.domain_agents.negotiation.debriefing import RERUNS, Debrief, SideReport, TurningPoint
from yuanzhuo.domain_agents.negotiation.fitting import Fit
from yuanzhuo.domain_agents.negotiation.montecarlo import Comparison, Tally, wilson
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import End
from yuanzhuo.domain_agents.negotiation.trace import Trace

SIDE_NAMES = (Text("卖方", "Seller"), Text("买方", "Buyer"))
_WORDS = {
    "result": Text("结果", "result"),
    "opening": Text("开价", "opening"),
    "reciprocity": Text("让步对等", "reciprocity"),
    "relationship": Text("关系", "relationship"),
    "creativity": Text("创造价值", "creativity"),
    "aggression": Text("施压倾向", "aggression"),
    "stubbornness": Text("固执程度", "stubbornness"),
}


def style(b: float, lang: Lang) -> str:
    if b < 0.8:
        return lang.pick("先硬后软", "holds out, gives late")
    return lang.pick("匀速让步", "gives steadily") if b <= 1.25 else lang.pick("先让后守", "gives early")


def debrief_text(trace: Trace, report: Debrief, lang: Lang) -> str:
    scenario, t = trace.scenario, lang.pick
    lines = [t("复盘 · ", "Debrief · ") + scenario.name.of(lang), ending(scenario, trace.state, lang)]
    if report.nash is None or report.rubinstein is None:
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
    for party, side in zip(scenario.parties, report.sides, strict=True):
        lines += ["", *_side_lines(scenario, party.name.of(lang), side, lang)]
    return "\n".join([*lines, "", _turning_text(scenario, report.turning_point, lang)])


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
    marks = lang.join([f"{_WORDS[key].of(lang)} {mark}" for key, mark in side.rubric.items()])
    score = f"{sum(side.rubric.values())}/{5 * len(side.rubric)}"
    return [
        t(f"{name}：底线 {limit}，剩余 {surplus}", f"{name}: limit {limit}, surplus {surplus}"),
        t("让步：", "Concessions: ") + moves,
        t(f"评分 {score}：{marks}", f"Rubric {score}: {marks}"),
    ]


def _turning_text(scenario: Scenario, point: TurningPoint | None, lang: Lang) -> str:
    if point is None:
        return lang.pick(
            "转折点：逐步换招重跑，没有哪一步能明显改善结果。",
            "Turning point: none. Re-running each step with other moves found nothing clearly better.",
        )
    who = scenario.parties[point.side].name.of(lang)
    played, better = action_name(scenario, point.played, lang), action_name(scenario, point.better, lang)
    surplus = f"{scenario.figure(point.as_played.surplus)}→{scenario.money(point.otherwise.surplus, lang)}"
    rate = f"{percent(point.as_played.deal_rate, 0)}→{percent(point.otherwise.deal_rate, 0)}"
    return lang.pick(
        f"转折点：第 {point.step} 步，{who}选了“{played}”。若改为“{better}”，"
        f"其期望剩余 {surplus}，成交率 {rate}"
        f"（此后由规则策略各重跑 {RERUNS} 次）。",
        f'Turning point: move {point.step}, where {who} chose "{played}". With "{better}" its '
        f"expected surplus goes {surplus} and the deal rate {rate} "
        f"({RERUNS} re-runs of each by the rule policy).",
    )


def simulation_text(tally: Tally, lang: Lang) -> str:
    name, runs = tally.scenario.name.of(lang), f"{tally.runs:,}"
    title = lang.pick(
        f"{name} · 模拟 {runs} 次 · 种子 {tally.seed}", f"{name} · {runs} runs · seed {tally.seed}"
    )
    return "\n".join([title, *_tally_lines(tally, lang)])


def _tally_lines(tally: Tally, lang: Lang) -> list[str]:
    scenario, t, runs = tally.scenario, lang.pick, tally.runs
    rate, low, high = (percent(share, 1) for share in (tally.deals / runs, *wilson(tally.deals, runs)))
    steps = f"{tally.moves / runs:.1f}"
    lines = [
        t(
            f"成交率 {rate}（95% 区间 {low}–{high}），平均 {steps} 步",
            f"Deal rate {rate} (95% interval {low}–{high}), {steps} moves on average",
        )
    ]
    if tally.deals:
        prices = " / ".join(scenario.figure(tally.quantile(share) or 0.0) for share in (0.1, 0.5, 0.9))
        note = t("（对赌按折算价计）", " (earn-outs at face value)") if tally.earnouts else ""
        lines.append(
            t("成交价", "Price") + f" P10 / P50 / P90{t('：', ': ')}{prices} {scenario.unit.of(lang)}{note}"
        )
    causes = sorted(((n, end) for end, n in tally.ends.items() if n and end is not End.DEAL), reverse=True)
    listed = lang.join([f"{END_NAMES[end].of(lang)} {percent(n / runs, 2)}" for n, end in causes])
    lines.append(t("破裂原因：", "Breakdowns: ") + (listed or t("无", "none")))
    utilities = [
        f"{party.name.of(lang)} {scenario.money(total / runs, lang)}"
        for party, total in zip(scenario.parties, tally.surplus, strict=True)
    ]
    lines.append(
        t("期望效用（剩余，破裂计 0）：", "Expected utility (surplus; 0 without a deal): ")
        + lang.join(utilities)
    )
    if tally.fallbacks:
        count = f"{tally.fallbacks:,}"
        lines.append(
            t(
                f"其中 {count} 步模型没有给出合法动作，由规则策略代走。",
                f"The rule policy stood in for the model in {count} moves.",
            )
        )
    return lines


def comparison_text(comparison: Comparison, lang: Lang) -> str:
    t, (first, second) = lang.pick, comparison.names
    scenario, seed = comparison.tallies[0].scenario, comparison.tallies[0].seed
    who, runs = scenario.parties[comparison.side].name.of(lang), f"{comparison.runs:,}"
    lines = [
        scenario.name.of(lang)
        + t(
            f" · {who}的两种策略 · 同一组种子各 {runs} 次 · 种子 {seed}",
            f" · two strategies for {who} · {runs} runs each on the same seeds · seed {seed}",
        )
    ]
    for name, tally in zip(comparison.names, comparison.tallies, strict=True):
        lines += ["", f"[{name}]", *_tally_lines(tally, lang)]
    gap, interval = comparison.utility.mean, comparison.utility.summary()["interval"]
    verdict = t("看不出差别", "no clear difference")
    if interval and interval[0] * interval[1] > 0:
        verdict = t("{} 更好", "{} does better").format(second if gap > 0 else first)
    spread = (
        t("（95% 区间 {} 至 {}）", " (95% interval {} to {})").format(*map(scenario.figure, interval))
        if interval
        else ""
    )
    amount = scenario.money(gap, lang)
    closing = t(
        f"{who}的期望效用，{second} 减 {first}：{amount}{spread}，{verdict}。",
        f"{who}'s expected utility, {second} less {first}: {amount}{spread}; {verdict}.",
    )
    return "\n".join([*lines, "", closing])


def fit_text(side: int, fit: Fit, lang: Lang) -> str:
    t, who, b = lang.pick, SIDE_NAMES[side].of(lang), trimmed(fit.concession, 3)
    lines = [
        t(
            f"{who}（{fit.negotiations} 场，{fit.offers} 个报价）",
            f"{who} ({fit.negotiations} negotiation(s), {fit.offers} offers)",
        ),
        t(
            f"让步参数 b = {b}，{style(fit.concession, lang)}",
            f"Concession b = {b}: {style(fit.concession, lang)}",
        )
        + t("；", "; ")
        + f"R² = {fit.r_squared:.3f}",
    ]
    if fit.concession_range:
        lines.append(
            t("单场的 b 多在 {} 到 {} 之间", "In single negotiations b is mostly {} to {}").format(
                *fit.concession_range
            )
        )
    prices = [t("开价 ", "Opens at ") + trimmed(fit.opening, 2)]
    if fit.limit is not None:
        prices.append(
            t("到期限时约让到 ", "reaches about ") + trimmed(fit.limit, 2) + t("", " by the deadline")
        )
    lines.append(t("，", ", ").join(prices))
    if fit.traits:
        lines.append(
            lang.join([f"{_WORDS[name].of(lang)} {value:.2f}" for name, value in fit.traits.items()])
        )
    if fit.r_squared < 0.9 or fit.offers < 5:
        lines.append(
            t(
                "报价太少或不够规律，这个估计只能作参考。",
                "The offers are few or irregular, so this is only a rough guide.",
            )
        )
    lines += [f"⚠ {note.of(lang)}" for note in fit.notes]
    return "\n".join(lines)
