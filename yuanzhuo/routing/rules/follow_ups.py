"""Whether a member who was just answered is still talking to that agent."""

import re

from yuanzhuo.routing.decision import Query
from yuanzhuo.routing.keywords.cues import has_cue
from yuanzhuo.routing.keywords.evidence import size
from yuanzhuo.routing.keywords.scoring import Reading

_LENGTH = 24  # with none of the field's words, a longer message is a new subject
_FRAGMENT_LENGTH = 12  # a shorter question (一般要多久) seldom names its own subject
_FAINT_REQUEST = 2  # below this, a word of the field in a question is only an errand's object
_SURE = 80
# Evidence of the field, as a share of what a first question needs.
_TO_ASK, _TO_STATE = 0.5, 1.0
_NEWS = re.compile(r"了|已|刚|正?在(?!建)|挺|真|好(?:看|难|累)")
_OUR_CASE = re.compile(r"我们|我[司方]|这个?项目|本项目|但|可是|不过|如果|假[设如]|we |our |but |assume ")


def follows_up(query: Query, text: str, reading: Reading, *, expert: bool) -> bool:
    """`expert` is whether the last agent is one."""
    cues, share = reading.cues, reading.share
    if query.addressed:
        # In a room's story or negotiation, anything may be the next move.
        return not (expert and (cues.everyday or cues.personal) and not reading.terms)
    if cues.elsewhere or cues.progress:
        return False
    # Once the member has said something else, a message that leans back may lean on that.
    straight = not query.strayed and size(text) <= _LENGTH
    if straight and has_cue("about_answer", text):
        return True
    if cues.pronoun and not (cues.asks and (cues.knowledge or cues.task)):
        return False
    if not cues.asks:
        # A fact that bears on the answer (抵押发行后会解除), or the next subject (深交所呢).
        return straight and (share >= _TO_ASK if has_cue("elliptic", text) else _bears_on(text, share))
    if straight and (has_cue("refers_back", text) or has_cue("follow_up", text)):
        return True
    needed = 1 if query.strayed else _TO_ASK
    return share >= needed and bool(reading.terms) and reading.request >= _FAINT_REQUEST


def _bears_on(text: str, share: float) -> bool:
    """One clause in the field's words that brings no news, or a word about the member's own case."""
    if _OUR_CASE.match(text):
        return share >= _TO_STATE
    return share >= _TO_STATE and size(text) <= _FRAGMENT_LENGTH and not _NEWS.search(text)


def changes_subject(query: Query, text: str, reading: Reading, agent: str, score: int, needed: int) -> bool:
    """Whether a follow-up is a question of its own for `agent`, who ranks first with `score`."""
    request = reading.request >= needed
    asked = request or query.addressed or reading.cues.impersonal
    if asked and any(agent in term.triggers for term in reading.terms):
        return True
    if size(text) <= _LENGTH and has_cue("refers_back", text):
        return False
    if request and size(text) > _FRAGMENT_LENGTH:
        return True
    sure = score >= _SURE and any(agent in term.fields for term in reading.terms)
    return sure and asked and not has_cue("follow_up", text)
