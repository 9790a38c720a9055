"""What-ifs on a member's own workbook. The formula engine loads at its first use."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.features.reits.calc.names import AGENT
from yuanzhuo.handlers.features.reits.workbook.state import CHOICE, LISTENER
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.tool import Tool
from yuanzhuo.handlers.turn.turn import Turn

# Opening a workbook takes a child process, so a message must name a result or move a figure.
_MAY_ASK = re.compile(
    r"估值|评估价?值|价值|值多少|敏感|收益率|净现值|分派率|irr|npv|dcf|valu|worth|sensitiv"
    r"|(?:[改调降涨升]|提高|延长|缩短|what if).{0,30}?\d|打.{1,3}折"
)


async def _command(turn: Turn, args: str) -> None:
    from yuanzhuo.handlers.features.reits.workbook import asking

    await asking.from_command(turn, args)


async def _intercept(turn: Turn, task: Task) -> bool:
    if turn.roster.agents[task.agent].kind == "room" or not _MAY_ASK.search(normalise(task.text)):
        return False
    from yuanzhuo.handlers.features.reits.workbook import asking

    return await asking.from_plain_words(turn, task.text)


def _claims(incoming: Incoming, marker: str) -> bool:
    from yuanzhuo.handlers.features.reits.workbook import asking

    return asking.claims(incoming, marker)


async def _follow_up(turn: Turn) -> None:
    from yuanzhuo.handlers.features.reits.workbook import asking

    await asking.from_command(turn, turn.incoming.text)


async def _chosen(turn: Turn, data: Mapping[str, Any]) -> None:
    from yuanzhuo.handlers.features.reits.workbook import asking

    await asking.chosen(turn, data)


def _tools() -> Sequence[Tool[Turn]]:
    from yuanzhuo.handlers.features.reits.workbook import asking

    return [asking.TOOL]


FEATURE = Feature(
    commands=(
        Command(
            "whatif",
            Text("在你自己的 Excel 模型里改假设、做敏感性、反推", "What-ifs on your own Excel model"),
            _command,
            usage=Text(
                "先发一个带公式的 .xlsx，再问：\n/whatif 看它自己的结果\n/whatif 出租率降到80%\n"
                "/whatif 折现率和出租率的敏感性\n/whatif IRR 6%对应的收购价",
                "Send an .xlsx with formulas, then:\n/whatif gives its own result\n"
                "/whatif occupancy falls to 80%\n/whatif sensitivity to discount rate and occupancy\n"
                "/whatif price for a 6% IRR",
            ),
            prose=True,
        ),
    ),
    actions={CHOICE: _chosen},
    intercepts=(Intercept(Stage.CALCULATION, _intercept),),
    listeners=(Listener(LISTENER, AGENT, _claims, _follow_up),),
    tools=_tools,
    listed_as="reits",
)
