"""One message while it is being decided."""

from dataclasses import dataclass, field
from typing import Any

from yuanzhuo.routing.decision import Action, Candidate, Decision, Layer, Query
from yuanzhuo.routing.keywords.scoring import Reading

MAX_MATCHED = 12


@dataclass(slots=True)
class Case:
    """A message, and what has been read from it."""

    query: Query
    text: str
    reading: Reading
    ranking: list[Candidate]  # enabled agents only
    by_clause: list[str] = field(default_factory=list)

    def put_first(self, agent: str) -> None:
        """A rule has named this agent, whatever the words say."""
        self.ranking = [Candidate(agent, 100), *(other for other in self.ranking if other.agent != agent)]

    def by_rule(self, agent: str, reason: str) -> Decision:
        self.put_first(agent)
        return self.decision("answer", agent, "rule", reason)

    def decision(self, action: Action, agent: str | None, layer: Layer, reason: str, **more: Any) -> Decision:
        matched = tuple(term.text for term in self.reading.terms[:MAX_MATCHED])
        return Decision(
            action,
            agent,
            layer,
            reason,
            tuple(self.ranking[:3]),
            matched=matched,
            request=self.reading.request,
            evidence=round(100 * self.reading.share),
            **more,
        )
