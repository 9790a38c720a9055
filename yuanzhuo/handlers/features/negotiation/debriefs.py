"""Telling a finished game's debrief. The work is done in a child process."""

from collections.abc import Sequence

from yuanzhuo.core import offload
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.negotiation import Trace, debrief
from yuanzhuo.domain_agents.negotiation.debrief_report import debrief_text
from yuanzhuo.domain_agents.negotiation.debriefing import Debrief
from yuanzhuo.domain_agents.negotiation.pictures import outcome_chart, trace_chart
from yuanzhuo.handlers.features.negotiation.markers import AGENT
from yuanzhuo.handlers.turn.turn import Turn


async def tell(turn: Turn, trace: Trace, learners: Sequence[int]) -> Debrief:
    async with turn.replies.working():
        report = await offload.in_process(debrief, trace, learners)
        files = [
            Attachment("debrief.png", await offload.in_process(trace_chart, [("", trace)], turn.lang, report))
        ]
        if trace.scenario.issues:
            files.append(
                Attachment("frontier.png", await offload.in_process(outcome_chart, [("", trace)], turn.lang))
            )
    turn.say(debrief_text(trace, report, turn.lang, learners), agent=AGENT, files=files)
    return report
