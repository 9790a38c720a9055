"""One row for each chat: its permission, and the two documents that the handlers keep about it."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage import history_index, library_schema  # noqa: F401 - its tables move with a chat too
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.schema import chats, inbox, metadata, outbox


class StoredChat(NamedTuple):
    allowed: bool | None = None
    former: str | None = None
    config: str | None = None
    activity: str | None = None
    title: str | None = None


_LOAD = select(*chats.c[StoredChat._fields]).where(chats.c.chat == bindparam("chat"))
_SAVE = update(chats).where(chats.c.chat == bindparam("id"))


async def load(database: Database, chat: str) -> StoredChat:
    rows = await database.fetch(_LOAD, {"chat": chat})
    return StoredChat(*rows[0]) if rows else StoredChat()


async def save(database: Database, connection: AsyncConnection, chat: str, **columns: Any) -> None:
    changed = await connection.execute(_SAVE, columns | {"id": chat})
    if not changed.rowcount:
        statement = database.insert(chats).values(chat=chat, **columns)
        await connection.execute(statement.on_conflict_do_update(index_elements=["chat"], set_=columns))


async def configs(database: Database) -> AsyncIterator[tuple[str, str | None]]:
    """Every chat with its config, a page at a time and with no connection held in between."""
    after = ""
    while True:
        query = select(chats.c.chat, chats.c.config).where(chats.c.chat > after).order_by(chats.c.chat)
        async with database.read() as connection:
            page = (await connection.execute(query.limit(500))).all()
        if not page:
            return
        for chat, config in page:
            yield chat, config
        after = page[-1].chat


async def move(database: Database, old: str, new: str) -> None:
    """A group became a supergroup. Telegram says so several times; only the first moves the data."""
    async with database.write() as connection:
        if await connection.scalar(select(chats.c.former).where(chats.c.chat == new)) == old:
            await connection.execute(update(outbox).where(outbox.c.chat == old).values(chat=new))
            return
        allowed = await connection.scalar(select(chats.c.allowed).where(chats.c.chat == new))
        await history_index.drop(connection, old, new)
        for table in metadata.sorted_tables:
            if "chat" not in table.c or table is inbox:
                continue
            unique = [
                *(index for index in table.indexes if index.unique),
                *(
                    rule
                    for rule in table.constraints
                    if rule.__visit_name__.startswith(("primary", "unique"))
                ),
            ]
            for columns in (list(rule.columns) for rule in unique if "chat" in rule.columns):  # type: ignore[attr-defined]
                # Where both ids hold the same thing, the group's longer past wins.
                rest = [column for column in columns if column.name != "chat"]
                clash = select(*(rest or [table.c.chat])).where(table.c.chat == old).correlate(None)
                twins = tuple_(*rest).in_(clash) if rest else clash.exists()
                await connection.execute(delete(table).where(table.c.chat == new, twins))
            await connection.execute(update(table).where(table.c.chat == old).values(chat=new))
        await save(database, connection, new, former=old, **({} if allowed is None else {"allowed": allowed}))
