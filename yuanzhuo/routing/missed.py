"""Questions that got silence, and who might have taken them."""

from collections.abc import Sequence
from typing import NamedTuple

from yuanzhuo.routing.chat_router import ChatRouter
from yuanzhuo.routing.decision import Decision, Query
from yuanzhuo.routing.keywords.cues import read_cues
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.keywords.vocabulary import content_of


class Missed(NamedTuple):
    message_id: str
    text: str
    decision: Decision


def is_missed(text: str, decision: Decision) -> bool:
    """A question about something, which the scores silenced and not a rule or a lesson."""
    if decision.action != "silent" or decision.layer == "rule":
        return False
    text = plain(text)
    return read_cues(text).asks and bool(content_of(text))


def missed(messages: Sequence[Missed], router: ChatRouter) -> list[Missed]:
    """Of messages that come oldest first, the questions that no lesson has settled since.

    The newest is first, but talk among the members comes after all the rest.
    """
    newest = {plain(one.text): one for one in messages}
    order = {one.message_id: place for place, one in enumerate(messages)}
    found = [one for one in newest.values() if is_missed(one.text, one.decision)]
    found = [one for one in found if not router.has_lesson(one.text)]
    return sorted(found, key=lambda one: (_is_among_members(one), -order[one.message_id]))


def _is_among_members(one: Missed) -> bool:
    return not read_cues(plain(one.text)).impersonal and (one.decision.evidence or 0) < 100


def likely_experts(text: str, router: ChatRouter) -> list[str]:
    """Every enabled expert, the likeliest first."""
    experts = [agent for agent, profile in router.enabled.items() if profile.kind == "expert"]
    ranked = [agent for agent, _ in router.decide(Query(text, addressed=True)).candidates if agent in experts]
    return list(dict.fromkeys([*ranked, *experts]))
