"""Who takes part in a story, and who may decide for it."""

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.openings import shipped_writers
from yuanzhuo.domain_agents.story.records import Author, Story
from yuanzhuo.handlers.turn.turn import Turn


def member(turn: Turn) -> Author:
    return Author(
        id=turn.sender.id, name=shorten(prose.clean(turn.sender.label), 40) or turn.t("成员", "member")
    )


def writers(turn: Turn) -> list[Profile]:
    """The shipped writers and the host's own, less those that the chat has disabled."""
    own = (profile for profile in turn.roster.agents.values() if profile.kind == "writer")
    every = {profile.id: profile for profile in (*shipped_writers(), *own)}
    return [profile for profile in every.values() if profile.id not in turn.config.disabled]


async def require_steward(turn: Turn, story: Story) -> None:
    if member(turn).key == story.owner.key or turn.tuning.story.open_rights or await turn.rights.is_admin():
        return
    raise UserError(
        f"只有故事的发起人（{story.owner.name}）或管理员可以这样做。",
        f"Only the story's opener ({story.owner.name}) or an admin can do that.",
    )
