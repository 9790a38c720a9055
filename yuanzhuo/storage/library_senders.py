"""A chat's library holds a document for as long as some message that sent it is stored."""

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.library_schema import documents
from yuanzhuo.storage.schema import records

SENT = "library_sent"  # a record for each message that sent a document
TOTALS = "table_totals"  # by document


def key(document: int, message_id: str) -> str:
    return f"{document}:{message_id}"


async def _sent(connection: AsyncConnection, chat: str, *where: ColumnElement[bool]) -> set[int]:
    keys = await connection.scalars(select(records.c.key).filter_by(chat=chat, kind=SENT).where(*where))
    return {int(each.partition(":")[0]) for each in keys}


async def erase_records(connection: AsyncConnection, chat: str, *where: ColumnElement[bool]) -> bool:
    """Also hides the documents that only they had sent. If so it is True, and `library.sweep` is due."""
    theirs = await _sent(connection, chat, *where)
    await connection.execute(delete(records).where(records.c.chat == chat, *where))
    gone = theirs and theirs - await _sent(connection, chat)
    if gone:
        own = update(documents).where(documents.c.chat == chat, documents.c.id.in_(gone))
        await connection.execute(own.values(unfinished_at=0))
        totals = delete(records).filter_by(chat=chat, kind=TOTALS)
        await connection.execute(totals.where(records.c.key.in_(list(map(str, gone)))))
    return bool(gone)
