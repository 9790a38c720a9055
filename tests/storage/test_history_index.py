from sqlalchemy import func, select

from yuanzhuo.storage import chats, history, history_index, records
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.copying import copy
from yuanzhuo.storage.database import open_database
from yuanzhuo.storage.history_charts import StoredChart, held
from yuanzhuo.storage.history_schema import terms
from yuanzhuo.storage.uploads import StoredUpload


def line(text, message_id="1", member="7", topic="", at=0):
    return history.Line(topic, message_id, member, "甲", "", None, text, "{}", True, at)


async def say(database, *lines, chat="a", **changes):
    await commit(database, chat, Changes(lines=list(lines), **changes), 0)


async def found(database, *words, chat="a", limit=10):
    assert await history_index.catch_up(database, chat)
    return [each.text for each in await history_index.search(database, chat, words, limit)]


async def indexed(database):
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(terms))


async def test_words_are_found_as_people_type_them_and_only_in_their_chat(database):
    texts = ["折現率按６.５％，估值1,200万", "REITs的税怎么算", "现率折，6和5"]
    await say(database, *(line(text, topic=str(at)) for at, text in enumerate(texts)))
    await say(database, line("折现率7%"), chat="b")
    for words in (["折现率"], ["6.5%"], ["估值", "1200万"]):
        assert await found(database, *words) == texts[:1]
    assert await found(database, "reit", "税") == texts[1:2]
    assert await found(database, "折现率", chat="b") == ["折现率7%"]
    assert await found(database, '" OR *', "'a' | !b") == await found(database, "…") == []


async def test_the_newest_come_first_across_batches_topics_and_eras(database, monkeypatch):
    monkeypatch.setattr(history_index, "_ERA_BITS", 5)
    await say(database, *(line(f"{'罕见' * (n % 400 == 0)}常见 {n}", topic=str(n % 3)) for n in range(1201)))
    assert await found(database, "常见", limit=50) == [
        f"{'罕见' * (n == 1200)}常见 {n}" for n in range(1200, 1150, -1)
    ]
    assert await found(database, "罕见") == [f"罕见常见 {n}" for n in (1200, 800, 400, 0)]
    assert await indexed(database) == 1201


async def test_erasing_reaches_the_index_and_a_reused_id_is_indexed_afresh(database):
    await say(database, line("旧的", at=1), line("留下", at=9), line("暗号青鸟", member="8", at=9))
    assert await found(database, "青鸟")
    await say(database, forget=["8"])
    async with database.write() as connection:
        await history.erase(connection, "a", before=5)
    assert await indexed(database) == 1
    await say(database, line("新的白鹭"))
    assert (await found(database, "青鸟"), await found(database, "白鹭")) == ([], ["新的白鹭"])


async def test_one_message_is_erased_with_all_that_was_made_from_it(database):
    for origin in "12":
        await say(
            database,
            line(f"[青鸟{origin}.txt]", origin, at=int(origin)),
            documents={("kind", origin): records.Record("{}", "7", origin)},
            charts=[StoredChart("7", origin, "pricing", 0, b"png")],
            upload=StoredUpload("", "7", f"青鸟{origin}.txt", int(origin), b"x"),
        )
    assert len(await found(database, "青鸟")) == 2
    await history.erase_message(database, "a", "1")
    assert (await found(database, "青鸟"), await indexed(database)) == (["[青鸟2.txt]"], 1)
    assert list(await records.latest(database, "a", "kind", "", None)) == ["2"]
    assert [chart.origin for chart in await held(database, "a")] == ["2"]
    async with database.read() as connection:
        assert list(await connection.scalars(select(history.uploads.c.name))) == ["青鸟2.txt"]


async def test_a_moved_or_copied_chat_is_still_searched(database, tmp_path):
    await say(database, line("青鸟一"))
    await say(database, line("青鸟二"), chat="b")
    assert await found(database, "青鸟") and await found(database, "青鸟", chat="b")
    await chats.move(database, "a", "b")
    assert (await found(database, "青鸟", chat="b"), await found(database, "青鸟")) == (
        ["青鸟二", "青鸟一"],
        [],
    )
    async with open_database(tmp_path / "copy") as other:
        await copy(database, other)
        assert await found(other, "青鸟", chat="b") == ["青鸟二", "青鸟一"]
