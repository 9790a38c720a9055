"""Step 2: who should answer. Most of a group's traffic ends here, so it is synchronous and cheap."""

from dataclasses import replace

from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.pipeline.unmatched import for_the_model, may_judge
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.feature import Listener
from yuanzhuo.handlers.turn.routing import by_rule, language_of, query_for
from yuanzhuo.routing.decision import Decision


def listener_for(chat: Chat, incoming: Incoming, now: float) -> Listener | None:
    for standing in chat.services.catalog.standing:
        if standing.claims(incoming, "") and standing.agent not in chat.setup.config.disabled:
            return standing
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


def judge(chat: Chat, incoming: Incoming, now: float) -> Decision:
    """Who should answer a plain message."""
    lang = language_of(chat, incoming)
    query = query_for(chat, incoming, lang, now, ranked=False)
    decision = chat.setup.router.decide(query)
    if listener := listener_for(chat, incoming, now):
        reason = lang.pick("属于这里正在进行的活动", "part of the activity under way here")
        decision = by_rule(decision, listener.agent, reason)
    if decision.action == "silent" and decision.layer != "rule":
        if query.follow_up:
            _note_straying(chat, incoming)
        if may_judge(chat, incoming, decision, now) and not _held_back(chat, incoming, lang, now):
            return for_the_model(decision)
    if decision.action != "silent" and (reason := _held_back(chat, incoming, lang, now)):
        return replace(decision, action="silent", agent=None, layer="rule", reason=reason, invite=())
    return decision


def _note_straying(chat: Chat, incoming: Incoming) -> None:
    """The member has gone on to other talk, so one answer cannot start a run of them. Thanks do not count."""
    if focus := chat.topic(incoming).focus_for(incoming.sender.id):
        focus.strayed = True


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
