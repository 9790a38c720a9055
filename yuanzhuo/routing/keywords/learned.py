"""What a panel learns from its profiles and documents: its field, whose a message is, and whether it asks."""

import hashlib
from collections.abc import Sequence
from operator import mul
from pathlib import Path

import orjson

from yuanzhuo.config.profiles import PanelFile, Profile
from yuanzhuo.config.roster import Roster, documents_in
from yuanzhuo.config.words import GENERAL, common_english, cue_words, phrases
from yuanzhuo.routing.keywords.model_cache import cached
from yuanzhuo.routing.keywords.panel_texts import FIELD, ROOMS, learn_vocabularies
from yuanzhuo.routing.keywords.terms import TermIndex, plain
from yuanzhuo.routing.keywords.vocabulary import Vocabulary
from yuanzhuo.routing.keywords.weights import Trained, Weights

_ENOUGH_EXAMPLES = 40
_ENOUGH_CHATTER = 300
_PLENTY_OF_EXAMPLES = 150
_LEARNING_CODE = (
    *("training", "svm", "weights", "request", "terms", "cues", "vocabulary", "panel_texts"),
    "../../core/language",
)


def is_covered(experts: Sequence[Profile]) -> bool:
    """Whether the examples cover the field. If not, vocabulary alone may make the panel speak."""
    return sum(len(expert.examples) for expert in experts) >= _PLENTY_OF_EXAMPLES * len(experts)


class Learned:
    def __init__(self, profiles: Sequence[Profile], roster: Roster, cache_dir: Path | None) -> None:
        panel = roster.panel
        self.agents = [profile.id for profile in profiles]
        self.terms = TermIndex(profiles, panel.anchors)
        # With no example of chatter there is nothing to tell a request from.
        self.judges_requests = bool(panel.not_for_us)
        # From 0 to 1: whether there was enough to learn what a request to this agent looks like.
        chatter = min(1.0, len(panel.not_for_us) / _ENOUGH_CHATTER)
        self.trust = {p.id: chatter * min(1.0, len(p.examples) / _ENOUGH_EXAMPLES) for p in profiles}
        experts = [profile for profile in profiles if profile.kind == "expert"]
        self.experts = {profile.id for profile in experts}
        self.unproven = {agent for agent in self.experts if self.trust[agent] < 1}
        self.covered = is_covered(experts)
        own = [p.id for p in experts if self.judges_requests and (p.documents or not self.covered)]
        documents = documents_in(roster.library)
        self.chatter = [] if self.covered else [plain(text) for text in roster.chatter]

        def train() -> Trained:
            from yuanzhuo.routing.keywords import training

            trained = training.train(profiles, panel.not_for_us, self.terms)
            if not self.judges_requests:
                return trained
            learnt = learn_vocabularies(profiles, panel.anchors, documents, own)
            return trained._replace(vocabularies={key: (v.weights, v.coverage) for key, v in learnt.items()})

        trained = cached(cache_dir, _digest(profiles, panel, documents), train)
        self._weights = Weights(trained)
        self._sign_weights = trained.signs
        self.own = {
            key: Vocabulary(self._weights.sharing_names(weights), coverage)
            for key, (weights, coverage) in trained.vocabularies.items()
        }
        self.field, self.rooms = (self.own.pop(key, Vocabulary({}, 0)) for key in (FIELD, ROOMS))

    def margins(self, text: str) -> tuple[list[float], float]:
        """For plain `text`: a margin for each agent, and what its wording says for its being a request."""
        whose = self._weights.apply(text)
        return whose, whose.pop()

    def request_margin(self, wording: float, signs: Sequence[float]) -> float:
        weighed: float = sum(map(mul, signs, self._sign_weights))
        return wording + weighed


def _digest(profiles: Sequence[Profile], panel: PanelFile, documents: dict[str, Path]) -> str:
    """Changes with anything that training reads, the code included."""
    taught = [(p.id, p.kind, p.triggers, p.lexicon, p.examples, p.documents) for p in profiles]
    about = [(p.description, p.description_en, p.skills) for p in profiles]
    words = [part.model_dump() for part in (cue_words(), phrases().question_frames, phrases().chatter_frames)]
    files = [(ascii(name), path.stat().st_size, path.stat().st_mtime_ns) for name, path in documents.items()]
    everyday = sorted(common_english() | phrases().stop_words)
    read = [taught, about, panel.anchors, panel.not_for_us, words, everyday, files]
    digest = hashlib.sha256(orjson.dumps(read) + GENERAL.read_bytes())
    for module in _LEARNING_CODE:
        digest.update((Path(__file__).parent / f"{module}.py").read_bytes())
    return digest.hexdigest()[:24]
