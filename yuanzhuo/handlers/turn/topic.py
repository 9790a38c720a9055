"""`turn.topic`: whom the next message goes to, what is listening for it, and when to wake."""

from yuanzhuo.handlers.turn.scope import Scope
from yuanzhuo.handlers.turn.state import Focus, Marker


class TopicControls:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def focus_on(self, agent: str) -> None:
        """继续, and the sender's follow-up, go to this agent."""
        scope = self._scope
        topic, member, now = scope.topic, scope.incoming.sender.id, scope.services.clock()
        lasts = scope.chat.setup.tuning.router.follow_up_seconds
        topic.interrupted = {
            focus.member: focus
            for focus in (*topic.interrupted.values(), topic.focus)
            if focus and focus.member != member and now - focus.at < lasts
        }
        topic.focus = Focus(agent=agent, member=member, at=now)

    def answered_lately(self, agent: str) -> bool:
        """Whether the last answer here, or the last to the sender, was this agent's."""
        topic = self._scope.topic
        lately = (topic.focus, topic.focus_for(self._scope.incoming.sender.id))
        return any(focus and focus.agent == agent for focus in lately)

    def listen(self, name: str, marker: str, seconds: float | None = None) -> None:
        until = None if seconds is None else self._scope.now + seconds
        self._scope.topic.markers[name] = Marker(value=marker, until=until)

    def stop_listening(self, name: str) -> None:
        self._scope.topic.markers.pop(name, None)

    def marker(self, name: str) -> str | None:
        marker = self._scope.topic.markers.get(name)
        return marker.value if marker and (marker.until is None or self._scope.now < marker.until) else None

    def schedule(self, timer: str, seconds: float | None) -> None:
        """Wake the feature's `timer` in this topic, once. None cancels it."""
        scope = self._scope
        scope.changes.wake[scope.incoming.key.topic, timer] = None if seconds is None else scope.now + seconds
