"""The keyword layer's figures for one chat: a score for each agent, and one for being a request to us."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from rapidfuzz import fuzz, process

from yuanzhuo.config.profiles import Profile
from yuanzhuo.routing.decision import Candidate
from yuanzhuo.routing.keywords import request
from yuanzhuo.routing.keywords.cues import Cues, read_cues, topics_of
from yuanzhuo.routing.keywords.learned import Learned
from yuanzhuo.routing.keywords.terms import Term, TermIndex, plain

# A margin is about 1 for an agent's own example, and 0 for text that it has nothing to do with.
_NOBODY = 0.2  # the margin at which an agent is as likely as no agent
_SHARPNESS = 11.0  # how fast a lead in margin becomes a lead in score
_TRIGGER = 0.18
_ADDED_TRIGGER = 0.9  # an added agent has no learned weights, so its triggers stand in for them
_LEAD = 0.15
_LIKE_AN_EXAMPLE = 50


class Reading(NamedTuple):
    ranking: list[Candidate]  # the best few, best first, disabled agents included
    terms: list[Term]
    cues: Cues
    request: int


def _odds(margins: Sequence[float]) -> list[float]:
    """Each agent's against nobody's."""
    return [exp(_SHARPNESS * (margin - _NOBODY)) for margin in margins]


class Scorer:
    """The shared learned model, with a chat's own agents laid over it by their triggers and examples."""

    def __init__(
        self, learned: Learned, profiles: Mapping[str, Profile], added: Sequence[Profile], depth: int
    ) -> None:
        self._learned = learned
        self._profiles = profiles
        self._depth = depth
        self._added_terms = TermIndex(added) if added else None
        self._added_examples = {profile.id: [plain(text) for text in profile.examples] for profile in added}
        self._agents = list(dict.fromkeys([*learned.agents, *self._added_examples]))
        self._column = {agent: column for column, agent in enumerate(self._agents)}
        self._topics: dict[str, dict[str, bool]] = {}

    def terms(self, text: str) -> list[Term]:
        found = self._learned.terms.find(text)
        return found + self._added_terms.find(text) if self._added_terms else found

    def best(self, part: str, terms: Sequence[Term]) -> Candidate:
        """For one part of a message that holds `terms`."""
        margins, _ = self._margins(part, [term for term in terms if term.text in part])
        odds = _odds(margins)
        top = max(odds)
        return Candidate(self._agents[odds.index(top)], round(100 * top / (1 + sum(odds))))

    def read(self, text: str) -> Reading:
        terms, cues = self.terms(text), read_cues(text)
        margins, wording = self._margins(text, terms)
        ranking = self._rank(margins, self._depth)
        if not self._learned.judges_requests:
            return Reading(ranking, terms, cues, 100)
        agent = ranking[0].agent
        trust = self._learned.trust.get(agent, 0.0)
        field = request.field_of(terms, len(text))
        learned = self._learned.request_margin(wording, request.signs(cues, field))
        if cues.asks and cues.elsewhere:
            cues = self._as_heard_by(agent, text, terms, cues, trust)
        words = sum([(agent in term.fields) + (agent in term.triggers) for term in terms])
        fit = request.Fit(max(margins), words, trust)
        return Reading(ranking, terms, cues, request.score(learned, cues, field, fit, text))

    def _as_heard_by(self, agent: str, text: str, terms: Sequence[Term], cues: Cues, trust: float) -> Cues:
        """To an agent for expenses or insurance, such words are no sign of talk among the members."""
        if trust < 1:
            for term in terms:
                if agent in term.triggers:
                    text = text.replace(term.text, "_")
            cues = read_cues(text)._replace(question=cues.question, task=cues.task)
        if agent not in self._topics:
            self._topics[agent] = dict.fromkeys(topics_of(self._profiles[agent].examples), False)
        return cues._replace(**self._topics[agent])

    def _margins(self, text: str, terms: Sequence[Term]) -> tuple[list[float], float]:
        margins, wording = self._learned.margins(text)
        margins += [0.0] * (len(self._agents) - len(margins))
        hits: dict[str, float] = {}
        for term in terms:
            for agent in term.triggers:
                hits[agent] = hits.get(agent, 0) + 1 / len(term.triggers)
        for agent, count in hits.items():
            bonus = _ADDED_TRIGGER if agent in self._added_examples else _TRIGGER
            margins[self._column[agent]] += bonus * min(count, 4) ** 0.5
        if not self._added_examples.keys().isdisjoint(hits):
            # An admin's trigger outweighs a mere likeness to another agent's examples.
            for agent in self._column.keys() - hits:
                margins[self._column[agent]] = min(margins[self._column[agent]], _ADDED_TRIGGER - _LEAD)
        for agent, examples in self._added_examples.items():
            if near := process.extractOne(text, examples, scorer=fuzz.ratio, score_cutoff=_LIKE_AN_EXAMPLE):
                margins[self._column[agent]] += 1.5 * (near[1] - _LIKE_AN_EXAMPLE) / (100 - _LIKE_AN_EXAMPLE)
        return margins, wording

    def _rank(self, margins: list[float], depth: int) -> list[Candidate]:
        """Each score is the agent's share of 100, with a share left for nobody."""
        odds = _odds(margins)
        total = 1 + sum(odds)
        best = sorted(range(len(odds)), key=odds.__getitem__, reverse=True)[:depth]
        return [Candidate(self._agents[column], round(100 * odds[column] / total)) for column in best]
