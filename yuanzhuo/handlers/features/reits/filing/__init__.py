"""A filing's paperwork in a chat. The work loads at its first use."""

import re
from collections.abc import Iterable

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.features.lazy_loading import find, later
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.tool import Tool
from yuanzhuo.handlers.turn.turn import Turn

# Every message meets this. Each branch starts with a literal, which lets the engine skip the rest.
_CUE = re.compile(
    r"受理|反[馈饋]|问询|上市|申[报報]|回[复覆]|披露|信披|季[报報度]|年[报報度]|中[报報期]|时间表|排期"
    r"|倒[排推]|清[单單]"
    r"|imetable|eedback|ccept|eport|request list"
)
_NAMES_A_LETTER = re.compile(r"反[馈饋]|[问問][询詢]|落实函|eedback")


def _is_a_request(message: Incoming, _: str) -> bool:
    return (
        _CUE.search(message.text) is not None and find(__name__, "plain_words.work_for")(message) is not None
    )


async def _intercept(turn: Turn, task: Task) -> bool:
    upload = next(iter(turn.files.at_hand), None)
    if not _NAMES_A_LETTER.search(f"{upload.name if upload else ''} {task.text}"):
        return False
    return bool(await find(__name__, "letters.take")(turn, task))


def _tools() -> Iterable[Tool[Turn]]:
    return tuple(find(__name__, "tools.TOOLS"))


FEATURE: Feature[Turn] = Feature(
    commands=(
        Command(
            "timetable",
            Text("申报时间表和披露日历", "A filing timetable, or a reporting calendar"),
            later(__name__, "timetables.command"),
            Text(
                "/timetable 2026年9月24日受理 从这一步排到上市\n/timetable 2027年6月30日上市 倒排到申报\n"
                "/timetable 披露日历 今后一年的定期报告期限，也可以写年份或起始日\n"
                "都附 Excel 和 .ics 日历文件",
                "/timetable accepted 2026-09-24 runs from that step to the listing\n"
                "/timetable listed 2027-06-30 runs back to the application\n"
                "/timetable reports gives a year's reporting deadlines; add a year or a first day\n"
                "Each comes with an Excel and an .ics file",
            ),
        ),
        Command(
            "letter",
            Text("拆分反馈意见，生成回复草稿", "Split a feedback letter, and draft the reply"),
            later(__name__, "letters.command"),
            Text(
                "/letter 拆分随附的或刚发的反馈意见\n/letter 10月29日收到 从这一天算回复期限",
                "/letter splits the attached or last sent letter\n"
                "/letter 2026-10-29 counts from that day of receipt",
            ),
        ),
        Command(
            "ddlist",
            Text("尽职调查资料清单（Excel）", "A due-diligence request list, in Excel"),
            later(__name__, "request_lists.command"),
            Text(
                "/ddlist 产业园 按资产类型生成；不写则从项目记录里找",
                "/ddlist toll road gives the list for that kind of asset; with none, the record's is used",
            ),
        ),
    ),
    actions={"filing.requests": later(__name__, "request_lists.choose")},
    intercepts=(Intercept(Stage.INSTRUCTION, _intercept),),
    listeners=(
        Listener("filing", "filing", _is_a_request, later(__name__, "plain_words.hear"), standing=True),
    ),
    tools=_tools,
    listed_as="reits",
)
