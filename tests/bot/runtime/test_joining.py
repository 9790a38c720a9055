"""One question typed as several messages."""

import asyncio
import time

import pytest

from tests.support.bot_api import GROUP, MENTION
from tests.support.running_bot import running_bot, settled
from yuanzhuo.bot.runtime.joining import is_whole
from yuanzhuo.core.messages import ChatKey, Incoming, Member
from yuanzhuo.handlers.pipeline.admit import Visit

pytestmark = pytest.mark.usefixtures("one_router")


def questions(model):
    return [body["messages"][-1]["content"].rpartition(": ")[2] for body in model.requests]


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("估值怎么算？", True),
        ("可以扩募吗", True),
        ("那分派率呢😀", True),
        ("What is the cap rate?", True),
        ("/calc", True),
        ("这个产业园项目最近三年的出租率和租金水平都在持续下降", True),
        ("这个产业园项目最近三年的出租率和租金水平都在持续下降，", False),
        ("法律风险", False),
        ("我想问一下什么", False),
        ("about the valuation...", False),
        ("", False),
    ],
)
def test_what_is_plainly_whole(text, whole):
    assert is_whole(Incoming(ChatKey("1"), Member("1"), text)) is whole


async def test_three_pieces_are_one_question_and_a_colleague_in_between_is_heard(server, model):
    async with running_bot(server, llm=model.settings) as bot:
        now = int(time.time())
        for piece in ("这个项目", "法律风险"):
            server.say(GROUP, piece, date=now)
            await server.acknowledged()
        between = server.say(GROUP, f"{MENTION} 你好", user=8, date=now)
        await asyncio.sleep(0.1)
        last = server.say(GROUP, "和估值怎么看", date=now + 1)
        await settled(server, bot)
    assert questions(model) == ["这个项目法律风险和估值怎么看"]
    assert sorted(sent.reply_to for sent in server.sent) == [between["message_id"], last["message_id"]]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ([MENTION, "DCF", "折现率怎么取？"], ["DCF 折现率怎么取？"]),
        (["REITs的分派率", "一般是多少？"], ["REITs的分派率一般是多少？"]),
        (["北京那个产业园", f"{MENTION} 估值多少合适？"], ["北京那个产业园估值多少合适？"]),
        (["REITs估值怎么算？", "扩募需要什么条件？"], ["REITs估值怎么算？", "扩募需要什么条件？"]),
        (["REITs估值怎么算", "扩募需要什么条件"], ["REITs估值怎么算", "扩募需要什么条件"]),
        ([f"{MENTION} 讲讲估值方法", f"{MENTION} 讲讲扩募条件"], ["讲讲估值方法", "讲讲扩募条件"]),
        ([f"{MENTION} 讲讲估值方法", "/help", "哈哈"], ["讲讲估值方法"]),
    ],
)
async def test_what_is_joined_and_what_is_not(server, model, said, asked):
    date = int(time.time())
    for text in said:
        server.say(GROUP, text, date=date)
    async with running_bot(server, delivery={"piece_seconds": 0.2}, llm=model.settings) as bot:
        await settled(server, bot)
    assert questions(model) == asked


async def test_pieces_far_apart_or_in_other_topics_stay_apart(server, model):
    date = int(time.time())
    server.say(GROUP, "另一件事", date=date - 20)
    server.say(GROUP, f"{MENTION} 讲讲估值方法", date=date - 10)
    server.say(GROUP, "别处的话", date=date - 10, topic=5)
    server.say(GROUP, "哈哈", date=date)
    async with running_bot(server, llm=model.settings) as bot:
        await settled(server, bot)
    assert questions(model) == ["讲讲估值方法"]


async def test_chatter_and_whole_messages_neither_wait_nor_are_judged_twice(server, monkeypatch):
    judged, judge = [], Visit.judge
    monkeypatch.setattr(Visit, "judge", lambda visit, said: judged.append(said.text) or judge(visit, said))
    async with running_bot(server, delivery={"piece_seconds": 10}):
        for text in ("中午吃啥", "我一定去", "估值表我发群里了"):
            server.say(GROUP, text, user=8 if len(text) < 5 else 10)
        await server.answer_to(server.say(GROUP, f"{MENTION} 你好", user=9), timeout=8)
        await server.answer_to(server.say(GROUP, "REITs的估值怎么算？"), timeout=8)
    assert judged == ["中午吃啥", "我一定去", "估值表我发群里了", "你好", "REITs的估值怎么算？"]
