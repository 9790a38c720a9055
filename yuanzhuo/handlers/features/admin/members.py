"""Working out which member a command is about."""

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.core.messages import Member
from yuanzhuo.handlers.turn.turn import Turn

_NAME_CHARACTERS = 130


async def member_meant(turn: Turn, name: str) -> Member | None:
    """The one named by id, @username or name, or else replied to.

    A bot cannot look a username up, so one who never wrote here has `@username` for an id.
    """
    if not name:
        quote = turn.incoming.quote
        return quote.sender if quote and not quote.from_panel else None
    name = shorten(name, _NAME_CHARACTERS)
    typed, plain = name.lstrip("@＠"), normalise(name)
    known = await turn.memory.members_called(typed)
    known = known or await turn.memory.members_called(plain.lstrip("@"))
    if len(known) > 1:
        raise UserError(
            f"有不止一位成员叫“{typed}”。请用这个命令回复其中一位的消息。",
            f'More than one member is called "{typed}". Reply to their message with this command.',
        )
    if known:
        return Member(known[0], name)
    access = turn.rights.access
    username = plain if access.usernames else None
    if member := username if plain.startswith("@") else access.stored_id(name):
        return Member(member, name)
    if access.names_are_ids:
        return Member(typed, name)
    if not access.usernames:
        raise UserError(
            f"没见过成员“{typed}”，没有改动。请用这个命令回复其消息，或写上其 ID。",
            f'No member "{typed}" has written here, so nothing has changed. Reply to them, or give their id.',
        )
    raise UserError(
        f"没见过成员“{typed}”。请回复其消息，或写 @用户名、数字 ID。",
        f'No member "{typed}" has written here. Reply to their message, or give a @username or an id.',
    )
