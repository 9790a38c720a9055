"""/ddlist: the due-diligence request list for a kind of asset, in Excel."""

from collections.abc import Mapping
from typing import Any

from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.core.offload import in_process
from yuanzhuo.core.spreadsheets import Sheet, Value, workbook
from yuanzhuo.domain_agents.reits.filing.request_list import ASSETS, GUIDELINE, assets_in, items_for
from yuanzhuo.handlers.features.deal import findings
from yuanzhuo.handlers.turn.turn import Turn

AGENT = "due_diligence"


async def build(assets: list[str], lang: Lang) -> tuple[str, Attachment]:
    items, kinds = items_for(assets), lang.join(ASSETS[key].name.of(lang) for key in assets)
    names = lang.pick(
        "序号,类别,所需资料,指引条文,提供方,适用,状态,备注",
        "No.,Section,Papers,Article,From,Applies to,Status,Notes",
    )
    rows: list[list[Value]] = [
        [
            number,
            item.section,
            item.text,
            item.article,
            item.source,
            kinds if item.special else lang.pick("通用", "all"),
            "",
            "",
        ]
        for number, item in enumerate(items, 1)
    ]
    basis = lang.pick(
        f"按{GUIDELINE.zh}整理。标了资产类型的各项是对该条的细化，不是指引原文。",
        f"Drawn from {GUIDELINE.en}, in Chinese. Rows for one kind of asset are our reading of the article.",
    )
    title = lang.pick(f"尽职调查资料清单（{kinds}）", f"Due-diligence request list ({kinds})")
    sheet = Sheet(
        lang.pick("资料清单", "Requests"), [[title], [basis], names.split(","), *rows], header=2, ruled=True
    )
    file = Attachment(
        lang.pick(f"尽调资料清单-{kinds}.xlsx", "due-diligence-requests.xlsx"),
        await in_process(workbook, [sheet]),
    )
    return lang.pick(
        f"{title}，共 {len(items)} 项。\n{basis}", f"{title}: {len(items)} items.\n{basis}"
    ), file


async def _send(turn: Turn, assets: list[str], preface: str = "") -> None:
    text, file = await build(assets, turn.lang)
    turn.say(preface + text, agent=AGENT, files=[file])


async def command(turn: Turn, args: str) -> None:
    if assets := assets_in(args):
        await _send(turn, assets)
        return
    recorded = [(known.number, assets_in(known.text)) for known in await findings.known(turn)]
    recorded = [(number, assets) for number, assets in recorded if assets]
    if not args and len({tuple(assets) for _, assets in recorded}) == 1:
        number, assets = recorded[-1]
        await _send(
            turn,
            assets,
            turn.t(f"资产类型取自项目记录 #{number}。\n", f"The kind of asset is from entry #{number}.\n"),
        )
        return
    buttons = [
        Button(asset.name.of(turn.lang), "filing.requests", {"asset": key}, once=False)
        for key, asset in ASSETS.items()
    ]
    turn.say(turn.t("是哪一类资产？", "Which kind of asset is it?"), agent=AGENT, buttons=buttons)


async def choose(turn: Turn, data: Mapping[str, Any]) -> None:
    await _send(turn, [data["asset"]])
