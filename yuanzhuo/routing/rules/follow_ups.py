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
_TO_NAME, _TO_ASK, _TO_STATE = 0.2, 0.5, 1.0
_SUBJECT_LENGTH = 6
_NEWS = re.compile(r"了|已|刚|正?在(?!建)|挺|真|好(?:看|难|累)")
_OUR_CASE = re.compile(r"我们|我[司方]|这个?项目|本项目|但|可是|不过|如果|假[设如]|we |our |but |assume ")


def follows_up(query: Query, text: str, reading: Reading, *, expert: bool) -> bool:
    """`expert` is whether the last agent is one."""
    cues, share = reading.cues, reading.share
    if query.addressed:
        # In a room's story or negotiation, anything may be the next move.
        return not (expert and (cues.everyday or cues.personal) and not reading.terms)
    if cues.elsewhere:
        return False
    # Once the member has said something else, a message that leans back may lean on that.
    straight = not query.strayed and size(text) <= _LENGTH
    if straight and has_cue("about_answer", text):
        return True
    if cues.progress or (cues.pronoun and not (cues.asks and (cues.knowledge or cues.task))):
        return False
    if straight and has_cue("elliptic", text) and _names_a_subject(text, reading):
        return True
    if not cues.asks:
        return straight and _bears_on(text, share)
    if straight and (has_cue("refers_back", text) or has_cue("follow_up", text)):
        return True
    needed = 1 if query.strayed else _TO_ASK
    return share >= needed and bool(reading.terms) and reading.request >= _FAINT_REQUEST


def _names_a_subject(text: str, reading: Reading) -> bool:
    """深交所呢. A word or two leave room for little evidence, and 还在改呢 is news."""
    brief = size(text) <= _SUBJECT_LENGTH and not _NEWS.search(text)
    return reading.share >= (_TO_NAME if brief else _TO_ASK)


def _bears_on(text: str, share: float) -> bool:
    """One clause in the field's words that brings no news (抵押发行后会解除), or the member's own case."""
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
