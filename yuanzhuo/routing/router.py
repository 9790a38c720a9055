"""The router of a panel: learned once, and shared by every chat."""

from functools import lru_cache
from pathlib import Path

from yuanzhuo.config.roster import Roster
from yuanzhuo.routing.chat_router import ChatRouter, keyword_candidates
from yuanzhuo.routing.decision import ChatRules
from yuanzhuo.routing.gate.keywords import segmenter
from yuanzhuo.routing.keywords.learned import Learned

__all__ = ["ChatRouter", "Router", "fill_cache"]

_CHATS_KEPT = 128


def fill_cache(roster: Roster, cache_dir: Path) -> None:
    """Train into the cache. Run in a child process, it spares a long-lived one the memory of training."""
    Router(roster, cache_dir)


class Router:
    def __init__(self, roster: Roster, cache_dir: Path | None = None) -> None:
        self.roster = roster
        self._learned = Learned(keyword_candidates(roster.agents.values()), roster.panel, cache_dir)
        self._chat_routers = lru_cache(_CHATS_KEPT)(lambda rules: ChatRouter(roster, self._learned, rules))

    def for_chat(self, rules: ChatRules) -> ChatRouter:
        """Chats with equal rules share one; making a new one trains nothing."""
        return self._chat_routers(rules)

    def warm_up(self) -> None:
        """Load the word segmenter now, or the first question that reaches the gate's count waits for it."""
        segmenter()
