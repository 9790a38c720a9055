"""The scenarios and counterparts that a chat can use: the shipped ones, and those that it has added."""

import re

from pydantic import BaseModel

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import trimmed
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents import negotiation as engine
from yuanzhuo.domain_agents.negotiation import Scenario, catalog
from yuanzhuo.domain_agents.negotiation.scenario import Models, Strategy
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Model

MAX_HELD = 30  # of each kind
MAX_CHAT_ROUNDS = 50


class HeldScenario(BaseModel, defer_build=True):
    owner: str
    scenario: Scenario


class Rival(BaseModel, defer_build=True):
    owner: str
    sides: dict[int, Strategy]


SCENARIOS = Shelf("negotiation_scenario", HeldScenario)
RIVALS = Shelf("negotiation_rival", Rival)


def require_model(turn: Turn) -> Model:
    if (model := turn.models.of(AGENT)) is None:
        raise UserError(
            "没有配置模型，只能用规则策略和模板。",
            "No model is set, so there are only the rule policy and templates.",
        )
    return model


def words_of(args: str) -> list[str]:
    """A command's arguments. Commas part them too, except within a number such as 1,000."""
    return re.sub(r"(?<!\d),|,(?!\d{3})|、", " ", normalise(args)).split()[:20]


async def scenarios(turn: Turn) -> dict[str, Scenario]:
    held = await turn.records.all(SCENARIOS)
    return {**engine.shipped(), **{name: record.scenario for name, record in held.items()}}


async def scenario_named(turn: Turn, name: str) -> tuple[Scenario, str]:
    """The scenario, priced from the chat's DCF result if it asks for one, and a line that says so."""
    scenario = (await scenarios(turn)).get(name)
    if scenario is None:
        raise UserError("本群已经没有这个场景了。", "This chat no longer has that scenario.")
    if scenario.valuation is None:
        return scenario, ""
    valuation = await turn.records.get(VALUATION, LATEST)
    if valuation is None or valuation.low <= 0:
        return scenario, turn.t(
            "本群还没有可用的 DCF 估值，价格用的是示例数字。先做一次 DCF，就会改用它的区间。",
            "This chat has no usable DCF result, so the prices are examples. Run one to use its range.",
        )
    span = f"{trimmed(valuation.low, 2)}–{trimmed(valuation.high, 2)} {valuation.unit}".strip()
    return scenario.revalued(valuation.low, valuation.high, valuation.unit), turn.t(
        f"价格取自本群最近一次 DCF 估值：{span}。", f"Prices come from this chat's latest DCF result: {span}."
    )


def introduction(turn: Turn, scenario: Scenario) -> str:
    rules, lang = scenario.rules, turn.lang
    span = f"{scenario.figure(rules.low)}–{scenario.money(rules.high, lang)}"
    terms = turn.t(
        f"报价范围 {span}，最多 {rules.rounds} 轮。双方各有一条保密的底线。",
        f"Offers run {span}, for at most {rules.rounds} rounds. Each side has a private limit.",
    )
    lines = [scenario.name.of(lang), scenario.brief.of(lang), terms]
    for issue in scenario.issues:
        options = [option.of(lang) for option in issue.options]
        options[issue.usual] += turn.t("（常规）", " (usual)")
        lines.append(issue.name.of(lang) + turn.t("：", ": ") + " / ".join(options))
    return "\n".join(filter(None, lines))


async def strategy_names(turn: Turn, scenario: Scenario) -> list[str]:
    return list(dict.fromkeys([*catalog.strategies(scenario), *await turn.records.all(RIVALS)]))


async def strategy_named(turn: Turn, scenario: Scenario, name: str, side: int) -> Strategy:
    if rival := await turn.records.get(RIVALS, name):
        return rival.sides.get(side) or rival.sides[1 - side]
    if name not in catalog.strategies(scenario):
        raise UserError(f"这个场景没有策略 {name}。", f"This scenario has no strategy {name}.")
    return catalog.strategies(scenario)[name]


async def show_list(turn: Turn, _: str = "") -> None:
    known, t = await scenarios(turn), turn.t
    lines = [t("场景：", "Scenarios:"), *(f"{s.id} — {s.name.of(turn.lang)}" for s in known.values())]
    lines += [
        t("对手策略：", "Counterparts: ") + turn.lang.join(await strategy_names(turn, known["acquisition"])),
        t(
            "例如 /negotiate labour 工会 tough。/negotiate template 给你一份可以改的场景文件。",
            "For example: /negotiate labour union tough. /negotiate template gives a scenario file to edit.",
        ),
    ]
    turn.say("\n".join(lines), agent=AGENT)


