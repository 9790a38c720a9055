"""The parts that every turn can reach. `app.py` makes them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from yuanzhuo.config.settings import Settings
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.turn.feature import Catalog
from yuanzhuo.handlers.turn.library import ChatLibrary
from yuanzhuo.handlers.turn.tool import ToolContext
from yuanzhuo.handlers.turn.traffic import Traffic
from yuanzhuo.library.library import Library
from yuanzhuo.llm import Model
from yuanzhuo.routing.router import Router
from yuanzhuo.storage.database import Database


@dataclass(frozen=True, eq=False)
class Services:
    settings: Settings
    database: Database
    router: Router
    library: Library
    catalog: Catalog
    model: Model | None
    gemini: Model | None
    clock: Callable[[], float]
    model_counts: Counter[str] = field(default_factory=Counter)  # of this process, for its metrics
    traffic: Traffic = field(default_factory=Traffic)

    def tool_context(self, lang: Lang = Lang.ZH) -> ToolContext:
        """For calling, outside any chat, the tools that need none."""
        return ToolContext(lang, self.clock(), self.settings, self.database, ChatLibrary(self.library))
