"""A question on its way to an expert that the record answers by itself."""

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.domain_agents.deal import asking
from yuanzhuo.domain_agents.deal.record import describe
from yuanzhuo.handlers.features.deal import searching
from yuanzhuo.handlers.features.deal.store import Record, local_now
from yuanzhuo.handlers.turn.turn import Turn

_SHOWN = 30


async def answer(turn: Turn, text: str) -> bool:
    routed = turn.routing.decision
    if not asking.might_ask(text) or (routed and routed.action == "silent"):
        return False
    record, now = await Record.open(turn), local_now(turn)
    project, text = record.project_for(text), record.book.without_name(text)
    if not (entries := record.entries(project)):
        return False
    if (owed := asking.owed(text, entries, turn.sender.label, now.date())) is not None:
        name = record.name(project)
        head = turn.t(
            f"项目记录（{name}）里符合的未结事项有 {len(owed)} 项。",
            f"The record of {name} has {len(owed)} such open item(s).",
        )
        lines = [describe(entry, now, turn.lang, brief=True) for entry in owed[:_SHOWN]]
        more = [turn.t("其余见 /deal excel。", "The rest are in /deal excel.")] * (len(owed) > _SHOWN)
        found: str | None = "\n".join([head, *lines, *more])
    else:
        subject = asking.subject_asked(text, entries)
        prefix = record.book.projects[project] * (project != record.project)
        found = subject and await searching.recall(turn, prefix + subject, record_only=True)
    if found:
        turn.routing.give_to(COORDINATOR, turn.t("项目记录里有答案", "the deal record has the answer"))
        turn.say(found)
    return bool(found)
