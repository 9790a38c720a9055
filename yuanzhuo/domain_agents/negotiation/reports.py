"""Simulations and fits as text, for the chat and the terminal alike."""

from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.negotiation.attribution import END_NAMES
from yuanzhuo.domain_agents.negotiation.fitting import Fit
from yuanzhuo.domain_agents.negotiation.montecarlo import Comparison, Tally, wilson
from yuanzhuo.domain_agents.negotiation.state import End

SIDE_NAMES = (Text("卖方", "Seller"), Text("买方", "Buyer"))
WORDS = {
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
    if fit.found:
        offers = " → ".join(trimmed(price) for price in fit.found[:60]) + " …" * (len(fit.found) > 60)
        lines.insert(
            1, t("对话里找到的报价，请核对：", "Offers found in the dialogue; please check them: ") + offers
        )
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
        lines.append(lang.join([f"{WORDS[name].of(lang)} {value:.2f}" for name, value in fit.traits.items()]))
    if fit.r_squared < 0.9 or fit.offers < 5:
        lines.append(
            t(
                "报价太少或不够规律，这个估计只能作参考。",
                "The offers are few or irregular, so this is only a rough guide.",
            )
        )
    lines += [f"⚠ {note.of(lang)}" for note in fit.notes]
    return "\n".join(lines)
