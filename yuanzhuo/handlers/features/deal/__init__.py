"""What a team keeps and hands on. The work loads at its first use, so that starting the bot stays quick."""

from collections.abc import Iterable
from functools import partial

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.deal.cue import CUE
from yuanzhuo.handlers.features.lazy_loading import find, later
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.tool import Tool
from yuanzhuo.handlers.turn.turn import Turn

_QUESTION_CHARACTERS = 50
_find, _later = partial(find, __name__), partial(later, __name__)


def _is_a_request(message: Incoming, _: str) -> bool:
    return CUE.search(message.text) is not None and _find("plain_words.request_in")(message) is not None


def _gives_a_time(message: Incoming, asker: str) -> bool:
    return message.sender.id == asker and bool(_find("reminding.is_a_time")(message.text))


async def _intercept(turn: Turn, task: Task) -> bool:
    brief = len(task.text) <= _QUESTION_CHARACTERS and not turn.files.at_hand
    return brief and bool(await _find("consulting.answer")(turn, task.text))


def _tools() -> Iterable[Tool[Turn]]:
    return tuple(_find("tools.TOOLS"))


_COMMANDS = (
    Command(
        "deal",
        Text("项目记录：事实、决定、问题和待办", "The deal record: facts, decisions, issues and tasks"),
        _later("record_commands.deal"),
        Text(
            "/deal 查看当前项目；/deal all 连同已关闭的；/deal 3 看第 3 条的全部改动\n"
            "/deal 决定 折现率6.5%（也可以是 事实、问题、待办），或直接说“记一下…”\n"
            "/deal edit 3 新内容；/deal close 3；/deal reopen 3；/deal delete 3\n"
            "/deal project 青鸟 新建或切换项目；/deal rename 新名字\n"
            "/deal excel 导出问题清单",
            "/deal shows this project; /deal all with closed entries; /deal 3 every change to entry 3\n"
            '/deal decision discount rate 6.5% (or fact, issue, task), or just say "note that …"\n'
            "/deal edit 3 TEXT; /deal close 3; /deal reopen 3; /deal delete 3\n"
            "/deal project NAME starts or switches to a project; /deal rename NAME\n"
            "/deal excel gives the issues list",
        ),
    ),
    Command(
        "history",
        Text("搜索本群的聊天记录", "Search this chat's messages"),
        _later("searching.history"),
        Text(
            "/history 折现率 评估 找同时含有这些词的消息，最新的在前",
            "/history discount rate finds the messages with all these words, newest first",
        ),
    ),
    Command(
        "summary",
        Text("总结今天或某天以来的讨论", "Summarise today, or since a date"),
        _later("summary.summary"),
        Text(
            "/summary 总结今天；也可以写 昨天、本周、最近3天、12月1日以来",
            "/summary covers today; or add yesterday, this week, last 3 days, since 2026-12-01",
        ),
    ),
    Command(
        "remind",
        Text("设置、查看和取消提醒", "Set, list and cancel reminders"),
        _later("reminding.remind"),
        Text(
            "/remind 周五下午三点 交初稿（也可以是 10分钟后、每周一、截止前3个工作日）\n"
            "/remind 列出提醒；/remind cancel 2 取消第 2 个；/remind move 2 明天10点 改时间",
            "/remind friday 3pm send the draft (or in 10 minutes, every monday, "
            "3 working days before the deadline)\n/remind lists them; /remind cancel 2 cancels one; "
            "/remind move 2 tomorrow 10am moves it",
        ),
    ),
    Command(
        "memo",
        Text("给领导看的 Word 项目备忘录", "A Word memo of the deal, for a manager"),
        _later("memo.memo"),
        Text(
            "/memo 当前项目的结论、决定、最新测算、问题和来源；/memo 项目名 指定项目",
            "/memo gives this project's conclusion, decisions, figures, issues and sources; /memo NAME "
            "another's",
        ),
    ),
    Command(
        "export",
        Text("把讨论导出为 Word", "Export the discussion to Word"),
        _later("export.export"),
        Text(
            "/export 把本话题的问答、图表和来源导出为 Word，最多 200 个问题\n/export 5 只要最近 5 个问题",
            "/export gives this topic's questions, answers, charts and sources in Word, 200 at most\n"
            "/export 5 gives only the last 5 questions",
        ),
    ),
)

FEATURES = (
    Feature(
        commands=_COMMANDS,
        actions={
            "deal.undo": _later("noting.undo"),
            "deal.separate": _later("noting.separate"),
            "deal.close": _later("noting.close"),
            "deal.save": _later("findings.save"),
            "deal.remind": _later("reminding.choose"),
            "deal.unremind": _later("reminders.cancel_by_press"),
        },
        listeners=(
            Listener("deal", COORDINATOR, _is_a_request, _later("plain_words.hear"), standing=True),
            Listener("reminder", COORDINATOR, _gives_a_time, _later("reminding.hear_time")),
        ),
        intercepts=(Intercept(Stage.INSTRUCTION, _intercept),),
        timers={"reminders": _later("reminders.deliver")},
        urgent_timers=frozenset({"reminders"}),
        tools=_tools,
        briefing=_later("findings.briefing"),
    ),
)
