"""Storing and loading the records of funds. `chat=None` sees only what all chats share."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, delete, func, insert, select

from yuanzhuo.storage.database import Database
from yuanzhuo.storage.funds_rows import NewRecord, Record
from yuanzhuo.storage.funds_schema import fund_records as records
from yuanzhuo.storage.library import seen_by
from yuanzhuo.storage.library_schema import documents, passages
from yuanzhuo.storage.schema import uploads


class Filed(NamedTuple):
    document: int
    code: str
    period: str


class Unread(NamedTuple):
    document: int
    file: str
    title: str
    chat: str | None
    digest: str


def _visible(chat: str | None) -> ColumnElement[bool]:
    return records.c.document.is_(None) | records.c.document.in_(select(documents.c.id).where(seen_by(chat)))


async def replace(database: Database, document: int, source: str, new: Sequence[NewRecord]) -> None:
    """A document's records. Nothing is stored for one that was removed meanwhile."""
    async with database.write() as connection:
        if await connection.scalar(
            select(documents.c.id).where(documents.c.id == document).with_for_update()
        ):
            await connection.execute(delete(records).where(records.c.document == document))
            rows = [record._asdict() | {"document": document, "source": source} for record in new]
            await connection.execute(insert(records), rows)


async def replace_fetched(database: Database, source: str, new: Sequence[NewRecord]) -> None:
    """Records that belong to no document take the place of their like."""
    async with database.write() as connection:
        for record in new:
            same = {"document": None, "code": record.code, "kind": record.kind, "period": record.period}
            await connection.execute(delete(records).filter_by(**same))
            await connection.execute(insert(records), record._asdict() | {"source": source})


async def load(
    database: Database,
    chat: str | None,
    kinds: Collection[str],
    codes: Collection[str] | None = None,
    last_months: Mapping[str, int] | None = None,
) -> list[Record]:
    """The shared ones first, and then by age. `last_months` counts back from each fund's last, by kind."""
    wanted = [
        _visible(chat),
        records.c.kind.in_(kinds),
        *([] if codes is None else [records.c.code.in_(codes)]),
    ]
    query = select(*records.c[Record._fields]).where(*wanted)
    if last_months is not None:
        ends = select(records.c.kind, records.c.code, func.max(records.c.month).label("month"))
        last = ends.where(*wanted).group_by(records.c.kind, records.c.code).correlate(None).subquery()
        recent = (records.c.kind == last.c.kind) & (records.c.code == last.c.code)
        query = select(*records.c[Record._fields]).join(
            last, recent & (records.c.month >= last.c.month - case(last_months, value=last.c.kind))
        )
        query = query.where(_visible(chat))
    query = query.outerjoin(documents, documents.c.id == records.c.document)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(documents.c.chat.is_not(None), records.c.id))
        return list(map(Record._make, rows.all()))


async def codes(database: Database, chat: str | None, kinds: Collection[str]) -> list[str]:
    """The funds that have a record of one of these kinds."""
    query = select(records.c.code).distinct().where(records.c.kind.in_(kinds), _visible(chat))
    async with database.read() as connection:
        return sorted(await connection.scalars(query))


async def distinct_bodies(database: Database, chat: str | None, kind: str) -> list[tuple[str, str]]:
    """Each fund's code with each different body that it has of this kind, the latest first."""
    query = select(records.c.code, records.c.body).where(records.c.kind == kind, _visible(chat))
    query = query.group_by(records.c.code, records.c.body).order_by(func.max(records.c.month).desc())
    async with database.read() as connection:
        return [(code, body) for code, body in await connection.execute(query)]


async def opening(database: Database, document: int, count: int) -> str:
    """A document's first passages, by which to tell whether it is worth reading for figures."""
    query = select(passages.c.headings, passages.c.text).where(passages.c.document == document)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(passages.c.id).limit(count))
        return "\n".join(text for row in rows for text in row)


async def unread(database: Database) -> list[Unread]:
    """The documents of every chat that have no records."""
    has_records = select(records.c.id).where(records.c.document == documents.c.id).exists()
    query = select(documents.c.id, *documents.c[Unread._fields[1:]]).where(
        ~has_records, ~documents.c.shipped, documents.c.unfinished_at.is_(None)
    )
    async with database.read() as connection:
        return [Unread(*row) for row in await connection.execute(query.order_by(documents.c.id))]


async def original(database: Database, document: Unread) -> bytes | None:
    """The file itself, if it is among the last few that its chat was sent."""
    async with database.read() as connection:
        files = await connection.scalars(select(uploads.c.data).where(uploads.c.chat == document.chat))
        return next((data for data in files if hashlib.sha256(data).hexdigest() == document.digest), None)


async def has_records(database: Database, document: int) -> bool:
    async with database.read() as connection:
        return bool(
            await connection.scalar(select(records.c.id).where(records.c.document == document).limit(1))
        )


async def filed(database: Database, chat: str | None, kind: str) -> list[Filed]:
    """The documents that have a record of this kind, the latest period first."""
    query = select(*records.c[Filed._fields]).where(records.c.kind == kind, _visible(chat))
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(records.c.month.desc(), records.c.id.desc()))
        return [Filed(*row) for row in rows]
