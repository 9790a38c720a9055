"""All that a turn changes, gathered while it runs and stored in one transaction."""

from dataclasses import dataclass, field

import orjson
from sqlalchemy import exc, text

from yuanzhuo.storage import (
    chats,
    history,
    history_charts,
    inbox,
    library,
    outbox,
    records,
    schema,
    timers,
    uploads,
)
from yuanzhuo.storage.bulk import insert_rows
from yuanzhuo.storage.database import Database

_LINE = ", ".join(history.Line._fields)
# All that silent messages change, in one trip. Dividing by zero undoes it if another worker was first.
_SILENCE_ON_POSTGRES = text(
    f"""WITH settled AS (
        UPDATE inbox SET payload = NULL
        WHERE seq = ANY(CAST(:seqs AS bigint[])) AND payload IS NOT NULL RETURNING seq
    ), said AS (
        INSERT INTO history (chat, {_LINE})
        SELECT :chat, {_LINE} FROM json_populate_recordset(CAST(NULL AS history), CAST(:lines AS json))
    ), saved AS (
        INSERT INTO chats (chat, activity) VALUES (:chat, :activity)
        ON CONFLICT (chat) DO UPDATE SET activity = excluded.activity
    )
    SELECT 1 / CAST(count(*) = :count AS integer) FROM settled"""
)


@dataclass
class Changes:
    handled: list[int] = field(default_factory=list)  # rows of the inbox
    lines: list[history.Line] = field(default_factory=list)
    charts: list[history_charts.StoredChart] = field(default_factory=list)
    outgoing: list[outbox.Outgoing] = field(default_factory=list)
    documents: dict[tuple[str, str], records.Record | None] = field(default_factory=dict)
    wake: dict[tuple[str, str], float | None] = field(default_factory=dict)
    upload: uploads.StoredUpload | None = None
    more_uploads: list[uploads.StoredUpload] = field(default_factory=list)  # the rest of an album
    state: dict[str, str] = field(default_factory=dict)  # columns of the chat's own row
    permissions: dict[str, bool] = field(default_factory=dict)  # by chat, which may be another one
    forget: list[str | None] = field(default_factory=list)  # members; None is everybody


async def commit(database: Database, chat: str, changes: Changes, now: float) -> None:
    """Raises inbox.AlreadyHandledError or StorageUnavailableError, having stored nothing."""
    if not database.is_sqlite and _is_silence(changes):
        await _commit_silence(database, chat, changes)
        return
    async with database.write() as connection:
        if changes.handled:
            await inbox.mark_handled(connection, changes.handled)
        for member in changes.forget:
            await history.erase(connection, chat, member=member)
        lines = [(chat, *line) for line in changes.lines]
        await insert_rows(connection, schema.history, ("chat", *history.Line._fields), lines)
        if changes.charts:
            await history_charts.add(connection, chat, changes.charts)
        if changes.outgoing:
            await outbox.enqueue(connection, changes.outgoing, now)
        for upload in filter(None, (changes.upload, *changes.more_uploads)):
            await uploads.add(connection, chat, upload)
        if changes.state:
            await chats.save(database, connection, chat, **changes.state)
        for other, allowed in changes.permissions.items():
            await chats.save(database, connection, other, allowed=allowed)
        await records.write(database, connection, chat, changes.documents, now)
        await timers.write(connection, chat, changes.wake)
    if changes.forget:
        await library.sweep(database)
        await database.scrub()


def _is_silence(changes: Changes) -> bool:
    bare = Changes(handled=changes.handled, lines=changes.lines, state=changes.state)
    return changes == bare and changes.state.keys() == {"activity"}


async def _commit_silence(database: Database, chat: str, changes: Changes) -> None:
    values = {
        "chat": chat,
        "seqs": f"{{{','.join(map(str, changes.handled))}}}",
        "count": len(changes.handled),
        "lines": orjson.dumps([line._asdict() for line in changes.lines]).decode(),
        **changes.state,
    }
    try:
        await database.fetch(_SILENCE_ON_POSTGRES, values, writing=True)
    except exc.DataError as error:
        if getattr(error.orig, "sqlstate", None) == "22012":  # division by zero
            raise inbox.AlreadyHandledError from None
        raise
