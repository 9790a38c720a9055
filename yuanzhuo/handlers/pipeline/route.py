"""The first look at a message. Most of a group's traffic ends here, so it is synchronous and cheap."""

import re
from dataclasses import replace

from yuanzhuo.core.commandline import CommandLine, parse_command
from yuanzhuo.core.language import Lang, detect
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.feature import Listener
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
    command = parse_command(incoming.text)
    lang = detect(command.args if command else incoming.text)
    if lang is None or (command and lang is Lang.EN and not _holds_prose(chat, command)):
        return Lang.EN if member in english else Lang.ZH
    english.pop(member, None)
    if lang is Lang.EN:
        english[member] = True
        if len(english) > _ENGLISH_SPEAKERS_KEPT:
            del english[next(iter(english))]
    return lang


def is_continuation(text: str) -> bool:
    """Whether the whole message is a word such as 继续."""
    return bool(inherits(units(plain(text))))


def query_for(chat: Chat, incoming: Incoming, lang: Lang, now: float) -> Query:
    settings = chat.setup.tuning.router
    topic = chat.activity.topics.get(incoming.key.topic)
    previous, follow_up = None, False
    if topic and topic.focus and now - topic.focus.at < settings.inherit_seconds:
        previous = topic.focus.agent
        own = topic.focus_for(incoming.sender.id)
        if own and now - own.at < settings.follow_up_seconds:
            # An expert's answer can be followed up after others have had theirs; 继续 means the last one.
            profile = chat.setup.router.enabled.get(own.agent)
            if own is topic.focus or (
                profile and profile.kind == "expert" and not is_continuation(incoming.text)
            ):
                previous, follow_up = own.agent, True
    if quote := incoming.quote:
        named = _SPEAKER.match(quote.text) if quote.from_panel else None
        if profile := named and chat.setup.router.roster.find(named[1]):
            previous, follow_up = profile.id, True
        elif not quote.from_panel and quote.sender and quote.sender.id != incoming.sender.id:
            follow_up = False  # they have turned to a colleague
    return Query(
        incoming.text,
        addressed=incoming.addressed,
        lang=lang,
        file_name=incoming.file.name if incoming.file else None,
        host=chat.setup.config.hosts.get(incoming.key.topic),
        previous=previous,
        follow_up=follow_up,
    )


def listener_for(chat: Chat, incoming: Incoming, now: float) -> Listener | None:
    topic = chat.activity.topics.get(incoming.key.topic)
    for name, marker in reversed(topic.markers.items()) if topic else ():
        listener = chat.services.catalog.listeners.get(name)
        if (
            listener
            and (marker.until is None or now < marker.until)
            and listener.agent not in chat.setup.config.disabled
            and listener.claims(incoming, marker.value)
        ):
            return listener
    return None


def by_rule(decision: Decision, agent: str, reason: str) -> Decision:
    """Keep the router's scores, and give the message to `agent` all the same."""
    return Decision("answer", agent, "rule", reason, decision.candidates, matched=decision.matched)


def judge(chat: Chat, incoming: Incoming, now: float) -> Decision:
    """Who should answer a plain message."""
    lang = language_of(chat, incoming)
    decision = chat.setup.router.decide(query_for(chat, incoming, lang, now))
    if listener := listener_for(chat, incoming, now):
        reason = lang.pick("属于这里正在进行的活动", "part of the activity under way here")
        decision = by_rule(decision, listener.agent, reason)
    if decision.action != "silent" and (reason := _held_back(chat, incoming, lang, now)):
        return replace(decision, action="silent", agent=None, layer="rule", reason=reason, invite=())
    return decision


def _held_back(chat: Chat, incoming: Incoming, lang: Lang, now: float) -> str:
    if chat.ignores(incoming.sender):
        return lang.pick("这位成员已被忽略（/ignore）", "this member is ignored (/ignore)")
    if incoming.addressed:
        return ""
    if chat.is_hushed(now):
        return lang.pick(
            "已静音或处于免打扰时段，只回答直接提问",
            "muted or within quiet hours: only direct requests are answered",
        )
    stale = chat.setup.tuning.chat.stale_seconds
    if incoming.sent_at and now - incoming.sent_at > stale:
        return lang.pick(
            f"消息已过去 {stale} 秒以上（chat.stale_seconds），且不是直接提问",
            f"older than {stale} s (chat.stale_seconds), and not addressed to the panel",
        )
    return ""
