"""What a panel learns from its profiles: whose a message is, and whether it is a request to us at all."""

import hashlib
from collections.abc import Sequence
from operator import mul
from pathlib import Path

import orjson

from yuanzhuo.config.profiles import PanelFile, Profile
from yuanzhuo.config.words import cue_words, phrases
from yuanzhuo.routing.keywords.model_cache import cached
from yuanzhuo.routing.keywords.terms import TermIndex
from yuanzhuo.routing.keywords.weights import Trained, Weights

_ENOUGH_EXAMPLES = 40
_ENOUGH_CHATTER = 300
_LEARNING_CODE = ("training", "svm", "weights", "request", "terms", "cues", "../../core/language")


class Learned:
    def __init__(self, profiles: Sequence[Profile], panel: PanelFile, cache_dir: Path | None) -> None:
        self.agents = [profile.id for profile in profiles]
        self.terms = TermIndex(profiles, panel.anchors)
        # With no example of chatter there is nothing to tell a request from.
        self.judges_requests = bool(panel.not_for_us)
        # From 0 to 1: whether there was enough to learn what a request to this agent looks like.
        chatter = min(1.0, len(panel.not_for_us) / _ENOUGH_CHATTER)
        self.trust = {p.id: chatter * min(1.0, len(p.examples) / _ENOUGH_EXAMPLES) for p in profiles}

        def train() -> Trained:
            from yuanzhuo.routing.keywords import training

            return training.train(profiles, panel.not_for_us, self.terms)

        trained = cached(cache_dir, _digest(profiles, panel), train)
        self._weights = Weights(trained)
        self._sign_weights = trained.signs

    def margins(self, text: str) -> tuple[list[float], float]:
        """For plain `text`: a margin for each agent, and what its wording says for its being a request."""
        whose = self._weights.apply(text)
        return whose, whose.pop()

    def request_margin(self, wording: float, signs: Sequence[float]) -> float:
        weighed: float = sum(map(mul, signs, self._sign_weights))
        return wording + weighed


def _digest(profiles: Sequence[Profile], panel: PanelFile) -> str:
    """Changes with anything that training reads, the code included."""
    taught = [(p.id, p.triggers, p.lexicon, p.examples) for p in profiles]
    words = [part.model_dump() for part in (cue_words(), phrases().question_frames, phrases().chatter_frames)]
    digest = hashlib.sha256(orjson.dumps([taught, panel.anchors, panel.not_for_us, words]))
    for module in _LEARNING_CODE:
        digest.update((Path(__file__).parent / f"{module}.py").read_bytes())
    return digest.hexdigest()[:24]
