"""One message, press or timer being handled. Nothing that it does is stored or sent until it ends well."""

from collections.abc import Iterable

from yuanzhuo.config.roster import Roster
from yuanzhuo.config.tuning import Tuning
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment, Button, ChatKey, Incoming, Reply
from yuanzhuo.handlers.turn.control import ChatSettings, Rights
from yuanzhuo.handlers.turn.feature import Catalog
from yuanzhuo.handlers.turn.files import Files
from yuanzhuo.handlers.turn.library import ChatLibrary
from yuanzhuo.handlers.turn.memory import Memory
from yuanzhuo.handlers.turn.meter import LimitError, Meter
from yuanzhuo.handlers.turn.models import Models
from yuanzhuo.handlers.turn.notes import Note, Origin, Source
from yuanzhuo.handlers.turn.replies import Replies, literal
from yuanzhuo.handlers.turn.routing import Routing
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.handlers.turn.state import ChatConfig
from yuanzhuo.handlers.turn.topic import TopicControls
from yuanzhuo.llm import ModelError
from yuanzhuo.routing.router import ChatRouter


class Turn:
    def __init__(self, scope: Scope, meter: Meter) -> None:
        self.scope = scope  # these two are the pipeline's
        self.meter = meter
        self.sender = scope.incoming.sender
        self.now = scope.now
        self.catalog: Catalog[Turn] = scope.services.catalog
        self.records = scope.records
        self.database = scope.services.database  # for reading a feature's own table, by `key.chat`
        self.replies = Replies(scope)
        self.routing = Routing(scope)
        self.memory = Memory(scope)
        self.topic = TopicControls(scope)
        self.files = Files(scope)
        self.library = ChatLibrary(scope.services.library, scope.chat.id)
        self.models = Models(meter)
        self.rights = Rights(scope)
        self.settings = ChatSettings(scope)

    @property
    def incoming(self) -> Incoming:
        return self.scope.incoming

    @property
    def key(self) -> ChatKey:
        return self.scope.incoming.key

    @property
    def origin(self) -> Origin:
        return self.scope.origin

    @property
    def lang(self) -> Lang:
        return self.scope.lang

    @lang.setter
    def lang(self, lang: Lang) -> None:
        self.scope.lang = lang

    @property
    def config(self) -> ChatConfig:
        return self.scope.chat.setup.config

    @property
    def tuning(self) -> Tuning:
        return self.scope.chat.setup.tuning

    @property
    def router(self) -> ChatRouter:
        return self.scope.chat.setup.router

    @property
    def roster(self) -> Roster:
        return self.router.roster

    def t(self, zh: str, en: str) -> str:
        return self.lang.pick(zh, en)

    def name_of(self, agent: str) -> str:
        profile = self.roster.agents.get(agent)
        return profile.title(self.lang) if profile else agent

    def say(
        self,
        text: str,
        *,
        agent: str | None = None,
        speaker: str | None = None,
        markdown: bool = False,
        buttons: Iterable[Button] = (),
        files: Iterable[Attachment] = (),
        tag: str = "",
        remember: bool = False,
        sources: Iterable[Source] = (),
        checked: bool = False,
    ) -> None:
        """Reply, under the name of `speaker` or else of `agent`.

        What is `remember`ed is part of the discussion: later prompts and /export have it, and a
        follow-up stays with this agent.
        """
        name = speaker or (agent and self.name_of(agent))
        shown = f"【{literal(name) if markdown else name}】\n{text}" if name else text
        self.replies.add(Reply(self.key, shown, agent, markdown, tuple(buttons), tuple(files), tag=tag))
        if remember and agent:
            note = Note(sources=tuple(sources), markdown=markdown, checked=checked)
            self.memory.remember(agent, text, note, self.replies.said[-1].files)
            self.topic.focus_on(agent)

    def report(self, error: ModelError, *, agent: str | None = None, buttons: Iterable[Button] = ()) -> None:
        """Tell the chat of a failure that the handler has caught. A limit is told only once."""
        if not isinstance(error, LimitError):
            self.say(error.notice.of(self.lang), agent=agent, buttons=buttons)
        elif self.meter.is_news(error):
            self.say(error.notice.of(self.lang))
