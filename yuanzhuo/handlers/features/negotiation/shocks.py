"""Choosing a shock for a game or a class: by its name, or from a description that is then confirmed."""

from collections.abc import Callable, Mapping
from typing import Any

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import Scenario, Trace, described
from yuanzhuo.domain_agents.negotiation.rules import Shock
from yuanzhuo.domain_agents.negotiation.scenario import Event
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError

# What a teacher may mean by words that could not be read.
_USUAL_EFFECTS = (
    (Text("{0}更急：底线下降", "{0} will take less"), Shock(seller_limit=-0.08, seller_risk=0.15)),
    (Text("{0}更硬：底线上升", "{0} needs more"), Shock(seller_limit=0.08)),
    (Text("{1}更急：底线上升", "{1} will pay more"), Shock(buyer_limit=0.08, buyer_risk=0.15)),
    (Text("{1}更紧：底线下降", "{1} can pay less"), Shock(buyer_limit=-0.08)),
    (Text("双方关系变差", "Relations sour"), Shock(tension=0.15, trust=-0.15)),
)


def named(scenario: Scenario, words: str) -> Event | None:
    events, words = engine.shocks(scenario), normalise(words)
    called = (e for e in events.values() if words in (normalise(e.name.zh), normalise(e.name.en)))
    return events.get(words) or next(called, None)


def pressed(scenario: Scenario, data: Mapping[str, Any]) -> Event | None:
    return Event.model_validate(data["event"]) if "event" in data else named(scenario, data.get("args", ""))


async def ask_which(turn: Turn, trace: Trace, words: str, button: Callable[[str, Event], Button]) -> None:
    """Nothing happens until one of the buttons is pressed."""
    scenario, lang, t = trace.scenario, turn.lang, turn.t
    event, lines = described.shock_by_rule(trace, words[:500]), []
    if words and event is None and (model := turn.models.of(AGENT)):
        try:
            event = await described.shock_by_model(model, scenario, words[:500])
        except ModelError as error:
            lines.append(error.notice.of(lang))
    if event:
        name, effect = event.name.of(lang), engine.explain(scenario, trace.shock(event).steps[-1], lang)
        text = t(f"冲击“{name}”的效果：{effect}。确认后才生效。", f'The shock "{name}" would mean: {effect}.')
        turn.say(text, agent=AGENT, buttons=[button(t("确认注入", "Confirm the shock"), event)])
        return
    buttons = []
    if words:
        lines.append(
            t(
                "没看出这件事的影响有多大。可以写明，如“买方预算减少10万”，或者选一种效果：",
                "I cannot tell what that changes. "
                'State it, as in "the buyer\'s budget falls by 10", or choose:',
            )
        )
        sides = [party.name.of(lang) for party in scenario.parties]
        for label, shock in _USUAL_EFFECTS:
            option = described.event_named(words, shock)
            buttons.append(button(label.of(lang).format(*sides), option))
            lines.append(
                f"{buttons[-1].label} — {engine.explain(scenario, trace.shock(option).steps[-1], lang)}"
            )
    events = engine.shocks(scenario)
    lines.append(t("现成的冲击：", "Ready-made shocks:"))
    lines += [f"{key} — {ready.name.of(lang)}" for key, ready in events.items()]
    buttons += [button(ready.name.of(lang), ready) for ready in events.values()]
    turn.say("\n".join(lines), agent=AGENT, buttons=buttons)
