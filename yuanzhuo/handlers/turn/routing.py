"""`turn.routing`: putting a message to the router, and the one place where a turn's decision changes."""

import re
from dataclasses import replace

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.commandline import CommandLine
from yuanzhuo.core.language import Lang, detect
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.routing.decision import Decision, Query
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.rules.phrases import inherits, units

_ENGLISH_SPEAKERS_KEPT = 500
_SPEAKER = re.compile(r"【([^】\n]{1,60})】")
# A command's arguments are mostly names and keys, so only such words show that they are English prose.
_ENGLISH_PROSE = re.compile(
    r"(?:^|\s)(?:the|an|is|are|of|to|in|for|and|with|how|what|why|when|who|can|does|do|my|our)\s", re.I
)


def _holds_prose(chat: Chat, line: CommandLine) -> bool:
    command = chat.services.catalog.commands.get(line.name)
    return bool((command and command.prose) or _ENGLISH_PROSE.search(line.args))


def language_of(chat: Chat, incoming: Incoming) -> Lang:
    """The chat's fixed language, or the message's, or the one in which this member last wrote."""
    fixed = chat.setup.tuning.chat.language
    if fixed != "auto":
        return Lang(fixed)
    english, member = chat.activity.english, incoming.sender.id
    command = incoming.command
    lang = detect(command.args if command else incoming.text)
    if lang is None or (command and lang is Lang.EN and not _holds_prose(chat, command)):
        return Lang.EN if member in english or incoming.english else Lang.ZH
    english.pop(member, None)
    if lang is Lang.EN:
        english[member] = True
        if len(english) > _ENGLISH_SPEAKERS_KEPT:
            del english[next(iter(english))]
    return lang


def is_continuation(text: str) -> bool:
    """Whether the whole message is a word such as 继续."""
    return bool(inherits(units(plain(text))))


def query_for(chat: Chat, incoming: Incoming, lang: Lang, now: float, *, ranked: bool = True) -> Query:
    settings = chat.setup.tuning.router
    topic = chat.activity.topics.get(incoming.key.topic)
    previous, follow_up, strayed = None, False, False
    if topic and topic.focus and now - topic.focus.at < settings.inherit_seconds:
        previous = topic.focus.agent
        own = topic.focus_for(incoming.sender.id)
        if own and now - own.at < settings.follow_up_seconds:
            # An expert's answer can be followed up after others have had theirs; 继续 means the last one.
            profile = chat.setup.router.enabled.get(own.agent)
            if own is topic.focus or (
                profile and profile.kind == "expert" and not is_continuation(incoming.text)
            ):
                previous, follow_up, strayed = own.agent, True, own.strayed
    if quote := incoming.quote:
        named = _SPEAKER.match(quote.text) if quote.from_panel else None
        if profile := named and chat.setup.router.roster.find(named[1]):
            previous, follow_up, strayed = profile.id, True, False
        elif not quote.from_panel and quote.sender and quote.sender.id != incoming.sender.id:
            follow_up = False  # they have turned to a colleague
    file = incoming.file
    return Query(
        incoming.text,
        addressed=incoming.addressed,
        lang=lang,
        file_name=file.name if file and (file.kind == "file" or incoming.addressed) else None,
        host=chat.setup.config.hosts.get(incoming.key.topic),
        previous=previous,
        follow_up=follow_up,
        strayed=strayed,
        uploads=chat.uploads,
        forwarded=bool(incoming.forwarded_from),
        ranked=ranked,
    )


def by_rule(decision: Decision, agent: str, reason: str) -> Decision:
    """Keep the router's scores, and give the message to `agent` all the same."""
    return Decision("answer", agent, "rule", reason, decision.candidates, matched=decision.matched)


class Routing:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._decision: Decision | None = None
        self.explanation = ""

    @property
    def decision(self) -> Decision | None:
        """What /why will show. It names whoever really answers."""
        return self._decision

    def query(self, message: Incoming) -> Query:
        return query_for(self._scope.chat, message, self._scope.lang, self._scope.now)

    def consider(self, message: Incoming, *, afresh: bool = False) -> Decision:
        """What the router would do, which changes nothing. `afresh` leaves out who answered last."""
        query = self.query(message)
        router = self._scope.chat.setup.router
        return router.decide(replace(query, previous=None, follow_up=False) if afresh else query)

    def telling_words(self, text: str) -> list[tuple[str, float]]:
        """The evidence that `text` is in this chat's field, word by word. 1 is enough."""
        return self._scope.chat.setup.router.telling_words(text, self.query(self._scope.incoming).uploads)

    def adopt(self, decision: Decision | None) -> None:
        self._decision = decision

    def give_to(self, agent: str, reason: str) -> None:
        """By a rule, whatever the router's scores."""
        self._decision = by_rule(self._decision or self.consider(self._scope.incoming), agent, reason)

    def hand_over(self, agent: str | None, remark: str = "") -> None:
        """The route stands, but another agent ends up answering. `remark` lengthens the reason."""
        if decision := self._decision:
            invite = tuple(other for other in decision.invite if agent not in (other, COORDINATOR))
            self._decision = replace(decision, agent=agent, reason=decision.reason + remark, invite=invite)

    def stay_silent(self, reason: str) -> None:
        """For a handler that took the message, and found that it has nothing to say."""
        if self._decision:
            self._decision = replace(self._decision, action="silent", agent=None, reason=reason, invite=())

    def explain(self, text: str) -> None:
        """Add to what /why says about this turn."""
        self.explanation = f"{self.explanation}\n{text}".strip()
