"""Will a panel hear its questions? What can be told from the panel alone, with no labelled messages."""

from dataclasses import replace
from typing import NamedTuple

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import Roster, documents_in
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.evaluation.measures import Share
from yuanzhuo.routing.keywords.learned import is_covered
from yuanzhuo.routing.keywords.panel_texts import document_text, is_named, owners_of
from yuanzhuo.routing.router import Router

_FOLDS = 4
_FEW_EXAMPLES, _FEW_TRIGGERS, _FEW_CHARACTERS = 5, 3, 300
_HEARD = 0.5


class Estimate(NamedTuple):
    right: Share  # examples that their own expert answers unasked
    chatter: Share  # lines of `not_for_us` that get an answer

    def __str__(self) -> str:
        parts = [f"the right expert answers {self.right} of the examples"] * bool(self.right.total)
        parts += [f"the panel speaks on {self.chatter} of its chatter"] * bool(self.chatter.total)
        return f"{', and '.join(parts)}, each left out of training in turn"


def _without(lines: tuple[str, ...], fold: int) -> tuple[str, ...]:
    return tuple(line for number, line in enumerate(lines) if number % _FOLDS != fold)


def estimate(roster: Roster) -> Estimate | None:
    """By cross-validation. None if the panel has no examples to leave out."""
    right: list[bool] = []
    spoke: list[bool] = []
    if not any(expert.examples for expert in roster.experts):
        return None
    for fold in range(_FOLDS):
        held = roster.chatter[fold::_FOLDS]
        kept = tuple(line for line in roster.panel.not_for_us if line not in held)
        rest = replace(
            roster.plus(
                p.model_copy(update={"examples": _without(p.examples, fold)}) for p in roster.experts
            ),
            panel=roster.panel.model_copy(update={"not_for_us": kept}),
            chatter=_without(roster.chatter, fold),
        )
        decide = Router(rest).for_chat(ChatRules()).decide
        right += [decide(Query(t)).agent == p.id for p in roster.experts for t in p.examples[fold::_FOLDS]]
        spoke += [decide(Query(text)).action != "silent" for text in held]
    return Estimate(Share(sum(right), len(right)), Share(sum(spoke), len(spoke)))


def _is_bare(expert: Profile) -> bool:
    return len(expert.examples) < _FEW_EXAMPLES and len(expert.triggers) < _FEW_TRIGGERS


def faults(roster: Roster) -> list[str]:
    """What will make the panel deaf, each with its cure."""
    found, experts = [], roster.experts
    documents = documents_in(roster.library)
    read = dict.fromkeys((expert.id for expert in experts), 0)
    for name, path in documents.items():
        try:
            length = len(document_text(path))
        except (UserError, OSError) as error:
            found.append(f"library/{name} teaches nothing: {error}")
            continue
        for owner in owners_of(name, experts):
            read[owner] += length
    for expert in experts:
        found += [
            f"{expert.id} names {pattern}, which is not in library/"
            for pattern in expert.documents
            if not any(is_named(name, pattern) for name in documents)
        ]
        if _is_bare(expert) and read[expert.id] < _FEW_CHARACTERS:
            cure = "name its documents" if documents else "put documents in library/"
            found.append(f"{expert.id} will be deaf: {cure}, or give it examples or triggers")
    return found


def hearing(roster: Roster) -> tuple[list[str], Estimate | None]:
    """The faults, and the estimate where it tells something: many examples take long to learn again."""
    found = faults(roster)
    measured = None if is_covered(roster.experts) else estimate(roster)
    if measured and measured.right.ratio < _HEARD:
        found.append(f"it will be deaf to many questions ({measured}): add examples, triggers or documents")
    return found, measured
