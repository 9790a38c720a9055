import pytest
from sqlalchemy import func, select

from tests.support.group import CHAT, OTHER_CHAT
from yuanzhuo.storage import history
from yuanzhuo.storage.library_schema import passages
from yuanzhuo.storage.schema import records

MINUTES = ("纪要.md", "# 纪要\n底价是十四亿元。".encode())


async def is_held(group):
    async with group.database.read() as connection:
        return bool(await connection.scalar(select(func.count()).where(passages.c.text.contains("十四亿"))))


@pytest.mark.parametrize("way", ["forget", "forget all", "recall", "age"])
async def test_a_file_goes_with_the_message_that_sent_it(group, way):
    sent = await group.send(file=MINUTES, mention=True)
    await group.send("这份纪要说了什么", user="8", mention=True, reply_to=sent.message)
    assert await is_held(group)
    if way == "recall":
        await history.erase_message(group.database, CHAT, sent.incoming.message_id)
    elif way == "age":
        await group.send("/set chat.history_days 1", admin=True)
        group.now += 2 * 86_400
        await group.panel.prune()
    else:
        await group.send(f"/{way}", admin=True)
    assert not await is_held(group)
    assert "纪要" not in (await group.send("/library")).text


async def test_a_file_stays_for_whoever_else_sent_it(group):
    for who in ({}, {"user": "8"}, {"chat": OTHER_CHAT}):
        await group.send(file=MINUTES, mention=True, **who)
    await group.send("/forget")
    assert "纪要" in (await group.send("/library")).text
    await group.send("/forget", user="8")
    assert "纪要" not in (await group.send("/library")).text
    assert "纪要" in (await group.send("/library", chat=OTHER_CHAT)).text


async def test_a_forgotten_table_leaves_no_totals(group):
    totals = select(func.count()).where(records.c.kind == "table_totals")
    await group.send(file=("名单.csv", "姓名,人数\n甲,3\n乙,4\n".encode()), mention=True)
    for expected in (1, 0):
        async with group.database.read() as connection:
            assert await connection.scalar(totals) == expected
        await group.send("/forget")
