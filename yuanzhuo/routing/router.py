"""The router of a panel: learned once, and shared by every chat."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from yuanzhuo.config.roster import Roster
from yuanzhuo.routing.chat_router import ChatRouter, keyword_candidates
from yuanzhuo.routing.decision import ChatRules
from yuanzhuo.routing.gate.keywords import segmenter
from yuanzhuo.routing.keywords.learned import Learned
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.keywords.vocabulary import Vocabulary, count_words, learn

__all__ = ["ChatRouter", "Router", "fill_cache"]

_CHATS_KEPT = 128
_UPLOADED_WORDS = 4000


def fill_cache(roster: Roster, cache_dir: Path) -> None:
    """Train into the cache. Run in a child process, it spares a long-lived one the memory of training."""
    Router(roster, cache_dir)


class Router:
    def __init__(self, roster: Roster, cache_dir: Path | None = None) -> None:
        self.roster = roster
        self._learned = Learned(keyword_candidates(roster.agents.values()), roster, cache_dir)
        self._chat_routers = lru_cache(_CHATS_KEPT)(lambda rules: ChatRouter(roster, self._learned, rules))

    def become(self, other: "Router") -> None:
        """Takes up edited profiles. A turn that is under way keeps the ChatRouter that it has."""
        self.roster, self._learned, self._chat_routers = other.roster, other._learned, other._chat_routers

    def for_chat(self, rules: ChatRules) -> ChatRouter:
        """Chats with equal rules share one; making a new one trains nothing."""
        return self._chat_routers(rules)

    @property
    def covered(self) -> bool:
        """Whether the examples cover the field, so that the documents which all chats share add nothing."""
        return self._learned.covered

    def vocabulary_of(self, texts: Iterable[str]) -> Vocabulary:
        """What these texts add to the panel's field, for `Query.uploads`. It may take 0.2 s."""
        return learn(count_words(map(plain, texts))).beyond(self._learned.field, _UPLOADED_WORDS)

    def warm_up(self) -> None:
        """Load the word segmenter now, or the first question that reaches the gate's count waits for it."""
        segmenter()
