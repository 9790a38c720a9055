"""The text of the documents that were added to the library, from which the router takes evidence."""

from collections.abc import Sequence

from sqlalchemy import bindparam, or_, select

from yuanzhuo.storage.database import Database
from yuanzhuo.storage.library_schema import POSITION_BITS, documents, passages

_NEWEST = 100
_ADDED = (
    select(documents.c.id, documents.c.chat, documents.c.passages)
    .where(or_(documents.c.chat == bindparam("chat"), documents.c.chat.is_(None)), ~documents.c.shipped)
    .order_by(documents.c.id.desc())
    .limit(_NEWEST)
)

Sizes = tuple[tuple[int, int], ...]  # each document's id, and its number of passages


async def added(database: Database, chat: str) -> tuple[Sizes, Sizes]:
    """The newest that `chat` sees: its own, and those that all chats share."""
    rows = await database.fetch(_ADDED, {"chat": chat})
    own = tuple((document, size) for document, owner, size in rows if owner is not None)
    return own, tuple((document, size) for document, owner, size in rows if owner is None)


async def sample(database: Database, sizes: Sizes, most: int) -> Sequence[str]:
    """At most `most` passages, spread evenly. What a short document leaves goes to the longer ones."""
    wanted: list[int] = []
    for done, (document, count) in enumerate(sorted(sizes, key=lambda size: size[1])):
        taken = min(count, (most - len(wanted)) // (len(sizes) - done))
        wanted += [(document << POSITION_BITS) + place * count // taken for place in range(taken)]
    async with database.read() as connection:
        return (await connection.scalars(select(passages.c.text).where(passages.c.id.in_(wanted)))).all()
