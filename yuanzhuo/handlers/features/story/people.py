"""Who takes part in a story, and who may decide for it."""

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.openings import shipped_writers
from yuanzhuo.domain_agents.story.records import Author, Segment, Story
from yuanzhuo.domain_agents.story.room import Room
from yuanzhuo.handlers.turn.turn import Turn


def member(turn: Turn) -> Author:
    return Author(
        id=turn.sender.id, name=shorten(prose.clean(turn.sender.label), 40) or turn.t("成员", "member")
    )


def writers(turn: Turn, room: Room) -> list[Profile]:
    """The shipped writers, the host's and the group's own, less those that the chat has disabled."""
    own = (profile for profile in turn.roster.agents.values() if profile.kind == "writer")
    added = (writer.profile for writer in room.own_writers)
    every = {profile.id: profile for profile in (*shipped_writers(), *own, *added)}
    return [profile for profile in every.values() if profile.id not in turn.config.disabled]


async def is_steward(turn: Turn, story: Story) -> bool:
    return (
        member(turn).key == story.owner.key or turn.tuning.story.open_rights or await turn.rights.is_admin()
    )


async def require_author(turn: Turn, story: Story, segment: Segment) -> None:
    """A writer's segment is also that of the member who brought it about. A finished story is nobody's."""
    if story.status == "ended":
        await require_steward(turn, story)
    if member(turn).key in (segment.author.key, segment.asked_by) or await is_steward(turn, story):
        return
    number, author, opener = segment.number, segment.author.name, story.owner.name
    raise UserError(
        f"#{number} 是{author}写的。只有作者、故事的发起人（{opener}）或管理员可以改动它。",
        f"#{number} is by {author}. Only its author, the opener ({opener}) or an admin may alter it.",
    )


async def require_steward(turn: Turn, story: Story) -> None:
    if await is_steward(turn, story):
        return
    raise UserError(
        f"只有故事的发起人（{story.owner.name}）或管理员可以这样做。",
        f"Only the story's opener ({story.owner.name}) or an admin can do that.",
    )
