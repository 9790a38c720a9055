"""What members and admins do on Feishu that they cannot do, or do otherwise, on Telegram."""

import pytest
from sqlalchemy import func, select

from tests.support.running_bot import running_channels, running_on, settled
from yuanzhuo.config.settings import load_settings
from yuanzhuo.storage.schema import uploads

NOTE = ("机密.md", "青鸟项目的围墙是紫色的。".encode())


async def answer(stage, bot, text, **more):
    before = len(stage.posts)
    stage.say(text, **more)
    await settled(stage, bot)
    return "\n".join(post.text for post in stage.posts[before:])


@pytest.mark.parametrize("read_all", [True, False])
async def test_a_recalled_file_leaves_the_library_and_no_other_does(stage, feishu, read_all):
    feishu.read_all = read_all
    async with running_on(stage) as bot:
        await answer(stage, bot, "/library add", file=("白鹭.md", "白鹭项目的屋顶是绿色的。".encode()))
        file = feishu.upload("oc_deal", *NOTE)
        if not read_all:
            stage.say("/library add", parent_id=file, user=stage.admin)
        assert "紫色" in await answer(stage, bot, "/library search 青鸟项目的围墙")
        await feishu.recall(file)
        assert "紫色" not in await answer(stage, bot, "/library search 青鸟项目的围墙")
        assert "绿色" in await answer(stage, bot, "/library search 白鹭项目的屋顶")
        async with bot._database.read() as connection:
            assert not await connection.scalar(select(func.count()).where(uploads.c.name == NOTE[0]))


async def test_a_recalled_piece_of_a_question_is_forgotten(stage, feishu):
    settings = load_settings(**stage.sections)
    async with running_channels(settings, [stage.channel(settings)]) as bot:
        first = stage.say("芝麻项目的土地抵押没解除，", mention=False)
        assert "法务风控" in await answer(stage, bot, "会影响股权转让吗？", mention=False)
        assert "芝麻项目的土地抵押没解除，会影响" in await answer(stage, bot, "/history 芝麻")
        await feishu.recall(first)
        assert "土地抵押" not in await answer(stage, bot, "/history 芝麻")


async def test_a_link_to_a_cloud_document_is_not_taken_for_the_last_upload(stage, feishu):
    async with running_on(stage) as bot:
        feishu.upload("oc_deal", *NOTE)
        await settled(stage, bot)
        said = await answer(stage, bot, "https://example.feishu.cn/docx/abc 总结一下这份文件")
        assert ("打不开链接" in said, "紫色" in said) == (True, False)


async def test_a_folder_is_said_to_be_unread(stage):
    folder = {"file_key": "key", "file_name": "底稿.pdf"}
    async with running_on(stage) as bot:
        said = await answer(stage, bot, folder, message_type="folder", chat_type="p2p", mention=False)
    assert "没有读它" in said


@pytest.mark.parametrize("command", ["/allow ou_ann", "/deny ou_ann", "/ignore @Li Ming"])
async def test_an_order_that_could_have_no_effect_is_refused(stage, command):
    async with running_on(stage) as bot:
        assert "没有改动" in await answer(stage, bot, command, user="ou_host")


async def test_a_large_group_is_listed_only_as_far_as_the_member(stage, feishu):
    feishu.page, feishu.members["oc_deal"] = 1, {"ou_ann", "ou_bo", "ou_cai", "ou_dan"}
    async with running_on(stage) as bot:
        channel = bot.connections.of(stage.group)
        assert (await channel.is_member(stage.group, "feishu:ou_bo"), feishu.counts["members"]) == (True, 2)
        assert not await channel.is_member(stage.group, "feishu:ou_eve")
