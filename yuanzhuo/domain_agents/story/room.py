"""What a chat's stories have in common: topics, quotas, the mix of actions and the writers' standing."""

from typing import NamedTuple

from pydantic import BaseModel

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.story.router import Action

HOUR, DAY = 3600, 86400
MIX_WINDOW = 50
TARGET_MIX = {Action.CONTINUE: 70, Action.NEW_STORY: 10, Action.DISCUSS: 20}
PERSON_VOTE = 100
_POSTS_KEPT = 100  # of each action: as many as the largest quota
_STORIES_INDEXED = 20
_TOPICS_KEPT = 60


class Post(NamedTuple):
    at: float
    action: Action


class Standing(BaseModel):
    """One writer in one chat."""

    up: int = 0  # people's votes on its segments
    down: int = 0
    last_at: float = 0
    last_story: int = 0
    last_turn: int = 0  # its place in the order of posts, which a clock cannot tell within one instant

    @property
    def reputation(self) -> float:
        """From 0 to 1, and a half before anyone has voted."""
        return (self.up + 1) / (self.up + self.down + 2)

    def vote_weight(self, *, own_branch: bool) -> int:
        weight = 30 + 50 * self.reputation
        return round(weight / 2 if own_branch else weight)


class Shelved(BaseModel):
    at: float
    topics: list[str] = []


class OwnWriter(BaseModel):
    """A writer that a member has added to this chat."""

    number: int
    name: str
    voice: str
    by: str

    @property
    def profile(self) -> Profile:
        persona = f"The group describes your voice thus: {self.voice}"
        return Profile(
            id=f"own-{self.number}", kind="writer", name=self.name, description=self.voice, persona=persona
        )


class Room(BaseModel):
    stories: int = 0
    current: dict[str, int] = {}  # the story in hand, by forum topic
    recent: dict[int, Shelved] = {}
    posts: list[Post] = []  # unasked ones only, oldest first
    writers: dict[str, Standing] = {}
    mix: dict[Action, int] = {}  # how every unasked turn ended
    style: str = ""  # what the group asks of every writer
    own_writers: list[OwnWriter] = []
    writers_added: int = 0

    def standing(self, writer: str) -> Standing:
        return self.writers.get(writer) or Standing()

    def shelve(self, story: int, topics: list[str], now: float) -> None:
        """Note that a story is alive, and which cards it holds."""
        known = self.recent.pop(story, Shelved(at=now)).topics
        known = [*(topic for topic in known if topic not in topics), *dict.fromkeys(topics)]
        # The first cards are those that a story was opened with, and so those that it shares.
        del known[_TOPICS_KEPT // 2 : -_TOPICS_KEPT // 2]
        self.recent[story] = Shelved(at=now, topics=known)
        self.recent = dict(list(self.recent.items())[-_STORIES_INDEXED:])

    def stories_sharing(self, topics: set[str], settings: StorySettings, now: float) -> set[int]:
        since = now - settings.recent_days * DAY
        return {n for n, story in self.recent.items() if story.at >= since and topics & set(story.topics)}

    def note_writer(self, writer: str, story: int, now: float) -> None:
        turn = max((standing.last_turn for standing in self.writers.values()), default=0) + 1
        standing = self.writers.setdefault(writer, Standing())
        standing.last_at, standing.last_story, standing.last_turn = now, story, turn

    def note_unasked(self, action: Action, now: float) -> None:
        self.mix[action] = self.mix.get(action, 0) + 1
        if action is not Action.SILENT:
            self.posts.append(Post(now, action))
            same = [post for post in self.posts if post.action is action]
            if len(same) > _POSTS_KEPT:
                self.posts.remove(same[0])

    def quota_spent(self, action: Action, settings: StorySettings, now: float) -> Text | None:
        """Why writers may not do this unasked just now."""
        most, span = {
            Action.CONTINUE: (settings.segments_per_hour, HOUR),
            Action.NEW_STORY: (settings.stories_per_day, DAY),
            Action.DISCUSS: (settings.comments_per_hour, HOUR),
        }[action]
        if sum(post.action is action and post.at > now - span for post in self.posts) >= most:
            zh, en = ("小时", "an hour") if span == HOUR else ("天", "a day")
            return Text(f"每{zh} {most} 次的配额已用完", f"the quota of {most} {en} is spent")
        # Continuing gives way to another move (see `moves.candidates`), but never to silence.
        return None if action is Action.CONTINUE else self.share_spent(action, settings, now)

    def share_spent(self, action: Action, settings: StorySettings, now: float) -> Text | None:
        share = {
            Action.CONTINUE: settings.continue_share,
            Action.NEW_STORY: settings.new_story_share,
            Action.DISCUSS: settings.discuss_share,
        }[action]
        # Old posts lapse, or a room that once talked a lot could never be talked to again.
        window = [post for post in self.posts[-MIX_WINDOW:] if post.at > now - settings.recent_days * DAY]
        if share == 1 or sum(post.action is action for post in window) < round(share * MIX_WINDOW):
            return None
        return Text(
            f"已占满最近 {MIX_WINDOW} 次发言的 {share:.0%}",
            f"it has had its {share:.0%} of the last {MIX_WINDOW} posts",
        )
