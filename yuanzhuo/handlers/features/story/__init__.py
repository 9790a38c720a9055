"""The story room: `/story`, its buttons, plain requests and the writers' timer."""

from yuanzhuo.core.language import Text
from yuanzhuo.handlers.features.story import (
    amending,
    commands,
    contributing,
    ending,
    ledger_commands,
    opening,
    plain_words,
    posts,
    segments,
    steering,
    writer_turns,
)
from yuanzhuo.handlers.features.story.store import AGENT
from yuanzhuo.handlers.features.story.usage import USAGE
from yuanzhuo.handlers.turn.feature import Command, Feature, Intercept, Listener, Stage

_SUMMARY = Text("和写手们一起写故事", "Write a story with the writers")

FEATURE = Feature(
    commands=(Command("story", _SUMMARY, commands.story, USAGE, agent=AGENT),),
    actions={
        posts.VOTE: steering.vote_pressed,
        posts.FORK: steering.fork_pressed,
        posts.OPEN: steering.open_pressed,
        posts.VERDICT: steering.verdict_pressed,
        posts.NEXT: contributing.next_pressed,
        posts.ADD: segments.add_pressed,
        posts.COMMENT: contributing.comment_pressed,
        posts.SEED: opening.seed_pressed,
        posts.SPIN_OFF: contributing.spin_off_pressed,
        posts.DEATH: ledger_commands.death_pressed,
        posts.REQUEST: plain_words.request_pressed,
        posts.RESTORE: amending.restore_pressed,
        posts.ERASE: amending.erase_pressed,
        posts.CLOSE: ending.close_pressed,
    },
    performers={AGENT: plain_words.perform},
    intercepts=(Intercept(Stage.NEW_SUBJECT, plain_words.unclaimed),),
    listeners=tuple(
        Listener(name, AGENT, plain_words.claims, plain_words.heard)
        for name in (posts.LISTENER, posts.LATELY)
    ),
    timers={posts.TIMER: writer_turns.on_timer},
)
FEATURES = (FEATURE,)
