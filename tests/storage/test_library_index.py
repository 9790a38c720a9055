import asyncio

import pytest
from sqlalchemy import delete, func, insert, select, update

from yuanzhuo.storage import chats, library, library_vectors
from yuanzhuo.storage.database import open_database
from yuanzhuo.storage.library import NewDocument, PassageRow
from yuanzhuo.storage.library_index import Index
from yuanzhuo.storage.library_schema import POSITION_BITS, documents, passages, vectors


def document(*terms):
    rows = [PassageRow(None, None, None, "[]", "text", "", "", terms=line) for line in terms]
    return NewDocument("a.md", " ".join(terms), "title", None, "[]", rows)


async def counts(database, chat, *phrases):
    async with database.read() as connection:
        index = Index(connection, chat)
        await index.open()
        return await index.count(phrases, 100)


async def test_the_index_counts_and_orders_within_a_chats_scope(database):
    shared, _ = await library.add(database, None, document("甲乙 10%", "甲乙 丙丁 2/3", "丙丁 1.5"))
    await library.add(database, "other", document("甲乙 丙丁"))
    assert await counts(database, "mine", ["甲乙"], ["甲乙", "丙丁"], ["10%"], ["10"], ["2/3"]) == [
        2,
        1,
        1,
        0,
        1,
    ]
    async with database.read() as connection:
        index = Index(connection, "mine")
        assert await index.open() == {shared.id: 3}
        best = await index.best([([["甲乙"]], 1.0), ([["丙丁"], ["1.5"]], 2.0)], 2)
    assert [passage - (shared.id << POSITION_BITS) for passage in best] == [1, 2]


async def test_the_index_follows_a_chat_that_moves_or_is_erased(database):
    row, _ = await library.add(database, "group", document("甲乙"))
    ((passage, _, _),) = await library_vectors.lacking(database, row.id, "model")
    await library_vectors.save(database, row.id, "model", [(passage, b"ab")], complete=True)
    await chats.move(database, "group", "supergroup")
    assert [await counts(database, chat, ["甲乙"]) for chat in ("group", "supergroup")] == [[0], [1]]
    async with database.write() as connection:
        await connection.execute(delete(documents).where(documents.c.chat == "supergroup"))
        for table in (passages, vectors):
            assert await connection.scalar(select(func.count()).select_from(table)) == 0
    again, _ = await library.add(database, "supergroup", document("丙丁"))
    assert again.id != row.id
    assert await counts(database, "supergroup", ["甲乙"], ["丙丁"]) == [0, 1]


async def test_a_failure_half_way_stores_nothing(database):
    broken = document("甲乙", "丙丁")
    broken.passages[1] = broken.passages[1]._replace(text=None)
    with pytest.raises(Exception, match=r"(?i)null"):
        await library.add(database, None, broken)
    assert await library.catalogue(database, None) == []


async def test_copying_the_rows_gives_a_working_index(database, tmp_path):
    async with open_database(tmp_path / "source") as source:
        await library.add(source, None, document("甲乙"))
        async with source.read() as reading, database.write() as writing:
            for table in (documents, passages):
                await writing.execute(insert(table), list((await reading.execute(select(table))).mappings()))
    assert await counts(database, None, ["甲乙"]) == [1]


async def test_a_removed_document_leaves_no_term_in_the_file(tmp_path):
    async with open_database(tmp_path) as database:
        await library.add(database, None, document("kept"))
        row, _ = await library.add(database, None, document("zsecretz"))
        await library.remove(database, [row.id])
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("*.db*"))
    assert b"kept" in stored
    assert b"secretz" not in stored


async def test_a_long_document_lets_others_write_and_is_seen_whole_or_not_at_all(database):
    async def watch(work):
        task, seen = asyncio.create_task(work), []
        while not task.done():
            async with database.write() as connection:
                rows = await connection.scalar(select(func.count()).select_from(passages))
            seen.append((rows, *await counts(database, "mine", ["甲乙"])))
        return task.result(), seen

    (row, _), adding = await watch(library.add(database, "mine", document(*["甲乙"] * 90)))
    _, removing = await watch(library.remove(database, [row.id]))
    for seen in (adding, removing):
        assert any(0 < rows < 90 for rows, _ in seen)
        assert {found for _, found in seen} <= {0, 90}


async def test_what_a_stopped_process_left_half_added_is_swept(database):
    left, _ = await library.add(database, "mine", document("甲乙"))
    async with database.write() as connection:
        await connection.execute(update(documents).values(unfinished_at=1.0))
    assert await library.catalogue(database, "mine") == []
    await library.add(database, "mine", document("甲乙"))
    async with database.read() as connection:
        assert left.id not in list(await connection.scalars(select(passages.c.document)))
