"""Listed funds' figures in a chat. The work loads at its first use, so that starting the bot stays quick."""

from collections.abc import Mapping, Sequence
from typing import Any

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.tool import Tool
from yuanzhuo.handlers.turn.turn import Turn


async def _command(turn: Turn, args: str) -> None:
    from yuanzhuo.handlers.features.reits.funds import asking

    await asking.from_command(turn, args)


async def _look_up(turn: Turn, task: Task) -> bool:
    from yuanzhuo.handlers.features.reits.funds import asking

    return await asking.from_plain_words(turn, task)


async def _keep_to_the_fund(turn: Turn, task: Task) -> bool:
    from yuanzhuo.handlers.features.reits.funds import own_documents

    return await own_documents.keep_to_the_fund(turn, task)


def _claims(incoming: Incoming, marker: str) -> bool:
    from yuanzhuo.handlers.features.reits.funds import following

    return following.claims(incoming, marker)


async def _follow_up(turn: Turn) -> None:
    from yuanzhuo.handlers.features.reits.funds import following

    await following.follow_up(turn)


async def _pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    from yuanzhuo.handlers.features.reits.funds import answering

    await answering.pressed(turn, data)


def _tools() -> Sequence[Tool[Turn]]:
    from yuanzhuo.handlers.features.reits.funds.tools import TOOLS

    return TOOLS


FEATURE = Feature(
    commands=(
        Command(
            "funds",
            Text("查询、对比已上市基金的数据", "Look up and compare listed funds"),
            _command,
            usage=Text(
                "/funds 列出已有数据的基金\n/funds 508056 2023Q3 可供分配金额\n/funds 产业园 出租率 排名\n"
                "/funds 沪杭甬 收入 趋势\n/funds 沪杭甬 车流量 同比\n/funds 高速 可比 Excel\n/funds help "
                "列出全部指标",
                "/funds lists the funds held\n/funds 508056 2023Q3 distributable\n/funds parks occupancy "
                "ranking\n"
                "/funds 508001 revenue trend\n/funds 508001 traffic yoy\n/funds toll roads comps excel\n"
                "/funds help lists the measures",
            ),
        ),
    ),
    actions={"funds": _pressed},
    # A question that is wholly a look-up is answered before a calculator asks for inputs.
    intercepts=(Intercept(Stage.CALCULATION, _look_up), Intercept(Stage.NEW_SUBJECT, _keep_to_the_fund)),
    listeners=(Listener("funds", "operations", _claims, _follow_up),),
    tools=_tools,
    listed_as="reits",
)
