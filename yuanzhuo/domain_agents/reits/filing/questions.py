"""Which step of a filing a sentence dates, and which it asks about. Its dates are read by the caller."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from yuanzhuo.core.numerals import to_int
from yuanzhuo.domain_agents.reits.filing.timetable import PLACES, STEPS

_EVENTS = {
    "extended": r"延期(?:回复)?|extended(?: reply)?|extension",
    "second": r"(?:再次|第?二轮|第?二次|下一轮)(?:出具?)?的?反馈(?:意见)?|(?:second|further) feedback",
    "reply": r"(?:反馈(?:意见)?)?(?:回复|答复)(?:反馈(?:意见)?)?|(?:reply|replied|respond|response)"
    r"(?: to (?:the )?feedback)?",
    "feedback": r"(?:首轮|首次|第一轮|第一次)?(?:书面)?(?:反馈(?:意见|函)?|问询函?)|(?:first )?feedback",
    "accepted": r"受理|accept(?:ed|ance)",
    "submitted": r"申报(?!时间表)|报送|[提递]交申请(?:文件|材料)?|报材料|submit(?:ted)?|submission|filed",
    "meeting": r"上会|过会|审核会|review meeting",
    "approved": r"获批|批文|注册|无异议函|approv(?:ed|al)",
    "inquiry": r"询价|price inquiry",
    "opens": r"发售|发行|认购|subscription",
    "formed": r"成立|established",
    "listed": r"上市|挂牌|list(?:ed|ing)?\b",
}
_EVENT = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _EVENTS.items()))
_TABLE = re.compile(r"时间表|排期|倒排|倒推|日程表?|时间节点|timetable|timeline|schedule|backwards?")
_BACK = re.compile(r"倒排|倒推|往[前回]|backwards?")
_CALENDAR = re.compile(r"(?:信披|披露|报告)的?(?:日历|时间表|日程)|定期报告|reporting calendar|^reports")
_LIMIT = re.compile(r"最[晚迟]|截止|期限|到期|[之以]?前(?:要|得|必须)|deadline|latest|due\b|by when")
_WHEN = re.compile(r"哪一?天|几号|几月几|什么时候|啥时候?|何时|\bwhen\b|what date|what is")
_REPORT = re.compile(
    r"(?:(20\d\d) ?年?度?的? ?)?(?:第? ?([一二三四1-4]) ?季度?报告?|q([1-4]) ?(?:季?报告?|report)"
    r"|(半年度?报告?|中报|中期报告|half-year report)|(年?度报告|年报|(?<=\d年)报|annual report))"
)
# Words that change the count in ways that the timetable does not know.
_COMPLICATION = re.compile(
    r"中止|补正|暂缓|恢复|发改委|发展改革|扩募|自然日|交易日|专项核查|现场检查|没有?|未|不予"
    r"|ipo|股票|港交所|北交所|科创板|法院|仲裁|专利"
)
_DAYS = re.compile(r"(\d{1,3}|[一二两三四五六七八九十]{1,3}) ?(?:个?工作日|天|working days)")
_NAME = re.compile(r"(?:^|(?<=[,的]))[^,。?]{0,12}?(?:项目|reits?|基金)")
_HARMLESS = re.compile(
    r"[上深]交所|交易所|管理人|我们|咱们|请问|麻烦|帮[我忙]|如果|假[如设]|计划|预计|打算|目标|正式|已经?"
    r"|收到|提交|完成|生成|导出|需要|必须"
    r"|应[该当]|可以|才能|时间|日[期历]|[今明去]年|20\d\d ?年?|一[个份下张]|[之以][前内]|的话|披露|发布"
    r"|具|那么?"
    r"|[请想在按从起算于是为到的了出给发做排列交要得能会再又被将日前内后我个下呢啊呀吗吧]|[\W\d]"
    r"|\b(?:the|a|an|on|is|was|were|we|our|it|by|for|from|to|of|if|and|must|will|make|give|me|received"
    r"|first)\b"
)


class Question(NamedTuple):
    known: str
    asked: str | None  # None asks for the whole timetable
    backwards: bool
    complication: str


def wants_calendar(said: str) -> bool:
    return bool(_CALENDAR.search(said) and (_TABLE.search(said) or re.search("日历|calendar|^reports", said)))


def wants_table(said: str) -> bool:
    return bool(_TABLE.search(said))


def goes_back(said: str) -> bool:
    return bool(_BACK.search(said))


def asks_limit(said: str, *, addressed: bool) -> bool:
    """Between members, 什么时候 asks for a colleague's plans; only 最晚 and the like ask for the rule."""
    limit, when = _LIMIT.search(said), _WHEN.search(said)
    return bool((limit and (when or said.endswith("?"))) or (addressed and (limit or when)))


def report_asked(said: str) -> tuple[int | None, str] | None:
    """The year, if it is given, and the period of the one report that is named."""
    found = list(_REPORT.finditer(said))
    if len(found) != 1:
        return None
    year, quarter, latin, half, _ = found[0].groups()
    period = f"Q{to_int(quarter or latin)}" if quarter or latin else "H1" if half else "FY"
    return int(year) if year else None, period


def is_whole(said: str, dates: Sequence[tuple[int, int]]) -> bool:
    """Whether every word is accounted for. 周五回复客户，最晚什么时候给反馈 is about something else."""
    for start, end in reversed(dates):
        said = f"{said[:start]},{said[end:]}"
    for known in (_NAME, _CALENDAR, _REPORT, _TABLE, _EVENT, _LIMIT, _WHEN, _DAYS, _HARMLESS):
        said = known.sub(",", said)
    return not said.strip(",")


def _step_dated(said: str, start: int, end: int) -> str | None:
    def distance(event: re.Match[str]) -> tuple[bool, int]:
        between = said[end : event.start()] if event.start() >= end else said[event.end() : start]
        return bool(re.search(r"[,。;?]", between) or _LIMIT.search(between)), len(between)

    nearest = min(_EVENT.finditer(said), key=distance, default=None)
    return nearest.lastgroup if nearest and not distance(nearest)[0] and nearest.lastgroup in PLACES else None


def read(said: str, dates: Sequence[tuple[int, int]]) -> tuple[Question, int] | None:
    """`said` is normalised, and `dates` are spans of it. Also gives which of them the count starts from."""
    dated = [_step_dated(said, *span) or "" for span in dates]
    if not dated or "" in dated or len(set(dated)) < len(dated):
        return None
    known = max(dated, key=PLACES.__getitem__)  # the latest step that has happened
    others = {event.lastgroup or "" for event in _EVENT.finditer(said)} - set(dated)
    if others == {"feedback"} and known == "reply" and not goes_back(said):
        others = {"second"}
    if wants_table(said):
        asked, backwards = None, goes_back(said) or known == "listed"
    elif "extended" in others and PLACES[known] <= PLACES["feedback"]:
        asked, backwards = "extended", False
    elif others and "extended" not in others:
        asked = max(others, key=lambda step: abs(PLACES[step] - PLACES[known]))
        backwards = PLACES[asked] < PLACES[known]
    else:
        return None
    # A count of days that only repeats the rule's changes nothing.
    usual = STEPS[PLACES[asked]].days if asked in PLACES else None
    odd = [match[0] for match in _DAYS.finditer(said) if to_int(match[1]) != usual]
    complication = next(iter(_COMPLICATION.findall(said) + odd), "")
    return Question(known, asked, backwards, complication), dated.index(known)