async def send_template(turn: Turn, args: str) -> None:
    scenario = catalog.called(engine.shipped(), args or "classroom")
    if scenario is None:
        names = turn.lang.join(engine.shipped())
        raise UserError(f"模板只有这些：{names}。", f"The templates are: {names}.")
    text = turn.t(
        "改好后把文件发回来，附言写 /negotiate add。",
        "Edit this, then send it back with the caption /negotiate add.",
    )
    turn.say(text, agent=AGENT, files=[Attachment(f"my_{scenario.id}.yaml", catalog.source(scenario.id))])


async def _check_room(turn: Turn, owners: dict[str, str], name: str) -> None:
    if name not in owners and len(owners) >= MAX_HELD:
        raise UserError(
            f"每个群最多存 {MAX_HELD} 个。先用 /negotiate remove 名称 删掉一个。",
            f"A chat keeps at most {MAX_HELD}. Drop one first: /negotiate remove NAME",
        )
    if owners.get(name, turn.sender.id) != turn.sender.id and not await turn.rights.is_admin():
        raise UserError(
            f"{name} 是别人添加的，只有本人或管理员可以改动。",
            f"Only an admin, or whoever added {name}, can change it.",
        )


async def keep_scenario(turn: Turn, scenario: Scenario) -> None:
    name, note = scenario.id, ""
    if name in engine.shipped():
        raise UserError(
            f"id：{name} 是内置场景，请换一个。", f"id: {name} is a shipped scenario. Choose another."
        )
    if scenario.rules.rounds > MAX_CHAT_ROUNDS:
        raise UserError(
            f"rules.rounds：聊天里最多 {MAX_CHAT_ROUNDS} 轮。",
            f"rules.rounds: at most {MAX_CHAT_ROUNDS} in a chat.",
        )
    await _check_room(
        turn, {key: held.owner for key, held in (await turn.records.all(SCENARIOS)).items()}, name
    )
    unnamed = Models(last_k=scenario.models.last_k)
    if scenario.models != unnamed and not await turn.rights.is_admin():
        scenario = scenario.model_copy(update={"models": unnamed})
        note = turn.t(
            "\n只有管理员能指定模型，models 里的模型名未采用。",
            "\nOnly an admin may name models, so those were left out.",
        )
    turn.records.put(SCENARIOS, name, HeldScenario(owner=turn.sender.id, scenario=scenario))
    title = scenario.name.of(turn.lang)
    text = turn.t(
        f"已为本群添加场景“{title}”。开局：/negotiate {name}",
        f'Added "{title}" for this chat. Start it: /negotiate {name}',
    )
    turn.say(text + note, agent=AGENT)


async def keep_rival(turn: Turn, name: str, sides: dict[int, Strategy], report: str) -> None:
    name = re.sub(r"\W+", "_", normalise(name))[:30]
    known = await scenarios(turn)
    if name in catalog.strategies(known["acquisition"]) or catalog.called(known, name) or name.isdecimal():
        name += "_rival"
    await _check_room(turn, {key: held.owner for key, held in (await turn.records.all(RIVALS)).items()}, name)
    turn.records.put(RIVALS, name, Rival(owner=turn.sender.id, sides=sides))
    command = f"/negotiate acquisition {'buyer' if engine.SELLER in sides else 'seller'} {name}"
    saved = turn.t(
        f"已存为对手“{name}”。和它演练：{command}", f'Saved as "{name}". Rehearse against it: {command}'
    )
    turn.say(f"{report}\n\n{saved}".strip(), agent=AGENT)


async def remove(turn: Turn, args: str) -> None:
    name = normalise(args)[:40]
    scenario = await turn.records.get(SCENARIOS, name)
    held = scenario or await turn.records.get(RIVALS, name)
    if held is None:
        raise UserError(
            "本群没有添加过这个名称。/negotiate list 列出全部。",
            "This chat added nothing by that name. See /negotiate list.",
        )
    await _check_room(turn, {name: held.owner}, name)
    if scenario:
        turn.records.delete(SCENARIOS, name)
    else:
        turn.records.delete(RIVALS, name)
    turn.say(turn.t(f"已删除 {name}。", f"Removed {name}."), agent=AGENT)
