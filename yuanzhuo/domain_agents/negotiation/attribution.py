"""What a step changed: the delta, and its wording from templates. All of it is public."""

from typing import NamedTuple

from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import OFFER, SIDES, SIGN, Action, End, Kind, State
from yuanzhuo.domain_agents.negotiation.trace import Move, Step, Terms, Trace

ACTION_NAMES = {
    Kind.OFFER: Text("报价", "Offer"),
    Kind.ACCEPT: Text("接受", "Accept"),
    Kind.REJECT: Text("拒绝", "Reject"),
    Kind.EARNOUT: Text("对赌", "Earn-out"),
    Kind.THREATEN: Text("施压", "Threaten"),
}
END_NAMES = {
    End.DEAL: Text("成交", "deal"),
    End.WALKOUT: Text("拒绝后离席", "a walkout after a rejection"),
    End.TENSION: Text("紧张度过高", "too much tension"),
    End.TRUST: Text("信任耗尽", "trust ran out"),
    End.RISK: Text("风险过高", "too much risk"),
    End.DEADLINE: Text("轮次用完", "time ran out"),
}
_MOODS = {
    "tension": Text("紧张度", "tension"),
    "trust": Text("信任", "trust"),
    "prob": Text("成交指数", "deal index"),
}


class Change(NamedTuple):
    dimension: str
    before: float | None
    after: float | None


def _dimensions(state: State) -> dict[str, float | None]:
    pairs = {"price": state.prices, "earnout": state.earnouts, "shift": state.shifts, "risk": state.risks}
    sided = {f"{side}_{name}": pair[n] for name, pair in pairs.items() for n, side in enumerate(SIDES)}
    return sided | {name: getattr(state, name) for name in (*_MOODS, "rounds")}


def delta(before: State, after: State) -> tuple[Change, ...]:
    old, new = _dimensions(before), _dimensions(after)
    return tuple(Change(name, old[name], new[name]) for name in old if old[name] != new[name])


def explain(scenario: Scenario, step: Step, lang: Lang) -> str:
    """The delta in one line."""
    parts = [text for change in delta(step.before, step.after) if (text := _worded(scenario, change, lang))]
    if step.before.owner is not None and step.after.owner is None:
        parts.insert(0, lang.pick("桌上的报价作废", "the standing offer lapses"))
    return lang.pick("；", "; ").join(parts) or lang.pick("局面没有变化", "nothing changes")


def _worded(scenario: Scenario, change: Change, lang: Lang) -> str:
    name, before, after = change
    if after is None:
        return ""
    if name == "rounds":
        return lang.pick(f"期限 {before}→{after} 轮", f"deadline {before}→{after} rounds")
    if name in _MOODS:
        return _level(_MOODS[name].of(lang), before, after)
    side, _, what = name.partition("_")
    index = SIDES.index(side)
    who = scenario.parties[index].name.of(lang)
    if what == "risk":
        return _level(lang.pick(f"{who}的风险感", f"{who}'s risk"), before, after)
    if what == "shift":
        moved = after - (before or 0.0)
        amount = ("+" if moved > 0 else "") + scenario.money(moved, lang)
        return lang.pick(f"{who}的底线 {amount}", f"{who}'s limit {amount}")
    if what == "earnout" and not after:
        return ""
    label = lang.pick("价格", "price") if what == "price" else lang.pick("对赌", "earn-out")
    if before is None:
        return lang.pick(f"开价 {scenario.figure(after)}", f"opens at {scenario.figure(after)}")
    return f"{label} {scenario.figure(before)}→{scenario.figure(after)}"


def _level(label: str, before: float | None, after: float) -> str:
    old, new = f"{before:.2f}", f"{after:.2f}"
    return "" if old == new else f"{label} {old}→{new}"


def conceded(step: Step) -> float | None:
    """What an OFFER gave up (negative if it took some back); None for a first offer or another move."""
    side = step.before.actor
    last = step.before.prices[side]
    if step.move.kind is not OFFER or last is None or step.move.price is None:
        return None
    return SIGN[side] * (last - step.move.price)


def terms(scenario: Scenario, price: float, earnout: float, lang: Lang, options: Terms = ()) -> str:
    now, later = scenario.money(price, lang), scenario.money(earnout, lang)
    money = lang.pick(f"{now}，另加对赌 {later}", f"{now} plus an earn-out of {later}") if earnout else now
    return _with_options(scenario, money, options, lang)


def _with_options(scenario: Scenario, text: str, options: Terms, lang: Lang) -> str:
    return text + lang.pick("，", ", ") + scenario.terms_text(options, lang) if options else text


def standing_offer(trace: Trace, lang: Lang) -> str:
    state = trace.state
    if state.price is None:
        return ""
    return terms(trace.scenario, state.price, state.earnout, lang, trace.standing_terms)


def move_name(scenario: Scenario, move: Move, lang: Lang) -> str:
    if move.leaves:
        return lang.pick("离席", "Walk out")
    options = move.terms if move.kind is OFFER else ()
    return _with_options(scenario, action_name(scenario, move.action, lang), options, lang)


def action_name(scenario: Scenario, action: Action, lang: Lang) -> str:
    name = ACTION_NAMES[action.kind].of(lang)
    return name if action.price is None else f"{name} {scenario.figure(action.price)}"


def ending(trace: Trace, lang: Lang) -> str:
    """How the run ended, or where it stands."""
    state = trace.state
    if state.end is None:
        return lang.pick(f"进行中，已走 {state.step} 步", f"open, after {state.step} moves")
    if state.end is End.DEAL and state.price is not None:
        agreed = standing_offer(trace, lang)
        return lang.pick(f"第 {state.step} 步成交：{agreed}", f"Deal at move {state.step}: {agreed}")
    cause, last = END_NAMES[state.end].of(lang), trace.steps[-1]
    if last.move.leaves:
        who = trace.scenario.parties[last.before.actor].name.of(lang)
        cause = lang.pick(f"{who}离席", f"{who} walked out")
    return lang.pick(f"第 {state.step} 步破裂：{cause}", f"Breakdown at move {state.step}: {cause}")
