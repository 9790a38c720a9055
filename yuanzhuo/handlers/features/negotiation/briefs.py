"""What only a side's own player may read. Each text is for a pop-up."""

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.negotiation import Kind, Scenario, Trace


def beyond(lang: Lang) -> str:
    return lang.pick("这一步越过了你的底线，没有执行。", "That would pass your limit. ")


def limits(trace: Trace, side: int, lang: Lang) -> str:
    view, state, scenario, t = trace.setup.view(side), trace.state, trace.scenario, lang.pick
    limit = scenario.money(view.limit(state), lang)
    usual = t("（按常规条款）", " on the usual terms") if scenario.issues else ""
    text = t(
        f"你的底线：{'最多给' if side else '至少要'} {limit}{usual}。",
        f"Your limit: at {'most' if side else 'least'} {limit}{usual}.",
    )
    if scenario.issues:
        steps = lang.join(
            f"{issue.name.of(lang)} {scenario.figure(weight / (len(issue.options) - 1))}"
            for issue, weight in zip(scenario.issues, trace.setup.weights[side], strict=True)
        )
        text += t(
            f"条款每往{'前' if side else '后'}一档，对你值：{steps}。",
            f" Each {'earlier' if side else 'later'} option gains you: {steps}.",
        )
    if Kind.EARNOUT in scenario.rules.actions:
        chance = f"{view.profile.belief:.0%}"
        text += t(f"你估计对赌有 {chance} 会兑现，就按这个比例计入。", f" You count an earn-out at {chance}.")
    if state.owner == 1 - side and state.price is not None:
        extra = view.profile.belief * state.earnout + trace.setup.worth(side, trace.standing_terms)
        if extra:
            worth = scenario.figure(state.price + extra)
            text += t(f"桌上的报价折合 {worth}。", f" The offer comes to {worth}.")
    return text


def background(scenario: Scenario, side: int, lang: Lang) -> str:
    secret = scenario.parties[side].secret
    return (
        secret.of(lang)
        if secret
        else lang.pick("你这一方没有保密背景。", "Your side has no private background.")
    )
