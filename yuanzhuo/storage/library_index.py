"""Asking the full-text index. It counts and finds; the ranking is the same code for both databases."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from yuanzhuo.storage.library import PASSAGE_COLUMNS, PassageRow
from yuanzhuo.storage.library_schema import POSITION_BITS, documents, passages
from yuanzhuo.storage.private_chats import GROUP_OF_CHAT

# A passage matches a Phrase if it has all of its terms. Terms hold only letters, digits and % . /
Phrase = Sequence[str]


class Found(NamedTuple):
    id: int
    document: int
    file: str
    title: str
    chat: str | None
    shipped: bool
    passage: PassageRow


class _Dialect(NamedTuple):
    term: str
    both: str
    either: str
    counts: str
    best: str


_SCOPE = f"""SELECT id{{more}} FROM library_documents
            WHERE (chat IS NULL OR chat = :chat OR chat = {GROUP_OF_CHAT})
            AND unfinished_at IS NULL AND (CAST(:document AS BIGINT) IS NULL OR id = :document)"""
_WITH_SCOPE = f"WITH scope AS MATERIALIZED ({_SCOPE.format(more='')})"
_SIZES = text(_SCOPE.format(more=", passages"))

_SQLITE = _Dialect(
    '"{}"',
    " AND ",
    " OR ",
    f"""{_WITH_SCOPE} SELECT (SELECT count(*) FROM (SELECT 1 FROM library_index
            WHERE library_index MATCH asked.value AND rowid >> {POSITION_BITS} IN scope LIMIT :limit))
        FROM json_each(:queries) AS asked ORDER BY asked.key""",
    f"""{_WITH_SCOPE} SELECT library_index.rowid FROM json_each(:queries) AS asked CROSS JOIN library_index
        WHERE library_index MATCH asked.key AND library_index.rowid >> {POSITION_BITS} IN scope
        GROUP BY 1 ORDER BY sum(asked.value) DESC, 1 LIMIT :limit""",
)
# IS TRUE and OFFSET 0 keep the planner, which cannot see the queries, to the GIN index.
_POSTGRES = _Dialect(
    "'{}'",
    " & ",
    " | ",
    f"""{_WITH_SCOPE} SELECT (SELECT count(*) FROM (SELECT 1 FROM library_passages
            WHERE lexemes @@ CAST(asked.value AS tsquery)
            AND (id >> {POSITION_BITS} IN (SELECT id FROM scope)) IS TRUE LIMIT :limit) AS found)
        FROM json_array_elements_text(CAST(:queries AS json)) WITH ORDINALITY AS asked(value, place)
        ORDER BY asked.place""",
    f"""{_WITH_SCOPE} SELECT found.id FROM json_each_text(CAST(:queries AS json)) AS asked,
        LATERAL (SELECT id FROM library_passages
            WHERE lexemes @@ CAST(asked.key AS tsquery) OFFSET 0) AS found
        WHERE (found.id >> {POSITION_BITS} IN (SELECT id FROM scope)) IS TRUE
        GROUP BY 1 ORDER BY sum(CAST(asked.value AS integer)) DESC, 1 LIMIT :limit""",
)
_FETCH = (
    select(*passages.c["id", "document"], *documents.c["file", "title", "chat", "shipped"], *PASSAGE_COLUMNS)
    .join_from(passages, documents)
    .where(passages.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(passages.c.id)
)


class Index:
    """The passages that one chat sees, or those of one of its documents. Others do not even count."""

    def __init__(self, connection: AsyncConnection, chat: str | None, document: int | None = None) -> None:
        self._connection = connection
        self._scope = {"chat": chat, "document": document}
        self._dialect = _SQLITE if connection.dialect.name == "sqlite" else _POSTGRES

    async def open(self) -> dict[int, int]:
        """Call it first. Gives the documents in scope, each with its number of passages."""
        if self._dialect is _POSTGRES:
            # For this transaction only. Its guesses would send each of dozens of queries through every row.
            settings = "set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)"
            await self._connection.execute(text(f"SELECT {settings}"))
        return {row[0]: row[1] for row in (await self._connection.execute(_SIZES, self._scope)).all()}

    async def count(self, phrases: Sequence[Phrase], limit: int) -> list[int]:
        """How many passages match each, counting no further than `limit`."""
        return await self._ask(self._dialect.counts, [self._query([phrase]) for phrase in phrases], limit)

    async def best(self, wanted: Sequence[tuple[Sequence[Phrase], float]], limit: int) -> list[int]:
        """The passages that earn most, each weight being earned by matching any one of its phrases."""
        weights: dict[str, int] = {}
        for phrases, weight in wanted:
            # Whole numbers add up alike in any order, and so on both databases.
            weights[self._query(phrases)] = round(weight * 100)
        return await self._ask(self._dialect.best, weights, limit)

    async def fetch(self, ids: Sequence[int]) -> list[Found]:
        rows = await self._connection.execute(_FETCH, {"ids": ids})
        return [Found._make((*row[:6], PassageRow(*row[6:]))) for row in rows.all()]

    def _query(self, phrases: Sequence[Phrase]) -> str:
        term, both, either = self._dialect[:3]
        return either.join(f"({both.join(map(term.format, phrase))})" for phrase in phrases)

    async def _ask(self, statement: str, queries: Any, limit: int) -> list[int]:
        values = {"queries": json.dumps(queries, ensure_ascii=False), "limit": limit, **self._scope}
        return list((await self._connection.scalars(text(statement), values)).all())
