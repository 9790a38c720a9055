"""Measuring the router on labelled messages."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple, get_args

from yuanzhuo.config.roster import Roster
from yuanzhuo.core.language import Lang
from yuanzhuo.llm import Model
from yuanzhuo.routing.chat_router import ChatRouter
from yuanzhuo.routing.decision import Decision, Layer, Query
from yuanzhuo.routing.evaluation.labelled import Labelled
from yuanzhuo.routing.model_layer import ask_model

# The specification's accuracy and milliseconds for each layer.
LAYER_TARGETS = {"rule": (1.0, 10), "keyword": (0.85, 100), "model": (0.95, 3000)}


@dataclass(frozen=True)
class Outcome:
    message: Labelled
    query: Query
    decision: Decision
    seconds: float
    asked_model: bool = False

    @property
    def layer(self) -> Layer:
        """A call that failed counts against the model layer, though the fallback then answered."""
        return "model" if self.asked_model else self.decision.layer

    @property
    def ranked_first(self) -> bool:
        return any(best.agent in self.message.labels for best in self.decision.candidates[:1])

    @property
    def spoke(self) -> bool:
        return self.decision.action != "silent"

    @property
    def right(self) -> bool:
        if self.message.labels:
            return self.decision.agent in self.message.labels
        # An addressed message always gets a reply, so there it is right that no expert takes it.
        courtesy = self.decision.greeting or self.decision.layer == "fallback"
        return not self.spoke or (self.query.addressed and courtesy)

    @property
    def invited_rightly(self) -> bool:
        return any(agent in self.message.labels for agent in self.decision.invite)

    @property
    def missed(self) -> bool:
        if self.message.collaborate is None or not self.right:
            return not self.right
        return not self.invited_rightly if self.message.collaborate else bool(self.decision.invite)


class Share(NamedTuple):
    hits: int
    total: int

    @property
    def ratio(self) -> float:
        return self.hits / self.total

    def __str__(self) -> str:
        return f"{self.ratio:.1%} ({self.hits}/{self.total})" if self.total else "none"


def share(outcomes: Iterable[Outcome], test: Callable[[Outcome], object]) -> Share:
    results = [bool(test(outcome)) for outcome in outcomes]
    return Share(sum(results), len(results))


def resolve_labels(messages: Sequence[Labelled], roster: Roster) -> tuple[list[Labelled], Counter[str]]:
    """The messages with each label as an agent's id, and a count of the labels that name no agent."""
    ids = {}
    for label in {label for message in messages for label in message.labels}:
        if profile := roster.agents.get(label) or roster.find(label):
            ids[label] = profile.id
    unknown = Counter(label for message in messages for label in message.labels if label not in ids)
    return [m._replace(labels=tuple(ids[x] for x in m.labels if x in ids)) for m in messages], unknown


def evaluate(messages: Iterable[Labelled], router: ChatRouter, *, addressed: bool = False) -> list[Outcome]:
    outcomes = []
    for message in messages:
        query = Query(message.text, addressed, Lang.EN)
        started = time.process_time()
        decision = router.decide(query)
        outcomes.append(Outcome(message, query, decision, time.process_time() - started))
    return outcomes


async def with_model(outcomes: Iterable[Outcome], router: ChatRouter, model: Model) -> list[Outcome]:
    """The same outcomes, after the model layer has had those that the keywords left."""
    settled = []
    for outcome in outcomes:
        if outcome.decision.layer == "fallback":
            started = time.perf_counter()
            decision = await ask_model(outcome.decision, outcome.query, router, model)
            outcome = replace(
                outcome, decision=decision, seconds=time.perf_counter() - started, asked_model=True
            )
        settled.append(outcome)
    return settled


def measures(outcomes: Sequence[Outcome]) -> dict[str, Share]:
    questions = [o for o in outcomes if o.message.labels]
    return {
        "right agent ranked first": share(questions, lambda o: o.ranked_first),
        "right agent answers": share(questions, lambda o: o.right),
        "speaks where nobody should": share(
            (o for o in outcomes if not o.message.labels), lambda o: not o.right
        ),
        "invites on a one-field question": share(
            (o for o in questions if o.message.collaborate is False), lambda o: o.decision.invite
        ),
        "invites a right colleague on a cross-field question": share(
            (o for o in questions if o.message.collaborate), lambda o: o.invited_rightly
        ),
    }


def layer_lines(outcomes: Sequence[Outcome]) -> list[str]:
    lines = []
    for layer in get_args(Layer):
        settled = [outcome for outcome in outcomes if outcome.layer == layer]
        if not settled:
            lines.append(f"{layer:<9} no message")
            continue
        right, times = share(settled, lambda o: o.right), [1000 * o.seconds for o in settled]
        line = f"{layer:<9} right {right}, median {median(times):.2f} ms, slowest {max(times):.2f} ms"
        if layer in LAYER_TARGETS:
            accuracy, limit = LAYER_TARGETS[layer]
            met = right.ratio >= accuracy and max(times) < limit
            line += f"; target {accuracy:.0%} within {limit} ms: {'met' if met else 'missed'}"
        lines.append(line)
    return lines


def miss_line(outcome: Outcome) -> str:
    message, decision = outcome.message, outcome.decision
    wanted = ("+" if message.collaborate else " or ").join(message.labels) or "silence"
    got = "+".join((decision.agent or decision.action, *decision.invite))
    scores = ", ".join(f"{agent} {score}" for agent, score in decision.candidates)
    why = decision.gate if outcome.right else decision.reason
    text = "".join(character if character.isprintable() else " " for character in message.text[:120])
    return f"line {message.line}: {text}\n    wanted {wanted}, got {got} [{decision.layer}; {scores}] {why}"
