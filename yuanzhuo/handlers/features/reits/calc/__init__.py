"""The calculators in a chat. They load at their first use, so that starting the bot stays quick."""

from collections.abc import Iterable, Mapping
from typing import Any

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.features.reits.calc.names import AGENT, CONFIRM, EXPORT, LISTENER
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.tool import Tool, ToolResult
from yuanzhuo.handlers.turn.turn import Turn


async def _command(turn: Turn, args: str) -> None:
    from yuanzhuo.handlers.features.reits.calc import starting

    await starting.from_command(turn, args)


async def _intercept(turn: Turn, task: Task) -> bool:
    if AGENT not in turn.roster.agents:
        return False
    from yuanzhuo.handlers.features.reits.calc import starting

    return await starting.from_plain_words(turn, task)


def _claims(incoming: Incoming, marker: str) -> bool:
    from yuanzhuo.handlers.features.reits.calc import continuing

    return continuing.claims(incoming, marker)


async def _continue(turn: Turn) -> None:
    from yuanzhuo.handlers.features.reits.calc import continuing

    await continuing.resume(turn)


async def _confirm(turn: Turn, data: Mapping[str, Any]) -> None:
    from yuanzhuo.handlers.features.reits.calc import continuing

    await continuing.confirm(turn, data["at"])


async def _export(turn: Turn, data: Mapping[str, Any]) -> None:
    from yuanzhuo.handlers.features.reits.calc import running

    await running.export(turn, running.Calculation.model_validate(data))


def _tools() -> Iterable[Tool[Turn]]:
    from yuanzhuo.handlers.features.reits.calc import tools

    return tools.TOOLS


async def _briefing(turn: Turn, task: Task) -> ToolResult | None:
    from yuanzhuo.handlers.features.reits.calc import tools

    return await tools.briefing(turn, task)


FEATURE = Feature(
    commands=(
        Command(
            "calc",
            Text("估值、IRR、分派率、可供分配金额等计算", "Valuation, IRR, yield and other calculators"),
            _command,
            usage=Text(
                "/calc 列出全部计算器和例子\n/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%\n"
                "/calc distributable 核对刚发的季报",
                "/calc lists the calculators, with examples\n/calc dcf cash_flow=80m growth=2% "
                "years=30 rate=6.5%\n"
                "/calc distributable checks the quarterly report just sent",
            ),
        ),
    ),
    intercepts=(Intercept(Stage.CALCULATION, _intercept),),
    listeners=(Listener(LISTENER, AGENT, _claims, _continue),),
    actions={CONFIRM: _confirm, EXPORT: _export},
    tools=_tools,
    briefing=_briefing,
    listed_as="reits",
)
