"""Plain requests for a deadline, a timetable or a request list, which need no mention and no model."""

import re
from collections.abc import Awaitable, Callable

from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.domain_agents.reits.filing import questions
from yuanzhuo.domain_agents.reits.filing.request_list import assets_in
from yuanzhuo.handlers.features.reits.filing import request_lists, timetables
from yuanzhuo.handlers.turn.turn import Turn

_MOST_CHARACTERS = 120
_MAKE = (
    r"(?:请|麻烦|帮我们?|帮忙|给我|please )*(?:生成|导出|整理|倒排|倒推|[出做排列来要]"
    r"|(?:make|give me|build|draft) )"
)
_MAKES = re.compile(rf"(?:^|[,。 ]){_MAKE}|(?:帮我|请|麻烦).{{0,30}}生成|[出做排列]一?[个份下张]")
_REQUEST_LIST = re.compile(r"(?:尽调|尽职调查)的?(?:资料|材料|文件|需求)*清单|due[- ]diligence request list")
_TO_A_COLLEAGUE = re.compile(
    r"[你您@谁]|[发给交]给?我(?!.?[出做排列生])|了[吗没]|老板|领导|[小老][王李张刘陈]"
)


def _asks_a_date(said: str, addressed: bool) -> bool:
    spans = [(each.start, each.end) for each in timetables.dates_in(said)]
    whole, ordered = questions.is_whole(said, spans), addressed or bool(_MAKES.search(said))
    if questions.wants_calendar(said):
        return whole and ordered
    if not spans:
        # With no year and no "which day", the question is about the rule, which an expert quotes.
        report = questions.report_asked(said)
        dated = report and (report[0] or re.search("[去今明]年|哪一?天|几号", said))
        return bool(dated and whole and questions.asks_limit(said, addressed=addressed))
    question, _ = questions.read(said, spans) or (None, 0)
    if question is None or question.complication:  # an expert can at least quote the rule
        return False
    if question.asked is None:
        return (whole and ordered) or (addressed and bool(_MAKES.search(said)))
    return questions.asks_limit(said, addressed=addressed and whole) and (whole or addressed)


def work_for(message: Incoming) -> Callable[[Turn, str], Awaitable[None]] | None:
    if message.file or len(message.text) > _MOST_CHARACTERS:
        return None
    said = folded(message.text).strip()
    if not message.addressed and (message.quote or _TO_A_COLLEAGUE.search(said)):
        return None
    if _REQUEST_LIST.search(said) and (_MAKES.search(said) or (message.addressed and said.endswith("清单"))):
        return request_lists.command
    return timetables.command if _asks_a_date(said, message.addressed) else None


async def hear(turn: Turn) -> None:
    work, text = work_for(turn.incoming), turn.incoming.text
    assert work
    if work is request_lists.command:
        turn.routing.give_to(
            request_lists.AGENT, turn.t("要一份尽调资料清单", "a request for a due-diligence list")
        )
        await work(turn, text if assets_in(text) else "")
    else:
        turn.routing.give_to(
            timetables.AGENT, turn.t("问的是可以算出的期限", "a deadline that can be worked out")
        )
        await work(turn, text)
