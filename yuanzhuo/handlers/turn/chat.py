"""One chat as it stands: its stored state, and the settings and router that follow from it."""

from dataclasses import dataclass
from functools import lru_cache

from yuanzhuo.config.tuning import Tuning
from yuanzhuo.core.messages import Incoming, Member
from yuanzhuo.handlers.turn.platform import Platform
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.handlers.turn.state import Activity, ChatConfig, Spending, Tally, Topic
from yuanzhuo.routing.decision import ChatRules
from yuanzhuo.routing.keywords.vocabulary import Vocabulary
from yuanzhuo.routing.router import ChatRouter
from yuanzhuo.storage.chats import StoredChat


@dataclass(frozen=True)
class Setup:
    stored: str | None
    config: ChatConfig
    tuning: Tuning
    router: ChatRouter


@lru_cache(maxsize=256)
def set_up(services: Services, stored: str | None) -> Setup:
    config = ChatConfig.model_validate_json(stored or "{}")
    tuning = services.settings.overridden(config.overrides)
    rules = ChatRules(
        router=tuning.router,
        gate=tuning.gate,
        blacklist=config.greetings,
        disabled=frozenset(config.disabled),
        lessons=config.lessons,
        added=config.added,
    )
    return Setup(stored, config, tuning, services.router.for_chat(rules))


class Chat:
    def __init__(self, chat: str, stored: StoredChat, services: Services, platform: Platform) -> None:
        self.id = chat
        self.title = stored.title
        self.services = services
        self.platform = platform
        self.setup = set_up(services, stored.config)
        self.activity = Activity.model_validate_json(stored.activity or "{}")
        self.uploads: tuple[Vocabulary, ...] = ()  # set by pipeline/upload_vocabulary.py
        listed = not platform.access.allowed_chats.isdisjoint((chat, stored.former))
        self.allowed = platform.access.open or (listed if stored.allowed is None else stored.allowed)
        self.denied = stored.allowed is False
        self.group: Chat | None = None  # on whose strength a member's private chat is served
        self.drawn_by_others = 0  # tokens that other private chats took from the payer's budget today

    @property
    def payer(self) -> "Chat":
        """Whose budget and limits hold here."""
        return self.group or self

    def is_owner(self, member: Member) -> bool:
        access = self.platform.access
        return member.id in access.owners or (access.admins_are_owners and member.admin)

    def ignores(self, member: Member) -> bool:
        ignored = self.setup.config.ignored
        return bool(ignored) and (member.id in ignored or f"@{member.username.lower()}" in ignored)

    def is_hushed(self, now: float) -> bool:
        """Muted or within quiet hours: only what is addressed to the panel is answered."""
        return self.setup.config.is_muted(now) or self.setup.tuning.chat.is_quiet(now)

    def topic(self, incoming: Incoming) -> Topic:
        return self.activity.topics.setdefault(incoming.key.topic, Topic())

    def spent_today(self, now: float) -> int:
        """Of the payer's budget."""
        own = self.draw(0, now)
        return self.payer.spending(now).today.tokens + self.drawn_by_others + own

    def draw(self, tokens: int, now: float) -> int:
        """Counts tokens against the group of a private chat, and gives today's sum."""
        if not (self.group and (drawn := self.activity.drawn)):
            return 0
        if (day := self.group.spending(now).day) > drawn.day:
            drawn.day, drawn.tokens = day, 0
        drawn.tokens += tokens
        return drawn.tokens

    def spending(self, now: float) -> Spending:
        """With the tally of the day started afresh at local midnight."""
        spending = self.activity.spending
        day = self.setup.tuning.chat.local_time(now).date().isoformat()
        # Never backwards, or a change of time zone would refill the budget.
        if day > spending.day:
            spending.day, spending.today = day, Tally()
        return spending
