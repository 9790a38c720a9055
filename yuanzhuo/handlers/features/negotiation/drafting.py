"""Adding a scenario or fitting a counterpart, from a file, from pasted text, or from a description."""

import re
import secrets
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from yuanzhuo.core import offload
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.domain_agents.negotiation import Scenario, catalog, described
from yuanzhuo.domain_agents.negotiation.history_files import fit_files
from yuanzhuo.domain_agents.negotiation.reports import fit_text
from yuanzhuo.handlers.features.negotiation import scenarios
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.plaintext import decode
from yuanzhuo.llm import ModelError

_LONGEST_DESCRIPTION = 2000


def is_yaml(text: str) -> bool:
    return bool(re.search(r"(?:^|[{,`])\s*\"?(?:id|rules)\"? ?:", text, re.MULTILINE))


def _pasted(turn: Turn, text: str) -> str:
    """What follows the command, or else the member's message that it replies to."""
    quote = turn.incoming.quote
    text = text or (quote.text if quote and not quote.from_panel else "")
    return re.sub(r"```[a-z]*", "", text).replace("\xa0", " ").strip()


async def add(turn: Turn, args: str) -> None:
    """A scenario, a profile, or past offers to fit: the content shows which."""
    file = await turn.files.attached()
    if file is None:
        await _add_from_text(turn, _pasted(turn, args))
    elif _holds_offers(file):
        await fit(turn, args)
    elif len(file.data) < 1000 and not re.search(r"\b(?:id|name|rules|seller|buyer)\b", decode(file.data)):
        strategy = await offload.in_process(catalog.read_strategy, file.name, file.data)
        await scenarios.keep_rival(
            turn, args or PurePath(file.name).stem, dict.fromkeys((0, 1), strategy), ""
        )
    else:
        await scenarios.keep_scenario(
            turn, await offload.in_process(catalog.read_scenario, file.name, file.data)
        )


def _holds_offers(file: Attachment) -> bool:
    suffix = PurePath(file.name).suffix.lower()
    if suffix == ".txt" and len(file.data) <= catalog.MAX_FILE_BYTES:
        text = decode(file.data)
        return '"setup"' in text[:200] or not (is_yaml(text) or "concession:" in text or text.count("\n") < 3)
    return suffix not in (".yaml", ".yml", ".json", "") or b'"setup"' in file.data[:200]


async def _add_from_text(turn: Turn, text: str) -> None:
    if is_yaml(text):
        await scenarios.keep_scenario(
            turn, await offload.in_process(catalog.read_scenario, "YAML", text.encode())
        )
    elif not (text and await propose(turn, text)):
        raise UserError(
            "请写明双方的底线，如 /negotiate add 房东至少要80万，租户最多出120万，谈8轮。"
            "也可以在命令后粘贴 YAML，或者附上场景文件。",
            "State both limits, as in: /negotiate add the seller wants at least 80, "
            "the buyer pays at most 120, 8 rounds. "
            "You can also paste YAML after the command, or attach a scenario file.",
        )


async def propose(turn: Turn, words: str) -> bool:
    """Shows the scenario that the words describe, to be confirmed. False if they could not be read."""
    if len(words) > _LONGEST_DESCRIPTION:
        raise UserError(
            f"场景描述最多 {_LONGEST_DESCRIPTION} 个字。",
            f"A description has at most {_LONGEST_DESCRIPTION} characters.",
        )
    model, t = turn.models.of(AGENT), turn.t
    draft = described.scenario_by_rule(words, turn.lang)
    by_model = False
    if model:
        try:
            draft, by_model = await described.scenario_by_model(model, words), True
        except ModelError:
            if draft is None:
                raise
    if draft is None:
        return False
    scenario = described.built(draft, f"own_{secrets.token_hex(2)}")
    lines = [
        t("我这样理解这个场景：", "This is how I read the scenario:"),
        scenarios.introduction(turn, scenario),
    ]
    for party, side, bound in zip(
        scenario.parties,
        (draft.seller, draft.buyer),
        (t("至少要", "takes at least"), t("最多给", "pays at most")),
        strict=True,
    ):
        name, limit = party.name.of(turn.lang), scenario.money(side.limit, turn.lang)
        low, high = map(scenario.figure, party.limit)
        lines.append(
            t(
                f"{name}{bound} {limit}；每局的底线在 {low}–{high} 之间抽取。",
                f"{name} {bound} {limit}; each game draws its limit from {low}–{high}.",
            )
        )
    for issue in scenario.issues:
        worth = " / ".join(scenario.figure(weight[0]) for weight in (issue.seller, issue.buyer))
        lines.append(
            issue.name.of(turn.lang) + t(f"对双方各值 {worth}。", f" is worth {worth} to the two sides.")
        )
    lines.append(
        t(
            "这是模型的理解，你没写的数字由它补上。请核对，确认后才保存。",
            "A model read this, and chose any figure that you left out. Check it before you confirm.",
        )
        if by_model
        else t(
            "我只读了双方的底线和轮数，其余内容没有采用。确认后才保存。",
            "Only the two limits and the rounds were read. Nothing is kept until you confirm.",
        )
    )
    data = {"scenario": scenario.model_dump(mode="json")}
    button = Button(t("确认场景", "Confirm the scenario"), f"{AGENT}.keep", data, only_for=turn.sender.id)
    turn.say("\n".join(lines), agent=AGENT, buttons=[button])
    return True


async def keep_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    await scenarios.keep_scenario(turn, Scenario.model_validate(data["scenario"]))


async def fit(turn: Turn, args: str) -> None:
    """The command's first line may give a side and a name. The lines after it are the dialogue."""
    file = await turn.files.attached()
    if file is None:
        head, _, rest = args.partition("\n")
        args, text = ("", args) if re.search("[:：,，\t]", head) else (head, rest)
        if not (text := _pasted(turn, text)):
            raise UserError(
                "请在 /negotiate fit 后另起一行粘贴对话（每句写成“卖方：我要140万”），"
                "或者附上、回复一个文件。",
                "Paste a dialogue on the lines after /negotiate fit, each turn as `Seller: I want 140`. "
                "Or attach a file, or reply to one.",
            )
        file = Attachment(turn.t("粘贴的内容.txt", "pasted.txt"), text.encode())
    known, words = list((await scenarios.scenarios(turn)).values()), scenarios.words_of(args)
    sides = {word: n for word in words for each in known if (n := each.side_named(word)) is not None}
    name = next((word for word in words if word not in sides), "rival")
    files = [(file.name, file.data)]
    fits = await offload.in_process(fit_files, files, next(iter(sides.values()), None), None, known)
    report = "\n\n".join(fit_text(side, found, turn.lang) for side, found in fits.items())
    await scenarios.keep_rival(turn, name, {side: found.strategy() for side, found in fits.items()}, report)
