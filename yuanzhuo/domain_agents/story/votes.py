"""Votes on a segment: a person's weighs 1, a writer's by its reputation."""

from collections.abc import Iterable
from typing import NamedTuple

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story.records import Author, Branch, Segment
from yuanzhuo.domain_agents.story.room import PERSON_VOTE, Room, Standing


def cast(voter: Author, sign: int, segment: Segment, branch: Branch, room: Room) -> None:
    """Count a vote of +1 or -1 on a segment of `branch`, in place of the voter's earlier one."""
    earlier = segment.votes.get(voter.key, 0)
    weight = PERSON_VOTE
    if voter.writer:
        weight = room.standing(voter.id).vote_weight(own_branch=branch.owner == voter.key)
    elif segment.author.writer:
        standing = room.writers.setdefault(segment.author.id, Standing())
        standing.up += (sign > 0) - (earlier > 0)
        standing.down += (sign < 0) - (earlier < 0)
    segment.votes[voter.key] = sign * weight


def points(tally: int) -> str:
    return f"{tally / 100:+g}" if tally else "0"


class Count(NamedTuple):
    """People's votes by head, and apart from them the writers' weighted sum."""

    up: int
    down: int
    writers: int

    @classmethod
    def of(cls, segments: Iterable[Segment]) -> "Count":
        every = [(voter.startswith("writer:"), vote) for s in segments for voter, vote in s.votes.items()]
        people = [vote for by_writer, vote in every if not by_writer]
        up = sum(vote > 0 for vote in people)
        return cls(up, len(people) - up, sum(vote for by_writer, vote in every if by_writer))

    def line(self, lang: Lang) -> str:
        people = f"{lang.pick('成员', 'people')} 👍 {self.up} 👎 {self.down}"
        writers = f" · {lang.pick('写手', 'writers')} {points(self.writers)}" if self.writers else ""
        return people + writers
