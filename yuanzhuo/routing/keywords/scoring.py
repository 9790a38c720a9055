"""The keyword layer's figures for one chat: a score for each agent, and one for being a request to us."""

from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from rapidfuzz import fuzz, process

from yuanzhuo.config.profiles import Profile
from yuanzhuo.routing.decision import Candidate
from yuanzhuo.routing.keywords import evidence, request
from yuanzhuo.routing.keywords.cues import Cues, has_cue, read_cues, topics_of
from yuanzhuo.routing.keywords.evidence import Evidence
from yuanzhuo.routing.keywords.learned import Learned
from yuanzhuo.routing.keywords.terms import Term, TermIndex, plain
from yuanzhuo.routing.keywords.vocabulary import Vocabulary

# A margin is about 1 for an agent's own example, and 0 for text that it has nothing to do with.
_NOBODY = 0.2  # the margin at which an agent is as likely as no agent
_SHARPNESS = 11.0  # how fast a lead in margin becomes a lead in score
_TRIGGER = 0.24
_ADDED_TRIGGER = 0.9  # an added agent has no learned weights, so its triggers stand in for them
_LEAD = 0.15
_LIKE_AN_EXAMPLE, _LIKE_CHATTER = 50, 70
_OWN_SUBJECT = 1.0  # with this share of the evidence, a word is the panel's subject and no sign of other talk
_OWN_WORDS = 0.9  # the margin for having the most evidence, where examples are few


class Reading(NamedTuple):
    ranking: list[Candidate]  # the best few, best first, disabled agents included
    terms: list[Term]
    cues: Cues
    request: int
    share: float = 0  # the evidence of the field, as a share of what is enough
    uploaded: int = 0  # the request score that the chat's own files give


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
        self.enough = evidence.enough(learned.field)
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

    def glance(self, text: str, uploads: Sequence[Vocabulary] = ()) -> Evidence:
        """The cheap first look, which is all that most of a group's messages get."""
        learned, terms = self._learned, self.terms(text)
        field = learned.field.evidence(text)
        field += max([evidence.of_term(term) for term in terms]) if terms else 0
        # A host's trigger is evidence enough, however seldom a few examples use it.
        if learned.unproven and any(term.triggers & learned.unproven for term in terms):
            field += self.enough
        field /= self.enough * evidence.dilution(text, strict=learned.covered)
        if not uploads:
            return Evidence(terms, field, 0)
        uploaded = max(one.evidence(text) / evidence.enough_uploaded(one) for one in uploads)
        return Evidence(terms, field, uploaded / evidence.dilution(text, strict=False))

    def _for_rooms(self, text: str, terms: Sequence[Term]) -> float:
        """The share of evidence that it is for a room or the coordinator."""
        called = any(not term.triggers <= self._learned.experts for term in terms) if terms else False
        share = called + self._learned.rooms.evidence(text) / evidence.ENOUGH
        return share / evidence.dilution(text, strict=True)

    def most_request(self, text: str, found: Evidence) -> int:
        """A request score that `read` cannot pass."""
        if found.field >= 1 or self._added_examples or not self._learned.judges_requests:
            return 100
        share = max(evidence.allowed(found, text), self._for_rooms(text, found.terms), found.uploads, 0.01)
        return request.score(max(evidence.ceiling(share), log(share)))

    def ranking(self, text: str, found: Evidence) -> list[Candidate]:
        return self._rank(self._margins(text, found.terms)[0], self._depth)

    def read(self, text: str, found: Evidence) -> Reading:
        terms, cues = found.terms, request.cues_of(text, found.terms)
        margins, wording = self._margins(text, terms)
        ranking = self._rank(margins, self._depth)
        if not self._learned.judges_requests:
            return Reading(ranking, terms, cues, 100)
        agent = ranking[0].agent
        trust = self._learned.trust.get(agent, 0.0)
        field = request.field_of(terms, len(text))
        learned = self._learned.request_margin(wording, request.signs(cues, field))
        if cues.elsewhere and (cues.asks or has_cue("elliptic", text)):
            cues = self._as_heard_by(agent, text, terms, cues, trust)
        words = sum([(agent in term.fields) + (agent in term.triggers) for term in terms])
        margin = request.by_wording(learned, cues, field, request.Fit(max(margins), words, trust), text)
        share = max(found.field, words) if agent in self._added_examples else found.field
        if agent not in self._added_examples:
            margin = self._with_evidence(margin, agent, found, cues, text)
        uploaded = evidence.by_vocabulary(found.uploads, evidence.ENOUGH, cues, text) if found.uploads else -2
        return Reading(ranking, terms, cues, request.score(margin), share, request.score(uploaded))

    def _with_evidence(self, margin: float, agent: str, found: Evidence, cues: Cues, text: str) -> float:
        if agent not in self._learned.experts:
            for_rooms = self._for_rooms(text, found.terms)
            if self._learned.covered or for_rooms >= found.field:
                return min(margin, evidence.ceiling(for_rooms))
        if self._learned.covered:
            share = evidence.allowed(found, text) if cues.impersonal else found.field
            return min(margin + evidence.lift(found, cues, text), evidence.ceiling(share))
        if process.extractOne(text, self._learned.chatter, scorer=fuzz.ratio, score_cutoff=_LIKE_CHATTER):
            return -2
        by_vocabulary = evidence.by_vocabulary(found.field, self.enough, cues, text)
        return max(min(margin, evidence.ceiling(found.field)), by_vocabulary)

    def _as_heard_by(self, agent: str, text: str, terms: Sequence[Term], cues: Cues, trust: float) -> Cues:
        """To an agent for expenses or insurance, such words are no sign of talk among the members."""
        if trust < 1:
            for term in terms:
                if agent in term.triggers:
                    text = text.replace(term.text, "_")
            for word, weight in self._learned.field.telling(text):
                if weight >= _OWN_SUBJECT * self.enough:
                    text = text.replace(word, "_")
            cues = read_cues(text)._replace(question=cues.question, task=cues.task)
        if agent not in self._topics:
            self._topics[agent] = dict.fromkeys(topics_of(self._profiles[agent].examples), False)
        return cues._replace(**self._topics[agent])

    def _margins(self, text: str, terms: Sequence[Term]) -> tuple[list[float], float]:
        margins, wording = self._learned.margins(text)
        margins += [0.0] * (len(self._agents) - len(margins))
        if own := self._learned.own:
            found = {agent: vocabulary.evidence(text) for agent, vocabulary in own.items()}
            most = max(*found.values(), self._learned.rooms.evidence(text), self.enough)
            # Beside a few examples, a room's many would attract anything that is worded like them.
            for_rooms = min(self._for_rooms(text, terms), 1)
            for agent in self._column.keys() - self._learned.experts:
                margins[self._column[agent]] *= for_rooms
            for agent, own_words in found.items():
                margins[self._column[agent]] += _OWN_WORDS * own_words / most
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
