"""The separate things that one message asks, and whose each is."""

import re
from collections.abc import Sequence

from yuanzhuo.core.sentences import STATEMENT_ENDS, split
from yuanzhuo.routing.keywords.cues import asks
from yuanzhuo.routing.keywords.scoring import Scorer
from yuanzhuo.routing.keywords.terms import Term

_CLAUSE_ENDS = STATEMENT_ENDS + ",、:"
_LIST = re.compile(r"、|以及|还有|和| and ")
_RELATION = re.compile(
    r"区别|差别|差异|不同|不一样|一样|关系|比|对不上|一致|哪个|之间|冲突|between|differ|versus"
)
_MAX_PARTS = 8
_CONFIDENT = 60
_SURE = 85
_TAG_LENGTH = 10


def separate_asks(text: str) -> list[str]:
    """Each question or instruction in plain `text`, with the background that leads up to it."""
    parts, pending = [], []
    clauses = split(text, _CLAUSE_ENDS)
    if len(clauses) < 2:
        return [text]
    for clause in clauses:
        pending.append(clause)
        if asks(clause.strip()):
            parts.append("".join(pending).strip())
            pending = []
    return parts[-_MAX_PARTS:] or [text]


def clause_owners(text: str, terms: Sequence[Term], scorer: Scorer) -> list[str]:
    """The agents to whom the things asked route confidently, if they are several."""
    triggers = [term for term in terms if term.triggers]
    owners = []
    parts = separate_asks(text)
    whole = [p for p in parts if len(p) >= _TAG_LENGTH or any(term.text in p for term in terms)]
    for part in whole if len(whole) > 1 else ():
        agent, score = scorer.best(part, triggers)
        owners += [agent] * _owns(agent, score, part, terms)
    if len(set(owners)) < 2 and len({agent for term in triggers for agent in term.triggers}) > 1:
        owners += [agent for part in parts for agent in _list_owners(part, triggers, scorer)]
    distinct = list(dict.fromkeys(owners))
    return distinct if len(distinct) > 1 else []


def _owns(agent: str, score: int, part: str, terms: Sequence[Term]) -> bool:
    """A short clause (一般要多久) only extends the one before it, unless it holds a word of that agent's."""
    if len(part) >= _TAG_LENGTH:
        return score >= _CONFIDENT
    held = [term for term in terms if term.text in part]
    if triggered := {owner for term in held for owner in term.triggers}:
        return score >= _CONFIDENT and agent in triggered
    return score >= _SURE and any(agent in term.fields for term in held)


def _list_owners(part: str, triggers: Sequence[Term], scorer: Scorer) -> list[str]:
    """法律风险和估值怎么看 asks two things; 定向扩募和配售有什么区别 asks one."""
    items = _LIST.split(part, _MAX_PARTS)
    if len(items) < 2 or _RELATION.search(part) or not asks(part):
        return []
    owners = []
    # What comes before the list's own clause, or after it, is not one of its items.
    items[0], items[-1] = re.split("[,:]", items[0])[-1], items[-1].partition(",")[0]
    for item in items:
        if held := [term for term in triggers if term.text in item]:
            agent, score = scorer.best(item, held)
            owners += [agent] * (score >= _SURE and any(agent in term.triggers for term in held))
    return owners if len(set(owners)) > 1 else []
