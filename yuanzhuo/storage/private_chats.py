"""Which group a member's private chat draws on. The library's queries read the link too."""

from sqlalchemy import ScalarSelect, select

from yuanzhuo.storage import records
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import chats
from yuanzhuo.storage.schema import records as rows

_LINK = "draws_on"
GROUP_OF_CHAT = f"(SELECT value FROM records WHERE records.chat = :chat AND kind = '{_LINK}' AND key = '')"


def group_of(chat: str) -> ScalarSelect[str]:
    return select(rows.c.value).filter_by(chat=chat, kind=_LINK, key="").scalar_subquery()


async def linked(database: Database, chat: str) -> str | None:
    return (await records.get(database, chat, _LINK, [""])).get("")


async def link(database: Database, chat: str, group: str | None, now: float) -> None:
    async with database.write() as connection:
        change = {(_LINK, ""): records.Record(group) if group else None}
        await records.write(database, connection, chat, change, now)


async def chats_with(database: Database, column: str, fragment: str) -> dict[str, str]:
    """The `config` or `activity` of each chat that has this piece of JSON in it."""
    query = select(chats.c.chat, chats.c[column]).where(chats.c[column].contains(fragment, autoescape=True))
    async with database.read() as connection:
        return {row[0]: row[1] for row in await connection.execute(query.order_by(chats.c.chat))}
