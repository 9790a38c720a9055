"""What every channel owes its users, whatever it lacks. A module in `stages/` joins by being there."""

import importlib
import pkgutil
import re

import pytest

from tests.bot import stages
from tests.support.running_bot import running_on, settled

pytestmark = pytest.mark.usefixtures("one_router", "probe_commands")


@pytest.fixture(params=[module.name for module in pkgutil.iter_modules(stages.__path__)])
async def stage(request):
    async with importlib.import_module(f"{stages.__name__}.{request.param}").Stage() as opened:
        yield opened


def choose(stage, post, label, user):
    if post.buttons:
        stage.press(post, label, user)
    else:
        stage.say("#" + re.search(rf"\[(\d+)\\?\] {label}", post.text)[1], user=user)


def count(stage, words, chat=None):
    return sum(words in text for text in stage.texts(chat))


async def test_a_question_is_answered_by_its_expert_and_chatter_is_not(stage):
    async with running_on(stage) as bot:
        stage.say("中午吃什么", mention=False)
        await settled(stage, bot)
        assert stage.posts == []
        stage.say("土地抵押没解除，会影响股权转让吗？")
        assert (await stage.post_with("法务风控")).chat == stage.group


async def test_a_redelivery_is_answered_once_even_after_a_restart(stage):
    async with running_on(stage) as bot:
        said = stage.say("/echo 一次")
        await settled(stage, bot)
    stage.redeliver(said)
    async with running_on(stage) as bot:
        await settled(stage, bot)
    assert count(stage, "回声一次") == 1


async def test_replies_keep_their_order_through_a_passing_fault(stage):
    async with running_on(stage):
        stage.fail_sends(2)
        for word in "甲乙丙":
            stage.say(f"/echo {word}")
        await stage.post_with("回声丙")
    assert re.findall("回声(.)", "".join(stage.texts())) == list("甲乙丙")


async def test_a_long_reply_arrives_whole(stage):
    async with running_on(stage):
        stage.say("/long")
        await stage.post_with("全文完")
    assert re.findall(r"第(\d+)行", "".join(stage.texts())) == [str(number) for number in range(3000)]


async def test_a_chat_without_access_is_told_once_and_not_served(stage):
    if stage.strange_group is None:
        pytest.skip("this channel serves every chat")
    async with running_on(stage) as bot:
        for _ in range(2):
            stage.say("/echo 喂", chat=stage.strange_group)
        await settled(stage, bot)
    [notice] = stage.texts(stage.strange_group)
    assert "/allow" in notice


async def test_only_an_admin_changes_a_setting(stage):
    async with running_on(stage) as bot:
        stage.say("/blacklist add 甲词", user=stage.member)
        stage.say("/blacklist add 乙词", user=stage.admin)
        await settled(stage, bot)
        before = len(stage.texts())
        stage.say("/blacklist", user=stage.admin)
        await settled(stage, bot)
    listed = "".join(stage.texts()[before:])
    assert "乙词" in listed
    assert "甲词" not in listed


async def test_a_choice_survives_a_restart_and_its_secret_stays_out_of_the_group(stage):
    async with running_on(stage):
        stage.say("/offer")
        offer = await stage.post_with("请选")
    async with running_on(stage) as bot:
        choose(stage, offer, "看底价", stage.member)
        await stage.until(lambda: any("底价是 42" in text for text in stage.seen_only_by(stage.member)))
        choose(stage, offer, "成交", stage.member)
        await stage.post_with("已成交")
        await settled(stage, bot)
    assert (count(stage, "底价是"), stage.seen_only_by(stage.admin)) == (0, [])


async def test_a_timer_fires_once(stage):
    async with running_on(stage) as bot:
        stage.say("/alarm")
        await stage.post_with("时间到")
        await settled(stage, bot)
    assert count(stage, "时间到") == 1


async def test_a_file_comes_in_and_a_file_goes_out(stage):
    async with running_on(stage):
        stage.say(
            "/library add", file=("笔记.md", "# 青鸟\n\n青鸟项目的围墙是紫色的。".encode()), user=stage.admin
        )
        stage.say("/library search 青鸟项目的围墙")
        await stage.post_with("紫色")
        stage.say("/attach")
        sent = await stage.until(lambda: [post.file for post in stage.posts if post.file])
    assert sent == [("表.xlsx", b"\x00\xff")]
